"""One `gangkeeper watch` on a real API server, with its shipped rights."""

import pytest

from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.watcher import Watcher, install_watch_rbac
from tests.observer.live import CANNOT_PULL, Team, furnish
from tests.offline.commands import run_json
from tests.why import scenes
from webhook.model.timestamps import read_time

GANGS, STUCK_SINCE = "gangkeeper_gangs", "gangkeeper_gang_stuck_since_seconds"
SELECTOR = '{"matchExpressions": [{"key": "left-out", "operator": "DoesNotExist"}]}'


@pytest.fixture(scope="module")
def plane(new_control_plane):
    return furnish(new_control_plane(crds=False, controllers=False, minimal_crds=True))


@pytest.fixture(scope="module")
def policy(tmp_path_factory):
    (file := tmp_path_factory.mktemp("watch") / "policy.yaml").write_text("defaultMode: enforce")
    return file


@pytest.fixture(scope="module")
def watcher(plane, policy):
    flags = "--settle=2", f"--namespace-selector={SELECTOR}", f"--config={policy}"
    with Watcher(install_watch_rbac(plane), *flags) as watcher:
        watcher.wait_until_reporting()
        yield watcher
        assert '"level":"error"' not in watcher.log()


def test_the_shipped_role_lets_it_see_every_kind(watcher):
    assert watcher.metrics("gangkeeper_watch_unseen") == []
    assert watcher.metric("gangkeeper_cache_state", kind="events", state="watching") == 1


def test_a_stuck_gang_is_told_what_why_says_and_then_that_it_has_recovered(plane, watcher):
    team = Team(plane)
    team.add_stuck_gang()
    event = team.wait_for("GangStuck")
    [why] = run_json("why", "train", "-n", team.name, f"--kubeconfig={plane.admin_kubeconfig}")["results"]
    assert event["message"] == f"[{why['cause']}] {why['message']} Its pods hold 3 cpu meanwhile."
    assert event["message"] in plane.kubectl("describe", "job", "train", "-n", team.name).stdout
    assert team.series(watcher, GANGS) == {(why["cause"], "default", "volcano", "stuck"): 1}
    assert team.series(watcher, STUCK_SINCE) == {
        (why["cause"], "Job", "train"): read_time(event, "firstTimestamp")
    }
    assert team.series(watcher, "gangkeeper_idle_resource") == {("cpu",): 3}
    assert team.series(watcher, "gangkeeper_idle_resource_seconds_total")["cpu",] > 0

    team.mend()
    team.wait_for("GangRecovered")
    assert [(each["type"], each["count"]) for each in team.events()] == [("Warning", 1), ("Normal", 1)]
    assert team.series(watcher, GANGS) == {("", "default", "volcano", "running"): 1}
    assert team.series(watcher, STUCK_SINCE) == team.series(watcher, "gangkeeper_idle_resource") == {}


def test_a_wait_becomes_a_warning_when_only_its_holder_changes(plane, watcher):
    team, other = Team(plane), Team(plane)
    *_, holder = other.add(scenes.gang("secret", 4, [team.node], waiting=0))
    team.add_gang("train", 2, waiting=2)
    assert "held by a job of another namespace (4 cpu)" in team.wait_for("GangWaiting")["message"]

    plane.admin.write_status(holder, CANNOT_PULL).check()
    message = team.wait_for("GangStuck")["message"]
    assert message.startswith("[room-never-freed]") and "[image-not-pulled]" in message
    assert "secret" not in message and other.name not in message
    assert "secret-0" in other.wait_for("GangStuck", "secret")["message"]


def test_an_answer_comes_due_with_no_change(plane, watcher):
    """A kubelet has ten seconds past a deletion's deadline to end the pod. There is no kubelet here."""
    team = Team(plane)
    *_, holder = team.add_gang("old", 4, placed=1)
    team.add_gang("train", 2, waiting=2)
    team.wait_for("GangWaiting")
    plane.admin.request("DELETE", plane.admin.path(holder), {"gracePeriodSeconds": 1}).check()
    assert "past the deadline of its deletion" in team.wait_for("GangStuck")["message"]


def test_modes_and_the_selector_decide_what_a_namespace_gets(plane, watcher):
    ignored, audited, left_out, told = Team(plane, "ignore"), Team(plane, "audit"), Team(plane), Team(plane)
    namespace = ref("v1", "Namespace", left_out.name)
    plane.admin.patch(namespace, {"metadata": {"labels": {"left-out": "yes"}}}).check()
    for team in (ignored, audited, left_out, told):
        team.add_stuck_gang()
    told.wait_for("GangStuck")
    wait_until(lambda: audited.series(watcher, STUCK_SINCE), "the audited gang's series")
    assert ignored.series(watcher, GANGS) == left_out.series(watcher, GANGS) == {}
    assert ignored.events() == audited.events() == left_out.events() == []

    for team, mode in ((ignored, None), (audited, None), (told, "ignore")):
        labels = {"gangkeeper.io/mode": mode}
        plane.admin.patch(ref("v1", "Namespace", team.name), {"metadata": {"labels": labels}}).check()
    ignored.wait_for("GangStuck")
    audited.wait_for("GangStuck")
    assert told.series(watcher, GANGS) == {}


def test_a_new_policy_takes_effect_with_no_change_in_the_cluster(plane, watcher, policy):
    policy.write_text("defaultMode: audit")
    wait_until(lambda: watcher.metric("gangkeeper_reloads_total", result="ok"), "the policy to be read")
    team = Team(plane)
    team.add_stuck_gang()
    wait_until(lambda: team.series(watcher, STUCK_SINCE), "its series")
    assert team.events() == []
    policy.write_text("defaultMode: enforce")
    team.wait_for("GangStuck")


def test_a_deleted_job_leaves_no_series(plane, watcher):
    team = Team(plane)
    objects = team.add_stuck_gang()
    wait_until(lambda: team.series(watcher, STUCK_SINCE), "its series")
    for obj in objects:
        plane.admin.delete(obj).check()
    wait_until(lambda: not team.series(watcher, GANGS), "the series to go")
    assert team.series(watcher, STUCK_SINCE) == {}
