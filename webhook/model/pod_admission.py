"""The objects by which the API server completes a new pod or refuses it, and the claims that a pod mounts."""

from msgspec import Struct

from webhook.model.fields import Json, items, mapping, nested, setting, text
from webhook.model.needs import Term, Toleration, label_term, read_tolerations
from webhook.model.quantity import Resources, parse_resources
from webhook.model.record import Kind, Meta, Record
from webhook.model.value import Value
from webhook.model.volumes import VOLUME_KINDS

USES_FIELDS = (
    "spec.serviceAccountName",
    "spec.serviceAccount",
    "spec.runtimeClassName",
    "spec.volumes[].name",
    "spec.volumes[].persistentVolumeClaim.claimName",
)
"""The fields of a template that `read_uses` takes."""
_USES_KEYS = frozenset(("serviceAccountName", "serviceAccount", "runtimeClassName", "volumes"))
# Kubernetes creates this account in every namespace.
_DEFAULT_ACCOUNT = "default"


class Claim(Value[str], frozen=True, kw_only=True):
    """The name of a PersistentVolumeClaim."""

    volume: str = ""


class Uses(Struct, frozen=True, gc=False):
    """The other objects that a pod can't do without."""

    service_account: Value[str] | None = None
    runtime_class: Value[str] | None = None
    claims: tuple[Claim, ...] = ()


NO_USES = Uses()


class Bounds(Struct, frozen=True, gc=False):
    """One item of a LimitRange."""

    for_pod: bool
    """It bounds a pod's total, and not each container."""
    least: Resources
    most: Resources
    ratio: Resources
    """The most that a limit may be, as a multiple of its request."""


class LimitRange(Record, frozen=True, kw_only=True):
    bounds: tuple[Bounds, ...]
    default_requests: Resources
    default_limits: Resources


class RuntimeClass(Record, frozen=True, kw_only=True):
    overhead: Resources
    selector: Term
    tolerations: tuple[Toleration, ...]


def read_account(holder: Json, key: str, path: str) -> Value[str] | None:
    return None if holder.get(key) == _DEFAULT_ACCOUNT else setting(holder, key, path)


def read_claims(holder: Json, path: str) -> tuple[Claim, ...]:
    return tuple(
        [
            Claim(name, f"{path}volumes[{index}].persistentVolumeClaim.claimName", volume=text(each, "name"))
            for index, each in items(holder, "volumes")
            if (name := text(mapping(each, "persistentVolumeClaim"), "claimName"))
        ]
    )


def read_uses(spec: Json, path: str) -> Uses:
    """`path` leads to the spec's fields."""
    if _USES_KEYS.isdisjoint(spec):
        return NO_USES
    account_key = "serviceAccountName" if spec.get("serviceAccountName") else "serviceAccount"
    return Uses(
        read_account(spec, account_key, path),
        setting(spec, "runtimeClassName", path),
        read_claims(spec, path),
    )


def _read_limit_range(obj: Json, meta: Meta) -> LimitRange:
    bounds: list[Bounds] = []
    requests: dict[str, int] = {}
    limits: dict[str, int] = {}
    for _, item in items(mapping(obj, "spec"), "limits"):
        least, most, ratio, default, default_request = (
            parse_resources(mapping(item, key))
            for key in ("min", "max", "maxLimitRequestRatio", "default", "defaultRequest")
        )
        if (kind := text(item, "type")) in ("Container", "Pod"):
            bounds.append(Bounds(kind == "Pod", least, most, ratio))
        if kind == "Container":
            # The API server completes a LimitRange like this. One in a file has not been through it.
            limits |= most | default
            requests |= least | most | default | default_request
    return LimitRange(meta=meta, bounds=tuple(bounds), default_requests=requests, default_limits=limits)


def _read_runtime_class(obj: Json, meta: Meta) -> RuntimeClass:
    scheduling = mapping(obj, "scheduling")
    return RuntimeClass(
        meta=meta,
        overhead=parse_resources(nested(obj, "overhead", "podFixed")),
        selector=label_term(mapping(scheduling, "nodeSelector")),
        tolerations=read_tolerations(scheduling),
    )


LIMIT_RANGE = Kind(
    group="", name="LimitRange", plural="limitranges", versions=("v1",), read=_read_limit_range, custom=False
)
RUNTIME_CLASS = Kind(
    group="node.k8s.io",
    name="RuntimeClass",
    plural="runtimeclasses",
    versions=("v1",),
    read=_read_runtime_class,
    namespaced=False,
    custom=False,
)
SERVICE_ACCOUNT = Kind(
    group="",
    name="ServiceAccount",
    plural="serviceaccounts",
    versions=("v1",),
    read=lambda obj, meta: Record(meta=meta),
    custom=False,
    metadata_only=True,
)
POD_ADMISSION_KINDS = (LIMIT_RANGE, RUNTIME_CLASS, SERVICE_ACCOUNT, *VOLUME_KINDS)
