"""The objects that a diagnosis can see. Each kind is read when it is first needed, and only once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from webhook.diagnosis.readers import READERS
from webhook.engine.registry import JOBS, POD, read_meta, read_within_limits
from webhook.model.fields import Json, mapping, text
from webhook.model.finding import NAMED_GROUP
from webhook.model.record import Key, Kind, Record
from webhook.model.shape import JobShape
from webhook.model.standing import Stored
from webhook.model.view import View
from webhook.schedulers import SCHEDULERS

T = TypeVar("T")

EVERYWHERE = ""


class Access(Enum):
    FULL = "all of them were read"
    PARTIAL = "there may be more, which can't be read"
    NOT_INSTALLED = "the cluster doesn't serve the kind"


class Source(Protocol):
    """A cluster, or files."""

    @property
    def view(self) -> View:
        """The same objects, for the engine."""

    def objects(self, kind: Kind, namespace: str) -> tuple[Iterable[Json], Access]:
        """A blank namespace stands for all. Of the whole cluster's pods, the finished may be left out."""

    def get(self, key: Key) -> Json | None:
        """For a kind that couldn't be listed."""

    def serves(self, kind: Kind) -> bool:
        """False if the cluster is known to have no such API."""

    def is_known_to_serve(self, kind: Kind) -> bool:
        """False for files that say nothing of the kind."""


class _Listed(Struct):
    access: Access
    by_key: dict[Key, Stored]
    by_namespace: dict[str, list[Stored]]


def stored(kind: Kind, obj: Json) -> Stored:
    version, namespace = (
        text(obj, "apiVersion").rpartition("/")[2],
        text(mapping(obj, "metadata"), "namespace"),
    )
    return Stored(obj, read_meta(kind, obj, version, namespace), read_within_limits)


def _groups_of(job: Record) -> Iterable[str]:
    """As tags. An operator that makes its own group overwrites the one that the templates name."""
    if not (isinstance(job, JobShape) and job.group) or job.group.basis.guess:
        return job.tags()
    marked = job.meta.marks.get(NAMED_GROUP)
    return [NAMED_GROUP.tag(marked.value)] if marked else []


class Inventory:
    def __init__(self, source: Source, namespace: str, age: Callable[[Stored], float]) -> None:
        """`namespace` is where the jobs in question are, or blank for all."""
        self.view = source.view
        self.age = age
        self.unread: dict[str, None] = {}
        """What was wanted and couldn't be read, in words."""
        self._source = source
        self._namespace = namespace
        self._listed: dict[tuple[Kind, str], _Listed] = {}
        self._memo: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._memo:
            self._memo[key] = work()
        result: T = self._memo[key]
        return result

    def access(self, kind: Kind, namespace: str) -> Access:
        return self._list(kind, namespace).access

    def knows_all(self, kind: Kind, namespace: str) -> bool:
        return self.access(kind, namespace) is not Access.PARTIAL

    def is_hidden(self, kind: Kind, namespace: str) -> bool:
        return not self.knows_all(kind, namespace) and self._source.is_known_to_serve(kind)

    def within(self, kind: Kind, namespace: str) -> Sequence[Stored]:
        return self._list(kind, namespace).by_namespace.get(namespace if kind.namespaced else EVERYWHERE, ())

    def everywhere(self, kind: Kind, namespace: str) -> Sequence[Stored]:
        if self.knows_all(kind, EVERYWHERE):
            return self.within(kind, EVERYWHERE)
        self.note_unread(kind, " in other namespaces" if self.knows_all(kind, namespace) else "")
        seen = (*self.within(kind, EVERYWHERE), *self.within(kind, namespace))
        return list({each.meta.key: each for each in seen}.values())

    def get(self, key: Key) -> Stored | None:
        kind, namespace, name = key
        listed = self._list(kind, namespace)
        if key in listed.by_key or listed.access is not Access.PARTIAL or not name:
            return listed.by_key.get(key)
        # A role may allow `get` and not `list`.
        found = self.once(key, lambda: (obj := self._source.get(key)) and stored(kind, obj)) or None
        if found is None:
            self.note_unread(kind)
        return found

    def note_unread(self, kind: Kind, where: str = "") -> None:
        if self._source.serves(kind):
            self.unread[kind.resource + where] = None

    def is_unused(self, group: Stored) -> bool:
        namespace, name = group.meta.namespace, group.meta.name
        used = self.once(("used groups", namespace), lambda: self._names_in_use(namespace))
        tags = (key.tag(name) for key in (NAMED_GROUP, *(each.group_key for each in SCHEDULERS)) if key)
        return self.knows_all(POD, namespace) and used.isdisjoint((name, *tags))

    def _names_in_use(self, namespace: str) -> set[str]:
        pods = (pod for pod in self.within(POD, namespace) if pod.is_active)
        jobs = (job for kind in JOBS for job in self.within(kind, namespace) if job.is_active)
        joined = {reader.gang_of(pod) for pod in pods for reader in READERS}
        return joined | {tag for job in jobs for tag in _groups_of(job.record)}

    def _list(self, kind: Kind, namespace: str) -> _Listed:
        # One list of the whole cluster serves for each namespace, rather than a list for each.
        if not kind.namespaced or not self._namespace:
            namespace = EVERYWHERE
        elif namespace not in (EVERYWHERE, self._namespace) and self.knows_all(kind, EVERYWHERE):
            return self._listed[kind, EVERYWHERE]
        if (kind, namespace) not in self._listed:
            objects, access = self._source.objects(kind, namespace)
            found = sorted((self._stored(kind, obj) for obj in objects), key=lambda each: each.meta.key[1:])
            by_namespace: dict[str, list[Stored]] = defaultdict(list, {EVERYWHERE: found})
            for each in found if kind.namespaced else ():
                by_namespace[each.meta.namespace].append(each)
            self._listed[kind, namespace] = _Listed(
                access, {each.meta.key: each for each in found}, by_namespace
            )
        return self._listed[kind, namespace]

    def _stored(self, kind: Kind, obj: Json) -> Stored:
        """An object that two lists hold is the same object in both."""
        metadata = mapping(obj, "metadata")
        key = kind, text(metadata, "namespace"), text(metadata, "name")
        for namespace in (EVERYWHERE, key[1]):
            if (listed := self._listed.get((kind, namespace))) and key in listed.by_key:
                return listed.by_key[key]
        return stored(kind, obj)
