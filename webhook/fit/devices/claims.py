"""What is kept of the objects by which pods claim devices. Every version of their API reads alike."""

from functools import lru_cache
from sys import intern

from msgspec import Struct

from webhook.model.fields import Json, flag, items, mapping, nested, text, texts, whole
from webhook.model.record import ANYWHERE, Kind, Meta, Record
from webhook.model.status import Status

GROUP, VERSIONS = "resource.k8s.io", ("v1", "v1beta2", "v1beta1")
MAX_DEVICES, MAX_CONSUMERS = 32, 256
"""Kubernetes' limits for one claim."""
CLASS_PREFIX = "deviceclass/"
"""Before a class's name, where its devices stand among resources. It is Volcano's spelling."""
MAX_SELECTOR_LENGTH = 2048
"""A longer selector is kept as a blank one, which can't be evaluated."""
# Kubernetes allows 32 requests with 8 alternatives each, and 32 selectors of 10 KiB in each of those.
_MAX_REQUESTS, _MAX_ALTERNATIVES, _MAX_SELECTORS, _MAX_TEXT = 32, 8, 32, 4 * MAX_SELECTOR_LENGTH


class DeviceChoice(Struct, frozen=True, gc=False, kw_only=True):
    """A request, or one of its alternatives."""

    name: str = ""
    """As a constraint names it."""
    device_class: str
    selectors: tuple[str, ...] = ()
    count: int | None = 1
    """None for all of a node's devices that match."""
    has_admin_access: bool = False


class DeviceRequest(Struct, frozen=True, gc=False):
    name: str
    choices: tuple[DeviceChoice, ...]
    is_first_available: bool = False

    @property
    def fewest(self) -> int:
        return min(each.count or 1 for each in self.choices)


class SameAttribute(Struct, frozen=True, gc=False):
    """A `matchAttribute` constraint."""

    attribute: str
    requests: tuple[str, ...]
    """None stands for all."""

    def covers(self, request: DeviceRequest) -> bool:
        named = self.requests
        return not named or request.name in named or all(each.name in named for each in request.choices)


class ClaimSpec(Struct, frozen=True, gc=False):
    requests: tuple[DeviceRequest, ...]
    matching: tuple[SameAttribute, ...] = ()
    unjudged: tuple[str, ...] = ()
    """Its fields that only narrow the choice of devices, and that we pass over."""

    @property
    def choices(self) -> list[DeviceChoice]:
        return [choice for request in self.requests for choice in request.choices]

    def by_class(self, all_counts_as: int) -> list[tuple[str, int]]:
        """The class and the count of each request that has no alternatives."""
        exact = (each.choices[0] for each in self.requests if not each.is_first_available)
        return [(each.device_class, each.count or all_counts_as) for each in exact]


IN_ANY_NAMESPACE = f"{ANYWHERE}claim-templates"
"""The tag of every template, which shows that a cluster has claims."""


class ClaimTemplate(Record, frozen=True, kw_only=True):
    spec: ClaimSpec

    def tags(self) -> tuple[str, ...]:
        return (IN_ANY_NAMESPACE,)


class DeviceId(Struct, frozen=True, gc=False):
    driver: str
    pool: str
    name: str


class ClaimStatus(Status, frozen=True, kw_only=True):
    devices: tuple[DeviceId, ...] = ()
    """Those that it keeps from other claims."""
    pods: tuple[str, ...] = ()
    """Those for which it is reserved. A blank name stands for something other than a pod."""


class DeviceClaim(Record, frozen=True, kw_only=True):
    spec: ClaimSpec
    status: ClaimStatus = ClaimStatus()


class DeviceClass(Record, frozen=True, kw_only=True):
    extended_resource: str
    selectors: tuple[str, ...]

    def tags(self) -> tuple[str, ...]:
        return (self.extended_resource,) if self.extended_resource else ()


class ComputeDomain(Record, frozen=True, kw_only=True):
    template: str
    """The ResourceClaimTemplate that NVIDIA's driver makes for it."""

    def tags(self) -> tuple[str, ...]:
        return (self.template,) if self.template else ()


ONE_CHANNEL = ClaimSpec(
    (DeviceRequest("channel", (DeviceChoice(device_class="compute-domain-default-channel.nvidia.com"),)),)
)
"""What a ComputeDomain's template asks for."""


