"""RayCluster and RayJob."""

from msgspec.structs import replace

from webhook.jobs.common import is_managed_elsewhere, named_scheduler, requests_of, with_marks
from webhook.jobs.operators import KUBERAY, RAY_SCHEDULERS
from webhook.jobs.templates import read_template
from webhook.model.cluster import PRIORITY_CLASS, ClassRef
from webhook.model.fields import Json, annotation, count, items, label, mapping, nested, text
from webhook.model.finding import Fault
from webhook.model.marks import first_mark
from webhook.model.minimum import default_minimum, pod_total, product
from webhook.model.pod_admission import SERVICE_ACCOUNT
from webhook.model.record import Kind, Meta
from webhook.model.shape import GroupRequest, JobShape, Role, Wait, first_class
from webhook.model.status import StatusFields
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, Value, guess
from webhook.plan.context import Context, DependentShape
from webhook.plan.scheduler import GroupsAnyJob
from webhook.plan.stray_keys import stray, under_section
from webhook.schedulers import SCHEDULERS
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.native import NATIVE
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.volcano.keys import TASK
from webhook.schedulers.yunikorn import YUNIKORN
from webhook.schedulers.yunikorn.keys import APP_ID, QUEUE

_QUEUE = label("volcano.sh/queue-name")
_CLASS = label("ray.io/priority-class-name")
_GANG = label("ray.io/gang-scheduling-enabled")
_SCHEDULER = label("ray.io/scheduler-name")
_TWINS = {key: annotation(key.key) for key in (_QUEUE, _GANG)}
_BY_LABEL = {"volcano": VOLCANO.name, "yunikorn": YUNIKORN.name, "scheduler-plugins": COSCHEDULING.name}
_MAKE_THEIR_OWN_GROUPS = {
    each.name: each
    for each in SCHEDULERS
    if isinstance(each, GroupsAnyJob) and KUBERAY.name in each.operator_names
}
"""KubeRay only sends the pods to these."""
_SUBMITTER_SIZE = {"requests": {"cpu": "500m", "memory": "200Mi"}, "limits": {"cpu": "1", "memory": "1Gi"}}
_DEFAULT_SUBMITTER = {"spec": {"containers": [{"resources": _SUBMITTER_SIZE}]}}
_FOR_CLUSTER = Wait("spec.submissionMode", roles=("head",))
_IF_COSCHEDULING = guess("This assumes KubeRay uses coscheduling.")
_RELEASES_DIFFER = guess("KubeRay's releases differ in this.")
_INT32_MAX = 2**31 - 1


class RayShape(DependentShape, frozen=True, kw_only=True):
    expected_scheduler: str
    """A flag of the operator chooses the scheduler. The job's labels show which one its author expects."""
    volcano_queue: Value[str] | None
    gang_label: Value[str] | None
    autoscales: bool

    def resolved(self, context: Context) -> JobShape:
        policy = context.policy
        if setting := policy.operators.get(KUBERAY.name):
            job = replace(self, operator_is_known=True)
            if setting == NATIVE.name:
                return job._on_native()
            grouper = _MAKE_THEIR_OWN_GROUPS.get(setting)
            return job._sent_to(policy.scheduler_name(grouper)) if grouper else job._on(setting, CERTAIN)
        name, basis = self.expected_scheduler, CERTAIN
        if not name and self.asks_for_gang:
            named = named_scheduler(self.roles, policy)
            name, basis = (COSCHEDULING.name, _IF_COSCHEDULING) if named == "" else (named or "", CERTAIN)
        return self._on(name, basis)

    def _sent_to(self, name: str) -> JobShape:
        roles = (replace(role, template=replace(role.template, scheduler_name=name)) for role in self.roles)
        return replace(self, roles=tuple(roles))

    def _on_native(self) -> JobShape:
        if (asked := self.gang_label) is None:
            return self
        if asked.value.lower() == "true" and not self.autoscales:
            cluster = pod_total(role.count for role in self.roles if role.minimum)
            request = GroupRequest(
                scheduler=NATIVE.name, minimum=default_minimum(cluster), sets_scheduler_name="always"
            )
            return replace(self, group=request)
        if asked.value.lower() == "false":
            return self
        if self.autoscales:
            why = "KubeRay makes no native gang of a cluster that autoscales"
            fault = stray(asked, why, "Remove it, or switch off enableInTreeAutoscaling.")
        else:
            fault = stray(asked, 'KubeRay makes a native gang only for "true"', "Set it to that.")
        return replace(self, stray_keys=(*self.stray_keys, fault))

    def _on(self, name: str, basis: Basis) -> JobShape:
        # KubeRay creates a coscheduling group only for a RayCluster with the gang label.
        if name == COSCHEDULING.name and not (self.asks_for_gang and self.meta.kind.name == "RayCluster"):
            return self
        return replace(self, group=self._group(name, basis)) if name in _BY_LABEL.values() else self

    def _group(self, scheduler: str, basis: Basis) -> GroupRequest:
        cluster = [(role, role.minimum) for role in self.roles if role.minimum]
        needed = [
            (role, role.count if scheduler == COSCHEDULING.name else least.value) for role, least in cluster
        ]
        submitter = [(role, role.count) for role in self.roles if role.minimum is None]
        on_yunikorn = scheduler == YUNIKORN.name
        minimum = default_minimum(pod_total(pods for _, pods in needed))
        return GroupRequest(
            scheduler=scheduler,
            minimum=None if on_yunikorn and not self.asks_for_gang else minimum,
            names=(f"ray-{self.meta.name}-pg", self.meta.name),
            reserved=replace(requests_of(needed + submitter), basis=_RELEASES_DIFFER),
            queue=first_mark(self.marks, QUEUE) if on_yunikorn else self.volcano_queue,
            queue_field=(QUEUE[0] if on_yunikorn else _QUEUE).field(),
            priority_class=self.priority_class,
            sets_scheduler_name="always",
            basis=basis,
        )


