"""The order of diagnoses and of writes, and the bounds on both, with no cluster."""

import asyncio
import math
import time
from collections import defaultdict
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.observer.timeline import JOB, SETTLE, START, observation
from webhook.cluster.errors import Conflict, Forbidden
from webhook.model.quantity import ONE
from webhook.observer import telling
from webhook.observer.inspection import Sighting
from webhook.observer.metrics import MOST_STUCK_SERIES, GangCollector, WatchMetrics
from webhook.observer.roster import Roster, Urgency
from webhook.observer.rounds import rest_after

STUCK, WAITS, RUNS = "stuck member-lost", "waiting nodes-full", "running"


def sighting(name, size=3, touched_at=None, gets_events=True, uid=None):
    namespace, _, own = name.partition("/")
    return Sighting(
        replace(JOB, namespace=namespace, name=own, uid=uid or name), size, touched_at, gets_events
    )


def roster_of(answers, settle=SETTLE, gets_events=True):
    """`answers` has an answer or an Observation for each `namespace/name`."""
    roster, by_namespace = Roster(settle, lambda job: None), defaultdict(list)
    for name in answers:
        by_namespace[name.partition("/")[0]].append(sighting(name, gets_events=gets_events))
    for namespace, sightings in by_namespace.items():
        roster.enrol(namespace, sightings, START)
    for gang in roster:
        answer = answers[gang.job.uid]
        roster.take(gang, observation(answer) if isinstance(answer, str) else answer)
    return roster


def due(roster):
    return {gang.job.name: urgency for urgency in Urgency for gang in roster.due(urgency)}


def test_with_no_change_answers_settle_with_no_diagnosis():
    roster = roster_of({"a/stuck": STUCK, "a/waits": WAITS})
    assert roster.next_time() == roster.next_alarm() == START + SETTLE
    assert len(roster.note_time(START + SETTLE)) == 2
    assert (due(roster), roster.next_time()) == ({}, math.inf)


def test_after_a_change_nothing_settles_unless_it_is_diagnosed_again():
    roster = roster_of({"a/stuck": STUCK, "a/waits": WAITS, "a/runs": RUNS})
    roster.note_change(START + 1)
    assert [gang.job.name for gang in roster.note_time(START + SETTLE)] == ["runs"]
    assert due(roster) == {"stuck": Urgency.ALARM, "waits": Urgency.SOON}
    assert roster.due_since() == START + 1


def test_gangs_that_have_changed_come_first():
    roster = roster_of(
        {f"a/{name}": WAITS for name in ("same", "touched", "shrunk", "reborn", "gone")} | {"a/runs": RUNS}
    )
    [gone] = (gang for gang in roster if gang.job.name == "gone")
    roster.note_change(START)
    changed = (
        sighting("a/touched", touched_at=START),
        sighting("a/shrunk", 2),
        sighting("a/reborn", uid="new"),
    )
    roster.enrol("a", [sighting("a/same"), *changed, sighting("a/runs", touched_at=START)], START)
    first = dict.fromkeys(("shrunk", "reborn", "runs"), Urgency.NEW)
    assert due(roster) == first | {"touched": Urgency.SOON, "same": Urgency.LATER}
    assert gone.is_gone


@pytest.mark.parametrize(
    ("seen", "counts_from"),
    [
        (sighting("a/new", touched_at=START + 5), 5),
        (sighting("a/runs", touched_at=START + 5), 5),
        (sighting("a/runs", size=2, touched_at=START + 5), 20),
        # It wasn't well before either, so another job may be what has changed its answer.
        (sighting("a/waits", touched_at=START + 5), 20),
        (sighting("a/new"), 20),
    ],
)
def test_a_long_round_does_not_put_off_the_settling_of_a_gang_that_changed_meanwhile(seen, counts_from):
    roster = roster_of({"a/runs": RUNS, "a/waits": WAITS})
    roster.enrol("a", [seen], START + 20)
    [gang] = roster
    roster.take(gang, observation(STUCK, START + 20))
    assert roster.next_alarm() == START + counts_from + SETTLE


def test_a_gang_that_holds_room_is_the_first_to_be_asked_again():
    roster = roster_of({"a/queued": WAITS, "a/half": observation(WAITS, holds={"cpu": ONE})})
    roster.note_change(START)
    assert due(roster) == {"half": Urgency.SOON, "queued": Urgency.LATER}


