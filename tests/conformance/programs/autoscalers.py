"""The autoscalers, each with its kwok provider, which adds Node objects and no machines."""

import json
from dataclasses import dataclass
from itertools import product

from tests.conformance import PLAY
from tests.conformance.build import pools
from tests.conformance.documents import dig, renamed
from tests.conformance.live.cloud import Cloud
from tests.conformance.programs.program import Program
from tests.harness.api import ref
from tests.harness.processes import free_port, wait_until

STATUS = ref("v1", "ConfigMap", "cluster-autoscaler-status", "kube-system")


def _instance_type(name, machine):
    gpus = (
        pools.requirement(pools.GPUS, "In", machine.gpus)
        if machine.gpus
        else pools.requirement(pools.GPUS, "DoesNotExist")
    )
    offerings = [
        {
            "Price": (machine.cpus + 20 * machine.gpus) / (2 if capacity_type == "spot" else 1),
            "Requirements": [
                pools.requirement(pools.ZONE, "In", zone),
                pools.requirement(pools.CAPACITY_TYPE, "In", capacity_type),
                gpus,
            ],
        }
        for zone, capacity_type in product(pools.ZONES, pools.CAPACITY_TYPES)
    ]
    shape = {"architecture": "amd64", "operatingSystems": ["linux"], "resources": machine.capacity}
    return {"name": name, "offerings": offerings} | shape


@dataclass(frozen=True)
class Karpenter(Program):
    name = "karpenter"
    namespace = "karpenter"
    binaries = ("karpenter",)

    def start(self, host):
        venue = host.venue
        venue.cloud = Cloud(host.admin, venue.mirror)
        node_class = ref("karpenter.kwok.sh/v1alpha1", "KWOKNodeClass", pools.NODE_CLASS["name"])
        host.admin.create(node_class).check()
        catalogue = json.dumps([_instance_type(*each) for each in pools.CATALOGUE.items()])
        host.run(
            "karpenter",
            "--disable-leader-election",
            f"--health-probe-port={host.port}",
            f"--metrics-port={free_port()}",
            f"--instance-types-file-path={host.write('instance-types.json', catalogue)}",
            "--feature-gates=StaticCapacity=true",
            serves=True,
        )


@dataclass(frozen=True)
class ClusterAutoscaler(Program):
    """Its provider reads the node groups only when it starts, so each play starts its own, and runs alone."""

    name = "cluster-autoscaler"
    namespace = "kube-system"
    binaries = ("cluster-autoscaler",)

    def start(self, host):
        host.venue.cloud = Cloud(host.admin, host.venue.mirror)
        host.venue.node_groups = NodeGroups(host)


class NodeGroups:
    def __init__(self, host):
        self._host = host

    def start(self, play, templates):
        """Returns once the autoscaler's status lists them. It ends with the play, as do its nodes."""
        host = self._host
        config = {
            "apiVersion": "v1alpha1",
            "readNodesFrom": "configmap",
            "configmap": {"name": "kwok-provider-templates"},
            "nodegroups": {"fromNodeLabelKey": pools.GROUP},
            "nodes": {"skipTaint": True},
        }
        listed = {"apiVersion": "v1", "kind": "List", "items": renamed(list(templates), PLAY, play.id)}
        for name, key, document in (("config", "config", config), ("templates", "templates", listed)):
            config_map = ref("v1", "ConfigMap", f"kwok-provider-{name}", play.id)
            host.admin.create(config_map | {"data": {key: json.dumps(document)}}).check()
        process = host.run(
            "cluster-autoscaler",
            "--cloud-provider=kwok",
            f"--kubeconfig={host.kubeconfig}",
            f"--address=127.0.0.1:{free_port()}",
            "--leader-elect=false",
            "--kube-client-qps=200",
            "--enable-provisioning-requests",
            # By default it waits for minutes, and leaves a node that is half full.
            "--scan-interval=2s",
            "--scale-down-unneeded-time=10s",
            "--scale-down-delay-after-add=10s",
            "--scale-down-utilization-threshold=0.9",
            "--unremovable-node-recheck-timeout=2s",
            "--initial-node-group-backoff-duration=15s",
            env={"KWOK_PROVIDER_MODE": "local", "POD_NAMESPACE": play.id},
        )
        play.cleanup.callback(self._stop, play, process)
        play.until(lambda: play.id in self.status(), "the autoscaler's status")

    def status(self):
        return dig(self._host.admin.get(STATUS).body, "data", "status", default="")

    def _stop(self, play, process):
        self._host.venue.dismiss(process)
        self._host.admin.delete(STATUS)
        wait_until(lambda: not self.status(), "the autoscaler's status to go")
        for node in play.find("Node"):
            self._host.admin.delete(node)
