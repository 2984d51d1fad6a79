"""What the devices of a demand's pods add to it, beyond the resources that stand for them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from webhook.fit.devices.cards import BY_FRACTION, SHARED_GPUS, CardPlaces, whole_gpus_in
from webhook.fit.devices.resolving import title_of
from webhook.fit.devices.resources import MAY_BE_LISTED, DeviceResource
from webhook.fit.devices.search import DEVICE_CLAIMS, GREEDY_CHOICE
from webhook.fit.nodes.bounds import Shortage
from webhook.fit.nodes.demand import NodeDemand
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.search import PodFit
from webhook.fit.nodes.ties import Filter, Together
from webhook.model.claims import MAX_CLAIMS, ClaimRef
from webhook.model.needs import NODE_NAME
from webhook.model.value import CERTAIN


def device_resources(pod_fits: Sequence[PodFit]) -> list[DeviceResource]:
    asked = dict.fromkeys(name for each in pod_fits for name in each.devices.requests)
    return [name for name in asked if isinstance(name, DeviceResource)]


def of_shared_claim(ref: ClaimRef) -> Filter:
    return Filter(
        f"that {title_of(ref)} is on one node", "use a claim template, or ask for fewer pods", MAY_BE_LISTED
    )


def tied_by_claims(demand: NodeDemand, pod_fits: Sequence[PodFit]) -> NodeDemand:
    """Pods that share a claim share the node of its devices. There is one of `pod_fits` for each set."""
    sharing: dict[str, tuple[ClaimRef, dict[int, None]]] = {}
    for index, each in enumerate(pod_fits):
        for ref in each.devices.on_one_node:
            sharing.setdefault(ref.value, (ref, {}))[1][index] = None
    ties = [
        Together(keys=(NODE_NAME,), members=tuple(members), filter=of_shared_claim(ref))
        for ref, members in sharing.values()
        if sum(demand.pod_sets[index].most for index in members) > 1
    ]
    return replace(demand, ties=(*demand.ties, *ties[:MAX_CLAIMS])) if ties else demand


def blamed_on_devices(
    found: Shortage, pod_fits: Sequence[PodFit], without_devices: Callable[[], Shortage | None]
) -> Shortage:
    """Names the claim or the shares that leave too few places. Their lack alone is never sure."""
    if not (resources := device_resources(pod_fits)):
        return found
    left = without_devices()
    if left and left.resource == found.resource and left.available <= found.available:
        return found
    doubt = CERTAIN if left else MAY_BE_LISTED
    if found.filter:
        return replace(found, filter=replace(found.filter, doubt=found.filter.doubt + doubt))
    first = next((each for each in resources if each == found.resource), resources[0])
    return replace(
        found,
        filter=Filter(first.asked_by or f"their {first}", "ask for fewer pods, or have nodes added", doubt),
    )


def _rivalries(pod_fits: Sequence[PodFit]) -> Iterator[str]:
    """One pod may take what another can't do without, since no scheduler looks ahead."""
    drawn = dict.fromkeys(entry for each in pod_fits for entry in each.devices.drawn_from)
    if any(one[0] & other[0] for one, other in combinations(drawn, 2)):
        yield GREEDY_CHOICE
    cards = [each for each in device_resources(pod_fits) if isinstance(each, CardPlaces)]
    has_fractions = any(each.sharer is BY_FRACTION for each in cards)
    if cards[1:] or (has_fractions and any(whole_gpus_in(each.requests) for each in pod_fits)):
        yield SHARED_GPUS


def unproved(demand: NodeDemand, pod_fits: Sequence[PodFit], node_index: NodeIndex) -> Iterator[str]:
    """Why placing the pods wouldn't prove that they fit. There is one of `pod_fits` for each set."""
    templates = [each.role.template for each in demand.pod_sets]
    has_claims = any(
        each.needs.claims or fit.devices.drawn_from for each, fit in zip(templates, pod_fits, strict=True)
    )
    is_judged = has_claims and all(each.needs.known for each in templates)
    yield from (name for name in demand.unmodelled if not (name == DEVICE_CLAIMS and is_judged))
    for template, each in zip(templates, pod_fits, strict=True):
        yield from each.devices.doubts
        for resource in device_resources([each]):
            yield from resource.doubts(node_index, each.selected & node_index.having(resource, 1))
        counted = each.requests.keys() | each.devices.stands_for
        yield from (name for name, amount in template.size.requests.items() if amount and name not in counted)
    yield from _rivalries(pod_fits)
