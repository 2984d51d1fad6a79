"""Judges what is stored in a cluster, as if every namespace were enforced."""

import time

from webhook.admission.decide import decide
from webhook.cluster.errors import Forbidden, NotInstalled, Unreadable
from webhook.cluster.listed_view import REMEDY, ListedView, Progress, Reader
from webhook.cluster.scope import Scope
from webhook.commands.judging import is_sent, namespace_of, note_unknown, request_for
from webhook.commands.result import PlacedFinding, Report, Result, placed
from webhook.config.catalog import CATALOG, KINDS, POD
from webhook.diagnosis.reads import read_with_status
from webhook.files.field_paths import extended
from webhook.files.problem import Problem, UnusableInput
from webhook.model.cluster import NAMESPACE
from webhook.model.fields import Json, mapping, text
from webhook.model.finding import FIRST, LAST, Injection, Mode
from webhook.model.record import Kind
from webhook.model.status import is_finished
from webhook.plan.messages import fields_named, joined
from webhook.plan.policy import Policy
from webhook.schedulers.volcano.status import may_get_its_job
from webhook.store.view import Gap
from webhook.wording import printable, quoted

# Most of a batch cluster's pods are finished, and the API server can leave those out.
_UNFINISHED_PODS = "status.phase!=Succeeded,status.phase!=Failed"
# These would be true of every gang, so they are reported for the first one only.
_ABOUT_THE_CLUSTER = {"gang-not-preemptible"}

_EMPTY_GROUP = "empty-group-holds-queue"


class Audit:
    def __init__(self, reader: Reader, namespace: str, policy: Policy) -> None:
        """A blank namespace stands for all."""
        self._reader = reader
        self._namespace = namespace
        self._policy = policy
        self._view = ListedView(reader, (namespace,), every_pod=True)
        self._report = Report(remedy=REMEDY)
        self._said_once: set[str] = set()

    def run(self, progress: Progress) -> Report:
        if self._namespace and self._view.get((NAMESPACE, "", self._namespace)) is Gap.ABSENT:
            raise UnusableInput(f"namespace {quoted(self._namespace)} doesn't exist.")
        listed = 0
        for kind in (kind for kind in KINDS if kind.admitted):
            try:
                self._audit_kind(kind, progress)
            except Forbidden:
                said = "not audited, because you may not list them here."
                self._report.problems.append(Problem(kind.resource, None, said, fatal=False))
            except (NotInstalled, Unreadable):
                continue
            else:
                listed += 1
        if not listed:
            hint = "" if self._namespace else " If you have rights in one namespace, pass --namespace."
            raise UnusableInput(f"you may list no pods, jobs or groups here.{hint}")
        self._report.problems += self._reader.problems()
        self._report.results.sort(key=lambda result: result.address)
        return self._report

    def _audit_kind(self, kind: Kind, progress: Progress) -> None:
        scope = Scope(namespace=self._namespace, field_selector=_UNFINISHED_PODS if kind is POD else "")
        for read, obj in enumerate(self._reader.objects(kind, scope), 1):
            progress(kind, read)
            if is_finished(mapping(obj, "status"), kind.status_fields) or not is_sent(
                kind, obj, self._view, self._policy
            ):
                continue
            self._report.objects += 1
            # The lists are older than this object, so what they lack is asked for again before it is blamed.
            if self._judge(kind, obj, confirm=False) and (result := self._judge(kind, obj, confirm=True)):
                self._report.results.append(result)
                self._said_once |= _ABOUT_THE_CLUSTER & {finding.rule for finding in result.findings}

    def _judge(self, kind: Kind, obj: Json, confirm: bool) -> Result | None:
        self._view.confirms_absence = confirm
        mutation = decide(request_for(kind, obj, "AUDIT", "mutate"), self._view, self._policy)
        validation = decide(request_for(kind, obj, "AUDIT", "validate"), self._view, self._policy)
        unknown = note_unknown(
            obj, (*mutation.unknown, *validation.unknown), self._policy, self._report.not_checked
        )
        self._report.unjudged.update(validation.unjudged)
        findings = [
            *(
                placed(f, f.enforced_mode, None)
                for f in validation.findings
                if f.rule not in self._said_once
                and not (
                    f.rule == _EMPTY_GROUP
                    and may_get_its_job(read_with_status(CATALOG, kind, obj), lambda at: at <= time.time())
                )
            ),
            *(_missed(kind, obj, injection) for injection in mutation.injections),
        ]
        if not findings:
            return None
        return Result(
            api_version=obj["apiVersion"],
            kind=kind.name,
            resource=kind.resource,
            namespace=namespace_of(obj),
            name=text(obj["metadata"], "name"),
            allowed=all(finding.mode is not Mode.DENY for finding in findings),
            findings=findings,
            patch=mutation.patch,
            not_checked=[*unknown, *validation.unjudged],
        )


def _missed(kind: Kind, obj: Json, injection: Injection) -> PlacedFinding:
    field = extended("", tuple(str(key) for key in injection.edits[0].path if key not in (FIRST, LAST)))
    said = f"[{injection.mutation}] Missed an injection: {injection.summary.rstrip('.')}. "
    said += joined(fields_named(field), _advice(kind, obj, injection.mutation))
    return PlacedFinding(injection.mutation, Mode.WARN, Mode.WARN, field, None, printable(said))


def _advice(kind: Kind, obj: Json, mutation: str) -> str:
    """Injections are made at creation, but deleting one pod of a gang that runs can stop all of it."""
    if kind is POD and mutation == "named-group" and not text(mapping(obj, "spec"), "nodeName"):
        return "It stalls its gang. Delete it now; Volcano creates it again in the right group."
    return "Leave it as it is while it runs. The job gets this when it is next submitted."
