"""Each KAI queue's fair share of one resource: its quota first, and then a part of the rest by weight."""

from collections.abc import Callable, Sequence

from webhook.fit.nodes.objects import NODE, Node
from webhook.model.cards import WHOLE_GPUS
from webhook.model.quantity import ONE, Resources
from webhook.model.record import children_tag
from webhook.schedulers.kai.objects import QUEUE, KaiQueue
from webhook.schedulers.kai.sizes import GPU
from webhook.status.reader import Surroundings
from webhook.store.lookups import Lookups


def amount_in(requests: Resources, resource: str) -> int:
    """A queue counts the GPUs of all makers as one resource."""
    return (
        sum([requests.get(each, 0) for each in WHOLE_GPUS]) if resource == GPU else requests.get(resource, 0)
    )


def on_nodes(resource: str, around: Surroundings) -> int | None:
    """KAI leaves out the nodes that are cordoned or aren't ready. None if the nodes can't be read."""

    def in_all() -> int:
        usable = (each for each in around.everywhere(NODE, Node) if not each.status.passing_taints)
        return sum(amount_in(each.as_it_is().allocatable, resource) for each in usable)

    return around.once((on_nodes, resource), in_all) if around.knows_all(NODE, "") else None


def _divided(
    amount: int, queues: Sequence[KaiQueue], resource: str, wanted: dict[str, int]
) -> dict[str, int]:
    given = {each.meta.name: min(wanted[each.meta.name], each.quota.get(resource, amount)) for each in queues}
    oldest_first = sorted(queues, key=lambda each: (each.status.created, each.meta.uid))
    weights = {each.meta.name: each.weights.get(resource, 0) for each in oldest_first}
    # It hands out whole GPUs. The fractions are added up, and go to the queues that were closest to one more.
    unit, fractions = ONE if resource == GPU else 1, {}
    while (left := amount - sum(given.values())) > 0:
        wanting = {name: weight for name, weight in weights.items() if weight and given[name] < wanted[name]}
        parts = {name: left * weight // sum(wanting.values()) for name, weight in wanting.items()}
        is_left_over = any(given[name] + part > wanted[name] for name, part in parts.items())
        for name, part in parts.items():
            is_met = given[name] + part >= wanted[name]
            given[name] = wanted[name] if is_met else given[name] + part - part % unit
            fractions[name] = 0 if is_met else part % unit
        if not is_left_over:
            break
    for name in sorted(filter(fractions.get, fractions), key=lambda name: -fractions[name]):
        given[name] += max(min(unit, amount - sum(given.values())), 0)
    return given


class FairShares:
    def __init__(self, resource: str, total: int, requested: Callable[[str], int], lookups: Lookups) -> None:
        """`requested` is by a queue's name, for the pods in it and below it, with nodes or without."""
        self._resource, self._total, self._requested, self._lookups = resource, total, requested, lookups
        self._divisions: dict[tuple[str, str], dict[str, int]] = {}

    def of(self, queue: KaiQueue) -> int:
        if (level := (queue.parent, queue.pool)) not in self._divisions:
            # It also ends a cycle of parents.
            self._divisions[level] = {}
            lookups, resource = self._lookups, self._resource
            parent = lookups.find((QUEUE, "", queue.parent), KaiQueue) if queue.parent else None
            found = lookups.each(QUEUE, "", KaiQueue, children_tag(queue.parent) if queue.parent else "")
            siblings = [each for each in found if (each.parent, each.pool) == level]
            requested = ((each, self._requested(each.meta.name)) for each in siblings)
            wanted = {each.meta.name: min(its, each.limit.get(resource, its)) for each, its in requested}
            amount = self.of(parent) if parent else self._total
            self._divisions[level] = _divided(amount, siblings, resource, wanted)
        return self._divisions[level].get(queue.meta.name, 0)
