"""Pods that name a group, or were meant for one."""

from tests.conformance import JOB, PLAY
from tests.conformance.build.cluster import coscheduling_group, volcano_group, volcano_queue
from tests.conformance.build.jobs import (
    COSCHEDULER,
    COSCHEDULING_GROUP,
    VOLCANO_GROUP,
    VOLCANO_MINIMUM,
    VOLCANO_QUEUE,
    bare_pods,
    batch_job,
    mpi_job,
    task_group,
    template,
    volcano_job,
    yunikorn_template,
)
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import (
    COSCHEDULING,
    VOLCANO,
    VOLCANO_HIERARCHY,
    VOLCANO_NO_ENQUEUE,
    VOLCANO_OLD,
    YUNIKORN,
)

UNTOUCHED = "Pod: Pending, with no condition"
QUEUE, VOLCANO_PG = [volcano_queue()], [volcano_queue(), volcano_group()]
BOTH_VOLCANOS = (VOLCANO, VOLCANO_OLD)
IN_PG, IN_COSCHEDULED_PG = {"annotations": {VOLCANO_GROUP: "pg"}}, {"labels": {COSCHEDULING_GROUP: "pg"}}
# The stage, its scheduler's name, how a pod or job names the group `pg`, and a cluster that has it.
NAMED_GROUPS = (
    (BOTH_VOLCANOS, "volcano", IN_PG, VOLCANO_PG),
    (COSCHEDULING, COSCHEDULER, IN_COSCHEDULED_PG, [coscheduling_group()]),
)
CHILD = f"{PLAY}-child"


def on_named_groups(stage, scheduler, names_pg, cluster):
    common = {"on": stage, "cluster": cluster, "asks": {"group": "pg", "scheduler": scheduler}}
    sound = batch_job(template(scheduler, **names_pg))
    return [
        Scenario(
            name="group-is-missing",
            **common | {"cluster": cluster[:-1], "asks": {"minimum": 3}},
            job=sound,
            stuck=f"{UNTOUCHED}|PodScheduled=False|failed to get PodGroup",
            rule="group-not-found",
            fix=Fix("Create the group", cluster=cluster),
        ),
        Scenario(
            name="scheduler-is-misspelled",
            **common,
            job=batch_job(template(f"{scheduler}r", **names_pg)),
            stuck=UNTOUCHED,
            rule="scheduler-mismatch",
            fix=Fix(f'"{scheduler}"', job=sound),
        ),
        Scenario(
            name="group-is-named-on-the-job",
            **common,
            job=batch_job(template(scheduler), **names_pg),
            quiet=True,
        ),
        Scenario(
            name="scheduler-is-injected",
            **common,
            policy={"mutations": {"scheduler-name": True}},
            job=batch_job(template(**names_pg)),
            quiet=True,
        ),
    ]


def task_groups(name, rule, advice, bad, **fields):
    return Scenario(
        name=name,
        on=YUNIKORN,
        job=bare_pods(bad),
        asks={"replaced": 3},
        rule=rule,
        fix=Fix(advice, job=bare_pods(yunikorn_template(task_group(cpu=2), cpu=2))),
        **fields,
    )


