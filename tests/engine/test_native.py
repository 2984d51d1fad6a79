"""Kubernetes' own gang API, where the conformance run doesn't reach: near misses, 1.37 and KubeRay."""

import json

import pytest

from tests.engine import jobs
from tests.engine.objects import (
    GROUP_NAME,
    MIN_MEMBER,
    PREEMPTION,
    changed,
    native_group,
    pod,
    pod_group,
    resource,
    template,
)
from tests.engine.world import CONTROLLER, World, submit

LINKED = {"schedulingGroup": {"podGroupName": "pg"}}
GANG_LABEL = "ray.io/gang-scheduling-enabled"
RAY_IS_NATIVE = {"operators": {"kuberay": "native"}}
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def indexed_job(priority_class=None, scheduler=None, **spec):
    job = jobs.batch_job(pod=template(scheduler, priority_class))
    return changed(
        job,
        {
            "metadata": {"annotations": {MIN_MEMBER: None, "gangkeeper.io/note": "judged"}},
            "spec": {"completionMode": "Indexed", "parallelism": 3, "completions": 3} | spec,
        },
    )


def group_of(job, version="v1alpha2", **spec):
    """As the API server passes on the group that a controller creates."""
    link = {"workload": {"workloadName": "made", "podGroupTemplateName": "all"}}
    return native_group(version, owner=job, **{"priority": 0, "podGroupTemplateRef": link} | spec)


def class_of_group(job, *objects, policy=None, **spec):
    stored = World(job, *objects, policy=policy).submit(group_of(job, **spec), CONTROLLER).stored["spec"]
    return stored.get("priorityClassName"), stored.get("priority")


def test_a_jobs_own_group_gets_the_class_of_its_pods():
    assert class_of_group(indexed_job("high")) == ("high", 1000)
    assert class_of_group(indexed_job()) == (None, 0)
    assert class_of_group(indexed_job("high", "volcano")) == (None, 0)
    assert class_of_group(indexed_job("high"), policy={"mutations": {"group-priority": False}}) == (None, 0)
    assert class_of_group(indexed_job("high"), priority=None) == (None, None)


def test_a_class_that_the_groups_author_wrote_stays():
    job = indexed_job("high")
    written = {
        "managedFields": [{"operation": "Update", "fieldsV1": {"f:spec": {"f:priorityClassName": {}}}}]
    }
    group = group_of(job, priorityClassName="low", priority=10)
    assert submit(job, group, user=CONTROLLER).priority_class == "high"
    assert submit(job, changed(group, {"metadata": written}), user=CONTROLLER).priority_class == "low"


def test_a_group_of_several_roles_gets_the_lowest_of_their_classes():
    cluster = jobs.ray_cluster(pod=template(None, "high"))
    assert class_of_group(cluster) == ("high", 1000)
    low_head = {"spec": {"headGroupSpec": {"template": {"spec": {"priorityClassName": "low"}}}}}
    assert class_of_group(changed(cluster, low_head)) == ("low", 10)


def quota_for(scope, operator, *values):
    selector = {"matchExpressions": [{"scopeName": scope, "operator": operator, "values": list(values)}]}
    return resource("v1", "ResourceQuota", "quota", {"hard": {"pods": "100"}, "scopeSelector": selector})


@pytest.mark.parametrize(
    ("own_class", "quota", "is_given"),
    [
        (None, quota_for("PriorityClass", "In", "high"), False),
        (None, quota_for("PriorityClass", "Exists"), False),
        ("high", quota_for("PriorityClass", "In", "high"), True),
        (None, quota_for("PriorityClass", "In", "low"), True),
        (None, quota_for("PriorityClass", "NotIn", "low"), True),
        (None, quota_for("NotTerminating", "Exists"), True),
    ],
)
def test_a_group_gets_its_jobs_class_only_if_every_pod_will(own_class, quota, is_given):
    cluster = jobs.ray_cluster(pod=template(None, own_class), labels={"ray.io/priority-class-name": "high"})
    outcome = submit(cluster, quota, group_of(cluster), user=CONTROLLER)
    expected = ("high", {}) if is_given else (None, {"priority-class-withheld": "warn"})
    assert (outcome.priority_class, outcome.modes) == expected


@pytest.mark.parametrize(
    ("job", "minimum"),
    [
        (indexed_job(), 3),
        (indexed_job(completionMode="NonIndexed"), None),
        (indexed_job(completions=4), None),
        (indexed_job(parallelism=1, completions=1), None),
    ],
)
def test_which_jobs_are_foreseen_to_become_gangs(job, minimum):
    earlier = group_of(changed(indexed_job(), {"metadata": {"name": "earlier"}}))
    group = World(earlier).explain(job).group
    assert (group and group.minimum) == minimum
    assert World().explain(job).group is None


@pytest.mark.parametrize(
    ("group", "modes"),
    [
        (native_group("v1alpha2", priority=0), {"priority-mismatch": "warn"}),
        (native_group("v1alpha2", priorityClassName="high", priority=1000), {}),
        (native_group("v1alpha2"), {}),
        (native_group("v1beta1"), {"priority-mismatch": "warn"}),
    ],
)
def test_pods_above_their_group_are_warned_of_and_never_denied(group, modes):
    job = jobs.batch_job(pod=template(None, "high", **LINKED))
    assert submit(group, job, policy={"rules": {"priority-mismatch": "deny"}}).modes == modes


def test_a_pod_gets_its_jobs_class_where_groups_have_no_priority():
    cluster = jobs.ray_cluster(pod=template(None), labels={"ray.io/priority-class-name": "high"})
    member = pod(owner=cluster, scheduler=None, **LINKED)
    for priority, given in ((None, "high"), (0, None)):
        group = native_group("v1alpha2", priority=priority)
        assert submit(cluster, group, member, user=CONTROLLER).priority_class == given


