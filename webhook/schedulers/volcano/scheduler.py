"""Which gangs Volcano makes of a job's pods."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from webhook.fit.devices.claims import CLASS_PREFIX
from webhook.fit.devices.resolving import devices_by_class
from webhook.model.finding import Edit, Fault
from webhook.model.group import Group
from webhook.model.minimum import default_minimum, parse_minimum
from webhook.model.quantity import Resources, total
from webhook.model.queue import Queue, QueueConflict
from webhook.model.shape import GroupRequest, JobShape, Pod, Role, first_class
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, Value, guess
from webhook.plan.context import Context
from webhook.plan.devices import ChargesClaims
from webhook.plan.gang import Gang, NamedGroup, Origin, Quorum
from webhook.plan.gang_plan import GangPlan, Inherited
from webhook.plan.groups import GroupScheduler
from webhook.plan.members import controller_member, controller_quorum, size_basis
from webhook.plan.mutation import Change
from webhook.plan.placement import Confinement, EntryLimit, Recall, SkippedFilter
from webhook.plan.queues import conflicts_with_jobs, overruled, placed_by, queue_edits, resolved_owners
from webhook.plan.scheduler import HasEntryLimit, HasQueues, HasTopology
from webhook.schedulers.volcano import claimants, enqueue, hypernodes, named_group
from webhook.schedulers.volcano.config import VOLCANO_CONFIG, SchedulerConfig, enabled
from webhook.schedulers.volcano.keys import (
    DEFAULT_QUEUE,
    GROUP_AS_LABEL,
    GROUP_MIN_MEMBER,
    GROUP_NAME,
    MIN_MEMBER_AS_LABEL,
    NAME,
    OTHER_QUEUE_KEYS,
    PREEMPTABLE,
    QUEUE_NAME,
    TASK,
    task_name,
)
from webhook.schedulers.volcano.mutations import QUEUE_NAME_MUTATION, leaders_class
from webhook.schedulers.volcano.objects import POD_GROUP, QUEUE, VolcanoPodGroup
from webhook.schedulers.volcano.pod_level import for_any_release
from webhook.schedulers.volcano.queues import may_be_redirected, queue_named
from webhook.schedulers.volcano.rules import RULES
from webhook.schedulers.volcano.silence import silence_of
from webhook.schedulers.volcano.status import VolcanoStatus
from webhook.schedulers.volcano.stray_keys import queue_asked_for, stray_minimums, stray_queues
from webhook.status.family import Family
from webhook.status.reader import HasStatus, Surroundings
from webhook.status.silence import KeepsPace, Silence
from webhook.wording import quoted

_OWN_JOBS = "batch.volcano.sh"
_ONE_POD = default_minimum(1)
_EDIT_MAY_BE_MEANT = guess("The operator won't undo this.")
_IGNORED_BY_VOLCANO = guess("Volcano ignores minTaskMember for now, as it is above minMember.")
_MAY_BE_CHOSEN_ELSEWHERE = guess("The operator's default batch scheduler may set the queue.")


def _holds_gangs(context: Context) -> Basis:
    return enabled(lambda config: config.holds_gangs, "Volcano's gang plugin is off for now.", context)


def _queue(name: Value[str] | None, field: str, basis: Basis, context: Context) -> Queue | None:
    """The queue of a group that is yet to be created. `basis` is that of the default."""
    if name is None:
        # What a known job creates takes that job's queue, which was judged there.
        if context.meta.is_child:
            return None
        name = Value(DEFAULT_QUEUE, field, False, basis)
    return None if may_be_redirected(name.value, context) else queue_named(name, context)


def _named_queues(job: JobShape, context: Context) -> list[Value[str]]:
    if job.group and job.group.scheduler == NAME:
        names = [job.group.queue]
    else:
        own = job.child_marks.get(QUEUE_NAME) or job.marks.get(QUEUE_NAME)
        names = [
            role.template.marks.get(QUEUE_NAME)
            or (role.controller and role.controller.marks.get(QUEUE_NAME))
            or own
            for role in job.roles
        ]
    named = [name for name in names if name]
    return [] if named and may_be_redirected(named[0].value, context) else named


def _lends_class(group: VolcanoPodGroup, context: Context) -> bool:
    """False where the group has its class only because one pod, or one role's template, names it."""
    if group.priority_class is None or group.automatic or group.of_leader:
        return False
    ref = group.meta.owner
    if ref is None or ref.kind is None:
        return True
    job, name = context.lookups.owner(group.meta), group.priority_class.value
    if isinstance(job, JobShape) and job.priority_class and job.priority_class.value == name:
        return True
    roles = context.resolved(job).roles if isinstance(job, JobShape) and not isinstance(job, Pod) else ()
    if not roles:
        return not ref.kind.borrows_role_class
    return not any(
        role.template.priority_class and role.template.priority_class.value == name for role in roles
    )


