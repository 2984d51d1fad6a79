"""A step that takes a moment, and hasn't been taken in ten minutes, shows which program is away."""

import pytest

from tests.conformance.documents import merged
from tests.why.clock import verdict_at, why_at
from tests.why.scenes import (
    KUEUE,
    at,
    condition,
    event,
    job,
    node,
    obj,
    pods_of,
    queued_job,
    template,
    volcano_group,
    workload,
)
from tests.why.test_broken_gangs import NODES, batch_job, failed
from tests.why.test_schedulers import ADMITTED, BUSY, LOCAL_QUEUE, NO_ROOM, QUEUED, YUNIKORN_JOB, refused

SILENT = "stuck controller-silent"
QUOTA = {
    "coveredResources": ["cpu"],
    "flavors": [{"name": "std", "resources": [{"name": "cpu", "nominalQuota": 3}]}],
}


def kueue(strategy="BestEffortFIFO"):
    spec = {"namespaceSelector": {}, "resourceGroups": [QUOTA], "queueingStrategy": strategy}
    return [LOCAL_QUEUE, obj(KUEUE, "ClusterQueue", "shared", spec=spec), obj(KUEUE, "ResourceFlavor", "std")]


def with_pods(made, **options):
    return [made, *pods_of(made, **options)]


VOLCANO_QUEUE = obj("scheduling.volcano.sh/v1beta1", "Queue", "default", status={"state": "Open"})
VOLCANO_JOB = obj(
    "batch.volcano.sh/v1alpha1",
    "Job",
    "train",
    spec={"tasks": [{"name": "w", "replicas": 2, "template": template()}]},
)
MPI_JOB = obj(
    "kubeflow.org/v2beta1",
    "MPIJob",
    "train",
    spec={"mpiReplicaSpecs": {"Worker": {"replicas": 2, "template": template()}}},
)
KAI_JOB = job(pod=template(1, {"labels": {"kai.scheduler/queue": "q"}}, schedulerName="kai-scheduler"))
KAI_QUEUE = obj("scheduling.run.ai/v2", "Queue", "q", spec={"resources": {"cpu": {"quota": -1, "limit": -1}}})
EARLIER = queued_job("earlier", suspend=False)
HOLDING = workload(
    EARLIER,
    *ADMITTED,
    status={
        "admission": {
            "clusterQueue": "shared",
            "podSetAssignments": [{"flavors": {"cpu": "std"}, "resourceUsage": {"cpu": "2"}}],
        }
    },
)
FINISHED = merged(EARLIER, {"status": {"conditions": [condition("Complete", True)]}})

AWAY = {
    "Volcano's scheduler": [VOLCANO_JOB, volcano_group(phase=None, owner=VOLCANO_JOB), VOLCANO_QUEUE],
    "the Volcano Job operator": [VOLCANO_JOB, VOLCANO_QUEUE],
    "mpi-operator": [MPI_JOB],
    "kube-controller-manager": [job(spec={"backoffLimit": 6})],
    'Scheduler "default-scheduler"': with_pods(job()),
    'Scheduler "yunikorn"': with_pods(YUNIKORN_JOB),
    "KAI's podgrouper": [*with_pods(KAI_JOB), KAI_QUEUE],
    "Kueue hasn't seen the job": [QUEUED, *kueue()],
    "Kueue hasn't admitted Workload": [QUEUED, workload(QUEUED), *kueue()],
    "Kueue has admitted it, and hasn't resumed": [QUEUED, workload(QUEUED, *ADMITTED), *kueue()],
    "Job earlier has finished, and Kueue": [
        QUEUED,
        workload(QUEUED, refused(BUSY)),
        FINISHED,
        HOLDING,
        *kueue(),
    ],
}


@pytest.mark.parametrize("program", AWAY)
@pytest.mark.parametrize(("minute", "answer"), [(9, "unknown unknown"), (11, SILENT)])
def test_the_program_is_named_at_once_and_blamed_after_ten_minutes(program, minute, answer):
    result = why_at(minute, *AWAY[program], node())
    assert f"{result['state']} {result['cause']}" == answer
    assert program in result["message"]


