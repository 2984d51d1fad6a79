"""The demo's last story: a gang breaks after it has started, and `gangkeeper watch` tells its owner."""

import textwrap

import click

from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.watcher import Watcher, install_watch_rbac, notices

NAMESPACE, JOB, GPU = "vision", "train", "nvidia.com/gpu"
NODES = [f"gpu-{number}" for number in range(4)]
DRAINED = NODES[-1]
SETTLE_SECONDS = 2
ALARMS = ("gangkeeper_gang_stuck_since_seconds", "gangkeeper_idle_devices_overdue")
NO_ROOM = f"0/4 nodes are unavailable: 1 node(s) were unschedulable, 3 Insufficient {GPU}."


def tell(plane, width):
    click.secho("\nA gang breaks after it has started", bold=True)
    _say("The demo stands in for Volcano and the kubelets.")
    _start(plane)
    _say(f"Job {JOB} runs 4 pods of 8 GPUs, one on each node. Then an admin drains a node.")
    _drain(plane)
    _say("\nThe Job's new pod has no node, and its other three wait for it. gangkeeper watch says so.")
    _say(f"Here it tells an answer that has held for {SETTLE_SECONDS} seconds. The default is 60.")
    # With so short a settling time, an earlier start would tell of the seconds in which the pod was replaced.
    with Watcher(install_watch_rbac(plane), f"--settle={SETTLE_SECONDS}") as watcher:
        _wait_for(plane, "GangStuck")
        _describe(plane, width)
        wait_until(lambda: len(_alarms(watcher)) == len(ALARMS), "the metrics to show it")
        _say("\nPrometheus' alerts GangStuck and GangHoldsIdleDevices rest on these metrics:")
        for line in _alarms(watcher):
            _say(f"  {line}")

        _say("\nThe admin brings the node back.")
        _kubectl(plane, "uncordon", DRAINED)
        _run(plane, _unplaced(plane)[0], DRAINED)
        _wait_for(plane, "GangRecovered")
        _describe(plane, width, last_only=True)
        wait_until(lambda: not _alarms(watcher), "the metrics to clear")
        _say("\nBoth metrics are gone, so the alerts end.")


def _start(plane):
    plane.create_namespace(NAMESPACE)
    size = {"cpu": "64", "memory": "512Gi", "pods": "110", GPU: "8"}
    ready = {"capacity": size, "allocatable": size, "conditions": [{"type": "Ready", "status": "True"}]}
    for name in NODES:
        plane.admin.seed(ref("v1", "Node", name) | {"status": ready})
    group = {"spec": {"minMember": len(NODES), "queue": "default"}, "status": {"phase": "Running"}}
    plane.admin.seed(ref("scheduling.volcano.sh/v1beta1", "PodGroup", JOB, NAMESPACE) | group)
    container = {"name": "main", "image": "trainer", "resources": {"limits": {GPU: "8"}}}
    template = {
        "metadata": {"annotations": {"scheduling.k8s.io/group-name": JOB}},
        "spec": {"schedulerName": "volcano", "restartPolicy": "Never", "containers": [container]},
    }
    spec = {"parallelism": len(NODES), "completions": len(NODES), "template": template}
    plane.admin.create(ref("batch/v1", "Job", JOB, NAMESPACE) | {"spec": spec}).check()
    wait_until(lambda: len(_unplaced(plane)) == len(NODES), "the job's pods")
    for pod, node in zip(_unplaced(plane), NODES, strict=True):
        _run(plane, pod, node)


def _drain(plane):
    """With no kubelet, kubectl drain would wait for ever for the pod to stop."""
    _kubectl(plane, "cordon", DRAINED)
    _kubectl(plane, "delete", "pods", "-n", NAMESPACE, f"--field-selector=spec.nodeName={DRAINED}", "--force")
    [replacement] = wait_until(lambda: _unplaced(plane), "the Job's controller to replace the pod")
    refusal = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": NO_ROOM}
    plane.admin.write_status(replacement, {"conditions": [refusal]}).check()


def _unplaced(plane):
    return [pod for pod in plane.admin.list("v1", "Pod", NAMESPACE) if "nodeName" not in pod["spec"]]


def _run(plane, pod, node):
    binding = ref("v1", "Binding", pod["metadata"]["name"]) | {"target": {"kind": "Node", "name": node}}
    plane.admin.request("POST", f"{plane.admin.path(pod)}/binding", binding).check()
    conditions = [{"type": each, "status": "True"} for each in ("PodScheduled", "Ready")]
    plane.admin.write_status(pod, {"phase": "Running", "conditions": conditions}).check()


def _wait_for(plane, reason):
    def is_told():
        return any(each["reason"] == reason for each in notices(plane.admin, NAMESPACE, JOB))

    wait_until(is_told, f"the Event {reason}", timeout=120)


def _alarms(watcher):
    lines = watcher.get("/metrics").check().splitlines()
    return [line for line in lines if line.startswith(ALARMS) and f'namespace="{NAMESPACE}"' in line]


def _kubectl(plane, *words):
    click.secho(f"\n   $ kubectl {' '.join(words)}", dim=True)
    ran = plane.kubectl(*words)
    ran.check_returncode()
    return ran.stdout


def _describe(plane, width, last_only=False):
    """Shows the lines of `watch` among its Events, with their long messages folded."""
    events = _kubectl(plane, "describe", "job", JOB, "-n", NAMESPACE).partition("\nEvents:\n")[2]
    heading, _, *rows = events.splitlines()
    ours = [row for row in rows if "gangkeeper-watch" in row]
    _say(f"...\nEvents:\n{heading}")
    for row in ours[-1:] if last_only else ours:
        folded = textwrap.fill(row, width + 16, subsequent_indent=" " * 11, break_on_hyphens=False)
        click.secho(textwrap.indent(folded, "   "), fg="yellow" if "Warning" in row else "green")


def _say(text):
    click.echo(textwrap.indent(text, "   "))
