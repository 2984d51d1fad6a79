"""The training operator's v1 jobs, and what MPIJob shares with them."""

from functools import partial

from msgspec.structs import replace

from webhook.jobs.common import is_managed_elsewhere, named_scheduler
from webhook.jobs.operators import TRAINING_OPERATOR
from webhook.jobs.templates import read_template
from webhook.model.cluster import read_class
from webhook.model.fields import Json, count, items, mapping, nested, setting
from webhook.model.minimum import default_minimum, pod_total, read_minimum
from webhook.model.operator import NO_GANGS
from webhook.model.quantity import Resources, parse_resources, read_resources, total
from webhook.model.record import Kind, Meta
from webhook.model.shape import GroupRequest, JobShape, Role, first_class
from webhook.model.value import CERTAIN, Value, guess
from webhook.plan.context import Context, DependentShape
from webhook.plan.policy import Policy
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.kueue import keys as kueue
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.volcano.keys import QUEUE_NAME

POD_MARKS = ("training.kubeflow.org/",)
NAME_LABELS = ("training.kubeflow.org/job-name",)
_POLICY = "spec.runPolicy.schedulingPolicy."
CLASS_FIELD = f"{_POLICY}priorityClass"
POLICY_FIELDS = (
    *(f"{_POLICY}{key}" for key in ("minAvailable", "minResources", "priorityClass", "queue")),
    "spec.runPolicy.managedBy",
)
_SCHEDULERS = {each.name: each for each in (VOLCANO, COSCHEDULING)}
# The order in which Kueue and mpi-operator look through the templates for a class.
_ROLE_ORDER = {name: rank for rank, name in enumerate(("launcher", "chief", "master", "ps", "worker"))}
_IF_GANG_FLAG = guess("This assumes the operator has gang scheduling on.")
_IF_VOLCANO = guess("This assumes the operator uses Volcano.")


class KubeflowJob(DependentShape, frozen=True, kw_only=True):
    possible_group: GroupRequest
    """What the operator asks for if it runs with its gang flag, which the job doesn't show."""

    def resolved(self, context: Context) -> JobShape:
        policy = context.policy
        setting = policy.operators.get(self.operator.name if self.operator else "", "")
        named = named_scheduler(self.roles, policy)
        group = None if setting == NO_GANGS else self._group(named, setting, policy)
        return replace(self, group=group, wish=self._wish(named, policy))

    def _wish(self, named: str | None, policy: Policy) -> Value[str] | None:
        for template in (role.template for role in self.roles) if named in _SCHEDULERS else ():
            if named and template.scheduler_name in policy.schedulers:
                return Value(named, template.scheduler_field)
        if named != "" or kueue.QUEUE_NAME in self.marks:
            return None
        if queue := self.possible_group.queue:
            return Value(VOLCANO.name, queue.field)
        return Value("", self.minimum.field) if self.minimum and self.minimum.value else None

    def _group(self, name: str | None, setting: str, policy: Policy) -> GroupRequest | None:
        """`name` is the scheduler that the templates name, and `setting` the one that is stated."""
        stated, placement = _SCHEDULERS.get(setting) or policy.kubeflow_scheduler, CERTAIN
        # The training operator leaves pods that name some other scheduler to that one.
        is_overruled = name in _SCHEDULERS or self.possible_group.sets_scheduler_name == "always"
        if stated and (name == "" or (setting and is_overruled)):
            name = stated.name
        elif name == "" and self.asks_for_gang and kueue.QUEUE_NAME not in self.marks:
            # Of the two schedulers, only Volcano has queues.
            name, placement = VOLCANO.name, CERTAIN if self.possible_group.queue else _IF_VOLCANO
        scheduler = _SCHEDULERS.get(name or "")
        if scheduler is None:
            return None
        basis = CERTAIN
        if scheduler is not stated:
            # Without the flag, the group or queue that the templates name would hold, and may be meant.
            marks = [role.template.marks for role in self.roles]
            if any(scheduler.group_key in each for each in marks):
                basis = _IF_GANG_FLAG
            elif any(QUEUE_NAME in each for each in (*marks, self.marks)):
                placement = _IF_GANG_FLAG
        return replace(self.possible_group, scheduler=scheduler.name, basis=basis, placement=placement)


