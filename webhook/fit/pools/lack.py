"""Says why the pools don't help. It gives their names, limits and label keys, and never a label's value."""

from collections.abc import Sequence

from webhook.fit.devices.resources import MAY_BE_LISTED
from webhook.fit.nodes.bounds import Shortage
from webhook.fit.nodes.lack import MAY_GAIN_TOLERATION, Lack, size_shown
from webhook.fit.nodes.search import PodFit
from webhook.fit.nodes.ties import Implied, given
from webhook.fit.pools.fit import PoolShortage, Prospects
from webhook.fit.pools.growth import Growth
from webhook.fit.pools.machines import PARTLY_RESERVED
from webhook.fit.pools.objects import NODES
from webhook.fit.pools.offers import Mismatch, Offer, PoolRefusal, nearest
from webhook.model.quantity import ONE
from webhook.model.value import CERTAIN
from webhook.wording import clipped, counted, did_you_mean, format_quantity, listed, pods, quoted, sentence

_RESERVED = ", but some is kept for the system"
_FIXES = {
    Mismatch.OTHER_POOL: "Correct the pool's name.",
    Mismatch.CONTRADICTED: "Correct it, or have the pool allow it.",
    Mismatch.UNDECLARED: "Drop that label, or have the pool declare it.",
    Mismatch.SIZE: "Ask for less, or have the pool allow larger machines.",
    Mismatch.LIMIT: "Ask for less, or have the limit raised.",
    Mismatch.TAINT: "Add a toleration, if it may use that pool.",
    Mismatch.NOT_READY: "Have the pool repaired.",
}


def _amount(resource: str, amount: int) -> str:
    if resource == NODES:
        return "1 node" if amount == ONE else f"{amount // ONE} nodes"
    return f"{size_shown(resource, amount)} {clipped(resource)}"


def _titled(noun: str, names: Sequence[str]) -> str:
    return (
        f"{noun} {listed(names)} is capped" if len(names) == 1 else f"{noun}s {listed(names, 2)} are capped"
    )


def _groups_stop(growth: Growth) -> str:
    most = _amount(NODES, sum(each.most for each in growth.groups) * ONE)
    return f"{_titled('node group', [each.name for each in growth.groups])} at {most}"


def _nearest_pool(prospects: Prospects) -> PoolRefusal | None:
    named = [each for each in prospects.refusals if each.pool.name]
    return nearest(named) if named else None


def refused(prospects: Prospects, growth: Growth) -> str:
    """A clause, for pods that no pool takes."""
    if (refusal := _nearest_pool(prospects)) is None:
        return _groups_stop(growth)
    if refusal.mismatch is Mismatch.OTHER_POOL:
        return "no NodePool has the name that is selected"
    key, asked = refusal.key, prospects.ask.requests.get(refusal.key, 0)
    pod = f", and a pod asks for {size_shown(key, asked)}" if asked > refusal.amount else ""
    if asked == refusal.amount and key in PARTLY_RESERVED:
        pod = f", and a pod asks for all of that{_RESERVED}"
    said = {
        Mismatch.CONTRADICTED: f"rules out the pod's {quoted(key) if key else 'affinity'}",
        Mismatch.UNDECLARED: f"doesn't declare the label {quoted(key)}",
        Mismatch.SIZE: f"allows at most {_amount(key, refusal.amount)} per node{pod}",
        Mismatch.LIMIT: f"is capped at {_amount(key, refusal.amount)}{pod}",
        Mismatch.TAINT: f"has the taint {clipped(key)}",
        Mismatch.NOT_READY: "isn't ready",
    }[refusal.mismatch]
    is_alone = sum(each.mismatch is not Mismatch.OTHER_POOL for each in prospects.refusals) == 1
    pool = f"NodePool {clipped(refusal.pool.name)}"
    return f"{pool} {said}" if is_alone else f"{pool}, the closest match, {said}"


