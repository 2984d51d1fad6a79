"""Why a job doesn't preempt, when it will, and who has preempted it."""

import json
from collections import Counter

import pytest

from tests.conformance.documents import merged
from tests.why.busy import (
    CLASSES,
    COHORT,
    FLAVOR,
    SHIPPED_TIERS,
    cluster_queue,
    in_queue,
    kai_queue,
    kueue,
    priority_class,
    queue,
    volcano,
    volcano_service,
    with_kai,
    with_kueue,
)
from tests.why.scenes import (
    NO_CPU,
    at,
    blame,
    condition,
    event,
    job,
    node,
    obj,
    pod,
    pods_of,
    printed,
    service,
    template,
    why,
)

PREEMPTING = "enqueue, allocate, preempt"
RECLAIMING = "enqueue, allocate, reclaim"
SHIELDING = ([{"name": "priority"}, {"name": "gang"}],)
UNGATED = (SHIPPED_TIERS[0], [{"name": "proportion"}])


def message(*objects):
    return why(*objects)["message"]


def outranking(config, priority="high", classes=CLASSES, **options):
    holder = in_queue("rival", "a", 4, placed=["node-1"], priority="low")
    ours = in_queue("train", "a", 4, waiting=1, priority=priority, **options)
    return [node(), config, queue("a"), *classes, *holder, *ours]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (outranking(volcano()), "Volcano's configuration has no preempt action"),
        (
            outranking(volcano(PREEMPTING, SHIELDING)),
            "Volcano's gang plugin never takes a gang below its minimum",
        ),
        (
            outranking(volcano(PREEMPTING), phase="Pending"),
            "Volcano evicts only for a job that it has enqueued",
        ),
        (
            outranking(
                volcano(PREEMPTING),
                classes=[CLASSES[0], priority_class("high", 50, preemptionPolicy="Never")],
                priorityClassName="high",
            ),
            "its PriorityClass has preemptionPolicy: Never",
        ),
    ],
)
def test_volcano_says_why_a_higher_priority_waits(scene, reason):
    assert f"It doesn't preempt Job rival, because {reason}." in message(*scene).replace(" yet,", ",")
    assert "would preempt" not in message(*scene)


def test_a_job_that_outranks_nobody_is_told_of_a_class_only_if_that_would_act():
    assert "preempt" not in message(*outranking(volcano(), "low"))
    assert 'With PriorityClass "high" it would preempt' in message(*outranking(volcano(PREEMPTING), "low"))
    reserved = [CLASSES[0], priority_class("system-cluster-critical", 2000000000)]
    assert "preempt" not in message(*outranking(volcano(PREEMPTING), "low", reserved))


@pytest.mark.parametrize(
    ("actions", "spec", "reason"),
    [
        ("enqueue, allocate", {}, 'queue "b" is over its share, but Volcano has no reclaim action'),
        (RECLAIMING, {"reclaimable": False}, 'queue "b" is over its share, but has reclaimable: false'),
    ],
)
def test_volcano_says_why_a_queue_does_not_get_its_share_back(actions, spec, reason):
    def scene(cpu):
        gangs = (*in_queue("rival", "b", 4, placed=["node-1"]), *in_queue("train", "a", cpu, waiting=1))
        return [node(), volcano(actions, UNGATED), queue("a"), queue("b", **spec), *gangs]

    assert reason in message(*scene(2))
    # It would be over its own share.
    assert "preempt" not in message(*scene(3))


@pytest.mark.parametrize(
    ("actions", "priority", "answer"),
    [
        (PREEMPTING, "high", ("waiting", "nodes-full", ["rival", "web"])),
        (PREEMPTING, None, ("stuck", "room-never-freed", ["web"])),
        ("enqueue, allocate", "high", ("stuck", "room-never-freed", ["web"])),
    ],
)
def test_a_service_that_it_will_preempt_does_not_make_a_job_stuck(actions, priority, answer):
    holders = [
        *volcano_service("web", "a", 2),
        *in_queue("rival", "a", 2, placed=["node-1"], priority="high"),
    ]
    ours = in_queue("train", "a", 4, waiting=1, priority=priority)
    assert blame(node(), volcano(actions), queue("a"), *CLASSES, *holders, *ours) == answer


def test_kube_scheduler_preempts_a_service_once_an_equal_has_ended():
    def plain(name, cpu, priority, **state):
        made = job(name, 1, template(cpu, priority=priority))
        return [made, *pods_of(made, **state)]

    holders = [node(), *service("web", 2), *plain("rival", 2, 10, node="node-1")]
    assert blame(*holders, *plain("train", 4, 10, said=NO_CPU))[::2] == ("waiting", ["rival", "web"])
    assert blame(*holders, *plain("train", 4, 0, said=NO_CPU))[::2] == ("stuck", ["web"])
    # With nothing else in the way it should have done so already, so something unseen keeps it from that.
    assert blame(node(), *service("web", 2), *plain("train", 4, 10, said=NO_CPU))[0] == "unknown"


