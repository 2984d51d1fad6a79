"""Compares each registered webhook with the shipped one of the same name."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache

from webhook.admission.reach import EXEMPT_NAMESPACES
from webhook.doctor.install import APPLY_MANIFESTS, Install, Webhook
from webhook.doctor.result import CheckResult, CheckState, some_of
from webhook.model.fields import items, mapping, text
from webhook.model.finding import NAMESPACE_MODE
from webhook.model.record import Kind
from webhook.model.selector import EVERYTHING, read_selector
from webhook.plan.policy import Stage
from webhook.registration import NAME
from webhook.registration.webhooks import webhook_configurations

Served = Mapping[Kind, str]
"""The kinds that the cluster serves, each with its version."""
Namespaces = Mapping[str, Mapping[str, str]]
"""The labels of each namespace."""


@cache
def _shipped() -> dict[str, Webhook]:
    webhooks = (
        Webhook(configuration["kind"], NAME, entry)
        for configuration in webhook_configurations()
        for entry in configuration["webhooks"]
    )
    return {each.title: each for each in webhooks}


def requests_of(webhook: Webhook, served: Served) -> set[tuple[str, Kind]]:
    """The operations and served kinds that its rules match."""
    matched = set()
    for _, rule in items(webhook.entry, "rules"):
        for kind in served:
            asked = {"apiGroups": [kind.group], "resources": [kind.plural], "apiVersions": kind.versions}
            if text(rule, "scope") != "Cluster" and all(_has(rule.get(key), asked[key]) for key in asked):
                matched |= {
                    (verb, kind) for verb in ("CREATE", "UPDATE") if _has(rule.get("operations"), [verb])
                }
    return matched


def _has(listed: list[str] | None, wanted: Collection[str]) -> bool:
    return not {"*", *wanted}.isdisjoint(listed or ())


def needed_requests(webhook: Webhook, served: Served) -> set[tuple[str, Kind]]:
    """What it has to be sent on this cluster. A webhook that needs nothing doesn't matter here."""
    shipped = _shipped().get(webhook.title)
    return requests_of(shipped, served) if shipped else set()


def has_shipped_conditions(webhook: Webhook) -> bool:
    return bool(webhook.entry.get("matchConditions") == _shipped()[webhook.title].entry["matchConditions"])


def check_wiring(install: Install, served: Served, namespaces: Namespaces) -> Iterator[CheckResult]:
    registered = {each.title: each for each in install.webhooks}
    covered = {
        name: labels
        for name, labels in namespaces.items()
        if name not in (*EXEMPT_NAMESPACES, install.namespace)
        and labels.get(NAMESPACE_MODE.key) != Stage.IGNORE
        and any(each.covers(labels) for each in install.webhooks)
    }
    for title, shipped in _shipped().items():
        if not (needed := requests_of(shipped, served)):
            continue
        if webhook := registered.get(title):
            faults = [*_rule_faults(webhook, needed, served), *_faults(webhook, covered)]
        else:
            faults = [
                (CheckState.FAILED, f"is missing, so nothing sends gangkeeper {_described(needed, needed)}")
            ]
        yield from (
            CheckResult(state, f"Webhook {title} {fault}.", APPLY_MANIFESTS) for state, fault in faults
        )


def _rule_faults(
    webhook: Webhook, needed: set[tuple[str, Kind]], served: Served
) -> Iterator[tuple[CheckState, str]]:
    if left_out := needed - requests_of(webhook, served):
        # An admin may spare a kind on purpose, but a webhook that gets nothing is not in effect.
        state = CheckState.FAILED if left_out == needed else CheckState.WARNING
        yield state, f"leaves out {_described(left_out, needed)}"


def _described(requests: set[tuple[str, Kind]], needed: set[tuple[str, Kind]]) -> str:
    """The operation is named only where the kind's other one is sent."""
    partly_sent = {kind for _, kind in needed - requests}
    names = {
        f"each {verb} of {kind.resource}" if kind in partly_sent else kind.resource for verb, kind in requests
    }
    return some_of(sorted(names))


def _faults(webhook: Webhook, covered: Namespaces) -> Iterator[tuple[CheckState, str]]:
    # A URL may lead through a proxy that has a prefix of its own.
    path = f"/{webhook.path.rpartition('/')[2]}" if not webhook.service else webhook.path
    if path != f"/{webhook.route}":
        yield CheckState.FAILED, f"calls the path {webhook.path or '/'}, not /{webhook.route}"
    if left_out := [name for name, labels in covered.items() if not webhook.covers(labels)]:
        yield (
            CheckState.FAILED,
            f"has a namespaceSelector that leaves out {some_of(left_out)}, unlike other webhooks",
        )
    if (selector := read_selector(mapping(webhook.entry, "objectSelector"))) != EVERYTHING:
        keys = some_of(sorted(selector.label_keys()))
        if selector.matches({}):
            yield CheckState.WARNING, f"has an objectSelector, so an object can opt out with the label {keys}"
        else:
            yield (
                CheckState.FAILED,
                f"has an objectSelector, so it is called only for objects labelled {keys}",
            )
    if not has_shipped_conditions(webhook):
        yield CheckState.WARNING, "has other matchConditions than this release's"
