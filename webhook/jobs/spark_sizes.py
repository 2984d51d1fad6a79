"""How many pods Spark makes of a SparkApplication, and how large each is."""

import re

from msgspec.structs import replace

from webhook.model.fields import Json, count, items, mapping, nested, parse_int, text
from webhook.model.quantity import ONE, parse_quantity
from webhook.model.size import UNKNOWN_PARTS, Parts, Size, assembled, read_size, size_of

_JVM_SIZE = re.compile(r"(\d{1,15})(?:([kmgtp])i?b?|(b))?", re.ASCII)
_FACTOR = re.compile(r"\d{0,3}\.?\d{1,20}", re.ASCII)
_VERSION = re.compile(r"v?(\d{1,3})\.(\d{1,3})", re.ASCII)
_MEBIBYTE = 2**20
_MIN_OVERHEAD_MIB = 384
_JVM_FACTOR, _NON_JVM_FACTOR = 0.1, 0.4
_SPARKS_EXECUTORS = 2
# As Go's strconv reads them.
_TRUE = ("1", "t", "T", "true", "True", "TRUE")


def _setting(spec: Json, key: str, since: tuple[int, int] = (0, 0)) -> str:
    """An entry of `sparkConf`. A Spark that is older than `since` ignores it."""
    value = text(mapping(spec, "sparkConf"), key).strip()
    version = _VERSION.match(text(spec, "sparkVersion")) if value else None
    return "" if version and (int(version[1]), int(version[2])) < since else value


def _mebibytes(written: str, bare_unit: str = "m") -> int:
    """Spark's `512m` is mebibytes. What it can't read counts as 0."""
    match = _JVM_SIZE.fullmatch(written.strip().lower())
    if match is None:
        return 0
    return (int(match[1]) << 10 * "bkmgtp".index(match[2] or match[3] or bare_unit)) // _MEBIBYTE


def _runs_file(spec: Json, *endings: str) -> bool:
    """spark-submit tells the language by the file's name, and only a driver's pod passes that on."""
    return text(spec, "mode") != "client" and text(spec, "mainApplicationFile").endswith(endings)


def _overhead(spec: Json, name: str, heap: int) -> int:
    if written := text(mapping(spec, name), "memoryOverhead") or _setting(
        spec, f"spark.{name}.memoryOverhead"
    ):
        return _mebibytes(written)
    # The operator passes `sparkConf` after `memoryOverheadFactor`, but before a role's own fields.
    stated = (
        _setting(spec, f"spark.{name}.memoryOverheadFactor", since=(3, 3))
        or _setting(spec, "spark.kubernetes.memoryOverheadFactor")
        or text(spec, "memoryOverheadFactor")
    )
    factor = _NON_JVM_FACTOR if _runs_file(spec, ".py", ".R", ".r") else _JVM_FACTOR
    if stated:
        factor = float(stated) if _FACTOR.fullmatch(stated) else 0
    least = _setting(spec, f"spark.{name}.minMemoryOverhead", since=(4, 0))
    return max(int(factor * heap), _mebibytes(least) if least else _MIN_OVERHEAD_MIB)


def _memory(spec: Json, name: str) -> int:
    heap = _mebibytes(text(mapping(spec, name), "memory") or _setting(spec, f"spark.{name}.memory") or "1g")
    mebibytes = heap + _overhead(spec, name, heap)
    if name == "executor" and _setting(spec, "spark.memory.offHeap.enabled").lower() == "true":
        mebibytes += _mebibytes(_setting(spec, "spark.memory.offHeap.size"), bare_unit="b")
    if name == "executor" and _runs_file(spec, ".py"):
        mebibytes += _mebibytes(_setting(spec, "spark.executor.pyspark.memory"))
    return mebibytes * _MEBIBYTE * ONE


def _memory_limit(role: Json) -> int | None:
    """The operator's webhook reads it as a Kubernetes quantity, after turning `16g` into `16Gi`."""
    written = text(role, "memoryLimit")
    if match := re.fullmatch(r"(.+)([kmgtp])b?", written):
        written = f"{match[1]}{match[2].upper()}i"
    return parse_quantity(written)


