"""Workloads and pods that name another queue or class than their job."""

from tests.conformance import PLAY
from tests.conformance.build.cluster import kueue_queues, local_queue, workload_class
from tests.conformance.build.jobs import (
    KUEUE_CLASS,
    KUEUE_QUEUE,
    bare_pod,
    batch_job,
    template,
    yunikorn_template,
)
from tests.conformance.documents import merged
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import KUEUE, YUNIKORN_PROVIDED
from tests.offline.commands import owned_by

OTHER_CLASS = f"{PLAY}-other"
QUEUED = batch_job(labels={KUEUE_QUEUE: "team", KUEUE_CLASS: PLAY})
CLASSES = [workload_class(), workload_class(OTHER_CLASS, 100)]
HELD = [*kueue_queues(stopPolicy="Hold"), local_queue("other"), *CLASSES]
"""Kueue lets a Workload change its queue only while it waits."""
HOLD_IS_MEANT = {"rules": {"queue-stopped": "ignore"}}


def edited_while_held(kind, changes):
    def then(play):
        play.shows("Workload: QuotaReserved=False")
        play.edit(play.find(kind)[0], changes)
        play.calm()
        play.admin.patch(play.find("ClusterQueue")[0], {"spec": {"stopPolicy": "None"}}).check()

    return then


def relabelled(labels):
    return edited_while_held("Job", {"metadata": {"labels": labels}})


def gets_a_pod_in(queue):
    def then(play):
        play.runs(3)
        [job] = play.find("Job")
        pod = bare_pod(yunikorn_template(queue=queue), name="helper")
        play.submit(merged(pod, {"metadata": owned_by(job)}))
        play.runs(4)
        play.note(queues=sorted({each["queue"] for each in play.made()["pods"]}))

    return then


SCENARIOS = [
    Scenario(
        name="workload-is-given-another-queue",
        on=KUEUE,
        cluster=HELD,
        policy=HOLD_IS_MEANT,
        job=QUEUED,
        then=edited_while_held("Workload", {"spec": {"queueName": "other"}}),
        asks={"queue": "other"},
        rule="queue-mismatch",
        fix=Fix("change the job's queue", then=relabelled({KUEUE_QUEUE: "other"})),
    ),
    Scenario(
        name="workload-is-given-another-class",
        on=KUEUE,
        cluster=HELD,
        policy=HOLD_IS_MEANT,
        job=QUEUED,
        then=edited_while_held("Workload", {"spec": {"priorityClassRef": {"name": OTHER_CLASS}}}),
        asks={"groupClass": OTHER_CLASS},
        rule="priority-mismatch",
        fix=Fix("change the job's", then=relabelled({KUEUE_CLASS: OTHER_CLASS})),
    ),
    Scenario(
        name="template-names-another-queue",
        on=KUEUE,
        cluster=[*kueue_queues(), local_queue("other")],
        job=batch_job(template(labels={KUEUE_QUEUE: "other"}), labels={KUEUE_QUEUE: "team"}),
        asks={"queue": "other"},
        rule="queue-mismatch",
        fix=Fix("remove it", job=batch_job(labels={KUEUE_QUEUE: "team"}), asks={"queue": "team"}),
    ),
    Scenario(
        name="pod-names-another-queue-than-its-job",
        on=YUNIKORN_PROVIDED,
        job=batch_job(yunikorn_template(queue="root.team")),
        then=gets_a_pod_in("root.other"),
        pods=4,
        asks={"queues": ["root.other", "root.team"]},
        rule="queue-mismatch",
        fix=Fix("Name the same queue", then=gets_a_pod_in("root.team"), asks={"queues": ["root.team"]}),
    ),
]
