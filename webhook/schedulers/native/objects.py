"""The Workload and PodGroup of v1alpha1 (1.35), v1alpha2 (1.36), and v1alpha3 and v1beta1 (1.37)."""

from webhook.model.applied import was_applied
from webhook.model.claims import read_claim_refs
from webhook.model.cluster import read_class
from webhook.model.fields import Json, is_authored, items, mapping, nested, text, whole
from webhook.model.finding import INJECTED, PREEMPTION, Edit
from webhook.model.group import Group
from webhook.model.minimum import Minimum, read_minimum
from webhook.model.record import Kind, Meta
from webhook.model.shape import WholeJob, WholeJobConflict
from webhook.model.value import Value

SINCE_1_37 = ("v1beta1", "v1alpha3")
MADE_FOR_A_JOB = "made-for-a-job"
"""The tag of a PodGroup that Kubernetes 1.36 has made for an Indexed Job by itself."""
# Kubernetes allows four levels of composite groups.
_MAX_DEPTH = 4
_SUMMARY = "disrupt all pods"
_MODE = ("spec", "disruptionMode")


def job_tag(job_name: str) -> str:
    return f"{MADE_FOR_A_JOB}:{job_name}"


class PodGroup(Group, frozen=True, kw_only=True):
    topology_key: Value[str] | None = None
    """All of its pods go to nodes that have the same value of this label."""
    class_is_authored: bool = False
    """Otherwise its class is the global default that the API server filled in, or one that was injected."""
    has_preemption_policy: bool = False
    job_name: str = ""
    """Set if Kubernetes has made it for that Job by itself."""

    def tags(self) -> tuple[str, ...]:
        return (*super().tags(), *((MADE_FOR_A_JOB, job_tag(self.job_name)) if self.job_name else ()))


class Entry(Group, frozen=True, kw_only=True):
    """One of the groups that a Workload declares in 1.35, or one of its templates for groups since."""

    name: str


class Workload(Group, frozen=True, kw_only=True):
    entries: dict[str, Entry]
    """By name."""


def read_gang_minimum(holder: Json, path: str) -> Minimum | None:
    key = "policy" if "policy" in holder else "schedulingPolicy"
    return read_minimum(nested(holder, key, "gang"), "minCount", f"{path}{key}.gang.")


def _conflict(obj: Json) -> WholeJobConflict | None:
    spec = mapping(obj, "spec")
    if "gang" not in mapping(spec, "schedulingPolicy"):
        return WholeJobConflict(
            "a group with the basic policy is no gang", "Remove it, or use the gang policy."
        )
    # The API server fills in a mode, so one that is there isn't always the author's choice.
    if spec.get("disruptionMode"):
        chosen = WholeJobConflict("disruptionMode says otherwise", "Remove one of them.", ".".join(_MODE))
        return chosen if was_applied(obj, _MODE) else None
    # With its feature gate off, the API server drops the mode between the mutating and the validating call.
    if '"whole-job-preemption"' in INJECTED.text(obj):
        return WholeJobConflict(
            "this cluster drops disruptionMode",
            "Remove it, or have the feature gate WorkloadAwarePreemption switched on.",
        )
    return None


def _whole_job(obj: Json, meta: Meta) -> WholeJob:
    mode = mapping(obj, "spec").get("disruptionMode")
    if mode == "PodGroup" or (isinstance(mode, dict) and "all" in mode):
        return WholeJob(summary=_SUMMARY, in_effect=True)
    if PREEMPTION in meta.marks and (conflict := _conflict(obj)):
        return WholeJob(summary=_SUMMARY, conflict=conflict)
    edits = (Edit(_MODE, {"all": {}} if meta.version in SINCE_1_37 else "PodGroup"),)
    return WholeJob(summary=_SUMMARY, edits=edits, restores=edits)


def _topology_key(spec: Json) -> Value[str] | None:
    """The API allows one constraint."""
    for index, constraint in items(mapping(spec, "schedulingConstraints"), "topology"):
        if key := text(constraint, "key"):
            return Value(key, f"spec.schedulingConstraints.topology[{index}].key")
    return None


def _job_name(spec: Json, meta: Meta) -> str:
    owner = meta.owner
    if owner is None or (owner.api_version, owner.kind_name) != ("batch/v1", "Job"):
        return ""
    return owner.name if text(nested(spec, "podGroupTemplateRef", "workload"), "workloadName") else ""


def _read_pod_group(obj: Json, meta: Meta) -> PodGroup:
    spec = mapping(obj, "spec")
    priority, named = whole(spec.get("priority")), read_class(spec, "priorityClassName", "spec.")
    return PodGroup(
        meta=meta,
        minimum=read_gang_minimum(spec, "spec."),
        priority_class=named,
        priority=None if priority is None else Value(priority, "spec.priority"),
        claims=read_claim_refs(spec, "spec."),
        whole_job=_whole_job(obj, meta),
        topology_key=_topology_key(spec),
        class_is_authored=named is not None and is_authored(mapping(obj, "metadata"), "priorityClassName"),
        has_preemption_policy=bool(text(spec, "preemptionPolicy")),
        job_name=_job_name(spec, meta),
    )


def _read_entries(holder: Json, meta: Meta, path: str, depth: int) -> dict[str, Entry]:
    entries = {}
    for key in ("podGroups", "podGroupTemplates"):
        for index, entry in items(holder, key):
            at, name = f"{path}{key}[{index}].", text(entry, "name")
            entries[name] = Entry(
                meta=meta,
                name=name,
                minimum=read_gang_minimum(entry, at),
                priority_class=read_class(entry, "priorityClassName", at),
            )
    if depth < _MAX_DEPTH:
        for index, composite in items(holder, "compositePodGroupTemplates"):
            entries |= _read_entries(
                composite, meta, f"{path}compositePodGroupTemplates[{index}].", depth + 1
            )
    return entries


def _read_workload(obj: Json, meta: Meta) -> Workload:
    return Workload(meta=meta, entries=_read_entries(mapping(obj, "spec"), meta, "spec.", 0))


POD_GROUP = Kind(
    group="scheduling.k8s.io",
    name="PodGroup",
    plural="podgroups",
    versions=(*SINCE_1_37, "v1alpha2"),
    read=_read_pod_group,
    checked=(
        "spec.schedulingPolicy",
        "spec.priorityClassName",
        "spec.resourceClaims",
        "spec.schedulingConstraints",
        "spec.preemptionPolicy",
        "spec.podGroupTemplateRef",
    ),
)
WORKLOAD = Kind(
    group="scheduling.k8s.io",
    name="Workload",
    plural="workloads",
    versions=(*SINCE_1_37, "v1alpha2", "v1alpha1"),
    read=_read_workload,
    checked=("spec.podGroups", "spec.podGroupTemplates", "spec.compositePodGroupTemplates"),
)
