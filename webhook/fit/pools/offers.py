"""What one pool could do for identical pods: how many it could hold, or why it takes none."""

from collections.abc import Sequence
from enum import IntEnum

from msgspec import Struct

from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.objects import POOL_NAME
from webhook.fit.nodes.ports import Port
from webhook.fit.pools.labels import ABSENT, ANY, HOSTNAME, Labels, is_chosen_at_launch, labels_meeting
from webhook.fit.pools.machines import ANY_NUMBER, for_pods, machines_of, says_a_size
from webhook.fit.pools.objects import Pool
from webhook.model.needs import Apart, Constraint, Toleration, untolerated
from webhook.model.quantity import ONE, Resources
from webhook.store.lookups import Lookups


class Mismatch(IntEnum):
    """Why a pool takes none of the pods. It comes nearer to taking them with each."""

    OTHER_POOL = 0
    CONTRADICTED = 1
    UNDECLARED = 2
    SIZE = 3
    LIMIT = 4
    TAINT = 5
    NOT_READY = 6


class PoolRefusal(Struct, frozen=True, gc=False):
    pool: Pool
    mismatch: Mismatch
    key: str = ""
    """A label, a resource or a taint."""
    amount: int = 0
    constraint: Constraint | None = None
    labels_met: int = 0


class Offer(Struct, frozen=True, gc=False, kw_only=True):
    """Upper bounds for a pool's nodes, those that exist included."""

    pool: Pool
    labels: Labels
    """Of those that suit the pods."""
    pods: int
    limit: str
    """The pool's limit that gives `pods`, if any does."""
    nodes: int
    """For any pods, as are `totals`."""
    on_each_node: int
    """By their size alone."""
    totals: Resources


class Ask:
    """What identical pods need of a node, in the form that pools are compared with."""

    def __init__(
        self,
        requests: Resources,
        constraints: Sequence[Constraint],
        tolerations: tuple[Toleration, ...],
        apart: Sequence[Apart],
    ) -> None:
        self.requests, self.tolerations = requests, tolerations
        ports = (name for name, amount in requests.items() if isinstance(name, Port) and amount == ONE)
        self.alone_by: frozenset[object] = frozenset(
            (*ports, *(each for each in apart if each.topology_key == HOSTNAME))
        )
        """No two pods that have one of these share a node."""
        plain = [each for each in constraints if len(each.terms) == 1]
        labels = labels_meeting(requirement for each in plain for requirement in each.terms[0])
        # The pool's name comes first, since it tells the pool that was meant from the others.
        self.labels = dict(sorted(labels.items(), key=lambda each: each[0] != POOL_NAME))
        self.constraint_of = {key: each for each in plain for key in labels_meeting(each.terms[0])}
        self.choices = [
            (each, [labels_meeting(term) for term in each.terms])
            for each in constraints
            if len(each.terms) != 1
        ]
        requirements = (each for constraint in constraints for term in constraint.terms for each in term)
        self.steps = 8 + len(requests) + sum(2 + len(each.values) // 16 for each in requirements)
        """For each pool."""


def _narrowed(pool: Pool, labels: Labels, wanted: Labels) -> tuple[Labels, PoolRefusal | None]:
    narrowed = dict(labels)
    for met, (key, values) in enumerate(wanted.items()):
        own = labels.get(key)
        if own is None:
            own = ANY if not pool.declares_labels or is_chosen_at_launch(key) else ABSENT
        narrowed[key] = own & values
        if not narrowed[key].is_possible:
            mismatch = Mismatch.UNDECLARED if own is ABSENT and key not in labels else Mismatch.CONTRADICTED
            return labels, PoolRefusal(
                pool, Mismatch.OTHER_POOL if key == POOL_NAME else mismatch, key, 0, None, met
            )
    return narrowed, None


def nearest(refusals: Sequence[PoolRefusal]) -> PoolRefusal:
    def nearness(each: PoolRefusal) -> tuple[int, int, int, int]:
        stage = Mismatch.CONTRADICTED if each.mismatch is Mismatch.UNDECLARED else each.mismatch
        return stage, each.labels_met, -each.mismatch, each.amount

    return max(refusals, key=nearness)


def _selected(pool: Pool, ask: Ask) -> Labels | PoolRefusal:
    """The labels of a node that suits the pods. Each choice of terms is tried by itself, which may miss."""
    labels, refusal = _narrowed(pool, pool.labels, ask.labels)
    if refusal:
        return PoolRefusal(
            pool, refusal.mismatch, refusal.key, 0, ask.constraint_of[refusal.key], refusal.labels_met
        )
    for constraint, terms in ask.choices:
        tried = [_narrowed(pool, labels, term) for term in terms]
        if len(refusals := [refusal for _, refusal in tried if refusal]) == len(tried):
            best = nearest(refusals or [PoolRefusal(pool, Mismatch.CONTRADICTED)])
            return PoolRefusal(
                pool, best.mismatch, best.key, 0, constraint, len(ask.labels) + best.labels_met
            )
    return labels


def offer(pool: Pool, ask: Ask, node_index: NodeIndex, lookups: Lookups) -> Offer | PoolRefusal:
    labels = _selected(pool, ask)
    if isinstance(labels, PoolRefusal):
        return labels
    members = node_index.by_value(POOL_NAME).get(pool.name, 0) if pool.name else 0
    machines = suitable = machines_of(pool, pool.labels, members, node_index, lookups)
    if says_a_size(ask.labels):
        suitable = machines_of(pool, labels, members, node_index, lookups)
    on_each_node = ANY_NUMBER
    for resource, size in suitable.largest.items():
        if ask.requests.get(resource, 0) > size:
            return PoolRefusal(pool, Mismatch.SIZE, resource, suitable.sizes[resource])
        if resource in ask.requests:
            on_each_node = min(on_each_node, size // ask.requests[resource])
    pods, limit = min(suitable.most * (1 if ask.alone_by else on_each_node), ANY_NUMBER), suitable.limit
    totals = {name: size * machines.most for name, size in machines.largest.items() if machines.limit}
    for resource, amount in ask.requests.items():
        if resource in pool.limits:
            # A fast scale-up can overshoot a limit, and lowering one removes no node.
            stated = max(
                for_pods(resource, pool.limits[resource], members, node_index),
                node_index.total(resource, members) if members else 0,
            )
            totals[resource] = min(totals.get(resource, stated), stated)
            if stated // amount <= pods:
                pods, limit = stated // amount, resource
    if not pods:
        return PoolRefusal(pool, Mismatch.LIMIT, limit, pool.limits[limit])
    if taints := untolerated(pool.taints, ask.tolerations):
        return PoolRefusal(pool, Mismatch.TAINT, taints[0].key)
    if not pool.is_ready:
        return PoolRefusal(pool, Mismatch.NOT_READY)
    return Offer(
        pool=pool,
        labels=labels,
        pods=pods,
        limit=limit,
        nodes=machines.most,
        on_each_node=on_each_node,
        totals=totals,
    )
