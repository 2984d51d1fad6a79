"""The CEL of the webhooks' `matchConditions`. It uses nothing newer than Kubernetes 1.30 has."""

import re

from webhook.engine.reach import EACH_ITEM, EACH_VALUE, LINK_FIELDS, MARKS, steps
from webhook.model.role import DEFAULT_SCHEDULER
from webhook.schedulers.templates import MARK_KEYS, TEMPLATE_FIELDS, TEMPLATE_KEYS

NOT_TERMINATING = "!has(object.metadata.deletionTimestamp)"

_MARK_PATTERN = "|".join(mark.replace(".", "[.]") for mark in MARKS)


def optional(root, keys):
    """An optional value: none if anything on the way is absent."""
    return root + "".join(f".?{key}" if re.fullmatch(r"\w+", key) else f"[?'{key}']" for key in keys)


def _collection(root, keys, empty):
    """Null counts as empty. A CRD that keeps unknown fields keeps nulls too, as Go writes for a nil list."""
    return f"optional.ofNonZeroValue({optional(root, keys)}.orValue({empty})).orValue({empty})"


def has_key(key):
    return f"{optional('object', steps(key.field()))}.hasValue()"


def is_kind(kind):
    return f"request.resource.group == '{kind.group}' && request.resource.resource == '{kind.plural}'"


def by_kind(kinds, expression_of, otherwise):
    cases = [(kind, expression_of(kind)) for kind in kinds]
    lines = [f"{is_kind(kind)} ? {expression} :" for kind, expression in cases if expression != otherwise]
    return "(" + "\n".join([*lines, otherwise]) + ")"


def _is_marked(holder):
    return " ||\n".join(
        f"{optional(holder, ['metadata', section])}.orValue({{}}).exists(k, k.matches('^({_MARK_PATTERN})'))"
        for section in ("labels", "annotations")
    )


def is_gang_template(template):
    links = [f"has({template}.spec.{field})" for field in LINK_FIELDS]
    tests = [f"{template}.spec.schedulerName != '{DEFAULT_SCHEDULER}'", *links]
    return f"{' || '.join(tests)} ||\n{_is_marked(template)}"


def is_gang_job(kinds):
    """For built-in kinds, whose templates the API server has defaulted."""

    def listed(paths):
        return "[" + ", ".join(".".join(["object", *steps(path)]) for path in paths) + "]"

    def has_gang_field(kind):
        return " || ".join(f"has(object.{path})" for path in kind.gang_fields) or "false"

    templates = by_kind(kinds, lambda kind: listed(kind.templates), "[object.spec.template]")
    marked = by_kind(kinds, lambda kind: listed(("", *kind.marked_at)), "[object]")
    return (
        f"{templates}.exists(t,\n{is_gang_template('t')}) ||\n"
        f"{marked}.exists(h,\n{_is_marked('h')}) ||\n"
        f"{by_kind(kinds, has_gang_field, 'false')}"
    )


def _values(root, paths, depth=0):
    """A list of the values at paths that have no `*`. Paths through one list share a single pass over it."""
    plain, keyed, lists = [], {}, {}
    for keys in paths:
        if EACH_ITEM in keys:
            split = keys.index(EACH_ITEM)
            lists.setdefault(tuple(keys[:split]), []).append(keys[split + 1 :])
        elif keys[-2:-1] in (["labels"], ["annotations"]):
            keyed.setdefault(tuple(keys[:-1]), []).append(keys[-1])
        else:
            # Blank counts as absent: a CRD version may default a field that a converted old object lacks.
            plain.append(f"dyn({optional(root, keys)}.orValue(''))")
    item = f"i{depth}"
    for keys, names in keyed.items():
        plain.append(f"dyn({names}.map(n, {optional(root, keys)}[?n]))")
    for keys, rest in lists.items():
        plain.append(f"dyn({_collection(root, keys, '[]')}.map({item}, {_values(item, rest, depth + 1)}))")
    return f"[{', '.join(plain)}]"


def _each_value(keys, expression_of):
    """Maps over a map's values; `keys` has a `*`."""
    split = keys.index(EACH_VALUE)
    value = ".".join(["o", *keys[:split]]) + "[k]"
    return f"{_collection('o', keys[:split], '{}')}.map(k, {expression_of(value, keys[split + 1 :])})"


def _fields(kind):
    paths = [steps(path) for path in kind.checked]
    parts = [f"[dyn({_values('o', [keys for keys in paths if EACH_VALUE not in keys])})]"]
    for keys in (keys for keys in paths if EACH_VALUE in keys):
        parts.append(_each_value(keys, lambda value, rest: f"dyn([dyn(k), dyn({optional(value, rest)})])"))
    return " + ".join(parts)


def _templates(kind):
    """Pairs of a place and the templates there, so that a role which takes on another's values shows."""

    def template(root, keys):
        return f"dyn({optional(root, keys)}.orValue({{}}))"

    def pair(place, templates):
        return f"dyn([dyn({place}), dyn({templates})])"

    parts = []
    for place, keys in enumerate(map(steps, kind.templates)):
        if EACH_VALUE in keys:
            parts.append(_each_value(keys, lambda value, rest: pair("k", f"[{template(value, rest)}]")))
        elif EACH_ITEM in keys:
            split = keys.index(EACH_ITEM)
            each = f"{_collection('o', keys[:split], '[]')}.map(i, {template('i', keys[split + 1 :])})"
            parts.append(f"[{pair(place, each)}]")
        else:
            only = template("o", keys)
            parts.append(f"[{pair(place, f'[{only}]')}]")
    return " + ".join(parts) or "[]"


def checked_field_changed(kinds):
    """Compares as sets, since CEL walks a map in no fixed order."""
    own_marks = _values("o", [steps(key.field()) for key in MARK_KEYS])
    in_template = _values(
        "t", [steps(path) for path in (*(key.field() for key in TEMPLATE_KEYS), *TEMPLATE_FIELDS)]
    )
    anything_changed = " || ".join(
        f"{optional('object', keys)} != {optional('oldObject', keys)}"
        for keys in (["spec"], ["metadata", "labels"], ["metadata", "annotations"])
    )
    return (
        f"request.operation != 'UPDATE' ||\n({anything_changed}) &&\n"
        f"[[object, oldObject].map(o,\n[dyn({own_marks})] +\n{by_kind(kinds, _fields, '[]')} +\n"
        f"{by_kind(kinds, _templates, '[]')}.map(g,\ndyn([dyn(g[0]), dyn(g[1].map(t, {in_template}))]))\n"
        ")].exists(p, p[0].size() != p[1].size() || "
        "p[0].exists(x, !(x in p[1])) || p[1].exists(x, !(x in p[0])))"
    )
