"""A user who may read only their namespace gets the answer of a real `gangkeeper watch`, while it is true."""

import time
from datetime import datetime, timedelta

import pytest

from tests.conformance.documents import renamed
from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.watcher import Watcher, install_watch_rbac, notices
from tests.offline.commands import run, run_json
from tests.why import scenes
from tests.why.seeding import seed_saved
from tests.why.test_live_cluster import reader_of
from webhook.model.timestamps import read_time

JOBS = ("waits", "huge", "expired", "withdrawn", "replaced", "edited", "new-pod", "groupless")


@pytest.fixture(scope="module")
def plane(new_control_plane):
    """`watch` has told of every job, and has then stopped, so that no test's change reaches an Event."""
    plane = new_control_plane(crds=False, controllers=False)
    plane.install_crds("podgroups.scheduling.volcano.sh", "queues.scheduling.volcano.sh")
    for name in ("team", "others"):
        plane.create_namespace(name)
    theirs = renamed(scenes.running("rival", 4, "node-1"), '"team"', '"others"')
    ours = [obj for name in JOBS for obj in scenes.gang(name, cpu=2 if name == "waits" else 64)]
    queue = scenes.obj(scenes.VOLCANO, "Queue", "default", status={"state": "Open"})
    seed_saved(plane.admin, [scenes.node(), queue, *theirs, *ours])
    with Watcher(install_watch_rbac(plane), "--settle=1"):
        wait_until(lambda: len(notices(plane.admin, "team")) == len(JOBS), "an Event for each job")
    last = max(read_time(each, "lastTimestamp") for each in notices(plane.admin, "team"))
    wait_until(lambda: time.time() > last + 1, "the next second, in which a change counts as later")
    return plane


@pytest.fixture(scope="module")
def member(plane):
    return "-n", "team", "--kubeconfig", reader_of(plane, "team", "member", ["*"])


def result(name, *args):
    report = run_json("why", name, *args)
    return report["results"][0] | {"exit": report["exit"]}


def job_ref(name):
    return ref("batch/v1", "Job", name, "team")


@pytest.mark.parametrize(("name", "reason", "code"), [("huge", "GangStuck", 1), ("waits", "GangWaiting", 0)])
def test_the_member_gets_the_admins_state_and_cause_marked_as_the_events(plane, member, name, reason, code):
    admins, members = (
        result(name, "-n", "team", "--kubeconfig", plane.admin_kubeconfig),
        result(name, *member),
    )
    [event] = notices(plane.admin, "team", name)
    assert (members["state"], members["cause"], members["exit"]) == (admins["state"], admins["cause"], code)
    assert members["message"] in event["message"]
    assert admins["fromEvent"] is None
    assert members["fromEvent"] == {
        "name": event["metadata"]["name"],
        "reason": reason,
        "time": event["lastTimestamp"],
    }
    shown = run("why", name, *member).stdout
    assert f"[{admins['cause']}] " in shown and f"This answer is from the job's {reason} Event" in shown
    assert "Couldn't read" not in shown and "rival" not in shown and "node-1" not in shown


def test_the_table_marks_such_answers(member):
    shown = run("why", *member, "--output=wide").stdout
    [row] = (line for line in shown.splitlines() if line.startswith("job.batch/waits"))
    assert row.split()[1:3] == ["waiting", "nodes-full*"]
    assert "* marks an answer from the Event" in shown


def withdraw(plane, name):
    [event] = notices(plane.admin, "team", name)
    changes = {"metadata": {"annotations": {"gangkeeper.io/withdrawn": "true"}}}
    plane.admin.patch(ref("v1", "Event", event["metadata"]["name"], "team"), changes).check()


def give_to_a_namesake(plane, name):
    """As if the Event were of an earlier job with this name. It is newer than anything of this one."""
    [event] = notices(plane.admin, "team", name)
    plane.admin.delete(ref("v1", "Event", event["metadata"]["name"], "team")).check()
    del event["metadata"]["resourceVersion"]
    event["involvedObject"]["uid"] = "of-an-earlier-job"
    plane.admin.create(event | {"apiVersion": "v1", "kind": "Event"}).check()


def edit(plane, name):
    plane.admin.patch(job_ref(name), {"spec": {"backoffLimit": 99}}).check()


def replace_a_pod(plane, name):
    job = plane.admin.get(job_ref(name)).check()
    plane.admin.delete(ref("v1", "Pod", f"{name}-0", "team")).check()
    [pod] = scenes.pods_of(job, 1, said=scenes.NO_CPU)
    seed_saved(plane.admin, [pod])


@pytest.mark.parametrize(
    ("name", "change"),
    [("withdrawn", withdraw), ("replaced", give_to_a_namesake), ("edited", edit), ("new-pod", replace_a_pod)],
)
def test_an_event_that_may_no_longer_be_true_is_not_used(plane, member, name, change):
    assert result(name, *member)["fromEvent"]
    change(plane, name)
    after = result(name, *member)
    assert (after["state"], after["fromEvent"]) == ("unknown", None)


def test_an_event_that_watch_has_stopped_refreshing_is_not_used(member, monkeypatch):
    assert result("expired", *member)["fromEvent"]

    class InFiftyMinutes(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(minutes=50)

    monkeypatch.setattr("webhook.cli.why.datetime", InFiftyMinutes)
    assert result("expired", *member)["fromEvent"] is None


def test_what_the_member_can_settle_is_their_own_answer(plane, member):
    plane.admin.delete(ref(scenes.VOLCANO, "PodGroup", "groupless-pg", "team")).check()
    own = result("groupless", *member)
    assert (own["cause"], own["fromEvent"]) == ("group-not-found", None)
