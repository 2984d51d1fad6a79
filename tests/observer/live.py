"""Gangs on a real API server with no controllers, and what `watch` says of them."""

from tests.conformance.documents import renamed
from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.watcher import notices
from tests.why import scenes
from tests.why.seeding import seed_saved

CRDS = ("podgroups.scheduling.volcano.sh", "queues.scheduling.volcano.sh")
CANNOT_PULL = {
    "phase": "Pending",
    "containerStatuses": [{"name": "main", "state": {"waiting": {"reason": "ImagePullBackOff"}}}],
}
TENANT_METRICS = ("gangkeeper_gang", "gangkeeper_idle", "gangkeeper_watch_lag")


def furnish(plane):
    plane.install_crds(*CRDS)
    plane.admin.seed(scenes.obj(scenes.VOLCANO, "Queue", "default", spec={}, status={"state": "Open"}))
    return plane


class Team:
    """A namespace with a node of 4 CPUs that only its own pods may use."""

    def __init__(self, plane, mode=None):
        self.admin = plane.admin
        self.name = plane.create_namespace(labels=mode and {"gangkeeper.io/mode": mode})
        self.node = f"node-of-{self.name[::-1]}"
        seed_saved(self.admin, [scenes.node(self.node, metadata={"labels": {"pool": self.node}})])

    def add(self, objects):
        return seed_saved(self.admin, renamed(objects, '"namespace": "team"', f'"namespace": "{self.name}"'))

    def add_gang(self, name, cpu, placed=0, waiting=0):
        selector = {"pool": self.node}
        return self.add(scenes.gang(name, cpu, [self.node] * placed, waiting, nodeSelector=selector))

    def add_stuck_gang(self, name="train"):
        """Its first pod has taken so much of the node that the second can never follow."""
        return self.add_gang(name, 3, placed=1, waiting=1)

    def add_gang_that_cannot_pull(self, owner_kind):
        job, group, pod = scenes.gang("train", 1, [self.node], waiting=0)
        if owner_kind == "StatefulSet":
            pod["metadata"]["ownerReferences"][0] |= {"apiVersion": "apps/v1", "kind": owner_kind}
        self.add([*[job] * (owner_kind == "Job"), group, pod | {"status": CANNOT_PULL}])

    def mend(self, name="train"):
        """The node grows, and the second pod runs."""
        size = {"cpu": "8"}
        self.admin.write_status(ref("v1", "Node", self.node), {"capacity": size, "allocatable": size}).check()
        pod = ref("v1", "Pod", f"{name}-1", self.name)
        binding = pod | {"kind": "Binding", "target": {"kind": "Node", "name": self.node}}
        self.admin.request("POST", f"{self.admin.path(pod)}/binding", binding).check()
        self.admin.write_status(pod, {"phase": "Running"}).check()

    def events(self, name="train"):
        return notices(self.admin, self.name, name)

    def reasons(self, name="train"):
        return [each["reason"] for each in self.events(name)]

    def wait_for(self, reason, name="train"):
        wait_until(lambda: self.reasons(name)[-1:] == [reason], f"{reason} on {name}", timeout=120)
        return self.events(name)[-1]

    def series(self, watcher, name):
        """Its samples' values, by their other labels' values in the order of those labels' names."""
        its_own = (each for each in watcher.metrics(name) if each.labels.get("namespace") == self.name)
        return {
            tuple(value for key, value in sorted(each.labels.items()) if key != "namespace"): each.value
            for each in its_own
            if each.name == name
        }
