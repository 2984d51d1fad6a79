"""The claims that pods mount, and the objects that say where and by how many they can be mounted."""

from functools import lru_cache
from sys import intern

from webhook.model.fields import Json, flag, items, mapping, nested, text, texts
from webhook.model.needs import Term
from webhook.model.record import Kind, Meta, Record
from webhook.model.selector import Requirement, read_requirements

_STORAGE = "storage.k8s.io"
_OLD_CLASS = "volume.beta.kubernetes.io/storage-class"
NO_PROVISIONER = "kubernetes.io/no-provisioner"
# Each older label, and the one that a node may have in its place.
_ZONE_LABELS = {
    **{
        f"failure-domain.beta.kubernetes.io/{each}": f"topology.kubernetes.io/{each}"
        for each in ("zone", "region")
    },
    **{f"topology.kubernetes.io/{each}": "" for each in ("zone", "region")},
}
_IN_NO_ZONE = tuple(Requirement(key, "DoesNotExist") for key in _ZONE_LABELS)
# The kinds of volume that predate CSI, and are attached to a node.
_DISKS = frozenset(("awsElasticBlockStore", "gcePersistentDisk", "azureDisk", "cinder", "vsphereVolume"))

NodeTerms = tuple[Term, ...]
"""A node has to match one of them."""
MAX_CLAIMS = 16
"""Of one pod. Its others are only looked for by name."""


class VolumeClaim(Record, frozen=True, kw_only=True):
    modes: tuple[str, ...]
    """Empty where only its name was saved."""
    volume: str
    storage_class: str | None
    """None until it gets the default class."""


class Volume(Record, frozen=True, kw_only=True):
    affinity: NodeTerms
    zones: tuple[NodeTerms, ...]
    """What its zone and region labels ask of a node."""
    storage_class: str
    is_free: bool
    """It is bound to no claim yet."""
    reserved_for: str
    """If it is free, the name of a claim that it waits for. That claim's class then doesn't matter."""
    is_shared: bool
    """Its access modes let several nodes have it."""
    driver: str
    is_disk: bool

    def tags(self) -> tuple[str, ...]:
        if self.reserved_for:
            return class_tag(self.storage_class), reserved_tag(self.reserved_for)
        return (class_tag(self.storage_class), *([free_tag(self.storage_class)] if self.is_free else ()))


class StorageClass(Record, frozen=True, kw_only=True):
    provisioner: str
    waits_for_a_pod: bool
    topologies: NodeTerms
    """Where it makes volumes. Empty for anywhere."""


class StorageDriver(Record, frozen=True, kw_only=True):
    attaches: bool


def class_tag(storage_class: str) -> str:
    return f"class:{storage_class}"


def reserved_tag(claim: str) -> str:
    return f"reserved:{claim}"


def free_tag(storage_class: str) -> str:
    return f"free:{storage_class}"


@lru_cache(maxsize=1024)
def _shared(terms: NodeTerms) -> NodeTerms:
    """One copy of what the volumes of a zone have in common."""
    return terms


def _class_of(obj: Json) -> str | None:
    annotations, spec = nested(obj, "metadata", "annotations"), mapping(obj, "spec")
    if _OLD_CLASS in annotations:
        return intern(text(annotations, _OLD_CLASS))
    return None if spec.get("storageClassName") is None else intern(text(spec, "storageClassName"))


def _read_claim(obj: Json, meta: Meta) -> VolumeClaim:
    spec = mapping(obj, "spec")
    modes = tuple(map(intern, texts(spec, "accessModes")))
    return VolumeClaim(meta=meta, modes=modes, volume=text(spec, "volumeName"), storage_class=_class_of(obj))


def _zone_terms(key: str, written: str) -> NodeTerms:
    values = tuple(written.split("__"))
    terms = [(Requirement(key, "In", values),), _IN_NO_ZONE]
    if newer := _ZONE_LABELS[key]:
        terms.append((Requirement(key, "DoesNotExist"), Requirement(newer, "In", values)))
    return _shared(tuple(terms))


def _read_volume(obj: Json, meta: Meta) -> Volume:
    spec, labels = mapping(obj, "spec"), nested(obj, "metadata", "labels")
    terms = items(nested(spec, "nodeAffinity", "required"), "nodeSelectorTerms")
    is_free, claim = meta.phase not in ("Bound", "Released", "Failed"), mapping(spec, "claimRef")
    return Volume(
        meta=meta,
        affinity=_shared(tuple([read_requirements(term, "key") for _, term in terms])),
        zones=tuple([_zone_terms(key, value) for key in _ZONE_LABELS if (value := text(labels, key))]),
        storage_class=_class_of(obj) or "",
        is_free=is_free,
        reserved_for=text(claim, "name") if is_free else "",
        is_shared=not {"ReadWriteMany", "ReadOnlyMany"}.isdisjoint(texts(spec, "accessModes")),
        driver=intern(text(mapping(spec, "csi"), "driver")),
        is_disk=any(key in spec for key in _DISKS),
    )


def _read_topology(term: Json) -> Term:
    written = items(term, "matchLabelExpressions")
    return tuple([Requirement(text(each, "key"), "In", texts(each, "values")) for _, each in written])


def _read_class(obj: Json, meta: Meta) -> StorageClass:
    return StorageClass(
        meta=meta,
        provisioner=text(obj, "provisioner"),
        waits_for_a_pod=text(obj, "volumeBindingMode") == "WaitForFirstConsumer",
        topologies=tuple([_read_topology(term) for _, term in items(obj, "allowedTopologies")]),
    )


def _read_driver(obj: Json, meta: Meta) -> StorageDriver:
    return StorageDriver(meta=meta, attaches=flag(mapping(obj, "spec"), "attachRequired", True))


VOLUME_CLAIM = Kind(
    group="",
    name="PersistentVolumeClaim",
    plural="persistentvolumeclaims",
    versions=("v1",),
    read=_read_claim,
    custom=False,
)
VOLUME = Kind(
    group="",
    name="PersistentVolume",
    plural="persistentvolumes",
    versions=("v1",),
    read=_read_volume,
    namespaced=False,
    custom=False,
)
STORAGE_CLASS = Kind(
    group=_STORAGE,
    name="StorageClass",
    plural="storageclasses",
    versions=("v1",),
    read=_read_class,
    namespaced=False,
    custom=False,
)
STORAGE_DRIVER = Kind(
    group=_STORAGE,
    name="CSIDriver",
    plural="csidrivers",
    versions=("v1",),
    read=_read_driver,
    namespaced=False,
    custom=False,
)
VOLUME_KINDS = (VOLUME_CLAIM, VOLUME, STORAGE_CLASS, STORAGE_DRIVER)
