"""Proves a wait: takes the holders away, and asks `fit` again."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from webhook.fit.amounts import Shortfall
from webhook.fit.verdicts import Fate, Holder, Holding, Never, NotNow, Verdict
from webhook.model.quantity import ONE, total
from webhook.status.cause import Cause, CauseHelp, State, name_of, named, strangers, unsettled
from webhook.wording import amount_of, clipped

L = TypeVar("L")

QUEUE_FULL = CauseHelp(
    "queue-full",
    State.WAITING,
    "The gang fits its queue once some other jobs have ended. The answer names them.",
    "It starts by itself once there is room. To start sooner, ask for less or use another queue.",
)
QUEUE_SHARE = CauseHelp(
    "queue-share",
    State.WAITING,
    "Weights, guarantees or fair sharing keep the gang out, although there is room. It is stuck if no job's "
    "ending would raise its queue's share enough.",
    "It starts by itself once the share is enough. To start sooner, ask for less.",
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
    "What holds the nodes or the quota won't end by itself. The answer says why.",
    "Have the job that holds the room corrected, moved or deleted, or ask for less.",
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
    held = f"{lacks}{_held_by(blamed, verdict.resource, wait, seen_from)}"
    holders = tuple(each.holder for each in blamed)
    if up_to is Fate.ENDS:
        return replace(wait.of(held, blocked_by=holders), lack=lacks)
    if up_to is Fate.STAYS and was_ruled_out and blamed:
        return NEVER_FREED.of(held, blocked_by=holders)
    doubt = unsettled(f"{held} gangkeeper can't tell whether that room will be freed.")
    otherwise = NEVER_FREED.of(held, blocked_by=holders) if blamed else None
    fix = "Run gangkeeper why for the job that holds it." if blamed else ""
    return replace(doubt, fix=fix, blocked_by=holders, if_never_freed=otherwise)


def _held_by(holdings: Sequence[Holding], resource: str, wait: CauseHelp, seen_from: str) -> str:
    """A sentence with a space before it, or nothing."""
    hidden = sum(each.holder.is_hidden_from(seen_from) for each in holdings)

    def shown(holder: Holder) -> str:
        return strangers(hidden) if holder.is_hidden_from(seen_from) else name_of(holder, seen_from)

    sums = total(({shown(each.holder): each.amounts.get(resource, 0)}, 1) for each in holdings)
    largest = sorted(sums, key=lambda name: (-sums[name], name))
    holders = named(
        (f"{name} ({amount_of(resource, sums[name])})" if sums[name] else name for name in largest), len(sums)
    )
    # A share shrinks for pods that only wait, too.
    held = "held or asked for" if wait is QUEUE_SHARE else "held"
    return f" The room that it needs is {held} by {holders}." if holders else ""


def amount_or_no(resource: str, amount: int) -> str:
    """For a sum that nobody wrote in a manifest, as in `no cpu` or `1.6 nvidia.com/gpu`."""
    if amount <= 0:
        return f"no {clipped(resource)}"
    if amount % ONE and amount < 1000 * ONE:
        return f"{round(amount / ONE, 3):g} {clipped(resource)}"
    return amount_of(resource, amount - amount % ONE)


def short_of(lack: Shortfall) -> str:
    """A clause that follows the name of a queue or a quota."""
    free, needed = amount_or_no(lack.resource, lack.available), amount_of(lack.resource, lack.needed)
    return f"has {free} free, and the gang needs {needed}"


def with_nodes(in_queue: Cause, on_nodes: Cause | None, seen_from: str) -> Cause:
    """For a job that has to get through its queue, and then needs nodes. The graver of the two leads."""
    if on_nodes is None or (on_nodes.state is State.UNKNOWN and not on_nodes.blocked_by):
        return in_queue
    gravity = list(State).index
    if on_nodes.state is not in_queue.state:
        return min(in_queue, on_nodes, key=lambda each: gravity(each.state))
    if in_queue.state is State.STUCK:
        # Nodes that are too small or out of order are the root, whoever holds the queue.
        return (
            on_nodes
            if in_queue.is_of_nodes or (in_queue.blocked_by and not on_nodes.blocked_by)
            else in_queue
        )
    blocked_by = tuple(dict.fromkeys((*in_queue.blocked_by, *on_nodes.blocked_by)))
    if in_queue.is_of_nodes:
        return replace(on_nodes, problem=f"{on_nodes.problem} {in_queue.lack}".strip(), blocked_by=blocked_by)
    others = [name_of(each, seen_from) for each in blocked_by[len(in_queue.blocked_by) :]]
    also = f" It may then have to wait for nodes that are held by {named(others)}." if others else ""
    return replace(in_queue, problem=in_queue.problem + also, blocked_by=blocked_by)
