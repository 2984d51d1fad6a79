"""Says when the selector that keeps pods from the nodes is one that their queue wrote."""

from collections.abc import Callable

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.blockers import ON_NODES
from webhook.diagnosis.today import Today
from webhook.fit.nodes.fitting import Fitting
from webhook.model.needs import label_term
from webhook.status.cause import UNKNOWN, Cause
from webhook.status.destination import ChoosesNodes
from webhook.status.family import Family
from webhook.wording import listed

_OF_NODES = (*ON_NODES, causes.NODES_UNAVAILABLE.id)


def with_destination(
    cause: Cause, family: Family, fitting: Fitting, may_get_nodes: Callable[[], bool], today: Today
) -> Cause:
    if cause.id not in (*_OF_NODES, UNKNOWN):
        return cause
    choosers = (each for each in today.policy.catalog.schedulers if isinstance(each, ChoosesNodes))
    chosen = [
        (fitting.node_index.matching(label_term(each.labels)).bit_count(), queue.title, each)
        for queue in choosers
        for each in queue.destinations(family, today)
    ]
    if not chosen:
        return cause
    count, queue, place = min(chosen, key=lambda each: each[0])
    admitted = f"{queue} admitted it to {place.title}"
    if count:
        told = f"{cause.problem} {admitted}, which has {count} node{'s' * (count > 1)}."
        return replace(cause, problem=told) if cause.id in _OF_NODES else cause
    labels = listed(
        [key if today.for_tenants else f"{key}={value}" for key, value in sorted(place.labels.items())]
    )
    problem = f"{admitted}, and no node has its labels ({labels})."
    if may_get_nodes() or cause.id == UNKNOWN:
        return replace(cause, problem=f"{problem} {cause.problem}")
    return replace(cause, problem=problem, fix=place.fix)
