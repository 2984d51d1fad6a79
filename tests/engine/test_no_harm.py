"""No injection adds a finding, on any job kind under any scheduler.

The engine's own check is not trusted here. What a pod was given is written into its job's template, and that
job is judged by an engine with every mutation off.
"""

import json
import random

import pytest

from tests.engine.kai import IN_LAB, PREEMPTIBILITY, kai_queue
from tests.engine.kinds import KINDS, name_of
from tests.engine.objects import (
    COSCHEDULING_GROUP,
    GROUP_NAME,
    LOCAL_QUEUE,
    LOOK_ALIKE,
    PREEMPTION,
    QUEUE_NAME,
    TASK_GROUPS,
    WORKLOAD_CLASS,
    changed,
    coscheduling_group,
    local_queue,
    native_group,
    pod_group,
    quota,
    template,
)
from tests.engine.world import CONTROLLER, World
from webhook.config.catalog import MUTATIONS
from webhook.schedulers import SCHEDULERS

ALL_ON, ALL_OFF = ({"mutations": dict.fromkeys(MUTATIONS, switch)} for switch in (True, False))
# A job that is above a quota gets one of these two, by whether its minimum is too.
SAME_FAULT = {"replicas-exceed-resource-quota": "gang-exceeds-resource-quota"}
QUEUES = (None, "small", "small", "retired", "division", "nowhere")
CLASSES = ("low", "high", "polite", "missing")
TRIES = 8


def scene(kind, scheduler, chance):
    """A cluster, the job's options and its pods' options, each of which may invite an injection."""
    pick, minimum = chance.choice, chance.choice((1, 3, 9))
    cluster = [
        pod_group(minimum=minimum, queue=pick(QUEUES), priorityClassName=pick((None, *CLASSES))),
        coscheduling_group(minimum=minimum),
        local_queue(),
        *pick(([], [], [quota({"pods": 0}, "high")], [quota({"cpu": 2})])),
    ]
    job = {
        "pods": pick((3, 5)),
        "queue": pick(QUEUES) if scheduler.name == "volcano" else None,
        "labels": {WORKLOAD_CLASS: pick((None, "critical")), COSCHEDULING_GROUP: pick((None, "pg"))},
        "annotations": {GROUP_NAME: pick((None, None, "pg")), PREEMPTION: pick((None, None, "whole-job"))},
        **({"priority_class": pick(CLASSES)} if kind.has_class else {}),
    }
    pods = {
        "scheduler": pick((None, *getattr(scheduler, "scheduler_names", ()) * 3)),
        "cpu": pick(("1", "2")),
    }
    if kind.name.startswith("Volcano"):  # its controller fills that in
        pods["scheduler"] = pods["scheduler"] or "volcano"
    pods["annotations"] = {LOOK_ALIKE: pick((None, None, "pg"))}
    if scheduler.name == "kueue":
        job["labels"][LOCAL_QUEUE] = "lq"
    elif scheduler.name == "yunikorn":
        only = {"name": "all", "minMember": 3, "minResource": {"cpu": pick(("1", "2")), "memory": "1Gi"}}
        pods["annotations"][TASK_GROUPS] = json.dumps([only])
        del job["labels"][COSCHEDULING_GROUP]
    elif scheduler.name == "kai":
        cluster.append(kai_queue(quota={"cpu": pick((0, 2000, 4000, -1))}, limit={"cpu": pick((4000, -1))}))
        pods["labels"] = IN_LAB | {PREEMPTIBILITY: pick((None, None, "preemptible"))}
    elif scheduler.name == "native":
        cluster.append(native_group(priorityClassName=pick(CLASSES), priority=pick((10, 1000))))
        pods["schedulingGroup"] = {"podGroupName": "pg"}
    return cluster, job, pods


def broken_rules(cluster, *objects):
    broken = World(*cluster, *objects[:-1], policy=ALL_OFF).submit(objects[-1]).modes
    return {SAME_FAULT.get(rule, rule) for rule in broken}


def as_template(pod, before):
    """`before`, with what the pod was given."""
    given = {key: pod["spec"].get(key) for key in ("schedulerName", "priorityClassName")}
    marks = {
        section: {
            key: value
            for key, value in pod["metadata"].get(section, {}).items()
            if key in (GROUP_NAME, QUEUE_NAME, COSCHEDULING_GROUP) or key.startswith("yunikorn.")
        }
        for section in ("labels", "annotations")
    }
    return changed(before, {"metadata": marks, "spec": given})


@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_no_injection_adds_a_finding(kind):
    chance, patched = random.Random(kind.name), 0
    for scheduler in SCHEDULERS * TRIES:
        cluster, options, pod_options = scene(kind, scheduler, chance)
        *needed, job = kind.make(template(**pod_options), **options)
        before = broken_rules(cluster, *needed, job)
        stored = World(*cluster, *needed, policy=ALL_ON).submit(job).stored
        assert broken_rules(cluster, *needed, stored) <= before

        *owners, pod = [*needed, stored, *kind.descendants(job, **pod_options)]
        outcome = World(*cluster, *owners, policy=ALL_ON).submit(pod, CONTROLLER)
        if outcome.patch:
            patched += 1
            assert broken_rules(cluster, *owners, outcome.stored) <= broken_rules(cluster, *owners, pod)
            written = as_template(outcome.stored, template(**pod_options))
            *rebuilt, rewritten = kind.make(written, **options)
            if "Spark" in kind.name and not pod_options["scheduler"]:
                # The factory would turn the pods' new scheduler into a request for a group.
                unset = {"batchScheduler": None}
                rewritten = changed(rewritten, {"spec": {"template": unset} if kind.inner else unset})
            after = broken_rules(cluster, *rebuilt, rewritten)
            # Such a job is judged as if its operator made a group, and this pod shows that it made none.
            assert after <= before or "group-name-overwritten" in after, (options, pod_options)
    assert patched >= 5
