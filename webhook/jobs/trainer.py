"""Kubeflow Trainer's TrainJob, whose roles and group policy are in the runtime that it names."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from webhook.jobs import jobset
from webhook.jobs.common import NO_GROUP, fixed, kueue_queue, present, product, requests_of
from webhook.model.fields import Json, count, items, label, mapping, nested, text
from webhook.model.gang import Job, Operator, pod_total
from webhook.model.record import Key, Kind, Meta, QueueRef, Record, Scheduler
from webhook.model.role import Role
from webhook.model.size import read_size
from webhook.model.view import Gap
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.templates import read_marks, read_template
from webhook.schedulers.volcano import QUEUE_NAME, VOLCANO

_STEP = label("trainer.kubeflow.org/trainjob-ancestor-step")
_OPERATOR = Operator(
    groups_for=(VOLCANO, COSCHEDULING),
    overwrites_group=True,
    group_class_from="last role",
    start_order_fix="use a runtime without dependsOn, or without podGroupPolicy",
)
# Findings are reported on the TrainJob, so a field of its runtime says that it is one.
_RUNTIME = "runtime.spec.template."
_NODE = "node"


class _Step(Struct, frozen=True, gc=False):
    """One of a runtime's replicated jobs."""

    role: Role
    replicas: int | None
    takes_nodes: bool
    takes_resources: bool
    sizing: Json
    """The part of its pod spec that decides its size."""


class Runtime(Record, frozen=True, kw_only=True):
    scheduler: Scheduler | None
    queue: QueueRef | None
    steps: tuple[_Step, ...]
    launcher_is_node: bool


class TrainJob(Job, frozen=True, kw_only=True):
    runtime: Key | None
    nodes: int | None
    node_resources: Json

    def resolved(self, get: Callable[[Key], Record | Gap]) -> Job:
        runtime = get(self.runtime) if self.runtime else None
        if not isinstance(runtime, Runtime):
            return self
        counted = [(self._role(step, runtime), self._pods(step, runtime)) for step in runtime.steps]
        job = replace(self, roles=tuple(role for role, _ in counted))
        if runtime.scheduler is None:
            return replace(job, queues=present(self.meta.marks.queue(VOLCANO)) + kueue_queue(self.meta.marks))
        return replace(
            job,
            operator=_OPERATOR,
            scheduler=runtime.scheduler,
            # The operator counts one Job of each step, whatever its `replicas`.
            minimum=fixed(pod_total(pods for _, pods in counted)),
            reserves=requests_of(counted),
            queues=self.queues if self.queue(VOLCANO) else present(runtime.queue) + self.queues,
        )

    def _pods(self, step: _Step, runtime: Runtime) -> int | None:
        if self.nodes is None or not step.takes_nodes:
            return step.role.count
        return max(self.nodes - 1, 1) if runtime.launcher_is_node else self.nodes

    def _role(self, step: _Step, runtime: Runtime) -> Role:
        pods, template = product(self._pods(step, runtime), step.replicas), step.role.template
        if self.node_resources and step.takes_resources:
            containers = [self._resized(container) for _, container in items(step.sizing, "containers")]
            template = replace(template, size=read_size({**step.sizing, "containers": containers}))
        return replace(step.role, template=template, count=pods, ceiling=pods)

    def _resized(self, container: Json) -> Json:
        if text(container, "name") != _NODE:
            return container
        return {
            "resources": {
                side: nested(container, "resources", side) | mapping(self.node_resources, side)
                for side in ("requests", "limits")
            }
        }


def _sizing(spec: Json) -> Json:
    sizing = {key: spec.get(key) for key in ("resources", "overhead", "activeDeadlineSeconds")}
    for key in ("containers", "initContainers"):
        sizing[key] = [
            {field: container.get(field) for field in ("name", "resources", "restartPolicy")}
            for _, container in items(spec, key)
        ]
    return sizing


