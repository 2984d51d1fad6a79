"""The CEL expressions of the webhooks' `matchConditions`.

The API server evaluates them itself, and skips the call for a pod that is in no gang and for an update that
plainly changes nothing we check. `webhook.admission.reach` makes the same choice in Python, for `check`.

An admin must be able to read them, and none may reach CEL's cost limit, which counts as a failed call. So
they loop over no list of a request, and over a map only if it is small. What they can't tell that way is
sent, and the engine passes it.

Each function returns CEL source, and uses nothing newer than Kubernetes 1.30 has. A `root` is an expression
for an object, and `keys` is a path below it as `steps` splits it.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from webhook.admission import stamp
from webhook.admission.reach import MAX_KEYS
from webhook.config.catalog import CATALOG
from webhook.jobs.templates import MARK_KEYS
from webhook.model.fields import MetadataKey
from webhook.model.paths import steps
from webhook.model.record import Kind
from webhook.model.template import DEFAULT_SCHEDULER

NOT_TERMINATING = "!has(object.metadata.deletionTimestamp)"
SPEC_OR_METADATA_CHANGED = " || ".join(
    f"object.{path} != oldObject.{path}" for path in ("?spec", "metadata.?labels", "metadata.?annotations")
)

# Kueue writes these to start, stop and reorder jobs, which must work even while gangkeeper fails closed.
_SWITCHES = ("suspend", "active", "priority")
# Kubeflow's kinds have their `suspend` in here.
_RUN_POLICY = "runPolicy"


def optional(root: str, keys: Iterable[str]) -> str:
    """The field as a CEL optional, which is empty if the field or any of its parents is absent."""
    return root + "".join(f".?{key}" if re.fullmatch(r"\w+", key) else f"[?'{key}']" for key in keys)


def has_key(key: MetadataKey, root: str = "object") -> str:
    """Whether the object has this label or annotation."""
    return f"{optional(root, steps(key.field()))}.hasValue()"


def is_kind(kind: Kind) -> str:
    return f"request.resource.group == '{kind.group}' && request.resource.resource == '{kind.plural}'"


def by_kind(kinds: Iterable[Kind], expression_of: Callable[[Kind], str], otherwise: str) -> str:
    """Chooses an expression by the request's kind. Kinds whose expression is `otherwise` need no branch."""
    cases = [(kind, expression_of(kind)) for kind in kinds]
    lines = [f"{is_kind(kind)} ? {expression} :" for kind, expression in cases if expression != otherwise]
    return "(" + "\n".join([*lines, otherwise]) + ")"


def _is_marked(holder: str) -> str:
    """Whether its metadata has a label or annotation of a gang scheduler, a job operator or gangkeeper."""
    # One regular expression would be shorter, but CEL charges for its whole length at every key.
    domains = [mark for mark in CATALOG.marks if mark.endswith("/")]
    others = "".join(f" ||\nk.startsWith('{mark}')" for mark in CATALOG.marks if mark not in domains)
    sections = (f"{holder}.?metadata.?{section}.orValue({{}})" for section in ("labels", "annotations"))
    return (
        f"[{', '.join(sections)}].exists(m, m.size() > {MAX_KEYS} || m.exists(k,\n"
        f"k.substring(0, k.indexOf('/') + 1) in {domains}{others}))"
    )


def _names_scheduler_or_group(template: str) -> str:
    links = [f"has({template}.spec.{field})" for field in CATALOG.link_fields]
    return " || ".join([f"{template}.spec.schedulerName != '{DEFAULT_SCHEDULER}'", *links])


def is_gang_pod() -> str:
    """Whether a pod names another scheduler or a group, or has a gang's metadata."""
    return f"{_names_scheduler_or_group('object')} ||\n{_is_marked('object')}"