def _expected_scheduler(obj: Json, meta: Meta) -> str:
    if _QUEUE.text(obj):
        return VOLCANO.name
    if named := _SCHEDULER.text(obj):
        return _BY_LABEL.get(named, named)
    return YUNIKORN.name if APP_ID.text(obj) or (_GANG.text(obj) and first_mark(meta.marks, QUEUE)) else ""


def _wish(obj: Json, meta: Meta, roles: tuple[Role, ...]) -> Value[str] | None:
    if asking := _QUEUE.read(obj) or _SCHEDULER.read(obj) or _GANG.read(obj):
        expected = _expected_scheduler(obj, meta)
        expected = RAY_SCHEDULERS.get(expected, expected)
        return Value(expected, asking.field) if expected in ("", *KUBERAY.switches) else None
    for each in () if roles[0].template.scheduler_name else _MAKE_THEIR_OWN_GROUPS.values():
        if queue := meta.marks.get(each.queue_label):
            return Value(each.name, queue.field)
    return None


def _stray_keys(obj: Json) -> tuple[Fault, ...]:
    return tuple(
        stray(mark, "KubeRay reads only the label", under_section(key, "the job"))
        for key, twin in _TWINS.items()
        if (mark := twin.read(obj)) and not key.text(obj)
    )


def labels_left_behind(cron_job: Json) -> tuple[Fault, ...]:
    """A RayCronJob gives its RayJobs none of its labels, and has no place for labels of theirs."""
    why, fix = "a RayCronJob gives its RayJobs no labels", "Remove it, or create the RayJobs another way."
    keys = (_QUEUE, _CLASS, _GANG, _SCHEDULER, APP_ID, QUEUE[0])
    return tuple(stray(mark, why, fix) for key in keys if (mark := key.read(cron_job)))


def _read_task(template: Json, path: str, task: str) -> Template:
    """KubeRay has names of its own for the head and the submitter."""
    return with_marks(read_template(template, path), {TASK[0]: Value(task, "", False)})


def _read_workers(group: Json, path: str, autoscaling: bool) -> Role:
    least, most = count(group, "minReplicas", 0), count(group, "maxReplicas", _INT32_MAX)
    replicas = count(group, "replicas", least)
    if least is None or most is None or replicas is None:
        replicas = None
    else:
        least = min(least, most)
        replicas = max(least, min(replicas, most))
    hosts, suspended = count(group, "numOfHosts", 1) or 1, group.get("suspend") is True
    running_hosts = 0 if suspended else hosts
    return Role(
        name=text(group, "groupName"),
        template=read_template(mapping(group, "template"), f"{path}template."),
        count=product(replicas, running_hosts),
        most=product(most if autoscaling else replicas, running_hosts),
        minimum=default_minimum(product(least if autoscaling else replicas, running_hosts)),
        replicas=Value(product(count(group, "replicas", 0), hosts), f"{path}replicas", "replicas" in group),
        fewest=default_minimum(product(count(group, "minReplicas", 0), hosts), f"{path}minReplicas"),
        suspended=(replicas or 0) * hosts if suspended else 0,
    )


