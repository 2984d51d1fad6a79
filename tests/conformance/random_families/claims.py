"""Jobs that claim devices: counts, selectors, alternatives, constraints, shared claims and faulty ones."""

from tests.conformance import PLAY
from tests.conformance.build import jobs
from tests.conformance.build.cluster import coscheduling_group, nodes
from tests.conformance.documents import name_of
from tests.conformance.random_families import Family
from tests.conformance.scenario import Scenario
from tests.conformance.stages import KUBE_SCHEDULER
from tests.engine.random_claims import (
    CPUS,
    Choice,
    Claim,
    Device,
    Role,
    Trial,
    can_be_placed,
    objects_of,
    trial,
)

NAME = "random-claims"
_STUCK = "Unschedulable|SchedulerError|FailedResourceClaimCreation|Pod: Pending, with no condition"
_SOUND = Trial(((Device("gpu", 0, "A100"),),), (Role(1, 1, (Claim(((Choice(1),),)),)),))


def _drawn(stage, seed):
    return trial(f"{stage.name}-{seed}")


def _parts(drawn, scheduler=None, labels=None):
    machines = nodes(len(drawn.machines), CPUS)
    cluster, claims = objects_of(drawn, list(map(name_of, machines)), f"{PLAY}.example.com")
    roles = [
        (f"r{at}", role.pods, jobs.template(scheduler, cpu=role.cpu, labels=labels, resourceClaims=its))
        for at, (role, its) in enumerate(zip(drawn.roles, claims, strict=True))
    ]
    return machines, cluster, roles


def _scenario(stage, drawn):
    machines, cluster, roles = _parts(drawn)
    job = [jobs.batch_job(pod, pods, name=f"train-{name}") for name, pods, pod in roles]
    return Scenario(
        name=NAME, on=stage, job=job, cluster=cluster, nodes=machines, pods=drawn.pods, stuck=_STUCK
    )


def _as_a_gang(stage, seed):
    """kube-scheduler alone knows no gangs. With its coscheduling plugin, it has the same filters."""
    drawn = _drawn(stage, seed)
    _, _, roles = _parts(drawn, jobs.COSCHEDULER, {jobs.COSCHEDULING_GROUP: "pg"})
    return [
        coscheduling_group(minimum=drawn.pods),
        jobs.job_set(*(jobs.replicated_job(*each) for each in roles)),
    ]


FAMILY = Family(
    name=NAME,
    title="Device claims",
    stages=(KUBE_SCHEDULER,),
    scenario=lambda stage, seed: _scenario(stage, _drawn(stage, seed)),
    twin=lambda stage: _scenario(stage, _SOUND),
    fits=lambda stage, seed: can_be_placed(_drawn(stage, seed)),
    judged_as=_as_a_gang,
    rules=("pod-fits-no-node", "gang-exceeds-nodes", "device-claim-invalid"),
    development=range(160),
    measuring=range(1000, 1120),
)
