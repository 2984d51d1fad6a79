"""Which Events a gang gets as its answers come and go. The time is made up."""

import json
import random

import pytest

from tests.observer.timeline import GPUS, JOB, SETTLE, START, Timeline
from webhook.diagnosis.notices import REFRESH_SECONDS, as_event, read_notice, standing_notice
from webhook.model.quantity import ONE
from webhook.observer.history import IDLE_SECONDS

STUCK, LOST, WAITS, RUNS = "stuck gang-deadlock", "stuck member-lost", "waiting nodes-full", "running"
UNKNOWN, FAILED, FINISHED = "unknown unknown", "failed job-failed", "finished"
LONG = 2 * SETTLE


@pytest.mark.parametrize(
    ("answers", "writes"),
    [
        ([(STUCK, SETTLE - 5), (RUNS, LONG)], []),
        ([(STUCK, SETTLE + 5)], ["GangStuck gang-deadlock"]),
        ([(STUCK, SETTLE - 5), (UNKNOWN, 5)] * 20, []),
        ([(STUCK, SETTLE - 5), (LOST, SETTLE - 5)], []),
        ([(STUCK, LONG), (LOST, LONG)], ["GangStuck gang-deadlock", "GangStuck member-lost"]),
        ([(STUCK, LONG), (RUNS, SETTLE - 5)] * 5, ["GangStuck gang-deadlock"]),
        ([(STUCK, LONG), (RUNS, 3 * REFRESH_SECONDS)], ["GangStuck gang-deadlock", "GangRecovered"]),
        ([(STUCK, LONG), (FINISHED, LONG)], ["GangStuck gang-deadlock", "GangRecovered"]),
        (
            [(STUCK, LONG), (WAITS, LONG), (RUNS, LONG), (FINISHED, LONG)],
            ["GangStuck gang-deadlock", "GangWaiting nodes-full", "GangRecovered"],
        ),
        ([(STUCK, LONG), (FAILED, REFRESH_SECONDS * 2)], ["GangStuck gang-deadlock", "withdrawn"]),
        (
            [(STUCK, LONG), (UNKNOWN, LONG), (RUNS, LONG)],
            ["GangStuck gang-deadlock", "withdrawn", "GangRecovered"],
        ),
        ([(STUCK, LONG), *[(WAITS, 20), (UNKNOWN, 20)] * 3], ["GangStuck gang-deadlock", "withdrawn"]),
        ([(WAITS, LONG), (RUNS, LONG)], ["GangWaiting nodes-full", "withdrawn"]),
        ([(WAITS, 2 * REFRESH_SECONDS + LONG)], ["GangWaiting nodes-full", "refreshed", "refreshed"]),
        ([(RUNS, LONG), (UNKNOWN, LONG), (FAILED, LONG)], []),
    ],
)
def test_what_is_written(answers, writes):
    timeline = Timeline()
    for answer, seconds in answers:
        timeline.holds(answer, seconds)
    assert timeline.writes == writes


def test_devices_are_idle_after_ten_minutes_of_being_held():
    timeline = Timeline().holds(WAITS, 1000, holds={"cpu": ONE}).holds(WAITS, IDLE_SECONDS - 5, holds=GPUS)
    assert timeline.writes == ["GangWaiting nodes-full"]
    timeline.holds(WAITS, 10, holds=GPUS).holds(RUNS, LONG)
    assert timeline.writes[1:] == ["GangHoldsIdle nodes-full", "GangRecovered"]


def test_idle_devices_are_told_of_once_even_if_no_answer_settles():
    timeline = Timeline()
    for answer in (WAITS, UNKNOWN) * 20:
        timeline.holds(answer, 20, holds=GPUS)
    assert [each.split()[0] for each in timeline.writes] == ["GangHoldsIdle"]


@pytest.mark.parametrize(("is_partial", "writes"), [(False, ["GangHoldsIdle unknown"]), (True, [])])
def test_what_cannot_be_read_raises_no_alarm(is_partial, writes):
    assert Timeline().holds(UNKNOWN, IDLE_SECONDS + 10, holds=GPUS, is_partial=is_partial).writes == writes


