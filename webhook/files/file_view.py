"""The cluster as files describe it."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence

from webhook.config.catalog import read_record
from webhook.files.coverage import Coverage
from webhook.files.malformed import InputRole
from webhook.files.manifests import DEFAULT_NAMESPACE, Loader
from webhook.files.owners import OwnerLinks
from webhook.files.problem import UnusableInput, fatal
from webhook.model.cluster import NAMESPACE
from webhook.model.record import Key, Kind, Read, Record
from webhook.store.store import Index, Store
from webhook.store.view import Gap, View


class FileView:
    """What `--objects` holds.

    A snapshot says where it is complete. In other files, one object of a kind stands for all being there,
    in the namespaces of which they hold something.
    """

    def __init__(
        self,
        records: Iterable[Record] = (),
        unserved: Iterable[Kind] = (),
        snapshots: Sequence[Coverage] = (),
    ) -> None:
        self.unserved = set(unserved)
        """The kinds that the cluster is known not to serve. A file's silence doesn't show that."""
        self.snapshots = snapshots
        self._not_served = {resource for each in snapshots for resource in each.not_served}
        self._accounted_for = {resource for each in snapshots for resource in each.listed}
        self._store = Store()
        self._namespaces: set[str] = set()
        for record in records:
            self._namespaces.add(record.meta.namespace)
            self._store.put(record)
        # One Namespace says which was saved. A list of them says nothing of what is in each.
        if len(saved := self.keys(NAMESPACE, "")) == 1:
            self._namespaces.update(name for _, _, name in saved)

    def get(self, key: Key) -> Record | Gap:
        kind = key[0]
        if record := self._store.records.get(key):
            return record
        # Only an API server can answer a query, though its resource is that of pods.
        if kind.pod_label:
            return Gap.UNKNOWN
        known = self.is_complete(kind, key[1]) or any(each.covers(key) for each in self.snapshots)
        return Gap.ABSENT if known else Gap.UNKNOWN

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        return self._store.keys(kind, namespace, tag)

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        if kind.resource in self._accounted_for:
            return any(each.lists(kind, namespace) for each in self.snapshots)
        if not kind.namespaced:
            return self._store.has_any(kind)
        if self.snapshots:
            # That a snapshot has a namespace's quotas says nothing of the kinds that it didn't ask for.
            return bool(namespace and self.keys(kind, namespace))
        return self._store.has_any(kind) and (not namespace or namespace in self._namespaces)

    def records(self, kind: Kind, namespace: str) -> Iterable[Record]:
        return self._store.within(kind, namespace)

    def is_hidden(self, kind: Kind, namespace: str) -> bool:
        """Only a snapshot says which kinds its cluster has."""
        return bool(self.snapshots) and not (self.is_unserved(kind) or self.is_complete(kind, namespace))

    def is_unserved(self, kind: Kind) -> bool:
        if self._store.has_any(kind) or kind.resource in self._accounted_for:
            return False
        return kind in self.unserved or kind.resource in self._not_served


class AppliedView:
    """A context, with the objects being checked laid over it."""

    def __init__(self, records: Iterable[Record], context: View) -> None:
        versions: dict[Key, list[Record]] = defaultdict(list)
        for record in records:
            versions[record.meta.key].append(record)
        self.ambiguous = {key for key, (first, *rest) in versions.items() if any(r != first for r in rest)}
        """Given twice, differently. Which one counts would depend on the order, so neither does."""
        agreed = (key for key in versions if key not in self.ambiguous)
        self._given = FileView(versions[key][0] for key in sorted(agreed, key=lambda key: key[1:]))
        self._given_keys = set(versions)
        self._ambiguous_kinds = {key[0] for key in self.ambiguous}
        self._context = context
        self._keys: dict[tuple[Kind, str, str], Collection[Key]] = {}

    def get(self, key: Key) -> Record | Gap:
        if key in self.ambiguous:
            return Gap.UNKNOWN
        return (self._given if key in self._given_keys else self._context).get(key)

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        query = kind, namespace, tag
        if query not in self._keys:
            others = (key for key in self._context.keys(*query) if key not in self._given_keys)
            self._keys[query] = Index.fromkeys((*self._given.keys(*query), *others))
        return self._keys[query]

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        return kind not in self._ambiguous_kinds and self._context.is_complete(kind, namespace)

    def is_unserved(self, kind: Kind) -> bool:
        return self._context.is_unserved(kind)

    def searched_in_vain(self) -> set[Kind]:
        """The kinds, such as quotas, that rules went through without having them all. Jobs don't count."""
        searched = ((kind, namespace) for kind, namespace, _ in self._keys if not kind.admitted)
        return {
            kind for kind, where in searched if not (self.is_complete(kind, where) or self.is_unserved(kind))
        }


def load_view(
    paths: Sequence[str],
    namespace: str = DEFAULT_NAMESPACE,
    also: Iterable[Kind] = (),
    read: Read = read_record,
) -> FileView:
    """Takes the objects as stored already. Of two with one name, the later wins."""
    loader = Loader(namespace, also=also, origin=InputRole.OBJECTS)
    packed = deque(loader.load_packed(paths))
    if problems := fatal(loader.problems):
        raise UnusableInput(*problems)
    owners = OwnerLinks((each.unpacked() for each in packed), FileView())
    # Each makes room for its record.
    objects = (packed.popleft().unpacked() for _ in range(len(packed)))
    return FileView((read(kind, owners.link(kind, obj)) for kind, obj in objects), snapshots=loader.snapshots)
