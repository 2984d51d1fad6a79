"""One job, with all that was made for it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from webhook.fit.verdicts import Holder
from webhook.model.group import Group
from webhook.model.record import Kind, Record
from webhook.model.shape import Pod

if TYPE_CHECKING:
    from webhook.status.reader import Readers, StatusReader


class Family(Struct, kw_only=True, eq=False):
    head: Record
    """The job. For pods that have none, it is their group, or else the first of them."""
    is_job: bool
    """False also for an owner of a kind that we don't know."""
    readers: Readers
    parts: list[Record] = []
    """The jobs and ReplicaSets between it and its pods."""
    groups: list[Group] = []
    pods: list[Pod] = []
    """Without placeholders, and those that are being deleted."""
    placeholders: list[Pod] = []
    stopping: list[Pod] = []
    """Those that are being deleted, and hadn't succeeded."""
    is_private: bool = False
    """Its name is kept from those of other namespaces."""

    @property
    def namespace(self) -> str:
        return self.head.meta.namespace

    @property
    def holder(self) -> Holder:
        meta = self.head.meta
        # People know a pod by its owner, even where we can't read that.
        if isinstance(self.head, Pod) and meta.owner:
            return Holder(meta.owner.kind_name, meta.namespace, meta.owner.name, meta.key, self.is_private)
        return Holder(meta.kind.name, meta.namespace, meta.name, meta.key, self.is_private)

    @property
    def active(self) -> list[Pod]:
        return [pod for pod in self.pods if pod.meta.is_active]

    @property
    def unplaced(self) -> list[Pod]:
        return [pod for pod in self.pods if pod.meta.is_active and not pod.bound]

    @property
    def waiting(self) -> list[Pod]:
        """Those that a scheduler tries to place. While placeholders reserve room, the real pods aren't."""
        return [pod for pod in self.placeholders if pod.meta.is_active and not pod.bound] or self.unplaced

    @property
    def running(self) -> int:
        return sum(pod.meta.phase == "Running" for pod in self.pods)

    @property
    def held_groups(self) -> list[Group]:
        """Those that their queue hasn't let in."""
        return [
            each for each in self.groups if each.meta.is_active and not self.reader_of(each).is_admitted(each)
        ]

    def reader_of(self, group: Group) -> StatusReader:
        return self.readers.of[group.meta.kind]

    def groups_of(self, kind: Kind) -> list[Group]:
        return [group for group in self.groups if group.meta.kind is kind and group.meta.is_active]


def minimum_of(group: Group) -> int:
    return (group.minimum and group.minimum.value) or 0
