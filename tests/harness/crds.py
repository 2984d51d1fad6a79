"""CustomResourceDefinitions: the projects' real ones where they are at hand, else minimal stand-ins."""

import json
from typing import NamedTuple

from tests.harness import ROOT

REAL_CRDS = ROOT.parent / "shared" / "upstream" / "crds"


class Kind(NamedTuple):
    group: str
    kind: str
    versions: tuple[str, ...]  # the first is the one stored
    scope: str = "Namespaced"
    status: bool = True
    defaults: dict | None = None  # by path below spec; "[]" steps into a list

    @property
    def plural(self):
        return self.kind.lower() + ("es" if self.kind.endswith("s") else "s")

    @property
    def name(self):
        return f"{self.plural}.{self.group}"


KUEUE = ("v1beta2", "v1beta1")
RAY = ("v1", "v1alpha1")
LWS_DEFAULTS = {
    "replicas": 1,
    "startupPolicy": "LeaderCreated",
    "leaderWorkerTemplate.size": 1,
}
MPI_DEFAULTS = {"launcherCreationPolicy": "AtStartup", "runLauncherAsWorker": False, "slotsPerWorker": 1}

KINDS = (
    Kind("batch.volcano.sh", "Job", ("v1alpha1",), defaults={"maxRetry": 3, "queue": "default"}),
    Kind("scheduling.volcano.sh", "PodGroup", ("v1beta1",), status=False, defaults={"queue": "default"}),
    Kind("scheduling.volcano.sh", "Queue", ("v1beta1",), "Cluster", defaults={"weight": 1}),
    Kind("scheduling.x-k8s.io", "PodGroup", ("v1alpha1",)),
    Kind("kueue.x-k8s.io", "ClusterQueue", KUEUE, "Cluster", defaults={"stopPolicy": "None"}),
    Kind("kueue.x-k8s.io", "Cohort", KUEUE, "Cluster"),
    Kind("kueue.x-k8s.io", "LocalQueue", KUEUE, defaults={"stopPolicy": "None"}),
    Kind("kueue.x-k8s.io", "ResourceFlavor", KUEUE, "Cluster", status=False),
    Kind("kueue.x-k8s.io", "Workload", KUEUE, defaults={"active": True, "podSets.[].count": 1}),
    Kind("kueue.x-k8s.io", "WorkloadPriorityClass", KUEUE, "Cluster", status=False),
    Kind("kubeflow.org", "MPIJob", ("v2beta1",), defaults=MPI_DEFAULTS),
    Kind("kubeflow.org", "JAXJob", ("v1",)),
    Kind("kubeflow.org", "PaddleJob", ("v1",)),
    Kind("kubeflow.org", "PyTorchJob", ("v1",)),
    Kind("kubeflow.org", "TFJob", ("v1",)),
    Kind("kubeflow.org", "XGBoostJob", ("v1",)),
    Kind("trainer.kubeflow.org", "ClusterTrainingRuntime", ("v1alpha1",), "Cluster", status=False),
    Kind("trainer.kubeflow.org", "TrainingRuntime", ("v1alpha1",), status=False),
    Kind("trainer.kubeflow.org", "TrainJob", ("v1alpha1",)),
    Kind("jobset.x-k8s.io", "JobSet", ("v1alpha2",), defaults={"replicatedJobs.[].replicas": 1}),
    Kind("leaderworkerset.x-k8s.io", "LeaderWorkerSet", ("v1",), defaults=LWS_DEFAULTS),
    Kind("ray.io", "RayCluster", RAY),
    Kind("ray.io", "RayJob", RAY),
    Kind("sparkoperator.k8s.io", "SparkApplication", ("v1beta2",)),
    Kind("cert-manager.io", "Certificate", ("v1",)),
    Kind("cert-manager.io", "Issuer", ("v1",)),
)
BY_NAME = {kind.name: kind for kind in KINDS}

SCHEMA_TYPES = {bool: "boolean", int: "integer", str: "string"}
ANY_OBJECT = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


def definition(name):
    if REAL_CRDS.is_dir():
        return json.loads((REAL_CRDS / f"{name}.json").read_text())
    return minimal_definition(name)


def minimal_definition(name):
    kind = BY_NAME[name]
    schema = dict(ANY_OBJECT)
    for path, value in (kind.defaults or {}).items():
        schema = _with_default(schema, ["spec", *path.split(".")], value)
    versions = [
        {
            "name": version,
            "served": True,
            "storage": version == kind.versions[0],
            "schema": {"openAPIV3Schema": schema},
            "subresources": {"status": {}} if kind.status else {},
        }
        for version in kind.versions
    ]
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        # The API server requires this of any group under k8s.io.
        "metadata": {"name": name, "annotations": {"api-approved.kubernetes.io": "unapproved, for tests"}},
        "spec": {
            "group": kind.group,
            "scope": kind.scope,
            "names": {"kind": kind.kind, "plural": kind.plural},
            "versions": versions,
        },
    }


def _with_default(schema, path, value):
    if not path:
        return {"type": SCHEMA_TYPES[type(value)], "default": value}
    step, *rest = path
    if step == "[]":
        return {"type": "array", "items": _with_default(schema.get("items", ANY_OBJECT), rest, value)}
    properties = schema.get("properties", {})
    child = _with_default(properties.get(step, ANY_OBJECT), rest, value)
    return schema | {"properties": properties | {step: child}}
