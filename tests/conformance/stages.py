"""A stage is one cluster's schedulers, operators and settings. Its scenarios share one control plane."""

from dataclasses import dataclass

from tests.conformance.programs import operators
from tests.conformance.programs.autoscalers import ClusterAutoscaler, Karpenter
from tests.conformance.programs.kubernetes import Kubernetes135, Kubernetes136
from tests.conformance.programs.program import Program
from tests.conformance.programs.schedulers import (
    Coscheduling,
    Kai,
    Kueue,
    OldKueue,
    OldVolcano,
    Volcano,
    YuniKorn,
)
from tests.harness.kubernetes import GANG_GATES


@dataclass(frozen=True)
class Stage:
    name: str
    about: str
    schedulers: tuple[Program, ...]
    """Always started, beside kube-scheduler."""
    operators: tuple[Program, ...] = ()
    """Started only for a scenario that has one of their kinds."""

    def programs_for(self, kinds):
        wanted = [each for each in self.operators if set(each.kinds) & set(kinds)]
        names = {name for each in wanted for name in (each.name, *each.needs)}
        return [*self.schedulers, *(each for each in self.operators if each.name in names)]


def every_operator(mpi="", training="", lws="", ray="", spark=("--enable-batch-scheduler=true",)):
    return (
        operators.MpiOperator(mpi),
        operators.TrainingOperator(training),
        operators.JobSet(),
        operators.Trainer(),
        operators.LeaderWorkerSet(lws),
        operators.KubeRay(ray),
        operators.SparkOperator(spark),
        operators.AppWrapper(),
    )


_ON_VOLCANO = every_operator(mpi="volcano", training="volcano", lws="volcano", ray="volcano")
_UNSHIELDED = (("gang", {"name": "gang", "enablePreemptable": False}),)
_SHIELDED = (("gang", {"name": "gang"}),)

VOLCANO = Stage("volcano", "Volcano as shipped, and operators set to use it", (Volcano(),), _ON_VOLCANO)
VOLCANO_OLD = Stage("volcano-old", "A Volcano from before 1.11, as shipped", (OldVolcano(),), _ON_VOLCANO)
VOLCANO_PREEMPT = Stage(
    "volcano-preempt",
    "Volcano with the `preempt` action and the gang plugin's shield off",
    (Volcano("enqueue, allocate, preempt, backfill", (*_UNSHIELDED, ("overcommit", None))),),
    _ON_VOLCANO,
)
VOLCANO_GANGPREEMPT = Stage(
    "volcano-gangpreempt",
    "Volcano with the `gangpreempt` action",
    (Volcano("enqueue, allocate, gangpreempt, backfill", (*_SHIELDED, ("overcommit", None))),),
    _ON_VOLCANO,
)
VOLCANO_RECLAIM = Stage(
    "volcano-reclaim",
    "Volcano with the `reclaim` action, and its plugins in the tiers that it ships with",
    (Volcano("enqueue, allocate, reclaim, backfill", (*_SHIELDED, ("overcommit", None))),),
)
VOLCANO_HIERARCHY = Stage(
    "volcano-hierarchy",
    "Volcano with the hierarchical `capacity` plugin",
    (Volcano(plugins=(("proportion", {"name": "capacity", "enableHierarchy": True}),)),),
    _ON_VOLCANO,
)
VOLCANO_TOPOLOGY = Stage(
    "volcano-topology",
    "Volcano with the `network-topology-aware` plugin",
    (Volcano(plugins=(("binpack", {"name": "network-topology-aware"}),)),),
)
VOLCANO_UNCACHED = Stage(
    "volcano-uncached", "Volcano with `predicateErrorCacheEnable` off", (Volcano(caches_refusals=False),)
)
VOLCANO_NO_ENQUEUE = Stage(
    "volcano-no-enqueue",
    "Volcano without the `enqueue` action",
    (Volcano("allocate, backfill"),),
    _ON_VOLCANO,
)
VOLCANO_FLAGS_OFF = Stage(
    "volcano-flags-off", "Volcano, and operators with no gang setting", (Volcano(),), every_operator(spark=())
)
VOLCANO_MPI_V1 = Stage(
    "volcano-mpi-v1",
    "Volcano, and the training operator with its own MPIJob",
    (Volcano(),),
    (operators.TrainingOperatorWithMpi("volcano"),),
)
KUEUE = Stage("kueue", "Kueue in front of kube-scheduler", (Kueue(),), every_operator())
KUEUE_DETAILED = Stage(
    "kueue-detailed",
    "Kueue with the detailed reasons of `UnadmittedWorkloadsObservability`",
    (Kueue(gates=("UnadmittedWorkloadsObservability",)),),
)
_RESOURCES = {
    "excludeResourcePrefixes": ["ephemeral-"],
    "transformations": [{"input": "cpu", "strategy": "Replace", "outputs": {"example.com/credits": 2}}],
}
KUEUE_CONFIGURED = Stage(
    "kueue-configured",
    "Kueue with its shipped integrations, an excluded resource, and CPUs charged as credits",
    (Kueue({"resources": _RESOURCES}, training=False),),
    (operators.TrainingOperator(""),),
)
KUEUE_OLD = Stage("kueue-old", "A Kueue from before the detailed reasons", (OldKueue(),))
KUEUE_VOLCANO = Stage("kueue-volcano", "Kueue in front of Volcano", (Kueue(), Volcano()), _ON_VOLCANO)
YUNIKORN = Stage(
    "yunikorn", "YuniKorn with a queue for each namespace", (YuniKorn(),), every_operator(ray="yunikorn")
)
_RULES = [{"name": "provided", "create": True}, {"name": "tag", "value": "namespace", "create": True}]
_PARTITION = {"name": "default", "placementrules": _RULES, "queues": [{"name": "root", "submitacl": "*"}]}
YUNIKORN_PROVIDED = Stage(
    "yunikorn-provided",
    "YuniKorn with a placement rule for the queue that a job names",
    (YuniKorn(queues={"partitions": [_PARTITION]}),),
    every_operator(ray="yunikorn"),
)
_FOUR_CPUS_EACH = {
    "name": "default",
    "placementrules": [{"name": "tag", "value": "namespace", "create": True}],
    "queues": [{"name": "root", "submitacl": "*", "childtemplate": {"resources": {"max": {"vcore": "4"}}}}],
}
YUNIKORN_LIMITED = Stage(
    "yunikorn-limited",
    "YuniKorn with a queue of 4 CPUs for each namespace",
    (YuniKorn({"partitions": [_FOUR_CPUS_EACH]}),),
)
COSCHEDULING = Stage(
    "coscheduling",
    "Coscheduling as a second scheduler, and operators set to use it",
    (Coscheduling(),),
    every_operator(
        mpi="scheduler-plugins-scheduler",
        training="scheduler-plugins",
        ray="scheduler-plugins",
        spark=("--enable-batch-scheduler=true", "--kube-scheduler-names=scheduler-plugins-scheduler"),
    ),
)
YUNIKORN_FLAGS_OFF = Stage(
    "yunikorn-flags-off",
    "YuniKorn, and operators with no gang setting",
    (YuniKorn(),),
    every_operator(spark=()),
)
COSCHEDULING_FLAGS_OFF = Stage(
    "coscheduling-flags-off",
    "Coscheduling, and operators with no gang setting",
    (Coscheduling(),),
    every_operator(spark=()),
)
KAI = Stage("kai", "KAI Scheduler, with GPU sharing on", (Kai(),), every_operator(ray="kai-scheduler"))
KUBE_SCHEDULER = Stage("kube-scheduler", "No gang scheduler", (), every_operator(spark=()))

