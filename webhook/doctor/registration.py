"""Checks the two webhook configurations."""

import re
from collections.abc import Iterator

from webhook.doctor.install import APPLY_MANIFESTS, MUTATING, VALIDATING, Install, name_of
from webhook.doctor.result import CheckResult, CheckState
from webhook.doctor.wiring import Namespaces, Served, check_wiring
from webhook.model.fields import items, text
from webhook.schedulers import SCHEDULERS
from webhook.store.view import Gap


def check_registration(install: Install, served: Served, namespaces: Namespaces) -> list[CheckResult]:
    missing = [kind for kind in (MUTATING, VALIDATING) if all(each.kind != kind for each in install.webhooks)]
    if not install.webhooks and isinstance(install.deployment, Gap):
        message = "gangkeeper is not installed: no webhook configuration calls it."
        return [
            CheckResult(
                CheckState.FAILED, message, "Install it with Helm or kustomize, as docs/install.md describes."
            )
        ]
    if missing:
        message = f"gangkeeper is not registered: it has no {' and no '.join(missing)}."
        return [
            CheckResult(
                CheckState.FAILED, message, f"{APPLY_MANIFESTS} With Helm, set registration.enabled=true."
            )
        ]
    policies = {text(each.entry, "failurePolicy") for each in install.webhooks}
    failing = "closed" if "Fail" in policies else "open"
    registered = CheckResult(
        CheckState.OK, f"{len(install.webhooks)} webhooks are registered, and fail {failing}."
    )
    return [registered, *check_wiring(install, served, namespaces), *_schedulers_ahead(install)]


def _schedulers_ahead(install: Install) -> Iterator[CheckResult]:
    """The API server calls mutating configurations in order of name."""
    ours = min(each.configuration for each in install.webhooks if each.kind == MUTATING)
    for other in install.other_mutating:
        names = [name_of(other), *(text(entry, "name") for _, entry in items(other, "webhooks"))]
        words = set(re.split(r"[-.]", ".".join(names)))
        if name_of(other) < ours and any(scheduler.name in words for scheduler in SCHEDULERS):
            yield CheckResult(
                CheckState.WARNING,
                f"{MUTATING} {name_of(other)} is called before {ours}, so it misses an injected class.",
                "Rename one of the two, so that gangkeeper's name sorts first.",
            )
