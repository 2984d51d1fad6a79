"""Volcano's Job."""

from msgspec.structs import replace

from webhook.jobs.common import kueue_queue, product, reserves_in_order
from webhook.model.cluster import read_class
from webhook.model.fields import Json, count, items, mapping, nested, setting, text, texts
from webhook.model.gang import Job, Operator, Partition, RestartPolicy, pod_total
from webhook.model.record import Kind, Meta
from webhook.model.role import Minimum, Role, read_minimum
from webhook.schedulers.templates import read_template
from webhook.schedulers.volcano import VOLCANO, read_queue_ref, read_topology

_OPERATOR = Operator(
    groups_for=(VOLCANO,),
    overwrites_group=True,
    sets_scheduler="if blank",
    adopts_namesake=True,
    start_order_fix="remove dependsOn",
)
_WHOLE_JOB_ACTIONS = ("RestartJob", "AbortJob", "TerminateJob", "CompleteJob")


def _task_name(index: int, task: Json) -> str:
    return text(task, "name") or f"default{index}"


def _read_partition(name: str, task: Json) -> Partition | None:
    policy = mapping(task, "partitionPolicy")
    if not policy:
        return None
    return Partition(
        name, count(policy, "partitionSize", 1), count(policy, "minPartitions", 0), read_topology(policy)
    )


def _task_minimum(task: Json, path: str) -> Minimum:
    partition = _read_partition("", task)
    by_partitions = product(partition.size, partition.minimum) if partition else None
    default = Minimum(by_partitions or count(task, "replicas", 0), f"{path}minAvailable", derived=True)
    return read_minimum(task, "minAvailable", path) or default


def _waits(task: Json, minimums: dict[str, Minimum]) -> bool:
    """A task waits for as many pods of another as that one's minimum, so a minimum of 0 holds nothing up."""
    depends_on = mapping(task, "dependsOn")
    blocking = [name in minimums and bool(minimums[name].count) for name in texts(depends_on, "name")]
    return bool(blocking) and (all(blocking) if text(depends_on, "iteration") == "any" else any(blocking))


def _read_roles(spec: Json) -> tuple[Role, ...]:
    tasks = [(_task_name(index, task), f"spec.tasks[{index}].", task) for index, task in items(spec, "tasks")]
    minimums = {name: _task_minimum(task, path) for name, path, task in tasks}
    roles = []
    for name, path, task in tasks:
        template = read_template(mapping(task, "template"), f"{path}template.")
        own = setting(nested(task, "template", "spec"), "schedulerName", f"{path}template.spec.")
        if scheduler := own or setting(spec, "schedulerName", "spec."):
            template = replace(template, scheduler_name=scheduler.value, scheduler_field=scheduler.field)
        replicas = count(task, "replicas", 0)
        roles.append(
            Role(
                name=name,
                template=template,
                count=replicas,
                ceiling=replicas,
                minimum=_task_minimum(task, path),
                waits_for=f"{path}dependsOn" if _waits(task, minimums) else "",
            )
        )
    return tuple(roles)


def _on_eviction(holder: Json) -> str | None:
    """The action of the first policy that matches an eviction."""
    for _, policy in items(holder, "policies"):
        if {"PodEvicted", "*"} & {text(policy, "event"), *texts(policy, "events")}:
            return text(policy, "action")
    return None


def _read_restart_policy(spec: Json) -> RestartPolicy:
    tasks = [task for _, task in items(spec, "tasks")]
    job_action = _on_eviction(spec)
    # A task's policies come before the job's.
    actions = [job_action if (own := _on_eviction(task)) is None else own for task in tasks] or [job_action]
    return RestartPolicy(
        handles_eviction=None not in actions,
        spares_some=any(action is not None and action not in _WHOLE_JOB_ACTIONS for action in actions),
        restarts_otherwise=any(
            text(policy, "action") == "RestartJob"
            for holder in (spec, *tasks)
            for _, policy in items(holder, "policies")
        ),
        default_retries=count(spec, "maxRetry", 3) in (0, 3),
    )


def _read(obj: Json, meta: Meta) -> Job:
    spec = mapping(obj, "spec")
    roles = _read_roles(spec)
    minimum = read_minimum(spec, "minAvailable", "spec.")
    # Volcano takes a job's 0 to mean "not set", and replaces it when the job is created.
    edited = (count(mapping(obj, "metadata"), "generation", 1) or 1) > 1
    if minimum is None or (minimum.count == 0 and not edited):
        summed = pod_total(role.minimum.count for role in roles if role.minimum)
        minimum = Minimum(summed, "spec.minAvailable", derived=True)
    partitions = (_read_partition(_task_name(index, task), task) for index, task in items(spec, "tasks"))
    return Job(
        meta=meta,
        operator=_OPERATOR,
        scheduler=VOLCANO,
        roles=roles,
        minimum=minimum,
        reserves=None if meta.marks.named_group else reserves_in_order(roles, minimum.count),
        queues=(read_queue_ref(spec), *kueue_queue(meta.marks)),
        priority_class=read_class(spec, "priorityClassName", "spec."),
        workload_class=meta.marks.workload_class,
        topology=read_topology(spec),
        partitions=tuple(partition for partition in partitions if partition),
        restart_policy=_read_restart_policy(spec),
    )


JOB = Kind(
    group="batch.volcano.sh",
    name="Job",
    plural="jobs",
    versions=("v1alpha1",),
    read=_read,
    title="Volcano Job",
    checked=(
        "spec.minAvailable",
        "spec.queue",
        "spec.priorityClassName",
        "spec.schedulerName",
        "spec.policies",
        "spec.maxRetry",
        "spec.networkTopology",
        "spec.tasks[].name",
        "spec.tasks[].replicas",
        "spec.tasks[].minAvailable",
        "spec.tasks[].dependsOn",
        "spec.tasks[].partitionPolicy",
        "spec.tasks[].policies",
    ),
    templates=("spec.tasks[].template",),
    has_named_groups=True,
    pod_marks=("volcano.sh/",),
)
