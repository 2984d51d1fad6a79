"""What goes into `decide`, and what comes out."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from webhook.model.fields import Json
from webhook.model.finding import Finding, Injection
from webhook.model.record import Key, OwnerRef


class Request(Struct, frozen=True, gc=False, kw_only=True):
    phase: Literal["mutate", "validate"]
    operation: str
    """As in an AdmissionReview, or `AUDIT` for an object that is already stored."""
    group: str
    version: str
    kind: str
    namespace: str
    obj: Json
    old: Json | None = None
    user: str = ""
    subresource: str = ""


class Decision(Struct, frozen=True, gc=False, kw_only=True):
    allowed: bool = True
    findings: Sequence[Finding] = ()
    injections: Sequence[Injection] = ()
    """Also those that a namespace labelled `audit` holds back, in which case `patch` is empty."""
    patch: Sequence[Json] = ()
    """RFC 6902 operations."""
    misses: Sequence[Key] = ()
    """Lookups that the view couldn't answer yet. Read them live and decide again."""
    evidence: Sequence[Key] = ()
    """What a denial rests on. Read these live too, unless there is an answer for them already."""
    unknown: Sequence[Key] = ()
    """What couldn't be known, and so wasn't checked. A blank name stands for the list of a kind."""
    unjudged: Sequence[str] = ()
    """What the object asks for that no rule judges."""
    controller_made: bool = False
    job: OwnerRef | None = None
    """The topmost owner of a controller-made object that has findings: where a person will look."""
    stamp: str = ""
    """Spares a pod its validating call. It is no injection, and `decide` never gives one: see `stamp.py`."""
