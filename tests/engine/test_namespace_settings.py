"""A setting in a namespace's entry acts exactly as the same setting does for the whole file."""

import pytest
from msgspec.structs import fields

from tests.engine import jobs
from tests.engine.objects import GROUP_NAME, LOOK_ALIKE, PREEMPTION, pod_group, template
from tests.engine.world import submit
from webhook.plan.policy import NamespacePolicy, Policy, Terms

IGNORED = "scheduling-key-ignored"
IN_PG = template(annotations={GROUP_NAME: "pg"})


@pytest.mark.parametrize(
    ("mutation", "job", "rule"),
    [
        ("queue-name", jobs.batch_job(queue="small"), IGNORED),
        ("queue-name", jobs.deployment(queue="small"), IGNORED),
        ("queue-name", jobs.job_set(queue="small"), IGNORED),
        ("group-name", jobs.batch_job(annotations={GROUP_NAME: "pg"}), IGNORED),
        ("group-name", jobs.stateful_set(annotations={GROUP_NAME: "pg"}), IGNORED),
        ("group-name", jobs.batch_job(annotations={LOOK_ALIKE: "pg"}), IGNORED),
        ("group-name", jobs.batch_job(pod=template(annotations={LOOK_ALIKE: "pg"})), IGNORED),
        ("named-group", jobs.volcano_job(pod=IN_PG), "group-name-overwritten"),
        (
            "whole-job-preemption",
            jobs.volcano_job(annotations={PREEMPTION: "whole-job"}),
            "preemption-annotation-ignored",
        ),
    ],
)
@pytest.mark.parametrize("is_on", [False, True])
def test_a_job_is_warned_just_where_its_mutation_is_off(mutation, job, rule, is_on):
    entry = {"selector": {}, "mutations": {mutation: is_on}}
    here = submit(pod_group(), job, policy={"mutations": {mutation: not is_on}, "namespaces": [entry]})
    assert here.modes == ({} if is_on else {rule: "warn"})
    assert here == submit(pod_group(), job, policy={"mutations": {mutation: is_on}})


def test_the_policy_has_no_field_that_a_namespace_can_override():
    per_namespace = {field.name for each in (Terms, NamespacePolicy) for field in fields(each)}
    assert {field.name for field in fields(Policy)} & {*per_namespace, "default_mode", "namespaces"} == set()
