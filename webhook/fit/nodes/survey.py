"""One decision's look at the nodes: where each of a job's pods could go.

survey = survey_of(context)
seat = survey.seat(template)
survey.fleet.names(seat.nodes)  # those that could take one such pod if they were empty
"""

from msgspec import Struct

from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.devices import is_served_otherwise
from webhook.fit.nodes.fleet import Fleet, Room, within
from webhook.fit.nodes.objects import DEVICE_CLASS, NODE, Node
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


class Seat(Struct, frozen=True, gc=False, kw_only=True):
    """Where the pods of one template could go."""

    requests: Resources
    """What one takes of a node, itself included as 1 of `pods`."""
    constraints: tuple[Constraint, ...]
    tolerations: tuple[Toleration, ...]
    selected: NodeSet
    """The nodes that meet its constraints."""
    room: Room
    room_despite_taints: Room

    @property
    def nodes(self) -> NodeSet:
        return union(self.room.values())


class Survey:
    def __init__(self, fleet: Fleet, lookups: Lookups) -> None:
        self.fleet = fleet
        self._lookups = lookups
        self._steps_left = _MAX_STEPS
        self._seats: dict[object, Seat | None] = {}
        self._rooms: dict[object, Room] = {}

    def of(self, fleet: Fleet) -> "Survey":
        """The same look at other nodes, with a bound on its work of its own."""
        return Survey(fleet, self._lookups)

    def affords(self, steps: int) -> bool:
        """One object's work is bounded. What lies past the bound is not judged."""
        self._steps_left -= steps
        return self._steps_left >= 0

    def counted(self, requests: Resources) -> dict[str, int]:
        """The requests that a node's size has to cover."""
        return {
            name: amount
            for name, amount in requests.items()
            if amount
            and not ("/" in name and (is_served_otherwise(name) or self._lookups.has_any(DEVICE_CLASS, name)))
        }

    def seat(self, template: Template, route: Route = DIRECT) -> Seat | None:
        """None if there is no telling, as for pods that may go to a virtual kubelet."""
        needs = template.needs
        constraints = (*needs.constraints, *route.constraints, *filter(None, [route.topology]))
        key = tuple(template.size.requests.items()), constraints, needs.tolerations + route.tolerations
        if key not in self._seats:
            self._seats[key] = self._seat(template.size.requests, *key[1:])
        return self._seats[key]

    def _seat(
        self, written: Resources, constraints: tuple[Constraint, ...], tolerations: tuple[Toleration, ...]
    ) -> Seat | None:
        fleet = self.fleet
        requirements = [each for constraint in constraints for term in constraint.terms for each in term]
        steps = len(written) + sum(map(fleet.cost_of, requirements)) + fleet.taints * (1 + len(tolerations))
        if not self.affords(steps):
            return None
        selected, tolerated = fleet.everything, fleet.tolerated(tolerations)
        for constraint in constraints:
            selected &= fleet.allowed_by(constraint)
        if selected & tolerated & fleet.boundless:
            return None
        requests = self.counted(written) | {"pods": ONE}
        size = tuple(requests.items())
        if size not in self._rooms:
            if not self.affords(
                _STEPS_FOR_A_COUNT * len(requests) * (1 + min(fleet.most_on_one_node(requests), fleet.size))
            ):
                return None
            self._rooms[size] = fleet.room(requests)
        if not self.affords(len(self._rooms[size])):
            return None
        room = within(self._rooms[size], selected)
        return Seat(
            requests=requests,
            constraints=constraints,
            tolerations=tolerations,
            selected=selected,
            room=within(room, tolerated),
            room_despite_taints=room,
        )


def survey_of(context: Context) -> Survey | None:
    """None if the nodes are unknown. A cluster that has none says nothing of those to come."""
    # The jobs in a wrapper share one bound on their work.
    context = context.outer or context
    if Survey not in context.memo:
        lookups = context.lookups
        fleet = lookups.summary(NODE, Node, Fleet) if lookups.knows_all(NODE) else None
        context.memo[Survey] = Survey(fleet, lookups) if fleet and fleet.size else None
    survey: Survey | None = context.memo[Survey]
    return survey


def survey_with_devices_back(fleet: Fleet, context: Context) -> Survey:
    """Of the same nodes, once every device plugin is running."""
    context = context.outer or context
    if Fleet not in context.memo:
        context.memo[Fleet] = Survey(fleet.with_devices_back, context.lookups)
    survey: Survey = context.memo[Fleet]
    return survey
