"""One gang's answers over time: which has settled, and which Event is owed for it."""

from __future__ import annotations

import math

from msgspec.structs import replace

from webhook.diagnosis.notices import REFRESH_SECONDS, Notice, NoticeReason, notice_meta
from webhook.diagnosis.standing import devices_in
from webhook.model.quantity import Resources
from webhook.model.record import Meta
from webhook.model.timestamps import NO_TIME
from webhook.observer.inspection import Observation
from webhook.status.cause import State

IDLE_SECONDS = 600
# A Warning's words may change while its cause stays, as when another job comes to be in its way.
_REWORD_SECONDS = 300
_RECOVERIES = {State.RUNNING: "The gang is running now.", State.FINISHED: "The job has finished."}


def _kind_of(holds: Resources) -> tuple[bool, bool]:
    """Devices that a gang has just got haven't been idle for as long as its launcher's CPU."""
    return bool(holds), bool(devices_in(holds))


class History:
    __slots__ = (
        "_doubted_since",
        "_latest_since",
        "_settle",
        "held_since",
        "latest",
        "settled",
        "settled_since",
    )

    def __init__(
        self, first: Observation, told: Notice | None, settle: float, changed_at: float | None = None
    ) -> None:
        """`told` is the job's latest Event, which may be an earlier leader's."""
        self._settle = settle
        self.latest, self._latest_since = first, changed_at or first.at
        self.settled: Observation | None = None
        """It outlasts other answers for the settling time, so that a flicker ends no alarm."""
        self.settled_since = NO_TIME
        self._doubted_since: float | None = first.at
        """Since when the latest answer hasn't been a settled one."""
        self.held_since = first.at if first.holds else NO_TIME
        if told and told.stands and told.held_since and _kind_of(told.holds) == _kind_of(first.holds):
            self.held_since = min(told.held_since, first.at)
        self.take(first, told)

    def take(self, seen: Observation, told: Notice | None, changed_at: float | None = None) -> None:
        """A new answer counts from `changed_at`, if it follows a change to the gang's own objects."""
        if _kind_of(seen.holds) != _kind_of(self.latest.holds):
            self.held_since = seen.at if seen.holds else NO_TIME
        if seen.answer != self.latest.answer:
            self._latest_since = changed_at or seen.at
        self.latest = seen
        if self.settled and self.settled.answer == seen.answer:
            since = self.settled_since
        elif told and told.stands and (told.state, told.cause) == seen.answer:
            since = min(told.since, seen.at)
        elif seen.at - self._latest_since >= self._settle:
            since = self._latest_since
        else:
            self._doubted_since = seen.at if self._doubted_since is None else self._doubted_since
            if not self._is_in_doubt:
                self.settled = None
            return
        self.settled, self.settled_since, self._doubted_since = seen, since, None

    def take_as_settled(self) -> None:
        self.settled, self.settled_since, self._doubted_since = self.latest, self._latest_since, None

    def discount(self, seconds: float) -> None:
        """Time in which nothing could be seen doesn't settle an answer."""
        if self._doubted_since is not None:
            self._latest_since += seconds
            self._doubted_since += seconds

    @property
    def settles_at(self) -> float:
        """When the latest answer will have held for long enough. Infinite once it has."""
        return math.inf if self._doubted_since is None else self._latest_since + self._settle

    @property
    def _is_in_doubt(self) -> bool:
        """Whether it is too soon to take back what has been told."""
        return self._doubted_since is not None and self.latest.at - self._doubted_since < self._settle

    @property
    def is_stuck(self) -> bool:
        return self.settled is not None and self.settled.state is State.STUCK

    def has_held_for(self, seconds: float, now: float) -> bool:
        return bool(self.held_since) and now - self.held_since >= seconds

    def holds_idle_devices(self, now: float) -> bool:
        latest = self.latest
        # What can't be read may be all that is wrong.
        is_blind = latest.state is State.UNKNOWN and latest.is_partial
        return self.has_held_for(IDLE_SECONDS, now) and bool(devices_in(latest.holds)) and not is_blind

    def _reason(self, told: Notice | None, now: float) -> NoticeReason | None:
        if self.is_stuck:
            return NoticeReason.STUCK
        if self.holds_idle_devices(now):
            return NoticeReason.HOLDS_IDLE
        if self.settled and self.settled.state is State.WAITING:
            return NoticeReason.WAITING
        is_well = self.settled and self.settled.is_well
        return NoticeReason.RECOVERED if is_well and told and told.follows_warning else None

    def owed(self, job: Meta, told: Notice | None, now: float) -> Notice | None:
        """What has to be written: a new Event, or a new form of `told`."""
        if self._is_in_doubt:
            return None
        if (reason := self._reason(told, now)) is None:
            return replace(told, is_withdrawn=True) if told and told.stands else None
        seen = self.latest
        new = Notice(
            meta=notice_meta(job, number := told.number + 1 if told else 1),
            subject_uid=job.uid,
            number=number,
            reason=reason,
            state=seen.state,
            cause=seen.cause,
            problem=_RECOVERIES.get(seen.state, seen.problem),
            fix=seen.fix,
            holds=seen.holds,
            since=self.settled_since if self.settled else now,
            held_since=self.held_since,
            told_at=now,
            follows_warning=reason.is_warning or bool(told and told.follows_warning and not seen.is_well),
        )
        if not (told and told.stands and told.reason is reason):
            return new
        # Idle devices are told of even if no answer settles, but only once.
        if self.settled and (told.state, told.cause) != seen.answer:
            return new
        is_reworded = reason.is_warning and (told.problem, told.fix) != (new.problem, new.fix)
        if now - told.told_at < (_REWORD_SECONDS if is_reworded else REFRESH_SECONDS):
            return None
        return replace(new, meta=told.meta, number=told.number, count=told.count + 1, since=told.since)
