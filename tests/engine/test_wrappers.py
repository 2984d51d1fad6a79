"""What is particular to the kinds that contain others. test_every_kind.py takes them through the rules."""

import pytest

from tests.engine import heavy, jobs
from tests.engine.kinds import KINDS, name_of
from tests.engine.objects import (
    COSCHEDULING_GROUP,
    GROUP_NAME,
    LOCAL_QUEUE,
    PREEMPTION,
    QUEUE_NAME,
    WORKLOAD_CLASS,
    changed,
    coscheduling_group,
    local_queue,
    pod,
    pod_group,
    resource,
    template,
    volcano_config,
)
from tests.engine.world import CONTROLLER, World, submit
from webhook.admission.limits import MAX_PARTS, MAX_ROLES
from webhook.model.paths import edit_path, value_at

WRAPPERS = [kind for kind in KINDS if kind.inner]
QUEUED = {LOCAL_QUEUE: "lq"}
PLAIN = template(None)


def only_finding(*objects, **options):
    (finding,) = submit(*objects, **options).findings
    return finding


@pytest.mark.parametrize("kind", WRAPPERS, ids=name_of)
@pytest.mark.parametrize(
    "options", [{"queue": "wrong"}, {"priority_class": "wrong"}, {"pod": template(priority_class="wrong")}]
)
def test_a_finding_names_the_field_as_it_is_in_the_wrapper(kind, options):
    wrapper = kind.factory(**options)
    findings = submit(wrapper).findings
    assert findings
    for finding in findings:
        assert value_at(wrapper, edit_path(finding.field)) == "wrong"
        assert f" Field: {finding.field}. " in finding.message


def test_so_does_its_second_field_but_a_users_text_stays():
    ordered = jobs.stateful_set(more={"podManagementPolicy": None})
    fix = "spec.components[1].template.spec.podManagementPolicy). Set podManagementPolicy to Parallel."
    assert only_finding(jobs.wrapped(jobs.batch_job(), ordered)).message.endswith(fix)
    assert '"a spec.queue"' in only_finding(jobs.volcano_cron_job(queue="a spec.queue")).message


def test_a_wrapper_inside_an_app_wrapper():
    finding = only_finding(jobs.wrapped(jobs.volcano_cron_job(queue="retired")))
    assert finding.field == "spec.components[0].template.spec.jobTemplate.spec.queue"


@pytest.mark.parametrize("kind", WRAPPERS, ids=name_of)
def test_an_update_is_denied_only_for_a_fault_that_it_adds(kind):
    sound, faulty, larger = (
        kind.factory(queue=name, pods=pods) for name, pods in (("small", 3), ("retired", 3), ("retired", 4))
    )
    assert not World().submit(faulty, old=sound).allowed
    assert World().submit(larger, old=faulty).modes == {"queue-closed": "warn"}
    assert World().update(faulty, {"spec": {"suspend": True}}).modes == {}


def test_a_queue_that_pods_would_inherit_from_the_wrapper_is_judged_there():
    wrapper = jobs.wrapped(jobs.batch_job(), annotations={QUEUE_NAME: "retired"})
    finding = only_finding(wrapper)
    assert (finding.rule, finding.field) == ("queue-closed", f"metadata.annotations[{QUEUE_NAME}]")


def test_only_the_metadata_that_a_schedule_passes_on_counts():
    missing = {"metadata": {"labels": {LOCAL_QUEUE: "missing"}}}
    assert submit(changed(jobs.volcano_cron_job(), missing)).modes == {"scheduling-key-ignored": "warn"}
    assert submit(changed(jobs.scheduled_spark_application(), missing)).modes == {"queue-not-found": "warn"}
    asked = changed(jobs.volcano_cron_job(), {"metadata": {"annotations": {PREEMPTION: "whole-job"}}})
    assert only_finding(asked).message.endswith("move it to the metadata of a Volcano Job or JobSet inside.")


def test_each_run_is_injected_and_its_schedule_is_not():
    (kind,) = (each for each in WRAPPERS if each.name == "Volcano CronJob")
    schedule = kind.factory(
        pod=template(annotations={GROUP_NAME: "pg"}), annotations={PREEMPTION: "whole-job"}
    )
    cluster = [volcano_config("preempt", ["priority"], ["gang"]), pod_group()]
    outcome = submit(*cluster, schedule)
    assert (outcome.patch, outcome.modes) == ([], {})
    run = submit(*cluster, schedule, kind.descendants(schedule)[0], user=CONTROLLER)
    assert (run.annotation("gangkeeper.io/pod-group"), run.stored["spec"]["maxRetry"]) == ("pg", 1000)
    # That run is no rival of the template that it came from.
    edit = {"spec": {"jobTemplate": {"spec": {"minAvailable": 3}}}}
    assert World(*cluster, schedule, run.stored).update(schedule, edit).modes == {}


