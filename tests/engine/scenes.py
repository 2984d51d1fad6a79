"""Every object of the rules' examples, the job kinds and the cases, and ways to change any field of one."""

import copy

from tests.engine.examples import EXAMPLES
from tests.engine.jobs import ray_cron_job
from tests.engine.kai import IN_LAB, kai_group, kai_queue, kai_template, kind_on_kai
from tests.engine.kinds import KINDS
from tests.engine.objects import LOCAL_QUEUE, WORKLOAD_CLASS, pod_group, quota, volcano_config
from tests.engine.world import kind_of, placed
from tests.harness.cases import case_names, load_case


def _scenes():
    """Each is what exists, followed by what is submitted."""
    scenes = [example.objects(value) for example in EXAMPLES for value in (example.bad, example.good)]
    for case in map(load_case, case_names()):
        scenes.append([*case.get("cluster", []), *case.get("objects", []), case["submit"]])
    for kind in KINDS:
        *context, job = kind.make(queue="small", labels={WORKLOAD_CLASS: "critical"})
        context += [volcano_config(), quota({"cpu": "99"}, "high"), job]
        scenes += [context, [*context, pod_group(owner=job, queue="small"), *kind.descendants(job)]]
        shared = kai_template(labels=IN_LAB, annotations={"gpu-fraction": "0.5"})
        *context, job = kind_on_kai(kind, shared, labels={WORKLOAD_CLASS: "critical"})
        context += [kai_queue(quota={"cpu": 4000}), job]
        pods = kind.descendants(job, scheduler="kai-scheduler")
        scenes += [context, [*context, kai_group("pg-job", owner=job), *pods]]
    scenes += [[ray_cron_job(name, labels={LOCAL_QUEUE: "lq"})] for name in ("high", "hihg")]
    return [[placed(obj) for obj in scene if kind_of(obj)] for scene in scenes]


SCENES = _scenes()


def field_paths(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from field_paths(child, (*path, key))


def with_value(obj, path, value):
    if not path:
        return value
    duplicate = copy.copy(obj)
    duplicate[path[0]] = with_value(obj[path[0]], path[1:], value)
    return duplicate
