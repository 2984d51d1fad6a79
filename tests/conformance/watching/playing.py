"""Builds and drains the drain test's clusters while one `gangkeeper watch` runs beside the real programs."""

import json
import re
import subprocess
import time
from contextlib import suppress

from tests.conformance import PLAY
from tests.conformance.drain.draw import MODELS
from tests.conformance.drain.members import ever_whole, work_named
from tests.conformance.drain.run import Restless, Run
from tests.conformance.drain.setups import SETUPS
from tests.conformance.watching import recorded
from tests.conformance.watching.recorded import AT_REST, BUILDING, DRAINED, DRAINING, TEARDOWN
from tests.harness import ROOT
from tests.harness.processes import wait_until
from tests.harness.watcher import Watcher, install_watch_rbac, notices
from tests.harness.webhook import FROM_SOURCE
from webhook.diagnosis.notices import is_notice, read_notice

RUNS = {f"{setup.name}--watch": setup for setup in SETUPS if setup.name in recorded.SEEDS}
# A sixth of the default, so that a passing state is the likelier to be told.
SETTLE_SECONDS = 10
_SECONDS_TO_TELL = 30


def observed():
    return [name for name, setup in RUNS.items() if recorded.exists(setup.name)]


class WatchedRun(Run):
    def __init__(self, venue, setup, seed, watcher, births):
        """`births` has the revision at which each of watch's Events was created, by its UID."""
        super().__init__(venue, setup, seed)
        self._watcher, self._births = watcher, births
        self._phases = []
        self._answers = {}

    def begin(self, phase):
        self._phases.append((self.venue.plane.revision(), phase))

    def _is_ours(self, namespace):
        return namespace.startswith(self.corner.id)

    def _events(self):
        return [each for each in notices(self.admin) if self._is_ours(each["metadata"]["namespace"])]

    def _ask_why(self):
        command = [*FROM_SOURCE, "why", "-A", "-ojson", f"--kubeconfig={self.venue.plane.admin_kubeconfig}"]
        results = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True).stdout)["results"]
        ours = (each for each in results if self._is_ours(each["namespace"]))
        return {work_named(each["name"]): [each["state"], each["cause"]] for each in ours}

    def _alarms(self):
        """By each gang whose latest Event says that it is stuck: the cause."""
        latest = {work_named(each["involvedObject"]["name"]): read_notice(each) for each in self._events()}
        there = self._submitted.keys()
        return {
            name: each.cause
            for name, each in latest.items()
            if name in there and each.stands and each.reason == "GangStuck"
        }

    def compare(self, phase):
        """Rests until every answer has settled, and notes what `why` says and what the Events say."""
        self.begin(phase)
        time.sleep(SETTLE_SECONDS)
        why = self._ask_why()
        stuck = {name: cause for name, (state, cause) in why.items() if state == "stuck"}
        with suppress(TimeoutError):
            wait_until(lambda: self._alarms() == stuck, "the Events to agree", _SECONDS_TO_TELL)
        self._answers[phase] = why, self._alarms()

    def has_series(self):
        return any(
            self._is_ours(each.labels["namespace"]) for each in self._watcher.metrics("gangkeeper_gang")
        )

    def gangs(self, seen, history):
        events = self._events()
        wait_until(lambda: all(each["metadata"]["uid"] in self._births for each in events), "the mirror")
        gangs = {name: {"outcome": "stayed", "events": []} for name in seen.gangs}
        for name in (*seen.whole, *seen.started):
            gangs[name]["outcome"] = "ran"
        for event in events:
            name, born = work_named(event["involvedObject"]["name"]), self._births[event["metadata"]["uid"]]
            told = {
                "reason": event["reason"],
                "cause": read_notice(event).cause,
                "withdrawn": read_notice(event).is_withdrawn,
                "phase": max(each for each in self._phases if each[0] < born)[1],
                "ranLater": name in ever_whole(self.cluster.gangs, history, born),
                "namesOthers": self._names_others(event),
            }
            gangs.setdefault(name, {"outcome": "no gang", "events": []})["events"].append(told)
        for phase, (why, alarms) in self._answers.items():
            for name, gang in gangs.items():
                gang[phase] = {"why": why.get(name), "alarm": alarms.get(name)}
        return gangs

    def _names_others(self, event):
        team = event["metadata"]["namespace"].removeprefix(f"{self.corner.id}-")
        works = (*self.cluster.gangs, *self.cluster.services, *self.cluster.leftovers)
        private = [each.name for each in works if each.team != team]
        private += [each["metadata"]["name"].replace(PLAY, self.corner.id) for each in self.objects.nodes()]
        private += [each.model for each in self.cluster.machines]
        # A flavor may be named, and is called after its nodes' model.
        message = re.sub(rf'"{self.corner.id}-({"|".join(MODELS)})"', "", event["message"])
        return [each for each in dict.fromkeys(private) if each in message]


def play(venue, setup, seed, watcher, births):
    with WatchedRun(venue, setup, seed, watcher, births) as run:
        run.begin(BUILDING)
        run.build()
        seen = run.look()
        run.compare(AT_REST)
        run.begin(DRAINING)
        seen = run.drain(seen)
        run.settle(fully=True)
        run.compare(DRAINED)
        history = venue.mirror.history(run.corner.id)
        run.begin(TEARDOWN)
    wait_until(lambda: not run.has_series(), "the gangs' series to go")
    return [{"seed": seed, "name": name} | gang for name, gang in run.gangs(seen, history).items()]


def observe(venue, name):
    """Returns the figures in words, and the faults."""
    setup, births, gangs, restless = RUNS[name], {}, [], []

    def note_birth(event, _):
        if is_notice(event):
            uid, revision = event["metadata"]["uid"], int(event["metadata"]["resourceVersion"])
            births[uid] = min(revision, births.get(uid, revision))

    venue.mirror.listen("Event", note_birth)
    with Watcher(install_watch_rbac(venue.plane), f"--settle={SETTLE_SECONDS}") as watcher:
        watcher.wait_until_reporting()
        for seed in recorded.SEEDS[setup.name]:
            try:
                gangs += play(venue, setup, seed, watcher, births)
            except Restless:
                restless.append(seed)
            recorded.save(setup.name, venue.versions([setup.program]), gangs, restless)
        errors = [line for line in watcher.log().splitlines() if '"level":"error"' in line]
    return recorded.tally(gangs), [*recorded.faults(gangs), *errors]
