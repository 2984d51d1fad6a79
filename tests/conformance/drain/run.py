"""One run: a drawn cluster is built beside the real programs, comes to rest, and is drained.

with Run(venue, setup, seed) as run:
    run.build()     # The cluster is at rest now. Anything may be asked of `venue.plane`.
    seen = run.look()
    run.drain(seen)
"""

import random
import time
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tests.conformance import PLAY
from tests.conformance.documents import name_of, renamed
from tests.conformance.drain import timers
from tests.conformance.drain.corner import Corner
from tests.conformance.drain.draw import WAVES, Trouble
from tests.conformance.drain.members import (
    ever_whole,
    has_ended,
    is_alive,
    is_leaving,
    node_of,
    whole,
    work_of,
)
from tests.conformance.drain.recordings import Recording
from tests.conformance.drain.rest import KueueProbe, Probe, fingerprint, owed
from tests.conformance.drain.setups import GPU, own
from tests.conformance.live.kubelet import KILLED
from tests.conformance.live.mirror import SHARED
from tests.conformance.live.play import SCHEDULER_CONFIGS
from tests.harness.api import ref

LATE = timedelta(minutes=11)
_LONGEST_BACKOFF = 600
"""The Job controller's, in seconds."""
_PROBES_AT_REST = 3
_SECONDS_BEFORE_A_PROBE = 0.5
"""One change mostly follows another, and a probe that is sent between them is wasted."""
_MOST_PODS_IN_ONE_PLACE = 8


class Restless(Exception):
    """The scheduler evicts and places the same gangs for ever, so there is no moment at which to ask."""


