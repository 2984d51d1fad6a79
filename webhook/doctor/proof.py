"""Judges the dry runs. Each webhook must have been called, or be set up just like one that was."""

from collections.abc import Collection, Iterator, Sequence

from webhook.doctor.dry_run import Attempt, DryRun
from webhook.doctor.install import APPLY_MANIFESTS, Install, Webhook, pod_spec
from webhook.doctor.result import CheckResult, CheckState, some_of
from webhook.doctor.wiring import has_shipped_conditions
from webhook.model.fields import Json, items, text
from webhook.store.view import Gap
from webhook.wording import counted

_FIX_ABOVE = "Fix the failures above."


def check_dry_run(
    install: Install, outcome: DryRun, trusted_bundles: Collection[str], cause_known: bool
) -> list[CheckResult]:
    """`cause_known` says that another check has already found why a call would fail."""
    if not outcome.answered:
        return [_none_answered(install, outcome.attempts, cause_known)]
    unanswered = [each for each in outcome.attempts if not each.status]
    if faults := [
        fault
        for each in unanswered
        for fault in _faults(each, outcome.answered, trusted_bundles, cause_known)
    ]:
        return faults
    where = some_of(sorted({each.namespace for each in outcome.attempts if each.status}))
    called = counted(len(outcome.answered), "webhook")
    message = f"The API server called {called} for dry runs in namespace {where}."
    if unanswered:
        titles = some_of([each.webhook.title for each in unanswered])
        message += f" These weren't called, but are set up in the same way: {titles}."
    return [CheckResult(CheckState.OK, message)]


def _faults(
    attempt: Attempt, proven: Sequence[Webhook], trusted_bundles: Collection[str], cause_known: bool
) -> Iterator[CheckResult]:
    webhook = attempt.webhook
    unlike = min((_differences(webhook, other) for other in proven), key=len)
    difference = f" It differs from the webhooks that work in its {some_of(unlike)}." if unlike else ""
    if attempt.failure:
        message = f"The API server doesn't reach gangkeeper through {webhook.title}. {attempt.failure}"
        fix = f"{APPLY_MANIFESTS} If they are unchanged, one replica may be out of reach."
        yield CheckResult(CheckState.FAILED, message + difference, _FIX_ABOVE if cause_known else fix)
    elif unlike:
        yield CheckResult(
            CheckState.FAILED, f"Webhook {webhook.title} is set up wrongly.{difference}", APPLY_MANIFESTS
        )
    elif webhook.ca_bundle not in trusted_bundles:
        yield CheckResult(
            CheckState.UNKNOWN, f"No dry run reached {webhook.title}, so its caBundle couldn't be tested."
        )
    elif not has_shipped_conditions(webhook):
        message = f"No dry run reached {webhook.title}, and its matchConditions may skip every request."
        yield CheckResult(CheckState.UNKNOWN, message, APPLY_MANIFESTS)


def _differences(webhook: Webhook, other: Webhook) -> list[str]:
    """In how the API server makes the call. The caBundle, path and selectors have their own checks."""

    def settings(each: Webhook) -> dict[str, object]:
        host, port = each.address
        return {
            f"host ({webhook.address[0]})": host,
            f"port ({webhook.address[1]})": port,
            "URL": each.path.rpartition("/")[0],
            "admissionReviewVersions": each.entry.get("admissionReviewVersions"),
        }

    theirs = settings(other)
    return [name for name, value in settings(webhook).items() if value != theirs[name]]


def _none_answered(install: Install, attempts: Sequence[Attempt], cause_known: bool) -> CheckResult:
    failure = next((each.failure for each in attempts if each.failure), "")
    if not failure:
        refusal = next((each.refusal for each in attempts if each.refusal), "no webhook takes one")
        return CheckResult(
            CheckState.UNKNOWN,
            f"The dry runs were refused before they could reach gangkeeper: {refusal}",
            "Name a namespace where you may create pods, with --namespace.",
        )
    if cause_known:
        return CheckResult(CheckState.FAILED, f"The API server's calls fail. {failure}", _FIX_ABOVE)
    if address := install.outside_address:
        target = f"port {address[1]} of {address[0]}"
        fix = "Check that the server listens there, and that no firewall is in the way."
    else:
        target = f"port {_container_port(install)} of gangkeeper's pods"
        fix = (
            "Open that port to the control plane in your firewall and NetworkPolicies. "
            "If the control plane has no route to pods, set the Helm value hostNetwork. "
            "See docs/platforms.md."
        )
    return CheckResult(CheckState.FAILED, f"The API server can't reach {target}. {failure}", fix)


def _container_port(install: Install) -> object:
    spec: Json = {} if isinstance(install.deployment, Gap) else pod_spec(install.deployment)
    ports = (port for _, container in items(spec, "containers") for _, port in items(container, "ports"))
    return next((port["containerPort"] for port in ports if text(port, "name") == "https"), 8443)
