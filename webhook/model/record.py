"""What every kind has in common: how it is addressed and read, and what is kept of its metadata."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec import Struct

from webhook.model.fields import Json, MetadataKey
from webhook.model.marks import NO_MARKS, Marks
from webhook.model.place import Content
from webhook.model.recovery import Recovery
from webhook.model.status import NO_STATUS, Status, StatusFields


class Kind(Struct, frozen=True, eq=False, kw_only=True):
    """One API group and kind. Watches, RBAC and the webhooks' rules all derive from these."""

    group: str
    name: str
    plural: str
    versions: tuple[str, ...]
    """Best first."""
    read: Callable[[Json, Meta], Record]
    read_status: Callable[[Json, Status], Status] | None = None
    """Adds what its status says, beyond what that of every kind does."""
    status_fields: StatusFields = StatusFields()
    short_names: tuple[str, ...] = ()
    """As Kubernetes or its CRD declares them."""
    is_schedule: bool = False
    """Each of its runs is a job of its own."""
    is_service: bool = False
    """It runs until someone deletes it."""
    recovery: Recovery = Recovery()
    """What its controller does about a lost pod, unless the object's status says otherwise."""
    expected_refusals: tuple[str, ...] = ()
    """The webhooks of its operator that turn some of its pods away until others have nodes."""
    title: str = ""
    """Its name in messages, where `name` alone is ambiguous."""
    namespaced: bool = True
    custom: bool = True
    """False for a kind that every API server serves."""
    metadata_only: bool = False
    label_selector: str = ""
    """Limits the watch. Objects outside it can only be read live."""
    is_watched: bool = True
    """False if the server needs few of its many objects, and so reads each one live."""
    only_name: str = ""
    """Set if just one object of the kind is ever read. The kind is then never listed whole."""
    always_present: tuple[str, ...] = ()
    """Names that are never reported absent."""
    checked: tuple[str, ...] = ()
    """The fields that `read` takes, outside `templates`. A kind with neither is never admitted.

    Keys are separated by dots. `[]` stands for each item of a list, `*` for each value of a map,
    and `[key]` for a key that has dots in it.
    """
    templates: tuple[str, ...] = ()
    """Where its pod templates are, written the same way."""
    contents: Callable[[Json], Iterable[Content]] | None = None
    """For a kind that contains other kinds: the objects that its controller will create."""
    marked_at: tuple[str, ...] = ()
    """For a built-in kind: where it has metadata besides its own and its pod templates'."""
    gang_fields: tuple[str, ...] = ()
    """For a built-in kind: the fields, besides marks and templates, that show it to be no ordinary job."""
    context_only: bool = False
    """It has pod templates, but is only looked up and never judged itself."""
    pod_label: str = ""
    """Set for a kind that stands for a query: the pods that have this label, with the name as its value."""
    field_selector: str = ""
    """Narrows that query."""
    has_named_groups: bool = False
    """A PodGroup that its templates name can take the place of the one that its controller creates."""
    borrows_role_class: bool = False
    """Its operator may give the PodGroup a PriorityClass that only one role's template names."""
    name_labels: tuple[str, ...] = ()
    """The labels in which its operator gives every pod the job's name."""
    class_field: str = ""
    """Where it names a PriorityClass for the whole job, if it can."""
    filled_in: tuple[tuple[str, str], ...] = ()
    """The fields that its CRD fills in before any webhook runs, with their values."""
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
        """Whether the webhook judges objects of this kind."""
        return bool(self.checked or self.templates) and not self.context_only

    def field_of(self, key: MetadataKey) -> str:
        """Where its job is given a label or an annotation. A CronJob has those in its template for one."""
        return key.field(f"{self.marked_at[0]}." if self.marked_at else "")

    def __repr__(self) -> str:
        return f"Kind({self.resource})"


Key = tuple[Kind, str, str]
"""Kind, namespace (blank for a cluster-scoped kind) and name."""


class OwnerRef(Struct, frozen=True, gc=False):
    api_version: str
    kind_name: str
    name: str
    uid: str
    kind: Kind | None
    """None for a kind that gangkeeper doesn't know as an owner of pods."""


class Meta(Struct, frozen=True, gc=False):
    """An object's identity and state. An UPDATE is not judged for a change to any of it but `marks`."""

    kind: Kind
    version: str
    namespace: str
    name: str
    uid: str = ""
    owner: OwnerRef | None = None
    """The controller, or else the first owner."""
    terminating: bool = False
    marks: Marks = NO_MARKS
    phase: str = ""
    """The `status.phase` of a pod or a PodGroup."""
    finished: bool = False
    """Its status says that it will never run again."""
    suspended: bool = False
    edited: bool = False
    """Its spec has changed since it was created."""
    too_large: str = ""
    """The limit that it is past. Only the names of its queues and classes were read."""

    @property
    def key(self) -> Key:
        return self.kind, self.namespace, self.name

    @property
    def is_active(self) -> bool:
        return not (self.finished or self.terminating)

    @property
    def is_child(self) -> bool:
        """Whether a job that gangkeeper knows created it, directly or through a pod or a ReplicaSet.

        What a wrapper creates is a job in its own right, since a schedule may start it months later.
        """
        return self.owner is not None and self.owner.kind is not None and not self.owner.kind.contents

    @property
    def described(self) -> str:
        return f"{self.kind.display} {self.name}".rstrip()


class Record(Struct, frozen=True, kw_only=True, weakref=True):
    """The facts that gangkeeper keeps of one object."""

    meta: Meta
    status: Status = NO_STATUS
    """The webhook leaves it out, so that a write of the status changes nothing that it keeps."""

    def tags(self) -> tuple[str, ...]:
        """What else, besides its name, it can be looked up by within its kind and namespace."""
        return ()


Read = Callable[[Kind, Json], Record]
"""Makes a record of an object, with its status or without."""


ANYWHERE = "anywhere:"
"""A tag that is this and a label selector is indexed under the blank namespace, whatever its record's."""


def owned_tag(uid: str) -> str:
    return f"owned-by:{uid}"


def children_tag(parent: str) -> str:
    """For the queues below one queue."""
    return f"child-of:{parent}"
