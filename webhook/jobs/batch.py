"""Kubernetes' Job and CronJob."""

from msgspec.structs import replace

from webhook.jobs.common import is_managed_elsewhere
from webhook.jobs.templates import MARK_KEYS, read_marks, read_template
from webhook.model.fields import Json, count, mapping, nested
from webhook.model.marks import Marks
from webhook.model.minimum import Minimum, parse_minimum
from webhook.model.record import Kind, Meta
from webhook.model.shape import JobShape, PodController, Role
from webhook.model.value import Value, guess
from webhook.schedulers.kueue.keys import MIN_PARALLELISM
from webhook.schedulers.native.objects import read_gang_minimum

_UNRELEASED_DEFAULT = guess("That default is read from Kubernetes' source.")


def job_fields(path: str) -> tuple[str, ...]:
    """The fields that `read_role` takes from a Job, or from a template for one at `path`."""
    return (
        *(f"{path}spec.{key}" for key in ("parallelism", "completions", "scheduling")),
        *(key.field(path) for key in (MARK_KEYS if path else ())),
    )


def _own_fields(path: str) -> tuple[str, ...]:
    return MIN_PARALLELISM.field(path), f"{path}spec.managedBy"


def _gang_minimum(spec: Json, path: str) -> Minimum | None:
    scheduling = mapping(spec, "scheduling")
    if "gang" not in mapping(scheduling, "schedulingPolicy"):
        return None
    # Kubernetes takes `parallelism`, even where `completions` keeps the Job from having that many pods.
    field = f"{path}spec.scheduling.schedulingPolicy.gang.minCount"
    default = Minimum(count(spec, "parallelism", 1), field, False, _UNRELEASED_DEFAULT)
    return read_gang_minimum(scheduling, f"{path}spec.scheduling.") or default


def read_role(job: Json, path: str, marks: Marks, name: str = "") -> Role:
    """The pods of a Job, or of a template for one at `path`."""
    spec = mapping(job, "spec")
    parallelism = count(spec, "parallelism", 1)
    completions = count(spec, "completions", parallelism)
    pods = None if parallelism is None or completions is None else min(parallelism, completions)
    return Role(
        name=name,
        template=read_template(mapping(spec, "template"), f"{path}spec.template."),
        count=pods,
        most=pods,
        replicas=Value(parallelism, f"{path}spec.parallelism", "parallelism" in spec),
        controller=PodController(marks=marks, pods=pods, gang_minimum=_gang_minimum(spec, path)),
    )


def _read(job: Json, meta: Meta, path: str) -> JobShape:
    marks = read_marks(mapping(job, "metadata"), f"{path}metadata.") if path else meta.marks
    role = read_role(job, path, marks)
    if partial := parse_minimum(MIN_PARALLELISM.read(job, path)):
        role = replace(role, partial_minimum=partial)
    return JobShape(
        meta=meta,
        roles=(role,),
        marks=marks,
        queueing_class=role.template.priority_class,
        runs_elsewhere=is_managed_elsewhere(mapping(job, "spec")),
    )


KINDS = (
    Kind(
        group="batch",
        name="Job",
        plural="jobs",
        replaces_stopping_pods=True,
        versions=("v1",),
        read=lambda obj, meta: _read(obj, meta, ""),
        custom=False,
        checked=(*job_fields(""), *_own_fields("")),
        templates=("spec.template",),
        gang_fields=("spec.scheduling",),
        name_labels=("job-name", "batch.kubernetes.io/job-name"),
    ),
    Kind(
        group="batch",
        name="CronJob",
        plural="cronjobs",
        short_names=("cj",),
        is_schedule=True,
        versions=("v1",),
        read=lambda obj, meta: _read(nested(obj, "spec", "jobTemplate"), meta, "spec.jobTemplate."),
        custom=False,
        checked=(*job_fields("spec.jobTemplate."), *_own_fields("spec.jobTemplate.")),
        templates=("spec.jobTemplate.spec.template",),
        gang_fields=("spec.jobTemplate.spec.scheduling",),
        marked_at=("spec.jobTemplate",),
    ),
)
