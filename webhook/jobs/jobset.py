"""JobSet. It makes no group: its pods join one that they name, or Volcano makes one for each child Job."""

from collections.abc import Iterator

from msgspec.structs import replace

from webhook.jobs import batch
from webhook.jobs.common import kueue_queue, present, product
from webhook.model.fields import Json, count, items, mapping, text
from webhook.model.gang import Job, Operator
from webhook.model.record import Kind, Meta
from webhook.schedulers.volcano import VOLCANO

POD_MARKS = ("jobset.sigs.k8s.io/",)
_OPERATOR = Operator(start_order_fix="remove that field")


def replicated_jobs(spec: Json, path: str) -> Iterator[tuple[Json, str, str]]:
    """Each replicated job of the JobSet spec at `path`, with its path and what holds it back."""
    in_order = text(mapping(spec, "startupPolicy"), "startupPolicyOrder") == "InOrder"
    for index, replicated in items(spec, "replicatedJobs"):
        at = f"{path}replicatedJobs[{index}]."
        if replicated.get("dependsOn"):
            yield replicated, at, f"{at}dependsOn"
        else:
            yield replicated, at, f"{path}startupPolicy" if in_order and index else ""


def _read(obj: Json, meta: Meta) -> Job:
    roles, parts = [], []
    for replicated, path, waits_for in replicated_jobs(mapping(obj, "spec"), "spec."):
        child = batch.read_job(
            mapping(replicated, "template"), meta, f"{path}template.", text(replicated, "name")
        )
        replicas = count(replicated, "replicas", 1)
        role = replace(child.roles[0], partial_minimum=None)
        pods = product(role.count, replicas)
        roles.append(replace(role, count=pods, ceiling=pods, waits_for=waits_for))
        queues = present(child.queue(VOLCANO) or meta.marks.queue(VOLCANO))
        parts.append(replace(child, roles=(role,), copies=replicas, queues=queues, workload_class=None))
    return Job(
        meta=meta,
        operator=_OPERATOR,
        roles=tuple(roles),
        parts=tuple(parts),
        queues=present(meta.marks.queue(VOLCANO)) + kueue_queue(meta.marks),
        workload_class=meta.marks.workload_class,
    )


JOB_SET = Kind(
    group="jobset.x-k8s.io",
    name="JobSet",
    plural="jobsets",
    versions=("v1alpha2",),
    read=_read,
    checked=(
        "spec.startupPolicy",
        *(f"spec.replicatedJobs[].{key}" for key in ("name", "replicas", "dependsOn")),
        *batch.job_fields("spec.replicatedJobs[].template."),
    ),
    templates=("spec.replicatedJobs[].template.spec.template",),
    pod_marks=POD_MARKS,
)
