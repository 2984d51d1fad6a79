"""Planning for the schedulers whose gangs are PodGroup objects that pods name."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.fields import MetadataKey
from webhook.model.finding import LOOK_ALIKE, NAMED_GROUP, Fault
from webhook.model.group import Group
from webhook.model.minimum import Minimum, pod_total, product
from webhook.model.record import Key, owned_tag
from webhook.model.shape import GroupRequest, JobShape, Pod, Role
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, Value, guess
from webhook.plan.context import Context
from webhook.plan.gang import Gang, NamedGroup, Origin, Overwritten, Quorum
from webhook.plan.gang_plan import GangPlan, Inherited, IntendedGroup
from webhook.plan.members import members, own_floors, size_basis
from webhook.plan.queues import placed_by
from webhook.plan.scheduler import Placer
from webhook.plan.sizing import sized
from webhook.plan.stray_keys import anywhere, in_wrong_section, only_on_job, stray
from webhook.store.view import Gap
from webhook.wording import quoted

# No real group is shared by more jobs. Past this, the number of its members is unknown.
MAX_JOBS_IN_GROUP = 256


class Joining(Struct, frozen=True):
    """The roles whose pods may be in a group that their job owns."""

    roles: Sequence[Role]
    all_do: bool
    """False if only some of them may be."""
    basis: Basis = CERTAIN


def job_of_group(context: Context) -> JobShape | None:
    """The job that the group under review was made for. A group that a pod owns has none."""
    owners = context.owners()
    # A ReplicaSet stands between a Deployment and its groups.
    owner = next((each for each in owners[:2] if isinstance(each, JobShape)), None)
    if owner is None or isinstance(owner, Pod) or owner.meta.too_large:
        return None
    return sized(context.resolved(owner), context)


class GroupScheduler(Placer):
    """A subclass adds what its groups have besides a minimum, such as a queue."""

    group_twin: MetadataKey | None = None
    """The annotation with the name of `group_key` if that is a label, or the reverse. Nothing reads it."""

    def group_named_by(self, template: Template, context: Context) -> NamedGroup | None:
        name = template.marks.get(self.group_key) if self.group_key else None
        return self.group_named(name, context) if name else None

    def group_named(self, name: Value[str], context: Context) -> NamedGroup | None:
        if not (self.group_kind and self.group_key):
            return None
        return NamedGroup(name, context.key(self.group_kind, name.value), self.group_key.tag(name.value))

    def look_up(self, named: NamedGroup, context: Context) -> Group | Gap:
        group = context.lookups.get(named.key)
        return group if isinstance(group, Group) or group is Gap.ABSENT else Gap.UNKNOWN

    def enforcement(self, context: Context) -> Basis:
        """That the scheduler is configured to honour a group's minimum."""
        return CERTAIN

    def floors(self, group: Group, roles: Sequence[Role]) -> Mapping[str, int]:
        """How many pods of each role a group insists on, by the role's name."""
        return {}

    def plan(self, shape: JobShape, context: Context) -> Sequence[Gang]:
        if shape.group and shape.group.scheduler == self.name:
            return [self.operator_gang(shape, shape.group, context)]
        return self.named_gangs(shape, context)

    def operator_gang(self, shape: JobShape, request: GroupRequest, context: Context) -> Gang:
        switched_off = shape.copies == 0 or shape.most == 0
        return Gang(
            scheduler=self,
            origin=Origin.OPERATOR,
            members=members(shape.roles, shape, own_floors(shape.roles, request.minimum)),
            basis=request.basis + self._reaches_pods(shape, request, context),
            minimum=None if switched_off else request.minimum,
            enforcement=self.enforcement(context),
            reserved=request.reserved,
            overwritten=tuple(self._overwritten(shape, request, context)),
            name_collision=self._name_collision(shape, request, context) if request.needs_free_name else None,
        )

    def _reaches_pods(self, shape: JobShape, request: GroupRequest, context: Context) -> Basis:
        """A group holds back only those pods that go to its scheduler."""
        sets = request.sets_scheduler_name
        for template in () if sets == "always" else (role.template for role in shape.roles):
            if (template.scheduler_name or sets == "never") and not self.places(template, context.policy):
                return guess(f"This applies once its pods go to {self.title}.")
        return CERTAIN

    def _overwritten(self, shape: JobShape, request: GroupRequest, context: Context) -> Iterator[Overwritten]:
        seen = set(request.names)
        for role in shape.roles:
            name = role.template.marks.get(self.group_key) if self.group_key else None
            if name and name.value not in seen:
                seen.add(name.value)
                reason = f"the {shape.meta.kind.display} operator uses its own group"
                yield Overwritten(name, reason, "Remove it, and name any queue on the job.", request.basis)

    def _name_collision(self, shape: JobShape, request: GroupRequest, context: Context) -> Basis | None:
        name = shape.meta.name
        group = (
            context.lookups.find(context.key(self.group_kind, name), Group)
            if self.group_kind and name
            else None
        )
        if group is None or group.meta.terminating:
            return None
        owner = group.meta.owner
        # Deleting a job and applying it again is routine, and its old group is about to be collected.
        if owner and owner.kind is shape.meta.kind and owner.name == name:
            return None
        return request.basis + request.placement + Basis((group.meta.key,))

    def named_gangs(self, shape: JobShape, context: Context) -> list[Gang]:
        """One for each group that the templates name, unless they go to another gang scheduler."""
        joined: dict[str, tuple[NamedGroup, list[Role]]] = {}
        for role in shape.roles:
            if named := self.group_named_by(role.template, context):
                placer = context.policy.scheduler_of(role.template)
                if placer is None or placer is self or not self.places_pods:
                    joined.setdefault(named.tag, (named, []))[1].append(role)
        return [self.named_gang(named, roles, shape, context) for named, roles in joined.values()]

    def named_gang(self, named: NamedGroup, roles: Sequence[Role], shape: JobShape, context: Context) -> Gang:
        """It has a minimum and a class only if the group exists, and its scheduler will see the pods."""
        group = self.look_up(named, context)
        in_force = isinstance(group, Group) and self.takes_any(roles, context)
        floors = self.floors(group, roles) if isinstance(group, Group) else {}
        gang = Gang(
            scheduler=self,
            origin=Origin.NAMED,
            members=members(roles, shape, floors, shape.copies),
            basis=Basis((named.key,)),
            group=replace(named, record=group),
            group_expected=group is Gap.ABSENT and self._may_yet_be_made(context),
            priority_class=group.priority_class if in_force and isinstance(group, Group) else None,
            class_from_pods=isinstance(group, Group) and group.automatic,
        )
        if isinstance(shape, Pod) or shape.meta.is_child or not (in_force and isinstance(group, Group)):
            return gang
        needed, own = group.minimum.value if group.minimum else None, gang.most
        if group.meta.owner or needed is None or not own:
            return gang
        others = self._pods_of_other_jobs(named, max(needed - own, 1), context)
        if others == 0 and needed <= own:
            return replace(
                gang, minimum=Minimum(needed, named.name.field), enforcement=self.enforcement(context)
            )
        return (
            replace(gang, pods_naming_group=own + others)
            if others is not None and own + others < needed
            else gang
        )

    def takes_any(self, roles: Sequence[Role], context: Context) -> bool:
        return not self.places_pods or any(self.places(role.template, context.policy) for role in roles)

    def _may_yet_be_made(self, context: Context) -> bool:
        """Some operators create the group after its first pod, and an unseen owner may be one of them."""
        # An operator may create a suspended job's children first, and its group only once it is resumed.
        if context.meta.is_child and context.meta.suspended:
            return True
        owners = context.owners()
        if (owners[-1].meta if owners else context.meta).owner is not None:
            return True
        requests = (context.resolved(job).group for job in context.owning_jobs())
        return any(request and request.scheduler == self.name for request in requests)

    def _pods_of_other_jobs(self, named: NamedGroup, enough: int, context: Context) -> int | None:
        """It stops counting once there are enough."""
        counted = 0
        jobs = context.jobs_tagged(named.tag)
        for job in islice(jobs, MAX_JOBS_IN_GROUP):
            joining = (
                None if job.meta.too_large else self._pods_joining(context.resolved(job), named, context)
            )
            if joining is None:
                return None
            counted += joining
            if counted >= enough:
                return counted
        return None if any(jobs) else counted

    def _pods_joining(self, job: JobShape, named: NamedGroup, context: Context) -> int | None:
        if job.group and job.group.scheduler == self.name and not job.group.basis.guess:
            marked = job.meta.marks.get(NAMED_GROUP)
            return job.most if marked and marked.value == named.name.value else 0
        groups = ((role, self.group_named_by(role.template, context)) for role in job.roles)
        return product(
            pod_total(role.most for role, its in groups if its and its.tag == named.tag), job.copies
        )

    def plan_group(self, group: Group, context: Context) -> Sequence[Gang]:
        return [self.subject_gang(group, context)]

    def roles_in(self, group: Group, job: JobShape, context: Context) -> Joining:
        """A job may own a group for each of its roles. An operator's own group holds them all."""
        if job.group and job.group.scheduler == self.name:
            return Joining(job.roles, True)
        named = [self.group_named_by(role.template, context) for role in job.roles]
        names = [each and each.name.value for each in named]
        if group.meta.name not in names:
            # An operator that makes a group overwrites the names in the templates.
            return Joining(job.roles, not any(names))
        # Pods that name no group may be given the one that their job owns.
        roles = [role for role, name in zip(job.roles, names, strict=True) if name in (None, group.meta.name)]
        return Joining(roles, None not in names)

    def subject_gang(self, group: Group, context: Context) -> Gang:
        minimum, meta = group.minimum, group.meta
        job = job_of_group(context) if meta.owner else None
        if job is None:
            return Gang(
                scheduler=self,
                origin=Origin.SUBJECT,
                minimum=minimum,
                quorums=(Quorum(minimum),) if minimum else (),
                reserved=group.reserved,
                priority_class=group.priority_class,
                pods_naming_group=None if meta.owner else self._too_few_members(group, context),
            )
        joining = self.roles_in(group, job, context)
        basis = job.basis + Basis((job.meta.key,)) + joining.basis
        holder = f"its {job.meta.kind.display} {quoted(job.meta.name)}"
        most = product(pod_total(role.most for role in joining.roles), job.copies) if joining.roles else None
        roles = tuple(joining.roles) if job.copies == 1 else ()
        return Gang(
            scheduler=self,
            origin=Origin.SUBJECT,
            members=members(roles, job, self.floors(group, roles)) if joining.all_do else (),
            basis=basis,
            minimum=minimum,
            enforcement=self.enforcement(context),
            quorums=(Quorum(minimum, most, holder, "", roles, basis + size_basis(job)),) if minimum else (),
            reserved=group.reserved,
            priority_class=group.priority_class,
            class_from_pods=group.automatic,
            job=job,
        )

    def _too_few_members(self, group: Group, context: Context) -> int | None:
        needed = group.minimum.value if group.minimum else None
        named = self.group_named(Value(group.meta.name, ""), context)
        if not (needed and named) or named.key[0] is not group.meta.kind:
            return None
        pods = self._pods_of_other_jobs(named, needed, context)
        return pods if pods and pods < needed else None

    def intended_group(self, role: Role, shape: JobShape, context: Context) -> IntendedGroup | None:
        template, key = role.template, self.group_key
        placer = context.policy.scheduler_of(template)
        # Pods on the default scheduler may yet be given this one.
        if key is None or (placer is not self and (placer or template.scheduler_name)):
            return None
        own = () if isinstance(shape, Pod) else (shape.child_marks, shape.marks, shape.meta.marks)
        owners = [owner for owner in context.owners() if not isinstance(owner, Pod)]
        sources = [
            (template.marks, "the look-alike annotation", True),
            *((marks, shape.meta.described, True) for marks in own),
            *((owner.meta.marks, owner.meta.described, False) for owner in owners),
        ]
        for marks, source, is_own in sources:
            name = marks.get(key) or marks.get(LOOK_ALIKE)
            if name and (named := self.group_named(name, context)) and self.can_join(named.key, context):
                return IntendedGroup(key, Inherited(name.value, source, name.field if is_own else ""))
        for job in context.owning_jobs():
            if owned := self._only_group_of(job, context):
                return IntendedGroup(key, Inherited(owned, job.meta.described))
        return None

    def stray_keys(self, job: JobShape, plan: GangPlan) -> Iterator[Fault]:
        # An operator that makes a group overwrites these keys wherever they are.
        if self.group_key and self.group_twin and not job.group:
            if "group-name" not in plan.terms.mutations:
                yield from self._stray_look_alike(job, self.group_key, plan)
            yield from in_wrong_section(job, self.group_twin, self.group_key, self.title)
            for fault in only_on_job(job, self.group_key, self.title):
                # The mutation passes on the name of any group that exists.
                named = self.group_named(Value(fault.about, ""), plan.context)
                if "group-name" not in plan.terms.mutations:
                    yield fault
                elif named and self.look_up(named, plan.context) is Gap.ABSENT:
                    yield replace(
                        fault, fix="Create that group first, or correct the name.", missing=named.key
                    )

    def _stray_look_alike(self, job: JobShape, key: MetadataKey, plan: GangPlan) -> Iterator[Fault]:
        """No scheduler reads the look-alike annotation, so it counts only through the mutation."""
        if (marks := anywhere(job, LOOK_ALIKE)) and not anywhere(job, key) and placed_by(self, plan):
            why = f"{self.title} doesn't read it, and the group-name mutation is off"
            yield stray(marks[0], why, f"Put {key.key} in the {key.section} of the pods.")

    def can_join(self, key: Key, context: Context) -> bool:
        group = context.lookups.find(key, Group)
        return group is not None and not group.automatic and not group.meta.terminating

    def _only_group_of(self, job: JobShape, context: Context) -> str:
        kind, tag = self.group_kind, owned_tag(job.meta.uid)
        if kind is None or not job.meta.uid:
            return ""
        groups = list(islice(context.lookups.each(kind, job.meta.namespace, Group, tag), MAX_JOBS_IN_GROUP))
        request = None if groups else context.resolved(job).group
        if request and request.scheduler == self.name:
            # The operator creates the group just before the pods, so the watch may not have shown it yet.
            by_name = (context.lookups.find(context.key(kind, name), Group) for name in request.names)
            groups = [group for group in by_name if group and tag in group.tags()]
        names = [group.meta.name for group in groups if not group.meta.terminating]
        return names[0] if len(names) == 1 else ""