def test_a_job_is_told_when_later_ones_pass_it():
    def scene(minute):
        holder = in_queue("small", "a", 1, placed=["node-1"], minute=minute)
        return [node(), volcano(), queue("a"), *holder, *in_queue("train", "a", 4, waiting=1, minute=5)]

    assert "Job small came later and started first" in message(*scene(6))
    assert "came later" not in message(*scene(4))


def test_volcano_tells_a_job_that_it_was_evicted_and_who_started_next():
    scene = outranking(volcano(PREEMPTING), "low")
    holder, ours = (
        next(each for each in scene if each["metadata"]["name"] == name) for name in ("rival-pg", "train-pg")
    )
    started = condition("Scheduled", True) | {"lastTransitionTime": "2026-01-01T00:02:00Z"}
    holder["status"]["conditions"] = [started]
    assert "evicted" not in message(*scene)
    told = "Volcano evicted its pods for a job of higher priority, and Job rival started next."
    assert told in message(*scene, event(ours, "Evict", "preempt"))


def in_cohort(ours, theirs, holder_in="b", priority=0, cpu=4, config=None):
    gangs = [
        *with_kueue("rival", holder_in, 8, on="node-1"),
        *with_kueue("train", "a", cpu, priority, more=cpu),
    ]
    return [node(cpu=16), FLAVOR, COHORT, config or kueue(), *ours, *theirs, *gangs]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (in_cohort(cluster_queue("a", 8), [], "a", 5), 'ClusterQueue "a" has withinClusterQueue: Never'),
        (
            in_cohort(cluster_queue("a", 4), cluster_queue("b", 4)),
            'ClusterQueue "a" has reclaimWithinCohort: Never',
        ),
        (
            in_cohort(cluster_queue("a", 4, reclaim="LowerPriority"), cluster_queue("b", 4)),
            'ClusterQueue "a" has reclaimWithinCohort: LowerPriority',
        ),
        (
            in_cohort(cluster_queue("a", 2, reclaim="Any"), cluster_queue("b", 6)),
            'it would have to borrow quota itself, and ClusterQueue "a" has borrowWithinCohort: Never',
        ),
        (
            in_cohort(
                cluster_queue("a", 1, reclaim="Any"), cluster_queue("b", 7), config=kueue(fairSharing={})
            ),
            "under fair sharing its own queue would then have a larger share than that job's queue",
        ),
    ],
)
def test_kueue_says_why_it_does_not_preempt(scene, reason):
    assert f"It doesn't preempt Job rival, because {reason}." in message(*scene)


def test_kueue_names_the_queue_that_has_borrowed():
    lent = 'Its cohort has lent 4 cpu to ClusterQueue "b"'
    assert lent in message(*in_cohort(cluster_queue("a", 4), cluster_queue("b", 4)))
    assert "lent" not in message(*in_cohort(cluster_queue("a", 8), [], "a"))


def test_kueue_tells_a_job_for_whom_it_was_preempted():
    scene = in_cohort(cluster_queue("a", 8), [], "a")
    said = "Preempted to accommodate a workload (UID: Workload-job-rival, JobUID: Job-rival) due to something"
    scene[-1]["status"]["conditions"].append(condition("Evicted", True, "Preempted", said))
    assert message(*scene).startswith("Kueue preempted it for Job rival.")


@pytest.mark.parametrize(("cpu", "answer"), [(9, ("stuck", ["huge"])), (8, ("waiting", ["first"]))])
def test_a_strict_line_stops_at_any_job_ahead_that_can_never_be_admitted(cpu, answer):
    line = [*with_kueue("first", "a", 4, more=4), *with_kueue("huge", "a", cpu, minute=1)]
    scene = [node(cpu=16), FLAVOR, COHORT, *cluster_queue("a", 8, queueingStrategy="StrictFIFO"), *line]
    scene += [*with_kueue("rival", "a", 8, on="node-1"), *with_kueue("train", "a", 1, minute=2)]
    assert blame(*scene)[::2] == answer


def on_kai(ours, theirs, priority="high", **of_holder):
    gangs = [
        *with_kai("rival", "b", 4, on="node-1", **of_holder),
        *with_kai("train", "a", 3, priority=priority),
    ]
    return [node(), *CLASSES, ours, theirs, *gangs]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (on_kai(kai_queue("a", 0), kai_queue("b", 4)), 'queue "b" is within its quota'),
        (
            on_kai(kai_queue("a", 1), kai_queue("b", 1)),
            'it would take queue "a" above its fair share of 2 cpu',
        ),
        (
            on_kai(kai_queue("a", 0), kai_queue("b", 0, weight=3)),
            'it would take queue "a" above its fair share of 1 cpu',
        ),
        (
            on_kai(kai_queue("a", 4), kai_queue("b", 4), preemptibility="non-preemptible"),
            "KAI never evicts work that is non-preemptible",
        ),
    ],
)
def test_kai_says_why_it_does_not_reclaim(scene, reason):
    assert f"It doesn't preempt Job rival, because {reason}." in message(*scene)


