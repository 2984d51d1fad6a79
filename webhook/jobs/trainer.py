"""Kubeflow Trainer's TrainJob, whose roles and group policy are in the runtime that it names."""

from msgspec import Struct
from msgspec.structs import replace

from webhook.jobs import jobset
from webhook.jobs.common import is_managed_elsewhere, with_marks
from webhook.jobs.templates import MARK_KEYS, read_marks
from webhook.model.fields import Json, count, items, label, mapping, nested, text
from webhook.model.marks import Marks
from webhook.model.minimum import default_minimum, pod_total, product
from webhook.model.needs import UNKNOWN_NEEDS, overlaid
from webhook.model.pod_admission import Uses, read_uses
from webhook.model.quantity import Resources, total
from webhook.model.record import Key, Kind, Meta, Record
from webhook.model.shape import GroupRequest, JobShape, Role, first_class
from webhook.model.size import UNKNOWN_PARTS, Size, read_size
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, Value, guess
from webhook.plan.context import Context, DependentShape
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.kueue.keys import TOPOLOGY_KEYS
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.volcano.keys import QUEUE_NAME

_STEP = label("trainer.kubeflow.org/trainjob-ancestor-step")
# Findings are reported on the TrainJob, so a field of its runtime says that it is one.
_RUNTIME = "runtime.spec.template."
_RUNTIME_KEYS = (
    *(key.field("spec.template.") for key in MARK_KEYS),
    _STEP.field("spec.template.spec.replicatedJobs[].template."),
)
_PATCHED_JOBS = "spec.runtimePatches[].trainingRuntimeSpec.template.spec.replicatedJobs[]"
_PATCHED = f"{_PATCHED_JOBS}.template.spec.template"
_PLACING = ("nodeSelector", "affinity", "tolerations")
_OVERRIDES = ("podTemplateOverrides", "podSpecOverrides")
# Of one role. Each manager has one patch, and a job has two or three managers.
_MAX_PATCHES = 8
_NODE = "node"
_OUR_PATCH = {"manager": "gangkeeper.io/default-queue"}
# The CRD allows 16, and Kueue may add one after us.
_FULL_PATCH_LIST = 15
_START_TOGETHER = "use a runtime without dependsOn, or without podGroupPolicy"
_IF_MERGED = guess("This applies from Trainer 2.3.")


class _Step(Struct, frozen=True, gc=False):
    """One of a runtime's replicated jobs."""

    role: Role
    pods: int | None
    """Of one of its Jobs, as the operator counts them."""
    takes_nodes: bool
    """`numNodes` sets its number of pods."""
    sizing: Json | None
    """If `resourcesPerNode` applies to it: the part of its pod spec that decides its size."""


class _Patch(Struct, frozen=True, gc=False):
    """What a TrainJob says of where one role's pods go, and of what they use."""

    path: str
    spec: Json
    marks: Marks
    uses: Uses
    account_is_set: bool
    volumes: frozenset[str]

    def over(self, uses: Uses) -> Uses:
        account = (self.uses if self.account_is_set else uses).service_account
        kept = (claim for claim in uses.claims if claim.volume not in self.volumes)
        return Uses(account, uses.runtime_class, (*kept, *self.uses.claims))


class Runtime(Record, frozen=True, kw_only=True):
    scheduler: str
    """The one that its `podGroupPolicy` names, if any."""
    marks: Marks
    """Those of its JobSet."""
    steps: tuple[_Step, ...]
    launcher_is_node: bool
    changed: str
    """When it was last written, or blank if it doesn't say."""


