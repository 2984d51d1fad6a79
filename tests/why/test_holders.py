"""A wait is proved by taking the holders away, and only a holder that will end counts."""

import json

import pytest

from tests.conformance.documents import merged
from tests.engine.filters import ZONE, near
from tests.why.scenes import (
    KUEUE,
    NO_CPU,
    VOLCANO,
    at,
    blame,
    condition,
    event,
    gang,
    job,
    node,
    obj,
    pod,
    pods_of,
    printed,
    queued_job,
    running,
    service,
    template,
    verdict,
    volcano_group,
    why,
    workload,
)

TWO_NODES = [node(), node("node-2")]


def test_only_the_holders_that_have_to_go_are_blamed():
    holders = [*running("large", 3, "node-1"), *running("small", 1, "node-1")]
    assert blame(*gang(cpu=3, waiting=1), node(), *holders) == ("waiting", "nodes-full", ["large"])
    assert blame(*gang(), node(), *holders) == ("waiting", "nodes-full", ["large", "small"])


def test_a_holder_on_a_node_that_the_job_may_not_use_is_not_blamed():
    nodes = [node(metadata={"labels": {"pool": "a"}}), node("node-2", cpu=16)]
    holders = [*running("here", 1, "node-1"), *running("there", 16, "node-2")]
    assert blame(*gang(nodeSelector={"pool": "a"}), *nodes, *holders)[2] == ["here"]


def test_what_a_node_keeps_for_itself_is_not_room():
    reserved = node(cpu=8, status={"allocatable": {"cpu": "4"}})
    assert blame(*gang(), reserved, *running("rival", 1, "node-1")) == ("waiting", "nodes-full", ["rival"])


def test_a_finished_pod_holds_nothing():
    done = pod("done", of=template(4), node="node-1", status={"phase": "Succeeded"})
    assert blame(*gang(), node(), done, *running("rival", 1, "node-1"))[2] == ["rival"]


def test_a_service_never_makes_room():
    result = why(*gang(), node(), *service("web", 1))
    assert (result["state"], result["cause"]) == ("stuck", "room-never-freed")
    assert result["blockedBy"] == [{"kind": "Deployment", "namespace": "team", "name": "web"}]
    assert "Deployment web is a service" in result["message"]


def test_a_service_is_no_matter_where_a_job_makes_enough_room():
    holders = [*service("web", 2), *running("rival", 2, "node-1")]
    assert blame(*gang(waiting=1), node(), *holders) == ("waiting", "nodes-full", ["rival"])
    assert blame(*gang(), node(), *holders) == ("stuck", "room-never-freed", ["web"])


@pytest.mark.parametrize(("policy", "state"), [("Always", "stuck"), ("OnFailure", "waiting")])
def test_a_bare_pod_ends_unless_it_always_restarts(policy, state):
    holder = pod("shell", of=template(restartPolicy=policy), node="node-1")
    assert blame(*gang(), node(), holder)[::2] == (state, ["shell"])


@pytest.mark.parametrize(("deadline", "state"), [(at(1), "stuck"), (at(5), "waiting")])
def test_a_pod_that_is_being_deleted_leaves_until_it_is_overdue(deadline, state):
    stopping = pod("old", node="node-1", metadata={"deletionTimestamp": deadline})
    clock = job("newest", metadata={"creationTimestamp": at(5)})
    assert blame(*gang(), node(), stopping, clock)[::2] == (state, ["old"])


def test_the_pods_of_a_job_that_has_ended_may_never_be_removed():
    ended, *rest = running("rival", 1, "node-1")
    ended = merged(ended, {"status": {"conditions": [condition("Complete", True)]}})
    assert blame(*gang(), node(), ended, *rest) == ("unknown", "unknown", ["rival"])


