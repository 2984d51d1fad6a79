"""The Indexed Jobs of which Kubernetes 1.36 makes gangs by itself, alone and beside other schedulers."""

from tests.conformance import PLAY, RIVAL
from tests.conformance.build import jobs
from tests.conformance.build.cluster import kueue_queues, nodes, volcano_group, volcano_queue, workload_class
from tests.conformance.build.jobs import batch_job, job_set, replicated_job, template
from tests.conformance.build.native import indexed_job
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.scenarios.contention import HOST
from tests.conformance.scenarios.native import FULL, UNTOUCHED, outlived
from tests.conformance.scenarios.steps import waits_behind
from tests.conformance.stages import KUBERNETES_1_36, KUBERNETES_1_36_GANGS_ONLY, KUBERNETES_1_36_SHARED

EXCLUSIVE = {"alpha.jobset.sigs.k8s.io/exclusive-topology": HOST}
IN_VOLCANO_GROUP = {jobs.VOLCANO_GROUP: "pg"}


def an_earlier_job_ran(play):
    """Its PodGroup is all that shows the feature gate to be on."""
    name = f"earlier-{RIVAL}"
    play.submit(indexed_job(pods=2, name=name))
    play.runs(2, name)
    play.finish(*play.pods(name))


def takes_turns(play):
    play.runs(2)
    play.finish(*(pod for pod in play.pods() if "nodeName" in pod["spec"]))


SCENARIOS = [
    Scenario(
        name="sound-indexed-job", on=KUBERNETES_1_36, job=indexed_job(), asks={"minimum": 3}, quiet=True
    ),
    Scenario(
        name="sound-job-set",
        on=KUBERNETES_1_36,
        before=an_earlier_job_ran,
        job=job_set(replicated_job(pod=template(priority="high"), replicas=2)),
        asks={"minimum": 3, "class": "high", "groupClass": "high"},
        quiet=True,
    ),
    Scenario(
        name="indexed-job-needs-more-nodes",
        on=KUBERNETES_1_36,
        before=an_earlier_job_ran,
        job=indexed_job(template(cpu=5)),
        stuck=FULL,
        cause="gang-exceeds-nodes",
        twin=Fix(job=indexed_job()),
    ),
    Scenario(
        name="job-set-needs-more-nodes",
        on=KUBERNETES_1_36,
        before=an_earlier_job_ran,
        job=job_set(replicated_job(pod=template(cpu=5))),
        stuck=FULL,
        rule="gang-exceeds-nodes",
        fix=Fix("nodes added", nodes=nodes(3)),
    ),
    Scenario(
        name="job-set-with-exclusive-placement",
        on=KUBERNETES_1_36,
        before=an_earlier_job_ran,
        job=job_set(annotations=EXCLUSIVE),
        stuck=UNTOUCHED,
        rule="min-available-deadlock",
        fix=Fix("exclusive-topology", job=job_set()),
    ),
    waits_behind(
        "indexed-job-waits-for-nodes",
        indexed_job(name=RIVAL),
        FULL,
        "nodes-full",
        on=KUBERNETES_1_36,
        job=indexed_job(),
        nodes=nodes(1, cpu=4),
    ),
    outlived(
        "indexed-job-loses-a-pod-after-another-finished",
        on=KUBERNETES_1_36,
        before=an_earlier_job_ran,
        job=indexed_job(),
    ),
    # Without the gate there is no gang, and the pods take turns.
    Scenario(
        name="indexed-job-takes-turns",
        on=KUBERNETES_1_36_GANGS_ONLY,
        job=indexed_job(template(cpu=5), annotations={"gangkeeper.io/note": "judged"}),
        then=takes_turns,
        quiet=True,
    ),
    Scenario(
        name="indexed-job-gets-kueues-class",
        on=KUBERNETES_1_36_SHARED,
        cluster=[*kueue_queues(), workload_class(pod_class="high")],
        before=an_earlier_job_ran,
        job=indexed_job(labels={jobs.KUEUE_QUEUE: "team", jobs.KUEUE_CLASS: PLAY}),
        asks={"class": "high", "groupClass": "high"},
        quiet=True,
    ),
    Scenario(
        name="indexed-job-joins-its-volcano-group",
        on=KUBERNETES_1_36_SHARED,
        cluster=[volcano_queue(), volcano_group(priorityClassName="high")],
        job=indexed_job(template("volcano"), annotations=IN_VOLCANO_GROUP),
        asks={"group": "pg", "class": "high"},
        quiet=True,
    ),
    Scenario(
        name="indexed-job-is-sent-to-volcano",
        on=KUBERNETES_1_36_SHARED,
        policy={"mutations": {"scheduler-name": True}},
        cluster=[volcano_queue(), volcano_group()],
        job=indexed_job(template(annotations=IN_VOLCANO_GROUP)),
        asks={"group": "pg", "scheduler": "volcano"},
        quiet=True,
    ),
    # Kubernetes' group for it needs all four pods, which never fit. Volcano's needs two.
    waits_behind(
        "indexed-job-waits-in-its-volcano-group",
        batch_job(name=RIVAL),
        FULL,
        "nodes-full",
        on=KUBERNETES_1_36_SHARED,
        cluster=[volcano_queue(), volcano_group(minimum=2)],
        job=indexed_job(template("volcano", annotations=IN_VOLCANO_GROUP), 4),
        nodes=nodes(1, cpu=3),
        pods=3,
    ),
]
