"""The figures, names and trees in an answer, which a right state and cause say nothing of."""

import pytest

from tests.conformance.documents import merged
from tests.why.scenes import (
    NO_CPU,
    blame,
    condition,
    event,
    gang,
    in_volcano_group,
    job,
    node,
    obj,
    pod,
    pods_of,
    printed,
    running,
    template,
    volcano_group,
    why,
)


def asking(**requests):
    return [{"name": "main", "resources": {"requests": requests}}]


def tree(objects, name="train"):
    parts = printed(objects, name, "-n", "team").stdout.split("\n\n")
    return [" ".join(line.split()) for line in parts[2].splitlines()]


@pytest.mark.parametrize(
    ("held", "said"),
    [
        (
            {"cpu": "1", "memory": "60Gi"},
            "no node that it may use has 8Gi memory free. "
            "The room that it needs is held by Pod rival (60Gi memory).",
        ),
        (
            {"cpu": "4", "memory": "1Gi"},
            "no node that it may use has 1 cpu free. The room that it needs is held by Pod rival (4 cpu).",
        ),
    ],
)
def test_a_wait_speaks_of_the_resource_that_is_short(held, said):
    waiting = gang(waiting=1, containers=asking(cpu="1", memory="8Gi"))
    assert (
        said
        in why(*waiting, node(), pod("rival", node="node-1", spec={"containers": asking(**held)}))["message"]
    )


def test_a_full_node_has_exactly_nothing_free():
    assert "they have no cpu free" in why(*gang(), node(), *running("rival", 4, "node-1"))["message"]


def of_two_sizes():
    made = job(pods=3, pod=in_volcano_group())
    sizes = {"a": 1, "b": 2, "c": 2}
    pods = [pod(name, made, in_volcano_group(cpu=cpu), said=NO_CPU) for name, cpu in sizes.items()]
    return [made, volcano_group(minimum=3), *pods]


def test_pods_of_two_sizes_are_given_the_total_that_they_lack():
    said = why(*of_two_sizes(), node(cpu=5), *running("rival", 1, "node-1"))["message"]
    assert said.startswith("The nodes that it may use have 4 cpu, and it needs 5 cpu.")


def test_pods_that_are_larger_than_their_template_are_stuck_by_their_own_size():
    assert why(*of_two_sizes(), node(cpu=4))["message"].startswith(
        "Even with no other job on them, the nodes have 4 cpu, and it needs 5 cpu."
    )
    said = why(*of_two_sizes(), node(cpu=1), node("node-2", cpu=1), node("node-3", cpu=1))
    assert (said["cause"], said["message"].startswith("Pod b: ")) == ("pod-fits-no-node", True)


def test_what_daemon_sets_leave_is_said_in_figures():
    agent = pod("agent", obj("apps/v1", "DaemonSet", "agent"), node="node-1")
    assert why(*gang(), node(), agent)["message"].startswith(
        "Even with no other job on them, the nodes have room for only 1 of the 2 pods that it needs at once. "
        "That counts only what the DaemonSets' pods leave free."
    )


def test_a_passing_taint_is_named_and_is_no_cordon():
    pressed = node(spec={"taints": [{"key": "node.kubernetes.io/disk-pressure", "effect": "NoSchedule"}]})
    assert "node-1 (tainted node.kubernetes.io/disk-pressure)" in why(*gang(), pressed)["message"]


def test_a_job_that_needs_all_its_ranks_waits_for_room_for_all_whatever_its_groups_minimum():
    roles = {"Worker": {"replicas": 2, "template": in_volcano_group(cpu=2)}}
    made = obj("kubeflow.org/v1", "PyTorchJob", "train", spec={"pytorchReplicaSpecs": roles})
    pods = [pod(name, made, in_volcano_group(cpu=2), said=NO_CPU) for name in "ab"]
    holders = [*running("first", 2, "node-1"), *running("second", 2, "node-1")]
    assert blame(made, volcano_group(minimum=1), *pods, node(), *holders)[2] == ["first", "second"]


