"""Kueue's own Configuration, in v1beta1 and v1beta2. It doesn't say which release of Kueue reads it."""

import re

from msgspec import Struct

from webhook.model.cluster import NAMESPACE_NAME_LABEL
from webhook.model.fields import Json, flag, items, mapping, text, texts
from webhook.model.quantity import Resources, parse_quantity
from webhook.model.record import Meta, Record
from webhook.model.selector import Requirement, Selector, read_selector
from webhook.model.value import Basis
from webhook.plan.config_file import ConfigFile
from webhook.plan.context import Context

_GROUP = "config.kueue.x-k8s.io"
_SELECTOR = "managedJobsNamespaceSelector"
_SECONDS = {"h": 3600, "m": 60, "s": 1, "ms": 1e-3, "us": 1e-6, "µs": 1e-6, "ns": 1e-9}
_DURATION_PART = re.compile(r"(\d{1,12}(?:\.\d*)?|\.\d+)(h|ms|m|s|[uµn]s)")
_V1BETA1_TIMEOUT = 300.0

# The fields that are read. A list stands for each of its items, and None for a value that is taken whole.
_FIELDS: Json = {
    "apiVersion": None,
    "namespace": None,
    "manageJobsWithoutQueueName": None,
    _SELECTOR: {"matchLabels": None, "matchExpressions": [dict.fromkeys(("key", "operator", "values"))]},
    "integrations": dict.fromkeys(("frameworks", "externalFrameworks")),
    "waitForPodsReady": dict.fromkeys(("enable", "timeout", "recoveryTimeout")),
    "fairSharing": dict.fromkeys(("enable", "preemptionStrategies")),
    "resources": {
        "quotaCheckStrategy": None,
        "excludeResourcePrefixes": None,
        "transformations": [dict.fromkeys(("input", "strategy", "multiplyBy", "outputs"))],
        "deviceClassMappings": [dict.fromkeys(("name", "deviceClassNames", "sources"))],
    },
    "featureGates": dict.fromkeys(
        (
            "ConfigurableResourceTransformations",
            "DisableWaitForPodsReady",
            "KueueDRAIntegration",
            "KueueDRARejectWorkloadsWhenDRADisabled",
            "ManagedJobsNamespaceSelectorAlwaysRespected",
            "QuotaCheckStrategy",
        )
    ),
}


class Transformation(Struct, frozen=True, gc=False):
    outputs: Resources
    """For each unit of the input. A negative one is an allowance."""
    multiply_by: str
    keeps_input: bool


class KueueConfig(Record, frozen=True, kw_only=True):
    frameworks: frozenset[str]
    external_kinds: frozenset[tuple[str, str]]
    """The groups and kinds for which another controller makes Workloads."""
    holds_unlabelled: bool
    """It suspends a job that names no queue too."""
    namespaces: Selector
    """Those whose jobs it manages."""
    skips_other_namespaces: bool | None
    """Whether it ignores even a job with a queue there. None if that depends on the release."""
    excluded_prefixes: tuple[str, ...]
    transformations: dict[str, Transformation]
    """By their input."""
    ignores_uncovered: bool
    device_resources: dict[str, str]
    """By a DeviceClass: the resource under which its devices are charged."""
    metered_classes: frozenset[str]
    """Those of them that are charged by a counter or a capacity, and not by the device."""
    reads_claims: bool | None
    """None if no feature gate says. From 0.18 it does by default."""
    ignores_claims: bool
    """It admits pods with claims without reading those."""
    shares_fairly: bool
    waits_for_pods: bool | None
    """None if that depends on the release: from 0.19 it is on by default."""
    start_timeout: float | None
    """In seconds. None if it isn't stated."""
    recovery_timeout: float | None
    """Likewise, for a job that has been ready once. Zero is for ever."""


def _essentials(config: Json, fields: Json = _FIELDS) -> Json:
    kept: Json = {}
    for key, inner in fields.items():
        if config.get(key) is None:
            continue
        if isinstance(inner, list):
            kept[key] = [_essentials(each, inner[0]) for _, each in items(config, key)]
        else:
            kept[key] = config[key] if inner is None else _essentials(mapping(config, key), inner)
    return kept


