"""A team's default queue and class."""

import json

import pytest

from tests.engine import jobs
from tests.engine.kai import kai_queue
from tests.engine.kinds import KINDS, name_of
from tests.engine.objects import (
    COSCHEDULING_GROUP,
    GROUP_NAME,
    KUEUE,
    LOCAL_QUEUE,
    QUEUE_NAME,
    WORKLOAD_CLASS,
    changed,
    coscheduling_group,
    local_queue,
    native_group,
    pod,
    pod_group,
    quota,
    resource,
    template,
)
from tests.engine.world import CONTROLLER, NAMESPACE, World, namespace, placed, request, submit

INJECTED = "gangkeeper.io/injected"
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
YUNIKORN_QUEUE = "yunikorn.apache.org/queue"
KUEUES_OWN_DEFAULT = resource(KUEUE, "LocalQueue", "default", {"clusterQueue": "shared"})
PLAIN = template(None)


def team(**entry):
    return {"namespaces": [{"selector": {}, **entry}]}


SMALL, LOW = team(defaultQueue={"volcano": "small"}), team(defaultPriorityClass="low")
BOTH = team(defaultQueue={"volcano": "small"}, defaultPriorityClass="low")


def each(condition=lambda kind: True):
    return pytest.mark.parametrize("kind", [kind for kind in KINDS if condition(kind)], ids=name_of)


def on_volcano(kind, **options):
    """With no queue. Only a label shows that a Ray job is Volcano's."""
    return kind.make(queue=None, labels={"ray.io/scheduler-name": "volcano"}, **options)


def given(objects, policy):
    """The outcome, and what the job will then become."""
    *context, job = objects
    world = World(*context, policy=policy)
    outcome = world.submit(job)
    assert world.submit(outcome.stored).patch == []
    return outcome, world.explain(outcome.stored)


@each()
def test_a_volcano_queue(kind):
    policy = team(defaultQueue={"volcano": "small", "kueue": "lq"}, allowedQueues=["small"])
    outcome, explained = given([local_queue(), *on_volcano(kind)], policy)
    assert (explained.group.queue, outcome.modes) == ("small", {})
    assert json.loads(outcome.annotation(INJECTED)) == {"default-queue": "small from defaultQueue.volcano"}


@each(lambda kind: kind.name != "TrainJob")
def test_a_class(kind):
    outcome, explained = given(kind.make(), LOW)
    assert ({role.priority_class for role in explained.roles}, outcome.modes) == ({"low"}, {})


def test_a_train_job_has_no_field_for_a_class():
    assert submit(jobs.runtime(), jobs.train_job(), policy=LOW).patch == []


@each()
def test_an_explicit_choice_wins(kind):
    chosen = kind.make(template(priority_class="high"), queue="squad")
    assert submit(*chosen, policy=BOTH).patch == []


@each(lambda kind: not kind.name.startswith("Volcano"))
def test_no_job_is_put_under_a_scheduler(kind):
    policy = team(defaultQueue={"volcano": "small", "kueue": "lq", "yunikorn": "root.team"})
    assert submit(local_queue(), *kind.make(PLAIN, queue=None), policy=policy).patch == []


def test_nor_is_one_that_is_only_guessed_to_be_its():
    assert submit(jobs.mpi_job(pod=PLAIN, minimum=3), policy=SMALL).patch == []
    assert submit(jobs.mpi_job(pod=PLAIN), policy=SMALL | {"kubeflowScheduler": "volcano"}).patch


@each(lambda kind: not kind.name.startswith("Volcano"))
def test_a_local_queue_for_a_job_that_names_kueues_class(kind):
    objects = [local_queue(), *kind.make(PLAIN, queue=None, labels={WORKLOAD_CLASS: "critical"})]
    outcome, explained = given(objects, team(defaultQueue={"kueue": "lq"}, defaultPriorityClass="low"))
    if "Spark" in kind.name:  # its pods ask for memory
        assert (outcome.patch, outcome.modes) == ([], {"resource-not-covered": "warn"})
        return
    assert (explained.group.queue, explained.group.priority_class) == ("lq", "critical")
    assert list(json.loads(outcome.annotation(INJECTED))) == ["default-queue"]
    assert json.dumps(outcome.stored).count(f'"{LOCAL_QUEUE}"') == 1


