"""What the readers of several job kinds share."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webhook.model.fields import Json, items, mapping, text
from webhook.model.marks import Marks
from webhook.model.quantity import Resources, total
from webhook.model.shape import Role
from webhook.model.template import Template
from webhook.model.value import Value
from webhook.plan.policy import Policy
from webhook.schedulers.kueue import keys as kueue


def is_managed_elsewhere(holder: Json) -> bool:
    """`managedBy` tells this cluster's operator to leave the job to MultiKueue."""
    return text(holder, "managedBy") == kueue.MULTIKUEUE


def with_pods_queue(own: Marks, pods: Marks) -> tuple[Marks, bool]:
    """For the kinds that may name a LocalQueue in their pods' template. True if only the template does."""
    inherited = {
        key: pods[key] for key in (kueue.QUEUE_NAME, kueue.PRIORITY_CLASS) if key in pods and key not in own
    }
    return {**own, **inherited} if inherited else own, kueue.QUEUE_NAME in inherited


def with_marks(template: Template, marks: Marks) -> Template:
    """The template as its operator completes it."""
    return replace(template, marks={**template.marks, **marks}) if marks else template


def named_scheduler(roles: Sequence[Role], policy: Policy) -> str | None:
    """The gang scheduler that the templates name. Blank if they name none, and None if they name another."""
    names = [name for role in roles if (name := role.template.scheduler_name)]
    known = next((policy.schedulers[name].name for name in names if name in policy.schedulers), None)
    return known if names else ""


def requests_of(counted: Iterable[tuple[Role, int | None]]) -> Value[Resources]:
    return Value(total((role.template.size.requests, count or 0) for role, count in counted), "", False)


def reserved_in_order(
    roles: Sequence[Role], requests: Sequence[Resources], minimum: int | None
) -> Value[Resources] | None:
    """The requests of the first `minimum` pods, starting with each role's own minimum if all fit in.

    None if the roles' classes differ, since operators then order the roles by the classes' values.
    """
    classes = {role.template.priority_class.value if role.template.priority_class else "" for role in roles}
    if not minimum or len(classes) > 1:
        return None
    counts = [(role.minimum.value or 0) if role.minimum else 0 for role in roles]
    if sum(counts) > minimum:
        counts = [0] * len(roles)
    remaining = minimum - sum(counts)
    for index, role in enumerate(roles):
        taken = max(0, min(remaining, (role.count or 0) - counts[index]))
        counts[index] += taken
        remaining -= taken
    return Value(total(zip(requests, counts, strict=True)), "", False)


def claim_templates(holder: Json, key: str = "volumeClaimTemplates") -> set[str]:
    return {text(mapping(each, "metadata"), "name") for _, each in items(holder, key)}


def without_volumes(template: Template, names: set[str]) -> Template:
    """A StatefulSet puts a claim of its own in each volume that is named like one of its claim templates."""
    if not (names and template.uses.claims):
        return template
    claims = tuple([claim for claim in template.uses.claims if claim.volume not in names])
    return replace(template, uses=replace(template.uses, claims=claims))
