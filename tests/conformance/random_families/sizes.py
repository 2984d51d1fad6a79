"""Random sizes, selectors, taints and anti-affinities, on two to five random nodes."""

from functools import cache

from tests.conformance import PLAY
from tests.conformance.build import jobs
from tests.conformance.build.cluster import (
    KUEUE_API,
    POOL,
    cluster_queue,
    coscheduling_group,
    flavor,
    kai_queue,
    local_queue,
    nodes,
    resource,
)
from tests.conformance.random_families import PLENTY, Family
from tests.conformance.scenario import Scenario
from tests.conformance.stages import COSCHEDULING, KAI, KUEUE, VOLCANO, YUNIKORN
from tests.engine.random_jobs import HOST, TAINT, can_be_placed, trial

NAME = "random-jobs"
_STUCK = "Unschedulable|FailedScheduling|QuotaReserved=False.*(topology|fit)"


def _placing(role, drawn):
    placing = role.placing(drawn.apart_by)
    return placing | {"nodeSelector": POOL | placing["nodeSelector"]}


def _template(role, drawn, scheduler=None, labels=None):
    labels = role.labels | (labels or {})
    return jobs.template(scheduler, resources=role.resources, labels=labels, **_placing(role, drawn))


def _job_set(drawn, template_of, **options):
    children = (
        jobs.replicated_job(f"r{at}", role.pods, template_of(at, role)) for at, role in enumerate(drawn.roles)
    )
    return jobs.job_set(*children, **options)


def _on_volcano(drawn):
    tasks = [
        jobs.task(f"r{at}", role.pods, _template(role, drawn), minAvailable=role.floor)
        for at, role in enumerate(drawn.roles)
    ]
    return [], jobs.volcano_job(tasks=tasks, minAvailable=drawn.minimum, queue="default")


def _on_kueue(drawn):
    """With a Topology, so that Kueue itself looks for room."""
    topology = resource(KUEUE_API, "Topology", PLAY, spec={"levels": [{"nodeLabel": HOST}]})
    quotas = {name: amount for name, amount in PLENTY.items() if name != "pods"}
    cluster = [
        topology,
        flavor(nodeLabels=POOL, topologyName=PLAY),
        cluster_queue(quotas=quotas),
        local_queue(),
    ]
    return cluster, _job_set(drawn, lambda _, role: _template(role, drawn), labels={jobs.KUEUE_QUEUE: "team"})


def _on_coscheduling(drawn):
    member = {jobs.COSCHEDULING_GROUP: "pg"}
    job = _job_set(drawn, lambda _, role: _template(role, drawn, jobs.COSCHEDULER, member))
    return [coscheduling_group(minimum=drawn.minimum)], job


def _on_yunikorn(drawn):
    groups = [
        jobs.task_group(
            f"r{at}",
            role.pods,
            minResource=role.resources["requests"],
            labels=role.labels,
            **_placing(role, drawn),
        )
        for at, role in enumerate(drawn.roles)
    ]

    def template_of(at, role):
        options = {"resources": role.resources, "labels": role.labels, **_placing(role, drawn)}
        return jobs.yunikorn_template(*groups, member=f"r{at}", **options)

    return [], _job_set(drawn, template_of)


def _on_kai(drawn):
    job = _job_set(
        drawn, lambda _, role: _template(role, drawn, "kai-scheduler"), labels={jobs.KAI_QUEUE: PLAY}
    )
    return [kai_queue()], job


_BUILDERS = {
    KAI: _on_kai,
    VOLCANO: _on_volcano,
    KUEUE: _on_kueue,
    COSCHEDULING: _on_coscheduling,
    YUNIKORN: _on_yunikorn,
}


def _drawn(stage, seed):
    """Only a Volcano Job has a minimum for each role."""
    return trial(f"{stage.name}-{seed}", whole=stage is not VOLCANO or seed % 2 == 0)


def scenario(stage, seed):
    drawn = _drawn(stage, seed)
    cluster, job = _BUILDERS[stage](drawn)
    machines = [
        node
        for at, each in enumerate(drawn.machines)
        for node in nodes(
            1,
            name=f"m{at}",
            labels=each.labels,
            taints=[TAINT] if each.tainted else None,
            resources=each.resources,
        )
    ]
    return Scenario(
        name=NAME, on=stage, job=job, cluster=cluster, nodes=machines, pods=drawn.minimum, stuck=_STUCK
    )


def _fits(stage, seed):
    drawn = _drawn(stage, seed)
    return can_be_placed(drawn.machines, drawn.roles, drawn.minimum, drawn.apart_by)


@cache
def _twin(stage):
    """A job of one pod, which can be placed."""
    seeds = range(len(FAMILY.measuring), 10_000)
    of_one_pod = (seed for seed in seeds if sum(role.pods for role in _drawn(stage, seed).roles) == 1)
    return scenario(stage, next(seed for seed in of_one_pod if _fits(stage, seed)))


FAMILY = Family(
    name=NAME,
    title="Sizes, selectors and taints",
    stages=tuple(_BUILDERS),
    scenario=scenario,
    twin=_twin,
    fits=_fits,
)