def test_a_time_limit_makes_every_wait_due():
    roster = roster_of({"a/silent": observation("unknown unknown", due=START + 600), "b/waits": WAITS}, 0)
    roster.note_time(START + 599)
    assert (due(roster), roster.next_time()) == ({}, START + 600)
    roster.note_time(START + 600)
    assert due(roster) == {"silent": Urgency.SOON, "waits": Urgency.LATER}


@pytest.mark.parametrize(
    ("took", "until_alarm", "rest"),
    [
        (0.001, math.inf, 0.5),
        (1, math.inf, 9),
        (8, math.inf, 4),
        (40, math.inf, 0.5),
        (1, 3, 3),
        (8, 10, 10),
        (8, 13, 4),
        (18, 15, 15),
        (18, 19, 0.5),
    ],
)
def test_the_rest_after_a_round(took, until_alarm, rest):
    assert rest_after(took, until_alarm) == rest


def samples(roster):
    found = defaultdict(list)
    for family in GangCollector(roster, SETTLE, lambda now: 0).collect():
        found[family.name] += family.samples
    return found


def test_only_the_most_wasteful_stuck_gangs_have_series_of_their_own():
    count = MOST_STUCK_SERIES + 10
    answers = {f"a/{n}": observation(STUCK, holds={"nvidia.com/gpu": n * ONE}) for n in range(count)}
    found = samples(roster_of(answers, settle=0))
    named = {int(each.labels["name"]) for each in found["gangkeeper_gang_stuck_since_seconds"]}
    assert named == set(range(10, count))
    assert [each.value for each in found["gangkeeper_gangs"]] == [count]
    assert [each.value for each in found["gangkeeper_idle_devices_overdue"]] == [sum(range(count))]


def test_a_gang_that_has_only_just_stopped_is_no_alarm():
    found = samples(roster_of({"a/new": observation(STUCK, time.time(), holds={"nvidia.com/gpu": ONE})}))
    assert [each.labels["state"] for each in found["gangkeeper_gangs"]] == ["unknown"]
    assert {name for name, its in found.items() if its} == {
        "gangkeeper_gangs",
        "gangkeeper_watch_lag_seconds",
    }


def test_a_new_leader_keeps_up_the_series_of_a_gang_that_gets_no_events():
    for gets_events in (True, False):
        roster = roster_of({"a/stuck": STUCK}, gets_events=gets_events)
        roster.resume_unrecorded()
        assert bool(samples(roster)["gangkeeper_gang_stuck_since_seconds"]) is not gets_events


async def written(roster, monkeypatch, refusals=None):
    """The jobs that get a write, in order, with the time of each. Every gang is considered twice."""
    monkeypatch.setattr(telling, "_INTERVAL_SECONDS", 0.01)
    writes = []

    async def write(method, kind, namespace, event):
        writes.append((name := event["involvedObject"]["uid"], time.monotonic()))
        if refusal := (refusals or {}).get(name):
            raise refusal

    cluster = SimpleNamespace(is_current=True, sees_notices=True, notices_of=lambda job: ())
    teller = telling.Teller(SimpleNamespace(write=write), cluster, lambda: True, WatchMetrics().events)
    running = asyncio.create_task(teller.run())
    for _ in range(2):
        teller.consider(roster)
        while teller._has_work.is_set():
            await asyncio.sleep(0.01)
    running.cancel()
    return writes


async def test_warnings_go_first_and_namespaces_take_turns_at_a_bounded_rate(monkeypatch):
    answers = {"a/waits": WAITS, "a/1": STUCK, "a/2": STUCK, "a/3": STUCK, "b/1": STUCK, "b/runs": RUNS}
    names, times = zip(*await written(roster_of(answers, settle=0), monkeypatch), strict=True)
    assert names == ("a/1", "b/1", "a/2", "a/3", "a/waits")
    assert times[-1] - times[0] >= 0.039


async def test_a_refusal_holds_up_no_other_gang_and_is_not_repeated_at_once(monkeypatch):
    refusals = {"a/1": Forbidden("the namespace is being deleted"), "a/2": Conflict("it exists")}
    roster = roster_of(dict.fromkeys(("a/1", "a/2", "a/3"), STUCK), settle=0)
    assert [name for name, _ in await written(roster, monkeypatch, refusals)] == ["a/1", "a/2", "a/3"]
