"""Who has the claimed devices and the shared cards today. It tells busy devices from missing ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from webhook.diagnosis.today import Today
from webhook.fit.devices.cards import BY_FRACTION, SHARED_GPUS, CardPlaces, shares_of, whole_gpus_in
from webhook.fit.devices.claimed import BundlePlaces, Claimed
from webhook.fit.devices.claims import DEVICE_CLAIM, DeviceClaim
from webhook.fit.devices.resources import DeviceResource
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.objects import Node
from webhook.fit.verdicts import Fate, Holder, Holding
from webhook.jobs.pod import POD
from webhook.model.cards import CardUse
from webhook.model.quantity import ONE
from webhook.model.record import Key
from webhook.model.shape import Pod
from webhook.plan.devices import SharesCards

_Taken = dict[str, list[tuple[Holding, Any]]]
"""By a node's name: each of its devices or shares that is taken, and by whom."""


class DeviceUse(Struct, frozen=True):
    holdings: Sequence[tuple[str, Holding]]
    """Each with its node's name."""
    doubts: tuple[str, ...]
    """What more may be taken than the holdings show."""


def _holding(claim: DeviceClaim, today: Today) -> Holding:
    """A claim keeps its devices until the last of its pods has gone."""
    meta = claim.meta
    itself = today.by_itself(claim)
    found = []
    for name in claim.status.pods:
        pod = today.lookups.peek((POD, meta.namespace, name)) if name else None
        if not isinstance(pod, Pod):
            found.append(Holding(itself, Fate.MAY_END, {}))
        else:
            held = today.holding(pod, {})
            found.append(replace(held, fate=Fate.ENDS) if pod.meta.finished else held)
    return max(found, key=lambda each: each.fate, default=Holding(itself, Fate.MAY_END, {}))


def _claimed_devices(resource: Claimed, today: Today, spared: frozenset[Key]) -> _Taken:
    taken: _Taken = defaultdict(list)
    for claim in today.everywhere(DEVICE_CLAIM, DeviceClaim):
        if claim.status.devices and claim.meta.key not in spared:
            holding = _holding(claim, today)
            for node, model in filter(None, map(resource.inventory.find, claim.status.devices)):
                taken[node].append((holding, model))
    return taken


def _card_uses(resource: CardPlaces, pod: Pod, node: Node, today: Today) -> Sequence[CardUse] | None:
    """None if it has a share, and nothing says of which card."""
    uses = pod.status.cards
    if resource.sharer is not BY_FRACTION:
        return uses or (None if node.cards and shares_of(resource.sharer, pod.template.size) else ())
    scheduler = today.policy.scheduler_of(pod.template)
    if isinstance(scheduler, SharesCards) and (share := scheduler.card_share(pod.template)):
        return [CardUse(each.card, resource.used(node, share.value)) for each in uses] or None
    # KAI keeps each shared card with a pod of its own, which requests the card and uses none of it.
    return () if uses else [CardUse("")] * whole_gpus_in(pod.template.size.requests)


def _amounts(
    resource: DeviceResource, node: Node, taken: Sequence[tuple[Holding, Any]]
) -> Iterator[tuple[str, Holding]]:
    """Each holder has what it leaves fewer than those that stay longer, so any fate's supply is exact."""
    by_holder: dict[Holder, tuple[Holding, list[Any]]] = {}
    for holding, part in sorted(taken, key=lambda each: (-each[0].fate, *each[0].holder.key[1:])):
        by_holder.setdefault(holding.holder, (holding, []))[1].append(part)
    so_far: list[Any] = []
    before = resource.left(node, so_far)
    for holding, parts in by_holder.values():
        so_far += parts
        left = resource.left(node, so_far)
        if left < before:
            yield node.meta.name, replace(holding, amounts={resource: (before - left) * ONE})
        before = min(left, before)


def _use_of(resource: DeviceResource, empty: NodeIndex, today: Today, spared: frozenset[Key]) -> DeviceUse:
    nodes = {node.meta.name: node for node in empty.members(empty.having(resource, ONE))}
    taken: _Taken = defaultdict(list)
    doubts: dict[str, None] = {}
    if isinstance(resource, Claimed):
        taken = today.once((Claimed, spared), partial(_claimed_devices, resource, today, spared))
    elif isinstance(resource, CardPlaces):
        for pod in (pod for pod in today.pods() if pod.status.node in nodes):
            if (uses := _card_uses(resource, pod, nodes[pod.status.node], today)) is None:
                doubts[SHARED_GPUS] = None
            taken[pod.status.node] += [(today.holding(pod, {}), each) for each in uses or ()]
    holdings = [
        each for name in taken if name in nodes for each in _amounts(resource, nodes[name], taken[name])
    ]
    return DeviceUse(holdings, tuple(doubts))


def device_use(
    resources: Sequence[DeviceResource],
    empty: NodeIndex,
    today: Today,
    own: frozenset[Key],
    shared: frozenset[Key],
) -> DeviceUse:
    """`own` and `shared` are the claims of the waiting pods. What those have, they need no second time."""
    found = []
    for resource in resources:
        spared = own | shared if isinstance(resource, BundlePlaces) and resource.is_shared else own
        work = partial(_use_of, resource, empty, today, spared)
        found.append(today.once((DeviceUse, resource, spared), work))
    doubts = tuple(dict.fromkeys(doubt for each in found for doubt in each.doubts))
    return DeviceUse([holding for each in found for holding in each.holdings], doubts)
