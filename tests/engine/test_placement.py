"""The mutations that put a pod in its group, queue and scheduler."""

import pytest

from tests.engine import jobs
from tests.engine.objects import (
    COSCHEDULING_GROUP,
    GROUP_NAME,
    LOOK_ALIKE,
    NAMED_GROUP,
    QUEUE_NAME,
    TASK_GROUP_NAME,
    TASK_GROUPS,
    changed,
    coscheduling_group,
    pod,
    pod_group,
    task_groups,
    template,
)
from tests.engine.world import CONTROLLER, World, submit

NAMING_JOB = jobs.volcano_job(pod=template(annotations={GROUP_NAME: "pg"}))
MARKED_JOB = changed(NAMING_JOB, {"metadata": {"annotations": {NAMED_GROUP: "pg"}}})
GENERATED = pod_group("job-uid", owner=MARKED_JOB, annotations={NAMED_GROUP: "pg"}, minResources={"cpu": "3"})


def group_of(*objects, **options):
    return submit(*objects, user=CONTROLLER, **options).annotation(GROUP_NAME)


def test_the_order_of_a_groups_sources():
    job = jobs.batch_job(annotations={GROUP_NAME: "on-the-job"})
    groups = [pod_group("alike"), pod_group("on-the-job"), pod_group("owned", owner=job)]
    assert (
        group_of(job, *groups, pod(owner=job, annotations={GROUP_NAME: "own", LOOK_ALIKE: "alike"})) == "own"
    )
    assert group_of(job, *groups, pod(owner=job, annotations={LOOK_ALIKE: "alike"})) == "alike"
    assert group_of(job, *groups, pod(owner=job)) == "on-the-job"
    assert group_of(jobs.batch_job(), *groups, pod(owner=job)) == "owned"


def test_coscheduling_gets_its_label():
    job = jobs.mpi_job()
    member = pod(owner=job, scheduler="scheduler-plugins-scheduler")
    stored = submit(job, coscheduling_group("job", owner=job), pod_group(owner=job), member).stored
    assert stored["metadata"]["labels"] == {COSCHEDULING_GROUP: "job"}
    assert GROUP_NAME not in stored["metadata"]["annotations"]


def test_never_a_group_that_is_missing_automatic_or_one_of_several():
    job = jobs.batch_job()
    assert group_of(pod(annotations={LOOK_ALIKE: "missing"})) is None
    assert group_of(job, pod_group("podgroup-Job-job", owner=job), pod(owner=job)) is None
    assert group_of(job, pod_group("a", owner=job), pod_group("b", owner=job), pod(owner=job)) is None


def test_the_only_task_group():
    def task_group(*names, scheduler="yunikorn"):
        member = pod(scheduler=scheduler, annotations={TASK_GROUPS: task_groups(*names)})
        return submit(member).annotation(TASK_GROUP_NAME)

    assert task_group("all") == task_group("all", scheduler=None) == "all"
    assert task_group("driver", "executor") is None
    assert task_group("all", scheduler="volcano") is None


def test_a_job_is_marked_only_if_its_group_can_stand_in():
    assert submit(pod_group(), NAMING_JOB).annotation(NAMED_GROUP) == "pg"
    assert submit(pod_group(minimum=2), NAMING_JOB).patch == []
    assert submit(NAMING_JOB, unknown=["PodGroup"]).patch == []


def test_a_copied_mark_that_no_longer_holds_is_removed():
    assert submit(pod_group(), MARKED_JOB).patch == []
    assert submit(pod_group(minimum=2), MARKED_JOB).annotation(NAMED_GROUP) is None


def test_a_marked_jobs_pods_leave_the_generated_group():
    member = pod(owner=MARKED_JOB, annotations={GROUP_NAME: "job-uid"})
    assert group_of(pod_group(), MARKED_JOB, GENERATED, member) == "pg"
    assert group_of(pod_group(), NAMING_JOB, GENERATED, member) == "job-uid"
    assert group_of(MARKED_JOB, GENERATED, member) == "job-uid"


def test_the_generated_group_reserves_nothing_on_create_and_update():
    world = World(pod_group(), MARKED_JOB)
    assert "minResources" not in world.submit(GENERATED, CONTROLLER).stored["spec"]
    assert "minResources" not in world.update(GENERATED, {"status": {"phase": "Inqueue"}}).stored["spec"]
    assert world.submit(changed(GENERATED, {"metadata": {"ownerReferences": None}})).patch == []


@pytest.mark.parametrize(
    ("queue", "expected"), [("small", "small"), ("missing", None), ("retired", None), ("division", None)]
)
def test_a_queue_only_if_it_takes_work(queue, expected):
    job = jobs.stateful_set(queue=queue)
    assert submit(job, pod(owner=job)).annotation(QUEUE_NAME) == expected


@pytest.mark.parametrize(
    "options",
    [{"annotations": {QUEUE_NAME: "squad"}}, {"annotations": {GROUP_NAME: "pg"}}, {"scheduler": "yunikorn"}],
)
def test_no_queue_for_a_pod_that_has_one_or_a_group_or_another_scheduler(options):
    job = jobs.stateful_set(queue="small")
    assert submit(job, pod_group(), pod(owner=job, **options)).patch == []


def test_the_scheduler_only_on_request():
    def scheduler(*objects, switch=True):
        return submit(*objects, policy={"mutations": {"scheduler-name": switch}}).stored["spec"][
            "schedulerName"
        ]

    member = pod(scheduler="default-scheduler", annotations={GROUP_NAME: "pg"})
    assert scheduler(pod_group(), member) == "volcano"
    assert scheduler(pod_group(), member, switch=False) == scheduler(member) == "default-scheduler"
    assert scheduler(pod_group(), pod(scheduler="other", annotations={GROUP_NAME: "pg"})) == "other"
    labelled = pod(scheduler="default-scheduler", labels={COSCHEDULING_GROUP: "pg"})
    assert scheduler(coscheduling_group(), labelled) == "scheduler-plugins-scheduler"
