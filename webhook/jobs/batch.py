"""Kubernetes' Job and CronJob."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from webhook.jobs.common import is_managed_elsewhere
from webhook.jobs.templates import MARK_KEYS, read_marks, read_template
from webhook.model.fields import Json, count, items, mapping, nested, parse_int, text, whole
from webhook.model.marks import Marks
from webhook.model.minimum import Minimum, parse_minimum
from webhook.model.record import Kind, Meta
from webhook.model.recovery import UNKNOWN_RECOVERY, FailurePolicy, Recovery, Response
from webhook.model.shape import JobShape, PodController, Role
from webhook.model.status import Status
from webhook.model.value import Value, guess
from webhook.schedulers.kueue.keys import MIN_PARALLELISM
from webhook.schedulers.native.objects import read_gang_minimum

_NOT_RUN = guess("This assumes that the Job controller makes this gang.")
_MAX_FAILED_INDEXES = 256


def job_fields(path: str) -> tuple[str, ...]:
    """The fields that `read_role` takes from a Job, or from a template for one at `path`."""
    return (
        *(f"{path}spec.{key}" for key in ("parallelism", "completions", "completionMode", "scheduling")),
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
    default = Minimum(count(spec, "parallelism", 1), field, False)
    return replace(read_gang_minimum(scheduling, f"{path}spec.scheduling.") or default, basis=_NOT_RUN)


def read_role(job: Json, path: str, marks: Marks, name: str = "", default_mode: str = "") -> Role:
    """The pods of a Job, or of a template for one at `path`. `default_mode` is for its `completionMode`."""
    spec = mapping(job, "spec")
    parallelism = count(spec, "parallelism", 1)
    completions = count(spec, "completions", parallelism)
    pods = None if parallelism is None or completions is None else min(parallelism, completions)
    stated = whole(spec.get("completions"))
    is_indexed = (text(spec, "completionMode") or default_mode) == "Indexed"
    return Role(
        name=name,
        template=read_template(mapping(spec, "template"), f"{path}spec.template."),
        count=pods,
        most=pods,
        replicas=Value(parallelism, f"{path}spec.parallelism", "parallelism" in spec),
        controller=PodController(
            marks=marks,
            pods=pods,
            gang_minimum=_gang_minimum(spec, path),
            completions=stated,
            is_indexed_and_parallel=is_indexed and (pods or 0) > 1 and parallelism == stated,
        ),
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


def _indexes(written: str) -> Iterator[int]:
    """From a list such as `1,3-5`."""
    for span in written.split(",", _MAX_FAILED_INDEXES):
        first, last = parse_int(span.partition("-")[0]), parse_int(span.rpartition("-")[2])
        yield from range(first, last + 1) if first is not None and last is not None else ()


def _read_status(obj: Json, common: Status) -> Status:
    spec, status = mapping(obj, "spec"), mapping(obj, "status")
    replacement = text(spec, "podReplacementPolicy")
    # The API server fills in one of these, so with neither the object was pared down, and proves nothing.
    if not (replacement or spec.get("backoffLimit") is not None) or common.condition("FailureTarget"):
        return common
    given_up = islice(_indexes(text(status, "failedIndexes")), _MAX_FAILED_INDEXES)
    failed, retries = whole(status.get("failed")) or 0, whole(spec.get("backoffLimit"))
    is_spent = whole(spec.get("backoffLimitPerIndex")) == 0 or (retries is not None and retries <= failed)
    recovery = Recovery(
        # A policy may leave evictions out of the count.
        is_last_try=is_spent and not items(mapping(spec, "podFailurePolicy"), "rules"),
        gives_up_job=retries is not None and retries <= failed,
        failed=Response.REPLACES,
        policies=tuple([FailurePolicy(Response.NONE, str(index)) for index in given_up]),
        stopping=Response.NONE if replacement == "Failed" else Response.REPLACES,
        advice="Its index has used up spec.backoffLimitPerIndex. Deal with the reason, and submit it again.",
    )
    return replace(common, recovery=recovery, failed=failed, is_unstarted=not text(status, "startTime"))


KINDS = (
    Kind(
        group="batch",
        name="Job",
        plural="jobs",
        recovery=UNKNOWN_RECOVERY,
        read_status=_read_status,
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
