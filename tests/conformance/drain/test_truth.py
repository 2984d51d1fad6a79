"""How a run reads what happened. It needs no real program."""

import pytest

from tests.conformance.build import jobs
from tests.conformance.documents import merged
from tests.conformance.drain.draw import Trouble, Work, draw
from tests.conformance.drain.members import ever_whole
from tests.conformance.drain.recordings import with_short_uids
from tests.conformance.drain.rest import owed
from tests.conformance.drain.scoring import NEVER, RIGHT, STARTED, UNKNOWN, WHOLE, WRONG, score
from tests.conformance.live.mirror import Change
from webhook.status.cause import State

GANG = Work("gang-00", "vision", pods=2, gpus=8, minimum=2)
STOPPING = {"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}


def pod(index, phase="Running", ready="True", node="gpu-0", job="gang-00"):
    changes = {
        "metadata": {"uid": f"{job}-{index}"},
        "spec": {"nodeName": node, "schedulerName": "default-scheduler"},
        "status": {"phase": phase, "conditions": [{"type": "Ready", "status": ready}]},
    }
    return merged(jobs.bare_pod(name=f"{job}-{index}"), changes)


def job(policy="Failed", **status):
    return jobs.batch_job(pods=2, name="gang-00", podReplacementPolicy=policy) | {"status": status}


@pytest.mark.parametrize(
    ("changes", "was_whole"),
    [
        ([pod(0), pod(1)], True),
        ([pod(0), pod(1), merged(pod(1), STOPPING)], True),
        ([pod(0), pod(0, "Succeeded", "False"), pod(1)], False),
        ([pod(0, ready="False"), pod(1)], False),
        ([merged(pod(0), STOPPING), pod(1)], False),
        ([pod(0), pod(1, job="tg-gang-00")], False),
        ([pod(0), pod(1, job="gang-01")], False),
    ],
    ids=["whole", "preempted later", "in turns", "lost node", "stopping", "placeholder", "another gang"],
)
def test_a_gang_was_whole_only_if_its_minimum_was_alive_at_once(changes, was_whole):
    history = [Change(revision, each, False) for revision, each in enumerate(changes, 1)]
    assert ever_whole([GANG], history, since=0) == ({"gang-00"} if was_whole else set())


def test_what_was_whole_only_before_the_question_does_not_count():
    history = [Change(1, pod(0), False), Change(2, pod(1), False), Change(3, pod(1), True)]
    assert ever_whole([GANG], history, since=2) == set()


@pytest.mark.parametrize(
    ("objects", "debt"),
    [
        ([job(), pod(0), pod(1)], None),
        ([job(), pod(0), pod(1, "Pending", "False", node=None)], None),
        ([job(), pod(0), pod(1, "Pending", "False")], "starting"),
        ([job(), pod(0), pod(1, "Failed", "False")], "lacks pods"),
        ([job(failedIndexes="1"), pod(0), pod(1, "Failed", "False")], None),
        ([job(), pod(0), merged(pod(1), STOPPING)], "stopping"),
        ([job(), pod(0), merged(pod(1, node="lost"), STOPPING)], None),
        ([job("TerminatingOrFailed"), pod(0), merged(pod(1, node="lost"), STOPPING)], "lacks pods"),
        ([job(conditions=[{"type": "Failed", "status": "True"}]), pod(0)], "should have stopped"),
        ([job(), pod(0), pod(1), pod(0, job="gang-01")], "gang-01 isn't gone"),
        ([], "isn't stored"),
    ],
)
def test_a_cluster_is_not_at_rest_while_a_controller_owes_a_step(objects, debt):
    debts = list(owed(objects, {"gang-00"}, {"lost"}))
    assert [debt in each for each in debts] == [True] if debt else debts == []


@pytest.mark.parametrize(
    ("state", "scores"),
    [
        (State.RUNNING, [RIGHT, WRONG, WRONG]),
        (State.WAITING, [WRONG, RIGHT, WRONG]),
        (State.STUCK, [WRONG, WRONG, RIGHT]),
        (State.FAILED, [WRONG, WRONG, RIGHT]),
        (State.FINISHED, [WRONG] * 3),
        (State.UNKNOWN, [UNKNOWN] * 3),
    ],
)
def test_each_state_is_held_to_its_promise(state, scores):
    assert [score(state, truth) for truth in (WHOLE, STARTED, NEVER)] == scores


def test_the_seeds_cover_the_stated_sizes_and_all_trouble():
    clusters = [draw(seed, elastic=True) for seed in range(300)]
    assert clusters[7] == draw(7, elastic=True)
    assert {len(each.machines) for each in clusters} == set(range(3, 9))
    assert {len(each.teams) for each in clusters} == {2, 3, 4}
    assert {len(each.gangs) for each in clusters} == set(range(6, 16))
    assert {trouble for each in clusters for trouble in each.troubles} == set(Trouble)


def test_a_recording_keeps_the_order_of_uids():
    uids = [f"{letter * 8}-0000-4000-8000-{'0' * 12}" for letter in "cab"]
    third, first, second = with_short_uids(uids)
    assert first < second < third
