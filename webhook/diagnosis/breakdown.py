"""The answer for a gang that has started, and has then lost some of its pods."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from webhook.diagnosis import causes, members
from webhook.diagnosis.casualties import Casualty, fallen, on_lost_nodes, vanished, with_replacements
from webhook.diagnosis.headcount import (
    Headcount,
    count_pods,
    grows_by_itself,
    meets_its_minimum,
    needs_all_at_once,
)
from webhook.diagnosis.node_wait import NodeWait
from webhook.diagnosis.silences import controller_of
from webhook.diagnosis.today import Today
from webhook.model.event import EVENT
from webhook.model.recovery import Response
from webhook.model.shape import JobShape, Pod
from webhook.plan.gang_plan import GangPlan
from webhook.status.cause import Cause, State, unsettled
from webhook.status.family import Family, minimum_of
from webhook.status.reader import SECONDS_OF_SILENCE
from webhook.status.silence import Silence
from webhook.wording import pods
from webhook.wording.times import duration

_ASK_AGAIN = "Ask again in a few minutes."


def _told(lost: list[Casualty]) -> str:
    return lost[0].problem + f" The job has lost {pods(len(lost))} in total." * (len(lost) > 1)


def _is_starting(pod: Pod) -> bool:
    return pod.bound and pod.meta.phase != "Running"


class Breakdown:
    def __init__(self, family: Family, plan: GangPlan | None, today: Today) -> None:
        self._family, self._plan, self._today = family, plan, today
        self._stranded = on_lost_nodes(family, today)

    @cached_property
    def count(self) -> Headcount:
        family, plan = self._family, self._plan
        minimum = max((gang.needs for gang in plan.gangs), default=0) if plan else 0
        count = count_pods(family, plan.subject if plan else None, minimum)
        stranded = {each.pod.meta.key for each in self._stranded}
        running = (pod for pod in family.active if pod.meta.phase == "Running")
        broken = sum(pod.meta.key in stranded or bool(members.crash_of(pod, self._today)) for pod in running)
        return replace(count, running=count.running - broken, broken=broken)

    @cached_property
    def _fallen(self) -> list[Casualty]:
        """Those that have left a gap."""
        if not self.count.missing:
            return []
        seen = fallen(self._family, self._today)
        if self._family.head.meta.suspended:
            # It has given its pods up. But one that can't be deleted keeps its place when the job resumes.
            return [each for each in seen if each.pod.meta.terminating and each.response is Response.NONE]
        return [*seen, *vanished(self._family, seen)]

    @property
    def casualties(self) -> list[Casualty]:
        return [*self._stranded, *self._fallen]

    @cached_property
    def _lost_for_good(self) -> list[Casualty]:
        """The earliest is first, since the others may have died of its death."""
        lost = (each for each in self.casualties if each.response is Response.NONE)
        return sorted(lost, key=lambda each: each.since)

    @cached_property
    def survivors(self) -> Family:
        """The job without the pods that are lost for good. They count towards no minimum."""
        gone = {each.pod.meta.key for each in self._lost_for_good}
        left = [pod for pod in self._family.pods if pod.meta.key not in gone]
        return replace(self._family, pods=left) if gone else self._family

    @property
    def _others_may_do(self) -> bool:
        """Whether its minimum is unmet, and would be met once its other pods have started."""
        family, count = self.survivors, self.count
        if not self._lost_for_good or self._is_enough(family, count):
            return False
        placed = [replace(pod, bound=True) for pod in family.pods]
        started = replace(
            count, running=count.running + count.unplaced + sum(map(_is_starting, family.active))
        )
        return self._is_enough(replace(family, pods=placed), started)

    def _is_enough(self, family: Family, count: Headcount) -> bool:
        is_met = 0 < self._groups_minimum <= count.running + count.done
        return is_met or meets_its_minimum(family, self._plan, count)

    @property
    def _groups_minimum(self) -> int:
        """For pods that have no job. Their plan leaves it open, since other pods may join the group."""
        return 0 if self._family.is_job else max(map(minimum_of, self._family.groups), default=0)

    @property
    def _is_gang(self) -> bool:
        return self._groups_minimum > 1 or needs_all_at_once(self._family, self._plan, self.count)

    def for_good(self) -> Cause | None:
        """What keeps the gang from being whole, whatever else is in its way."""
        family, count = self._family, self.count
        lost = [] if self._others_may_do else self._lost_for_good
        if lost:
            cause = causes.MEMBER_LOST.of(_told(lost), lost[0].fix)
            # Pods that take turns go on without one that has failed, and their job ends by itself.
            goes_on = count.running > 0 and all(each.pod.meta.finished for each in lost) and not self._is_gang
            return self._unless_spared(cause, goes_on)
        if unstarted := members.unstarted_container(family):
            return unstarted
        # A pod that crashes while others of its gang are missing is a symptom.
        if count.unplaced or count.missing or self._stranded:
            return None
        crash = members.crashing_container(family, self._today)
        return crash and self._unless_spared(crash)

    def _unless_spared(self, cause: Cause, is_spared: bool = False) -> Cause:
        if self._is_enough(self._family, self.count):
            return Cause(
                State.RUNNING,
                None,
                f"Enough of its pods run to meet its minimum. About the other pods: {cause.problem}",
            )
        return (
            Cause(State.RUNNING, None, f"Its other pods keep running. {cause.problem}")
            if is_spared
            else cause
        )

    @property
    def has_stranded_pods(self) -> bool:
        return any(each.response is not Response.NONE for each in self._stranded)

    def for_now(
        self, wait_of: Callable[[Family], NodeWait | None], may_get_nodes: Callable[[], bool]
    ) -> Cause | None:
        """For lost pods that a controller may replace. It is asked if nothing else holds the job back."""
        gaps = self._fallen[: self.count.missing]
        if self._lost_for_good or not (lost := [*self._stranded, *gaps]):
            return None
        is_replaced = all(each.response is Response.REPLACES for each in lost)
        if not (is_replaced or self._stranded) and self.count.running and grows_by_itself(self._plan):
            return None
        if gaps and (overdue := self._overdue(gaps)):
            return overdue
        if gaps and (failing := members.failing_pods(self._family, self._today)):
            return failing
        if not is_replaced:
            return unsettled(
                f"{_told(lost)} The job's controller may replace the pod, or end the job.", _ASK_AGAIN
            )
        job, wait = self._plan.subject if self._plan else None, None
        if isinstance(job, JobShape) and (len(gaps) == self.count.missing or grows_by_itself(self._plan)):
            renewed = with_replacements(self._family, lost, job)
            wait = wait_of(renewed) if renewed else None
        problem = _told(lost) + " The job's controller creates a new pod after a pause." * (
            not self._stranded
        )
        if wait and wait.fits_today():
            return causes.PODS_RESTARTING.of(problem)
        if wait is None or (cause := wait.lasting() or wait.by_holders()) is None:
            return unsettled(f"{problem} gangkeeper can't tell whether the new pod gets a node.", _ASK_AGAIN)
        if cause.state is State.STUCK and may_get_nodes():
            return unsettled(f"{problem} {cause.problem} An autoscaler may yet add nodes that suit it.")
        return replace(cause, problem=f"{problem} {cause.problem}")

    def _overdue(self, gaps: list[Casualty]) -> Cause | None:
        """For a failure that has had no answer for ten minutes. A Job pauses for six at most."""
        family, today, latest = self._family, self._today, max(gaps, key=lambda each: each.since)
        job = today.lookups.owner(latest.pod.meta) or family.head
        # Only an Event would say that the new pod is refused.
        if not (latest.since and latest.pod.status.failure and today.knows_all(EVENT, family.namespace)):
            return None
        since = max(latest.since, job.status.last_change)
        if not today.has_come(since + SECONDS_OF_SILENCE):
            return None
        if latest.response is Response.REPLACES:
            problem = f"{latest.problem} The job's controller, {controller_of(job)}, hasn't replaced the pod."
            return Silence(problem, f"{controller_of(job)} is running", since).cause(today)
        # A policy of the job's own may have a longer timeout.
        if job.status.recovery or not self._is_gang:
            return None
        problem = f"{latest.problem} Nothing has replaced it in {duration(today.now - since)}."
        return causes.MEMBER_LOST.of(
            problem, f"Read the log of {controller_of(job)}, and submit the job again."
        )
