"""Finds the reader for a scheduler's object."""

from webhook.model.group import Group
from webhook.schedulers import STATUS_READERS as READERS
from webhook.status.family import Family

__all__ = ["READERS", "READER_OF", "held_groups"]

READER_OF = {kind: reader for reader in READERS for kind in reader.group_kinds}


def held_groups(family: Family) -> list[Group]:
    """Those that their queue hasn't let in."""
    active = (each for each in family.groups if each.meta.is_active)
    return [each for each in active if not READER_OF[each.meta.kind].is_admitted(each)]
