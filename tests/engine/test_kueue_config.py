"""What Kueue's own configuration settles, and what is only guessed without it."""

import pytest
import yaml

from tests.engine import jobs
from tests.engine.nodes import GPU, asking, queue_of
from tests.engine.objects import LOCAL_QUEUE, changed, kueue_config, resource, template
from tests.engine.world import World, namespace, submit
from webhook.config.catalog import CONFIG_MAP, read_record
from webhook.schedulers.kueue.config import KUEUE_CONFIG, KueueConfig
from webhook.snapshot.contents import as_saved

QUOTA, NOT_COVERED, IGNORED = "workload-exceeds-quota", "resource-not-covered", "scheduling-key-ignored"
NOT_FOUND = "queue-not-found"
FOUR_CPUS = queue_of({"standard": 4})
PLAIN = {"pod": template(None), "labels": {LOCAL_QUEUE: "absent"}}


def said(*objects, **options):
    """By Kueue's rules: the mode, and whether the message names a guess."""
    findings = submit(*FOUR_CPUS, *objects, **options).findings
    ours = (QUOTA, NOT_COVERED, IGNORED, NOT_FOUND, "queue-label-missing")
    return {each.rule: (each.mode, "This assumes" in each.message) for each in findings if each.rule in ours}


def job_of(requests):
    return jobs.batch_job(2, asking(requests, None), labels={LOCAL_QUEUE: "lq"})


def turning(source, outputs, **fields):
    return {"transformations": [{"input": source, "strategy": "Replace", "outputs": outputs} | fields]}


@pytest.mark.parametrize(
    ("resources", "requests", "rule"),
    [
        ({}, {"cpu": "3"}, QUOTA),
        ({"excludeResourcePrefixes": ["cp"]}, {"cpu": "3"}, None),
        ({"excludeResourcePrefixes": ["nvidia.com/"]}, {GPU: "1"}, None),
        ({"excludeResourcePrefixes": ["gpu"]}, {GPU: "1"}, NOT_COVERED),
        ({"quotaCheckStrategy": "IgnoreUndeclared"}, {GPU: "1"}, None),
        ({"quotaCheckStrategy": "IgnoreUndeclared"}, {"cpu": "3", GPU: "1"}, QUOTA),
        ({"quotaCheckStrategy": "BlockUndeclared"}, {GPU: "1"}, NOT_COVERED),
        (turning(GPU, {"cpu": "500m"}), {GPU: "4"}, None),
        (turning(GPU, {"cpu": "500m"}), {GPU: "4", "cpu": "1m"}, QUOTA),
        (turning(GPU, {"cpu": "500m"}, strategy=None), {GPU: "4"}, NOT_COVERED),
        (turning(GPU, {"cpu": -1}), {GPU: "4", "cpu": "3"}, QUOTA),
        (turning(GPU, {"cpu": 1}, multiplyBy="cpu"), {GPU: "1", "cpu": "1"}, None),
        (turning(GPU, {"cpu": 1}, multiplyBy="cpu"), {GPU: "3", "cpu": "500m"}, None),
        (turning(GPU, {"cpu": 1}, multiplyBy="cpu"), {GPU: "4", "cpu": "500m"}, QUOTA),
        (turning("cpu", {"example.com/credits": 1}), {"cpu": "1"}, NOT_COVERED),
        (turning(GPU, {"cpu": 9}) | {"excludeResourcePrefixes": [GPU]}, {GPU: "1"}, None),
    ],
)
def test_the_quota_rules_count_what_kueue_charges(resources, requests, rule):
    expected = {rule: ("warn", False)} if rule else {}
    assert said(kueue_config(resources=resources), job_of(requests)) == expected


@pytest.mark.parametrize("written", [None, "", "{", "- a", "apiVersion: v1"])
def test_with_no_configuration_to_read_the_quota_rules_name_their_guess(written):
    config = [] if written is None else [kueue_config() | {"data": {KUEUE_CONFIG.name: written}}]
    assert said(*config, job_of({"cpu": "3", GPU: "1"})) == dict.fromkeys(
        (QUOTA, NOT_COVERED), ("warn", True)
    )


