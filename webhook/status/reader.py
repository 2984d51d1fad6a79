"""What `why` asks of a scheduler, and what the scheduler may ask of the cluster in turn."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Protocol, TypeVar

from webhook.fit.verdicts import Holder, Holding
from webhook.model.cluster import PRIORITY_CLASS, PriorityClass
from webhook.model.event import Event
from webhook.model.fields import MetadataKey
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.model.record import Kind, Record
from webhook.model.shape import Pod
from webhook.model.status import Statement
from webhook.plan.catalog import Catalog
from webhook.plan.context import Context
from webhook.plan.scheduler import Admitter, Scheduler
from webhook.status.cause import Cause, CauseHelp
from webhook.status.family import Family, minimum_of
from webhook.status.preemption import (
    EVICTS,
    MAY_EVICT,
    SPARES,
    Preemption,
    class_of,
    never_preempts,
    pods_priority,
)
from webhook.status.turns import Turns
from webhook.store.lookups import Lookups

R = TypeVar("R", bound=Record)
T = TypeVar("T")


SECONDS_OF_SILENCE = 600
"""Age never turns a wait into a fault. But what takes a moment, and hasn't happened in this time, won't."""


class Surroundings(Protocol):
    """The rest of the cluster, as far as it can be read."""

    lookups: Lookups

    @property
    def now(self) -> float:
        """In seconds since 1970. It is for words; an answer that depends on it asks `has_come`."""

    def has_come(self, time: float) -> bool:
        """`watch` learns from this when to ask again."""

    def context_of(self, record: Record) -> Context:
        """For asking what admission would of this object."""

    def everywhere(self, kind: Kind, expected: type[R]) -> Sequence[R]:
        """Those of all namespaces that can be read."""

    def knows_all(self, kind: Kind, namespace: str) -> bool:
        """A blank namespace stands for all."""

    def note_unread(self, kind: Kind) -> None:
        """The answer will say that the kind couldn't be read."""

    def is_hidden(self, kind: Kind, namespace: str) -> bool:
        """Whether the cluster is known to have the kind, and it can't be read there."""

    def pods(self) -> Sequence[Pod]:
        """Those of all namespaces that take room on a node."""

    def events_of(self, *subjects: Record) -> list[Event]:
        """Oldest first."""

    def holder_of(self, record: Record) -> Holder: ...

    def by_itself(self, record: Record) -> Holder:
        """For a pod or a claim that holds something whatever becomes of its job."""

    def holding(self, record: Record, amounts: Resources) -> Holding:
        """What a pod or a group holds, under the name of its job and with that job's fate."""

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """For what many jobs have in common, such as a queue's use. It is kept until a fate changes."""


