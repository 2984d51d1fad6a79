"""One answer of `gangkeeper why` on a large cluster, beside kubectl listing its pods and nodes."""

import json
import subprocess
import time
from functools import partial

from tests.benchmarks import objects
from tests.benchmarks.results import alternate, comparison
from tests.benchmarks.stage import Site, in_parallel, require
from tests.harness import ROOT
from tests.harness.api import ref
from tests.harness.control_plane import ControlPlane
from tests.harness.tools import tool
from tests.harness.webhook import FROM_SOURCE

# A round takes many seconds.
MOST_ROUNDS = 3
JOBS_FOR_EACH_NODE = 2
PODS_FOR_EACH_JOB = 3
NO_ROOM = {
    "type": "PodScheduled",
    "status": "False",
    "reason": "Unschedulable",
    "message": "1 Insufficient cpu",
}


def _node(number):
    """Its jobs' pods fill it. It lists no images, which would only slow kubectl down."""
    size = {"cpu": str(JOBS_FOR_EACH_NODE * PODS_FOR_EACH_JOB), "memory": "64Gi", "pods": "110"}
    node = ref("v1", "Node", f"node-{number}") | {"status": {"capacity": size, "allocatable": size}}
    node["metadata"]["labels"] = {"kubernetes.io/hostname": f"node-{number}", "zone": f"zone-{number % 3}"}
    return node


def _pod(job, node):
    pod = objects.to_create(objects.pod_review(job))
    pod["spec"]["containers"][0]["resources"] = {"requests": {"cpu": "1"}}
    pod["spec"]["nodeName"] = node
    return pod


def _fill(site):
    """Every job is in one namespace, and the answer needs every node and pod. That is the most to read."""
    admin, (*running, waiting) = site.plane.admin, site.jobs
    node_count = len(site.jobs) // JOBS_FOR_EACH_NODE
    made = in_parallel(admin.create, map(_node, range(node_count)))
    # The API server taints a new node as not ready, and no controller runs here to take that off.
    in_parallel(partial(admin.patch, changes={"spec": {"taints": None}}), made)
    # The nodes are to be what it waits for, and not the queue.
    queue = ref("scheduling.volcano.sh/v1beta1", "Queue", waiting["spec"]["queue"])
    admin.patch(queue, {"spec": {"capability": None}}).check()
    placed = [(job, f"node-{number % node_count}") for number, job in enumerate([*running, running[0]])]
    in_parallel(admin.create, [_pod(*each) for each in placed for _ in range(PODS_FOR_EACH_JOB)])
    for _ in range(PODS_FOR_EACH_JOB):
        admin.seed(_pod(waiting, None) | {"status": {"phase": "Pending", "conditions": [NO_ROOM]}})
    return waiting["metadata"]["name"], node_count


def _seconds(command, check=None):
    began = time.monotonic()
    output = subprocess.PIPE if check else subprocess.DEVNULL
    printed = subprocess.run(command, cwd=ROOT, stdout=output, check=not check).stdout
    seconds = time.monotonic() - began
    if check:
        check(printed)
    return seconds


def _is_right(printed):
    [result] = json.loads(printed)["results"]
    require(result["cause"] == "nodes-full", f"why answered: {result['message']}")


def measure(stage):
    jobs = stage.sizes.many_jobs
    with ControlPlane(controllers=False) as plane:
        name, nodes = _fill(Site(plane, jobs))
        kubeconfig, cache = f"--kubeconfig={plane.admin_kubeconfig}", f"--cache-dir={plane.directory}"
        contenders = {
            "why": partial(_seconds, [*FROM_SOURCE, "why", name, kubeconfig, "-ojson"], _is_right),
            "kubectl": partial(
                _seconds, [tool("kubectl"), kubeconfig, cache, "get", "pods,nodes", "-A", "-ojson"]
            ),
        }
        seconds = alternate(min(stage.sizes.rounds, MOST_ROUNDS), contenders)
    return [
        comparison(
            f"`why` for one job among {jobs:,}, with {jobs * PODS_FOR_EACH_JOB:,} pods and {nodes:,} nodes",
            seconds["why"],
            "`kubectl get pods,nodes -A -o json`",
            seconds["kubectl"],
            at_most=1,
            digits=1,
            unit=" s",
        )
    ]
