"""Random host ports, pod affinities, spread constraints and volumes, on two to five random nodes."""

from tests.conformance import JOB, PLAY
from tests.conformance.build import jobs
from tests.conformance.build.cluster import POOL, coscheduling_group, nodes
from tests.conformance.random_families import Family
from tests.conformance.scenario import Scenario
from tests.conformance.stages import KUBE_SCHEDULER, VOLCANO
from tests.engine.objects import volcano_config
from tests.engine.random_filters import Machine, Role, Trial, can_be_placed, taints, trial, volumes

NAME = "random-filters"
# A spread that ignores the pods' selector would otherwise count the zones of every play's nodes.
_OWN_KEY = f"example.com/zone-of-{PLAY}"
_SKIPS = {VOLCANO: ("one-pod",)}


def _template(role, scheduler=None, labels=None):
    spec = role.spec(_OWN_KEY)
    spec["nodeSelector"] |= POOL
    return jobs.template(scheduler, labels=role.labels | (labels or {}), **spec)


def _job_set(drawn, scheduler, pod_labels=None, **options):
    roles = enumerate(drawn.roles)
    children = (
        jobs.replicated_job(f"r{at}", role.pods, _template(role, scheduler, pod_labels)) for at, role in roles
    )
    return jobs.job_set(*children, **options)


def _on_volcano(drawn):
    tasks = [jobs.task(f"r{at}", role.pods, _template(role)) for at, role in enumerate(drawn.roles)]
    return [], jobs.volcano_job(tasks=tasks, minAvailable=drawn.pods, queue="default")


def _on_coscheduling(drawn):
    return [coscheduling_group(minimum=drawn.pods)], _job_set(
        drawn, jobs.COSCHEDULER, {jobs.COSCHEDULING_GROUP: "pg"}
    )


def _on_kube_scheduler(drawn):
    roles = enumerate(drawn.roles)
    return [], [jobs.batch_job(_template(role), role.pods, name=f"{JOB}-{at}") for at, role in roles]


_BUILDERS = {KUBE_SCHEDULER: _on_kube_scheduler, VOLCANO: _on_volcano}


def _scenario(stage, drawn):
    cluster, job = _BUILDERS[stage](drawn)
    machines = [
        node
        for at, each in enumerate(drawn.machines)
        for node in nodes(1, each.cpu, name=f"m{at}", labels=each.labels(_OWN_KEY), taints=taints(each))
    ]
    return Scenario(
        name=NAME,
        on=stage,
        job=job,
        cluster=[*volumes(drawn, PLAY), *cluster],
        nodes=machines,
        pods=drawn.pods,
        stuck="Unschedulable|FailedScheduling",
    )


def _drawn(stage, seed):
    return trial(f"{stage.name}-{seed}")


def _judged_as(stage, seed):
    """kube-scheduler has no gangs. Its pods are judged as a gang of coscheduling, which has its filters."""
    drawn = _drawn(stage, seed)
    if stage is VOLCANO:
        # The run has Volcano's ConfigMap, in which the cache of refusals is left on.
        return [volcano_config("enqueue, allocate, backfill"), _on_volcano(drawn)[1]]
    group, job = _on_coscheduling(drawn)
    return [*group, job]


_SOUND = Trial((Machine(2, "a", "ssd", False),), (Role(1, 1, "", None, False, False, "", None, ""),))

FAMILY = Family(
    name=NAME,
    title="Host ports, pod affinity, spread and volumes",
    stages=tuple(_BUILDERS),
    scenario=lambda stage, seed: _scenario(stage, _drawn(stage, seed)),
    judged_as=_judged_as,
    twin=lambda stage: _scenario(stage, _SOUND),
    fits=lambda stage, seed: can_be_placed(_drawn(stage, seed), _SKIPS.get(stage, ())),
    rules=("pod-fits-no-node", "gang-exceeds-nodes", "volume-not-ready"),
    development=range(100),
    measuring=range(1000, 1060),
)
