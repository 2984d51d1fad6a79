"""What each scheduler's own status shows, where the conformance run has no such play."""

import json
import shlex

import pytest

from tests.conformance.documents import merged
from tests.why.scenes import (
    KUEUE,
    NO_CPU,
    VOLCANO,
    at,
    condition,
    event,
    in_volcano_group,
    job,
    node,
    obj,
    pod,
    pods_of,
    printed,
    queued_job,
    template,
    verdict,
    volcano_group,
    why,
    workload,
)

QUEUED = queued_job()
LOCAL_QUEUE = obj(KUEUE, "LocalQueue", "team", spec={"clusterQueue": "shared"})
BUSY = "insufficient unused quota for cpu in flavor std, 1 more needed"
TOO_LARGE = "insufficient quota for cpu in flavor small, request > maximum capacity (2 > 1)"
ADMITTED = condition("QuotaReserved", True), condition("Admitted", True)


def refused(said):
    return condition("QuotaReserved", False, "Pending", f"couldn't assign flavors to pod set main: {said}")


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        (BUSY, "waiting queue-full"),
        (TOO_LARGE, "stuck workload-exceeds-quota"),
        (f"{TOO_LARGE}, {BUSY}", "waiting queue-full"),
        ("untolerated taint {gpu true NoSchedule <nil>} in flavor std", "stuck no-matching-flavor"),
        ("resource memory unavailable in ClusterQueue", "stuck resource-not-covered"),
        ("something that a later release says", "unknown unknown"),
    ],
)
def test_kueues_words_are_enough_without_its_cluster_queue_or_its_detailed_reasons(said, answer):
    assert verdict(QUEUED, LOCAL_QUEUE, workload(QUEUED, refused(said))) == answer


@pytest.mark.parametrize(
    ("conditions", "fields", "answer"),
    [
        ([], {"spec": {"active": False}}, "stuck workload-deactivated"),
        (
            [condition("QuotaReserved", True)],
            {"status": {"admissionChecks": [{"name": "provision", "state": "Pending"}]}},
            "waiting admission-check-pending",
        ),
        (
            [condition("Requeued", False, "PodsReadyTimeout")],
            {"status": {"requeueState": {"requeueAt": "2026-01-01T01:00:00Z"}}},
            "waiting requeue-backoff",
        ),
    ],
)
def test_a_workload_outside_the_line(conditions, fields, answer):
    assert verdict(QUEUED, LOCAL_QUEUE, workload(QUEUED, *conditions, **fields)) == answer


def test_a_wait_in_kueue_gives_what_is_free_who_holds_the_rest_and_who_is_ahead():
    flavors = [{"name": "std", "resources": [{"name": "cpu", "nominalQuota": "4"}]}]
    spec = {"namespaceSelector": {}, "resourceGroups": [{"coveredResources": ["cpu"], "flavors": flavors}]}
    reserved = {"flavorsReservation": [{"name": "std", "resources": [{"name": "cpu", "total": "3"}]}]}
    queue = obj(KUEUE, "ClusterQueue", "shared", spec=spec, status=reserved)
    holder, earlier = queued_job("holder", suspend=False, pods=3), queued_job("earlier")
    assigned = [{"name": "main", "flavors": {"cpu": "std"}, "resourceUsage": {"cpu": "3"}}]
    admission = {"admission": {"clusterQueue": "shared", "podSetAssignments": assigned}}
    others = holder, workload(holder, *ADMITTED, status=admission), earlier, workload(earlier, refused(BUSY))
    said = why(QUEUED, workload(QUEUED, refused(BUSY), minute=1), LOCAL_QUEUE, queue, *others)["message"]
    assert "has 1 cpu free, and the gang needs 2 cpu" in said
    assert "held by Job holder (3 cpu)" in said
    assert "Ahead in line: Job earlier." in said


def test_an_eviction_by_kueue_is_shown_in_its_own_words():
    evicted = condition("Evicted", True, "Preempted", "Preempted to accommodate a workload")
    text = printed(
        [QUEUED, LOCAL_QUEUE, workload(QUEUED, refused(BUSY), evicted)], "train", "-n", "team"
    ).stdout
    assert "Evicted in queue team" in text
    assert evicted["message"] in text


