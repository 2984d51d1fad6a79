"""Whom Volcano's plugins offer as a victim, and how they agree. Today's sums and a rehearsal ask here."""

from collections.abc import Mapping, Sequence

from webhook.model.quantity import Resources
from webhook.status.family import Family

Deserved = Mapping[str, int | None]
"""By each resource that is in question. None where a queue has no share of it."""

KNOWN_VOTERS = frozenset({"priority", "gang", "conformance", "proportion", "capacity"})


def _within(has: Resources, deserved: Deserved) -> list[bool]:
    return [has.get(resource, 0) <= share for resource, share in deserved.items() if share is not None]


def is_over_share(has: Resources, deserved: Deserved) -> bool:
    """A queue that deserves none of these resources is over its share with any pod."""
    within = _within(has, deserved)
    return not (within and all(within))


def may_reclaim(would_have: Resources, deserved: Deserved, by_weight: bool) -> bool:
    """`proportion` keeps a queue within its share of every resource. For `capacity`, one will do."""
    return (all if by_weight else any)(_within(would_have, deserved))


def opinions_on(
    victim: Family, outranks: bool, is_above_minimum: bool | None, is_over: bool | None
) -> dict[str, bool | None]:
    """By plugin: whether it offers a pod of that job. `is_over` is of the job's queue, against its share."""
    return {
        "priority": outranks,
        "gang": is_above_minimum,
        "conformance": victim.namespace != "kube-system",
        "proportion": is_over,
        "capacity": is_over,
    }


def offers(tiers: Sequence[set[str]], opinions: Mapping[str, bool | None]) -> bool | None:
    """The first tier whose plugins all offer the victim decides. One with no opinion here may offer it."""
    votes = [{opinions.get(plugin) for plugin in tier} for tier in tiers]
    if {True} in votes:
        return True
    return False if all(False in each for each in votes) else None
