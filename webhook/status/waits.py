"""Proves a wait: takes the holders away, and asks `fit` again."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from webhook.fit.amounts import Shortfall
from webhook.fit.verdicts import Fate, Holding, Never, NotNow, Verdict
from webhook.model.quantity import total
from webhook.status.cause import Cause, CauseHelp, State, name_of, named, unsettled
from webhook.wording import amount_of

L = TypeVar("L")

QUEUE_FULL = CauseHelp(
    "queue-full",
    State.WAITING,
    "The gang fits its queue once some other jobs have ended. The answer names them.",
    "It starts by itself once there is room. To start sooner, ask for less or use another queue.",
)
BEHIND_OTHERS = CauseHelp(
    "behind-other-jobs",
    State.WAITING,
    "The queue admits in order, and others are ahead. It is stuck if the first can never be admitted.",
    "It starts by itself after them. To start sooner, use another queue.",
)
GATED = CauseHelp(
    "pods-gated",
    State.UNKNOWN,
    "Someone else's scheduling gate or admission gate holds the job. The answer names the gate.",
    "If that lasts, check the controller that set the gate.",
)
NEVER_FREED = CauseHelp(
    "room-never-freed",
    State.STUCK,
    "What holds the nodes or the quota won't end by itself. The answer gives that holder's own cause.",
    "Have the holder corrected or moved, or ask for less.",
)


def prove_wait(
    ask: Callable[[Fate], Verdict[L]], describe: Callable[[L, str], str], wait: CauseHelp, seen_from: str
) -> Cause | None:
    """None if it fits today, or if no holder's going is shown to help.

    `ask` fits the job with the holders of a fate, and of the likelier ones, taken away. `describe` puts
    what is lacking today, and in which resource, into a sentence.
    """
    was_ruled_out = False
    for up_to in (Fate.ENDS, Fate.MAY_END, Fate.STAYS):
        verdict = ask(up_to)
        if isinstance(verdict, NotNow):
            break
        was_ruled_out = isinstance(verdict, Never)
    else:
        return None
    lacks = describe(verdict.lack, verdict.resource)
    blamed = [each for each in verdict.holdings if each.fate == up_to]
    held = f"{lacks}{_held_by(blamed, verdict.resource, seen_from)}"
    holders = tuple(each.holder for each in blamed)
    if up_to is Fate.ENDS:
        return wait.of(held, blocked_by=holders)
    if up_to is Fate.STAYS and was_ruled_out and blamed:
        return replace(
            NEVER_FREED.of(held, blocked_by=holders), waits_too=len(blamed) < len(verdict.holdings)
        )
    doubt = unsettled(f"{held} There is no telling whether that room will be given up.")
    return Cause(doubt.state, doubt.id, doubt.problem, "Ask about the holder." if blamed else "", holders)


def _held_by(holdings: Iterable[Holding], resource: str, seen_from: str) -> str:
    """A sentence with a space before it, or nothing."""
    sums = total(({name_of(each.holder, seen_from): each.amounts.get(resource, 0)}, 1) for each in holdings)
    largest = sorted(sums, key=lambda name: (-sums[name], name))
    holders = named(
        (f"{name} ({amount_of(resource, sums[name])})" if sums[name] else name for name in largest), len(sums)
    )
    return f" The room that it needs is held by {holders}." if holders else ""


def short_of(lack: Shortfall) -> str:
    """A clause that follows the name of a queue or a quota."""
    free, needed = (amount_of(lack.resource, each) for each in (max(lack.available, 0), lack.needed))
    return f"has {free} free, and the gang needs {needed}"
