"""What Volcano says of a gang. Its conditions are never cleared, so the phase and the pods decide."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from webhook.model.finding import NAMED_GROUP
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.record import Record
from webhook.model.shape import Pod
from webhook.model.status import Statement
from webhook.schedulers.volcano.keys import GROUP_NAME, TASK
from webhook.schedulers.volcano.ledger import queue_of, reserved_by
from webhook.schedulers.volcano.limits import lack_of_room
from webhook.schedulers.volcano.objects import POD_GROUP, VolcanoPodGroup
from webhook.schedulers.volcano.preemption import last_eviction, preemption
from webhook.schedulers.volcano.turns import VolcanoTurns
from webhook.status.cause import Cause, State, named, unsettled
from webhook.status.family import Family, minimum_of
from webhook.status.preemption import Preemption
from webhook.status.reader import SECONDS_OF_SILENCE, StatusReader, Surroundings
from webhook.status.turns import Turns
from webhook.wording import amount_of, clipped, listed, pods, quoted

_MISSED = "missed-injection"


def _members(family: Family) -> dict[str, list[Pod]]:
    """The unfinished pods, by the name of their group."""
    by_group = defaultdict(list)
    for pod in family.pods:
        if pod.meta.is_active:
            by_group[mark_text(pod.marks, GROUP_NAME)].append(pod)
    return by_group


def _split(family: Family, chosen: str) -> Cause | None:
    members = _members(family)
    if len(members) < 2 or not family.unplaced:
        return None
    home = next((name for name, its in members.items() if any(pod.bound for pod in its)), chosen)
    strays = [pod.meta.name for pod in family.unplaced if mark_text(pod.marks, GROUP_NAME) != home]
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


def _role_without_pods(group: Group, members: list[Pod]) -> Cause | None:
    """The rule sees this only in a group that a job owns. Here the pods themselves show their roles."""
    if not isinstance(group, VolcanoPodGroup) or group.meta.owner or len(members) < minimum_of(group):
        return None
    roles = dict.fromkeys(filter(None, (mark_text(pod.marks, *TASK) for pod in members)))
    # Older releases take the role from the pod's name.
    in_names = {part for pod in members for part in pod.meta.name.split("-")[-2:-1]}
    for task, needed in group.enforced_task_minimums().items():
        if task not in roles and task not in in_names:
            return Cause(
                State.STUCK,
                "min-task-member-unknown-role",
                f"PodGroup {quoted(group.meta.name)} asks in minTaskMember for {pods(needed)} of role "
                f"{quoted(task)}, and none of its pods has that role.",
                f"Use one of: {listed(roles)}." if roles else f"Remove it, or give the pods {TASK[0].key}.",
            )
    return None


def may_get_its_job(group: Record, has_come: Callable[[float], bool]) -> bool:
    """A group is applied before its job, so one that is new and has never run is no leftover."""
    return not (has_come(group.status.created + SECONDS_OF_SILENCE) or group.status.condition("Scheduled"))


def _left_over(family: Family, around: Surroundings) -> Cause | None:
    """For a group that no job or pod is in. Nobody deletes one that has no owner."""
    group, meta = family.head, family.head.meta
    if not isinstance(group, VolcanoPodGroup) or meta.owner or family.active or meta.phase != "Inqueue":
        return None
    context = around.context_of(group)
    if not (reserved := reserved_by(group)) or not around.knows_all(context.catalog.pod, meta.namespace):
        return None
    # Volcano's controller makes a group of its own for a job, whichever one the templates name.
    is_passed_over = any(context.jobs_tagged(GROUP_NAME.tag(meta.name)))
    if may_get_its_job(group, around.has_come) and not is_passed_over:
        return unsettled("No job or pod is in this group yet.", "Submit its job.")
    held = listed([amount_of(name, amount) for name, amount in reserved.items()], 3)
    queue = quoted(queue_of(group))
    command = shlex.join(("kubectl", "delete", POD_GROUP.resource, "-n", meta.namespace, "--", meta.name))
    return Cause(
        State.STUCK,
        "empty-group-holds-queue",
        f"PodGroup {clipped(meta.name)} reserves {held} in queue {queue}, and no job uses it.",
        f"If it is no longer needed: {command}",
    )


class VolcanoStatus(StatusReader):
    group_kinds = (POD_GROUP,)
    ranks_groups = True
    expected_refusals = ("validatepod.volcano.sh",)
    event_reasons = ("Unschedulable", "Evict")
    phrases = (
        "queue resource quota insufficient",
        "resource in cluster is overused",
        "pod group is not ready",
        "^(?:gang)?reclaim$",
        r"\d{1,9} (?:Pending|minAvailable)",
    )

    def gang_of(self, pod: Pod) -> str:
        return mark_text(pod.marks, GROUP_NAME)

    def role_floor(self, group: Group, pod: Pod) -> tuple[str, int]:
        task = mark_text(pod.marks, *TASK)
        return task, group.enforced_task_minimums().get(task, 0) if isinstance(group, VolcanoPodGroup) else 0

    def describe(self, group: Group) -> str:
        return f"{group.meta.phase or 'Created'} in queue {queue_of(group)}"

    def objections(self, group: Group) -> Iterable[Statement]:
        said = group.status.condition("Unschedulable")
        return [said] if said and group.meta.phase != "Running" else []

    def is_admitted(self, group: Group) -> bool:
        return group.meta.phase != "Pending"

    def preemption(self, family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
        return preemption(family, holder, outranks, around)

    def turns(self, family: Family, around: Surroundings) -> Turns:
        return VolcanoTurns(family.groups_of(POD_GROUP)[0], around)

    def last_eviction(self, family: Family, holders: Sequence[Family], around: Surroundings) -> str:
        return last_eviction(family, holders, around)

    def interruption(self, family: Family, around: Surroundings) -> Cause | None:
        chosen = (
            mark_text(family.head.meta.marks, NAMED_GROUP) if family.head.meta.kind.has_named_groups else ""
        )
        if not chosen or (family.running and not family.unplaced):
            return _left_over(family, around)
        return _split(family, chosen) or _reserved_twice(family, chosen)

    def hold(self, family: Family, around: Surroundings) -> Cause | None:
        by_group = _members(family)
        for group in family.groups_of(POD_GROUP):
            members = by_group.get(group.meta.name, [])
            unplaced = [pod for pod in members if not pod.bound]
            if unplaced and (cause := _role_without_pods(group, members)):
                return cause
            needed = reserved_by(group)
            if self.is_admitted(group):
                lacking = max(minimum_of(group) - len(members) + len(unplaced), 1)
                sizes = [pod.template.size.requests for pod in unplaced]
                names = {name for size in sizes for name in size}
                needed = {name: sum(sorted(size.get(name, 0) for size in sizes)[:lacking]) for name in names}
            if cause := lack_of_room(family, group, needed, around):
                return cause
        return None