@pytest.mark.parametrize(("size", "is_short"), [(3, True), (2, False)])
def test_a_group_of_plain_pods_is_queued_only_once_it_is_whole(size, is_short):
    labels = {"kueue.x-k8s.io/queue-name": "team", "kueue.x-k8s.io/pod-group-name": "train"}
    marks = {"labels": labels, "annotations": {"kueue.x-k8s.io/pod-group-total-count": str(size)}}
    member = template(1, marks, schedulingGates=[{"name": "kueue.x-k8s.io/admission"}])
    members = [pod(name, of=member) for name in ("a", "b")]
    answer = verdict(LOCAL_QUEUE, *members, workload(queued_job("other")), name="a")
    assert (answer == "stuck group-larger-than-members") is is_short


def test_of_a_gang_split_between_groups_only_the_pods_outside_its_home_are_to_be_deleted():
    tasks = [{"name": "w", "replicas": 3, "template": in_volcano_group()}]
    marked = {"annotations": {"gangkeeper.io/pod-group": "pg"}}
    gang = obj("batch.volcano.sh/v1alpha1", "Job", "train", metadata=marked, spec={"tasks": tasks})
    groups = volcano_group(minimum=3), volcano_group("train-uid", 3, owner=gang)
    at_home = [pod(name, gang, in_volcano_group()) for name in ("first", "second")]
    result = why(gang, *groups, *at_home, pod("stray", gang, in_volcano_group("train-uid")))
    assert "Delete only what hasn't started, stray." in result["fix"]


def test_only_the_admission_checks_that_are_not_ready_are_named():
    checks = [{"name": "budget", "state": "Ready"}, {"name": "provision", "state": "Pending"}]
    reserved = workload(QUEUED, condition("QuotaReserved", True), status={"admissionChecks": checks})
    assert 'admission check "provision".' in why(QUEUED, LOCAL_QUEUE, reserved)["message"]


def test_of_two_workloads_made_in_one_second_the_one_that_kueue_tried_is_ahead():
    first = queued_job("first")
    result = why(QUEUED, first, LOCAL_QUEUE, workload(first, refused(BUSY)), workload(QUEUED))
    assert result["cause"] == "behind-other-jobs"
    assert "Job first" in result["message"]


@pytest.mark.parametrize(("phase", "is_quoted"), [("Inqueue", True), ("Running", False)])
def test_volcanos_last_complaint_is_quoted_until_the_group_runs(phase, is_quoted):
    gang, said = job(pod=in_volcano_group()), "2/2 tasks in gang unschedulable"
    group = volcano_group(phase=phase)
    group["status"]["conditions"] = [condition("Unschedulable", True, "NotEnoughResources", said)]
    assert (said in json.dumps(why(gang, group, *pods_of(gang)))) is is_quoted


def test_a_job_that_kueue_suspended_is_not_taken_for_one_that_a_person_did():
    assert verdict(QUEUED, LOCAL_QUEUE) == "unknown unknown"


@pytest.mark.parametrize(("said", "state"), [(BUSY, "waiting"), (TOO_LARGE, "stuck")])
def test_a_strict_line_moves_only_if_its_head_can(said, state):
    first = queued_job("first")
    line = workload(first, refused(said)), workload(QUEUED, minute=1)
    assert verdict(QUEUED, first, LOCAL_QUEUE, *line) == f"{state} behind-other-jobs"


def test_a_queue_that_was_deleted_after_admission_is_not_the_cause():
    admitted = queued_job(suspend=False)
    other_queue = obj(KUEUE, "LocalQueue", "other", spec={"clusterQueue": "shared"})
    busy = node(), pod("other", of=template(4), node="node-1")
    objects = admitted, workload(admitted, *ADMITTED), other_queue, *pods_of(admitted, said=NO_CPU), *busy
    assert verdict(*objects) == "waiting nodes-full"


def test_a_volcano_queue_is_full_once_its_parent_is():
    parent = obj(
        VOLCANO, "Queue", "parent", spec={"capability": {"cpu": "4"}}, status={"allocated": {"cpu": "3"}}
    )
    children = [obj(VOLCANO, "Queue", name, spec={"parent": "parent"}) for name in ("ours", "theirs")]
    gang = job(pod=in_volcano_group())
    ours = volcano_group(phase="Pending", queue="ours", minResources={"cpu": "2"})
    theirs = volcano_group("rival", phase="Running", queue="theirs", minResources={"cpu": "3"})
    running = pod("rival-0", of=in_volcano_group("rival", cpu=3), node="node-1")
    result = why(gang, ours, theirs, running, parent, *children, *pods_of(gang))
    assert result["cause"] == "queue-full"
    assert 'Queue "parent" has 1 cpu free' in result["message"]
    assert "PodGroup rival (3 cpu)" in result["message"]


