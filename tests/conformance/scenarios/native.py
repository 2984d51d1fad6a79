"""Groups that people write for Kubernetes' own gang API: Workloads in 1.35, and PodGroups in 1.36."""

from tests.conformance import JOB, RIVAL
from tests.conformance.build.cluster import nodes, resource_quota
from tests.conformance.build.jobs import (
    bare_pods,
    batch_job,
    job_set,
    replicated_job,
    stateful_set,
    template,
)
from tests.conformance.build.native import in_pod_group, in_workload, pod_group, workload
from tests.conformance.documents import merged
from tests.conformance.live.troubles import is_held_up
from tests.conformance.programs.kubernetes import SECOND_PROFILE
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.scenarios.contention import RACK, beside, crumb
from tests.conformance.scenarios.steps import waits_behind
from tests.conformance.stages import KUBERNETES_1_35, KUBERNETES_1_36

UNTOUCHED = "Pod: Pending, with no condition"
NO_NODE = "Pod: PodScheduled=False"
FULL = "Insufficient cpu"
TWO_RACKS = [each for rack in "ab" for each in nodes(2, cpu=4, name=rack, labels={RACK: rack})]
AFTER_PREPARING = [{"name": "prepare", "status": "Complete"}]


def is_outlived(play):
    """One pod finishes, and then another has to be replaced."""
    play.runs()
    first, second, _ = play.pods()
    play.finish(first)
    job = play.scenario.submissions[-1]
    play.until(lambda: play.admin.get(job, play.id).check()["status"].get("succeeded"), "the Job to count it")
    play.delete(second)
    play.shows(UNTOUCHED)
    is_held_up(play)
    play.delete(job)
    play.until(lambda: not play.pods() and not play.admin.get(job, play.id).ok, "the job to be gone")
    play.submit(job)


def outlived(name, **fields):
    return Scenario(
        name=name, then=is_outlived, answer="stuck group-larger-than-members", says=("finished",), **fields
    )


def on_both(on, group, member):
    job = batch_job(member())
    yield Scenario(name="sound-job", on=on, job=[group(), job], asks={"minimum": 3}, quiet=True)
    yield Scenario(name="sound-pods", on=on, job=[group(), *bare_pods(member())], quiet=True)
    yield Scenario(
        name="two-jobs-fill-a-group",
        on=on,
        job=[batch_job(member(), 1, name="first"), batch_job(member(), 2), group()],
    )
    yield Scenario(
        name="group-is-missing",
        on=on,
        job=job,
        stuck=UNTOUCHED,
        rule="group-not-found",
        fix=Fix("Create the group", job=[group(), job]),
    )
    yield Scenario(
        name="group-larger-than-its-job",
        on=on,
        job=[group(minimum=4), job],
        stuck=UNTOUCHED,
        rule="group-larger-than-members",
        fix=Fix("minimum to 3", job=[group(), job]),
    )
    yield Scenario(
        name="gang-needs-more-nodes",
        on=on,
        job=[group(), batch_job(member(cpu=5))],
        stuck=FULL,
        rule="gang-exceeds-nodes",
        fix=Fix("nodes added", nodes=nodes(3)),
    )
    yield Scenario(
        name="pod-larger-than-any-node",
        on=on,
        job=[group(), batch_job(member(cpu=9))],
        stuck=FULL,
        rule="pod-fits-no-node",
        twin=Fix(job=[group(), job]),
    )
    yield Scenario(
        name="gang-above-resource-quota",
        on=on,
        cluster=[resource_quota({"pods": "2"})],
        job=[group(), job],
        stuck="exceeded quota",
        rule="gang-exceeds-resource-quota",
        twin=Fix(cluster=[]),
    )
    yield Scenario(
        name="stateful-set-starts-in-order",
        on=on,
        job=[group(), stateful_set(member())],
        stuck=UNTOUCHED,
        rule="min-available-deadlock",
        fix=Fix("Parallel", job=[group(), stateful_set(member(), podManagementPolicy="Parallel")]),
    )
    yield Scenario(
        name="scheduler-is-misspelled",
        on=on,
        job=[group(), batch_job(member(scheduler="defualt-scheduler"))],
        stuck=UNTOUCHED,
        rule="scheduler-mismatch",
        fix=Fix("default-scheduler", job=[group(), job]),
    )
    yield waits_behind(
        "nodes-full",
        batch_job(name=RIVAL),
        FULL,
        "nodes-full",
        on=on,
        job=[group(), job],
        nodes=nodes(1, cpu=4),
    )
    # The node never has room for all four pods, and the gang needs only two.
    yield waits_behind(
        "minimum-below-its-size-waits",
        batch_job(name=RIVAL),
        FULL,
        "nodes-full",
        on=on,
        job=[group(minimum=2), batch_job(member(), 4)],
        nodes=nodes(1, cpu=3),
        pods=3,
    )
    yield outlived("replacement-comes-after-a-pod-finished", on=on, job=[group(), job])


def two_jobs(member, other):
    return [batch_job(member, 2, name="first"), batch_job(other, 2)]


