"""SparkApplication."""

import re

from msgspec.structs import replace

from webhook.jobs.common import NO_GROUP, fixed, kueue_queue, present
from webhook.model.cluster import read_class
from webhook.model.fields import Json, count, mapping, parse_int, setting, text
from webhook.model.gang import Job, Operator
from webhook.model.quantity import ONE, Resources, parse_quantity, total
from webhook.model.record import NO_MARKS, Kind, Meta, QueueRef
from webhook.model.role import Role, Template
from webhook.model.size import Size
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.templates import read_marks, read_template
from webhook.schedulers.volcano import VOLCANO, read_min_resources
from webhook.schedulers.yunikorn import YUNIKORN

_OPERATOR = Operator(groups_for=(VOLCANO, COSCHEDULING), sets_scheduler="if blank")
_BUILT_IN_SCHEDULERS = {"volcano": VOLCANO, "yunikorn": YUNIKORN}
_OPTIONS = "spec.batchSchedulerOptions."
_JVM_SIZE = re.compile(r"(\d{1,15})(?:([kmgtp])b?)?", re.ASCII)
_MEBIBYTE = 2**20 * ONE
_MIN_OVERHEAD = 384 * _MEBIBYTE


def _jvm_size(written: str) -> int | None:
    """Spark's `512m` is mebibytes, as is a bare number."""
    match = _JVM_SIZE.fullmatch(written.lower())
    return int(match[1]) << 10 * ("kmgtp".index(match[2] or "m") + 1) if match else None


