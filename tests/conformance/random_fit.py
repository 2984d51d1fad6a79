"""Random jobs on random nodes beside real schedulers. They count the node rules' false alarms and misses."""

import importlib
import json
import pkgutil
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache

from tests.conformance import OBSERVED, random_families
from tests.conformance.live import facts
from tests.conformance.live.play import Inconclusive, Play
from tests.engine.world import submit

FOLDER = OBSERVED / "random-jobs"
FAMILIES = [
    importlib.import_module(f"{random_families.__name__}.{module.name}").FAMILY
    for module in pkgutil.iter_modules(random_families.__path__)
]
RUNS = {f"{stage.name}--{family.name}": (family, stage) for family in FAMILIES for stage in family.stages}


def programs(name):
    family, stage = RUNS[name]
    return family.scenario(stage, 0).programs


def _digest(played):
    return zlib.crc32(json.dumps([played.nodes, played.cluster, played.job]).encode())


def _play_together(venue, family, stage, seeds):
    """As for any scenario, a job counts as stuck only once a sound one, submitted later, has run."""
    with ExitStack() as ending, ThreadPoolExecutor(len(seeds)) as threads:
        *plays, twin = (
            ending.enter_context(Play(venue, scenario, with_gangkeeper=False))
            for scenario in (*(family.scenario(stage, seed) for seed in seeds), family.twin(stage))
        )
        twin.given(*family.beside)
        list(threads.map(Play.begin, plays))
        twin.begin()
        list(threads.map(Play.settle, plays))
        if twin.outcome() != "ran" or any(play.refusal for play in plays):
            raise Inconclusive(f"the twin was {twin.outcome()}; refusals: {[play.refusal for play in plays]}")
        return [
            {
                "seed": seed,
                "digest": _digest(play.scenario),
                "started": sum(map(facts.has_started, play.pods())),
            }
            for seed, play in zip(seeds, plays, strict=True)
        ]


def _recording(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


def _still_current(name, versions):
    """The development jobs that were played as they are today, beside the same programs."""
    family, stage = RUNS[name]
    if name not in observed() or (before := _recording(name))["programs"] != versions:
        return []
    jobs = (each for each in before["jobs"] if each["seed"] in family.development)
    return [each for each in jobs if each["digest"] == _digest(family.scenario(stage, each["seed"]))]


def observe(venue, name):
    (family, stage), versions = RUNS[name], venue.versions(programs(name))
    played = _still_current(name, versions)
    seeds = sorted({*family.development, *family.measuring} - {each["seed"] for each in played})
    for first in range(0, len(seeds), family.at_once):
        played += _play_together(venue, family, stage, seeds[first : first + family.at_once])
    venue.require_health()
    head = json.dumps(versions)
    lines = ",\n".join(map(json.dumps, played))
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json").write_text(f'{{"programs": {head}, "jobs": [\n{lines}\n]}}\n')


def observed():
    return [name for name in RUNS if (FOLDER / f"{name}.json").exists()]


@dataclass(frozen=True)
class Result:
    seed: int
    is_measuring: bool
    is_current: bool
    """The job and nodes that the seed gives today are those that were played."""
    started: bool
    told_never: bool
    fits: bool
    """A search of every placement finds one."""


@cache
def results(name):
    """What happened to each job, beside what today's engine says of it."""
    (family, stage), found = RUNS[name], []
    for seen in _recording(name)["jobs"]:
        played = family.scenario(stage, seen["seed"])
        job = family.judged_as(stage, seen["seed"]) or played.submissions
        findings = submit(*played.nodes, *family.beside, *played.cluster, *job).findings
        told = any(each.rule in family.rules and "can start without" not in each.message for each in findings)
        is_current, started = seen["digest"] == _digest(played), seen["started"] >= played.size
        is_measuring = seen["seed"] in family.measuring
        found.append(
            Result(seen["seed"], is_measuring, is_current, started, told, family.fits(stage, seen["seed"]))
        )
    return found


def faults(name):
    return [
        *(
            f"job {each.seed} has changed, so play these again"
            for each in results(name)
            if not each.is_current
        ),
        *(
            f"job {each.seed} was told that it can't fit, and started"
            for each in results(name)
            if each.started and each.told_never
        ),
    ]


def counts(found):
    """Of the measuring seeds, in the order of the columns of tests/conformance/README.md."""
    found = [each for each in found if each.is_measuring]
    stuck = [each for each in found if not each.started]
    missed = [each for each in stuck if not each.told_never]
    false_alarms = sum(each.started and each.told_never for each in found)
    placeable = sum(each.fits for each in missed)
    return (
        len(found),
        len(found) - len(stuck),
        false_alarms,
        len(stuck),
        len(stuck) - len(missed),
        len(missed) - placeable,
        placeable,
    )