class TrainJob(DependentShape, frozen=True, kw_only=True):
    runtime: Key | None
    nodes: int | None
    node_resources: Json
    takes_patch: bool
    patches: dict[str, list[_Patch]] | None
    """By role. None if it has overrides in the form of before Trainer 2.2, which we don't read."""

    def resolved(self, context: Context) -> JobShape:
        runtime = context.lookups.find(self.runtime, Runtime) if self.runtime else None
        if runtime is None or runtime.meta.too_large:
            return self
        # Trainer 2.3 keeps a copy for each job, and no release rebuilds a job that runs.
        is_new = context.creating and context.meta.key == self.meta.key
        if not is_new and self.created and runtime.changed > self.created:
            return self
        counts = [self._pods(step, runtime) for step in runtime.steps]
        roles = tuple(self._role(step, pods) for step, pods in zip(runtime.steps, counts, strict=True))
        job = replace(
            self,
            roles=roles,
            child_marks={**runtime.marks, **self.child_marks},
            queueing_class=first_class(roles),
            basis=Basis((runtime.meta.key,)),
        )
        if not runtime.scheduler:
            return job
        certain = total(
            (role.template.size.requests, pods or 0) for role, pods in zip(roles, counts, strict=True)
        )
        merged = total(
            (self._size(step, True).requests, pods or 0)
            for step, pods in zip(runtime.steps, counts, strict=True)
        )
        group = GroupRequest(
            scheduler=runtime.scheduler,
            # The operator counts one Job of each step, whatever its `replicas`.
            minimum=default_minimum(pod_total(counts)),
            names=(self.meta.name,),
            reserved=Value(merged, "", False, CERTAIN if merged == certain else _IF_MERGED),
            queue=job.child_marks.get(QUEUE_NAME),
            queue_field=QUEUE_NAME.field("spec.runtimePatches[].trainingRuntimeSpec.template."),
            queue_item=_OUR_PATCH if self.takes_patch else None,
            priority_class=first_class(reversed(roles)),
        )
        return replace(job, group=group)

    def _pods(self, step: _Step, runtime: Runtime) -> int | None:
        if self.nodes is None or not step.takes_nodes:
            return step.pods
        return max(self.nodes - 1, 1) if runtime.launcher_is_node else self.nodes

    def _role(self, step: _Step, pods: int | None) -> Role:
        """Its size is the least that any release of Trainer would give it."""
        role, merged, replaced = step.role, self._size(step, True), self._size(step, False)
        size = replace(
            replaced,
            requests=_lower(merged.requests, replaced.requests),
            limits=_lower(merged.limits, replaced.limits),
            # What a LimitRange would add then depends on the release too.
            parts=replaced.parts if merged == replaced else UNKNOWN_PARTS,
        )
        controller = role.controller and replace(role.controller, pods=pods)
        replicas = Value(pods, "spec.trainer.numNodes") if step.takes_nodes else role.replicas
        count = product(pods, controller.copies if controller else 1)
        template = replace(self._patched(role), size=size)
        if self.node_resources and step.sizing:
            template = replace(template, size_field="spec.trainer.resourcesPerNode")
        return replace(
            role, template=template, count=count, most=count, replicas=replicas, controller=controller
        )

    def _patched(self, role: Role) -> Template:
        template = role.template
        if self.patches is None:
            return replace(template, needs=UNKNOWN_NEEDS, uses=Uses(None, template.uses.runtime_class))
        for patch in self.patches.get(role.name, ()):
            needs = overlaid(template.needs, patch.spec, f"{patch.path}spec.", {})
            template = replace(with_marks(template, patch.marks), needs=needs, uses=patch.over(template.uses))
        return template

    def _size(self, step: _Step, merged: bool) -> Size:
        """`resourcesPerNode` replaces the runtime's resources up to Trainer 2.2, and is merged in later."""
        if not (self.node_resources and step.sizing):
            return step.role.template.size
        containers = [container for _, container in items(step.sizing, "containers")]
        for index, container in enumerate(containers):
            if text(container, "name") == _NODE:
                base = mapping(container, "resources") if merged else {}
                sides = {
                    side: mapping(base, side) | mapping(self.node_resources, side)
                    for side in ("requests", "limits")
                }
                containers[index] = {"resources": sides}
                break
        return read_size({**step.sizing, "containers": containers})


def _lower(one: Resources, other: Resources) -> Resources:
    return {name: min(amount, other[name]) for name, amount in one.items() if name in other}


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
    steps, resized = [], 0
    for job, role in jobset.replicated_jobs(mapping(spec, "template"), _RUNTIME, _START_TOGETHER):
        is_trainer = _STEP.text(job) == "trainer"
        # A runtime has one trainer step, and under MPI one more that counts as a node.
        takes_resources = resized < 2 and (is_trainer or (launcher_is_node and role.name == _NODE))
        resized += takes_resources
        own_pods = count(mapping(job, "spec"), "parallelism", 1)
        steps.append(
            _Step(
                role=role,
                pods=count(ml_policy, "numNodes", 1) if is_trainer and ml_policy else own_pods,
                takes_nodes=role.name == _NODE if is_mpi else is_trainer,
                sizing=_sizing(nested(job, "spec", "template", "spec")) if takes_resources else None,
            )
        )
    named = (each.name for each in (VOLCANO, COSCHEDULING) if isinstance(group_policy.get(each.name), dict))
    return Runtime(
        meta=meta,
        scheduler=next(named, ""),
        marks=read_marks(nested(spec, "template", "metadata"), f"{_RUNTIME}metadata."),
        steps=tuple(steps),
        launcher_is_node=launcher_is_node,
        changed=_last_written(mapping(obj, "metadata"), meta),
    )


