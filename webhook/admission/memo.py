"""Remembers the decision on a controller's pod, for the rest of its job's pods.

A decision is a function of the fields that are read from the pod, the policy, and what the view answered. So
it is used again only for a pod with the same fields, under the same policy, and after the view has been asked
the same questions and has given the same answers. So no change in the cluster has to clear an entry.
"""

from collections import OrderedDict
from collections.abc import Collection
from typing import Any
from weakref import ref

import msgspec
from msgspec import Struct

from webhook.admission.decide import NO_ANSWERS, decide
from webhook.admission.decision import Decision, Request
from webhook.admission.limits import Tree, tree_of
from webhook.admission.reach import is_sent_unseen
from webhook.admission.stamp import Decider, decide_and_stamp, may_be_stamped
from webhook.jobs.pod import OWNED_POD_FIELDS, POD
from webhook.jobs.templates import MARK_KEYS
from webhook.model.fields import items, mapping, text
from webhook.model.paths import EACH_ITEM
from webhook.model.record import Key, Kind, Record
from webhook.plan.policy import Policy
from webhook.store.view import Gap, View

# One for each role of each job that is making pods at one time. An ordinary entry takes about 4 KB.
MAX_ENTRIES = 1024
# A pod that is past either of these is decided afresh each time.
MAX_KEY_BYTES, MAX_LOOKUPS = 8192, 64


def _type_of(tree: Tree) -> Any:
    """A type that keeps only the tree's fields, so that msgspec picks them out rather than Python."""
    if not tree:
        return Any
    if EACH_ITEM in tree:
        return list[_type_of(tree[EACH_ITEM])] | None  # type: ignore[misc]
    names = {f"field{number}": key for number, key in enumerate(tree)}
    fields = [(name, _type_of(tree[key]), msgspec.UNSET) for name, key in names.items()]
    return msgspec.defstruct("Fields", fields, rename=names, gc=False) | None


_READ_FIELDS = _type_of(tree_of((*OWNED_POD_FIELDS, *(key.field() for key in MARK_KEYS))))
_encode = msgspec.json.Encoder().encode


def _key_of(request: Request) -> bytes | None:
    """The pod's name is left out, as is all else that tells a job's pods apart and that no reader takes."""
    try:
        key = _encode((request.namespace, msgspec.convert(request.obj, _READ_FIELDS)))
    except (ValueError, OverflowError, RecursionError):
        return None
    return key if len(key) <= MAX_KEY_BYTES else None


class _Witness:
    """A view that notes what it is asked, and can tell later whether another would answer the same."""

    __slots__ = ("facts", "found", "listed", "size", "view")

    def __init__(self, view: View) -> None:
        self.view = view
        # Weak, so that no entry keeps a large object in memory after the cluster has dropped it.
        self.found: dict[Key, ref[Record | Gap]] = {}
        self.listed: dict[tuple[Kind, str, str], tuple[Key, ...]] = {}
        self.facts: dict[tuple[str, tuple[object, ...]], bool] = {}
        """By the view's method and its arguments."""
        self.size = 0
        """How much it has noted. It is past any limit once the view has changed one of its answers."""

    def get(self, key: Key) -> Record | Gap:
        value = self.view.get(key)
        self._note(self.found, key, ref(value))
        return value

    def keys(self, kind: Kind, namespace: str, tag: str = "") -> Collection[Key]:
        keys = self.view.keys(kind, namespace, tag)
        if (kind, namespace, tag) not in self.listed:
            self.size += len(keys)
        if self.size <= MAX_LOOKUPS:
            self._note(self.listed, (kind, namespace, tag), tuple(keys))
        return keys

    def is_complete(self, kind: Kind, namespace: str = "") -> bool:
        return self._ask("is_complete", kind, namespace)

    def is_unserved(self, kind: Kind) -> bool:
        return self._ask("is_unserved", kind)

    def _ask(self, method: str, *arguments: object) -> bool:
        fact: bool = getattr(self.view, method)(*arguments)
        self._note(self.facts, (method, arguments), fact)
        return fact

    def _note(self, notes: dict[Any, Any], question: object, answer: object) -> None:
        if question not in notes:
            notes[question] = answer
            self.size += 1
        elif notes[question] != answer:
            # A live reading can run out in the middle of a decision.
            self.size += MAX_LOOKUPS

    def agrees_with(self, view: View) -> bool:
        for key, value in self.found.items():
            if view.get(key) is not value():
                return False
        for listing, keys in self.listed.items():
            now = view.keys(*listing)
            if len(now) != len(keys) or (keys and tuple(now) != keys):
                return False
        return all(getattr(view, method)(*given) == was for (method, given), was in self.facts.items())


class _Entry(Struct, frozen=True):
    decision: Decision
    witness: _Witness
    is_named: bool
    """Whether the pod had a name. Without one, nothing shows whether a name would have mattered."""
    names: str
    """Every name that the decision looked up or gives. A pod that has one of them is decided afresh."""


class PodMemo:
    def __init__(self, decider: Decider = decide_and_stamp) -> None:
        self._decider = decider
        self._entries: OrderedDict[bytes, _Entry] = OrderedDict()
        self._policy: Policy | None = None

    def __len__(self) -> int:
        return len(self._entries)

    def decide(self, request: Request, view: View, policy: Policy) -> Decision:
        """What the decider gives, for any request."""
        if not may_be_stamped(request):
            return decide(request, view, policy)
        metadata = mapping(request.obj, "metadata")
        has_siblings = items(metadata, "ownerReferences") and not is_sent_unseen(
            policy.catalog, POD, request.obj
        )
        key = _key_of(request) if has_siblings else None
        if key is None:
            return self._decider(request, view, policy, NO_ANSWERS)
        if policy is not self._policy:
            self._entries.clear()
            self._policy = policy
        name = text(metadata, "name")
        entry = self._entries.get(key)
        if entry and _fits(entry, name) and entry.witness.agrees_with(view):
            return entry.decision

        witness = _Witness(view)
        decision = self._decider(request, witness, policy, NO_ANSWERS)
        if not decision.misses and witness.size <= MAX_LOOKUPS:
            names = [
                *(key[2] for key in witness.found),
                *(tag for _, _, tag in witness.listed),
                *(injection.summary for injection in decision.injections),
            ]
            entry = _Entry(decision, witness, bool(name), "\n".join(names))
            if _fits(entry, name) and len(entry.names) <= MAX_KEY_BYTES:
                self._entries[key] = entry
                if len(self._entries) > MAX_ENTRIES:
                    self._entries.popitem(last=False)
        return decision


def _fits(entry: _Entry, name: str) -> bool:
    return entry.is_named and name not in entry.names if name else not entry.is_named
