"""Gangs that started, and then lost a pod or a node."""

import pytest

from tests.conformance.documents import merged
from tests.why.clock import verdict_at, why_at
from tests.why.scenes import (
    NO_CPU,
    at,
    condition,
    in_volcano_group,
    job,
    node,
    obj,
    pod,
    service,
    template,
    volcano_group,
)

UNREACHABLE = "node.kubernetes.io/unreachable"
FOR_FIVE_MINUTES = {"key": UNREACHABLE, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}
NODES = [node("node-1"), node("node-2")]
LOST_NODE = node(
    "node-2",
    spec={"taints": [{"key": UNREACHABLE, "effect": "NoExecute"}]},
    status={"conditions": [condition("Ready", "Unknown")]},
)
STRANDED = {
    "spec": {"tolerations": [FOR_FIVE_MINUTES]},
    "status": {"conditions": [condition("Ready", False) | {"lastTransitionTime": at(20)}]},
}
DELETED = {"metadata": {"deletionTimestamp": at(25)}}


def death(minute=20, reason="OOMKilled", code=137, started=0):
    times = {"startedAt": at(started), "finishedAt": at(minute)}
    return {"terminated": {"reason": reason, "exitCode": code, **times}}


def container(state, restarts=0, last=None):
    status = {"name": "main", "state": state, "restartCount": restarts, "lastState": last or {}}
    return {"status": {"containerStatuses": [status]}}


def failed(**options):
    return merged(container(death(**options)), {"status": {"phase": "Failed"}})


def members(owner, fate, of=None, role="w"):
    """Two pods of three CPUs, each on a node of its own. The second has met with `fate`."""
    well, other = (
        pod(f"train-{role}-{n}", owner, of or in_volcano_group(cpu=3), f"node-{n + 1}") for n in (0, 1)
    )
    return [well, merged(other, fate)]


def volcano_job(fate, minimum=2, task_policies=None, **spec):
    task = {"name": "w", "replicas": 2, "template": template(3), "policies": task_policies}
    spec = {"minAvailable": minimum, "tasks": [merged({}, task)], "schedulerName": "volcano"} | spec
    made = obj("batch.volcano.sh/v1alpha1", "Job", "train", spec=spec)
    return [made, volcano_group(minimum=minimum, phase="Running", owner=made), *members(made, fate)]


def batch_job(fate, status=None, **spec):
    made = job(
        pod=in_volcano_group(cpu=3),
        spec={"backoffLimit": 6} | spec,
        status={"startTime": at(0)} | (status or {}),
    )
    return [made, volcano_group(phase="Running"), *members(made, fate)]


def kubeflow_job(kind, version, key):
    def make(fate):
        made = obj(
            f"kubeflow.org/{version}",
            kind,
            "train",
            spec={key: {"Worker": {"replicas": 2, "template": template(3)}}},
        )
        return [made, *members(made, fate, template(3))]

    return make


mpi_job = kubeflow_job("MPIJob", "v2beta1", "mpiReplicaSpecs")
pytorch_job = kubeflow_job("PyTorchJob", "v1", "pytorchReplicaSpecs")


def plain_pods(api_version, marks, scheduler):
    def make(fate):
        group = obj(api_version, "PodGroup", "train", spec={"minMember": 2})
        return [group, *members(None, fate, template(3, marks, schedulerName=scheduler))]

    return make


UNATTENDED = {
    "volcano-job": volcano_job,
    "mpi-job": mpi_job,
    "pods-on-volcano": plain_pods(
        "scheduling.volcano.sh/v1beta1", {"annotations": {"scheduling.k8s.io/group-name": "train"}}, "volcano"
    ),
    "pods-on-coscheduling": plain_pods(
        "scheduling.x-k8s.io/v1alpha1",
        {"labels": {"scheduling.x-k8s.io/pod-group": "train"}},
        "scheduler-plugins-scheduler",
    ),
    "pods-on-kai": plain_pods(
        "scheduling.run.ai/v2alpha2", {"annotations": {"pod-group-name": "train"}}, "kai-scheduler"
    ),
}


@pytest.mark.parametrize("kind", UNATTENDED)
def test_a_failed_pod_that_nothing_replaces_is_named_with_its_node_and_reason(kind):
    result = why_at(21, *UNATTENDED[kind](failed()), *NODES)
    assert (result["cause"], result["pods"]) == ("member-lost", {"running": 1, "wanted": 2})
    assert 'pod "train-w-1" on node "node-2" has failed: OOMKilled, exit code 137' in result["message"]


@pytest.mark.parametrize("kind", UNATTENDED)
def test_a_pod_that_has_succeeded_is_no_loss(kind):
    assert verdict_at(21, *UNATTENDED[kind]({"status": {"phase": "Succeeded"}}), *NODES) == "running"


