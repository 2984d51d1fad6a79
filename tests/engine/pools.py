"""Factories for what autoscalers read and write."""

import yaml

from tests.engine.nodes import GPU, node
from tests.engine.objects import changed, given, resource

POOL_NAME = "karpenter.sh/nodepool"
AWS = "karpenter.k8s.aws"
CPUS, MEMORY, GPUS = (f"{AWS}/instance-{each}" for each in ("cpu", "memory", "gpu-count"))
ZONE, CAPACITY_TYPE = "topology.kubernetes.io/zone", "karpenter.sh/capacity-type"


def pool(name="gpus", *requirements, labels=None, taints=None, provider=AWS, ready="True", **spec):
    node_class = {"group": provider, "kind": "NodeClass", "name": "default"}
    inner = given({"nodeClassRef": node_class, "requirements": list(requirements), "taints": taints})
    template = given({"metadata": labels and {"labels": labels}, "spec": inner})
    condition = {"type": "Ready", "status": ready, "reason": "Ready", "message": ""}
    status = {"conditions": [condition | {"lastTransitionTime": "2026-01-01T00:00:00Z"}]}
    return resource("karpenter.sh/v1", "NodePool", name, {"template": template, **spec}, status=status)


def member(name, of="gpus", gpus=8, cpu="48", labels=None):
    return node(name, cpu, {POOL_NAME: of, **(labels or {})}, more={GPU: str(gpus)})


def group(name, most, ready=0, target=None, scale_up="NoActivity"):
    health = {
        "status": "Healthy",
        "nodeCounts": {"registered": {"total": ready, "ready": ready}},
        "cloudProviderTarget": ready if target is None else target,
        "maxSize": most,
    }
    return {"name": name, "health": health, "scaleUp": {"status": scale_up}}


def node_groups(*groups, **more):
    status = yaml.safe_dump({"autoscalerStatus": "Running", "nodeGroups": list(groups), **more})
    made = resource("v1", "ConfigMap", "cluster-autoscaler-status", data={"status": status})
    return changed(made, {"metadata": {"namespace": "kube-system"}})
