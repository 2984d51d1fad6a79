"""Checks `gangkeeper watch`: its replicas, its Lease, its rights, and who may read its metrics."""

import asyncio
import json
import time
from collections.abc import Collection
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from webhook.cluster.api import Api
from webhook.cluster.errors import NotInstalled
from webhook.doctor.install import (
    APPLY_MANIFESTS,
    Found,
    Install,
    built_in,
    logs_command,
    pod_spec,
    read_object,
    read_pods,
)
from webhook.doctor.permissions import review_rights
from webhook.doctor.replicas import readiness
from webhook.doctor.result import CheckResult, CheckState, has_failure, may_not_read
from webhook.model.fields import Json, items, mapping, nested, text, texts, whole
from webhook.model.record import Kind
from webhook.model.selector import EVERYTHING, Selector, read_selector
from webhook.model.timestamps import read_time
from webhook.plan.policy import Policy
from webhook.registration import WATCH_NAME
from webhook.registration.role import watch_roles
from webhook.store.view import Gap

LEASE_CHECK = "watch lease"

_LEASE = built_in("coordination.k8s.io", "Lease")
_NETWORK_POLICY = replace(built_in("networking.k8s.io", "NetworkPolicy"), plural="networkpolicies")
_MONITORS = [
    replace(built_in("monitoring.coreos.com", name), custom=True) for name in ("ServiceMonitor", "PodMonitor")
]
# The leader renews the Lease every two seconds.
_SECONDS_TO_SEE_A_RENEWAL = 5


class _Leader(Struct, frozen=True):
    name: str
    """Blank if nobody holds the Lease."""
    is_renewing: bool


async def check_watch(
    api: Api, install: Install, served: Collection[Kind], policy: Policy, namespaces: Collection[str]
) -> dict[str, list[CheckResult]]:
    namespace, deployment = install.namespace, install.watch
    if deployment is Gap.UNKNOWN:
        return {"watch": [may_not_read(f"Deployments in {namespace}")]}
    leader = await _read_leader(api, namespace)
    is_reporting = leader is not None and leader.is_renewing
    if deployment is Gap.ABSENT:
        if is_reporting:
            outside = CheckResult(CheckState.OK, "gangkeeper watch runs outside the cluster.")
            return {"watch": [outside], LEASE_CHECK: [_lease(namespace, leader)]}
        absent = "gangkeeper watch isn't installed, so stuck gangs get no Event or alert."
        return {"watch": [CheckResult(CheckState.OK, absent)]}

    replicas = readiness(deployment, await read_pods(api, namespace, WATCH_NAME), namespace, WATCH_NAME)
    if is_reporting and replicas.state is CheckState.FAILED:
        replicas = replace(replicas, state=CheckState.WARNING)
    checks = {"watch": [replicas]}
    # With no replica, it goes without saying that nobody holds the Lease.
    if not has_failure(checks["watch"]):
        checks[LEASE_CHECK] = [_lease(namespace, leader)]
    checks["watch rbac"] = [await _rights(api, namespace, deployment, served, policy)]
    if scraping := await _scraping(api, namespace, namespaces):
        checks["watch metrics"] = [scraping]
    return checks


def watched_namespaces(deployment: Found) -> Selector:
    spec = {} if isinstance(deployment, Gap) else pod_spec(deployment)
    for word in (word for _, container in items(spec, "containers") for word in texts(container, "args")):
        flag, _, value = word.partition("=")
        with suppress(ValueError):
            if flag == "--namespace-selector" and isinstance(written := json.loads(value), dict):
                return read_selector(written)
    return EVERYTHING


async def _read_leader(api: Api, namespace: str) -> _Leader | None:
    """None if the user may not read the Lease."""

    async def read() -> Json | None:
        found = await read_object(api, _LEASE, namespace, WATCH_NAME)
        return None if found is Gap.UNKNOWN else {} if found is Gap.ABSENT else mapping(found, "spec")

    if (first := await read()) is None:
        return None
    age = time.time() - read_time(first, "renewTime")
    lease, is_renewing = first, abs(age) <= (whole(first.get("leaseDurationSeconds")) or 0)
    # This machine's clock may be wrong, so a Lease that looks old gets the time to be renewed.
    for _ in range(_SECONDS_TO_SEE_A_RENEWAL):
        if is_renewing or not text(lease, "holderIdentity"):
            break
        await asyncio.sleep(1)
        lease = await read() or {}
        is_renewing = lease.get("renewTime") != first.get("renewTime")
    # The pod's name comes before the underscore.
    name = text(lease, "holderIdentity").partition("_")[0]
    return _Leader(name, is_renewing and bool(name))


def _lease(namespace: str, leader: _Leader | None) -> CheckResult:
    if leader is None:
        return may_not_read(f"Lease {namespace}/{WATCH_NAME}")
    if leader.is_renewing:
        return CheckResult(CheckState.OK, f"{leader.name} holds the Lease, and keeps renewing it.")
    fault = f"{leader.name} has stopped renewing the Lease" if leader.name else "No replica holds the Lease"
    return CheckResult(
        CheckState.FAILED,
        f"{fault}, so stuck gangs aren't reported.",
        "A replica that has just started needs up to a minute. If this lasts, look at the logs with "
        + logs_command(namespace, WATCH_NAME),
    )


async def _rights(
    api: Api, namespace: str, deployment: Json, served: Collection[Kind], policy: Policy
) -> CheckResult:
    name = text(pod_spec(deployment), "serviceAccountName") or WATCH_NAME
    account = f"ServiceAccount {namespace}/{name}"
    if await read_object(api, built_in("", "ServiceAccount"), namespace, name) is Gap.ABSENT:
        return CheckResult(CheckState.FAILED, f"RBAC is missing: there is no {account}.", APPLY_MANIFESTS)
    lacking = await review_rights(api, namespace, name, watch_roles(), served, policy)
    if lacking is None:
        return CheckResult(CheckState.UNKNOWN, f"You may not review the rights of {account}.")
    if lacking:
        return CheckResult(
            CheckState.FAILED,
            f"RBAC is missing: {account} may not {lacking}. Stuck gangs may go unreported.",
            f"Restore the roles named {WATCH_NAME}, and their bindings. {APPLY_MANIFESTS}",
        )
    return CheckResult(CheckState.OK, f"{account} has every right that it needs.")


async def _scraping(api: Api, namespace: str, existing: Collection[str]) -> CheckResult | None:
    """None unless the NetworkPolicy has its shipped form, which lets namespaces in by name."""
    found = await read_object(api, _NETWORK_POLICY, namespace, WATCH_NAME)
    rules = () if isinstance(found, Gap) else items(mapping(found, "spec"), "ingress")
    names = [
        text(nested(source, "namespaceSelector", "matchLabels"), "kubernetes.io/metadata.name")
        for _, rule in rules
        for _, source in items(rule, "from")
    ]
    if len(names) != 1 or not names[0]:
        return None
    said = f"Its NetworkPolicy lets only namespace {names[0]} read the metrics"
    if names[0] in existing or not await _has_monitor(api, namespace):
        return CheckResult(CheckState.OK, f"{said}.")
    return CheckResult(
        CheckState.WARNING,
        f"{said}, and there is no such namespace.",
        "Name the namespace of your Prometheus in the Helm value watch.networkPolicy.prometheusNamespace, "
        f"or in NetworkPolicy {WATCH_NAME}.",
    )


async def _has_monitor(api: Api, namespace: str) -> bool:
    for kind in _MONITORS:
        with suppress(NotInstalled):
            if not isinstance(await read_object(api, kind, namespace, WATCH_NAME), Gap):
                return True
    return False
