"""What a pod needs of the pods around it: free host ports, pods to be near, and an even spread."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from webhook.model.fields import Json, flag, items, nested, text, texts, whole
from webhook.model.selector import Requirement, read_requirements

PORTS_FIELDS = ("spec.hostNetwork", "spec.containers[].ports", "spec.initContainers[].ports")
"""The fields of a template that `read_ports` takes."""
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
SAME = "Same"
"""The operator for a key of `matchLabelKeys` that the pod's labels lack. Its controller may yet add it."""
# Far more than real pods have. They bound the work of matching labels.
MAX_TERMS, _MAX_REQUIREMENTS = 4, 16

PodSelector = tuple[Requirement, ...]
SomeLabels = tuple[tuple[str, str | None], ...]
"""Some of a pod's labels. None stands for one that it lacks."""


class HostPort(Struct, frozen=True, gc=False):
    number: int
    protocol: str = "TCP"
    address: str = ""
    """Blank for all of the node's."""


class Near(Struct, frozen=True, gc=False):
    """A required pod affinity."""

    topology_key: str
    selector: PodSelector | None
    """None if it can't be judged which pods it selects, as where it looks in other namespaces."""


class Spread(Struct, frozen=True, gc=False):
    """A spread constraint that keeps a pod from nodes."""

    topology_key: str
    selector: PodSelector | None
    max_skew: int
    min_domains: int
    by_selector: bool
    """Only the nodes that meet the pod's selector and node affinity form domains."""
    by_taints: bool
    """Only those whose taints it tolerates do."""


def written_ports(spec: Json) -> list[HostPort | None]:
    """None for one that can't be read."""
    found: list[HostPort | None] = []
    for key in ("containers", "initContainers"):
        for _, container in items(spec, key) if key in spec else ():
            # The scheduler leaves out an init container that ends.
            if (key == "containers" or container.get("restartPolicy") == "Always") and "ports" in container:
                found += _ports_of(container, flag(spec, "hostNetwork"))
    return found


def _ports_of(container: Json, on_host: bool) -> Iterator[HostPort | None]:
    for _, port in items(container, "ports"):
        if (outer := whole(port.get("hostPort"))) or on_host:
            # On the host's network, the API server makes each of a container's ports one of the host's.
            inner, address = whole(port.get("containerPort")), text(port, "hostIP")
            protocol, address = text(port, "protocol") or "TCP", "" if address == "0.0.0.0" else address
            yield HostPort(outer or inner, protocol, address) if inner else None


def read_ports(spec: Json) -> tuple[HostPort, ...]:
    written = written_ports(spec)
    return tuple(dict.fromkeys(filter(None, written))) if written else ()


def _read_selector(term: Json, labels: Json) -> PodSelector | None:
    written = term.get("labelSelector")
    if not isinstance(written, dict):
        return None
    by_value = nested(written, "matchLabels")
    selector = [Requirement(key, "In", (text(by_value, key),)) for key in by_value]
    selector += read_requirements(written, "key")
    for key in texts(term, "matchLabelKeys"):
        selector.append(
            Requirement(key, "In", (text(labels, key),)) if key in labels else Requirement(key, SAME)
        )
    size = sum(1 + len(each.values) // 8 for each in selector)
    return tuple(dict.fromkeys(selector)) if size <= _MAX_REQUIREMENTS else None


def affinity_terms(spec: Json) -> list[Json]:
    return [term for _, term in items(nested(spec, "affinity", "podAffinity"), REQUIRED)]


def spread_terms(spec: Json) -> list[Json]:
    written = items(spec, "topologySpreadConstraints")
    return [term for _, term in written if text(term, "whenUnsatisfiable") != "ScheduleAnyway"]


def read_near(spec: Json, labels: Json) -> tuple[Near, ...]:
    found, terms = [], affinity_terms(spec)
    for term in terms[:MAX_TERMS]:
        looks_further = texts(term, "namespaces") or term.get("namespaceSelector") is not None
        # A pod has to match all of the terms, so one that isn't read leaves the others in doubt.
        is_plain = not (looks_further or texts(term, "mismatchLabelKeys") or terms[MAX_TERMS:])
        if key := text(term, "topologyKey"):
            found.append(Near(key, _read_selector(term, labels) if is_plain else None))
    return tuple(found)


def read_spread(spec: Json, labels: Json) -> tuple[Spread, ...]:
    terms = spread_terms(spec)
    return tuple(
        [
            Spread(
                key,
                # Releases differ on an empty selector. And a term that isn't read takes nodes out of these.
                None if terms[MAX_TERMS:] else _read_selector(term, labels) or None,
                max(whole(term.get("maxSkew")) or 1, 1),
                whole(term.get("minDomains")) or 1,
                text(term, "nodeAffinityPolicy") != "Ignore",
                text(term, "nodeTaintsPolicy") == "Honor",
            )
            for term in terms[:MAX_TERMS]
            if (key := text(term, "topologyKey"))
        ]
    )


def selected_keys(terms: Iterable[Near | Spread]) -> list[str]:
    """The labels of pods that the terms look at."""
    return list(dict.fromkeys(each.key for term in terms for each in term.selector or ()))


def labels_among(labels: Json, keys: Iterable[str]) -> SomeLabels:
    return tuple([(key, text(labels, key) if key in labels else None) for key in keys])
