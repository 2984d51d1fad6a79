"""What `check` and `audit` both do with the engine."""

from collections.abc import Iterable
from typing import Literal

from webhook.admission.decision import Request
from webhook.admission.reach import reaches
from webhook.model.cluster import NAMESPACE, namespace_labels
from webhook.model.fields import Json, mapping, text
from webhook.model.record import Key, Kind
from webhook.plan.policy import Policy, Stage, Terms
from webhook.store.view import View

# Any name that doesn't start with `system:` is a person's.
_PERSON = "gangkeeper-user"


def namespace_of(obj: Json) -> str:
    return text(mapping(obj, "metadata"), "namespace")


def terms_in(namespace: str, view: View, policy: Policy) -> Terms:
    return policy.terms(namespace_labels(namespace, view.get((NAMESPACE, "", namespace))))


def is_sent(kind: Kind, obj: Json, view: View, policy: Policy) -> bool:
    """Whether the API server would call the webhook for it at all."""
    namespace = namespace_of(obj)
    return (
        reaches(policy.catalog, kind, obj, namespace)
        and terms_in(namespace, view, policy).stage is not Stage.IGNORE
    )


def request_for(kind: Kind, obj: Json, operation: str, phase: Literal["mutate", "validate"]) -> Request:
    return Request(
        phase=phase,
        operation=operation,
        group=kind.group,
        version=text(obj, "apiVersion").rpartition("/")[2],
        kind=kind.name,
        namespace=namespace_of(obj),
        obj=obj,
        user=_PERSON,
    )


def note_unknown(obj: Json, keys: Iterable[Key], policy: Policy, by_kind: dict[str, set[str]]) -> list[str]:
    """Adds them to the report's account, and returns them in words for one result."""
    described = set()
    for kind, _, name in keys:
        # Under a policy that enforces and selects nothing, a Namespace could only make the verdict milder.
        if kind is NAMESPACE and policy.is_uniform:
            continue
        # Every job looks for a group that has its own name, hoping for none: nothing to ask a user for.
        if not (kind.admitted and name == obj["metadata"].get("name")):
            by_kind.setdefault(kind.display, set()).update([name] if name else [])
        described.add(f"{kind.display} {name}".strip())
    return sorted(described)
