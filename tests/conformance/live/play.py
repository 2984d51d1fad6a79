"""One playing of a scenario, in a namespace and on nodes of its own. Scenarios' steps are given a Play."""

import re
import subprocess
import time
from contextlib import ExitStack

from tests.conformance import PLAY, RIVAL
from tests.conformance.documents import dig, is_rival, key_of, kind_of, merged, name_of, renamed
from tests.conformance.live import facts
from tests.conformance.live.asking import ask_why
from tests.conformance.live.mirror import SHARED
from tests.conformance.live.tap import Review
from tests.harness import ROOT
from tests.harness.api import ref
from tests.harness.control_plane import PERSON
from tests.harness.processes import wait_until
from tests.harness.webhook import FROM_SOURCE

CALM = 3
"""Seconds in which no pod comes, goes or changes phase."""
SCHEDULER_CONFIGS = (
    "volcano-scheduler-configmap",
    "kueue-manager-config",
    "yunikorn-configs",
    "cluster-autoscaler-status",
)

_READY = {
    "Queue.scheduling.volcano.sh": lambda obj: dig(obj, "status", "state"),
    "ClusterQueue.kueue.x-k8s.io": lambda obj: dig(obj, "status", "conditions"),
    "LocalQueue.kueue.x-k8s.io": lambda obj: dig(obj, "status", "conditions"),
    "PersistentVolumeClaim": lambda obj: (
        obj and (not dig(obj, "spec", "volumeName") or dig(obj, "status", "phase") == "Bound")
    ),
    "ResourceQuota": lambda obj: dig(obj, "status", "used"),
}


class Inconclusive(Exception):
    pass


class Stopped(Exception):
    """A person's request was refused, which ends the play."""


