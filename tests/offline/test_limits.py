"""Past any of the engine's limits, `check` gives the webhook's answer."""

import json

import pytest

from tests.engine import heavy, jobs
from tests.engine.test_limits import PAST_A_LIMIT, TOO_LARGE
from tests.engine.world import submit
from tests.offline.commands import rules, run_json
from webhook.admission.limits import MAX_PARTS, MAX_ROLES

LARGE = {limit: (build, most + 1) for limit, (build, most, _) in PAST_A_LIMIT.items()} | {
    "parts": (lambda size: jobs.wrapped(*(jobs.batch_job(name=f"j{n}") for n in range(size))), MAX_PARTS + 1),
    "roles in a wrapper": (lambda size: jobs.wrapped(heavy.job_with_tasks(size)), MAX_ROLES + 1),
}


def checked(obj, *args):
    return run_json("check", "-", *args, stdin=json.dumps(obj))


@pytest.mark.parametrize("limit", LARGE)
def test_the_findings_are_the_webhooks(limit):
    build, size = LARGE[limit]
    [result] = checked(build(size), "--explain")["results"]
    [finding] = submit(build(size)).findings
    assert [(each["rule"], each["message"]) for each in result["findings"]] == [(TOO_LARGE, finding.message)]
    assert (result["allowed"], result["patch"]) == (True, [])


@pytest.mark.parametrize(("roles", "exit_code"), [(MAX_ROLES, 1), (300, 0)])
def test_a_fault_is_denied_only_within_the_limit(roles, exit_code):
    job = heavy.job_with_tasks(roles)
    job["spec"]["minAvailable"] = 100_000
    assert checked(job)["exit"] == exit_code


def test_the_allow_lists_still_hold(tmp_path):
    (policy := tmp_path / "policy.yaml").write_text("namespaces: [{selector: {}, allowedQueues: [small]}]")
    job = heavy.job_with_tasks(300)
    job["spec"]["queue"] = "large"
    assert set(rules(checked(job, "--config", policy))) == {"queue-not-allowed", TOO_LARGE}