def test_no_default_class_goes_to_a_job_that_asks_for_a_gang_in_its_spec():
    policy = {"namespaces": [{"selector": {}, "defaultPriorityClass": "low"}]}
    asking = indexed_job(scheduling={"schedulingPolicy": {"gang": {}}})
    assert submit(asking, policy=policy).patch == []
    assert submit(indexed_job(), policy=policy).patch != []


def test_a_mode_in_the_applied_manifest_is_the_authors_choice():
    for spec, mode in (({}, "PodGroup"), ({"disruptionMode": "Pod"}, "Pod")):
        annotations = {PREEMPTION: "whole-job", LAST_APPLIED: json.dumps({"spec": spec})}
        outcome = submit(native_group("v1alpha2", annotations=annotations, disruptionMode="Pod"))
        assert (outcome.stored["spec"]["disruptionMode"], bool(outcome.modes)) == (mode, mode == "Pod")


def test_a_second_job_in_a_group_has_to_name_the_same_scheduler():
    first = jobs.batch_job(2, template(None, **LINKED), name="first")
    for scheduler, modes in ((None, {}), ("second-profile", {"scheduler-mismatch": "warn"})):
        second = jobs.batch_job(2, template(scheduler, **LINKED))
        assert submit(native_group("v1alpha2", 4), first, second).modes == modes


def steps(prepare, workers):
    def role(name, pods, pod, **more):
        return {"name": name, "template": {"spec": {"parallelism": pods, "template": pod}}} | more

    after = [{"name": "prepare", "status": "Complete"}]
    roles = [role("prepare", 1, prepare), role("workers", 3, workers, dependsOn=after)]
    return resource("jobset.x-k8s.io/v1alpha2", "JobSet", "job", {"replicatedJobs": roles})


@pytest.mark.parametrize(
    ("member", "group"),
    [
        (
            lambda name: template(None, schedulingGroup={"podGroupName": name}),
            lambda **spec: native_group("v1alpha2", **spec),
        ),
        (
            lambda name: template(annotations={GROUP_NAME: name}),
            lambda **spec: pod_group("pg", queue="default", **spec),
        ),
    ],
    ids=["native", "volcano"],
)
@pytest.mark.parametrize(
    ("prepare_joins", "minimum", "rule"),
    [("other", 3, None), ("other", 4, "min-available-exceeds-replicas"), ("pg", 4, "min-available-deadlock")],
)
def test_an_owned_group_holds_only_the_roles_that_name_it(member, group, prepare_joins, minimum, rule):
    job = steps(member(prepare_joins), member("pg"))
    assert submit(job, group(minimum=minimum, owner=job)).modes == ({rule: "deny"} if rule else {})


@pytest.mark.parametrize(("version", "mode"), [("v1alpha2", "deny"), ("v1beta1", "warn")])
def test_what_rests_on_the_controllers_of_1_37_only_warns(version, mode):
    job = indexed_job()
    outcome = submit(job, native_group(version, minimum=4, owner=job))
    assert outcome.modes == {"min-available-exceeds-replicas": mode}


def ray_cluster(asks="true", **spec):
    return changed(
        jobs.ray_cluster(pod=template(None), queue=None, labels={GANG_LABEL: asks}), {"spec": spec}
    )


@pytest.mark.parametrize(
    ("cluster", "is_gang", "modes"),
    [
        (ray_cluster(), True, {}),
        (ray_cluster("True"), True, {}),
        (ray_cluster("false"), False, {}),
        (ray_cluster("yes"), False, {"scheduling-key-ignored": "warn"}),
        (ray_cluster(enableInTreeAutoscaling=True), False, {"scheduling-key-ignored": "warn"}),
    ],
)
def test_kuberay_in_its_native_mode(cluster, is_gang, modes):
    world = World(policy=RAY_IS_NATIVE)
    explained = world.explain(cluster)
    made = explained.group and (explained.scheduler, explained.group.minimum)
    assert (made, world.submit(cluster).modes) == (("native", 3) if is_gang else None, modes)


def test_kuberay_in_its_native_mode_needs_the_api_and_serves_no_other_scheduler():
    assert submit(ray_cluster(), policy=RAY_IS_NATIVE, absent=["scheduling.k8s.io"]).modes == {
        "scheduler-not-installed": "warn"
    }
    for_volcano = jobs.ray_cluster(pod=template(None))
    assert submit(for_volcano, policy=RAY_IS_NATIVE).modes == {"operator-gang-disabled": "warn"}


def test_a_ray_cron_job_is_judged_as_the_ray_job_that_it_makes():
    assert submit(jobs.ray_cron_job("high")).modes == {}
    denied = submit(jobs.ray_cron_job("hihg"))
    assert not denied.allowed
    assert all(each.field.startswith("spec.jobTemplate.rayClusterSpec.") for each in denied.findings)


@pytest.mark.parametrize("label", [GANG_LABEL, "volcano.sh/queue-name", "kueue.x-k8s.io/queue-name"])
def test_a_ray_cron_jobs_labels_reach_no_ray_job(label):
    assert submit(jobs.ray_cron_job(labels={label: "true"})).modes == {"scheduling-key-ignored": "warn"}


def test_a_ray_cron_job_has_no_place_for_a_default():
    entry = {"selector": {}, "defaultPriorityClass": "low", "defaultQueue": {"volcano": "default"}}
    policy = {"operators": {"kuberay": "volcano"}, "namespaces": [entry]}
    assert submit(jobs.ray_job(pod=template(None)), policy=policy).patch != []
    assert submit(jobs.ray_cron_job(), policy=policy).patch == []
