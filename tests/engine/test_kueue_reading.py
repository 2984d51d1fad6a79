"""Which jobs Kueue takes, and what it counts for them."""

import pytest

from tests.engine import jobs
from tests.engine.nodes import GPU, asking, node, queue_of
from tests.engine.objects import KUEUE, LOCAL_QUEUE, WORKLOAD_CLASS, changed, resource, template
from tests.engine.world import submit

QUOTA, NOT_COVERED, IGNORED = "workload-exceeds-quota", "resource-not-covered", "scheduling-key-ignored"
QUEUED = {"labels": {LOCAL_QUEUE: "lq"}}
MISSING = {"labels": {LOCAL_QUEUE: "absent", WORKLOAD_CLASS: "absent"}}
FOUR_CPUS = queue_of({"standard": 4})


@pytest.mark.parametrize("make", [jobs.volcano_job, jobs.volcano_cron_job])
def test_a_label_on_a_kind_without_an_integration_is_only_pointed_out(make):
    job = make(**MISSING)
    if "jobTemplate" in job["spec"]:
        job = changed(job, {"spec": {"jobTemplate": {"metadata": MISSING}}})
    [finding] = submit(*FOUR_CPUS, job).findings
    assert (finding.rule, finding.mode) == (IGNORED, "warn")
    assert "Kueue has no integration for a Volcano Job" in finding.message


@pytest.mark.parametrize("make", [jobs.spark_application, jobs.scheduled_spark_application])
def test_a_kind_whose_integration_is_opt_in_is_never_denied_for_its_queue(make):
    outcome = submit(*FOUR_CPUS, make(pod=template(None), **MISSING))
    assert outcome.modes == {"queue-not-found": "warn", "priority-class-not-found": "warn"}
    assert all("assumes Kueue manages Spark jobs" in each.message for each in outcome.findings)


def test_a_kind_that_kueue_manages_is_denied():
    outcome = submit(*FOUR_CPUS, jobs.job_set(pod=template(None), **MISSING))
    assert outcome.modes == {"queue-not-found": "deny", "priority-class-not-found": "deny"}


def test_an_allow_list_holds_whether_or_not_the_integration_is_on():
    job = jobs.spark_application(pod=template(None), **QUEUED)
    outcome = submit(*FOUR_CPUS, job, policy={"namespaces": [{"selector": {}, "allowedQueues": ["other"]}]})
    assert outcome.modes["queue-not-allowed"] == "deny"


def _with_defaults(**request):
    return resource(
        "v1", "LimitRange", "sizes", {"limits": [{"type": "Container", "defaultRequest": request}]}
    )


@pytest.mark.parametrize("ranges", [[], [_with_defaults(cpu="100m")], [_with_defaults(memory="0")]])
@pytest.mark.parametrize("make", [jobs.batch_job, jobs.job_set, jobs.mpi_job])
@pytest.mark.parametrize(
    ("pod_level", "modes"),
    [
        ({"limits": {"cpu": "8"}}, {QUOTA: "warn"}),
        ({"limits": {"cpu": "8"}, "requests": {"cpu": "1"}}, {}),
        ({"limits": {"cpu": "1"}}, {}),
    ],
)
def test_a_pod_level_limit_is_a_templates_missing_request(make, pod_level, modes, ranges):
    job = make(2, template(None, cpu="1", resources=pod_level), **QUEUED)
    # The pods themselves get their containers' sum, so they fit this node.
    assert submit(node(cpu=4), *ranges, *FOUR_CPUS, job).modes == modes


@pytest.mark.parametrize(("cpu", "modes"), [("1", {}), ("5", {QUOTA: "warn"})])
def test_pods_that_kueue_takes_one_by_one_have_their_containers_sum(cpu, modes):
    pod = template(None, cpu=cpu, resources={"limits": {"cpu": "8"}})
    bare = resource("v1", "Pod", "pod", pod["spec"], **QUEUED)
    assert submit(*FOUR_CPUS, bare).modes == modes
    assert submit(*FOUR_CPUS, jobs.deployment(2, pod, **QUEUED)).modes == modes


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("nvidia.com/gpus", GPU),
        ("nvidia.com/GPU", GPU),
        ("nvdia.com/gpu", GPU),
        ("amd.com/gpu", None),
        ("nvidia.com/gpumem", None),
        ("nvidia.com/mig-2g.20gb", None),
        ("nvidia.com/vgpu", None),
    ],
)
def test_a_misspelled_resource_is_met_with_the_right_spelling(asked, meant):
    covered = [GPU, "nvidia.com/mig-1g.10gb"]
    flavors = [{"name": "standard", "resources": [{"name": name, "nominalQuota": 8} for name in covered]}]
    spec = {"namespaceSelector": {}, "resourceGroups": [{"coveredResources": covered, "flavors": flavors}]}
    queues = resource(KUEUE, "ClusterQueue", "cq", spec), FOUR_CPUS[1]
    job = jobs.batch_job(1, asking({asked: 1}, None), **QUEUED)
    findings = submit(node(more={"nvidia.com/vgpu": "4"}), *queues, job).findings
    [message] = (each.message for each in findings if each.rule == NOT_COVERED)
    assert message.endswith(f'Did you mean "{meant}"?' if meant else "or use another queue.")
