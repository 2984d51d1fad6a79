"""Kubernetes' own arithmetic for a pod's resources."""

from msgspec import Struct

from webhook.model.fields import Json, items, mapping
from webhook.model.quantity import ONE, Resources, parse_resources, total

_Pair = tuple[dict[str, int], dict[str, int]]
_COMPUTE = ("cpu", "memory")


class Size(Struct, frozen=True, gc=False):
    """One pod's resources."""

    requests: Resources
    limits: Resources
    unset: tuple[str, ...] = ()
    """Those of `requests.cpu`, `limits.memory` and so on that some container leaves out."""
    has_deadline: bool = False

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


UNKNOWN_SIZE = Size({}, {})


def read_size(spec: Json) -> Size:
    containers = [_requests_and_limits(container) for _, container in items(spec, "containers")]
    inits = [
        (_requests_and_limits(container), container.get("restartPolicy") == "Always")
        for _, container in items(spec, "initContainers")
    ]
    requests, limits = _peak(containers, inits, 0), _peak(containers, inits, 1)
    unset = _unset(containers + [pair for pair, _ in inits])
    if pod_level := mapping(spec, "resources"):
        pod_limits = parse_resources(mapping(pod_level, "limits"))
        requests = {**pod_limits, **requests, **parse_resources(mapping(pod_level, "requests"))}
        limits = {**limits, **pod_limits}
        unset = ()
    if overhead := mapping(spec, "overhead"):
        added = parse_resources(overhead)
        requests = total([(requests, 1), (added, 1)])
        limits = {name: amount + added.get(name, 0) for name, amount in limits.items()}
    return Size(requests, limits, unset, spec.get("activeDeadlineSeconds") is not None)


def _requests_and_limits(container: Json) -> _Pair:
    resources = mapping(container, "resources")
    limits = parse_resources(mapping(resources, "limits"))
    return limits | parse_resources(mapping(resources, "requests")), limits


def _peak(containers: list[_Pair], inits: list[tuple[_Pair, bool]], side: int) -> dict[str, int]:
    """An init container runs beside the sidecars before it; the main containers, beside all of them."""
    if len(containers) == 1 and not inits:
        return containers[0][side]
    sidecars: dict[str, int] = {}
    phases = []
    for pair, is_sidecar in inits:
        running = total([(sidecars, 1), (pair[side], 1)])
        phases.append(running)
        if is_sidecar:
            sidecars = running
    peak = total([(sidecars, 1), *((pair[side], 1) for pair in containers)])
    for phase in phases:
        for name, amount in phase.items():
            peak[name] = max(amount, peak.get(name, 0))
    return peak


def _unset(containers: list[_Pair]) -> tuple[str, ...]:
    unset = {}
    for requests, limits in containers:
        if "cpu" not in limits:
            unset["limits.cpu"] = True
        if "memory" not in limits:
            unset["limits.memory"] = True
        if "cpu" not in requests:
            unset["requests.cpu"] = True
        if "memory" not in requests:
            unset["requests.memory"] = True
    return tuple(unset)