# As shipped, Volcano creates no pods for a gang that is larger than today's nodes.
_WITHOUT_ENQUEUE = Volcano("allocate, backfill")
KARPENTER = Stage("karpenter", "Karpenter, and no gang scheduler", (Karpenter(),))
KARPENTER_VOLCANO = Stage(
    "karpenter-volcano",
    "Karpenter, and Volcano without the `enqueue` action",
    (_WITHOUT_ENQUEUE, Karpenter()),
)
KARPENTER_ENQUEUE = Stage("karpenter-enqueue", "Karpenter, and Volcano as shipped", (Volcano(), Karpenter()))
KARPENTER_KUEUE = Stage("karpenter-kueue", "Karpenter and Kueue", (Kueue(), Karpenter()))
AUTOSCALER_VOLCANO = Stage(
    "cluster-autoscaler-volcano",
    "Cluster Autoscaler, and Volcano without the `enqueue` action",
    (_WITHOUT_ENQUEUE, ClusterAutoscaler()),
)
AUTOSCALER_KUEUE = Stage(
    "cluster-autoscaler-kueue", "Cluster Autoscaler and Kueue", (Kueue(), ClusterAutoscaler())
)

KUBERNETES_1_35 = Stage("kubernetes-1.35", "Kubernetes 1.35 with its gang gates", (Kubernetes135(),))
KUBERNETES_1_36 = Stage(
    "kubernetes-1.36",
    "Kubernetes 1.36 with its gates for gangs, Indexed Jobs, preemption and topology",
    (Kubernetes136(),),
    (operators.JobSet(),),
)
KUBERNETES_1_36_GANGS_ONLY = Stage(
    "kubernetes-1.36-gangs-only",
    "Kubernetes 1.36 with only the gates `GenericWorkload` and `GangScheduling`",
    (Kubernetes136(GANG_GATES),),
)
KUBERNETES_1_36_SHARED = Stage(
    "kubernetes-1.36-shared",
    "Kubernetes 1.36 with all of those gates, beside Kueue and Volcano",
    (Kubernetes136(), Kueue(), Volcano()),
)
