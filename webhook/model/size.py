"""Kubernetes' own arithmetic for a pod's resources."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.fields import Json, items, mapping
from webhook.model.quantity import ONE, Resources, parse_resources, total
from webhook.model.value import CERTAIN, Basis

_COMPUTE = ("cpu", "memory")
_BESIDE_CONTAINERS = ("initContainers", "resources", "overhead", "activeDeadlineSeconds")
_SETTABLE = ("limits.cpu", "limits.memory", "requests.cpu", "requests.memory")
# By whether each of those is set.
_UNSET = {
    given: tuple(key for key, is_set in zip(_SETTABLE, given, strict=True) if not is_set)
    for given in product((False, True), repeat=len(_SETTABLE))
}


class Parts(Struct, frozen=True, gc=False):
    """What a pod's size is made of."""

    containers: tuple[Size, ...] = ()
    inits: tuple[tuple[Size, bool], ...] = ()
    """Each init container, and whether it is a sidecar."""
    pod_level: Size | None = None
    overhead: Resources | None = None

    def named(self) -> Iterator[tuple[str, Size]]:
        """Every container, with its place in the pod's spec."""
        yield from ((f"containers[{index}]", size) for index, size in enumerate(self.containers))
        yield from ((f"initContainers[{index}]", size) for index, (size, _) in enumerate(self.inits))


class Size(Struct, frozen=True, gc=False):
    """One pod's resources, or one container's."""

    requests: Resources
    limits: Resources
    unset: tuple[str, ...] = ()
    """Those of `requests.cpu`, `limits.memory` and so on that some container leaves out."""
    has_deadline: bool = False
    parts: Parts | None = None
    """None for a container, and for a pod that is nothing but one container."""
    implied: tuple[str, ...] = ()
    """For a container or a pod's own level: the resources that have a limit, and no written request."""
    queued: Resources | None = None
    """The requests as Kueue counts them in a template, where that differs.

    For a missing request, it puts a LimitRange's default before a container's limit, and a pod-level limit
    before the containers' sum.
    """
    basis: Basis = CERTAIN
    """The LimitRanges and the RuntimeClass that have added to it."""
    written: Size | None = None
    """What it was before a LimitRange added to it."""

    @property
    def pieces(self) -> Parts:
        """It has no containers if they can't be told."""
        return self.parts or Parts((self,))

    @property
    def queued_requests(self) -> Resources:
        return self.requests if self.queued is None else self.queued

    @property
    def best_effort(self) -> bool:
        """Kubernetes' lowest class of service. A RuntimeClass's overhead doesn't count."""
        parts = self.pieces
        sizes = (*(parts.containers or (self,)), *(size for size, _ in parts.inits), parts.pod_level)
        return not any(
            size.requests.get(name) or size.limits.get(name) for size in sizes if size for name in _COMPUTE
        )

    def charge(self, quota_key: str) -> int:
        """What the pod counts against one entry of a ResourceQuota."""
        if quota_key in ("pods", "count/pods"):
            return ONE
        side, _, resource = quota_key.partition(".")
        if side == "requests":
            return self.requests.get(resource, 0)
        if side == "limits":
            return self.limits.get(resource, 0) if resource in (*_COMPUTE, "ephemeral-storage") else 0
        # A quota on an extended resource counts only when it is spelled with `requests.`.
        return 0 if "/" in quota_key else self.requests.get(quota_key, 0)


UNKNOWN_PARTS = Parts()
UNKNOWN_SIZE = Size({}, {}, parts=UNKNOWN_PARTS)


def read_size(spec: Json, defaulted: bool = True) -> Size:
    """`defaulted` is as the API server stores a pod, with each limit standing in for a missing request."""
    written = items(spec, "containers")
    if len(written) == 1 and spec.keys().isdisjoint(_BESIDE_CONTAINERS):
        return _container_size(written[0][1], defaulted)
    containers = tuple([_container_size(container, defaulted) for _, container in written])
    inits = tuple(
        [
            (_container_size(container, defaulted), container.get("restartPolicy") == "Always")
            for _, container in items(spec, "initContainers")
        ]
    )
    pod_level = None
    if resources := mapping(spec, "resources"):
        limits = parse_resources(mapping(resources, "limits"))
        summed = _peak(containers, inits, attrgetter("requests"))
        requests = parse_resources(mapping(resources, "requests"))
        implied = tuple([name for name in limits if defaulted and name not in requests])
        filled_in = {name: summed.get(name, limits[name]) for name in implied}
        pod_level = Size({**filled_in, **requests}, limits, implied=implied)
    parts = Parts(containers, inits, pod_level, parse_resources(mapping(spec, "overhead")) or None)
    return assembled(parts, spec.get("activeDeadlineSeconds") is not None)


def assembled(parts: Parts, has_deadline: bool = False) -> Size:
    containers, inits = parts.containers, parts.inits
    requests = _peak(containers, inits, attrgetter("requests"))
    limits = _peak(containers, inits, attrgetter("limits"))
    every = (*containers, *(size for size, _ in inits))
    unset = tuple(dict.fromkeys(key for size in every for key in size.unset))
    queued = None
    if pod_level := parts.pod_level:
        requests, limits, unset = {**requests, **pod_level.requests}, {**limits, **pod_level.limits}, ()
        queued = requests | {name: limits[name] for name in pod_level.implied}
    size = Size(requests, limits, unset, has_deadline, parts, queued=None if queued == requests else queued)
    return with_overhead(size, parts.overhead) if parts.overhead else size


def with_overhead(size: Size, overhead: Resources) -> Size:
    return replace(
        size,
        requests=total([(size.requests, 1), (overhead, 1)]),
        limits={name: amount + overhead.get(name, 0) for name, amount in size.limits.items()},
        queued=size.queued and total([(size.queued, 1), (overhead, 1)]),
        parts=replace(size.pieces, overhead=overhead),
    )


def size_of(requests: Resources, limits: Resources, implied: tuple[str, ...] = ()) -> Size:
    """The size of a pod with one container."""
    unset = _UNSET["cpu" in limits, "memory" in limits, "cpu" in requests, "memory" in requests]
    return Size(requests, limits, unset, implied=implied)


def _container_size(container: Json, defaulted: bool) -> Size:
    resources = mapping(container, "resources")
    requests = parse_resources(mapping(resources, "requests"))
    limits: Resources = {}
    if "limits" in resources:
        limits = parse_resources(mapping(resources, "limits"))
        if defaulted and not limits.keys() <= requests.keys():
            implied = tuple([name for name in limits if name not in requests])
            return size_of({**limits, **requests}, limits, implied)
    return size_of(requests, limits)


def _peak(
    containers: Sequence[Size], inits: Sequence[tuple[Size, bool]], side: Callable[[Size], Resources]
) -> dict[str, int]:
    """An init container runs beside the sidecars before it; the main containers, beside all of them."""
    sidecars: dict[str, int] = {}
    peak: dict[str, int] = {}
    for size, is_sidecar in inits:
        # Only this container's own resources can reach a new peak, which keeps the work linear.
        for name, amount in side(size).items():
            running = sidecars.get(name, 0) + amount
            peak[name] = max(running, peak.get(name, 0))
            if is_sidecar:
                sidecars[name] = running
    for name, amount in total([(sidecars, 1), *((side(size), 1) for size in containers)]).items():
        peak[name] = max(amount, peak.get(name, 0))
    return peak