@pytest.mark.parametrize(("mapped", "is_guess"), [("gpus", True), ("other", False)])
def test_a_resource_of_a_mapped_device_class_may_be_charged_under_another_name(mapped, is_guess):
    served = resource("resource.k8s.io/v1", "DeviceClass", "gpus", {"extendedResourceName": GPU})
    config = kueue_config(resources={"deviceClassMappings": [{"name": "card", "deviceClassNames": [mapped]}]})
    assert said(served, config, job_of({GPU: "1"})) == {NOT_COVERED: ("warn", is_guess)}


@pytest.mark.parametrize(
    ("make", "framework"),
    [
        (jobs.pytorch_job, "kubeflow.org/pytorchjob"),
        (jobs.job_set, "jobset.x-k8s.io/jobset"),
        (jobs.cron_job, "batch/job"),
        (jobs.spark_application, "sparkoperator.k8s.io/sparkapplication"),
    ],
)
def test_a_missing_queue_denies_only_where_the_integration_is_on(make, framework):
    assert said(kueue_config(framework), make(**PLAIN)) == {NOT_FOUND: ("deny", False)}
    assert said(kueue_config("pod"), make(**PLAIN)) == {IGNORED: ("warn", False)}


def test_a_kind_that_ships_switched_off_is_not_denied_on_a_guess():
    assert said(jobs.pytorch_job(**PLAIN)) == {NOT_FOUND: ("warn", True)}


def test_an_external_framework_is_managed():
    config = kueue_config(integrations={"externalFrameworks": ["Job.v1alpha1.batch.volcano.sh"]})
    assert said(config, jobs.volcano_job(labels=PLAIN["labels"])) == {NOT_FOUND: ("deny", False)}


def test_the_policy_says_which_config_map_counts():
    moved = changed(kueue_config("pod"), {"metadata": {"namespace": "batch", "name": "conf"}})
    job = jobs.batch_job(**PLAIN)
    assert said(moved, job).keys() == {NOT_FOUND}
    assert said(moved, job, policy={"kueueConfigMap": "batch/conf"}).keys() == {IGNORED}


@pytest.mark.parametrize(
    ("label", "version", "expected"),
    [
        ("yes", "v1beta2", {NOT_FOUND: ("deny", False)}),
        ("no", "v1beta2", {IGNORED: ("warn", False)}),
        ("no", "v1beta1", {NOT_FOUND: ("warn", True)}),
    ],
)
def test_the_namespace_selector(label, version, expected):
    config = kueue_config(version=version, managedJobsNamespaceSelector={"matchLabels": {"kueue": "yes"}})
    assert said(namespace(kueue=label), config, jobs.batch_job(**PLAIN)) == expected


def test_a_job_that_kueue_would_hold_gets_its_teams_default_queue():
    job = jobs.batch_job(pod=template(None))
    policy = {"namespaces": [{"selector": {}, "defaultQueue": {"kueue": "lq"}}]}
    for holds, queue in ((True, "lq"), (False, None)):
        outcome = World(*FOUR_CPUS, kueue_config(manageJobsWithoutQueueName=holds), policy=policy).submit(job)
        assert outcome.stored["metadata"].get("labels", {}).get(LOCAL_QUEUE) == queue
        assert "queue-label-missing" not in outcome.modes


def test_a_snapshot_keeps_only_what_is_read():
    config = kueue_config(
        "pod",
        resources=turning(GPU, {"cpu": 2}, note="hunter2"),
        waitForPodsReady={"timeout": "1h30m"},
        multiKueue={"clusterProfile": {"credentialsProviders": [{"execConfig": {"args": ["hunter2"]}}]}},
    )
    saved = as_saved(CONFIG_MAP, changed(config, {"data": {"token": "hunter2"}}))
    assert "hunter2" not in yaml.safe_dump(saved)
    record = read_record(CONFIG_MAP, saved)
    assert isinstance(record, KueueConfig)
    assert (record, record.start_timeout) == (read_record(CONFIG_MAP, config), 5400)
