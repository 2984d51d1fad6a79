"""What the autoscalers are given: a catalogue of machines, NodePools and node groups."""

from typing import NamedTuple

from tests.conformance import PLAY
from tests.conformance.build.cluster import POOL, nodes, resource

GPU = "nvidia.com/gpu"
ZONE, CAPACITY_TYPE = "topology.kubernetes.io/zone", "karpenter.sh/capacity-type"
POOL_NAME, INSTANCE_TYPE = "karpenter.sh/nodepool", "node.kubernetes.io/instance-type"
CPUS = "karpenter.kwok.sh/instance-cpu"
GPUS = "karpenter.k8s.aws/instance-gpu-count"
"""The kwok provider has no label for this, so the catalogue gives its machines that of AWS's."""
ZONES, CAPACITY_TYPES = ("a", "b", "c"), ("spot", "on-demand")
NODE_CLASS = {"group": "karpenter.kwok.sh", "kind": "KWOKNodeClass", "name": "default"}
GROUP = "example.com/node-group"

SYSTEM = nodes(1, cpu=2, name="system", labels={"pool": f"{PLAY}-system"})
"""Where the cluster's own pods would run. A job has to select it."""


class Machine(NamedTuple):
    cpus: int
    gpus: int = 0

    @property
    def capacity(self):
        gpus = {GPU: str(self.gpus)} if self.gpus else {}
        return {"cpu": str(self.cpus), "memory": f"{4 * self.cpus}Gi", "pods": "110"} | gpus


CATALOGUE = {
    **{f"c-{cpus}": Machine(cpus) for cpus in (4, 8, 16, 32)},
    **{f"g-{gpus}": Machine(8 * gpus, gpus) for gpus in (1, 2, 4, 8)},
}


def requirement(key, operator, *values):
    return {"key": key, "operator": operator} | ({"values": list(map(str, values))} if values else {})


def node_pool(*requirements, name="pool", labels=None, taints=None, consolidates=False, **spec):
    """By default it leaves its nodes alone, so that only the scale-up decides an outcome."""
    template = {
        "metadata": {"labels": POOL | (labels or {})},
        "spec": {"nodeClassRef": NODE_CLASS, "requirements": list(requirements), "taints": taints},
    }
    disruption = {"consolidateAfter": "0s" if consolidates else "Never", "budgets": [{"nodes": "100%"}]}
    spec = {"template": template, "disruption": disruption} | spec
    return resource("karpenter.sh/v1", "NodePool", f"{PLAY}-{name}", spec=spec)


def node_group(most, machine=Machine(8), *, name="group", labels=None, taints=None):  # noqa: B008
    """The template of its nodes, as Cluster Autoscaler's kwok provider reads it."""
    group = f"{PLAY}-{name}"
    return resource(
        "v1",
        "Node",
        group,
        labels=POOL | {GROUP: group, "kubernetes.io/hostname": group} | (labels or {}),
        annotations={"cluster-autoscaler.kwok.nodegroup/max-count": str(most)},
        spec={"taints": taints},
        status={"capacity": machine.capacity, "allocatable": machine.capacity},
    )
