"""How kube-scheduler treats pods that link to one of Kubernetes' own groups."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from webhook.model.finding import Fault
from webhook.model.group import Group
from webhook.model.selector import Requirement
from webhook.model.shape import JobShape, Role
from webhook.model.template import DEFAULT_SCHEDULER, LINK_FIELDS, GroupLink, Template
from webhook.model.value import CERTAIN, Value, guess
from webhook.plan.context import Context
from webhook.plan.gang import Gang, NamedGroup
from webhook.plan.gang_plan import Form, GangPlan, Inherited
from webhook.plan.groups import MAX_JOBS_IN_GROUP, GroupScheduler, Joining
from webhook.plan.mutation import Change
from webhook.plan.placement import Area, Confinement
from webhook.plan.policy import Policy
from webhook.plan.scheduler import HasTopology
from webhook.schedulers.native import priority
from webhook.schedulers.native.job_gangs import gang_of_job, may_become_a_gang
from webhook.schedulers.native.objects import POD_GROUP, SINCE_1_37, WORKLOAD, Entry, PodGroup, Workload
from webhook.schedulers.native.status import NativeStatus
from webhook.status.reader import HasStatus
from webhook.store.view import Gap
from webhook.wording import quoted

_IF_ONLY_THESE_JOIN = guess("This assumes that only that job's pods join it.")
_IF_ALL_MUST_START = guess("This assumes that all of its pods run at once.")


def _links_to(group: Group, role: Role) -> bool:
    link = role.template.group_link
    entry = group.name if isinstance(group, Entry) else None
    return link is not None and (link.value, link.entry) == (group.meta.name, entry)


def _pod_group_of(gang: Gang) -> PodGroup | None:
    return gang.group.record if gang.group and isinstance(gang.group.record, PodGroup) else None


def _asks_in_its_spec(role: Role) -> bool:
    return role.controller is not None and role.controller.gang_minimum is not None


class Native(GroupScheduler, HasStatus, HasTopology):
    name = "native"
    title = "Kubernetes"
    status = NativeStatus()
    kinds = (POD_GROUP, WORKLOAD)
    link_fields = LINK_FIELDS
    places_pods = False
    is_kube_scheduler = True
    group_kind = POD_GROUP

    def has_gang_for(self, template: Template, shape: JobShape) -> bool:
        return template.group_link is not None and template.group_link.written

    def places(self, template: Template, policy: Policy) -> bool:
        placer = policy.scheduler_of(template)
        return not template.scheduler_name or (placer is not None and placer.is_kube_scheduler)

    def group_named_by(self, template: Template, context: Context) -> NamedGroup | None:
        return self.group_named(template.group_link, context) if template.group_link else None

    def group_named(self, name: Value[str], context: Context) -> NamedGroup:
        link = name if isinstance(name, GroupLink) else GroupLink(name.value, name.field)
        if link.entry is None:
            return NamedGroup(link, context.key(POD_GROUP, link.value), link.tag)
        shown = "/".join(filter(None, (link.value, link.entry, link.replica)))
        return NamedGroup(link, context.key(WORKLOAD, link.value), link.tag, shown=shown)

    def look_up(self, named: NamedGroup, context: Context) -> Group | Gap:
        group = super().look_up(named, context)
        if isinstance(group, Workload) and isinstance(named.name, GroupLink):
            return group.entries.get(
                named.name.entry or "", Gap.UNKNOWN if group.meta.too_large else Gap.ABSENT
            )
        return group

    def plan(self, shape: JobShape, context: Context) -> Sequence[Gang]:
        if shape.group and shape.group.scheduler == self.name:
            return [self.operator_gang(shape, shape.group, context)]
        gangs = [gang for role in shape.roles if (gang := gang_of_job(self, role, shape, context))]
        is_linked = any(role.template.group_link for role in shape.roles)
        return gangs + self.named_gangs(shape, context) if is_linked else gangs

    def named_gang(self, named: NamedGroup, roles: Sequence[Role], shape: JobShape, context: Context) -> Gang:
        gang = super().named_gang(named, roles, shape, context)
        if (group := _pod_group_of(gang)) is None:
            return gang
        return replace(
            gang,
            group_priority=priority.priority_of(group, context),
            needs_equal_priority=group.meta.version in SINCE_1_37,
        )

    def roles_in(self, group: Group, job: JobShape, context: Context) -> Joining:
        if linked := [role for role in job.roles if _links_to(group, role)]:
            # In 1.35, each replica key makes a gang of its own.
            replicas = {link.replica for role in linked if (link := role.template.group_link)}
            return Joining(linked, len(replicas) == 1)
        # Its controller adds the links, and may make a group for each role.
        roles = [role for role in job.roles if isinstance(group, Entry) or not role.template.group_link]
        is_new_api = group.meta.version in SINCE_1_37
        return Joining(roles, len(job.roles) == 1, _IF_ONLY_THESE_JOIN if is_new_api else CERTAIN)

    def plan_group(self, group: Group, context: Context) -> Sequence[Gang]:
        if isinstance(group, Workload):
            return [self.subject_gang(entry, context) for entry in group.entries.values()]
        gang = self.subject_gang(group, context)
        if gang.job is None:
            return [gang]
        heirs = priority.heirs_of(group, self.roles_in(group, gang.job, context).roles)
        return [replace(gang, job_class=gang.job.priority_class, heirs=heirs)]

    def class_for_group(self, plan: GangPlan) -> Change | None:
        group, job = plan.subject, plan.gangs[0].job if plan.gangs else None
        if not isinstance(group, PodGroup) or job is None:
            return None
        roles = self.roles_in(group, job, plan.context).roles
        placers = (plan.policy.scheduler_of(role.template) for role in roles)
        if any(each and not each.is_kube_scheduler for each in placers):
            return None
        return priority.class_of_its_pods(plan, group, roles, job.meta.described)

    def class_for_pods(
        self, inherited: Inherited | None, role: Role, gang: Gang, shape: JobShape, context: Context
    ) -> Inherited | None:
        """Where a group has a priority of its own, its pods get that one or none."""
        if not self.places(role.template, context.policy):
            return inherited
        if gang.group is None:
            is_passed_on = "group-priority" in context.terms.mutations and not _asks_in_its_spec(role)
            return inherited if is_passed_on else None
        if gang.priority_class:
            source = f"{gang.group.key[0].display} {gang.group.name.value}"
            return Inherited(gang.priority_class.value, source, gang.group.name.field)
        is_known = isinstance(gang.group.record, Group)
        return inherited if is_known and not (gang.group_priority or gang.needs_equal_priority) else None

    def group_decides_class(self, plan: GangPlan) -> bool:
        own = [gang for gang in plan.gangs if gang.scheduler is self]
        roles = [pods.role for pods in plan.pods]
        # A group that isn't stored yet doesn't show whether the API server will give it a priority.
        is_unstored = any((group := _pod_group_of(gang)) and not group.meta.uid for gang in own)
        if is_unstored or any(gang.group_priority for gang in own) or any(map(_asks_in_its_spec, roles)):
            return True
        # Pods below their group's priority make gangs evict each other, so the group has to get it too.
        if "group-priority" in plan.terms.mutations or plan.context.lookups.is_unserved(POD_GROUP):
            return False
        return any(gang.group is None for gang in own) or any(map(may_become_a_gang, roles))

    def split_gangs(self, plan: GangPlan) -> Iterator[Fault]:
        """Since 1.36, the pods of a PodGroup are placed together, by one profile of kube-scheduler."""
        for gang in plan.gangs if plan.form is Form.JOB else ():
            named = gang.group
            if gang.scheduler is not self or named is None or named.key[0] is not POD_GROUP:
                continue
            own = [member.role.template for member in gang.members if member.most != 0]
            others = islice(plan.context.jobs_tagged(named.tag), MAX_JOBS_IN_GROUP)
            theirs = [
                role.template
                for job in (() if plan.meta.is_child else others)
                for role in job.roles
                if role.most != 0 and role.template.group_link and role.template.group_link.tag == named.tag
            ]
            # Blank sorts first, so the default scheduler is the one to keep if any pod has it.
            kept = min((each.scheduler_name for each in theirs or own), default="")
            for template in (each for each in own if each.scheduler_name != kept):
                yield Fault(
                    template.scheduler_field,
                    f"These pods go to {quoted(template.scheduler_name or DEFAULT_SCHEDULER)}, but others in "
                    f"group {quoted(named.name.value)} go to {quoted(kept or DEFAULT_SCHEDULER)}, and "
                    "Kubernetes can't place a group that has two schedulers.",
                    f"Set it to {quoted(kept or DEFAULT_SCHEDULER)}.",
                )

    def topology(self, gang: Gang, shape: JobShape, context: Context) -> Iterator[Confinement]:
        group = _pod_group_of(gang)
        if not (gang.group and group and group.topology_key and (gang.needs or gang.most)):
            return
        key = group.topology_key.value
        yield Confinement(
            field=gang.group.name.field,
            domain=quoted(key),
            areas=(Area(((Requirement(key, "Exists"),),), levels=(key,)),),
            members=gang.members,
            needed=gang.needs or gang.most or 0,
            fix="give the group a wider topology key",
            about=gang.group.tag,
            basis=gang.basis if gang.needs else gang.basis + _IF_ALL_MUST_START,
        )


NATIVE = Native()
