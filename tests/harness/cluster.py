"""A control plane with the cases' cluster-wide objects and a registered gangkeeper."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import yaml

from tests.harness import ROOT, read_objects
from tests.harness.api import METADATA_ONLY, ref
from tests.harness.control_plane import ControlPlane
from tests.harness.processes import wait_until
from tests.harness.registration import register
from tests.harness.webhook import Webhook
from webhook.config.catalog import CONFIG_MAP, KINDS, find_kind
from webhook.config.policy_file import DEFAULT_POLICY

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
    policy_file: Path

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
        """Cluster-wide state for the length of a `with` block. An object stands in for its namesake."""
        with ExitStack() as cleanup:
            for obj in objects:
                if namespace := obj["metadata"].get("namespace"):
                    self.plane.create_namespace(namespace)
                if (namesake := self.admin.get(obj)).ok:
                    self._remove([obj])
                    cleanup.callback(self._add, [_as_new(namesake.body)])
            cleanup.callback(self._remove, objects)
            self._add(objects)
            yield

    @contextmanager
    def with_policy(self, policy):
        """Swaps the policy file's contents for the length of a `with` block. None leaves it as it is."""
        if policy is None:
            yield
            return
        before = self.policy_file.read_text()
        try:
            # The comment makes it a change even if the policy is the same.
            self._load_policy(f"# For one test\n{yaml.safe_dump(policy)}")
            yield
        finally:
            self._load_policy(before)

    @contextmanager
    def without(self, groups):
        """The API server serves none of these groups for the length of a `with` block."""
        watched = [kind for kind in KINDS if kind.group in groups and self._is_in(kind, "watching")]
        try:
            with self.plane.not_serving(groups):
                self._wait_for_state(watched, "not_installed")
                yield
        finally:
            self._wait_for_state(watched, "watching")

    def wait_until_seen(self, objects):
        """Returns once gangkeeper's caches have these stored objects, each with its status."""
        with_status = {kind_of(obj): obj for obj in objects if "status" in obj and kind_of(obj)}
        # A status write changes no count. But a watch keeps its order, so a later object shows that it came.
        markers = [self._create_marker(obj) for obj in with_status.values()]
        self._wait_for_counts(objects)
        if markers:
            self._remove(markers)

    def _create_marker(self, obj):
        metadata = {"name": "marker", "labels": obj["metadata"].get("labels", {})}
        namespace = self.plane.create_namespace("markers", {MODE_LABEL: "ignore"})
        return self.admin.create(obj | {"metadata": metadata}, namespace).check()

    def _add(self, objects):
        for obj in objects:
            self.admin.seed(obj)
        self.wait_until_seen(objects)
        self._wait_for_classes(objects, exist=True)

    def _remove(self, objects):
        for obj in objects:
            response = self.admin.delete(obj)
            assert response.ok or response.status == 404, response.message
        self._wait_for_counts(objects)
        self._wait_for_classes(objects, exist=False)

    def _wait_for_counts(self, objects):
        for kind, obj in {kind_of(obj): obj for obj in objects if kind_of(obj)}.items():
            scopes = [{"labelSelector": kind.label_selector}]
            if kind is CONFIG_MAP:
                scopes = [
                    {"fieldSelector": f"metadata.namespace={namespace},metadata.name={name}"}
                    for namespace, name in DEFAULT_POLICY.config_maps.values()
                ]
            path = self.admin.collection_path(obj["apiVersion"], obj["kind"])
            paths = [f"{path}?{urlencode(scope)}" for scope in scopes]

            def agree(kind=kind, paths=paths):
                lists = (self.admin.request("GET", path, accept=METADATA_ONLY).check() for path in paths)
                stored = sum(len(each["items"] or []) for each in lists)
                return self.webhook.metric("gangkeeper_cache_objects", kind=kind.resource) == stored

            wait_until(agree, f"gangkeeper to see every {kind.resource}", timeout=20)

    def _wait_for_classes(self, objects, exist):
        """The API server resolves a pod's class from a cache of its own."""
        for name in (obj["metadata"]["name"] for obj in objects if obj["kind"] == "PriorityClass"):
            spec = {"priorityClassName": name, "containers": [{"name": "main", "image": "busybox"}]}
            pod = ref("v1", "Pod", "class-probe") | {"spec": spec}
            wait_until(lambda pod=pod: self.admin.create(pod, dry_run=True).ok == exist, f"class {name}")

    def _is_in(self, kind, state):
        return self.webhook.metric("gangkeeper_cache_state", kind=kind.resource, state=state) == 1

    def _wait_for_state(self, kinds, state):
        wait_until(lambda: all(self._is_in(kind, state) for kind in kinds), f"{kinds} to be {state}")

    def _load_policy(self, text):
        def reloads(**labels):
            return self.webhook.metric("gangkeeper_reloads_total", file="policy", **labels)

        tried, failed = reloads(), reloads(result="failed")
        # By renaming, so that the server never reads half of it.
        draft = self.policy_file.with_suffix(".draft")
        draft.write_text(text)
        draft.replace(self.policy_file)
        wait_until(lambda: reloads() > tried, "gangkeeper to read the policy", timeout=20)
        assert reloads(result="failed") == failed, f"gangkeeper refused the policy: {text}"


def kind_of(obj):
    """The object's entry in gangkeeper's registry, or None for a kind that it doesn't watch."""
    kind = find_kind(obj["apiVersion"].rpartition("/")[0], obj["kind"])
    return kind if kind and kind.is_watched else None


def _as_new(stored):
    kept = ("name", "namespace", "labels", "annotations")
    return stored | {"metadata": {key: value for key, value in stored["metadata"].items() if key in kept}}


@contextmanager
def running_cluster(plane, config=None):
    for obj in read_objects(CLUSTER_OBJECTS):
        plane.admin.seed(obj)
    if config is None:
        config = plane.directory / "policy.yaml"
        config.write_text("{}")
    with Webhook(plane, config=config) as webhook:
        register(plane, webhook.port, webhook.ca)
        yield Cluster(plane, webhook, Path(config))
