"""Kubernetes' Job and CronJob."""

from webhook.jobs.common import kueue_queue, present
from webhook.model.fields import Json, count, mapping, nested
from webhook.model.gang import Job, Operator
from webhook.model.record import Kind, Marks, Meta
from webhook.model.role import Minimum, Role, parse_minimum
from webhook.schedulers import kueue, native
from webhook.schedulers.templates import MARK_KEYS, read_marks, read_template
from webhook.schedulers.volcano import GROUP_MIN_MEMBER, VOLCANO

_CONTROLLER = Operator(groups_for=(native.NATIVE,), group_class_from="first role")
_AUTOMATIC = Operator(group_class_from="first role")


def job_fields(path: str) -> tuple[str, ...]:
    """The checked fields of a Job, or of a template for one, at `path`."""
    keys = (GROUP_MIN_MEMBER, kueue.MIN_PARALLELISM, *(MARK_KEYS if path else ()))
    return (
        *(f"{path}spec.{key}" for key in ("parallelism", "completions", "scheduling")),
        *(key.field(path) for key in keys),
    )


def pods_at_once(spec: Json) -> int | None:
    parallelism = count(spec, "parallelism", 1)
    completions = count(spec, "completions", parallelism)
    return None if parallelism is None or completions is None else min(parallelism, completions)


def read_job(holder: Json, meta: Meta, path: str, name: str = "") -> Job:
    """A Job, or a template for one at `path`."""
    spec = mapping(holder, "spec")
    marks: Marks = read_marks(mapping(holder, "metadata"), f"{path}metadata.") if path else meta.marks
    pods, local_queue = pods_at_once(spec), kueue_queue(marks)
    role = Role(
        name=name,
        template=read_template(mapping(spec, "template"), f"{path}spec.template."),
        count=pods,
        ceiling=pods,
        partial_minimum=parse_minimum(kueue.MIN_PARALLELISM.read(holder, path)) if local_queue else None,
    )
    scheduling = mapping(spec, "scheduling")
    is_native_gang = "gang" in mapping(scheduling, "schedulingPolicy")
    if is_native_gang:
        field = f"{path}spec.scheduling.schedulingPolicy.gang.minCount"
        written = native.read_gang_minimum(scheduling, f"{path}spec.scheduling.")
        minimum: Minimum | None = written or Minimum(pods, field, derived=True)
    else:
        minimum = parse_minimum(GROUP_MIN_MEMBER.read(holder, path))
    return Job(
        meta=meta,
        operator=_CONTROLLER if is_native_gang else _AUTOMATIC,
        scheduler=native.NATIVE if is_native_gang else None,
        roles=(role,),
        minimum=minimum,
        queues=present(marks.queue(VOLCANO)) + local_queue,
        workload_class=marks.workload_class,
    )


KINDS = (
    Kind(
        group="batch",
        name="Job",
        plural="jobs",
        versions=("v1",),
        read=lambda obj, meta: read_job(obj, meta, ""),
        custom=False,
        checked=job_fields(""),
        templates=("spec.template",),
        gang_fields=("spec.scheduling",),
    ),
    Kind(
        group="batch",
        name="CronJob",
        plural="cronjobs",
        versions=("v1",),
        read=lambda obj, meta: read_job(nested(obj, "spec", "jobTemplate"), meta, "spec.jobTemplate."),
        custom=False,
        checked=job_fields("spec.jobTemplate."),
        templates=("spec.jobTemplate.spec.template",),
        gang_fields=("spec.jobTemplate.spec.scheduling",),
        marked_at=("spec.jobTemplate",),
    ),
)