def test_a_job_that_has_had_pods_may_have_lost_them_a_moment_ago():
    assert (
        verdict_at(60, job(spec={"backoffLimit": 6}, status={"startTime": at(0)}), node())
        == "unknown unknown"
    )
    running = merged(MPI_JOB, {"status": {"conditions": [condition("Running", True)]}})
    assert verdict_at(60, running, node()) == "unknown unknown"


def test_a_group_may_have_been_let_in_a_moment_ago():
    group = volcano_group(owner=VOLCANO_JOB)
    held = event(group, "Unschedulable", "queue resource quota insufficient", minute=26)
    assert verdict_at(30, VOLCANO_JOB, group, held, VOLCANO_QUEUE, node()) == "unknown unknown"
    assert verdict_at(37, VOLCANO_JOB, group, held, VOLCANO_QUEUE, node()) == SILENT


def test_a_job_that_runs_in_another_cluster_stays_suspended_here():
    local, queue, flavor = kueue()
    check = obj(KUEUE, "AdmissionCheck", "far", spec={"controllerName": "kueue.x-k8s.io/multikueue"})
    del check["metadata"]["namespace"]
    queue = merged(queue, {"spec": {"admissionChecksStrategy": {"admissionChecks": [{"name": "far"}]}}})
    objects = QUEUED, workload(QUEUED, *ADMITTED), local, queue, flavor, check
    assert verdict_at(30, *objects) == "unknown unknown"


def test_a_failed_pod_that_a_job_has_not_replaced():
    assert verdict_at(31, *batch_job(failed()), *NODES) == SILENT


def test_without_the_events_the_pods_may_only_be_refused_for_now():
    assert verdict_at(11, MPI_JOB, node(), hidden=["Event"]) == "unknown unknown"


def test_kueue_does_not_try_those_behind_the_head_of_a_strict_line():
    first, later = queued_job("first"), workload(QUEUED, minute=1)
    running = [EARLIER, *pods_of(EARLIER, node="node-1"), HOLDING]
    objects = [QUEUED, later, first, *running, *kueue("StrictFIFO"), node()]
    assert verdict_at(30, *objects, workload(first, refused(BUSY))) == "waiting behind-other-jobs"
    assert verdict_at(30, *objects, workload(first)) == SILENT


def test_kueue_tries_nothing_while_it_waits_for_a_jobs_pods():
    first = queued_job("first")
    blocked = refused("waiting for all admitted workloads to be in PodsReady condition")
    assert (
        verdict_at(30, QUEUED, workload(QUEUED), first, workload(first, blocked), *kueue(), node()) != SILENT
    )


def test_a_kueue_that_has_written_since_a_job_ended_is_not_silent():
    fresh = workload(QUEUED, refused(BUSY) | {"lastTransitionTime": at(5)})
    assert verdict_at(30, QUEUED, fresh, FINISHED, HOLDING, *kueue(), node()) == "unknown unknown"


def test_yunikorn_says_only_in_an_event_that_a_queue_is_full_and_events_expire():
    objects = with_pods(YUNIKORN_JOB)
    assert verdict_at(30, *objects, event(objects[1], "Informational", NO_ROOM), node()) == "unknown unknown"
    assert verdict_at(61, *objects, node()) == "unknown unknown"


@pytest.mark.parametrize(
    ("flags", "answer"),
    [(["--namespace=other"], SILENT), (["--namespace=team"], "unknown unknown"), ([], "unknown unknown")],
)
def test_an_operator_whose_flags_leave_the_namespace_out(flags, answer):
    spec = {"template": {"spec": {"containers": [{"name": "operator", "args": flags}]}}}
    metadata = {"namespace": "mpi-operator", "labels": {"app": "mpi-operator"}}
    result = why_at(
        2, MPI_JOB, obj("apps/v1", "Deployment", "mpi-operator", metadata=metadata, spec=spec), node()
    )
    assert f"{result['state']} {result['cause']}" == answer
    assert ("watches only namespace other" in result["message"]) == (answer == SILENT)


def test_a_gate_is_never_a_fault_and_the_answer_says_since_when():
    result = why_at(180, *with_pods(job(), spec={"schedulingGates": [{"name": "example.com/data"}]}), node())
    assert (result["state"], result["cause"]) == ("unknown", "pods-gated")
    assert "example.com/data has held its pods since 2026-01-01T00:00:00Z (3 hours)" in result["message"]
