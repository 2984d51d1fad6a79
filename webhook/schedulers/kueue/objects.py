"""Kueue's queues, cohorts, flavors, topologies, admission checks and priority classes."""

from msgspec import Struct

from webhook.model.cluster import PriorityClass
from webhook.model.fields import Json, items, mapping, text, texts, whole
from webhook.model.finding import POD_PRIORITY_CLASS
from webhook.model.needs import Taint, Toleration, read_taints, read_tolerations
from webhook.model.quantity import ONE, parse_quantity
from webhook.model.queue import Allowance, SharingQueue
from webhook.model.record import Kind, Meta, Record
from webhook.model.selector import Selector, read_labels, read_selector

API_GROUP = "kueue.x-k8s.io"
VERSIONS = ("v1beta2", "v1beta1")


class LocalQueue(Record, frozen=True, kw_only=True):
    cluster_queue: str
    stop_policy: str
    """Blank for `None`."""


class ResourceGroup(Struct, frozen=True, gc=False):
    """Resources that a pod gets from one and the same flavor."""

    resources: tuple[str, ...]
    flavors: tuple[str, ...]


class PreemptionPolicy(Struct, frozen=True, gc=False):
    in_queue: str
    in_cohort: str
    while_borrowing: bool


class ClusterQueue(SharingQueue, frozen=True, kw_only=True):
    covered: dict[str, int]
    """The resources that it covers, each with the most of it that one flavor has."""
    namespace_selector: Selector | None
    """None selects no namespace."""
    stop_policy: str
    groups: tuple[ResourceGroup, ...]
    is_strict: bool
    """Nothing may pass the head of its line."""
    preemption: PreemptionPolicy | None
    """None where a file leaves it out. Kueue gives every ClusterQueue one."""
    weight: int
    """For fair sharing."""
    admission_checks: tuple[str, ...]
    checked_flavors: dict[str, tuple[str, ...]]
    """For the checks that apply under some flavors only."""


class Flavor(Record, frozen=True, kw_only=True):
    labels: dict[str, str]
    taints: tuple[Taint, ...]
    tolerations: tuple[Toleration, ...]
    topology: str


class KueueTopology(Record, frozen=True, kw_only=True):
    levels: tuple[str, ...]
    """Node labels, the widest first."""


class AdmissionCheck(Record, frozen=True, kw_only=True):
    controller: str


def _stop_policy(spec: Json) -> str:
    policy = text(spec, "stopPolicy")
    return "" if policy == "None" else policy


def _read_local_queue(obj: Json, meta: Meta) -> LocalQueue:
    spec = mapping(obj, "spec")
    return LocalQueue(meta=meta, cluster_queue=text(spec, "clusterQueue"), stop_policy=_stop_policy(spec))


def _read_allowances(spec: Json) -> dict[tuple[str, str], Allowance]:
    return {
        (text(flavor, "name"), text(resource, "name")): Allowance(
            parse_quantity(resource.get("nominalQuota")) or 0,
            parse_quantity(resource.get("borrowingLimit")),
            parse_quantity(resource.get("lendingLimit")),
        )
        for _, group in items(spec, "resourceGroups")
        for _, flavor in items(group, "flavors")
        for _, resource in items(flavor, "resources")
    }


def _read_preemption(written: Json) -> PreemptionPolicy | None:
    policies = text(written, "withinClusterQueue"), text(written, "reclaimWithinCohort")
    borrowing = text(mapping(written, "borrowWithinCohort"), "policy")
    if not any(policies):
        return None
    return PreemptionPolicy(policies[0] or "Never", policies[1] or "Never", borrowing not in ("", "Never"))


