"""Which kinds a snapshot has, and what it keeps of an object of each."""

from webhook.config.catalog import CATALOG, KINDS
from webhook.diagnosis import reads
from webhook.fit.pools.orders import ORDER_KINDS
from webhook.model.event import EVENT
from webhook.model.fields import Json
from webhook.model.record import Kind
from webhook.snapshot.paring import pare
from webhook.status.reader import readers_of

WORK_KINDS = tuple(
    dict.fromkeys(
        (*(kind for kind in KINDS if kind.admitted), *readers_of(CATALOG).family_kinds, EVENT, *ORDER_KINDS)
    )
)
"""Those that `--jobs` adds."""
CONTEXT_KINDS = tuple(kind for kind in KINDS if kind not in WORK_KINDS)


_ALWAYS_KEPT = [["apiVersion"], ["kind"]]


def as_saved(kind: Kind, obj: Json) -> Json | None:
    """None for an object that nothing reads."""
    if reads.is_irrelevant(CATALOG, kind, obj):
        return None
    return pare(kind, obj, _ALWAYS_KEPT)
