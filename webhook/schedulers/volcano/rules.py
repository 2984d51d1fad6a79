"""The rules that hold for Volcano alone."""

from collections.abc import Iterator, Sequence

from webhook.model.finding import NAMED_GROUP, PREEMPTION, WHOLE_JOB, Fault, Mode
from webhook.model.minimum import Minimum
from webhook.model.shape import Role
from webhook.model.value import guess
from webhook.plan.gang import Gang
from webhook.plan.gang_plan import EVERY_FORM, Form, GangPlan
from webhook.plan.rule import Nature, rule
from webhook.schedulers.volcano.config import SchedulerConfig, config_key
from webhook.schedulers.volcano.keys import GROUP_NAME, NAME, is_preemptable, task_name
from webhook.schedulers.volcano.objects import QUEUE, VolcanoPodGroup, VolcanoQueue
from webhook.wording import amount_of, listed, pods, quoted

_NO_OTHER_MEMBER = guess("This assumes no other job in the group has that role.")


@rule(
    "queue-closed",
    Mode.DENY,
    EVERY_FORM,
    summary="The Volcano Queue is Closed or Closing. A queue with no state yet is open.",
    reason="Volcano allocates nothing in such a queue.",
    example="A pod names queue `retired`, whose `status.state` is `Closed`.",
    fix="Use an open queue, or have this one opened.",
)
def queue_closed(plan: GangPlan) -> Iterator[Fault]:
    return plan.queue_faults("queue-closed")


def _unknown_tasks(group: VolcanoPodGroup, roles: Sequence[Role]) -> Iterator[tuple[str, Minimum, str]]:
    """Each with its minimum, and the fix."""
    own = {role.name.lower() for role in roles}
    others = [(task, least) for task, least in group.task_minimums if least.value and task.lower() not in own]
    names = dict.fromkeys(map(task_name, roles)) if others else {}
    # Where a job doesn't name its roles, Volcano derives them from its pods' names.
    if names and all(names):
        fix = f"Use one of: {listed(names)}."
        yield from ((task, least, fix) for task, least in others if task.lower() not in names)


def _honours_roles(group: VolcanoPodGroup, needs: int) -> bool:
    """`needs` is 0 where other jobs join the group too."""
    return sum(minimum.value or 0 for _, minimum in group.task_minimums) <= needs


