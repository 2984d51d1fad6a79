"""RayCluster and RayJob."""

from msgspec.structs import replace

from webhook.jobs.common import NO_GROUP, fixed, kueue_queue, present, product, requests_of
from webhook.model.cluster import PRIORITY_CLASS
from webhook.model.fields import Json, count, items, label, mapping, nested, text
from webhook.model.gang import Job, Operator, pod_total
from webhook.model.record import ClassRef, Kind, Meta, QueueRef, Scheduler
from webhook.model.role import Role
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.templates import read_template
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.yunikorn import APP_ID, YUNIKORN

_QUEUE = label("volcano.sh/queue-name")
_CLASS = label("ray.io/priority-class-name")
_GANG = label("ray.io/gang-scheduling-enabled")
_SCHEDULER = label("ray.io/scheduler-name")
_KUBERAY = Operator(
    groups_for=(VOLCANO, COSCHEDULING), overwrites_group=True, sets_scheduler="always", reserves_vary=True
)
_DEFAULT_SUBMITTER = {
    "spec": {"containers": [{"resources": {"requests": {"cpu": "500m", "memory": "200Mi"}}}]}
}
_INT32_MAX = 2**31 - 1


def _scheduler(obj: Json, meta: Meta, roles: tuple[Role, ...]) -> Scheduler | None:
    """A flag of the operator chooses the scheduler; these labels show which one the author expects."""
    if _QUEUE.text(obj) or _SCHEDULER.text(obj) == "volcano":
        return VOLCANO
    if APP_ID.text(obj) or (_GANG.text(obj) and meta.marks.queue(YUNIKORN)):
        return YUNIKORN
    names_scheduler = any(role.template.scheduler_name for role in roles)
    return (
        COSCHEDULING if _GANG.text(obj) and meta.kind.name == "RayCluster" and not names_scheduler else None
    )


def _read_workers(group: Json, path: str, autoscaling: bool) -> Role:
    least, most = count(group, "minReplicas", 0), count(group, "maxReplicas", _INT32_MAX)
    replicas = count(group, "replicas", least)
    if least is None or most is None or replicas is None:
        replicas = None
    else:
        least = min(least, most)
        replicas = max(least, min(replicas, most))
    hosts = 0 if group.get("suspend") is True else count(group, "numOfHosts", 1) or 1
    return Role(
        name=text(group, "groupName"),
        template=read_template(mapping(group, "template"), f"{path}template."),
        count=product(replicas, hosts),
        ceiling=product(most if autoscaling else replicas, hosts),
        minimum=fixed(product(least if autoscaling else replicas, hosts)),
    )


def _read_cluster_roles(cluster: Json, path: str) -> tuple[Role, ...]:
    head = read_template(nested(cluster, "headGroupSpec", "template"), f"{path}headGroupSpec.template.")
    autoscaling = cluster.get("enableInTreeAutoscaling") is True
    return (
        Role(name="head", template=replace(head, task="headgroup"), count=1, ceiling=1, minimum=fixed(1)),
        *(
            _read_workers(group, f"{path}workerGroupSpecs[{index}].", autoscaling)
            for index, group in items(cluster, "workerGroupSpecs")
        ),
    )


def _job(obj: Json, meta: Meta, cluster_roles: tuple[Role, ...], submitter: tuple[Role, ...] = ()) -> Job:
    roles = cluster_roles + submitter
    scheduler = _scheduler(obj, meta, roles)
    needed = [(role, role.minimum.count if role.minimum else None) for role in cluster_roles]
    if scheduler is COSCHEDULING:
        needed = [(role, role.count) for role in cluster_roles]
    queue, named_class = _QUEUE.read(obj), _CLASS.read(obj)
    makes_group = scheduler is not None or (bool(_GANG.text(obj)) and meta.kind.name == "RayCluster")
    return Job(
        meta=meta,
        operator=_KUBERAY if makes_group else NO_GROUP,
        scheduler=scheduler,
        roles=roles,
        minimum=fixed(pod_total(pods for _, pods in needed)) if makes_group else None,
        reserves=requests_of(needed + [(role, 1) for role in submitter]) if makes_group else None,
        queues=present(
            QueueRef(VOLCANO, queue.value, queue.field) if queue else None, meta.marks.queue(YUNIKORN)
        )
        + kueue_queue(meta.marks),
        queue_field=_QUEUE.field(),
        priority_class=ClassRef(PRIORITY_CLASS, named_class.value, named_class.field)
        if named_class
        else None,
        workload_class=meta.marks.workload_class,
        group_names=(f"ray-{meta.name}-pg", meta.name),
    )


def _read_cluster(obj: Json, meta: Meta) -> Job:
    return _job(obj, meta, _read_cluster_roles(mapping(obj, "spec"), "spec."))


def _read_job(obj: Json, meta: Meta) -> Job:
    spec = mapping(obj, "spec")
    if mapping(spec, "clusterSelector") or not mapping(spec, "rayClusterSpec"):
        # It runs on a cluster that exists already, so it is no gang and waits in no queue.
        return Job(meta=meta, operator=NO_GROUP)
    submitter: tuple[Role, ...] = ()
    if text(spec, "submissionMode") in ("", "K8sJobMode"):
        written = mapping(spec, "submitterPodTemplate") or _DEFAULT_SUBMITTER
        template = replace(read_template(written, "spec.submitterPodTemplate."), task="submittergroup")
        submitter = (
            Role(name="submitter", template=template, count=1, ceiling=1, waits_for="spec.submissionMode"),
        )
    return _job(
        obj, meta, _read_cluster_roles(mapping(spec, "rayClusterSpec"), "spec.rayClusterSpec."), submitter
    )


def _checked(cluster: str) -> tuple[str, ...]:
    worker_keys = ("groupName", "replicas", "minReplicas", "maxReplicas", "numOfHosts", "suspend")
    return (
        *(key.field() for key in (_QUEUE, _CLASS, _GANG, _SCHEDULER, APP_ID)),
        f"{cluster}enableInTreeAutoscaling",
        *(f"{cluster}workerGroupSpecs[].{key}" for key in worker_keys),
    )


def _templates(cluster: str) -> tuple[str, ...]:
    return f"{cluster}headGroupSpec.template", f"{cluster}workerGroupSpecs[].template"


KINDS = (
    Kind(
        group="ray.io",
        name="RayCluster",
        plural="rayclusters",
        versions=("v1", "v1alpha1"),
        read=_read_cluster,
        checked=_checked("spec."),
        templates=_templates("spec."),
        pod_marks=("ray.io/",),
    ),
    Kind(
        group="ray.io",
        name="RayJob",
        plural="rayjobs",
        versions=("v1", "v1alpha1"),
        read=_read_job,
        checked=(*_checked("spec.rayClusterSpec."), "spec.submissionMode", "spec.clusterSelector"),
        templates=(*_templates("spec.rayClusterSpec."), "spec.submitterPodTemplate"),
        pod_marks=("ray.io/",),
    ),
)
