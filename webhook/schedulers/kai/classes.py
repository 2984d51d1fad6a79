"""A KAI group's PriorityClass, and whether the group can be preempted."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.cluster import PRIORITY_CLASS, ClassRef, PriorityClass
from webhook.model.marks import Marks
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, Value, guess
from webhook.plan.context import Context
from webhook.schedulers.kai.keys import CLASS_NAME, PREEMPTIBILITY
from webhook.store.view import Gap

NON_PREEMPTIBLE_FROM = 100
_IF_STOCK_DEFAULT = guess("This assumes KAI's default class.")
_IF_THAT_POD_IS_LAST = guess("KAI takes the class of the pod that it saw last.")


class Protection(Struct, frozen=True, gc=False):
    """Why a group can't be preempted, and so has to fit its queue's quota."""

    basis: Basis
    way_out: str
    """As a clause."""
    injected: ClassRef | None = None
    """Set if the cause is a class that gangkeeper gives to the pods."""


def labelled_class(marks: Marks) -> ClassRef | None:
    named = marks.get(CLASS_NAME)
    return ClassRef(named.value, named.field, kind=PRIORITY_CLASS) if named else None


def group_class(owner: Marks, template: Template, fallback: str, context: Context) -> ClassRef:
    """The class that the pod-grouper gives the group when it sees such a pod."""
    chosen = labelled_class(owner) or labelled_class(template.marks) or template.priority_class
    if chosen and context.lookups.get((PRIORITY_CLASS, "", chosen.value)) is not Gap.ABSENT:
        return chosen
    field = f"{template.path}spec.priorityClassName"
    # The API server writes the global default into a pod, where KAI then finds it.
    if chosen is None and (default := context.lookups.default_class()):
        return ClassRef(default.meta.name, field, False, kind=PRIORITY_CLASS)
    return ClassRef(fallback, field, False, _IF_STOCK_DEFAULT, kind=PRIORITY_CLASS)


def stated_preemptibility(holders: Iterable[Marks]) -> Value[str] | None:
    """KAI passes over a value that it doesn't know."""
    labels = (marks.get(PREEMPTIBILITY) for marks in holders)
    return next((each for each in labels if each and each.value in ("preemptible", "non-preemptible")), None)


def protection(stated: Value[str] | None, ref: ClassRef | None, context: Context) -> Protection | None:
    """None for a group that can be preempted, or may be."""
    if stated:
        way_out = f"set label {PREEMPTIBILITY.key} to preemptible"
        return Protection(CERTAIN, way_out) if stated.value == "non-preemptible" else None
    lookups = context.lookups
    named = lookups.get((PRIORITY_CLASS, "", ref.value)) if ref else Gap.ABSENT
    found = lookups.default_class() if named is Gap.ABSENT else named
    if not isinstance(found, PriorityClass) or found.value < NON_PREEMPTIBLE_FROM:
        return None
    basis = Basis((found.meta.key,)) + (ref.basis if ref else CERTAIN)
    if ref and ref.injected:
        return Protection(basis, "have the quota raised", ref)
    return Protection(basis, f"use a priority below {NON_PREEMPTIBLE_FROM}")


def shared_protection(by_role: Sequence[Protection | None]) -> Protection | None:
    """Of a group whose roles may differ. Each pod that the pod-grouper sees rewrites the group's class."""
    protected = [each for each in by_role if each]
    if not protected:
        return None
    chosen = next((each for each in protected if each.injected), protected[0])
    if len(protected) < len(by_role):
        return replace(chosen, basis=_IF_THAT_POD_IS_LAST)
    basis = sum({each.basis: None for each in protected}, CERTAIN)
    return replace(chosen, basis=basis)
