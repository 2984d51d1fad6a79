"""Volcano's PodGroup and Queue."""

import re

from webhook.model.cluster import read_class
from webhook.model.fields import (
    Json,
    Setting,
    annotation,
    count,
    items,
    label,
    mapping,
    nested,
    text,
    texts,
    whole,
)
from webhook.model.gang import Group, Partition, Topology
from webhook.model.quantity import Resources, parse_resources
from webhook.model.queue import CappedQueue
from webhook.model.record import Kind, Meta, QueueRef, Scheduler
from webhook.model.role import Minimum, read_minimum
from webhook.schedulers.volcano_config import CONFIG_MAP

GROUP_NAME = annotation("scheduling.k8s.io/group-name")
LOOK_ALIKE = annotation("scheduling.volcano.sh/group-name")
QUEUE_NAME = annotation("scheduling.volcano.sh/queue-name")
GROUP_MIN_MEMBER = annotation("scheduling.volcano.sh/group-min-member")
TASK = "volcano.sh/task-spec"
PREEMPTABLE = "volcano.sh/preemptable"
LEADER_WORKER_SET = label("leaderworkerset.sigs.k8s.io/name")
_AUTOMATIC_NAME = re.compile(r"podgroup-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def read_queue_ref(spec: Json) -> QueueRef:
    name = text(spec, "queue")
    return QueueRef(VOLCANO, name or VOLCANO.default_queue, "spec.queue", defaulted=not name)


def read_topology(parent: Json) -> Topology | None:
    topology = mapping(parent, "networkTopology")
    if not topology:
        return None
    return Topology(
        text(topology, "mode") or "hard",
        whole(topology.get("highestTierAllowed")),
        text(topology, "highestTierName"),
    )


def read_min_resources(parent: Json, key: str, path: str) -> Setting[Resources] | None:
    written = parent.get(key)
    return Setting(parse_resources(written), path + key) if isinstance(written, dict) else None


def _read_partition(policy: Json) -> Partition:
    by_partition = texts(policy, "matchLabelKeys") == ("volcano.sh/partition-id",)
    task = text(nested(policy, "labelSelector", "matchLabels"), TASK) if by_partition else ""
    return Partition(
        task, count(policy, "subGroupSize", 1), count(policy, "minSubGroups", 0), read_topology(policy)
    )


def _read_role_minimums(spec: Json) -> tuple[tuple[str, Minimum], ...]:
    written = mapping(spec, "minTaskMember")
    return tuple(
        [
            (role, minimum)
            for role in written
            if (minimum := read_minimum(written, role, "spec.minTaskMember."))
        ]
    )


def _read_pod_group(obj: Json, meta: Meta) -> Group:
    spec, owner = mapping(obj, "spec"), meta.owner
    automatic = owner is not None and meta.name == f"podgroup-{owner.uid}"
    owned_by_pod = owner is not None and owner.kind_name == "Pod"
    return Group(
        meta=meta,
        scheduler=VOLCANO,
        minimum=read_minimum(spec, "minMember", "spec.") or Minimum(0, "spec.minMember", derived=True),
        role_minimums=_read_role_minimums(spec),
        min_resources=read_min_resources(spec, "minResources", "spec."),
        queues=(read_queue_ref(spec),),
        priority_class=read_class(spec, "priorityClassName", "spec."),
        topology=read_topology(spec),
        partitions=tuple([_read_partition(policy) for _, policy in items(spec, "subGroupPolicy")]),
        automatic=automatic or _AUTOMATIC_NAME.fullmatch(meta.name) is not None,
        of_leader=owned_by_pod and not automatic and bool(LEADER_WORKER_SET.text(obj)),
    )


def _is_enforced(resource: str, amount: int) -> bool:
    if resource in ("cpu", "memory"):
        return amount > 0
    extended = "/" in resource and not resource.startswith(("count/", "requests.", "limits."))
    return extended or resource == "ephemeral-storage" or resource.startswith("hugepages-")


def _read_queue(obj: Json, meta: Meta) -> CappedQueue:
    spec = mapping(obj, "spec")
    capability = parse_resources(mapping(spec, "capability"))
    return CappedQueue(
        meta=meta,
        state=text(mapping(obj, "status"), "state"),
        parent=text(spec, "parent"),
        capability={name: amount for name, amount in capability.items() if _is_enforced(name, amount)},
    )


POD_GROUP = Kind(
    group="scheduling.volcano.sh",
    name="PodGroup",
    plural="podgroups",
    versions=("v1beta1",),
    read=_read_pod_group,
    checked=(
        "spec.minMember",
        "spec.minTaskMember",
        "spec.minResources",
        "spec.queue",
        "spec.priorityClassName",
        "spec.networkTopology",
        "spec.subGroupPolicy",
    ),
)
QUEUE = Kind(
    group="scheduling.volcano.sh",
    name="Queue",
    plural="queues",
    versions=("v1beta1",),
    read=_read_queue,
    title="Volcano Queue",
    namespaced=False,
    always_present=("default",),
)
VOLCANO: Scheduler = Scheduler(
    name="volcano",
    title="Volcano",
    kinds=(POD_GROUP, QUEUE, CONFIG_MAP),
    marks=(GROUP_NAME.key, "scheduling.volcano.sh/", "volcano.sh/"),
    scheduler_names=("volcano",),
    enforces_minimum=True,
    group_kind=POD_GROUP,
    group_key=GROUP_NAME,
    groups_have_class=True,
    automatic_groups=True,
    queue_kind=QUEUE,
    queue_keys=(QUEUE_NAME,),
    default_queue="default",
    config_kind=CONFIG_MAP,
)
