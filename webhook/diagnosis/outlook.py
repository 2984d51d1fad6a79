"""Works out which holders will end by themselves, and follows a blocked job to the root.

A job that runs will end. One that isn't whole counts as staying until it is shown to start, given only the
jobs that are known to end. That is repeated until nothing changes, so gangs that wait for each other stay.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.case import Case
from webhook.diagnosis.headcount import count_pods, is_service
from webhook.diagnosis.source import Source
from webhook.diagnosis.today import Today
from webhook.fit.verdicts import Fate, Holder
from webhook.model.cluster import PriorityClass
from webhook.model.group import Group
from webhook.model.shape import JobShape
from webhook.plan.policy import Policy
from webhook.status.cause import Cause, State, name_of, named
from webhook.status.family import Family
from webhook.status.reader import SECONDS_OF_SILENCE
from webhook.status.waits import NEVER_FREED

# A controller may give up on such a job, and that frees its room.
_MAY_FAIL = (causes.CONTAINER_CRASHING.id, "pods-refused", "replicas-exceed-resource-quota")


def _runs_whole(family: Family) -> bool:
    """Most holders do, and this shows it with no plan."""
    head = family.head
    is_counted = not family.is_job or (isinstance(head, JobShape) and bool(head.roles))
    is_sound = not any(pod.status.trouble or pod.status.conditions for pod in family.active)
    return is_counted and is_sound and count_pods(family, head).is_whole


def _has_deadline(family: Family) -> bool:
    return any(each.status.has_deadline for each in (family.head, *family.parts, *family.groups))


def _queues(family: Family) -> set[str]:
    return {group.queue.value for group in family.groups if group.queue}


class Outlook:
    def __init__(self, source: Source, policy: Policy, now: float | None) -> None:
        self.today = Today(source, policy, now, self._fate_of)
        self._fates: dict[Family, Fate] = {}
        self._doubtful: dict[Family, Case] = {}
        self._causes: dict[Family, Cause] = {}
        """Those of the doubtful. A waiting one keeps the cause that proved it, and can't blame itself."""
        self._is_settled = True

    def cause_of(self, case: Case) -> Cause:
        cause = case.cause()
        while not self._is_settled:
            self._settle()
            cause = case.cause()
        cause = self._causes.get(case.family, cause)
        return self._rooted(case.family, cause) if cause.id == NEVER_FREED.id else cause

    def _fate_of(self, family: Family) -> Fate:
        if family not in self._fates:
            self._fates[family] = self._first_fate(family)
        return self._fates[family]

    def _first_fate(self, family: Family) -> Fate:
        if family.head.meta.terminating:
            return Fate.ENDS
        if is_service(family):
            return Fate.MAY_END if _has_deadline(family) else Fate.STAYS
        if family.head.meta.finished:
            # Its pods and its share of a queue are let go in a moment, or never.
            return Fate.MAY_END
        if _runs_whole(family):
            return Fate.ENDS
        case = Case(family, self.today)
        if case.count.running and case.takes_turns and not any(pod.status.trouble for pod in family.active):
            return Fate.ENDS
        self._doubtful[family], self._is_settled = case, False
        return Fate.STAYS

    def _settle(self) -> None:
        while not self._is_settled:
            self._is_settled = True
            found = {family: case.cause() for family, case in list(self._doubtful.items())}
            self._causes |= found
            fates = {family: self._fate_after(family, cause) for family, cause in found.items()}
            if likelier := {family: fate for family, fate in fates.items() if fate < self._fates[family]}:
                self._fates |= likelier
                self._doubtful = {
                    each: case for each, case in self._doubtful.items() if self._fates[each] is not Fate.ENDS
                }
                self._is_settled = False
                self.today.forget()

    def _fate_after(self, family: Family, cause: Cause) -> Fate:
        if cause.state in (State.RUNNING, State.WAITING):
            return Fate.ENDS
        if cause.state is State.STUCK:
            return Fate.MAY_END if cause.id in _MAY_FAIL or _has_deadline(family) else Fate.STAYS
        return Fate.ENDS if cause.state is State.UNKNOWN and self._is_just_starting(family) else Fate.MAY_END

    def _is_just_starting(self, family: Family) -> bool:
        """Whether all that is in doubt is pods that its controller has yet to create."""
        if family.pods or isinstance(family.head, Group):
            return False
        let_in = (each.since for group in family.groups for each in group.status.conditions)
        is_new = self.today.now - max(family.head.status.created, *let_in, 0) < SECONDS_OF_SILENCE
        return is_new or any(family.reader_of(each).runs(each) for each in family.groups)

    def _in_the_way_of(self, cause: Cause) -> Iterator[Family]:
        """Its holders, theirs, and so on."""
        seen: set[Family] = set()
        holders = list(cause.blocked_by)
        for holder in holders:
            if (family := self.today.family_of(holder)) and family not in seen:
                seen.add(family)
                yield family
                holders += self._causes[family].blocked_by if family in self._causes else ()

    def _rooted(self, family: Family, cause: Cause) -> Cause:
        chain = list(self._in_the_way_of(cause))
        timeouts = (reader.gives_up(each, self.today) for each in chain for reader in self.today.readers.all)
        timeout = next(filter(None, timeouts), "")
        # A scheduler evicts nothing while that alone wouldn't make room, so it may yet do so.
        if cause.waits_too and all(self._may_evict(family, each) for each in cause.blocked_by):
            problem = f"{cause.problem} It may preempt that once the others in its way have ended."
            return replace(cause, state=State.UNKNOWN, id=causes.UNSETTLED.id, problem=problem, fix="")
        if family in chain:
            others = named(name_of(each.holder, family.namespace) for each in chain if each is not family)
            deadlock = causes.DEADLOCK.of(
                f"{cause.problem} It and {others} each hold what the other needs.",
                blocked_by=cause.blocked_by,
            )
            if not timeout:
                return deadlock
            return replace(
                deadlock,
                state=State.WAITING,
                problem=f"{deadlock.problem} {timeout}",
                fix="Wait, or suspend one of them to let the other start.",
            )
        holder = cause.blocked_by[0]
        if timeout:
            problem = f"{cause.problem} {self._why_it_stays(holder, family)} {timeout}"
            return replace(
                cause,
                state=State.UNKNOWN,
                id=causes.UNSETTLED.id,
                problem=problem,
                fix="Ask about the holder.",
            )
        rooted = replace(cause, problem=f"{cause.problem} {self._why_it_stays(holder, family)}")
        leftovers = [
            self._causes.get(each) for each in chain if isinstance(each.head, Group) and not each.pods
        ]
        if len(leftovers) == len(chain) == len(cause.blocked_by) and (first := leftovers[0]):
            theirs = "" if holder.namespace == family.namespace else "Ask its owner. "
            return replace(rooted, id=first.id, fix=theirs + first.fix)
        return rooted

    def _may_evict(self, family: Family, holder: Holder) -> bool:
        """By its priority, or by its queue's claim to a share."""
        if (other := self.today.family_of(holder)) is None:
            return False
        ours, theirs = _queues(family), _queues(other)
        return self._priority(family) > self._priority(other) or bool(ours and theirs and ours != theirs)

    def _priority(self, family: Family) -> int:
        named = filter(None, (group.priority_class for group in family.groups))
        classes = (self.today.lookups.find((each.kind, "", each.value), PriorityClass) for each in named)
        numbers = (
            *(pod.priority for pod in family.pods),
            *(group.priority.value for group in family.groups if group.priority),
            *(each.value for each in classes if each),
        )
        return max((each for each in numbers if each is not None), default=0)

    def _why_it_stays(self, holder: Holder, seen_from: Family) -> str:
        name, family = name_of(holder, seen_from.namespace), self.today.family_of(holder)
        if family is None:
            return f"{name} is past the deadline of its deletion, and its kubelet hasn't ended it."
        if family not in self._causes:
            return f"{name} is a service, which runs until someone deletes it."
        cause = self._causes[family]
        return (
            cause.problem
            if isinstance(family.head, Group) and not family.pods
            else f"{name} is stuck itself: [{cause.id}] {cause.problem}"
        )
