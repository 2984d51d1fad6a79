"""What Volcano says of a gang. Its conditions are never cleared, so the phase and the pods decide."""

from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar

from webhook.model.fields import Json
from webhook.model.finding import NAMED_GROUP
from webhook.model.group import Group
from webhook.model.marks import first_mark
from webhook.model.shape import JobShape
from webhook.model.standing import (
    Cause,
    Family,
    State,
    StatusReader,
    Stored,
    Surroundings,
    named,
    smallest_total,
)
from webhook.model.wording import listed, pods, quoted
from webhook.schedulers.volcano.keys import GROUP_NAME, TASK
from webhook.schedulers.volcano.objects import POD_GROUP, QUEUE, PodGroup
from webhook.schedulers.volcano.usage import lack_of_room, queue_of, reserved_by

_MISSED = "missed-injection"


def _members(family: Family) -> dict[str, list[Stored]]:
    """The unfinished pods, by the name of their group."""
    by_group = defaultdict(list)
    for pod in family.pods:
        if pod.is_active:
            by_group[GROUP_NAME.text(pod.obj)].append(pod)
    return by_group


def _named_in_templates(family: Family) -> set[str]:
    job = family.head.record
    marks = (role.template.marks.get(GROUP_NAME) for role in (job.roles if isinstance(job, JobShape) else ()))
    return {mark.value for mark in marks if mark}


def _minimum(group: Stored) -> int:
    return (isinstance(group.record, Group) and group.record.minimum and group.record.minimum.value) or 0


def _split(family: Family, chosen: str) -> Cause | None:
    members = _members(family)
    if len(members) < 2 or not family.unplaced:
        return None
    home = next((name for name, its in members.items() if any(pod.node for pod in its)), chosen)
    strays = [pod.meta.name for pod in family.unplaced if GROUP_NAME.text(pod.obj) != home]
    parts = named(f"{len(its)} in {quoted(name)}" for name, its in members.items())
    return Cause(
        State.STUCK,
        _MISSED,
        f"Its pods are split between groups, {parts}, because some were created while gangkeeper was away.",
        f"Delete only what hasn't started, {listed(strays)}. Volcano creates it again, beside the others."
        if strays
        else "Submit the job again.",
    )


def _reserved_twice(family: Family, chosen: str) -> Cause | None:
    groups = family.groups_of(POD_GROUP)
    if not any(each.meta.name == chosen and each.meta.phase == "Inqueue" for each in groups):
        return None
    for group in groups:
        if group.meta.owner and group.meta.phase == "Pending" and reserved_by(group):
            return Cause(
                State.STUCK,
                _MISSED,
                f"The job's generated group got its minResources while gangkeeper was away, so it waits for "
                f"the room that group {quoted(chosen)} holds for the same pods.",
                f"With gangkeeper running, remove spec.minResources from PodGroup {group.meta.name}.",
            )
    return None


def _role_without_pods(group: Stored, members: list[Stored]) -> Cause | None:
    """The rule sees this only in a group that a job owns. Here the pods themselves show their roles."""
    if not isinstance(group.record, PodGroup) or group.meta.owner or len(members) < _minimum(group):
        return None
    marks = [first_mark(pod.meta.marks, TASK) for pod in members]
    roles = dict.fromkeys(mark.value for mark in marks if mark)
    # Older releases take the role from the pod's name.
    in_names = {part for pod in members for part in pod.meta.name.split("-")[-2:-1]}
    for task, needed in group.record.enforced_task_minimums().items():
        if task not in roles and task not in in_names:
            return Cause(
                State.STUCK,
                "min-task-member-unknown-role",
                f"PodGroup {quoted(group.meta.name)} asks in minTaskMember for {pods(needed)} of role "
                f"{quoted(task)}, and none of its pods has that role.",
                f"Use one of: {listed(roles)}." if roles else f"Remove it, or give the pods {TASK[0].key}.",
            )
    return None


class VolcanoStatus(StatusReader):
    group_kinds = (POD_GROUP,)
    fields: ClassVar = {QUEUE: ("status.allocated",)}
    event_reasons = ("Unschedulable",)
    phrases = (
        "queue resource quota insufficient",
        "resource in cluster is overused",
        "pod group is not ready",
        r"\d{1,9} (?:Pending|minAvailable)",
    )

    def gang_of(self, pod: Stored) -> str:
        return GROUP_NAME.text(pod.obj)

    def describe(self, group: Stored) -> str:
        return f"{group.meta.phase or 'Created'} in queue {queue_of(group)}"

    def conditions(self, group: Stored) -> Iterable[Json]:
        said = group.condition("Unschedulable", "True")
        return [said] if said and group.meta.phase != "Running" else []

    def is_admitted(self, group: Stored) -> bool:
        return group.meta.phase != "Pending"

    def mishap(self, family: Family, around: Surroundings) -> Cause | None:
        chosen = NAMED_GROUP.text(family.head.obj) if family.head.meta.kind.has_named_groups else ""
        if not chosen or (family.running and not family.unplaced):
            return None
        return _split(family, chosen) or _reserved_twice(family, chosen)

    def hold(self, family: Family, around: Surroundings) -> Cause | None:
        by_group = _members(family)
        for group in family.groups_of(POD_GROUP):
            members = by_group.get(group.meta.name, [])
            unplaced = [pod for pod in members if not pod.node]
            if unplaced and (cause := _role_without_pods(group, members)):
                return cause
            needed = reserved_by(group)
            if self.is_admitted(group):
                lacking = max(_minimum(group) - len(members) + len(unplaced), 1)
                names = {name for pod in unplaced for name in pod.requests}
                needed = {name: smallest_total(unplaced, lacking, name) for name in names}
            if cause := lack_of_room(group, needed, _named_in_templates(family), around):
                return cause
        return None


VOLCANO_STATUS = VolcanoStatus()
