"""Rules that tell a submitter what preemption will do to a gang."""

from collections.abc import Iterator

from webhook.context.demand import Demand, demands
from webhook.context.subject import Subject
from webhook.model.finding import PREEMPTION, WHOLE_JOB, Fault, Mode
from webhook.model.gang import Group, Job, pod_total
from webhook.model.queue import SchedulerConfig
from webhook.model.wording import quoted
from webhook.rules.rule import EVERY_FORM, rule


def _configured(subject: Subject) -> Iterator[tuple[Demand, SchedulerConfig]]:
    """Judged once, on what a person submits, and only where Volcano's configuration can be read."""
    owner = subject.meta.owner
    if owner and (owner.kind or isinstance(subject.gang, Group)):
        return
    for demand in demands(subject):
        if demand.count and (config := subject.config(demand.scheduler)):
            yield demand, config


def _goes_whole(subject: Subject, job: Job) -> bool:
    policy, asked = job.restart_policy, job.meta.marks.preemption
    if policy is None or policy.spares_some:
        return False
    will_be_added = subject.creating and "whole-job-preemption" in subject.policy.mutations
    return policy.handles_eviction or (will_be_added and asked is not None and asked.value == WHOLE_JOB)


def _way_out(job: Job | None) -> str:
    policy = job.restart_policy if job else None
    if policy is None:
        return "Ask an admin for Volcano's gangpreempt action (1.15 or later) in place of preempt."
    if policy.spares_some:
        return "Change the action of its PodEvicted or * policy to RestartJob."
    return f"To make it go as a whole, create it with the annotation {PREEMPTION.key}: {WHOLE_JOB}."


def _can_be_evicted(demand: Demand) -> bool:
    return not demand.roles or any(
        role.template.preemptable
        and not (role.template.priority_class and role.template.priority_class.name.startswith("system-"))
        for role in demand.roles
    )


@rule(
    "gang-partial-preemption",
    Mode.WARN,
    (Job, Group),
    summary="Volcano's configuration lets `preempt` evict part of this gang and leave the rest running.",
    reason="The survivors hold their resources and can't make progress.",
    example="The `preempt` action is on, the gang plugin has `enablePreemptable: false`, and a job's "
    "minimum is 3.",
    fix="Annotate a Volcano Job with `gangkeeper.io/preemption: whole-job`. For other kinds, an admin can "
    "replace `preempt` with `gangpreempt` (Volcano 1.15).",
)
def gang_partial_preemption(subject: Subject) -> Iterator[Fault]:
    for demand, config in _configured(subject):
        exposed = config.preempts_pods and not config.shields_minimum and demand.count > 1
        if exposed and _can_be_evicted(demand) and not (demand.job and _goes_whole(subject, demand.job)):
            yield Fault(
                demand.minimum.field or "spec",
                f"{demand.stated()}, but preemption may evict some of these pods and leave the rest running. "
                f"{_way_out(demand.job)}",
            )


@rule(
    "preemption-annotation-ignored",
    Mode.WARN,
    EVERY_FORM,
    summary="`gangkeeper.io/preemption` has an unknown value, or is on a kind that can't honour it.",
    reason="Its author believes that the job will be preempted as a whole.",
    example="An MPIJob has `gangkeeper.io/preemption: whole-job`.",
    fix="Use the value `whole-job`, on a Volcano Job's or a native PodGroup's own metadata, or remove it.",
)
def preemption_annotation_ignored(subject: Subject) -> Iterator[Fault]:
    gang, meta = subject.gang, subject.meta
    # Operators copy a job's annotations to what they create, and the job has heard already.
    if meta.owner and meta.owner.kind:
        return
    native = gang if isinstance(gang, Group) and gang.disrupt_all else None
    able = native is not None or (isinstance(gang, Job) and gang.restart_policy is not None)
    for asked in (meta.marks.preemption, *[role.template.marks.preemption for role in gang.roles]):
        if asked is None:
            continue
        if not able:
            problem = "only a Volcano Job or a native PodGroup can honour it. Remove it"
        elif asked is not meta.marks.preemption:
            problem = "it has no effect on a template. Move it to the job's own metadata"
        elif asked.value != WHOLE_JOB:
            problem = f"the only value is {quoted(WHOLE_JOB)}. Set it to that"
        elif native and native.disruption == "single":
            problem = "spec.disruptionMode says otherwise. Remove one of them"
        elif "whole-job-preemption" not in subject.policy.mutations:
            problem = "the whole-job-preemption mutation is off. Remove it, or have that switched on"
        else:
            continue
        yield Fault(asked.field, f"{asked.field} is {quoted(asked.value)}, but {problem}.", about=asked.value)


@rule(
    "gang-not-preemptible",
    Mode.AUDIT,
    (Job, Group),
    summary="The gang plugin shields every pod of this gang, or no preempt action is configured.",
    reason="Work of a higher priority will wait for this gang, whatever the classes say.",
    example="Volcano has its stock actions, `enqueue, allocate, backfill`.",
    fix="If the gang should yield, an admin can add the `gangpreempt` action (Volcano 1.15).",
)
def gang_not_preemptible(subject: Subject) -> Iterator[Fault]:
    for demand, config in _configured(subject):
        if config.preempts_gangs:
            continue
        ceiling = pod_total(role.ceiling for role in demand.roles) if demand.roles else None
        if not config.preempts_pods:
            reason = "Volcano has no preempt action"
        elif config.shields_minimum and ceiling is not None and ceiling <= demand.count:
            reason = "Volcano's gang plugin shields that many pods"
        else:
            continue
        yield Fault(
            demand.minimum.field or "spec",
            f"{demand.stated()}, and {reason}, so higher priorities will wait for this gang. If it should "
            "yield, ask an admin for the gangpreempt action.",
        )
