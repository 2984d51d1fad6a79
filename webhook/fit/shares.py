"""Divides one resource among queues by their weights."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct


class Claim(Struct, frozen=True, gc=False):
    weight: int
    wanted: int
    """It is given no more than this, unless it is guaranteed more."""
    guaranteed: int = 0


def divide(amount: int, claims: Mapping[str, Claim]) -> dict[str, int]:
    """Each gets its weight's part. What one doesn't want is divided among the others in the same way."""
    given = dict.fromkeys(claims, Fraction(0))
    left, wanting = Fraction(amount), dict(claims)
    while left > 0 and (weights := sum(claim.weight for claim in wanting.values())):
        for name, claim in wanting.items():
            offered = given[name] + left * claim.weight / weights
            given[name] = max(min(offered, Fraction(claim.wanted)), Fraction(claim.guaranteed))
        left = amount - sum(given.values(), Fraction(0))
        wanting = {name: claim for name, claim in wanting.items() if given[name] < claim.wanted}
    return {name: max(int(each), claims[name].guaranteed) for name, each in given.items()}
