"""Host ports, pod affinity, spread constraints and volumes: jobs that never fit, and jobs that only wait."""

from tests.conformance import PLAY, RIVAL
from tests.conformance.build.cluster import nodes, volcano_queue
from tests.conformance.build.jobs import batch_job, deployment, template, volcano_job
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import KUBE_SCHEDULER, VOLCANO, VOLCANO_UNCACHED
from tests.engine.filters import APP, ZONE, claim, listening, mounting, near, spread, volume

POD, GANG, VOLUME = "pod-fits-no-node", "gang-exceeds-nodes", "volume-not-ready"
NO_NODES = "Unschedulable|FailedScheduling"
TAINT = {"key": "dedicated", "value": "research", "effect": "NoSchedule"}
A, B = (nodes(1, 4, name=zone, labels={ZONE: zone}) for zone in "ab")
QUEUE = [volcano_queue()]


def in_zone(zone, mode="ReadWriteMany"):
    files = {"server": "localhost", "path": "/"}
    return [volume(PLAY, mode, zone, nfs=files), claim(mode=mode, volumeName=PLAY)]


def on(stage, pods, name="train", **spec):
    # A Deployment's pods can't take turns, as a plain Job's may.
    kind = (
        volcano_job if stage is VOLCANO else deployment if "topologySpreadConstraints" in spec else batch_job
    )
    return kind(template(**spec), pods, name=name)


def waits(name, stage, rival, job, waiting, cluster=()):
    """`rival` and `job` are each a number of pods, and their fields."""
    first = on(stage, rival[0], RIVAL, **rival[1])

    def fill(play):
        play.submit(first)
        play.runs(rival[0], RIVAL)

    def empty(play):
        play.shows(waiting)
        play.is_waiting()
        play.delete(first)

    return Scenario(
        name=name,
        on=stage,
        nodes=[*A, *B],
        cluster=[*cluster, *QUEUE * (stage is VOLCANO)],
        job=on(stage, job[0], **job[1]),
        before=fill,
        then=empty,
        quiet=True,
        waits_for="nodes-full",
        blames=(RIVAL,),
    )


def _in_a(cpu, **more):
    return {"cpu": cpu, "nodeSelector": {"pool": PLAY, ZONE: "a"}, **more}


def _waits_on(stage):
    ours = {"labels": APP}
    yield waits("host-port-rival", stage, (2, listening()), (2, listening(on_host=True)), "free ports")
    yield waits("spread-waits-for-a-zone", stage, (1, _in_a(4)), (2, ours | spread()), "spread")
    yield waits("affinity-to-a-rival", stage, (1, _in_a(4, **ours)), (2, ours | near()), "affinity")
    yield waits("volume-zone-is-full", stage, (1, _in_a(4)), (2, mounting()), NO_NODES, cluster=in_zone("a"))


def never(name, rule, job, fix, cluster=(), machines=(*A, *B)):
    return Scenario(
        name=name,
        on=VOLCANO,
        nodes=machines,
        cluster=[*cluster, *QUEUE],
        job=job,
        stuck=NO_NODES,
        rule=rule,
        fix=fix,
    )


SCENARIOS = [
    *_waits_on(KUBE_SCHEDULER),
    *_waits_on(VOLCANO),
    waits(
        "one-pod-claim-in-use",
        KUBE_SCHEDULER,
        (1, mounting()),
        (1, mounting()),
        "ReadWriteOncePod",
        cluster=in_zone(None, "ReadWriteOncePod"),
    ),
    never(
        "host-port-needs-more-nodes",
        GANG,
        on(VOLCANO, 3, **listening(on_host=True)),
        Fix("without that host port", job=on(VOLCANO, 3)),
    ),
    never(
        "affinity-exceeds-a-zone",
        GANG,
        on(VOLCANO, 3, cpu=2, labels=APP, **near()),
        Fix("wider topologyKey", job=on(VOLCANO, 3, cpu=2, labels=APP, **near(key="pool"))),
    ),
    never(
        "spread-counts-a-tainted-zone",
        GANG,
        on(VOLCANO, 3, labels=APP, **spread()),
        Fix("Loosen that constraint", job=on(VOLCANO, 3, labels=APP, **spread(nodeTaintsPolicy="Honor"))),
        machines=[*A, *nodes(1, name="b", labels={ZONE: "b"}, taints=[TAINT])],
    ),
    never(
        "spread-in-one-pass",
        GANG,
        on(VOLCANO, 4, labels=APP, **spread()),
        Fix("ScheduleAnyway", job=on(VOLCANO, 4, labels=APP, **spread(whenUnsatisfiable="ScheduleAnyway"))),
    ),
    Scenario(
        name="spread-without-the-cache",
        on=VOLCANO_UNCACHED,
        nodes=[*A, *B],
        cluster=QUEUE,
        job=on(VOLCANO, 6, labels=APP, **spread()),
        quiet=True,
    ),
    never(
        "volume-in-another-zone",
        POD,
        on(VOLCANO, 3, **mounting()),
        Fix("more nodes can mount", cluster=[*in_zone(None), *QUEUE]),
        in_zone("c"),
    ),
    never(
        "claim-of-a-missing-class",
        VOLUME,
        on(VOLCANO, 3, **mounting()),
        Fix("have a volume added", cluster=[*in_zone(None), *QUEUE]),
        [claim(storageClassName=PLAY)],
    ),
]