def is_unstamped() -> str:
    """Whether a pod lacks a stamp that equals its final values.

    Server-side apply is the one way to create a pod that keeps a `selfLink` which its client wrote. The API
    server then lists an `Apply` first in `managedFields`.
    """
    fields = [f"{optional('object', steps(path))}.orValue('')" for path in stamp.STAMPED_FIELDS]
    # `map` only gives the labels a short name. A loop over the keys would cost the API server more.
    marks = [
        f"[object.metadata.?{section}.orValue({{}})].map(m, [\n"
        + ",\n".join(f"m[?'{key}'].orValue('')" for key in keys)
        + f"].join('{stamp.SEPARATOR}'))"
        for section, keys in stamp.STAMPED_KEYS.items()
    ]
    values = " +\n".join(["[" + ",\n".join([f"dyn('{stamp.PREFIX}')", *fields]) + "]", *marks])
    return (
        f"!has(object.metadata.{stamp.FIELD}) ||\n"
        "object.metadata.?managedFields[?0].?operation.orValue('') != 'Update' ||\n"
        f"object.metadata.{stamp.FIELD} != ({values}).join('{stamp.SEPARATOR}')"
    )


def is_gang_job(kinds: Sequence[Kind]) -> str:
    """Whether a Job, Deployment or other built-in kind has anything to do with a gang.

    The API server has filled in their templates' defaults, so `spec.schedulerName` is always there.
    """

    def listed(paths: Iterable[str]) -> str:
        return "[" + ", ".join(".".join(["object", *steps(path)]) for path in paths) + "]"

    templates = by_kind(kinds, lambda kind: listed(kind.templates), "[object.spec.template]")
    holders = by_kind(
        kinds, lambda kind: listed(("", *kind.marked_at, *kind.templates)), "[object, object.spec.template]"
    )
    fields = dict.fromkeys(path for kind in kinds for path in kind.gang_fields)
    return " ||\n".join(
        [
            f"{templates}.exists(t,\n{_names_scheduler_or_group('t')})",
            f"{holders}.exists(h,\n{_is_marked('h')})",
            *(f"{optional('object', steps(path))}.hasValue()" for path in fields),
        ]
    )


def _spec_changed(checked: Iterable[list[str]]) -> str:
    """Whether the spec has changed, in more than a switch that no reader takes."""
    read = {key for keys in checked for key in (keys[1:3] if _RUN_POLICY in keys else keys[1:2])}
    passed_over = [*(key for key in _SWITCHES if key not in read), _RUN_POLICY]
    # A CRD that preserves unknown fields stores the null that a Go client writes.
    policy = f"optional.ofNonZeroValue(o.?spec.?{_RUN_POLICY}.orValue({{}})).orValue({{}})"
    return (
        "object.?spec != oldObject.?spec &&\n"
        f"[[object, oldObject].map(o, o.?spec.orValue({{}})), [object, oldObject].map(o, {policy})]\n"
        f".exists(pair, pair.exists(m, m.size() > {MAX_KEYS} ||\n"
        # Blank counts as absent: a CRD version may default a field that a converted old object lacks.
        f"m.exists(k, !(k in {passed_over}) && pair[0][?k].orValue('') != pair[1][?k].orValue(''))))"
    )


def _mark_changed(checked: Iterable[list[str]]) -> str:
    """Whether one of the object's own labels or annotations that we read has changed."""
    keys = [*(key.key for key in MARK_KEYS), *(keys[-1] for keys in checked if keys[0] == "metadata")]
    names_by_domain: dict[str, list[str]] = {}
    for domain, slash, name in (key.rpartition("/") for key in sorted(set(keys))):
        names_by_domain.setdefault(domain + slash, []).append(name)
    rows = ",\n".join(f"'{domain}': {names}" for domain, names in names_by_domain.items())
    return (
        "['labels', 'annotations'].exists(s, object.metadata[?s] != oldObject.metadata[?s] && [{\n"
        f"{rows}\n"
        "}].exists(read, read.exists(domain, read[domain].exists(name,\n"
        "object.metadata[?s][?(domain + name)] != oldObject.metadata[?s][?(domain + name)]))))"
    )


def may_change_a_verdict(kinds: Sequence[Kind]) -> str:
    """True for a CREATE, and for an UPDATE of the spec or of a label or annotation that we read."""
    checked = [steps(path) for kind in kinds for path in kind.checked]
    return f"request.operation != 'UPDATE' ||\n{_spec_changed(checked)} ||\n{_mark_changed(checked)}"
