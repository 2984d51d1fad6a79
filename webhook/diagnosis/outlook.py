"""Works out which holders will end by themselves.

A job that runs will end. One that isn't whole counts as staying until it is shown to start, given only the
jobs that are known to end. That is repeated until nothing changes, so gangs that wait for each other stay.
"""

from functools import cached_property

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.case import Case
from webhook.diagnosis.cast import FOR_NODES, Standing, jobs_in_play, opening_of
from webhook.diagnosis.headcount import count_pods, has_deadline, is_service
from webhook.diagnosis.latecomers import overtaken, settled, unblocked, with_more_holders
from webhook.diagnosis.rehearsal import Forecast, also_in_the_way, rehearse
from webhook.diagnosis.relief import moved, relieved
from webhook.diagnosis.rivalry import Rivalry
from webhook.diagnosis.roots import ROOTED, Roots
from webhook.diagnosis.source import Source
from webhook.diagnosis.today import Today
from webhook.fit.verdicts import Fate
from webhook.model.group import Group
from webhook.model.recovery import Response
from webhook.model.shape import JobShape
from webhook.plan.policy import Policy
from webhook.status.cause import Cause, State
from webhook.status.family import Family
from webhook.status.reader import SECONDS_OF_SILENCE
from webhook.status.turns import Opening

# A controller may give up on such a job, and that frees its room.
_MAY_FAIL = (causes.CONTAINER_CRASHING.id, "pods-refused", "replicas-exceed-resource-quota")


def _is_sound(family: Family) -> bool:
    """Whether those of its pods that have nodes are ready."""
    return not any(pod.status.trouble or pod.status.conditions for pod in family.active if pod.bound)


def _runs_whole(family: Family) -> bool:
    """Most holders do, and this shows it with no plan."""
    head = family.head
    is_counted = not family.is_job or (isinstance(head, JobShape) and bool(head.roles))
    return is_counted and _is_sound(family) and count_pods(family, head).is_whole


def _fails_on_eviction(family: Family) -> bool:
    recovery = family.head.status.recovery
    return (
        recovery is not None
        and recovery.is_last_try
        and recovery.gives_up_job
        and recovery.stopping is Response.REPLACES
    )


