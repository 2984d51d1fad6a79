"""Factories for everything but jobs. Each object is valid under its project's CRD."""

import json

import yaml

VOLCANO = "scheduling.volcano.sh/v1beta1"
KUEUE = "kueue.x-k8s.io/v1beta2"
GROUP_NAME = "scheduling.k8s.io/group-name"
LOOK_ALIKE = "scheduling.volcano.sh/group-name"
QUEUE_NAME = "scheduling.volcano.sh/queue-name"
MIN_MEMBER = "scheduling.volcano.sh/group-min-member"
COSCHEDULING_GROUP = "scheduling.x-k8s.io/pod-group"
LOCAL_QUEUE = "kueue.x-k8s.io/queue-name"
WORKLOAD_CLASS = "kueue.x-k8s.io/priority-class"
PREEMPTION = "gangkeeper.io/preemption"
NAMED_GROUP = "gangkeeper.io/pod-group"
TASK_GROUPS = "yunikorn.apache.org/task-groups"
TASK_GROUP_NAME = "yunikorn.apache.org/task-group-name"


def given(fields):
    """Leaves out what a test didn't set."""
    return {key: value for key, value in fields.items() if value is not None}


def metadata(labels=None, annotations=None):
    return given({"labels": given(labels or {}) or None, "annotations": given(annotations or {}) or None})


def resource(api_version, kind, name, spec=None, *, owner=None, labels=None, annotations=None, **rest):
    meta = {"name": name, **metadata(labels, annotations)}
    if owner:
        reference = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "controller": True}
        meta["ownerReferences"] = [reference | {"name": owner["metadata"]["name"], "uid": "from-owner"}]
    spec = None if spec is None else given(spec)
    return given({"apiVersion": api_version, "kind": kind, "metadata": meta, "spec": spec, **rest})


def changed(obj, changes):
    """After a JSON merge patch."""
    if not isinstance(changes, dict):
        return changes
    obj = obj if isinstance(obj, dict) else {}
    return given(obj | {key: changed(obj.get(key), value) for key, value in changes.items()})


def container(name="main", requests=None, limits=None, **fields):
    resources = given({"requests": requests, "limits": limits})
    return {"name": name, "image": "busybox", "resources": resources, **fields}


def template(scheduler="volcano", priority_class=None, cpu="1", labels=None, annotations=None, **spec):
    spec = {
        "schedulerName": scheduler,
        "priorityClassName": priority_class,
        "containers": [container(requests={"cpu": cpu})],
        **spec,
    }
    return {"metadata": metadata(labels, annotations), "spec": given(spec)}


def pod(name="pod", owner=None, **options):
    made = template(**options)
    return resource("v1", "Pod", name, made["spec"], owner=owner, **made["metadata"])


def placeholder(originator, labels=None, annotations=None):
    marker = {"internal.yunikorn.apache.org/placeholder": "true"} if annotations is None else annotations
    made = pod("placeholder", originator, scheduler="yunikorn", labels=labels, annotations=marker)
    made["metadata"]["ownerReferences"][0]["controller"] = False
    return made


def task_groups(*names, cpu="1"):
    return json.dumps([{"name": name, "minMember": 2, "minResource": {"cpu": cpu}} for name in names])


def pod_group(name="pg", minimum=3, owner=None, labels=None, annotations=None, **spec):
    spec = {"minMember": minimum, **spec}
    return resource(VOLCANO, "PodGroup", name, spec, owner=owner, labels=labels, annotations=annotations)


def coscheduling_group(name="pg", minimum=3, owner=None):
    return resource("scheduling.x-k8s.io/v1alpha1", "PodGroup", name, {"minMember": minimum}, owner=owner)


def native_group(version="v1beta1", minimum=3, owner=None, annotations=None, **spec):
    spec = {"schedulingPolicy": {"gang": {"minCount": minimum}}, **spec}
    api_version = f"scheduling.k8s.io/{version}"
    return resource(api_version, "PodGroup", "pg", spec, owner=owner, annotations=annotations)


def queue(name, parent=None, state=None, **capability):
    spec = {"weight": 1, "parent": parent, "capability": capability or None}
    return resource(VOLCANO, "Queue", name, spec, status=state and {"state": state})


