"""Decisions and diagnoses go by the catalog that they are given, and by no other."""

import pytest
from msgspec.structs import replace

from tests.engine.world import request
from tests.why.scenes import NAMESPACE, condition, job, obj, queued_job, template, workload
from webhook.admission.decide import decide
from webhook.commands.why import ask_about
from webhook.config.catalog import CATALOG, make_catalog
from webhook.config.policy_file import PolicyError, parse_policy
from webhook.diagnosis.reads import read_with_status
from webhook.files.file_view import FileView
from webhook.files.problem import UnusableInput
from webhook.jobs import JOB_KINDS
from webhook.model.finding import Fault, Mode
from webhook.plan.gang_plan import Form
from webhook.plan.rule import rule
from webhook.plan.scheduler import Placer
from webhook.rules import GENERAL_RULES
from webhook.schedulers import SCHEDULERS
from webhook.status.cause import CauseHelp, State
from webhook.status.reader import HasStatus, StatusReader

WITHOUT_KUEUE = make_catalog(schedulers=[each for each in SCHEDULERS if each.name != "kueue"])
ASLEEP = CauseHelp("asleep", State.STUCK, "The scheduler sleeps.", "Wake it.")


class SleeperStatus(StatusReader):
    def interruption(self, family, around):
        return ASLEEP.of("Its scheduler sleeps.")


class Sleeper(Placer, HasStatus):
    name = title = "sleeper"
    scheduler_names = ("sleeper",)
    status = SleeperStatus()

    def plan(self, shape, context):
        return ()


@rule("no-sleepers", Mode.DENY, (Form.JOB,), summary="", reason="", example="", fix="")
def no_sleepers(plan):
    if any(isinstance(each.scheduler, Sleeper) for each in plan.pods):
        yield Fault("spec", "Its scheduler sleeps.", "Wake it.")


TASK = replace(CATALOG.find_kind("batch", "Job"), group="example.com", name="Task", plural="tasks")
LARGER = make_catalog((*JOB_KINDS, TASK), (*SCHEDULERS, Sleeper()), (*GENERAL_RULES, no_sleepers))
SLEEPING_JOB = job(pod=template(schedulerName="sleeper"))
SLEEPING_TASK = SLEEPING_JOB | {"apiVersion": "example.com/v1", "kind": "Task"}


def view_of(catalog, objects):
    kinds = (catalog.find_kind(each["apiVersion"].rpartition("/")[0], each["kind"]) for each in objects)
    return FileView(
        read_with_status(catalog, kind, each) for kind, each in zip(kinds, objects, strict=True) if kind
    )


def findings(catalog, submitted, *stored):
    decision = decide(request("validate", submitted), view_of(catalog, stored), parse_policy(b"", catalog))
    return [each.rule for each in decision.findings]


def cause(catalog, *objects):
    report = ask_about("train", view_of(catalog, objects), NAMESPACE, parse_policy(b"", catalog), None)
    return report.diagnoses[0].cause.id


def test_a_decision_knows_nothing_of_a_scheduler_that_is_left_out():
    other_queue = obj("kueue.x-k8s.io/v1beta2", "LocalQueue", "other", spec={"clusterQueue": "shared"})
    assert findings(CATALOG, queued_job(), other_queue) == ["queue-not-found"]
    assert findings(WITHOUT_KUEUE, queued_job(), other_queue) == []


def test_why_knows_nothing_of_a_scheduler_that_is_left_out():
    queued = queued_job()
    objects = queued, workload(queued, condition("QuotaReserved", False, "Pending"))
    assert cause(CATALOG, *objects) != "job-suspended"
    assert cause(WITHOUT_KUEUE, *objects) == "job-suspended"


@pytest.mark.parametrize("submitted", [SLEEPING_JOB, SLEEPING_TASK], ids=["Job", "Task"])
def test_a_decision_uses_an_added_kind_scheduler_and_rule(submitted):
    assert findings(LARGER, submitted) == ["no-sleepers"]
    assert findings(CATALOG, submitted) == []


def test_why_uses_an_added_kind_and_asks_an_added_scheduler():
    assert cause(LARGER, SLEEPING_TASK) == "asleep"
    assert cause(CATALOG, SLEEPING_JOB) != "asleep"
    with pytest.raises(UnusableInput, match="found no job"):
        cause(CATALOG, SLEEPING_TASK)


def test_a_policy_may_name_only_what_its_catalog_has():
    written = b"rules: {no-sleepers: warn}"
    assert parse_policy(written, LARGER).terms({}).rules == {"no-sleepers": Mode.WARN}
    with pytest.raises(PolicyError, match="unknown rule"):
        parse_policy(written, CATALOG)
