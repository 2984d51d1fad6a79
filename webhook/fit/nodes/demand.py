"""What a gang asks of the nodes."""

from collections.abc import Sequence

from msgspec import Struct

from webhook.fit.nodes.ties import Tie
from webhook.fit.verdicts import Holder
from webhook.model.needs import Apart
from webhook.model.shape import Role
from webhook.plan.placement import Area, Route


class PodSet(Struct, frozen=True, gc=False, kw_only=True):
    """Identical pods of a gang."""

    role: Role
    route: Route | None
    """What a queue adds to them. None if they may run on nodes that we don't see."""
    most: int
    floor: int = 0
    apart: tuple[Apart, ...] = ()


class NodeDemand(Struct, frozen=True, gc=False):
    """Pods that have to be on nodes at one time: `needed` of them, with each set's floor among those."""

    pod_sets: Sequence[PodSet]
    needed: int
    areas: Sequence[Area] | None = None
    """Set if they have to share one domain of one of these."""
    unmodelled: tuple[str, ...] = ()
    asker: Holder | None = None
    """Set if its own pods stay where they are until these have nodes."""
    ties: tuple[Tie, ...] = ()
    """What they rule out holds for today's nodes only."""
