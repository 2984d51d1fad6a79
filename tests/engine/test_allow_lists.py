"""The forms of `allowedQueues` and `allowedPriorityClasses`."""

import re

import pytest

from tests.engine import jobs
from tests.engine.objects import LOCAL_QUEUE, local_queue, pod, template
from tests.engine.world import CONTROLLER, submit
from webhook.config.policy_file import PolicyError, parse_policy

REFUSED = {"queue-not-allowed": "deny"}
IN_SMALL = jobs.volcano_job(queue="small")


def listing(*lists, key="allowedQueues"):
    return {"namespaces": [{"selector": {}, key: each} for each in lists]}


@pytest.mark.parametrize("entry", ["small", "sm*", "*all", "*", "sma?l", "[r-t]mall", "small*"])
def test_an_entry_that_covers_the_queue(entry):
    assert submit(IN_SMALL, policy=listing([entry])).modes == {}
    assert submit(IN_SMALL, policy=listing({"volcano": ["other", entry]})).modes == {}


@pytest.mark.parametrize("entry", ["sm", "mall", "small-*", "SM*", "s.all", "small?", "[", ""])
def test_an_entry_that_does_not(entry):
    assert submit(IN_SMALL, policy=listing([entry])).modes == REFUSED


def test_a_queues_name_is_no_pattern():
    assert "queue-not-allowed" in submit(jobs.volcano_job(queue="*"), policy=listing(["small"])).modes


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ([{"kueue": []}], {}),
        ([{}], {}),
        ([{"volcano": None}], {}),
        ([{"volcano": []}], REFUSED),
        ([{"kueue": ["small"], "volcano": ["squad"]}], REFUSED),
        ([{"volcano": ["squad"]}, {"kueue": ["lq"]}], REFUSED),
        ([{"volcano": ["squad"]}, {"volcano": ["small"]}], {}),
        ([["squad"], {"kueue": ["lq"]}], REFUSED),
        ([["squad"], {"volcano": ["small"]}], {}),
        ([{"volcano": ["small"]}, ["squad"]], REFUSED),
    ],
)
def test_which_list_holds_for_a_scheduler(lists, expected):
    assert submit(IN_SMALL, policy=listing(*lists)).modes == expected


def test_a_job_under_two_schedulers_meets_both_lists():
    job = jobs.pytorch_job(queue="small", labels={LOCAL_QUEUE: "lq"})

    def refused(**lists):
        findings = submit(local_queue(), job, policy=listing(lists)).findings
        return [each.field for each in findings if each.rule == "queue-not-allowed"]

    assert refused(volcano=["small"], kueue=["lq"]) == []
    assert refused(volcano=["lq"], kueue=["lq"]) == ["spec.runPolicy.schedulingPolicy.queue"]
    assert refused(volcano=["small"], kueue=["small"]) == [f"metadata.labels[{LOCAL_QUEUE}]"]


@pytest.mark.parametrize(("queue", "expected"), [("Research.GPU", {}), ("root.researchers", REFUSED)])
def test_yunikorns_patterns_compare_as_its_names_do(queue, expected):
    member = pod(scheduler="yunikorn", labels={"yunikorn.apache.org/queue": queue})
    assert submit(member, policy=listing({"yunikorn": ["root.research.*"]})).modes == expected


@pytest.mark.parametrize(("entry", "allowed"), [("hi*", True), ("high-*", False)])
def test_a_pattern_for_classes_also_governs_injection(entry, allowed):
    policy = listing([entry], key="allowedPriorityClasses")
    assert submit(jobs.volcano_job(pod=template(priority_class="high")), policy=policy).allowed is allowed
    job = jobs.volcano_job(priority_class="high")
    given = submit(job, pod(owner=job), user=CONTROLLER, policy=policy).priority_class
    assert given == ("high" if allowed else None)


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("{volcan: [a]}", 'has an unknown scheduler with queues, "volcan". Did you mean "volcano"?'),
        ("{coscheduling: [a]}", "unknown scheduler with queues"),
        ("{volcano: a}", "namespaces[0].allowedQueues"),
        ("a", "namespaces[0].allowedQueues"),
    ],
)
def test_a_malformed_list_is_named(written, says):
    with pytest.raises(PolicyError, match=re.escape(says)):
        parse_policy(f"namespaces: [{{selector: {{}}, allowedQueues: {written}}}]".encode())
