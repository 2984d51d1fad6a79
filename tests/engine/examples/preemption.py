from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.objects import PREEMPTION, changed, native_group, queue, template, volcano_config

PARTIAL, IGNORED = "gang-partial-preemption", "preemption-annotation-ignored"
UNSHIELDED = ["priority", {"name": "gang", "enablePreemptable": False}]
EVICTING = volcano_config("allocate, preempt", UNSHIELDED)


@example(PARTIAL, None, "whole-job", "create it with the annotation gangkeeper.io/preemption: whole-job")
def a_volcano_job(value):
    return [EVICTING, jobs.volcano_job(annotations={PREEMPTION: value})]


@example(PARTIAL, EVICTING, volcano_config(), "gangpreempt action (1.15 or later)")
@example(PARTIAL, EVICTING, volcano_config("allocate, gangpreempt", UNSHIELDED), "leave the rest running")
@example(PARTIAL, volcano_config("preempt", ["priority"], ["gang"]), volcano_config(), "may evict some")
def by_the_configuration(config):
    return [config, jobs.mpi_job()]


RECLAIMING = volcano_config("allocate, reclaim", ["gang"], ["proportion"])


@example(
    PARTIAL, RECLAIMING, volcano_config("allocate, reclaim", ["gang", "proportion"]), "gangreclaim action"
)
@example(
    PARTIAL, RECLAIMING, volcano_config("gangreclaim", ["gang"], ["proportion"]), "another queue may evict"
)
@example(
    PARTIAL,
    volcano_config("reclaim", [{"name": "gang", "enableReclaimable": False}, "capacity"]),
    volcano_config("reclaim", [{"name": "gang", "enablePreemptable": False}, "capacity"]),
    "another queue may evict",
)
@example(
    PARTIAL,
    volcano_config("reclaim", [{"name": "drf", "enableHierarchy": True}], ["gang", "proportion"]),
    volcano_config("reclaim", ["priority", "drf"], ["gang", "proportion"]),
    "another queue may evict",
)
@example(
    PARTIAL,
    volcano_config("preempt", ["gang"], ["drf"]),
    volcano_config("preempt", ["gang"], [{"name": "drf", "enablePreemptable": False}]),
    "from Volcano 1.11",
)
def by_the_tier_that_picks_victims(config):
    return [config, jobs.pytorch_job()]


@example(PARTIAL, None, False, "whole-job")
def a_queue_that_lends_nothing_back(reclaimable):
    own = changed(queue("own"), {"spec": {"reclaimable": reclaimable}})
    return [RECLAIMING, own, jobs.volcano_job(queue="own")]


@example(PARTIAL, 2, 1, "is 2")
def one_pod_is_no_gang(minimum):
    return [EVICTING, jobs.mpi_job(minimum=minimum)]


@example(PARTIAL, "RestartPod", "RestartJob", "Change the action")
def a_policy_of_its_own(action):
    return [EVICTING, jobs.volcano_job(more={"policies": [{"events": ["PodEvicted"], "action": action}]})]


@example(PARTIAL, "true", "false", "may evict some")
def pods_that_opt_out(preemptable):
    return [EVICTING, jobs.mpi_job(pod=template(annotations={"volcano.sh/preemptable": preemptable}))]


@example(IGNORED, "whole", "whole-job", 'the only valid value is "whole-job"')
def an_unknown_value(value):
    return [jobs.volcano_job(annotations={PREEMPTION: value})]


@example(IGNORED, jobs.mpi_job, jobs.volcano_job, "only a Volcano Job, a JobSet or a native")
def another_kind(kind):
    return [kind(annotations={PREEMPTION: "whole-job"})]


@example(IGNORED, "whole-job", None, "Move it to the job's own metadata")
def on_a_template(value):
    return [jobs.volcano_job(pod=template(annotations={PREEMPTION: value}))]


@example(IGNORED, "v1alpha1", "v1beta1", "Remove it.")
def a_native_workload(version):
    group = native_group(version, annotations={PREEMPTION: "whole-job"})
    return [group | {"kind": "Workload"} if version == "v1alpha1" else group]


@example("gang-not-preemptible", "enqueue, allocate", "allocate, gangpreempt", "has no preempt action")
def stock_actions(actions):
    return [volcano_config(actions), jobs.volcano_job()]


@example("gang-not-preemptible", 3, 2, "never preempts below a minimum")
def every_pod_is_shielded(minimum):
    return [volcano_config(), jobs.volcano_job(minimum=minimum)]
