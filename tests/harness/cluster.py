"""A control plane with the cases' cluster-wide objects and a registered gangkeeper."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.harness import ROOT, read_objects
from tests.harness.api import ref
from tests.harness.control_plane import ControlPlane
from tests.harness.processes import wait_until
from tests.harness.registration import register
from tests.harness.webhook import Webhook

CLUSTER_OBJECTS = ROOT / "tests" / "cases" / "cluster.yaml"
MODE_LABEL = "gangkeeper.io/mode"

# Its answer shows a namespace's mode: a denial, a warning or neither.
FAULTY_GROUP = ref("scheduling.volcano.sh/v1beta1", "PodGroup", "mode-probe") | {
    "spec": {"minMember": 1, "priorityClassName": "mode-probe"}
}


@dataclass(frozen=True)
class Cluster:
    plane: ControlPlane
    webhook: Webhook

    @property
    def admin(self):
        return self.plane.admin

    @property
    def controller(self):
        return self.plane.controller

    def set_mode(self, namespace, mode):
        """Returns once the API server and gangkeeper have both seen the label. None removes it."""
        # Only `warn` can't be mistaken for a label not yet seen, so every change goes through it.
        self._label(namespace, "warn", "warned")
        if mode != "warn":
            self._label(namespace, mode, "denied" if mode in (None, "enforce") else "quiet")

    def _label(self, namespace, mode, expected):
        def outcome():
            response = self.admin.create(FAULTY_GROUP, namespace, dry_run=True)
            return "denied" if not response.ok else "warned" if response.warnings else "quiet"

        labels = {"metadata": {"labels": {MODE_LABEL: mode}}}
        self.admin.patch(ref("v1", "Namespace", namespace), labels).check()
        wait_until(lambda: outcome() == expected, f"mode {mode} to take effect in {namespace}", timeout=20)

    @contextmanager
    def holding(self, objects):
        """Cluster-wide objects of kinds that gangkeeper watches, for the length of a `with` block."""
        with ExitStack() as cleanup:
            for obj in objects:
                if namespace := obj["metadata"].get("namespace"):
                    self.plane.create_namespace(namespace)
                before = self._cached(obj)
                stored = self.admin.seed(obj)
                cleanup.callback(self._remove, stored, before)
                self._wait_for_caches(stored, before + 1, exists=True)
            yield

    def _remove(self, obj, count):
        self.admin.delete(obj).check()
        self._wait_for_caches(obj, count, exists=False)

    def _cached(self, obj):
        plural = self.admin.resource(obj["apiVersion"], obj["kind"])["name"]
        group = obj["apiVersion"].rpartition("/")[0]
        return self.webhook.metric("gangkeeper_cache_objects", kind=f"{plural}.{group}".rstrip("."))

    def _wait_for_caches(self, obj, count, exists):
        kind, name = obj["kind"], obj["metadata"]["name"]
        wait_until(lambda: self._cached(obj) == count, f"gangkeeper to see {kind} {name}", timeout=20)
        if kind == "PriorityClass":
            # The API server resolves a pod's class from a cache of its own.
            spec = {"priorityClassName": name, "containers": [{"name": "main", "image": "busybox"}]}
            pod = ref("v1", "Pod", "class-probe") | {"spec": spec}
            wait_until(lambda: self.admin.create(pod, dry_run=True).ok == exists, f"class {name}")


@contextmanager
def running_cluster(plane, config=None):
    for obj in read_objects(CLUSTER_OBJECTS):
        plane.admin.seed(obj)
    with Webhook(plane, config=config) as webhook:
        register(plane, webhook.port, webhook.ca)
        yield Cluster(plane, webhook)
