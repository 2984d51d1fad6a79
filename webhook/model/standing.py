"""How a job stands today: what `why` is given, and what a scheduler's reading of its own status returns."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import islice
from typing import ClassVar, Protocol, TypeVar

from msgspec import Struct

from webhook.model.fields import Json, MetadataKey, items, mapping, text
from webhook.model.quantity import Resources, amount_of, total
from webhook.model.record import Key, Kind, Meta, Record
from webhook.model.shape import Pod
from webhook.model.wording import clipped

T = TypeVar("T")

UNKNOWN = "unknown"
NEW_GROUP_SECONDS = 600
"""An empty group that is younger than this, and has never run, may get its job next."""
# More would hide the answer. The rest are counted.
_MAX_NAMED = 3


class State(StrEnum):
    """In the order of a table."""

    STUCK = "stuck"
    FAILED = "failed"
    UNKNOWN = "unknown"
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class Cause(Struct, frozen=True):
    state: State
    id: str | None
    problem: str
    fix: str = ""


def unsettled(problem: str, fix: str = "") -> Cause:
    """For evidence that fits both a wait and a hopeless job."""
    return Cause(State.UNKNOWN, UNKNOWN, problem, fix)


class CauseHelp(Struct, frozen=True):
    """A cause that is no rule, as `gangkeeper rules` and the manual explain it."""

    id: str
    state: State
    summary: str
    fix: str


class Stored:
    """An object as the cluster holds it, status included."""

    def __init__(self, obj: Json, meta: Meta, read: Callable[[Json, Meta], Record]) -> None:
        self.obj, self.meta, self._read = obj, meta, read
        self.spec, self.status = mapping(obj, "spec"), mapping(obj, "status")

    @cached_property
    def record(self) -> Record:
        return self._read(self.obj, self.meta)

    @property
    def created(self) -> str:
        return text(mapping(self.obj, "metadata"), "creationTimestamp")

    @property
    def node(self) -> str:
        """For a pod: the node that it is bound to."""
        return text(self.spec, "nodeName")

    @property
    def requests(self) -> Resources:
        return self.record.template.size.requests if isinstance(self.record, Pod) else {}

    @property
    def is_active(self) -> bool:
        return not (self.meta.finished or self.meta.terminating)

    def condition(self, name: str, status: str) -> Json:
        """Empty unless it has that condition, with that status."""
        found = (each for _, each in items(self.status, "conditions") if each.get("type") == name)
        return next((each for each in found if each.get("status") == status), {})

    def holder(self, seen_from: str) -> str:
        """The job that it belongs to, as somebody in that namespace would name it."""
        meta, owner = self.meta, self.meta.owner
        kind, name = meta.kind.name, meta.name
        if owner and (owner.kind_name != "Pod" or kind == "Pod"):
            kind, name = owner.kind_name, owner.name
        return f"{kind} {clipped(name if meta.namespace == seen_from else f'{meta.namespace}/{name}', 96)}"


class Surroundings(Protocol):
    """The rest of the cluster, as far as it can be read."""

    def get(self, key: Key) -> Stored | None: ...

    def within(self, kind: Kind, namespace: str) -> Sequence[Stored]: ...

    def everywhere(self, kind: Kind, namespace: str) -> Sequence[Stored]:
        """Those of all namespaces or, where that can't be read, of this one."""

    def knows_all(self, kind: Kind, namespace: str) -> bool:
        """A blank namespace stands for all."""

    def age(self, of: Stored) -> float:
        """In seconds, at the least."""

    def is_unused(self, group: Stored) -> bool:
        """Whether it is known that no unfinished job or pod is in the group, or names it."""

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """For what many jobs have in common, such as a queue's use."""


class Family(Struct, kw_only=True):
    """One job, with all that was made for it."""

    head: Stored
    """The job. For pods that have none, it is their group, or else the first of them."""
    is_job: bool
    parts: list[Stored] = []
    """The jobs and ReplicaSets between it and its pods."""
    groups: list[Stored] = []
    pods: list[Stored] = []
    """Without placeholders, and those that are being deleted."""
    placeholders: list[Stored] = []
    events: list[Stored] = []
    """Oldest first."""
    hidden_groups: list[Kind] = []
    """The kinds of group that the cluster has, and that can't be read here."""

    @property
    def namespace(self) -> str:
        return self.head.meta.namespace

    @property
    def unplaced(self) -> list[Stored]:
        return [pod for pod in self.pods if pod.is_active and not pod.node]

    @property
    def running(self) -> int:
        return sum(pod.meta.phase == "Running" for pod in self.pods)

    def groups_of(self, kind: Kind) -> list[Stored]:
        return [group for group in self.groups if group.meta.kind is kind and group.is_active]

    def said_of(self, subject: Stored) -> list[str]:
        """The messages of the Events about one of its objects, oldest first."""
        about = subject.meta.kind.name, subject.meta.name
        return [text(event.obj, "message") for event in self.events if subject_of(event) == about]