def volcano_config(actions="enqueue, allocate, preempt", *tiers):
    """A tier is a list of plugins, each a name or a map."""
    tiers = tiers or (["priority", "gang"], ["proportion"])
    plugins = [[{"name": each} if isinstance(each, str) else each for each in tier] for tier in tiers]
    config = yaml.safe_dump({"actions": actions, "tiers": [{"plugins": tier} for tier in plugins]})
    made = resource("v1", "ConfigMap", "volcano-scheduler-configmap", data={"volcano-scheduler.conf": config})
    return changed(made, {"metadata": {"namespace": "volcano-system"}})


def kueue_config(*frameworks, version="v1beta2", **settings):
    head = {"apiVersion": f"config.kueue.x-k8s.io/{version}", "kind": "Configuration"}
    config = yaml.safe_dump(head | {"integrations": {"frameworks": list(frameworks)}} | settings)
    made = resource(
        "v1", "ConfigMap", "kueue-manager-config", data={"controller_manager_config.yaml": config}
    )
    return changed(made, {"metadata": {"namespace": "kueue-system"}})


def priority_class(name, value, **fields):
    return resource("scheduling.k8s.io/v1", "PriorityClass", name, value=value, **fields)


def quota(hard, only_class=None, used=None):
    scope = {"scopeName": "PriorityClass", "operator": "In", "values": [only_class]}
    spec = {"hard": hard, "scopeSelector": only_class and {"matchExpressions": [scope]}}
    return resource("v1", "ResourceQuota", "quota", spec, status=used and {"hard": hard, "used": used})


def limit_range(name="limits", of="Container", **item):
    return resource("v1", "LimitRange", name, {"limits": [{"type": of, **item}]})


def runtime_class(name="sandbox", **overhead):
    fixed = {"podFixed": overhead} if overhead else None
    return resource("node.k8s.io/v1", "RuntimeClass", name, handler="sandbox", overhead=fixed)


OPERATOR_LABELS = {
    "mpi-operator": {"app": "mpi-operator"},
    "training-operator": {"control-plane": "kubeflow-training-operator"},
    "kuberay": {"app.kubernetes.io/name": "kuberay-operator"},
    "spark-operator": {
        "app.kubernetes.io/name": "spark-operator",
        "app.kubernetes.io/component": "controller",
    },
}


def operator(which, *args, name=None):
    """Its Deployment, in a namespace of its own."""
    labels = OPERATOR_LABELS[which]
    pods = template(None, labels=labels, containers=[container(args=list(args))])
    spec = {"selector": {"matchLabels": labels}, "template": pods}
    made = resource("apps/v1", "Deployment", name or which, spec, labels=labels)
    return changed(made, {"metadata": {"namespace": "operators"}})


def local_queue(cluster_queue="shared", **spec):
    return resource(KUEUE, "LocalQueue", "lq", {"clusterQueue": cluster_queue, **spec})


def _resource_groups(cpu, **limits):
    flavors = [{"name": "standard", "resources": [given({"name": "cpu", "nominalQuota": cpu, **limits})]}]
    return [{"coveredResources": ["cpu"], "flavors": flavors}]


def cluster_queue(name, cpu, cohort=None, borrows=None, lends=None, **spec):
    groups = _resource_groups(cpu, borrowingLimit=borrows, lendingLimit=lends)
    spec = {"namespaceSelector": {}, "cohortName": cohort, "resourceGroups": groups, **spec}
    return resource(KUEUE, "ClusterQueue", name, spec)


def cohort(name, cpu=0, parent=None):
    return resource(KUEUE, "Cohort", name, {"parentName": parent, "resourceGroups": _resource_groups(cpu)})


def workload(count=2, least=None, workload_class=None, priority=None, owner=None, queue="lq", **pods):
    pod_template = template(scheduler=None, restartPolicy="Never", **pods)
    reference = {"group": "kueue.x-k8s.io", "kind": "WorkloadPriorityClass", "name": workload_class}
    spec = {
        "queueName": queue,
        "podSets": [given({"name": "main", "count": count, "minCount": least, "template": pod_template})],
        "priorityClassRef": workload_class and reference,
        "priority": priority,
    }
    return resource(KUEUE, "Workload", "wl", spec, owner=owner)


def as_v1beta1(obj):
    """One of Kueue's objects in its older version."""
    spec = obj.get("spec", {})
    renamed = {"cohortName": None, "cohort": spec.get("cohortName")}
    if reference := spec.get("priorityClassRef"):
        source = f"{reference['group']}/{reference['kind'].lower()}"
        renamed |= {"priorityClassRef": None, "priorityClassName": reference["name"]}
        renamed |= {"priorityClassSource": source}
    return changed(obj, {"apiVersion": "kueue.x-k8s.io/v1beta1", "spec": renamed if spec else None})
