"""Volcano's network topology: HyperNodes, and the gangs that must stay within one."""

from collections.abc import Iterable, Iterator

from webhook.fit.pools.growth import may_grow
from webhook.model.fields import Json, items, mapping, nested, text, whole
from webhook.model.finding import Fault
from webhook.model.needs import NODE_NAME, Term, label_term
from webhook.model.record import Kind, Meta, Record
from webhook.model.selector import Requirement, read_requirements
from webhook.model.shape import JobShape, Topology
from webhook.model.value import Basis, guess
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Member, Origin
from webhook.plan.placement import Area, Confinement
from webhook.schedulers.volcano.config import enabled
from webhook.schedulers.volcano.keys import task_name
from webhook.schedulers.volcano.objects import VolcanoPodGroup
from webhook.wording import listed, quoted

_DROPPED = guess("Volcano then places the pods anywhere.")
_SPARE_PARTITION = guess("The job can start without these pods.")


class HyperNode(Record, frozen=True, kw_only=True):
    tier: int
    tier_name: str
    terms: tuple[Term, ...]
    patterns: tuple[str, ...]
    children: tuple[str, ...]


def _read(obj: Json, meta: Meta) -> HyperNode:
    spec = mapping(obj, "spec")
    names, patterns, children = [], [], []
    terms: list[Term] = []
    for _, member in items(spec, "members"):
        selector = mapping(member, "selector")
        name = text(mapping(selector, "exactMatch"), "name")
        if text(member, "type") == "HyperNode":
            children.append(name)
            # We don't follow other ways of choosing HyperNodes, so those may hold any node.
            terms += [] if name else [()]
        elif name:
            names.append(name)
        elif pattern := text(mapping(selector, "regexMatch"), "pattern"):
            patterns.append(pattern)
        else:
            labels = nested(selector, "labelMatch")
            terms.append(label_term(mapping(labels, "matchLabels")) + read_requirements(labels, "key"))
    return HyperNode(
        meta=meta,
        tier=whole(spec.get("tier")) or 0,
        tier_name=text(spec, "tierName"),
        terms=(*terms, (Requirement(NODE_NAME, "In", tuple(names)),)) if names else tuple(terms),
        patterns=tuple(patterns),
        children=tuple(children),
    )


HYPER_NODE = Kind(
    group="topology.volcano.sh",
    name="HyperNode",
    plural="hypernodes",
    versions=("v1alpha1",),
    read=_read,
    namespaced=False,
)


class _Network:
    """All of the HyperNodes, each with the nodes below it."""

    def __init__(self, records: Iterable[HyperNode]) -> None:
        self._by_name = {each.meta.name: each for each in records}
        tiers = [each.tier for each in self._by_name.values()]
        self.named_tiers = {each.tier_name: each.tier for each in self._by_name.values() if each.tier_name}
        self.root_tier = max([0, *tiers]) + 1
        """Volcano adds a HyperNode that holds every node, above all the others."""
        self._areas: dict[str, Area] = {}

    def areas_up_to(self, tier: int) -> tuple[Area, ...]:
        """One that is inside another of them is left out, since it can hold no more."""
        allowed = [each for each in self._by_name.values() if each.tier <= tier]
        inner = {
            name
            for each in allowed
            for name in each.children
            if name in self._by_name and self._by_name[name].tier < each.tier
        }
        return tuple([self._area(each) for each in allowed if each.meta.name not in inner])

    def _area(self, top: HyperNode) -> Area:
        if top.meta.name not in self._areas:
            below, unvisited = {top.meta.name: top}, list(top.children)
            while unvisited:
                if (name := unvisited.pop()) in self._by_name and name not in below:
                    below[name] = self._by_name[name]
                    unvisited += below[name].children
            self._areas[top.meta.name] = Area(
                tuple([term for each in below.values() for term in each.terms]),
                tuple([pattern for each in below.values() for pattern in each.patterns]),
            )
        return self._areas[top.meta.name]


_Request = tuple[Topology, str, tuple[Member, ...], int, str, Basis]
"""A topology, the field that leads to it, its members, how many of them, their role, and the basis."""


def _requests(gang: Gang, shape: JobShape) -> Iterator[_Request]:
    group = gang.group.record if gang.group else None
    if gang.origin is Origin.OPERATOR and shape.group:
        whole_gang, partitions, named_in = shape.group.topology, shape.group.partitions, ""
    elif gang.group and isinstance(group, VolcanoPodGroup):
        whole_gang, partitions, named_in = group.topology, group.partitions, gang.group.name.field
    else:
        return
    basis = gang.basis + gang.enforcement
    if whole_gang and gang.needs:
        yield whole_gang, named_in or "spec.networkTopology", gang.members, gang.needs, "", basis
    by_task = {task_name(member.role): member for member in gang.members} if partitions else {}
    for partition in partitions:
        member, size = by_task.get(partition.role.lower()), partition.size
        if partition.topology and member and size and size <= (member.most or 0):
            role = member.role
            field = named_in or f"{role.template.path.removesuffix('template.')}partitionPolicy"
            doubt = basis if partition.minimum or member.floor else basis + _SPARE_PARTITION
            yield partition.topology, field, (Member(role, size, size),), size, role.name, doubt


def topology(gang: Gang, shape: JobShape, context: Context) -> Iterator[Fault | Confinement]:
    requests = [each for each in _requests(gang, shape) if each[0].mode == "hard"]
    if not requests:
        return
    enforced = enabled(lambda config: config.keeps_tiers, "off", context)
    if enforced.guess or not context.lookups.knows_all(HYPER_NODE):
        return
    network = context.lookups.summary(HYPER_NODE, HyperNode, _Network)
    areas: dict[int, tuple[Area, ...]] = {}
    for asked, field, members, needed, about, basis in requests:
        name = asked.highest_tier_name
        tier = network.named_tiers.get(name) if asked.highest_tier is None else asked.highest_tier
        if tier is None and name and not may_grow(context):
            known = network.named_tiers
            fix = f"Use one of: {listed(sorted(known), 3)}." if known else "Use highestTierAllowed instead."
            yield Fault(
                field, f"The gang asks for tier {quoted(name)}, which no HyperNode has.", fix, about, _DROPPED
            )
        elif tier is not None and tier < network.root_tier:
            if tier not in areas:
                areas[tier] = network.areas_up_to(tier)
            yield Confinement(
                field=field,
                domain=f"HyperNode of tier {tier} or lower",
                areas=areas[tier],
                members=members,
                needed=needed,
                fix="allow a higher tier",
                about=about,
                basis=basis + enforced,
            )
