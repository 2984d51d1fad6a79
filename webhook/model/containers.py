"""What a kubelet reports of a pod's containers."""

from collections.abc import Sequence

from msgspec import Struct

from webhook.model.fields import Json, mapping, nested, text, whole
from webhook.model.timestamps import NO_TIME, read_time

CRASHES = 3
"""A container that has died this often is past a slip at start-up."""
SHORT_LIFE = 600
"""In seconds. A kubelet forgets a container's crashes once it has run for this long."""
# Times are in whole seconds, and a program needs a few to get to where it died.
_SECONDS_OF_SLACK = 10
_STARTING = ("", "ContainerCreating", "PodInitializing")


class Trouble(Struct, frozen=True, gc=False):
    """A container that something keeps from running."""

    container: str
    reason: str
    """The kubelet's word for what it waits for, or for how it last died."""
    is_crash: bool
    deaths: int = 0
    trial: tuple[float, float] = NO_TIME, NO_TIME
    """For one that runs again: when it started, and when it will have clearly outlived its last run."""


class Death(Struct, frozen=True, gc=False):
    reason: str
    exit_code: int
    at: float


class Initializer(Struct, frozen=True, gc=False):
    """The init container that a pod's other containers wait for."""

    container: str
    since: float


def _restarts(container: Json) -> int:
    return whole(container.get("restartCount")) or 0


def read_trouble(container: Json) -> Trouble | None:
    state = mapping(container, "state")
    waits = text(mapping(state, "waiting"), "reason")
    if waits == "CrashLoopBackOff":
        last = text(nested(container, "lastState", "terminated"), "reason")
        return Trouble(text(container, "name"), last or waits, True, _restarts(container) + 1)
    if waits not in _STARTING:
        return Trouble(text(container, "name"), waits, False)
    # Between a death and its back-off, a container shows only as ended.
    ended = mapping(state, "terminated")
    if whole(ended.get("exitCode")) and _restarts(container) >= CRASHES:
        return Trouble(
            text(container, "name"), text(ended, "reason") or "Error", True, _restarts(container) + 1
        )
    return None


def read_relapse(container: Json) -> Trouble | None:
    if _restarts(container) < CRASHES:
        return None
    last = nested(container, "lastState", "terminated")
    started = read_time(nested(container, "state", "running"), "startedAt")
    life = read_time(last, "finishedAt") - read_time(last, "startedAt")
    if not (started and whole(last.get("exitCode")) and 0 <= life < SHORT_LIFE):
        return None
    trial = started, started + min(2 * life, SHORT_LIFE) + _SECONDS_OF_SLACK
    return Trouble(
        text(container, "name"), text(last, "reason") or "Error", True, _restarts(container), trial
    )


def read_death(containers: Sequence[Json]) -> Death | None:
    """That of the first to die. The others, such as sidecars, are killed because of it."""
    ends = (nested(each, "state", "terminated") for each in containers)
    deaths = [
        Death(text(each, "reason"), code, read_time(each, "finishedAt"))
        for each in ends
        if (code := whole(each.get("exitCode")))
    ]
    return min(deaths, key=lambda each: (each.at, each.reason != "OOMKilled"), default=None)


def read_initializer(init_containers: Sequence[Json]) -> Initializer | None:
    """They start in order, so any earlier one that still runs is a sidecar."""
    for each in reversed(init_containers):
        if started := read_time(nested(each, "state", "running"), "startedAt"):
            return Initializer(text(each, "name"), started)
    return None