@rule(
    "min-task-member-unknown-role",
    Mode.DENY,
    (Form.JOB, Form.GROUP),
    summary="`minTaskMember` names a role that the owning job lacks. A job that lacks it, and is the only "
    "one to name a hand-made group, gets a warning.",
    reason="Volcano waits for pods of that role, and there will be none.",
    example="A group has `minTaskMember: {wroker: 2}`, and its job's task is `worker`.",
    fix="Use the name of one of the job's roles.",
)
def min_task_member_unknown_role(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        named = gang.group
        if isinstance(plan.subject, VolcanoPodGroup) and gang.job:
            for task, minimum, fix in _unknown_tasks(plan.subject, gang.job.roles):
                job = f"{gang.job.meta.kind.display} {quoted(gang.job.meta.name)}"
                wanted = f"This PodGroup needs {pods(minimum.value or 0)} of one role"
                problem = f"{wanted}, but {job} has no role {quoted(task)}."
                yield Fault(minimum.field, problem, fix, task, gang.basis)
        elif (
            named and isinstance(group := named.record, VolcanoPodGroup) and _honours_roles(group, gang.needs)
        ):
            for task, _, fix in _unknown_tasks(group, [member.role for member in gang.members]):
                problem = f"This job has no role {quoted(task)}, which its group's minTaskMember needs."
                yield Fault(named.name.field, problem, fix, task, gang.basis + _NO_OTHER_MEMBER)


@rule(
    "min-task-member-ignored",
    Mode.WARN,
    (Form.GROUP,),
    summary="A hand-made group's `minTaskMember` adds up to more than `minMember`.",
    reason="Volcano then ignores every per-role minimum.",
    example="A group has `minMember: 2` and `minTaskMember: {ps: 1, worker: 2}`.",
    fix="Raise `minMember` to the sum.",
)
def min_task_member_ignored(plan: GangPlan) -> Iterator[Fault]:
    group = plan.subject
    if not (isinstance(group, VolcanoPodGroup) and group.task_minimums and group.minimum) or group.meta.owner:
        return
    summed = sum(minimum.value or 0 for _, minimum in group.task_minimums)
    if group.minimum.value is not None and summed > group.minimum.value:
        yield Fault(
            "spec.minTaskMember",
            f"The per-role minimums add up to {summed}, but minMember is {group.minimum.value}, so "
            "Volcano ignores them.",
            f"Set minMember to {summed}.",
            related=group.minimum.field,
        )


@rule(
    "empty-group-holds-queue",
    Mode.WARN,
    (Form.GROUP,),
    summary="A hand-made PodGroup reserves its `minResources`, and no unfinished job names it. Only "
    "`gangkeeper audit` reports this, since a group is always empty when it is created.",
    reason="Nobody deletes such a group when its job ends, and later jobs in its queue wait for that room.",
    example="PodGroup `pg` reserves 3 CPUs, and the Volcano Job that named it finished yesterday.",
    fix="Delete the group, and create it again with its next job.",
)
def empty_group_holds_queue(plan: GangPlan) -> Iterator[Fault]:
    group, meta, context = plan.subject, plan.meta, plan.context
    if context.operation != "AUDIT" or meta.owner or meta.phase not in ("", "Inqueue"):
        return
    if not (isinstance(group, VolcanoPodGroup) and group.queue and group.reserved and group.reserved.value):
        return
    tags = [key.tag(meta.name) for key in (GROUP_NAME, NAMED_GROUP)]
    if any(any(context.jobs_tagged(tag)) for tag in tags):
        return
    if any(not pod.meta.finished for pod in context.pods_tagged(tags[0])):
        return
    # With no phase, only a job that has ended shows that the group isn't simply new.
    if meta.phase or any(any(context.jobs_tagged(f"finished:{tag}")) for tag in tags):
        held = listed([amount_of(name, amount) for name, amount in group.reserved.value.items()], 3)
        yield Fault(
            group.reserved.field,
            f"This PodGroup holds {held} in queue {quoted(group.queue.value)}, but no unfinished "
            f"job names group {quoted(meta.name)}.",
            "Delete the group, and create it again with its next job.",
        )


def _gangs_under_config(plan: GangPlan) -> Iterator[tuple[Gang, SchedulerConfig]]:
    """Preemption is judged once, on what a person submits, and only if the configuration can be read."""
    if plan.meta.is_child or (plan.meta.owner and plan.form is Form.GROUP):
        return
    for gang in plan.gangs:
        is_volcanos = gang.scheduler.name == NAME and gang.needs
        if is_volcanos and (config := plan.context.lookups.find(config_key(plan.context), SchedulerConfig)):
            yield gang, config


def _stops_whole(plan: GangPlan) -> bool:
    whole_job, asked = plan.whole_job, plan.meta.marks.get(PREEMPTION)
    if whole_job is None or whole_job.own_policy_fix:
        return False
    will_be_added = plan.creating and bool(whole_job.edits) and "whole-job-preemption" in plan.terms.mutations
    return whole_job.in_effect or (will_be_added and asked is not None and asked.value == WHOLE_JOB)


def _way_out(plan: GangPlan, action: str) -> str:
    if plan.whole_job is None:
        return f"Ask an admin for Volcano's gang{action} action (1.15 or later) in place of {action}."
    whole_job = plan.whole_job
    annotate = f"To evict all or none, create it with the annotation {PREEMPTION.key}: {WHOLE_JOB}."
    if whole_job.conflict and PREEMPTION in plan.meta.marks:
        return "Make the change that preemption-annotation-ignored names."
    return whole_job.own_policy_fix or f"{annotate} {whole_job.caveat}".rstrip()


def _can_be_evicted(gang: Gang) -> bool:
    templates = [member.role.template for member in gang.members]
    return not templates or any(
        is_preemptable(each) and not (each.priority_class and each.priority_class.value.startswith("system-"))
        for each in templates
    )


def _can_be_reclaimed(gang: Gang, plan: GangPlan) -> bool:
    """It takes another queue to do so. Volcano's `root` holds no jobs."""
    lookups, name = plan.context.lookups, gang.queue.name.value if gang.queue else ""
    queue = lookups.find((QUEUE, "", name), VolcanoQueue) if name else None
    others = (each for each in lookups.each(QUEUE, "", VolcanoQueue) if each.meta.name not in (name, "root"))
    return queue is not None and queue.reclaimable and any(others)


def _field(gang: Gang) -> str:
    return (gang.minimum and gang.minimum.field) or "spec"


@rule(
    "gang-partial-preemption",
    Mode.WARN,
    (Form.JOB, Form.GROUP),
    summary="Volcano's configuration lets `preempt`, or another queue's `reclaim`, evict part of this gang "
    "and leave the rest running.",
    reason="The survivors hold their resources and can't make progress.",
    example="The `preempt` action is on, the gang plugin has `enablePreemptable: false`, and a job's "
    "minimum is 3.",
    fix="Annotate a Volcano Job or a JobSet with `gangkeeper.io/preemption: whole-job`. For other kinds, an "
    "admin can replace `preempt` with `gangpreempt`, and `reclaim` with `gangreclaim` (Volcano 1.15).",
    nature=Nature.SETUP,
)
def gang_partial_preemption(plan: GangPlan) -> Iterator[Fault]:
    for gang, config in _gangs_under_config(plan):
        if gang.needs < 2 or not _can_be_evicted(gang) or _stops_whole(plan):
            continue
        if splits := config.preempt_splits:
            action, evictor = "preempt", "preemption"
        elif (splits := config.reclaim_splits) and _can_be_reclaimed(gang, plan):
            action, evictor = "reclaim", "another queue"
        else:
            continue
        # A warning has no room for both this clause and a guess.
        basis = gang.basis + splits
        rest = "" if basis.guess else " and leave the rest running"
        problem = f"{gang.stated()}, but {evictor} may evict some of them{rest}."
        yield Fault(_field(gang), problem, _way_out(plan, action), basis=basis)


@rule(
    "gang-not-preemptible",
    Mode.AUDIT,
    (Form.JOB, Form.GROUP),
    summary="The gang plugin shields every pod of this gang, or no preempt action is configured. "
    "`gangkeeper audit` says so once, for the first such gang.",
    reason="Work of a higher priority will wait for this gang, whatever the classes say.",
    example="Volcano has its stock actions, `enqueue, allocate, backfill`.",
    fix="If the gang should yield, an admin can add the `gangpreempt` action (Volcano 1.15).",
    nature=Nature.SETUP,
)
def gang_not_preemptible(plan: GangPlan) -> Iterator[Fault]:
    for gang, config in _gangs_under_config(plan):
        if config.preempts_gangs:
            continue
        if not config.preempts_pods:
            reason = "Volcano has no preempt action"
        elif not config.preempt_splits and gang.most is not None and gang.most <= gang.needs:
            reason = "Volcano never preempts below a minimum"
        else:
            continue
        yield Fault(
            _field(gang),
            f"{gang.stated()}, and {reason}, so more urgent jobs will wait for this gang.",
            "If it should yield, ask an admin for the gangpreempt action.",
        )


RULES = (
    queue_closed,
    min_task_member_unknown_role,
    min_task_member_ignored,
    empty_group_holds_queue,
    gang_partial_preemption,
    gang_not_preemptible,
)
