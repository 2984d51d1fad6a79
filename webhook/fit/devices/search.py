"""Turns what one pod asks of devices into resources of the nodes."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from webhook.fit.devices.cards import (
    BY_FRACTION,
    HAMI,
    SHARED_GPUS,
    VOLCANO,
    CardPlaces,
    is_in_use,
    shares_of,
)
from webhook.fit.devices.claimed import (
    Bundle,
    BundlePlaces,
    DeviceCount,
    Option,
    PluginOrClass,
    Want,
    by_node,
    least_counts,
)
from webhook.fit.devices.claims import DEVICE_CLASS, MAX_DEVICES, ClaimSpec, DeviceChoice, DeviceClass
from webhook.fit.devices.inventory import Inventory, Models
from webhook.fit.devices.resolving import spec_of, title_of
from webhook.fit.devices.resources import DeviceResource
from webhook.fit.devices.selecting import selecting_of
from webhook.fit.devices.served import OF_A_CLASS, is_served_otherwise
from webhook.fit.devices.slices import UNREAD, Trait
from webhook.fit.nodes.column import union
from webhook.fit.nodes.node_index import NodeIndex
from webhook.model.claims import MAX_CLAIMS, ClaimRef
from webhook.model.group import Group
from webhook.model.quantity import ONE
from webhook.model.template import Template
from webhook.plan.context import Context
from webhook.plan.devices import SharesCards
from webhook.store.view import Gap

DEVICE_CLAIMS = "device claims"
"""The doubt about claims that can't be read, or that `device-claim-invalid` reports."""
GREEDY_CHOICE = "choice among devices"
"""The doubt about claims that are judged, and that a scheduler may meet in a way that strands other pods."""
_PAST_THE_BOUND = "device claims past the bound on one job's work"
# Of one pod. More are not judged, since the work grows with their square.
_MAX_WANTS = 32


class DeviceDemand(Struct, kw_only=True, eq=False):
    """One pod's. It isn't changed once it is made."""

    requests: dict[str, int] = {}
    stands_for: set[str] = set()
    """The pod's own requests that these judge."""
    doubts: list[str] = []
    """What makes these no more than an upper bound, on any nodes."""
    on_one_node: list[ClaimRef] = []
    """The claims that its pods share, and whose devices only one node can use."""
    drawn_from: list[tuple[Models, object]] = []
    """The devices that it may take, each with the rule by which it does. None stands for a plain count."""


NO_DEVICES = DeviceDemand()


class _Asked(Struct, frozen=True):
    """One request of a pod, with what messages say of it."""

    want: Want
    text: str
    ref: ClaimRef | None = None
    class_has_devices: bool = True


_Matching = list[tuple[Trait, tuple[Want, ...]]]


def _named(resource: DeviceResource, ref: ClaimRef | None) -> DeviceResource:
    if ref:
        resource.asked_by, resource.field = title_of(ref), ref.field
    return resource


def _is_exact(bundle: Bundle) -> bool:
    """Whether any choice of devices for one pod leaves as many places as `BundlePlaces` says."""
    models = [option.models for want in bundle.wants for option in want]
    if len(bundle.matching) > 1 or any(len(want) > 1 for _, wants in bundle.matching for want in wants):
        return False
    is_one_rule = all(len(want) == 1 and want[0].count for want in bundle.wants) and all(
        wants == bundle.wants for _, wants in bundle.matching
    )
    return not any(one & other for one, other in combinations(set(models) if is_one_rule else models, 2))


