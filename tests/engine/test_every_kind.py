"""All job kinds, through the rules and mutations that apply to each."""

import pytest

from tests.engine.jobs import ray_cron_job
from tests.engine.kinds import KINDS, name_of
from tests.engine.objects import (
    GROUP_NAME,
    LOCAL_QUEUE,
    PREEMPTION,
    QUEUE_NAME,
    TASK_GROUPS,
    WORKLOAD_CLASS,
    container,
    local_queue,
    pod_group,
    quota,
    template,
    volcano_config,
)
from tests.engine.world import CONTROLLER, World, kind_of, submit
from webhook.config.catalog import JOBS

# Their pods wait for a driver, so the group's minimum is that one pod.
ONE_POD_GANGS = ("SparkApplication", "ScheduledSparkApplication")


def each(condition=lambda kind: True):
    return pytest.mark.parametrize("kind", [kind for kind in KINDS if condition(kind)], ids=name_of)


def queued(kind, *context, labels=None, pod=None, **options):
    """Under Kueue, with no gang scheduler."""
    options |= {"queue": None, "labels": {LOCAL_QUEUE: "lq"} | (labels or {})}
    return submit(*context, *kind.make(pod or template(None), **options)).modes


def test_the_table_has_every_registered_kind():
    # The table's jobs name their queue and class, and a RayCronJob has no place for them. See test_native.py.
    apart = kind_of(ray_cron_job())
    assert [kind_of(kind.make()[-1]) for kind in KINDS] == [kind for kind in JOBS if kind is not apart]


@each()
def test_a_sound_job_passes_untouched(kind):
    outcome = submit(*kind.make(queue="small"))
    assert (outcome.modes, outcome.patch) == ({}, [])


@each()
def test_explain(kind):
    *context, job = kind.make(template(priority_class="low"), queue="small")
    explanation = World(*context).explain(job)
    assert explanation.scheduler == "volcano"
    assert sum(role.pods for role in explanation.roles) == 3
    assert {role.priority for role in explanation.roles} == {10}
    assert explanation.group.minimum == (1 if kind.name in ONE_POD_GANGS else 3)
    assert (explanation.group.resources["cpu"], explanation.group.queue) == ("3", "small")


@each(lambda kind: kind.has_minimum)
def test_minimum(kind):
    mode = "warn" if kind.name in ("Deployment", "StatefulSet") else "deny"
    assert submit(*kind.make(minimum=4)).modes == {"min-available-exceeds-replicas": mode}
    assert submit(*kind.make(minimum=-1)).modes == {"min-available-invalid": "deny"}
    assert submit(*kind.make(minimum=3)).modes == submit(*kind.make(minimum=0)).modes == {}


@each(lambda kind: not kind.inner)
def test_a_group_that_it_owns(kind):
    *context, job = kind.make(queue="small")
    ceiling = 6 if kind.name == "LeaderWorkerSet" else 3
    sound, faulty = (
        submit(*context, job, pod_group(owner=job, minimum=minimum, queue=queue)).modes.keys()
        for minimum, queue in ((1, "small"), (ceiling + 1, "squad"))
    )
    assert (sound, faulty) == (set(), {"min-available-exceeds-replicas", "queue-mismatch"})


@each()
@pytest.mark.parametrize(
    ("queue", "rule"),
    [("nowhere", "queue-not-found"), ("retired", "queue-closed"), ("division", "queue-not-leaf")],
)
def test_volcano_queue(kind, queue, rule):
    assert submit(*kind.make(template(annotations={QUEUE_NAME: queue}), queue=queue)).modes == {rule: "deny"}


@each()
def test_capability(kind):
    assert submit(*kind.make(pods=5, queue="small")).modes.keys() == {"gang-exceeds-queue"}
    in_small = template(cpu="5", annotations={QUEUE_NAME: "small"})
    assert submit(*kind.make(in_small, queue="small")).modes == {"gang-exceeds-queue": "deny"}
    assert submit(*kind.make(pods=4, queue="small")).modes == {}


@each()
def test_resource_quota(kind):
    fits = 1 if kind.name in ONE_POD_GANGS else 3
    mode = "warn" if kind.name == "LeaderWorkerSet" else "deny"  # its operator may make no gang
    assert submit(quota({"pods": fits - 1}), *kind.make()).modes == {"gang-exceeds-resource-quota": mode}
    # These make pods beyond one gang's minimum: executors, or a second group.
    has_more = kind.name in (*ONE_POD_GANGS, "LeaderWorkerSet")
    beyond_minimum = {"replicas-exceed-resource-quota": "warn"} if has_more else {}
    assert submit(quota({"pods": fits}), *kind.make()).modes == beyond_minimum
    assert submit(quota({"pods": 6}), *kind.make()).modes == {}


@each()
def test_a_templates_class(kind):
    assert submit(*kind.make(template(priority_class="hihg"))).modes == {"priority-class-not-found": "deny"}


@each(lambda kind: kind.has_class)
def test_the_jobs_class(kind):
    assert submit(*kind.make(priority_class="hihg")).modes == {"priority-class-not-found": "deny"}
    low_pods = kind.make(template(priority_class="low"), priority_class="high")
    assert submit(*low_pods).modes == {"pod-priority-below-group": "warn"}
    *context, job = kind.make(priority_class="high")
    # Volcano gives its pods the class whether we do or not.
    refused = {"gang-exceeds-resource-quota": "warn"} if kind.name.startswith("Volcano") else {}
    withheld = submit(quota({"pods": 0}, "high"), *context, job).modes
    assert withheld == {"priority-class-withheld": "warn"} | refused
    owners = [job, *kind.descendants(job)[:1]] if kind.inner else [job]
    group = pod_group(minimum=1, owner=owners[-1], priorityClassName="low")
    assert submit(*context, *owners, group).modes == {"priority-mismatch": "deny"}


