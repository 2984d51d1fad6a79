"""Judges manifests as the API server and the webhook together would judge a person's CREATE."""

from collections.abc import Iterator, Sequence

import jsonpatch
import msgspec

from webhook.admission.decide import decide
from webhook.admission.decision import Decision
from webhook.admission.explain import explain
from webhook.admission.modes import finding
from webhook.commands.defaults import after_mutation, before_mutation
from webhook.commands.judging import is_sent, namespace_of, note_unknown, request_for, terms_in
from webhook.commands.result import Injected, Report, Result, placed
from webhook.config.catalog import RULES, read_record
from webhook.files.file_view import AppliedView
from webhook.files.manifests import Manifest
from webhook.files.misplaced import misplaced_fields
from webhook.files.owners import OwnerLinks
from webhook.files.problem import Problem, place
from webhook.model.fields import Json
from webhook.model.finding import Finding, Mode
from webhook.model.record import Key
from webhook.plan.policy import Policy
from webhook.store.view import View
from webhook.wording import quoted

# One injection can rest on another: job, group, pod, placeholder is the longest such chain.
_MAX_ROUNDS = 5
_UNTOUCHED = Decision()


class Check:
    def __init__(self, manifests: Sequence[Manifest], context: View, policy: Policy) -> None:
        owners = OwnerLinks(((each.kind, each.obj) for each in manifests), context)
        for manifest in manifests:
            owners.link(manifest.kind, manifest.obj)
        self._manifests = manifests
        self._context = context
        self._policy = policy
        self._as_written = [read_record(manifest.kind, manifest.obj) for manifest in manifests]
        self._view = AppliedView(self._as_written, context)

    def run(self, report: Report, explains: bool) -> None:
        for manifest, (stored, mutation) in zip(self._manifests, self._settle(), strict=True):
            report.results.append(self._result(manifest, stored, mutation, report, explains))
        for kind in self._view.searched_in_vain() if report.requires_complete else ():
            report.not_checked.setdefault(kind.display, set())
        report.objects += len(self._manifests)
        report.problems += self._needed_but_ambiguous(report)

    def _settle(self) -> list[tuple[Json, Decision]]:
        """Mutates every object until each has seen the others as they would be stored, in any order."""
        seen = self._as_written
        for _ in range(_MAX_ROUNDS):
            outcomes = [self._mutate(manifest) for manifest in self._manifests]
            records = [
                record if obj is manifest.obj else read_record(manifest.kind, obj)
                for manifest, record, (obj, _) in zip(
                    self._manifests, self._as_written, outcomes, strict=True
                )
            ]
            if records == seen:
                break
            seen, self._view = records, AppliedView(records, self._context)
        return outcomes

    def _mutate(self, manifest: Manifest) -> tuple[Json, Decision]:
        obj, decision = before_mutation(manifest.kind, manifest.obj, self._view), _UNTOUCHED
        if is_sent(manifest.kind, obj, self._view, self._policy):
            decision = decide(request_for(manifest.kind, obj, "CREATE", "mutate"), self._view, self._policy)
        if decision.patch:
            # Through JSON, because a deep copy would keep what aliases share, and patch it everywhere.
            obj = jsonpatch.apply_patch(
                msgspec.json.decode(msgspec.json.encode(obj)), decision.patch, in_place=True
            )
        return after_mutation(manifest.kind, obj, self._view, self._policy), decision

    def _result(
        self, manifest: Manifest, obj: Json, mutation: Decision, report: Report, explains: bool
    ) -> Result:
        request = request_for(manifest.kind, obj, "CREATE", "validate")
        sent = is_sent(manifest.kind, obj, self._view, self._policy)
        validation = decide(request, self._view, self._policy) if sent else _UNTOUCHED
        findings = [
            placed(f, f.mode, manifest.line_of(f.field))
            for f in (*validation.findings, *self._misplaced(manifest))
        ]
        unknown = (*mutation.unknown, *validation.unknown)
        report.unjudged.update(validation.unjudged)
        return Result(
            file=manifest.file,
            line=manifest.line,
            api_version=obj["apiVersion"],
            kind=manifest.kind.name,
            resource=manifest.kind.resource,
            namespace=namespace_of(obj),
            name=manifest.written_name,
            allowed=all(each.mode is not Mode.DENY for each in findings),
            findings=sorted(findings, key=lambda each: each.line or 0),
            injections=[
                Injected(each.mutation, each.summary) for each in mutation.injections if mutation.patch
            ],
            patch=mutation.patch,
            not_checked=[*note_unknown(obj, unknown, self._policy, report.not_checked), *validation.unjudged],
            explanation=explain(request, self._view, self._policy) if explains else None,
        )

    def _needed_but_ambiguous(self, report: Report) -> Iterator[Problem]:
        """Two overlays may well define one object. That matters only if another object looked it up."""
        first: dict[Key, Manifest] = {}
        for manifest in self._manifests:
            kind, _, name = key = manifest.key
            if key not in self._view.ambiguous or name not in report.not_checked.get(kind.display, ()):
                continue
            if (other := first.setdefault(key, manifest)) is not manifest:
                where = place(other.file, other.line)
                said = f"{kind.display} {quoted(name)} is also defined, differently, at {where}."
                yield Problem(manifest.file, manifest.line, f"{said} Neither is used.", fatal=False)

    def _misplaced(self, manifest: Manifest) -> list[Finding]:
        faults = list(misplaced_fields(manifest.kind, manifest.obj))
        if not faults:
            return []
        terms = terms_in(namespace_of(manifest.obj), self._view, self._policy)
        return [found for fault in faults if (found := finding(RULES["misplaced-field"], fault, terms))]