class DeviceSearch:
    """One decision's look at the devices of the empty nodes."""

    def __init__(self, node_index: NodeIndex, context: Context) -> None:
        # The context holds this, so this must not hold the context.
        self._node_index, self._lookups, self._policy = node_index, context.lookups, context.policy
        self._namespace, self._selecting = context.meta.namespace, selecting_of(context)
        self._demands: dict[int, tuple[Template, DeviceDemand]] = {}
        self._whole: set[str] = set()
        """The resources that were found to be whole devices from a device plugin."""

    def demand(self, template: Template) -> DeviceDemand:
        if id(template) not in self._demands:
            demand = self._demand(template) if self._may_ask_for_devices(template) else NO_DEVICES
            # Holding the template keeps its id from being used again.
            self._demands[id(template)] = template, demand
        return self._demands[id(template)][1]

    def _demand(self, template: Template) -> DeviceDemand:
        demand = DeviceDemand()
        self._add_claims(demand, template)
        self._add_cards(demand, template)
        self._note_unjudged(demand, template)
        return demand if demand.requests or demand.doubts or template.needs.claims else NO_DEVICES

    def _may_ask_for_devices(self, template: Template) -> bool:
        """False for a pod whose GPUs are whole ones from a device plugin, which must cost next to nothing."""
        if template.needs.claims or template.marks:
            return True
        for name in template.size.requests:
            if "/" in name and name not in self._whole:
                if self._needs_devices(name):
                    return True
                self._whole.add(name)
        return False

    def _needs_devices(self, resource: str) -> bool:
        if is_served_otherwise(resource) or self._lookups.has_any(DEVICE_CLASS, resource):
            return True
        sharers = [each for each in (HAMI, VOLCANO) if resource in each.resources]
        return any(is_in_use(each, self._node_index, self._lookups) for each in sharers)

    def _note_unjudged(self, demand: DeviceDemand, template: Template) -> None:
        left = (name for name in template.size.requests if "/" in name and name not in demand.stands_for)
        shares = [
            SHARED_GPUS for name in left if is_served_otherwise(name) and not name.startswith(OF_A_CLASS)
        ]
        for doubt in (*demand.doubts, *shares, *[_PAST_THE_BOUND] * self._selecting.is_spent):
            if doubt not in (DEVICE_CLAIMS, GREEDY_CHOICE):
                self._lookups.note_unjudged(doubt)

    def _add_cards(self, demand: DeviceDemand, template: Template) -> None:
        size, scheduler = template.size, self._policy.scheduler_of(template)
        if isinstance(scheduler, SharesCards) and (share := scheduler.card_share(template)):
            demand.requests[CardPlaces.of(BY_FRACTION, (share.value,), share.field)] = ONE
        for sharer in (HAMI, VOLCANO):
            if size.requests.keys().isdisjoint(sharer.resources) or not is_in_use(
                sharer, self._node_index, self._lookups
            ):
                continue
            if (shares := shares_of(sharer, size)) and self._selecting.affords(200 * len(shares)):
                demand.requests[CardPlaces.of(sharer, shares, template.spec_field)] = ONE
                # What an init container asks for is passed over.
                if not any(each.requests.keys() & sharer.resources for each, _ in size.pieces.inits):
                    demand.stands_for.update(sharer.resources, sharer.others)

    def _add_claims(self, demand: DeviceDemand, template: Template) -> None:
        own = list(self._served_by_classes(demand, template))
        matching: _Matching = []
        demand.doubts += [_PAST_THE_BOUND] * (len(template.needs.claims) == MAX_CLAIMS)
        for ref in template.needs.claims:
            spec = (
                spec_of(ref, self._namespace, self._lookups) if self._selecting.affords(10) else Gap.UNKNOWN
            )
            if isinstance(spec, Gap) or (inventory := self._selecting.inventory) is None:
                demand.doubts.append(DEVICE_CLAIMS)
                continue
            asked, its_matching = self._asked(demand, ref, spec, inventory)
            if not ref.is_shared and self._may_be_the_groups(ref, template):
                demand.doubts.append("device claims of a PodGroup")
                if asked:
                    self._add_bundle(demand, asked, its_matching, is_shared=True)
            elif not ref.is_shared:
                own, matching = own + asked, matching + its_matching
            elif asked and self._add_bundle(demand, asked, its_matching, is_shared=True):
                # One such device is enough to tie the pods to its node.
                models = (union(option.models for option in each.want) for each in asked)
                demand.on_one_node += [ref] * any(not each & inventory.remote for each in models)
        if own:
            self._add_bundle(demand, own, matching, is_shared=False)

    def _may_be_the_groups(self, ref: ClaimRef, template: Template) -> bool:
        """From Kubernetes 1.36, a native PodGroup that names a template has one claim for all of its pods."""
        link, placers = template.group_link, self._policy.catalog.placers.values()
        kind = next((each.group_kind for each in placers if each.link_fields), None) if link else None
        if not (link and kind) or link.entry is not None:
            return False
        group = self._lookups.find((kind, self._namespace, link.value), Group)
        return group is None or any(each.value == ref.value for each in group.claims)

    def _served_by_classes(self, demand: DeviceDemand, template: Template) -> Iterator[_Asked]:
        """A node that advertises the resource serves it by its device plugin, and any other by the class."""
        for name, amount in template.size.requests.items():
            if "/" not in name or not amount or not (classes := self._classes_serving(name)):
                continue
            found = [self._selecting.selected(DeviceChoice(device_class=each)) for each in classes]
            models, inventory = (
                union(each.matches.possible for each in found if each),
                self._selecting.inventory,
            )
            is_advertised = name in self._node_index.advertised
            if inventory is None or None in found:
                if is_advertised:
                    demand.requests[PluginOrClass.of(name, None)] = amount
            elif not models:
                demand.requests[name] = amount
            elif is_advertised:
                demand.requests[PluginOrClass.of(name, DeviceCount.of(name, inventory, models))] = amount
            else:
                is_sure = len(found) == 1 and not any(each.matches.unsure for each in found if each)
                demand.doubts += inventory.doubts(models) + [DEVICE_CLAIMS] * (not is_sure)
                demand.stands_for.add(name)
                yield _Asked((Option(models, -(-amount // ONE)),), name)

    def _classes_serving(self, resource: str) -> list[str]:
        if resource.startswith(OF_A_CLASS):
            return [resource.removeprefix(OF_A_CLASS)]
        if not self._lookups.has_any(DEVICE_CLASS, resource):
            return []
        return [each.meta.name for each in self._lookups.each(DEVICE_CLASS, "", DeviceClass, resource)]

    def _asked(
        self, demand: DeviceDemand, ref: ClaimRef, spec: ClaimSpec, inventory: Inventory
    ) -> tuple[list[_Asked], _Matching]:
        """What `device-claim-invalid` reports is left out."""
        demand.doubts += spec.unjudged
        asked, is_too_large = [], sum(each.fewest for each in spec.requests) > MAX_DEVICES
        for request in spec.requests:
            found = [each for choice in request.choices if (each := self._selecting.selected(choice))]
            matches = [each.matches for each in found]
            if any(choice.has_admin_access for choice in request.choices):
                demand.doubts.append("admin access to devices")
            elif is_too_large or len(found) < len(request.choices) or matches[0].always_fails:
                demand.doubts.append(DEVICE_CLAIMS)
            else:
                want = tuple(
                    [
                        Option(m.possible, c.count, c.count is None and not m.unsure)
                        for m, c in zip(matches, request.choices, strict=True)
                    ]
                )
                demand.doubts += inventory.doubts(union(each.models for each in want))
                if any(each.unsure & ~inventory.remote or each.failing for each in matches):
                    demand.doubts.append("device selector that can't be evaluated")
                text = f"{request.choices[0].device_class} devices"
                asked.append((request, _Asked(want, text, ref, bool(found[0].of_class))))
        matching: _Matching = []
        for constraint in spec.matching:
            domain, _, name = constraint.attribute.rpartition("/")
            trait = Trait("attributes", domain, name)
            wants = tuple([each.want for request, each in asked if constraint.covers(request)])
            models = union(option.models for want in wants for option in want)
            is_partial = any("/" in each for each in constraint.requests)
            if is_partial or inventory.by_value(trait).get(UNREAD, 0) & models:
                demand.doubts.append("matchAttribute")
            if wants and not inventory.by_value(trait).get(UNREAD, 0) & models:
                matching.append((trait, wants))
        return [each for _, each in asked], matching

    def _add_bundle(
        self, demand: DeviceDemand, asked: Sequence[_Asked], matching: _Matching, is_shared: bool
    ) -> bool:
        inventory = self._selecting.inventory
        bundle = Bundle(tuple([each.want for each in asked]), tuple(matching))
        options = sum(map(len, bundle.wants)) * (1 + len(matching))
        if not (
            inventory
            and len(asked) <= _MAX_WANTS
            and self._selecting.affords(
                options
                * (len(asked) + sum([4 + len(each) // 4 for each in by_node(inventory, self._node_index)]))
            )
        ):
            demand.doubts.append(_PAST_THE_BOUND)
            return False
        for models, count in {} if is_shared else least_counts(bundle.wants).items():
            within = [each for each in asked if not union(option.models for option in each.want) & ~models]
            is_one_class = len({each.text for each in within}) == 1 and len(within[0].want) == 1
            resource = DeviceCount.of(within[0].text if is_one_class else "devices", inventory, models)
            resource.class_has_devices = within[0].class_has_devices
            demand.requests[_named(resource, within[0].ref)] = count * ONE
        if is_shared or not bundle.is_plain:
            ref = next(filter(None, (each.ref for each in asked)))
            demand.requests[_named(BundlePlaces.of(inventory, bundle, is_shared), ref)] = ONE
            demand.doubts += [GREEDY_CHOICE] * (not _is_exact(bundle))
            rule = (bundle, ref.value if is_shared else "")
            demand.drawn_from.append((union(each.models for want in bundle.wants for each in want), rule))
        else:
            demand.drawn_from += [(want[0].models, None) for want in bundle.wants]
        return True
