"""Which of a ClusterQueue's flavors Kueue could give to one role's pods."""

from enum import Enum

from msgspec import Struct

from webhook.model.marks import first_mark
from webhook.model.needs import Constraint, meets, untolerated
from webhook.model.template import Template
from webhook.model.value import Value
from webhook.plan.context import Context
from webhook.schedulers.kueue.charges import charged
from webhook.schedulers.kueue.keys import (
    PREFERRED_TOPOLOGY,
    REQUIRED_TOPOLOGY,
    SLICE_CONSTRAINTS,
    SLICE_SIZE,
    SLICE_TOPOLOGY,
    UNCONSTRAINED_TOPOLOGY,
)
from webhook.schedulers.kueue.objects import (
    RESOURCE_FLAVOR,
    TOPOLOGY,
    ClusterQueue,
    Flavor,
    KueueTopology,
    ResourceGroup,
)

# A step compares one of a pod's requirements or tolerations with one flavor. Past this, all count as usable.
_MAX_STEPS = 50_000


class Reason(Enum):
    SELECTOR = "the pods' selector or affinity contradicts its labels"
    TAINT = "the pods don't tolerate its taints"
    NO_TOPOLOGY = "the pods ask for a topology, and it has none"
    NO_LEVEL = "its Topology lacks the level that the pods ask for"
    ONLY_TOPOLOGY = "it takes only pods that ask for a topology"


class Refusal(Struct, frozen=True, gc=False):
    flavor: Flavor
    reason: Reason
    field: str = ""
    key: str = ""
    """The label, taint or level at fault."""


class Choice(Struct, frozen=True, gc=False):
    """The flavors of one resource group, for one role."""

    group: ResourceGroup
    usable: tuple[Flavor, ...]
    refusals: tuple[Refusal, ...]
    is_complete: bool
    """False if some flavor is missing or unknown, and so in neither list."""


def topology_request(template: Template) -> Value[str] | None:
    """The annotation by which the pods ask for topology-aware scheduling."""
    marks = template.marks
    whole = first_mark(marks, (REQUIRED_TOPOLOGY, PREFERRED_TOPOLOGY, UNCONSTRAINED_TOPOLOGY))
    return (
        whole or marks.get(SLICE_CONSTRAINTS) or (marks.get(SLICE_TOPOLOGY) if SLICE_SIZE in marks else None)
    )


def topology_of(flavor: Flavor, context: Context) -> KueueTopology | None:
    return context.lookups.find((TOPOLOGY, "", flavor.topology), KueueTopology) if flavor.topology else None


def flavors_of(queue: ClusterQueue, context: Context) -> dict[str, Flavor | None]:
    """By name. None for one that is missing or unknown."""
    memo = RESOURCE_FLAVOR, queue.meta.name
    if memo not in context.memo:
        names = (name for group in queue.groups for name in group.flavors)
        context.memo[memo] = {
            name: context.lookups.find((RESOURCE_FLAVOR, "", name), Flavor) for name in names
        }
    flavors: dict[str, Flavor | None] = context.memo[memo]
    return flavors


def _contradicted(constraint: Constraint, labels: dict[str, str]) -> str:
    """A key that rules these labels out. Kueue ignores the keys that a flavor lacks."""
    key = ""
    for term in constraint.terms:
        key = next(
            (each.key for each in term if each.key in labels and not meets(each, labels[each.key])), ""
        )
        if not key:
            break
    return key


def _refusal(flavor: Flavor, template: Template) -> Refusal | None:
    needs = template.needs
    # Kueue sees the template, and not what the API server adds to its pods.
    for constraint in (each for each in needs.constraints if not each.source):
        if key := _contradicted(constraint, flavor.labels):
            return Refusal(flavor, Reason.SELECTOR, constraint.field, key)
    if taints := untolerated(flavor.taints, needs.tolerations + flavor.tolerations):
        return Refusal(flavor, Reason.TAINT, key=taints[0].key)
    return None


def _topology_refusal(flavor: Flavor, template: Template, is_mixed: bool, context: Context) -> Refusal | None:
    marks, request = template.marks, topology_request(template)
    if request is None:
        # Releases differ on whether a slice needs a size.
        is_refused = is_mixed and flavor.topology and SLICE_TOPOLOGY not in marks
        return Refusal(flavor, Reason.ONLY_TOPOLOGY) if is_refused else None
    if not flavor.topology:
        return Refusal(flavor, Reason.NO_TOPOLOGY, request.field)
    if topology := topology_of(flavor, context):
        sliced = marks.get(SLICE_TOPOLOGY) if SLICE_SIZE in marks else None
        for level in filter(None, (first_mark(marks, (REQUIRED_TOPOLOGY, PREFERRED_TOPOLOGY)), sliced)):
            if level.value not in topology.levels:
                return Refusal(flavor, Reason.NO_LEVEL, level.field, level.value)
    return None


def choices(template: Template, queue: ClusterQueue, context: Context) -> list[Choice] | None:
    """One for each resource group that the pods use. None if there is no telling."""
    needs, requests = template.needs, charged(template, context)
    if not needs.known:
        return None
    memo = Choice, queue.meta.name, id(template)
    if memo not in context.memo:
        flavors = flavors_of(queue, context)
        entries = sum(1 + len(each.values) for c in needs.constraints for term in c.terms for each in term)
        spent = (context.outer or context).memo
        spent[Choice] = steps = spent.get(Choice, 0) + len(flavors) * (2 + entries + len(needs.tolerations))
        if steps > _MAX_STEPS:
            return None
        # Where every flavor has a topology, pods get one without asking.
        is_mixed = any(flavor and not flavor.topology for flavor in flavors.values())
        found = []
        for group in queue.groups:
            is_requested = any(map(requests.get, group.resources))
            if not is_requested and "pods" not in group.resources:
                continue
            known = [flavor for name in group.flavors if (flavor := flavors[name])]
            # A Workload asks for its topology in a field of its own, which we don't read.
            by_topology = is_requested and context.meta.kind.group != RESOURCE_FLAVOR.group
            refusals = [
                _refusal(flavor, template)
                or (_topology_refusal(flavor, template, is_mixed, context) if by_topology else None)
                for flavor in known
            ]
            usable = tuple([flavor for flavor, refusal in zip(known, refusals, strict=True) if not refusal])
            found.append(
                Choice(group, usable, tuple(filter(None, refusals)), len(known) == len(group.flavors))
            )
        # Holding the template keeps its id from being used again.
        context.memo[memo] = template, found
    made: list[Choice] = context.memo[memo][1]
    return made


def ruled_out(template: Template, queue: ClusterQueue, context: Context) -> frozenset[str]:
    """The flavors that the pods are sure not to get."""
    flavors = flavors_of(queue, context).values()
    is_choosy = template.needs.constraints or topology_request(template)
    if not (is_choosy or any(each and (each.taints or each.topology) for each in flavors)):
        return frozenset()
    made = choices(template, queue, context) or ()
    return frozenset([each.flavor.meta.name for choice in made for each in choice.refusals])
