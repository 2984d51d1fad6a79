"""KAI's Topology, and the annotations by which a job asks to stay within one of its domains."""

from collections.abc import Iterator

from webhook.model.fields import Json, items, mapping, text
from webhook.model.finding import Fault
from webhook.model.record import Kind, Meta, Record
from webhook.model.selector import Requirement
from webhook.model.shape import JobShape
from webhook.model.value import Basis
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Origin
from webhook.plan.placement import Area, Confinement
from webhook.schedulers.kai.keys import PREFERRED_LEVEL, REQUIRED_LEVEL, TOPOLOGY_NAME
from webhook.schedulers.kai.owners import top_of
from webhook.store.view import Gap
from webhook.wording import listed, quoted


class KaiTopology(Record, frozen=True, kw_only=True):
    levels: tuple[str, ...]
    """Node labels, the widest first."""
    aliases: dict[str, str]


def _read(obj: Json, meta: Meta) -> KaiTopology:
    levels = [
        (text(each, "alias"), text(each, "nodeLabel")) for _, each in items(mapping(obj, "spec"), "levels")
    ]
    aliases = {alias: label for alias, label in levels if alias}
    return KaiTopology(meta=meta, levels=tuple([label for _, label in levels]), aliases=aliases)


TOPOLOGY = Kind(
    group="kai.scheduler",
    name="Topology",
    plural="topologies",
    versions=("v1alpha1",),
    read=_read,
    title="KAI Topology",
    namespaced=False,
)


def topology(gang: Gang, shape: JobShape, context: Context) -> Iterator[Fault | Confinement]:
    """Of the whole group. What a subgroup's own annotations ask for is not judged."""
    if gang.origin is not Origin.AUTOMATIC or not gang.needs:
        return
    top = top_of(shape, context)
    name = top.marks.get(TOPOLOGY_NAME) if top.grouping.readable else None
    if name is None:
        return
    key = TOPOLOGY, "", name.value
    found, basis = context.lookups.get(key), gang.basis + Basis((key,))
    if found is Gap.ABSENT:
        problem = f"The gang asks for topology {quoted(name.value)}, but there is no such {TOPOLOGY.display}."
        yield Fault(name.field, problem, "Correct the name, or have it created.", "", basis, key)
    if not isinstance(found, KaiTopology):
        return
    for asked in filter(None, map(top.marks.get, (REQUIRED_LEVEL, PREFERRED_LEVEL))):
        label = found.aliases.get(asked.value, asked.value)
        if label not in found.levels:
            problem = f"Topology {quoted(name.value)} has no level {quoted(asked.value)}."
            yield Fault(asked.field, problem, f"Use one of: {listed(found.levels, 3)}.", "", basis)
        elif asked is top.marks.get(REQUIRED_LEVEL):
            # A node counts only if it has the label of every level.
            labelled = tuple([Requirement(level, "Exists") for level in found.levels])
            yield Confinement(
                field=asked.field,
                domain=quoted(asked.value),
                areas=(Area((labelled,), levels=found.levels[: found.levels.index(label) + 1]),),
                members=gang.members,
                needed=gang.needs,
                fix="require a wider level",
                basis=basis + (gang.minimum.basis if gang.minimum else Basis()),
            )
