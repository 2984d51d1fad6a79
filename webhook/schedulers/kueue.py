"""Kueue's queues and priority classes, in v1beta1 and v1beta2. Its Workload is in `kueue_workload`."""

from webhook.model.cluster import PriorityClass
from webhook.model.fields import Json, annotation, items, label, mapping, text, texts, whole
from webhook.model.finding import POD_PRIORITY_CLASS
from webhook.model.gang import PodGroupClaim
from webhook.model.quantity import parse_quantity
from webhook.model.queue import Allowance, ClusterQueue, LocalQueue, QuotaNode
from webhook.model.record import Kind, Meta, Scheduler
from webhook.model.role import parse_minimum
from webhook.model.selector import read_selector

API_GROUP = "kueue.x-k8s.io"
VERSIONS = ("v1beta2", "v1beta1")
PRIORITY_CLASS_LABEL = label("kueue.x-k8s.io/priority-class")
REMOTE_COPY = label("kueue.x-k8s.io/multikueue-origin")
MIN_PARALLELISM = annotation("kueue.x-k8s.io/job-min-parallelism")
POD_GROUP_NAME = "kueue.x-k8s.io/pod-group-name"
_POD_GROUP_TOTAL = annotation("kueue.x-k8s.io/pod-group-total-count")


def read_claim(pod: Json, labels: Json, annotations: Json) -> PodGroupClaim | None:
    if _POD_GROUP_TOTAL.key not in annotations:
        return None
    name = text(annotations, POD_GROUP_NAME) or text(labels, POD_GROUP_NAME)
    total = parse_minimum(_POD_GROUP_TOTAL.read(pod))
    return PodGroupClaim(name, total) if name and total else None


def _stop_policy(spec: Json) -> str:
    policy = text(spec, "stopPolicy")
    return "" if policy == "None" else policy


def _read_local_queue(obj: Json, meta: Meta) -> LocalQueue:
    spec = mapping(obj, "spec")
    return LocalQueue(
        meta=meta,
        cluster_queue=(CLUSTER_QUEUE, "", text(spec, "clusterQueue")),
        stop_policy=_stop_policy(spec),
    )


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


def _read_cluster_queue(obj: Json, meta: Meta) -> ClusterQueue:
    spec = mapping(obj, "spec")
    cohort = text(spec, "cohortName") or text(spec, "cohort")
    selector = spec.get("namespaceSelector")
    allowances = _read_allowances(spec)
    covered = {
        name: 0 for _, group in items(spec, "resourceGroups") for name in texts(group, "coveredResources")
    }
    for (_, name), allowance in allowances.items():
        if name in covered:
            covered[name] = max(covered[name], allowance.nominal)
    return ClusterQueue(
        meta=meta,
        allowances=allowances,
        parent=(COHORT, "", cohort) if cohort else None,
        sibling_kinds=(CLUSTER_QUEUE, COHORT),
        covered=covered,
        namespace_selector=read_selector(selector) if isinstance(selector, dict) else None,
        stop_policy=_stop_policy(spec),
    )


def _read_cohort(obj: Json, meta: Meta) -> QuotaNode:
    spec = mapping(obj, "spec")
    parent = text(spec, "parentName") or text(spec, "parent")
    return QuotaNode(
        meta=meta,
        allowances=_read_allowances(spec),
        parent=(COHORT, "", parent) if parent else None,
        sibling_kinds=(CLUSTER_QUEUE, COHORT),
    )


def _read_priority_class(obj: Json, meta: Meta) -> PriorityClass:
    return PriorityClass(
        meta=meta, value=whole(obj.get("value")) or 0, pod_class=POD_PRIORITY_CLASS.text(obj)
    )


LOCAL_QUEUE = Kind(
    group=API_GROUP, name="LocalQueue", plural="localqueues", versions=VERSIONS, read=_read_local_queue
)
CLUSTER_QUEUE: Kind = Kind(
    group=API_GROUP,
    name="ClusterQueue",
    plural="clusterqueues",
    versions=VERSIONS,
    read=_read_cluster_queue,
    namespaced=False,
)
COHORT: Kind = Kind(
    group=API_GROUP,
    name="Cohort",
    plural="cohorts",
    versions=(*VERSIONS, "v1alpha1"),
    read=_read_cohort,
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
KUEUE = Scheduler(
    name="kueue",
    title="Kueue",
    kinds=(LOCAL_QUEUE, CLUSTER_QUEUE, COHORT, WORKLOAD_PRIORITY_CLASS),
    marks=("kueue.x-k8s.io/",),
    places_pods=False,
    admits=True,
    queue_kind=LOCAL_QUEUE,
    queue_keys=(label("kueue.x-k8s.io/queue-name"),),
)
