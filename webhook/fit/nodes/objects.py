"""What is kept of a Node."""

from msgspec.structs import replace

from webhook.model.cards import Cards, read_cards
from webhook.model.fields import Json, items, mapping, nested, text
from webhook.model.needs import NODE_NAME, Taint, read_taints
from webhook.model.quantity import NO_RESOURCES, ONE, Resources, parse_quantity, parse_resources
from webhook.model.record import Kind, Meta, Record
from webhook.model.selector import read_labels
from webhook.model.sharing import shared
from webhook.model.status import Status

# Taints that Kubernetes, an autoscaler or a network plugin sets for a while, and then removes.
_PASSING_TAINTS = (
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "node.cluster.x-k8s.io/uninitialized",
    "node.cilium.io/agent-not-ready",
    "ToBeDeletedByClusterAutoscaler",
    *(f"{stage}-taint.cluster-autoscaler.kubernetes.io/" for stage in ("startup", "status", "ignore")),
    "karpenter.sh/",
    "readiness.k8s.io/",
)
# Volcano adds these to what a node can allocate. It counts CPU in thousandths, and memory in bytes.
_OVERSUBSCRIPTION = {"cpu": 1000, "memory": 1}

# A cloud's managed pool may have an autoscaler that we can't see, and a sibling with no nodes today.
_MANAGED_POOLS = (
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "kubernetes.azure.com/agentpool",
)
# GKE may also create a pool for pods that wait, so the pools that it has bound nothing.
_GKE_POOL = "cloud.google.com/gke-nodepool"
_SCALING_DOWN = ("ToBeDeletedByClusterAutoscaler", "DeletionCandidateOfClusterAutoscaler")

# Fargate makes one of these nodes for each pod, of that pod's size.
_FARGATE = "eks.amazonaws.com/compute-type", "fargate"
# A virtual kubelet stands for an outside service. So do Oracle's and Tencent's likes of it, and vCluster's
# placeholder for a node of its host. Whatever size they report is made up.
_STAND_IN_LABELS = {
    ("type", "virtual-kubelet"),
    ("node.kubernetes.io/instance-type", "eklet"),
    ("vcluster.loft.sh/fake-node", "true"),
}
_STAND_IN_KEYS = ("virtual-kubelet.io/provider", "node-role.kubernetes.io/virtual-node")
_ANY_AMOUNT = 2**31 * ONE

CORDON = Taint("node.kubernetes.io/unschedulable", "", "NoSchedule")
POOL_NAME = "karpenter.sh/nodepool"
KARPENTERS, MADE_FOR_A_POD, SCALING_DOWN = "karpenters", "made-for-a-pod", "scaling-down"
MANAGED, CREATES_GROUPS = "managed", "creates-groups"
"""The tags of the nodes that are signs of more nodes to come."""


def is_absent(resource: str, amount: int) -> bool:
    """While a device's plugin is away, the kubelet still lists the device, with a capacity of 0."""
    return amount == 0 and "/" in resource


class NodeStatus(Status, frozen=True, kw_only=True):
    is_lost: bool = False
    """Its kubelet isn't ready, or has stopped answering."""
    passing_taints: tuple[Taint, ...] = ()
    """A cordon is one of them."""
    unhealthy: Resources = NO_RESOURCES
    """The devices that it has, and can't give out for now."""


_WORKING = NodeStatus()


class Node(Record, frozen=True, kw_only=True):
    """Its lasting facts only, so that a heartbeat or a cordon leaves the record as it was."""

    label_keys: tuple[str, ...]
    label_values: tuple[str, ...]
    taints: tuple[Taint, ...]
    resources: tuple[str, ...]
    amounts: tuple[int, ...]
    boundless: bool
    """Its size proves nothing: it stands for an outside service, or has reported none yet."""
    signs: tuple[str, ...]
    cards: Cards | None = None
    """The GPUs that it registers for sharing."""
    status: NodeStatus = _WORKING

    def label(self, key: str) -> str | None:
        return self.label_values[self.label_keys.index(key)] if key in self.label_keys else None

    def amount(self, resource: str) -> int:
        return self.amounts[self.resources.index(resource)] if resource in self.resources else 0

    def as_it_is(self) -> "Node":
        """With what is wrong with it today."""
        status = self.status
        left = (
            0 if status.is_lost else each - status.unhealthy.get(name, 0)
            for name, each in self.allocatable.items()
        )
        return replace(self, amounts=tuple(left), taints=self.taints + status.passing_taints)

    @property
    def allocatable(self) -> Resources:
        return dict(zip(self.resources, self.amounts, strict=True))

    def with_devices_back(self) -> "Node":
        """Nothing shows how many it had, so it gets any number."""
        amounts = tuple([_ANY_AMOUNT if is_absent(*each) else each[1] for each in self.allocatable.items()])
        return self if amounts == self.amounts else replace(self, amounts=amounts)

    def tags(self) -> tuple[str, ...]:
        return (*self.signs, self.cards.counted_in) if self.cards else self.signs


