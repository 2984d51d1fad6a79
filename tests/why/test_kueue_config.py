"""What `why` makes of Kueue's own configuration."""

import pytest

from tests.engine.objects import kueue_config
from tests.why.scenes import (
    KUEUE,
    NO_CPU,
    at,
    condition,
    event,
    node,
    obj,
    pods_of,
    queued_job,
    template,
    verdict,
    why,
    workload,
)
from tests.why.test_schedulers import ADMITTED, BUSY, LOCAL_QUEUE, refused

STARTING, RECOVERING = "WaitForStart", "WaitForRecovery"
FIVE_MINUTES = {"waitForPodsReady": {"timeout": "5m"}}


def part_started(name, on, reason):
    gang = queued_job(name, suspend=False, pod=template(4))
    unready = [condition("PodsReady", False, reason)] if reason else []
    conditions = (each | {"lastTransitionTime": at(0)} for each in (*ADMITTED, *unready))
    pods = [*pods_of(gang, 1, node=on), *pods_of(gang, 1, 1, said=NO_CPU)]
    return [gang, workload(gang, *conditions), node(on), *pods]


@pytest.mark.parametrize(
    ("settings", "reason", "minute", "timeout"),
    [
        (FIVE_MINUTES, STARTING, 1, "5 min"),
        (FIVE_MINUTES, None, 1, "5 min"),
        (FIVE_MINUTES, STARTING, 59, None),
        ({}, STARTING, 1, "30 min"),
        ({}, RECOVERING, 1, "30 min"),
        ({}, None, 1, None),
        (None, STARTING, 1, None),
        ({"featureGates": {"DisableWaitForPodsReady": True}}, STARTING, 1, None),
        ({"waitForPodsReady": {"timeout": "5m", "recoveryTimeout": "90s"}}, RECOVERING, 1, "90 s"),
        ({"waitForPodsReady": {"timeout": "5m", "recoveryTimeout": "0s"}}, RECOVERING, 1, None),
        ({"version": "v1beta1", "waitForPodsReady": {"enable": True}}, None, 1, "5 min"),
        ({"version": "v1beta1"} | FIVE_MINUTES, None, 1, None),
    ],
)
def test_a_deadlock_is_a_wait_only_if_a_timeout_that_can_be_read_will_break_it(
    settings, reason, minute, timeout
):
    gangs = [*part_started("train", "node-1", reason), *part_started("rival", "node-2", reason)]
    config = [] if settings is None else [kueue_config(**settings)]
    latest = event(gangs[-1], "FailedScheduling", NO_CPU, minute)
    result = why(*gangs, LOCAL_QUEUE, latest, *config)
    assert (result["state"], result["cause"]) == ("waiting" if timeout else "stuck", "gang-deadlock")
    assert not timeout or f"ready for {timeout}." in result["message"]


def cluster_queue(cpus):
    flavors = [{"name": "std", "resources": [{"name": "cpu", "nominalQuota": str(cpus)}]}]
    spec = {"namespaceSelector": {}, "resourceGroups": [{"coveredResources": ["cpu"], "flavors": flavors}]}
    return obj(KUEUE, "ClusterQueue", "shared", spec=spec)


def test_the_sums_of_a_wait_are_of_what_kueue_charges():
    halved = {"transformations": [{"input": "cpu", "strategy": "Replace", "outputs": {"cpu": "500m"}}]}
    gang, holder = queued_job(pods=4), queued_job("holder", suspend=False, pods=6)
    assigned = [{"name": "main", "flavors": {"cpu": "std"}, "resourceUsage": {"cpu": "3"}}]
    admission = {"admission": {"clusterQueue": "shared", "podSetAssignments": assigned}}
    others = holder, workload(holder, *ADMITTED, status=admission), kueue_config(resources=halved)
    said = why(gang, workload(gang, refused(BUSY)), LOCAL_QUEUE, cluster_queue(4), *others)["message"]
    assert "the gang needs 2 cpu" in said


@pytest.mark.parametrize(
    ("config", "answer"), [([], "waiting queue-full"), ([kueue_config()], "stuck workload-exceeds-quota")]
)
def test_kueues_word_beats_only_a_guess_about_a_later_pod_set(config, answer):
    gang = queued_job()
    waiting = workload(gang, refused(BUSY))
    waiting["spec"]["podSets"].append({"name": "workers", "count": 9, "template": template()})
    assert verdict(gang, waiting, LOCAL_QUEUE, cluster_queue(4), *config) == answer