def _memory(spec: Json, role: Json, name: str) -> int:
    conf = mapping(spec, "sparkConf")
    heap = (_jvm_size(text(role, "memory") or text(conf, f"spark.{name}.memory") or "1g") or 0) * ONE
    written = text(role, "memoryOverhead") or text(conf, f"spark.{name}.memoryOverhead")
    if written:
        return heap + (_jvm_size(written) or 0) * ONE
    # The smallest of Spark's default factors, since a size that is too large could deny wrongly.
    factor = parse_quantity(text(spec, "memoryOverheadFactor") or "0.1") or 0
    return heap + max(heap * factor // ONE // _MEBIBYTE * _MEBIBYTE, _MIN_OVERHEAD)


def _size(spec: Json, role: Json, name: str) -> Size:
    conf = mapping(spec, "sparkConf")
    cpu = (
        role.get("coreRequest")
        or conf.get(f"spark.kubernetes.{name}.request.cores")
        or role.get("cores")
        or conf.get(f"spark.{name}.cores")
        or 1
    )
    limits = {"memory": _memory(spec, role, name)}
    gpu = mapping(role, "gpu")
    if text(gpu, "name") and (gpus := count(gpu, "quantity", 0)):
        limits[text(gpu, "name")] = gpus * ONE
    requests = {**limits, "cpu": max(parse_quantity(cpu) or 0, 0)}
    if cpu_limit := parse_quantity(role.get("coreLimit")):
        limits["cpu"] = cpu_limit
    return Size(requests, limits, unset=() if cpu_limit else ("limits.cpu",))


def _template(spec: Json, name: str) -> Template:
    """A role's own fields come before those of its pod template."""
    role, path = mapping(spec, name), f"spec.{name}."
    template = read_template(mapping(role, "template"), f"{path}template.")
    marks = read_marks(role, path)
    scheduler = setting(spec, "batchScheduler", "spec.") or setting(role, "schedulerName", path)
    if scheduler:
        template = replace(template, scheduler_name=scheduler.value, scheduler_field=scheduler.field)
    return replace(
        template,
        priority_class=read_class(role, "priorityClassName", path) or template.priority_class,
        marks=template.marks if marks is NO_MARKS else marks,
        size=_size(spec, role, name),
    )


def _executors(spec: Json) -> tuple[int | None, int | None]:
    """How many it starts with, and the most that it can have."""
    conf, dynamic = mapping(spec, "sparkConf"), mapping(spec, "dynamicAllocation")

    def configured(holder: Json, key: str, conf_key: str) -> int | None:
        return count(holder, key, parse_int(text(conf, conf_key)))

    instances = configured(mapping(spec, "executor"), "instances", "spark.executor.instances")
    if dynamic.get("enabled") is not True and text(conf, "spark.dynamicAllocation.enabled").lower() != "true":
        instances = 1 if instances is None else max(instances, 0)
        return instances, instances
    initial, least, most = (
        configured(dynamic, key, f"spark.dynamicAllocation.{key}")
        for key in ("initialExecutors", "minExecutors", "maxExecutors")
    )
    starting = max(instances or 0, initial or 0, least or 0, 0)
    return starting, None if most is None else max(most, starting)


def _reserved(role: Json, cpu_keys: tuple[str, ...]) -> Resources:
    """The operator reads these as Kubernetes quantities, and drops what doesn't parse as one (`1g`)."""
    cpu = parse_quantity(next((role[key] for key in cpu_keys if role.get(key)), 1))
    memory = parse_quantity(role.get("memory"))
    reserved = {"cpu": cpu or 0}
    if memory:
        reserved["memory"] = memory + (parse_quantity(role.get("memoryOverhead")) or 0)
    return reserved


def _read(obj: Json, meta: Meta) -> Job:
    spec = mapping(obj, "spec")
    options = mapping(spec, "batchSchedulerOptions")
    starting, most = _executors(spec)
    has_driver = text(spec, "mode") != "client"
    driver = Role(name="driver", template=_template(spec, "driver"), count=1, ceiling=1, minimum=fixed(1))
    executor = Role(
        name="executor",
        template=_template(spec, "executor"),
        count=starting,
        ceiling=most,
        waits_for="spec.driver" if has_driver else "",
    )
    roles = (driver, executor) if has_driver else (executor,)
    batch_scheduler = text(spec, "batchScheduler")
    scheduler = _BUILT_IN_SCHEDULERS.get(batch_scheduler)
    # A group that the application names itself takes the place of the operator's.
    makes_group = bool(batch_scheduler) and not roles[0].template.marks.group(VOLCANO)
    queue = setting(options, "queue", _OPTIONS)
    declared = read_min_resources(options, "resources", _OPTIONS)
    reserves = total(
        [
            (_reserved(mapping(spec, "driver"), ("cores",)), int(has_driver)),
            (_reserved(mapping(spec, "executor"), ("coreRequest", "cores")), starting or 0),
        ]
    )
    return Job(
        meta=meta,
        operator=_OPERATOR if makes_group else NO_GROUP,
        scheduler=scheduler,
        roles=roles,
        minimum=fixed(1) if makes_group else None,
        min_resources=declared if makes_group and declared and declared.value else None,
        reserves=reserves if makes_group else None,
        queues=present(QueueRef(scheduler, queue.value, queue.field) if queue and scheduler else None)
        + kueue_queue(meta.marks),
        queue_field=f"{_OPTIONS}queue",
        priority_class=read_class(options, "priorityClassName", _OPTIONS),
        workload_class=meta.marks.workload_class,
        group_names=(f"spark-{meta.name}-pg", f"{meta.name}-pg"),
    )


_ROLE_KEYS = (
    *("cores", "coreRequest", "coreLimit", "memory", "memoryOverhead", "gpu"),
    *("labels", "annotations", "schedulerName", "priorityClassName"),
)
SPARK_APPLICATION = Kind(
    group="sparkoperator.k8s.io",
    name="SparkApplication",
    plural="sparkapplications",
    versions=("v1beta2",),
    read=_read,
    checked=(
        *(f"spec.{key}" for key in ("mode", "batchScheduler", "dynamicAllocation", "sparkConf")),
        *(f"{_OPTIONS}{key}" for key in ("queue", "priorityClassName", "resources")),
        "spec.memoryOverheadFactor",
        "spec.executor.instances",
        *(f"spec.{role}.{key}" for role in ("driver", "executor") for key in _ROLE_KEYS),
    ),
    templates=("spec.driver.template", "spec.executor.template"),
    pod_marks=("sparkoperator.k8s.io/",),
)