def _devices(spec: Json, name: str) -> dict[str, int]:
    prefix, devices = f"spark.{name}.resource.", {}
    for key in mapping(spec, "sparkConf"):
        if key.startswith(prefix) and key.endswith(".vendor"):
            device = key.removeprefix(prefix).removesuffix(".vendor")
            amount = parse_int(_setting(spec, f"{prefix}{device}.amount"))
            devices[f"{_setting(spec, key)}/{device}"] = amount or 0
    gpu = nested(spec, name, "gpu")
    if text(gpu, "name") and (gpus := count(gpu, "quantity", 0)):
        devices[text(gpu, "name")] = gpus
    return {device: amount * ONE for device, amount in devices.items() if amount > 0}


def container_size(spec: Json, name: str) -> Size:
    """What Spark and the operator's webhook write into Spark's own container."""
    role, memory, devices = mapping(spec, name), _memory(spec, name), _devices(spec, name)
    cpu = (
        role.get("coreRequest")
        or _setting(spec, f"spark.kubernetes.{name}.request.cores")
        or role.get("cores")
        or _setting(spec, f"spark.{name}.cores")
        or 1
    )
    limits = {"memory": _memory_limit(role) or memory, **devices}
    if most := parse_quantity(
        role.get("coreLimit") or _setting(spec, f"spark.kubernetes.{name}.limit.cores")
    ):
        limits["cpu"] = most
    return size_of({"memory": memory, **devices, "cpu": max(parse_quantity(cpu) or 0, 0)}, limits)


def pod_size(spec: Json, name: str, in_template: Size) -> Size:
    """Spark writes over one container of the template, and the operator's webhook adds the role's others."""
    role, own, parts = mapping(spec, name), container_size(spec, name), in_template.pieces
    names = [text(each, "name") for _, each in items(nested(role, "template", "spec"), "containers")]
    containers = list(parts.containers) or [own]
    index = names.index(usual) if (usual := f"spark-kubernetes-{name}") in names else 0
    written = containers[index]
    containers[index] = size_of({**written.requests, **own.requests}, {**written.limits, **own.limits})
    added = read_size(
        {"containers": role.get("sidecars"), "initContainers": role.get("initContainers")}
    ).pieces
    parts = replace(parts, containers=(*containers, *added.containers), inits=parts.inits + added.inits)
    size = containers[index] if parts == Parts((containers[index],)) else assembled(parts)
    # With a template that we can't read, these figures are only the least.
    has_file = f"spark.kubernetes.{name}.podTemplateFile" in mapping(spec, "sparkConf")
    return replace(size, parts=UNKNOWN_PARTS) if has_file else size


def instances(spec: Json) -> int | None:
    """`executor.instances`, once the operator's webhook has filled in its default."""
    conf, dynamic = mapping(spec, "sparkConf"), spec.get("dynamicAllocation")
    # It looks for this key in lower case, and so misses the one that Spark reads.
    is_dynamic = text(conf, "spark.dynamicallocation.enabled") in _TRUE
    if isinstance(dynamic, dict):
        is_dynamic = dynamic.get("enabled") is True
    left_blank = is_dynamic or text(conf, "spark.executor.instances")
    return count(mapping(spec, "executor"), "instances", None if left_blank else 1)


def dynamic_allocation(spec: Json) -> Json:
    """The operator ignores these fields unless they enable it themselves."""
    dynamic = mapping(spec, "dynamicAllocation")
    return dynamic if dynamic.get("enabled") is True else {}


def executors(spec: Json) -> tuple[int, int | None]:
    """How many Spark starts with, and the most that it can have."""
    fixed, dynamic = instances(spec), dynamic_allocation(spec)
    if fixed is None:
        fixed = parse_int(_setting(spec, "spark.executor.instances"))
    if not dynamic and _setting(spec, "spark.dynamicAllocation.enabled").lower() != "true":
        fixed = _SPARKS_EXECUTORS if fixed is None else max(fixed, 0)
        return fixed, fixed
    initial, least, most = (
        count(dynamic, key, parse_int(_setting(spec, f"spark.dynamicAllocation.{key}")))
        for key in ("initialExecutors", "minExecutors", "maxExecutors")
    )
    starting = max(fixed or 0, initial or 0, least or 0, 0)
    return starting, None if most is None else max(most, starting)
