"""What an on-call engineer sees of many pending jobs at once, and what a script gets of each."""

import json

import pytest

from tests.conformance.documents import merged
from tests.why.clock import printed_at, why_at
from tests.why.scenes import at, condition, gang, job, node, pod, pods_of, queued_job, running, workload
from tests.why.test_broken_gangs import DELETED, LOST_NODE, NODES, STRANDED, UNATTENDED, failed, volcano_job
from tests.why.test_schedulers import ADMITTED, YUNIKORN_JOB, on_yunikorn
from tests.why.test_silence import KAI_JOB, VOLCANO_QUEUE

QUEUED_GANG = queued_job(pod=gang()[0]["spec"]["template"])
GPU = "nvidia.com/gpu"
SIZE = {GPU: "8", "cpu": "64"}


def on_gpus(name, placed, waiting, gpus=8):
    resources = {"requests": {"cpu": "4", GPU: str(gpus)}}
    containers = [{"name": "main", "resources": resources}]
    return gang(name, placed=[f"gpu-{each}" for each in placed], waiting=waiting, containers=containers)


def night_shift():
    """Seven half-started gangs hold 136 of 160 GPUs, and 39 other jobs are pending."""
    objects = [node(f"gpu-{n}", status={"capacity": SIZE, "allocatable": SIZE}) for n in range(20)]
    taken = 0
    for name, placed in zip("abcdefg", (1, 2, 2, 2, 2, 3, 5), strict=True):
        objects += on_gpus(f"half-{name}", range(taken, taken + placed), 21 - placed)
        taken += placed
    objects += on_gpus("runs", range(17, 20), 0)
    for number in range(35):
        objects += on_gpus(f"sweep-{number:02}", (), 1)
    for number in range(4):
        objects += on_gpus(f"typo-{number}", (), 1, gpus=80)
    return [*objects, VOLCANO_QUEUE]


def rows_of(outcome):
    return [" ".join(line.split()) for line in outcome.stdout.split("\n\n")[0].splitlines()]


def test_the_greatest_waste_comes_first_and_like_rows_are_folded():
    outcome = printed_at(90, night_shift(), "-n", "team")
    assert rows_of(outcome) == [
        "NAME STATE CAUSE PODS HOLDS QUEUE AGE",
        "job.batch/half-b (+3) stuck gang-exceeds-nodes 2/21 16 nvidia.com/gpu each default 90m",
        "job.batch/half-g stuck gang-exceeds-nodes 5/21 40 nvidia.com/gpu default 90m",
        "job.batch/half-f stuck gang-exceeds-nodes 3/21 24 nvidia.com/gpu default 90m",
        "job.batch/half-a stuck gang-exceeds-nodes 1/21 8 nvidia.com/gpu default 90m",
        "job.batch/typo-0 (+3) stuck pod-fits-no-node 0/1 - default 90m",
        "job.batch/sweep-00 (+34) waiting nodes-full 0/1 - default 90m",
    ]
    assert outcome.stdout.endswith(
        "\n11 stuck, 35 waiting. 136 nvidia.com/gpu are held by 7 gangs that aren't whole.\n"
    )


def test_wide_and_json_list_each_job_in_one_order():
    names = [row.split()[1] for row in rows_of(printed_at(90, night_shift(), "-A", "-owide"))[1:]]
    results = json.loads(printed_at(90, night_shift(), "-A", "-ojson").stdout)["results"]
    assert names == [f"job.batch/{each['name']}" for each in results]
    assert (len(names), names[0]) == (46, "job.batch/half-g")


def test_without_devices_it_is_cpu_that_is_wasted():
    outcome = printed_at(21, [*volcano_job(failed()), *NODES], "-n", "team")
    assert outcome.stdout.endswith("\n1 stuck. 3 cpu are held by 1 gang that isn't whole.\n")
    assert (
        "\nIts pods hold 3 cpu meanwhile.\n"
        in printed_at(21, [*volcano_job(failed()), *NODES], "train").stdout
    )


@pytest.mark.parametrize(
    ("objects", "scheduler", "queue"),
    [
        (volcano_job(failed(), queue="research")[:1], "volcano", "research"),
        ([queued_job()], "kueue", "team"),
        ([QUEUED_GANG, gang()[1]], "kueue", "team"),
        ([QUEUED_GANG, workload(QUEUED_GANG, *ADMITTED), gang()[1]], "volcano", "default"),
        ([KAI_JOB], "kai", "q"),
        ([YUNIKORN_JOB], "yunikorn", None),
        (UNATTENDED["pods-on-coscheduling"](failed()), "coscheduling", None),
        ([job()], None, None),
    ],
)
def test_json_gives_the_scheduler_and_the_queue(objects, scheduler, queue):
    result = why_at(21, *objects, *NODES)
    assert (result["scheduler"], result["queue"]) == (scheduler, queue)


def replaced_later():
    *objects, waiting = gang(placed=["node-1"], waiting=1)
    return [*objects, merged(waiting, {"metadata": {"creationTimestamp": at(20)}})]


EVICTED = condition("Evicted", True, "Preempted") | {"lastTransitionTime": at(20)}


@pytest.mark.parametrize(
    ("objects", "since", "holds"),
    [
        ([*gang(), *NODES], at(0), {}),
        ([*volcano_job(failed()), *NODES], at(20), {"cpu": "3"}),
        ([*volcano_job(STRANDED), NODES[0], LOST_NODE], at(20), {"cpu": "6"}),
        ([*replaced_later(), *NODES], at(20), {"cpu": "2"}),
        ([queued_job(), workload(queued_job(), EVICTED)], at(20), {}),
        ([*running("train", 1, "node-1"), *NODES], None, {}),
    ],
    ids=["never-started", "failed", "stranded", "replaced", "evicted", "running"],
)
def test_json_says_since_when_it_is_not_whole_and_what_it_holds(objects, since, holds):
    result = why_at(25, *objects)
    assert (result["since"], result["holds"]) == (since, holds)


def test_placeholders_hold_room_too():
    real = pods_of(YUNIKORN_JOB)
    holder = pod("tg-0", real[0], on_yunikorn(**{"yunikorn.apache.org/placeholder": "true"}), "node-1")
    assert why_at(1, YUNIKORN_JOB, *real, holder, *NODES)["holds"] == {"cpu": "1"}


@pytest.mark.parametrize(
    ("fate", "shown"),
    [
        (failed(), "Failed (OOMKilled, exit code 137)"),
        (STRANDED, "Running, not ready"),
        (DELETED, "Terminating"),
    ],
)
def test_the_tree_tells_a_lost_pod_from_the_others(fate, shown):
    lines = printed_at(21, [*volcano_job(fate), NODES[0], LOST_NODE], "train").stdout.splitlines()
    assert f"1 pod {shown}" in [" ".join(line.split()[1:]) for line in lines]