def _allocatable(obj: Json) -> dict[str, int]:
    status, annotations = mapping(obj, "status"), nested(obj, "metadata", "annotations")
    capacity = parse_resources(mapping(status, "capacity"))
    size = capacity | parse_resources(mapping(status, "allocatable"))
    for name, amount in capacity.items():
        # A device that is unhealthy for now is missing from `allocatable` alone.
        if "/" in name:
            size[name] = max(size[name], amount)
    for name, per_unit in _OVERSUBSCRIPTION.items():
        extra = parse_quantity(annotations.get(f"volcano.sh/oversubscription-{name}"))
        if extra and extra > 0 and name in size:
            size[name] += extra // per_unit
    # Every kubelet reports this. A node that was written by hand may not.
    return {"pods": _ANY_AMOUNT} | size if size else {}


def _signs(labels: dict[str, str], spec: Json) -> tuple[str, ...]:
    signs = {
        MADE_FOR_A_POD: _FARGATE in labels.items(),
        SCALING_DOWN: any(text(taint, "key") in _SCALING_DOWN for _, taint in items(spec, "taints")),
        MANAGED: POOL_NAME not in labels and not labels.keys().isdisjoint(_MANAGED_POOLS),
        CREATES_GROUPS: _GKE_POOL in labels,
        KARPENTERS: POOL_NAME in labels,
    }
    return tuple([sign for sign, holds in signs.items() if holds])


def _is_stand_in(labels: dict[str, str], taints: tuple[Taint, ...]) -> bool:
    keys = {*labels, *(taint.key for taint in taints)}
    return not (_STAND_IN_LABELS.isdisjoint(labels.items()) and keys.isdisjoint(_STAND_IN_KEYS))


def _read_node(obj: Json, meta: Meta) -> Node:
    labels = read_labels(nested(obj, "metadata", "labels")) | {NODE_NAME: meta.name}
    taints = read_taints(mapping(obj, "spec"), "taints")
    size = dict(sorted(_allocatable(obj).items()))
    resources = shared(tuple(size))
    return Node(
        meta=meta,
        label_keys=shared(tuple(labels)),
        label_values=tuple([shared(value) for value in labels.values()]),
        taints=shared(tuple([taint for taint in taints if not taint.key.startswith(_PASSING_TAINTS)])),
        resources=resources,
        amounts=tuple(size.values()),
        boundless=not size or _is_stand_in(labels, taints),
        signs=shared(_signs(labels, mapping(obj, "spec"))),
        cards=read_cards(nested(obj, "metadata", "annotations")),
    )


def _read_node_status(obj: Json, common: Status) -> NodeStatus:
    spec, status = mapping(obj, "spec"), mapping(obj, "status")
    passing = [taint for taint in read_taints(spec, "taints") if taint.key.startswith(_PASSING_TAINTS)]
    capacity, allocatable = (parse_resources(mapping(status, key)) for key in ("capacity", "allocatable"))
    ready = (each for _, each in items(status, "conditions") if text(each, "type") == "Ready")
    return NodeStatus(
        is_lost=any(text(each, "status") != "True" for each in ready),
        passing_taints=tuple(dict.fromkeys((*passing, CORDON) if spec.get("unschedulable") else passing)),
        unhealthy={
            name: capacity[name] - amount
            for name, amount in allocatable.items()
            if "/" in name and amount < capacity.get(name, 0)
        },
    )


NODE = Kind(
    group="",
    name="Node",
    plural="nodes",
    versions=("v1",),
    read=_read_node,
    read_status=_read_node_status,
    namespaced=False,
    custom=False,
)
