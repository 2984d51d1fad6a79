"""What every kind has in common: how it is addressed and read, and what its metadata says."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct

from webhook.model.fields import Json, MetadataKey, Setting


class Kind(Struct, frozen=True, eq=False, kw_only=True):
    """One API group and kind. Watches, RBAC and the webhooks' rules all derive from these."""

    group: str
    name: str
    plural: str
    versions: tuple[str, ...]
    """Best first."""
    read: Callable[[Json, Meta], Record]
    title: str = ""
    """Its name in messages, where `name` alone is ambiguous."""
    namespaced: bool = True
    custom: bool = True
    """False for a kind that every API server serves."""
    metadata_only: bool = False
    label_selector: str = ""
    """Limits the watch. Objects outside it can only be read live."""
    always_present: tuple[str, ...] = ()
    """Names that are never reported absent."""
    checked: tuple[str, ...] = ()
    """The fields that `read` takes, outside `templates`. A kind with neither is never admitted.

    Keys are separated by dots. `[]` stands for each item of a list, `*` for each value of a map,
    and `[key]` for a key that has dots in it.
    """
    templates: tuple[str, ...] = ()
    """Where its pod templates are, written the same way."""
    marked_at: tuple[str, ...] = ()
    """For a built-in kind: where it has metadata besides its own and its pod templates'."""
    gang_fields: tuple[str, ...] = ()
    """For a built-in kind: the fields, besides marks and templates, that show it to be no ordinary job."""
    has_named_groups: bool = False
    """A group that its templates name can stand in for the one that its operator makes."""
    borrows_role_class: bool = False
    """Its operator may give the group a class that only one role's template names."""
    pod_marks: tuple[str, ...] = ()
    """Prefixes of the label keys that its operator puts on pods."""

    @property
    def display(self) -> str:
        return self.title or self.name

    @property
    def resource(self) -> str:
        """As kubectl spells it: `podgroups.scheduling.volcano.sh`."""
        return f"{self.plural}.{self.group}" if self.group else self.plural

    @property
    def admitted(self) -> bool:
        return bool(self.checked or self.templates)

    def __repr__(self) -> str:
        return f"Kind({self.resource})"


Key = tuple[Kind, str, str]
"""Kind, namespace (blank for a cluster-scoped kind) and name."""


class Scheduler(Struct, frozen=True, eq=False, kw_only=True):
    """A system that places or admits gangs."""

    name: str
    title: str
    kinds: tuple[Kind, ...] = ()
    marks: tuple[str, ...] = ()
    """Prefixes of its label and annotation keys."""
    scheduler_names: tuple[str, ...] = ()
    """The `schedulerName` values that select it, unless the policy lists others."""
    places_pods: bool = True
    """False for one that works beside whichever scheduler the pods name."""
    extends_kube_scheduler: bool = False
    admits: bool = False
    """Whether it holds whole jobs back until its quota has room."""
    enforces_minimum: bool = False
    """Whether no pod of a group starts until its minimum exists and fits."""
    group_kind: Kind | None = None
    group_key: MetadataKey | None = None
    group_link: Callable[[Json, str], GroupRef | None] | None = None
    """Reads membership from a pod spec at a path, where no key gives it."""
    link_fields: tuple[str, ...] = ()
    """The keys of a pod spec that `group_link` reads."""
    groups_have_class: bool = False
    automatic_groups: bool = False
    """Whether it makes a group for pods that name none."""
    has_task_groups: bool = False
    """Whether its gangs are declared on the pods themselves."""
    queue_kind: Kind | None = None
    queue_keys: tuple[MetadataKey, ...] = ()
    """Strongest first."""
    default_queue: str = ""
    config_kind: Kind | None = None
    """What the policy's `volcanoConfigMap` names, for the scheduler that it configures."""
    queue_spelling: Callable[[str], str] = str
    """Makes the different spellings of one queue equal."""

    def __repr__(self) -> str:
        return f"Scheduler({self.name})"


class GroupRef(Struct, frozen=True, gc=False):
    scheduler: Scheduler
    kind: Kind
    name: str
    field: str
    part: str = ""
    """Which of the object's groups, for a kind that holds several."""

    @property
    def members_tag(self) -> str:
        return f"joins:{self.kind.resource}/{self.name}/{self.part}"


class QueueRef(Struct, frozen=True, gc=False):
    scheduler: Scheduler
    name: str
    field: str
    defaulted: bool = False
    """Nobody wrote it; `field` is where they could."""
    via: str = ""
    """The group that `field` names, where the queue is that group's."""
    binding: bool = True
    """False when pods go to the default queue, rather than hang, if this one is unusable."""


class ClassRef(Struct, frozen=True, gc=False):
    """Names a PriorityClass or a WorkloadPriorityClass."""

    kind: Kind
    name: str
    field: str


class Marks(Struct, frozen=True, gc=False):
    """What the labels and annotations of an object or a template say about scheduling."""

    groups: tuple[GroupRef, ...] = ()
    queues: tuple[QueueRef, ...] = ()
    look_alike: Setting[str] | None = None
    """A group named under a key that looks right and gives no membership."""
    workload_class: ClassRef | None = None
    preemption: Setting[str] | None = None
    named_group: Setting[str] | None = None
    remote_copy: bool = False
    """MultiKueue copied the object here from the cluster that judged it."""

    def queue(self, scheduler: Scheduler) -> QueueRef | None:
        for queue in self.queues:
            if queue.scheduler is scheduler:
                return queue
        return None

    def group(self, scheduler: Scheduler) -> GroupRef | None:
        for group in self.groups:
            if group.scheduler is scheduler:
                return group
        return None


NO_MARKS = Marks()


class OwnerRef(Struct, frozen=True, gc=False):
    api_version: str
    kind_name: str
    name: str
    uid: str
    kind: Kind | None
    """None for a kind that gangkeeper doesn't know."""


class Meta(Struct, frozen=True, gc=False):
    kind: Kind
    version: str
    namespace: str
    name: str
    uid: str = ""
    owner: OwnerRef | None = None
    """The controller, or else the first owner."""
    terminating: bool = False
    marks: Marks = NO_MARKS

    @property
    def key(self) -> Key:
        return self.kind, self.namespace, self.name


class Record(Struct, frozen=True, gc=False, kw_only=True):
    """The facts that gangkeeper keeps of one object."""

    meta: Meta

    def tags(self) -> tuple[str, ...]:
        """What else, besides its name, it can be looked up by within its kind and namespace."""
        return ()
