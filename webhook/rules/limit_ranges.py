"""Why the API server would refuse a pod for a LimitRange, in the arithmetic of its LimitRanger plugin."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.limit_ranges import Bound, Limits
from webhook.model.quantity import ONE
from webhook.model.record import Key
from webhook.model.size import Size, assembled
from webhook.wording import amount_of, clipped, format_quantity

_THOUSANDTH = ONE // 1000


class Breach(Struct, frozen=True, gc=False):
    resource: str
    has: str
    """Follows the container's name, as in `requests 2 cpu`."""
    rule: str
    """Follows the LimitRange's name, as in `allows at most 1`."""
    fix: str
    source: Key


def _stated(size: Size, written: Size, side: str, resource: str) -> str:
    amounts, own = (size.requests, written.requests) if side == "request" else (size.limits, written.limits)
    if resource not in amounts:
        return f"has no {clipped(resource)} {side}"
    verb = "has a" if resource in own else "gets a default"
    return f"{verb} {side} of {amount_of(resource, amounts[resource])}"


def _past_ratio(size: Size, written: Size, bound: Bound) -> Breach | None:
    resource, ratio = bound.resource, f"{bound.amount / ONE:g}"
    request, limit = size.requests.get(resource), size.limits.get(resource)
    rule = f"allows a limit of at most {ratio} times the request"
    if not (request and limit):
        has = _stated(size, written, "limit" if request else "request", resource)
        return Breach(resource, has, rule, "Set both above 0", bound.source)
    if limit * ONE <= request * bound.amount:
        return None
    has = f"{_stated(size, written, 'limit', resource)} for a request of {format_quantity(resource, request)}"
    fix = f"Set the limit to {format_quantity(resource, _highest_limit(resource, request, bound))} or less"
    return Breach(resource, has, rule, fix, bound.source)


def _highest_limit(resource: str, request: int, ratio: Bound) -> int:
    step = _THOUSANDTH if resource == "cpu" else ONE
    return request * ratio.amount // ONE // step * step


def _past(size: Size, written: Size, bound: Bound) -> Breach | None:
    if bound.sort == "ratio":
        return _past_ratio(size, written, bound)
    resource, is_most = bound.resource, bound.sort == "most"
    for side, amounts in (("request", size.requests), ("limit", size.limits)):
        amount = amounts.get(resource)
        if amount is None:
            # A maximum needs a limit, and a minimum needs a request.
            breached = is_most == (side == "limit")
        else:
            breached = amount > bound.amount if is_most else amount < bound.amount
        if breached:
            allowed = format_quantity(resource, bound.amount)
            return Breach(
                resource,
                _stated(size, written, side, resource),
                f"allows at most {allowed}" if is_most else f"needs at least {allowed}",
                f"Set its request and limit to {allowed} or less"
                if is_most
                else f"Set its {side} to {allowed} or more",
                bound.source,
            )
    return None


def _is_exact(resource: str) -> bool:
    """Whether Kubernetes requires the request to equal the limit."""
    return resource.startswith("hugepages-") or ("/" in resource and "kubernetes.io/" not in resource)


def _made_invalid(size: Size, written: Size, limits: Limits) -> Iterator[Breach]:
    """A default is filled in without a look at the container's own request."""
    for resource in limits.default_requests:
        request, limit = size.requests[resource], size.limits.get(resource)
        if resource in written.limits or (limit is None and resource in written.requests):
            continue
        if (request != limit) if _is_exact(resource) else (limit is not None and request > limit):
            given = "no limit" if limit is None else f"a limit of {format_quantity(resource, limit)}"
            yield Breach(
                resource,
                _stated(size, written, "request", resource),
                f"gives it {given}",
                f"Set its limit to {format_quantity(resource, request)}",
                limits.source_of_default(resource),
            )


def _in_doubt(written: Size, limits: Limits) -> set[str]:
    """The resources for which the container may get any of several defaults."""
    return {name for name in limits.disputed if name not in written.limits}


def _first_of_each(found: list[Breach | None], doubtful: set[str]) -> list[Breach]:
    firsts: dict[str, Breach] = {}
    for breach in found:
        if breach and breach.resource not in doubtful:
            firsts.setdefault(breach.resource, breach)
    return list(firsts.values())


class LimitRanger:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._on_containers, self._on_pods = limits.bounds(for_pod=False), limits.bounds(for_pod=True)

    def breaches(self, pod: Size) -> tuple[str, list[Breach]]:
        """Those of the first container that has any, with its place, or else those of the pod's total."""
        written, doubtful = pod.written or pod, set[str]()
        if not pod.pieces.containers:
            return "", []
        for (place, size), (_, own) in zip(pod.pieces.named(), written.pieces.named(), strict=True):
            found = [_past(size, own, bound) for bound in self._on_containers]
            found += _made_invalid(size, own, self._limits) if pod.written else ()
            in_doubt = _in_doubt(own, self._limits)
            if breaches := _first_of_each(found, in_doubt):
                return place, breaches
            doubtful |= in_doubt
        # A RuntimeClass's overhead is no part of the total.
        total = assembled(replace(pod.pieces, overhead=None)) if self._on_pods else pod
        return "", _first_of_each([_past(total, total, bound) for bound in self._on_pods], doubtful)