def test_a_local_queue_in_place_of_the_one_that_kueue_would_choose():
    cluster, policy = [local_queue(), KUEUES_OWN_DEFAULT], team(defaultQueue={"kueue": "lq"})
    for job in (
        jobs.mpi_job(pod=PLAIN),
        jobs.app_wrapper(pod=PLAIN),
        jobs.ray_service(pod=PLAIN, queue=None),
    ):
        assert submit(*cluster, job, policy=policy).stored["metadata"]["labels"] == {LOCAL_QUEUE: "lq"}
    assert submit(*cluster, jobs.volcano_job(), policy=policy).patch == []


@each(lambda kind: kind.name not in ("Volcano Job", "Volcano CronJob", "TrainJob"))
def test_a_yunikorn_queue(kind):
    policy = team(defaultQueue={"yunikorn": "root.team"}, allowedQueues=["other"])
    outcome = submit(*kind.make(template("yunikorn"), queue=None), policy=policy)
    assert {'"root.team"' in finding.message for finding in outcome.findings} == {True}
    own = template("yunikorn", labels={YUNIKORN_QUEUE: "root.own"})
    assert submit(*kind.make(own, queue=None), policy=policy).patch == []


@each()
def test_a_kai_queue(kind):
    policy, on_kai = team(defaultQueue={"kai": "lab"}), template("kai-scheduler")
    outcome = submit(kai_queue(), *kind.make(on_kai, queue=None), policy=policy)
    assert (outcome.annotation(INJECTED), outcome.allowed) == (
        '{"default-queue":"lab from defaultQueue.kai"}',
        True,
    )
    *context, _ = kind.make(on_kai, queue=None)
    refused = submit(kai_queue(), *context, outcome.stored, policy=team(allowedQueues={"kai": []}))
    assert '"lab"' in next(each.message for each in refused.findings if each.rule == "queue-not-allowed")
    of_a_project = template("kai-scheduler", labels={"project": "own"})
    assert submit(kai_queue(), *kind.make(of_a_project, queue=None), policy=policy).patch == []


@pytest.mark.parametrize("make", [jobs.batch_job, jobs.mpi_job])
@pytest.mark.parametrize(("name", "is_given"), [("low", True), ("high", False)])
def test_a_class_that_ties_a_kai_job_to_a_quota_that_it_exceeds_is_withheld(make, name, is_given):
    job = make(pod=template("kai-scheduler"), labels={"kai.scheduler/queue": "lab"})
    outcome = submit(kai_queue(quota={"cpu": 0}), job, policy=team(defaultPriorityClass=name))
    assert (bool(outcome.patch), outcome.allowed) == (is_given, True)


def test_a_spark_role_gets_its_annotation_outside_any_template():
    job = jobs.spark_application(pod=PLAIN)
    job = changed(job, {"spec": {"driver": {"template": None, "schedulerName": "volcano"}}})
    driver = submit(job, policy=SMALL).stored["spec"]["driver"]
    assert (driver["annotations"], "template" in driver) == ({QUEUE_NAME: "small"}, False)


APPLIED = {"manager": "flux", "operation": "Apply", "fieldsV1": {"f:spec": {"f:queue": {}}}}


@pytest.mark.parametrize(
    ("metadata", "queue"),
    [
        ({}, "small"),
        ({"managedFields": [APPLIED | {"operation": "Update"}]}, "small"),
        ({"annotations": {LAST_APPLIED: '{"spec": {}}'}}, "small"),
        ({"annotations": {LAST_APPLIED: "{not JSON"}}, "small"),
        ({"managedFields": [APPLIED]}, "default"),
        ({"annotations": {LAST_APPLIED: '{"spec": {"queue": "default"}}'}}, "default"),
    ],
)
def test_the_queue_that_volcanos_crd_fills_in_is_blank_unless_it_was_applied(metadata, queue):
    job = changed(jobs.volcano_job(queue="default"), {"metadata": metadata})
    assert submit(job, policy=SMALL).stored["spec"]["queue"] == queue


