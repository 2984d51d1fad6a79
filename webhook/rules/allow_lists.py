"""Rules for the policy file's allow-lists."""

from collections.abc import Iterator

from webhook.context.priority import inherited_class, is_allowed
from webhook.context.queues import naming, queues
from webhook.context.subject import Subject
from webhook.model.cluster import PRIORITY_CLASS, PriorityClass
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Job
from webhook.model.record import ClassRef
from webhook.model.wording import listed, quoted
from webhook.rules.priority import named_classes
from webhook.rules.rule import EVERY_FORM, rule


def _refusal(subject: Subject, allowed: tuple[str, ...]) -> str:
    # The labels chose the list, so they are part of what a denial rests on.
    subject.namespace()
    fix = f"Use one of: {listed(allowed, 8)}." if allowed else "It allows none."
    return f"which namespace {quoted(subject.meta.namespace)} may not use. {fix}"


@rule(
    "queue-not-allowed",
    Mode.DENY,
    EVERY_FORM,
    summary="The namespace's `allowedQueues` lacks the queue, whether it is named, inherited or the default.",
    reason="An admin has limited which queues this namespace's gangs use.",
    example="The policy allows only `research`, and a Volcano Job names no queue, so it is in `default`.",
    fix="Name an allowed queue.",
    allow_list=True,
)
def queue_not_allowed(subject: Subject) -> Iterator[Fault]:
    allowed = subject.terms.allowed_queues
    if allowed is None:
        return
    for ref in queues(subject):
        spelled = ref.scheduler.queue_spelling
        if spelled(ref.name) not in map(spelled, allowed):
            yield Fault(ref.field, f"{naming(ref)}, {_refusal(subject, allowed)}", about=ref.name)


@rule(
    "priority-class-not-allowed",
    Mode.DENY,
    EVERY_FORM,
    summary="The namespace's `allowedPriorityClasses` lacks a PriorityClass or WorkloadPriorityClass that is "
    "named, or that a job's pods would inherit. The global default is always allowed.",
    reason="An admin has limited which classes this namespace's gangs use.",
    example="The policy allows only `low`, and an MPIJob names `high`.",
    fix="Name an allowed class.",
    allow_list=True,
)
def priority_class_not_allowed(subject: Subject) -> Iterator[Fault]:
    allowed, gang = subject.terms.allowed_priority_classes, subject.gang
    if allowed is None:
        return
    used = dict.fromkeys(named_classes(gang), "is")
    # A pod simply isn't given a class that it may not have, so only its job hears of that.
    for role in gang.roles if isinstance(gang, Job) else ():
        inherited = None if role.template.priority_class else inherited_class(subject, role.template)
        if inherited and inherited.field:
            used.setdefault(ClassRef(PRIORITY_CLASS, inherited.name, inherited.field), "gives the pods class")
    for ref, verb in used.items():
        if is_allowed(subject, ref.name):
            continue
        found = subject.lookups.find((ref.kind, "", ref.name), PriorityClass)
        # The API server and Kueue fill in the global default, so refusing it would refuse every job.
        if not (found and found.global_default):
            message = f"{ref.field} {verb} {quoted(ref.name)}, {_refusal(subject, allowed)}"
            yield Fault(ref.field, message, about=ref.name)
