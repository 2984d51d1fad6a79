"""The engine's entry point."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from webhook.admission.decision import Decision, Request
from webhook.admission.defaults import with_defaults
from webhook.admission.discovery import with_discovered
from webhook.admission.inject import Judged, Outcome, for_object, for_pods, mutations_for
from webhook.admission.judge import Faults, is_remote_copy
from webhook.admission.patch import build_patch, edited
from webhook.admission.reach import is_bystander, is_sent_unseen
from webhook.admission.records import read_meta, read_within_limits
from webhook.admission.report import report, with_withheld
from webhook.admission.restore import restorations
from webhook.jobs.pod import POD
from webhook.jobs.templates import read_marks
from webhook.model.cluster import NAMESPACE, namespace_labels
from webhook.model.fields import Json, mapping
from webhook.model.finding import INJECTED, NAMED_GROUP, Finding, Injection, Mode
from webhook.model.group import Group
from webhook.model.record import Key, OwnerRef
from webhook.model.shape import JobShape, Pod
from webhook.plan.catalog import Catalog
from webhook.plan.context import Context
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.planner import make_plan
from webhook.plan.policy import Policy, Stage
from webhook.store.lookups import Lookups
from webhook.store.view import Answers, View

ALLOWED = Decision()
NO_ANSWERS: Answers = {}

Subject = JobShape | Group


def decide(request: Request, view: View, policy: Policy, answers: Answers = NO_ANSWERS) -> Decision:
    """`answers` are the live reads that an earlier decision on the same request asked for."""
    subject = read_subject(request, policy.catalog)
    return ALLOWED if subject is None else decide_on(subject, request, view, policy, answers)


def decide_both_calls(
    pod: Pod, request: Request, view: View, policy: Policy, answers: Answers
) -> tuple[Decision, Decision | None]:
    """The mutating call's decision on a new pod, and the validating call's on the pod as that leaves it.

    Each injection was judged on a plan that has it, so the second decision takes that plan and its faults.
    There is none until every lookup is answered, and none in `audit` mode, where nothing is patched.
    """
    context = context_of(pod, request, view, policy, answers)
    if context.terms.stage is Stage.IGNORE:
        return ALLOWED, ALLOWED
    outcome = for_pods(Judged(make_plan(pod, context)))
    mutated = _injecting(request, _injections(outcome), context)
    if mutated.misses or context.terms.stage is Stage.AUDIT:
        return mutated, None
    return mutated, _validate(request, pod, outcome.result, None)


def read_subject(request: Request, catalog: Catalog) -> Subject | None:
    """None for a request that is allowed without a look."""
    kind, operation = catalog.find_kind(request.group, request.kind), request.operation
    if kind is None or not kind.admitted or request.version not in kind.versions or request.subresource:
        return None
    if operation not in ("CREATE", "AUDIT") and (operation != "UPDATE" or kind is POD):
        return None
    meta = read_meta(
        catalog, kind, request.obj, request.version, request.namespace, is_new=operation == "CREATE"
    )
    if meta.terminating or is_sent_unseen(catalog, kind, request.obj):
        return None
    if (request.phase == "validate" or kind is not POD) and is_bystander(catalog, kind, request.obj):
        return None
    subject = read_within_limits(catalog, request.obj, meta)
    return subject if isinstance(subject, (JobShape, Group)) else None


def decide_on(subject: Subject, request: Request, view: View, policy: Policy, answers: Answers) -> Decision:
    old = request.old if request.operation == "UPDATE" else None
    if request.phase == "mutate":
        if request.operation == "UPDATE" and not (
            INJECTED.text(old or {}) or NAMED_GROUP in subject.meta.marks
        ):
            return ALLOWED
        before = None
    else:
        before = _read_old(subject, old, policy.catalog) if old is not None else None
        if before is not None and _checked(before) == _checked(subject):
            return ALLOWED
    context = context_of(subject, request, view, policy, answers)
    if context.terms.stage is Stage.IGNORE:
        return ALLOWED
    if request.phase == "mutate" and request.operation != "UPDATE" and not _may_change(subject, context):
        return _injecting(request, (), context)
    start = Judged(make_plan(subject, context))
    return (
        _mutate(request, start) if request.phase == "mutate" else _validate(request, subject, start, before)
    )


def _may_change(subject: Subject, context: Context) -> bool:
    """Most new jobs and groups get nothing themselves, and their mutating call then needs no plan."""
    return isinstance(subject, Pod) or context.terms.has_defaults or bool(mutations_for(subject, context))


def context_of(subject: Subject, request: Request, view: View, policy: Policy, answers: Answers) -> Context:
    lookups = Lookups(view, answers)
    labels = namespace_labels(request.namespace, lookups.get((NAMESPACE, "", request.namespace)))
    return Context(subject.meta, request.operation, lookups, policy, policy.terms(labels))


def _read_old(subject: Subject, old: Json, catalog: Catalog) -> Subject | None:
    """It is given the new identity, owner and state, so that only checked fields can differ."""
    meta = replace(subject.meta, marks=read_marks(mapping(old, "metadata"), "metadata."), too_large="")
    record = read_within_limits(catalog, old, meta)
    return record if isinstance(record, (JobShape, Group)) else None


def _checked(subject: Subject) -> Subject:
    if isinstance(subject, Group):
        return replace(subject, priority=None, has_succeeded_pods=False)
    return subject


def _for_itself(start: Judged, obj: Json) -> Outcome:
    """The defaults come first, since the other mutations compare a job's queue and class with its group's."""
    defaults = with_defaults(start, obj)
    if not (defaults.steps or defaults.withheld):
        return for_object(start, obj)
    rest = for_object(
        defaults.result, edited(obj, [edit for step in defaults.steps for edit in step.change.edits])
    )
    return Outcome(rest.result, (*defaults.steps, *rest.steps), (*defaults.withheld, *rest.withheld))


def _mutate(request: Request, start: Judged) -> Decision:
    plan = start.plan
    injections: Sequence[Injection]
    if request.operation == "UPDATE":
        exempt = is_remote_copy(plan) or plan.meta.too_large
        injections = () if exempt else list(restorations(plan, request.obj, request.old or {}))
    else:
        outcome = for_pods(start) if plan.form is Form.POD else _for_itself(start, request.obj)
        injections = _injections(outcome)
    return _injecting(request, injections, plan.context)


def _injections(outcome: Outcome) -> list[Injection]:
    return [Injection(step.mutation.id, step.change.summary, step.change.edits) for step in outcome.steps]


def _injecting(request: Request, injections: Sequence[Injection], context: Context) -> Decision:
    is_patched = injections and context.terms.stage is not Stage.AUDIT
    return Decision(
        injections=injections,
        patch=build_patch(request.obj, injections) if is_patched else (),
        misses=list(context.lookups.misses),
        unknown=list(context.lookups.unknown),
    )


def foresee(start: Judged, obj: Json | None = None) -> Outcome:
    """A job is judged with what its pods will be given. A pod has had its injections already."""
    plan = start.plan
    if plan.is_placeholder:
        return Outcome(start)
    own = _for_itself(start, obj).withheld if obj and plan.creating and plan.form is not Form.POD else ()
    if obj and plan.terms.stage is Stage.AUDIT:
        # Nothing was patched, and a job is not to be blamed for the lack of a default that it would get.
        start = with_defaults(start, obj).result
    pods = for_pods(start) if plan.pods else Outcome(start)
    return Outcome(start if plan.form is Form.POD else pods.result, pods.steps, (*own, *pods.withheld))


def _validate(request: Request, subject: Subject, start: Judged, before: Subject | None) -> Decision:
    outcome, context = foresee(start, request.obj), start.plan.context
    faults = with_discovered(with_withheld(outcome.result.faults, outcome.withheld), subject, start.plan)
    by_controller = request.user.startswith("system:") or request.operation == "AUDIT"
    controller_made = by_controller and context.meta.owner is not None
    findings: list[Finding] = []
    evidence: list[Key] = []
    allowed = True
    if faults:

        @cache
        def old_faults() -> Faults:
            return foresee(Judged(make_plan(before, context))).result.faults if before else {}

        findings, evidence = report(outcome.result.plan, faults, old_faults, controller_made)
        allowed = all(finding.mode is not Mode.DENY for finding in findings)
    if not allowed:
        # The namespace may just have been relabelled to stop denials.
        evidence.append((NAMESPACE, "", request.namespace))
    job = _topmost_job(start.plan) if findings and controller_made else None
    return Decision(
        allowed=allowed,
        findings=findings,
        misses=list(context.lookups.misses),
        evidence=list(dict.fromkeys(evidence)),
        unknown=list(context.lookups.unknown),
        unjudged=tuple(context.lookups.unjudged),
        controller_made=controller_made,
        job=job,
    )


def _topmost_job(plan: GangPlan) -> OwnerRef | None:
    references = [plan.meta.owner, *(owner.meta.owner for owner in plan.context.owners())]
    jobs = [
        reference for reference in references if reference and reference.kind in plan.context.catalog.jobs
    ]
    return jobs[-1] if jobs else plan.meta.owner
