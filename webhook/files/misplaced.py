"""The `misplaced-field` rule. The API server drops such fields, so no webhook ever sees them.

It looks only in the objects that lead to a field that gangkeeper reads, whose other keys are known.
Anywhere else a key such as `queue` may be an environment variable or a label.
"""

from collections.abc import Iterator
from functools import cache

from webhook.files.field_paths import Steps, extended, matches, steps_of
from webhook.model.fields import Json, text
from webhook.model.finding import Fault
from webhook.model.paths import EACH_ITEM
from webhook.model.record import Kind
from webhook.wording import quoted

# The spellings of one thing in the different APIs, in lower case.
_FAMILIES = (
    ("priorityclass", "priorityclassname", "priorityclassref"),
    ("queue", "queuename"),
    ("minavailable", "minmember", "mincount"),
    ("schedulername", "batchscheduler"),
    ("minresources",),
    ("mintaskmember",),
    ("schedulingpolicy", "batchscheduleroptions"),
    ("runpolicy",),
    ("launchercreationpolicy",),
)
_FAMILY_OF = {spelling: family for family in _FAMILIES for spelling in family}
_IN_POD_SPEC = ("priorityClassName", "schedulerName")
_FREE_FORM = ("labels", "annotations")
# What a kind's reader takes in one of its versions only.
_NOT_IN_VERSION = {
    "kueue.x-k8s.io/v1beta1": ("spec", "priorityClassRef"),
    "kueue.x-k8s.io/v1beta2": ("spec", "priorityClassName"),
}


def misplaced_fields(kind: Kind, obj: Json) -> Iterator[Fault]:
    places, holders = _layout(kind, _NOT_IN_VERSION.get(text(obj, "apiVersion")))
    for holder in holders:
        for field, value in matches(obj, holder):
            for key in value if isinstance(value, dict) else ():
                if key.lower() in _FAMILY_OF and (*holder, key) not in places:
                    wrong = extended(field, (key,))
                    right = _nearest(places, holder, field, _FAMILY_OF[key.lower()])
                    problem = f"{kind.display} has no field {quoted(key)} in that place, so it has no effect."
                    yield Fault(wrong, problem, "Move it to" if right else "Remove it.", destination=right)


@cache
def _layout(kind: Kind, missing: Steps | None) -> tuple[frozenset[Steps], tuple[Steps, ...]]:
    """The places that the kind has, and those of them in which to look."""
    templates = [steps_of(template) for template in kind.templates]
    fields = [steps for steps in map(steps_of, kind.checked) if steps != missing]
    fields += [(*template, "spec", key) for template in templates for key in _IN_POD_SPEC]
    holders = {steps[:length] for steps in fields for length in range(len(steps))}
    places = frozenset((*holders, *fields))
    holders |= {(*template, "metadata") for template in ((), *templates) if kind.admitted}
    holders |= {(*template, "spec", "containers", EACH_ITEM) for template in templates}
    return places, tuple(sorted(steps for steps in holders if not steps or steps[-1] not in _FREE_FORM))


def _nearest(places: frozenset[Steps], holder: Steps, field: str, family: Steps) -> str:
    """The field of the same meaning that is closest to where it was written, or nothing."""

    def shared(steps: Steps) -> int:
        return max(length for length in range(len(holder) + 1) if steps[:length] == holder[:length])

    # A label such as `ray.io/priority-class-name` may be how this kind spells it.
    homes = [steps for steps in places if steps and steps[-1].lower().replace("-", "").endswith(family)]
    if not homes:
        return ""
    # An annotation that has a label's name is read only in order to warn of it.
    home = min(homes, key=lambda steps: (-shared(steps), len(steps), "annotations" in steps, steps))
    return extended("", steps_of(field)[: shared(home)] + home[shared(home) :])
