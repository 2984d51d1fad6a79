"""The stages of the drain test, and each scheduler's objects for a drawn cluster."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tests.conformance import PLAY
from tests.conformance.build import jobs
from tests.conformance.build.cluster import (
    KUEUE_API,
    coscheduling_group,
    flavor,
    kai_queue,
    local_queue,
    nodes,
    priority_class,
    resource,
    volcano_group,
    volcano_queue,
    workload_class,
)
from tests.conformance.documents import merged
from tests.conformance.drain.draw import Retries, draw
from tests.conformance.programs.program import Program
from tests.conformance.programs.schedulers import Coscheduling, Kai, Kueue, Volcano, YuniKorn

GPU, MODEL = "nvidia.com/gpu", "example.com/gpu-model"
PLACEHOLDER_SECONDS = 30
"""YuniKorn keeps this timer in memory, so a run has to wait for it. The default is 15 minutes."""


def own(name):
    """A namespace's name, or a cluster-wide one."""
    return f"{PLAY}-{name}"


def _amounts(gpus):
    return {"cpu": str(4 * gpus), "memory": f"{16 * gpus}Gi", GPU: str(gpus)}


def _selector(work):
    return {MODEL: work.model} if work.model else None


class Objects:
    """What a seed stands for on one scheduler. A subclass draws its queues' policies."""

    scheduler = None
    classes = (None, "low", "high")
    """By rank."""
    probe_class = "scavenger"
    """The lowest, so that the scheduler comes to the probe last."""
    seconds_at_rest = 2
    """The least time without a change, before the question and at the end."""
    has_elastic_gangs = False
    replaces_stopping_pods = False
    """True is a Job's default. Its back-off then counts from a pod's deletion, which can't be dated back."""

    def __init__(self, seed):
        self.cluster = draw(seed, self.has_elastic_gangs)
        self.chance = random.Random(f"{seed} policies")

    def nodes(self):
        return [
            merged(node, {"metadata": {"name": name, "labels": {"kubernetes.io/hostname": name}}})
            for at, machine in enumerate(self.cluster.machines)
            for name in [own(f"gpu-{at}")]
            for node in nodes(
                1, 96, labels={MODEL: machine.model}, resources={"memory": "512Gi", GPU: str(machine.gpus)}
            )
        ]

    def namespace(self, team):
        return resource("v1", "Namespace", own(team.name))

    def queues(self):
        return []

    def gang(self, work):
        raise NotImplementedError

    def service(self, work):
        return [jobs.deployment(self._pod(work), work.pods, name=work.name)]

    def leftover(self, work):
        return []

    def _maybe(self, likelihood, value):
        return value if self.chance.random() < likelihood else None

    def _limit(self, team):
        """A low one would make most of its gangs hopeless, and those are the easy answers."""
        return self.chance.randint(max(team.share, self.cluster.gpus // 3), self.cluster.gpus)

    def _pod_options(self, work):
        return {
            "priority": self.classes[work.rank],
            "resources": {"requests": _amounts(work.gpus), "limits": {GPU: str(work.gpus)}},
            "nodeSelector": _selector(work),
        }

    def _pod(self, work, **options):
        return jobs.template(self.scheduler, **self._pod_options(work), **options)

    def _indexed_job(self, work, pod, **options):
        retries = {
            Retries.MANY: {"backoffLimit": 1000},
            Retries.NONE: {"backoffLimit": 0},
            Retries.NONE_FOR_EACH_INDEX: {"backoffLimitPerIndex": 0},
        }[work.retries]
        return jobs.batch_job(
            pod,
            work.pods,
            name=work.name,
            completionMode="Indexed",
            podReplacementPolicy=None if self.replaces_stopping_pods else "Failed",
            **retries,
            **options,
        )


class OnVolcano(Objects):
    scheduler = "volcano"
    has_elastic_gangs = True

    def queues(self):
        return [self._queue(team) for team in self.cluster.teams]

    def _queue(self, team):
        guarantee = self._maybe(0.2, {GPU: str(self.chance.randint(1, team.share or 1))})
        capability = self._maybe(0.35, {GPU: str(self._limit(team))})
        return volcano_queue(
            own(team.name),
            weight=team.weight,
            capability=capability,
            guarantee=guarantee and {"resource": guarantee},
            deserved=self._deserved(team, guarantee),
            reclaimable=self.chance.random() < 0.75,
        )

    def _deserved(self, team, guarantee):
        """`proportion` doesn't read it, but Volcano's webhook refuses a guarantee that is above it."""
        return guarantee

    def gang(self, work):
        spec = {"queue": own(work.team), "priorityClassName": self.classes[work.rank]}
        worker = jobs.task(pods=work.pods, pod=self._pod(work), minAvailable=work.minimum)
        return [jobs.volcano_job(name=work.name, tasks=[worker], minAvailable=work.minimum, **spec)]

    def service(self, work):
        pod = self._pod(work, annotations={jobs.VOLCANO_QUEUE: own(work.team)})
        return [jobs.deployment(pod, work.pods, name=work.name)]

    def leftover(self, work):
        reserved = _amounts(work.pods * work.gpus)
        return [volcano_group(work.name, work.pods, queue=own(work.team), minResources=reserved)]


class OnVolcanoCapacity(OnVolcano):
    def _deserved(self, team, guarantee):
        return _amounts(team.share or 1)


class OnKueue(Objects):
    shares_fairly = False

    def __init__(self, seed):
        super().__init__(seed)
        # With classes on the pods, kube-scheduler preempts too, and knows nothing of gangs.
        self._pods_have_classes = self.chance.random() < 0.25
        self.replaces_stopping_pods = not self._pods_have_classes
        if not self._pods_have_classes:
            self.classes = (None,) * 3

    def queues(self):
        models = sorted({each.model for each in self.cluster.machines})
        # Quotas often add up to more or less than the nodes have.
        scale = self.chance.choice([0.75, 1, 1, 1, 1.25, 1.5])
        return [
            *(flavor(own(model), nodeLabels={MODEL: model}) for model in models),
            *(workload_class(own(f"rank-{rank}"), 100 * rank) for rank in range(3)),
            *(self._queue(team, models, scale) for team in self.cluster.teams),
            *(
                merged(local_queue(cluster_queue=own(team.name)), {"metadata": {"namespace": own(team.name)}})
                for team in self.cluster.teams
            ),
        ]

    def _queue(self, team, models, scale):
        cohort = self._maybe(0.85, own("everyone"))
        reclaim = self.chance.choice(["Never", "LowerPriority", "Any"])
        may_borrow = cohort and reclaim != "Never" and not self.shares_fairly
        group = {
            "coveredResources": ["cpu", "memory", GPU],
            "flavors": [self._quotas(team, model, scale, cohort) for model in models],
        }
        spec = {
            "namespaceSelector": {},
            "cohortName": cohort,
            "queueingStrategy": self._maybe(0.3, "StrictFIFO") or "BestEffortFIFO",
            "resourceGroups": [group],
            "fairSharing": {"weight": self.chance.randint(1, 3)} if self.shares_fairly else None,
            "preemption": {
                "withinClusterQueue": self.chance.choice(
                    ["Never", "LowerPriority", "LowerOrNewerEqualPriority"]
                ),
                "reclaimWithinCohort": reclaim,
                "borrowWithinCohort": self._maybe(0.3, {"policy": "LowerPriority"}) if may_borrow else None,
            },
        }
        return resource(KUEUE_API, "ClusterQueue", own(team.name), spec=spec)

    def _quotas(self, team, model, scale, cohort):
        of_model = sum(each.gpus for each in self.cluster.machines if each.model == model)
        nominal = round(scale * team.share * of_model / self.cluster.gpus)
        limits = {
            "borrowingLimit": self._maybe(0.3, self.chance.randint(0, of_model // 2)),
            "lendingLimit": self._maybe(0.3, self.chance.randint(0, nominal)),
        }
        gpus = merged({"name": GPU, "nominalQuota": nominal}, limits if cohort else {})
        ample = [{"name": "cpu", "nominalQuota": 1000}, {"name": "memory", "nominalQuota": "4Ti"}]
        return {"name": own(model), "resources": [*ample, gpus]}

    def gang(self, work):
        ranked = None if self._pods_have_classes else own(f"rank-{work.rank}")
        labels = {jobs.KUEUE_QUEUE: "team", jobs.KUEUE_CLASS: ranked}
        return [self._indexed_job(work, self._pod(work), labels=labels)]

    def service(self, work):
        labels = self._maybe(0.5, {jobs.KUEUE_QUEUE: "team"})
        return [jobs.deployment(self._pod(work), work.pods, name=work.name, labels=labels)]


class OnFairKueue(OnKueue):
    shares_fairly = True


class OnKai(Objects):
    scheduler = "kai-scheduler"
    classes = ("train", "build-preemptible", "build")
    """The last can't be preempted."""
    has_elastic_gangs = True

    def queues(self):
        total, scale = self.cluster.gpus, self.chance.choice([0.5, 1, 1])
        parent = self._maybe(0.4, own("research"))
        found = [self._queue(parent, round(scale * total), total * 3 // 4)] if parent else []
        for team in self.cluster.teams:
            found.append(self._queue(own(team.name), round(scale * team.share), self._limit(team), parent))
        return found

    def _queue(self, name, quota, most, parent=None):
        limit = self._maybe(0.35, max(most, quota)) or -1
        weight = self.chance.choice([0, 1, 1, 2, 3])
        return kai_queue(name, parent=parent, gpu={"quota": quota, "limit": limit, "overQuotaWeight": weight})

    def gang(self, work):
        minimum = {"kai.scheduler/batch-min-member": str(work.minimum)}
        labels = {jobs.KAI_QUEUE: own(work.team)}
        return [self._indexed_job(work, self._pod(work), labels=labels, annotations=minimum)]

    def service(self, work):
        """With no class, KAI gives a Deployment one that can't be preempted."""
        pod = merged(self._pod(work), {"spec": {"priorityClassName": self._maybe(0.3, "train")}})
        return [jobs.deployment(pod, work.pods, name=work.name, labels={jobs.KAI_QUEUE: own(work.team)})]


class OnYuniKorn(Objects):
    scheduler = "yunikorn"
    seconds_at_rest = 16
    """It tries to preempt for a pod every 15 seconds."""

    def __init__(self, seed):
        super().__init__(seed)
        self._limits = {team.name: self._maybe(0.5, self._limit(team)) for team in self.cluster.teams}

    def namespace(self, team):
        amounts = {"quota": self._limits[team.name], "guaranteed": self._maybe(0.5, team.share)}
        annotations = {
            f"yunikorn.apache.org/namespace.{key}": json.dumps({GPU: str(gpus)})
            for key, gpus in amounts.items()
            if gpus
        }
        return resource("v1", "Namespace", own(team.name), annotations=annotations)

    def gang(self, work):
        style = self._maybe(0.25, "Hard") or "Soft"
        limit = self._limits[work.team]
        # YuniKorn itself fails such a gang's pods, and the back-off for those can't be dated back.
        if style == "Hard" or (limit and work.pods * work.gpus > limit):
            work = replace(work, retries=Retries.NONE)
        group = jobs.task_group(
            minimum=work.pods, minResource=_amounts(work.gpus), nodeSelector=_selector(work) or {}
        )
        parameters = f"placeholderTimeoutInSeconds={PLACEHOLDER_SECONDS} gangSchedulingStyle={style}"
        pod = jobs.yunikorn_template(
            group, app=own(work.name), parameters=parameters, **self._pod_options(work)
        )
        return [self._indexed_job(work, pod)]


class OnCoscheduling(Objects):
    """It has no queues. Its classes don't preempt, or a gang that can't start would evict for ever."""

    scheduler = jobs.COSCHEDULER
    classes = (None, own("rank-1"), own("rank-2"))
    probe_class = "high"
    """The pods of a rejected gang wake each other without end, and would keep a lower probe waiting."""
    seconds_at_rest = 6

    def queues(self):
        return [priority_class(self.classes[rank], 100 * rank, preemptionPolicy="Never") for rank in (1, 2)]

    def gang(self, work):
        reserved = self._maybe(0.5, _amounts(work.pods * work.gpus))
        pod = self._pod(work, labels={jobs.COSCHEDULING_GROUP: work.name})
        group = coscheduling_group(work.name, work.pods, minResources=reserved, scheduleTimeoutSeconds=2)
        return [group, self._indexed_job(work, pod)]


class Seeds(NamedTuple):
    development: Sequence[int]
    """Only those that have shown a fault are kept, and one for a stage that has shown none."""
    measuring: Sequence[int]
    """No fault was mended by looking into these. Once one has been, higher seeds take their place."""
    blaming: Sequence[int] = ()


SEEDS = {
    "volcano": Seeds((3003,), range(5000, 5022), range(2000, 2003)),
    "volcano-evicting": Seeds((3003,), range(5000, 5009)),
    "volcano-capacity": Seeds((3005,), range(5000, 5009)),
    "kueue": Seeds((1004, 3002), range(5000, 5007), range(2000, 2003)),
    "kueue-fair": Seeds((0, 3010, 4007), range(5000, 5012)),
    "kai": Seeds((3000, 3007), range(5000, 5020), range(2000, 2005)),
    "yunikorn": Seeds((1001, 1005), range(4000, 4008)),
    "coscheduling": Seeds((1,), range(1000, 1009)),
}


@dataclass(frozen=True)
class Setup:
    """A stage of the drain test."""

    name: str
    about: str
    program: Program
    objects: type[Objects]

    @property
    def seeds(self):
        return SEEDS[self.name]

    def drawn(self, seed):
        return self.objects(f"{self.name} {seed}")


# The shipped second between two cycles would be most of a run's time.
_QUICKLY = ("--schedule-period=250ms",)
_CAPACITY = (("proportion", {"name": "capacity"}),)
_FAIR = {"fairSharing": {"preemptionStrategies": ["LessThanOrEqualToFinalShare", "LessThanInitialShare"]}}

MAIN_SCHEDULERS = ("volcano", "kueue", "kai")
SETUPS = (
    Setup("volcano", "As shipped", Volcano(scheduler_flags=_QUICKLY), OnVolcano),
    Setup(
        "volcano-evicting",
        "With the actions `preempt` and `reclaim`",
        Volcano("enqueue, allocate, preempt, reclaim, backfill", scheduler_flags=_QUICKLY),
        OnVolcano,
    ),
    Setup(
        "volcano-capacity",
        "With the `capacity` plugin and `reclaim`",
        Volcano("enqueue, allocate, reclaim, backfill", _CAPACITY, scheduler_flags=_QUICKLY),
        OnVolcanoCapacity,
    ),
    Setup("kueue", "As shipped, so with `waitForPodsReady`", Kueue(training=False), OnKueue),
    Setup(
        "kueue-fair",
        "With fair sharing, and without `waitForPodsReady`",
        Kueue(_FAIR, gates=("DisableWaitForPodsReady",), training=False),
        OnFairKueue,
    ),
    Setup("kai", "As shipped", Kai(_QUICKLY), OnKai),
    Setup("yunikorn", "As shipped, with a queue for each namespace", YuniKorn(), OnYuniKorn),
    Setup("coscheduling", "As a second scheduler", Coscheduling(), OnCoscheduling),
)
