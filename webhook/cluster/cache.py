"""What is known of one kind: what its watch has shown, and what live reads have found since."""

import math
import time
from collections.abc import Callable, Container
from enum import StrEnum

from msgspec import Struct

from webhook.config.catalog import read_record
from webhook.fit.pools.objects import AUTOSCALER_STATUS
from webhook.model.fields import Json
from webhook.model.record import Key, Kind, Read, Record
from webhook.store.store import Store
from webhook.store.view import Gap

# Room for every job that is starting at one time. A reading that is pushed out costs one more read.
_MAX_READINGS = 2048
# With no watch to correct it, a reading only spares a burst from one read per pod.
_DISCONNECTED_SECONDS = 1.0
# What is used of a pod doesn't change, and a new pod of the same name is told apart by its UID.
_UNWATCHED_SECONDS = 30.0
# The autoscaler's status isn't watched, since it is rewritten every few seconds and seldom needed.
# This spans one job's calls. Someone who has had a maximum raised must not be told of the old one.
_STATUS_SECONDS = 0.25
# A watch that has fallen silent looks like one with nothing to report. Where a stale record does harm,
# the cache is compared with a list this often, and each time that they agree is a heartbeat.
HEARTBEAT_SECONDS = 1
# One beat, and as much again for a busy API server.
_TRUSTED_SECONDS = 2.0


class WatchState(StrEnum):
    SYNCING = "syncing"
    WATCHING = "watching"
    DISCONNECTED = "disconnected"
    NOT_INSTALLED = "not_installed"
    FORBIDDEN = "forbidden"
    UNREADABLE = "unreadable"


# Reading an enum's member costs as much as the lookup that it guards.
_WATCHING = WatchState.WATCHING
UNKNOWABLE = (WatchState.NOT_INSTALLED, WatchState.FORBIDDEN, WatchState.UNREADABLE)


class Reading(Struct, frozen=True, gc=False):
    value: Record | Gap
    """A record, or `Gap.ABSENT`."""
    began: float
    """On the monotonic clock. It reflects every write that was finished by then."""


class KindCache:
    def __init__(
        self,
        kind: Kind,
        needs_heartbeat: bool = False,
        read: Read = read_record,
        is_wanted: Callable[[Json], bool] | None = None,
    ) -> None:
        self.kind = kind
        self._read = read
        self._is_wanted = is_wanted
        self.needs_heartbeat = needs_heartbeat
        """Whether a stale record does harm, so that only those are used which are known to be current."""
        self.last_heartbeat = -math.inf
        self.version = ""
        """The one in use, or blank while none is known to be served."""
        self.state = WatchState.SYNCING
        self.store = Store()
        self.on_change: list[Callable[[Record], None]] = []
        """Each is given the old record of an object that the watch has changed or removed."""
        self._readings: dict[Key, Reading] = {}
        # The keys being read, and whether nothing has been heard of each since its read began.
        self._in_flight: dict[Key, bool] = {}

    @property
    def keeps_all(self) -> bool:
        return self._is_wanted is None

    def record_of(self, obj: Json) -> Record | None:
        """None for an object that isn't kept."""
        return self._read(self.kind, obj) if self._is_wanted is None or self._is_wanted(obj) else None

    def frozen(self) -> Store:
        return self.store.frozen()

    def is_current(self) -> bool:
        return self.state is _WATCHING and (
            not self.needs_heartbeat or time.monotonic() - self.last_heartbeat < _TRUSTED_SECONDS
        )

    def get(self, key: Key) -> Record | Gap:
        if self._readings and (reading := self.reading(key)):
            # No watch would say when an unwatched object appears, so the reader weighs such an absence.
            if reading.value is Gap.ABSENT and self.kind.label_selector:
                return Gap.MISS
            return reading.value
        if self.is_current():
            return self.store.records.get(key) or Gap.MISS
        return Gap.UNKNOWN if self.state in UNKNOWABLE else Gap.MISS

    def reading(self, key: Key) -> Reading | None:
        """The last live read, if it still stands."""
        reading = self._readings.get(key)
        if reading is None:
            return None
        if key[1:] == AUTOSCALER_STATUS:
            lifetime = _STATUS_SECONDS
        elif self._is_unwatched(key):
            lifetime = _UNWATCHED_SECONDS
        elif self.is_current():
            return reading
        else:
            lifetime = _DISCONNECTED_SECONDS
        return reading if time.monotonic() - reading.began < lifetime else None

    def last_known(self, key: Key) -> Record | Gap:
        """The record, however old, for when it can't be confirmed."""
        if self.needs_heartbeat and not self.is_current():
            return Gap.UNKNOWN
        reading = self._readings.get(key)
        value = reading.value if reading else self.store.records.get(key)
        return value if isinstance(value, Record) else Gap.UNKNOWN

    def begin_read(self, key: Key) -> None:
        self._in_flight[key] = True

    def end_read(self, key: Key, reading: Reading | None) -> None:
        # If the watch spoke meanwhile, this may be the older news, and nothing would come to correct it.
        if self._in_flight.pop(key) and reading:
            self._readings.pop(key, None)
            self._readings[key] = reading
            if len(self._readings) > _MAX_READINGS:
                del self._readings[next(iter(self._readings))]

    def forget_reading(self, key: Key) -> None:
        self._readings.pop(key, None)
        if key in self._in_flight:
            self._in_flight[key] = False

    def forget_readings_in(self, namespace: str) -> None:
        for key in [key for key in (*self._readings, *self._in_flight) if key[1] == namespace]:
            self.forget_reading(key)

    def forget_readings_of_all_but(self, existing: Container[Key]) -> None:
        """A silent watch may have missed an object's whole life, so that only a live read knows of it."""
        for key, reading in list(self._readings.items()):
            if reading.value is not Gap.ABSENT and key not in existing and not self._is_unwatched(key):
                del self._readings[key]

    def _is_unwatched(self, key: Key) -> bool:
        return bool(self.kind.label_selector) or key[1:] == AUTOSCALER_STATUS

    def put(self, record: Record) -> None:
        key = record.meta.key
        self.forget_reading(key)
        # Most events are status writes, which change nothing that is kept.
        if (old := self.store.records.get(key)) != record:
            self.store.put(record)
            self._tell_of(old)

    def remove(self, key: Key) -> None:
        self.forget_reading(key)
        self._tell_of(self.store.records.get(key))
        self.store.remove(key)

    def _tell_of(self, old: Record | None) -> None:
        if old:
            for callback in self.on_change:
                callback(old)

    def replace(self, store: Store) -> None:
        self.store = store
        self._readings.clear()
        self._in_flight = dict.fromkeys(self._in_flight, False)
