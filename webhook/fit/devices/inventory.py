"""All of a cluster's devices, sorted into a few models so that no question costs a step for each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import compress, count, repeat, starmap, zip_longest
from operator import is_not

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.devices import cel
from webhook.fit.devices.claims import DeviceId
from webhook.fit.devices.layouts import AWAITED, MAX_MODELS, Layout, Layouts, Row, without
from webhook.fit.devices.selector_cost import BoundedSelector
from webhook.fit.devices.slices import CAVEAT, DRIVER, IS_REMOTE, REUSABLE, UNREAD, Slice, Trait
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.grouping import grouped, regrouped
from webhook.fit.nodes.node_index import NodeIndex
from webhook.model.record import Key

Models = int
"""One bit for each model of an `Inventory`. Devices are of one model if no trait that is kept differs."""
Counts = tuple[tuple[int, int], ...]
"""Some devices: each model's number, and how many there are of it."""
_OnNode = tuple[Layout, ...]

PLENTY = 2**20
"""As many as any gang could use."""
UNPUBLISHED = 0
"""The model of the devices that a driver has yet to list. They match every selector."""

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


def _as_models(layouts: Layouts) -> dict[Row, Row]:
    """The model of each row. The most varied traits are left unread until there are few enough models."""
    models = {row: row for layout in layouts.uses if layout is not AWAITED for row in layout.rows}
    for trait in layouts.most_varied():
        if len(distinct := set(models.values())) <= MAX_MODELS:
            break
        coarser = {model: without(model, (trait,)) for model in distinct}
        models = {row: coarser[model] for row, model in models.items()}
    return models


class _Placed(Struct, frozen=True, gc=False):
    """The nodes of one index by their slices, from which the same is worked out for the next."""

    names: Sequence[str] = ()
    on_node: Mapping[str, _OnNode] = {}
    groups: dict[_OnNode, NodeSet] = {}
    touched: frozenset[str] = frozenset()
    """The nodes whose slices have changed since."""


class Inventory:
    """Its devices never change. `updated` gives the next one."""

    def __init__(self, slices: Iterable[Slice]) -> None:
        self._placed = _Placed()
        self._change(Layouts(), {each.meta.name: each for each in slices})

    def updated(self, changes: Mapping[Key, Slice | None]) -> "Inventory":
        """None stands for a slice that is gone."""
        by_name = {name: each for (_, _, name), each in changes.items()}
        try:
            layouts = self._unspent_layouts.pop()
        except IndexError:
            return Inventory(filter(None, (self._slices | by_name).values()))
        later = copy(self)
        vars(later).pop("totals", None)
        later._change(layouts, by_name)
        return later

    def _change(self, layouts: Layouts, changes: Mapping[str, Slice | None]) -> None:
        before = set(layouts.uses) or None
        touched = self._placed.touched.union(layouts.change(changes))
        is_of_use = len(touched) < len(self._placed.names)
        self._placed = replace(self._placed, touched=touched) if is_of_use else _Placed()
        self._unspent_layouts = [layouts]
        """They are changed in place, so only one update can have them. Another starts afresh."""
        self._slices, self._pools = layouts.slices.copy(), layouts.by_pool.copy()
        self._on_node, self._uses = layouts.by_node.copy(), layouts.uses.copy()
        self._remote = self._on_node.pop("", ())
        # Most slices that come and go are like others, and what selectors match then stays as it is.
        if layouts.uses.keys() != before:
            self._number_the_models(layouts)

    def _number_the_models(self, layouts: Layouts) -> None:
        model_of = _as_models(layouts) | {AWAITED.rows[0]: AWAITED.rows[0]}
        numbers = {AWAITED.rows[0]: UNPUBLISHED}
        self._models_of = {
            layout: tuple([numbers.setdefault(model_of[row], len(numbers)) for row in layout.rows])
            for layout in self._uses
        }
        self.models = [
            {trait: value for trait, value in zip(*row, strict=True) if value is not None} for row in numbers
        ]
        self.everything: Models = (1 << len(numbers)) - 1
        if AWAITED not in self._uses:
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

    def _counted(self, layouts: Iterable[tuple[Layout, int]]) -> Counts:
        """Each comes with the number of slices that have it."""
        counts: dict[int, int] = defaultdict(int)
        for layout, times in layouts:
            for model in self._models_of[layout]:
                counts[model] += times
        return tuple(
            [(model, PLENTY if self.countless >> model & 1 else counts[model]) for model in sorted(counts)]
        )

    def _with_remote(self, own: _OnNode) -> Counts:
        """A device that isn't on one node counts for every node."""
        return self._counted((layout, 1) for layout in own + self._remote)

    def on_node(self, name: str) -> Counts:
        return self._with_remote(self._on_node.get(name, ()))

    def by_node(self, node_index: NodeIndex) -> dict[Counts, NodeSet]:
        last, names = self._placed, node_index.node_names
        if last.names:
            changed = {
                node_index.position_of[name] for name in last.touched if name in node_index.position_of
            }
            if names is not last.names:
                changed.update(compress(count(), starmap(is_not, zip_longest(last.names, names))))
            before = {at: last.on_node.get(last.names[at], ()) for at in changed if at < len(last.names)}
            after = {at: self._on_node.get(names[at], ()) for at in changed if at < len(names)}
            groups = regrouped(last.groups, before, after)
        else:
            groups = grouped(map(self._on_node.get, names, repeat(())))
        self._placed = _Placed(names, self._on_node, groups)
        found: dict[Counts, NodeSet] = defaultdict(int)
        for own, nodes in groups.items():
            found[self._with_remote(own)] |= nodes
        return found

    @cached_property
    def totals(self) -> Counts:
        return self._counted(self._uses.items())

    def find(self, device: DeviceId) -> tuple[str, int] | None:
        """Its node, which may be blank, and its model."""
        for each in self._pools.get((device.driver, device.pool), ()):
            if device.name in (names := each.slice.names):
                return each.slice.node, self._models_of[each.layout][names.index(device.name)]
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
