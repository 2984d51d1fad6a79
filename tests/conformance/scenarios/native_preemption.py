"""Who evicts whom under Kubernetes' own gang API, and what the injections do to that."""

from tests.conformance import RIVAL
from tests.conformance.build.cluster import CLASSES, nodes
from tests.conformance.build.jobs import WHOLE_JOB, bare_pod, bare_pods, batch_job, deployment, template
from tests.conformance.build.native import in_pod_group, in_workload, indexed_job, pod_group, workload
from tests.conformance.documents import merged, name_of
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.scenarios.contention import beside
from tests.conformance.scenarios.native import FULL, NO_NODE
from tests.conformance.scenarios.native_jobs import an_earlier_job_ran
from tests.conformance.stages import KUBERNETES_1_35, KUBERNETES_1_36, KUBERNETES_1_36_GANGS_ONLY

ROOM_FOR_THREE = nodes(1, cpu=3)
SERVICE = deployment(template(priority="low"), name=RIVAL)
WHOLE_GROUP = merged(pod_group(priority="low", annotations=WHOLE_JOB), {"spec": {"priority": CLASSES["low"]}})
"""The API server refuses to replace a group with a manifest that doesn't spell out its priority."""
URGENT_GANG = [pod_group(RIVAL, 1, priority="high"), bare_pod(in_pod_group(RIVAL, priority="high"), RIVAL)]
JUDGED = {"gangkeeper.io/note": "judged"}
"""Any of our annotations has an ordinary Job sent to the webhook."""


def default_class(name, **more):
    return {"namespaces": [{"selector": {}, "defaultPriorityClass": name}]} | more


def _uids(pods):
    return {pod["metadata"]["uid"] for pod in pods}


def a_service_fills_the_node(play):
    play.submit(SERVICE)
    play.until(lambda: sum(pod["status"]["phase"] == "Running" for pod in play.pods(RIVAL)) == 3, "its pods")


def a_service_follows_an_indexed_job(play):
    an_earlier_job_ran(play)
    a_service_fills_the_node(play)


def plain_pods_fill_the_node(play):
    play.submit(*bare_pods(name=RIVAL))
    play.runs(3, RIVAL)


def beside_a_service(name, on, job, before=a_service_fills_the_node, **fields):
    """The job runs only if it preempts."""
    return Scenario(name=name, on=on, job=job, nodes=ROOM_FOR_THREE, before=before, **fields)


def fails_to_preempt(name, job, **fields):
    return beside_a_service(
        name,
        KUBERNETES_1_36,
        job,
        stuck=NO_NODE,
        cause="room-never-freed",
        blames=(RIVAL,),
        twin=Fix(before=None),
        **fields,
    )


def is_preempted_by(*rival):
    """The rival needs the room of one pod, and then leaves."""

    def then(play):
        play.runs()
        first = _uids(play.pods())
        play.submit(*rival)
        play.runs(1, RIVAL)
        play.calm()
        play.note(survivors=len(first & _uids(play.pods())))
        play.delete(rival[-1])

    return then


def beside_its_equal(name, rival, **fields):
    """Two gangs of one class share a node that has room for one. Neither should evict the other."""

    def before(play):
        play.submit(*rival)
        play.runs(3, RIVAL)
        play.rival_pods = _uids(play.pods(RIVAL))

    def then(play):
        play.until(lambda: play.status(FULL) or play.outcome() == "ran", "the scheduler to try the job")
        play.calm()
        play.note(evicted=len(play.rival_pods - _uids(play.pods(RIVAL))))
        play.delete(rival[-1])

    return Scenario(
        name=name,
        on=KUBERNETES_1_36,
        nodes=ROOM_FOR_THREE,
        before=before,
        then=then,
        asks={"evicted": 0},
        **fields,
    )


def is_replaced(play):
    """`kubectl replace` sends the default mode again, and the API server refuses to change the field."""
    play.runs()
    play.replace(WHOLE_GROUP)
    [group] = (each for each in play.find("PodGroup") if name_of(each) == name_of(WHOLE_GROUP))
    play.note(mode=play.admin.get(group).check()["spec"]["disruptionMode"])