@each()
def test_kueue(kind):
    if kind.name.startswith("Volcano"):  # Kueue has no integration for these
        assert queued(kind) == {"scheduling-key-ignored": "warn"}
        return
    expected = {"resource-not-covered": "warn"} if "Spark" in kind.name else {}  # has memory
    ships_off = "Spark" in kind.name or kind.name in (
        "PyTorchJob",
        "TFJob",
        "XGBoostJob",
        "PaddleJob",
        "JAXJob",
    )
    refused = "warn" if ships_off else "deny"
    assert queued(kind, local_queue()) == expected
    assert queued(kind) == {"queue-not-found": refused}
    assert queued(kind, local_queue("finance")) == expected | {"queue-namespace-not-selected": refused}
    assert queued(kind, local_queue(stopPolicy="Hold")) == expected | {"queue-stopped": "warn"}
    assert queued(kind, local_queue(), pod=template(None, cpu="5")) == expected | {
        "workload-exceeds-quota": "warn"
    }
    gpus = template(None, containers=[container(requests={"cpu": "1", "nvidia.com/gpu": 1})])
    assert queued(kind, local_queue(), pod=gpus) == {"resource-not-covered": "warn"}
    inverted = {"labels": {WORKLOAD_CLASS: "urgent"}, "pod": template(None, "scavenger")}
    assert queued(kind, local_queue(), **inverted) == expected | {"priority-inversion": "warn"}


@each()
def test_allow_lists(kind):
    lists = {"selector": {}, "allowedQueues": ["small"], "allowedPriorityClasses": ["low"]}

    def modes(queue, priority_class):
        pod = template(priority_class=priority_class, annotations={QUEUE_NAME: queue})
        return submit(*kind.make(pod, queue=queue), policy={"namespaces": [lists]}).modes

    assert modes("squad", "high") == {"queue-not-allowed": "deny", "priority-class-not-allowed": "deny"}
    assert modes("small", "low") == {}


@each(lambda kind: not kind.name.startswith("Volcano"))
def test_task_groups(kind):
    pod = template("yunikorn", annotations={TASK_GROUPS: "[{"})
    assert submit(*kind.make(pod, queue=None)).modes == {"task-groups-invalid": "deny"}


@each(lambda kind: kind.name not in ONE_POD_GANGS)
def test_preemption(kind):
    evicting = volcano_config("preempt", ["priority"], ["gang"])
    assert submit(evicting, *kind.make()).modes == {"gang-partial-preemption": "warn"}
    asked = submit(*kind.make(annotations={PREEMPTION: "whole-job"})).modes
    assert asked == (
        {}
        if kind.name in ("Volcano Job", "Volcano CronJob", "JobSet")
        else {"preemption-annotation-ignored": "warn"}
    )


@each(lambda kind: kind.has_class)
def test_its_pods_get_its_class(kind):
    *context, job = kind.make(priority_class="polite")
    outcome = submit(*context, job, *kind.descendants(job), user=CONTROLLER)
    fields = [outcome.stored["spec"][key] for key in ("priorityClassName", "priority", "preemptionPolicy")]
    assert (fields, outcome.modes) == (["polite", 500, "Never"], {})


@each()
def test_its_pods_get_a_mapped_class(kind):
    *context, job = kind.make(labels={WORKLOAD_CLASS: "critical"})
    descendants = kind.descendants(job, scheduler=None)
    if kind.name == "CronJob":  # its controller copies the template's labels to the Job
        descendants[0]["metadata"]["labels"] = job["spec"]["jobTemplate"]["metadata"]["labels"]
    assert submit(*context, job, *descendants, user=CONTROLLER).priority_class == "high"


@each()
def test_its_pods_join_the_group_that_it_owns_and_get_its_class(kind):
    *context, job = kind.make()
    group = pod_group(owner=job, priorityClassName="high")
    outcome = submit(*context, job, group, *kind.descendants(job), user=CONTROLLER)
    assert (outcome.annotation(GROUP_NAME), outcome.priority_class) == ("pg", "high")


@each()
def test_its_pods_get_the_queue_on_its_metadata(kind):
    *context, job = kind.make(queue="small")
    job["metadata"]["annotations"] = {QUEUE_NAME: "small"}
    assert submit(*context, job, *kind.descendants(job), user=CONTROLLER).annotation(QUEUE_NAME) == "small"


@each(lambda kind: kind.name in ("Job", "Deployment", "StatefulSet"))
def test_but_not_a_queue_that_their_gang_would_not_fit(kind):
    (job,) = kind.make(pods=5, queue="small")
    (finding,) = (each for each in submit(job).findings if each.mode != "audit")
    assert (finding.rule, finding.mode) == ("gang-exceeds-queue", "warn")
    assert "So its pods won't be put there." in finding.message
    assert submit(job, *kind.descendants(job), user=CONTROLLER).annotation(QUEUE_NAME) is None


@each()
def test_work_does_not_grow_with_replicas(kind):
    def lookups(pods):
        *context, job = kind.make(pods=pods, queue="small")
        world = World(*context)
        return world.submit(job).modes.keys(), world.lookups

    # Any step taken once for each pod would make the second call endless.
    assert lookups(5) == lookups(2**31 - 1)
