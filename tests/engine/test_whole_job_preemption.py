import pytest

from tests.engine import jobs
from tests.engine.objects import PREEMPTION, changed, native_group, pod_group, template, volcano_config
from tests.engine.world import World, submit
from tests.harness.crds import job_set_definition

ASKED = {PREEMPTION: "whole-job"}
ADDED = {"event": "PodEvicted", "action": "RestartJob"}
ON_FAILURE = {"event": "PodFailed", "action": "RestartJob"}
ON_COMPLETION = {"event": "TaskCompleted", "action": "CompleteJob"}


@pytest.mark.parametrize(
    ("spec", "policies", "retries"),
    [
        ({"maxRetry": 3}, [ADDED], 1000),
        ({}, [ADDED], 1000),
        ({"maxRetry": 5}, [ADDED], 5),
        ({"maxRetry": 3, "policies": [ON_COMPLETION]}, [ON_COMPLETION, ADDED], 1000),
        ({"maxRetry": 3, "policies": [ON_FAILURE]}, [ON_FAILURE, ADDED], 3),
    ],
)
def test_a_volcano_job_restarts_on_eviction(spec, policies, retries):
    stored = submit(jobs.volcano_job(annotations=ASKED, more=spec)).stored["spec"]
    assert (stored["policies"], stored["maxRetry"]) == (policies, retries)


@pytest.mark.parametrize("events", [{"event": "PodEvicted"}, {"event": "*"}, {"events": ["PodFailed", "*"]}])
def test_a_policy_of_its_own_wins(events):
    job = jobs.volcano_job(annotations=ASKED, more={"policies": [events | {"action": "AbortJob"}]})
    assert submit(job).patch == []


def test_only_on_request_and_on_create():
    assert submit(jobs.volcano_job()).patch == []
    assert World().update(jobs.volcano_job(), {"metadata": {"annotations": ASKED}}).patch == []


@pytest.mark.parametrize(
    ("version", "default", "whole"),
    [("v1alpha2", "Pod", "PodGroup"), ("v1beta1", {"single": {}}, {"all": {}})],
)
def test_a_native_group_is_disrupted_whole_unless_its_author_chose(version, default, whole):
    group = native_group(version, annotations=ASKED, disruptionMode=default)

    def sent_by(operation):
        fields = [{"operation": operation, "fieldsV1": {"f:spec": {"f:disruptionMode": {}}}}]
        return submit(changed(group, {"metadata": {"managedFields": fields}}))

    # An ordinary create lists the API server's defaults too.
    assert sent_by("Update").stored["spec"]["disruptionMode"] == whole
    chosen = sent_by("Apply")
    assert (chosen.patch, chosen.modes) == ([], {"preemption-annotation-ignored": "warn"})


@pytest.mark.parametrize(("version", "whole"), [("v1alpha2", "PodGroup"), ("v1beta1", {"all": {}})])
def test_a_native_group_that_is_disrupted_whole_already_is_left_alone(version, whole):
    outcome = submit(native_group(version, annotations=ASKED, disruptionMode=whole))
    assert (outcome.patch, outcome.findings) == ([], [])


DISRUPTED = [{"type": "DisruptionTarget", "status": "True"}]
FAIL_JOB = {"action": "FailJob", "onPodConditions": DISRUPTED}
ON_A_BUG = {"action": "FailJob", "onExitCodes": {"operator": "In", "values": [42]}}
FAIL_JOB_SET = {"name": "bug", "action": "FailJobSet", "onJobFailureReasons": ["PodFailurePolicy"]}
EVICTING = volcano_config("preempt", ["priority"], ["gang"])
CURRENT, OLD = job_set_definition("v0.10.0"), job_set_definition("v0.9.1")
IGNORED, PARTIAL = "preemption-annotation-ignored", "gang-partial-preemption"


def job_set(second=None, annotations=ASKED, **policy):
    """It has two Jobs, and `second` changes the spec of one."""
    children = [jobs.job_set()["spec"]["replicatedJobs"][0] | {"name": name} for name in ("a", "b")]
    children[1] = changed(children[1], {"template": {"spec": second or {}}})
    return jobs.job_set(children=children, annotations=annotations, more={"failurePolicy": policy or None})


def pod_rules(*rules):
    return {"podFailurePolicy": {"rules": list(rules)}}


def stored_pod_rules(stored):
    return [job["template"]["spec"]["podFailurePolicy"]["rules"] for job in stored["spec"]["replicatedJobs"]]


def test_a_job_set_restarts_for_free_only_when_a_pod_failure_rule_fails_a_job():
    outcome = submit(EVICTING, job_set(maxRestarts=2))
    assert (stored_pod_rules(outcome.stored), outcome.modes) == ([[FAIL_JOB], [FAIL_JOB]], {})
    assert outcome.stored["spec"]["failurePolicy"] == {
        "maxRestarts": 2,
        "rules": [
            {
                "name": "gangkeeperPreemption",
                "action": "RestartJobSetAndIgnoreMaxRestarts",
                "onJobFailureReasons": ["PodFailurePolicy"],
            }
        ],
    }


