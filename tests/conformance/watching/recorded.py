"""What `watch` told each gang of the drain test's clusters. observed/watching/ has a line for each gang."""

import json
from itertools import pairwise

from tests.conformance import OBSERVED

FOLDER = OBSERVED / "watching"
SEEDS = {"volcano": range(5000, 5006), "kueue": range(5010, 5014)}
BUILDING, AT_REST, DRAINING, DRAINED, TEARDOWN = "building", "at rest", "draining", "drained", "teardown"


def exists(stage):
    return (FOLDER / f"{stage}.json").exists()


def save(stage, programs, gangs, restless):
    """`restless` are the seeds on which the scheduler never came to rest."""
    head = f'"programs": {json.dumps(programs)}, "restless": {restless}'
    lines = ",\n".join(map(json.dumps, gangs))
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{stage}.json").write_text(f'{{{head}, "gangs": [\n{lines}\n]}}\n')


def load(stage):
    return json.loads((FOLDER / f"{stage}.json").read_text())


def _alarms(gang):
    return [each for each in gang["events"] if each["reason"] == "GangStuck"]


def _faults_of(gang):
    for phase in (AT_REST, DRAINED):
        state, cause = gang[phase]["why"] or (None, None)
        if gang[phase]["alarm"] != (cause if state == "stuck" else None):
            yield f"{phase}, why says {state} {cause}, and the alarm is {gang[phase]['alarm']}"
    for each in _alarms(gang):
        if each["ranLater"] or each["phase"] == TEARDOWN:
            yield f"it was told {each['cause']} while {each['phase']}, and then ran or was being deleted"
    for earlier, later in pairwise(gang["events"]):
        if not earlier.get("withdrawn") and all(earlier[key] == later[key] for key in ("reason", "cause")):
            yield f"{later['reason']} {later['cause']} was repeated"
    yield from (f"an Event names {each['namesOthers']}" for each in gang["events"] if each["namesOthers"])


def faults(gangs):
    return [f"seed {gang['seed']}, {gang['name']}: {fault}" for gang in gangs for fault in _faults_of(gang)]


def tally(gangs):
    ran = [each for each in gangs if each["outcome"] == "ran"]
    stayed = [each for each in gangs if each["outcome"] == "stayed"]
    states = [(each[DRAINED]["why"] or [None])[0] for each in stayed]
    told = [each for each in stayed if each[DRAINED]["alarm"]]
    return (
        f"{len(ran)} gangs ran, and {sum(any(a['ranLater'] for a in _alarms(each)) for each in ran)} of them "
        f"had been told GangStuck. {len(stayed)} never ran: why calls {states.count('stuck')} stuck, "
        f"{states.count('failed')} failed and {states.count('unknown')} unknown. {len(told)} ended with "
        f"a GangStuck, and {sum(len(_alarms(each)) > 1 for each in told)} of those had had another before it."
    )
