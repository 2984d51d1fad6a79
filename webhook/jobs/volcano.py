"""Volcano's Job."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from webhook.jobs.common import reserved_in_order, with_marks
from webhook.jobs.templates import read_template
from webhook.model.cluster import read_class
from webhook.model.fields import Json, count, items, mapping, nested, setting, text, texts, whole
from webhook.model.finding import LAST, NAMED_GROUP, Edit
from webhook.model.minimum import Minimum, default_minimum, pod_total, product, read_minimum
from webhook.model.pod_admission import Claim
from webhook.model.quantity import Resources
from webhook.model.record import Kind, Meta
from webhook.model.recovery import FailurePolicy, Recovery, Response
from webhook.model.shape import GroupRequest, JobShape, Partition, Role, Wait, WholeJob, first_class
from webhook.model.size import read_size
from webhook.model.status import Status, StatusFields
from webhook.model.value import guess
from webhook.model.volumes import MAX_CLAIMS
from webhook.schedulers.volcano.keys import DEFAULT_QUEUE, NAME, PREEMPTABLE
from webhook.schedulers.volcano.objects import read_queue_name, read_topology

_WHOLE_JOB_ACTIONS = ("RestartJob", "AbortJob", "TerminateJob", "CompleteJob")
_RESTART_ON_EVICTION = {"event": "PodEvicted", "action": "RestartJob"}
_ADD_POLICY = Edit(("spec", "policies", LAST), _RESTART_ON_EVICTION)
# Each eviction counts as a retry, so Volcano's default of 3 would fail the job at its third preemption.
_RAISE_RETRIES = Edit(("spec", "maxRetry"), 1000)
_SINCE_1_11 = guess("This applies from Volcano 1.11.")
_RECOVERY = Recovery(
    failed=Response.NONE,
    advice="Deal with the reason. Then submit the job again, or delete that pod to have it created anew. A "
    "policy with event PodFailed and action RestartJob restarts such a job by itself.",
)


def _read_partition(name: str, task: Json) -> Partition | None:
    policy = mapping(task, "partitionPolicy")
    if not policy:
        return None
    return Partition(
        name, count(policy, "partitionSize", 1), count(policy, "minPartitions", 0), read_topology(policy)
    )


def _task_minimum(task: Json, path: str) -> Minimum:
    if written := read_minimum(task, "minAvailable", path):
        return written
    partition = _read_partition("", task)
    by_partitions = product(partition.size, partition.minimum) if partition else None
    return default_minimum(by_partitions or count(task, "replicas", 0), f"{path}minAvailable")


def _waits(task: Json, path: str, minimums: dict[str, Minimum]) -> Wait | None:
    """A task waits for as many pods of another as that one's minimum, so a minimum of 0 holds nothing up."""
    depends_on = mapping(task, "dependsOn")
    awaited = texts(depends_on, "name")
    blocking = tuple(name for name in awaited if name in minimums and minimums[name].value)
    if not blocking or (text(depends_on, "iteration") == "any" and len(blocking) < len(awaited)):
        return None
    return Wait(f"{path}dependsOn", "remove dependsOn", blocking)


def _read_roles(spec: Json, meta: Meta) -> tuple[Role, ...]:
    tasks = [
        (text(task, "name") or f"default{index}", f"spec.tasks[{index}].", task)
        for index, task in items(spec, "tasks")
    ]
    minimums = [_task_minimum(task, path) for _, path, task in tasks]
    by_name = {name: minimum for (name, _, _), minimum in zip(tasks, minimums, strict=True)}
    copied_to_pods = {key: meta.marks[key] for key in PREEMPTABLE if key in meta.marks}
    jobs_scheduler = setting(spec, "schedulerName", "spec.")
    roles = []
    for (name, path, task), minimum in zip(tasks, minimums, strict=True):
        template = with_marks(read_template(mapping(task, "template"), f"{path}template."), copied_to_pods)
        own = setting(nested(task, "template", "spec"), "schedulerName", f"{path}template.spec.")
        if scheduler := own or jobs_scheduler:
            template = replace(template, scheduler_name=scheduler.value, scheduler_field=scheduler.field)
        replicas = count(task, "replicas", 0)
        waits = _waits(task, path, by_name) if "dependsOn" in task else None
        roles.append(
            Role(name=name, template=template, count=replicas, most=replicas, minimum=minimum, waits=waits)
        )
    return _with_job_volumes(spec, roles)


def _with_job_volumes(spec: Json, roles: list[Role]) -> tuple[Role, ...]:
    """Every pod mounts these. A `volumeClaim` is one to be created."""
    claims = tuple(
        Claim(name, f"spec.volumes[{index}].volumeClaimName")
        for index, volume in items(spec, "volumes")
        if (name := text(volume, "volumeClaimName")) and not volume.get("volumeClaim")
    )
    for index, role in enumerate(roles) if claims else ():
        if role.count:
            uses = replace(role.template.uses, claims=claims + role.template.uses.claims)
            roles[index] = replace(role, template=replace(role.template, uses=uses))
            # For the rest, which are only looked for by name, one role stands for all.
            claims = claims[:MAX_CLAIMS]
    return tuple(roles)


