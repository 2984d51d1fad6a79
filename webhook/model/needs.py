"""Which nodes a pod may go to: its selector, required affinity, tolerations, device claims and neighbours."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.claims import ClaimRef, read_claim_refs
from webhook.model.fields import Json, items, mapping, nested, parse_int, text
from webhook.model.neighbours import (
    REQUIRED,
    HostPort,
    Near,
    SomeLabels,
    Spread,
    labels_among,
    read_near,
    read_ports,
    read_spread,
    selected_keys,
)
from webhook.model.selector import Requirement, read_requirements

_READ = frozenset(
    ("nodeSelector", "affinity", "tolerations", "nodeName", "resourceClaims", "topologySpreadConstraints")
)
NEEDS_FIELDS = tuple(f"spec.{key}" for key in sorted(_READ))
"""The fields of a template that `read_needs` takes."""
NODE_NAME = "metadata.name"
"""Stands among a node's labels for the one field that an affinity can match."""

_NARROWING = ("namespaces", "namespaceSelector", "matchLabelKeys", "mismatchLabelKeys")
# Far more than any real pod has. They bound the work of matching it with nodes.
_MAX_REQUIREMENTS, _MAX_TOLERATIONS, _MAX_APART = 256, 64, 8

Term = tuple[Requirement, ...]
"""A node matches if it meets every requirement."""


class Taint(Struct, frozen=True, gc=False):
    key: str
    value: str
    effect: str


class Toleration(Struct, frozen=True, gc=False):
    key: str = ""
    operator: str = "Exists"
    value: str = ""
    effect: str = ""

    def tolerates(self, taint: Taint) -> bool:
        if (self.effect and self.effect != taint.effect) or (self.key and self.key != taint.key):
            return False
        # `Gt` and `Lt` count as met, since releases differ on whether they exist.
        return self.operator not in ("", "Equal") or self.value == taint.value


class Constraint(Struct, frozen=True, gc=False):
    """A node has to match one of the terms."""

    terms: tuple[Term, ...]
    field: str = ""
    source: str = ""
    """What adds it to the pods, if their author didn't write it, as in `flavor "spot"`."""


class Apart(Struct, frozen=True, gc=False):
    """A required anti-affinity that selects its own pod. No two pods that have it share a domain."""

    topology_key: str
    selector: Term
    if_labelled: Term = ()
    """The part of the selector that the template's labels don't settle. An operator's labels may."""


class Needs(Struct, frozen=True, gc=False, kw_only=True):
    constraints: tuple[Constraint, ...] = ()
    tolerations: tuple[Toleration, ...] = ()
    apart: tuple[Apart, ...] = ()
    claims: tuple[ClaimRef, ...] = ()
    ports: tuple[HostPort, ...] = ()
    near: tuple[Near, ...] = ()
    spread: tuple[Spread, ...] = ()
    labels: SomeLabels = ()
    """Those of its labels that its job's affinities and spread constraints look at."""
    known: bool = True
    """False if something that we don't read decides these."""


NO_NEEDS = Needs()
TOLERATES_ALL = (Toleration(),)
UNKNOWN_NEEDS = Needs(tolerations=TOLERATES_ALL, known=False)
"""Such pods may go to any node that is large enough."""


def meets(requirement: Requirement, value: str | None) -> bool:
    """As a node selector has it, which can also compare numbers."""
    if requirement.operator not in ("Gt", "Lt"):
        return requirement.matches(value)
    number, bound = parse_int(value or ""), parse_int("".join(requirement.values[:1]))
    if number is None or bound is None:
        return False
    return number > bound if requirement.operator == "Gt" else number < bound


def label_term(labels: Mapping[str, object]) -> Term:
    return tuple(
        [Requirement(key, "In", (value,)) for key, value in labels.items() if isinstance(value, str)]
    )


def read_tolerations(holder: Json) -> tuple[Toleration, ...]:
    return tuple(
        [
            Toleration(text(each, "key"), text(each, "operator"), text(each, "value"), text(each, "effect"))
            for _, each in items(holder, "tolerations")
        ]
    )


def read_taints(holder: Json, key: str) -> tuple[Taint, ...]:
    """Those that keep a pod away."""
    taints = (Taint(text(t, "key"), text(t, "value"), text(t, "effect")) for _, t in items(holder, key))
    return tuple([taint for taint in taints if taint.effect in ("NoSchedule", "NoExecute")])


