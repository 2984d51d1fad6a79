"""How many pods that ask for shares of a GPU a node's cards can hold."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from msgspec import Struct

from webhook.fit.devices.inventory import PLENTY
from webhook.fit.devices.resources import DeviceLack, DeviceResource
from webhook.fit.nodes.column import NodeSet
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.objects import NODE, Node
from webhook.model.cards import (
    ALL_CORES,
    HAMI_CARDS,
    VOLCANO_CARDS,
    WHOLE_GPUS,
    Card,
    Cards,
    CardShare,
    CardUse,
)
from webhook.model.fields import parse_int
from webhook.model.quantity import ONE, Resources
from webhook.model.size import Size
from webhook.store.lookups import Lookups

SHARED_GPUS = "shared GPUs"
_MEMORY_LABEL = "nvidia.com/gpu.memory"
# KAI takes a card whose node lacks that label to have this much, so that fractions still work.
_UNLABELLED_MEMORY = 100
_MAX_SHARES = 8


class Sharer(Struct, frozen=True, eq=False):
    """A program that lets pods share cards, with the default names of its resources."""

    cards: str = ""
    memory: str = ""
    percentage: str = ""
    cores: str = ""
    others: tuple[str, ...] = ()
    """Those that have no bearing on where a pod goes."""

    @property
    def resources(self) -> tuple[str, ...]:
        return self.cards, self.memory, self.percentage, self.cores


HAMI = Sharer(
    HAMI_CARDS,
    "nvidia.com/gpumem",
    "nvidia.com/gpumem-percentage",
    "nvidia.com/gpucores",
    ("nvidia.com/priority",),
)
VOLCANO = Sharer(
    VOLCANO_CARDS, "volcano.sh/vgpu-memory", "volcano.sh/vgpu-memory-percentage", "volcano.sh/vgpu-cores"
)
BY_FRACTION = Sharer()
"""KAI's way: nodes advertise whole GPUs, and a pod's annotations ask for a part of one."""


def _share_of(sharer: Sharer, requests: Resources) -> CardShare | None:
    cards, memory, percentage, cores = (requests.get(name, 0) // ONE for name in sharer.resources)
    if sharer is HAMI:
        # With no memory it gets a whole card's, unless HAMi has a default that we can't read.
        share = CardShare(
            cards=cards or 1, memory=memory, part=min(percentage, 100) / 100, cores=min(cores, ALL_CORES)
        )
        return share if (cards if sharer.cards in requests else memory or percentage or cores) else None
    if not (cards if sharer.cards in requests else memory):
        return None
    if sharer.percentage in requests:
        return CardShare(cards=cards or 1, part=min(percentage, 1000) / 100, cores=cores)
    return CardShare(cards=cards or 1, memory=memory, part=1, cores=cores)


def shares_of(sharer: Sharer, size: Size) -> tuple[CardShare, ...]:
    """One for each container that asks for any."""
    found = (_share_of(sharer, each.requests) for each in size.pieces.containers)
    return tuple(filter(None, found))[:_MAX_SHARES]


def whole_gpus_in(resources: Resources) -> int:
    return sum(resources.get(name, 0) for name in WHOLE_GPUS) // ONE


def _whole_gpus(node: Node) -> Cards:
    count = whole_gpus_in(node.allocatable)
    labelled = parse_int(node.label(_MEMORY_LABEL) or "")
    if labelled is None:
        return Cards("", ((Card(PLENTY, _UNLABELLED_MEMORY), count),))
    # Some releases of NVIDIA's feature discovery wrote bytes. KAI rounds down to hundreds of MiB.
    mebibytes = labelled // 2**20 if labelled >= 2**20 else labelled
    return Cards(_MEMORY_LABEL, ((Card(PLENTY, mebibytes // 100 * 100), count),))


def _cards_of(sharer: Sharer, node: Node) -> Cards | int:
    """For a node that registers no cards: how many shares it advertises."""
    if sharer is BY_FRACTION:
        return _whole_gpus(node)
    if node.cards and node.cards.counted_in == sharer.cards and sharer.cards in node.resources:
        return node.cards
    return node.amount(sharer.cards) // ONE


def by_cards(sharer: Sharer, node_index: NodeIndex) -> dict[Cards | int, NodeSet]:
    return node_index.grouped(sharer, lambda nodes: [_cards_of(sharer, node) for node in nodes])


def is_in_use(sharer: Sharer, node_index: NodeIndex, lookups: Lookups) -> bool:
    """HAMi's count of cards is an ordinary resource too, so only a node's register shows that it runs."""
    return lookups.has_any(NODE, sharer.cards) or (
        sharer is VOLCANO and sharer.cards in node_index.advertised
    )


def _on_one_card(share: CardShare, card: Card, uses: Sequence[CardUse] = ()) -> int:
    memory, used_cores = share.memory_of(card), sum(each.cores for each in uses)
    # A container that takes every core has the card to itself.
    if uses and (share.cores == card.cores or used_cores >= card.cores > 0):
        return 0
    fitting = [card.shares - len(uses)]
    fitting += [(card.memory - sum(each.memory or 0 for each in uses)) // memory] if memory else []
    fitting += [(card.cores - used_cores) // share.cores] if share.cores else []
    return max(min(fitting), 0)


def _pods(share: CardShare, containers: int, room: Sequence[tuple[int, int]]) -> int:
    """`room` has how many such shares a card holds, and how many cards hold that many."""

    def is_too_many(pods: int) -> bool:
        users = pods * containers
        return sum([min(holds, users) * cards for holds, cards in room]) < users * share.cards

    return bisect_left(range(1, PLENTY), True, key=is_too_many)


class CardPlaces(DeviceResource):
    """A pod takes one."""

    sharer: Sharer
    shares: tuple[CardShare, ...]

    @classmethod
    def of(cls, sharer: Sharer, shares: tuple[CardShare, ...], field: str) -> Self:
        self = cls("GPU share", (sharer, shares))
        self.sharer, self.shares, self.field, self.asked_by = sharer, shares, field, "their GPU shares"
        return self

    def groups(self, node_index: NodeIndex) -> Iterable[tuple[int, NodeSet]]:
        return ((self._places(cards), nodes) for cards, nodes in by_cards(self.sharer, node_index).items())

    def left(self, node: Node, taken: Sequence[CardUse]) -> int:
        """A use with no card's name takes a whole one."""
        cards = _cards_of(self.sharer, node)
        # Nothing that we keep says which of several sorts a card is of.
        return self._places(cards, taken if isinstance(cards, Cards) and len(cards.cards) == 1 else ())

    def used(self, node: Node, share: CardShare) -> int:
        """The memory that another pod's share takes on one of a node's cards."""
        cards = _cards_of(self.sharer, node)
        return share.memory_of(cards.cards[0][0]) if isinstance(cards, Cards) else 0

    def _places(self, cards: Cards | int, taken: Sequence[CardUse] = ()) -> int:
        if isinstance(cards, int):
            # HAMi's count is judged as the ordinary resource that it is there.
            return (
                PLENTY if cards and self.sharer is HAMI else cards // sum(each.cards for each in self.shares)
            )
        if cards.is_partitioned:
            return PLENTY
        if self._lacks_label(cards):
            return 0
        by_card: dict[str, list[CardUse]] = defaultdict(list)
        for use in taken:
            by_card[use.card].append(use)
        whole = len(by_card.pop("", ()))
        places = []
        for share, containers in Counter(self.shares).items():
            room = [(_on_one_card(share, card), max(n - whole - len(by_card), 0)) for card, n in cards.cards]
            room += [(_on_one_card(share, cards.cards[0][0], uses), 1) for uses in by_card.values()]
            places.append(PLENTY if self._passes_as_whole(share, cards) else _pods(share, containers, room))
        return min(places)

    def _lacks_label(self, cards: Cards) -> bool:
        return self.sharer is BY_FRACTION and bool(self.shares[0].memory) and not cards.counted_in

    def _passes_as_whole(self, share: CardShare, cards: Cards) -> bool:
        """KAI lets through an amount of memory that comes to a whole number of cards, in hundredths."""
        card, count = cards.cards[0]
        hundredths = -(-100 * share.memory // card.memory) if card.memory > 0 else 0
        return self.sharer is BY_FRACTION and count > 0 and hundredths > 100 and hundredths % 100 == 0

    def doubts(self, node_index: NodeIndex, among: NodeSet) -> Iterator[str]:
        share = self.shares[0]
        for cards in (each for each, nodes in by_cards(self.sharer, node_index).items() if nodes & among):
            if isinstance(cards, int):
                is_exact = self.sharer is HAMI and not any(e.memory or e.part or e.cores for e in self.shares)
            else:
                is_exact = (
                    len(self.shares) == len(cards.cards) == 1
                    and bool(share.memory or share.part)
                    and not (cards.is_partitioned or cards.has_unhealthy)
                    and not self._passes_as_whole(share, cards)
                    # A scheduler that fills one card first can strand the last few.
                    and cards.cards[0][1] % share.cards == 0
                )
            if not is_exact:
                yield SHARED_GPUS

    def lack(self, node_index: NodeIndex, among: NodeSet, amount: int) -> DeviceLack:
        groups = [each for each, nodes in by_cards(self.sharer, node_index).items() if nodes & among]
        known = [each for each in groups if isinstance(each, Cards) and each.cards[0][1]]
        if known and all(map(self._lacks_label, known)):
            problem = (
                f"A pod asks for GPU memory, but no GPU node that it may use has the label {_MEMORY_LABEL}."
            )
            return DeviceLack(problem, "Ask for a fraction, or have the nodes labelled.")
        share = max(self.shares, key=lambda each: each.cards)
        counts = [each if isinstance(each, int) else sum(n for _, n in each.cards) for each in groups]
        if not (most := max(counts, default=0)):
            problem = "A pod asks for a share of a GPU, but no node that it may use has a card to share."
            return DeviceLack(problem, "Select other nodes, or have such a node added.")
        if share.cards > most:
            problem = f"A container asks for {share.cards} GPUs, each on a card of its own"
            return DeviceLack(
                f"{problem}, but no node that it may use has more than {most}.", f"Ask for {most} or fewer."
            )
        memory = max(each.memory for each in self.shares)
        largest = max((card.memory for each in known for card, _ in each.cards), default=memory)
        if memory > largest:
            problem = (
                f"A container asks for {memory} units of GPU memory, but the largest card has {largest}."
            )
            return DeviceLack(problem, f"Ask for {largest} or less on each card.")
        problem = "No node that a pod may use has enough cards with the memory and cores that it asks for."
        return DeviceLack(problem, "Ask for less of each card, or for fewer cards.")