def test_that_holds_in_its_cron_job_but_nowhere_else():
    schedule = jobs.volcano_cron_job(queue="default")
    assert submit(schedule, policy=SMALL).stored["spec"]["jobTemplate"]["spec"]["queue"] == "small"
    applied = changed(schedule, {"metadata": {"annotations": {LAST_APPLIED: json.dumps(schedule)}}})
    for job in (applied, jobs.mpi_job(queue="default"), jobs.wrapped(jobs.volcano_job(queue="default"))):
        assert submit(job, policy=SMALL).patch == []


IN_GROUP = template(annotations={GROUP_NAME: "pg"})
CLASSED_GROUP = pod_group(priorityClassName="high")


@pytest.mark.parametrize(
    ("policy", "objects"),
    [
        (
            SMALL,
            [resource("v1", "Namespace", NAMESPACE, annotations={QUEUE_NAME: "squad"}), jobs.volcano_job()],
        ),
        (SMALL, [jobs.mpi_job(annotations={QUEUE_NAME: "squad"})]),
        (SMALL, [jobs.wrapped(jobs.batch_job(), annotations={QUEUE_NAME: "squad"})]),
        (BOTH, [CLASSED_GROUP, jobs.batch_job(pod=IN_GROUP)]),
        (BOTH, [CLASSED_GROUP, jobs.batch_job(annotations={GROUP_NAME: "pg"})]),
        (BOTH, [jobs.batch_job(pod=IN_GROUP)]),
        (BOTH, [pod_group(), jobs.volcano_job(pod=IN_GROUP)]),
        (LOW, [native_group(), jobs.batch_job(pod=template(None, schedulingGroup={"podGroupName": "pg"}))]),
        (
            LOW,
            [jobs.volcano_job(tasks=[jobs.task("a", 1), jobs.task("b", 1, template(priority_class="high"))])],
        ),
        (LOW, [jobs.app_wrapper(labels={WORKLOAD_CLASS: "urgent"})]),
        (LOW, [jobs.mpi_job(more={"runPolicy": {"managedBy": "kueue.x-k8s.io/multikueue"}})]),
        (BOTH, [jobs.volcano_job(labels={"kueue.x-k8s.io/multikueue-origin": "manager"})]),
        (BOTH, [jobs.volcano_job(owner=resource("example.com/v1", "Pipeline", "nightly"))]),
        (BOTH, [pod()]),
        (BOTH, [pod_group()]),
    ],
)
def test_another_source_or_an_owner_keeps_the_default_away(policy, objects):
    assert submit(*objects, policy=policy).patch == submit(*objects).patch


def test_a_group_that_has_no_class_does_not():
    member = template("scheduler-plugins-scheduler", labels={COSCHEDULING_GROUP: "pg"})
    stored = submit(coscheduling_group(), jobs.batch_job(pod=member), policy=LOW).stored
    assert stored["spec"]["template"]["spec"]["priorityClassName"] == "low"


@pytest.mark.parametrize("make", [jobs.volcano_job, jobs.batch_job, jobs.app_wrapper])
@pytest.mark.parametrize(
    ("entry", "cluster", "rule"),
    [
        ({"defaultQueue": {"volcano": "nowhere"}}, [], "queue-not-found"),
        ({"defaultQueue": {"volcano": "retired"}}, [], "queue-closed"),
        ({"defaultQueue": {"volcano": "small"}}, [], "gang-exceeds-queue"),
        ({"defaultQueue": {"volcano": "squad"}, "allowedQueues": ["default"]}, [], "queue-not-allowed"),
        ({"defaultPriorityClass": "missing"}, [], "priority-class-not-found"),
        ({"defaultPriorityClass": "high", "allowedPriorityClasses": []}, [], "priority-class-not-allowed"),
        ({"defaultPriorityClass": "high"}, [quota({"pods": 0}, "high")], None),
    ],
)
def test_a_default_that_would_add_a_finding_is_withheld_with_a_warning(make, entry, cluster, rule):
    outcome = submit(
        *cluster,
        make(pods=2, pod=template(cpu="3" if rule == "gang-exceeds-queue" else "1")),
        policy=team(**entry),
    )
    assert (outcome.patch, set(outcome.modes.values())) == ([], {"warn"})
    assert rule is None or rule in outcome.modes
    assert all("its namespace's default" in finding.message for finding in outcome.findings)


