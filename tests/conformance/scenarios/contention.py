"""Other jobs, or the nodes' own troubles, keep a sound job from starting until they are out of the way."""

from tests.conformance import PLAY, RIVAL
from tests.conformance.build import jobs
from tests.conformance.build.cluster import (
    KUEUE_API,
    POOL,
    cluster_queue,
    coscheduling_group,
    flavor,
    kai_queue,
    kueue_queues,
    local_queue,
    nodes,
    resource,
    volcano_queue,
)
from tests.conformance.build.jobs import bare_pod, batch_job, deployment, mpi_job, template, volcano_job
from tests.conformance.live.troubles import cordon, is_held_up
from tests.conformance.scenario import Scenario
from tests.conformance.scenarios.waits import ON_KAI, TEAM
from tests.conformance.stages import COSCHEDULING, KAI, KUBE_SCHEDULER, KUEUE, VOLCANO, YUNIKORN

HOST, RACK, GPU = "kubernetes.io/hostname", "example.com/rack", "nvidia.com/gpu"
NO_NODE = "PodScheduled=False|PodSchedulingErrors"
OTHERS = f"{PLAY}-others"


def crumb(node, cpu=1, name=None):
    """A small pod on one node."""
    return bare_pod(template(cpu=cpu, nodeSelector={HOST: f"{PLAY}-{node}"}), name or f"{RIVAL}-{node}")


def beside(name, rivals, shown, answer, running=None, leaving=None, **fields):
    """`running` is how many of the rivals' pods run. The job starts once those that are `leaving` have."""

    def before(play):
        play.submit(*rivals)
        play.runs(len(rivals) if running is None else running, RIVAL)
        play.calm()

    def then(play):
        play.shows(shown)
        is_held_up(play)
        play.delete(*rivals if leaving is None else leaving)

    return Scenario(name=name, before=before, then=then, answer=answer, **fields)


def three_large_pods():
    """On each scheduler, a gang that needs the whole of three nodes."""
    large = {"cpu": 4}
    coscheduled = template(jobs.COSCHEDULER, labels={jobs.COSCHEDULING_GROUP: "pg"}, **large)
    yield {"on": VOLCANO, "cluster": [volcano_queue()], "job": volcano_job(template(**large))}
    yield {"on": KUEUE, "cluster": kueue_queues(), "job": batch_job(template(**large), **TEAM)}
    yield {
        "on": KAI,
        "cluster": [kai_queue()],
        "job": batch_job(template("kai-scheduler", **large), **ON_KAI),
    }
    yield {"on": COSCHEDULING, "job": [coscheduling_group(), batch_job(coscheduled)]}
    yield {"on": YUNIKORN, "job": batch_job(jobs.yunikorn_template(jobs.task_group(cpu=4), **large))}


def fragmented(**fields):
    crumbs = [crumb("node-0"), crumb("node-1")]
    return beside(
        "nodes-fragmented",
        crumbs,
        NO_NODE,
        "waiting nodes-fragmented",
        leaving=crumbs[:1],
        nodes=nodes(4, cpu=4),
        blames=(f"{RIVAL}-node-0",),
        **fields,
    )


def racks_are_fragmented():
    crumbs = [crumb("a-0"), crumb("b-0")]
    topology = resource(
        KUEUE_API, "Topology", PLAY, spec={"levels": [{"nodeLabel": RACK}, {"nodeLabel": HOST}]}
    )
    in_one_rack = template(cpu=4, annotations={"kueue.x-k8s.io/podset-required-topology": RACK})
    return beside(
        "racks-fragmented",
        crumbs,
        "allows to fit only",
        "waiting nodes-fragmented",
        leaving=crumbs[:1],
        on=KUEUE,
        nodes=[each for rack in "ab" for each in nodes(2, cpu=4, name=rack, labels={RACK: rack})],
        cluster=[topology, flavor(nodeLabels=POOL, topologyName=PLAY), cluster_queue(), local_queue()],
        job=batch_job(in_one_rack, pods=2, **TEAM),
        blames=(f"{RIVAL}-a-0",),
        says=("one topology domain",),
    )


def cordoned(**fields):
    def then(play):
        play.shows(NO_NODE)
        is_held_up(play)
        cordon(play, play.find("Node")[0], False)

    return Scenario(
        name="node-is-cordoned",
        nodes=nodes(3, cpu=4),
        before=lambda play: cordon(play, play.until(lambda: play.find("Node"), "a node")[0]),
        then=then,
        answer="stuck nodes-unavailable",
        says=("(cordoned)",),
        **fields,
    )


def gpu_is_unhealthy():
    def with_healthy(play, gpus):
        [node] = play.until(lambda: play.find("Node"), "the node")
        play.admin.write_status(node, {"allocatable": {GPU: str(gpus)}}).check()

    def then(play):
        play.shows("PodGroup: Unschedulable")
        is_held_up(play)
        with_healthy(play, 3)

    return Scenario(
        name="gpu-is-unhealthy",
        on=VOLCANO,
        nodes=nodes(1, resources={GPU: "3"}),
        cluster=[volcano_queue()],
        job=volcano_job(template(resources={"limits": {GPU: "1"}})),
        before=lambda play: with_healthy(play, 2),
        then=then,
        answer="stuck nodes-unavailable",
        says=(f"1 of its 3 {GPU} unhealthy",),
        alone=True,
    )


