"""How kube-scheduler treats pods that link to one of Kubernetes' own groups."""

from collections.abc import Sequence

from msgspec.structs import replace

from webhook.model.cluster import PRIORITY_CLASS, PriorityClass
from webhook.model.group import Group
from webhook.model.shape import JobShape, Role
from webhook.model.template import LINK_FIELDS, GroupLink, Template
from webhook.model.value import Basis, Value
from webhook.plan.context import Context
from webhook.plan.gang import Gang, NamedGroup, Origin
from webhook.plan.gang_plan import Inherited
from webhook.plan.groups import GroupScheduler
from webhook.plan.members import controller_member, controller_quorum
from webhook.plan.policy import Policy
from webhook.schedulers.native.objects import POD_GROUP, SINCE_1_37, WORKLOAD, Workload
from webhook.schedulers.native.status import NativeStatus
from webhook.status.reader import HasStatus
from webhook.store.view import Gap


def _priority(group: Group, context: Context) -> Value[int] | None:
    lookups, named = context.lookups, group.priority_class
    if group.priority:
        return group.priority
    found = lookups.find((named.kind, "", named.value), PriorityClass) if named else lookups.default_class()
    if found:
        return Value(found.value, "", False, Basis((found.meta.key,)))
    return None if named or not lookups.knows_all(PRIORITY_CLASS) else Value(0, "", False)


class Native(GroupScheduler, HasStatus):
    name = "native"
    title = "Kubernetes"
    status = NativeStatus()
    kinds = (POD_GROUP, WORKLOAD)
    link_fields = LINK_FIELDS
    places_pods = False
    is_kube_scheduler = True
    group_kind = POD_GROUP

    def has_gang_for(self, template: Template, shape: JobShape) -> bool:
        return template.group_link is not None

    def places(self, template: Template, policy: Policy) -> bool:
        placer = policy.scheduler_of(template)
        return not template.scheduler_name or (placer is not None and placer.is_kube_scheduler)

    def group_named_by(self, template: Template, context: Context) -> NamedGroup | None:
        return self.group_named(template.group_link, context) if template.group_link else None

    def group_named(self, name: Value[str], context: Context) -> NamedGroup:
        link = name if isinstance(name, GroupLink) else GroupLink(name.value, name.field)
        if link.entry is None:
            return NamedGroup(link, context.key(POD_GROUP, link.value), link.tag)
        return NamedGroup(
            link, context.key(WORKLOAD, link.value), link.tag, shown=f"{link.value}/{link.entry}"
        )

    def look_up(self, named: NamedGroup, context: Context) -> Group | Gap:
        group = super().look_up(named, context)
        if isinstance(group, Workload) and isinstance(named.name, GroupLink):
            return group.entries.get(
                named.name.entry or "", Gap.UNKNOWN if group.meta.too_large else Gap.ABSENT
            )
        return group

    def plan(self, shape: JobShape, context: Context) -> Sequence[Gang]:
        gangs, linked = [], False
        for role in shape.roles:
            if role.template.group_link:
                linked = True
            elif role.controller and (minimum := role.controller.gang_minimum):
                gangs.append(
                    Gang(
                        scheduler=self,
                        origin=Origin.OPERATOR,
                        members=(controller_member(role),),
                        minimum=minimum if role.most != 0 else None,
                        quorums=(controller_quorum(minimum, role, shape),),
                    )
                )
        return gangs + self.named_gangs(shape, context) if linked else gangs

    def named_gang(self, named: NamedGroup, roles: Sequence[Role], shape: JobShape, context: Context) -> Gang:
        gang = super().named_gang(named, roles, shape, context)
        group = gang.group.record if gang.group else None
        if isinstance(group, Group) and group.meta.kind is POD_GROUP and group.meta.version in SINCE_1_37:
            return replace(gang, required_priority=_priority(group, context))
        return gang

    def plan_group(self, group: Group, context: Context) -> Sequence[Gang]:
        if isinstance(group, Workload):
            return [self.subject_gang(entry, context) for entry in group.entries.values()]
        gang = self.subject_gang(group, context)
        return [
            replace(gang, job_class=gang.job.priority_class or gang.job.queueing_class) if gang.job else gang
        ]

    def class_for_pods(
        self, inherited: Inherited | None, role: Role, gang: Gang, shape: JobShape, context: Context
    ) -> Inherited | None:
        """Its group's or none, since from 1.37 a group fails if a pod's priority differs from its own."""
        if not self.places(role.template, context.policy):
            return inherited
        if gang.group and gang.priority_class:
            source = f"{gang.group.key[0].display} {gang.group.name.value}"
            return Inherited(gang.priority_class.value, source, gang.group.name.field)
        return None


NATIVE = Native()
