"""The engine's entry point."""

from msgspec.structs import replace

from webhook.context.lookups import Lookups
from webhook.context.subject import Subject, owners
from webhook.engine.decision import Decision, Request
from webhook.engine.judge import form_of, judge
from webhook.engine.patch import build_patch
from webhook.engine.registry import JOBS, MUTATIONS, POD, find_kind, read_meta
from webhook.model.cluster import NAMESPACE, namespace_labels
from webhook.model.fields import Json, mapping
from webhook.model.finding import Injection, Mode
from webhook.model.gang import Gang, Group
from webhook.model.policy import Policy, Stage
from webhook.model.record import Key, OwnerRef
from webhook.model.view import Answers, View
from webhook.rules.rule import EVERY_FORM
from webhook.schedulers.templates import read_marks

ALLOWED = Decision()
NO_ANSWERS: Answers = {}

_CHANGES = {
    (form, updating): [
        (mutation.id, mutation.changes[form])
        for mutation in MUTATIONS.values()
        if form in (mutation.repairs if updating else mutation.changes)
    ]
    for form in EVERY_FORM
    for updating in (False, True)
}


def decide(request: Request, view: View, policy: Policy, answers: Answers = NO_ANSWERS) -> Decision:
    """`answers` are the live reads that an earlier decision on the same request asked for."""
    gang = read_gang(request)
    if gang is None:
        return ALLOWED
    updating = request.operation == "UPDATE"
    if request.phase == "mutate":
        if gang.meta.marks.remote_copy or (
            updating and not (gang.meta.marks.named_group and gang.min_resources)
        ):
            return ALLOWED
        return _mutate(request, subject_of(request, gang, view, policy, answers))
    old = _read_old(gang, request.old) if updating and request.old is not None else None
    if old is not None and _checked(old) == _checked(gang):
        return ALLOWED
    return _validate(request, subject_of(request, gang, view, policy, answers), old)


def read_gang(request: Request) -> Gang | None:
    """None for a request that is allowed without a look."""
    kind = find_kind(request.group, request.kind)
    if kind is None or not kind.admitted or request.version not in kind.versions or request.subresource:
        return None
    if request.operation not in ("CREATE", "AUDIT") and (request.operation != "UPDATE" or kind is POD):
        return None
    gang = kind.read(request.obj, read_meta(kind, request.obj, request.version, request.namespace))
    return gang if isinstance(gang, Gang) and not gang.meta.terminating else None


def subject_of(request: Request, gang: Gang, view: View, policy: Policy, answers: Answers) -> Subject:
    lookups = Lookups(view, answers, JOBS)
    labels = namespace_labels(request.namespace, lookups.get((NAMESPACE, "", request.namespace)))
    # A fault in the object alone stands even if the namespace's labels can't be confirmed.
    lookups.read.clear()
    return Subject(gang, lookups, policy, policy.terms(labels), creating=request.operation == "CREATE")


def _read_old(gang: Gang, old: Json) -> Gang | None:
    """It is given the new identity and owner, so that only checked fields can differ."""
    meta = replace(gang.meta, marks=read_marks(mapping(old, "metadata"), "metadata."))
    record = meta.kind.read(old, meta)
    return record if isinstance(record, Gang) else None


def _checked(gang: Gang) -> Gang:
    return replace(gang, priority=None) if isinstance(gang, Group) else gang


def _mutate(request: Request, subject: Subject) -> Decision:
    stage, lookups, enabled = subject.terms.stage, subject.lookups, subject.policy.mutations
    if stage is Stage.IGNORE:
        return ALLOWED
    injections = []
    for mutation, change_of in _CHANGES[form_of(subject.gang), request.operation == "UPDATE"]:
        if mutation in enabled and (change := change_of(subject)):
            injections.append(Injection(mutation, change.summary, change.edits))
    return Decision(
        injections=injections,
        patch=build_patch(request.obj, injections) if injections and stage is not Stage.AUDIT else (),
        misses=_distinct(lookups.misses),
        unknown=_distinct(lookups.unknown),
    )


def _validate(request: Request, subject: Subject, old: Gang | None) -> Decision:
    if subject.terms.stage is Stage.IGNORE:
        return ALLOWED
    lookups = subject.lookups
    by_controller = request.user.startswith("system:") or request.operation == "AUDIT"
    controller_made = by_controller and subject.meta.owner is not None
    before = Subject(old, lookups, subject.policy, subject.terms, creating=False) if old else None
    findings, evidence = judge(subject, before, controller_made)
    allowed = all(finding.mode is not Mode.DENY for finding in findings)
    if not allowed:
        # The namespace may just have been relabelled to stop denials.
        evidence.append((NAMESPACE, "", request.namespace))
    job = _topmost_job(subject) if findings and controller_made else None
    return Decision(
        allowed=allowed,
        findings=findings,
        misses=_distinct(lookups.misses),
        evidence=_distinct(evidence),
        unknown=_distinct(lookups.unknown),
        controller_made=controller_made,
        job=job,
    )


def _topmost_job(subject: Subject) -> OwnerRef | None:
    references = [subject.meta.owner, *(owner.meta.owner for owner in owners(subject))]
    jobs = [reference for reference in references if reference and reference.kind in JOBS]
    return jobs[-1] if jobs else subject.meta.owner


def _distinct(keys: list[Key]) -> list[Key]:
    return list(dict.fromkeys(keys)) if len(keys) > 1 else keys