@pytest.mark.parametrize("make", [*UNATTENDED.values(), pytorch_job], ids=[*UNATTENDED, "pytorch-job"])
@pytest.mark.parametrize("fate", [STRANDED, STRANDED | DELETED], ids=["before-eviction", "after"])
def test_a_pod_on_a_lost_node_keeps_its_place(make, fate):
    result = why_at(26, *make(fate), NODES[0], LOST_NODE, node("spare"))
    assert (result["cause"], result["pods"]) == ("member-lost", {"running": 1, "wanted": 2})
    assert 'Pod "train-w-1" is on node "node-2", which isn\'t ready' in result["message"]


def test_a_pod_that_never_started_on_a_lost_node_is_lost_too():
    objects = volcano_job({"status": {"phase": "Pending"}})
    assert verdict_at(26, *objects, NODES[0], LOST_NODE) == "stuck member-lost"
    assert verdict_at(26, *objects, *NODES) == "waiting pods-starting"


@pytest.mark.parametrize(("reason", "answer"), [("", "unknown unknown"), ("ContainersNotReady", "running")])
def test_without_the_nodes_only_a_kubelets_own_word_shows_that_it_answers(reason, answer):
    unready = {"status": {"conditions": [condition("Ready", False, reason)]}}
    assert verdict_at(26, *volcano_job(unready), *NODES, hidden=["Node"]) == answer


@pytest.mark.parametrize(
    ("policies", "answer"),
    [
        ({"policies": [{"event": "PodFailed", "action": "RestartJob"}]}, "unknown unknown"),
        ({"task_policies": [{"events": ["PodEvicted", "*"], "action": "RestartTask"}]}, "unknown unknown"),
        ({"policies": [{"exitCode": 137, "action": "RestartJob"}]}, "unknown unknown"),
        ({"policies": [{"exitCode": 1, "action": "RestartJob"}]}, "stuck member-lost"),
        ({"policies": [{"event": "PodEvicted", "action": "RestartJob"}]}, "stuck member-lost"),
    ],
)
def test_a_volcano_jobs_policies_decide(policies, answer):
    assert verdict_at(21, *volcano_job(failed(), **policies), *NODES) == answer


@pytest.mark.parametrize(
    "fate", [failed(), STRANDED, container(death(), 14)], ids=["failed", "stranded", "crashing"]
)
def test_a_job_that_still_meets_its_minimum_runs_and_is_told_of_the_loss(fate):
    result = why_at(21, *volcano_job(fate, minimum=1), NODES[0], LOST_NODE if fate is STRANDED else NODES[1])
    assert (result["state"], "train-w-1" in result["message"]) == ("running", True)


@pytest.mark.parametrize("fate", [failed(), STRANDED], ids=["failed", "stranded"])
@pytest.mark.parametrize(("minimum", "answer"), [(1, "waiting nodes-full"), (2, "stuck member-lost")])
def test_a_loss_is_the_cause_only_if_the_other_pods_can_not_make_the_minimum(fate, minimum, answer):
    made, group, _, lost = volcano_job(fate, minimum)
    waiting = pod("train-w-0", made, in_volcano_group(cpu=3), said=NO_CPU)
    rival = pod("rival", of=template(3), node="node-1")
    assert verdict_at(21, made, group, waiting, lost, rival, NODES[0], LOST_NODE) == answer


def test_an_operator_that_may_yet_act_gets_ten_minutes():
    assert verdict_at(29, *pytorch_job(failed()), *NODES) == "unknown unknown"
    assert verdict_at(31, *pytorch_job(failed()), *NODES) == "stuck member-lost"


@pytest.mark.parametrize(
    ("others", "answer"),
    [
        (NODES, "waiting pods-restarting"),
        ([*NODES, pod("filler", of=template(3), node="node-2")], "waiting nodes-full"),
        ([*NODES, *service("web", 3, "node-2")], "stuck room-never-freed"),
        ([NODES[0], node("node-2", spec={"unschedulable": True})], "stuck nodes-unavailable"),
    ],
)
def test_a_job_replaces_a_failed_pod_and_the_new_one_needs_room(others, answer):
    result = why_at(21, *batch_job(failed()), *others)
    assert (f"{result['state']} {result['cause']}", "OOMKilled" in result["message"]) == (answer, True)


@pytest.mark.parametrize("left", [0, 1])
@pytest.mark.parametrize(
    ("counted", "second", "answer"),
    [
        (2, NODES[1], "waiting pods-restarting"),
        (2, node("node-2", spec={"unschedulable": True}), "stuck nodes-unavailable"),
        (0, NODES[1], "unknown unknown"),
    ],
)
def test_evicted_pods_leave_only_their_number_in_the_jobs_status(left, counted, second, answer):
    objects = batch_job({}, {"failed": counted})[: 2 + left]
    assert verdict_at(21, *objects, NODES[0], second) == answer


@pytest.mark.parametrize(
    ("policy", "answer"), [("Failed", "stuck member-lost"), ("TerminatingOrFailed", "stuck job-suspended")]
)
def test_a_stranded_pod_outlasts_the_suspension_of_its_job(policy, answer):
    made, group, _, stranded = batch_job(STRANDED | DELETED, suspend=True, podReplacementPolicy=policy)
    assert verdict_at(26, made, group, stranded, NODES[0], LOST_NODE) == answer


