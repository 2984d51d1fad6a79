"""Trees of queues: the way up from a queue, and what one can have that lends and borrows."""

from collections.abc import Mapping
from typing import TypeVar

from webhook.model.queue import Allowance, QueueNode, SharingQueue
from webhook.model.record import Key, Kind, children_tag
from webhook.store.lookups import Lookups
from webhook.store.view import Gap

Q = TypeVar("Q", bound=QueueNode)

# Far deeper than any real tree. The limit also ends cycles.
_MAX_DEPTH = 32
_NOTHING = Allowance(0, None, None)
_UNUSED: Mapping[str, int] = {}


def lineage(lookups: Lookups, kind: Kind, name: str, expected: type[Q]) -> list[Q]:
    """The queue and its ancestors, as far as they are known."""
    found: list[Q] = []
    while name and len(found) <= _MAX_DEPTH:
        queue = lookups.find((kind, "", name), expected)
        if queue is None or queue in found:
            break
        found.append(queue)
        name = queue.parent
    return found


class SharedQuota:
    """One resource of one flavor, across a tree whose queues lend to each other. None means unknown.

    `used` gives what each leaf queue has in use, by name. With none, the answer is the most that a queue
    could ever have.
    """

    def __init__(
        self,
        lookups: Lookups,
        kinds: tuple[Kind, Kind],
        entry: tuple[str, str],
        used: Mapping[str, int] = _UNUSED,
    ) -> None:
        """`kinds` are those of the leaves and of the inner nodes. `entry` is a flavor and a resource."""
        self._lookups, self._entry, self._used = lookups, entry, used
        self._leaf_kind, self._inner_kind = kinds
        self._sums: dict[Key, tuple[int, int] | None] = {}
        self.read: list[Key] = []
        """The objects whose quotas were counted."""

    def available(self, queue: SharingQueue) -> int | None:
        return self._available(queue.meta.key, queue, 0)

    def _allowance(self, node: SharingQueue | None) -> Allowance:
        if node is None:
            return _NOTHING
        self.read.append(node.meta.key)
        return node.allowances.get(self._entry, _NOTHING)

    def _available(self, key: Key, node: SharingQueue | None, depth: int) -> int | None:
        allowance = self._allowance(node)
        if (sums := self._quota_and_use(key, node, 0)) is None:
            return None
        quota, used = sums
        if node is None or not node.parent:
            return quota - used
        # Its own quota plus its borrowing limit is a ceiling even when the tree above is unknown.
        cap = None if allowance.borrowing_limit is None else quota + allowance.borrowing_limit - used
        above = self._inner_kind, "", node.parent
        parent = self._lookups.get(above)
        if parent is Gap.UNKNOWN or depth >= _MAX_DEPTH:
            return cap
        # An inner node needs no object of its own.
        shared = self._available(above, parent if isinstance(parent, SharingQueue) else None, depth + 1)
        if shared is None:
            return cap
        reachable = max(_withheld(quota, allowance) - used, 0) + shared
        return reachable if cap is None else min(reachable, cap)

    def _quota_and_use(self, key: Key, node: SharingQueue | None, depth: int) -> tuple[int, int] | None:
        """An inner node has its own quota and what its members lend it, and their use of those."""
        if key[0] is self._leaf_kind:
            return self._allowance(node).nominal, self._used.get(key[2], 0)
        if key in self._sums or depth >= _MAX_DEPTH:
            return self._sums.get(key)
        # Until it is worked out it reads as unknown, which is also the answer for a cycle.
        self._sums[key] = None
        quota, used = self._allowance(node).nominal, 0
        for kind in (self._leaf_kind, self._inner_kind):
            if not self._lookups.knows_all(kind):
                return None
            for member in self._lookups.each(kind, "", SharingQueue, children_tag(key[2])):
                if (sums := self._quota_and_use(member.meta.key, member, depth + 1)) is None:
                    return None
                withheld = _withheld(sums[0], member.allowances.get(self._entry, _NOTHING))
                quota, used = quota + sums[0] - withheld, used + max(sums[1] - withheld, 0)
        self._sums[key] = quota, used
        return quota, used


def _withheld(quota: int, allowance: Allowance) -> int:
    return 0 if allowance.lending_limit is None else max(quota - allowance.lending_limit, 0)
