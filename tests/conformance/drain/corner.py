"""The objects that one ID marks on a shared control plane: a run's cluster, or its probes."""

import re

from tests.conformance import PLAY
from tests.conformance.documents import renamed
from tests.conformance.live import facts
from tests.conformance.live.play import Inconclusive
from tests.harness.api import ref
from tests.harness.processes import wait_until

_STARTING = re.compile(
    "failed calling webhook|unable to find|can only submit job to queue with state|no PriorityClass"
)
"""What a webhook says while it starts, or hasn't seen a new queue."""
_WORK = ("Job", "Deployment", "ReplicaSet", "PodGroup", "Workload", "Pod")


class Corner:
    def __init__(self, venue):
        self.venue, self.admin, self.id = venue, venue.plane.admin, venue.new_play_id()
        self._lasting = []

    def objects(self, *kinds):
        return [obj for obj in self.venue.mirror.objects(self.id) if not kinds or obj["kind"] in kinds]

    def create(self, obj, namespace=PLAY, lasting=False):
        """`lasting` is for what jobs use, such as a queue. It is deleted after them."""
        obj, namespace = renamed([obj, namespace], PLAY, self.id)

        def answered():
            response = self.admin.create(obj, namespace)
            return None if _STARTING.search(response.message) else response

        stored = self.until(answered, f"a {obj['kind']} to be accepted").check()
        if obj["kind"] == "Namespace":
            self.admin.apply(ref("v1", "ServiceAccount", "default", stored["metadata"]["name"])).check()
        if lasting:
            self._lasting.append(stored)
        return stored

    def add_node(self, node):
        node = renamed(node, PLAY, self.id)
        self.venue.kubelet.register(node)
        self._lasting.append(node)

    def until(self, condition, what):
        """`what` may be a function, which is called only if the time runs out."""
        try:
            return wait_until(condition, "", self.venue.patience)
        except TimeoutError:
            self.venue.require_health()
            shown = "".join(f"\n    {line[:200]}" for line in facts.status_lines(self.objects())[:20])
            what = what() if callable(what) else what
            raise Inconclusive(f"{self.id} waited in vain for {what}. It shows:{shown}") from None

    def clear(self):
        """The namespaces stay, since deleting one takes more time than a run."""

        def is_empty():
            left = self.objects(*_WORK)
            for obj in sorted(left, key=lambda each: _WORK.index(each["kind"])):
                if "deletionTimestamp" not in obj["metadata"] or obj["metadata"].get(
                    "deletionGracePeriodSeconds"
                ):
                    options = {"propagationPolicy": "Background", "gracePeriodSeconds": 0}
                    self.admin.request("DELETE", self.admin.path(obj), options)
            return not left

        self.until(is_empty, "its jobs to go")
        for obj in reversed(self._lasting):
            # A webhook refuses to delete a queue until its status shows it empty.
            self.until(lambda obj=obj: self.admin.delete(obj).status == 404, f"a {obj['kind']} to go")
        self.venue.mirror.forget(self.id)
