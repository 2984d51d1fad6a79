"""Reads the Kubernetes objects in files."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from webhook.config.catalog import KINDS, find_kind
from webhook.files import coverage
from webhook.files.documents import read_documents
from webhook.files.field_paths import line_of
from webhook.files.malformed import InputRole, malformed_fields
from webhook.files.problem import Problem, ReadError, fatal
from webhook.files.sources import MAX_OBJECTS_SIZE, InputFile, find_sources, unreadable
from webhook.files.window import MAX_AT_ONCE
from webhook.files.yaml_tree import Document, LinedList, LinedMap
from webhook.model.fields import Json, mapping, text
from webhook.model.record import Key, Kind
from webhook.wording import quoted

DEFAULT_NAMESPACE = "default"
_KIND_NAMES = frozenset(kind.name for kind in KINDS)
_NOT_KUBERNETES = "this is not a Kubernetes object: it needs both apiVersion and kind."
_BARE_LIST = (
    "this is a bare list of objects, which kubectl refuses. "
    'Write {"apiVersion": "v1", "kind": "List", "items": [...]}, or one document for each.'
)
_CUT_SHORT = "this List was cut short: it lacks its last line, kind: List. Save it again."
_SPECIAL_FILE = "skipped, because it is not a regular file. To read it, name it on the command line."


def _letters(written: str) -> str:
    """What is left without case, punctuation and the like, in which a mistyped kind differs from the real."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", written))).lower()


_TYPES = {
    _letters(kind.group + version + kind.name): f"{kind.name} in {kind.group}/{version}".replace(" /", " ")
    for kind in KINDS
    for version in kind.versions
} | {_letters(coverage.API_VERSION + coverage.KIND): f"{coverage.KIND} in {coverage.API_VERSION}"}


def key_of(kind: Kind, obj: Json) -> Key:
    return kind, text(obj["metadata"], "namespace"), obj["metadata"]["name"]


class Manifest(Struct):
    file: str
    line: int
    kind: Kind
    written: LinedMap
    obj: Json
    """As the API server would pass it to a webhook. Its maps and lists are plain ones."""

    @property
    def key(self) -> Key:
        return key_of(self.kind, self.obj)

    @property
    def written_name(self) -> str:
        return text(self.written["metadata"], "name") or text(self.written["metadata"], "generateName")

    def line_of(self, field: str) -> int:
        return line_of(self.written, field, self.line)


class Packed(Struct, gc=False):
    """A manifest in a twentieth of the memory, without its lines."""

    kind: Kind
    encoded: bytes

    def unpacked(self) -> tuple[Kind, Json]:
        return self.kind, msgspec.json.decode(self.encoded)


class _OtherKind(Struct):
    name: str


_Found = Manifest | Packed | Problem | coverage.Coverage | _OtherKind


class _Digested(Struct, gc=False):
    """Stands in a List for an item that has been read."""

    found: tuple[_Found, ...]


def _packed(found: _Found) -> _Found:
    return Packed(found.kind, msgspec.json.encode(found.obj)) if isinstance(found, Manifest) else found