def flavor_has_no_nodes():
    empty = {"example.com/model": "a100"}

    def then(play):
        play.shows(NO_NODE)
        is_held_up(play)
        play.given(*nodes(1, name="new", labels=empty))

    return Scenario(
        name="first-flavor-has-no-nodes",
        on=KUEUE,
        cluster=[
            flavor(f"{PLAY}-a100", nodeLabels=empty),
            flavor(),
            cluster_queue(flavors=(f"{PLAY}-a100", PLAY)),
            local_queue(),
        ],
        job=batch_job(**TEAM),
        then=then,
        answer="stuck pod-fits-no-node",
        says=(f'flavor "{PLAY}-a100", and no node has its labels',),
    )


def deadlock(make_job, answer, **fields):
    """A crumb keeps the job off the third node until the rival has taken most of that."""
    filler = crumb("node-2", name=f"{RIVAL}-filler")
    rival = make_job(template(cpu=3), f"{RIVAL}-gang")

    def before(play):
        play.submit(filler)
        play.runs(1, RIVAL)

    def then(play):
        play.runs(2)
        play.submit(rival)
        play.runs(1, f"{RIVAL}-gang")
        play.delete(filler)
        play.calm(15)
        is_held_up(play)
        play.delete(rival)

    return Scenario(
        name="gangs-deadlock",
        nodes=nodes(3, cpu=4),
        job=make_job(template(cpu=4), "train"),
        before=before,
        then=then,
        answer=answer,
        blames=(f"{RIVAL}-gang",),
        **fields,
    )


def is_preempted():
    rival = batch_job(template(priority="high"), name=RIVAL, **TEAM)

    def then(play):
        play.runs()
        play.submit(rival)
        play.runs(3, RIVAL)
        play.shows("insufficient unused quota")
        is_held_up(play)
        play.delete(rival)

    return Scenario(
        name="is-preempted",
        on=KUEUE,
        cluster=kueue_queues(cpu=4, preemption={"withinClusterQueue": "LowerPriority"}),
        job=batch_job(template(priority="low"), **TEAM),
        then=then,
        answer="waiting queue-full",
        blames=(RIVAL,),
        says=("preempted",),
    )


SCENARIOS = [
    *(fragmented(**fields) for fields in three_large_pods()),
    *(cordoned(**fields) for fields in three_large_pods()),
    *(
        beside(
            "service-holds-the-nodes",
            [deployment(pods=1, name=RIVAL)],
            NO_NODE + "|overused",
            "stuck room-never-freed",
            nodes=nodes(3, cpu=4),
            blames=(RIVAL,),
            **fields,
        )
        for fields in three_large_pods()
    ),
    racks_are_fragmented(),
    gpu_is_unhealthy(),
    flavor_has_no_nodes(),
    deadlock(
        lambda pod, name: batch_job(pod, name=name, **TEAM),
        "waiting gang-deadlock",
        on=KUEUE,
        cluster=kueue_queues(cpu=32),
        says=("waitForPodsReady",),
    ),
    deadlock(
        lambda pod, name: mpi_job(
            pod, 3, launcher=template(resources={}), name=name, launcherCreationPolicy="WaitForWorkersReady"
        ),
        "stuck gang-deadlock",
        on=KUBE_SCHEDULER,
    ),
    beside(
        "hopeless-job-holds-the-queue",
        [volcano_job(template(nodeSelector={"pool": "none"}), name=RIVAL)],
        "quota insufficient",
        "stuck room-never-freed",
        running=0,
        on=VOLCANO,
        cluster=[volcano_queue(cpu=4)],
        job=volcano_job(),
        blames=(RIVAL,),
        says=("pod-fits-no-node",),
    ),
    beside(
        "weights-leave-too-small-a-share",
        [
            volcano_job(template(cpu=4), 1, name=RIVAL, queue=OTHERS),
            volcano_job(template(cpu=5), 2, name=f"{RIVAL}-next", queue=OTHERS),
        ],
        "PodScheduled=False",
        "waiting queue-share",
        running=1,
        on=VOLCANO,
        cluster=[volcano_queue(), volcano_queue(OTHERS, weight=3)],
        job=volcano_job(pods=5),
        blames=(RIVAL,),
        says=("weight",),
        alone=True,
    ),
    beside(
        "does-not-preempt",
        [batch_job(template(priority="low"), name=RIVAL, **TEAM)],
        "insufficient unused quota",
        "waiting queue-full",
        running=3,
        on=KUEUE,
        cluster=kueue_queues(cpu=4),
        job=batch_job(template(priority="high"), **TEAM),
        blames=(RIVAL,),
        says=("withinClusterQueue",),
    ),
    beside(
        "does-not-preempt",
        [volcano_job(template(cpu=4), priorityClassName="low", name=RIVAL)],
        "PodGroup: Unschedulable",
        "waiting nodes-full",
        running=3,
        on=VOLCANO,
        nodes=nodes(3, cpu=4),
        cluster=[volcano_queue()],
        job=volcano_job(priorityClassName="high"),
        blames=(RIVAL,),
        says=("preempt",),
        alone=True,
    ),
    is_preempted(),
]
