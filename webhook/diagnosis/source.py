"""What a diagnosis needs of a cluster, or of files."""

from collections.abc import Iterable
from typing import Protocol

from webhook.model.record import Kind, Record
from webhook.store.view import View

EVERYWHERE = ""


class Source(View, Protocol):
    """A view whose records have their status."""

    def records(self, kind: Kind, namespace: str) -> Iterable[Record]:
        """As many as can be read. A blank namespace stands for all."""

    def is_hidden(self, kind: Kind, namespace: str) -> bool:
        """Whether the cluster is known to have the kind, and it can't be read there."""
