"""What newer releases of KAI, KubeRay and Kubernetes create must raise no false alarm."""

import pytest

from tests.engine import jobs
from tests.engine.kai import BATCH_MINIMUM, kai_group, kai_queue, on_kai
from tests.engine.objects import (
    GROUP_NAME,
    MIN_MEMBER,
    changed,
    native_group,
    pod,
    pod_group,
    resource,
    template,
)
from tests.engine.world import CONTROLLER, World, submit

GANG = {"ray.io/gang-scheduling-enabled": "true"}
LINKED = {"schedulingGroup": {"podGroupName": "pg"}}


def test_kai_may_have_a_group_with_no_minimum():
    assert submit(kai_queue(), kai_group(minimum=0)).modes == {}


@pytest.mark.parametrize(("make", "is_allowed_later"), [(jobs.batch_job, True), (jobs.job_set, False)])
def test_a_warning_of_a_minimum_of_zero_on_kai_names_the_release(make, is_allowed_later):
    [finding] = submit(kai_queue(), on_kai(make, annotations={BATCH_MINIMUM: "0"})).findings
    assert (finding.rule, finding.mode) == ("group-never-forms", "warn")
    assert ("after KAI 0.17" in finding.message) is is_allowed_later


def test_no_message_names_the_namespace_that_has_a_kai_groups_name():
    theirs = changed(kai_group(), {"metadata": {"namespace": "secret"}})
    [finding] = submit(kai_queue(), theirs, kai_group()).findings
    assert finding.rule == "group-name-not-unique"
    assert "secret" not in finding.message
    assert submit(kai_queue(), kai_group(), kai_group()).modes == {}


def _kuberay(gates):
    operator = template(None, containers=[{"name": "operator", "args": [f"--feature-gates={gates}"]}])
    labels = {"app.kubernetes.io/name": "kuberay"}
    return resource("apps/v1", "Deployment", "kuberay", {"template": operator}, labels=labels)


@pytest.mark.parametrize(
    ("gates", "modes"),
    [
        ("KubernetesWAS=true", {}),
        ("RayCronJob=true,KubernetesWAS=True", {}),
        ("KubernetesWAS=false", {"operator-gang-disabled": "warn"}),
    ],
)
def test_a_ray_cluster_may_get_a_native_gang(gates, modes):
    cluster = jobs.ray_cluster(pod=template(None), queue=None, labels=GANG)
    assert submit(_kuberay(gates), cluster, absent=["scheduling.x-k8s.io"]).modes == modes


@pytest.mark.parametrize("priority_class", [None, "high"])
@pytest.mark.parametrize("make", [jobs.ray_cluster, jobs.batch_job])
def test_the_native_group_and_pods_that_a_controller_makes(make, priority_class):
    job = make(pod=template(None, priority_class), labels=GANG)
    job = changed(job, {"metadata": {"annotations": {MIN_MEMBER: None}}})
    group = native_group("v1alpha2", owner=job)
    member = pod(owner=job, scheduler=None, priority_class=priority_class, **LINKED)
    world = World(job, group)
    for made in (group, member):
        outcome = world.submit(made, CONTROLLER)
        assert (outcome.modes, outcome.annotation(GROUP_NAME)) == ({}, None)


@pytest.mark.parametrize("version", ["v1alpha2", "v1beta1"])
def test_the_link_that_the_job_controller_adds_changes_nothing_on_another_scheduler(version):
    """With `WorkloadWithJob`, it links the pods of an Indexed Job whatever their scheduler."""
    job = jobs.batch_job(annotations={GROUP_NAME: "named"})
    world = World(job, native_group(version, owner=job), pod_group("named", queue="default"))
    for options in ({}, {"priority_class": "high"}):
        plain, linked = (world.submit(pod(owner=job, **options, **link), CONTROLLER) for link in ({}, LINKED))
        assert (linked.modes, linked.annotation(GROUP_NAME)) == (plain.modes, "named")


def test_a_link_that_the_author_wrote_for_another_scheduler_is_still_reported():
    for written in (jobs.batch_job(pod=template(**LINKED)), pod(**LINKED)):
        assert submit(native_group("v1alpha2"), written).modes == {"scheduler-mismatch": "warn"}


def test_a_run_of_a_ray_cron_job_is_judged_as_a_job_and_never_denied():
    schedule = resource("ray.io/v1", "RayCronJob", "nightly", {})
    for priority_class, modes in (("high", {}), ("hihg", {"priority-class-not-found": "warn"})):
        run = jobs.ray_job(pod=template(None, priority_class), owner=schedule)
        assert submit(run, user=CONTROLLER).modes == modes
