"""Kubernetes' own PodGroups on a real API server. It has to be 1.36, so these need TEST_KUBERNETES."""

import json

import pytest

from tests.admission.test_one_call import counting
from tests.conformance.build.cluster import cluster_queue, flavor, local_queue, resource_quota, workload_class
from tests.conformance.build.jobs import KUEUE_CLASS, KUEUE_QUEUE, WHOLE_JOB, bare_pod, template
from tests.conformance.build.native import in_pod_group, indexed_job, pod_group
from tests.conformance.documents import merged
from tests.harness.processes import wait_until

API = "scheduling.k8s.io/v1alpha2"


@pytest.mark.parametrize(
    ("command", "written", "stored"),
    [
        ("create", None, "PodGroup"),
        ("apply", None, "PodGroup"),
        ("apply --server-side", None, "PodGroup"),
        ("apply", "Pod", "Pod"),
        ("apply --server-side", "Pod", "Pod"),
    ],
)
def test_whole_job_preemption_unless_the_author_applied_a_mode(cluster, namespace, command, written, stored):
    group = pod_group(annotations=WHOLE_JOB, disruptionMode=written)
    # Applying the manifest again must not try to change the mode, which the API server would refuse.
    for attempt in range(1 if command == "create" else 2):
        ran = cluster.plane.kubectl(*command.split(), "-n", namespace, "-f", "-", stdin=json.dumps(group))
        assert ran.returncode == 0, ran.stderr
        assert ("[preemption-annotation-ignored]" in ran.stderr) == (stored == "Pod" and attempt == 0)
        assert cluster.admin.get(group, namespace).check()["spec"]["disruptionMode"] == stored


def test_an_indexed_jobs_group_gets_its_class_and_each_pod_takes_one_call(cluster, namespace):
    with counting(cluster) as calls:
        cluster.admin.create(indexed_job(template(priority="high")), namespace).check()
        wait_until(lambda: len(cluster.admin.list("v1", "Pod", namespace)) == 3, "its pods")
    [group] = cluster.admin.list(API, "PodGroup", namespace)
    assert (group["spec"]["priorityClassName"], group["spec"]["priority"]) == ("high", 1000)
    assert calls == {("mutate", "allowed"): 3}


@pytest.mark.parametrize(("scoped_to", "priority"), [("high", 0), ("low", 1000)])
def test_a_quota_on_an_inherited_class_keeps_it_from_the_group_and_its_pods(
    cluster, namespace, scoped_to, priority
):
    admin = cluster.admin
    shared = [
        flavor(namespace),
        cluster_queue(namespace, flavors=[namespace]),
        workload_class(namespace, pod_class="high"),
    ]
    own = [local_queue("team", namespace), resource_quota({"pods": "100"}, for_class=scoped_to)]
    with cluster.holding([*shared, *(merged(each, {"metadata": {"namespace": namespace}}) for each in own)]):
        admin.create(indexed_job(labels={KUEUE_QUEUE: "team", KUEUE_CLASS: namespace}), namespace).check()
        wait_until(lambda: len(admin.list("v1", "Pod", namespace)) == 3, "its pods")
        stored = [*admin.list(API, "PodGroup", namespace), *admin.list("v1", "Pod", namespace)]
        assert [each["spec"]["priority"] for each in stored] == [priority] * 4
        if not priority:
            [event] = wait_until(
                lambda: [
                    each
                    for each in admin.list("v1", "Event", namespace)
                    if each["reason"] == "PriorityClassWithheld"
                ],
                "an Event",
            )
            assert event["involvedObject"]["kind"] == "Job"
            assert 'ResourceQuota "quota"' in event["message"]


def test_only_a_pod_with_a_group_is_sent(cluster, namespace):
    cluster.admin.create(pod_group(priority="high"), namespace).check()
    with counting(cluster) as calls:
        cluster.admin.create(bare_pod(name="plain"), namespace).check()
    assert calls == {}
    assert cluster.admin.create(bare_pod(in_pod_group()), namespace).check()["spec"]["priority"] == 1000


def test_a_groups_finalizer_comes_off_although_its_class_is_gone(cluster, namespace):
    gone = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "gone"}}
    with cluster.holding([merged(gone, {"value": 5})]):
        group = cluster.admin.create(pod_group(priority="gone"), namespace).check()
    assert group["metadata"]["finalizers"]
    cluster.admin.delete(group).check()
    wait_until(lambda: not cluster.admin.get(group).ok, "the group to go")