@pytest.mark.parametrize(
    ("reason", "answer"),
    [("ImagePullBackOff", ("stuck", "room-never-freed")), ("CrashLoopBackOff", ("unknown", "unknown"))],
)
def test_a_stuck_holder_is_given_with_its_own_cause_unless_it_may_fail(reason, answer):
    *rest, member = running("rival", 1, "node-1")
    waits = {
        "phase": "Pending",
        "containerStatuses": [{"name": "main", "state": {"waiting": {"reason": reason}}}],
    }
    result = why(*gang(), node(), *rest, merged(member, {"status": waits}))
    assert (result["state"], result["cause"]) == answer
    assert ("[image-not-pulled]" in result["message"]) is (reason == "ImagePullBackOff")


def test_gangs_that_each_hold_what_the_other_needs_are_deadlocked():
    both = [*gang(cpu=4, placed=["node-1"], waiting=1), *gang("rival", 4, ["node-2"], 1), *TWO_NODES]
    assert blame(*both) == ("stuck", "gang-deadlock", ["rival"])
    assert blame(*both, name="rival") == ("stuck", "gang-deadlock", ["train"])
    assert blame(*both, *gang("third", waiting=1), name="third")[:2] == ("stuck", "room-never-freed")


def test_a_third_job_that_will_end_breaks_the_circle():
    both = [*gang(cpu=4, placed=["node-1"], waiting=1), *gang("rival", 4, ["node-2"], 1), *TWO_NODES]
    third = [node("node-3"), *running("third", 4, "node-3")]
    for name in ("train", "rival"):
        assert blame(*both, *third, name=name) == ("waiting", "nodes-full", ["third"])


def test_a_holder_that_waits_itself_will_end_in_its_turn():
    nodes = [node(metadata={"labels": {"pool": "a"}}), node("node-2")]
    holders = [*gang("rival", 4, ["node-1"], 1), *running("third", 4, "node-2")]
    assert blame(*gang(nodeSelector={"pool": "a"}), *nodes, *holders) == ("waiting", "nodes-full", ["rival"])


def test_a_gang_is_not_told_to_wait_for_itself():
    drained = node("node-2", spec={"unschedulable": True})
    own = gang(cpu=4, placed=["node-1"], waiting=1)
    assert blame(*own, node(), drained) == ("stuck", "nodes-unavailable", [])
    assert "node-2 (cordoned)" in why(*own, node(), drained)["message"]


def test_pods_that_tolerate_a_cordon_wait_for_that_nodes_holders():
    cordoned = node(spec={"unschedulable": True})
    tolerant = gang(tolerations=[{"operator": "Exists"}])
    assert blame(*tolerant, cordoned, *running("rival", 1, "node-1")) == ("waiting", "nodes-full", ["rival"])


@pytest.mark.parametrize(
    ("status", "said"),
    [
        ({"conditions": [condition("Ready", "Unknown")]}, "not ready"),
        ({"allocatable": {"example.com/gpu": "1"}}, "1 of its 2 example.com/gpu unhealthy"),
        ({key: {"example.com/gpu": "0"} for key in ("capacity", "allocatable")}, "short of example.com/gpu"),
    ],
    ids=["lost", "unhealthy-device", "plugin-away"],
)
def test_a_node_that_is_out_of_order_is_named_with_what_is_wrong(status, said):
    with_gpus = node(status={key: {"example.com/gpu": "2"} for key in ("capacity", "allocatable")})
    containers = [{"name": "main", "resources": {"limits": {"example.com/gpu": "1"}}}]
    result = why(*gang(containers=containers), merged(with_gpus, {"status": status}))
    assert (result["cause"], f"node-1 ({said})" in result["message"]) == ("nodes-unavailable", True)


APART = {
    "podAntiAffinity": {
        "requiredDuringSchedulingIgnoredDuringExecution": [
            {"labelSelector": {}, "topologyKey": "kubernetes.io/hostname"}
        ]
    }
}
HOSTS = [node(name, metadata={"labels": {"kubernetes.io/hostname": name}}) for name in ("node-1", "node-2")]