def _last_written(metadata: Json, meta: Meta) -> str:
    writes = items(metadata, "managedFields") if meta.edited else ()
    return max([text(metadata, "creationTimestamp"), *(text(entry, "time") for _, entry in writes)])


def _read_job_set_marks(spec: Json) -> Marks:
    """The last runtime patch wins. Before Trainer 2.2 they were in `spec.labels` and `spec.annotations`."""
    marks = dict(read_marks(spec, "spec."))
    for index, patch in items(spec, "runtimePatches"):
        path = f"spec.runtimePatches[{index}].trainingRuntimeSpec.template.metadata."
        marks |= read_marks(nested(patch, "trainingRuntimeSpec", "template", "metadata"), path)
    return marks


def _read_patches(spec: Json) -> dict[str, list[_Patch]] | None:
    patches: dict[str, list[_Patch]] = {}
    for index, patch in items(spec, "runtimePatches"):
        for place, job in items(nested(patch, "trainingRuntimeSpec", "template", "spec"), "replicatedJobs"):
            path = f"{_PATCHED}.".replace("[]", f"[{index}]", 1).replace("[]", f"[{place}]", 1)
            pod = nested(job, "template", "spec", "template")
            marks = {key: mark for key in TOPOLOGY_KEYS if (mark := key.read(pod, path))}
            placing = {key: value for key, value in mapping(pod, "spec").items() if key in _PLACING}
            written = mapping(pod, "spec")
            volumes = frozenset(text(volume, "name") for _, volume in items(written, "volumes"))
            uses, has_account = read_uses(written, f"{path}spec."), bool(text(written, "serviceAccountName"))
            made = _Patch(path, placing, marks, uses, has_account, volumes)
            patches.setdefault(text(job, "name"), []).append(made)
    is_unread = any(map(spec.get, _OVERRIDES)) or any(len(each) > _MAX_PATCHES for each in patches.values())
    return None if is_unread else patches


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
        marks=meta.marks,
        runs_elsewhere=is_managed_elsewhere(spec),
        created=text(mapping(obj, "metadata"), "creationTimestamp"),
        runtime=_runtime_key(mapping(spec, "runtimeRef"), meta.namespace),
        nodes=count(mapping(spec, "trainer"), "numNodes", None),
        node_resources=nested(spec, "trainer", "resourcesPerNode"),
        patches=_read_patches(spec),
        child_marks=_read_job_set_marks(spec),
        takes_patch=len(items(spec, "runtimePatches")) < _FULL_PATCH_LIST,
    )


_RUNTIME_KIND = Kind(
    group="trainer.kubeflow.org",
    name="TrainingRuntime",
    plural="trainingruntimes",
    versions=("v1alpha1",),
    read=_read_runtime,
    checked=(
        "spec.mlPolicy",
        "spec.podGroupPolicy",
        *jobset.job_set_fields("spec.template."),
        *_RUNTIME_KEYS,
    ),
    templates=("spec.template.spec.replicatedJobs[].template.spec.template",),
    context_only=True,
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
            "spec.managedBy",
            "spec.trainer.numNodes",
            "spec.trainer.resourcesPerNode",
            f"{_PATCHED_JOBS}.name",
            *(f"{_PATCHED}.spec.{key}" for key in (*_PLACING, "serviceAccountName", "volumes")),
            *(key.field(f"{_PATCHED}.") for key in TOPOLOGY_KEYS),
            *(f"spec.{key.section}[{key.key}]" for key in MARK_KEYS),
            *(key.field("spec.runtimePatches[].trainingRuntimeSpec.template.") for key in MARK_KEYS),
        ),
        borrows_role_class=True,
        name_labels=jobset.NAME_LABELS,
        pod_marks=("trainer.kubeflow.org/", *jobset.POD_MARKS),
    ),
    _RUNTIME_KIND,
    _CLUSTER_RUNTIME_KIND,
)
