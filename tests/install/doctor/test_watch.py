"""`gangkeeper doctor` on an install of `watch` alone, by Helm, in a namespace of the team's choosing."""

import json
import signal
import time

import pytest

from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.watcher import notices
from tests.install.deployed import watcher_as_deployed
from tests.install.doctor.support import RBAC, assert_fails, doctor, said
from tests.install.support import CHART, WATCH, WATCH_ONLY, output_of, pod_spec
from tests.offline import commands
from tests.why import scenes
from tests.why.seeding import seed_saved
from webhook.doctor import watch

HOME = "platform"
DEPLOYMENT = ref("apps/v1", "Deployment", WATCH, HOME)
LEASE = ref("coordination.k8s.io/v1", "Lease", WATCH, HOME)
VALUES = WATCH_ONLY | {
    "watch": {"settleSeconds": 1},
    "namespaces": {"exclude": ["sandbox"]},
    "policy": {"volcanoConfigMap": "batch/conf"},
}


@pytest.fixture(scope="module")
def running(tool, new_control_plane, tmp_path_factory):
    """It has every CRD, so that a right which the role lacks for any kind would show."""
    plane = new_control_plane(controllers=False, minimal_crds=True)
    for name in (HOME, "team", "sandbox"):
        plane.create_namespace(name)
    flags = (f"--kubeconfig={plane.admin_kubeconfig}", f"--namespace={HOME}", "--values=-")
    home = {"HOME": str(tmp_path_factory.mktemp("helm"))}
    output_of(tool("helm"), "install", "gangkeeper", CHART, *flags, input=json.dumps(VALUES), env=home)
    with watcher_as_deployed(plane, HOME) as watcher:
        watcher.wait_until_reporting()
        yield plane, watcher


@pytest.fixture
def plane(running):
    plane, _ = running
    set_ready(plane, 2)
    return plane


@pytest.fixture
def watcher(running):
    return running[1]


def set_ready(plane, count):
    plane.admin.write_status(DEPLOYMENT, {"replicas": 2, "readyReplicas": count}).check()


def test_with_the_shipped_role_and_arguments_it_sees_everything_and_tells(plane, watcher):
    lost = scenes.job(pod=scenes.in_volcano_group("absent"))
    for namespace in ("sandbox", "team"):
        objects = json.dumps([lost, *scenes.pods_of(lost)]).replace('"team"', json.dumps(namespace))
        seed_saved(plane.admin, json.loads(objects))
    [event] = wait_until(lambda: notices(plane.admin), "an Event")
    assert (event["metadata"]["namespace"], event["reason"]) == ("team", "GangStuck")
    assert watcher.metrics("gangkeeper_watch_unseen") == []
    assert {each.labels["namespace"] for each in watcher.metrics("gangkeeper_gangs")} == {"team"}

    # With its group the job is no longer stuck for that cause, and the Event is withdrawn by a patch.
    seed_saved(plane.admin, [scenes.obj(scenes.VOLCANO, "Queue", "default"), scenes.volcano_group("absent")])
    wait_until(lambda: watcher.metric("gangkeeper_watch_events_total", result="withdrawn"), "a withdrawal")
    assert watcher.metric("gangkeeper_watch_events_total", result="failed") == 0


def test_it_is_in_effect_without_the_webhook(plane):
    report = doctor(plane)
    checks = ["registration", "policy", "watch", "watch lease", "watch rbac", "watch metrics"]
    assert [(each["check"], each["state"]) for each in report["checks"]] == [(each, "ok") for each in checks]
    assert (report["exit"], report["inEffect"]) == (0, True)
    assert "The webhook isn't installed" in said(report, "ok")["registration"]
    assert [report["namespaces"][name] for name in ("default", "sandbox")] == ["enforce", "not covered"]
    shown = commands.run("doctor", "--kubeconfig", plane.admin_kubeconfig).stdout
    assert shown.endswith("\ngangkeeper watch is in effect.\n")


def test_the_commands_find_its_policy(plane):
    report = commands.run_json("why", "-n", "default", "--kubeconfig", plane.admin_kubeconfig)
    assert report["policy"]["name"] == f"{HOME}/gangkeeper-policy"


def test_a_wrong_clock_does_not_make_the_lease_look_stale(plane, monkeypatch):
    class AnHourAhead:
        time = staticmethod(lambda: time.time() + 3600)

    monkeypatch.setattr(watch, "time", AnHourAhead)
    assert doctor(plane)["exit"] == 0


def test_a_monitor_that_the_network_policy_shuts_out(plane, cleanup):
    monitor = ref("monitoring.coreos.com/v1", "PodMonitor", WATCH, HOME)
    cleanup.callback(plane.admin.delete, plane.admin.create(monitor).check())
    report = doctor(plane)
    assert "no such namespace" in said(report, "warning")["watch metrics"]
    assert report["exit"] == 0
    plane.create_namespace("monitoring")
    assert said(doctor(plane), "warning") == {}


@pytest.mark.parametrize(
    ("role", "group", "lacking"),
    [
        (ref(RBAC, "ClusterRole", WATCH), "kubeflow.org", "list, watch mpijobs.kubeflow.org"),
        (ref(RBAC, "Role", WATCH, HOME), "coordination.k8s.io", "create, get, update leases"),
    ],
)
def test_missing_rights(plane, watcher, cleanup, role, group, lacking):
    rules = plane.admin.get(role).check()["rules"]
    cleanup.callback(watcher.wait_until_reporting)
    cleanup.callback(plane.admin.patch, role, {"rules": rules})
    plane.admin.patch(role, {"rules": [rule for rule in rules if rule["apiGroups"] != [group]]}).check()
    failure = wait_until(lambda: said(doctor(plane), "failed").get("watch rbac"), "the role to take effect")
    assert f"may not {lacking}" in failure


def test_a_leader_that_hangs_and_then_pods_that_run_out_of_memory(plane, watcher):
    """It comes last, since it ends the process."""
    watcher.process.send_signal(signal.SIGSTOP)
    plane.admin.patch(LEASE, {"spec": {"renewTime": "2020-01-01T00:00:00.000000Z"}}).check()
    assert_fails(
        doctor(plane), watch_lease="has stopped renewing.*logs -l app.kubernetes.io/name=gangkeeper-watch"
    )
    watcher.kill()
    plane.admin.delete(LEASE).check()
    assert_fails(doctor(plane), watch_lease="No replica holds the Lease")

    set_ready(plane, 0)
    killed = {
        "name": "gangkeeper",
        "state": {"waiting": {"reason": "CrashLoopBackOff"}},
        "lastState": {"terminated": {"reason": "OOMKilled", "exitCode": 137}},
    }
    spec = pod_spec([plane.admin.get(DEPLOYMENT).check()], WATCH)
    pod = ref("v1", "Pod", "p", HOME) | {"spec": spec, "status": {"containerStatuses": [killed]}}
    pod["metadata"]["labels"] = {"app.kubernetes.io/name": WATCH}
    plane.admin.seed(pod)
    assert_fails(doctor(plane), watch="no ready replica.*CrashLoopBackOff.*higher memory limit")
    shown = commands.run("doctor", "--kubeconfig", plane.admin_kubeconfig).stdout
    assert shown.endswith("\ngangkeeper watch is not in effect.\n")

    plane.admin.delete(DEPLOYMENT).check()
    report = doctor(plane)
    assert_fails(report, registration="not installed")
    assert said(report, "ok") == {}
