"""Sorts a namespace's objects into jobs, each with its groups and pods."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from webhook.model.finding import NAMED_GROUP
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.record import Key, Kind, Meta, OwnerRef, Record
from webhook.model.shape import JobShape, Pod
from webhook.model.status import Status
from webhook.plan.context import MAX_OWNERS
from webhook.status.family import Family
from webhook.status.reader import Readers


@cache
def _unknown_kind(api_version: str, name: str) -> Kind:
    """kubectl takes a kind's name in place of its plural."""
    group, _, version = api_version.rpartition("/")
    return Kind(
        group=group,
        name=name,
        plural=name.lower(),
        versions=(version,),
        read=lambda _, meta: Record(meta=meta),
    )


def _owner_key(ref: OwnerRef, namespace: str) -> Key:
    return ref.kind or _unknown_kind(ref.api_version, ref.kind_name), namespace, ref.name


def _stand_in_for_owner(group: Group, ref: OwnerRef) -> Record:
    kind, namespace, name = _owner_key(ref, group.meta.namespace)
    meta = Meta(kind, kind.versions[0], namespace, name, ref.uid)
    return Record(meta=meta, status=Status(created=group.status.created))


def _gang_of(pod: Pod, readers: Readers) -> tuple[Hashable, str] | None:
    return next(((reader, name) for reader in readers.all if (name := reader.gang_of(pod))), None)


def _newest(records: Iterable[Record]) -> Record:
    return max(records, key=lambda each: (each.meta.is_active, each.status.created))


def _groups_written_in(job: JobShape) -> set[str]:
    """An operator that makes a group of its own overwrites the one that the templates name."""
    templates = [] if job.group and not job.group.basis.guess else [role.template for role in job.roles]
    marked = {mark.value for each in templates for key, mark in each.marks.items() if key.indexed}
    return marked | {each.group_link.value for each in templates if each.group_link}


class Families:
    def __init__(
        self, records: Iterable[Record], namespace: str, readers: Readers, is_private: bool = False
    ) -> None:
        self._namespace, self._readers, self._is_private = namespace, readers, is_private
        self._objects = {each.meta.key: each for each in records}
        self.unknown_owners = [
            self._objects.setdefault(_owner_key(ref, namespace), _stand_in_for_owner(each, ref))
            for each in list(self._objects.values())
            if isinstance(each, Group) and (ref := each.meta.owner) and ref.kind is None
        ]
        """The owners of groups that are of kinds which we don't know. Each heads a gang all the same."""
        below: dict[Hashable, list[Record]] = defaultdict(list)
        for each in self._objects.values():
            top = self._top(each)
            below[(isinstance(top, Pod) and _gang_of(top, readers)) or top.meta.key].append(each)
        self._of: dict[Key, Family] = {}
        self._all = [self._family(members) for members in below.values()]
        for family, members in zip(self._all, below.values(), strict=True):
            self._of.update((each.meta.key, family) for each in members)
        self._give_groups_to_their_users()
        self._objects = {key: each for key, each in self._objects.items() if not isinstance(each, Pod)}

    def of(self, member: Record) -> Family:
        """The family that any job, group or pod belongs to. A schedule stands for its latest run."""
        if member.meta.kind.is_schedule:
            runs = (
                each
                for each in self._objects.values()
                if (its := self._owner(each)) and its.meta == member.meta
            )
            member = _newest(list(runs) or [member])
        # One that can be read by name may be in no list.
        return self._of.get(member.meta.key) or self._family([member])

    def gangs(self) -> Iterator[Family]:
        """Each job that has asked for a gang or a queue, or has been given one."""
        for family in self._all:
            head = family.head
            is_listed = (
                family.pods or family.placeholders
                if isinstance(head, Group)
                else not head.meta.kind.is_schedule
            )
            if is_listed and not head.meta.terminating and (family.groups or head.status.asks_for_gang):
                yield family

    def _owner(self, child: Record) -> Record | None:
        if (ref := child.meta.owner) is None:
            return None
        owner = self._objects.get(_owner_key(ref, self._namespace))
        if owner is None and ref.kind is None and isinstance(child, Pod):
            # A pod's owner may be of one unknown kind, and that of the group which it names of another.
            theirs = (each.meta.owner for each in self._named_groups(child, [child]))
            ref = next((each for each in theirs if each and each.kind is None), ref)
            owner = self._objects.get(_owner_key(ref, self._namespace))
        # Files that were written by hand have no UIDs, so there a name is enough.
        is_earlier_owner = owner and ref.uid and owner.meta.uid and ref.uid != owner.meta.uid
        return None if is_earlier_owner else owner

    def _top(self, member: Record) -> Record:
        for _ in range(MAX_OWNERS):
            owner = self._owner(member)
            if owner is None or owner.meta.kind.is_schedule:
                break
            member = owner
        return member

    def _named_groups(self, top: Record, pods: list[Pod]) -> Iterator[Group]:
        written = _groups_written_in(top) if isinstance(top, JobShape) and not pods else set()
        joining = [pod for pod in pods if pod.meta.is_active or isinstance(top, Pod)]
        for kind, reader in self._readers.of.items():
            for name in sorted(
                {mark_text(top.meta.marks, NAMED_GROUP), *written, *map(reader.gang_of, joining)}
            ):
                if isinstance(group := self._objects.get((kind, self._namespace, name)), Group):
                    yield group

    def _family(self, members: list[Record]) -> Family:
        tops = [each for each in members if not isinstance(each, Pod) or self._top(each) is each]
        head = self._top(tops[0] if tops else members[0])
        every_pod = [each for each in members if isinstance(each, Pod)]
        owned = (each for each in members if isinstance(each, Group))
        groups = list(
            {each.meta.key: each for each in (*owned, *self._named_groups(head, every_pod))}.values()
        )
        groups = [each for each in groups if not self._readers.of[each.meta.kind].is_idle(each, every_pod)]
        staying = [pod for pod in every_pod if not pod.meta.terminating]
        pods = [pod for pod in staying if not pod.placeholder]
        if isinstance(head, Pod) and _gang_of(head, self._readers):
            head = groups[0] if groups else self._top(pods[0]) if pods else head
        return Family(
            head=head,
            readers=self._readers,
            is_private=self._is_private,
            is_job=head.meta.kind in self._readers.owner_kinds,
            parts=[
                each for each in members if each.meta.kind in self._readers.owner_kinds and each is not head
            ],
            groups=groups,
            pods=pods,
            placeholders=[pod for pod in staying if pod.placeholder],
            stopping=[
                pod
                for pod in every_pod
                if pod.meta.terminating and not pod.placeholder and pod.meta.phase != "Succeeded"
            ],
        )

    def _give_groups_to_their_users(self) -> None:
        """A group that has no job of its own belongs to the newest one that is in it."""
        users: dict[Key, list[Family]] = defaultdict(list)
        for family in self._all:
            for group in family.groups if family.head.meta.is_active else ():
                its_own = self._of[group.meta.key]
                if its_own is not family and not (its_own.is_job or its_own.pods):
                    users[group.meta.key].append(family)
        replaced = {self._of[key] for key in users}
        self._all = [each for each in self._all if each not in replaced]
        for key, families in users.items():
            self._of[key] = max(families, key=lambda each: each.head.status.created)
