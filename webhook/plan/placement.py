"""What a scheduler says about where a job's pods may go. `fit` compares that with the nodes."""

from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct

from webhook.model.needs import Constraint, Term, Toleration
from webhook.model.neighbours import Spread
from webhook.model.quantity import Resources
from webhook.model.value import CERTAIN, Basis, Value
from webhook.plan.gang import Member


class SkippedFilter(Enum):
    """Those of kube-scheduler's filters that some other scheduler doesn't run."""

    SPREAD = auto()
    ZONE_LABELS = auto()
    ONE_POD_VOLUMES = auto()


class Recall(Enum):
    """Whether a node that refused one of a role's pods is left out for the others, as a gang is placed."""

    NEVER = auto()
    PERHAPS = auto()
    ALWAYS = auto()
    """And all of the job's pods have to be placed in one attempt."""


class Route(Struct, frozen=True, gc=False, kw_only=True):
    """What an admission queue adds to one role's pods, whichever way it admits them."""

    constraints: tuple[Constraint, ...] = ()
    tolerations: tuple[Toleration, ...] = ()
    topology: Constraint | None = None
    """Set if the queue itself finds nodes for the pods before it admits them: the nodes that it considers."""
    may_add_more: bool = False
    """The pods may end up with a narrower selector than this, or with fewer tolerations."""
    implied: tuple[Constraint, ...] = ()
    spread: tuple[Spread, ...] = ()
    recall: Recall = Recall.NEVER
    """`fit` adds these three: what volumes and neighbours ask of a node, and how spreads are enforced."""
    basis: Basis = CERTAIN


DIRECT = Route()


class Area(Struct, frozen=True, gc=False):
    """The nodes that match any of the terms, or whose names match any of the patterns."""

    terms: tuple[Term, ...] = ((),)
    patterns: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    """Labels that split it into domains, such as racks. With none, it is one domain."""


class Confinement(Struct, frozen=True, gc=False, kw_only=True):
    """Pods that all have to be in one domain."""

    field: str
    domain: str
    """Follows `one`, as in `HyperNode of tier 2 or lower`."""
    areas: tuple[Area, ...]
    members: tuple[Member, ...]
    needed: int
    fix: str
    """The fix that leaves the gang's size alone, as a clause."""
    about: str = ""
    basis: Basis = CERTAIN


class EntryLimit(Struct, frozen=True, gc=False, kw_only=True):
    """The scheduler doesn't start on a gang that reserves more than a share of today's nodes."""

    reserved: Value[Resources]
    share: Fraction
    hides_pods: bool
    """Until then the pods aren't created, so no autoscaler adds nodes for them."""
    fix: str
    """How an admin lifts the limit, as a clause."""
    basis: Basis
