"""What Spark's operator asks a batch scheduler to set aside. It goes by fields, and not by `sparkConf`."""

from collections.abc import Sequence

from webhook.jobs.spark_sizes import container_size, dynamic_allocation, instances
from webhook.model.fields import Json, count, mapping
from webhook.model.quantity import ONE, Resources, parse_quantity, total
from webhook.model.shape import Role
from webhook.model.value import Value

_WHERE_BLANK = 2
_CPU_FIELDS = {"driver": ("cores", "coreLimit"), "executor": ("coreRequest", "cores", "coreLimit")}
_PLACEHOLDER_FIELDS = ("cores", "coreRequest", "memory", "memoryOverhead")
_PLACEHOLDER_SETTINGS = (
    "spark.executor.pyspark.memory",
    "spark.memory.offHeap.enabled",
    "spark.memory.offHeap.size",
)


def _reserved_pods(spec: Json, name: str) -> int:
    if name == "driver":
        return 1
    fixed = instances(spec)
    if dynamic := dynamic_allocation(spec):
        return max(fixed or 0, *(count(dynamic, key, 0) or 0 for key in ("initialExecutors", "minExecutors")))
    return _WHERE_BLANK if fixed is None else fixed


def _reserved_for_one(spec: Json, name: str) -> Resources:
    """The operator reads these as Kubernetes quantities, and drops what doesn't parse as one (`1g`)."""
    role = mapping(spec, name)
    cpus = {key: parse_quantity(role.get(key)) for key in _CPU_FIELDS[name]}
    # Its webhook fills in one core, unless `sparkConf` has a number of its own.
    if cpus["cores"] is None and f"spark.{name}.cores" not in mapping(spec, "sparkConf"):
        cpus["cores"] = ONE
    reserved = {"cpu": next((amount for amount in cpus.values() if amount is not None), 0)}
    if memory := parse_quantity(role.get("memory")):
        reserved["memory"] = memory + (parse_quantity(role.get("memoryOverhead")) or 0)
    return {resource: amount for resource, amount in reserved.items() if amount > 0}


def min_resources(spec: Json, names: Sequence[str]) -> Value[Resources]:
    """Of a PodGroup for these roles."""
    return Value(
        total((_reserved_for_one(spec, name), _reserved_pods(spec, name)) for name in names), "", False
    )


def is_like_its_placeholders(spec: Json, role: Role) -> bool:
    """Whether the operator's YuniKorn task group for the role has the number and the size of its pods."""
    own, conf = mapping(spec, role.name), mapping(spec, "sparkConf")
    seen_by_operator = {
        **{key: spec.get(key) for key in ("mainApplicationFile", "memoryOverheadFactor")},
        "sparkConf": {key: conf.get(key) for key in _PLACEHOLDER_SETTINGS},
        role.name: {key: own.get(key) for key in _PLACEHOLDER_FIELDS},
    }
    placeholder = container_size(seen_by_operator, role.name)
    return (_reserved_pods(spec, role.name), placeholder.requests) == (
        role.count,
        role.template.size.requests,
    )
