"""The kinds that make one kind of job from a template: RayService, and three operators' schedules."""

from collections.abc import Iterable

from msgspec.structs import replace

from webhook.jobs import ray, spark, volcano
from webhook.jobs.common import is_managed_elsewhere
from webhook.jobs.templates import MARK_KEYS
from webhook.model.fields import Json, mapping, nested
from webhook.model.paths import steps
from webhook.model.place import Content, Place
from webhook.model.record import Kind, Meta
from webhook.model.wrapper import Wrapper


def _read(obj: Json, meta: Meta) -> Wrapper:
    return Wrapper(meta=meta, marks=meta.marks, runs_elsewhere=is_managed_elsewhere(mapping(obj, "spec")))


def _read_ray_cron_job(obj: Json, meta: Meta) -> Wrapper:
    return replace(_read(obj, meta), stray_keys=ray.labels_left_behind(obj))


def _wrapper_of(
    inner: Kind,
    name: str,
    place: Place,
    copied: tuple[str, ...] = ("labels", "annotations"),
    title: str = "",
    short_names: tuple[str, ...] = (),
    is_schedule: bool = True,
) -> Kind:
    """A kind in the API group and versions of `inner`. `copied` is the metadata that each job gets."""

    def contents(obj: Json) -> Iterable[Content]:
        metadata = nested(obj, *steps(place.metadata))
        job = {
            "apiVersion": f"{inner.group}/{inner.versions[0]}",
            "kind": inner.name,
            "metadata": {section: metadata.get(section) for section in copied},
            "spec": nested(obj, *steps(place.spec)),
        }
        return [Content(job, place)]

    marks = () if place.metadata == "metadata" else (key.field() for key in MARK_KEYS)
    return Kind(
        group=inner.group,
        name=name,
        plural=f"{name.lower()}s",
        versions=inner.versions,
        read=_read,
        title=title,
        short_names=short_names,
        is_schedule=is_schedule,
        is_service=not is_schedule,
        checked=("spec.managedBy", *map(place.field, (*inner.checked, *marks))),
        templates=tuple(map(place.field, inner.templates)),
        contents=contents,
        filled_in=tuple((place.field(field), value) for field, value in inner.filled_in),
    )


KINDS = (
    _wrapper_of(ray.RAY_CLUSTER, "RayService", Place("spec.rayClusterConfig"), is_schedule=False),
    replace(
        _wrapper_of(ray.RAY_JOB, "RayCronJob", Place("spec.jobTemplate", has_metadata=False), copied=()),
        versions=("v1",),
        read=_read_ray_cron_job,
    ),
    _wrapper_of(
        volcano.JOB,
        "CronJob",
        Place("spec.jobTemplate.spec", "spec.jobTemplate.metadata"),
        title="Volcano CronJob",
        short_names=("cronvcjob", "cronvj"),
    ),
    _wrapper_of(
        spark.SPARK_APPLICATION,
        "ScheduledSparkApplication",
        Place("spec.template"),
        ("labels",),
        short_names=("scheduledsparkapp",),
    ),
)