def _read_cluster_queue(obj: Json, meta: Meta) -> ClusterQueue:
    spec = mapping(obj, "spec")
    selector = spec.get("namespaceSelector")
    allowances = _read_allowances(spec)
    covered = {
        name: 0 for _, group in items(spec, "resourceGroups") for name in texts(group, "coveredResources")
    }
    for (_, name), allowance in allowances.items():
        if name in covered:
            covered[name] = max(covered[name], allowance.nominal)
    by_strategy = items(mapping(spec, "admissionChecksStrategy"), "admissionChecks")
    return ClusterQueue(
        meta=meta,
        allowances=allowances,
        parent=text(spec, "cohortName") or text(spec, "cohort"),
        covered=covered,
        namespace_selector=read_selector(selector) if isinstance(selector, dict) else None,
        stop_policy=_stop_policy(spec),
        is_strict=text(spec, "queueingStrategy") == "StrictFIFO",
        preemption=_read_preemption(mapping(spec, "preemption")),
        weight=ONE
        if (weight := parse_quantity(mapping(spec, "fairSharing").get("weight"))) is None
        else weight,
        admission_checks=(*texts(spec, "admissionChecks"), *(text(each, "name") for _, each in by_strategy)),
        checked_flavors={
            text(each, "name"): on for _, each in by_strategy if (on := texts(each, "onFlavors"))
        },
        groups=tuple([_read_group(group) for _, group in items(spec, "resourceGroups")]),
    )


def _read_group(group: Json) -> ResourceGroup:
    flavors = tuple([text(flavor, "name") for _, flavor in items(group, "flavors")])
    return ResourceGroup(texts(group, "coveredResources"), flavors)


def _read_flavor(obj: Json, meta: Meta) -> Flavor:
    spec = mapping(obj, "spec")
    return Flavor(
        meta=meta,
        labels=read_labels(mapping(spec, "nodeLabels")),
        taints=read_taints(spec, "nodeTaints"),
        tolerations=read_tolerations(spec),
        topology=text(spec, "topologyName"),
    )


def _read_topology(obj: Json, meta: Meta) -> KueueTopology:
    levels = items(mapping(obj, "spec"), "levels")
    return KueueTopology(meta=meta, levels=tuple([text(level, "nodeLabel") for _, level in levels]))


def _read_cohort(obj: Json, meta: Meta) -> SharingQueue:
    spec = mapping(obj, "spec")
    parent = text(spec, "parentName") or text(spec, "parent")
    return SharingQueue(meta=meta, allowances=_read_allowances(spec), parent=parent)


def _read_priority_class(obj: Json, meta: Meta) -> PriorityClass:
    return PriorityClass(
        meta=meta, value=whole(obj.get("value")) or 0, pod_class=POD_PRIORITY_CLASS.text(obj)
    )


LOCAL_QUEUE = Kind(
    group=API_GROUP, name="LocalQueue", plural="localqueues", versions=VERSIONS, read=_read_local_queue
)
CLUSTER_QUEUE = Kind(
    group=API_GROUP,
    name="ClusterQueue",
    plural="clusterqueues",
    versions=VERSIONS,
    read=_read_cluster_queue,
    namespaced=False,
)
COHORT = Kind(
    group=API_GROUP,
    name="Cohort",
    plural="cohorts",
    versions=(*VERSIONS, "v1alpha1"),
    read=_read_cohort,
    namespaced=False,
)
COHORT_KINDS = CLUSTER_QUEUE, COHORT
"""The leaves and the inner nodes of a tree of cohorts."""
RESOURCE_FLAVOR = Kind(
    group=API_GROUP,
    name="ResourceFlavor",
    plural="resourceflavors",
    versions=VERSIONS,
    read=_read_flavor,
    namespaced=False,
)
TOPOLOGY = Kind(
    group=API_GROUP,
    name="Topology",
    plural="topologies",
    versions=(*VERSIONS, "v1alpha1"),
    read=_read_topology,
    namespaced=False,
)
ADMISSION_CHECK = Kind(
    group=API_GROUP,
    name="AdmissionCheck",
    plural="admissionchecks",
    versions=VERSIONS,
    read=lambda obj, meta: AdmissionCheck(meta=meta, controller=text(mapping(obj, "spec"), "controllerName")),
    namespaced=False,
)
WORKLOAD_PRIORITY_CLASS = Kind(
    group=API_GROUP,
    name="WorkloadPriorityClass",
    plural="workloadpriorityclasses",
    versions=VERSIONS,
    read=_read_priority_class,
    namespaced=False,
)