class Play:
    def __init__(self, venue, scenario, with_gangkeeper, beside=None):
        """`beside` is a Play whose nodes and default class this one shares."""
        self.venue, self.scenario, self.with_gangkeeper = venue, scenario, with_gangkeeper
        self.id = venue.new_play_id()
        self.admin = venue.plane.admin
        self.notes = {}
        self.refusal = None
        """`denied` by gangkeeper or `refused` by anything else, and the message."""
        self.first_seen = None
        self.why_waiting = None
        self.line = None
        self._beside = beside
        self._made = []
        self.cleanup = ExitStack()
        """For what a step starts. It is closed first when the play ends."""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.venue.tap.disconnect(self.id)
        self.cleanup.close()
        for obj in reversed(self._made):
            self.admin.delete(obj)
        if self.scenario.alone:
            self.admin.request("DELETE", f"/api/v1/namespaces/{self.id}/pods")
            self.until(lambda: not self.find("Node") and not self.pods() + self.pods(RIVAL), "its end")
        self.venue.mirror.forget(self.id)

    # Steps

    def given(self, *objects):
        """Stores what the scenario takes for granted, and waits until its controller has seen it."""
        for obj in map(self._own, objects):
            if not self.admin.resource(obj["apiVersion"], obj["kind"])[
                "namespaced"
            ] and self.id not in name_of(obj):
                raise ValueError(f"{obj['kind']} {name_of(obj)} is cluster-wide, so its name must hold PLAY")
            if obj["kind"] == "Node":
                self.venue.kubelet.register(obj)
                self._made.append(obj)
                continue
            stored = self._retried(lambda obj=obj: self.admin.create(obj, self.id)).check()
            self._made.append(stored)
            if is_ready := _READY.get(kind_of(obj)):
                self.until(lambda s=stored, f=is_ready: f(self._mirrored(s)), f"{obj['kind']}'s status")
            if dig(obj, "status", "state") == "Closed":
                self._close_queue(stored)

    def submit(self, *objects):
        """As a person. A refusal ends the play."""
        for obj in map(self._own, objects):
            obj["metadata"]["namespace"] = self.id
            self._made.append(self._ask("CREATE", obj, None, lambda obj=obj: self.admin.create(obj)))

    def edit(self, obj, changes):
        """A merge patch, as a person. With the manifest as `changes`, it is `kubectl apply`."""
        obj, changes = self._own(obj), self._own(changes)
        old = self.admin.get(obj, self.id).check()
        self._ask("UPDATE", merged(old, changes), old, lambda: self.admin.patch(old, changes))

    def replace(self, obj):
        """`kubectl replace`: the whole manifest again, without what was added to it since."""
        obj = self._own(obj)
        old = self.admin.get(obj, self.id).check()

        def send():
            current = self.admin.get(old).check()["metadata"]
            return self.admin.replace(
                merged(obj, {"metadata": {"resourceVersion": current["resourceVersion"]}}), self.id
            )

        self._ask("UPDATE", merged(obj, {"metadata": {"namespace": self.id}}), old, send)

    def delete(self, *objects):
        """Returns once they are terminating or gone."""
        for obj in map(self._own, objects):
            stored = self.admin.get(obj, self.id).check()
            self.admin.delete(stored).check()
            self.until(lambda stored=stored: self._is_leaving(stored), "a deletion")

    def finish(self, *pods, exit_code=0):
        for pod in pods:
            self._seen(self.venue.kubelet.end(pod, exit_code).check())

    def fail(self, *pods):
        self.finish(*pods, exit_code=1)

    def evict(self, pod):
        """By its kubelet."""
        self._seen(self.venue.kubelet.evict(pod).check())

    def outage(self, down=True):
        """gangkeeper stops answering, or with False starts again."""
        self.line.down = down

    def runs(self, pods=None, named=None):
        """Waits until the job is whole, or that many of its pods run, or of those `named`."""
        size = self.scenario.size if pods is None else pods
        self.until(lambda: sum(map(facts.has_started, self.pods(named))) >= size, f"{size} pods to run")
        if pods is None and self.first_seen is None:
            self.first_seen = self.made()

    def shows(self, pattern):
        """Waits until a line of `status()` matches."""
        self.until(lambda: self.status(pattern), f"the status {pattern!r}")

    def calm(self, seconds=CALM):
        """Waits until the pods have not changed for that long."""
        last, since = None, 0

        def is_calm():
            nonlocal last, since
            if (
                now := {(pod["metadata"]["uid"], pod["status"]["phase"]) for pod in self.find("Pod")}
            ) != last:
                last, since = now, time.monotonic()
            return time.monotonic() - since >= seconds

        self.until(is_calm, "the pods to stop changing")

    def is_waiting(self):
        """Asks `why` in the middle of a healthy wait. The scenario's `waits_for` has the right answer."""
        self.calm()
        self.why_waiting = ask_why(self)

    def note(self, **seen):
        """Facts from the middle of a play. `asks` can name them."""
        self.notes |= seen

    def until(self, condition, what):
        try:
            return wait_until(condition, what, self.venue.patience)
        except TimeoutError as error:
            self.venue.require_health()
            side = "with" if self.with_gangkeeper else "without"
            shown = "".join(f"\n    {line[:300]}" for line in self.status())
            raise Inconclusive(f"{self.id}, {side} gangkeeper, {error}. It shows:{shown}") from None

    def gangkeeper(self, *arguments):
        """Runs one of gangkeeper's commands against the live cluster."""
        command = [*FROM_SOURCE, *arguments, f"--kubeconfig={self.venue.plane.admin_kubeconfig}"]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    # What there is to see

    def find(self, kind):
        return [obj for obj in self.venue.mirror.objects(self.id) if kind in (obj["kind"], kind_of(obj))]

    def pods(self, named=None):
        """The job's, in order of name, without placeholders and terminating ones. Or any that are `named`."""
        pods = facts.real_pods(self.find("Pod"))
        return [pod for pod in pods if (named in name_of(pod) if named else not is_rival(pod))]

    def objects(self):
        own = [obj for obj in self.venue.mirror.objects(self.id) if not is_rival(obj)]
        pods = [obj for obj in own if obj["kind"] == "Pod"]
        return own + [obj for read in self.venue.outside_status for obj in read(pods)]

    def status(self, pattern=""):
        return [line for line in facts.status_lines(self.objects()) if re.search(pattern, line)]

    def outcome(self):
        return self.refusal[0] if self.refusal else facts.outcome_of(self.pods(), self.scenario.size)

    def made(self):
        groups = facts.group_facts(self.objects())
        ever = (change.obj for change in self.venue.mirror.history(self.id) if change.obj["kind"] == "Pod")
        placeholders = {name_of(pod): pod for pod in ever if facts.is_placeholder(pod) and not is_rival(pod)}
        found = {
            "pods": facts.pod_facts(self.pods(), groups),
            "placeholders": facts.pod_facts(placeholders.values(), groups),
            "groups": groups,
        }
        return {key: value for key, value in found.items() if value}

    # The course of a play

    def begin(self):
        """Returns once the job is whole or refused, or shows the status that the scenario calls stuck."""
        scenario = self.scenario
        server = self.venue.tap.gangkeeper(self._own(scenario.policy)) if self.with_gangkeeper else None
        self.admin.create(
            merged(ref("v1", "Namespace", self.id), {"metadata": self._own(scenario.namespace)})
        ).check()
        self.admin.apply(ref("v1", "ServiceAccount", "default", self.id)).check()
        if self._beside:
            self.given(*(obj for obj in scenario.cluster if not obj.get("globalDefault")))
        else:
            self.given(*scenario.nodes, *scenario.cluster)
        self.line = self.venue.tap.connect(self.id, server)
        try:
            if scenario.before:
                scenario.before(self)
            self.shared = self._shared_objects()
            self.submitted_at = self.venue.plane.revision()
            self.submit(*scenario.submissions)
            if scenario.then:
                scenario.then(self)
        except Stopped:
            return
        self.settle()

    def settle(self):
        def is_settled():
            return self.outcome() == "ran" or (self.scenario.stuck and self.status(self.scenario.stuck))

        while not self.refusal:
            self.until(is_settled, "the job to run or to show that it is stuck")
            self.calm()
            if is_settled():
                return

    def _own(self, document):
        document = renamed(document, PLAY, self.id)
        return (
            renamed(document, f'"pool": "{self.id}"', f'"pool": "{self._beside.id}"')
            if self._beside
            else document
        )

    def _ask(self, operation, obj, old, send):
        revision, earlier = self.venue.plane.revision(), len(self.line.reviews)
        response = self._retried(send)
        asked = [
            review
            for review in self.line.reviews[earlier:]
            if review.request["userInfo"]["username"] == PERSON
        ]
        # Today's registration may not send this kind, and a later one may.
        for phase in {"mutate", "validate"} - {review.phase for review in asked}:
            is_stored = response.ok and (phase == "validate" or not asked)
            seen = response.body if is_stored else asked[0].request["object"] if asked else obj
            request = {
                "operation": operation,
                "userInfo": {"username": PERSON},
                "object": seen,
                "oldObject": old,
            }
            unasked = Review(revision, phase, request, None if self.line.down else {"allowed": True})
            self.line.reviews.insert(earlier if phase == "mutate" else len(self.line.reviews), unasked)
        if not response.ok:
            denied = any(review.response and not review.response["allowed"] for review in asked)
            self.refusal = "denied" if denied else "refused", response.message
            raise Stopped
        return response.body

    def _retried(self, send):
        """A program's webhook may still be starting, and a replace may meet a controller's write."""

        def answered():
            response = send()
            return (
                None if re.search("failed calling webhook|has been modified", response.message) else response
            )

        return self.until(answered, "the programs' webhooks to answer")

    def _mirrored(self, obj):
        return next((each for each in self.find(obj["kind"]) if key_of(each) == key_of(obj)), None)

    def _seen(self, obj):
        def has_arrived():
            current = self._mirrored(obj)
            return not current or int(current["metadata"]["resourceVersion"]) >= int(
                obj["metadata"]["resourceVersion"]
            )

        self.until(has_arrived, "a change to be seen")

    def _is_leaving(self, obj):
        metadata = dig(self._mirrored(obj), "metadata", default={})
        return metadata.get("uid") != obj["metadata"]["uid"] or "deletionTimestamp" in metadata

    def _close_queue(self, queue):
        target = {
            "apiVersion": queue["apiVersion"],
            "kind": "Queue",
            "name": name_of(queue),
            "uid": queue["metadata"]["uid"],
        }
        command = ref("bus.volcano.sh/v1alpha1", "Command", f"close-{name_of(queue)}", "default")
        self.admin.create(command | {"action": "CloseQueue", "target": target}).check()
        self.until(lambda: dig(self._mirrored(queue), "status", "state") == "Closed", "the queue to close")

    def _shared_objects(self):
        namespaces = {"", *(program.namespace for program in self.scenario.programs)}
        return [
            obj
            for obj in self.venue.mirror.objects(SHARED)
            if obj["metadata"].get("namespace", "") in namespaces
            and obj["kind"] not in ("Namespace", "ServiceAccount", "Event")
            and (obj["kind"] != "ConfigMap" or name_of(obj) in SCHEDULER_CONFIGS)
        ]
