"""Random pods beside random NodePools. They are played as plain pods, so that only Karpenter decides."""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from tests.conformance import PLAY
from tests.conformance.build import jobs
from tests.conformance.build.cluster import POOL, nodes
from tests.conformance.build.pools import (
    CAPACITY_TYPE,
    CAPACITY_TYPES,
    CATALOGUE,
    CPUS,
    GPU,
    GPUS,
    POOL_NAME,
    SYSTEM,
    ZONE,
    ZONES,
    node_pool,
    requirement,
)
from tests.conformance.random_families import Family
from tests.conformance.scenario import Scenario
from tests.conformance.stages import KARPENTER
from tests.engine.nodes import affinity, apart, taint
from tests.engine.objects import volcano_config

NAME = "random-pools"
TEAM, PRODUCT = "example.com/team", "nvidia.com/gpu.product"
TAINT = taint()
# The provider keeps this much of each machine for the kubelet.
RESERVED_CPU = 0.1


@dataclass(frozen=True)
class Pool:
    name: str
    requirements: list
    labels: dict
    tainted: bool
    limits: dict


@dataclass(frozen=True)
class Role:
    pods: int
    cpu: int
    gpus: int
    wants: list
    tolerates: bool
    is_alone: bool


@dataclass
class Host:
    labels: dict
    tainted: bool
    cpu: float
    gpus: int
    roles: list = field(default_factory=list)


def _some(draw, chance, *options):
    return [each for each in options if draw.random() < chance]


def _pool(draw, name):
    requirements = _some(
        draw,
        0.3,
        requirement(ZONE, "In", *draw.sample(ZONES, draw.randint(1, 2))),
        requirement(CAPACITY_TYPE, draw.choice(("In", "NotIn")), draw.choice(CAPACITY_TYPES)),
        draw.choice(
            (
                requirement(CPUS, "Lt", draw.choice((9, 17, 33))),
                requirement(CPUS, "In", *draw.sample((8, 16, 32, 64), 2)),
                requirement(GPUS, "In", *draw.sample((1, 2, 4, 8), draw.randint(1, 2))),
            )
        ),
    )
    labels = dict(_some(draw, 0.5, (TEAM, draw.choice(("ml", "ml", "web"))))) | dict(
        _some(draw, 0.2, (PRODUCT, "L4"))
    )
    limits = _some(
        draw,
        0.45,
        (GPU, draw.choice((0, 4, 8, 16, 32))),
        ("cpu", draw.choice((16, 64, 128, 256))),
        ("nodes", draw.randint(1, 4)),
    )
    return Pool(name, requirements, labels, draw.random() < 0.2, dict(limits))


def _role(draw, pools):
    wants = _some(
        draw,
        0.15,
        requirement(ZONE, draw.choice(("In", "NotIn")), draw.choice(ZONES)),
        requirement(CAPACITY_TYPE, "In", draw.choice(CAPACITY_TYPES)),
        requirement(TEAM, draw.choice(("In", "In", "NotIn")), "ml"),
        requirement(POOL_NAME, "In", f"{PLAY}-{draw.choice(pools).name}"),
    ) + _some(draw, 0.08, requirement(PRODUCT, "In", "L4"))
    gpus = draw.choice((0, 0, 1, 2, 4, 8))
    cpu = draw.choice((1, 3, 6)) * gpus if gpus else draw.choice((1, 3, 7, 14, 30))
    return Role(draw.randint(1, 4), cpu, gpus, wants, draw.random() < 0.5, draw.random() < 0.25)


@cache
def _drawn(seed):
    """The pools, the GPUs of each node that is there already, and the roles."""
    draw = random.Random(f"{NAME}-{seed}")
    pools = [_pool(draw, f"p{at}") for at in range(draw.choice((1, 1, 2, 2, 3)))]
    own = draw.choices((0, 4, 8), k=draw.choice((0, 0, 0, 1, 2)))
    return pools, own, [_role(draw, pools) for _ in range(draw.choice((1, 1, 2)))]


def _template(at, role):
    labels = {"role": f"r{at}"}
    placing = (affinity(role.wants) if role.wants else {}) | (apart(labels) if role.is_alone else {})
    return jobs.template(
        labels=labels,
        resources={"requests": {"cpu": str(role.cpu)}} | ({"limits": {GPU: role.gpus}} if role.gpus else {}),
        affinity=placing or None,
        tolerations=[TAINT] if role.tolerates else None,
    )


