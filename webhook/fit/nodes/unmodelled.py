"""What a pod can ask of a node that `fit` doesn't judge. Any of it turns a proof of a fit into a doubt."""

from collections.abc import Iterator

from webhook.model.fields import Json, items, mapping, nested, text
from webhook.model.needs import REQUIRED, read_apart

ANTI_AFFINITY = "anti-affinity"
"""Against other jobs' pods. That among a job's own pods is judged."""


def unmodelled_in(template: Json) -> Iterator[str]:
    spec = mapping(template, "spec")
    on_host = spec.get("hostNetwork") is True
    for _, container in (*items(spec, "containers"), *items(spec, "initContainers")):
        # On the host's network, every port of a container is one of the host's.
        if any(port.get("hostPort") or on_host for _, port in items(container, "ports")):
            yield "host ports"
    if affinity := mapping(spec, "affinity"):
        if items(mapping(affinity, "podAffinity"), REQUIRED):
            yield "pod affinity"
        apart = read_apart(spec, nested(template, "metadata", "labels"))
        if len(items(mapping(affinity, "podAntiAffinity"), REQUIRED)) > len(apart):
            yield ANTI_AFFINITY
    spread = items(spec, "topologySpreadConstraints")
    if any(text(each, "whenUnsatisfiable") != "ScheduleAnyway" for _, each in spread):
        yield "spread constraints"
    if any(text(each, "name") for _, each in items(spec, "resourceClaims")):
        yield "device claims"
    if any("persistentVolumeClaim" in each or "ephemeral" in each for _, each in items(spec, "volumes")):
        yield "volumes"