def test_pods_that_take_turns_are_not_counted_with_those_that_run():
    batch = job(pods=3, pod=template(3))
    pods = [*pods_of(batch, 1, node="node-1"), *pods_of(batch, 2, start=1, said=NO_CPU)]
    shell = pod("shell", of=template(2, restartPolicy="Always"), node="node-1")
    assert blame(batch, *pods, node(cpu=5), shell) == ("waiting", "nodes-full", ["train"])
    assert blame(batch, *pods, node(cpu=4), shell)[:2] == ("stuck", "room-never-freed")


def test_holders_in_a_snapshot_of_one_namespace_are_said_to_be_only_those():
    listed = {
        "nodes": ["*"],
        "pods": ["team"],
        "jobs.batch": ["team"],
        "podgroups.scheduling.volcano.sh": ["team"],
    }
    header = {"apiVersion": "gangkeeper.io/v1", "kind": "Snapshot", "metadata": {"name": "coverage"}}
    header |= {"takenAt": "2026-01-01T00:05:00Z", "listed": listed}
    objects = [*gang(), node(), *running("rival", 1, "node-1")]
    partial, whole = why(header, *objects), why(*objects)
    assert "other namespaces weren't counted" in partial["message"]
    assert "pods in other namespaces" in partial["unread"]
    assert "other namespaces" not in f"{whole['message']} {whole['unread']}"


def test_the_tree_gives_each_pod_its_state():
    made = job(pods=4, spec={"suspend": True})
    crashing = {"containerStatuses": [{"name": "main", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}]}
    pods = [
        pod("a", made),
        pod("b", made, said=NO_CPU),
        pod("c", made, node="node-1", status={"phase": "Pending"}),
        pod("d", made, node="node-1", status=crashing),
    ]
    assert tree([made, *pods]) == [
        "Job train Suspended",
        "├─ 1 pod CrashLoopBackOff",
        "├─ 1 pod Pending",
        "├─ 1 pod Starting",
        "└─ 1 pod Unschedulable",
    ]


def test_pods_with_no_job_hang_from_their_group():
    pods = [pod(name, of=in_volcano_group(), said=NO_CPU) for name in "ab"]
    assert tree([volcano_group(), *pods], "a") == [
        "PodGroup pg Inqueue in queue default, minimum 2",
        "└─ 2 pods Unschedulable",
    ]


def test_a_named_group_belongs_to_its_job_before_any_pod_exists():
    spec = {"schedulerName": "volcano", "tasks": [{"name": "w", "replicas": 2, "template": template()}]}
    marked = {"annotations": {"gangkeeper.io/pod-group": "pg"}}
    made = obj("batch.volcano.sh/v1alpha1", "Job", "train", metadata=marked, spec=spec)
    assert why(made, volcano_group(), name="podgroup/pg")["name"] == "train"
    assert why(volcano_group(), name="podgroup/pg")["message"].startswith("No job or pod is in this group.")


def test_the_evidence_keeps_each_voices_newest_lines_when_there_are_too_many():
    made, group, *pods = gang(waiting=1)
    lines = [
        event(pods[0], "FailedScheduling", f"reason {word}", 20 - n) for n, word in enumerate("hgfedcba")
    ]
    evidence = why(made, group, *pods, *lines)["evidence"]
    assert [line[-1] for line in evidence[1:]] == list("hgfed")


def test_a_failed_job_gives_its_own_reason():
    failed = job(status={"conditions": [condition("Failed", True, "DeadlineExceeded")]})
    assert why(failed)["message"].startswith("It has failed: DeadlineExceeded.")
    silent = merged(failed, {"status": {"conditions": [condition("Failed", True)]}})
    assert (why(silent)["state"], why(silent)["cause"]) == ("failed", "unknown")