def test_a_failure_that_was_made_good_is_forgotten():
    objects = batch_job(failed())
    successor = pod(
        "train-w-2", objects[0], in_volcano_group(cpu=3), "node-2", metadata={"creationTimestamp": at(21)}
    )
    assert verdict_at(22, *objects, successor, *NODES) == "running"
    del objects[2]
    assert "OOMKilled" not in why_at(22, *objects, successor, *NODES)["message"]


@pytest.mark.parametrize(
    ("indexes", "answer"), [("0,2-4", "waiting pods-restarting"), ("1-2", "stuck member-lost")]
)
def test_an_index_that_has_used_up_its_retries_is_not_replaced(indexes, answer):
    *objects, lost = batch_job(failed(), {"failedIndexes": indexes})
    assert verdict_at(21, *objects, merged(lost, {"metadata": {"name": "train-1-abcde"}}), *NODES) == answer


def test_a_job_that_an_older_snapshot_pared_down_promises_nothing():
    assert verdict_at(21, *batch_job(failed(), backoffLimit=None), *NODES) == "unknown unknown"


@pytest.mark.parametrize(
    ("fate", "spec", "spare", "answer"),
    [
        (STRANDED, {}, [node("spare")], "waiting pods-restarting"),
        (STRANDED, {}, [], "stuck nodes-unavailable"),
        (STRANDED, {"podReplacementPolicy": "Failed"}, [node("spare")], "stuck member-lost"),
        (
            STRANDED | {"spec": {"tolerations": [{"operator": "Exists"}]}},
            {},
            [node("spare")],
            "stuck member-lost",
        ),
    ],
)
def test_a_job_replaces_a_stranded_pod_once_that_is_evicted(fate, spec, spare, answer):
    assert verdict_at(21, *batch_job(fate, **spec), NODES[0], LOST_NODE, *spare) == answer


def test_a_pod_that_outlasts_its_deletion_keeps_its_place():
    assert verdict_at(26, *volcano_job(DELETED), *NODES) == "unknown unknown"
    assert verdict_at(36, *volcano_job(DELETED), *NODES) == "stuck member-lost"


@pytest.mark.parametrize(
    "state",
    [death(started=19), {"waiting": {"reason": "CrashLoopBackOff"}}, {"running": {"startedAt": at(20)}}],
    ids=["just-died", "backing-off", "just-restarted"],
)
def test_a_container_that_keeps_dying_is_seen_at_every_moment(state):
    result = why_at(21, *volcano_job(container(state, 14, death(19, started=18))), *NODES)
    assert (result["cause"], result["pods"]["running"]) == ("container-crashing", 1)
    assert 'pod "train-w-1" on node "node-2" keeps crashing (OOMKilled, 1' in result["message"]


@pytest.mark.parametrize(("minute", "restarts"), [(23, 14), (21, 2)], ids=["outlived-its-last-run", "a-slip"])
def test_a_container_that_has_recovered_runs(minute, restarts):
    recovered = container({"running": {"startedAt": at(20)}}, restarts, death(19, started=18))
    assert verdict_at(minute, *volcano_job(recovered), *NODES) == "running"


@pytest.mark.parametrize(
    ("lives", "more", "answer"),
    [
        ([(0, 1), (2, 3), (4, 5)], {}, "stuck container-crashing"),
        ([(0, 1), (0, 1), (4, 5)], {}, "waiting pods-restarting"),
        ([(0, 1), (2, 3), (4, 5)], {"status": {"reason": "Evicted"}}, "waiting pods-restarting"),
    ],
    ids=["in-a-row", "together", "evicted"],
)
def test_pods_that_fail_one_after_another_are_a_crash_loop(lives, more, answer):
    *objects, last = batch_job(more)
    dead = [
        merged(
            merged(last, failed(minute=end)), {"metadata": {"name": f"p-{n}", "creationTimestamp": at(born)}}
        )
        for n, (born, end) in enumerate(lives)
    ]
    assert verdict_at(6, *objects, *dead, *NODES) == answer


def test_an_unhealthy_device_on_the_pods_node_is_mentioned():
    gpus = {"capacity": {"nvidia.com/gpu": "8"}, "allocatable": {"nvidia.com/gpu": "7"}}
    refused = {"status": {"phase": "Failed", "reason": "UnexpectedAdmissionError"}}
    message = why_at(21, *volcano_job(refused), NODES[0], node("node-2", status=gpus))["message"]
    assert '"node-2" (1 of its 8 nvidia.com/gpu unhealthy) has failed: UnexpectedAdmissionError' in message


def test_the_init_container_is_named_and_not_the_sidecar_before_it():
    running = [{"name": name, "state": {"running": {"startedAt": at(1)}}} for name in ("proxy", "fetch")]
    result = why_at(
        781, *volcano_job({"status": {"phase": "Pending", "initContainerStatuses": running}}), *NODES
    )
    assert result["cause"] == "pods-starting"
    assert 'init container "fetch" since 2026-01-01T00:01:00Z (13 hours)' in result["message"]
    assert result["fix"].endswith("kubectl logs -n team -c fetch train-w-1")
