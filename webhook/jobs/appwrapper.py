"""AppWrapper: any objects, which Kueue admits together."""

from collections.abc import Iterator
from itertools import islice

from webhook.jobs.common import is_managed_elsewhere
from webhook.jobs.templates import read_template
from webhook.model.fields import Json, count, items, mapping, nested, text
from webhook.model.minimum import product
from webhook.model.paths import edit_path, value_at
from webhook.model.place import Content, Place
from webhook.model.record import Kind, Meta
from webhook.model.shape import Role, first_class
from webhook.model.wrapper import Wrapper

# AppWrapper's own webhook refuses more.
_MAX_POD_SETS = 8

DeclaredPods = tuple[str, int | None]
"""The path from a component to a pod template, and the number of pods that Kueue counts for it."""


def _components(obj: Json) -> Iterator[tuple[str, Json]]:
    for index, component in items(mapping(obj, "spec"), "components"):
        yield f"spec.components[{index}].", component


def _contents(obj: Json) -> Iterator[Content]:
    for at, component in _components(obj):
        yield Content(mapping(component, "template"), Place(f"{at}template.spec", f"{at}template.metadata"))


def _replicated(holder: Json, path: str) -> DeclaredPods:
    return f"{path}template", count(holder, "replicas", 1)


def _job_pods(spec: Json) -> int | None:
    parallelism = count(spec, "parallelism", 1)
    completions = count(spec, "completions", parallelism)
    return None if parallelism is None or completions is None else min(parallelism, completions)


def _ray_pod_sets(cluster: Json, path: str) -> Iterator[DeclaredPods]:
    """AppWrapper counts neither `numOfHosts` nor a RayJob's submitter."""
    yield f"{path}headGroupSpec.template", 1
    for index, group in items(cluster, "workerGroupSpecs"):
        yield _replicated(group, f"{path}workerGroupSpecs[{index}].")


def _inferred_pod_sets(obj: Json) -> Iterator[DeclaredPods]:
    """For the kinds that AppWrapper knows. Any other has only those that its component declares."""
    spec, at = mapping(obj, "spec"), "template.spec."
    match text(obj, "apiVersion"), text(obj, "kind"):
        case "v1", "Pod":
            yield "template", 1
        case "apps/v1", "Deployment" | "StatefulSet":
            yield _replicated(spec, at)
        case "batch/v1", "Job":
            yield f"{at}template", _job_pods(spec)
        case "jobset.x-k8s.io/v1alpha2", "JobSet":
            for index, job in items(spec, "replicatedJobs"):
                pods = product(_job_pods(nested(job, "template", "spec")), count(job, "replicas", 1))
                yield f"{at}replicatedJobs[{index}].template.spec.template", pods
        case "kubeflow.org/v1", "PyTorchJob":
            for role in ("Master", "Worker"):
                yield _replicated(
                    nested(spec, "pytorchReplicaSpecs", role), f"{at}pytorchReplicaSpecs.{role}."
                )
        case "ray.io/v1", "RayCluster":
            yield from _ray_pod_sets(spec, at)
        case "ray.io/v1", "RayJob":
            yield from _ray_pod_sets(mapping(spec, "rayClusterSpec"), f"{at}rayClusterSpec.")


def _pod_sets(obj: Json) -> Iterator[Role]:
    for at, component in _components(obj):
        declared = {text(each, "path"): count(each, "replicas", 1) for _, each in items(component, "podSets")}
        for path, pods in declared.items() or _inferred_pod_sets(mapping(component, "template")):
            written = value_at(component, edit_path(path))
            if path and isinstance(written, dict):
                yield Role(name="", template=read_template(written, f"{at}{path}."), count=pods, most=pods)


def _read(obj: Json, meta: Meta) -> Wrapper:
    roles = tuple(islice(_pod_sets(obj), _MAX_POD_SETS))
    return Wrapper(
        meta=meta,
        roles=roles,
        marks=meta.marks,
        queueing_class=first_class(roles),
        runs_elsewhere=is_managed_elsewhere(mapping(obj, "spec")),
        queued_whole=True,
        may_set_scheduler=True,
    )


APP_WRAPPER = Kind(
    group="workload.codeflare.dev",
    name="AppWrapper",
    plural="appwrappers",
    short_names=("aw",),
    versions=("v1beta2",),
    read=_read,
    checked=("spec.managedBy", "spec.components[].template", "spec.components[].podSets"),
    contents=_contents,
    pod_marks=("workload.codeflare.dev/",),
)
