"""All of a cluster's devices, sorted into a few models so that no question costs a step for each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from webhook.fit.devices import cel
from webhook.fit.devices.claims import DeviceId
from webhook.fit.devices.selector_cost import BoundedSelector
from webhook.fit.devices.slices import (
    CAVEAT,
    DRIVER,
    IS_REMOTE,
    REUSABLE,
    UNREAD,
    Slice,
    Trait,
    TraitValues,
)
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.node_index import NodeIndex

Models = int
"""One bit for each model of an `Inventory`. Devices are of one model if no trait that is kept differs."""
Counts = tuple[tuple[int, int], ...]
"""Some devices: each model's number, and how many there are of it."""
_Layout = tuple[tuple[Trait, ...], tuple[TraitValues, ...]]

PLENTY = 2**20
"""As many as any gang could use."""
UNPUBLISHED = 0
"""The model of the devices that a driver has yet to list. They match every selector."""

# The traits that differ most, such as a GPU's UUID, are left unread until there are no more models than this.
_MAX_MODELS = 512
_MAX_SELECTORS = 512


class Matches(Struct, frozen=True, gc=False):
    """What one selector makes of the models."""

    possible: Models
    unsure: Models
    """Those of `possible` for which it couldn't be evaluated."""
    failing: Models = 0
    """Those on which it fails, for lack of a trait."""
    lacking: str = ""
    """One such trait."""

    @property
    def always_fails(self) -> bool:
        """It fails on some devices, and matches none of the others."""
        return bool(self.failing) and not self.possible


def _current(slices: Iterable[Slice]) -> list[Slice]:
    """Only a pool's highest generation counts. A scheduler may look no further than one node for that."""
    pools: dict[tuple[str, str, str], list[Slice]] = {}
    for each in slices:
        pool = pools.setdefault((each.driver, each.pool, each.node), [])
        if pool and each.generation > pool[0].generation:
            pool.clear()
        if not pool or each.generation == pool[0].generation:
            pool.append(each)
    return [each for pool in pools.values() for each in pool]


def _awaiting_more(slices: Sequence[Slice]) -> set[str]:
    """The nodes that have a part of a pool which is incomplete."""
    parts = [each for each in slices if each.slices_in_pool > 1]
    listed = Counter((each.driver, each.pool, each.generation) for each in parts)
    return {
        each.node for each in parts if listed[each.driver, each.pool, each.generation] < each.slices_in_pool
    }


def _without(layout: _Layout, unread: set[Trait]) -> _Layout:
    traits, values = layout
    kept = (
        tuple([each and UNREAD for each in column]) if trait in unread else column
        for trait, column in zip(traits, values, strict=True)
    )
    return traits, tuple(kept)


def _rows(layout: _Layout) -> Iterator[tuple[tuple[Trait, ...], TraitValues]]:
    return ((layout[0], row) for row in zip(*layout[1], strict=True))


def _layouts(slices: Sequence[Slice]) -> dict[_Layout, list[Slice]]:
    """The slices, by what their devices are like once the most varied traits are left unread."""
    by_traits: dict[tuple[Trait, ...], list[Slice]] = defaultdict(list)
    for each in slices:
        by_traits[each.traits].append(each)
    variety: Counter[Trait] = Counter()
    for traits, alike in by_traits.items():
        for trait, columns in zip(traits, zip(*(each.values for each in alike), strict=True), strict=True):
            variety[trait] += len(set[str | None]().union(*set(columns)) if trait.section else ())
    most_varied = [trait for trait, _ in variety.most_common() if trait.section]
    unread = {trait for trait in most_varied if variety[trait] > _MAX_MODELS}
    found: dict[_Layout, list[Slice]] = defaultdict(list)
    for traits, alike in by_traits.items():
        kept = [at for at, trait in enumerate(traits) if trait not in unread]
        gone = [at for at, trait in enumerate(traits) if trait in unread]
        groups: dict[object, list[Slice]] = defaultdict(list)
        for each in alike:
            values = each.values
            # Of an unread trait, all that matters is which devices have it.
            gaps = [tuple(map(bool, values[at])) for at in gone if None in values[at]]
            groups[*[values[at] for at in kept], *gaps].append(each)
        for group in groups.values():
            found[_without((traits, group[0].values), unread)] += group
    for trait in (each for each in most_varied if each not in unread):
        if len({row for layout in found for row in _rows(layout)}) <= _MAX_MODELS:
            break
        coarser: dict[_Layout, list[Slice]] = defaultdict(list)
        for layout, group in found.items():
            coarser[_without(layout, {trait})] += group
        found = coarser
    return found