SCENARIOS = [
    beside_a_service(
        "pods-preempt", KUBERNETES_1_35, [workload(), batch_job(in_workload(priority="high"))], quiet=True
    ),
    beside_a_service(
        "default-class-preempts",
        KUBERNETES_1_35,
        [workload(), batch_job(in_workload())],
        policy=default_class("high"),
        stuck=NO_NODE,
        cause="room-never-freed",
        blames=(RIVAL,),
        twin=Fix(before=None),
        asks={"class": "high"},
    ),
    beside_a_service(
        "pods-preempt",
        KUBERNETES_1_36_GANGS_ONLY,
        [pod_group(), batch_job(in_pod_group(priority="high"))],
        quiet=True,
    ),
    beside_a_service(
        "group-preempts-and-pods-get-its-class",
        KUBERNETES_1_36,
        [pod_group(priority="high"), batch_job(in_pod_group())],
        # A service's new pods would take the room back from pods that have no class.
        before=plain_pods_fill_the_node,
        asks={"class": "high"},
        quiet=True,
    ),
    fails_to_preempt(
        "pods-above-their-group",
        [pod_group(), batch_job(in_pod_group(priority="high"))],
        rule="priority-mismatch",
        fix=Fix(
            "create the group", job=[pod_group(priority="high"), batch_job(in_pod_group(priority="high"))]
        ),
    ),
    fails_to_preempt(
        "indexed-job-preempts",
        indexed_job(template(priority="high")),
        before=a_service_follows_an_indexed_job,
        asks={"groupClass": "high"},
    ),
    beside(
        "group-with-a-topology-does-not-preempt",
        [SERVICE],
        NO_NODE,
        "stuck room-never-freed",
        running=3,
        on=KUBERNETES_1_36,
        nodes=ROOM_FOR_THREE,
        job=[pod_group(priority="high", topology="pool"), batch_job(in_pod_group(priority="high"))],
        blames=(RIVAL,),
        says=("topology constraint",),
    ),
    beside_its_equal(
        "indexed-jobs-below-zero",
        [indexed_job(template(priority="scavenger"), name=RIVAL)],
        job=indexed_job(template(priority="scavenger")),
        quiet=True,
    ),
    beside_its_equal(
        "pods-below-their-group",
        [batch_job(template(priority="scavenger"), name=RIVAL)],
        job=[pod_group(), batch_job(in_pod_group(priority="scavenger"))],
        rule="pod-priority-below-group",
        fix=Fix(
            "create the group",
            job=[pod_group(priority="scavenger"), batch_job(in_pod_group(priority="scavenger"))],
        ),
    ),
    beside_its_equal(
        "default-class-below-zero-on-indexed-jobs",
        [indexed_job(name=RIVAL, annotations=JUDGED)],
        job=indexed_job(annotations=JUDGED),
        policy=default_class("scavenger"),
        quiet=True,
    ),
    beside_its_equal(
        "default-class-with-group-priority-off",
        [indexed_job(name=RIVAL, annotations=JUDGED)],
        job=indexed_job(annotations=JUDGED),
        policy=default_class("scavenger", mutations={"group-priority": False}),
        quiet=True,
    ),
    beside_its_equal(
        "default-class-below-zero-in-named-groups",
        [pod_group(RIVAL), batch_job(in_pod_group(RIVAL), name=RIVAL)],
        job=[pod_group(), batch_job(in_pod_group())],
        policy=default_class("scavenger"),
        quiet=True,
    ),
    Scenario(
        name="whole-job-preemption",
        on=KUBERNETES_1_36,
        nodes=ROOM_FOR_THREE,
        job=[WHOLE_GROUP, batch_job(in_pod_group(priority="low"))],
        then=is_preempted_by(*URGENT_GANG),
        asks={"survivors": 0},
        quiet=True,
    ),
    # Only a preemptor that is in a group itself looks at the victim's disruption mode.
    Scenario(
        name="whole-job-loses-one-pod-to-a-plain-pod",
        on=KUBERNETES_1_36,
        nodes=ROOM_FOR_THREE,
        job=[WHOLE_GROUP, batch_job(in_pod_group(priority="low"))],
        then=is_preempted_by(bare_pod(template(priority="high"), RIVAL)),
        asks={"survivors": 0},
    ),
    Scenario(
        name="whole-job-group-is-replaced",
        on=KUBERNETES_1_36,
        job=[WHOLE_GROUP, batch_job(in_pod_group())],
        then=is_replaced,
        asks={"mode": "PodGroup"},
        quiet=True,
    ),
    Scenario(
        name="whole-job-without-its-gate",
        on=KUBERNETES_1_36_GANGS_ONLY,
        nodes=ROOM_FOR_THREE,
        job=[pod_group(annotations=WHOLE_JOB), batch_job(in_pod_group())],
        then=is_preempted_by(pod_group(RIVAL, 1), URGENT_GANG[1]),
        asks={"survivors": 0},
        rule="preemption-annotation-ignored",
    ),
]
