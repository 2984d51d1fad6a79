"""How Volcano's plugins agree on a victim."""

from collections.abc import Mapping, Sequence


def offers(tiers: Sequence[set[str]], opinions: Mapping[str, bool | None]) -> bool | None:
    """The first tier whose plugins all offer the victim decides. One with no opinion here may offer it."""
    votes = [{opinions.get(plugin) for plugin in tier} for tier in tiers]
    if {True} in votes:
        return True
    return False if all(False in each for each in votes) else None
