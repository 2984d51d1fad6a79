"""Host ports, affinity, spread and volumes, against a search of every order and placement of the pods."""

from dataclasses import replace

import pytest

from tests.engine import jobs
from tests.engine.filters import uncached_volcano
from tests.engine.nodes import node
from tests.engine.objects import template, volcano_config
from tests.engine.random_filters import can_be_placed, taints, trial, volumes
from tests.engine.world import submit

RULES = {"pod-fits-no-node", "gang-exceeds-nodes", "volume-not-ready"}
OWN_KEY = "example.com/zone"
SEEDS = range(600)


def _is_told_never(drawn, recalls=False):
    machines = [
        node(f"n{at}", each.cpu, each.labels(OWN_KEY), taints(each)) for at, each in enumerate(drawn.machines)
    ]
    tasks = [
        jobs.task(f"r{at}", role.pods, template("volcano", labels=role.labels, **role.spec(OWN_KEY)))
        for at, role in enumerate(drawn.roles)
    ]
    job = jobs.volcano_job(minimum=drawn.pods, tasks=tasks)
    config = [volcano_config() if recalls else uncached_volcano()]
    return not RULES.isdisjoint(submit(*config, *machines, *volumes(drawn, "pv"), job).modes)


def _fits(drawn, recalls=False):
    return can_be_placed(drawn, skips=("one-pod",), recalls=recalls)


def test_no_gang_that_can_be_placed_is_said_not_to_fit_and_few_others_are_missed():
    hopeless = missed = 0
    for seed in SEEDS:
        drawn = trial(seed)
        fits, is_told = _fits(drawn, seed % 2), _is_told_never(drawn, seed % 2)
        assert not (fits and is_told), seed
        hopeless += not fits
        missed += not (fits or is_told)
    assert len(SEEDS) / 3 < hopeless < len(SEEDS) * 2 / 3
    assert missed < hopeless / 15


def test_a_gang_that_volcano_can_spread_in_one_pass_is_never_said_not_to_fit():
    for_the_cache = 0
    for drawn in (each for each in map(trial, range(1500)) if each.roles[0].spread):
        if _is_told_never(drawn, recalls=True) and _fits(drawn):
            assert not _fits(drawn, recalls=True), drawn
            for_the_cache += 1
    assert for_the_cache > 10


@pytest.mark.parametrize("kept", ["port", "near", "spread", "volume"])
def test_like_pods_with_one_filter_are_judged_exactly(kept):
    nothing = {"port": None, "near": "", "spread": None, "volume": ""}
    by_the_filter = 0
    for seed in SEEDS:
        drawn = trial(seed)
        if value := getattr(drawn.roles[0], kept):
            plain = replace(drawn.roles[0], **nothing)
            drawn = replace(drawn, roles=(replace(plain, **{kept: value}),))
            assert _is_told_never(drawn) == (not _fits(drawn)), seed
            by_the_filter += _fits(replace(drawn, roles=(plain,))) and not _fits(drawn)
    assert by_the_filter > 20