@pytest.mark.parametrize("placed", [[], ["node-1"]])
def test_pods_that_keep_apart_need_another_node_cleared(placed):
    own = gang(cpu=1, placed=placed, waiting=2 - len(placed), affinity=APART)
    assert blame(*own, *HOSTS, *running("rival", 4, "node-2")) == ("waiting", "nodes-full", ["rival"])
    assert blame(*own, *HOSTS, *service("web", 4, "node-2")) == ("stuck", "room-never-freed", ["web"])


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ({"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "data"}}]}, "volumes"),
        ({"resourceClaims": [{"name": "gpu"}]}, "device claims"),
        ({"topologySpreadConstraints": [{"whenUnsatisfiable": "DoNotSchedule"}]}, "spread constraints"),
        (near(namespaces=["other"]), "pod affinity"),
        ({"initContainers": [{"name": "i", "resources": {"limits": {"nvidia.com/gpumem": "1"}}}]}, "gpumem"),
    ],
)
def test_a_filter_that_is_not_modelled_leaves_it_unknown_led_by_the_schedulers_words(spec, named):
    result = why(*gang(**spec), node(metadata={"labels": {ZONE: "a"}}), *running("rival", 1, "node-1"))
    assert result["state"] == "unknown"
    assert result["message"].startswith("The scheduler says: 0/1 nodes are available; 1 Insufficient cpu.")
    assert named in result["message"]


@pytest.mark.parametrize(
    "spec",
    [
        {"topologySpreadConstraints": [{"whenUnsatisfiable": "ScheduleAnyway"}]},
        {"initContainers": [{"name": "i", "ports": [{"containerPort": 80}]}]},
        {"volumes": [{"name": "v", "emptyDir": {}}]},
    ],
)
def test_what_rules_no_node_out_is_no_reason_to_doubt(spec):
    assert verdict(*gang(**spec), node(), *running("rival", 1, "node-1")) == "waiting nodes-full"


def test_a_filter_that_only_the_scheduler_names_counts_too():
    said = f"{NO_CPU} 1 node(s) didn't satisfy existing pods anti-affinity rules."
    assert verdict(*gang(said=said), node(), *running("rival", 1, "node-1")) == "unknown unknown"


def test_pods_are_read_with_the_tolerations_that_they_were_given():
    tainted = node(spec={"taints": [{"key": "gpu", "effect": "NoSchedule"}]})
    made, group, *pods = gang()
    rival = running("rival", 1, "node-1")
    assert verdict(made, group, *pods, tainted, *rival) == "stuck pod-fits-no-node"
    given = [merged(each, {"spec": {"tolerations": [{"key": "gpu", "operator": "Exists"}]}}) for each in pods]
    assert verdict(made, group, *given, tainted, *rival) == "waiting nodes-full"


def test_each_job_of_a_table_gets_its_own_answer():
    waiting = [*gang("small", 1, waiting=1), *gang("large", 4, waiting=1), *gang("huge", 8, waiting=1)]
    objects = [*waiting, node(), *service("web", 1), *running("rival", 3, "node-1")]
    rows = json.loads(printed(objects, "-n", "team", "-ojson").stdout)["results"]
    assert {row["name"]: (row["cause"], [each["name"] for each in row["blockedBy"]]) for row in rows} == {
        "small": ("nodes-full", ["rival"]),
        "large": ("room-never-freed", ["web"]),
        "huge": ("pod-fits-no-node", []),
    }


def quota(hard, used):
    return obj("v1", "ResourceQuota", "q", spec={"hard": {"pods": hard}}, status={"used": {"pods": used}})


def test_a_quota_that_a_service_fills_is_never_freed():
    assert blame(job(), quota("2", "1"), *service("web", 1)) == ("stuck", "room-never-freed", ["web"])
    holders = [*service("web", 1), *running("rival", 1, "node-1")]
    assert blame(job(), quota("3", "2"), *holders) == ("waiting", "resource-quota-full", ["rival"])


def test_use_of_a_quota_that_no_pod_accounts_for_proves_no_wait():
    assert verdict(job(), quota("2", "2")) == "unknown unknown"


def cluster_queue(name, cpu, cohort="", **limits):
    flavors = [{"name": "std", "resources": [{"name": "cpu", "nominalQuota": str(cpu)} | limits]}]
    groups = [{"coveredResources": ["cpu"], "flavors": flavors}]
    spec = {"namespaceSelector": {}, "cohortName": cohort, "resourceGroups": groups}
    return obj(KUEUE, "ClusterQueue", name, spec=spec)


