"""Finds out whether gangkeeper refuses the API server's calls, as it does those of a tenant's pod."""

import re
from collections.abc import Awaitable, Callable

from webhook.cluster.api import Api
from webhook.cluster.webhook_calls import read_forbidden_calls
from webhook.doctor.dry_run import DryRun
from webhook.doctor.install import WEBHOOK_SUFFIX, Install, logs_command, pod_spec
from webhook.doctor.result import CheckResult, CheckState
from webhook.model.fields import items, text, texts
from webhook.registration import NAME
from webhook.store.view import Gap

# A load balancer may take a few requests to lead to the same API server again.
_MAX_READS = 6
_REFUSAL = "gangkeeper refuses this call"
_NEEDS_CERTIFICATE = (
    "Have the API server present a certificate from the CA of --client-ca, as docs/security.md describes. "
    "Or remove that flag, which is the Helm value tls.clientCA."
)


async def check_callers(
    api: Api, install: Install, outcome: DryRun, repeat: Callable[[], Awaitable[object]], cause_known: bool
) -> list[CheckResult]:
    """Nothing if the API server is served. `repeat` sends the dry runs again.

    `cause_known` says that another check has failed, so that a mere suspicion isn't worth telling.
    """
    failures = [each.failure for each in outcome.attempts if each.failure]
    if not failures:
        return []
    # Only a webhook that fails closed passes gangkeeper's reason on.
    reason = next((each for each in failures if _REFUSAL in each), "")
    refused = bool(reason) or await _is_answered_with_403(api, repeat)
    has_client_ca = "--client-ca" in reason or _has_client_ca(install)
    fix = _NEEDS_CERTIFICATE if has_client_ca else _how_to_trust(install, reason)
    if refused:
        why = "it presents no client certificate" if has_client_ca else "they come from the address of a pod"
        return [
            CheckResult(CheckState.FAILED, f"gangkeeper refuses the API server's calls, because {why}.", fix)
        ]
    if outcome.answered or cause_known:
        return []
    if has_client_ca:
        return [
            CheckResult(
                CheckState.UNKNOWN,
                "The calls also fail if another CA signed the API server's certificate.",
                fix,
            )
        ]
    if refused is None:
        message = (
            "gangkeeper may be refusing the API server's calls. "
            "Only the API server's /metrics would show that, and they can't be read."
        )
        return [CheckResult(CheckState.UNKNOWN, message, fix)]
    return []


async def _is_answered_with_403(api: Api, repeat: Callable[[], Awaitable[object]]) -> bool | None:
    """None if that can't be told. The count has to rise now, since it includes refusals that were cured."""
    if (before := await read_forbidden_calls(api, WEBHOOK_SUFFIX)) is None:
        return None
    if not before.total:
        return False
    await repeat()
    for _ in range(_MAX_READS):
        after = await read_forbidden_calls(api, WEBHOOK_SUFFIX)
        if after and after.api_server == before.api_server:
            return after.total > before.total
    return None


def _has_client_ca(install: Install) -> bool:
    spec = {} if isinstance(install.deployment, Gap) else pod_spec(install.deployment)
    return any(
        any(word.startswith("--client-ca") for word in texts(container, "args"))
        or any(text(each, "name") == "GANGKEEPER_CLIENT_CA" for _, each in items(container, "env"))
        for _, container in items(spec, "containers")
    )


def _how_to_trust(install: Install, reason: str) -> str:
    named = re.search(r"--trusted-namespace=([a-z0-9-]+)", reason)
    namespace = named[1] if named else "NAMESPACE"
    fix = (
        f"If that pod relays the control plane's calls, add {namespace} to the Helm value trustedNamespaces, "
        f"or --trusted-namespace={namespace} to the Deployment's args."
    )
    find = f'{logs_command(install.namespace, NAME)} --tail=-1 | grep "refusing a caller"'
    return fix if named else f"{fix} The log names the pod and its namespace: {find}"
