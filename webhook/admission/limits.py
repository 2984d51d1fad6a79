"""Bounds the work that one object can cause, since every tenant shares one event loop."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec.json import encode

from webhook.jobs.templates import MARK_KEYS
from webhook.model.fields import MAX_ITEMS, Json, MetadataKey
from webhook.model.paths import EACH_ITEM, EACH_VALUE, steps
from webhook.model.record import Kind, Record
from webhook.model.template import TEMPLATE_FIELDS

# Each is far above what real jobs have: those have a few roles, with many replicas of each.
MAX_ROLES = 256
MAX_CONTAINERS = 4096
MAX_REFERENCES = 256
"""Different names of classes, groups and queues."""
MAX_PARTS = 32
"""Objects inside one wrapper, of the kinds that are read."""
MAX_VALUES = MAX_ITEMS
"""In all of the fields that are read, such as resources and `dependsOn`."""
_TOO_MANY_VALUES = f"{MAX_VALUES:,} values in its scheduling fields"
# Some annotations hold JSON, which takes about this many characters for each value.
_CHARACTERS_PER_VALUE = 16

# The fields that decide which queue and class an object uses.
_FOR_ALLOW_LISTS = re.compile(r"queue|class|scheduler|group-name|runtimeRef", re.IGNORECASE)

Tree = dict[str, Any]
"""Paths, merged by their first keys. An empty tree stands for a whole value."""


def decides_queue_or_class(key: MetadataKey) -> bool:
    """Whether it names a queue, a class, or a group that may have either."""
    return key.indexed or _FOR_ALLOW_LISTS.search(key.key) is not None


def _paths(kind: Kind) -> Iterator[str]:
    yield from kind.checked
    for template in kind.templates:
        prefix = f"{template}." if template else ""
        yield from (prefix + field for field in TEMPLATE_FIELDS)
        yield from (key.field(prefix) for key in MARK_KEYS)


def tree_of(paths: Iterable[str]) -> Tree:
    root: Tree = {}
    for path in paths:
        node = root
        for key in steps(path):
            node = node.setdefault(key, {})
    return root


@cache
def _read_fields(kind: Kind) -> Tree:
    return tree_of(_paths(kind))


@cache
def _name_fields(kind: Kind) -> Tree:
    # Spark's roles have their own labels and annotations, outside any template.
    own_marks = (
        f"{path}[{key.key}]" for path in kind.checked for key in MARK_KEYS if path.endswith(key.section)
    )
    return tree_of(path for path in (*_paths(kind), *own_marks) if _FOR_ALLOW_LISTS.search(path))


def excess(kind: Kind, obj: Json) -> str:
    """The limit that an object is past, or blank."""
    return "" if _is_small(obj) else joint_excess([(kind, obj)])


def _is_small(obj: Json) -> bool:
    """True of nearly every real object, and far quicker than counting. Each role opens with a brace."""
    try:
        written = encode(obj)
    except (ValueError, TypeError, OverflowError, RecursionError):
        return False
    return len(written) <= MAX_VALUES and written.count(b"{") <= MAX_ROLES


def joint_excess(objects: Iterable[tuple[Kind, Json]]) -> str:
    """The limit that objects are past between them. It stops counting as soon as it knows."""
    roles = containers = values = 0
    pending: list[tuple[Any, Tree]] = [(obj, tree) for kind, obj in objects if (tree := _read_fields(kind))]
    while pending:
        value, tree = pending.pop()
        if type(value) is str:
            values += len(value) // _CHARACTERS_PER_VALUE
        elif type(value) is not dict and type(value) is not list:
            continue
        elif not tree:
            values += len(value)
            if values <= MAX_VALUES:
                children = value.values() if type(value) is dict else value
                pending += [(child, tree) for child in children if type(child) is not int]
        elif each := tree.get(EACH_ITEM if type(value) is list else EACH_VALUE):
            if "resources" in each:
                containers += len(value)
            elif "persistentVolumeClaim" in each:
                values += len(value)
                if values > MAX_VALUES:
                    return _TOO_MANY_VALUES
            else:
                roles += len(value)
            if roles > MAX_ROLES:
                return f"{MAX_ROLES:,} roles"
            if containers > MAX_CONTAINERS:
                return f"{MAX_CONTAINERS:,} containers"
            pending += [(child, each) for child in (value.values() if type(value) is dict else value)]
        elif type(value) is dict:
            pending += [(value[key], tree[key]) for key in value.keys() & tree.keys()]
        if values > MAX_VALUES:
            return _TOO_MANY_VALUES
    return ""


def references_excess(*records: Record) -> str:
    roles = [role for record in records for role in getattr(record, "roles", ())]
    if len(roles) * (len(MARK_KEYS) + 2) <= MAX_REFERENCES:
        return ""
    names = set()
    for role in roles:
        template = role.template
        marks = (*template.marks.items(), *(role.controller.marks.items() if role.controller else ()))
        names |= {mark.value for key, mark in marks if decides_queue_or_class(key)}
        names |= {each.value for each in (template.priority_class, template.group_link) if each}
    return (
        f"{MAX_REFERENCES} different names of classes, groups and queues"
        if len(names) > MAX_REFERENCES
        else ""
    )


def names_only(kind: Kind, obj: Json) -> Json:
    """The object with nothing but names in it, and only the first role that has each set of names."""
    kept: Json = _names_in(obj, _name_fields(kind)) or {}
    return kept | {"metadata": obj.get("metadata")}


def _names_in(value: object, tree: Tree) -> Any:
    if type(value) is list and EACH_ITEM in tree:
        # Skipped roles keep their places, so that a message gives the right index.
        firsts = _first_of_each(enumerate(value), tree[EACH_ITEM])
        return [firsts.get(index) for index in range(max(firsts, default=-1) + 1)]
    if type(value) is not dict:
        return value if type(value) is str else None
    if not tree:
        return (
            {key: item for key, item in value.items() if type(item) is str}
            if len(value) <= MAX_REFERENCES
            else {}
        )
    if EACH_VALUE in tree:
        return _first_of_each(value.items(), tree[EACH_VALUE])
    return {key: _names_in(value[key], tree[key]) for key in tree if key in value}


def _first_of_each(roles: Iterable[tuple[Any, object]], tree: Tree) -> dict[Any, Any]:
    """The pods of any roles past the limit still meet the allow-lists when they are created."""
    firsts: dict[bytes, tuple[Any, Any]] = {}
    for place, role in roles:
        if role and type(role) is dict and (not firsts or not tree.keys().isdisjoint(role)):
            names = _names_in(role, tree)
            firsts.setdefault(encode(names), (place, names))
            if len(firsts) > MAX_ROLES:
                break
    return dict(firsts.values())
