"""Which groups a pod, or a job's pods, will be in."""

from msgspec import Struct

from webhook.context.subject import Subject, described, makes_own_group, owners, remembered
from webhook.model.fields import Setting
from webhook.model.gang import Group, Job, Pod, owned_tag
from webhook.model.record import GroupRef, Scheduler
from webhook.model.role import Role, Template
from webhook.model.view import Gap


class Assignment(Struct, frozen=True, gc=False):
    """A group that a mutation puts a pod in."""

    mutation: str
    ref: GroupRef
    source: str


class Membership(Struct, frozen=True, gc=False):
    ref: GroupRef
    roles: tuple[Role, ...]
    group: Group | Gap


def may_honour(subject: Subject, template: Template, scheduler: Scheduler) -> bool:
    """False only where the template is known to be on some other gang scheduler."""
    placer = subject.placer(template)
    return placer is None or placer is scheduler or not scheduler.places_pods


def _joinable(subject: Subject, scheduler: Scheduler, name: str, field: str) -> GroupRef | None:
    if scheduler.group_kind is None:
        return None
    group = subject.lookups.find(subject.key(scheduler.group_kind, name), Group)
    if group is None or group.automatic or group.meta.terminating:
        return None
    return GroupRef(scheduler, scheduler.group_kind, name, field)


def _candidates(subject: Subject, template: Template) -> list[Scheduler]:
    """The schedulers whose group key a template may be given."""
    if placer := subject.placer(template):
        return [placer] if placer.group_key else []
    if template.scheduler_name:
        return []
    return [each for each in dict.fromkeys(subject.policy.schedulers.values()) if each.group_key]


def _implied(subject: Subject, template: Template) -> Assignment | None:
    """The group that the pods of a template with none were evidently meant for."""
    candidates = _candidates(subject, template)
    if not candidates:
        return None
    holders = [owner for owner in owners(subject) if not isinstance(owner, Pod)]
    if isinstance(subject.gang, Job):
        holders.insert(0, subject.gang)
    sources = [(template.marks, "the look-alike annotation")]
    for marks, source in sources + [(holder.meta.marks, described(holder)) for holder in holders]:
        for scheduler in candidates:
            own_key = marks.group(scheduler)
            named = Setting(own_key.name, own_key.field) if own_key else marks.look_alike
            if named and (ref := _joinable(subject, scheduler, named.value, named.field)):
                return Assignment("group-name", ref, source)
    for holder in holders:
        for scheduler in candidates:
            if isinstance(holder, Job) and (ref := _owned_group(subject, scheduler, holder)):
                return Assignment("group-name", ref, described(holder))
    return None


def _owned_group(subject: Subject, scheduler: Scheduler, job: Job) -> GroupRef | None:
    kind, key, tag = scheduler.group_kind, scheduler.group_key, owned_tag(job.meta.uid)
    if kind is None or key is None or not job.meta.uid or job is subject.gang:
        return None
    groups = list(subject.lookups.each(kind, subject.meta.namespace, Group, tag))
    if not groups and scheduler in job.operator.groups_for:
        # The operator makes the group just before the pods, so the watch may not have shown it yet.
        by_name = (subject.lookups.find(subject.key(kind, name), Group) for name in job.group_names)
        groups = [group for group in by_name if group and tag in group.tags()]
    names = [group.meta.name for group in groups if not group.meta.terminating]
    return GroupRef(scheduler, kind, names[0], key.field()) if len(names) == 1 else None


def _named_by_job(subject: Subject) -> Assignment | None:
    owner = subject.meta.owner
    if owner is None or owner.kind is None or not owner.kind.has_named_groups:
        return None
    job = subject.lookups.owner(subject.meta)
    if not isinstance(job, Job) or job.scheduler is None or not (named := job.meta.marks.named_group):
        return None
    ref = _joinable(subject, job.scheduler, named.value, named.field)
    return Assignment("named-group", ref, described(job)) if ref else None


def _originators(subject: Subject) -> Assignment | None:
    originator = subject.lookups.owner(subject.meta)
    if not isinstance(originator, Pod):
        return None
    for ref in originator.meta.marks.groups:
        if ref.scheduler.group_key and ref.scheduler.group_key.section == "annotations":
            return Assignment("group-name", ref, described(originator))
    return None


@remembered
def assignment(subject: Subject) -> Assignment | None:
    """The group that the mutations give a pod, in place of what it has."""
    pod, enabled = subject.gang, subject.policy.mutations
    template = pod.roles[0].template
    if "named-group" in enabled and (named := _named_by_job(subject)):
        current = template.marks.group(named.ref.scheduler)
        return None if current and current.name == named.ref.name else named
    if template.marks.groups or "group-name" not in enabled:
        return None
    return _originators(subject) if isinstance(pod, Pod) and pod.placeholder else _implied(subject, template)


def groups_of(subject: Subject, template: Template) -> tuple[GroupRef, ...]:
    """The groups that a template's pods name once they are stored, less one that an operator makes."""
    gang = subject.gang
    if isinstance(gang, Pod):
        assigned = assignment(subject)
        return (assigned.ref,) if assigned else template.marks.groups
    if not isinstance(gang, Job):
        return ()
    if makes_own_group(subject):
        return tuple(ref for ref in template.marks.groups if ref.scheduler is not subject.scheduler)
    if template.marks.groups or "group-name" not in subject.policy.mutations:
        return template.marks.groups
    implied = _implied(subject, template)
    return (implied.ref,) if implied else ()


@remembered
def memberships(subject: Subject) -> tuple[Membership, ...]:
    """Each group that the subject's pods join, where their scheduler may honour it."""
    joined: dict[str, tuple[GroupRef, list[Role]]] = {}
    for role in subject.gang.roles:
        for ref in groups_of(subject, role.template):
            if may_honour(subject, role.template, ref.scheduler):
                joined.setdefault(ref.members_tag, (ref, []))[1].append(role)
    return tuple(
        Membership(ref, tuple(roles), subject.lookups.group(ref, subject.meta.namespace))
        for ref, roles in joined.values()
    )


def in_force(subject: Subject) -> list[tuple[Membership, Group]]:
    """The memberships of existing groups that are certain to be honoured, and so may deny."""
    return [
        (each, each.group)
        for each in memberships(subject)
        if isinstance(each.group, Group)
        and not subject.is_part
        and (each.ref.scheduler is subject.scheduler or not each.ref.scheduler.places_pods)
    ]


def gets_automatic_group(subject: Subject) -> bool:
    gang, scheduler = subject.gang, subject.scheduler
    if scheduler is None or not scheduler.automatic_groups or isinstance(gang, Group):
        return False
    if isinstance(gang, Job) and (gang.parts or makes_own_group(subject)):
        return False
    return not any(each.ref.scheduler is scheduler for each in memberships(subject))
