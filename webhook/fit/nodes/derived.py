"""Resources that no node lists, such as the devices that one claim selects. `fit` counts them like any."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from webhook.fit.nodes.column import Column
    from webhook.fit.nodes.node_index import NodeIndex
    from webhook.model.quantity import Resources


class Derived(str):
    """Its text is for messages. Two are the same resource if they have one identity, whatever their text.

    It says nothing of nodes that don't exist yet.
    """

    identity: Hashable
    _hash: int

    def __new__(cls, text: str, identity: Hashable) -> Self:
        self = super().__new__(cls, text)
        self.identity, self._hash = identity, hash(identity)
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Derived) and self.identity == other.identity

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self._hash

    def taken_by(self, requests: Resources, pods: int, node_index: NodeIndex) -> int:
        """The least of it that this many pods take of one node."""
        return pods * requests.get(self, 0)

    def sizes(self, node_index: NodeIndex) -> Column:
        """How much each node has when empty. It is asked often, so keep it in the index's `memo`."""
        raise NotImplementedError
