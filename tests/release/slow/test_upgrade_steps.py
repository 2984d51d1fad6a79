"""The last release, with its own values, policy file and certificates, upgraded as the changelog says.

Until `route_to`, send nothing that reaches the webhook. tests/faults/test_upgrade.py upgrades under load.
"""

import json
import shutil
import sys

import pytest
import yaml

from tests.harness import ROOT, read_objects
from tests.harness.api import ref
from tests.harness.cluster import FAULTY_GROUP
from tests.harness.registration import NAMESPACE
from tests.harness.released import extract_release
from tests.install.deployed import route_to, run, server_as_deployed, watcher_as_deployed
from tests.install.doctor.support import assert_healthy, doctor
from tests.install.support import WATCH, certs, output_of, pod_spec
from tests.offline import commands
from tests.release.support import (
    PUBLISHED_IMAGE,
    assert_denies_a_faulty_group,
    make_dist,
    settle_at_once,
    team_with_a_stuck_gang,
)
from tests.release.version import VERSION, with_value
from webhook.cli.certs import APPLY

OLD_CLASS = ref("scheduling.k8s.io/v1", "PriorityClass", "gangkeeper")
HELP_URL = "https://wiki.example.com/gangs"
# Every key that the last release had.
POLICY = f"""
rules: {{queue-not-found: warn}}
mutations: {{scheduler-name: true}}
defaultMode: enforce
helpUrl: {HELP_URL}
controllerRequests: deny
kubeflowScheduler: volcano
schedulerNames: {{volcano: [volcano, volcano-gpu]}}
volcanoConfigMap: volcano-system/volcano-scheduler-configmap
nodes: fixed
operators: {{mpi-operator: volcano, spark-operator: none}}
namespaces:
- selector: {{matchLabels: {{team: research}}}}
  rules: {{pod-priority-below-group: ignore}}
  mutations: {{named-group: false}}
  defaultQueue: {{volcano: research-batch, kueue: team}}
  defaultPriorityClass: low
  allowedQueues: {{volcano: [research-*], kueue: [team]}}
  allowedPriorityClasses: [low, team-*]
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return extract_release(tmp_path_factory.mktemp("released"), "webhook", "manifests", "certs")


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    return make_dist(tmp_path_factory.mktemp("dist"))


def old_gangkeeper(released, *arguments):
    """`python -m` looks in the working directory first."""
    return output_of(sys.executable, "-m", "webhook", *arguments, cwd=released)


@pytest.fixture
def plane(new_plane):
    return new_plane()


@pytest.fixture
def team(plane):
    return team_with_a_stuck_gang(plane)


@pytest.fixture
def supply_old_certificates(plane, released, tmp_path):
    return lambda: run(plane, APPLY, old_gangkeeper(released, "certs", f"--dir={tmp_path / 'certs'}"))


def assert_is_upgraded(plane, team, tmp_path):
    for name in ("gangkeeper", WATCH):
        deployment = plane.admin.get(ref("apps/v1", "Deployment", name, NAMESPACE)).check()
        assert pod_spec([deployment], name)["containers"][0]["image"] == f"{PUBLISHED_IMAGE}:{VERSION}"
        # No kubelet is here to make its pods ready.
        ready = dict.fromkeys(("replicas", "readyReplicas"), deployment["spec"]["replicas"])
        plane.admin.write_status(deployment, ready).check()
    assert plane.admin.get(OLD_CLASS).status == 404

    settle_at_once(plane)
    with server_as_deployed(plane) as server, watcher_as_deployed(plane) as watcher:
        route_to(plane, server)
        assert_denies_a_faulty_group(plane)
        assert HELP_URL in plane.admin.create(FAULTY_GROUP, dry_run=True).message
        team.wait_for("GangStuck")
        watcher.wait_until_reporting()
        assert_healthy(doctor(plane))

    # The old folder renews under the old CA.
    old_ca = (tmp_path / "certs" / "ca.crt").read_text()
    run(plane, APPLY, certs(tmp_path / "certs", "--renew"))
    assert (tmp_path / "certs" / "ca.crt").read_text() == old_ca
    with server_as_deployed(plane) as server:
        route_to(plane, server)
        assert_denies_a_faulty_group(plane)


@pytest.mark.parametrize("how", ["--reuse-values", "--values=-"])
def test_with_helm(how, plane, team, released, dist, tool, supply_old_certificates, tmp_path):
    """The values are a whole copy of the old values.yaml, edited, and they pin the old image."""
    [values] = read_objects(released / "manifests" / "helm" / "values.yaml")
    values["image"] |= {"repository": "registry.example.com/own-build", "tag": "0.1.0"}
    values["tls"]["existingSecret"] = "gangkeeper-tls"
    values |= {"replicas": 3, "failurePolicy": "Fail", "policy": yaml.safe_load(POLICY)}

    def helm(*arguments):
        command = (tool("helm"), f"--kubeconfig={plane.admin_kubeconfig}", f"--namespace={NAMESPACE}")
        return output_of(*command, *arguments, input=json.dumps(values), env={"HOME": str(tmp_path)})

    helm("install", "gangkeeper", released / "manifests" / "helm", "--create-namespace", "--values=-")
    supply_old_certificates()
    assert plane.admin.get(OLD_CLASS).ok

    image = (f"--set=image.repository={PUBLISHED_IMAGE}", "--set=image.tag=")
    helm("upgrade", "gangkeeper", dist / f"gangkeeper-{VERSION}.tgz", how, *image)
    assert (
        plane.admin.get(ref("apps/v1", "Deployment", "gangkeeper", NAMESPACE)).body["spec"]["replicas"] == 3
    )
    assert_is_upgraded(plane, team, tmp_path)


def test_with_kustomize(plane, team, released, supply_old_certificates, tmp_path):
    def apply(checkout, copy):
        manifests = shutil.copytree(checkout / "manifests", tmp_path / copy)
        (manifests / "base" / "policy.yaml").write_text(POLICY)
        overlay = manifests / "overlays" / "own-certs" / "kustomization.yaml"
        overlay.write_text(with_value(overlay, "newName: ", PUBLISHED_IMAGE))
        run(plane, f"kubectl apply --server-side -k {overlay.parent}")

    apply(released, "old")
    supply_old_certificates()

    apply(ROOT, "new")
    run(plane, "kubectl delete priorityclass gangkeeper")
    assert_is_upgraded(plane, team, tmp_path)


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_its_snapshots_still_open(form, plane, team, released, tmp_path):
    taken = old_gangkeeper(
        released, "snapshot", "-A", "--jobs", "-o", form, f"--kubeconfig={plane.admin_kubeconfig}"
    )
    (snapshot := tmp_path / f"snapshot.{form}").write_text(taken)
    (policy := tmp_path / "policy.yaml").write_text(POLICY)
    flags = ("-n", team.name, f"--config={policy}")

    [saved] = commands.run_json("why", "train", *flags, f"--objects={snapshot}")["results"]
    [live] = commands.run_json("why", "train", *flags, f"--kubeconfig={plane.admin_kubeconfig}")["results"]
    assert (saved["state"], saved["cause"]) == ("stuck", live["cause"])
    checked = commands.check(FAULTY_GROUP, args=(*flags, f"--objects={snapshot}"))
    assert commands.rules(checked) == ["priority-class-not-found"]
