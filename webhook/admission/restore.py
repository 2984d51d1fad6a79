"""Keeps an UPDATE from undoing an injection, as applying the original manifest again would."""

from collections.abc import Iterator

from webhook.admission.defaults import dropped_defaults
from webhook.admission.patch import recorded
from webhook.model.fields import Json
from webhook.model.finding import FIRST, LAST, Edit, Injection
from webhook.model.paths import value_at
from webhook.plan.gang_plan import GangPlan


def _was_so(old: Json, edit: Edit) -> bool:
    if edit.path[-1] in (FIRST, LAST):
        listed = value_at(old, edit.path[:-1])
        # The operator's own webhook may have added keys to the item.
        added = edit.value.items()
        return isinstance(listed, list) and any(
            isinstance(each, dict) and all(each.get(key) == value for key, value in added) for each in listed
        )
    return bool(value_at(old, edit.path) == edit.value)


def restorations(plan: GangPlan, obj: Json, old: Json) -> Iterator[Injection]:
    """Only what the old object has, and records as injected. Nothing new is added, so nothing is judged."""
    enabled, before, now = plan.terms.mutations, recorded(old), recorded(obj)
    for mutation in plan.context.catalog.mutations.values():
        if mutation.id not in enabled:
            continue
        if mutation.repairs and (change := mutation.repairs(plan)):
            yield Injection(mutation.id, change.summary, change.edits)
        elif mutation.id in before:
            change = mutation.restores(plan) if mutation.restores else None
            dropped = change.edits if change else dropped_defaults(mutation, before[mutation.id], plan, obj)
            # Whoever removes one of our labels or annotations and leaves the record has done so on purpose.
            on_purpose = "metadata" if mutation.id in now else None
            if edits := tuple(edit for edit in dropped if edit.path[0] != on_purpose and _was_so(old, edit)):
                yield Injection(mutation.id, before[mutation.id], edits)
