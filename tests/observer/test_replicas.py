"""Two replicas, through a rolling update, a killed leader, an API server's restart, and lost rights."""

import signal
import threading
from contextlib import ExitStack, contextmanager

import pytest
import urllib3

from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.registration import NAMESPACE
from tests.harness.watcher import Watcher, install_watch_rbac
from tests.observer.live import TENANT_METRICS, Team, furnish
from webhook.registration import WATCH_NAME

STUCK_SINCE = "gangkeeper_gang_stuck_since_seconds"
LEASE = ref("coordination.k8s.io/v1", "Lease", WATCH_NAME, NAMESPACE)
ROLE = ref("rbac.authorization.k8s.io/v1", "ClusterRole", WATCH_NAME)


class Replicas(ExitStack):
    def __init__(self, plane):
        super().__init__()
        self.plane, self.kubeconfig, self.running = plane, install_watch_rbac(plane), []

    def add(self):
        self.running.append(self.enter_context(Watcher(self.kubeconfig, "--settle=2")))

    def reporting(self):
        return [each for each in list(self.running) if _has_series(each)]

    def leader(self):
        [leader] = wait_until(self.reporting, "a leader", timeout=120)
        return leader

    @contextmanager
    def never_doubled(self):
        """A replica that reports before and after another is seen to, reported at the same time."""
        stop, doubled = threading.Event(), []

        def scrape():
            while not stop.wait(0.2):
                if len(found := self.reporting()) > 1 and _has_series(found[0]):
                    doubled.append(found)

        scraper = threading.Thread(target=scrape)
        scraper.start()
        try:
            yield
        finally:
            stop.set()
            scraper.join()
        assert doubled == []


def _has_series(replica):
    try:
        return bool(replica.metrics(TENANT_METRICS))
    except urllib3.exceptions.HTTPError:
        return False


@pytest.fixture(scope="module")
def replicas(new_control_plane):
    with Replicas(furnish(new_control_plane(crds=False, controllers=False, minimal_crds=True))) as replicas:
        replicas.add()
        yield replicas


def _kill(replicas, leader):
    replicas.running.remove(leader)
    leader.kill()


def _terminate(replicas, leader):
    assert leader.stop() == 0
    replicas.running.remove(leader)
    holder = replicas.plane.admin.get(LEASE).check()["spec"]["holderIdentity"]
    assert not holder or holder not in leader.log()


def _restart_the_api_server(replicas, leader):
    replicas.plane.stop_api_server()
    wait_until(lambda: leader.metric("gangkeeper_watch_unseen", kind="pods") == 1, "the outage to show")
    wait_until(lambda: not replicas.reporting(), "the leader to step down")
    assert all(each.is_ready() for each in replicas.running)
    replicas.plane.start_api_server()


@pytest.mark.parametrize("mishap", [_terminate, _kill, _restart_the_api_server])
def test_nothing_is_repeated_stale_or_doubled(replicas, mishap):
    stays, recovers, breaks = (Team(replicas.plane) for _ in range(3))
    for team in (stays, recovers):
        team.add_stuck_gang()
    told, _ = (team.wait_for("GangStuck") for team in (stays, recovers))
    leader = replicas.leader()
    since = stays.series(leader, STUCK_SINCE)
    if len(replicas.running) < 2:
        replicas.add()

    with replicas.never_doubled():
        mishap(replicas, leader)
        recovers.mend()
        breaks.add_stuck_gang()
        leader = replicas.leader()
        assert stays.series(leader, STUCK_SINCE) == since != {}
        breaks.wait_for("GangStuck")
        recovers.wait_for("GangRecovered")
    assert stays.events() == [told]
    assert (recovers.reasons(), breaks.reasons()) == (["GangStuck", "GangRecovered"], ["GangStuck"])
    assert [len(team.series(leader, STUCK_SINCE)) for team in (stays, recovers, breaks)] == [1, 0, 1]
    assert sum(each.metric("gangkeeper_watch_leader") for each in replicas.running) == 1


def test_a_leader_that_was_frozen_reports_nothing_when_it_wakes(replicas):
    if len(replicas.running) < 2:
        replicas.add()
    frozen, team = replicas.leader(), Team(replicas.plane)
    replicas.running.remove(frozen)
    frozen.process.send_signal(signal.SIGSTOP)
    team.add_stuck_gang()
    told = team.wait_for("GangStuck")
    frozen.process.send_signal(signal.SIGCONT)
    assert not _has_series(frozen)
    wait_until(lambda: "no longer leading" in frozen.log(), "it to notice")
    assert frozen.stop() == 0
    assert team.events() == [told]


def test_it_says_what_it_may_not_read_and_raises_no_alarm_from_that(replicas):
    admin, needs_nodes, needs_its_job, sentinel = (
        replicas.plane.admin,
        *(Team(replicas.plane) for _ in range(3)),
    )
    for each in replicas.running:
        each.stop()
    replicas.running.clear()
    rules = admin.get(ROLE).check()["rules"]
    for rule in rules:
        rule["resources"] = [each for each in rule["resources"] if each not in ("nodes", "statefulsets")]
    admin.patch(ROLE, {"rules": rules}).check()

    needs_nodes.add_stuck_gang()
    needs_its_job.add_gang_that_cannot_pull(owner_kind="StatefulSet")
    sentinel.add_gang_that_cannot_pull(owner_kind="Job")
    replicas.add()
    leader = replicas.leader()
    unseen = {
        (each.labels["kind"], each.labels["state"]) for each in leader.metrics("gangkeeper_watch_unseen")
    }
    assert unseen == {("nodes", "forbidden"), ("statefulsets.apps", "forbidden")}
    sentinel.wait_for("GangStuck")
    assert needs_nodes.series(leader, "gangkeeper_gangs") == {("unknown", "default", "volcano", "unknown"): 1}
    assert needs_its_job.series(leader, "gangkeeper_gangs") == {}
    assert needs_nodes.events() == needs_its_job.events(None) == []