def beside_an_empty_group(minutes=11, **changes):
    """The empty group reserves the room, and is this much older than the job."""
    queue = obj(VOLCANO, "Queue", "q", spec={"capability": {"cpu": "3"}})
    gang = job(pod=in_volcano_group(), metadata={"creationTimestamp": at(minutes)})
    reserving = {"queue": "q", "minResources": {"cpu": "2"}}
    empty = merged(volcano_group("early", **reserving), changes)
    return [queue, gang, volcano_group(phase="Pending", **reserving), empty]


def test_a_group_that_a_job_still_names_is_a_wait_and_not_an_empty_group():
    objects = beside_an_empty_group()
    assert verdict(*objects) == "stuck empty-group-holds-queue"
    assert verdict(*objects, name="podgroup/early") == "stuck empty-group-holds-queue"
    user = job("user", pod=in_volcano_group("early"))
    assert verdict(*objects, user, *pods_of(user, node="node-1")) == "waiting queue-full"
    assert verdict(*objects, merged(user, {"metadata": {"creationTimestamp": at(2)}})) == "waiting queue-full"
    # For ten minutes it has made no pod, and nothing says that it ever will.
    assert verdict(*objects, user) == "unknown unknown"


@pytest.mark.parametrize("name", ["train", "podgroup/early"])
def test_a_new_group_may_get_its_job_next_unless_it_has_run(name):
    result = why(*beside_an_empty_group(minutes=9), name=name)
    assert result["state"] == "unknown"
    assert "kubectl delete" not in result["message"]
    has_run = {"conditions": [condition("Scheduled", True)]}
    assert verdict(*beside_an_empty_group(9, status=has_run), name=name) == "stuck empty-group-holds-queue"


def test_a_command_to_paste_is_quoted_and_another_teams_group_is_theirs_to_delete():
    theirs = {"namespace": "others", "name": "a; rm $HOME"}
    others_pod = pod("done", metadata={"namespace": "others"}, status={"phase": "Succeeded"})
    advice, _, command = why(*beside_an_empty_group(metadata=theirs), others_pod)["fix"].partition(": ")
    assert advice.startswith("Ask its owner.")
    assert shlex.split(command)[-4:] == ["-n", "others", "--", "a; rm $HOME"]


def on_yunikorn(**annotations):
    groups = json.dumps([{"name": "all", "minMember": 2, "minResource": {"cpu": "1"}}])
    marks = {"yunikorn.apache.org/task-groups": groups, "yunikorn.apache.org/task-group-name": "all"}
    metadata = {"labels": {"applicationId": "app"}, "annotations": marks | annotations}
    return template(1, metadata, schedulerName="yunikorn")


YUNIKORN_JOB = job(pod=on_yunikorn())
NO_ROOM = (
    "Request 'x' does not fit in queue 'root.team' (requested map[vcore:1000], available map[vcore:500])"
)


def test_yunikorns_full_queue_shows_only_in_a_placeholders_event():
    pods = pods_of(YUNIKORN_JOB)
    holder = pod("tg-0", pods[0], on_yunikorn(**{"yunikorn.apache.org/placeholder": "true"}))
    full = event(holder, "Informational", NO_ROOM)
    over = event(holder, "Informational", "Request 'x' has become schedulable in queue 'root.team'", minute=2)
    assert 'Queue "root.team" has 0.5 cpu free' in why(YUNIKORN_JOB, *pods, holder, full)["message"]
    assert verdict(YUNIKORN_JOB, *pods, holder, full, over) == "unknown unknown"
    assert verdict(YUNIKORN_JOB, *pods, holder) == "unknown unknown"


def test_without_a_gang_yunikorns_full_queue_may_be_too_small():
    plain = job(pod=template(schedulerName="yunikorn"))
    pods = pods_of(plain)
    assert verdict(plain, *pods, event(pods[0], "Informational", NO_ROOM)) == "unknown unknown"


@pytest.mark.parametrize(
    ("reason", "message", "cause"),
    [
        ("ApplicationRejected", "no placement rule matched", "application-rejected"),
        ("ApplicationRejected", "queue root.team cannot fit task group request", "gang-exceeds-queue"),
        ("ResourceReservationTimeout", "", "reservation-timed-out"),
    ],
)
def test_yunikorn_fails_the_pods_that_it_gives_up_on(reason, message, cause):
    failed = pods_of(YUNIKORN_JOB, status={"phase": "Failed", "reason": reason, "message": message})
    assert verdict(YUNIKORN_JOB, *failed) == f"failed {cause}"


