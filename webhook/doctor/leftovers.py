"""Checks for what an upgrade with kustomize leaves behind, since `kubectl apply` deletes nothing."""

from webhook.cluster.api import Api
from webhook.doctor.install import APPLY_MANIFESTS, Install, pod_spec, read_object
from webhook.doctor.result import CheckResult, CheckState
from webhook.model.cluster import LEFTOVER_CLASS, PRIORITY_CLASS
from webhook.model.fields import text
from webhook.store.view import Gap

_LEFTOVER_VALUE = 1_000_000_000


async def check_leftovers(api: Api, install: Install) -> list[CheckResult]:
    found = await read_object(api, PRIORITY_CLASS, "", LEFTOVER_CLASS)
    if isinstance(found, Gap) or found.get("value") != _LEFTOVER_VALUE:
        return []
    fix = f"Once no job names it, run: kubectl delete priorityclass {LEFTOVER_CLASS}"
    spec = {} if isinstance(install.deployment, Gap) else pod_spec(install.deployment)
    if text(spec, "priorityClassName") == LEFTOVER_CLASS:
        fix = f"gangkeeper's pods still use it, so upgrade first. {APPLY_MANIFESTS} {fix}"
    message = (
        f"PriorityClass {LEFTOVER_CLASS} is left from an earlier install. "
        "Any tenant can name it, and so outrank every other job."
    )
    return [CheckResult(CheckState.WARNING, message, fix)]
