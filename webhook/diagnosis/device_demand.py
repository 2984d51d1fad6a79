"""What today's allocations add to a stored job's demand."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from webhook.diagnosis.device_use import device_use
from webhook.diagnosis.node_demand import StoredDemand
from webhook.diagnosis.phrases import refusal_in
from webhook.diagnosis.source import EVERYWHERE
from webhook.diagnosis.today import Today
from webhook.fit.devices.claimed import Claimed
from webhook.fit.devices.claims import DEVICE_CLAIM, DeviceClaim
from webhook.fit.devices.resolving import title_of
from webhook.fit.devices.selecting import selecting_of
from webhook.fit.nodes.demand import NodeDemand, PodSet
from webhook.fit.nodes.fit import pod_fit_of
from webhook.fit.nodes.fitting import Fitting
from webhook.fit.nodes.ties import Implied
from webhook.fit.nodes.today import UsedNodes
from webhook.fit.nodes.with_devices import device_resources, of_shared_claim
from webhook.jobs.pod import POD
from webhook.model.claims import ClaimRef
from webhook.model.event import Event
from webhook.model.needs import NODE_NAME
from webhook.model.selector import Requirement
from webhook.status.cause import Cause, unsettled
from webhook.status.family import Family
from webhook.wording import capitalized

_CLAIM_NOT_MADE = "FailedResourceClaimCreation"


def _allocated(name: str, family: Family, today: Today) -> DeviceClaim | None:
    claim = today.lookups.peek((DEVICE_CLAIM, family.namespace, name))
    return claim if isinstance(claim, DeviceClaim) and claim.status.devices else None


def _shared_claims(demand: NodeDemand, family: Family, today: Today) -> Iterator[DeviceClaim]:
    names = {
        ref.value for each in demand.pod_sets for ref in each.role.template.needs.claims if ref.is_shared
    }
    return filter(None, (_allocated(name, family, today) for name in sorted(names)))


def _on_node(ref: ClaimRef, node: str) -> Implied:
    problem = f"{capitalized(title_of(ref))} has its devices on a node that the pod can't use."
    terms = ((Requirement(NODE_NAME, "In", (node,)),),)
    return Implied(terms, ref.field, filter=of_shared_claim(ref), problem=problem)


def _kept_to(demand: NodeDemand, nodes: Mapping[str, str]) -> NodeDemand:
    """`nodes` are by the name of a claim."""

    def kept(pods: PodSet) -> PodSet:
        refs = [ref for ref in pods.role.template.needs.claims if ref.is_shared and ref.value in nodes]
        if not (refs and pods.route):
            return pods
        implied = (*pods.route.implied, *(_on_node(ref, nodes[ref.value]) for ref in refs))
        return replace(pods, route=replace(pods.route, implied=implied))

    return replace(demand, pod_sets=list(map(kept, demand.pod_sets))) if nodes else demand


def where_claims_are(stored: StoredDemand, family: Family, fitting: Fitting, today: Today) -> StoredDemand:
    """A shared claim that has devices keeps its pods to their node, until its last pod has gone."""
    claims = list(_shared_claims(stored.enough, family, today))
    if not claims or (inventory := selecting_of(fitting.plan.context).inventory) is None:
        return stored
    found = ((claim, inventory.find(device)) for claim in claims for device in claim.status.devices)
    nodes = {claim.meta.name: place[0] for claim, place in found if place and place[0]}
    staying = {pod.meta.name for pod in family.active if pod.bound} if stored.enough.asker else set()
    lasting = {
        name: nodes[name]
        for claim in claims
        if (name := claim.meta.name) in nodes and not staying.isdisjoint(claim.status.pods)
    }
    return replace(
        stored,
        enough=_kept_to(stored.enough, nodes),
        least=_kept_to(stored.least, lasting),
        with_its_own=_kept_to(stored.with_its_own, lasting),
    )


def _may_trip_over_a_shared_claim(demand: NodeDemand, today: Today) -> bool:
    """Volcano 1.15 turns a gang's second pod away from a claim that it is allocating for the first.

    KAI counts such a claim's GPUs again for each pod on the node.
    """
    sharing = [
        each for each in demand.pod_sets if any(ref.is_shared for ref in each.role.template.needs.claims)
    ]
    schedulers = (today.policy.scheduler_of(each.role.template) for each in sharing)
    return sum(each.most for each in sharing) > 1 and any(
        each and not each.is_kube_scheduler for each in schedulers
    )


def with_devices_taken(
    used: UsedNodes, demand: NodeDemand, family: Family, fitting: Fitting, today: Today
) -> tuple[UsedNodes, tuple[str, ...]]:
    """The nodes with what holders have of the devices that the job could use, and what that may leave out."""
    pod_fits = (pod_fit_of(each, fitting.search) for each in demand.pod_sets)
    if not (resources := tuple(device_resources(list(filter(None, pod_fits))))):
        return used, ()
    # A scheduler allocates a pod's claims a moment before it binds the pod.
    made = (
        _allocated(ref.made, family, today) for pod in family.waiting for ref in pod.status.claims if ref.made
    )
    own = frozenset(claim.meta.key for claim in made if claim)
    shared = frozenset(claim.meta.key for claim in _shared_claims(demand, family, today))
    use = device_use(resources, fitting.node_index, today, own, shared)
    # Whoever can see only their own namespace's pods is told that the others weren't counted.
    seen = EVERYWHERE if today.knows_all(POD, EVERYWHERE) else family.namespace
    is_blind = any(isinstance(each, Claimed) for each in resources) and not today.knows_all(
        DEVICE_CLAIM, seen
    )
    taken = today.once((UsedNodes, resources, own, shared), partial(used.with_devices, use.holdings))
    doubts = {
        "device claims without reading the others": is_blind,
        "shared device claim under this scheduler": _may_trip_over_a_shared_claim(demand, today),
    }
    return taken, (*use.doubts, *(words for words, holds in doubts.items() if holds))


def without_claims(family: Family, events: Sequence[Event]) -> Cause | None:
    """No scheduler can place a pod before its claims have been made, so its silence then means nothing."""
    lacking = [
        (pod, ref)
        for pod in family.waiting
        for ref in pod.status.claims
        if not (ref.is_shared or ref.made or pod.status.gates)
    ]
    said = [each.said for each in events if each.said.reason == _CLAIM_NOT_MADE]
    if not lacking or (not said and any(pod.status.unscheduled for pod, _ in lacking)):
        return None
    refusal = f" The API server refused: {words}." if said and (words := refusal_in(said[-1].message)) else ""
    return unsettled(
        f"Its pods have yet to get their claims from {title_of(lacking[0][1])}.{refusal}",
        "If that lasts, read the pods' Events.",
    )
