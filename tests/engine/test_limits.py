"""One review's work grows no faster than its size, and stops growing at the stated limits."""

import random
import sys
import tracemalloc

import pytest

from tests.engine import heavy, jobs
from tests.engine.objects import (
    GROUP_NAME,
    LOCAL_QUEUE,
    QUEUE_NAME,
    TASK_GROUP_NAME,
    TASK_GROUPS,
    WORKLOAD_CLASS,
    container,
    local_queue,
    pod,
    pod_group,
    quota,
    task_groups,
    template,
    volcano_config,
    workload,
)
from tests.engine.world import World, placed, request, submit
from webhook.admission.limits import MAX_CONTAINERS, MAX_REFERENCES, MAX_ROLES, MAX_VALUES

TOO_LARGE = "too-large-to-judge"


def resources(size):
    return {f"example.com/device-{n}": "1" for n in range(size)}


def chained_tasks(size, _):
    """Each waits for the one before it."""
    tasks = [jobs.task(f"t{n}", 1, dependsOn={"name": [f"t{n - 1}"]} if n else {}) for n in range(size)]
    return [jobs.volcano_job(tasks=tasks)]


def tasks_with_resources_of_their_own(size, options):
    pods = (template(containers=[container(limits={name: "1"})]) for name in resources(size))
    tasks = [jobs.task(f"t{n}", 1, each) for n, each in enumerate(pods)]
    return [jobs.volcano_job(tasks=tasks, queue="small", **options)]


def replicated_jobs(size, options):
    children = [jobs.replicated_job(f"part-{n}", annotations={QUEUE_NAME: "small"}) for n in range(size)]
    return [jobs.job_set(children=children, **options)]


def replicated_jobs_in_one_group(size, options):
    member = template(annotations={GROUP_NAME: "pg"})
    children = [jobs.replicated_job(f"part-{n}", pod=member) for n in range(size)]
    more = {"startupPolicy": {"startupPolicyOrder": "InOrder"}}
    return [pod_group(minimum=size), jobs.job_set(children=children, more=more, **options)]


def ray_worker_groups(size, options):
    groups = [{"groupName": f"g{n}", "replicas": 1, "template": template()} for n in range(size)]
    return [jobs.ray_cluster(priority_class="high", more={"workerGroupSpecs": groups}, **options)]


def pod_sets(size, _):
    made = workload()
    made["spec"]["podSets"] = [made["spec"]["podSets"][0] | {"name": f"s{n}"} for n in range(size)]
    return [made]


def task_minimums(size, _):
    return [job := heavy.job_with_tasks(size), heavy.group_with_task_minimums(size, job)]


def yunikorn_task_groups(size, _):
    annotations = {TASK_GROUPS: task_groups(*(f"g{n}" for n in range(size))), TASK_GROUP_NAME: "missing"}
    return [pod(scheduler="yunikorn", annotations=annotations)]


def many_resources(size, options):
    made = template(containers=[container(limits=resources(size))])
    return [jobs.mpi_job(pod=made, queue="small", priority_class="high", **options)]


def pod_of_a_job_with_many_tasks(size, _):
    return [job := heavy.job_with_tasks(size), pod(owner=job)]


# Each makes what exists and then what is submitted, from a size and some options for the job.
DIMENSIONS = {
    "sidecars": lambda size, _: [heavy.job_with_sidecars(size)],
    "missing groups": lambda size, _: [
        *heavy.similar_groups(size),
        heavy.job_set_naming_missing_groups(size),
    ],
    "missing classes": lambda size, _: [heavy.job_naming_missing_classes(size)],
    "members of a Volcano group": lambda size, _: heavy.volcano_group_members(size),
    "members of a Kueue group": lambda size, _: heavy.kueue_group_members(size),
    **{
        each.__name__.replace("_", " "): each
        for each in (
            *(chained_tasks, tasks_with_resources_of_their_own, replicated_jobs, ray_worker_groups),
            *(replicated_jobs_in_one_group, pod_sets, task_minimums, yunikorn_task_groups, many_resources),
            pod_of_a_job_with_many_tasks,
        )
    },
}


def work(*context):
    """The lines that both reviews run, and the most memory that they hold."""
    world, obj, lines = World(*context[:-1]), placed(context[-1]), 0

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    tracemalloc.start()
    sys.settrace(count)
    try:
        for phase in ("mutate", "validate"):
            world.decide(request(phase, obj))
        return lines, tracemalloc.get_traced_memory()[1]
    finally:
        sys.settrace(None)
        tracemalloc.stop()


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_ten_times_the_size_takes_ten_times_the_work(dimension):
    chance = random.Random(dimension)
    size = chance.randint(10, 14)
    labels = chance.choice([{}, {LOCAL_QUEUE: "lq", WORKLOAD_CLASS: "critical"}])
    cluster = [local_queue(), volcano_config(), quota({"cpu": "5"}), quota({"pods": "5"}, "high")]
    small, large = (DIMENSIONS[dimension](each, {"labels": labels}) for each in (size, size * 10))
    assert TOO_LARGE not in submit(*cluster, *large).modes
    for little, much in zip(work(*cluster, *small), work(*cluster, *large), strict=True):
        assert much < 13 * little


def with_variables(size):
    return jobs.batch_job(pod=template(containers=[container(limits=resources(size))]))


def with_a_class_and_a_group_for_each_task(size):
    pods = [template(priority_class=f"class-{n}", annotations={GROUP_NAME: f"pg-{n}"}) for n in range(size)]
    return jobs.volcano_job(tasks=[jobs.task(f"t{n}", 1, each) for n, each in enumerate(pods)])


PAST_A_LIMIT = {
    "256 roles": (heavy.job_with_tasks, MAX_ROLES, 0),
    "4,096 containers": (heavy.job_with_sidecars, MAX_CONTAINERS, 1),
    "256 different names": (with_a_class_and_a_group_for_each_task, MAX_REFERENCES // 2, 0),
    "32,768 values": (with_variables, MAX_VALUES, 100),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit_it_only_warns(limit):
    build, most, margin = PAST_A_LIMIT[limit]
    assert TOO_LARGE not in submit(build(most - margin)).modes
    outcome = submit(build(most + 1))
    assert (outcome.modes, outcome.patch) == ({TOO_LARGE: "warn"}, [])
    assert f"more than {limit}" in outcome.findings[0].message


def test_past_a_limit_the_allow_lists_still_hold():
    def denied_fields(queue, last_class):
        tasks = heavy.job_with_tasks(MAX_ROLES)["spec"]["tasks"]
        last = jobs.task("last", 1, template(priority_class=last_class))
        lists = {"selector": {}, "allowedQueues": ["small"], "allowedPriorityClasses": ["low"]}
        outcome = submit(jobs.volcano_job(queue=queue, tasks=[*tasks, last]), policy={"namespaces": [lists]})
        return {finding.field for finding in outcome.findings if finding.mode == "deny"}

    assert denied_fields("small", "low") == set()
    in_last_task = f"spec.tasks[{MAX_ROLES}].template.spec.priorityClassName"
    assert denied_fields("squad", "high") == {"spec.queue", in_last_task}