def test_a_job_sets_own_rules_keep_their_meaning():
    stored = submit(CURRENT, job_set(pod_rules(ON_A_BUG), rules=[FAIL_JOB_SET])).stored
    assert stored_pod_rules(stored) == [[FAIL_JOB], [FAIL_JOB, ON_A_BUG]]
    ours, theirs = stored["spec"]["failurePolicy"]["rules"]
    assert (ours["onJobFailureMessagePatterns"], theirs) == (
        ["has condition DisruptionTarget matching"],
        FAIL_JOB_SET,
    )
    # As a JobSet from before 0.10 stores it.
    del ours["onJobFailureMessagePatterns"]
    assert "without limit" in submit(stored).findings[0].message


@pytest.mark.parametrize(
    ("cluster", "unknown", "says"),
    [([OLD], (), "JobSet 0.10 or later"), ([CURRENT], ("CustomResourceDefinition",), "can't be read")],
)
def test_own_rules_rule_it_out_unless_job_set_is_known_to_tell_them_apart(cluster, unknown, says):
    world, job = World(*cluster, unknown=unknown), job_set(pod_rules(ON_A_BUG))
    for outcome in (world.submit(job), world.submit(jobs.wrapped(job))):
        assert (outcome.patch, outcome.modes) == ([], {IGNORED: "warn"})
        assert says in outcome.findings[0].message
    plain = world.submit(job_set(pod_rules(ON_A_BUG | {"action": "Ignore"})))
    assert (plain.stored["spec"]["failurePolicy"]["rules"][0]["name"], plain.modes) == (
        "gangkeeperPreemption",
        {},
    )


@pytest.mark.parametrize(
    ("job", "says"),
    [
        (
            job_set({"template": {"spec": {"restartPolicy": "OnFailure"}}}),
            "[1].template.spec.template.spec.restartPolicy). Set restartPolicy to Never.",
        ),
        (job_set({"template": {"spec": {"restartPolicy": None}}}), "defaults to OnFailure"),
        (job_set({"podReplacementPolicy": "TerminatingOrFailed"}), "podReplacementPolicy"),
        (job_set(pod_rules(*[ON_A_BUG] * 20)), "no room"),
        (job_set(pod_rules({"action": "Ignore", "onPodConditions": DISRUPTED})), "its own rule"),
        (job_set(pod_rules(FAIL_JOB)), "its own rule"),
        (job_set(restartStrategy="InPlaceRestart"), "restartStrategy"),
    ],
)
def test_a_job_set_that_cant_have_the_rules_gets_none_and_hears_why(job, says):
    outcome = submit(EVICTING, job)
    assert (outcome.patch, outcome.modes) == ([], {IGNORED: "warn", PARTIAL: "warn"})
    assert says in next(each.message for each in outcome.findings if each.rule == IGNORED)


@pytest.mark.parametrize(("action", "modes"), [("RestartJobSet", {}), ("RestartJob", {PARTIAL: "warn"})])
def test_a_job_set_may_handle_disruption_by_itself(action, modes):
    child = changed(jobs.job_set()["spec"]["replicatedJobs"][0], {"template": {"spec": pod_rules(FAIL_JOB)}})
    policy = {"failurePolicy": {"rules": [{"name": "own", "action": action}]}}
    assert submit(EVICTING, jobs.job_set(children=[child], more=policy)).modes == modes


def test_a_job_set_that_may_lose_some_pods_is_told_of_the_annotation():
    message = submit(EVICTING, jobs.job_set(pod=template())).findings[0].message
    assert message.endswith(f"{PREEMPTION}: whole-job. It needs Volcano 1.13.")


@pytest.mark.parametrize("kept", [(), ("replicatedJobs",), ("failurePolicy",)])
@pytest.mark.parametrize("manifest", [job_set(), job_set(pod_rules(ON_A_BUG), rules=[FAIL_JOB_SET])])
def test_a_job_sets_rules_come_back_whichever_an_update_drops(manifest, kept):
    stored = submit(CURRENT, manifest).stored
    again = manifest | {"spec": manifest["spec"] | {key: stored["spec"][key] for key in kept}}
    assert World().submit(again, old=stored).stored["spec"] == stored["spec"]


def test_a_job_set_gets_no_rules_later():
    assert World().update(job_set(annotations=None), {"metadata": {"annotations": ASKED}}).patch == []


def test_partial_preemption_is_reported_on_a_job_and_not_again_on_its_group():
    job = jobs.mpi_job(priority_class="low")
    assert PARTIAL in submit(EVICTING, job).modes
    assert PARTIAL not in submit(EVICTING, job, pod_group(owner=job, priorityClassName="low")).modes
