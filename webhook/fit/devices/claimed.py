"""The resources that stand for a pod's claims: counts of devices, and places for all of them together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from msgspec import Struct

from webhook.fit.devices.claims import MAX_DEVICES
from webhook.fit.devices.inventory import PLENTY, UNPUBLISHED, Counts, Inventory, Models
from webhook.fit.devices.resources import DeviceLack, DeviceResource, columns_of
from webhook.fit.devices.slices import Trait
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.objects import Node
from webhook.model.quantity import ONE, Resources
from webhook.wording import capitalized, clipped, quoted


class Option(Struct, frozen=True, gc=False):
    models: Models
    count: int | None
    """None for all that a node has."""
    takes_all: bool = False
    """It asks for all, and its selectors could be evaluated for each of these models."""


Want = tuple[Option, ...]
"""A request. Any one of its options meets it."""


class Bundle(Struct, frozen=True, gc=False):
    """The requests that one node has to meet together."""

    wants: tuple[Want, ...]
    matching: tuple[tuple[Trait, tuple[Want, ...]], ...] = ()
    """Each attribute, with the wants whose devices must agree in it."""

    @property
    def is_plain(self) -> bool:
        """Counts of devices say all that there is to it."""
        return not self.matching and all(len(want) == 1 and want[0].count for want in self.wants)


def count_of(counts: Counts, models: Models) -> int:
    return sum([count for model, count in counts if models >> model & 1])


def least_count(wants: Sequence[Want], models: Models) -> int:
    """The fewest devices of these models which meet the wants."""
    within = (want for want in wants if not any(option.models & ~models for option in want))
    return sum(min(option.count or 1 for option in want) for want in within)


def least_counts(wants: Sequence[Want]) -> dict[Models, int]:
    """For the sets of models that the wants select, alone and together."""
    each = [union(option.models for option in want) for want in wants]
    overlapping = [union(other for other in each if other & models) for models in each]
    return {
        models: least_count(wants, models) for models in dict.fromkeys((*each, *filter(None, overlapping)))
    }


def _times(option: Option, free: Counts, whole: Counts) -> int:
    have = count_of(free, option.models)
    if option.count:
        return have // option.count if option.count <= MAX_DEVICES else 0
    return PLENTY if have >= PLENTY else int(0 < have == count_of(whole, option.models) <= MAX_DEVICES)


def _places(wants: Sequence[Want], least: dict[Models, int], free: Counts, whole: Counts) -> int:
    by_count = (count_of(free, models) // count for models, count in least.items())
    return min(*by_count, *(sum(_times(option, free, whole) for option in want) for want in wants))


def by_node(inventory: Inventory, node_index: NodeIndex) -> dict[Counts, NodeSet]:
    memo = node_index.memo
    if Inventory not in memo or memo[Inventory][0] is not inventory:
        columns_of(node_index).clear()
        memo[Inventory] = inventory, inventory.by_node(node_index)
    groups: dict[Counts, NodeSet] = memo[Inventory][1]
    return groups


class Claimed(DeviceResource):
    inventory: Inventory

    def amount(self, free: Counts, whole: Counts) -> int:
        raise NotImplementedError

    def groups(self, node_index: NodeIndex) -> Iterable[tuple[int, NodeSet]]:
        return (
            (self.amount(each, each), nodes) for each, nodes in by_node(self.inventory, node_index).items()
        )

    def left(self, node: Node, taken: Sequence[int]) -> int:
        """`taken` has the model of each device."""
        whole, gone = self.inventory.on_node(node.meta.name), Counter(taken)
        free = tuple([(model, n if n >= PLENTY else max(n - gone[model], 0)) for model, n in whole])
        return self.amount(free, whole)


class DeviceCount(Claimed):
    """The devices of some models."""

    models: Models
    class_has_devices = True

    @classmethod
    def of(cls, text: str, inventory: Inventory, models: Models) -> Self:
        self = cls(text, (inventory, models))
        self.inventory, self.models = inventory, models
        return self

    def amount(self, free: Counts, whole: Counts) -> int:
        return count_of(free, self.models)

    def taken_by(self, requests: Resources, pods: int, node_index: NodeIndex) -> int:
        """Pods that select only some of these devices take from them too, and so does a shared claim."""
        own = shared = 0
        for name, amount in requests.items():
            if isinstance(name, DeviceCount) and not name.models & ~self.models:
                own = max(own, amount * pods)
            # Where holdings are taken off, a shared claim's devices may be among those.
            elif isinstance(name, BundlePlaces) and (node_index.is_empty or not name.is_shared):
                if name.takes_all(self.models):
                    return PLENTY * ONE
                if name.is_shared:
                    shared += least_count(name.bundle.wants, self.models) * ONE
        return own + shared

    def lack(self, node_index: NodeIndex, among: NodeSet, amount: int) -> DeviceLack | None:
        if not self.asked_by:
            return None
        who, what = capitalized(self.asked_by), clipped(self)
        if not self.models and self.class_has_devices:
            return DeviceLack(f"{who} selects none of the {what}.", "Correct its selector.")
        if not self.models:
            return DeviceLack(
                f"{who} asks for {what}, and no node lists any.", "Check that its driver runs, and its class."
            )
        most = node_index.largest(self, among) // ONE
        has = f"more than {most} that match" if most else "any that match"
        return DeviceLack(
            f"{who} asks for {amount // ONE} {what}, but no node that a pod may use has {has}.",
            "Ask for fewer or other devices." if most else "Ask for other devices, or select other nodes.",
        )


class BundlePlaces(Claimed):
    """A pod takes one. Pods that share their claim need the devices only once."""

    bundle: Bundle
    is_shared: bool
    _least: list[dict[Models, int]]

    @classmethod
    def of(cls, inventory: Inventory, bundle: Bundle, is_shared: bool) -> Self:
        self = cls("set of claimed devices", (inventory, bundle, is_shared))
        self.inventory, self.bundle, self.is_shared = inventory, bundle, is_shared
        self._least = [least_counts(wants) for wants in (bundle.wants, *(its for _, its in bundle.matching))]
        return self

    def amount(self, free: Counts, whole: Counts) -> int:
        places = _places(self.bundle.wants, self._least[0], free, whole)
        is_listed = not (free and free[0][0] == UNPUBLISHED)
        for (trait, wants), least in zip(self.bundle.matching, self._least[1:], strict=True):
            by_value: dict[str | None, Counts] = defaultdict(tuple)
            for entry in free if places and is_listed else ():
                by_value[self.inventory.models[entry[0]].get(trait)] += (entry,)
            if by_value:
                agreeing = (each for value, each in by_value.items() if value is not None)
                places = min(places, sum(_places(wants, least, each, whole) for each in agreeing))
        return PLENTY if places and self.is_shared else places

    def takes_all(self, models: Models) -> bool:
        options = (want[0] for want in self.bundle.wants if len(want) == 1)
        return not models & self.inventory.countless and any(
            each.takes_all and not models & ~each.models for each in options
        )

    def lack(self, node_index: NodeIndex, among: NodeSet, amount: int) -> DeviceLack:
        matching = self.bundle.matching
        how = f", all with the same {quoted(matching[0][0].name)}" if matching else ""
        problem = f"No node that a pod may use has the devices that {self.asked_by} asks for{how}."
        return DeviceLack(
            problem, f"Ask for fewer{', or drop matchAttribute' if matching else ' or other devices'}."
        )


class PluginOrClass(DeviceResource):
    """An extended resource that a node's device plugin serves, or else a class. It is an upper bound."""

    _resource: str
    _count: DeviceCount | None
    """None if the slices can't be read."""

    @classmethod
    def of(cls, resource: str, count: DeviceCount | None) -> Self:
        self = cls(resource, (resource, count and count.identity))
        self._resource, self._count = resource, count
        return self

    def groups(self, node_index: NodeIndex) -> Iterable[tuple[int, NodeSet]]:
        # The index may have had what pods hold taken off, and its nodes never do.
        resource = self._resource
        advertised = node_index.grouped(
            (PluginOrClass, resource), lambda nodes: [node.amount(resource) // ONE for node in nodes]
        )
        yield from advertised.items()
        others = advertised.get(0, 0)
        claimable = self._count.groups(node_index) if self._count else [(PLENTY, others)]
        yield from ((count, nodes & others) for count, nodes in claimable)

    def doubts(self, node_index: NodeIndex, among: NodeSet) -> Iterator[str]:
        yield f"{clipped(self._resource)} from both device plugins and a DeviceClass"
