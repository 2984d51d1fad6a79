"""What claimed devices and shared cards have in common, as resources of a node."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from webhook.fit.nodes.column import Column, GroupedColumn, NodeSet
from webhook.fit.nodes.derived import Derived
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.objects import Node
from webhook.model.quantity import ONE
from webhook.model.value import guess

MAY_BE_LISTED = guess("A driver may add devices later.")
"""A node's devices vanish from the lists while its driver restarts, so their lack never denies."""

_MAX_COLUMNS = 256


class DeviceLack(Struct, frozen=True, gc=False):
    problem: str
    fix: str


class DeviceResource(Derived):
    asked_by: str = ""
    """For messages, as in `template "two-gpus"`."""
    field: str = ""

    def groups(self, node_index: NodeIndex) -> Iterable[tuple[int, NodeSet]]:
        """The empty nodes, by how many they have."""
        raise NotImplementedError

    def left(self, node: Node, taken: Sequence[Any]) -> int:
        """How many a node has, once pods have taken these of its devices or of its cards."""
        return 0

    def lack(self, node_index: NodeIndex, among: NodeSet, amount: int) -> DeviceLack | None:
        """For a pod that asks for more than any of these nodes has. None if its name and size say it all."""
        return None

    def doubts(self, node_index: NodeIndex, among: NodeSet) -> Iterator[str]:
        """Why these nodes may take fewer pods than it says."""
        return iter(())

    def sizes(self, node_index: NodeIndex) -> Column:
        columns = columns_of(node_index)
        if self.identity not in columns:
            if len(columns) >= _MAX_COLUMNS:
                columns.clear()
            groups = ((count * ONE, nodes) for count, nodes in self.groups(node_index))
            columns[self.identity] = GroupedColumn(groups, node_index.size)
        return columns[self.identity]


def columns_of(node_index: NodeIndex) -> dict[Hashable, Column]:
    columns: dict[Hashable, Column] = node_index.memo.setdefault(DeviceResource, {})
    return columns
