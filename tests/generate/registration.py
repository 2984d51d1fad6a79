"""Both webhook configurations, and the ClusterRole."""

import yaml

from tests.generate import conditions
from webhook.engine.policy_file import DEFAULT_POLICY
from webhook.engine.reach import EXEMPT_NAMESPACES
from webhook.engine.registry import CONFIG_MAP, KINDS, POD
from webhook.model.cluster import NAMESPACE_NAME_LABEL
from webhook.model.finding import NAMED_GROUP, NAMESPACE_MODE, PREEMPTION
from webhook.schedulers import SCHEDULERS, native, volcano

NAME = "gangkeeper"
_HEADER = "# Generated from the registries by `make generate`. Don't edit.\n"
_GROUP_KINDS = [
    kind
    for kind in KINDS
    if kind.admitted and (kind.name == "Workload" or any(kind is each.group_kind for each in SCHEDULERS))
]
_JOB_KINDS = [kind for kind in KINDS if kind.admitted and kind is not POD and kind not in _GROUP_KINDS]


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True

    def represent_str(self, data):
        return self.represent_scalar("tag:yaml.org,2002:str", data, style="|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def _dump(*documents):
    return _HEADER + yaml.dump_all(
        documents, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=200
    )


def _grouped(kinds, key_of):
    plurals = {}
    for kind in kinds:
        plurals.setdefault(key_of(kind), []).append(kind.plural)
    return plurals.items()


def _webhook(name, path, kinds, operations, **match_conditions):
    return {
        "name": f"{name}.gangkeeper.io",
        "admissionReviewVersions": ["v1"],
        "clientConfig": {"service": {"name": NAME, "namespace": f"{NAME}-system", "path": path, "port": 443}},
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
            for (group, versions), plurals in _grouped(kinds, lambda kind: (kind.group, kind.versions))
        ],
        "matchConditions": [
            {"name": key.replace("_", "-"), "expression": expression}
            for key, expression in match_conditions.items()
        ],
    }


def _mutating():
    marked, reserves = conditions.has_key(NAMED_GROUP), "object.?spec.?minResources.hasValue()"
    may_change = {
        volcano.POD_GROUP: f"{marked} || {conditions.has_key(volcano.LEADER_WORKER_SET)}",
        native.POD_GROUP: conditions.has_key(PREEMPTION),
    }
    return [
        _webhook("pods", "/mutate", [POD], ["CREATE"], gang_pod=conditions.is_gang_template("object")),
        _webhook(
            "gangs",
            "/mutate",
            [*(kind for kind in KINDS if kind.has_named_groups), *may_change],
            ["CREATE"],
            may_change=conditions.by_kind(may_change, may_change.get, "true"),
        ),
        # It sees status writes, so it fails open even where the others fail closed.
        _webhook(
            "repair",
            "/mutate",
            [volcano.POD_GROUP],
            ["UPDATE"],
            still_reserves=" && ".join([marked, reserves, conditions.NOT_TERMINATING]),
        ),
    ]


def _validating():
    def entry(name, kinds, **more):
        changed = conditions.checked_field_changed(kinds)
        both = ["CREATE", "UPDATE"]
        return _webhook(
            name, "/validate", kinds, both, live=conditions.NOT_TERMINATING, **more, changed=changed
        )

    built_in = [kind for kind in _JOB_KINDS if not kind.custom]
    return [
        _webhook("pods", "/validate", [POD], ["CREATE"], gang_pod=conditions.is_gang_template("object")),
        entry("groups", _GROUP_KINDS),
        entry("jobs", [kind for kind in _JOB_KINDS if kind.custom]),
        entry("built-in-jobs", built_in, gang_job=conditions.is_gang_job(built_in)),
    ]


def webhooks():
    return _dump(
        *(
            {
                "apiVersion": "admissionregistration.k8s.io/v1",
                "kind": f"{kind}WebhookConfiguration",
                "metadata": {"name": NAME},
                "webhooks": entries,
            }
            for kind, entries in (("Mutating", _mutating()), ("Validating", _validating()))
        )
    )


def role():
    read = ["get", "list", "watch"]
    watched = [kind for kind in KINDS if kind is not CONFIG_MAP]
    rules = [
        {"apiGroups": [group], "resources": plurals, "verbs": read}
        for group, plurals in _grouped(watched, lambda kind: kind.group)
    ]
    config_map = DEFAULT_POLICY.volcano_config_map[1]
    rules += [
        {"apiGroups": [""], "resources": [CONFIG_MAP.plural], "resourceNames": [config_map], "verbs": read},
        {"apiGroups": [""], "resources": ["events"], "verbs": ["create"]},
    ]
    return _dump(
        {
            "apiVersion": "rbac.authorization.k8s.io/v1",
            "kind": "ClusterRole",
            "metadata": {"name": NAME},
            "rules": rules,
        }
    )
