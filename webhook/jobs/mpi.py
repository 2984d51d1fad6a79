"""MPIJob: v2beta1 is mpi-operator's, and v1 the training operator's."""

from msgspec.structs import replace

from webhook.jobs import kubeflow
from webhook.jobs.common import present, reserves_in_order
from webhook.model.fields import Json, mapping, text
from webhook.model.gang import Job
from webhook.model.record import Kind, Meta
from webhook.schedulers.volcano import VOLCANO

_MPI_OPERATOR = replace(
    kubeflow.TRAINING_OPERATOR,
    sets_scheduler="always",
    group_class_from="first role",
    adopts_namesake=True,
    start_order_fix="set spec.launcherCreationPolicy to AtStartup",
)


def _read(obj: Json, meta: Meta) -> Job:
    spec = mapping(obj, "spec")
    if meta.version == "v1":
        roles = kubeflow.read_roles(spec, "mpiReplicaSpecs")
        return kubeflow.read_job(spec, meta, kubeflow.TRAINING_OPERATOR, roles)
    roles = kubeflow.read_roles(spec, "mpiReplicaSpecs", default_workers=0)
    if text(spec, "launcherCreationPolicy") == "WaitForWorkersReady" and any(
        role.name == "Worker" and role.count for role in roles
    ):
        roles = tuple(
            replace(role, waits_for="spec.launcherCreationPolicy") if role.name == "Launcher" else role
            for role in roles
        )
    job = kubeflow.read_job(spec, meta, _MPI_OPERATOR, roles)
    annotated = None if job.queue(VOLCANO) else meta.marks.queue(VOLCANO)
    return replace(
        job,
        queues=present(annotated) + job.queues,
        reserves=reserves_in_order(roles, job.minimum.count if job.minimum else None),
    )


MPI_JOB = Kind(
    group="kubeflow.org",
    name="MPIJob",
    plural="mpijobs",
    versions=("v2beta1", "v1"),
    read=_read,
    checked=(*kubeflow.POLICY_FIELDS, "spec.launcherCreationPolicy", "spec.mpiReplicaSpecs.*.replicas"),
    templates=("spec.mpiReplicaSpecs.*.template",),
    borrows_role_class=True,
    pod_marks=kubeflow.POD_MARKS,
)
