"""What is kept of the objects that say which nodes an autoscaler may add."""

from msgspec import Struct, field

from webhook.fit.nodes.objects import POOL_NAME
from webhook.fit.pools.labels import HOSTNAME, PROVIDERS, UNFORESEEN, Labels, labels_meeting
from webhook.model.fields import Json, count, items, mapping, nested, text, whole
from webhook.model.needs import NODE_NAME, Taint, label_term, read_taints
from webhook.model.quantity import NO_RESOURCES, ONE, Resources, parse_resources
from webhook.model.record import Kind, Meta, Record
from webhook.model.selector import read_labels, read_requirements
from webhook.plan.config_file import StoredYaml

NODES = "nodes"
"""Among a pool's limits: the number of its nodes."""
GROWS, STATIC = "grows", "static"
"""The tags of NodePools."""
AUTOSCALER_STATUS = "kube-system", "cluster-autoscaler-status"
"""The ConfigMap that cluster-autoscaler writes, unless its flags rename it."""
_NEW_NODE = dict.fromkeys((HOSTNAME, NODE_NAME), UNFORESEEN)


class Pool(Struct, frozen=True, kw_only=True):
    """Nodes that could exist. What it doesn't state may be anything."""

    name: str = ""
    """That of a NodePool, whose nodes have it as a label. Its limits cover those that exist too."""
    labels: Labels = field(default_factory=_NEW_NODE.copy)
    declares_labels: bool = False
    """No node is launched for a label that it omits, unless the provider knows that label."""
    taints: tuple[Taint, ...] = ()
    limits: Resources = NO_RESOURCES
    keeps_to_its_nodes: bool = True
    """Karpenter doesn't count the nodes that it orders in one round, so a gang gets past a limit on nodes."""
    is_ready: bool = True


class NodePool(Record, frozen=True, kw_only=True):
    pool: Pool
    replicas: int | None
    """For a static pool: how many nodes it keeps, whether or not pods wait."""

    def tags(self) -> tuple[str, ...]:
        # One that isn't ready counts too, since its repair is what a job that needs it is waiting for.
        if self.meta.terminating or self.replicas == 0:
            return ()
        return (GROWS,) if self.replicas is None else (STATIC,)


class NodeOverlay(Record, frozen=True, kw_only=True):
    resources: tuple[str, ...]
    """Those of which it tells Karpenter that some machines have another amount."""

    def tags(self) -> tuple[str, ...]:
        return self.resources


class NodeGroup(Struct, frozen=True, gc=False, kw_only=True):
    name: str
    most: int
    target: int
    ready: int
    is_backing_off: bool


class NodeGroups(Record, frozen=True, kw_only=True):
    """Cluster Autoscaler's status. It gives no machine's shape, and doesn't say which nodes are whose."""

    groups: tuple[NodeGroup, ...]
    nodes: int
    """How many the cluster had when this was written."""

    @property
    def is_growing(self) -> bool:
        return any(each.target > each.ready and not each.is_backing_off for each in self.groups)

    @property
    def is_backing_off(self) -> bool:
        return any(each.is_backing_off for each in self.groups)


def _read_node_pool(obj: Json, meta: Meta) -> NodePool:
    spec = mapping(obj, "spec")
    template = nested(spec, "template", "spec")
    written = label_term(read_labels(nested(spec, "template", "metadata", "labels")) | {POOL_NAME: meta.name})
    required = read_requirements(
        {"matchExpressions": [each for _, each in items(template, "requirements")]}, "key"
    )
    node_class = mapping(template, "nodeClassRef")
    provider = text(node_class, "group") or text(node_class, "apiVersion").partition("/")[0]
    conditions = items(mapping(obj, "status"), "conditions")
    replicas = count(spec, "replicas", None)
    return NodePool(
        meta=meta,
        replicas=replicas,
        pool=Pool(
            name=meta.name,
            labels=labels_meeting((*written, *required)) | _NEW_NODE,
            # A static pool's nodes come anyway, and may be labelled once they are up.
            declares_labels=replicas is None and provider in PROVIDERS,
            taints=read_taints(template, "taints"),
            limits=parse_resources(mapping(spec, "limits")) if replicas is None else {NODES: replicas * ONE},
            keeps_to_its_nodes=replicas is not None,
            is_ready=not any(
                text(each, "type") == "Ready" and text(each, "status") == "False" for _, each in conditions
            ),
        ),
    )


def _read_node_overlay(obj: Json, meta: Meta) -> NodeOverlay:
    return NodeOverlay(meta=meta, resources=tuple(parse_resources(nested(obj, "spec", "capacity"))))


def _registered(holder: Json, key: str) -> int:
    return whole(nested(holder, "health", "nodeCounts", "registered").get(key)) or 0


def _read_node_groups(status: Json, meta: Meta) -> NodeGroups | None:
    written = [each for _, each in items(status, "nodeGroups")]
    sizes = [count(mapping(each, "health"), "maxSize", None) for each in written]
    if text(status, "autoscalerStatus") != "Running" or not written or None in sizes:
        return None
    groups = (
        NodeGroup(
            name=text(each, "name"),
            most=most or 0,
            target=whole(mapping(each, "health").get("cloudProviderTarget")) or 0,
            ready=_registered(each, "ready"),
            is_backing_off=text(mapping(each, "scaleUp"), "status") == "Backoff",
        )
        for each, most in zip(written, sizes, strict=True)
    )
    in_groups = sum(_registered(each, "ready") for each in written)
    nodes = max(_registered(mapping(status, "clusterWide"), "total"), in_groups)
    return NodeGroups(meta=meta, groups=tuple(groups), nodes=nodes)


def _essentials(status: Json) -> Json:
    """A cloud's error message may name an account."""
    read = _read_node_groups(status, Meta(NODE_POOL, "", *AUTOSCALER_STATUS))
    if read is None:
        return {}
    groups = [
        {
            "name": each.name,
            "health": {
                "maxSize": each.most,
                "cloudProviderTarget": each.target,
                "nodeCounts": {"registered": {"ready": each.ready}},
            },
        }
        | ({"scaleUp": {"status": "Backoff"}} if each.is_backing_off else {})
        for each in read.groups
    ]
    everything = {"health": {"nodeCounts": {"registered": {"total": read.nodes}}}}
    return {"autoscalerStatus": "Running", "clusterWide": everything, "nodeGroups": groups}


NODE_POOL = Kind(
    group="karpenter.sh",
    name="NodePool",
    plural="nodepools",
    versions=("v1", "v1beta1"),
    read=_read_node_pool,
    namespaced=False,
)
NODE_OVERLAY = Kind(
    group="karpenter.sh",
    name="NodeOverlay",
    plural="nodeoverlays",
    versions=("v1alpha1",),
    read=_read_node_overlay,
    namespaced=False,
)
KINDS = (NODE_POOL, NODE_OVERLAY)
NODE_GROUPS = StoredYaml(name="status", read=_read_node_groups, essentials=_essentials)
