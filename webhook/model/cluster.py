"""Kubernetes' own priority classes, namespaces and quotas."""

from webhook.model.fields import Json, mapping, nested, text, texts, whole
from webhook.model.quantity import Resources, parse_resources
from webhook.model.record import Kind, Meta, Record
from webhook.model.selector import Requirement, read_labels, read_requirements
from webhook.model.size import Size
from webhook.model.value import Value

LEFTOVER_CLASS = "gangkeeper"
"""The PriorityClass that earlier installs added. An upgrade with kustomize doesn't delete it."""
GLOBAL_DEFAULT_TAG = "global-default"
NAMESPACE_NAME_LABEL = "kubernetes.io/metadata.name"


class ClassRef(Value[str], frozen=True, kw_only=True):
    """The name of a PriorityClass or a WorkloadPriorityClass."""

    kind: Kind
    needed_here: bool = True
    """False for the class of pods that will be created in another cluster."""
    injected: bool = False
    """gangkeeper gives it to the pods. Their author didn't write it in their template."""


class PriorityClass(Record, frozen=True, kw_only=True):
    """Also stands for Kueue's WorkloadPriorityClass."""

    value: int
    preemption_policy: str = ""
    global_default: bool = False
    pod_class: str = ""
    """The PriorityClass that an admin mapped a WorkloadPriorityClass to."""

    def tags(self) -> tuple[str, ...]:
        return (GLOBAL_DEFAULT_TAG,) if self.global_default else ()


class Namespace(Record, frozen=True, kw_only=True):
    labels: dict[str, str]


class Quota(Record, frozen=True, kw_only=True):
    hard: Resources
    used: Resources
    scopes: tuple[Requirement, ...]

    def covers(self, size: Size, class_name: str | None, if_unread: bool = True) -> bool:
        """Whether a pod of this size and PriorityClass is within the quota's scopes.

        `if_unread` answers for a scope that depends on something else, such as the pod's affinity.
        """
        best_effort = size.best_effort
        holds = {
            "Terminating": size.has_deadline,
            "NotTerminating": not size.has_deadline,
            "BestEffort": best_effort,
            "NotBestEffort": not best_effort,
        }
        return all(
            scope.matches(class_name) if scope.key == "PriorityClass" else holds.get(scope.key, if_unread)
            for scope in self.scopes
        )


def namespace_labels(name: str, found: object) -> dict[str, str]:
    """A Namespace that isn't known still has the label that gives its name."""
    return found.labels if isinstance(found, Namespace) else {NAMESPACE_NAME_LABEL: name}


def is_reserved_class(name: str) -> bool:
    """Whether a PriorityClass is meant for the cluster's own pods, so that no job is advised to use it."""
    return name.startswith("system-") or name == LEFTOVER_CLASS


def read_class(parent: Json, key: str, path: str) -> ClassRef | None:
    name = parent.get(key)
    return ClassRef(name, path + key, kind=PRIORITY_CLASS) if name and isinstance(name, str) else None


def _read_priority_class(obj: Json, meta: Meta) -> PriorityClass:
    return PriorityClass(
        meta=meta,
        value=whole(obj.get("value")) or 0,
        preemption_policy=text(obj, "preemptionPolicy") or "PreemptLowerPriority",
        global_default=obj.get("globalDefault") is True,
    )


def _read_namespace(obj: Json, meta: Meta) -> Namespace:
    labels = read_labels(nested(obj, "metadata", "labels"))
    return Namespace(meta=meta, labels={**labels, NAMESPACE_NAME_LABEL: meta.name})


def _read_quota(obj: Json, meta: Meta) -> Quota:
    spec = mapping(obj, "spec")
    plain_scopes = tuple(Requirement(scope, "Exists") for scope in texts(spec, "scopes"))
    return Quota(
        meta=meta,
        hard=parse_resources(mapping(spec, "hard")),
        used=parse_resources(nested(obj, "status", "used")),
        scopes=plain_scopes + read_requirements(mapping(spec, "scopeSelector"), "scopeName"),
    )


PRIORITY_CLASS = Kind(
    group="scheduling.k8s.io",
    name="PriorityClass",
    plural="priorityclasses",
    versions=("v1",),
    read=_read_priority_class,
    namespaced=False,
    custom=False,
    always_present=("system-cluster-critical", "system-node-critical"),
)
NAMESPACE = Kind(
    group="",
    name="Namespace",
    plural="namespaces",
    versions=("v1",),
    read=_read_namespace,
    namespaced=False,
    custom=False,
    metadata_only=True,
)
RESOURCE_QUOTA = Kind(
    group="", name="ResourceQuota", plural="resourcequotas", versions=("v1",), read=_read_quota, custom=False
)
