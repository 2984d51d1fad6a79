"""What differs between releases or settings of Volcano, Trainer and AppWrapper, and can't be seen."""

import pytest

from tests.engine import jobs
from tests.engine.devices import choice, claim_template, claiming, device_class
from tests.engine.kinds import KINDS, name_of
from tests.engine.objects import (
    COSCHEDULING_GROUP,
    GROUP_NAME,
    QUEUE_NAME,
    changed,
    coscheduling_group,
    pod,
    pod_group,
    queue,
    template,
)
from tests.engine.world import CONTROLLER, World, placed, request, submit

EXCEEDS, MISMATCH = "gang-exceeds-queue", "scheduler-mismatch"


@pytest.mark.parametrize("make", [jobs.volcano_job, jobs.pytorch_job, jobs.mpi_job, jobs.ray_cluster])
@pytest.mark.parametrize(
    ("containers", "whole", "mode"), [("1", "2", "warn"), ("2", "3", "deny"), ("1", "1", None)]
)
def test_pod_level_resources_alone_never_deny_for_a_queue(make, containers, whole, mode):
    pods = template(cpu=containers, resources={"requests": {"cpu": whole}})
    assert submit(make(pod=pods, queue="small")).modes.get(EXCEEDS) == mode


def test_a_queues_limits_on_device_classes_bear_on_no_other_resource():
    limits = {"deviceclass/gpu.nvidia.com": "0", "cores.deviceclass/gpu.nvidia.com": "1", "cpu": "4"}
    gpu = claim_template(choice(of="gpu.nvidia.com"))
    claims = claiming(gpu)
    world = World(queue("devices", **limits), device_class("gpu.nvidia.com"), gpu)
    assert world.submit(jobs.volcano_job(pod=claims, queue="devices")).modes == {}
    assert world.submit(jobs.volcano_job(5, claims, queue="devices")).modes == {EXCEEDS: "deny"}


# KubeRay overwrites the scheduler of a job that names a Volcano queue.
@pytest.mark.parametrize("kind", [kind for kind in KINDS if "Ray" not in kind.name], ids=name_of)
@pytest.mark.parametrize("name", ["volcano-scheduler", "acme"])
def test_a_volcano_queue_beside_a_scheduler_that_we_dont_know(kind, name):
    objects = kind.make(template(name), queue="small")
    assert submit(*objects).modes == {MISMATCH: "warn"}
    if "Spark" not in kind.name:  # its operator knows Volcano by one name only
        assert submit(*objects, policy={"schedulerNames": {"volcano": [name]}}).modes == {}


@pytest.mark.parametrize("make", [jobs.pytorch_job, jobs.batch_job, jobs.spark_application])
def test_a_scheduler_that_we_dont_know_is_no_fault_by_itself(make):
    assert submit(make(pod=template("acme"))).modes == {}


@pytest.mark.parametrize(("scheduler", "modes"), [(None, {}), ("volcanoo", {MISMATCH: "warn"})])
@pytest.mark.parametrize(
    ("group", "marks"),
    [
        (pod_group(), {"annotations": {GROUP_NAME: "pg"}}),
        (coscheduling_group(), {"labels": {COSCHEDULING_GROUP: "pg"}}),
    ],
)
def test_an_app_wrapper_may_fill_in_a_blank_scheduler(group, marks, scheduler, modes):
    job = changed(jobs.batch_job(pod=template(scheduler, **marks)), {"metadata": {"annotations": None}})
    assert submit(jobs.wrapped(group, job)).modes == modes
    assert submit(group, job).modes == {MISMATCH: "warn"}


def in_queue(runtime, name):
    return changed(runtime, {"spec": {"template": {"metadata": {"annotations": {QUEUE_NAME: name}}}}})


@pytest.mark.parametrize(
    ("name", "is_on", "rules"),
    [
        ("small", True, set()),
        ("retired", True, {"queue-closed"}),
        ("small", False, {"queue-closed", "scheduling-key-ignored"}),
    ],
)
def test_a_runtime_with_no_group_policy_passes_its_queue_on(name, is_on, rules):
    cluster = queue("default", state="Closed"), in_queue(jobs.runtime(scheduler=None), name)
    outcome = submit(*cluster, jobs.train_job(), policy={"mutations": {"queue-name": is_on}})
    assert (outcome.allowed, set(outcome.modes)) == (not rules, rules)


def on_day(day):
    return f"2026-01-0{day}T00:00:00Z"


@pytest.mark.parametrize(
    ("written", "is_the_jobs"),
    [
        ({"creationTimestamp": on_day(1)}, True),
        ({"creationTimestamp": on_day(1), "generation": 2, "managedFields": [{"time": on_day(2)}]}, True),
        ({"creationTimestamp": on_day(1), "generation": 2, "managedFields": [{"time": on_day(4)}]}, False),
        ({"creationTimestamp": on_day(4)}, False),
    ],
)
def test_a_runtime_that_changed_after_a_job_was_created_says_nothing_of_it(written, is_the_jobs):
    runtime = changed(in_queue(jobs.runtime(), "retired"), {"metadata": written})
    job = changed(jobs.train_job(), {"metadata": {"creationTimestamp": on_day(3)}})
    group = pod_group("job", owner=job, queue="small", priorityClassName="high")
    world = World(runtime, job, group)

    audited = world.decide(request("validate", placed(job), operation="AUDIT"))
    assert [each.rule for each in audited.findings] == ["queue-closed"] * is_the_jobs
    assert ("queue-mismatch" in world.submit(group, CONTROLLER).modes) == is_the_jobs
    # In the job's own runtime, that class may be only another role's.
    member = world.submit(pod(owner=job, annotations={GROUP_NAME: "job"}), CONTROLLER)
    assert member.priority_class == ("high" if is_the_jobs else None)
    assert world.submit(job).modes == {"queue-closed": "deny"}