def admitted(holder, queue, cpu):
    """The objects of a holder, with the Workload by which it has quota."""
    assigned = [{"name": "main", "flavors": {"cpu": "std"}, "resourceUsage": {"cpu": str(cpu)}}]
    status = {"admission": {"clusterQueue": queue, "podSetAssignments": assigned}}
    sized = merged(holder[0], {"spec": {"parallelism": 1}})
    return [
        *holder,
        workload(sized, condition("QuotaReserved", True), condition("Admitted", True), status=status),
    ]


def in_line(more):
    said = f"insufficient unused quota for cpu in flavor std, {more} more needed"
    waiting = queued_job()
    local = obj(KUEUE, "LocalQueue", "team", spec={"clusterQueue": "ours"})
    return [waiting, local, workload(waiting, condition("QuotaReserved", False, "Pending", said))]


def test_in_a_cohort_only_a_holder_whose_quota_the_job_could_have_is_waited_for():
    web, theirs = admitted(service("web", 2), "ours", 2), admitted(running("rival", 2, "node-1"), "theirs", 2)
    others = [*in_line(2), *web, *theirs, cluster_queue("theirs", 2, "all")]
    assert blame(*others, cluster_queue("ours", 2, "all")) == ("waiting", "queue-full", ["rival"])
    may_not_borrow = cluster_queue("ours", 2, "all", borrowingLimit="0")
    assert blame(*others, may_not_borrow) == ("stuck", "room-never-freed", ["web"])
    assert blame(*others, cluster_queue("ours", 2)) == ("stuck", "room-never-freed", ["web"])


def test_more_may_be_lacking_than_when_kueue_last_tried():
    holders = [*admitted(service("web", 1), "ours", 1), *admitted(running("rival", 1, "node-1"), "ours", 1)]
    assert blame(*in_line(1), cluster_queue("ours", 2), *holders) == ("stuck", "room-never-freed", ["web"])


def test_a_job_that_waits_in_its_queue_is_stuck_if_its_nodes_are_cordoned():
    queue = obj(
        VOLCANO, "Queue", "default", spec={"capability": {"cpu": "4"}}, status={"allocated": {"cpu": "1"}}
    )
    made, group, *pods = gang(said=None)
    held = merged(group, {"spec": {"minResources": {"cpu": "4"}}, "status": {"phase": "Pending"}})
    objects = [queue, made, held, *pods, *running("rival", 1, "node-1")]
    assert blame(*objects, node()) == ("waiting", "queue-full", ["rival"])
    assert verdict(*objects, node(spec={"unschedulable": True})) == "stuck nodes-unavailable"


def test_a_pod_on_a_lost_node_does_not_run():
    unready = {"status": {"conditions": [condition("Ready", False)]}}
    lost = node(status={"conditions": [condition("Ready", "Unknown")]})
    bare = merged(pod("train", node="node-1"), unready)
    assert (verdict(bare, node()), verdict(bare, lost)) == ("running", "stuck member-lost")
    made = job(pods=1)
    # A Job makes another pod once this one is evicted.
    assert verdict(made, merged(pods_of(made, node="node-1")[0], unready), lost) == "unknown unknown"


@pytest.mark.parametrize(
    ("restarts", "exit_code", "answer"),
    [(3, 137, "stuck container-crashing"), (2, 137, "running"), (3, 0, "running")],
)
def test_a_container_that_has_just_died_again_does_not_run(restarts, exit_code, answer):
    ended = {"terminated": {"exitCode": exit_code, "reason": "OOMKilled"}}
    statuses = [{"name": "main", "restartCount": restarts, "state": ended}]
    assert verdict(pod("train", node="node-1", status={"containerStatuses": statuses})) == answer


