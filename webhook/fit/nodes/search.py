"""One decision's look at the nodes: where each of a job's pods could go.

search = search_of(context)
pod_fit = search.pod_fit(template)
search.node_index.names(pod_fit.nodes)  # those that could take one such pod if they were empty
"""

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.devices.claims import DEVICE_CLASS
from webhook.fit.devices.search import NO_DEVICES, DeviceDemand, DeviceSearch
from webhook.fit.devices.served import is_served_otherwise
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.node_index import NodeIndex, PodCapacity, within
from webhook.fit.nodes.objects import NODE, Node
from webhook.fit.nodes.ports import MAX_PORTS, port_requests
from webhook.model.needs import Constraint, Toleration
from webhook.model.quantity import ONE, Resources
from webhook.model.template import Template
from webhook.plan.context import Context
from webhook.plan.placement import DIRECT, Route
from webhook.store.lookups import Lookups

# A step takes about a microsecond. This is some hundred sizes of small pod, on nodes of any sizes.
_MAX_STEPS = 100_000
# For each resource, to find the nodes that hold exactly some number of pods.
_STEPS_FOR_A_COUNT = 3
_STEPS_FOR_A_PORT = 16


class PodFit(Struct, frozen=True, gc=False, kw_only=True):
    """Where the pods of one template could go."""

    requests: Resources
    """What one takes of a node, itself included as 1 of `pods`."""
    constraints: tuple[Constraint, ...]
    tolerations: tuple[Toleration, ...]
    selected: NodeSet
    """The nodes that meet its constraints."""
    room: PodCapacity
    room_despite_taints: PodCapacity
    devices: DeviceDemand

    @property
    def nodes(self) -> NodeSet:
        return union(self.room.values())


class NodeSearch:
    def __init__(self, node_index: NodeIndex, lookups: Lookups, devices: DeviceSearch | None) -> None:
        self.node_index = node_index
        self._lookups, self._devices = lookups, devices
        self._plain: NodeSearch | None = None
        self._steps_left = _MAX_STEPS
        self._pod_fits: dict[object, dict[tuple[Constraint, ...], PodFit | None]] = {}
        self._rooms: dict[object, PodCapacity] = {}

    def of(self, node_index: NodeIndex) -> "NodeSearch":
        """The same look at other nodes, with a bound on its work of its own."""
        return NodeSearch(node_index, self._lookups, self._devices)

    def without_devices(self) -> "NodeSearch":
        """The same look, at pods that are taken to claim no device and to share no card."""
        if self._devices and not self._plain:
            self._plain = NodeSearch(self.node_index, self._lookups, None)
        return self._plain or self

    def devices_of(self, template: Template) -> DeviceDemand:
        return self._devices.demand(template) if self._devices else NO_DEVICES

    def affords(self, steps: int) -> bool:
        """One object's work is bounded. What lies past the bound is not judged."""
        self._steps_left -= steps
        return self._steps_left >= 0

    def can_spare(self, steps: int) -> bool:
        """For a refinement, which must leave half of the work for the questions that matter more."""
        return self._steps_left - steps >= _MAX_STEPS // 2 and self.affords(steps)

    def counted(self, requests: Resources) -> dict[str, int]:
        """The requests that a node's size has to cover."""
        return {
            name: amount
            for name, amount in requests.items()
            if amount
            and not ("/" in name and (is_served_otherwise(name) or self._lookups.has_any(DEVICE_CLASS, name)))
        }

    def pod_fit(self, template: Template, route: Route = DIRECT) -> PodFit | None:
        """None if there is no telling, as for pods that may go to a virtual kubelet."""
        needs = template.needs
        constraints = (
            *needs.constraints,
            *route.constraints,
            *route.implied,
            *filter(None, [route.topology]),
        )
        requests = template.size.requests
        if needs.ports:
            if not self.affords(_STEPS_FOR_A_PORT * len(needs.ports[:MAX_PORTS])):
                return None
            requests = {**requests, **port_requests(needs.ports[:MAX_PORTS])}
        tolerations, devices = needs.tolerations + route.tolerations, self.devices_of(template)
        # A master and its workers mostly ask for the same, and differ only in where that is written.
        asked = tuple(requests.items()), tuple([each.terms for each in constraints]), tolerations, devices
        alike = self._pod_fits.setdefault(asked, {})
        if not alike:
            alike[constraints] = self._pod_fit(requests, constraints, tolerations, devices)
        elif constraints not in alike:
            first = next(iter(alike.values()))
            alike[constraints] = first and replace(first, constraints=constraints)
        return alike[constraints]

    def room(self, requests: Resources) -> PodCapacity | None:
        """For pods of one size, on any node. None past the bound on the work."""
        size, node_index = tuple(requests.items()), self.node_index
        if size not in self._rooms:
            counts = 1 + min(node_index.most_on_one_node(requests), node_index.size)
            if not self.affords(_STEPS_FOR_A_COUNT * len(requests) * counts):
                return None
            self._rooms[size] = node_index.room(requests)
        return self._rooms[size] if self.affords(len(self._rooms[size])) else None

    def _pod_fit(
        self,
        written: Resources,
        constraints: tuple[Constraint, ...],
        tolerations: tuple[Toleration, ...],
        devices: DeviceDemand,
    ) -> PodFit | None:
        node_index = self.node_index
        requirements = [each for constraint in constraints for term in constraint.terms for each in term]
        steps = (
            len(written)
            + sum(map(node_index.cost_of, requirements))
            + node_index.taints * (1 + len(tolerations))
        )
        if not self.affords(steps):
            return None
        selected, tolerated = node_index.everything, node_index.tolerated(tolerations)
        for constraint in constraints:
            selected &= node_index.allowed_by(constraint)
        if selected & tolerated & node_index.boundless:
            return None
        requests = self.counted(written) | devices.requests | {"pods": ONE}
        if (anywhere := self.room(requests)) is None:
            return None
        room = within(anywhere, selected)
        return PodFit(
            requests=requests,
            constraints=constraints,
            tolerations=tolerations,
            selected=selected,
            room=within(room, tolerated),
            room_despite_taints=room,
            devices=devices,
        )


def _search(node_index: NodeIndex, context: Context) -> NodeSearch:
    return NodeSearch(node_index, context.lookups, DeviceSearch(node_index, context))


def node_index_of(lookups: Lookups) -> NodeIndex | None:
    """None if the nodes are unknown."""
    return lookups.summary(NODE, Node, NodeIndex, NodeIndex.updated) if lookups.knows_all(NODE) else None


def search_of(context: Context) -> NodeSearch | None:
    """None if the nodes are unknown. A cluster that has none says nothing of those to come."""
    # The jobs in a wrapper share one bound on their work.
    context = context.outer or context
    if NodeSearch not in context.memo:
        node_index = node_index_of(context.lookups)
        context.memo[NodeSearch] = _search(node_index, context) if node_index and node_index.size else None
    search: NodeSearch | None = context.memo[NodeSearch]
    return search


def search_with_devices_back(node_index: NodeIndex, context: Context) -> NodeSearch:
    """Of the same nodes, once every device plugin is running."""
    context = context.outer or context
    if NodeIndex not in context.memo:
        context.memo[NodeIndex] = _search(node_index.with_devices_back, context)
    search: NodeSearch = context.memo[NodeIndex]
    return search
