"""A job's state, and the one cause that is at the root of it."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import islice

from msgspec import Struct

from webhook.fit.verdicts import Holder
from webhook.wording import clipped

UNKNOWN = "unknown"
# More would hide the answer. The rest are counted.
_MAX_NAMED = 3


class _Stranger(str):
    """What a holder is called where its name is private. Several in one list are counted."""


class State(StrEnum):
    """In the order of a table."""

    STUCK = "stuck"
    FAILED = "failed"
    UNKNOWN = "unknown"
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class Cause(Struct, frozen=True):
    state: State
    id: str | None
    problem: str
    fix: str = ""
    blocked_by: tuple[Holder, ...] = ()
    """Those whose going would let the job start."""
    lack: str = ""
    """The sentence of `problem` that says what is short."""
    is_in_queue: bool = False
    """It is a queue that holds the job back, and not the nodes."""
    is_of_nodes: bool = False
    """That queue's limit is a part of what the nodes have, so it is used up whenever they are."""
    if_never_freed: "Cause | None" = None
    """For a doubt that is only about whether a holder will go: the answer if it doesn't."""


class CauseHelp(Struct, frozen=True):
    """A cause that is no rule, as `gangkeeper rules` and the manual explain it."""

    id: str
    state: State
    summary: str
    fix: str

    def of(self, problem: str, fix: str = "", blocked_by: tuple[Holder, ...] = ()) -> Cause:
        return Cause(self.state, self.id, problem, fix or self.fix.replace("`", ""), blocked_by)


def unsettled(problem: str, fix: str = "") -> Cause:
    """For evidence that fits both a wait and a hopeless job."""
    return Cause(State.UNKNOWN, UNKNOWN, problem, fix)


def named(names: Iterable[str], count: int | None = None) -> str:
    """As in `Job a, Job b, Job c and 4 more`. Given their `count`, it reads only the names that it shows."""
    if count is None:
        names = list(names)
        count = len(names)
    first = list(islice(names, _MAX_NAMED))
    shown = [each for each in first if not isinstance(each, _Stranger)]
    shown += [strangers(len(first) - len(shown))] * (len(first) > len(shown))
    shown += [f"{count - _MAX_NAMED} more"] * (count > _MAX_NAMED)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def strangers(count: int) -> str:
    return "a job of another namespace" if count == 1 else f"{count} jobs of other namespaces"


def name_of(holder: Holder, seen_from: str) -> str:
    """As somebody in that namespace would say it."""
    if holder.is_hidden_from(seen_from):
        return _Stranger(strangers(1))
    name = holder.name if holder.namespace == seen_from else f"{holder.namespace}/{holder.name}"
    return f"{holder.kind} {clipped(name, 96)}"