def test_time_in_which_nothing_is_seen_settles_nothing():
    timeline = Timeline().holds(STUCK, 10)
    timeline.now += 1000
    timeline.history.discount(1000)
    assert timeline.holds(STUCK, SETTLE - 20).writes == []
    assert timeline.holds(STUCK, 20).writes == ["GangStuck gang-deadlock"]


def test_a_warning_takes_new_words_in_place_but_not_at_every_change():
    timeline = Timeline().holds(STUCK, LONG)
    for turn in range(60):
        timeline.holds(STUCK, 5, problem=f"Job {turn} is in the way.")
    assert timeline.writes == ["GangStuck gang-deadlock", "refreshed"]
    assert "is in the way" in timeline.event["message"]


def test_a_new_leader_takes_a_told_answer_as_settled_since_it_was_first_seen():
    timeline = Timeline().holds(STUCK, LONG).restart().holds(STUCK, 5)
    assert (timeline.history.is_stuck, timeline.history.settled_since) == (True, START)


def test_a_new_leader_ends_an_alarm_whose_cause_went_while_nobody_led():
    timeline = Timeline().holds(STUCK, LONG).restart().holds(RUNS, 5)
    assert not timeline.history.is_stuck
    assert timeline.holds(RUNS, LONG).writes == ["GangStuck gang-deadlock", "GangRecovered"]


def test_a_new_leader_goes_on_counting_idle_minutes():
    timeline = Timeline().holds(WAITS, IDLE_SECONDS - 20, holds=GPUS).restart().holds(WAITS, 30, holds=GPUS)
    timeline.restart().holds(WAITS, LONG, holds=GPUS)
    assert timeline.writes == ["GangWaiting nodes-full", "GangHoldsIdle nodes-full"]


def test_an_event_that_has_expired_is_written_again():
    timeline = Timeline().holds(STUCK, LONG)
    timeline.event = None
    assert timeline.holds(STUCK, 5).writes == ["GangStuck gang-deadlock"] * 2


@pytest.mark.parametrize("seed", range(30))
def test_new_leaders_change_nothing_that_is_written(seed):
    chance, steady, changing = random.Random(seed), Timeline(), Timeline()
    for _ in range(8):
        answer = chance.choice([STUCK, LOST, WAITS, RUNS, UNKNOWN, FAILED])
        steady.holds(answer, 2 * LONG)
        changing.holds(answer, LONG).restart().holds(answer, LONG)
    assert changing.writes == steady.writes != []


def test_a_note_is_one_bounded_line_that_keeps_its_fix_and_can_be_read_back():
    holds = {f"example.com/{'d' * 60}{number}": ONE for number in range(50)}
    timeline = Timeline().holds(STUCK, LONG, holds=holds, problem="ß\n\x1b[31m " * 5000, fix="Do " * 5000)
    note, notice = timeline.event["message"], read_notice(timeline.event)
    assert len(note.encode()) <= 1024 and note.isprintable() and " Do Do " in note
    assert len(json.dumps(timeline.event)) < 4096
    assert as_event(notice, JOB) == timeline.event
    assert len(timeline.holds(UNKNOWN, LONG).event["message"].encode()) <= 1024


def test_only_an_event_that_is_kept_up_stands():
    timeline = Timeline().holds(STUCK, LONG)
    stuck, now = timeline.event, timeline.now
    assert standing_notice([stuck], JOB.uid, now + REFRESH_SECONDS).fix == "Mend it."
    assert standing_notice([stuck], JOB.uid, now + 2 * REFRESH_SECONDS) is None
    assert standing_notice([stuck], "an earlier job's", now) is None
    assert standing_notice([timeline.holds(UNKNOWN, LONG).event], JOB.uid, now) is None
    assert standing_notice([timeline.holds(RUNS, LONG).event, stuck], JOB.uid, now) is None


@pytest.mark.parametrize("value", ["", "-5,x,", "9" * 30, "a=b,=,c=1e999999", "-1,-1,-1"])
def test_an_event_that_someone_has_edited_is_still_read(value):
    event = Timeline().holds(STUCK, LONG).event
    event["metadata"]["annotations"] = dict.fromkeys(event["metadata"]["annotations"], value)
    assert read_notice(event).state == "unknown"
