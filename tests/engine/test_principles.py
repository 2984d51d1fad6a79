"""What holds for every rule: who is denied, when, and on what evidence."""

import pytest

from tests.engine import jobs
from tests.engine.objects import (
    LOCAL_QUEUE,
    changed,
    cluster_queue,
    cohort,
    local_queue,
    placeholder,
    pod,
    pod_group,
    queue,
    resource,
    template,
    workload,
)
from tests.engine.world import CONTROLLER, NAMESPACE, World, kind_of, namespace, placed, request, submit
from webhook.admission import modes
from webhook.config.catalog import find_kind, read_record
from webhook.model.finding import Fault
from webhook.store.view import Answer, Gap

LOST = pod_group(queue="nowhere")
NOWHERE = (find_kind("scheduling.volcano.sh", "Queue"), "", "nowhere")
ONLY_LOW = {"namespaces": [{"selector": {}, "allowedPriorityClasses": ["low"]}]}


@pytest.mark.parametrize(
    "spared",
    [
        request("validate", LOST, operation="DELETE"),
        request("validate", LOST, LOST, subresource="status"),
        request("validate", changed(LOST, {"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}})),
        request("validate", changed(LOST, {"status": {"phase": "Inqueue"}}), LOST),
        request("validate", LOST, changed(LOST, {"metadata": {"finalizers": ["example.com/held"]}})),
        request("validate", workload(priority=1), workload(priority=2)),
        request("validate", jobs.batch_job(minimum=9, more={"suspend": True}), jobs.batch_job(minimum=9)),
        request("validate", pod(priority_class="missing"), pod()),
        request("validate", LOST | {"apiVersion": "example.com/v1"}),
        request("validate", LOST | {"apiVersion": "scheduling.volcano.sh/v9"}),
    ],
)
def test_allowed_without_a_lookup(spared):
    world = World()
    decision = world.decide(spared)
    assert (decision.allowed, decision.findings, world.lookups) == (True, (), 0)


def test_an_update_is_denied_only_for_what_it_adds():
    assert World().update(LOST, {"spec": {"minMember": 2}}).modes == {"queue-not-found": "warn"}
    assert World().update(LOST, {"spec": {"queue": "elsewhere"}}).modes == {"queue-not-found": "deny"}
    both = World().update(LOST, {"spec": {"priorityClassName": "missing"}}).modes
    assert both == {"queue-not-found": "warn", "priority-class-not-found": "deny"}


def test_a_job_is_never_compared_with_what_it_owns():
    job = jobs.mpi_job(pods=5, priority_class="high", queue="squad")
    world = World(job, pod_group("job", 5, owner=job, priorityClassName="high", queue="squad"))
    assert world.submit(jobs.mpi_job(priority_class="low", queue="small"), old=job).modes == {}


@pytest.mark.parametrize(
    ("user", "owned", "policy", "mode"),
    [
        (CONTROLLER, True, None, "warn"),
        (CONTROLLER, False, None, "deny"),
        ("admin", True, None, "deny"),
        (CONTROLLER, True, {"controllerRequests": "deny"}, "deny"),
    ],
)
def test_a_denial_goes_only_where_a_person_sees_it(user, owned, policy, mode):
    job = jobs.mpi_job()
    group = pod_group(queue="nowhere", owner=owned and job)
    assert submit(job, group, user=user, policy=policy).modes == {"queue-not-found": mode}


def test_placeholders_and_remote_copies_get_the_allow_lists_alone():
    faults = {"spec": {"priorityClassName": "missing"}}
    copy = changed(LOST, {"metadata": {"labels": {"kueue.x-k8s.io/multikueue-origin": "manager"}}})
    for obj in (changed(placeholder(pod()), faults), changed(copy, faults)):
        assert submit(obj, user=CONTROLLER).modes == {}
        assert submit(obj, user=CONTROLLER, policy=ONLY_LOW).modes == {"priority-class-not-allowed": "deny"}


def test_unknown_is_not_absent():
    decision = World(unknown=["Queue"]).decide(request("validate", LOST))
    assert (decision.allowed, decision.misses, decision.unknown) == (True, [], [NOWHERE])


def test_volcanos_default_queue_is_never_absent():
    key = (NOWHERE[0], "", "default")
    assert World().decide(request("validate", pod_group()), {key: Answer(Gap.ABSENT, True)}).allowed


@pytest.mark.parametrize(
    ("answer", "allowed"),
    [
        (Answer(Gap.ABSENT, True), False),
        (Answer(Gap.UNKNOWN, False), True),
        (Answer(read_record(NOWHERE[0], queue("nowhere")), True), True),
        (Answer(read_record(NOWHERE[0], queue("nowhere", state="Closed")), True), False),
        (Answer(read_record(NOWHERE[0], queue("nowhere", state="Closed")), False), True),
    ],
)
def test_a_miss_is_reported_and_only_a_confirmed_answer_denies(answer, allowed):
    world, asked = World(unknown=["Queue"], gap=Gap.MISS), request("validate", LOST)
    first = world.decide(asked)
    assert (first.allowed, first.misses) == (True, [NOWHERE])
    second = world.decide(asked, {NOWHERE: answer})
    assert (second.allowed, second.misses) == (allowed, [])


def test_a_denial_names_its_evidence():
    evidence = World().decide(request("validate", pod_group(queue="retired"))).evidence
    assert [(kind.name, name) for kind, _, name in evidence] == [
        ("Queue", "retired"),
        ("Namespace", NAMESPACE),
    ]


@pytest.mark.parametrize(
    ("label", "modes"),
    [("enforce", ["deny"]), ("warn", ["warn"]), ("audit", ["audit"]), ("ignore", []), ("Audit", ["warn"])],
)
def test_the_namespaces_mode(label, modes):
    outcome = submit(namespace(**{"gangkeeper.io/mode": label}), LOST)
    assert [finding.mode for finding in outcome.findings] == modes
    assert outcome.allowed == (label != "enforce")


def test_a_later_namespace_entry_wins_and_only_where_it_selects():
    entries = [
        {"selector": {}, "rules": {"queue-not-found": "warn"}},
        {"selector": {"matchLabels": {"team": "research"}}, "rules": {"queue-not-found": "ignore"}},
    ]
    policy = {"rules": {"queue-not-found": "deny"}, "namespaces": entries}
    assert submit(namespace(team="research"), LOST, policy=policy).modes == {}
    assert submit(namespace(team="finance"), LOST, policy=policy).modes == {"queue-not-found": "warn"}
    assert submit(LOST, policy=policy, unknown=["Namespace"]).modes == {"queue-not-found": "warn"}


def test_all_findings_come_together():
    job = jobs.mpi_job(minimum=9, queue="nowhere", priority_class="missing")
    rules = {"min-available-exceeds-replicas", "queue-not-found", "priority-class-not-found"}
    assert submit(job).modes == dict.fromkeys(rules, "deny")


def test_a_kubeflow_job_that_shows_no_gang_is_none():
    plain = jobs.pytorch_job(pods=9, pod=template(None))
    assert submit(queue("default", cpu="1"), plain).modes == {}
    flagged = submit(queue("default", cpu="1"), plain, policy={"kubeflowScheduler": "volcano"})
    assert flagged.modes == {"gang-exceeds-queue": "deny"}


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (20, "Field: spec.tasks[0].template.spec.containers[0].resources.requests. Ask for less."),
        (38, "Field: ...0].resources.requests. Ask for less."),
        (40, "Field: ...requests. Ask for less."),
        (44, "word. Ask for less."),
    ],
)
def test_a_long_warning_gives_up_its_field_before_any_of_its_words(words, ending):
    problem = f"{' '.join(['word'] * words)}."
    fault = Fault("spec.tasks[0].template.spec.containers[0].resources.requests", problem, "Ask for less.")
    policy = World().policy
    message = modes.finding(policy.catalog.rules["pod-fits-no-node"], fault, policy.terms({})).message
    assert problem in message
    assert message.endswith(ending)
    assert len(message) <= 256


@pytest.mark.parametrize(
    "obj",
    [jobs.volcano_job(priority_class="high"), pod_group(priorityClassName="high", owner=jobs.pytorch_job())],
)
def test_a_mutating_call_that_can_change_nothing_reads_only_the_namespace(obj):
    decision = World(unknown=["Queue", "PriorityClass", "Job"], gap=Gap.MISS).decide(
        request("mutate", placed(obj))
    )
    assert (decision.patch, decision.misses) == ((), [])


def test_hostile_names_stay_one_short_line():
    outcome = submit(
        pod_group(queue="\x1b[2J\n::error::" + "x" * 100_000), policy={"rules": {"queue-not-found": "warn"}}
    )
    (finding,) = outcome.findings
    assert finding.message.isprintable()
    assert len(finding.message) <= 256
    assert finding.message.endswith("create the queue first.")


def test_a_job_with_hundreds_of_faults_gets_a_few():
    tasks = [jobs.task(f"t{number}", 1, minAvailable=2) for number in range(200)]
    assert len(submit(jobs.volcano_job(minimum=1, tasks=tasks)).findings) == 8


def test_an_owner_cycle():
    first = jobs.batch_job(name="first", owner=jobs.batch_job(name="second"))
    second = jobs.batch_job(name="second", owner=first, labels={"kueue.x-k8s.io/priority-class": "critical"})
    assert submit(first, second, pod(owner=first)).priority_class == "high"


def test_a_queue_cycle():
    cycle = [queue("a", parent="b"), queue("b", parent="a", cpu="2"), queue("leaf", parent="a")]
    assert submit(*cycle, jobs.mpi_job(queue="leaf")).modes == {"gang-exceeds-queue": "deny"}
    assert submit(queue("own", parent="own"), jobs.mpi_job(queue="own")).modes == {}


def test_a_cohort_cycle_leaves_only_the_borrowing_limit():
    cycle = [cohort("a", 1, "b"), cohort("b", 1, "a"), local_queue("member")]
    assert submit(*cycle, cluster_queue("member", 1, "a"), workload(99)).modes == {}
    limited = cluster_queue("member", 1, "a", borrows=1)
    assert submit(*cycle, limited, workload(3)).modes == {"workload-exceeds-quota": "warn"}


def test_a_borrowing_limit_holds_where_the_cohort_is_unknown():
    assert submit(local_queue("borrower"), workload(99), unknown=["Cohort"]).modes == {}
    capped = submit(local_queue("capped"), workload(4), unknown=["Cohort"])
    assert capped.modes == {"workload-exceeds-quota": "warn"}


def test_a_deleted_or_replaced_owner_gives_nothing_and_contradicts_nothing():
    job = jobs.mpi_job(priority_class="high")
    successor = changed(job, {"metadata": {"uid": "another"}})
    for context in ([], [successor]):
        assert submit(*context, pod(owner=job)).patch == []
        assert submit(*context, pod_group(minimum=9, owner=job, priorityClassName="low")).modes == {}
    stale = World(successor).decide(request("mutate", placed(pod(owner=job))))
    assert stale.misses == [(kind_of(job), NAMESPACE, "job")]


def test_an_owner_of_the_same_kind_name_in_another_api_group_is_not_followed():
    job = jobs.volcano_job(priority_class="high")
    assert submit(job, pod(owner=resource("example.com/v1", "Job", "job"))).patch == []


@pytest.mark.parametrize("amount", ["1e999999999", "9" * 99, 1e308, "8Ei"])
def test_huge_quantities(amount):
    job = jobs.mpi_job(pods=2**31 - 1, pod=template(cpu=amount), queue="small", labels={LOCAL_QUEUE: "lq"})
    outcome = submit(local_queue(), job)
    assert outcome.modes == {"gang-exceeds-queue": "deny", "workload-exceeds-quota": "warn"}
    assert all(len(finding.message) <= 256 for finding in outcome.findings)
