"""Which pods KAI takes, and whether its pod-grouper or their author chooses their group."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from webhook.model.cards import CardShare
from webhook.model.cluster import PRIORITY_CLASS, ClassRef
from webhook.model.finding import Edit, Fault
from webhook.model.group import Group
from webhook.model.marks import NO_MARKS
from webhook.model.quantity import Resources
from webhook.model.queue import Queue, QueueConflict
from webhook.model.shape import JobShape, Pod, Role
from webhook.model.template import Template
from webhook.model.value import Value, guess
from webhook.plan.context import Context
from webhook.plan.devices import ChargesClaims, RefusesClaims, SharesCards
from webhook.plan.gang import Gang, NamedGroup
from webhook.plan.gang_plan import GangPlan, Inherited, IntendedGroup
from webhook.plan.groups import GroupScheduler
from webhook.plan.mutation import set_field
from webhook.plan.placement import Confinement, SkippedFilter
from webhook.plan.queues import overruled, queue_edits
from webhook.plan.scheduler import GroupsAnyJob, HasQueues, HasTopology
from webhook.plan.stray_keys import in_wrong_section
from webhook.schedulers.kai.claims import claimed, refused_claims
from webhook.schedulers.kai.classes import protection
from webhook.schedulers.kai.gangs import charged, class_of, gang_of_child, gangs_of_top, protection_of
from webhook.schedulers.kai.keys import (
    DEFAULT_QUEUE,
    GROUP_NAME,
    KEYS,
    NAME,
    QUEUE_NAME,
    SERVING_CLASS,
    TRAINING_CLASS,
    TWINS,
)
from webhook.schedulers.kai.objects import POD_GROUP, QUEUE, KaiPodGroup
from webhook.schedulers.kai.owners import Top, grouping_of, is_skipped, top_of
from webhook.schedulers.kai.queues import pool_name, queue_name, queue_named, queues_above
from webhook.schedulers.kai.rules import RULES, starting_size
from webhook.schedulers.kai.silence import silence_of
from webhook.schedulers.kai.sizes import card_share
from webhook.schedulers.kai.status import KaiStatus
from webhook.schedulers.kai.topology import TOPOLOGY, topology
from webhook.status.family import Family
from webhook.status.reader import HasStatus, Surroundings
from webhook.status.silence import KeepsPace, Silence
from webhook.wording import quoted

_EDIT_MAY_BE_MEANT = guess("KAI keeps the group's own queue.")


def _keeps_own_group(template: Template, shape: JobShape, top: Top) -> bool:
    """The pod-grouper overwrites the group of every other pod."""
    is_bare_member = GROUP_NAME in template.marks and isinstance(shape, Pod) and shape.meta.owner is None
    return is_bare_member or top.skipped or is_skipped(template.marks)


def _queue_of_group(group: KaiPodGroup, name: Value[str], context: Context, via: str = "") -> Queue:
    protected = protection(group.preemptibility, group.priority_class, context)
    return queue_named(name, pool_name(group.meta.marks, NO_MARKS), protected, context, via)


def _is_safe(name: str, role: Role, shape: JobShape, context: Context) -> bool:
    """Whether the class is known to leave the pods free to start. One of 100 or more ties them to a quota."""
    top, ref = top_of(shape, context), ClassRef(name, "", kind=PRIORITY_CLASS, injected=True)
    given = replace(role, template=replace(role.template, priority_class=ref))
    protected = protection_of(given, class_of(given, top, context), top, context)
    if protected is None or not protected.injected:
        return True
    queue = queue_name(top.marks, role.template.marks, "")
    queues = queues_above(queue.value, context.lookups)
    if not queues or queues[-1].parent or not (top.is_certain or queue.written):
        return False
    if not isinstance(shape, Pod):
        # The rules find what a job's class would do to it, so that its author hears why.
        return True
    # A pod may have been sent to KAI by a setting or a webhook that its job doesn't show.
    jobs = [each for each in context.owning_jobs() if not each.meta.kind.contents]
    job = context.resolved(jobs[-1]) if jobs else shape
    size = starting_size(job.roles or shape.roles, job)
    return all(size.get(resource, 0) <= quota for each in queues for resource, quota in each.quota.items())


class Kai(
    GroupScheduler,
    GroupsAnyJob,
    HasQueues,
    HasTopology,
    HasStatus,
    KeepsPace,
    SharesCards,
    ChargesClaims,
    RefusesClaims,
):
    name = NAME
    title = "KAI"
    counts_claims = guess("Older KAI releases don't count claims.")
    status = KaiStatus()
    kinds = (POD_GROUP, QUEUE, TOPOLOGY)
    marks = ("kai.scheduler/",)
    keys = (*KEYS, *TWINS)
    scheduler_names = ("kai-scheduler",)
    skipped_filters = frozenset(SkippedFilter)
    queue_kind = QUEUE
    lists_are_opt_in = True
    operator_names: ClassVar = {"kuberay": "kai-scheduler"}
    queue_label = QUEUE_NAME
    group_kind = POD_GROUP
    group_key = GROUP_NAME
    rules = RULES

    def card_share(self, template: Template) -> Value[CardShare] | None:
        return card_share(template.marks)

    def claimed(self, template: Template, context: Context) -> Resources:
        return claimed(template.needs.claims, context)

    def refused_claims(self, template: Template, gang: Gang, context: Context) -> Iterable[Fault]:
        return refused_claims(template, gang, context)

    def silence(self, family: Family, around: Surroundings) -> Silence | None:
        its_own = (
            pod for pod in family.unplaced if around.context_of(pod).policy.scheduler_of(pod.template) is self
        )
        return silence_of(
            [pod for pod in its_own if not (pod.status.gates or pod.status.unscheduled)], around
        )

    def may_pass_over(self, family: Family, around: Surroundings) -> bool:
        # A group may ask that its pods be left unmarked, and one that is partly placed isn't reported on.
        groups = family.groups_of(POD_GROUP)
        return any(family.running or list(self.status.objections(each)) for each in groups)

    def has_gang_for(self, template: Template, shape: JobShape) -> bool:
        return QUEUE_NAME in template.marks or GROUP_NAME in template.marks

    def is_chosen_for(self, template: Template, shape: JobShape) -> bool:
        """KubeRay, when set to use KAI, needs only the queue's label."""
        if QUEUE_NAME not in shape.marks or template.scheduler_name or shape.operator_is_known:
            return False
        # Templates that name KAI themselves suggest that the operator doesn't.
        return grouping_of(shape.meta.kind).is_ray and not shape.roles[0].template.scheduler_name

    def _takes(self, template: Template, shape: JobShape, context: Context) -> bool:
        if request := shape.group:
            sets = request.sets_scheduler_name
            if sets == "always" or (sets == "if blank" and not template.scheduler_name):
                return request.scheduler == NAME
        return self.places(template, context.policy) or self.is_chosen_for(template, shape)

    def plan(self, shape: JobShape, context: Context) -> Sequence[Gang]:
        taken = [role for role in shape.roles if self._takes(role.template, shape, context)]
        if not taken:
            return ()
        top, gangs, grouped = top_of(shape, context), list[Gang](), list[Role]()
        joined: dict[str, tuple[NamedGroup, list[Role]]] = {}
        for role in taken:
            if not _keeps_own_group(role.template, shape, top):
                grouped.append(role)
            elif named := self.group_named_by(role.template, context):
                joined.setdefault(named.tag, (named, []))[1].append(role)
        if grouped and top.record is shape:
            gangs += gangs_of_top(self, grouped, shape, top, context)
        elif grouped:
            gangs.append(gang_of_child(self, grouped, shape, top, context))
        return gangs + [self.named_gang(named, roles, shape, context) for named, roles in joined.values()]

    def named_gang(self, named: NamedGroup, roles: Sequence[Role], shape: JobShape, context: Context) -> Gang:
        gang = super().named_gang(named, roles, shape, context)
        group = gang.group.record if gang.group else None
        if not (isinstance(group, KaiPodGroup) and group.queue):
            return gang
        queue, holder = group.queue.value, f"its group {quoted(group.meta.name)}"
        labels = (role.template.marks.get(QUEUE_NAME) or shape.marks.get(QUEUE_NAME) for role in roles)
        name = Value(queue, named.name.field, True, gang.basis)
        return replace(
            gang,
            members=charged(gang.members),
            queue=_queue_of_group(group, name, context, group.meta.name),
            queue_conflicts=overruled(labels, queue, holder, gang.basis) if group.meta.owner is None else (),
        )

    def plan_group(self, group: Group, context: Context) -> Sequence[Gang]:
        gang = self.subject_gang(group, context)
        job, conflicts = gang.job, []
        if group.automatic:
            # Its minimum comes from the job, which was judged for it.
            gang = replace(gang, members=(), quorums=(), class_from_pods=True)
        theirs = job.marks.get(QUEUE_NAME) if job else None
        if job and theirs and group.queue and group.queue.value != theirs.value:
            holder = f"its {job.meta.kind.display} {quoted(job.meta.name)}"
            basis = gang.basis + _EDIT_MAY_BE_MEANT
            conflicts = [QueueConflict(group.queue, theirs.value, holder, "change the job's queue", basis)]
        assert isinstance(group, KaiPodGroup)
        return [
            replace(
                gang,
                members=charged(gang.members),
                queue=group.queue and _queue_of_group(group, group.queue, context),
                queue_conflicts=tuple(conflicts),
                fallback_classes=(TRAINING_CLASS, SERVING_CLASS),
            )
        ]

    def lacks_queue(self, plan: GangPlan) -> bool:
        job, gangs = plan.subject, [gang for gang in plan.gangs if gang.scheduler is self]
        if (
            not (isinstance(job, JobShape) and gangs)
            or QUEUE_NAME in job.marks
            or QUEUE_NAME in job.meta.marks
        ):
            return False
        names = [gang.queue.name if gang.queue and not gang.group else None for gang in gangs]
        # The label `project` also chooses a queue.
        return all(name and not name.written and name.value == DEFAULT_QUEUE for name in names)

    def queue_edits(self, plan: GangPlan, name: str) -> Sequence[Edit]:
        kind = plan.meta.kind
        if grouping_of(kind).readable:
            return [set_field(kind.field_of(QUEUE_NAME), name)]
        return queue_edits(self, QUEUE_NAME, plan, name)

    def stray_keys(self, job: JobShape, plan: GangPlan) -> Iterator[Fault]:
        for twin, key in TWINS.items():
            yield from in_wrong_section(job, twin, key, self.title, "the job")

    def topology(self, gang: Gang, shape: JobShape, context: Context) -> Iterable[Confinement | Fault]:
        return topology(gang, shape, context)

    def class_for_pods(
        self, inherited: Inherited | None, role: Role, gang: Gang, shape: JobShape, context: Context
    ) -> Inherited | None:
        if named := gang.group:
            group = named.record
            if isinstance(group, KaiPodGroup) and group.priority_class and not group.automatic:
                return Inherited(group.priority_class.value, group.meta.described, named.name.field)
            return inherited
        return inherited if inherited and _is_safe(inherited.name, role, shape, context) else None

    def intended_group(self, role: Role, shape: JobShape, context: Context) -> IntendedGroup | None:
        if not self.places(role.template, context.policy):
            return None
        keeps_it = _keeps_own_group(role.template, shape, top_of(shape, context))
        return super().intended_group(role, shape, context) if keeps_it else None


KAI = Kai()
