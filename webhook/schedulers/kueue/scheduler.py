"""What Kueue admits as one Workload, and what it changes in a job on the way."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from webhook.model.cluster import ClassRef, PriorityClass
from webhook.model.finding import Edit, Fault
from webhook.model.group import Group
from webhook.model.minimum import default_minimum
from webhook.model.place import OUTER
from webhook.model.queue import QueueConflict
from webhook.model.shape import JobShape, Pod, Role
from webhook.model.template import Template
from webhook.model.value import Basis, Value, guess
from webhook.model.wrapper import Wrapper
from webhook.plan.context import Context
from webhook.plan.devices import RefusesClaims
from webhook.plan.gang import Gang, Member, Origin, Quorum
from webhook.plan.gang_plan import GangPlan, Inherited
from webhook.plan.groups import job_of_group
from webhook.plan.mutation import set_field
from webhook.plan.placement import Confinement, Route
from webhook.plan.queues import conflicts_with_jobs, overruled, resolved_owners
from webhook.plan.scheduler import Admitter, HasQueues, HasTopology
from webhook.schedulers.kueue import placement, pod_groups
from webhook.schedulers.kueue.claims import refused_claims
from webhook.schedulers.kueue.destinations import flavors_given
from webhook.schedulers.kueue.integrations import Unmanaged, integration_for, surely_manages
from webhook.schedulers.kueue.keys import (
    DEFAULT_QUEUE,
    NAME,
    POD_GROUP_NAME,
    POD_GROUP_TOTAL,
    PRIORITY_CLASS,
    QUEUE_AS_ANNOTATION,
    QUEUE_NAME,
    REMOTE_COPY,
    TOPOLOGY_KEYS,
)
from webhook.schedulers.kueue.objects import (
    ADMISSION_CHECK,
    CLUSTER_QUEUE,
    COHORT,
    LOCAL_QUEUE,
    RESOURCE_FLAVOR,
    TOPOLOGY,
    WORKLOAD_PRIORITY_CLASS,
    LocalQueue,
)
from webhook.schedulers.kueue.queues import dispatches_elsewhere, queue_named
from webhook.schedulers.kueue.rules import RULES
from webhook.schedulers.kueue.silence import silence_of
from webhook.schedulers.kueue.status import KueueStatus
from webhook.schedulers.kueue.stray_keys import stray_queues
from webhook.schedulers.kueue.unlabelled import held_without_queue
from webhook.schedulers.kueue.workload import WORKLOAD
from webhook.status.destination import ChoosesNodes, Destination
from webhook.status.family import Family
from webhook.status.reader import HasStatus, Surroundings
from webhook.status.silence import KeepsPace, Silence
from webhook.wording import quoted

_ONLY_THE_JOBS_COUNTS = guess("Kueue uses the job's queue.")
_NOT_QUEUED = guess("This assumes Kueue manages jobs with no queue label.")


def _takes_unlabelled(job: JobShape, context: Context) -> bool:
    """Kueue's webhook puts such a job in the LocalQueue called `default`, if there is one."""
    if job.meta.kind.is_schedule or not surely_manages(job.meta, context):
        return False
    return isinstance(context.lookups.peek(context.key(LOCAL_QUEUE, DEFAULT_QUEUE)), LocalQueue)


def _fewest_admitted(role: Role) -> int:
    """Kueue counts the pods of a switched-off role too."""
    pods, partial = (role.count or 0) + role.suspended, role.partial_minimum
    return pods if partial is None or partial.value is None else min(partial.value, pods)


def _as_stored(role: Role) -> Role:
    """For pods that Kueue sees only once they exist, with the requests that the API server filled in."""
    size = role.template.size
    if size.queued is None:
        return role
    return replace(role, template=replace(role.template, size=replace(size, queued=None)))


def _members(roles: Sequence[Role], singly: bool = False) -> tuple[Member, ...]:
    fewest = [min(_fewest_admitted(role), 1) if singly else _fewest_admitted(role) for role in roles]
    return tuple([Member(role, pods, pods) for role, pods in zip(roles, fewest, strict=True)])


def _partial_quorums(roles: Sequence[Role], kind: str) -> tuple[Quorum, ...]:
    return tuple(
        [
            Quorum(
                minimum, role.most, quoted(role.name) if role.name else f"this {kind}", f"role {role.name}"
            )
            for role in roles
            if (minimum := role.partial_minimum)
        ]
    )


def _workload_class(job: JobShape) -> ClassRef | None:
    name = job.marks.get(PRIORITY_CLASS)
    return ClassRef(name.value, name.field, kind=WORKLOAD_PRIORITY_CLASS) if name else None


