"""How an object becomes a record."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from webhook.admission.limits import MAX_PARTS, excess, joint_excess, names_only, references_excess
from webhook.admission.wrappers import as_wrapped
from webhook.jobs.labels import with_selected_labels
from webhook.jobs.templates import read_marks
from webhook.model.fields import Json, items, mapping, text, whole
from webhook.model.place import Content
from webhook.model.record import Kind, Meta, OwnerRef, Record
from webhook.model.shape import Pod, PodList
from webhook.model.status import is_finished
from webhook.model.wrapper import Part, Wrapper
from webhook.plan.catalog import Catalog


def _read_owner(catalog: Catalog, metadata: Json) -> OwnerRef | None:
    # Kueue, YuniKorn and KubeRay each leave `controller` off some references that do name the job.
    chosen = None
    for _, reference in items(metadata, "ownerReferences"):
        if reference.get("controller") is True:
            chosen = reference
            break
        chosen = chosen or reference
    if chosen is None:
        return None
    api_version, kind_name = text(chosen, "apiVersion"), text(chosen, "kind")
    kind = catalog.find_owner_kind(api_version.rpartition("/")[0], kind_name)
    return OwnerRef(api_version, kind_name, text(chosen, "name"), text(chosen, "uid"), kind)


def read_meta(
    catalog: Catalog, kind: Kind, obj: Json, version: str, namespace: str, is_new: bool = False
) -> Meta:
    """A new object's status is ignored, since a manifest that was saved from a cluster may still have one."""
    metadata, spec = mapping(obj, "metadata"), mapping(obj, "spec")
    status = None if is_new else mapping(obj, "status")
    return Meta(
        kind,
        version,
        namespace if kind.namespaced else "",
        text(metadata, "name"),
        text(metadata, "uid"),
        _read_owner(catalog, metadata),
        bool(metadata.get("deletionTimestamp")),
        read_marks(metadata, "metadata."),
        text(status, "phase") if status else "",
        is_finished(status, kind.status_fields) if status else False,
        spec.get("suspend") is True or mapping(spec, "runPolicy").get("suspend") is True,
        (whole(metadata.get("generation")) or 1) > 1,
    )


def read_within_limits(catalog: Catalog, obj: Json, meta: Meta) -> Record:
    """Of an object that is past a limit, only what the allow-lists need is read."""
    kind = meta.kind
    if kind.contents:
        return _read_wrapper(catalog, obj, meta)
    limit = excess(kind, obj)
    if not limit:
        record = kind.read(obj, meta)
        if not (limit := references_excess(record)):
            return with_selected_labels(record, obj)
    return kind.read(names_only(kind, obj), replace(meta, too_large=limit))


def _contents(catalog: Catalog, kind: Kind, obj: Json) -> Iterator[tuple[Kind, Content]]:
    """What a wrapper holds of the kinds that are read. One that holds another wrapper holds its job."""
    for content in kind.contents(obj) if kind.contents else ():
        group, _, version = text(content.obj, "apiVersion").rpartition("/")
        inner = catalog.find_kind(group, text(content.obj, "kind"))
        if inner in (None, kind, catalog.config_map) or not (
            inner and inner.namespaced and version in inner.versions
        ):
            continue
        if not inner.contents:
            yield inner, content
        for innermost, each in _contents(catalog, inner, content.obj):
            yield innermost, Content(each.obj, each.place.within(content.place))


def _read_part(catalog: Catalog, kind: Kind, content: Content, wrapper: Meta) -> Part:
    obj = content.obj
    own = read_meta(
        catalog, kind, obj, text(obj, "apiVersion").rpartition("/")[2], wrapper.namespace, is_new=True
    )
    meta = Meta(
        kind,
        own.version,
        own.namespace,
        own.name,
        owner=wrapper.owner,
        marks=own.marks,
        too_large=wrapper.too_large,
    )
    record = (
        kind.read(names_only(kind, obj), meta)
        if meta.too_large
        else with_selected_labels(kind.read(obj, meta), obj)
    )
    return Part(as_wrapped(record, wrapper), content.place)


def _read_wrapper(catalog: Catalog, obj: Json, meta: Meta) -> Record:
    """The objects in it share one set of limits."""
    kind = meta.kind
    contents = list(islice(_contents(catalog, kind, obj), MAX_PARTS + 1))

    def read(meta: Meta) -> Wrapper:
        wrapper = kind.read(names_only(kind, obj) if meta.too_large else obj, meta)
        assert isinstance(wrapper, Wrapper)
        return replace(
            wrapper, parts=tuple([_read_part(catalog, *each, meta) for each in contents[:MAX_PARTS]])
        )

    limit = f"{MAX_PARTS} jobs and other objects that bear on scheduling" if len(contents) > MAX_PARTS else ""
    limit = limit or joint_excess((inner, content.obj) for inner, content in contents) or excess(kind, obj)
    if not limit:
        wrapper = read(meta)
        if not (limit := references_excess(*(part.record for part in wrapper.parts))):
            return wrapper
    return read(replace(meta, too_large=limit))


def read_record(catalog: Catalog, kind: Kind, obj: Json) -> Record:
    """Never raises, whatever JSON the object holds."""
    version = text(obj, "apiVersion").rpartition("/")[2]
    meta = read_meta(catalog, kind, obj, version, text(mapping(obj, "metadata"), "namespace"))
    if not kind.pod_label:
        return read_within_limits(catalog, obj, meta)
    pods = (read_record(catalog, catalog.pod, pod) for _, pod in items(obj, "items"))
    return PodList(meta=meta, pods=tuple(pod for pod in pods if isinstance(pod, Pod)))
