"""`why` on a real API server, as an admin and as a user who may read one namespace."""

import os
import pty
import subprocess

import pytest

from tests.conformance.documents import merged, renamed
from tests.harness import ROOT
from tests.harness.api import ref
from tests.harness.processes import wait_until
from tests.harness.webhook import FROM_SOURCE
from tests.offline.commands import run, run_json
from tests.why import scenes
from tests.why.seeding import seed_saved
from webhook.cluster.listed_view import ListedView, open_cluster
from webhook.config.catalog import POD

RBAC = "rbac.authorization.k8s.io"


@pytest.fixture(scope="module")
def plane(new_control_plane):
    """With no controllers, which would make pods of their own for these jobs."""
    plane = new_control_plane(controllers=False)
    waits, missing = (
        scenes.job(pod=scenes.in_volcano_group(cpu=2)),
        scenes.job("lost", pod=scenes.in_volcano_group("no")),
    )
    rival = scenes.job("rival", pods=1)
    theirs = renamed([rival, *scenes.pods_of(rival, node="node-1")], '"team"', '"others"')
    for name in ("team", "others"):
        plane.create_namespace(name)
    ours = [
        waits,
        scenes.volcano_group(),
        *scenes.pods_of(waits, said=scenes.NO_CPU),
        missing,
        *scenes.pods_of(missing),
    ]
    seed_saved(plane.admin, [scenes.node(), *ours, *theirs])
    return plane


@pytest.mark.parametrize("own", ["team", "others", "no,such=namespace"])
def test_no_pod_is_sent_twice_when_every_namespace_is_needed_after_ones_own(plane, own):
    received = []
    with open_cluster(str(plane.admin_kubeconfig)) as reader:
        view = ListedView(reader, (own,), every_pod=True, progress=lambda *each: received.append(each))
        view.records(POD, own)
        listed = sorted(each.meta.name for each in view.records(POD, ""))
    stored = plane.admin.request("GET", "/api/v1/pods").check()["items"]
    assert listed == sorted(each["metadata"]["name"] for each in stored)
    assert len(received) == len(listed) >= 5


def reader_of(plane, namespace, name, api_groups):
    account = ref("v1", "ServiceAccount", name, namespace)
    rules = [{"apiGroups": api_groups, "resources": ["*"], "verbs": ["get", "list"]}]
    binding = {
        "roleRef": {"apiGroup": RBAC, "kind": "Role", "name": name},
        "subjects": [{"kind": "ServiceAccount", "name": name, "namespace": namespace}],
    }
    for obj in (
        account,
        merged(ref(f"{RBAC}/v1", "Role", name, namespace), {"rules": rules}),
        merged(ref(f"{RBAC}/v1", "RoleBinding", name, namespace), binding),
    ):
        plane.admin.create(obj).check()
    token = plane.service_account_token(namespace, name)
    wait_until(lambda: plane.client(token).get(account).ok, "the role to take effect")
    return plane.kubeconfig(token)


@pytest.fixture(scope="module")
def member(plane):
    return reader_of(plane, "team", "member", ["*"])


def answers(report):
    return {each["name"]: (each["state"], each["cause"]) for each in report["results"]}


def test_an_admin_hears_who_holds_the_nodes_in_another_namespace(plane):
    report = run_json("why", "train", "-n", "team", "--kubeconfig", plane.admin_kubeconfig)
    assert answers(report) == {"train": ("waiting", "nodes-full")}
    assert "held by Job others/rival (1 cpu)" in report["results"][0]["message"]
    assert (report["unread"], report["exit"]) == ([], 0)


def test_the_table_covers_every_namespace(plane):
    report = run_json("why", "-A", "--kubeconfig", plane.admin_kubeconfig)
    assert list(answers(report).items()) == [
        ("lost", ("stuck", "group-not-found")),
        ("train", ("waiting", "nodes-full")),
    ]


def test_one_namespace_settles_what_it_can_and_the_rest_is_named(member):
    report = run_json("why", "-n", "team", "--kubeconfig", member)
    assert answers(report) == {"lost": ("stuck", "group-not-found"), "train": ("unknown", "unknown")}
    assert {"nodes", "queues.scheduling.volcano.sh"} <= set(report["unread"])
    shown = run("why", "train", "-n", "team", "--kubeconfig", member).stdout
    assert "Couldn't read: " in shown
    assert scenes.NO_CPU in shown


def test_a_user_who_may_not_look_is_not_told_that_there_is_nothing(member):
    everywhere = run("why", "-A", "--kubeconfig", member)
    assert (everywhere.exit_code, "pass --namespace" in everywhere.stderr) == (2, True)
    elsewhere = run("why", "rival", "-n", "others", "--kubeconfig", member)
    assert (elsewhere.exit_code, "couldn't be read" in elsewhere.stderr) == (2, True)


def test_a_terminal_sees_the_progress(plane):
    screen, terminal = pty.openpty()
    command = [*FROM_SOURCE, "why", "train", "-n", "team", f"--kubeconfig={plane.admin_kubeconfig}"]
    printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=terminal, check=True).stdout
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"Reading nodes: 1" in shown.read(4096)
    assert printed.startswith(b"Job team/train is waiting")


def test_workloads_that_can_not_be_read_are_not_taken_for_absent(plane):
    namespace = plane.create_namespace()
    jobs = scenes.queued_job("labelled"), scenes.job("unlabelled", spec={"suspend": True})
    seed_saved(plane.admin, renamed(list(jobs), '"namespace": "team"', f'"namespace": "{namespace}"'))
    try:
        blind = reader_of(plane, namespace, "blind", ["", "batch"])
        for name in ("labelled", "unlabelled"):
            report = run_json("why", name, "-n", namespace, "--kubeconfig", blind)
            assert answers(report) == {name: ("unknown", "unknown")}
            assert "Workload can't be read" in report["results"][0]["message"]
            assert "workloads.kueue.x-k8s.io" in report["unread"]
        seeing = run_json("why", "unlabelled", "-n", namespace, "--kubeconfig", plane.admin_kubeconfig)
        assert answers(seeing) == {"unlabelled": ("stuck", "job-suspended")}
    finally:
        for job in jobs:
            plane.admin.delete(ref("batch/v1", "Job", job["metadata"]["name"], namespace))
