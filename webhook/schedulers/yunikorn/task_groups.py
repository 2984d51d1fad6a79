"""Reads the `task-groups` annotation as YuniKorn does, with Go's JSON decoder."""

import re
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from webhook.model.fields import Json, mapping
from webhook.model.needs import Needs, read_needs
from webhook.model.quantity import Resources, parse_quantity, parse_resources
from webhook.model.template import Template
from webhook.schedulers.yunikorn.keys import TASK_GROUPS
from webhook.wording import quoted

# The resources that the API server accepts in a container without a domain in their name.
_STANDARD = ("cpu", "memory", "ephemeral-storage")
_METADATA_KEY = re.compile(r"\b(labels|annotations)\W?\s*:", re.IGNORECASE)


class TaskGroup(Struct, frozen=True, gc=False):
    name: str
    placeholders: int
    requests: Resources
    """Of one placeholder."""
    needs: Needs


class TaskGroups(Struct, frozen=True, gc=False):
    entries: tuple[TaskGroup, ...] = ()
    """A name may be repeated, and then gets the placeholders of both entries."""
    problem: str = ""
    """Why there would be no gang, as a clause."""

    def named(self, name: str) -> list[TaskGroup]:
        return [entry for entry in self.entries if entry.name == name]


class _Toleration(Struct):
    key: str | None = None
    operator: str | None = None
    value: str | None = None
    effect: str | None = None
    tolerationseconds: int | None = None


class _WrittenTaskGroup(Struct):
    """In lower case, because Go ignores the case of keys. It takes null for any of them."""

    name: str | None = None
    minmember: int | None = None
    minresource: dict[str, str | float | None] | None = None
    labels: dict[str, str | None] | None = None
    annotations: dict[str, str | None] | None = None
    nodeselector: dict[str, str | None] | None = None
    tolerations: list[_Toleration | None] | None = None
    affinity: dict[str, dict[str, Any] | None] | None = None
    topologyspreadconstraints: list[dict[str, Any] | None] | None = None


class _Invalid(Exception):
    """Says what is wrong with the annotation."""


def task_groups_of(template: Template) -> TaskGroups | None:
    written = template.marks.get(TASK_GROUPS)
    return _parse(written.value) if written else None


# Every pod and placeholder of an application carries the same text.
@lru_cache(maxsize=32)
def _parse(written: str) -> TaskGroups:
    try:
        entries = msgspec.json.decode(written)
    except (ValueError, RecursionError) as error:
        return TaskGroups(problem=f"is not JSON ({str(error).removeprefix('JSON is malformed: ')})")
    if entries is not None and not isinstance(entries, list):
        return TaskGroups(problem="is not a JSON list")
    try:
        return TaskGroups(
            tuple(_read_entry(entry, place) for place, entry in enumerate(entries or (), start=1))
        )
    except _Invalid as invalid:
        return TaskGroups(problem=str(invalid))


def without_metadata(written: str) -> str:
    """Without the placeholders' labels and annotations, which can hold anything."""
    found = _METADATA_KEY.search(written)
    if found is None:
        return written
    if _parse(written).problem:
        # Where they end can't be known. What is left has a problem too, though perhaps another.
        return written[: found.start()]
    return msgspec.json.encode([_without_metadata(each) for each in msgspec.json.decode(written)]).decode()


def _without_metadata(entry: Json) -> Json:
    """A label stays if the entry's own affinity names it, since that keeps the placeholders apart."""
    kept = {key: value for key, value in entry.items() if key.lower() not in ("labels", "annotations")}
    fields = {key.lower(): value for key, value in entry.items()}
    affinity = msgspec.json.encode(fields.get("affinity")).decode()
    selected = {key: value for key, value in mapping(fields, "labels").items() if f'"{key}"' in affinity}
    return kept | {"labels": selected} if selected else kept


def _lower_keys(value: object) -> object:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else value


def _read_entry(written: object, place: int) -> TaskGroup:
    fields = _lower_keys(written)
    if isinstance(fields, dict) and isinstance(tolerations := fields.get("tolerations"), list):
        fields["tolerations"] = [_lower_keys(each) for each in tolerations]
    try:
        entry = msgspec.convert(fields, _WrittenTaskGroup)
    except msgspec.ValidationError as error:
        key = str(error).partition("`$.")[2].strip("`").partition("[")[0].partition(".")[0]
        spelled = (
            next((each for each in written if each.lower() == key), "") if isinstance(written, dict) else ""
        )
        raise _Invalid(f"has a wrong type in {spelled + ' of ' if spelled else ''}entry {place}") from error
    if not entry.name:
        raise _Invalid(f"has no name in entry {place}")
    name = quoted(entry.name)
    if not (entry.minmember and 0 < entry.minmember < 2**31):
        raise _Invalid(f"has no minMember that is a whole number above 0 in {name}")
    if entry.minresource is None:
        raise _Invalid(f"has no minResource map in {name}")
    for resource, amount in entry.minresource.items():
        if amount is not None and (parse_quantity(amount) or 0) <= 0 and parse_quantity(amount) != 0:
            raise _Invalid(f"has a minResource {quoted(resource)} that is not a quantity in {name}")
        # A placeholder requests exactly these, and one that the API server refuses ends the gang.
        if (
            resource
            and resource not in _STANDARD
            and "/" not in resource
            and not resource.startswith("hugepages-")
        ):
            raise _Invalid(f"has a minResource {quoted(resource)}, which no pod may request, in {name}")
    placing = {
        "nodeSelector": entry.nodeselector,
        "affinity": entry.affinity,
        "tolerations": msgspec.to_builtins(entry.tolerations),
    }
    needs = read_needs(placing, "", entry.labels or {})
    return TaskGroup(entry.name, entry.minmember, parse_resources(entry.minresource), needs)