def lack_beside_pools(
    on_nodes: Lack, pod_fit: PodFit, prospects: Prospects, growth: Growth, field: str
) -> Lack:
    """For pods that fit no node and no pool. `field` is where the pod's size is written."""
    refusal = _nearest_pool(prospects)
    basis = growth.basis + (MAY_GAIN_TOLERATION if prospects.awaits_a_toleration else CERTAIN)
    if refusal is None:
        problem = f"{on_nodes.problem} No node can be added: {_groups_stop(growth)}."
        return Lack(on_nodes.field, problem, on_nodes.fix, basis + on_nodes.basis)
    # No change to a pool cures a claim that selects the wrong devices.
    if on_nodes.basis is MAY_BE_LISTED or (pod_fit.room_despite_taints and refusal.mismatch < Mismatch.TAINT):
        problem = f"{on_nodes.problem} NodePool {clipped(refusal.pool.name)} doesn't suit it either."
        return Lack(on_nodes.field, problem, on_nodes.fix, basis + on_nodes.basis)
    fix, constraint = _FIXES[refusal.mismatch], refusal.constraint
    if constraint and constraint.source:
        fix = f"It comes from {constraint.source}. {fix}"
    elif isinstance(constraint, Implied):
        fix, field = sentence(f"{constraint.filter.fix}, or have the pool changed"), constraint.field
    elif constraint:
        field = constraint.field or field
    if refusal.mismatch is Mismatch.OTHER_POOL and (wanted := prospects.ask.labels.get(refusal.key)):
        names = [each.name for each in growth.pools]
        fix = did_you_mean(min(wanted.listed, default=""), names).strip() or fix
    problem = f"A pod fits no node, and none can be added: {refused(prospects, growth)}."
    return Lack(
        field, problem, fix, basis + (MAY_GAIN_TOLERATION if pod_fit.room_despite_taints else CERTAIN)
    )


def _limits(offers: Sequence[Offer], growth: Growth) -> list[str]:
    by_limit: dict[str, dict[str, int]] = {}
    for each in (each for each in offers if each.pool.name):
        by_limit.setdefault(each.limit, {})[each.pool.name] = each.pool.limits[each.limit]
    clauses = [
        f"{_titled('NodePool', list(pools))} at {_amount(limit, sum(pools.values()))}"
        for limit, pools in by_limit.items()
    ]
    return clauses[:2] + [_groups_stop(growth)] * any(not each.pool.name for each in offers)


def _least_taken(found: PoolShortage, resource: str) -> int:
    prices = [(each.prospects.ask.requests.get(resource, 0), each.pods.floor) for each in found.parts]
    others = found.needed - sum(floor for _, floor in prices)
    return sum(price * floor for price, floor in prices) + others * min(prices)[0]


def _tied(short: Shortage) -> tuple[str, str]:
    gang = f"The gang's {short.needed} pods"
    if cause := short.filter:
        return f"{gang} must share a node{given(cause)}, and none can hold over {short.available}.", cause.fix
    key, values = quoted(short.topology_key), counted(short.available, "value")
    problem = f"{gang} each need another {key}, and the nodes and pools have only {values} of it."
    return problem, "loosen their anti-affinity"


def _way_to_more_nodes(found: PoolShortage) -> str:
    refusal = _nearest_pool(found.parts[0].prospects)
    is_broken = refusal is not None and refusal.mismatch is Mismatch.NOT_READY
    return "have the pool repaired" if is_broken else "have nodes added"


def shortage_beside_pools(found: PoolShortage, needed: int, growth: Growth) -> tuple[str, str]:
    """A sentence, and a clause for what an admin can do. The pools come first: a warning may be cut short."""
    if found.is_tied:
        return _tied(found.elsewhere)
    offers = [each for part in found.parts for each in part.prospects.offers]
    short, fix = found.elsewhere, "have the limit raised" if offers else _way_to_more_nodes(found)
    said = ", and ".join(_limits(offers, growth)) if offers else refused(found.parts[0].prospects, growth)
    if short.resource not in ("", "pods"):
        return sentence(f"{said}, and the other nodes have too little {clipped(short.resource)}"), fix
    limits = {each.limit for each in offers}
    if len(limits) == 1 and (limit := limits.pop()) != NODES and not short.available:
        stated = sum({each.pool.name: each.pool.limits[limit] for each in offers}.values())
        if (taken := _least_taken(found, limit)) > stated:
            return sentence(f"{said}, and the gang needs {format_quantity(limit, taken)}"), fix
        if taken == stated and limit in PARTLY_RESERVED:
            return sentence(f"{said}, and the gang needs all of that{_RESERVED}"), fix
    room = max(needed - (short.needed - short.available), 0)
    return sentence(f"{said}, so there is room for at most {room} of the gang's {pods(needed)}"), fix