def _seconds(duration: str) -> float | None:
    """Go's spelling, such as `1h30m`."""
    if duration == "0":
        return 0
    if not duration or _DURATION_PART.sub("", duration):
        return None
    return sum(float(number) * _SECONDS[unit] for number, unit in _DURATION_PART.findall(duration))


def _read_transformation(written: Json) -> Transformation:
    outputs = mapping(written, "outputs").items()
    return Transformation(
        {name: parse_quantity(factor) or 0 for name, factor in outputs if isinstance(name, str)},
        text(written, "multiplyBy"),
        text(written, "strategy") != "Replace",
    )


def _read_namespaces(config: Json, meta: Meta) -> Selector:
    if _SELECTOR in config:
        return read_selector(config[_SELECTOR])
    own = text(config, "namespace") or meta.namespace
    return Selector({}, (Requirement(NAMESPACE_NAME_LABEL, "NotIn", ("kube-system", own)),))


def _read(document: Json, meta: Meta) -> KueueConfig | None:
    config = _essentials(document)
    group, _, version = text(config, "apiVersion").partition("/")
    if group != _GROUP:
        return None
    integrations, resources = mapping(config, "integrations"), mapping(config, "resources")
    gates, waiting = mapping(config, "featureGates"), mapping(config, "waitForPodsReady")
    # v1beta2 came with 0.15, which also began to respect the selector for jobs that have a queue.
    is_old = version == "v1beta1"
    respects = gates.get("ManagedJobsNamespaceSelectorAlwaysRespected", None if is_old else True)
    transformations = (
        items(resources, "transformations")
        if flag(gates, "ConfigurableResourceTransformations", True)
        else []
    )
    external = (name.split(".", 2) for name in texts(integrations, "externalFrameworks"))
    waits = flag(waiting, "enable") if is_old else "waitForPodsReady" in config
    start_timeout = _seconds(text(waiting, "timeout")) or (_V1BETA1_TIMEOUT if is_old else None)
    reads_claims = flag(gates, "KueueDRAIntegration") if "KueueDRAIntegration" in gates else None
    return KueueConfig(
        meta=meta,
        frameworks=frozenset(texts(integrations, "frameworks") or ["batch/job"]),
        external_kinds=frozenset((parts[2], parts[0]) for parts in external if len(parts) == 3),
        holds_unlabelled=flag(config, "manageJobsWithoutQueueName"),
        namespaces=_read_namespaces(config, meta),
        skips_other_namespaces=respects if isinstance(respects, bool) else None,
        excluded_prefixes=texts(resources, "excludeResourcePrefixes"),
        transformations={text(each, "input"): _read_transformation(each) for _, each in transformations},
        ignores_uncovered=text(resources, "quotaCheckStrategy") == "IgnoreUndeclared"
        and flag(gates, "QuotaCheckStrategy", True),
        device_resources={
            name: text(each, "name")
            for _, each in items(resources, "deviceClassMappings")
            for name in texts(each, "deviceClassNames")
        },
        shares_fairly=flag(mapping(config, "fairSharing"), "enable") if is_old else "fairSharing" in config,
        metered_classes=frozenset(
            name
            for _, each in items(resources, "deviceClassMappings")
            if items(each, "sources")
            for name in texts(each, "deviceClassNames")
        ),
        reads_claims=reads_claims,
        ignores_claims=reads_claims is False
        and not flag(gates, "KueueDRARejectWorkloadsWhenDRADisabled", True),
        waits_for_pods=False if flag(gates, "DisableWaitForPodsReady") else waits or None,
        start_timeout=start_timeout if waits else None,
        recovery_timeout=_seconds(text(waiting, "recoveryTimeout")) if waits else None,
    )


KUEUE_CONFIG = ConfigFile(
    policy_key="kueueConfigMap", name="controller_manager_config.yaml", read=_read, essentials=_essentials
)


def config_of(context: Context) -> tuple[KueueConfig | None, Basis]:
    """None if it can't be read. A conclusion rests on the basis either way, since the file may appear."""
    return KUEUE_CONFIG.find(context, KueueConfig)
