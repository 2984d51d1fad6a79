"""Small gang objects, with only the fields that a test cares about."""

import secrets

from tests.harness.api import ref

VOLCANO = "scheduling.volcano.sh/v1beta1"
GROUPS, QUEUES = "podgroups.scheduling.volcano.sh", "queues.scheduling.volcano.sh"
CONTAINERS = [{"name": "main", "image": "busybox"}]


def unique(stem):
    return f"{stem}-{secrets.token_hex(4)}"


def priority_class(name, value):
    return ref("scheduling.k8s.io/v1", "PriorityClass", name) | {"value": value}


def queue(name):
    return ref(VOLCANO, "Queue", name) | {"spec": {"weight": 1}}


def group(name, namespace=None, priority_class="high", queue="default", owner=None):
    spec = {"minMember": 1, "priorityClassName": priority_class, "queue": queue}
    return _owned(ref(VOLCANO, "PodGroup", name, namespace), owner) | {"spec": spec}


def mpi_job(name, namespace=None, priority_class="high"):
    roles = {
        role: {"replicas": replicas, "template": {"spec": {"containers": CONTAINERS}}}
        for role, replicas in (("Launcher", 1), ("Worker", 2))
    }
    spec = {"runPolicy": {"schedulingPolicy": {"priorityClass": priority_class}}, "mpiReplicaSpecs": roles}
    return ref("kubeflow.org/v2beta1", "MPIJob", name, namespace) | {"spec": spec}


def pod(name, namespace=None, group=None, owner=None, **spec):
    obj = _owned(ref("v1", "Pod", name, namespace), owner)
    if group:
        obj["metadata"]["annotations"] = {"scheduling.k8s.io/group-name": group}
    return obj | {"spec": {"schedulerName": "volcano", "containers": CONTAINERS, **spec}}


def ordinary_pod(name, namespace=None):
    return ref("v1", "Pod", name, namespace) | {"spec": {"containers": CONTAINERS}}


def originator(name, namespace, priority_class="high"):
    return pod(name, namespace, schedulerName="yunikorn", priorityClassName=priority_class)


def placeholder(name, namespace, originator):
    obj = pod(name, namespace, owner=originator, schedulerName="yunikorn")
    obj["metadata"]["annotations"] = {"yunikorn.apache.org/placeholder": "true"}
    return obj


def review(obj, user="admin", dry_run=False):
    """What the API server sends for a CREATE of `obj`."""
    api_group, _, version = obj["apiVersion"].rpartition("/")
    request = {
        "uid": unique("request"),
        "kind": {"group": api_group, "version": version, "kind": obj["kind"]},
        "name": obj["metadata"]["name"],
        "namespace": obj["metadata"].get("namespace", "default"),
        "operation": "CREATE",
        "userInfo": {"username": user},
        "object": obj,
        "oldObject": None,
        "dryRun": dry_run,
    }
    return {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request}


def _owned(obj, owner):
    if owner:
        names = {"name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"], "controller": True}
        obj["metadata"]["ownerReferences"] = [
            {"apiVersion": owner["apiVersion"], "kind": owner["kind"], **names}
        ]
    return obj