class Inventory:
    """It is made once, and again only after a slice has changed."""

    def __init__(self, slices: Iterable[Slice]) -> None:
        current = _current(slices)
        incomplete = _awaiting_more(current)
        numbers: dict[tuple[tuple[Trait, ...], TraitValues], int] = {((), ()): UNPUBLISHED}
        self._slices: list[tuple[tuple[int, ...], list[Slice]]] = []
        self._on_node: dict[str, tuple[int, ...]] = defaultdict(tuple)
        for layout, alike in _layouts(current).items():
            of_each = tuple([numbers.setdefault(row, len(numbers)) for row in _rows(layout)])
            self._slices.append((of_each, alike))
            for each in alike:
                self._on_node[each.node] += of_each
        for node in incomplete:
            self._on_node[node] += (UNPUBLISHED,)
        self._remote = self._on_node.pop("", ())
        self.models = [
            {trait: value for trait, value in zip(*row, strict=True) if value is not None} for row in numbers
        ]
        self.everything: Models = (1 << len(numbers)) - 1
        if not incomplete:
            self.everything &= ~(1 << UNPUBLISHED)
        self.remote = self.having(IS_REMOTE) | 1 << UNPUBLISHED
        """Those that may serve pods on several nodes."""
        self.countless = self.having(REUSABLE) | 1 << UNPUBLISHED
        """Those of which one may serve any number of claims."""
        self._traits = frozenset(trait for model in self.models for trait in model)
        self._matches: dict[str, tuple[int, Matches | None]] = {}
        self._values: dict[Trait, dict[str, Models]] = {}

    def having(self, trait: Trait) -> Models:
        return union(1 << at for at, model in enumerate(self.models) if trait in model)

    def by_value(self, trait: Trait) -> dict[str, Models]:
        if trait not in self._traits:
            return {}
        if trait not in self._values:
            found = self._values[trait] = {}
            for at, model in enumerate(self.models):
                if trait in model:
                    found[model[trait]] = found.get(model[trait], 0) | 1 << at
        return self._values[trait]

    def doubts(self, models: Models) -> list[str]:
        """Why counting these devices gives only an upper bound."""
        found = [words[1:] for words, those in self.by_value(CAVEAT).items() if those & models]
        if models & 1 << UNPUBLISHED:
            return [*found, "devices in a pool that is incomplete"]
        found += ["devices that allow multiple allocations"] * bool(models & self.countless)
        return found + ["devices that several nodes can reach"] * bool(models & self.remote)

    def counted(self, models: Iterable[int]) -> Counts:
        counts = sorted(Counter(models).items())
        return tuple([(model, PLENTY if self.countless >> model & 1 else count) for model, count in counts])

    def on_node(self, name: str) -> Counts:
        """A device that isn't on one node counts for every node."""
        return self.counted(self._on_node.get(name, ()) + self._remote)

    def by_node(self, node_index: NodeIndex) -> dict[Counts, NodeSet]:
        alike: dict[tuple[int, ...], NodeSet] = defaultdict(int)
        for position, name in enumerate(node_index.names(node_index.everything)):
            alike[self._on_node.get(name, ())] |= 1 << position
        found: dict[Counts, NodeSet] = defaultdict(int)
        for models, nodes in alike.items():
            found[self.counted(models + self._remote)] |= nodes
        return found

    @cached_property
    def totals(self) -> Counts:
        return self.counted(model for its in (*self._on_node.values(), self._remote) for model in its)

    @cached_property
    def _pools(self) -> dict[tuple[str, str], list[tuple[Slice, tuple[int, ...]]]]:
        found = defaultdict(list)
        for of_each, alike in self._slices:
            for each in alike:
                found[each.driver, each.pool].append((each, of_each))
        return found

    def find(self, device: DeviceId) -> tuple[str, int] | None:
        """Its node, which may be blank, and its model."""
        for each, of_each in self._pools.get((device.driver, device.pool), ()):
            if device.name in each.names:
                return each.node, of_each[each.names.index(device.name)]
        return None

    def matches(self, selector: BoundedSelector, most_steps: int) -> tuple[int, Matches | None]:
        """The steps that it takes, and None if that is too many or it doesn't compile.

        A result that was kept costs as much, or a verdict would depend on the reviews before it.
        """
        steps, found = self._matches.get(selector.source, (0, None))
        if not steps or (found is None and steps <= most_steps):
            if len(self._matches) >= _MAX_SELECTORS:
                self._matches.clear()
            steps, found = self._matches[selector.source] = self._evaluated(selector, most_steps)
        return steps, found if steps <= most_steps else None

    def _evaluated(self, selector: BoundedSelector, most_steps: int) -> tuple[int, Matches | None]:
        named = {each for each in self._traits if each.name in selector.words}
        seen = sorted(self._traits if selector.sees_all else named | {DRIVER})
        views: dict[tuple[tuple[Trait, str], ...], Models] = defaultdict(int)
        unsure = self.everything & 1 << UNPUBLISHED
        for at, model in enumerate(self.models[1:], 1):
            if any(model.get(each) == UNREAD for each in named):
                unsure |= 1 << at
            else:
                views[tuple([(each, model[each]) for each in seen if each in model])] |= 1 << at
        each_view = selector.steps_for_a_device + 2 * len(seen)
        steps = selector.steps_to_compile + len(self.models) * (1 + len(seen) // 2) + len(views) * each_view
        if steps > most_steps:
            return steps, None
        outcomes = cel.evaluate(selector.source, views) if views else []
        if outcomes is None:
            return steps, Matches(self.everything, self.everything)
        by_outcome: dict[cel.Evaluation, Models] = defaultdict(int)
        for outcome, models in zip(outcomes, views.values(), strict=True):
            by_outcome[outcome] |= models
        unsure |= by_outcome[None]
        lacking = [each for each in by_outcome if isinstance(each, str)]
        failing = union(by_outcome[each] for each in lacking)
        return steps, Matches(by_outcome[True] | unsure, unsure, failing, "".join(lacking[:1]))