def _read_cluster_roles(cluster: Json, path: str) -> tuple[Role, ...]:
    head = _read_task(
        nested(cluster, "headGroupSpec", "template"), f"{path}headGroupSpec.template.", "headgroup"
    )
    autoscaling = cluster.get("enableInTreeAutoscaling") is True
    return (
        Role(name="head", template=head, count=1, most=1, minimum=default_minimum(1)),
        *(
            _read_workers(group, f"{path}workerGroupSpecs[{index}].", autoscaling)
            for index, group in items(cluster, "workerGroupSpecs")
        ),
    )


def _shape(obj: Json, meta: Meta, roles: tuple[Role, ...], cluster: Json) -> JobShape:
    autoscales = cluster.get("enableInTreeAutoscaling") is True
    # KubeRay creates the autoscaler's account only if the head names none.
    has_own_account = autoscales and not roles[0].template.uses.service_account
    named_class = _CLASS.read(obj)
    return RayShape(
        meta=meta,
        roles=roles,
        marks=meta.marks,
        priority_class=ClassRef(named_class.value, named_class.field, kind=PRIORITY_CLASS)
        if named_class
        else None,
        queueing_class=first_class(roles),
        asks_for_gang=bool(_GANG.text(obj)),
        runs_elsewhere=is_managed_elsewhere(mapping(obj, "spec")),
        operator=KUBERAY,
        wish=_wish(obj, meta, roles),
        stray_keys=_stray_keys(obj),
        creates=frozenset([(SERVICE_ACCOUNT, meta.name)] if has_own_account else ()),
        expected_scheduler=_expected_scheduler(obj, meta),
        volcano_queue=_QUEUE.read(obj),
        gang_label=_GANG.read(obj),
        autoscales=autoscales,
    )


def _read_cluster(obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    return _shape(obj, meta, _read_cluster_roles(spec, "spec."), spec)


def _read_job(obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    if mapping(spec, "clusterSelector") or not isinstance(spec.get("rayClusterSpec"), dict):
        # It runs on a cluster that exists already, so it is no gang and waits in no queue.
        return JobShape(meta=meta)
    roles = _read_cluster_roles(mapping(spec, "rayClusterSpec"), "spec.rayClusterSpec.")
    if text(spec, "submissionMode") in ("", "K8sJobMode"):
        written = mapping(spec, "submitterPodTemplate") or _DEFAULT_SUBMITTER
        template = _read_task(written, "spec.submitterPodTemplate.", "submittergroup")
        roles += (Role(name="submitter", template=template, count=1, most=1, waits=_FOR_CLUSTER),)
    return _shape(obj, meta, roles, mapping(spec, "rayClusterSpec"))


def _checked(cluster: str) -> tuple[str, ...]:
    worker_keys = ("groupName", "replicas", "minReplicas", "maxReplicas", "numOfHosts", "suspend")
    return (
        *(key.field() for key in (_QUEUE, _CLASS, _GANG, _SCHEDULER, APP_ID, *_TWINS.values())),
        "spec.managedBy",
        f"{cluster}enableInTreeAutoscaling",
        *(f"{cluster}workerGroupSpecs[].{key}" for key in worker_keys),
    )


def _templates(cluster: str) -> tuple[str, ...]:
    return f"{cluster}headGroupSpec.template", f"{cluster}workerGroupSpecs[].template"


RAY_CLUSTER = Kind(
    group="ray.io",
    name="RayCluster",
    plural="rayclusters",
    is_service=True,
    versions=("v1", "v1alpha1"),
    read=_read_cluster,
    checked=_checked("spec."),
    templates=_templates("spec."),
    name_labels=("ray.io/cluster",),
    class_field=_CLASS.field(),
    pod_marks=("ray.io/",),
)
RAY_JOB = Kind(
    group="ray.io",
    name="RayJob",
    plural="rayjobs",
    status_fields=StatusFields(state=("jobDeploymentStatus",), outcome=("jobStatus",)),
    versions=("v1", "v1alpha1"),
    read=_read_job,
    checked=(*_checked("spec.rayClusterSpec."), "spec.submissionMode", "spec.clusterSelector"),
    templates=(*_templates("spec.rayClusterSpec."), "spec.submitterPodTemplate"),
    class_field=_CLASS.field(),
    pod_marks=("ray.io/",),
)
KINDS = (RAY_CLUSTER, RAY_JOB)
