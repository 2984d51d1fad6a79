"""Mutations that put a pod in its group."""

from webhook.context.membership import assignment
from webhook.context.stand_in import FITS, obstacle, requested_names
from webhook.context.subject import Subject
from webhook.model.finding import NAMED_GROUP as NAMED_GROUP_KEY
from webhook.model.finding import Edit
from webhook.model.gang import Group, Job, Pod
from webhook.mutations.mutation import Change, Mutation, set_key


def _assigned_by(mutation: str, subject: Subject) -> Change | None:
    assigned = assignment(subject)
    if assigned is None or assigned.mutation != mutation or (key := assigned.ref.scheduler.group_key) is None:
        return None
    return Change(f"{assigned.ref.name} from {assigned.source}", (set_key(key, assigned.ref.name),))


def _group_name(subject: Subject) -> Change | None:
    return _assigned_by("group-name", subject) or _only_task_group(subject)


def _only_task_group(subject: Subject) -> Change | None:
    pod = subject.gang
    template = pod.roles[0].template
    groups = template.task_groups
    if groups is None or template.task_group or len(groups.reservations) != 1:
        return None
    # YuniKorn's own webhook runs after this one, and moves pods off the default scheduler.
    placer = subject.placer(template)
    if template.scheduler_name and not (placer and placer.has_task_groups):
        return None
    (name,) = groups.reservations
    return Change(f"{name} from its only task group", (set_key(groups.name_key, name),))


def _mark_job(subject: Subject) -> Change | None:
    job = subject.gang
    if not (isinstance(job, Job) and job.meta.kind.has_named_groups and job.scheduler and subject.creating):
        return None
    names, marked = requested_names(job, job.scheduler), job.meta.marks.named_group
    if not any(names):
        return None
    failed = obstacle(subject, job, job.scheduler)
    if failed == FITS:
        name = names.pop()
        unchanged = marked and marked.value == name
        return None if unchanged else Change(f"{name} from its tasks", (set_key(NAMED_GROUP_KEY, name),))
    if failed and marked:
        # A copy of an earlier job brings the mark along, and its pods would join a group that no longer fits.
        return Change(f"removed, since {marked.value} can't stand in", (set_key(NAMED_GROUP_KEY, None),))
    return None


def _release_reservation(subject: Subject) -> Change | None:
    """The generated group stays empty. If it reserved as much as the named one, the two could deadlock."""
    group, owner = subject.gang, subject.meta.owner
    named = group.meta.marks.named_group
    if not (named and group.min_resources and owner and owner.kind and owner.kind.has_named_groups):
        return None
    return Change(f"minResources left to {named.value}", (Edit(("spec", "minResources"), None),))


GROUP_NAME = Mutation(
    id="group-name",
    summary="A pod with no group gets the existing one that is named by the look-alike annotation "
    "`scheduling.volcano.sh/group-name`, or on an owner's own metadata, or that its job owns. A placeholder "
    "gets its originator's annotation. A YuniKorn pod with exactly one task group is put in it.",
    changes={Pod: _group_name},
)
NAMED_GROUP = Mutation(
    id="named-group",
    summary="A Volcano Job whose tasks all name a PodGroup that can stand in for the generated one is marked "
    "with `gangkeeper.io/pod-group`. Its pods then join that group, and the generated one loses "
    "`minResources`.",
    changes={
        Job: _mark_job,
        Pod: lambda subject: _assigned_by("named-group", subject),
        Group: _release_reservation,
    },
    repairs=(Group,),
)
