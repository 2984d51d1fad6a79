"""Rules for the policy file's allow-lists."""

from collections.abc import Iterator

from msgspec.structs import replace

from webhook.model.allow_list import is_listed
from webhook.model.cluster import PRIORITY_CLASS, ClassRef, is_reserved_class
from webhook.model.finding import Fault, Mode
from webhook.model.value import Basis, guess
from webhook.plan.gang_plan import EVERY_FORM, Form, GangPlan
from webhook.plan.messages import in_queue
from webhook.plan.rule import Nature, rule
from webhook.plan.scheduler import HasQueues, Scheduler
from webhook.wording import listed, quoted


def _refusal(
    plan: GangPlan, stated: str, field: str, name: str, allowed: tuple[str, ...], basis: Basis
) -> Fault:
    problem = f"{stated}, which namespace {quoted(plan.meta.namespace)} may not use."
    fix = (
        f"Use one of: {listed(allowed, 8)}."
        if allowed
        else "Ask an admin, since this namespace is allowed none."
    )
    # An admin's limit also binds what the object only may do, so no guess softens it.
    return Fault(field, problem, fix, name, Basis(basis.objects) + plan.terms_basis())


def _once_named(fault: Fault, scheduler: Scheduler, plan: GangPlan) -> Fault:
    """A list that was written before gangkeeper knew a scheduler must not strand that scheduler's jobs."""
    is_opt_in = isinstance(scheduler, HasQueues) and scheduler.lists_are_opt_in
    if is_opt_in and scheduler.name not in plan.policy.named_schedulers:
        return replace(fault, basis=guess(f"It will be denied once the policy names {scheduler.name}."))
    return fault


def _may_get_default(plan: GangPlan, scheduler: HasQueues) -> bool:
    """Without the cluster's queues, `check` can't tell whether the job would be given another."""
    name = plan.terms.default_queues.get(scheduler.name)
    if not (name and plan.creating and plan.form is Form.JOB and "default-queue" in plan.terms.mutations):
        return False
    return not plan.meta.owner and scheduler.lacks_queue(plan) and not plan.can_judge_queue(scheduler, name)


@rule(
    "queue-not-allowed",
    Mode.DENY,
    EVERY_FORM,
    summary="The namespace's `allowedQueues` lacks the queue, whether it is named, inherited or the default.",
    reason="An admin has limited which queues this namespace's gangs use.",
    example="The policy allows only `research`, and a Volcano Job names no queue, so it is in `default`.",
    fix="Name an allowed queue.",
    nature=Nature.ALLOW_LIST,
)
def queue_not_allowed(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        scheduler, queue = gang.scheduler, gang.queue
        allowed = plan.terms.allowed_queues.of(scheduler.name)
        if queue is None or allowed is None or not isinstance(scheduler, HasQueues):
            continue
        name, spelled = queue.name, scheduler.queue_spelling
        if is_listed(spelled(name.value), map(spelled, allowed)):
            continue
        fault = _refusal(plan, in_queue(plan.this, queue), name.field, name.value, allowed, name.basis)
        if not name.written and _may_get_default(plan, scheduler):
            fault = replace(fault, basis=guess("This assumes its namespace's default queue doesn't exist."))
        yield _once_named(replace(fault, about=f"{scheduler.name}/{name.value}"), scheduler, plan)


@rule(
    "priority-class-not-allowed",
    Mode.DENY,
    EVERY_FORM,
    summary="The namespace's `allowedPriorityClasses` lacks a PriorityClass or WorkloadPriorityClass that is "
    "named, or that a job's pods would inherit. The global default, and a class that the scheduler "
    "falls back to, are always allowed.",
    reason="An admin has limited which classes this namespace's gangs use.",
    example="The policy allows only `low`, and an MPIJob names `high`.",
    fix="Name an allowed class.",
    nature=Nature.ALLOW_LIST,
)
def priority_class_not_allowed(plan: GangPlan) -> Iterator[Fault]:
    allowed = plan.terms.allowed_priority_classes
    if allowed is None:
        return
    used = [(ref, "asks for") for ref in plan.classes]
    # A pod simply isn't given a class that it may not have, so only its job hears of that.
    for pods in plan.pods if plan.form is Form.JOB else ():
        if (inherited := pods.inherited_class) and inherited.field:
            used.append((ClassRef(inherited.name, inherited.field, kind=PRIORITY_CLASS), "gives its pods"))
    fallbacks = {name for gang in plan.gangs for name in gang.fallback_classes}
    for ref, verb in used:
        if plan.terms.allows_class(ref.value) or ref.value in fallbacks:
            continue
        found = plan.find_class(ref)
        # The API server and Kueue fill in the global default, so refusing it would refuse every job.
        if not (found and found.global_default):
            basis = Basis((found.meta.key,) if found else ())
            stated = f"{plan.this} {verb} class {quoted(ref.value)}"
            advisable = tuple(name for name in allowed if not is_reserved_class(name))
            fault = _refusal(plan, stated, ref.field, ref.value, advisable, basis)
            # A scheduler copies such a group's class from pods that have been admitted already.
            copied = plan.form is Form.GROUP and plan.gangs[0].class_from_pods
            yield _once_named(fault, plan.gangs[0].scheduler, plan) if copied else fault