class StatusReader:
    """One scheduler's reading of what it has written. Each package has one, in its `status.py`."""

    group_kinds: tuple[Kind, ...] = ()
    """The kinds of its objects that stand for one gang."""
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
    expected_refusals: tuple[str, ...] = ()
    """Its webhooks that turn pods away for as long as it holds their group back."""
    ranks_groups: bool = False
    """It goes by a group's own class, even where that has none and its pods do."""

    def gang_of(self, pod: Pod) -> str:
        """The name of the gang that a pod is in, if it is in one of this scheduler's."""
        return ""

    def gangs_in(self, group: Group, pods: Sequence[Pod]) -> Iterable[tuple[int, list[Pod]]]:
        """The minimum of each gang that a group declares, with those of these pods that count towards it."""
        yield minimum_of(group), [pod for pod in pods if self.gang_of(pod) == group.meta.name]

    def is_idle(self, group: Group, pods: Sequence[Pod]) -> bool:
        """Whether a group was made for these pods although their scheduler ignores it."""
        return False

    def size_given_by(self, pod: Pod) -> int:
        """How many pods its gang has, if the pod itself says."""
        return 0

    def role_floor(self, group: Group, pod: Pod) -> tuple[str, int]:
        """A pod's role, and how many pods of that role its group insists on."""
        return "", 0

    def describe(self, group: Group) -> str:
        """A group's state, in a few words."""
        return group.meta.phase or "Created"

    def objections(self, group: Group) -> Iterable[Statement]:
        """What it has written on a group about why that waits, and that still holds. The root comes first."""
        return ()

    def is_admitted(self, group: Group) -> bool:
        """False while a queue keeps the gang from the nodes, and perhaps from having pods at all."""
        return True

    def runs(self, group: Group) -> bool:
        """Whether a group says that its pods run. That counts only where the pods can't be read."""
        return group.meta.phase == "Running"

    def verdicts(self, family: Family, around: Surroundings) -> Mapping[str, bool]:
        """By a rule's ID: whether its own words bear that rule out, or contradict it. They beat our sums."""
        return {}

    def interruption(self, family: Family, around: Surroundings) -> Cause | None:
        """Something that has happened to the gang, and that stops it whatever its manifest says."""
        return None

    def hold(self, family: Family, around: Surroundings) -> Cause | None:
        """Why its queue holds the gang back. It is asked only if no rule has found a lasting fault."""
        return None

    def priority_of(self, family: Family, around: Surroundings) -> int:
        """As this scheduler ranks the job: by its group's class, or else by its pods'."""
        groups = [each for kind in self.group_kinds for each in family.groups_of(kind)]
        if not (self.ranks_groups and groups):
            return pods_priority(family, around.lookups)
        return found.value if (found := class_of(groups[0].priority_class, around.lookups)) else 0

    def classes(self, around: Surroundings) -> Iterable[PriorityClass]:
        """Those that a job could be advised to use."""
        return around.lookups.each(PRIORITY_CLASS, "", PriorityClass)

    def preemption(self, family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
        """Unless overridden, it is kube-scheduler's way."""
        if not outranks:
            return SPARES
        if reason := never_preempts(family, around.lookups):
            return Preemption(False, reason)
        is_its_own = all(pod.template.scheduler_name in ("", "default-scheduler") for pod in family.pods)
        return EVICTS if is_its_own else MAY_EVICT

    def preempts_by_pod(self, family: Family, around: Surroundings) -> bool:
        """Whether its pods may evict any pod of a lower priority than theirs, as kube-scheduler's do."""
        return not never_preempts(family, around.lookups)

    def may_move(self, family: Family, around: Surroundings) -> str:
        """A sentence, if it may yet send the job to other nodes than those that it has chosen."""
        return ""

    def turns(self, family: Family, around: Surroundings) -> Turns:
        """Its order of turns, for the cluster of this job."""
        return Turns()

    def last_eviction(self, family: Family, holders: Sequence[Family], around: Surroundings) -> str:
        """A sentence on who had the job evicted, if anyone did. `holders` are those that are in its way."""
        return ""

    def gives_up(self, family: Family, around: Surroundings) -> str:
        """A sentence, if it takes the room back from a gang that has failed to start for a while."""
        return ""


class HasStatus(Scheduler):
    """It writes on its gangs why they wait."""

    status: StatusReader


class Readers:
    """The status readers of one catalog, and the kinds that `why` sorts into jobs."""

    def __init__(self, catalog: Catalog) -> None:
        # Those that admit come first, since no other sees a job until then.
        schedulers = sorted(catalog.schedulers, key=lambda each: not isinstance(each, Admitter))
        self.all = tuple(each.status for each in schedulers if isinstance(each, HasStatus))
        self.of = {kind: reader for reader in self.all for kind in reader.group_kinds}
        self.event_reasons = {reason for reader in self.all for reason in reader.event_reasons}
        self.queueing_kinds = {kind for each in catalog.admitters for kind in each.kinds}
        self.owner_kinds = tuple(kind for kind in catalog.job_kinds if not kind.context_only)
        self.family_kinds = (*self.owner_kinds, *self.of, catalog.pod)
        """Jobs, groups and pods. They are read in full, not only those that the webhook's watches select."""


@cache
def readers_of(catalog: Catalog) -> Readers:
    return Readers(catalog)
