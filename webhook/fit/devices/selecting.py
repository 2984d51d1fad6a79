"""Which of the cluster's devices a request selects, with a bound on one decision's work."""

from functools import cached_property

from msgspec import Struct

from webhook.fit.devices.claims import DEVICE_CLASS, DeviceChoice, DeviceClass
from webhook.fit.devices.inventory import Inventory, Matches, Models
from webhook.fit.devices.selector_cost import read_selector
from webhook.fit.devices.slices import SLICE, Slice
from webhook.plan.context import Context
from webhook.store.lookups import Lookups

# A step takes about a microsecond. A real selector takes about 1,000, or 20,000 if every device differs.
_MAX_STEPS = 60_000


class Selected(Struct, frozen=True, gc=False):
    of_class: Models
    matches: Matches
    """Of the class's selectors and the request's together."""


def inventory_of(lookups: Lookups) -> Inventory | None:
    """None if the slices can't be read."""
    return lookups.summary(SLICE, Slice, Inventory, Inventory.updated) if lookups.knows_all(SLICE) else None


class DeviceSelecting:
    def __init__(self, lookups: Lookups) -> None:
        self._lookups = lookups
        self._steps_left = _MAX_STEPS
        self._matches: dict[str, Matches] = {}

    @cached_property
    def inventory(self) -> Inventory | None:
        return inventory_of(self._lookups)

    def affords(self, steps: int) -> bool:
        self._steps_left -= steps
        return self._steps_left >= 0

    @property
    def is_spent(self) -> bool:
        return self._steps_left < 0

    def _of_one(self, expression: str, inventory: Inventory) -> Matches:
        if expression not in self._matches:
            found = None
            if self.affords(1 + len(expression)) and (selector := read_selector(expression)):
                steps, found = inventory.matches(selector, self._steps_left)
                # One that is refused has cost only a look at the models.
                self._steps_left -= steps if found else 8 * len(inventory.models)
            self._matches[expression] = found or Matches(inventory.everything, inventory.everything)
        return self._matches[expression]

    def _of_all(self, expressions: tuple[str, ...], so_far: Matches, inventory: Inventory) -> Matches:
        """A device meets the selectors in turn, until one rules it out."""
        for each in (self._of_one(expression, inventory) for expression in expressions):
            failing = each.failing & so_far.possible & ~so_far.unsure
            possible = so_far.possible & each.possible
            lacking = so_far.lacking or (each.lacking if failing else "")
            so_far = Matches(
                possible, (so_far.unsure | each.unsure) & possible, so_far.failing | failing, lacking
            )
        return so_far

    def selected(self, choice: DeviceChoice) -> Selected | None:
        """None if the slices can't be read, or there is no such class."""
        found = self._lookups.find((DEVICE_CLASS, "", choice.device_class), DeviceClass)
        if found is None or (inventory := self.inventory) is None:
            return None
        if not self.affords(2 + len(found.selectors) + len(choice.selectors)):
            return None
        of_class = self._of_all(found.selectors, Matches(inventory.everything, 0), inventory)
        return Selected(of_class.possible, self._of_all(choice.selectors, of_class, inventory))


def selecting_of(context: Context) -> DeviceSelecting:
    # The jobs in a wrapper share one bound on their work.
    context = context.outer or context
    if DeviceSelecting not in context.memo:
        context.memo[DeviceSelecting] = DeviceSelecting(context.lookups)
    selecting: DeviceSelecting = context.memo[DeviceSelecting]
    return selecting
