"""The drain test's part of `make conformance`."""

from tests.conformance.drain import blame, recordings, run, scoring
from tests.conformance.drain.setups import SETUPS

DRAINS = {f"{setup.name}--drain": setup for setup in SETUPS}
BLAMES = {f"{setup.name}--drain-blame": setup for setup in SETUPS if setup.seeds.blaming}
RUNS = DRAINS | BLAMES


def observed():
    drained = (name for name, setup in DRAINS.items() if recordings.exists(setup.name))
    return [*drained, *(name for name, setup in BLAMES.items() if blame.exists(setup.name))]


def _each_seed(play, venue, setup, seeds):
    """Returns the results, and the seeds on which the scheduler never came to rest."""
    results, restless = [], []
    for seed in seeds:
        try:
            results.append(play(venue, setup, seed))
        except run.Restless:
            restless.append(seed)
    return results, restless


def observe(venue, name):
    """Returns the figures, in words."""
    setup = RUNS[name]
    if name in BLAMES:
        runs, _ = _each_seed(blame.play, venue, setup, setup.seeds.blaming)
        blame.save(setup.name, tried := [wait for each in runs for wait in each])
        return f"{sum(each['outcome'] != blame.NOT_AT_ALL for each in tried)} of {len(tried)} gangs started."
    seeds = [*setup.seeds.development, *setup.seeds.measuring]
    recordings.save(setup.name, venue.versions([setup.program]), *_each_seed(run.play, venue, setup, seeds))
    return str(scoring.Tally.of(scoring.publish(setup)))
