"""The training operator's v1 jobs, and what MPIJob shares with them."""

from functools import partial

from msgspec.structs import replace

from webhook.jobs.common import kueue_queue, present
from webhook.model.cluster import read_class
from webhook.model.fields import Json, count, mapping, nested, text
from webhook.model.gang import Job, Operator, pod_total
from webhook.model.record import Kind, Meta, QueueRef
from webhook.model.role import Minimum, Role, read_minimum
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.templates import read_template
from webhook.schedulers.volcano import VOLCANO, read_min_resources

POD_MARKS = ("training.kubeflow.org/",)
POLICY_FIELDS = tuple(
    f"spec.runPolicy.schedulingPolicy.{key}"
    for key in ("minAvailable", "minResources", "priorityClass", "queue")
)
TRAINING_OPERATOR = Operator(
    groups_for=(VOLCANO, COSCHEDULING),
    overwrites_group=True,
    gang_by_flag=True,
    sets_scheduler="if blank",
    kueue_reads_job_class=True,
)
_POLICY = "spec.runPolicy.schedulingPolicy."
# The order in which Kueue and mpi-operator look through the templates for a class.
_ROLE_ORDER = {name: rank for rank, name in enumerate(("launcher", "chief", "master", "ps", "worker"))}


def read_roles(spec: Json, key: str, default_workers: int = 1) -> tuple[Role, ...]:
    replica_specs = mapping(spec, key)
    roles = []
    for name in sorted(
        replica_specs, key=lambda name: (_ROLE_ORDER.get(name.lower(), len(_ROLE_ORDER)), name)
    ):
        if isinstance(replica_spec := replica_specs[name], dict):
            replicas = count(replica_spec, "replicas", default_workers if name.lower() == "worker" else 1)
            template = read_template(mapping(replica_spec, "template"), f"spec.{key}.{name}.template.")
            roles.append(Role(name=name, template=template, count=replicas, ceiling=replicas))
    return tuple(roles)


def read_job(spec: Json, meta: Meta, operator: Operator, roles: tuple[Role, ...]) -> Job:
    policy = nested(spec, "runPolicy", "schedulingPolicy")
    minimum, queue = read_minimum(policy, "minAvailable", _POLICY), text(policy, "queue")
    every_pod = Minimum(pod_total(role.count for role in roles), f"{_POLICY}minAvailable", derived=True)
    return Job(
        meta=meta,
        operator=operator,
        asks_for_gang=minimum is not None or bool(queue),
        roles=roles,
        minimum=minimum or every_pod,
        min_resources=read_min_resources(policy, "minResources", _POLICY),
        queues=present(QueueRef(VOLCANO, queue, f"{_POLICY}queue") if queue else None)
        + kueue_queue(meta.marks),
        queue_field=f"{_POLICY}queue",
        priority_class=read_class(policy, "priorityClass", _POLICY),
        workload_class=meta.marks.workload_class,
        group_names=(meta.name,),
    )


def _read(key: str, obj: Json, meta: Meta) -> Job:
    spec = mapping(obj, "spec")
    elastic = mapping(spec, "elasticPolicy")
    most_workers = count(elastic, "maxReplicas", count(elastic, "minReplicas", 0))
    roles = tuple(
        replace(role, ceiling=None if most_workers is None else max(role.ceiling, most_workers))
        if role.name.lower() == "worker" and role.ceiling is not None
        else role
        for role in read_roles(spec, key)
    )
    return read_job(spec, meta, TRAINING_OPERATOR, roles)


def _kind(name: str, key: str) -> Kind:
    return Kind(
        group="kubeflow.org",
        name=name,
        plural=f"{name.lower()}s",
        versions=("v1",),
        read=partial(_read, key),
        checked=(*POLICY_FIELDS, "spec.elasticPolicy", f"spec.{key}.*.replicas"),
        templates=(f"spec.{key}.*.template",),
        pod_marks=POD_MARKS,
    )


KINDS = (
    _kind("PyTorchJob", "pytorchReplicaSpecs"),
    _kind("TFJob", "tfReplicaSpecs"),
    _kind("XGBoostJob", "xgbReplicaSpecs"),
    _kind("PaddleJob", "paddleReplicaSpecs"),
    _kind("JAXJob", "jaxReplicaSpecs"),
)
