"""Builds small clusters as their controllers would leave them, and asks `why` about them."""

import json

from tests.conformance.documents import merged
from tests.offline.commands import owned_by, run, run_json

NAMESPACE = "team"
KUEUE = "kueue.x-k8s.io/v1beta2"
VOLCANO = "scheduling.volcano.sh/v1beta1"
VOLCANO_GROUP = "scheduling.k8s.io/group-name"
NO_CPU = "0/1 nodes are available: 1 Insufficient cpu."
CLUSTER_WIDE = ("Node", "Queue", "ClusterQueue", "ResourceFlavor")


def at(minute):
    return f"2026-01-01T00:{minute:02}:00Z"


def obj(api_version, kind, name, owner=None, minute=0, **fields):
    metadata = {"name": name, "uid": f"{kind}-{name}", "creationTimestamp": at(minute)}
    if kind not in CLUSTER_WIDE:
        metadata["namespace"] = NAMESPACE
    metadata |= owned_by(owner)
    return merged({"apiVersion": api_version, "kind": kind, "metadata": metadata}, fields)


def condition(name, status, reason="", message=""):
    return {"type": name, "status": str(status), "reason": reason, "message": message}


def template(cpu=1, metadata=None, **spec):
    container = {"name": "main", "image": "busybox", "resources": {"requests": {"cpu": str(cpu)}}}
    return {"metadata": metadata or {}, "spec": {"containers": [container], "restartPolicy": "Never"} | spec}


def job(name="train", pods=2, pod=None, **fields):
    spec = {"parallelism": pods, "completions": pods, "template": pod or template()}
    return merged(obj("batch/v1", "Job", name, spec=spec), fields)


def pod(name, owner=None, of=None, node=None, said=None, **fields):
    """It runs on `node`, or else waits with the scheduler's words `said`."""
    conditions = [condition("PodScheduled", False, "Unschedulable", said)] if said else None
    made = obj("v1", "Pod", name, owner, **(of or template()))
    state = {
        "spec": {"nodeName": node},
        "status": {"phase": "Running" if node else "Pending", "conditions": conditions},
    }
    return merged(merged(made, state), fields)


def pods_of(owner, count=None, start=0, **options):
    numbers = range(start, start + (count or owner["spec"]["parallelism"]))
    return [
        pod(f"{owner['metadata']['name']}-{n}", owner, owner["spec"]["template"], **options) for n in numbers
    ]


def node(name="node-1", cpu=4, **fields):
    size = {"cpu": str(cpu), "memory": "64Gi", "pods": "110"}
    status = {"capacity": size, "allocatable": size, "conditions": [condition("Ready", True)]}
    return merged(obj("v1", "Node", name, status=status), fields)


def event(about, reason, message, minute=1):
    subject = {"kind": about["kind"]} | {key: about["metadata"][key] for key in ("name", "uid")}
    name = f"{subject['name']}.{reason}.{minute}".lower()
    return obj(
        "v1", "Event", name, involvedObject=subject, reason=reason, message=message, lastTimestamp=at(minute)
    )


def volcano_group(name="pg", minimum=2, phase="Inqueue", owner=None, **spec):
    return obj(VOLCANO, "PodGroup", name, owner, spec={"minMember": minimum} | spec, status={"phase": phase})


def in_volcano_group(name="pg", cpu=1):
    return template(cpu, {"annotations": {VOLCANO_GROUP: name}}, schedulerName="volcano")


def queued_job(name="train", suspend=True, **options):
    labels = {"kueue.x-k8s.io/queue-name": "team"}
    return job(name, metadata={"labels": labels}, spec={"suspend": suspend}, **options)


def workload(owner, *conditions, minute=0, **fields):
    pod_set = {"name": "main", "count": owner["spec"]["parallelism"], "template": owner["spec"]["template"]}
    spec = {"queueName": "team", "podSets": [pod_set]}
    name = f"job-{owner['metadata']['name']}"
    made = obj(KUEUE, "Workload", name, owner, minute, spec=spec, status={"conditions": list(conditions)})
    return merged(made, fields)


def _listed(objects):
    # A file shows that a job has no pods only if it has some other pod.
    other = pod("done", metadata={"namespace": "elsewhere"}, status={"phase": "Succeeded"})
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": [*objects, other]})


def why(*objects, name="train"):
    """The one result, with the exit code and what couldn't be read."""
    report = run_json("why", name, "--objects=-", "-n", NAMESPACE, stdin=_listed(objects))
    [result] = report["results"]
    return result | {"exit": report["exit"], "unread": report["unread"]}


def verdict(*objects, name="train"):
    result = why(*objects, name=name)
    return f"{result['state']} {result['cause'] or ''}".strip()


def printed(objects, *args, **options):
    return run("why", "--objects=-", *args, stdin=_listed(objects), **options)


def gang(name="train", cpu=2, placed=(), waiting=2, said=NO_CPU, **spec):
    """A Job in a Volcano group that needs all of its pods, of which some are on these nodes."""
    pods = len(placed) + waiting
    made = job(name, pods, merged(in_volcano_group(f"{name}-pg", cpu), {"spec": spec}))
    return [
        made,
        volcano_group(f"{name}-pg", pods, "Inqueue" if waiting else "Running"),
        *(pods_of(made, 1, start=index, node=on)[0] for index, on in enumerate(placed)),
        *(pods_of(made, waiting, start=len(placed), said=said) if waiting else ()),
    ]


def running(name, cpu, *nodes):
    return gang(name, cpu, nodes, waiting=0)


def service(name, cpu, on="node-1"):
    deployment = obj("apps/v1", "Deployment", name, spec={"replicas": 1, "template": template(cpu)})
    replicas = obj("apps/v1", "ReplicaSet", f"{name}-1", deployment)
    return [deployment, replicas, pod(f"{name}-1-a", replicas, template(cpu), node=on)]


def blame(*objects, name="train"):
    result = why(*objects, name=name)
    return result["state"], result["cause"], sorted(each["name"] for each in result["blockedBy"])
