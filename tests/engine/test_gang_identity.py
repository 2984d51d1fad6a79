"""An injection never splits a gang, or changes the identity of one that runs."""

import pytest

from tests.engine import jobs
from tests.engine.objects import (
    GROUP_NAME,
    KUEUE,
    LOCAL_QUEUE,
    NAMED_GROUP,
    WORKLOAD_CLASS,
    changed,
    cluster_queue,
    local_queue,
    operator,
    pod,
    pod_group,
    quota,
    resource,
    template,
)
from tests.engine.world import CONTROLLER, World, placed, request, submit

NAMING_JOB = jobs.volcano_job(pod=template(annotations={GROUP_NAME: "pg"}))
MARKED_JOB = changed(NAMING_JOB, {"metadata": {"annotations": {NAMED_GROUP: "pg"}}})
# As a Volcano Job says it, and as Kubernetes' own does.
FINISHED = {
    "status": {"state": {"phase": "Completed"}, "conditions": [{"type": "Complete", "status": "True"}]}
}
DELETED = {"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}


def renamed(job, name):
    return changed(job, {"metadata": {"name": name}})


@pytest.mark.parametrize(
    ("group", "state", "joins"),
    [
        ("job-uid", {}, "job-uid"),
        ("pg", {}, "pg"),
        ("job-uid", {"spec": {"nodeName": None}}, "job-uid"),
        ("job-uid", {"status": {"phase": "Failed"}}, "pg"),
        ("job-uid", DELETED, "pg"),
    ],
)
def test_a_new_pod_joins_the_group_of_its_jobs_other_pods(group, state, joins):
    earlier = changed(pod("earlier", MARKED_JOB, annotations={GROUP_NAME: group}, nodeName="node"), state)
    new = pod(owner=MARKED_JOB, annotations={GROUP_NAME: "job-uid"})
    assert submit(pod_group(), MARKED_JOB, earlier, new, user=CONTROLLER).annotation(GROUP_NAME) == joins


@pytest.mark.parametrize(("state", "is_free"), [({}, False), (FINISHED, True), (DELETED, True)])
@pytest.mark.parametrize("other", [MARKED_JOB, jobs.batch_job(pod=template(annotations={GROUP_NAME: "pg"}))])
def test_a_named_group_serves_one_unfinished_job(other, state, is_free):
    outcome = submit(pod_group(), changed(renamed(other, "first"), state), NAMING_JOB)
    assert (outcome.annotation(NAMED_GROUP) == "pg") is is_free
    assert (
        any('"first" is using that group' in finding.message for finding in outcome.findings) is not is_free
    )


@pytest.mark.parametrize(
    ("jobs_state", "phase", "is_reported"),
    [
        (FINISHED, None, True),
        (FINISHED, "Inqueue", True),
        ({}, "Inqueue", False),
        (FINISHED, "Completed", False),
    ],
)
def test_an_audit_names_a_group_that_outlived_its_job(jobs_state, phase, is_reported):
    group = changed(pod_group(minResources={"cpu": "3"}), {"status": {"phase": phase}})
    world = World(group, changed(MARKED_JOB, jobs_state))
    findings = world.decide(request("validate", placed(group), operation="AUDIT")).findings
    assert any(finding.rule == "empty-group-holds-queue" for finding in findings) is is_reported
    assert "empty-group-holds-queue" not in world.submit(group).modes


def member(name, cpu="1", workload_class="critical"):
    """Of a Kueue pod group. Its WorkloadPriorityClass gives pods the class `high`."""
    labels = {LOCAL_QUEUE: "lq", WORKLOAD_CLASS: workload_class, "kueue.x-k8s.io/pod-group-name": "group"}
    annotations = {"kueue.x-k8s.io/pod-group-total-count": "3"}
    return pod(name, scheduler=None, cpu=cpu, labels=labels, annotations=annotations)


def test_a_member_gets_a_class_only_if_the_members_of_its_role_have_it():
    injected = submit(local_queue(), member("first"))
    assert injected.priority_class == "high"
    assert submit(local_queue(), injected.stored, member("second")).priority_class == "high"
    assert submit(local_queue(), member("first"), member("second")).priority_class is None
    assert submit(local_queue(), member("first", cpu="2"), member("second")).priority_class == "high"


def test_a_replacement_gets_its_roles_class_after_the_mapping_has_gone():
    failed = changed(submit(local_queue(), member("first")).stored, {"status": {"phase": "Failed"}})
    assert submit(local_queue(), failed, member("second", workload_class="urgent")).priority_class == "high"


@pytest.mark.parametrize(("room", "expected"), [(2, None), (3, "high")])
def test_a_class_that_cannot_go_to_all_members_goes_to_none(room, expected):
    assert submit(local_queue(), quota({"pods": room}, "high"), member("first")).priority_class == expected


@pytest.mark.parametrize(
    ("controller", "expected"), [("kueue.x-k8s.io/multikueue", None), ("example.com/x", "high")]
)
def test_a_pod_that_multikueue_will_copy_gets_no_class(controller, expected):
    check = resource(KUEUE, "AdmissionCheck", "check", {"controllerName": controller})
    behind = cluster_queue("remote", 9, admissionChecksStrategy={"admissionChecks": [{"name": "check"}]})
    assert submit(check, behind, local_queue("remote"), member("first")).priority_class == expected


def test_a_pod_joins_its_jobs_named_group_even_where_that_adds_a_finding():
    """Otherwise a gang would be split between two groups."""
    new = pod(owner=MARKED_JOB, priority_class="low", annotations={GROUP_NAME: "job-uid"})
    groups = pod_group(priorityClassName="high", queue="missing"), pod_group("job-uid", owner=MARKED_JOB)
    outcome = submit(*groups, MARKED_JOB, new, user=CONTROLLER)
    assert outcome.annotation(GROUP_NAME) == "pg"
    assert outcome.findings


@pytest.mark.parametrize(("default", "is_reported"), [("volcano", True), ("", False)])
def test_a_spark_application_is_in_the_gang_of_its_operators_default_scheduler(default, is_reported):
    job = jobs.spark_application(pod=template(None), queue="missing")
    running = operator("spark-operator", "--enable-batch-scheduler", f"--default-batch-scheduler={default}")
    assert (submit(running, job).modes.get("queue-not-found") == "warn") is is_reported