def read_roles(spec: Json, key: str, default_workers: int = 1) -> tuple[Role, ...]:
    replica_specs = mapping(spec, key)
    roles = []
    for name in sorted(
        replica_specs, key=lambda name: (_ROLE_ORDER.get(name.lower(), len(_ROLE_ORDER)), name)
    ):
        if isinstance(replica_spec := replica_specs[name], dict):
            replicas = count(replica_spec, "replicas", default_workers if name.lower() == "worker" else 1)
            template = read_template(mapping(replica_spec, "template"), f"spec.{key}.{name}.template.")
            size = Value(replicas, f"spec.{key}.{name}.replicas", replica_spec.get("replicas") is not None)
            roles.append(Role(name=name, template=template, count=replicas, most=replicas, replicas=size))
    return tuple(roles)


def read_job(spec: Json, meta: Meta, roles: tuple[Role, ...], ranks: int | None) -> KubeflowJob:
    """As the training operator reads it."""
    policy = nested(spec, "runPolicy", "schedulingPolicy")
    minimum, queue = read_minimum(policy, "minAvailable", _POLICY), setting(policy, "queue", _POLICY)
    named_class = read_class(policy, "priorityClass", _POLICY)
    every_pod = default_minimum(pod_total(role.count for role in roles), f"{_POLICY}minAvailable")
    return KubeflowJob(
        meta=meta,
        roles=roles,
        marks=meta.marks,
        minimum=minimum,
        ranks=ranks or 0,
        priority_class=named_class,
        queueing_class=named_class or first_class(roles),
        operator=TRAINING_OPERATOR,
        asks_for_gang=minimum is not None or queue is not None,
        runs_elsewhere=is_managed_elsewhere(mapping(spec, "runPolicy")),
        possible_group=GroupRequest(
            scheduler="",
            minimum=minimum or every_pod,
            names=(meta.name,),
            reserved=read_resources(policy, "minResources", _POLICY),
            queue=queue,
            queue_field=f"{_POLICY}queue",
            priority_class=named_class,
            sets_scheduler_name="if blank",
            keeps_edited_queue=True,
        ),
    )


def _read(key: str, obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    elastic = mapping(spec, "elasticPolicy")
    most_workers = count(elastic, "maxReplicas", count(elastic, "minReplicas", 0))
    fewest = read_minimum(elastic, "minReplicas", "spec.elasticPolicy.")
    roles = tuple(
        replace(role, most=None if most_workers is None else max(role.most, most_workers), fewest=fewest)
        if role.name.lower() == "worker" and role.most is not None
        else role
        for role in read_roles(spec, key)
    )
    # TensorFlow trains without its evaluator.
    ranks = pod_total(role.count for role in roles if role.name.lower() != "evaluator")
    job = read_job(spec, meta, roles, 0 if elastic or spec.get("enableDynamicWorker") is True else ranks)
    group = job.possible_group
    awaited = group.reserved or (None if job.minimum else _reserved_for_all(spec, key, roles))
    return replace(job, possible_group=replace(group, awaited=awaited))


def _reserved_for_all(spec: Json, key: str, roles: tuple[Role, ...]) -> Value[Resources]:
    """The operator sums the containers' requests, and takes the limits of one that has no requests at all."""
    parts = []
    for role in roles:
        for _, container in items(nested(spec, key, role.name, "template", "spec"), "containers"):
            sides = mapping(container, "resources")
            parts.append(
                (parse_resources(mapping(sides, "requests") or mapping(sides, "limits")), role.count or 0)
            )
    return Value(total(parts), "", False)


def _kind(name: str, key: str) -> Kind:
    return Kind(
        group="kubeflow.org",
        name=name,
        plural=f"{name.lower()}s",
        versions=("v1",),
        read=partial(_read, key),
        checked=(*POLICY_FIELDS, "spec.elasticPolicy", "spec.enableDynamicWorker", f"spec.{key}.*.replicas"),
        templates=(f"spec.{key}.*.template",),
        name_labels=NAME_LABELS,
        class_field=CLASS_FIELD,
        pod_marks=POD_MARKS,
    )


KINDS = (
    _kind("PyTorchJob", "pytorchReplicaSpecs"),
    _kind("TFJob", "tfReplicaSpecs"),
    _kind("XGBoostJob", "xgbReplicaSpecs"),
    _kind("PaddleJob", "paddleReplicaSpecs"),
    _kind("JAXJob", "jaxReplicaSpecs"),
)
