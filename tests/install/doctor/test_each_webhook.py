"""`gangkeeper doctor` finds a fault in any one webhook, while the others work."""

import base64
from itertools import product

import pytest
import trustme

from tests.harness.processes import free_port
from tests.harness.registration import wait_for_configurations
from tests.install.deployed import (
    configurations,
)
from tests.install.doctor.support import assert_fails, doctor, encoded, said

TITLES = [
    *(f"{name}.gangkeeper.io (mutating)" for name in ("pods", "gangs", "repair", "restore")),
    *(f"{name}.gangkeeper.io (validating)" for name in ("pods", "groups", "jobs", "built-in-jobs")),
]


def edit_entries(plane, titles, change):
    for configuration, phase in zip(configurations(plane), ("mutating", "validating"), strict=True):
        for entry in list(configuration["webhooks"]):
            if f"{entry['name']} ({phase})" in titles:
                change(entry)
                if not entry:
                    configuration["webhooks"].remove(entry)
                plane.admin.patch(configuration, {"webhooks": configuration["webhooks"]}).check()
    wait_for_configurations(plane)


def blamed(report):
    failures = "".join(said(report, "failed").values())
    return {title for title in TITLES if f" {title}" in failures}


def set_service(**fields):
    return lambda entry: entry["clientConfig"]["service"].update(fields)


OTHER_ROUTE = {"/mutate": "/validate", "/validate": "/mutate"}
BREAKAGES = {
    "no caBundle": lambda entry: entry["clientConfig"].pop("caBundle"),
    "wrong caBundle": lambda entry: entry["clientConfig"].update(
        caBundle=encoded(trustme.CA().cert_pem.bytes())
    ),
    "path": set_service(path="/admit"),
    "other route": lambda entry: set_service(path=OTHER_ROUTE[entry["clientConfig"]["service"]["path"]])(
        entry
    ),
    "port": lambda entry: set_service(port=free_port())(entry),
    "service": set_service(name="absent"),
    "namespaceSelector": lambda entry: entry.update(namespaceSelector={"matchLabels": {"team": "a"}}),
    "objectSelector": lambda entry: entry.update(objectSelector={"matchLabels": {"team": "a"}}),
    "rules": lambda entry: [rule.update(operations=["DELETE"]) for rule in entry["rules"]],
    "review version": lambda entry: entry.update(admissionReviewVersions=["v1beta1"]),
    "removed": dict.clear,
}


# One webhook of each sort gets every breakage, and the others get the commonest.
@pytest.mark.parametrize(
    ("title", "breakage"),
    dict.fromkeys(
        [
            *product(TITLES, ["no caBundle", "port"]),
            *product(["jobs.gangkeeper.io (validating)", "restore.gangkeeper.io (mutating)"], BREAKAGES),
        ]
    ),
)
def test_one_broken_webhook_is_named(plane, title, breakage):
    edit_entries(plane, [title], BREAKAGES[breakage])
    report = doctor(plane)
    assert (report["exit"], blamed(report)) == (1, {title}), report["checks"]


@pytest.mark.parametrize("breakage", ["no caBundle", "other route", "objectSelector"])
def test_the_pods_webhooks_get_no_credit_for_the_others_answers(plane, breakage):
    titles = {title for title in TITLES if title.startswith("pods.")}
    edit_entries(plane, titles, BREAKAGES[breakage])
    report = doctor(plane)
    assert (report["exit"], blamed(report)) == (1, titles)


@pytest.mark.parametrize("phase", ["mutating", "validating"])
def test_a_call_that_fails_closed_is_blamed_on_the_right_one_of_two_namesakes(plane, phase):
    titles = {f"pods.gangkeeper.io ({phase})"}
    edit_entries(plane, TITLES, lambda entry: entry.update(failurePolicy="Fail"))
    edit_entries(plane, titles, BREAKAGES["port"])
    report = doctor(plane)
    assert_fails(report, dry_run="connection refused")
    assert blamed(report) == titles


@pytest.mark.parametrize("title", TITLES)
def test_conditions_that_skip_everything_never_pass(plane, title):
    edit_entries(
        plane, [title], lambda entry: entry.update(matchConditions=[{"name": "no", "expression": "false"}])
    )
    report = doctor(plane)
    sees_only_updates = title.startswith(("repair.", "restore."))
    assert report["exit"] == (2 if sees_only_updates else 1)
    assert title in said(report, "unknown" if sees_only_updates else "failed")["dry run"]


def test_harmless_differences_between_webhooks_are_no_failure(plane):
    def change(entry):
        bundle = base64.b64decode(entry["clientConfig"]["caBundle"]) + trustme.CA().cert_pem.bytes()
        entry["clientConfig"]["caBundle"] = encoded(bundle)
        entry["objectSelector"] = {"matchExpressions": [{"key": "skip", "operator": "DoesNotExist"}]}
        entry["timeoutSeconds"] = 9

    edit_entries(plane, ["restore.gangkeeper.io (mutating)", "jobs.gangkeeper.io (validating)"], change)
    report = doctor(plane)
    assert (report["exit"], list(said(report, "warning"))) == (0, ["registration"])
    assert "opt out with the label skip" in said(report, "warning")["registration"]
