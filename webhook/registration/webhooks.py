"""The MutatingWebhookConfiguration and the ValidatingWebhookConfiguration."""

from collections.abc import Sequence

from webhook.admission.reach import EXEMPT_NAMESPACES
from webhook.config.catalog import KINDS, POD
from webhook.model.cluster import NAMESPACE_NAME_LABEL
from webhook.model.fields import Json
from webhook.model.finding import INJECTED, NAMED_GROUP, NAMESPACE_MODE, PREEMPTION
from webhook.model.record import Kind
from webhook.registration import NAME, NAMESPACE, conditions
from webhook.schedulers import SCHEDULERS, native, volcano

# The objects that stand for a gang: each scheduler's PodGroup, and the Workloads.
_GROUP_KINDS = [
    kind
    for kind in KINDS
    if kind.admitted and (kind.name == "Workload" or any(kind is each.group_kind for each in SCHEDULERS))
]
_JOB_KINDS = [kind for kind in KINDS if kind.admitted and kind is not POD and kind not in _GROUP_KINDS]
_BUILT_IN = [kind for kind in _JOB_KINDS if not kind.custom]


def webhook_configurations() -> list[Json]:
    return [
        {
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": f"{phase}WebhookConfiguration",
            "metadata": {"name": NAME},
            "webhooks": webhooks,
        }
        for phase, webhooks in (("Mutating", _mutating()), ("Validating", _validating()))
    ]


def _webhook(
    name: str, path: str, kinds: Sequence[Kind], operations: list[str], **match_conditions: str
) -> Json:
    """One entry of `webhooks`. A request for which one of `match_conditions` is false is skipped."""
    resources: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for kind in kinds:
        resources.setdefault((kind.group, kind.versions), []).append(kind.plural)
    return {
        "name": f"{name}.gangkeeper.io",
        "admissionReviewVersions": ["v1"],
        "clientConfig": {"service": {"name": NAME, "namespace": NAMESPACE, "path": path, "port": 443}},
        "failurePolicy": "Ignore",
        "timeoutSeconds": 5,
        # Events are written on real requests only.
        "sideEffects": "None" if path == "/mutate" else "NoneOnDryRun",
        "matchPolicy": "Equivalent",
        **({"reinvocationPolicy": "IfNeeded"} if path == "/mutate" else {}),
        "namespaceSelector": {
            "matchExpressions": [
                {"key": NAMESPACE_NAME_LABEL, "operator": "NotIn", "values": list(EXEMPT_NAMESPACES)},
                {"key": NAMESPACE_MODE.key, "operator": "NotIn", "values": ["ignore"]},
            ]
        },
        "rules": [
            {
                "apiGroups": [group],
                "apiVersions": list(versions),
                "resources": plurals,
                "operations": operations,
                "scope": "Namespaced",
            }
            for (group, versions), plurals in resources.items()
        ],
        "matchConditions": [
            {"name": key.replace("_", "-"), "expression": expression}
            for key, expression in match_conditions.items()
        ],
    }


def _mutating() -> list[Json]:
    marked, reserves = conditions.has_key(NAMED_GROUP), "object.?spec.?minResources.hasValue()"
    # A PodGroup is only ever patched if it has one of these, so the others are not sent.
    may_change = {
        volcano.POD_GROUP: f"{marked} || {conditions.has_key(volcano.LEADER_WORKER_SET)}",
        native.POD_GROUP: f"{conditions.has_key(PREEMPTION)} || has(object.metadata.ownerReferences)",
    }
    built_in_groups = sorted({kind.group for kind in _BUILT_IN})
    return [
        _webhook("pods", "/mutate", [POD], ["CREATE"], skip_ordinary_pods=conditions.is_gang_pod()),
        _webhook(
            "gangs",
            "/mutate",
            [*_JOB_KINDS, *may_change],
            ["CREATE"],
            skip_unmarked_groups=conditions.by_kind(may_change, may_change.__getitem__, "true"),
            # A built-in job can only get its team's defaults, and those go to no job that has an owner.
            skip_ordinary_and_owned_jobs=f"!(request.resource.group in {built_in_groups}) ||\n"
            f"!has(object.metadata.ownerReferences) && ({conditions.is_gang_job(_BUILT_IN)})",
        ),
        # Volcano's controller writes back the `minResources` that `named-group` removed from a job's own
        # group, and this removes it again. It also sees the scheduler's status writes, so it fails open
        # even where the others fail closed.
        _webhook(
            "repair",
            "/mutate",
            [volcano.POD_GROUP],
            ["UPDATE"],
            skip_terminating=conditions.NOT_TERMINATING,
            skip_groups_that_need_no_repair=f"{marked} && {reserves}",
        ),
        # Applying a job's original manifest again would undo what was injected at its creation.
        _webhook(
            "restore",
            "/mutate",
            [*_JOB_KINDS, native.POD_GROUP],
            ["UPDATE"],
            skip_terminating=conditions.NOT_TERMINATING,
            skip_objects_with_no_injection=conditions.has_key(INJECTED, "oldObject"),
            skip_status_and_finalizer_writes=conditions.SPEC_OR_METADATA_CHANGED,
        ),
    ]


def _validating() -> list[Json]:
    def entry(name: str, kinds: Sequence[Kind], **more: str) -> Json:
        return _webhook(
            name,
            "/validate",
            kinds,
            ["CREATE", "UPDATE"],
            skip_terminating=conditions.NOT_TERMINATING,
            **more,
            skip_updates_of_status_and_unread_fields=conditions.may_change_a_verdict(kinds),
        )

    return [
        _webhook(
            "pods",
            "/validate",
            [POD],
            ["CREATE"],
            skip_ordinary_pods=conditions.is_gang_pod(),
            skip_pods_that_passed_when_mutated=conditions.is_unstamped(),
        ),
        entry("groups", _GROUP_KINDS),
        entry("jobs", [kind for kind in _JOB_KINDS if kind.custom]),
        entry("built-in-jobs", _BUILT_IN, skip_ordinary_jobs=conditions.is_gang_job(_BUILT_IN)),
    ]
