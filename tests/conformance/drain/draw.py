"""A seeded random busy cluster. Every amount is in GPUs, and CPUs and memory go with them."""

import random
from dataclasses import dataclass
from enum import Enum, auto

TEAMS = ("vision", "speech", "robots", "search")
MODELS = ("a100", "h100")
WAVES = 3
"""Jobs come in waves, and the scheduler acts between them. The trouble comes before the last."""


class Retries(Enum):
    """What a batch Job does when a pod fails. A Volcano Job replaces none."""

    MANY = auto()
    NONE = auto()
    """The job fails."""
    NONE_FOR_EACH_INDEX = auto()
    """The other pods run on."""


class Trouble(Enum):
    CORDON = auto()
    DRAIN = auto()
    LOST_NODE = auto()
    UNHEALTHY_GPU = auto()
    FAILED_POD = auto()


@dataclass(frozen=True)
class Machine:
    gpus: int
    model: str


@dataclass(frozen=True)
class Team:
    """It has a namespace and a queue."""

    name: str
    weight: int
    share: int
    """Its part of the cluster, by weight."""


@dataclass(frozen=True)
class Work:
    """A gang, a Deployment, or the job that left an empty group behind."""

    name: str
    team: str
    pods: int
    gpus: int
    """For each pod."""
    minimum: int
    model: str | None = None
    rank: int = 0
    """Its priority, from 0 to 2."""
    wave: int = 0
    retries: Retries = Retries.MANY


@dataclass(frozen=True)
class Cluster:
    machines: list[Machine]
    teams: list[Team]
    gangs: list[Work]
    services: list[Work]
    leftovers: list[Work]
    troubles: list[Trouble]
    is_asked_late: bool
    """The question comes eleven minutes after the last change, and not at once."""

    @property
    def gpus(self):
        return sum(each.gpus for each in self.machines)


def draw(seed, elastic):
    """`elastic` lets a few gangs have a minimum below their size."""
    chance = random.Random(seed)
    sizes = chance.choice([(8,), (8,), (4,), (4, 8)])
    models = MODELS if chance.random() < 0.3 else MODELS[:1]
    machines = [Machine(chance.choice(sizes), models[at % len(models)]) for at in range(chance.randint(3, 8))]
    weights = [chance.choice([1, 1, 2, 3, 4]) for _ in range(chance.randint(2, 4))]
    gpus = sum(each.gpus for each in machines)
    teams = [
        Team(name, weight, gpus * weight // sum(weights))
        for name, weight in zip(TEAMS, weights, strict=False)
    ]
    count = max(chance.randint(6, 15), chance.randint(6, 15))
    gangs = [_gang(chance, at, at * WAVES // count, machines, teams, elastic) for at in range(count)]
    services = [
        _small(chance, f"service-{at:02}", teams, chance.choice([0, 0, 0, 1]))
        for at in range(chance.choice([0, 0, 1, 1, 2]))
    ]
    is_asked_late = chance.random() < 0.5
    # A younger empty group may yet get its job, which no drain could show.
    leftovers = [_small(chance, "leftover-00", teams, 0)] if is_asked_late and chance.random() < 0.3 else []
    troubles = chance.choices(list(Trouble), weights=(2, 2, 3, 1, 3), k=chance.choice([0, 1, 1, 2]))
    return Cluster(machines, teams, gangs, services, leftovers, troubles, is_asked_late)


def _small(chance, name, teams, wave):
    pods = chance.randint(1, 3)
    return Work(name, chance.choice(teams).name, pods, chance.choice([1, 2, 4]), pods, wave=wave)


def _gang(chance, number, wave, machines, teams, elastic):
    largest, total = max(each.gpus for each in machines), sum(each.gpus for each in machines)
    models = sorted({each.model for each in machines})
    gpus = chance.choice([1, 2, largest // 2, largest, largest, largest])
    pods = chance.randint(1, max(1, min(4, total * 2 // 3 // gpus)))
    model = chance.choice([None, *models]) if len(models) > 1 else None
    match chance.random() < 0.08 and chance.choice(["large pods", "many pods", "no such model"]):
        case "large pods":
            gpus, pods = largest + 1, min(pods, 2)
        case "many pods":
            gpus, pods = largest, len(machines) + 1
        case "no such model":
            model = "a1OO"
    minimum = chance.randint(1, pods) if elastic and chance.random() < 0.15 else pods
    [retries] = chance.choices(list(Retries), weights=(8, 1, 1))
    team, rank = chance.choice(teams).name, chance.choice([0, 0, 1, 1, 2])
    return Work(f"gang-{number:02}", team, pods, gpus, minimum, model, rank, wave, retries)
