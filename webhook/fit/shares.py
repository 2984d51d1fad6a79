"""Divides one resource among queues by their weights."""

from collections.abc import Mapping

from msgspec import Struct

from webhook.model.quantity import ONE

_THOUSANDTH = ONE // 1000


class ShareClaim(Struct, frozen=True, gc=False):
    weight: int
    wanted: int
    """It is given no more than this, unless it is guaranteed more."""
    guaranteed: int = 0


def divide(amount: int, claims: Mapping[str, ShareClaim]) -> dict[str, int]:
    """Each gets its weight's part. What one doesn't want is divided among the others in the same way."""
    given, left, wanting = dict.fromkeys(claims, 0), amount, dict(claims)
    while left > 0 and (weights := sum([claim.weight for claim in wanting.values()])):
        for name, claim in wanting.items():
            # Rounding up keeps two thirds and one third of 12 from coming out just below 8 and 4.
            offered = given[name] - (-left * claim.weight // weights)
            given[name] = max(min(offered, claim.wanted), claim.guaranteed)
        left = amount - sum(given.values())
        wanting = {name: claim for name, claim in wanting.items() if given[name] < claim.wanted}
    return {name: max(each - each % _THOUSANDTH, claims[name].guaranteed) for name, each in given.items()}
