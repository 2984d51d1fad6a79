"""Finds the object that `[RESOURCE/]NAME` stands for."""

from collections.abc import Sequence

from webhook.diagnosis.today import Today
from webhook.model.record import Kind, Record
from webhook.status.family import Family
from webhook.wording import did_you_mean, listed, quoted


class NotFound(Exception):
    """The name stands for no job, or for several."""


def _spellings(kind: Kind) -> set[str]:
    names = {kind.plural, kind.name.lower(), *kind.short_names}
    groups = (kind.group, *(f"{version}.{kind.group}" for version in kind.versions))
    return names | {f"{name}.{group}".rstrip(".") for name in names for group in groups}


def _kinds_spelled(resource: str, known: Sequence[Kind]) -> list[Kind]:
    kinds = [kind for kind in known if resource in _spellings(kind)]
    if not kinds:
        hint = did_you_mean(resource, sorted({each for kind in known for each in _spellings(kind)}))
        raise NotFound(f"{quoted(resource)} is no kind of job, group or pod that gangkeeper knows.{hint}")
    # As for kubectl, `job` is Kubernetes' own. Another kind of that name is tried if there is no such Job.
    return sorted(kinds, key=lambda kind: kind.custom)


def _of_unknown_kind(resource: str, name: str, namespace: str, today: Today) -> list[Record]:
    """We don't know such a kind's plural, which is mostly its name and an `s`."""
    singular, dot, group = resource.partition(".")
    spellings = {resource, f"{singular.removesuffix('s')}{dot}{group}"}
    named = (each for each in today.families(namespace).unknown_owners if each.meta.name == name)
    return [each for each in named if not resource or not spellings.isdisjoint(_spellings(each.meta.kind))]


def find_family(written: str, namespace: str, today: Today) -> Family:
    resource, _, name = written.strip().rpartition("/")
    resource, families = resource.lower(), today.families(namespace)
    matches = _of_unknown_kind(resource, name, namespace, today)
    kinds = (
        list(today.readers.family_kinds)
        if not resource
        else []
        if matches
        else _kinds_spelled(resource, today.readers.family_kinds)
    )
    matches += [
        found for kind in kinds if isinstance(found := today.source.get((kind, namespace, name)), Record)
    ]
    if not matches:
        known = (each.meta.name for kind in kinds for each in today.source.records(kind, namespace))
        hidden = [kind.resource for kind in kinds if not today.knows_all(kind, namespace)]
        what = kinds[0].resource if resource else "job, group or pod"
        doubt = f" These couldn't be read: {listed(hidden)}." if hidden else ""
        hint = did_you_mean(name, known)
        raise NotFound(f"found no {what} {quoted(name)} in namespace {quoted(namespace)}.{hint}{doubt}")
    if resource and not matches[0].meta.kind.custom:
        del matches[1:]
    distinct = {family.head.meta.key: family for family in map(families.of, matches)}
    if len(distinct) > 1:
        choices = ", ".join(f"{each.meta.kind.resource}/{name}" for each in matches)
        raise NotFound(f"{quoted(name)} fits several kinds. Name one of these: {choices}.")
    return next(iter(distinct.values()))