def _played(cluster, job, own=(), **fields):
    machines = [
        node
        for at, gpus in enumerate(own)
        for node in nodes(1, 32, name=f"own{at}", resources={GPU: str(gpus)} if gpus else None)
    ]
    return Scenario(name=NAME, on=KARPENTER, job=job, cluster=cluster, nodes=[*SYSTEM, *machines], **fields)


def scenario(stage, seed):
    pools, own, roles = _drawn(seed)
    cluster = [
        node_pool(
            *each.requirements,
            name=each.name,
            labels=each.labels,
            taints=[TAINT] if each.tainted else None,
            limits=each.limits or None,
        )
        for each in pools
    ]
    job = [
        pod
        for at, role in enumerate(roles)
        for pod in jobs.bare_pods(_template(at, role), role.pods, f"r{at}")
    ]
    # Karpenter may refuse a pod in one round, and find it a node in the next, ten seconds later.
    return _played(cluster, job, own, stuck="Failed to schedule pod", then=lambda play: play.calm(30))


def _as_a_gang(stage, seed):
    tasks = [jobs.task(f"r{at}", role.pods, _template(at, role)) for at, role in enumerate(_drawn(seed)[2])]
    return [volcano_config("allocate"), jobs.volcano_job(tasks=tasks, queue="default")]


def _meets(labels, requirements):
    def holds(key, operator, values=()):
        value = labels.get(key)
        if operator == "Lt":
            return value is not None and int(value) < int(values[0])
        return (value in values) == (operator == "In")

    return all(holds(**each) for each in requirements)


def _launches(pool):
    """Each node that it can add, with its cost. A limit on nodes may not hold."""
    for machine, zone, capacity_type in product(CATALOGUE.values(), ZONES, CAPACITY_TYPES):
        labels = pool.labels | {POOL_NAME: f"{PLAY}-{pool.name}", ZONE: zone, CAPACITY_TYPE: capacity_type}
        labels |= {CPUS: str(machine.cpus)} | ({GPUS: str(machine.gpus)} if machine.gpus else {})
        if _meets(labels, pool.requirements):
            host = Host(labels, pool.tainted, machine.cpus - RESERVED_CPU, machine.gpus)
            yield host, Counter({"cpu": machine.cpus, GPU: machine.gpus})


def _takes(host, role):
    there = [*host.roles, role]
    return (
        sum(each.cpu for each in there) <= host.cpu
        and sum(each.gpus for each in there) <= host.gpus
        and not (role.is_alone and any(each is role for each in host.roles))
        and (role.tolerates or not host.tainted)
        and _meets(host.labels, role.wants)
    )


@cache
def _fits(stage, seed):
    pools, own, roles = _drawn(seed)
    # Nodes of a pool differ only in their size, and in the roles that they suit.
    launches = {
        (at, host.cpu, host.gpus, *(_takes(host, role) for role in roles)): (at, host, cost)
        for at, pool in enumerate(pools)
        for host, cost in _launches(pool)
    }.values()
    hopeless = set()

    def places(pods, hosts, spent):
        loads = frozenset(Counter((id(each.labels), *map(id, each.roles)) for each in hosts).items())
        if not pods or loads in hopeless:
            return not pods
        hopeless.add(loads)
        choices = [(hosts[:at] + hosts[at + 1 :], host, spent) for at, host in enumerate(hosts)]
        choices += (
            (hosts, host, [each + cost if index == at else each for index, each in enumerate(spent)])
            for at, host, cost in launches
            if all(spent[at][name] + cost[name] <= most for name, most in pools[at].limits.items())
        )
        return any(
            places(
                pods[1:],
                [*others, Host(host.labels, host.tainted, host.cpu, host.gpus, [*host.roles, pods[0]])],
                total,
            )
            for others, host, total in choices
            if _takes(host, pods[0])
        )

    hosts = [Host(dict(POOL), False, 32, gpus) for gpus in own]
    by_role = [[role] * role.pods for role in roles]
    # A role that fails by itself is found sooner.
    trials = (*by_role, [pod for pods in by_role for pod in pods])
    return all(hopeless.clear() or places(pods, hosts, [Counter() for _ in pools]) for pods in trials)


FAMILY = Family(
    name=NAME,
    title="NodePools",
    stages=(KARPENTER,),
    scenario=scenario,
    twin=lambda stage: _played([node_pool()], jobs.bare_pod()),
    fits=_fits,
    judged_as=_as_a_gang,
    beside=(),
    development=range(120),
    measuring=range(1000, 1120),
    at_once=40,
)
