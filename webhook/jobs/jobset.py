"""JobSet. It creates no group: its pods join one that they name, or get one for each child Job."""

from collections.abc import Iterator

from msgspec.structs import replace

from webhook.jobs import batch, jobset_definition, jobset_restart
from webhook.jobs.common import claim_templates, is_managed_elsewhere
from webhook.jobs.templates import read_marks
from webhook.model.fields import Json, annotation, count, items, mapping, text
from webhook.model.finding import PREEMPTION
from webhook.model.minimum import product
from webhook.model.record import Kind, Meta
from webhook.model.shape import JobShape, Role, Wait, first_class
from webhook.model.volumes import VOLUME_CLAIM
from webhook.plan.context import Context, DependentShape

POD_MARKS = ("jobset.sigs.k8s.io/",)
NAME_LABELS = ("jobset.sigs.k8s.io/jobset-name",)
_EXCLUSIVE = annotation("alpha.jobset.sigs.k8s.io/exclusive-topology")
_BY_NODE_SELECTOR = annotation("alpha.jobset.sigs.k8s.io/node-selector")


class JobSet(DependentShape, frozen=True, kw_only=True):
    def resolved(self, context: Context) -> JobShape:
        if self.whole_job is None or PREEMPTION not in self.meta.marks:
            return self
        return replace(self, whole_job=jobset_restart.on_this_cluster(self.whole_job, context))


def _exclusive_placement(*holders: tuple[Json, str]) -> Wait | None:
    """JobSet's webhook refuses a Job's other pods until its first has a node, and so a topology domain."""
    for holder, path in holders:
        if _EXCLUSIVE.text(holder) and not any(_BY_NODE_SELECTOR.text(each) for each, _ in holders):
            return Wait(_EXCLUSIVE.field(path), "remove that annotation (exclusive-topology)")
    return None


def replicated_jobs(job_set: Json, path: str, fix: str = "") -> Iterator[tuple[Json, Role]]:
    """Each Job template of the JobSet at `path`, with its pods. `fix` stands in for the usual advice."""
    spec, previous = mapping(job_set, "spec"), None
    in_order = text(mapping(spec, "startupPolicy"), "startupPolicyOrder") == "InOrder"
    for index, replicated in items(spec, "replicatedJobs"):
        at, job = f"{path}spec.replicatedJobs[{index}].", mapping(replicated, "template")
        marks = read_marks(mapping(job, "metadata"), f"{at}template.metadata.")
        role = batch.read_role(job, f"{at}template.", marks, text(replicated, "name"), "Indexed")
        waits = None
        if awaited := tuple(text(each, "name") for _, each in items(replicated, "dependsOn")):
            waits = Wait(f"{at}dependsOn", fix or "remove that field (dependsOn)", awaited)
        elif in_order and previous is not None:
            waits = Wait(f"{path}spec.startupPolicy", fix or "remove that field (startupPolicy)", (previous,))
        replicas, previous = count(replicated, "replicas", 1), role.name
        exclusive = _exclusive_placement((job, f"{at}template."), (job_set, path))
        controller = role.controller and replace(role.controller, copies=replicas, first_pod_alone=exclusive)
        pods = product(role.count, replicas)
        yield job, replace(role, count=pods, most=pods, waits=waits, controller=controller)


def _read(obj: Json, meta: Meta) -> JobShape:
    roles = tuple(role for _, role in replicated_jobs(obj, ""))
    return JobSet(
        meta=meta,
        roles=roles,
        marks=meta.marks,
        queueing_class=first_class(roles),
        runs_elsewhere=is_managed_elsewhere(mapping(obj, "spec")),
        creates=frozenset(
            (VOLUME_CLAIM, f"{name}-{meta.name}")
            for _, policy in items(mapping(obj, "spec"), "volumeClaimPolicies")
            for name in claim_templates(policy, "templates")
        ),
        whole_job=jobset_restart.read_whole_job(mapping(obj, "spec")),
    )


def job_set_fields(path: str) -> tuple[str, ...]:
    """The fields that `replicated_jobs` takes, outside the pod templates."""
    job = f"{path}spec.replicatedJobs[].template."
    return (
        f"{path}spec.startupPolicy",
        *(f"{path}spec.replicatedJobs[].{key}" for key in ("name", "replicas", "dependsOn")),
        *batch.job_fields(job),
        *(key.field(holder) for key in (_EXCLUSIVE, _BY_NODE_SELECTOR) for holder in (path, job)),
    )


JOB_SET = Kind(
    group="jobset.x-k8s.io",
    name="JobSet",
    plural="jobsets",
    versions=(jobset_definition.VERSION,),
    short_names=("js",),
    expected_refusals=("vpod.kb.io",),
    read=_read,
    checked=(*job_set_fields(""), "spec.managedBy", "spec.volumeClaimPolicies", *jobset_restart.FIELDS),
    templates=("spec.replicatedJobs[].template.spec.template",),
    name_labels=NAME_LABELS,
    pod_marks=POD_MARKS,
)
