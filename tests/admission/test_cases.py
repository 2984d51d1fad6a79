"""The acceptance cases, through a real API server with the shipped registration and RBAC, and in `check`."""

import re

import jsonpatch
import pytest
import yaml

from tests.engine.world import NAMESPACE, placed
from tests.harness.api import ref
from tests.harness.cases import (
    as_response,
    cluster_wide_objects,
    in_effect,
    run_case,
    seeded,
    submit,
    unmet_expectations,
    with_owner_uids,
)
from tests.offline.commands import check, pod_group, queue, volcano_job, write

# In files, a kind with no object at all is unknown, so nothing of that kind could be found missing.
BYSTANDERS = [
    pod_group("bystander") | {"metadata": {"name": "bystander", "namespace": "elsewhere"}},
    ref("kueue.x-k8s.io/v1beta2", "LocalQueue", "bystander", "elsewhere"),
]


@pytest.fixture(scope="module")
def cluster(new_cluster):
    """With no controllers, the objects stay as a case wrote them: a finished Job gets no pods."""
    return new_cluster(controllers=False)


def _check_applies(case):
    """`check` judges what a person creates."""
    return case.get("by") != "controller" and case.get("operation") != "UPDATE"


def _check_flags(case, namespace, folder):
    policy = folder / "policy.yaml"
    policy.write_text(yaml.safe_dump(case.get("policy", {})))
    return ["--namespace", namespace, "--config", policy]


def _check_reports(cluster, case, namespace, folder):
    """By where `check` got its context. Plain files can't say that an API group is absent."""
    contexts = {"check --cluster": ["--cluster", "--kubeconfig", cluster.plane.admin_kubeconfig]}
    if not case.get("absent"):
        objects = [*cluster_wide_objects(case), ref("v1", "Namespace", namespace), *BYSTANDERS]
        for obj in case.get("objects", []):
            uid = cluster.admin.get(obj, namespace).check()["metadata"]["uid"]
            objects.append(with_owner_uids(cluster.admin, obj, namespace))
            objects[-1]["metadata"]["uid"] = uid
        contexts["check --objects"] = ["--objects", write(folder / "objects.yaml", *objects)]
    submitted = with_owner_uids(cluster.admin, case["submit"], namespace)
    flags = _check_flags(case, namespace, folder)
    return {name: check(submitted, args=[*flags, *context]) for name, context in contexts.items()}


def _as_answer(report, unpatched):
    # A kind that gangkeeper doesn't judge has no result.
    [result] = report["results"] or [{"allowed": True, "findings": [], "patch": []}]
    assert report["exit"] == (0 if result["allowed"] else 1)
    findings = [(finding["mode"], finding["message"]) for finding in result["findings"]]
    return as_response(jsonpatch.apply_patch(unpatched, result["patch"]), result["allowed"], findings)


def _rules_named(response):
    return set(re.findall(r"\[([a-z]+(?:-[a-z]+)+)\] ", "\n".join([response.message, *response.warnings])))


def _play_in_check_alone(case, folder):
    assert _check_applies(case), "check judges only what a person creates"
    existing = map(placed, case.get("objects", []))
    objects = [*cluster_wide_objects(case), ref("v1", "Namespace", NAMESPACE), *BYSTANDERS, *existing]
    flags = [*_check_flags(case, NAMESPACE, folder), "--objects", write(folder / "objects.yaml", *objects)]
    submitted = placed(case["submit"])
    return _as_answer(check(submitted, args=flags), submitted)


def test_case(cluster, acceptance_case, tmp_path):
    case = acceptance_case
    if case.get("checkOnly"):
        assert unmet_expectations(case, _play_in_check_alone(case, tmp_path)) == []
        return
    with seeded(cluster, case) as namespace:
        # `check` prints a patch, and the expected fields include the API server's own defaults.
        without_us = submit(cluster, case, namespace, dry_run=True)
        unpatched = without_us.body if without_us.ok else case["submit"]
        with in_effect(cluster, case, namespace):
            reports = _check_reports(cluster, case, namespace, tmp_path) if _check_applies(case) else {}
            response = submit(cluster, case, namespace)

    answers = {"the API server": response} | {
        name: _as_answer(each, unpatched) for name, each in reports.items()
    }
    unmet = [
        f"{name}: {what}" for name, answer in answers.items() for what in unmet_expectations(case, answer)
    ]
    if unmet:
        pytest.fail("\n".join(unmet), pytrace=False)
    if reports:
        assert _rules_named(answers["check --cluster"]) == _rules_named(response)


@pytest.mark.parametrize(
    ("key", "value", "verdict"),
    [
        ("cluster", [queue("retired") | {"status": {"state": "Open"}}], {"allowed": True, "quiet": True}),
        ("policy", {"rules": {"queue-closed": "warn"}}, {"allowed": True, "rules": ["queue-closed"]}),
        ("absent", ["scheduling.volcano.sh"], {"allowed": True}),
    ],
    ids=["cluster", "policy", "absent"],
)
def test_a_cases_setting_holds_for_that_case_alone(cluster, key, value, verdict):
    denied = {"allowed": False, "rules": ["queue-closed"], "says": '"retired"'}
    plain = {"submit": volcano_job("job", queue="retired"), "expect": denied}
    with_setting = plain | {key: value, "expect": verdict}
    for case in (with_setting, plain):
        response = run_case(cluster, case)
        assert unmet_expectations(case, response) == []
    assert len(unmet_expectations({"expect": denied | {"says": ["retired", "never said"]}}, response)) == 1
