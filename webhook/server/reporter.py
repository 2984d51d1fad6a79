"""Records what was decided: log lines, counters and Events."""

from webhook.admission.decision import Decision
from webhook.config.catalog import JOBS, find_kind
from webhook.model.fields import Json, mapping, text
from webhook.model.finding import Mode
from webhook.model.record import OwnerRef
from webhook.server.admission import AdmissionRequest
from webhook.server.events import Events, Identity, Occasion
from webhook.server.logs import Log
from webhook.server.metrics import Metrics, as_label
from webhook.wording import clipped

# The longest valid name. Mutation comes before validation, so a request may hold a longer one.
_MAX_NAME = 253


class Reporter:
    def __init__(self, log: Log, metrics: Metrics, events: Events | None) -> None:
        self._log = log
        self._metrics = metrics
        self._events = events

    def report(self, review: AdmissionRequest, decision: Decision) -> None:
        dry_run = as_label(review.dry_run)
        if decision.injections:
            applied = bool(decision.patch)
            fields = describe(review)
            fields["injections"] = injections = {}
            for injection in decision.injections:
                injections[injection.mutation] = injection.summary
                self._metrics.injections(injection.mutation, as_label(applied), dry_run).inc()
            self._log.write("info", "patched" if applied else "patch held back", fields)

        for finding in decision.findings:
            self._metrics.findings(finding.rule, finding.mode, dry_run).inc()
            fields = describe(review) | {
                "rule": finding.rule,
                "mode": finding.mode,
                "enforcedMode": finding.enforced_mode,
                "field": finding.field,
                "finding": finding.message,
            }
            self._log.write("info", "finding", fields)
            owner = decision.job if finding.mode is Mode.WARN and not review.dry_run else None
            if owner and self._events and (occasion := _occasion(review, owner, finding.rule)):
                self._events.offer(occasion)


def _occasion(review: AdmissionRequest, owner: OwnerRef, rule: str) -> Occasion | None:
    """Under an owner of a kind that gangkeeper doesn't know, the object that was judged is the job."""
    kind, metadata = find_kind(review.kind.group, review.kind.kind), mapping(review.object or {}, "metadata")
    name, uid = text(metadata, "name"), text(metadata, "uid")
    if not kind or max(map(len, (review.namespace, name, uid, owner.name, owner.uid))) > _MAX_NAME:
        return None
    judged = Identity(kind, name, uid)
    return Occasion(
        rule=rule,
        namespace=review.namespace,
        judged=judged,
        operation=review.operation,
        job=Identity(owner.kind, owner.name, owner.uid) if owner.kind else judged,
        # Such an owner's jobs get an Event each, but its thousand pods only one.
        family=uid if not owner.kind and kind in JOBS else owner.uid,
    )


def describe(review: AdmissionRequest) -> Json:
    """Which request it was. Nothing else of the object may be logged: it can hold secrets."""
    name = review.name
    if not name:
        metadata = mapping(review.object or {}, "metadata")
        name = text(metadata, "name") or text(metadata, "generateName")
    return {
        "uid": review.uid,
        "operation": review.operation,
        "group": review.kind.group,
        "kind": review.kind.kind,
        "namespace": review.namespace,
        "name": clipped(name, _MAX_NAME),
        "user": clipped(review.user_info.username, _MAX_NAME) if review.user_info else "",
        "dryRun": bool(review.dry_run),
    }
