"""The nodes that a queue has chosen for a job that it admitted."""

from collections.abc import Iterable

from msgspec import Struct

from webhook.plan.scheduler import Scheduler
from webhook.status.family import Family
from webhook.status.reader import Surroundings


class Destination(Struct, frozen=True):
    title: str
    """As in `flavor "spot"`."""
    labels: dict[str, str]
    """Those that the queue has added to the pods' selector."""
    fix: str
    """For one that has no nodes."""


class ChoosesNodes(Scheduler):
    """It binds the pods of a job that it admits to some of the nodes."""

    def destinations(self, family: Family, around: Surroundings) -> Iterable[Destination]:
        raise NotImplementedError