SCENARIOS = [
    *(scenario for each in NAMED_GROUPS for scenario in on_named_groups(*each)),
    Scenario(
        name="group-is-named-under-the-look-alike-key",
        on=VOLCANO,
        cluster=VOLCANO_PG,
        job=batch_job(template("volcano", annotations={"scheduling.volcano.sh/group-name": "pg"})),
        asks={"group": "pg"},
        quiet=True,
    ),
    Scenario(
        name="queue-is-named-on-the-job",
        on=BOTH_VOLCANOS,
        cluster=QUEUE,
        job=batch_job(template("volcano"), annotations={VOLCANO_QUEUE: PLAY}),
        asks={"queue": PLAY},
        quiet=True,
    ),
    Scenario(
        name="queue-on-the-job-is-too-small",
        on=VOLCANO,
        cluster=[volcano_queue(cpu=2)],
        job=batch_job(template("volcano"), annotations={VOLCANO_QUEUE: PLAY, VOLCANO_MINIMUM: "3"}),
        asks={"queue": PLAY},
        rule="gang-exceeds-queue",
        fix=Fix("larger queue", cluster=[volcano_queue(cpu=3)]),
    ),
    Scenario(
        name="pods-name-another-queue-than-their-group",
        on=VOLCANO,
        cluster=VOLCANO_PG,
        job=batch_job(template("volcano", annotations={VOLCANO_GROUP: "pg", VOLCANO_QUEUE: "default"})),
        asks={"queue": "default"},
        rule="queue-mismatch",
        fix=Fix("remove it", job=batch_job(template("volcano", **IN_PG)), asks={"queue": PLAY}),
    ),
    Scenario(
        name="job-above-its-parent-queue",
        on=VOLCANO_HIERARCHY,
        cluster=[volcano_queue(cpu=2), volcano_queue(CHILD, parent=PLAY)],
        job=volcano_job(queue=CHILD),
        stuck="quota insufficient",
        rule="gang-exceeds-queue",
        fix=Fix("(?i)lower", job=volcano_job(pods=2, queue=CHILD)),
    ),
    Scenario(
        name="reservation-above-capability",
        on=(*BOTH_VOLCANOS, VOLCANO_NO_ENQUEUE),
        cluster=[volcano_queue(cpu=4)],
        job=mpi_job(policy={"queue": PLAY, "minResources": {"cpu": "5"}}),
        stuck="quota insufficient|Unschedulable=True",
        rule="gang-exceeds-queue",
        fix=Fix("Reserve less", job=mpi_job(policy={"queue": PLAY, "minResources": {"cpu": "3"}})),
    ),
    Scenario(
        name="named-group-cannot-stand-in",
        on=VOLCANO,
        cluster=[*QUEUE, volcano_group(minimum=2)],
        job=volcano_job(template(**IN_PG), minAvailable=3),
        asks={"group": "pg"},
        rule="group-name-overwritten",
        fix=Fix("Make them equal", cluster=VOLCANO_PG),
    ),
    Scenario(
        name="volcano-job-is-named-like-a-group",
        on=BOTH_VOLCANOS,
        cluster=[*QUEUE, volcano_group(JOB)],
        job=volcano_job(),
        stuck=f"{UNTOUCHED}|No pods|Unschedulable=True",
        rule="group-name-collision",
        fix=Fix("delete that group", cluster=QUEUE),
    ),
    *(
        Scenario(
            name="mpi-job-is-named-like-a-group",
            on=stage,
            cluster=[*queue, group],
            job=job,
            stuck="ErrResourceExists",
            rule="group-name-collision",
            fix=Fix("delete that group", cluster=queue),
        )
        for stage, queue, group, job in (
            (VOLCANO, QUEUE, volcano_group(JOB), mpi_job(policy={"queue": PLAY})),
            (COSCHEDULING, [], coscheduling_group(JOB), mpi_job(template(COSCHEDULER))),
        )
    ),
    task_groups(
        "task-groups-are-not-json", "task-groups-invalid", "minMember", yunikorn_template('[{"name": "all",]')
    ),
    task_groups(
        "task-group-is-misspelled",
        "task-group-unknown",
        "all",
        yunikorn_template(task_group(), member="alll"),
    ),
    task_groups(
        "task-group-is-too-small",
        "task-group-too-small",
        "minResource to 2",
        yunikorn_template(task_group(), cpu=2),
    ),
    Scenario(
        name="only-task-group-is-injected",
        on=YUNIKORN,
        job=bare_pods(yunikorn_template(task_group(), member=None)),
        asks={"replaced": 3},
        quiet=True,
    ),
]
