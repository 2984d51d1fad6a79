"""What a pod can ask of a node that `fit` doesn't judge. Any of it turns a proof of a fit into a doubt."""

from collections.abc import Iterator

from webhook.model.fields import Json, items, mapping, nested, text
from webhook.model.needs import read_apart
from webhook.model.neighbours import (
    REQUIRED,
    affinity_terms,
    read_near,
    read_spread,
    spread_terms,
    written_ports,
)

ANTI_AFFINITY = "anti-affinity"
"""Against other jobs' pods. That among a job's own pods is judged."""
PORTS, AFFINITY, SPREAD, VOLUMES = "host ports", "pod affinity", "spread constraints", "volumes"
"""These are judged, unless they can't be read in full, as in an older snapshot."""
NEW_VOLUMES = "ephemeral volumes"
"""Judged once the pods exist, since each gets a claim of its own."""


def unmodelled_in(template: Json) -> Iterator[str]:
    spec = mapping(template, "spec")
    if None in written_ports(spec):
        yield PORTS
    if affinity := mapping(spec, "affinity"):
        if len(affinity_terms(spec)) > len(read_near(spec, {})):
            yield AFFINITY
        apart = read_apart(spec, nested(template, "metadata", "labels"))
        if len(items(mapping(affinity, "podAntiAffinity"), REQUIRED)) > len(apart):
            yield ANTI_AFFINITY
    if (spread := spread_terms(spec)) and len(spread) > len(read_spread(spec, {})):
        yield SPREAD
    if any(text(each, "name") for _, each in items(spec, "resourceClaims")):
        yield "device claims"
    for _, volume in items(spec, "volumes"):
        if "ephemeral" in volume:
            yield NEW_VOLUMES
        elif "persistentVolumeClaim" in volume and not text(
            mapping(volume, "persistentVolumeClaim"), "claimName"
        ):
            yield VOLUMES
