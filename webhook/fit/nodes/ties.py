"""Rules that tie the nodes of some of a demand's pods to each other. Members are indexes of pod sets."""

from msgspec import Struct

from webhook.model.needs import Constraint, Toleration
from webhook.model.neighbours import Spread
from webhook.model.value import CERTAIN, Basis
from webhook.plan.placement import Recall
from webhook.wording import sentence


class Filter(Struct, frozen=True, gc=False):
    """What keeps pods from nodes that have room for them, for messages."""

    given: str
    """As in `host port 29500`."""
    fix: str
    """A clause."""
    doubt: Basis = CERTAIN


def given(cause: Filter | None) -> str:
    """What follows a number of places in a message."""
    return f", given {cause.given}" if cause else ""


def way_round(cause: Filter | None) -> str:
    return sentence(cause.fix) if cause else ""


class Implied(Constraint, frozen=True, kw_only=True):
    """What a pod's volumes or neighbours ask of its node. No queue or spread constraint reads it."""

    filter: Filter
    problem: str
    """A sentence, for when none of the nodes that the pod may use meets it."""


class Together(Struct, frozen=True, gc=False, kw_only=True):
    """The members share one value of each of these labels of nodes."""

    keys: tuple[str, ...]
    members: tuple[int, ...]
    filter: Filter
    anchor: int | None = None
    """A member of one pod, which has to be there if any of the others is."""


class Spreading(Struct, frozen=True, gc=False, kw_only=True):
    """No member may go to a domain that would then be too far ahead of the emptiest."""

    rule: Spread
    members: tuple[int, ...]
    counted: tuple[int, ...]
    """The sets whose pods the rule counts, its members among them."""
    filter: Filter
    among: tuple[Constraint, ...]
    tolerations: tuple[Toleration, ...] | None
    """These two choose the nodes that form its domains. None stands for any taint."""
    staying: tuple[str, ...] = ()
    """The node of each pod that it counts already."""
    passing: tuple[str, ...] = ()
    """The same, for pods that may end."""
    has_copies: bool = False
    """More pods like the counted ones may come."""
    recall: Recall = Recall.NEVER


Tie = Together | Spreading