def test_a_run_does_not_take_its_schedules_name():
    assert submit(pod_group("job"), jobs.volcano_cron_job()).modes == {}
    assert submit(pod_group("job"), jobs.wrapped(jobs.volcano_job())).modes == {
        "group-name-collision": "deny"
    }


@pytest.mark.parametrize(("minimum", "modes"), [(6, {}), (7, {"group-larger-than-members": "warn"})])
def test_components_see_each_other(minimum, modes):
    member = template("scheduler-plugins-scheduler", labels={COSCHEDULING_GROUP: "pg"})
    members = [jobs.batch_job(pod=member, name=name) for name in ("one", "other")]
    assert submit(jobs.wrapped(coscheduling_group(minimum=minimum), *members)).modes == modes
    assert submit(jobs.wrapped(*members)).modes == {"group-not-found": "warn"}


def test_a_train_job_finds_the_runtime_beside_it():
    assert submit(jobs.wrapped(jobs.runtime(), jobs.train_job(queue="retired"))).modes == {
        "queue-closed": "deny"
    }


def declared(replicas):
    unknown = resource("example.com/v1", "Simulation", "job", {"pod": PLAIN})
    return {"template": unknown, "podSets": [{"path": "template.spec.pod", "replicas": replicas}]}


@pytest.mark.parametrize(
    "component",
    [
        pod(scheduler=None, cpu="3"),
        jobs.batch_job(pod=PLAIN, pods=9, more={"completions": 3}),
        jobs.deployment(pod=PLAIN),
        jobs.job_set(children=[jobs.replicated_job("each", 1, PLAIN, replicas=3)]),
        jobs.pytorch_job(pod=PLAIN),
        jobs.ray_cluster(pod=PLAIN, queue=None, workers={"numOfHosts": 4}),
        jobs.ray_job(pod=PLAIN, queue=None, more={"submissionMode": "K8sJobMode"}),
        declared(3),
    ],
    ids=lambda component: component.get("kind", "declared"),
)
def test_kueue_counts_all_components_together_as_app_wrapper_does(component):
    """Each of these counts as three CPUs, and the queue has four."""
    assert submit(local_queue(), jobs.wrapped(component, declared(1), labels=QUEUED)).modes == {}
    finding = only_finding(local_queue(), jobs.wrapped(component, declared(2), labels=QUEUED))
    assert (finding.rule, finding.field) == ("workload-exceeds-quota", f"metadata.labels[{LOCAL_QUEUE}]")


def test_a_components_own_local_queue_counts_only_if_the_wrapper_has_none():
    job = jobs.batch_job(pod=PLAIN, labels={LOCAL_QUEUE: "missing"})
    assert submit(local_queue(), jobs.wrapped(job, labels=QUEUED)).modes == {}
    assert submit(local_queue(), jobs.wrapped(job)).modes == {"queue-not-found": "deny"}


def test_a_missing_workload_class_is_reported_once():
    wrapper = jobs.wrapped(pod(scheduler=None), declared(1), labels=QUEUED | {WORKLOAD_CLASS: "missing"})
    assert only_finding(local_queue(), wrapper).mode == "deny"


def test_a_component_is_not_created_suspended():
    waits = jobs.mpi_job(more={"launcherCreationPolicy": "WaitForWorkersReady"})
    modes = submit(local_queue(), jobs.wrapped(waits, labels=QUEUED)).modes
    assert modes == {"min-available-deadlock": "deny"}


def test_a_pod_component_inherits_from_the_wrapper():
    wrapper = jobs.wrapped(pod(scheduler=None), labels=QUEUED | {WORKLOAD_CLASS: "critical"})
    created = pod(scheduler=None, owner=wrapper, labels={"workload.codeflare.dev/appwrapper": "job"})
    assert submit(local_queue(), wrapper, created, user=CONTROLLER).priority_class == "high"


@pytest.mark.parametrize(
    "components",
    [[heavy.job_with_tasks(MAX_ROLES // 2 + 1)] * 2, [jobs.volcano_job()] * (MAX_PARTS + 1)],
    ids=["roles", "parts"],
)
def test_components_share_the_limits_and_still_meet_the_allow_lists(components):
    assert submit(jobs.wrapped(*components[1:])).modes == {}
    assert only_finding(jobs.wrapped(*components)).rule == "too-large-to-judge"
    policy = {"namespaces": [{"selector": {}, "allowedQueues": ["small"]}]}
    assert submit(jobs.wrapped(*components), policy=policy).modes["queue-not-allowed"] == "deny"
