"""Whether an amount fits under a limit. Quotas and queues both come down to this."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate

from msgspec import Struct

from webhook.fit.verdicts import FITS, Fate, Fits, Holder, Holding, Never, NotNow
from webhook.model.quantity import total


class Shortfall(Struct, frozen=True, gc=False):
    resource: str
    needed: int
    available: int


AmountVerdict = Fits | NotNow[Shortfall] | Never[Shortfall]


class Stock(Struct, frozen=True):
    """What one limit has of one resource."""

    resource: str
    free_without: Callable[[int], int]
    """Given how many of `leaving` have gone. It never falls as more go."""
    leaving: Sequence[Holding] = ()
    unseen: int = 0
    """What is in use by nobody that we can see, and counts as leaving too."""


def empty_stock(resource: str, limit: int) -> Stock:
    return Stock(resource, lambda gone: limit)


def in_leaving_order(holdings: Iterable[Holding], resource: str, up_to: Fate) -> list[Holding]:
    """One for each holder. The largest come first, so that an answer names few."""
    by_holder: dict[Holder, list[Holding]] = {}
    for each in holdings:
        if each.fate <= up_to and each.amounts.get(resource):
            by_holder.setdefault(each.holder, []).append(each)
    merged = (
        Holding(holder, its[0].fate, total((each.amounts, 1) for each in its))
        for holder, its in by_holder.items()
    )
    return sorted(merged, key=lambda each: (each.fate, -each.amounts[resource], *each.holder.key[1:]))


def todays_stock(
    resource: str, limit: int, used: int, holdings: Sequence[Holding], up_to: Fate, unseen_fate: Fate
) -> Stock:
    """Holders leave if their fate is `up_to` or likelier. `used` is the owner's own figure for the limit."""
    leaving = in_leaving_order(holdings, resource, up_to)
    freed = [0, *accumulate(each.amounts[resource] for each in leaving)]
    seen = sum(each.amounts.get(resource, 0) for each in holdings)
    unseen = max(used - seen, 0) if unseen_fate <= up_to else 0
    return Stock(resource, lambda gone: limit - max(used - freed[gone], 0), leaving, unseen)


def shared_stock(
    resource: str, leaving: Sequence[Holding], free_without: Callable[[Sequence[Holding]], int]
) -> Stock:
    """For a limit under which what a holder frees depends on where it is."""
    return Stock(resource, cache(lambda gone: free_without(leaving[:gone])), leaving)


def fit_amount(needed: int, stock: Stock, keeping: Holder | None = None) -> AmountVerdict:
    """`keeping` is a holder that doesn't leave, since it is the one that asks."""
    resource, leaving, free = stock.resource, stock.leaving, stock.free_without(0)
    if needed <= free:
        return FITS

    def fewest_for(amount: int) -> int:
        return bisect_left(range(len(leaving) + 1), amount, key=stock.free_without)

    own = sum(each.amounts[resource] for each in leaving[: fewest_for(needed)] if each.holder == keeping)
    most = stock.free_without(len(leaving)) + stock.unseen - own
    if needed > most:
        return Never(Shortfall(resource, needed, most))
    gone = tuple(each for each in leaving[: fewest_for(needed + own)] if each.holder != keeping)
    return NotNow(Shortfall(resource, needed, free), resource, gone)


def fit_all(verdicts: Iterable[AmountVerdict]) -> AmountVerdict:
    """Of several limits that all have to be met. The first that is short gives the figures."""
    waits = []
    for verdict in verdicts:
        if isinstance(verdict, Never):
            return verdict
        if isinstance(verdict, NotNow):
            waits.append(verdict)
    if not waits:
        return FITS
    holdings: dict[Holder, Holding] = {}
    for each in (each for wait in waits for each in wait.holdings):
        holdings.setdefault(each.holder, each)
    return NotNow(waits[0].lack, waits[0].resource, tuple(holdings.values()))


def fit_any(verdicts: Iterable[AmountVerdict]) -> AmountVerdict:
    """Of one or more limits, of which any will do."""
    return min(verdicts, key=lambda each: (isinstance(each, Never), isinstance(each, NotNow)))