def two_roles(other):
    return [
        pod_group(minimum=4),
        job_set(replicated_job("a", 2, in_pod_group()), replicated_job("b", 2, other)),
    ]


def steps(prepare, workers):
    return job_set(
        replicated_job("prepare", 1, prepare),
        replicated_job("workers", 3, workers, dependsOn=AFTER_PREPARING),
    )


def prepares(play):
    play.runs(1)
    play.finish(*play.pods())


def gets_a_group_for_each_role(play):
    """As an operator would make them, with the JobSet as their owner."""
    stored = play.until(lambda: play.find("JobSet"), "the JobSet")[0]
    owner = {key: stored[key] for key in ("apiVersion", "kind")} | {"controller": True}
    owned = {"metadata": {"ownerReferences": [owner | {"name": JOB, "uid": stored["metadata"]["uid"]}]}}
    play.submit(merged(pod_group("prepare", 1), owned), merged(pod_group("workers", 3), owned))
    prepares(play)


def in_one_rack(pods, key=RACK):
    return [pod_group(minimum=pods, topology=key), batch_job(in_pod_group(cpu=4), pods)]


def racks_are_fragmented():
    crumbs = [crumb("a-0"), crumb("b-0")]
    return beside(
        "racks-fragmented",
        crumbs,
        NO_NODE,
        "waiting nodes-fragmented",
        leaving=crumbs[:1],
        on=KUBERNETES_1_36,
        nodes=TWO_RACKS,
        job=in_one_rack(2),
        blames=(f"{RIVAL}-a-0",),
    )


def notes_its_racks(play):
    play.runs()
    play.note(racks=len({pod["spec"]["nodeName"].rpartition("-")[0] for pod in play.pods()}))


SCENARIOS = [
    *on_both(KUBERNETES_1_35, workload, in_workload),
    *on_both(KUBERNETES_1_36, pod_group, in_pod_group),
    Scenario(
        name="entry-is-misspelled",
        on=KUBERNETES_1_35,
        cluster=[workload()],
        job=batch_job(in_workload(entry="al")),
        stuck=UNTOUCHED,
        rule="group-not-found",
        twin=Fix(job=batch_job(in_workload())),
    ),
    Scenario(
        name="replica-keys-split-the-gang",
        on=KUBERNETES_1_35,
        job=[workload(minimum=4), *two_jobs(in_workload(replica="0"), in_workload(replica="1"))],
        stuck=UNTOUCHED,
        rule="group-larger-than-members",
        fix=Fix(
            "minimum to 2",
            job=[workload(minimum=2), *two_jobs(in_workload(replica="0"), in_workload(replica="1"))],
        ),
    ),
    Scenario(
        name="two-profiles-in-one-group",
        on=KUBERNETES_1_35,
        job=[*two_jobs(in_workload(), in_workload(scheduler=SECOND_PROFILE)), workload(minimum=4)],
    ),
    Scenario(
        name="two-profiles-in-one-group",
        on=KUBERNETES_1_36,
        job=two_roles(in_pod_group(scheduler=SECOND_PROFILE)),
        stuck="should have the same .spec.schedulerName",
        rule="scheduler-mismatch",
        fix=Fix("default-scheduler", job=two_roles(in_pod_group())),
    ),
    Scenario(
        name="whole-group-on-a-second-profile",
        on=KUBERNETES_1_36,
        job=[pod_group(), batch_job(in_pod_group(scheduler=SECOND_PROFILE))],
        quiet=True,
    ),
    Scenario(
        name="job-set-steps-in-one-group",
        on=KUBERNETES_1_36,
        job=[pod_group(minimum=4), steps(in_pod_group(), in_pod_group())],
        stuck=UNTOUCHED,
        rule="min-available-deadlock",
        twin=Fix(job=[pod_group(), steps(template(), in_pod_group())], then=prepares),
    ),
    Scenario(
        name="job-set-owns-a-group-for-each-role",
        on=KUBERNETES_1_36,
        job=steps(in_pod_group("prepare"), in_pod_group("workers")),
        then=gets_a_group_for_each_role,
    ),
    Scenario(
        name="gang-stays-in-one-rack",
        on=KUBERNETES_1_36,
        nodes=TWO_RACKS,
        job=in_one_rack(2),
        then=notes_its_racks,
        asks={"racks": 1},
        quiet=True,
    ),
    Scenario(
        name="no-rack-is-large-enough",
        on=KUBERNETES_1_36,
        nodes=TWO_RACKS,
        job=in_one_rack(3),
        stuck=NO_NODE,
        rule="topology-not-available",
        fix=Fix("wider", job=in_one_rack(3, "pool")),
    ),
    Scenario(
        name="topology-key-is-on-no-node",
        on=KUBERNETES_1_36,
        nodes=TWO_RACKS,
        job=in_one_rack(2, "example.com/rak"),
        stuck=NO_NODE,
        rule="topology-not-available",
        fix=Fix("Correct it", job=in_one_rack(2)),
    ),
    racks_are_fragmented(),
]