class _SelectorReader:
    """Bounds the text that is kept of one object."""

    def __init__(self) -> None:
        self._left = _MAX_TEXT

    def __call__(self, holder: Json) -> tuple[str, ...]:
        found: dict[str, None] = {}
        for _, each in items(holder, "selectors")[:_MAX_SELECTORS]:
            expression = text(mapping(each, "cel"), "expression")
            is_kept = len(expression) <= min(self._left, MAX_SELECTOR_LENGTH)
            self._left -= len(expression) if is_kept else 0
            found[expression if is_kept else ""] = None
        return tuple(found)


def _read_choice(written: Json, name: str, selectors: _SelectorReader) -> DeviceChoice:
    return DeviceChoice(
        name=name,
        device_class=text(written, "deviceClassName"),
        selectors=selectors(written),
        count=None if text(written, "allocationMode") == "All" else max(whole(written.get("count")) or 1, 1),
        has_admin_access=flag(written, "adminAccess"),
    )


@lru_cache(maxsize=64)
def _one_copy(spec: ClaimSpec) -> ClaimSpec:
    """The claims of a job's pods are all alike. Few are remembered, since a tenant can make them large."""
    return spec


def _read_spec(spec: Json) -> ClaimSpec:
    devices, selectors = mapping(spec, "devices"), _SelectorReader()
    requests, matching, unjudged = [], [], set()
    for _, request in items(devices, "requests")[:_MAX_REQUESTS]:
        name, alternatives = text(request, "name"), items(request, "firstAvailable")[:_MAX_ALTERNATIVES]
        # In v1beta1, the fields of `exactly` are the request's own.
        written = [(f"{name}/{text(each, 'name')}", each) for _, each in alternatives] or [
            (name, mapping(request, "exactly") or request)
        ]
        choices = tuple([_read_choice(each, its_name, selectors) for its_name, each in written])
        requests.append(DeviceRequest(name, choices, bool(alternatives)))
        if any(list(nested(each, "capacity", "requests").values()) for _, each in written):
            unjudged.add("requests for a device's capacity")
    for _, constraint in items(devices, "constraints")[:_MAX_REQUESTS]:
        if attribute := text(constraint, "matchAttribute"):
            matching.append(SameAttribute(attribute, texts(constraint, "requests")[:_MAX_REQUESTS]))
        elif text(constraint, "distinctAttribute"):
            unjudged.add("distinctAttribute")
    return _one_copy(ClaimSpec(tuple(requests), tuple(matching), tuple(sorted(unjudged))))


def _read_claim_status(obj: Json, common: Status) -> ClaimStatus:
    status = mapping(obj, "status")
    results = (each for _, each in items(nested(status, "allocation", "devices"), "results"))
    return ClaimStatus(
        devices=tuple(
            [
                DeviceId(*(intern(text(each, key)) for key in ("driver", "pool", "device")))
                for each in results
                if not flag(each, "adminAccess")
            ]
        ),
        pods=tuple(
            [
                text(each, "name") if text(each, "resource") == "pods" else ""
                for _, each in items(status, "reservedFor")
            ]
        ),
    )


def _read_class(obj: Json, meta: Meta) -> DeviceClass:
    spec = mapping(obj, "spec")
    return DeviceClass(
        meta=meta, extended_resource=text(spec, "extendedResourceName"), selectors=_SelectorReader()(spec)
    )


def _read_compute_domain(obj: Json, meta: Meta) -> ComputeDomain:
    template = nested(obj, "spec", "channel", "resourceClaimTemplate")
    return ComputeDomain(meta=meta, template=text(template, "name"))


DEVICE_CLASS = Kind(
    group=GROUP,
    name="DeviceClass",
    plural="deviceclasses",
    versions=VERSIONS,
    read=_read_class,
    namespaced=False,
)
CLAIM_TEMPLATE = Kind(
    group=GROUP,
    name="ResourceClaimTemplate",
    plural="resourceclaimtemplates",
    versions=VERSIONS,
    read=lambda obj, meta: ClaimTemplate(meta=meta, spec=_read_spec(nested(obj, "spec", "spec"))),
)
DEVICE_CLAIM = Kind(
    group=GROUP,
    name="ResourceClaim",
    plural="resourceclaims",
    versions=VERSIONS,
    read=lambda obj, meta: DeviceClaim(meta=meta, spec=_read_spec(mapping(obj, "spec"))),
    read_status=_read_claim_status,
    # There is one for each pod that has devices, and admission needs only those that a job names.
    is_watched=False,
)
COMPUTE_DOMAIN = Kind(
    group="resource.nvidia.com",
    name="ComputeDomain",
    plural="computedomains",
    versions=("v1beta1",),
    read=_read_compute_domain,
)