def subject_of(event: Stored) -> tuple[str, str]:
    """The kind and name of the object that an Event is about."""
    about = mapping(event.obj, "involvedObject")
    return text(about, "kind"), text(about, "name")


class StatusReader:
    """One scheduler's reading of what it has written. Each package has one, in its `status.py`."""

    group_kinds: tuple[Kind, ...] = ()
    """The kinds of its objects that stand for one gang."""
    fields: ClassVar[Mapping[Kind, tuple[str, ...]]] = {}
    """What it reads that a kind's record lacks, besides conditions and the phase. A snapshot keeps these."""
    keys: tuple[MetadataKey, ...] = ()
    """The labels and annotations that it reads on pods, besides the scheduler's own `keys`."""
    event_reasons: tuple[str, ...] = ()
    """Those of its Events that say why a gang waits."""
    causes: tuple[CauseHelp, ...] = ()
    """The causes that only this scheduler has."""
    phrases: tuple[str, ...] = ()
    """Regular expressions for the parts of its messages that mean something. A snapshot keeps only these."""
    shortage: str = ""
    """A regular expression for its own ways of saying that the nodes lack room."""

    def gang_of(self, pod: Stored) -> str:
        """The name of the gang that a pod is in, if it is in one of this scheduler's."""
        return ""

    def size_given_by(self, pod: Stored) -> int:
        """How many pods its gang has, if the pod itself says."""
        return 0

    def describe(self, group: Stored) -> str:
        """A group's state, in a few words."""
        return group.meta.phase or "Created"

    def conditions(self, group: Stored) -> Iterable[Json]:
        """Those of a group's conditions that say why it waits, and that still hold."""
        return ()

    def is_admitted(self, group: Stored) -> bool:
        """False while a queue keeps the gang from the nodes, and perhaps from having pods at all."""
        return True

    def mishap(self, family: Family, around: Surroundings) -> Cause | None:
        """Something that has happened to the gang, and that stops it whatever its manifest says."""
        return None

    def hold(self, family: Family, around: Surroundings) -> Cause | None:
        """Why its queue holds the gang back. It is asked only if no rule has found a lasting fault."""
        return None

    def runs(self, group: Stored) -> bool:
        """Whether a group says that its pods run. That counts only where the pods can't be read."""
        return group.meta.phase == "Running"


def named(names: Iterable[str], count: int | None = None) -> str:
    """As in `Job a, Job b, Job c and 4 more`. Given their `count`, it reads only the names that it shows."""
    if count is None:
        names = list(names)
        count = len(names)
    shown = list(islice(names, _MAX_NAMED)) + [f"{count - _MAX_NAMED} more"] * (count > _MAX_NAMED)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def held_by(
    holdings: Iterable[tuple[Stored, Resources]], resource: str, seen_from: str, subject: str = "It"
) -> str:
    """A sentence that names the largest holders of a resource, with a space before it. Or nothing."""
    sums = total(({each.holder(seen_from): held.get(resource, 0)}, 1) for each, held in holdings)
    largest = sorted((name for name in sums if sums[name]), key=lambda name: (-sums[name], name))
    holders = named(f"{name} ({amount_of(resource, sums[name])})" for name in largest)
    return f" {subject} is held by {holders}." if holders else ""


def smallest_total(pods: Iterable[Stored], count: int, resource: str) -> int:
    """The least of a resource that any `count` of the pods request."""
    return sum(sorted(pod.requests.get(resource, 0) for pod in pods)[: max(count, 0)])


def short_of(resource: str, needed: int, free: int) -> str:
    return f"has {amount_of(resource, max(free, 0))} free, and the gang needs {amount_of(resource, needed)}"


def queue_full(problem: str) -> Cause:
    fix = "It starts by itself once there is room. To start sooner, ask for less or use another queue."
    return Cause(State.WAITING, "queue-full", problem, fix)
