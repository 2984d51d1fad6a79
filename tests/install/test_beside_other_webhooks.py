"""The ordering that docs/platforms.md describes, with a stand-in for a webhook that runs later."""

import pytest

from tests.harness.api import ref
from tests.harness.stand_in import add, later_webhook

GROUP = {"scheduling.k8s.io/group-name": "pg"}


@pytest.fixture
def stored_after(cluster, namespace):
    """Creates a pod beside a group of class `high`. Returns its stored spec, and what the stand-in saw."""
    group = ref("scheduling.volcano.sh/v1beta1", "PodGroup", "pg")
    cluster.admin.create(group | {"spec": {"minMember": 1, "priorityClassName": "high"}}, namespace).check()

    def create(patch, scheduler, annotations):
        pod = ref("v1", "Pod", "worker")
        pod["metadata"]["annotations"] = annotations
        pod["spec"] = {"schedulerName": scheduler, "containers": [{"name": "main", "image": "busybox"}]}
        with later_webhook(cluster.plane, namespace, patch) as seen:
            return cluster.admin.create(pod, namespace).check()["spec"], seen[0]["spec"]

    return create


def test_a_later_webhook_sees_the_injected_class_and_may_replace_it(stored_after):
    as_spark_does = [
        add("/spec/priorityClassName", "polite"),
        {"op": "remove", "path": "/spec/priority"},
        {"op": "remove", "path": "/spec/preemptionPolicy"},
    ]
    stored, seen = stored_after(as_spark_does, "volcano", GROUP)
    assert seen["priorityClassName"] == "high"
    assert (stored["priorityClassName"], stored["priority"], stored["preemptionPolicy"]) == (
        "polite",
        500,
        "Never",
    )


def test_a_group_that_a_later_webhook_adds_gives_its_class(stored_after):
    stored, seen = stored_after([add("/metadata/annotations", GROUP)], "volcano", {})
    assert (seen["priority"], stored["priority"]) == (0, 1000)


def test_a_pod_that_looked_ordinary_is_not_patched(stored_after):
    patch = [add("/metadata/annotations", GROUP), add("/spec/schedulerName", "volcano")]
    stored, _ = stored_after(patch, "default-scheduler", {})
    assert (stored["schedulerName"], stored["priority"]) == ("volcano", 0)
