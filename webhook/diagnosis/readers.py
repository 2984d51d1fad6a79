"""Finds the status readers of a catalog's schedulers."""

from functools import cache

from webhook.jobs import JOB_KINDS
from webhook.plan.context import Catalog
from webhook.schedulers import STATUS_READERS as READERS
from webhook.status.reader import Readers

__all__ = ["READERS", "READER_OF", "readers_of"]

READER_OF = {kind: reader for reader in READERS for kind in reader.group_kinds}


@cache
def readers_of(catalog: Catalog) -> Readers:
    return Readers(READERS, JOB_KINDS, catalog)
