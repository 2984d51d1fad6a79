"""What the readers can't say of a field's type themselves.

A field that is taken with a function of `model/fields.py` or `model/quantity.py` needs no entry here.
A name stands for the last keys of a field, without positions in lists, and the longer name wins.
One that begins with a dot is at the top of an object.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from webhook.model.fields import Json, flag, items, mapping, text, texts, whole
from webhook.model.needs import read_needs, read_tolerations
from webhook.model.paths import Path
from webhook.model.quantity import parse_quantity, parse_resources
from webhook.model.selector import read_labels

FieldReader = Callable[[Json, str], object]


def _text_map(parent: Json, key: str) -> None:
    read_labels(mapping(parent, key))


def _resource_list(parent: Json, key: str) -> None:
    parse_resources(mapping(parent, key))


def _requirements(parent: Json, key: str) -> None:
    for side in ("requests", "limits"):
        _resource_list(mapping(parent, key), side)


def _affinity(parent: Json, key: str) -> None:
    read_needs({key: mapping(parent, key)}, "", {})


def _whole(parent: Json, key: str) -> None:
    whole(parent.get(key))


def _reservations(parent: Json, key: str) -> None:
    for _, flavor in items(parent, key):
        text(flavor, "name")
        for _, resource in items(flavor, "resources"):
            text(resource, "name")
            parse_quantity(resource.get("total"))


def _named(reader: FieldReader, names: str) -> dict[str, FieldReader]:
    return dict.fromkeys(names.split(), reader)


_TEXT_MAPS = ("labels", "annotations", "nodeSelector", "matchLabels", "sparkConf")
# Spark's CRD takes any text for these, and Spark has units of its own.
_SPARK_SIZES = " ".join(
    f"{role}.{key}"
    for role in ("driver", "executor")
    for key in ("coreRequest", "coreLimit", "memory", "memoryLimit", "memoryOverhead")
)

# The fields that a reader compares as they are, or keeps to read later.
_READERS: dict[str, FieldReader] = {
    **dict.fromkeys((*_TEXT_MAPS, "podSetAssignments.flavors"), _text_map),
    **_named(text, _SPARK_SIZES),
    **_named(text, "priorityClass priorityClassName restartPolicy nodeName queueingStrategy generateName"),
    **_named(text, "metadata.name metadata.namespace metadata.uid creationTimestamp deletionTimestamp"),
    **_named(text, "ownerReferences.apiVersion ownerReferences.kind ownerReferences.name"),
    **_named(text, "ownerReferences.uid containers.name initContainers.name .type"),
    **_named(text, "conditions.type conditions.status reason message errorMessage jobStatus requeueAt"),
    **_named(text, "involvedObject.kind involvedObject.name involvedObject.uid"),
    **_named(text, "eventTime lastTimestamp lastObservedTime admission.clusterQueue rules.name"),
    **_named(text, "admissionChecks.name admissionChecks.state schedulingGates.name"),
    **_named(text, "containerStatuses.name initContainerStatuses.name memoryOverheadFactor"),
    **_named(flag, "suspend ownerReferences.controller globalDefault spec.active spec.unschedulable"),
    **_named(flag, "dynamicAllocation.enabled enableDynamicWorker enableInTreeAutoscaling runLauncherAsNode"),
    **_named(flag, "spec.reclaimable hostNetwork"),
    **_named(text, "storageClassName"),
    **_named(mapping, "awsElasticBlockStore gcePersistentDisk azureDisk cinder vsphereVolume"),
    **_named(_whole, "activeDeadlineSeconds spec.replicas spec.priority"),
    **_named(_whole, "driver.cores executor.cores status.succeeded"),
    **_named(mapping, "labelSelector namespaceSelector rayClusterSpec volumeClaim mlPolicy.mpi"),
    **_named(mapping, "podGroupPolicy.volcano podGroupPolicy.coscheduling"),
    **_named(_resource_list, "status.allocated podSetAssignments.resourceUsage"),
    **_named(mapping, "disruptionMode"),
    **_named(texts, "onJobFailureMessagePatterns targetReplicatedJobs"),
    **_named(texts, "namespaces matchLabelKeys mismatchLabelKeys"),
    **_named(items, "podTemplateOverrides podSpecOverrides sidecars initContainers"),
    "resourcesPerNode": _requirements,
    "affinity": _affinity,
    "tolerations": lambda parent, _: read_tolerations(parent),
    "flavorsReservation": _reservations,
}
_KEYED_BY_USERS = frozenset((*_TEXT_MAPS, "minTaskMember"))
# Text is right for these, whatever else a reader looks for. A Volcano Job's state is a map, a Queue's a word.
_MAY_BE_TEXT = frozenset((*_SPARK_SIZES.split(), "memoryOverheadFactor", "status.state", "disruptionMode"))
# Their CRDs have no schema below these, so the API server takes anything there.
_LEFT_OPEN = frozenset(("components.template", "driver.template", "executor.template"))


def _keys(path: Path) -> list[str]:
    return ["", *(step for step in path if isinstance(step, str))]


@lru_cache(maxsize=4096)
def reader_for(path: Path) -> FieldReader | None:
    """`path` ends in a key."""
    parent, key = _keys(path)[-2:]
    return None if parent in _KEYED_BY_USERS else _READERS.get(f"{parent}.{key}") or _READERS.get(key)


def may_be_text(path: Path) -> bool:
    parent, key = _keys(path)[-2:]
    return parent in _TEXT_MAPS or not _MAY_BE_TEXT.isdisjoint((key, f"{parent}.{key}"))


def is_left_open(path: Path) -> bool:
    keys = _keys(path[:-1])
    return any(f"{parent}.{key}" in _LEFT_OPEN for parent, key in pairwise(keys))