def _read_runtime(obj: Json, meta: Meta) -> Runtime:
    spec = mapping(obj, "spec")
    ml_policy, group_policy = mapping(spec, "mlPolicy"), mapping(spec, "podGroupPolicy")
    is_mpi = isinstance(ml_policy.get("mpi"), dict)
    launcher_is_node = mapping(ml_policy, "mpi").get("runLauncherAsNode") is True
    steps = []
    for replicated, path, waits_for in jobset.replicated_jobs(
        nested(spec, "template", "spec"), f"{_RUNTIME}spec."
    ):
        name, job = text(replicated, "name"), mapping(replicated, "template")
        is_trainer, pod = _STEP.text(job) == "trainer", nested(job, "spec", "template")
        if is_trainer and ml_policy:
            pods = count(ml_policy, "numNodes", 1)
        else:
            pods = count(mapping(job, "spec"), "parallelism", 1)
        template = read_template(pod, f"{path}template.spec.template.")
        steps.append(
            _Step(
                role=Role(name=name, template=template, count=pods, ceiling=pods, waits_for=waits_for),
                replicas=count(replicated, "replicas", 1),
                takes_nodes=name == _NODE if is_mpi else is_trainer,
                takes_resources=is_trainer or (launcher_is_node and name == _NODE),
                sizing=_sizing(mapping(pod, "spec")),
            )
        )
    return Runtime(
        meta=meta,
        scheduler=next(
            (each for each in (VOLCANO, COSCHEDULING) if isinstance(group_policy.get(each.name), dict)), None
        ),
        queue=read_marks(nested(spec, "template", "metadata"), f"{_RUNTIME}metadata.").queue(VOLCANO),
        steps=tuple(steps),
        launcher_is_node=launcher_is_node,
    )


def _read_queue(spec: Json) -> QueueRef | None:
    """The last runtime patch wins. Before Trainer 2.2 the queue was in `spec.annotations`."""
    queue = read_marks(spec, "spec.").queue(VOLCANO)
    for index, patch in items(spec, "runtimePatches"):
        metadata = nested(patch, "trainingRuntimeSpec", "template", "metadata")
        path = f"spec.runtimePatches[{index}].trainingRuntimeSpec.template.metadata."
        queue = read_marks(metadata, path).queue(VOLCANO) or queue
    return queue


def _runtime_key(reference: Json, namespace: str) -> Key | None:
    name = text(reference, "name")
    if not name or text(reference, "apiGroup") not in ("", _RUNTIME_KIND.group):
        return None
    if text(reference, "kind") == _RUNTIME_KIND.name:
        return _RUNTIME_KIND, namespace, name
    return _CLUSTER_RUNTIME_KIND, "", name


def _read_job(obj: Json, meta: Meta) -> TrainJob:
    spec = mapping(obj, "spec")
    return TrainJob(
        meta=meta,
        operator=NO_GROUP,
        runtime=_runtime_key(mapping(spec, "runtimeRef"), meta.namespace),
        nodes=count(mapping(spec, "trainer"), "numNodes", None),
        node_resources=nested(spec, "trainer", "resourcesPerNode"),
        queues=present(_read_queue(spec)) + kueue_queue(meta.marks),
        queue_field=QUEUE_NAME.field("spec.runtimePatches[].trainingRuntimeSpec.template."),
        workload_class=meta.marks.workload_class,
        group_names=(meta.name,),
    )


_RUNTIME_KIND = Kind(
    group="trainer.kubeflow.org",
    name="TrainingRuntime",
    plural="trainingruntimes",
    versions=("v1alpha1",),
    read=_read_runtime,
)
_CLUSTER_RUNTIME_KIND = replace(
    _RUNTIME_KIND, name="ClusterTrainingRuntime", plural="clustertrainingruntimes", namespaced=False
)
KINDS = (
    Kind(
        group="trainer.kubeflow.org",
        name="TrainJob",
        plural="trainjobs",
        versions=("v1alpha1",),
        read=_read_job,
        checked=(
            "spec.runtimeRef",
            "spec.trainer.numNodes",
            "spec.trainer.resourcesPerNode",
            f"spec.annotations[{QUEUE_NAME.key}]",
            QUEUE_NAME.field("spec.runtimePatches[].trainingRuntimeSpec.template."),
        ),
        borrows_role_class=True,
        pod_marks=("trainer.kubeflow.org/", *jobset.POD_MARKS),
    ),
    _RUNTIME_KIND,
    _CLUSTER_RUNTIME_KIND,
)
