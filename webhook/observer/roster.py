"""Every gang that is watched, and the order in which they are diagnosed."""

import math
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum

from msgspec.structs import replace

from webhook.diagnosis.notices import Notice
from webhook.model.record import Key, Meta
from webhook.observer.history import History
from webhook.observer.inspection import Observation, Sighting
from webhook.status.cause import State


class Urgency(IntEnum):
    """Why a gang needs a diagnosis. The most pressing comes first."""

    ALARM = 0
    """It has looked stuck for the settling time."""
    NEW = 1
    """It has no answer, or was well, or has gained or lost objects."""
    SOON = 2
    """One of its objects has changed, a time limit in its answer has passed, or it holds room meanwhile."""
    LATER = 3
    """Something else has changed."""


class WatchedGang:
    __slots__ = ("changed_at", "due_since", "gets_events", "history", "is_gone", "job", "size", "urgency")

    def __init__(self, sighting: Sighting, now: float) -> None:
        self.job, self.size, self.gets_events = sighting.job, sighting.size, sighting.gets_events
        self.history: History | None = None
        self.urgency: Urgency | None = Urgency.NEW
        """None while its latest answer is known to hold."""
        self.due_since = now
        self.changed_at = sighting.touched_at
        """Until its next diagnosis: when it changed, which may be long before the round that noticed."""
        self.is_gone = False

    def needs(self, urgency: Urgency, now: float) -> None:
        if self.urgency is None:
            self.urgency, self.due_since = urgency, now
        else:
            self.urgency = min(self.urgency, urgency)


class Roster:
    def __init__(self, settle: float, told: Callable[[Meta], Notice | None]) -> None:
        """`told` gives a job's latest Event."""
        self._settle, self._told = settle, told
        self._by_namespace: dict[str, dict[Key, WatchedGang]] = {}

    def __iter__(self) -> Iterator[WatchedGang]:
        return (gang for gangs in self._by_namespace.values() for gang in gangs.values())

    def histories(self) -> Iterator[tuple[WatchedGang, History]]:
        return ((gang, gang.history) for gang in self if gang.history)

    @property
    def namespaces(self) -> Iterable[str]:
        return self._by_namespace.keys()

    def enrol(self, namespace: str, sightings: Iterable[Sighting], now: float) -> None:
        """These are all the gangs that the namespace has now."""
        before, gangs = self._by_namespace.pop(namespace, {}), {}
        for each in sightings:
            key = each.job.key
            # A job may have been deleted, and another given its name.
            if key in before and before[key].job.uid == each.job.uid:
                gang = gangs[key] = before.pop(key)
                if each.size != gang.size or (
                    each.touched_at and gang.history and gang.history.latest.is_well
                ):
                    gang.needs(Urgency.NEW, now)
                    # An object that has gone isn't there to say when it went.
                    gang.changed_at = each.touched_at if each.size >= gang.size else None
                elif each.touched_at:
                    gang.needs(Urgency.SOON, now)
                gang.job, gang.size, gang.gets_events = each.job, each.size, each.gets_events
            else:
                gangs[key] = WatchedGang(each, now)
        for gang in before.values():
            gang.is_gone = True
        if gangs:
            self._by_namespace[namespace] = gangs

    def note_change(self, now: float, of_settings: bool = False) -> None:
        """Any change may bear on a gang that isn't whole. Only the settings bear on one that is."""
        for gang, history in self.histories():
            if of_settings or not history.latest.is_well:
                gang.needs(Urgency.SOON if history.latest.holds else Urgency.LATER, now)

    def note_time(self, now: float) -> list[WatchedGang]:
        """Returns the gangs whose answers have settled with no need of another diagnosis."""
        if overdue := [gang for gang, history in self.histories() if history.latest.due <= now]:
            # The limit may have been that of a holder, which others wait for too.
            self.note_change(now)
            for gang in overdue:
                gang.needs(Urgency.SOON, now)
        settled = []
        for gang, history in self.histories():
            if history.settles_at > now:
                continue
            if gang.urgency is None:
                self.take(gang, replace(history.latest, at=now))
                settled.append(gang)
            else:
                gang.needs(Urgency.ALARM if history.latest.state is State.STUCK else Urgency.SOON, now)
        return settled

    def take(self, gang: WatchedGang, seen: Observation) -> None:
        changed_at, gang.changed_at, gang.urgency = gang.changed_at, None, None
        if gang.history:
            gang.history.take(seen, self._told(gang.job), changed_at)
        else:
            gang.history = History(seen, self._told(gang.job), self._settle, changed_at)

    def resume_unrecorded(self) -> None:
        """In an `audit` namespace no Event tells a new leader what had settled, and alerts mustn't flap."""
        for gang, history in self.histories():
            if not gang.gets_events:
                history.take_as_settled()

    def due(self, urgency: Urgency) -> list[WatchedGang]:
        """Those that have waited longest come first."""
        return sorted((gang for gang in self if gang.urgency is urgency), key=lambda gang: gang.due_since)

    def due_since(self) -> float:
        return min((gang.due_since for gang in self if gang.urgency is not None), default=math.inf)

    def next_time(self) -> float:
        """When `note_time` will next have something to do."""
        return min((min(each.latest.due, each.settles_at) for _, each in self.histories()), default=math.inf)

    def next_alarm(self) -> float:
        stuck = (each for _, each in self.histories() if each.latest.state is State.STUCK)
        return min((each.settles_at for each in stuck), default=math.inf)
