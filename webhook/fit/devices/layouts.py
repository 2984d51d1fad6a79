"""Sorts slices by what their devices are like. A change costs steps only for the slices that it touches."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from webhook.fit.devices.slices import UNREAD, Slice, Trait, TraitValues

Row = tuple[tuple[Trait, ...], TraitValues]
"""One device's traits, and its value for each."""
PoolId = tuple[str, str]
"""A driver, and the name of one of its pools."""

# The traits that differ most, such as a GPU's UUID, are left unread until there are no more models than this.
MAX_MODELS = 512


class Layout(Struct, frozen=True, eq=False):
    """The devices of a slice, without the traits that are left unread. Like slices share one."""

    rows: tuple[Row, ...]


AWAITED = Layout((((), ()),))
"""Stands for what a driver has yet to list of a pool."""


class Listed(Struct, frozen=True, gc=False):
    """A slice that counts."""

    slice: Slice
    layout: Layout
    is_incomplete: bool
    """Its pool lacks some of its slices."""

    @property
    def layouts(self) -> tuple[Layout, ...]:
        return (self.layout, AWAITED) if self.is_incomplete else (self.layout,)


def _current(pool: Sequence[Slice]) -> Sequence[Slice]:
    """Only a pool's highest generation counts. A scheduler may look no further than one node for that."""
    if not pool[1:]:
        return pool
    highest = {each.node: each.generation for each in sorted(pool, key=lambda each: each.generation)}
    return [each for each in pool if each.generation == highest[each.node]]


def without(row: Row, unread: Collection[Trait]) -> Row:
    """Of an unread trait, all that matters is whether a device has it."""
    return row[0], tuple(
        [value and UNREAD if trait in unread else value for trait, value in zip(*row, strict=True)]
    )


def _by_traits(slices: Iterable[Slice]) -> dict[tuple[Trait, ...], list[Slice]]:
    # Like slices share their tuple of traits, and its id is much quicker to hash.
    alike: dict[int, list[Slice]] = defaultdict(list)
    for each in slices:
        alike[id(each.traits)].append(each)
    found: dict[tuple[Trait, ...], list[Slice]] = defaultdict(list)
    for those in alike.values():
        found[those[0].traits] += those
    return found


class Layouts:
    """It is changed in place. Whoever needs what it holds now has to copy that."""

    def __init__(self) -> None:
        self.by_pool: dict[PoolId, tuple[Listed, ...]] = {}
        self.by_node: dict[str, tuple[Layout, ...]] = {}
        """Those that aren't on one node are under the blank name."""
        self.uses: Counter[Layout] = Counter()
        self.slices: dict[str, Slice] = {}
        self._pools: dict[PoolId, tuple[Slice, ...]] = {}
        """With the slices of older generations."""
        self._values: dict[Trait, Counter[str | None]] = defaultdict(Counter)
        self._unread: set[Trait] = set()
        self._known: dict[tuple[Row, ...], Layout] = {}

    def most_varied(self) -> list[Trait]:
        variety = {trait: len(values) - (None in values) for trait, values in self._values.items()}
        return sorted(variety, key=lambda trait: (-variety[trait], trait))

    def change(self, changes: Mapping[str, Slice | None]) -> set[str]:
        """By name, with None for a slice that is gone. Returns the nodes whose layouts may have changed."""
        current = {pool: _current(self._pools.get(pool, ())) for pool in self._store(changes)}
        gone = [each for pool in current for each in self.by_pool.pop(pool, ())]
        self._count_values((each.slice for each in gone), -1)
        self._count_values((each for slices in current.values() for each in slices), 1)
        unread = {
            trait for trait, values in self._values.items() if len(values) - (None in values) > MAX_MODELS
        }
        if unread != self._unread:
            current |= {pool: [each.slice for each in listed] for pool, listed in self.by_pool.items()}
            gone += [each for listed in self.by_pool.values() for each in listed]
            self._unread = unread
        for each in gone:
            self._take_off(each)
        layout_of = dict(self._layouts(each for slices in current.values() for each in slices))
        for pool, slices in current.items():
            if slices:
                self._list(pool, slices, layout_of)
        # Only now, so that a slice which comes back as it was keeps its layout.
        for layout in {layout for each in gone for layout in each.layouts if not self.uses[layout]}:
            del self.uses[layout]
            self._known.pop(layout.rows, None)
        return {each.slice.node for each in gone} | {each.node for its in current.values() for each in its}

    def _store(self, changes: Mapping[str, Slice | None]) -> dict[PoolId, None]:
        """Returns the pools that have changed."""
        pools, touched = self._pools, dict[PoolId, None]()
        for name, new in changes.items():
            if old := self.slices.pop(name, None):
                touched[pool := (old.driver, old.pool)] = None
                if kept := tuple([each for each in pools.pop(pool) if each is not old]):
                    pools[pool] = kept
            if new:
                touched[pool := (new.driver, new.pool)] = None
                self.slices[name], pools[pool] = new, (*pools.get(pool, ()), new)
        return touched

    def _count_values(self, slices: Iterable[Slice], sign: int) -> None:
        for traits, alike in _by_traits(slices).items():
            for trait, columns in zip(
                traits, zip(*(each.values for each in alike), strict=True), strict=True
            ):
                if not trait.section:
                    continue
                counts = self._values[trait]
                for column, times in Counter(columns).items():
                    for value in column:
                        if count := counts.get(value, 0) + sign * times:
                            counts[value] = count
                        else:
                            counts.pop(value)
                if not counts:
                    del self._values[trait]

    def _layouts(self, slices: Iterable[Slice]) -> Iterator[tuple[int, Layout]]:
        """Each with the id of its slice."""
        for traits, alike in _by_traits(slices).items():
            kept = [at for at, trait in enumerate(traits) if trait not in self._unread]
            unread = [at for at, trait in enumerate(traits) if trait in self._unread]
            found: dict[object, Layout] = {}
            for each in alike:
                values = each.values
                gaps = [(at, *map(bool, values[at])) for at in unread if None in values[at]]
                if (layout := found.get(key := (*[values[at] for at in kept], *gaps))) is None:
                    rows = tuple([without((traits, row), self._unread) for row in zip(*values, strict=True)])
                    layout = found[key] = self._known.setdefault(rows, Layout(rows))
                yield id(each), layout

    def _list(self, pool: PoolId, slices: Sequence[Slice], layout_of: Mapping[int, Layout]) -> None:
        generations = [each.generation for each in slices if each.slices_in_pool > 1]
        self.by_pool[pool] = listed = tuple(
            [
                Listed(
                    each,
                    layout_of[id(each)],
                    each.slices_in_pool > 1 and generations.count(each.generation) < each.slices_in_pool,
                )
                for each in slices
            ]
        )
        for each in listed:
            self.by_node[each.slice.node] = self.by_node.get(each.slice.node, ()) + each.layouts
            for layout in each.layouts:
                self.uses[layout] += 1

    def _take_off(self, listed: Listed) -> None:
        left = list(self.by_node.pop(listed.slice.node))
        for layout in listed.layouts:
            left.remove(layout)
            self.uses[layout] -= 1
        if left:
            self.by_node[listed.slice.node] = tuple(left)
