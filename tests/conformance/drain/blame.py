"""Tests whom a `waiting` answer blames: those jobs are ended and no others, and the gang should start.

The answers steer such a run, so it can't be replayed. Its figures are those of the `why` that played it.
"""

import json
import random

from tests.conformance.drain import recordings, scoring
from tests.conformance.drain.members import work_named
from tests.conformance.drain.run import Run
from webhook.status.cause import State

AT_ONCE, IN_ITS_TURN, NOT_AT_ALL = OUTCOMES = "started", "started in its turn", "did not start"
_WAITS_IN_A_RUN = 3


def play(venue, setup, seed):
    """Returns an entry for each wait that was tried."""
    chance, tried = random.Random(f"{setup.name} {seed} blame"), []
    with Run(venue, setup, seed) as run:
        run.build()
        while len(tried) < _WAITS_IN_A_RUN:
            seen = run.look()
            waits = [
                (gang, cause)
                for gang, cause in scoring.causes(seen).items()
                if cause.state is State.WAITING and cause.blocked_by
                if gang not in (*seen.whole, *(each["gang"] for each in tried))
            ]
            if not waits:
                break
            gang, cause = chance.choice(waits)
            blamed = sorted({work_named(each.name) for each in cause.blocked_by})
            outcome = _end_the_blamed(run, seen, gang, blamed)
            tried.append(
                {"seed": seed, "gang": gang, "cause": cause.id, "blamed": blamed, "outcome": outcome}
            )
        venue.require_health()
    return tried


def _end_the_blamed(run, seen, gang, blamed):
    for name in blamed:
        run.finish(name)
    run.settle(fully=True)
    if gang in run.ran_since(run.revision):
        return AT_ONCE
    # Another waiting gang may have taken the room. Those may finish, but none that ran when `why` was asked.
    run.end_gangs(lambda each: each.name not in seen.whole, until={gang})
    return IN_ITS_TURN if gang in run.ran_since(run.revision) else NOT_AT_ALL


def _file(stage):
    return recordings.FOLDER / f"{stage}.blame.json"


def save(stage, tried):
    lines = ",\n".join(map(json.dumps, tried))
    _file(stage).write_text(f"[\n{lines}\n]\n")


def exists(stage):
    return _file(stage).exists()


def load(stage):
    return json.loads(_file(stage).read_text())