def _written_requests(task: Json, role: Role) -> Resources:
    """The controller sizes the group from the template, in which no limit has become a request yet."""
    size = role.template.size
    return (
        read_size(nested(task, "template", "spec"), defaulted=False).requests
        if size.limits
        else size.requests
    )


def _on_eviction(holder: Json) -> str | None:
    """The action of the first policy that matches an eviction."""
    for _, policy in items(holder, "policies"):
        if {"PodEvicted", "*"} & {text(policy, "event"), *texts(policy, "events")}:
            return text(policy, "action")
    return None


def _read_whole_job(spec: Json, tasks: list[Json]) -> WholeJob:
    job_action = _on_eviction(spec)
    # A task's policies come before the job's.
    actions = [job_action if (own := _on_eviction(task)) is None else own for task in tasks] or [job_action]
    policies = [policy for holder in (spec, *tasks) for _, policy in items(holder, "policies")]
    restarts_otherwise = any(
        each != _RESTART_ON_EVICTION and text(each, "action") == "RestartJob" for each in policies
    )
    return _whole_job(
        handles_eviction=None not in actions,
        spares_some=any(action is not None and action not in _WHOLE_JOB_ACTIONS for action in actions),
        # A job that restarts for other reasons too would retry its real failures a thousand times.
        may_raise_retries=count(spec, "maxRetry", 3) in (0, 3) and not restarts_otherwise,
        has_our_policy=_RESTART_ON_EVICTION in policies,
    )


@cache
def _whole_job(
    handles_eviction: bool, spares_some: bool, may_raise_retries: bool, has_our_policy: bool
) -> WholeJob:
    retries = (_RAISE_RETRIES,) if may_raise_retries else ()
    edits = () if handles_eviction else (_ADD_POLICY, *retries)
    return WholeJob(
        summary="restart on eviction",
        edits=edits,
        restores=edits or (retries if has_our_policy else ()),
        in_effect=handles_eviction and not spares_some,
        own_policy_fix="Change the action of its PodEvicted or * policy to RestartJob."
        if spares_some
        else "",
    )


def _read(obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    tasks, roles = [task for _, task in items(spec, "tasks")], _read_roles(spec, meta)
    written = minimum = read_minimum(spec, "minAvailable", "spec.")
    # Volcano takes a new job's 0 to mean "not set", and replaces it.
    if minimum is None or (minimum.value == 0 and not meta.edited):
        minimum = default_minimum(
            pod_total(role.minimum.value for role in roles if role.minimum), "spec.minAvailable"
        )
    requests = [_written_requests(task, role) for task, role in zip(tasks, roles, strict=True)]
    partitions = (_read_partition(role.name, task) for task, role in zip(tasks, roles, strict=True))
    named_class = read_class(spec, "priorityClassName", "spec.")
    reserved = reserved_in_order(roles, requests, minimum.value)
    return JobShape(
        meta=meta,
        roles=roles,
        marks=meta.marks,
        minimum=written,
        priority_class=named_class,
        queueing_class=first_class(roles),
        group=GroupRequest(
            scheduler=NAME,
            minimum=minimum,
            reserved=reserved,
            awaited=reserved,
            queue=read_queue_name(spec),
            queue_field="spec.queue",
            priority_class=named_class,
            topology=read_topology(spec),
            partitions=tuple(partition for partition in partitions if partition),
            sets_scheduler_name="if blank",
            passes_class=_SINCE_1_11,
            needs_free_name=True,
        ),
        whole_job=_read_whole_job(spec, tasks),
        created=text(mapping(obj, "metadata"), "creationTimestamp") if NAMED_GROUP in meta.marks else "",
    )


def _failure_policies(holder: Json, task: str) -> Iterator[FailurePolicy]:
    """Those that a pod's failure sets off. The gang then lacks a member, which is the event `Unknown`."""
    for _, policy in items(holder, "policies"):
        events = {text(policy, "event"), *texts(policy, "events")} - {""}
        if not events or not events.isdisjoint(("PodFailed", "Unknown", "*")):
            yield FailurePolicy(Response.UNKNOWN, task, None if events else whole(policy.get("exitCode")))


def _read_status(obj: Json, common: Status) -> Status:
    spec = mapping(obj, "spec")
    holders = [*((task, text(task, "name")) for _, task in items(spec, "tasks")), (spec, "")]
    policies = tuple([each for holder in holders for each in _failure_policies(*holder)])
    return replace(common, recovery=replace(_RECOVERY, policies=policies))


JOB = Kind(
    group="batch.volcano.sh",
    name="Job",
    plural="jobs",
    short_names=("vcjob", "vj"),
    status_fields=StatusFields(state=("state", "phase"), reason=("state", "reason")),
    versions=("v1alpha1",),
    read=_read,
    read_status=_read_status,
    title="Volcano Job",
    checked=(
        "spec.minAvailable",
        "spec.queue",
        "spec.priorityClassName",
        "spec.schedulerName",
        "spec.policies",
        "spec.maxRetry",
        "spec.volumes",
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
    class_field="spec.priorityClassName",
    filled_in=(("spec.queue", DEFAULT_QUEUE),),
    name_labels=("volcano.sh/job-name",),
    pod_marks=("volcano.sh/",),
)