def test_kai_gives_no_reason_where_the_job_is_within_its_share():
    assert "preempt" not in message(*on_kai(kai_queue("a", 3), kai_queue("b", 1)))


def test_a_kai_limit_is_worked_out_where_kai_has_not_named_it():
    holder = with_kai("rival", "a", 4, on="node-1")
    scene = [node(cpu=16), *CLASSES, kai_queue("a", 0, limit=6), *holder, *with_kai("train", "a", 3)]
    assert blame(*scene) == ("waiting", "queue-full", ["rival"])


def test_kai_tells_a_job_for_whom_it_was_evicted():
    scene = on_kai(kai_queue("a", 0), kai_queue("b", 4))
    said = "Pod team/train-0 was preempted by workload team/pg-rival.\nb uses so much."
    evicted = event(merged(scene[-2], {}), "Evict", said)
    assert message(*scene, evicted).startswith("KAI evicted its pods for Job rival.")


@pytest.mark.parametrize(
    ("cpu", "answer"), [(4, ("waiting", "queue-full")), (3, ("stuck", "controller-silent"))]
)
def test_kueue_does_not_try_a_job_that_is_like_one_that_has_just_failed(cpu, answer):
    scene = [node(cpu=16), FLAVOR, COHORT, *cluster_queue("a", 8), *with_kueue("rival", "a", 8, on="node-1")]
    scene += [*with_kueue("first", "a", 4, more=4), *with_kueue("train", "a", cpu, minute=1)]
    assert blame(*scene, job("clock", metadata={"creationTimestamp": at(30)}))[:2] == answer


@pytest.mark.parametrize(
    ("retries", "answer"), [(0, ("stuck", "member-lost")), (6, ("waiting", "pods-restarting"))]
)
def test_an_eviction_from_a_lost_node_costs_a_job_a_retry(retries, answer):
    made = job(pods=1, spec={"backoffLimit": retries})
    taints = [{"key": "node.kubernetes.io/unreachable", "effect": "NoExecute"}]
    lost = node("node-2", spec={"taints": taints}, status={"conditions": [condition("Ready", "Unknown")]})
    [stranded] = pods_of(made, node="node-2", status={"conditions": [condition("Ready", False)]})
    stranded["spec"]["tolerations"] = [
        {"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}
    ]
    assert blame(node(), lost, made, stranded)[:2] == answer


def native_gang(name, group_priority, **spec):
    made = job(name, 2, template(2, schedulingGroup={"podGroupName": name}, **spec))
    policy = {"schedulingPolicy": {"gang": {"minCount": 2}}, "priority": group_priority}
    return [
        made,
        obj("scheduling.k8s.io/v1alpha2", "PodGroup", name, spec=policy),
        *pods_of(made, said=NO_CPU),
    ]


@pytest.mark.parametrize(("group_priority", "state"), [(0, "stuck"), (50, "unknown")])
def test_a_native_gang_among_others_preempts_only_at_its_groups_priority(group_priority, state):
    ours = native_gang("train", group_priority, priorityClassName="high", priority=50)
    result = why(node(), *CLASSES, *service("web", 4), *ours, *native_gang("other", 0))
    assert result["state"] == state


@pytest.mark.parametrize(
    ("most_holders", "states"), [(16_000, {"stuck": 4}), (1, {"stuck": 2, "unknown": 2})]
)
def test_past_the_bound_on_evictions_that_are_tried_a_job_is_not_called_stuck(
    monkeypatch, most_holders, states
):
    monkeypatch.setattr("webhook.diagnosis.today._MAX_HOLDERS_IN_ALL_VIEWS", most_holders)
    monkeypatch.setattr("webhook.diagnosis.outlook.jobs_in_play", lambda today: None)  # as on a large cluster

    def serving(rank, cpu):
        return pod(f"web-{rank}", of=template(cpu, priority=10 * rank, restartPolicy="Always"), node="node-1")

    # Each job outranks one service more than the last, and none outranks them all.
    services = [serving(rank, cpu) for rank, cpu in enumerate((0.5, 0.5, 0.5, 0.5, 2))]
    gangs = [each for rank in range(4) for each in native_gang(f"job-{rank}", None, priority=10 * rank + 5)]
    rows = json.loads(printed([node(), *services, *gangs], "-A", "-ojson").stdout)["results"]
    assert Counter(row["state"] for row in rows) == states
