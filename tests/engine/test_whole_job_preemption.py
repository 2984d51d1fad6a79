import pytest

from tests.engine import jobs
from tests.engine.objects import PREEMPTION, changed, native_group
from tests.engine.world import World, submit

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
    assert submit(group).stored["spec"]["disruptionMode"] == whole
    fields = [{"fieldsV1": {"f:spec": {"f:disruptionMode": {}}}}]
    chosen = submit(changed(group, {"metadata": {"managedFields": fields}}))
    assert (chosen.patch, chosen.modes) == ([], {"preemption-annotation-ignored": "warn"})
