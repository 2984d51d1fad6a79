"""Volcano's PodGroup and Queue."""

import re

from webhook.model.cluster import read_class
from webhook.model.fields import Json, count, items, mapping, nested, text, texts, whole
from webhook.model.group import Group
from webhook.model.minimum import Minimum, default_minimum, read_minimum
from webhook.model.quantity import NO_RESOURCES, Resources, parse_resources, read_resources
from webhook.model.queue import QueueNode
from webhook.model.record import Kind, Meta
from webhook.model.shape import Partition, Topology
from webhook.model.status import Status
from webhook.model.value import Value
from webhook.schedulers.volcano.keys import DEFAULT_QUEUE, LEADER_WORKER_SET, TASK

GUARANTEED = "guaranteed"
"""The tag of the Queues that have a guarantee."""
_AUTOMATIC_NAME = re.compile(r"podgroup-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class VolcanoPodGroup(Group, frozen=True, kw_only=True):
    task_minimums: tuple[tuple[str, Minimum], ...] = ()
    """Its `minTaskMember`."""
    topology: Topology | None = None
    partitions: tuple[Partition, ...] = ()
    of_leader: bool = False
    """A LeaderWorkerSet created it for one leader pod."""

    def enforced_task_minimums(self) -> dict[str, int]:
        """Volcano ignores all of them once they add up to more than `minMember`."""
        minimums = {task: minimum.value for task, minimum in self.task_minimums if minimum.value}
        return minimums if sum(minimums.values()) <= ((self.minimum and self.minimum.value) or 0) else {}


class QueueUse(Status, frozen=True, kw_only=True):
    allocated: Resources = NO_RESOURCES
    """What its placed pods request. What Inqueue groups reserve is not in it."""


_UNUSED = QueueUse()


class VolcanoQueue(QueueNode, frozen=True, kw_only=True):
    state: str
    capability: Resources
    """Only the limits that the scheduler enforces."""
    guarantee: Resources
    """What is set aside for it."""
    weight: int | None
    """None where a file leaves it out. Volcano gives every Queue one."""
    priority: int
    deserved: Resources
    """Under the `capacity` plugin, what it may take back from other queues."""
    reclaimable: bool
    """Other queues may evict its pods to get their share."""
    status: QueueUse = _UNUSED

    def tags(self) -> tuple[str, ...]:
        return (*QueueNode.tags(self), *(GUARANTEED,) * bool(self.guarantee))


def read_queue_name(spec: Json) -> Value[str]:
    name = text(spec, "queue")
    return Value(name or DEFAULT_QUEUE, "spec.queue", bool(name))


def read_topology(parent: Json) -> Topology | None:
    topology = mapping(parent, "networkTopology")
    if not topology:
        return None
    return Topology(
        text(topology, "mode") or "hard",
        whole(topology.get("highestTierAllowed")),
        text(topology, "highestTierName"),
    )


def _read_partition(policy: Json) -> Partition:
    by_partition = texts(policy, "matchLabelKeys") == ("volcano.sh/partition-id",)
    task = text(nested(policy, "labelSelector", "matchLabels"), TASK[1].key) if by_partition else ""
    return Partition(
        task, count(policy, "subGroupSize", 1), count(policy, "minSubGroups", 0), read_topology(policy)
    )


def _read_task_minimums(spec: Json) -> tuple[tuple[str, Minimum], ...]:
    written = mapping(spec, "minTaskMember")
    minimums = [(task, read_minimum(written, task, "spec.minTaskMember.")) for task in written]
    return tuple([(task, minimum) for task, minimum in minimums if minimum])


def _read_pod_group(obj: Json, meta: Meta) -> VolcanoPodGroup:
    spec, owner = mapping(obj, "spec"), meta.owner
    automatic = owner is not None and meta.name == f"podgroup-{owner.uid}"
    owned_by_pod = owner is not None and owner.kind_name == "Pod"
    return VolcanoPodGroup(
        meta=meta,
        minimum=read_minimum(spec, "minMember", "spec.") or default_minimum(0, "spec.minMember"),
        task_minimums=_read_task_minimums(spec),
        reserved=read_resources(spec, "minResources", "spec."),
        queue=read_queue_name(spec),
        priority_class=read_class(spec, "priorityClassName", "spec."),
        topology=read_topology(spec),
        partitions=tuple([_read_partition(policy) for _, policy in items(spec, "subGroupPolicy")]),
        automatic=automatic or _AUTOMATIC_NAME.fullmatch(meta.name) is not None,
        has_succeeded_pods=bool(whole(mapping(obj, "status").get("succeeded"))),
        of_leader=owned_by_pod and not automatic and bool(LEADER_WORKER_SET.text(obj)),
    )


def is_compared(resource: str, amount: int) -> bool:
    """Whether the scheduler looks at such an entry of a capability or of `minResources`."""
    if resource in ("cpu", "memory"):
        return amount > 0
    extended = "/" in resource and not resource.startswith(("count/", "requests.", "limits."))
    return extended or resource == "ephemeral-storage" or resource.startswith("hugepages-")


def _read_queue(obj: Json, meta: Meta) -> VolcanoQueue:
    spec = mapping(obj, "spec")
    capability = parse_resources(mapping(spec, "capability"))
    guarantee = parse_resources(nested(spec, "guarantee", "resource"))
    return VolcanoQueue(
        meta=meta,
        state=text(mapping(obj, "status"), "state"),
        parent=text(spec, "parent"),
        reclaimable=spec.get("reclaimable") is not False,
        guarantee={name: amount for name, amount in guarantee.items() if amount > 0},
        weight=whole(spec.get("weight")),
        priority=whole(spec.get("priority")) or 0,
        deserved=parse_resources(mapping(spec, "deserved")),
        capability={name: amount for name, amount in capability.items() if is_compared(name, amount)},
    )


POD_GROUP = Kind(
    group="scheduling.volcano.sh",
    name="PodGroup",
    plural="podgroups",
    short_names=("pg", "podgroup-v1beta1"),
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
    read_status=lambda obj, _: QueueUse(allocated=parse_resources(nested(obj, "status", "allocated"))),
    versions=("v1beta1",),
    read=_read_queue,
    title="Volcano Queue",
    namespaced=False,
    always_present=(DEFAULT_QUEUE,),
)
