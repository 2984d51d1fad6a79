"""Checks that a ServiceAccount may do all that its shipped roles grant."""

import asyncio
from collections.abc import Collection, Iterable, Iterator

from webhook.cluster.api import Api
from webhook.config.catalog import KINDS
from webhook.config.policy_file import DEFAULT_POLICY
from webhook.doctor.dry_run import DryRun
from webhook.doctor.install import APPLY_MANIFESTS, Install, built_in
from webhook.doctor.result import CheckResult, CheckState, some_of
from webhook.fit.pools.orders import ORDER_KINDS
from webhook.model.fields import Json, mapping
from webhook.model.record import Kind
from webhook.plan.policy import Policy
from webhook.registration.role import cluster_role
from webhook.store.view import Gap

_REVIEW = built_in("authorization.k8s.io", "SubjectAccessReview", namespaced=False)
_EFFECT = "The webhook skips the checks and injections that need those."
_FIX = f"Restore the ClusterRole and its ClusterRoleBinding. {APPLY_MANIFESTS}"


async def check_permissions(
    api: Api, install: Install, served: Collection[Kind], policy: Policy, outcome: DryRun
) -> list[CheckResult]:
    account = f"ServiceAccount {install.namespace}/{install.account_name}"
    if install.account is Gap.ABSENT and not install.outside_address:
        return [CheckResult(CheckState.FAILED, f"RBAC is missing: there is no {account}.", APPLY_MANIFESTS)]
    # The server notices a change only when a watch ends, so the API server's word is the newer.
    lacking = None
    if install.account is not Gap.ABSENT:
        lacking = await review_rights(
            api, install.namespace, install.account_name, [cluster_role()], served, policy
        )
    if lacking:
        return [
            CheckResult(CheckState.FAILED, f"RBAC is missing: {account} may not {lacking}. {_EFFECT}", _FIX)
        ]
    if forbidden := sorted({resource for status in outcome.statuses for resource in status.forbidden}):
        message = f"RBAC keeps the server from watching {some_of(forbidden)}. {_EFFECT}"
        return [CheckResult(CheckState.FAILED, message, f"{_FIX} The server tries again within seconds.")]
    if lacking is not None:
        return [CheckResult(CheckState.OK, f"{account} has every right that it needs.")]
    if outcome.statuses:
        return [CheckResult(CheckState.OK, "The server may watch every kind that it needs.")]
    return [CheckResult(CheckState.UNKNOWN, f"You may not review the rights of {account}.")]


async def review_rights(
    api: Api, namespace: str, account: str, roles: Iterable[Json], served: Collection[Kind], policy: Policy
) -> str | None:
    """What the account may not do, as in `list, watch nodes`. None if the user may not ask about that."""
    subject = {
        "user": f"system:serviceaccount:{namespace}:{account}",
        "groups": [
            "system:authenticated",
            "system:serviceaccounts",
            f"system:serviceaccounts:{namespace}",
        ],
    }
    needed = [
        each | ({"namespace": namespace} if role["kind"] == "Role" else {})
        for role in roles
        for each in _needed(role, served, policy)
    ]
    replies = await asyncio.gather(
        *(api.create(_REVIEW, "", {"spec": subject | {"resourceAttributes": each}}) for each in needed)
    )
    if any(reply.refusal for reply in replies):
        return None
    refused = [
        (each["verb"], _resource(each) + (f"/{each['name']}" if "name" in each else ""))
        for each, reply in zip(needed, replies, strict=True)
        if not mapping(reply.obj, "status").get("allowed")
    ]
    verbs = ", ".join(dict.fromkeys(verb for verb, _ in refused))
    return verbs and f"{verbs} {some_of([*dict.fromkeys(resource for _, resource in refused)])}"


def _resource(attributes: Json) -> str:
    return f"{attributes['resource']}.{attributes['group']}".removesuffix(".")


def _needed(role: Json, served: Collection[Kind], policy: Policy) -> Iterator[Json]:
    """The `resourceAttributes` of each request. A kind that the cluster doesn't serve needs no right."""
    not_served = {kind.resource for kind in (*KINDS, *ORDER_KINDS) if kind not in served}
    config_maps = {name: policy.config_maps[key] for key, (_, name) in DEFAULT_POLICY.config_maps.items()}
    for rule in role["rules"]:
        [group] = rule["apiGroups"]
        for resource in rule["resources"]:
            attributes = {"group": group, "resource": resource}
            if _resource(attributes) in not_served:
                continue
            for name in rule.get("resourceNames", [""]):
                which = {"name": name} if name else {}
                if name in config_maps:
                    which = dict(zip(("namespace", "name"), config_maps[name], strict=True))
                yield from (attributes | which | {"verb": verb} for verb in rule["verbs"])
