"""Stands in for every node's kubelet. Bound pods run until they are told to end. They get no IP address."""

from datetime import UTC, datetime, timedelta

from tests.conformance.documents import dig

STRATEGIC = "application/strategic-merge-patch+json"
ENDED = ("Succeeded", "Failed")
KILLED = 143
UNREACHABLE = "node.kubernetes.io/unreachable"


class Kubelet:
    def __init__(self, api, mirror):
        self._api = api
        self.lost = set()
        """The names of the nodes that have stopped answering."""
        self.backdates_by = 0
        """Seconds by which a pod's failure is dated back. The Job controller's back-off counts from then."""
        mirror.listen("Pod", self._sync)

    def register(self, node):
        self._api.create(node).check()
        # The API server adds the not-ready taint, for a controller that isn't running here to remove.
        self._api.patch(node, {"spec": {"taints": node["spec"].get("taints")}}).check()

    def end(self, pod, exit_code, **status):
        terminated = {
            "exitCode": exit_code,
            "reason": "Error" if exit_code else "Completed",
            "finishedAt": timestamp(self.backdates_by if exit_code else 0),
        }
        phase = "Failed" if exit_code else "Succeeded"
        return self._report(pod, _status(pod, phase, {"terminated": terminated}, status))

    def evict(self, pod):
        """As when the node runs short of memory: the pod fails, and stays."""
        disrupted = {"type": "DisruptionTarget", "status": "True", "reason": "TerminationByKubelet"}
        return self.end(pod, 137, reason="Evicted", conditions=[disrupted])

    def lose(self, node, pods):
        """Its kubelet falls silent. This writes on it and its `pods` what the node controller then does."""
        self.lost.add(node["metadata"]["name"])
        unknown = {
            "type": "Ready",
            "status": "Unknown",
            "reason": "NodeStatusUnknown",
            "message": "Kubelet stopped posting node status.",
            "lastTransitionTime": timestamp(),
        }
        self._api.write_status(node, {"conditions": [unknown]}).check()
        taints = dig(self._api.get(node).check(), "spec", "taints", default=[])
        taints += [
            {"key": UNREACHABLE, "effect": effect, "timeAdded": timestamp()}
            for effect in ("NoSchedule", "NoExecute")
        ]
        self._api.patch(node, {"spec": {"taints": taints}}).check()
        unready = {"type": "Ready", "status": "False", "lastTransitionTime": timestamp(self.backdates_by)}
        for pod in pods:
            self._report(pod, {"conditions": [unready]})

    def disrupt(self, pod, reason):
        """Marks it as the eviction API and the taint controller do, before they delete a pod."""
        return self._report(
            pod, {"conditions": [{"type": "DisruptionTarget", "status": "True", "reason": reason}]}
        )

    def _sync(self, pod, gone):
        if gone or pod["spec"].get("nodeName") in (None, *self.lost):
            return
        metadata, phase = pod["metadata"], dig(pod, "status", "phase")
        # A conflict means a newer version of the pod, which comes here in its turn.
        unchanged = {"resourceVersion": metadata["resourceVersion"]}
        if "deletionTimestamp" not in metadata:
            if phase == "Pending":
                running = _status(
                    pod, "Running", {"running": {"startedAt": timestamp()}}, {"startTime": timestamp()}
                )
                self._report(pod, running, unchanged)
        elif phase not in ENDED:
            self.end(pod, KILLED)
        elif metadata.get("deletionGracePeriodSeconds"):
            options = {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}}
            self._api.request("DELETE", self._api.path(pod), options)

    def _report(self, pod, status, precondition=None):
        body = {"metadata": precondition or {"uid": pod["metadata"]["uid"]}, "status": status}
        return self._api.request("PATCH", self._api.path(pod) + "/status", body, STRATEGIC)


def _status(pod, phase, state, more):
    ready = phase == "Running"
    conditions = [
        {"type": kind, "status": str(holds), "lastTransitionTime": timestamp()}
        for kind, holds in (("Initialized", True), ("ContainersReady", ready), ("Ready", ready))
    ]
    containers = [
        {"name": each["name"], "image": each.get("image", ""), "imageID": "", "restartCount": 0}
        | {"ready": ready, "started": ready, "state": state}
        for each in pod["spec"]["containers"]
    ]
    return more | {
        "phase": phase,
        "conditions": conditions + more.get("conditions", []),
        "containerStatuses": containers,
    }


def timestamp(seconds_ago=0):
    return (datetime.now(UTC) - timedelta(seconds=seconds_ago)).strftime("%Y-%m-%dT%H:%M:%SZ")
