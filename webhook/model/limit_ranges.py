"""What the LimitRanges of one namespace do together to a new pod's containers."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.pod_admission import LimitRange
from webhook.model.quantity import Resources
from webhook.model.record import Key
from webhook.model.size import Parts, Size, assembled, size_of
from webhook.model.value import Basis

# Real ones name three or four. Each is work for every container of a job, so past this they count as unknown.
_MAX_RESOURCES = 16


class Bound(Struct, frozen=True, gc=False):
    """The tightest of the LimitRanges' bounds of one sort, on one resource."""

    sort: Literal["least", "most", "ratio"]
    resource: str
    amount: int
    source: Key


class Limits(Struct, frozen=True, gc=False):
    ranges: tuple[LimitRange, ...] = ()
    default_requests: Resources = {}
    default_limits: Resources = {}
    disputed: frozenset[str] = frozenset()
    """The resources for which they have different defaults. The API server takes any; we take the least."""
    understood: bool = True
    """False if they are too many to apply."""

    def bounds(self, for_pod: bool) -> list[Bound]:
        """On a pod's total, or on each container."""
        tightest: dict[tuple[str, str], Bound] = {}
        for each in self.ranges:
            for item in (item for item in each.bounds if item.for_pod == for_pod):
                for bound in (
                    *(Bound("most", *entry, each.meta.key) for entry in item.most.items()),
                    *(Bound("least", *entry, each.meta.key) for entry in item.least.items()),
                    *(Bound("ratio", *entry, each.meta.key) for entry in item.ratio.items()),
                ):
                    other = tightest.setdefault((bound.sort, bound.resource), bound)
                    if (bound.amount > other.amount) == (bound.sort == "least"):
                        tightest[bound.sort, bound.resource] = bound
        return list(tightest.values())

    def source_of_default(self, resource: str) -> Key:
        return next(each.meta.key for each in self.ranges if resource in each.default_requests)

    def completed(self, container: Size) -> Size:
        requests, limits = self.default_requests, self.default_limits
        if requests.keys() <= container.requests.keys() and limits.keys() <= container.limits.keys():
            return container
        return size_of({**requests, **container.requests}, {**limits, **container.limits}, container.implied)

    def applied(self, pod: Size) -> Size:
        """The same object if they add nothing."""
        if not self.default_requests:
            return pod
        written = pod.pieces
        parts = replace(
            written,
            containers=tuple([self.completed(each) for each in written.containers]),
            inits=tuple([(self.completed(each), sidecar) for each, sidecar in written.inits]),
        )
        queued = self._as_queued(parts)
        if parts == written and queued is None:
            return pod
        basis = Basis(tuple([each.meta.key for each in self.ranges if each.default_requests]))
        size = assembled(parts, pod.has_deadline)
        return replace(size, queued=queued or size.queued, basis=pod.basis + basis, written=pod)

    def _as_queued(self, parts: Parts) -> Resources | None:
        defaults = self.default_requests
        if all(defaults.keys().isdisjoint(each.implied) for _, each in parts.named()):
            return None

        def counted(container: Size) -> Size:
            instead = {name: defaults[name] for name in container.implied if name in defaults}
            return Size({**container.requests, **instead}, container.limits)

        containers = tuple([counted(each) for each in parts.containers])
        inits = tuple([(counted(each), sidecar) for each, sidecar in parts.inits])
        return assembled(replace(parts, containers=containers, inits=inits)).queued_requests


NO_LIMITS = Limits()


def combined(found: Iterable[LimitRange]) -> Limits:
    ranges = tuple(found)
    if not ranges:
        return NO_LIMITS
    bounded = {name for each in ranges for b in each.bounds for name in (*b.least, *b.most, *b.ratio)}
    if len(bounded.union(*(each.default_requests for each in ranges))) > _MAX_RESOURCES:
        return Limits(understood=False)
    requests: dict[str, int] = {}
    limits: dict[str, int] = {}
    disputed = set()
    for each in ranges:
        for merged, own in ((requests, each.default_requests), (limits, each.default_limits)):
            for name, amount in own.items():
                if merged.setdefault(name, amount) != amount:
                    merged[name] = min(merged[name], amount)
                    disputed.add(name)
    return Limits(ranges, requests, limits, frozenset(disputed))
