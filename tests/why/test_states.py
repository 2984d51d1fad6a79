"""Running, finished, failed, and the causes that don't depend on a scheduler."""

import pytest

from tests.conformance.documents import merged
from tests.why.scenes import (
    NO_CPU,
    condition,
    event,
    in_volcano_group,
    job,
    node,
    obj,
    pod,
    pods_of,
    template,
    verdict,
    volcano_group,
    why,
)

JOB = job()


def container_waits(reason):
    statuses = [{"name": "main", "state": {"waiting": {"reason": reason}}}]
    return {"node": "node-1", "status": {"phase": "Pending", "containerStatuses": statuses}}


def quota(hard, used):
    return obj("v1", "ResourceQuota", "q", spec={"hard": {"pods": hard}}, status={"used": {"pods": used}})


def test_a_job_whose_pods_all_run_has_no_cause_and_exits_0():
    result = why(JOB, *pods_of(JOB, node="node-1"))
    assert (result["state"], result["cause"], result["exit"]) == ("running", None, 0)


def test_the_last_pod_of_a_job_is_all_that_it_needs():
    assert verdict(job(status={"succeeded": 1}), *pods_of(JOB, 1, node="node-1")) == "running"


def test_a_gang_that_meets_its_written_minimum_runs_and_says_why_the_rest_wait():
    elastic = job(pods=3, pod=in_volcano_group(cpu=2))
    pods = [*pods_of(elastic, 2, node="node-1"), *pods_of(elastic, 1, start=2, said=NO_CPU)]
    result = why(elastic, volcano_group(phase="Running"), node(), *pods)
    assert result["state"] == "running"
    assert "meet its minimum. About the other pods" in result["message"]


@pytest.mark.parametrize(
    ("ending", "answer"),
    [
        (condition("Complete", True), "finished"),
        (condition("Failed", True, "DeadlineExceeded"), "failed job-failed"),
    ],
)
def test_an_ended_job_is_not_pending(ending, answer):
    assert verdict(job(status={"conditions": [ending]})) == answer


def test_a_job_that_failed_on_a_node_is_not_blamed_on_an_old_refusal():
    failed = job(status={"conditions": [condition("Failed", True, "BackoffLimitExceeded")]})
    refusal = event(JOB, "FailedCreate", "is forbidden: exceeded quota: q")
    assert (
        verdict(failed, refusal, *pods_of(JOB, node="node-1", status={"phase": "Failed"}))
        == "failed job-failed"
    )


def test_a_suspended_job_waits_for_a_person():
    assert verdict(job(spec={"suspend": True})) == "stuck job-suspended"


def test_a_job_of_no_pods_is_not_pending():
    assert verdict(job(pods=0)) == "finished"


def test_a_cron_job_stands_for_its_latest_run():
    schedule = obj("batch/v1", "CronJob", "train", spec={"jobTemplate": {"spec": JOB["spec"]}})
    old = obj(
        "batch/v1",
        "Job",
        "train-1",
        schedule,
        spec=JOB["spec"],
        status={"conditions": [condition("Complete", True)]},
    )
    new = obj("batch/v1", "Job", "train-2", schedule, minute=5, spec=JOB["spec"])
    assert verdict(schedule) == "waiting awaiting-schedule"
    assert verdict(merged(schedule, {"spec": {"suspend": True}})) == "stuck job-suspended"
    assert why(schedule, old, new, *pods_of(new, node="node-1"))["name"] == "train-2"


@pytest.mark.parametrize(
    ("reason", "answer"),
    [
        ("ImagePullBackOff", "stuck image-not-pulled"),
        ("CreateContainerConfigError", "stuck container-not-created"),
        ("CrashLoopBackOff", "stuck container-crashing"),
        ("ContainerCreating", "waiting pods-starting"),
    ],
)
def test_pods_that_have_nodes_are_the_kubelets_to_explain(reason, answer):
    assert verdict(JOB, *pods_of(JOB, **container_waits(reason))) == answer


def test_a_missing_secret_keeps_a_pod_starting_for_ever():
    pods = pods_of(JOB, **container_waits("ContainerCreating"))
    failed = event(pods[0], "FailedMount", 'MountVolume.SetUp failed for volume "v" : secret "key" not found')
    assert verdict(JOB, *pods, failed) == "stuck container-not-created"


def test_a_crash_while_other_pods_wait_is_a_symptom():
    pods = [*pods_of(JOB, 1, **container_waits("CrashLoopBackOff")), *pods_of(JOB, 1, start=1, said=NO_CPU)]
    assert verdict(JOB, *pods, node(), pod("other", of=template(3), node="node-1")) == "waiting nodes-full"


def test_a_quota_that_others_fill_is_a_wait_and_names_them():
    rival = job("rival")
    result = why(JOB, quota("2", "2"), rival, *pods_of(rival, node="node-1"))
    assert (result["state"], result["cause"]) == ("waiting", "resource-quota-full")
    assert "held by Job rival (2 pods)" in result["message"]


def test_a_quota_that_has_room_again_is_not_blamed_for_its_old_event():
    assert verdict(JOB, quota("2", "0"), event(JOB, "FailedCreate", "exceeded quota: q")) == "unknown unknown"


def test_a_refusal_counts_until_a_later_pod_is_created():
    refusal = event(
        JOB, "FailedCreate", 'admission webhook "policy.example.com" denied the request: no', minute=2
    )
    assert verdict(JOB, refusal) == "stuck pods-refused"
    assert (
        verdict(
            JOB,
            refusal,
            pod("train-0", JOB, node="node-1", metadata={"creationTimestamp": "2026-01-01T00:03:00Z"}),
        )
        == "unknown unknown"
    )


def test_the_events_of_an_earlier_job_with_this_name_are_passed_over():
    earlier = job(metadata={"uid": "earlier"})
    assert verdict(JOB, event(earlier, "FailedCreate", "violates PodSecurity")) == "unknown unknown"


def test_an_operator_that_finds_the_spec_invalid_is_quoted():
    result = why(JOB, event(JOB, "ValidationError", "Found validation errors: spec.slotsPerWorker"))
    assert result["cause"] == "spec-refused"
    assert "spec.slotsPerWorker" in result["evidence"][0]


def test_a_gate_is_named_and_nothing_is_guessed():
    result = why(JOB, *pods_of(JOB, spec={"schedulingGates": [{"name": "example.com/hold"}]}))
    assert result["state"] == "unknown"
    assert "example.com/hold" in result["message"]


def test_a_fault_that_the_job_is_past_is_not_its_cause():
    named = job(pod=template(priorityClassName="deleted"))
    classes = obj("scheduling.k8s.io/v1", "PriorityClass", "other", value=1)
    assert verdict(named, classes) == "stuck priority-class-not-found"
    assert (
        verdict(named, classes, *pods_of(named, **container_waits("ErrImagePull")))
        == "stuck image-not-pulled"
    )