class Outlook:
    def __init__(self, source: Source, policy: Policy, now: float | None, for_tenants: bool = False) -> None:
        self.today = Today(source, policy, now, self._fate_of, for_tenants)
        self._fates: dict[Family, Fate] = {}
        self._doubtful: dict[Family, Case] = {}
        self._causes: dict[Family, Cause] = {}
        """Those of the doubtful. A waiting one keeps the cause that proved it, and can't blame itself."""
        self._is_settled = True

    def cause_of(self, case: Case) -> Cause:
        family, cause = case.family, self._beside_todays_holders(case)
        is_open = cause.if_never_freed or (cause.blocked_by and self._is_contended)
        if is_open and (forecast := self._rehearsed.get(family)):
            if cause.state is State.UNKNOWN and (stuck := cause.if_never_freed):
                stuck = replace(stuck, is_in_queue=cause.is_in_queue)
                cause = settled(family, cause, stuck, forecast, self._fates)
            elif cause.state is State.WAITING and forecast.failures:
                cause = overtaken(family, cause, forecast, self._fates, Roots(self.today, self._causes))
            elif cause.state is State.WAITING and forecast.may_blame_too_few and self._opening:
                blamed = set(filter(None, map(self.today.family_of, cause.blocked_by)))
                cause = with_more_holders(family, cause, also_in_the_way(self._opening, family, blamed))
            elif cause.state is State.STUCK:
                cause = unblocked(family, cause, forecast, self._fates)
        is_held = cause.state in (State.WAITING, State.STUCK, State.UNKNOWN)
        return Rivalry(family, cause, self.today).explained() if is_held else cause

    def _beside_todays_holders(self, case: Case) -> Cause:
        while True:
            cause = self._causes.get(case.family) or case.cause()
            cause = self._relieved(case.family, cause) or self._rooted(case.family, cause)
            if self._is_settled:
                return cause
            self._settle()

    @cached_property
    def _in_play(self) -> list[Family]:
        """In one order, so that the plays don't depend on how the objects were listed."""
        return sorted(
            jobs_in_play(self.today) or (),
            key=lambda each: (*each.head.meta.key[1:], each.head.meta.kind.resource),
        )

    @cached_property
    def _is_contended(self) -> bool:
        """Otherwise, nobody can take a job's room first."""
        families = self._in_play
        return sum(not _runs_whole(each) for each in families) > 1 or any(
            each.held_groups for each in families
        )

    @cached_property
    def _rehearsed(self) -> dict[Family, Forecast]:
        return rehearse(self._opening) if self._opening else {}

    @cached_property
    def _opening(self) -> Opening | None:
        if not (families := self._in_play):
            return None
        for each in families:
            self.today.holder_of(each.head)
            self._fate_of(each)
        self._settle()
        standings = [
            Standing(Case(each, self.today), self._causes.get(each), self._fates[each]) for each in families
        ]
        return opening_of(standings, self.today)

    def _rooted(self, family: Family, cause: Cause) -> Cause:
        is_blocked = cause.state is State.STUCK and cause.id in ROOTED and cause.blocked_by
        return Roots(self.today, self._causes).rooted(family, cause) if is_blocked else cause

    def _relieved(self, family: Family, cause: Cause) -> Cause | None:
        if not self._is_settled or cause.state is not State.STUCK:
            return None
        if not cause.blocked_by:
            return moved(family, cause, self.today) if cause.id in FOR_NODES else None
        staying = self.today.once(
            Fate.STAYS, lambda: [each for each, fate in self._fates.items() if fate is Fate.STAYS]
        )
        rooted = self._rooted(family, cause)
        return relieved(family, rooted, staying, self.today) or moved(family, rooted, self.today)

    def _fate_of(self, family: Family) -> Fate:
        if family not in self._fates:
            self._fates[family] = self._first_fate(family)
        return self._fates[family]

    def _first_fate(self, family: Family) -> Fate:
        if family.head.meta.terminating:
            return Fate.ENDS
        if is_service(family):
            return Fate.MAY_END if has_deadline(family) else Fate.STAYS
        if family.head.meta.finished:
            # Its pods and its share of a queue are let go in a moment, or never.
            return Fate.MAY_END
        if _runs_whole(family):
            return Fate.ENDS
        case = Case(family, self.today)
        if case.count.running and case.takes_turns and _is_sound(family):
            return Fate.ENDS
        self._doubtful[family], self._is_settled = case, False
        return Fate.STAYS

    def _settle(self) -> None:
        while not self._is_settled:
            self._is_settled = True
            found = {family: case.cause() for family, case in list(self._doubtful.items())}
            self._take(found)
            # Evictions count only once nothing else can be shown to start.
            eased = {family: self._relieved(family, cause) for family, cause in found.items()}
            self._take({family: cause for family, cause in eased.items() if cause})

    def _take(self, found: dict[Family, Cause]) -> None:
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
        if cause.id == causes.MEMBER_LOST.id and _fails_on_eviction(family):
            return Fate.ENDS
        if cause.state is State.STUCK:
            return Fate.MAY_END if cause.id in _MAY_FAIL or has_deadline(family) else Fate.STAYS
        return Fate.ENDS if cause.state is State.UNKNOWN and self._is_just_starting(family) else Fate.MAY_END

    def _is_just_starting(self, family: Family) -> bool:
        """Whether all that is in doubt is pods that its controller has yet to create."""
        if family.pods or isinstance(family.head, Group):
            return False
        let_in = (each.since for group in family.groups for each in group.status.conditions)
        is_new = not self.today.has_come(max(family.head.status.created, *let_in, 0) + SECONDS_OF_SILENCE)
        return is_new or any(family.reader_of(each).runs(each) for each in family.groups)
