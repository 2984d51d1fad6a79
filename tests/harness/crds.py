"""CustomResourceDefinitions: the projects' real ones where they are at hand, else minimal stand-ins."""

import json
from functools import cache
from typing import NamedTuple

from tests.harness import ROOT

REAL_CRDS = {path.stem: path for path in sorted(ROOT.parent.glob("shared/upstream/crds*/*.json"))}
"""By name. There may be none, and they may be of kinds that have no stand-in below."""


class Kind(NamedTuple):
    group: str
    kind: str
    versions: tuple[str, ...]  # the first is the one stored
    scope: str = "Namespaced"
    status: bool = True
    defaults: dict | None = None  # by path below spec; "[]" steps into a list

    @property
    def plural(self):
        singular = self.kind.lower()
        if singular.endswith("y") and not singular.endswith("ay"):
            return f"{singular[:-1]}ies"
        return singular + ("es" if singular.endswith("s") else "s")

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
CRON_DEFAULTS = {"jobTemplate.spec.maxRetry": 3, "jobTemplate.spec.queue": "default", "suspend": False}

KINDS = (
    Kind("batch.volcano.sh", "CronJob", ("v1alpha1",), defaults=CRON_DEFAULTS),
    Kind("batch.volcano.sh", "Job", ("v1alpha1",), defaults={"maxRetry": 3, "queue": "default"}),
    Kind("scheduling.volcano.sh", "PodGroup", ("v1beta1",), status=False, defaults={"queue": "default"}),
    Kind("scheduling.volcano.sh", "Queue", ("v1beta1",), "Cluster", defaults={"weight": 1}),
    Kind("topology.volcano.sh", "HyperNode", ("v1alpha1",), "Cluster"),
    Kind("scheduling.x-k8s.io", "PodGroup", ("v1alpha1",)),
    Kind("scheduling.run.ai", "PodGroup", ("v2alpha2",)),
    Kind("scheduling.run.ai", "Queue", ("v2",), "Cluster"),
    Kind("kai.scheduler", "Topology", ("v1alpha1",), "Cluster", status=False),
    Kind("kueue.x-k8s.io", "AdmissionCheck", KUEUE, "Cluster"),
    Kind("kueue.x-k8s.io", "ClusterQueue", KUEUE, "Cluster", defaults={"stopPolicy": "None"}),
    Kind("kueue.x-k8s.io", "Cohort", KUEUE, "Cluster"),
    Kind("kueue.x-k8s.io", "LocalQueue", KUEUE, defaults={"stopPolicy": "None"}),
    Kind("kueue.x-k8s.io", "ResourceFlavor", KUEUE, "Cluster", status=False),
    Kind("kueue.x-k8s.io", "Topology", KUEUE, "Cluster", status=False),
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
    Kind("ray.io", "RayCronJob", ("v1",)),
    Kind("ray.io", "RayJob", RAY),
    Kind("ray.io", "RayService", RAY),
    Kind("sparkoperator.k8s.io", "ScheduledSparkApplication", ("v1beta2",)),
    Kind("sparkoperator.k8s.io", "SparkApplication", ("v1beta2",)),
    Kind("workload.codeflare.dev", "AppWrapper", ("v1beta2",)),
    Kind("karpenter.sh", "NodeClaim", ("v1",), "Cluster"),
    Kind("karpenter.sh", "NodeOverlay", ("v1alpha1",), "Cluster"),
    Kind("karpenter.sh", "NodePool", ("v1",), "Cluster"),
    Kind("autoscaling.x-k8s.io", "ProvisioningRequest", ("v1", "v1beta1")),
    Kind("resource.nvidia.com", "ComputeDomain", ("v1beta1",)),
    Kind("cert-manager.io", "Certificate", ("v1",)),
    Kind("cert-manager.io", "Issuer", ("v1",)),
)
MONITORING = tuple(
    Kind("monitoring.coreos.com", kind, ("v1",))
    for kind in ("PodMonitor", "PrometheusRule", "ServiceMonitor")
)
BY_NAME = {kind.name: kind for kind in (*KINDS, *MONITORING)}
NAMES = tuple(BY_NAME | REAL_CRDS)

JOB_SETS = "jobsets.jobset.x-k8s.io"
MESSAGE_PATTERNS = "spec.failurePolicy.rules.[].onJobFailureMessagePatterns"
"""gangkeeper looks for this field in JobSet's schema."""

SCHEMA_TYPES = {bool: "boolean", int: "integer", str: "string"}
ANY_OBJECT = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


def definition(name):
    return json.loads(REAL_CRDS[name].read_text()) if name in REAL_CRDS else minimal_definition(name)


def job_set_definition(release):
    """JobSet's definition, as far as gangkeeper reads it, in a release such as `v0.9.1`."""
    made = minimal_definition(JOB_SETS)
    if [int(number) for number in release.removeprefix("v").split(".")[:2]] < [0, 10]:
        strings = {"type": "array", "items": {"type": "string"}}
        fields = {"name": strings["items"], "action": strings["items"], "onJobFailureReasons": strings}
        rule_path, schema = MESSAGE_PATTERNS.split(".")[:-1], made["spec"]["versions"][0]["schema"]
        rule = {"type": "object", "properties": fields}
        schema["openAPIV3Schema"] = _with_field(schema["openAPIV3Schema"], rule_path, rule)
    return made


def with_defaults(obj):
    """The object with the defaults that its CRD's schema gives it. Other kinds come back unchanged."""
    return _defaulted(obj, _schema(obj["apiVersion"], obj["kind"]))


@cache
def _schema(api_version, kind):
    group, _, version = api_version.rpartition("/")
    specs = (definition(name)["spec"] for name in NAMES if name.partition(".")[2] == group)
    versions = (each for spec in specs if spec["names"]["kind"] == kind for each in spec["versions"])
    return next((each["schema"]["openAPIV3Schema"] for each in versions if each["name"] == version), {})


def _defaulted(value, schema):
    if isinstance(value, list):
        return [_defaulted(item, schema.get("items", {})) for item in value]
    if not isinstance(value, dict):
        return value
    fields, other = schema.get("properties", {}), schema.get("additionalProperties")
    other = other if isinstance(other, dict) else {}
    defaults = {key: field["default"] for key, field in fields.items() if "default" in field}
    return {key: _defaulted(item, fields.get(key, other)) for key, item in (defaults | value).items()}


def minimal_definition(name):
    kind = BY_NAME[name]
    schema = dict(ANY_OBJECT)
    for path, value in (kind.defaults or {}).items():
        schema = _with_field(
            schema, ["spec", *path.split(".")], {"type": SCHEMA_TYPES[type(value)], "default": value}
        )
    if kind.kind == "JobSet":
        schema = _with_field(
            schema, MESSAGE_PATTERNS.split("."), {"type": "array", "items": {"type": "string"}}
        )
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


def _with_field(schema, path, field):
    if not path:
        return field
    step, *rest = path
    if step == "[]":
        return {"type": "array", "items": _with_field(schema.get("items", ANY_OBJECT), rest, field)}
    properties = schema.get("properties", {})
    child = _with_field(properties.get(step, ANY_OBJECT), rest, field)
    return schema | {"properties": properties | {step: child}}
