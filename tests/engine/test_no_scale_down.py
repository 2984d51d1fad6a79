"""The mutation that keeps an autoscaler from taking a running gang's node."""

import pytest

from tests.engine import jobs
from tests.engine.kinds import KINDS, name_of
from tests.engine.objects import changed, pod, template
from tests.engine.world import CONTROLLER, World

ON = {"mutations": {"no-scale-down": True}}
DO_NOT_DISRUPT, SAFE_TO_EVICT = (
    "karpenter.sh/do-not-disrupt",
    "cluster-autoscaler.kubernetes.io/safe-to-evict",
)
BOTH = {DO_NOT_DISRUPT: "true", SAFE_TO_EVICT: "false"}
SERVICES = ("RayCluster", "LeaderWorkerSet", "Deployment", "StatefulSet", "RayService")


def protection(world, made):
    stored = world.submit(made, CONTROLLER).stored
    assert world.submit(stored, CONTROLLER).patch == []
    annotations = stored["metadata"].get("annotations") or {}
    return {key: annotations[key] for key in BOTH if key in annotations}


@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_it_is_for_jobs_that_end(kind):
    *context, job = kind.make(template())
    *between, made = kind.descendants(job)
    assert protection(World(*context, job, *between), made) == {}
    expected = {} if kind.name in SERVICES else BOTH
    assert protection(World(*context, job, *between, policy=ON), made) == expected


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ({DO_NOT_DISRUPT: "4h"}, {DO_NOT_DISRUPT: "4h", SAFE_TO_EVICT: "false"}),
        ({SAFE_TO_EVICT: "false"}, BOTH),
        ({SAFE_TO_EVICT: "true"}, {SAFE_TO_EVICT: "true"}),
        ({DO_NOT_DISRUPT: "false"}, {DO_NOT_DISRUPT: "false"}),
    ],
    ids=str,
)
def test_what_its_author_wrote_wins(written, stored):
    job = jobs.volcano_job()
    assert protection(World(job, policy=ON), pod(owner=job, annotations=written)) == stored


@pytest.mark.parametrize(("restart", "stored"), [("Never", BOTH), ("OnFailure", BOTH), ("Always", {})])
def test_a_pod_with_no_job_that_can_be_read_goes_by_its_restart_policy(restart, stored):
    for made in (pod(), pod(owner=jobs.volcano_job())):
        assert protection(World(policy=ON), changed(made, {"spec": {"restartPolicy": restart}})) == stored


def test_a_placeholder_is_left_alone():
    job = jobs.batch_job()
    placeholder = pod(owner=job, annotations={"yunikorn.apache.org/placeholder": "true"})
    assert (
        protection(World(job, policy=ON), changed(placeholder, {"spec": {"schedulerName": "yunikorn"}})) == {}
    )
