"""Every kind, rule and mutation that gangkeeper has, and how an object becomes a record."""

from webhook.jobs import JOB_KINDS
from webhook.jobs.pod import POD
from webhook.model.cluster import NAMESPACE, PRIORITY_CLASS, RESOURCE_QUOTA
from webhook.model.fields import Json, items, mapping, text
from webhook.model.record import Kind, Meta, OwnerRef, Record
from webhook.mutations import ALL_MUTATIONS
from webhook.rules import ALL_RULES
from webhook.schedulers import SCHEDULERS
from webhook.schedulers.kueue_workload import WORKLOAD
from webhook.schedulers.templates import read_marks
from webhook.schedulers.volcano_config import CONFIG_MAP

__all__ = [
    "CONFIG_MAP",
    "JOBS",
    "KINDS",
    "MUTATIONS",
    "POD",
    "RULES",
    "find_kind",
    "read_meta",
    "read_record",
]

KINDS: tuple[Kind, ...] = (
    POD,
    NAMESPACE,
    PRIORITY_CLASS,
    RESOURCE_QUOTA,
    *(kind for scheduler in SCHEDULERS for kind in scheduler.kinds),
    WORKLOAD,
    *JOB_KINDS,
)
JOBS = tuple(kind for kind in JOB_KINDS if kind.admitted)
RULES = {rule.id: rule for rule in ALL_RULES}
MUTATIONS = {mutation.id: mutation for mutation in ALL_MUTATIONS}

_KINDS = {(kind.group, kind.name): kind for kind in KINDS}


def find_kind(group: str, name: str) -> Kind | None:
    return _KINDS.get((group, name))


def _read_owner(metadata: Json) -> OwnerRef | None:
    # Kueue, YuniKorn and KubeRay each leave `controller` off some references that do name the job.
    chosen = None
    for _, reference in items(metadata, "ownerReferences"):
        if reference.get("controller") is True:
            chosen = reference
            break
        chosen = chosen or reference
    if chosen is None:
        return None
    api_version, kind_name = text(chosen, "apiVersion"), text(chosen, "kind")
    kind = _KINDS.get((api_version.rpartition("/")[0], kind_name))
    # A ConfigMap or a Namespace may own things too, but is no link in a job's chain.
    owns_pods = kind is POD or kind in _OWNERS
    return OwnerRef(
        api_version, kind_name, text(chosen, "name"), text(chosen, "uid"), kind if owns_pods else None
    )


_OWNERS = frozenset(JOB_KINDS)


def read_meta(kind: Kind, obj: Json, version: str, namespace: str) -> Meta:
    metadata = mapping(obj, "metadata")
    return Meta(
        kind,
        version,
        namespace if kind.namespaced else "",
        text(metadata, "name"),
        text(metadata, "uid"),
        _read_owner(metadata),
        bool(metadata.get("deletionTimestamp")),
        read_marks(metadata, "metadata."),
    )


def read_record(kind: Kind, obj: Json) -> Record:
    """Never raises, whatever JSON the object holds."""
    version = text(obj, "apiVersion").rpartition("/")[2]
    namespace = text(mapping(obj, "metadata"), "namespace")
    return kind.read(obj, read_meta(kind, obj, version, namespace))
