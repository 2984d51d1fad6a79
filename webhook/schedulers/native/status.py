"""What kube-scheduler says of one of Kubernetes' own groups. In 1.35 it says nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from webhook.model.group import Group
from webhook.model.shape import JobShape, Pod
from webhook.model.status import Statement
from webhook.model.template import DEFAULT_SCHEDULER
from webhook.schedulers.native.objects import POD_GROUP, WORKLOAD, PodGroup, Workload
from webhook.status.cause import Cause, State
from webhook.status.family import Family, minimum_of
from webhook.status.preemption import Preemption, pods_priority
from webhook.status.reader import StatusReader, Surroundings
from webhook.wording import listed, pods

# The names in 1.36 and in 1.37.
_SCHEDULED = ("PodGroupScheduled", "PodGroupInitiallyScheduled")
_TWO_SCHEDULERS = "should have the same .spec.schedulerName"


def _pod_groups(family: Family) -> list[PodGroup]:
    return [each for each in family.groups_of(POD_GROUP) if isinstance(each, PodGroup)]


def _priority_as_victim(holder: Family, around: Surroundings) -> int:
    """A group that is preempted as a whole counts at its own priority, and any other pod at the pod's."""
    whole = (each for each in _pod_groups(holder) if each.whole_job and each.whole_job.in_effect)
    stated = [each.priority.value for each in whole if each.priority]
    return max(stated) if stated else pods_priority(holder, around.lookups)


def _two_schedulers(family: Family) -> Cause | None:
    said = (pod.status.unscheduled for pod in family.unplaced)
    names = sorted({pod.template.scheduler_name or DEFAULT_SCHEDULER for pod in family.unplaced})
    if len(names) < 2 or not any(each and _TWO_SCHEDULERS in each.message for each in said):
        return None
    return Cause(
        State.STUCK,
        "scheduler-mismatch",
        f"Its pods go to the schedulers {listed(names)}, and Kubernetes can't place a group that has two.",
        "Give all of the group's pods the same schedulerName, and submit the job again.",
    )


def _pods_left_to_run(family: Family, members: Sequence[Pod], around: Surroundings) -> int | None:
    """The most pods that a gang of Jobs can have at once from now on. None unless some have succeeded."""
    link, head = members[0].template.group_link, family.head
    owners = {pod.meta.owner and pod.meta.owner.name for pod in members}
    if link is None or not isinstance(head, JobShape) or any(role.waits for role in head.roles):
        return None
    if any(around.context_of(head).jobs_tagged(link.tag)):
        return None
    left, succeeded = 0, 0
    for job in (head, *family.parts):
        if not (isinstance(job, JobShape) and job.meta.kind.resource == "jobs.batch" and job.roles):
            continue
        controller, its_link = job.roles[0].controller, job.roles[0].template.group_link
        if job.meta.name in owners or (its_link and its_link.tag == link.tag):
            if controller is None or controller.pods is None or controller.completions is None:
                return None
            left += min(controller.pods, max(controller.completions - job.status.succeeded, 0))
            succeeded += job.status.succeeded
    return left if succeeded else None


class NativeStatus(StatusReader):
    group_kinds = (POD_GROUP, WORKLOAD)
    phrases = (
        r"should have the same \.spec\.schedulerName",
        "pod group is (?:unschedulable|waiting for preemption to complete)",
    )

    def gang_of(self, pod: Pod) -> str:
        link = pod.template.group_link
        return link.value if link else ""

    def gangs_in(self, group: Group, pods: Sequence[Pod]) -> Iterable[tuple[int, list[Pod]]]:
        """kube-scheduler forgets a pod that has ended, so that pod no longer counts towards the minimum."""
        gangs: dict[tuple[str | None, str], list[Pod]] = defaultdict(list)
        for pod in pods:
            if pod.meta.is_active and (link := pod.template.group_link) and link.value == group.meta.name:
                gangs[link.entry, link.replica].append(pod)
        for (entry, _), members in gangs.items():
            if not isinstance(group, Workload):
                yield minimum_of(group), members
            elif entry in group.entries:
                yield minimum_of(group.entries[entry or ""]), members

    def is_idle(self, group: Group, pods: Sequence[Pod]) -> bool:
        """The Job controller makes a group whatever the pods' scheduler. Only kube-scheduler writes on it."""
        owner = group.meta.owner
        if owner is None or owner.api_version != "batch/v1" or group.status.conditions:
            return False
        its_pods = [pod for pod in pods if pod.meta.owner and pod.meta.owner.uid == owner.uid]
        return bool(its_pods) and all(pod.template.scheduler_name for pod in its_pods)

    def describe(self, group: Group) -> str:
        if any(group.status.condition(name) for name in _SCHEDULED):
            return "Scheduled"
        return next((each.reason for each in self.objections(group)), "") or "Created"

    def objections(self, group: Group) -> Iterable[Statement]:
        return filter(None, (group.status.condition(name, "False") for name in _SCHEDULED))

    def interruption(self, family: Family, around: Surroundings) -> Cause | None:
        groups = [each for kind in self.group_kinds for each in family.groups_of(kind)]
        return (_two_schedulers(family) or self._outlived(groups, family, around)) if groups else None

    def _outlived(self, groups: Sequence[Group], family: Family, around: Surroundings) -> Cause | None:
        """For pods that come after others of their gang have finished, and are too few for its minimum."""
        for group in groups:
            for minimum, members in self.gangs_in(group, family.pods):
                if len(members) >= minimum or all(pod.bound for pod in members):
                    continue
                left = _pods_left_to_run(family, members, around)
                if left is not None and left < minimum:
                    return Cause(
                        State.STUCK,
                        "group-larger-than-members",
                        f"Its group needs {pods(minimum)} at once, but it has only {left} left to run. "
                        "Kubernetes doesn't count the pods that have finished.",
                        "Submit the remaining work as a new job.",
                    )
        return None

    def _preempting_group(self, family: Family) -> PodGroup | None:
        names = {self.gang_of(pod) for pod in family.unplaced or family.active}
        return next((each for each in _pod_groups(family) if each.meta.name in names), None)

    def preempts_by_pod(self, family: Family, around: Surroundings) -> bool:
        group = self._preempting_group(family)
        is_capped = group and group.priority and group.priority.value < pods_priority(family, around.lookups)
        return not (is_capped or (group and group.topology_key)) and super().preempts_by_pod(family, around)

    def preemption(self, family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
        group = self._preempting_group(family)
        if group and group.topology_key:
            return Preemption(False, "its PodGroup has a topology constraint" if outranks else "")
        if group is None or group.priority is None:
            return super().preemption(family, holder, outranks, around)
        if group.priority.value > _priority_as_victim(holder, around):
            return super().preemption(family, holder, True, around)
        why_not = f"Kubernetes goes by its PodGroup's priority, which is {group.priority.value}"
        return Preemption(False, why_not if outranks else "")
