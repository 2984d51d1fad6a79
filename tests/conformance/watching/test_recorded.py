"""The recorded runs of `watch` beside the real programs, and how they are judged."""

import pytest

from tests.conformance.watching import recorded
from tests.conformance.watching.recorded import AT_REST, DRAINED, TEARDOWN

TOLD = {
    "reason": "GangStuck",
    "cause": "member-lost",
    "withdrawn": False,
    "phase": AT_REST,
    "ranLater": False,
    "namesOthers": [],
}
AGREED = {"why": ["stuck", "member-lost"], "alarm": "member-lost"}
GANG = {"seed": 1, "name": "gang-00", "outcome": "stayed", "events": [TOLD], AT_REST: AGREED, DRAINED: AGREED}


@pytest.mark.parametrize("stage", recorded.SEEDS)
def test_every_seed_was_played_and_held(stage):
    record = recorded.load(stage)
    assert {*(gang["seed"] for gang in record["gangs"]), *record["restless"]} == set(recorded.SEEDS[stage])
    assert recorded.faults(record["gangs"]) == []


@pytest.mark.parametrize(
    ("change", "count"),
    [
        ({}, 0),
        ({"events": [TOLD | {"withdrawn": True}, TOLD]}, 0),
        ({"events": [TOLD, TOLD]}, 1),
        ({"events": [TOLD | {"ranLater": True}]}, 1),
        ({"events": [TOLD | {"phase": TEARDOWN}]}, 1),
        ({"events": [TOLD | {"namesOthers": ["node-1"]}]}, 1),
        ({DRAINED: AGREED | {"alarm": None}}, 1),
        ({DRAINED: AGREED | {"why": ["waiting", "nodes-full"]}}, 1),
    ],
)
def test_each_breach_is_a_fault(change, count):
    assert len(recorded.faults([GANG | change])) == count