def kai_gang(reason, **figures):
    gang = job(pod=template(1, {"annotations": {"pod-group-name": "pg"}}, schedulerName="kai-scheduler"))
    details = {"name": "q", "podGroupRequestedResources": {"cpu": "2"}} | {
        k: {"cpu": v} for k, v in figures.items()
    }
    status = {
        "schedulingConditions": [{"reasons": [{"reason": reason, "details": {"queueDetails": details}}]}]
    }
    group = obj(
        "scheduling.run.ai/v2alpha2",
        "PodGroup",
        "pg",
        gang,
        spec={"minMember": 2, "queue": "q"},
        status=status,
    )
    return gang, group


@pytest.mark.parametrize(
    ("reason", "figures", "answer"),
    [
        ("OverLimit", {"queueResourceLimits": "4", "queueAllocatedResources": "3"}, "waiting queue-full"),
        (
            "OverLimit",
            {"queueResourceLimits": "1", "queueAllocatedResources": "1"},
            "stuck gang-exceeds-queue",
        ),
        ("NonPreemptibleOverQuota", {"queueDeservedResources": "0"}, "stuck gang-exceeds-queue"),
        ("OverLimit", {}, "unknown unknown"),
        ("QueueDoesNotExist", {}, "stuck queue-not-found"),
    ],
)
def test_kais_figures_are_enough_without_its_queues(reason, figures, answer):
    gang, group = kai_gang(reason, **figures)
    assert verdict(gang, group, *pods_of(gang, said=reason)) == answer
    assert verdict(gang, group, *pods_of(gang, node="node-1")) == "running"


def native_gang(minimum, *conditions):
    spec = {"schedulingPolicy": {"gang": {"minCount": minimum}}}
    group = obj(
        "scheduling.k8s.io/v1alpha2", "PodGroup", "pg", spec=spec, status={"conditions": list(conditions)}
    )
    return job(pod=template(2, schedulingGroup={"podGroupName": "pg"})), group


def test_a_native_gang_waits_for_busy_nodes_and_is_stuck_on_small_ones():
    gang, group = native_gang(2, condition("PodGroupScheduled", False, "Unschedulable", "not enough room"))
    waiting = gang, group, *pods_of(gang, said=NO_CPU)
    result = why(*waiting, node(), pod("other", node="node-1"))
    assert result["cause"] == "nodes-full"
    assert "PodGroup pg: Unschedulable: not enough room" in result["evidence"]
    assert verdict(*waiting, node(cpu=3)) == "stuck gang-exceeds-nodes"


def test_a_native_gang_with_too_few_pods_says_nothing_and_is_still_explained():
    gang, group = native_gang(3)
    assert verdict(gang, group, *pods_of(gang)) == "stuck group-larger-than-members"


def test_plain_pods_in_one_group_are_one_gang():
    member = template(
        1, {"labels": {"scheduling.x-k8s.io/pod-group": "pg"}}, schedulerName="scheduler-plugins-scheduler"
    )
    group = obj("scheduling.x-k8s.io/v1alpha1", "PodGroup", "pg", spec={"minMember": 3})
    pods = [pod(name, of=member, said="cannot find enough sibling pods") for name in "ab"]
    answers = [why(group, *pods, name=name) for name in ("a", "b", "pg")]
    assert answers == [answers[0]] * 3
    assert (answers[0]["name"], answers[0]["cause"]) == ("pg", "group-larger-than-members")


STRANGER = obj("example.com/v1", "Trainer", "custom")


def test_a_workload_whose_owner_is_of_an_unknown_kind_is_a_gang_under_that_owners_name():
    theirs = workload(merged(STRANGER, {"spec": QUEUED["spec"]}), refused(BUSY))
    [row] = json.loads(printed([LOCAL_QUEUE, theirs], "-A", "-ojson").stdout)["results"]
    assert (row["kind"], row["name"], row["cause"]) == ("Trainer", "custom", "queue-full")
    for name in ("custom", "trainer/custom", "trainer.example.com/custom", "workload/job-custom"):
        assert why(LOCAL_QUEUE, theirs, name=name)["summary"] == row["summary"]


def test_pods_of_an_unknown_kind_count_with_the_group_that_they_name():
    part = obj("example.com/v1", "Part", "custom-0")
    pods = [pod(name, part, in_volcano_group(cpu=8), said=NO_CPU) for name in "ab"]
    objects = [volcano_group(owner=STRANGER), *pods, node()]
    [row] = json.loads(printed(objects, "-A", "-ojson").stdout)["results"]
    assert (row["name"], row["cause"], row["pods"]["wanted"]) == ("custom", "pod-fits-no-node", 2)