def test_each_default_is_withheld_by_itself():
    job = jobs.mpi_job(labels={WORKLOAD_CLASS: "critical"})
    policy = team(defaultQueue={"volcano": "small", "kueue": "lq"})
    assert (
        submit(job, policy=policy).annotation(INJECTED)
        == '{"default-queue":"small from defaultQueue.volcano"}'
    )
    stored = submit(local_queue(), job, policy=policy).stored
    assert (stored["metadata"]["labels"][LOCAL_QUEUE], stored["spec"]["runPolicy"]["schedulingPolicy"]) == (
        "lq",
        {"queue": "small"},
    )
    assert World(local_queue(), policy=policy).submit(job, old=stored).stored == stored


def test_what_cant_be_looked_up_is_not_given_and_denies_nothing():
    policy = team(defaultQueue={"volcano": "small"}, defaultPriorityClass="low", allowedQueues=["small"])
    outcome = submit(jobs.volcano_job(), policy=policy, unknown=("Queue", "PriorityClass"))
    assert (outcome.patch, outcome.modes) == ([], {"queue-not-allowed": "warn"})


def test_an_audited_namespace_is_judged_as_if_it_got_them():
    policy = team(defaultQueue={"volcano": "small"}, allowedQueues=["small"]) | {"defaultMode": "audit"}
    outcome = submit(jobs.volcano_job(), policy=policy)
    assert (outcome.patch, outcome.findings) == ([], [])


@each()
def test_a_job_that_exists_already_gets_none(kind):
    *context, job = on_volcano(kind)
    world = World(*context, policy=BOTH)
    assert world.update(job, {"metadata": {"annotations": {INJECTED: "{}"}}}).patch == []
    assert world.decide(request("mutate", placed(job), operation="AUDIT")).injections == []


@each()
@pytest.mark.parametrize(
    "later", [BOTH, {}, team(defaultQueue={"volcano": "squad"})], ids=["same", "none", "other"]
)
def test_replacing_a_job_with_its_manifest_keeps_them_whatever_the_policy_now_says(kind, later):
    *context, job = on_volcano(kind)
    stored = World(*context, policy=BOTH).submit(job).stored
    assert World(*context, policy=later).submit(job, old=stored).stored == stored != placed(job)


def test_an_author_who_sets_another_value_wins():
    world = World(policy=BOTH)
    stored = world.submit(jobs.volcano_job()).stored
    moved = world.update(stored, {"spec": {"queue": "squad", "priorityClassName": "high"}})
    assert moved.patch == []
    assert world.submit(jobs.volcano_job(), old=moved.stored).patch == []


def test_the_pods_get_the_class():
    job = submit(jobs.mpi_job(), policy=LOW).stored
    assert submit(job, pod(owner=job), user=CONTROLLER).priority_class == "low"


def test_later_entries_win_and_a_blank_name_takes_a_default_away():
    def spec(**later):
        policy = {"namespaces": [*BOTH["namespaces"], {"selector": {"matchLabels": {"team": "a"}}, **later}]}
        stored = submit(namespace(team="a"), jobs.volcano_job(pods=2), policy=policy).stored["spec"]
        return stored.get("queue"), stored.get("priorityClassName")

    assert spec(defaultQueue={"kueue": "lq"}) == ("small", "low")
    assert spec(defaultQueue={"volcano": "squad"}, defaultPriorityClass="") == ("squad", None)
    assert spec(mutations={"default-queue": False}) == (None, "low")


@pytest.mark.parametrize("role", ["a[3]", "-", "+"])
def test_a_role_whose_name_reads_as_a_path_is_left_alone(role):
    job = jobs.jax_job(more={"jaxReplicaSpecs": {"Worker": None, role: {"template": template("yunikorn")}}})
    assert submit(job, policy=team(defaultQueue={"yunikorn": "root.team"})).patch == []
