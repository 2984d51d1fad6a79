"""`defaultMode`, `helpUrl`, a namespace's `mutations`, and names that are given for the wrong kind."""

import pytest
import yaml

from tests.engine import jobs
from tests.engine.objects import (
    GROUP_NAME,
    KUEUE,
    LOCAL_QUEUE,
    WORKLOAD_CLASS,
    local_queue,
    pod,
    pod_group,
    resource,
    template,
)
from tests.engine.world import namespace, submit
from webhook.config.policy_file import PolicyError, parse_policy

CLOSED = jobs.volcano_job(queue="retired")
URL = "https://wiki.example.com/gangs?page=a%20b#queues"


@pytest.mark.parametrize(
    ("default", "label", "mode"),
    [
        ("warn", None, "warn"),
        ("audit", None, "audit"),
        ("enforce", None, "deny"),
        ("audit", "enforce", "deny"),
        ("audit", "enfroce", "warn"),
    ],
)
def test_the_default_mode_is_for_namespaces_with_no_label(default, label, mode):
    outcome = submit(namespace(**{"gangkeeper.io/mode": label}), CLOSED, policy={"defaultMode": default})
    assert [finding.mode for finding in outcome.findings] == [mode]


def test_the_help_url_ends_a_denial_however_long_and_no_warning():
    for job in (
        CLOSED,
        jobs.mpi_job(more={"mpiReplicaSpecs": {"x " * 900: {"template": template(priority_class="no")}}}),
    ):
        assert submit(job, policy={"helpUrl": URL}).findings[0].message.endswith(f". See {URL}")
    assert URL not in submit(CLOSED, policy={"helpUrl": URL, "defaultMode": "warn"}).findings[0].message


@pytest.mark.parametrize("switch", [True, False])
def test_a_namespace_overrides_a_mutations_switch(switch):
    entry = {"selector": {"matchLabels": {"team": "a"}}, "mutations": {"scheduler-name": switch}}
    policy = {"mutations": {"scheduler-name": not switch}, "namespaces": [entry]}
    member = pod(scheduler=None, annotations={GROUP_NAME: "pg"})
    patched = [bool(submit(namespace(team=team), pod_group(), member, policy=policy).patch) for team in "ab"]
    assert patched == [switch, not switch]


def entry(**keys):
    return {"namespaces": [{"selector": {}, **keys}]}


@pytest.mark.parametrize(
    ("policy", "says"),
    [
        ({"defaultMode": "ignore"}, "defaultMode has an unknown mode.* enforce, warn, audit"),
        ({"defaultMode": "Warn"}, 'Did you mean "warn"'),
        ({"helpUrl": "wiki.example.com"}, "helpUrl .* http"),
        ({"helpUrl": "https://example.com/a\n"}, "helpUrl"),
        (entry(mutations={"default-queues": True}), r'namespaces\[0\].mutations .* "default-queue"'),
        (entry(mutations={"default-queue": "off"}), "true or false"),
        (entry(defaultQueue="research"), r"Expected `object`.*defaultQueue"),
        (entry(defaultQueue={"coscheduling": "a"}), "unknown scheduler with queues"),
        (entry(defaultQueue={"volcano": "research-*"}), "defaultQueue.volcano .* one name"),
        (entry(defaultPriorityClass="x" * 64), "at most 63"),
        (entry(defaultPriorityClass="system-node-critical"), "system- class"),
    ],
)
def test_a_slip_in_these_keys_is_named(policy, says):
    with pytest.raises(PolicyError, match=says):
        parse_policy(yaml.safe_dump(policy).encode())


@pytest.mark.parametrize(("allowed", "warnings"), [("high", 1), ("l*", 0)])
def test_a_default_class_that_its_own_entry_forbids_is_a_likely_slip(allowed, warnings):
    policy = entry(defaultPriorityClass="low", allowedPriorityClasses=[allowed])
    assert len(parse_policy(yaml.safe_dump(policy).encode()).warnings) == warnings


def queued(name, pod=None, **labels):
    return jobs.batch_job(pod=pod or template(None), labels={LOCAL_QUEUE: name, **labels})


ALIAS = resource(KUEUE, "LocalQueue", "alias", {"clusterQueue": "lq"})


@pytest.mark.parametrize(
    ("objects", "ending"),
    [
        ([local_queue(), queued("shared")], 'that is a ClusterQueue. Use "lq", which points at it.'),
        ([queued("shared")], "that is a ClusterQueue. Create a LocalQueue that points at it."),
        ([queued("other")], "in this namespace. Correct the name, or create the queue first."),
        (
            [local_queue(), ALIAS, queued("alias")],
            "that is a LocalQueue. Use that one, or point this one at a ClusterQueue.",
        ),
        ([local_queue("lq"), queued("lq")], "doesn't exist. Create it first, or use another queue."),
        (
            [jobs.volcano_job(priority_class="urgent")],
            f"that is a WorkloadPriorityClass. Move it to the label {WORKLOAD_CLASS}.",
        ),
        (
            [local_queue(), queued("lq", **{WORKLOAD_CLASS: "polite"})],
            "that is a PriorityClass. Move it to the pods' priorityClassName.",
        ),
    ],
)
def test_a_name_that_belongs_to_the_other_kind_is_recognised(objects, ending):
    (finding,) = submit(*objects).findings
    said = finding.message.replace(f" Field: {finding.field}.", "")
    assert (finding.mode, said[-len(ending) :]) == ("deny", ending)
