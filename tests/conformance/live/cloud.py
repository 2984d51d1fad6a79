"""Stands in for the machines that an autoscaler's kwok provider registers. They boot at once, unless held."""

from tests.conformance.build.pools import CATALOGUE, INSTANCE_TYPE
from tests.conformance.documents import dig, name_of
from tests.conformance.live.kubelet import timestamp

NOT_READY = "node.kubernetes.io/not-ready"


class Cloud:
    def __init__(self, api, mirror):
        self._api = api
        self._held = set()
        mirror.listen("Node", self._sync)

    def hold(self, play):
        self._held.add(play.id)

    def release(self, play):
        self._held.discard(play.id)
        for node in play.find("Node"):
            self._sync(node, False)

    def _sync(self, node, gone):
        if gone or not dig(node, "spec", "providerID") or any(each in name_of(node) for each in self._held):
            return
        labels = node["metadata"]["labels"]
        if not dig(node, "status", "conditions"):
            ready = {"type": "Ready", "status": "True", "lastTransitionTime": timestamp()}
            # Karpenter's provider writes the pods' requests where a kubelet reports the machine's size.
            machine = CATALOGUE.get(labels.get(INSTANCE_TYPE))
            size = {"capacity": machine.capacity} if machine else {}
            self._api.write_status(node, {"conditions": [ready]} | size)
            node = self._api.get(node).body
        taints = dig(node, "spec", "taints", default=[])
        if any(each["key"] == NOT_READY for each in taints):
            # A conflict means a newer version of the node, which comes here in its turn.
            metadata = {"resourceVersion": node["metadata"]["resourceVersion"]}
            hostname = (
                {} if INSTANCE_TYPE in labels else {"labels": {"kubernetes.io/hostname": name_of(node)}}
            )
            kept = [each for each in taints if each["key"] != NOT_READY]
            self._api.patch(node, {"metadata": metadata | hostname, "spec": {"taints": kept}})
