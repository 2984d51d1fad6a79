"""The mutations that fill in a class: where it comes from, and what is never injected."""

import json

import pytest

from tests.engine import jobs
from tests.engine.objects import (
    GROUP_NAME,
    WORKLOAD_CLASS,
    changed,
    container,
    native_group,
    placeholder,
    pod,
    pod_group,
    priority_class,
    quota,
    template,
)
from tests.engine.world import CONTROLLER, namespace, submit

JOB = jobs.mpi_job(priority_class="high")
WORKER = pod(owner=JOB)
IN_PG = {GROUP_NAME: "pg"}
DEFAULT = priority_class("normal", 5, globalDefault=True)
AUTOMATIC = "podgroup-18cf8bb7-0057-4453-be87-98b1b06b0de7"


def injected(*objects, **options):
    return submit(*objects, user=CONTROLLER, **options).priority_class


def test_the_source_is_recorded():
    recorded = submit(JOB, WORKER).annotation("gangkeeper.io/injected")
    assert json.loads(recorded) == {"priority-class": "high from MPIJob job"}


def test_the_order_of_sources():
    labels = {WORKLOAD_CLASS: "critical"}
    job, group = jobs.mpi_job(priority_class="low", labels=labels), pod_group(priorityClassName="polite")
    assert injected(job, group, pod(owner=job, annotations=IN_PG, priority_class="scavenger")) == "scavenger"
    assert injected(job, group, pod(owner=job, annotations=IN_PG)) == "polite"
    assert injected(job, pod(owner=job)) == "low"
    assert injected(jobs.mpi_job(labels=labels), pod(owner=job)) == "high"


@pytest.mark.parametrize(
    ("labels", "annotations"),
    [
        (None, {"internal.yunikorn.apache.org/placeholder": "true"}),
        (None, {"yunikorn.apache.org/placeholder": "true"}),
        ({"placeholder": "true", "applicationId": "app"}, {}),
    ],
)
def test_a_placeholder_follows_its_originator(labels, annotations):
    driver = pod("driver", scheduler="yunikorn", priority_class="polite", annotations={GROUP_NAME: "absent"})
    outcome = submit(driver, placeholder(driver, labels, annotations))
    assert (outcome.priority_class, outcome.annotation(GROUP_NAME), outcome.modes) == ("polite", "absent", {})


def test_another_pod_does_not_follow_the_pod_that_owns_it():
    driver = pod("driver", priority_class="polite", annotations=IN_PG)
    assert submit(pod_group(), driver, pod(owner=driver, labels={"placeholder": "true"})).patch == []


def test_a_global_default_gives_way_unless_its_author_wrote_it():
    filled_in = pod(owner=JOB, priority_class="normal", priority=5)
    fields = [{"fieldsV1": {"f:spec": {"f:priorityClassName": {}}}}]
    assert injected(DEFAULT, JOB, filled_in) == "high"
    assert injected(DEFAULT, JOB, changed(filled_in, {"metadata": {"managedFields": fields}})) == "normal"


@pytest.mark.parametrize("name", ["missing", "system-node-critical", "gangkeeper", "urgent"])
def test_never_a_missing_system_or_workload_class(name):
    system = priority_class("system-node-critical", 2_000_001_000)
    left_over = priority_class("gangkeeper", 1_000_000_000)
    assert injected(system, left_over, jobs.mpi_job(priority_class=name), WORKER) is None


def test_a_launchers_class_is_not_its_workers():
    launcher = {"mpiReplicaSpecs": {"Launcher": {"template": template(priority_class="high")}}}
    job = jobs.mpi_job(more=launcher)
    group = pod_group(owner=job, priorityClassName="high")
    assert injected(job, group, pod(owner=job, annotations=IN_PG)) is None
    assert injected(group, pod(owner=job, annotations=IN_PG), unknown=["MPIJob"]) is None


def test_never_an_automatic_groups_class():
    group = pod_group(AUTOMATIC, priorityClassName="high")
    assert injected(group, pod(annotations={GROUP_NAME: AUTOMATIC})) is None


def test_never_a_class_that_the_allow_list_lacks():
    def policy(*allowed):
        return {"namespaces": [{"selector": {}, "allowedPriorityClasses": list(allowed)}]}

    refused = submit(JOB, WORKER, user=CONTROLLER, policy=policy("low"))
    assert (refused.priority_class, refused.allowed) == (None, True)
    assert injected(JOB, WORKER, policy=policy("low", "high")) == "high"


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (quota({"pods": 2}, "high", used={"pods": 2}), None),
        (quota({"pods": 2}, "high", used={"pods": 1}), "high"),
        (quota({"cpu": "1500m"}, "high", used={"cpu": "501m"}), None),
        (quota({"limits.cpu": 9}, "high"), None),
        (quota({"pods": 0}, "low"), "high"),
        (quota({"pods": 0}), "high"),
    ],
)
def test_never_a_class_whose_quota_would_refuse_the_pod(limit, expected):
    assert injected(limit, JOB, WORKER) == expected


def test_a_quotas_limit_is_met_only_if_every_container_sets_it():
    limit, limited = quota({"limits.cpu": 9}, "high"), container(limits={"cpu": "1"})
    assert injected(limit, JOB, pod(owner=JOB, containers=[limited])) == "high"
    assert injected(limit, JOB, pod(owner=JOB, containers=[limited], initContainers=[container()])) is None


def test_what_is_unknown_is_not_injected_but_an_unknown_quota_withholds_nothing():
    assert injected(JOB, WORKER, unknown=["PriorityClass"]) is None
    assert injected(JOB, WORKER, unknown=["MPIJob"]) is None
    assert injected(JOB, WORKER, unknown=["ResourceQuota", "Namespace"]) == "high"


def test_a_pod_in_a_native_group_takes_the_groups_class_or_nothing():
    member = pod(owner=JOB, scheduler=None, schedulingGroup={"podGroupName": "pg"})
    assert injected(JOB, native_group(priorityClassName="low"), member) == "low"
    assert injected(JOB, native_group(), member) is None
    assert injected(JOB, member) is None


@pytest.mark.parametrize(
    ("mode", "expected"), [("enforce", "high"), ("warn", "high"), ("audit", None), ("ignore", None)]
)
def test_the_namespaces_mode(mode, expected):
    assert injected(namespace(**{"gangkeeper.io/mode": mode}), JOB, WORKER) == expected


def test_it_can_be_switched_off():
    assert injected(JOB, WORKER, policy={"mutations": {"priority-class": False}}) is None


def test_a_leader_worker_sets_group_gets_its_leaders_class():
    leader, labels = pod("leader", priority_class="high"), {"leaderworkerset.sigs.k8s.io/name": "job"}
    assert injected(leader, pod_group(owner=leader, labels=labels)) == "high"
    assert injected(leader, pod_group(owner=leader, labels=labels, priorityClassName="low")) == "low"
    assert injected(leader, pod_group(owner=leader)) is None


def test_a_leaders_class_is_not_its_workers():
    leader, labels = pod("leader", priority_class="high"), {"leaderworkerset.sigs.k8s.io/name": "job"}
    group = pod_group(owner=leader, labels=labels, priorityClassName="high")
    assert injected(leader, group, pod(annotations=IN_PG)) is None