def _named_queues(job: JobShape) -> list[Value[str]]:
    return [job.marks[QUEUE_NAME]] if QUEUE_NAME in job.marks else []


class Kueue(Admitter, HasQueues, HasTopology, HasStatus, KeepsPace, ChoosesNodes, RefusesClaims):
    name = NAME
    title = "Kueue"
    status = KueueStatus()
    queue_kind = LOCAL_QUEUE
    class_label = WORKLOAD_PRIORITY_CLASS, PRIORITY_CLASS
    kinds = (
        LOCAL_QUEUE,
        CLUSTER_QUEUE,
        COHORT,
        RESOURCE_FLAVOR,
        TOPOLOGY,
        WORKLOAD_PRIORITY_CLASS,
        ADMISSION_CHECK,
        WORKLOAD,
    )
    pod_queries = (pod_groups.MEMBERS,)
    marks = ("kueue.x-k8s.io/",)
    keys = (
        QUEUE_NAME,
        QUEUE_AS_ANNOTATION,
        PRIORITY_CLASS,
        REMOTE_COPY,
        *POD_GROUP_NAME,
        POD_GROUP_TOTAL,
        *TOPOLOGY_KEYS,
    )
    copy_key = REMOTE_COPY
    rules = RULES

    def silence(self, family: Family, around: Surroundings) -> Silence | None:
        return silence_of(family, around)

    def destinations(self, family: Family, around: Surroundings) -> Iterable[Destination]:
        return flavors_given(family, around)

    def plan(self, shape: JobShape, context: Context) -> Sequence[Gang]:
        marks = shape.marks
        name = marks.get(QUEUE_NAME)
        is_marked = name is not None or PRIORITY_CLASS in marks or POD_GROUP_TOTAL in marks
        if not (is_marked or held_without_queue(shape, context)):
            return ()
        if isinstance(managed := integration_for(shape.meta, context), Unmanaged):
            return ()
        name = name and replace(name, basis=name.basis + managed)
        if named_class := _workload_class(shape):
            named_class = replace(named_class, basis=managed if name else _NOT_QUEUED)
        roles = shape.roles
        if shape.admitted_singly or isinstance(shape, Pod):
            roles = tuple(map(_as_stored, roles))
        members = _members(roles, shape.admitted_singly) if shape.copies != 0 else ()
        gang = Gang(
            scheduler=self,
            origin=Origin.ADMISSION,
            members=members,
            basis=managed,
            minimum=default_minimum(sum(member.floor for member in members)) if name and members else None,
            waits_for_pods=False,
            quorums=_partial_quorums(shape.roles, shape.meta.kind.display) if name else (),
            queue=queue_named(name, context) if name else None,
            priority_class=named_class or (shape.queueing_class if name else None),
            class_from_pods=named_class is None,
        )
        if isinstance(shape, Pod):
            return [self._with_pod_group(gang, shape, context)]
        if name is None:
            return [gang]
        labels = (role.template.marks.get(QUEUE_NAME) for role in shape.roles)
        conflicts = overruled(labels, name.value, f"this {shape.meta.kind.display}", _ONLY_THE_JOBS_COUNTS)
        return [replace(gang, queue_conflicts=conflicts)]

    def _with_pod_group(self, gang: Gang, pod: Pod, context: Context) -> Gang:
        conflicts: tuple[QueueConflict, ...] = ()
        if gang.queue and pod.meta.owner:
            conflicts = tuple(
                conflicts_with_jobs(self, gang.queue.name, resolved_owners(context), _named_queues)
            )
        total = pod_groups.total_count(pod)
        if total is None:
            return replace(gang, queue_conflicts=conflicts)
        # The first member of a role decides the class for all, so there has to be room for all.
        named = pod.template.priority_class
        is_first = (
            named is not None and named.injected and not pod_groups.peers(pod, context, confirm_none=True)
        )
        to_come = max((total.value or 0) - 1, 0) if is_first else 0
        return replace(
            gang,
            quorums=(Quorum(total),),
            queue_conflicts=conflicts,
            extra_pods=((pod.template.size, to_come),),
        )

    def plan_group(self, group: Group, context: Context) -> Sequence[Gang]:
        # Its pods are not compared with its job's, because Kueue counts some that the operator never creates.
        job = job_of_group(context) if group.meta.owner else None
        members, queue = _members(group.roles), group.queue
        invalid_counts = tuple([Quorum(role.minimum) for role in group.roles if role.minimum])
        return [
            Gang(
                scheduler=self,
                origin=Origin.SUBJECT,
                members=members,
                basis=job.basis + Basis((job.meta.key,)) if job else Basis(),
                minimum=default_minimum(sum(member.floor for member in members), "spec.podSets"),
                waits_for_pods=False,
                quorums=invalid_counts + _partial_quorums(group.roles, "Workload"),
                queue=queue_named(queue, context) if queue else None,
                queue_conflicts=tuple(conflicts_with_jobs(self, queue, [job], _named_queues))
                if queue and job
                else (),
                priority_class=group.priority_class,
                job=job,
                job_class=_workload_class(job) or job.queueing_class if job else None,
            )
        ]

    def hand_over(self, shape: JobShape, gangs: Sequence[Gang], context: Context) -> JobShape:
        queue = gangs[0].queue
        if queue is None or isinstance(shape, Pod):
            return shape
        if not shape.runs_elsewhere and dispatches_elsewhere(queue, context):
            shape = replace(shape, runs_elsewhere=True)
        # A wrapper is suspended in its components' place.
        return shape.started_suspended() if QUEUE_NAME in shape.marks else shape

    def as_component(self, job: JobShape, wrapper: JobShape) -> JobShape:
        """The wrapper's queue and class count, and any that the job names don't."""
        ignored = self.keys if QUEUE_NAME in wrapper.marks else ()
        marks = {key: mark for key, mark in job.marks.items() if key not in ignored}
        if named := wrapper.marks.get(PRIORITY_CLASS):
            marks.setdefault(PRIORITY_CLASS, replace(named, field=OUTER + named.field))
        return replace(job, marks=marks)

    def route(self, role: Role, gang: Gang, context: Context) -> Route | None:
        return placement.route(role, gang, context)

    def refused_claims(self, template: Template, gang: Gang, context: Context) -> Iterable[Fault]:
        return refused_claims(template, context) if gang.queue else ()

    def finds_nodes_first(self, gang: Gang, context: Context) -> bool:
        return placement.has_topologies(gang, context)

    def topology(self, gang: Gang, shape: JobShape, context: Context) -> Iterable[Confinement | Fault]:
        return placement.topology(gang, context)

    def class_for_pods(
        self, inherited: Inherited | None, role: Role, gang: Gang, shape: JobShape, context: Context
    ) -> Inherited | None:
        if not isinstance(shape, Pod):
            return inherited
        # MultiKueue would copy the pod, with the class, to a cluster where that class may not exist.
        if inherited and dispatches_elsewhere(gang.queue, context) is not False:
            return None
        return (
            pod_groups.class_of_role(shape, inherited, context) if pod_groups.group_of(shape) else inherited
        )

    def mapped_class(self, holders: Sequence[JobShape], context: Context) -> Inherited | None:
        for holder in holders:
            if named := _workload_class(holder):
                found = context.lookups.find((named.kind, "", named.value), PriorityClass)
                if found is None or not found.pod_class:
                    return None
                return Inherited(
                    found.pod_class, found.meta.described, named.field if holder is holders[0] else ""
                )
        return None

    def stray_keys(self, job: JobShape, plan: GangPlan) -> Iterator[Fault]:
        return stray_queues(job, plan.context)

    def default_labels(self, shape: JobShape, context: Context) -> dict[str, str]:
        unlabelled = (
            shape.marks is shape.meta.marks and QUEUE_NAME not in shape.marks and not shape.meta.owner
        )
        return {QUEUE_NAME.key: DEFAULT_QUEUE} if unlabelled and _takes_unlabelled(shape, context) else {}

    def lacks_queue(self, plan: GangPlan) -> bool:
        """A job with no queue label is Kueue's if it names Kueue's class, or Kueue labels or holds it."""
        job = plan.subject
        if not isinstance(job, JobShape) or not job.roles or QUEUE_NAME in job.marks:
            return False
        context = plan.context
        if PRIORITY_CLASS in job.marks and not isinstance(integration_for(job.meta, context), Unmanaged):
            return True
        return _takes_unlabelled(job, context) or held_without_queue(job, context) is not None

    def queue_edits(self, plan: GangPlan, name: str) -> Sequence[Edit]:
        job, wrapper = plan.subject, plan.context.wrapper
        # The label belongs on whichever of a wrapper and its job Kueue admits.
        if (wrapper and wrapper.queued_whole) or (isinstance(job, Wrapper) and not job.queued_whole):
            return ()
        return [set_field(job.meta.kind.field_of(QUEUE_NAME), name)]


KUEUE = Kueue()