class Run:
    def __init__(self, venue, setup, seed):
        self.venue, self.admin, self.setup, self.seed = venue, venue.plane.admin, setup, seed
        self.objects = setup.drawn(seed)
        self.cluster = self.objects.cluster
        self.corner, self._probes = Corner(venue), Corner(venue)
        self.steps = []
        """What was done to the cluster since `look`, in words."""
        self._chance = random.Random(f"{setup.name} {seed} steps")
        self._submitted = {}

    def __enter__(self):
        self.venue.kubelet.backdates_by = _LONGEST_BACKOFF
        return self

    def __exit__(self, kind, *_):
        if kind is not KeyboardInterrupt:
            self.corner.clear()
            self._probes.clear()

    # What there is to see

    def pods(self):
        return self.corner.objects("Pod")

    def whole(self):
        return whole([gang for gang in self.cluster.gangs if gang.name in self._submitted], self.pods())

    def ran_since(self, revision):
        return ever_whole(self.cluster.gangs, self.venue.mirror.history(self.corner.id), revision)

    def look(self):
        """The whole cluster at one quiet moment, as a recording that lacks what became of the gangs."""
        while True:
            before = self.settle(fully=True)
            if self.cluster.is_asked_late and self.run_out_a_short_timer():
                continue
            self.revision = self.venue.plane.revision()
            objects, running = self.corner.objects(), self.whole()
            if fingerprint(objects) == before == fingerprint(self.corner.objects()):
                break
        self.steps.clear()
        asked_at = datetime.now(UTC) + (LATE if self.cluster.is_asked_late else timedelta())
        objects = renamed([*self._shared(), *objects], f"{self.corner.id}-", "")
        return Recording(
            stage=self.setup.name,
            seed=self.seed,
            asked_at=asked_at.isoformat(timespec="seconds"),
            gangs={gang.name: gang.team for gang in self.cluster.gangs if gang.name in self._submitted},
            whole=[gang.name for gang in running],
            groups=[each["name"] for each in self.admin.request("GET", "/apis").check()["groups"]],
            objects=renamed(objects, self.corner.id, PLAY),
        )

    def _shared(self):
        return [
            obj
            for obj in self.venue.mirror.objects(SHARED)
            if "namespace" not in obj["metadata"]
            or (obj["kind"] == "ConfigMap" and name_of(obj) in SCHEDULER_CONFIGS)
        ]

    # Steps

    def build(self):
        self._probes.create(ref("v1", "Namespace", PLAY))
        probe = KueueProbe if self.setup.program.name == "kueue" else Probe
        for team in self.cluster.teams:
            self.corner.create(self.objects.namespace(team))
        for node in self.objects.nodes():
            self.corner.add_node(node)
        for queue in self.objects.queues():
            self.corner.create(queue, lasting=True)
        self._probe = probe(self._probes, self.objects)
        for wave in range(WAVES):
            self.settle()
            for trouble in self.cluster.troubles if wave == WAVES - 1 else ():
                self._cause(trouble)
                self.settle()
            self._submit(wave, self.cluster.leftovers, self.objects.leftover)
            self._submit(wave, self.cluster.services, self.objects.service)
            self._submit(wave, self.cluster.gangs, self.objects.gang)
        self.settle()

    def _submit(self, wave, works, build):
        for work in (each for each in works if each.wave == wave):
            if stored := [self.corner.create(obj, own(work.team)) for obj in build(work)]:
                self._submitted[work.name] = stored

    def _cause(self, trouble):
        kubelet = self.venue.kubelet
        nodes = (each for each in self.corner.objects("Node") if name_of(each) not in kubelet.lost)
        node = self._chance.choice(sorted(nodes, key=name_of))
        pods = [pod for pod in self.pods() if node_of(pod) == name_of(node) and not has_ended(pod)]
        if trouble in (Trouble.CORDON, Trouble.DRAIN):
            taint = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
            self._seen(self.admin.patch(node, {"spec": {"unschedulable": True, "taints": [taint]}}))
        if trouble is Trouble.DRAIN:
            for pod in pods:
                kubelet.disrupt(pod, "EvictionByEvictionAPI")
                if self.objects.replaces_stopping_pods:
                    kubelet.end(pod, KILLED)
                self.remove(pod)
        elif trouble is Trouble.LOST_NODE:
            kubelet.lose(node, pods)
        elif trouble is Trouble.UNHEALTHY_GPU:
            left = int(node["status"]["allocatable"][GPU]) - 1
            self._seen(self.admin.write_status(node, {"allocatable": {GPU: str(left)}}))
        elif trouble is Trouble.FAILED_POD:
            members = sorted(
                (pod for pod in self.pods() if is_alive(pod) and "gang" in work_of(pod)), key=name_of
            )
            if members:
                self._seen(kubelet.end(self._chance.choice(members), 1))

    def remove(self, obj):
        self.admin.delete(obj)
        uid = obj["metadata"]["uid"]

        def is_leaving():
            current = (each["metadata"] for each in self.corner.objects(obj["kind"]))
            return all(each["uid"] != uid or "deletionTimestamp" in each for each in current)

        self.corner.until(is_leaving, "a deletion to be seen")

    def _seen(self, response):
        revision = int(response.check()["metadata"]["resourceVersion"])
        self.corner.until(
            lambda: any(each.revision == revision for each in self.venue.mirror.history(self.corner.id)),
            "a change to be seen",
        )

    def finish(self, name):
        """Its pods succeed. It is then deleted, as `ttlSecondsAfterFinished: 0` would have it."""
        self.steps.append(f"{name} finishes")
        for pod in self.pods():
            if work_of(pod) == name and is_alive(pod):
                self.venue.kubelet.end(pod, 0)
        for obj in reversed(self._submitted.pop(name)):
            self.admin.delete(obj).check()

    def settle(self, fully=False):
        """Returns once a probe is answered with nothing owed and nothing changed. `fully` takes three."""
        probes, seconds = (
            (_PROBES_AT_REST, self.objects.seconds_at_rest) if fully else (1, _SECONDS_BEFORE_A_PROBE)
        )
        began = self.venue.plane.revision()
        last, answered, since = None, 0, 0

        def debts():
            return list(owed(self.corner.objects(), self._submitted.keys(), self.venue.kubelet.lost))

        def is_at_rest():
            nonlocal last, answered, since
            if debts():
                self._fail_unbound_stopping_pods()
                last = None
                self._refuse_a_loop(began)
                return False
            if (now := fingerprint(self.corner.objects())) != last:
                last, answered, since = now, 0, time.monotonic()
                self._refuse_a_loop(began)
            if answered >= probes and time.monotonic() - since >= seconds:
                return True
            if time.monotonic() - since >= (_SECONDS_BEFORE_A_PROBE if answered < probes - 1 else seconds):
                self._probe()
                answered += 1
            return False

        self.corner.until(
            is_at_rest, lambda: f"the cluster to come to rest: {debts() or 'it keeps changing'}"
        )
        return last

    def _fail_unbound_stopping_pods(self):
        """As Kubernetes' pod collector does. KAI may evict a pod before its binder has bound it."""
        for pod in self.pods():
            if is_leaving(pod) and not (node_of(pod) or has_ended(pod)):
                self.venue.kubelet.end(pod, KILLED)

    def _refuse_a_loop(self, since):
        history = self.venue.mirror.history(self.corner.id)
        gone = (
            each.obj for each in history if each.gone and each.revision > since and each.obj["kind"] == "Pod"
        )
        places = Counter(pod["metadata"].get("generateName") or name_of(pod) for pod in gone)
        if looping := [name for name, count in places.items() if count >= _MOST_PODS_IN_ONE_PLACE]:
            raise Restless(f"pod {looping[0]} is evicted again and again")

    def run_out_a_short_timer(self):
        if timer := next((each for each in timers.SHORT if each(self)), None):
            self.steps.append(timer.__name__)
            self.settle()
        return bool(timer)

    def drain(self, seen):
        """Ends whole gangs and lets time pass until nothing changes. Returns `seen` with what happened."""
        self.end_gangs(lambda _: True, until=seen.gangs.keys() - set(seen.whole))
        self.venue.require_health()
        ran = self.ran_since(self.revision) - set(seen.whole)
        return replace(seen, started=sorted(ran), steps=list(self.steps))

    def end_gangs(self, may_end, until):
        """One at a time, and as time passes. It stops early once all that `until` names have been whole."""
        timed_out, is_second_round = set(), False
        while not until <= self.ran_since(self.revision):
            if ready := list(filter(may_end, self.whole())):
                self.finish(self._chance.choice(ready).name)
                self.settle()
                timed_out, is_second_round = set(), False
            elif self.run_out_a_short_timer():
                continue
            elif unready := [
                each for each in timers.unready_workloads(self) if work_of(each) not in timed_out
            ]:
                timed_out.add(work_of(unready[0]))
                self.steps.append(f"{work_of(unready[0])} times out")
                timers.evict_unready(self, unready[0])
                self.settle()
            elif timers.end_backoffs(self):
                self.steps.append("end_backoffs")
                self.settle()
                # The order in the queues has changed, so a second round may end otherwise than the first.
                if not is_second_round:
                    timed_out, is_second_round = set(), True
            else:
                before = fingerprint(self.corner.objects())
                if self.setup.program.name == "coscheduling":
                    timers.retry_rejected_pods(self)
                if self.settle(fully=True) == before and not any(map(may_end, self.whole())):
                    return


def play(venue, setup, seed):
    with Run(venue, setup, seed) as run:
        run.build()
        return run.drain(run.look())
