"""MPIJob: v2beta1 is mpi-operator's, and v1 the training operator's."""

from msgspec.structs import asdict, replace

from webhook.jobs import kubeflow
from webhook.jobs.common import reserved_in_order
from webhook.jobs.operators import MPI_OPERATOR
from webhook.model.fields import Json, items, mapping, nested, text, texts
from webhook.model.pod_admission import SERVICE_ACCOUNT
from webhook.model.quantity import Resources
from webhook.model.record import Kind, Meta
from webhook.model.recovery import Recovery, Response
from webhook.model.shape import JobShape, Wait, first_class
from webhook.model.size import read_size
from webhook.model.value import guess
from webhook.plan.context import Context
from webhook.schedulers.kueue import keys as kueue
from webhook.schedulers.volcano.keys import QUEUE_NAME

_ROLES = "mpiReplicaSpecs"
# A suspended job has no workers to wait for, so the launcher's Job is created at once and resumes with them.
_FOR_WORKERS = Wait(
    "spec.launcherCreationPolicy",
    "set launcherCreationPolicy to AtStartup",
    ("Worker",),
    unless_suspended=True,
)
_UNLESS_RESUMED = replace(_FOR_WORKERS, basis=guess("This assumes it wasn't created suspended."))


class MpiJob(kubeflow.KubeflowJob, frozen=True, kw_only=True):
    def resolved(self, context: Context) -> JobShape:
        job = kubeflow.KubeflowJob.resolved(self, context)
        # Kueue suspends a job as it is created.
        if self.meta.suspended or kueue.QUEUE_NAME in self.marks:
            return job.started_suspended()
        if not self.meta.edited:
            return job
        return replace(
            job, roles=tuple(replace(role, waits=role.waits and _UNLESS_RESUMED) for role in job.roles)
        )


def _counted_requests(spec: Json, role: str) -> Resources:
    """The operator sums a template's containers, and leaves out its init containers."""
    return read_size(
        {"containers": nested(spec, _ROLES, role, "template", "spec").get("containers")}
    ).requests


def _is_elastic(launcher: Json) -> bool:
    """With this flag Horovod works with whichever workers there are."""
    containers = (container for _, container in items(launcher, "containers"))
    words = (word for each in containers for key in ("command", "args") for word in texts(each, key))
    return any("--host-discovery-script" in word for word in words)


def _read(obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    roles = kubeflow.read_roles(spec, _ROLES, default_workers=0)
    workers = next((role.count for role in roles if role.name == "Worker"), 0)
    launcher = nested(spec, _ROLES, "Launcher", "template", "spec")
    ranks = 0 if _is_elastic(launcher) else workers
    if meta.version == "v1":
        account = text(launcher, "serviceAccountName") or f"{meta.name}-launcher"
        job = kubeflow.read_job(spec, meta, roles, ranks)
        return replace(job, creates=frozenset([(SERVICE_ACCOUNT, account)]))
    if text(spec, "launcherCreationPolicy") == "WaitForWorkersReady" and workers:
        roles = tuple(
            replace(role, waits=_FOR_WORKERS) if role.name == "Launcher" else role for role in roles
        )
    job = kubeflow.read_job(spec, meta, roles, ranks)
    group, requests = job.possible_group, [_counted_requests(spec, role.name) for role in roles]
    minimum = group.minimum.value if group.minimum else None
    group = replace(
        group,
        reserved=group.reserved or reserved_in_order(roles, requests, minimum),
        queue=group.queue or meta.marks.get(QUEUE_NAME),
        priority_class=group.priority_class or first_class(roles),
        sets_scheduler_name="always",
        needs_free_name=True,
        keeps_edited_queue=False,
    )
    return MpiJob(**asdict(replace(job, possible_group=group, operator=MPI_OPERATOR)))


MPI_JOB = Kind(
    group="kubeflow.org",
    name="MPIJob",
    plural="mpijobs",
    versions=("v2beta1", "v1"),
    read=_read,
    checked=(*kubeflow.POLICY_FIELDS, "spec.launcherCreationPolicy", "spec.mpiReplicaSpecs.*.replicas"),
    templates=("spec.mpiReplicaSpecs.*.template",),
    # The operator creates only the workers that don't exist. An eviction fails the whole job.
    recovery=Recovery(failed=Response.NONE, advice="Deal with the reason, and submit the job again."),
    borrows_role_class=True,
    name_labels=kubeflow.NAME_LABELS,
    class_field=kubeflow.CLASS_FIELD,
    pod_marks=kubeflow.POD_MARKS,
)