def test_one_line_of_an_autoscaler_is_not_pushed_out_by_the_schedulers():
    made, group, *pods = gang(waiting=8)
    lines = [event(each, "FailedScheduling", f"reason {'abcdefgh'[n]}", 2 + n) for n, each in enumerate(pods)]
    repeats = [
        event(each, "FailedScheduling", f"0/{n} nodes are available: {n} Insufficient cpu.", 20)
        for n, each in enumerate(pods, 2)
    ]
    scaler = event(pods[0], "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 Insufficient cpu")
    evidence = why(made, group, *pods, *lines, *repeats, scaler)["evidence"]
    assert "NotTriggerScaleUp" in evidence[0]
    assert (len(evidence), sum("nodes are available" in each for each in evidence)) == (6, 1)


@pytest.mark.parametrize(
    ("webhook", "cause"), [("vpod.kb.io", "nodes-full"), ("policy.example.com", "pods-refused")]
)
def test_a_job_sets_followers_are_refused_until_their_leader_has_a_node(webhook, cause):
    replicated = [{"name": "w", "template": {"spec": job()["spec"]}}]
    job_set = obj("jobset.x-k8s.io/v1alpha2", "JobSet", "train", spec={"replicatedJobs": replicated})
    child = obj("batch/v1", "Job", "train-w-0", job_set, spec=job()["spec"])
    refusal = event(child, "FailedCreate", f'admission webhook "{webhook}" denied the request: no')
    objects = [
        job_set,
        child,
        *pods_of(child, 1, said=NO_CPU),
        refusal,
        node(),
        *running("rival", 4, "node-1"),
    ]
    assert why(*objects)["cause"] == cause


def test_pods_that_do_not_exist_yet_may_be_given_a_toleration():
    tasks = [{"name": "w", "replicas": 2, "template": template(2)}]
    made = obj("batch.volcano.sh/v1alpha1", "Job", "train", spec={"schedulerName": "volcano", "tasks": tasks})
    held = volcano_group("train-uid", phase="Pending", owner=made)
    tainted = node(spec={"taints": [{"key": "gpu", "effect": "NoSchedule"}]})
    rival = running("rival", 4, "node-1")
    assert blame(made, held, node(), *rival) == ("waiting", "nodes-full", ["rival"])
    assert verdict(made, held, tainted, *rival) == "unknown unknown"


def test_a_stuck_holder_with_a_deadline_does_not_stay_for_ever():
    rival, *rest = gang("rival", 4, ["node-1"], 1)
    others = [*gang(), node(), *rest]
    assert verdict(rival, *others) == "stuck room-never-freed"
    assert verdict(merged(rival, {"spec": {"activeDeadlineSeconds": 3600}}), *others) == "unknown unknown"


@pytest.mark.parametrize(("minimum", "state"), [(1, "running"), (2, "stuck")])
def test_a_gang_can_lose_a_node_and_keep_its_minimum(minimum, state):
    tasks = [{"name": "w", "replicas": 2, "template": template()}]
    spec = {"schedulerName": "volcano", "minAvailable": minimum, "tasks": tasks}
    made = obj("batch.volcano.sh/v1alpha1", "Job", "train", spec=spec)
    unready = {"conditions": [condition("Ready", False)]}
    pods = [pod("a", made, node="node-1"), pod("b", made, node="node-2", status=unready)]
    lost = node("node-2", status={"conditions": [condition("Ready", "Unknown")]})
    assert why(made, *pods, node(), lost)["state"] == state


def test_a_listing_names_a_hundred_holders_of_each_job_and_one_answer_names_all():
    holders = [each for number in range(101) for each in running(f"rival-{number}", 1, "node-1")]
    room = node(cpu=101, status={"allocatable": {"pods": "110"}})
    objects = [*gang(cpu=101, waiting=1), *gang("small", cpu=2, waiting=1), room, *holders]
    rows = json.loads(printed(objects, "-A", "-ojson").stdout)["results"]
    counts = {row["name"]: (len(row["blockedBy"]), row["blockedByCount"]) for row in rows}
    assert counts == {"train": (100, 101), "small": (2, 2)}
    assert len(why(*objects)["blockedBy"]) == 101