def _task_quorums(group: VolcanoPodGroup, job: JobShape | None, basis: Basis) -> Iterator[Quorum]:
    roles = {task_name(role): role for role in job.roles} if job and job.copies == 1 else {}
    enforced = group.enforced_task_minimums()
    for task, minimum in group.task_minimums:
        if job and (role := roles.get(task.lower())):
            holder = f"that role of its {job.meta.kind.display} {quoted(job.meta.name)}"
            doubt = size_basis(job) if task in enforced else _IGNORED_BY_VOLCANO
            yield Quorum(minimum, role.most, holder, task, basis=basis + doubt)
        elif minimum.invalid:
            yield Quorum(minimum)


class Volcano(GroupScheduler, HasQueues, HasTopology, HasEntryLimit, HasStatus, KeepsPace, ChargesClaims):
    name = NAME
    title = "Volcano"
    counts_claims = guess("This applies from Volcano 1.15.")
    status = VolcanoStatus()
    queue_kind = QUEUE
    kinds = (POD_GROUP, QUEUE, hypernodes.HYPER_NODE)
    pod_queries = claimants.POD_QUERIES
    marks = (GROUP_NAME.key, "scheduling.volcano.sh/", "volcano.sh/")
    keys = (
        GROUP_NAME,
        QUEUE_NAME,
        GROUP_MIN_MEMBER,
        *TASK,
        *PREEMPTABLE,
        *OTHER_QUEUE_KEYS,
        GROUP_AS_LABEL,
        MIN_MEMBER_AS_LABEL,
    )
    skipped_filters = frozenset((SkippedFilter.ONE_POD_VOLUMES,))
    scheduler_names = ("volcano",)
    group_kind = POD_GROUP
    group_key = GROUP_NAME
    group_twin = GROUP_AS_LABEL
    rules = RULES
    mutations = (named_group.MUTATION, QUEUE_NAME_MUTATION)

    def claimed(self, template: Template, context: Context) -> Resources:
        by_class = devices_by_class(template.needs.claims, context)
        return {CLASS_PREFIX + name: amount for name, amount in by_class.items()}

    def silence(self, family: Family, around: Surroundings) -> Silence | None:
        return silence_of(family, around)

    def enforcement(self, context: Context) -> Basis:
        return _holds_gangs(context)

    def recall(self, plan: GangPlan) -> Recall | None:
        config, job = VOLCANO_CONFIG.find(plan.context, SchedulerConfig)[0], plan.subject
        if config is None:
            return Recall.PERHAPS
        if not config.caches_refusals:
            return None
        # It goes by a pod's task, which Volcano's own controller always names. Partitions are placed singly.
        if not (isinstance(job, JobShape) and job.meta.kind.group == _OWN_JOBS and job.group):
            return Recall.PERHAPS
        is_whole = any(gang.scheduler is self and gang.needs == job.most for gang in plan.gangs)
        return (
            Recall.ALWAYS if is_whole and config.holds_gangs and not job.group.partitions else Recall.PERHAPS
        )

    def floors(self, group: Group, roles: Sequence[Role]) -> Mapping[str, int]:
        if not (isinstance(group, VolcanoPodGroup) and group.task_minimums and roles):
            return {}
        minimums = {task.lower(): pods for task, pods in group.enforced_task_minimums().items()}
        return {role.name: minimums.get(task_name(role), 0) for role in roles}

    def plan(self, shape: JobShape, context: Context) -> Sequence[Gang]:
        return [for_any_release(gang) for gang in self._gangs(shape, context)]

    def _gangs(self, shape: JobShape, context: Context) -> list[Gang]:
        if shape.group:
            if shape.group.scheduler == self.name:
                return self._operator_gangs(shape, shape.group, context)
            return self.named_gangs(shape, context)
        gangs = self.named_gangs(shape, context)
        for role in () if shape.group_is_hidden else shape.roles:
            if GROUP_NAME not in role.template.marks and self.places(role.template, context.policy):
                gangs.append(self._automatic_gang(role, shape, context))
        return gangs

    def _operator_gangs(self, shape: JobShape, request: GroupRequest, context: Context) -> list[Gang]:
        gang = replace(
            self.operator_gang(shape, request, context),
            queue=_queue(request.queue, request.queue_field, request.basis + request.placement, context),
            priority_class=request.priority_class,
        )
        if not shape.meta.kind.has_named_groups:
            return [gang]
        gang = replace(gang, overwritten=named_group.overwritten_names(shape, request, context))
        marked = named_group.joined_group(shape, context)
        if not (marked and (named := self.group_named(marked, context))):
            return [gang]
        # The generated group still decides when the pods are created, so its minimum and queue stand.
        joined = super().named_gang(named, shape.roles, shape, context)
        return [replace(gang, reserved=None), replace(joined, minimum=None)]

    def _automatic_gang(self, role: Role, shape: JobShape, context: Context) -> Gang:
        """Volcano creates a group for pods that name none: one for each controller that owns some."""
        template, controller = role.template, role.controller
        written = parse_minimum(controller.marks.get(GROUP_MIN_MEMBER)) if controller else None
        # Volcano falls back to 1 for what is no minimum.
        minimum = written if written and not written.invalid else _ONE_POD
        needed = total([(template.size.requests, minimum.value or 0)]) if written else None
        own_queue = template.marks.get(QUEUE_NAME)
        default = _MAY_BE_CHOSEN_ELSEWHERE if shape.asks_for_gang else CERTAIN
        return Gang(
            scheduler=self,
            origin=Origin.AUTOMATIC,
            members=(controller_member(role),),
            minimum=None if role.most == 0 or shape.copies == 0 else minimum,
            reserved=Value(needed, "", False) if needed else None,
            enforcement=_holds_gangs(context) if written else CERTAIN,
            quorums=(controller_quorum(written, role, shape),) if written else (),
            queue=_queue(own_queue, QUEUE_NAME.field(template.path), default, context),
            queue_conflicts=self._conflicts_of_pod(shape, context),
            priority_class=template.priority_class,
            class_from_pods=True,
        )

    def _conflicts_of_pod(self, shape: JobShape, context: Context) -> tuple[QueueConflict, ...]:
        own = shape.template.marks.get(QUEUE_NAME) if isinstance(shape, Pod) and shape.meta.owner else None
        if own is None:
            return ()
        jobs = resolved_owners(context)
        return tuple(conflicts_with_jobs(self, own, jobs, lambda job: _named_queues(job, context)))

    def named_gang(self, named: NamedGroup, roles: Sequence[Role], shape: JobShape, context: Context) -> Gang:
        gang = super().named_gang(named, roles, shape, context)
        if not self.takes_any(roles, context):
            return gang
        group, conflicts = gang.group.record if gang.group else None, self._conflicts_of_pod(shape, context)
        if not (isinstance(group, VolcanoPodGroup) and group.queue):
            return replace(gang, queue_conflicts=conflicts)
        queue = group.queue.value
        if group.meta.owner is None:
            names = (role.template.marks.get(QUEUE_NAME) or shape.marks.get(QUEUE_NAME) for role in roles)
            conflicts += overruled(names, queue, f"its group {quoted(group.meta.name)}", gang.basis)
        return replace(
            gang,
            queue=queue_named(Value(queue, named.name.field, True, gang.basis), context, group.meta.name),
            queue_conflicts=conflicts,
            class_from_pods=group.automatic or group.of_leader,
        )

    def class_for_group(self, plan: GangPlan) -> Change | None:
        return leaders_class(plan)

    def plan_group(self, group: Group, context: Context) -> Sequence[Gang]:
        gang = self.subject_gang(group, context)
        if not (isinstance(group, VolcanoPodGroup) and group.queue):
            return [gang]
        job, job_class = gang.job, None
        conflicts: tuple[QueueConflict, ...] = ()
        if job and not group.automatic:
            request = job.group
            basis = _EDIT_MAY_BE_MEANT if request and request.keeps_edited_queue else CERTAIN
            found = conflicts_with_jobs(
                self, group.queue, [job], lambda job: _named_queues(job, context), basis
            )
            conflicts = tuple(found)
            job_class = request.priority_class if request else job.priority_class or first_class(job.roles)
        gang = replace(
            gang,
            quorums=(*gang.quorums, *_task_quorums(group, job, gang.basis)),
            queue=queue_named(group.queue, context),
            queue_conflicts=conflicts,
            job_class=job_class,
        )
        return [for_any_release(gang)]

    def topology(self, gang: Gang, shape: JobShape, context: Context) -> Iterable[Confinement | Fault]:
        return hypernodes.topology(gang, shape, context)

    def entry_limit(self, gang: Gang, shape: JobShape, context: Context) -> EntryLimit | None:
        return enqueue.entry_limit(gang, shape, context)

    def queue_asked_for(self, template: Template, shape: JobShape) -> Value[str] | None:
        return queue_asked_for(template, shape)

    def lacks_queue(self, plan: GangPlan) -> bool:
        """A queue called `default` may be what a CRD filled in. The engine can tell."""
        job, gangs = plan.subject, [gang for gang in plan.gangs if gang.scheduler is self]
        if not (isinstance(job, JobShape) and gangs and placed_by(self, plan)) or plan.names_stand_in_group:
            return False
        if job.group and (job.group.placement.guess or any(gang.overwritten for gang in gangs)):
            return False
        # There is no queue for a job that its Namespace's annotation will move.
        if not all(
            each.queue and each.queue.name.value == DEFAULT_QUEUE and not each.group for each in gangs
        ):
            return False
        holders = [job.child_marks, job.marks, job.meta.marks, *(role.template.marks for role in job.roles)]
        holders += [role.controller.marks for role in job.roles if role.controller]
        # Such pods are about to join a group, which has a queue.
        return not any(QUEUE_NAME in marks for marks in holders) and not any(
            pods.intended_group for pods in plan.pods
        )

    def queue_edits(self, plan: GangPlan, name: str) -> Sequence[Edit]:
        return queue_edits(self, QUEUE_NAME, plan, name)

    def stray_keys(self, job: JobShape, plan: GangPlan) -> Iterator[Fault]:
        yield from super().stray_keys(job, plan)
        gangs = [gang for gang in plan.gangs if gang.scheduler is self]
        # A named group has its own queue and minimum, and `queue-mismatch` speaks of that.
        if gangs and not any(gang.origin is Origin.NAMED for gang in gangs):
            yield from stray_queues(plan, job, gangs)
            yield from stray_minimums(job, gangs)

    def class_for_pods(
        self, inherited: Inherited | None, role: Role, gang: Gang, shape: JobShape, context: Context
    ) -> Inherited | None:
        named = gang.group
        group = named.record if named else None
        if (
            named
            and isinstance(group, VolcanoPodGroup)
            and group.priority_class
            and _lends_class(group, context)
        ):
            return Inherited(group.priority_class.value, group.meta.described, named.name.field)
        return inherited


VOLCANO = Volcano()
