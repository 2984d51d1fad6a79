"""Runs `gangkeeper doctor`, and reads its report."""

import base64
import re

from tests.harness.api import ref
from tests.harness.registration import NAMESPACE, wait_for_configurations
from tests.install.deployed import (
    edit_webhooks,
)
from tests.offline import commands

RBAC = "rbac.authorization.k8s.io/v1"
DEPLOYMENT = ref("apps/v1", "Deployment", "gangkeeper", NAMESPACE)
WATCH_DEPLOYMENT = ref("apps/v1", "Deployment", "gangkeeper-watch", NAMESPACE)
SECRET = ref("v1", "Secret", "gangkeeper-tls", NAMESPACE)
POLICY = ref("v1", "ConfigMap", "gangkeeper-policy", NAMESPACE)
ROLE = ref(RBAC, "ClusterRole", "gangkeeper")
BINDING = ref(RBAC, "ClusterRoleBinding", "gangkeeper")
HOST = f"gangkeeper.{NAMESPACE}.svc"
CHECKS = ["registration", "replicas", "certificate", "dry run", "rbac", "policy"]
WATCH_CHECKS = ["watch", "watch lease", "watch rbac", "watch metrics"]


def set_ready(plane, count, **more):
    plane.admin.write_status(DEPLOYMENT, {"replicas": 2, "readyReplicas": count, **more}).check()


def encoded(pem):
    return base64.b64encode(pem).decode()


def set_clients(plane, change):
    edit_webhooks(plane, change)
    wait_for_configurations(plane)


def doctor(plane, *args, kubeconfig=None):
    return commands.run_json("doctor", "--kubeconfig", kubeconfig or plane.admin_kubeconfig, *args)


def said(report, state):
    """By check: the messages in that state, each followed by its fix."""
    results = {}
    for each in (each for each in report["checks"] if each["state"] == state):
        assert each["fix"] or state in ("ok", "unknown")
        results[each["check"]] = f"{results.get(each['check'], '')}{each['message']} {each['fix']}\n"
    return results


def assert_fails(report, **patterns):
    """Exactly these checks fail, each with a message and a fix that match."""
    failures = {check.replace(" ", "_"): text for check, text in said(report, "failed").items()}
    assert (report["exit"], report["inEffect"], failures.keys()) == (1, False, patterns.keys()), failures
    for check, pattern in patterns.items():
        assert re.search(pattern, failures[check]), failures[check]


def assert_healthy(report, has_watch=True):
    expected = CHECKS + (WATCH_CHECKS if has_watch else ["watch"])
    assert [(each["check"], each["state"]) for each in report["checks"]] == [
        (check, "ok") for check in expected
    ], report
    assert (report["exit"], report["inEffect"]) == (0, True)
