"""Sorts a namespace's objects into jobs, each with its groups, pods and Events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from webhook.diagnosis.controllers import last_seen
from webhook.diagnosis.inventory import Inventory, stored
from webhook.diagnosis.readers import READER_OF, READERS
from webhook.diagnosis.reads import EVENT, FAMILY_KINDS, OWNER_KINDS, is_read
from webhook.engine.reach import is_bystander, reaches
from webhook.engine.registry import POD
from webhook.model.fields import mapping, text
from webhook.model.finding import NAMED_GROUP
from webhook.model.record import Key, Kind, Record
from webhook.model.shape import JobShape, Pod
from webhook.model.standing import Family, Stored, subject_of

# Each run of one of these is a job of its own.
_TIMETABLES = ("CronJob", "ScheduledSparkApplication")
# The longest real chain has five owners. The limit also ends cycles.
_MAX_OWNERS = 8


def is_timetable(job: Stored) -> bool:
    return job.meta.kind.name in _TIMETABLES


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


def _strangers(objects: Iterable[Stored]) -> dict[tuple[str, str, str], Stored]:
    found = {}
    for group in (each for each in objects if each.meta.kind in READER_OF):
        if (ref := group.meta.owner) and ref.kind is None:
            metadata = {"name": ref.name, "namespace": group.meta.namespace, "uid": ref.uid}
            obj = {"apiVersion": ref.api_version, "metadata": metadata | {"creationTimestamp": group.created}}
            found[ref.api_version, ref.kind_name, ref.name] = stored(
                _unknown_kind(ref.api_version, ref.kind_name), obj
            )
    return found


class Families:
    def __init__(self, inventory: Inventory, namespace: str) -> None:
        self._inventory, self._namespace = inventory, namespace
        self._objects = {
            each.meta.key: each for kind in FAMILY_KINDS for each in inventory.within(kind, namespace)
        }
        self.strangers = _strangers(self._objects.values())
        """The owners of groups that are of kinds which we don't know, by API version, kind and name."""
        self._objects |= {each.meta.key: each for each in self.strangers.values()}
        self._below: dict[Key, list[Stored]] = defaultdict(list)
        """By the key of the topmost owner."""
        self._bare_gangs: dict[tuple[object, str], list[Stored]] = defaultdict(list)
        for each in self._objects.values():
            top = self._top(each)
            self._below[top.meta.key].append(each)
            if top is each and each.meta.kind is POD and (gang := self._gang(each)):
                self._bare_gangs[gang].append(each)

    def of(self, member: Stored) -> Family:
        """The family that any job, group or pod belongs to."""
        member = self._objects.setdefault(member.meta.key, member)
        top = self._top(member)
        if top.meta.kind in READER_OF:
            top = self._user_of(top) or top
        elif is_timetable(top):
            runs = (each for each in self._objects.values() if self._owner(each) is top)
            top = max(runs, key=lambda run: (run.is_active, run.created), default=top)
        gang = self._gang(top) if top.meta.kind is POD else None
        return self._family(self._bare_gangs.get(gang, [top]) if gang else [top])

    def gangs(self) -> Iterator[Family]:
        """Each job that has asked for a gang or a queue, or has been given one."""
        seen: set[Key] = set()
        for key in list(self._below):
            top = self._objects[key]
            if key in seen or top.meta.kind in READER_OF or is_timetable(top):
                continue
            family = self.of(top)
            seen.update(pod.meta.key for pod in (*family.pods, *family.placeholders))
            kind = top.meta.kind
            if not top.meta.terminating and (
                family.groups or (reaches(kind, top.obj, "") and not is_bystander(kind, top.obj))
            ):
                yield family

    def with_events(self, family: Family) -> Family:
        by_object = self._inventory.once((EVENT, self._namespace), self._index_events)
        members = (family.head, *family.parts, *family.groups, *family.pods, *family.placeholders)
        found = {
            event
            for each in members
            for event in by_object.get((each.meta.kind.name, each.meta.name), ())
            # Events outlive their object, and a new job may have its name.
            if text(mapping(event.obj, "involvedObject"), "uid") in ("", each.meta.uid) or not each.meta.uid
        }
        family.events = sorted(found, key=lambda event: (last_seen(event), event.meta.name))
        return family

    def _index_events(self) -> dict[tuple[str, str], list[Stored]]:
        index = defaultdict(list)
        for event in self._inventory.within(EVENT, self._namespace):
            if is_read(event.obj):
                index[subject_of(event)].append(event)
        if not self._inventory.knows_all(EVENT, self._namespace):
            self._inventory.note_unread(EVENT)
        return index

    def _owner(self, child: Stored) -> Stored | None:
        ref = child.meta.owner
        owner = self._objects.get((ref.kind, self._namespace, ref.name)) if ref and ref.kind else None
        if ref and ref.kind is None:
            return self.strangers.get((ref.api_version, ref.kind_name, ref.name)) or self._stranger_of(child)
        # Files that were written by hand have no UIDs, so there a name is enough.
        is_earlier_namesake = ref and owner and ref.uid and owner.meta.uid and ref.uid != owner.meta.uid
        return None if is_earlier_namesake else owner

    def _stranger_of(self, child: Stored) -> Stored | None:
        """A pod's owner may be of one unknown kind, and that of the group which it names of another."""
        for kind, reader in READER_OF.items() if child.meta.kind is POD else ():
            group = self._objects.get((kind, self._namespace, reader.gang_of(child)))
            if group and group.meta.owner and group.meta.owner.kind is None:
                return self._owner(group)
        return None

    def _top(self, member: Stored) -> Stored:
        for _ in range(_MAX_OWNERS):
            owner = self._owner(member)
            if owner is None or is_timetable(owner):
                break
            member = owner
        return member

    def _gang(self, pod: Stored) -> tuple[object, str] | None:
        return next(((reader, name) for reader in READERS if (name := reader.gang_of(pod))), None)

    def _user_of(self, group: Stored) -> Stored | None:
        """The job, or a pod, that is in a group which has no owner."""
        tops = (self._objects[key] for key in self._below if key[0] not in READER_OF)
        users = [top for top in tops if group in self._named_groups(top, self._below[top.meta.key])]
        return max(users, key=lambda user: (user.is_active, user.created), default=None)

    def _named_groups(self, top: Stored, members: list[Stored]) -> Iterator[Stored]:
        pods = [each for each in members if each.meta.kind is POD]
        is_job = top.meta.kind is not POD and isinstance(top.record, JobShape)
        roles = top.record.roles if is_job and isinstance(top.record, JobShape) and not pods else ()
        written = {mark.value for role in roles for key, mark in role.template.marks.items() if key.indexed}
        written |= {role.template.group_link.value for role in roles if role.template.group_link}
        for kind, reader in READER_OF.items():
            joined = {reader.gang_of(pod) for pod in pods if pod.is_active or top.meta.kind is POD}
            for name in sorted({NAMED_GROUP.text(top.obj), *written, *joined}):
                if group := self._objects.get((kind, self._namespace, name)):
                    yield group

    def _family(self, tops: list[Stored]) -> Family:
        members = [each for top in tops for each in self._below.get(top.meta.key, [top])]
        head, owned = tops[0], (each for each in members if each.meta.kind in READER_OF)
        groups = list(dict.fromkeys((*owned, *self._named_groups(head, members))))
        is_job = head.meta.kind in OWNER_KINDS
        pods = [each for each in members if each.meta.kind is POD and not each.meta.terminating]
        placeholders = {pod for pod in pods if isinstance(pod.record, Pod) and pod.record.placeholder}
        if head.meta.kind is POD and self._gang(head):
            head = next(iter(groups), None) or next((top for top in tops if top not in placeholders), head)
        return Family(
            head=head,
            is_job=is_job,
            parts=[each for each in members if each.meta.kind in OWNER_KINDS and each is not head],
            groups=groups,
            hidden_groups=[kind for kind in READER_OF if self._inventory.is_hidden(kind, self._namespace)],
            pods=[pod for pod in pods if pod not in placeholders],
            placeholders=[pod for pod in pods if pod in placeholders],
        )
