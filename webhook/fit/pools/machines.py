"""What a pool's labels and limits say of the size and the number of its machines."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.objects import Node
from webhook.fit.pools.labels import ANY, INSTANCE_TYPE, Labels, Values
from webhook.fit.pools.objects import NODE_OVERLAY, NODES, Pool
from webhook.model.quantity import ONE, Resources
from webhook.store.lookups import Lookups

ANY_NUMBER = 2**31
PARTLY_RESERVED = ("cpu", "memory")
"""A machine's size and a pool's limits count all of these, and a node keeps some back for the system."""
_MEBIBYTE = 2**20 * ONE
_PREFIXES = ("karpenter.k8s.aws/instance-", "eks.amazonaws.com/instance-", "karpenter.azure.com/sku-")
# By resource: the labels that give a machine's size, and their unit.
_SIZE_LABELS = {
    "cpu": ((*(f"{each}cpu" for each in _PREFIXES), "karpenter.kwok.sh/instance-cpu"), ONE),
    "memory": (tuple(f"{each}memory" for each in _PREFIXES), _MEBIBYTE),
    **dict.fromkeys(
        ("nvidia.com/gpu", "amd.com/gpu"), (tuple(f"{each}gpu-count" for each in _PREFIXES), ONE)
    ),
}
_IS_SIZE_LABEL = frozenset(key for keys, _ in _SIZE_LABELS.values() for key in keys)

_Sizes = frozenset[tuple[str, str]]
"""A machine's size labels."""


class Machines(Struct, frozen=True, gc=False):
    sizes: Resources
    """Of the largest, by its labels."""
    largest: Resources
    """The most that pods can have of one node."""
    most: int
    limit: str


def for_pods(resource: str, capacity: int, members: NodeSet, node_index: NodeIndex) -> int:
    """The most of a capacity that pods can have. How much less than all of it they get can't be read."""
    if resource not in PARTLY_RESERVED or not capacity:
        return capacity
    # A pool whose nodes offer whole CPUs may be set to keep nothing back.
    return capacity if members and node_index.largest("cpu", members) % ONE == 0 else capacity - 1


def says_a_size(labels: Labels) -> bool:
    return INSTANCE_TYPE in labels or not _IS_SIZE_LABEL.isdisjoint(labels)


def _types(nodes: Iterable[Node]) -> Iterator[tuple[str, _Sizes] | None]:
    keys, places = None, []
    for node in nodes:
        if node.label_keys is not keys:
            keys = node.label_keys
            places = [(key, keys.index(key)) for key in _IS_SIZE_LABEL.intersection(keys)]
        name = node.label(INSTANCE_TYPE) if places else None
        yield (name, frozenset([(key, node.label_values[at]) for key, at in places])) if name else None


def _with_known_sizes(labels: Labels, node_index: NodeIndex) -> Labels:
    """The catalogue can't be read, but a node that exists shows the size of its type."""
    types = labels.get(INSTANCE_TYPE, ANY)
    if types.is_exclusion or not types.listed:
        return labels
    if _types not in node_index.memo:
        by_type: dict[str, list[dict[str, str]]] = {}
        for name, sizes in node_index.grouped(_types, _types):
            by_type.setdefault(name, []).append(dict(sizes))
        node_index.memo[_types] = by_type
    if not types.listed <= (known := node_index.memo[_types]).keys():
        return labels
    seen = [sizes for name in types.listed for sizes in known[name]]
    shared = (key for key in seen[0] if all(key in each for each in seen))
    found = {key: Values(frozenset(each[key] for each in seen), False, False) for key in shared}
    return {**labels, **{key: labels.get(key, ANY) & values for key, values in found.items()}}


def machines_of(
    pool: Pool, labels: Labels, members: NodeSet, node_index: NodeIndex, lookups: Lookups
) -> Machines:
    """A node that exists may be from before the pool was changed, and then exceed what it states."""
    sizes: dict[str, int] = {}
    most, limit = ANY_NUMBER, ""
    if NODES in pool.limits and (pool.keeps_to_its_nodes or not pool.limits[NODES]):
        most, limit = pool.limits[NODES] // ONE, NODES
    if has_sizes := says_a_size(labels):
        labels = _with_known_sizes(labels, node_index)
    for resource, (keys, unit) in _SIZE_LABELS.items() if has_sizes else ():
        for key in (key for key in keys if key in labels):
            if "/" in resource and lookups.has_any(NODE_OVERLAY, resource):
                continue
            least, greatest = labels[key].span()
            if greatest is not None:
                sizes[resource] = greatest * unit
            # A node reports less memory than its label, so more nodes fit that limit than the label shows.
            if least and resource in pool.limits and resource != "memory":
                by_value = node_index.by_value(key).items()
                strays = members & ~union(nodes for value, nodes in by_value if labels[key].has(value))
                if (count := pool.limits[resource] // (least * unit) + strays.bit_count()) < most:
                    most, limit = count, resource
    largest = {
        name: max(for_pods(name, size, members, node_index), node_index.largest(name, members))
        for name, size in sizes.items()
    }
    return Machines(sizes, largest, max(most, members.bit_count()), limit)
