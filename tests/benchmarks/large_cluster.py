"""A full cluster of any size, as its controllers would leave it. No two of its jobs have one size.

It grows by blocks of 20 jobs, 160 pods and 10 nodes. The queues stay the same, so their lines grow with it.
"""

import base64
import json
from collections import Counter
from itertools import islice
from uuid import NAMESPACE_OID, uuid5

import urllib3

from tests.benchmarks import nodes
from tests.benchmarks.stage import require
from tests.harness.api import ref
from tests.why.scenes import KUEUE, VOLCANO, VOLCANO_GROUP, at, condition

GPU = "nvidia.com/gpu"
PODS, NODES_IN_A_BLOCK, JOBS_IN_A_NAMESPACE = 10, 10, 50
RUNS, PART_STARTED, NO_NODES, QUEUED = "runs", "part-started", "no-nodes", "queued"
ADMITTED, IN_LINE = "admitted", "in-line"
# The first nine take all of a block's GPUs. Kueue's jobs use none.
BLOCK = (*[RUNS] * 7, *[PART_STARTED] * 2, *[NO_NODES] * 3, *[QUEUED] * 2, *[ADMITTED] * 4, *[IN_LINE] * 2)
PLACED = {RUNS: PODS, ADMITTED: PODS, PART_STARTED: PODS // 2, NO_NODES: 0}
CAUSES = {PART_STARTED: "nodes-full", NO_NODES: "nodes-full", QUEUED: "queue-full", IN_LINE: "queue-full"}
CLUSTER_QUEUES = ("strict", "lenient")
KUEUE_CPUS = 2
# etcd's limit for one transaction.
_REQUESTS_AT_ONCE = 128


def namespace_of(number):
    return f"team-{number // JOBS_IN_A_NAMESPACE}"


def name_of(number):
    return f"{BLOCK[number % len(BLOCK)]}-{number}"


def expected_causes(jobs):
    """By the name of each job that doesn't run."""
    parts = ((number, BLOCK[number % len(BLOCK)]) for number in range(jobs))
    return {name_of(number): CAUSES[part] for number, part in parts if part in CAUSES}


def stored(api_version, kind, name, namespace=None, owner=None, labels=None, annotations=None, **fields):
    made = ref(api_version, kind, name, namespace)
    uid = str(uuid5(NAMESPACE_OID, f"{kind}/{namespace}/{name}"))
    more = {"labels": labels, "annotations": annotations, "ownerReferences": owner and [_reference(owner)]}
    made["metadata"] |= {"uid": uid, "creationTimestamp": at(0)} | {k: v for k, v in more.items() if v}
    return made | fields


def _reference(owner):
    names = {key: owner["metadata"][key] for key in ("name", "uid")}
    return {"apiVersion": owner["apiVersion"], "kind": owner["kind"], **names, "controller": True}


def _event(about, reason, message):
    name, namespace = about["metadata"]["name"], about["metadata"]["namespace"]
    subject = {"kind": about["kind"], "name": name, "namespace": namespace, "uid": about["metadata"]["uid"]}
    said = {"involvedObject": subject, "reason": reason, "message": message, "lastTimestamp": at(1)}
    return stored("v1", "Event", f"{name}.{reason.lower()}", namespace, **said)


def _node(number):
    made = nodes.node(number)
    size = {"cpu": "64", "memory": f"{2**29 - number * 4}Ki", GPU: "8", "pods": "110"}
    status = made["status"] | {"capacity": size, "allocatable": size}
    return stored("v1", "Node", f"node-{number}", labels=made["metadata"]["labels"], status=status)


def pod_spec(requests, scheduler):
    container = {"name": "main", "image": "busybox", "resources": {"requests": requests, "limits": requests}}
    return {"containers": [container], "restartPolicy": "Never", "schedulerName": scheduler}


def _pods(job, spec, hosts, labels, annotations=None):
    name, namespace = job["metadata"]["name"], job["metadata"]["namespace"]
    tolerations = [
        {"key": f"node.kubernetes.io/{key}", "operator": "Exists", "effect": "NoExecute"}
        for key in ("not-ready", "unreachable")
    ]
    for index in range(PODS):
        pod = stored("v1", "Pod", f"{name}-worker-{index}", namespace, job, labels, annotations)
        pod["spec"] = spec | {"tolerations": tolerations, "priority": 0}
        if index < len(hosts):
            pod["spec"]["nodeName"] = hosts[index]
            conditions = [condition(each, True) for each in ("Initialized", "Ready", "PodScheduled")]
            containers = [{"name": "main", "ready": True, "state": {"running": {"startedAt": at(1)}}}]
            status = {"phase": "Running", "conditions": conditions, "containerStatuses": containers}
            yield pod | {"status": status}
        else:
            said = f"0/5000 nodes are unavailable: 5000 Insufficient {GPU}."
            unscheduled = condition("PodScheduled", False, "Unschedulable", said)
            yield pod | {"status": {"phase": "Pending", "conditions": [unscheduled]}}
            yield _event(pod, "FailedScheduling", said)


def volcano_job(number, part, hosts, namespace=None, selector=None):
    name, namespace = name_of(number), namespace or namespace_of(number)
    queue = "capped" if part == QUEUED or number % len(BLOCK) == 0 else "open"
    spec = pod_spec({"cpu": f"{1000 + number % 997}m", "memory": f"{1024 + number}Mi", GPU: "1"}, "volcano")
    spec |= {"nodeSelector": selector} if selector else {}
    task = {"name": "worker", "replicas": PODS, "template": {"spec": spec}}
    job = stored("batch.volcano.sh/v1alpha1", "Job", name, namespace)
    job["spec"] = {"minAvailable": PODS, "queue": queue, "schedulerName": "volcano", "tasks": [task]}
    yield job | {"status": {"state": {"phase": "Running" if part == RUNS else "Pending"}}}
    group = stored(VOLCANO, "PodGroup", f"{name}-{job['metadata']['uid']}", namespace, job)
    reserved = {"memory": f"{(1024 + number) * PODS}Mi", GPU: str(PODS)}
    group["spec"] = {"minMember": PODS, "queue": queue, "minResources": reserved}
    if part == RUNS:
        yield group | {"status": {"phase": "Running"}}
    else:
        said = "queue resource quota insufficient" if part == QUEUED else "pod group is not ready"
        conditions = [condition("Unschedulable", True, "NotEnoughResources", said)]
        phase = "Pending" if part == QUEUED else "Inqueue"
        yield group | {"status": {"phase": phase, "conditions": conditions}}
        yield _event(group, "Unschedulable", said)
    if part != QUEUED:
        marks = {"volcano.sh/job-name": name, "volcano.sh/queue-name": queue}
        marks["volcano.sh/task-spec"] = "worker"
        yield from _pods(job, spec, hosts, marks, marks | {VOLCANO_GROUP: group["metadata"]["name"]})


def _kueue_job(number, part, hosts):
    name, namespace, queue = name_of(number), namespace_of(number), CLUSTER_QUEUES[number % 2]
    spec = pod_spec({"cpu": str(KUEUE_CPUS), "memory": f"{1024 + number}Mi"}, "default-scheduler")
    job = stored("batch/v1", "Job", name, namespace, labels={"kueue.x-k8s.io/queue-name": queue})
    job["spec"] = {"parallelism": PODS, "completions": PODS, "template": {"spec": spec}}
    job["spec"]["suspend"] = part == IN_LINE
    yield job
    workload = stored(KUEUE, "Workload", f"job-{name}", namespace, job)
    workload["metadata"]["creationTimestamp"] = f"2025-12-31T{number // 3600:02}:{_clock(number)}Z"
    pod_set = {"name": "main", "count": PODS, "template": {"spec": spec}}
    workload["spec"] = {"queueName": queue, "active": True, "priority": 0, "podSets": [pod_set]}
    cpus = KUEUE_CPUS * PODS
    if part == IN_LINE:
        said = f"insufficient unused quota for cpu in flavor standard, {cpus} more needed"
        yield workload | {"status": {"conditions": [condition("QuotaReserved", False, "Pending", said)]}}
        yield _event(workload, "Pending", said)
        return
    usage = {"cpu": str(cpus), "memory": f"{(1024 + number) * PODS}Mi"}
    given = {"name": "main", "count": PODS, "flavors": dict.fromkeys(usage, "standard")}
    admission = {"clusterQueue": queue, "podSetAssignments": [given | {"resourceUsage": usage}]}
    conditions = [condition(each, True, each) for each in ("QuotaReserved", "Admitted")]
    yield workload | {"status": {"admission": admission, "conditions": conditions}}
    yield from _pods(job, spec, hosts, {"batch.kubernetes.io/job-name": name})


def _clock(seconds):
    return f"{seconds // 60 % 60:02}:{seconds % 60:02}"


def _queues(blocks):
    """Each limit is used up, but for the queue `open`, which has none."""
    full = {GPU: str(blocks * PODS)}
    yield stored(VOLCANO, "Queue", "open", spec={"weight": 1}, status={"state": "Open"})
    yield stored(
        VOLCANO, "Queue", "capped", spec={"capability": full}, status={"state": "Open", "allocated": full}
    )
    yield stored(KUEUE, "ResourceFlavor", "standard", spec={})
    cpus = blocks * BLOCK.count(ADMITTED) * PODS * KUEUE_CPUS // len(CLUSTER_QUEUES)
    quotas = [{"name": "cpu", "nominalQuota": str(cpus)}, {"name": "memory", "nominalQuota": "1Pi"}]
    group = {"coveredResources": ["cpu", "memory"], "flavors": [{"name": "standard", "resources": quotas}]}
    for name, strategy in zip(CLUSTER_QUEUES, ("StrictFIFO", "BestEffortFIFO"), strict=True):
        spec = {"cohortName": "all", "namespaceSelector": {}, "queueingStrategy": strategy}
        yield stored(KUEUE, "ClusterQueue", name, spec=spec | {"resourceGroups": [group]})


def objects(jobs):
    """`jobs` is a multiple of the block's 20."""
    blocks = jobs // len(BLOCK)
    yield from _queues(blocks)
    yield from map(_node, range(blocks * NODES_IN_A_BLOCK))
    for namespace in dict.fromkeys(map(namespace_of, range(jobs))):
        yield stored("v1", "Namespace", namespace)
        for queue in CLUSTER_QUEUES:
            yield stored(KUEUE, "LocalQueue", queue, namespace, spec={"clusterQueue": queue})
    placed = Counter()
    for number in range(jobs):
        part = BLOCK[number % len(BLOCK)]
        make = _kueue_job if part in (ADMITTED, IN_LINE) else volcano_job
        turns = range(placed[make], placed[make] + PLACED.get(part, 0))
        placed[make] += len(turns)
        yield from make(number, part, [f"node-{turn % (blocks * NODES_IN_A_BLOCK)}" for turn in turns])


def _etcd_key(admin, obj):
    resource = admin.resource(obj["apiVersion"], obj["kind"])["name"]
    group = obj["apiVersion"].rpartition("/")[0]
    folder = f"{group}/{resource}" if "." in group else {"nodes": "minions"}.get(resource, resource)
    return "/".join(filter(None, ("/registry", folder, *map(obj["metadata"].get, ("namespace", "name")))))


def _transact(plane, requests):
    while some := list(islice(requests, _REQUESTS_AT_ONCE)):
        answer = urllib3.request("POST", f"{plane._etcd_url}/v3/kv/txn", json={"success": some}, timeout=60)
        require(answer.status == 200, f"etcd refused: {answer.data!r}")


def _encoded(**texts):
    return {name: base64.b64encode(text.encode()).decode() for name, text in texts.items()}


def store(plane, objects):
    """Straight into etcd, since the API server would take two requests for each. It reads JSON there too."""
    puts = (_encoded(key=_etcd_key(plane.admin, each), value=json.dumps(each)) for each in objects)
    _transact(plane, ({"requestPut": each} for each in puts))


def remove(plane, objects):
    _transact(plane, ({"requestDeleteRange": _encoded(key=_etcd_key(plane.admin, each))} for each in objects))
