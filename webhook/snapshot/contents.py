"""Which kinds a snapshot has, and what it keeps of an object of each."""

from webhook.admission.registry import KINDS
from webhook.diagnosis import reads
from webhook.model.fields import Json
from webhook.model.record import Kind
from webhook.snapshot.paring import pare

WORK_KINDS = tuple(dict.fromkeys((*(kind for kind in KINDS if kind.admitted), *reads.KINDS)))
"""Those that `--jobs` adds."""
CONTEXT_KINDS = tuple(kind for kind in KINDS if kind not in WORK_KINDS)


_ALWAYS_KEPT = [["apiVersion"], ["kind"]]


def as_saved(kind: Kind, obj: Json) -> Json | None:
    """None for an object that nothing reads."""
    if reads.is_irrelevant(kind, obj):
        return None
    return pare(kind, obj, _ALWAYS_KEPT)