def untolerated(taints: tuple[Taint, ...], tolerations: tuple[Toleration, ...]) -> list[Taint]:
    return [taint for taint in taints if not any(each.tolerates(taint) for each in tolerations)]


def _read_term(term: Json) -> Term:
    by_field = read_requirements({"matchExpressions": term.get("matchFields")}, "key")
    return read_requirements(term, "key") + by_field


def read_node_selector(selector: Json) -> tuple[Term, ...] | None:
    """None if it has no terms. An empty term matches no node."""
    written = items(selector, "nodeSelectorTerms")
    return tuple(filter(None, (_read_term(term) for _, term in written))) if written else None


def read_constraints(spec: Json, path: str) -> tuple[Constraint, ...]:
    constraints = []
    if selector := label_term(mapping(spec, "nodeSelector")):
        constraints.append(Constraint((selector,), f"{path}nodeSelector"))
    if (terms := read_node_selector(nested(spec, "affinity", "nodeAffinity", REQUIRED))) is not None:
        constraints.append(Constraint(terms, f"{path}affinity.nodeAffinity"))
    return tuple(constraints)


def read_apart(spec: Json, labels: Json) -> tuple[Apart, ...]:
    found = []
    for _, term in items(nested(spec, "affinity", "podAntiAffinity"), REQUIRED)[:_MAX_APART]:
        written = term.get("labelSelector")
        if not isinstance(written, dict) or any(term.get(key) for key in _NARROWING):
            continue
        selector = label_term(mapping(written, "matchLabels")) + read_requirements(written, "key")
        if all(each.matches(text(labels, each.key)) for each in selector if each.key in labels):
            unsettled = tuple([each for each in selector if each.key not in labels])
            found.append(Apart(text(term, "topologyKey"), selector, unsettled))
    return tuple(found)


def _within_limits(needs: Needs) -> Needs:
    requirements = sum(len(term) for each in needs.constraints for term in each.terms)
    is_small = requirements <= _MAX_REQUIREMENTS and len(needs.tolerations) <= _MAX_TOLERATIONS
    return needs if is_small else UNKNOWN_NEEDS


def read_needs(spec: Json, path: str, labels: Json) -> Needs:
    """`path` leads to the spec's fields, and `labels` are the pod's."""
    ports = read_ports(spec)
    if not ports and _READ.isdisjoint(spec):
        return NO_NEEDS
    # A pod that names its node never meets a scheduler.
    if text(spec, "nodeName"):
        return UNKNOWN_NEEDS
    constraints, apart = read_constraints(spec, path), read_apart(spec, labels)
    near = read_near(spec, labels) if "affinity" in spec else ()
    spread = read_spread(spec, labels) if "topologySpreadConstraints" in spec else ()
    return _within_limits(
        Needs(
            constraints=constraints,
            tolerations=read_tolerations(spec),
            apart=apart,
            claims=read_claim_refs(spec, path),
            ports=ports,
            near=near,
            spread=spread,
            labels=labels_among(labels, selected_keys((*near, *spread))) if near or spread else (),
        )
    )


def overlaid(base: Needs, spec: Json, path: str, labels: Json) -> Needs:
    """A template's needs once an operator has applied these fields to it, which win where they overlap."""
    over = read_needs(spec, path, labels)
    if over is NO_NEEDS or not (base.known and over.known):
        return base if over.known else over
    selector, has_affinity = mapping(spec, "nodeSelector"), bool(spec.get("affinity"))
    kept = [
        Constraint((tuple([each for each in old.terms[0] if each.key not in selector]),), old.field)
        if old.field.endswith("nodeSelector")
        else old
        for old in base.constraints
        if old.field.endswith("nodeSelector") or not has_affinity
    ]
    return _within_limits(
        replace(
            base,
            constraints=(*[each for each in kept if each.terms != ((),)], *over.constraints),
            tolerations=base.tolerations + over.tolerations,
            apart=over.apart if has_affinity else base.apart,
            near=over.near if has_affinity else base.near,
            labels=(*base.labels, *(each for each in over.labels if each[1] is not None)),
        )
    )