class Loader:
    """Yields the objects of the kinds that gangkeeper knows, and keeps account of everything else."""

    def __init__(
        self,
        namespace: str = DEFAULT_NAMESPACE,
        skip_other_yaml: bool = False,
        also: Iterable[Kind] = (),
        origin: InputRole = InputRole.MANIFEST,
    ) -> None:
        """`also` are kinds to read that the engine doesn't know."""
        self._also = {(kind.group, kind.name): kind for kind in also}
        self.problems: list[Problem] = []
        self.other_kinds: Counter[str] = Counter()
        self.snapshots: list[coverage.Coverage] = []
        self._snapshot_files: set[str] = set()
        self._origin = origin
        self._namespace = namespace
        self._skip_other_yaml = skip_other_yaml
        self._generated_names = 0

    def load(self, paths: Iterable[str]) -> Iterator[Manifest]:
        return (each for each in self._load(paths, MAX_AT_ONCE) if isinstance(each, Manifest))

    def load_packed(self, paths: Iterable[str]) -> Iterator[Packed]:
        """It reads a List an item at a time, so files may be far larger."""
        found = map(_packed, self._load(paths, MAX_OBJECTS_SIZE, self._digest))
        return (each for each in found if isinstance(each, Packed))

    def _load(
        self, paths: Iterable[str], limit: int, digest: Callable[..., object] | None = None
    ) -> Iterator[_Found]:
        for source in find_sources(paths, self._folder_failed):
            if not source.named and source.is_special:
                self.problems.append(Problem(source.name, None, _SPECIAL_FILE, fatal=False))
                continue
            try:
                for document in read_documents(source.pieces(limit), digest and partial(digest, source.name)):
                    yield from map(self._noted, self._document(source, document))
            except ReadError as error:
                self.problems.append(Problem(source.name, error.line, error.message))

    def _digest(self, file: str, document: Json, item: Any, line: int) -> _Digested | None:
        """What it finds counts only once the document has turned out to be a whole List."""
        implied = _implied_by(document) if text(document, "apiVersion") and text(document, "kind") else {}
        if isinstance(item, dict) and {*implied, *item} >= {"apiVersion", "kind", "metadata"}:
            return _Digested(tuple(map(_packed, self._objects(file, item, line, implied))))
        return None

    def _noted(self, found: _Found) -> _Found:
        if isinstance(found, Problem):
            self.problems.append(found)
        elif isinstance(found, coverage.Coverage):
            self.snapshots.append(found)
        elif isinstance(found, _OtherKind):
            self.other_kinds[found.name] += 1
        return found

    def _folder_failed(self, error: OSError) -> None:
        self.problems.append(Problem(error.filename, None, unreadable(error)))

    def _document(self, source: InputFile, document: Document) -> Iterator[_Found]:
        if document.value is None:
            return
        if _lists_manifests(document.value):
            self.problems.append(Problem(source.name, document.line, _BARE_LIST))
            return
        if _is_cut_short(document.value):
            self.problems.append(Problem(source.name, document.line, _CUT_SHORT))
            return
        if not _meant_for_kubernetes(document.value) and (self._skip_other_yaml or not source.named):
            return
        if document.flaw:
            self.problems.append(Problem(source.name, document.flaw.line, document.flaw.message))
            return
        self.problems += (Problem(source.name, at.line, at.message, fatal=False) for at in document.repeats)
        yield from self._objects(source.name, document.value, document.line, {})

    def _objects(self, file: str, value: Any, line: int, implied: Json) -> Iterator[_Found]:
        obj = {**implied, **value} if isinstance(value, LinedMap) else {}
        api_version, kind_name = text(obj, "apiVersion"), text(obj, "kind")
        group, _, version = api_version.rpartition("/")
        kind = find_kind(group, kind_name) or self._also.get((group, kind_name))
        if not (api_version and kind_name):
            yield Problem(file, line, _NOT_KUBERNETES)
        elif isinstance(items := obj.get("items"), LinedList):
            for item, item_line in zip(items, items.lines, strict=True):
                if isinstance(item, _Digested):
                    yield from item.found
                elif item is not None:
                    yield from self._objects(file, item, item_line, _implied_by(obj))
        elif (group, kind_name) == (coverage.GROUP, coverage.KIND):
            yield self._coverage(file, obj, line)
        elif kind and version in kind.versions:
            obj = _plain(obj, {})
            origin = InputRole.SNAPSHOT if file in self._snapshot_files else self._origin
            malformed = malformed_fields(kind, obj, origin)
            flaws = [Problem(file, line_of(value, at, line), why, refused) for at, why, refused in malformed]
            yield from flaws
            if not fatal(flaws):
                yield Manifest(file, line, kind, value, {**obj, "metadata": self._metadata(kind, obj)})
        elif meant := _TYPES.get(_letters(api_version + kind_name)):
            said = f"there is no kind {quoted(kind_name)} in {quoted(api_version)}. Did you mean {meant}?"
            yield Problem(file, line_of(value, "kind", line), said)
        elif kind_name != "List":
            yield _OtherKind(f"{api_version} {kind_name}" if kind_name in _KIND_NAMES else kind_name)

    def _coverage(self, file: str, item: Json, line: int) -> coverage.Coverage | Problem:
        self._snapshot_files.add(file)
        try:
            return coverage.read_coverage(item)
        except ValueError as error:
            return Problem(file, line, str(error))

    def _metadata(self, kind: Kind, obj: Json) -> Json:
        """With what the API server fills in, and without the empty maps that it drops."""
        metadata = {key: value for key, value in mapping(obj, "metadata").items() if value != {}}
        namespace = metadata.pop("namespace", "")
        if kind.namespaced:
            metadata["namespace"] = namespace or self._namespace
        if not metadata.get("name"):
            self._generated_names += 1
            metadata["name"] = f"{metadata['generateName']}{self._generated_names:05}"
        return metadata


def _implied_by(listing: Json) -> Json:
    """The API server leaves the type off the items of a PodList and the like."""
    return {"apiVersion": listing["apiVersion"], "kind": listing["kind"].removesuffix("List")}


def _plain(value: Any, copies: dict[int, Any]) -> Any:
    """The engine counts towards its limits by exact types, as a JSON parser gives them."""
    if not isinstance(value, dict | list):
        return value
    # What aliases share stays shared, so that they cost no memory.
    if id(value) not in copies:
        copies[id(value)] = (
            {key: _plain(child, copies) for key, child in value.items()}
            if isinstance(value, dict)
            else [_plain(child, copies) for child in value]
        )
    return copies[id(value)]


def _lists_manifests(value: Any) -> bool:
    """A list of mere references, each with a kind and a name, is some other tool's file."""
    return isinstance(value, list) and any(
        isinstance(item, _Digested)
        or (_meant_for_kubernetes(item) and ("metadata" in item or "items" in item))
        for item in value
    )


def _is_cut_short(value: Any) -> bool:
    """kubectl and `snapshot` both write a List's kind after its items."""
    is_list = (
        isinstance(value, dict) and value.get("apiVersion") == "v1" and _lists_manifests(value.get("items"))
    )
    return is_list and value.get("kind") is None


def _meant_for_kubernetes(value: Any) -> bool:
    """True also for a job that has lost its apiVersion, which must not pass as some other tool's file."""
    if not isinstance(value, dict):
        return False
    if "apiVersion" in value:
        return "kind" in value or "metadata" in value
    return text(value, "kind") in _KIND_NAMES and "metadata" in value
