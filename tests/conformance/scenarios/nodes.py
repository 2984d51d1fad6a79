"""Jobs that the nodes, their topology or Kueue's flavors can never take, and their near misses."""

from tests.conformance import JOB, PLAY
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
from tests.conformance.build.jobs import KUEUE_QUEUE, template
from tests.conformance.documents import renamed
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.stages import (
    COSCHEDULING,
    KAI,
    KUBE_SCHEDULER,
    KUEUE,
    VOLCANO,
    VOLCANO_OLD,
    VOLCANO_TOPOLOGY,
    YUNIKORN,
)

POD, GANG, TOPOLOGY = "pod-fits-no-node", "gang-exceeds-nodes", "topology-not-available"
FIXED, AUTOSCALED = {"nodes": "fixed"}, {"nodes": "autoscaled"}
HOST, RACK, BLOCK = "kubernetes.io/hostname", "example.com/rack", "example.com/block"
REQUIRED, PREFERRED = (f"kueue.x-k8s.io/podset-{each}-topology" for each in ("required", "preferred"))
TAINT = {"key": "dedicated", "value": "research", "effect": "NoSchedule"}
APART = {
    "podAntiAffinity": {
        "requiredDuringSchedulingIgnoredDuringExecution": [
            {"labelSelector": {"matchLabels": {"app": JOB}}, "topologyKey": HOST}
        ]
    }
}
NO_NODES = "Unschedulable|FailedScheduling"
UNADMITTED = "Workload: QuotaReserved=False"
FEWER = "(?i)lower|fewer"


def on_volcano(pods, **pod):
    return jobs.volcano_job(template(**pod), pods)


def on_coscheduling(pods, labels=None, **pod):
    labels = {jobs.COSCHEDULING_GROUP: "pg", **(labels or {})}
    return [
        coscheduling_group(minimum=pods),
        jobs.batch_job(template(jobs.COSCHEDULER, labels=labels, **pod), pods),
    ]


def on_yunikorn(pods, cpu=1, placeholders="placeholder", **pod):
    """`placeholders` is the value of their label `app`, by which they keep apart."""
    placing = {
        key: value
        for key, value in pod.items()
        if key in ("nodeSelector", "tolerations", "affinity", "labels")
    }
    own = renamed(placing, f'"app": "{JOB}"', f'"app": "{placeholders}"')
    group = jobs.task_group(minimum=pods, cpu=cpu, **own)
    return jobs.batch_job(jobs.yunikorn_template(group, cpu=cpu, **pod), pods)


def on_kai(pods, topology=None, **pod):
    annotations = {"kai.scheduler/batch-min-member": str(pods), **(topology or {})}
    return jobs.batch_job(
        template("kai-scheduler", **pod), pods, labels={jobs.KAI_QUEUE: PLAY}, annotations=annotations
    )


def on_kueue(pods, **pod):
    return jobs.batch_job(template(**pod), pods, labels={KUEUE_QUEUE: "team"})


def ranks_on_kueue(pods, **pod):
    return jobs.kubeflow_job(pod=template(**pod), workers=pods - 1, labels={KUEUE_QUEUE: "team"})


def on_any_scheduler(stage, job, cluster=(), gang=None):
    """`job` makes one of so many pods, and `gang` one whose pods have to run together, if that differs."""
    gang = gang or job
    common = {"on": stage, "cluster": cluster, "nodes": nodes(3), "stuck": NO_NODES}
    elsewhere, labelled = POOL | {"disk": "ssd"}, {"labels": {"app": JOB}, "affinity": APART}
    return [
        Scenario(
            name="pod-larger-than-any-node",
            job=job(2, cpu=9),
            policy=FIXED,
            rule=POD,
            fix=Fix("8 or less", job=job(2, cpu=8)),
            **common,
        ),
        Scenario(
            name="selector-matches-no-node",
            job=job(2, nodeSelector=elsewhere),
            rule=POD,
            fix=Fix("Correct it", job=job(2)),
            **common,
        ),
        Scenario(
            name="every-node-is-tainted",
            job=job(2),
            rule=POD,
            fix=Fix("Add a toleration", job=job(2, tolerations=[TAINT])),
            **common | {"nodes": nodes(3, taints=[TAINT])},
        ),
        Scenario(
            name="gang-needs-more-nodes",
            job=gang(4, cpu=5),
            policy=FIXED,
            rule=GANG,
            fix=Fix(FEWER, job=gang(3, cpu=5)),
            **common,
        ),
        Scenario(
            name="anti-affinity-needs-more-nodes",
            job=gang(4, **labelled),
            rule=GANG,
            fix=Fix(FEWER, job=gang(3, **labelled)),
            **common,
        ),
    ]


def _holds_no_pods(play):
    play.shows("overused|quota insufficient")


def hidden_from_autoscalers():
    """That no pod exists is the status to look for: an autoscaler has nothing else to go by."""
    common = {
        "on": VOLCANO,
        "nodes": nodes(1, cpu=2),
        "cluster": [volcano_queue()],
        "policy": AUTOSCALED,
        "then": _holds_no_pods,
        "stuck": "No pods",
        "rule": GANG,
        "alone": True,
    }

    def pytorch_job(workers):
        return jobs.kubeflow_job(workers=workers, policy={"queue": PLAY})

    return [
        Scenario(
            name="enqueue-hides-volcano-job",
            job=on_volcano(3),
            fix=Fix("less", job=on_volcano(2), then=None),
            **common,
        ),
        Scenario(
            name="enqueue-hides-pytorch-job",
            job=pytorch_job(2),
            fix=Fix("less", job=pytorch_job(1), then=None),
            **common,
        ),
    ]


def racks(*sizes):
    return [
        node
        for rack, size in enumerate(sizes)
        for node in nodes(size, name=f"r{rack}", labels={BLOCK: "b", RACK: f"r{rack}"})
    ]


def in_hyper_nodes():
    def hyper_node(name, tier, members):
        return resource(
            "topology.volcano.sh/v1alpha1",
            "HyperNode",
            f"{PLAY}-{name}",
            spec={"tier": tier, "members": members},
        )

    def member(kind, **selector):
        return {"type": kind, "selector": selector}

    network = [
        volcano_queue(),
        hyper_node("s0", 1, [member("Node", regexMatch={"pattern": f"^{PLAY}-r0-"})]),
        hyper_node("s1", 1, [member("Node", labelMatch={"matchLabels": POOL | {RACK: "r1"}})]),
        hyper_node(
            "spine", 2, [member("HyperNode", exactMatch={"name": f"{PLAY}-{name}"}) for name in ("s0", "s1")]
        ),
    ]

    def job(pods, tier, mode="hard"):
        return jobs.volcano_job(
            template(cpu=5), pods, networkTopology={"mode": mode, "highestTierAllowed": tier}
        )

    def partitioned(size):
        topology = {"mode": "hard", "highestTierAllowed": 1}
        policy = {"totalPartitions": 4 // size, "partitionSize": size, "networkTopology": topology}
        return jobs.volcano_job(tasks=[jobs.task(pods=4, pod=template(cpu=5), partitionPolicy=policy)])

    common = {"nodes": racks(2, 3), "cluster": network}
    loud = common | {"on": VOLCANO_TOPOLOGY, "stuck": NO_NODES, "rule": TOPOLOGY}
    return [
        Scenario(
            name="tier-too-low", job=job(4, 1), policy=FIXED, fix=Fix("higher tier", job=job(4, 2)), **loud
        ),
        Scenario(
            name="partition-too-large", job=partitioned(4), fix=Fix("fewer", job=partitioned(2)), **loud
        ),
        Scenario(name="soft-tier", on=VOLCANO_TOPOLOGY, job=job(4, 1, "soft"), quiet=True, **common),
        Scenario(name="tier-without-its-plugin", on=VOLCANO, job=job(4, 1), quiet=True, **common),
    ]


def in_kueues_topology():
    def cluster(*levels):
        levels = [{"nodeLabel": level} for level in levels]
        topology = resource(KUEUE_API, "Topology", PLAY, spec={"levels": levels})
        return [topology, flavor(nodeLabels=POOL, topologyName=PLAY), cluster_queue(cpu=64), local_queue()]

    def job(key, level, pods=4):
        return on_kueue(pods, cpu=5, annotations={key: level})

    usual = cluster(BLOCK, RACK, HOST)
    common = {"on": KUEUE, "nodes": racks(2, 3), "cluster": usual}
    loud = common | {"stuck": UNADMITTED, "rule": TOPOLOGY}
    return [
        Scenario(
            name="no-rack-is-large-enough",
            job=job(REQUIRED, RACK),
            policy=FIXED,
            fix=Fix("wider level", job=job(REQUIRED, BLOCK)),
            **loud,
        ),
        Scenario(
            name="level-not-in-topology",
            job=job(PREFERRED, "rack"),
            fix=Fix(RACK, job=job(PREFERRED, RACK)),
            **loud,
        ),
        Scenario(
            name="level-on-no-node",
            job=job(PREFERRED, RACK),
            fix=Fix("labelled", cluster=usual),
            **loud | {"cluster": cluster("example.com/island", RACK, HOST)},
        ),
        Scenario(
            name="flavor-without-topology",
            job=job(REQUIRED, RACK, 2),
            fix=Fix("Remove it", job=on_kueue(2, cpu=5)),
            **loud | {"cluster": kueue_queues()},
        ),
        Scenario(
            name="topology-hides-gang",
            job=on_kueue(6, cpu=5),
            policy=AUTOSCALED,
            fix=Fix(FEWER, job=on_kueue(5, cpu=5)),
            **loud | {"rule": GANG},
        ),
        Scenario(name="preferred-rack-may-spread", job=job(PREFERRED, RACK), quiet=True, **common),
    ]


def in_kais_topology():
    levels = [{"nodeLabel": level} for level in (BLOCK, RACK, HOST)]
    cluster = [kai_queue(), resource("kai.scheduler/v1alpha1", "Topology", PLAY, spec={"levels": levels})]

    def job(level, name=PLAY, key="required"):
        asked = {"kai.scheduler/topology": name, f"kai.scheduler/topology-{key}-placement": level}
        return on_kai(4, asked, cpu=5)

    common = {"on": KAI, "nodes": racks(2, 3), "cluster": cluster}
    loud = common | {"stuck": NO_NODES, "rule": TOPOLOGY}
    return [
        Scenario(
            name="no-rack-is-large-enough",
            job=job(RACK),
            policy=FIXED,
            fix=Fix("wider level", job=job(BLOCK)),
            **loud,
        ),
        Scenario(
            name="level-not-in-topology",
            job=job("rack", key="preferred"),
            fix=Fix(RACK, job=job(RACK, key="preferred")),
            **loud,
        ),
        Scenario(
            name="topology-is-missing",
            job=job(BLOCK, "missing"),
            fix=Fix("Correct the name", job=job(BLOCK)),
            **loud,
        ),
        Scenario(name="preferred-rack-may-spread", job=job(RACK, key="preferred"), quiet=True, **common),
    ]


def in_flavors():
    fast, slow = f"{PLAY}-fast", f"{PLAY}-slow"

    def cluster(**slow_spec):
        queue = cluster_queue(flavors=(fast, slow))
        queue["spec"]["resourceGroups"][0]["flavors"][1]["resources"] = [
            {"name": "cpu", "nominalQuota": 2},
            {"name": "memory", "nominalQuota": "1Gi"},
        ]
        flavors = [
            flavor(fast, nodeLabels={"speed": "fast"}),
            flavor(slow, nodeLabels={"speed": "slow"}, **slow_spec),
        ]
        return [*flavors, queue, local_queue()]

    def job(speed, pods=2, **pod):
        return on_kueue(pods, nodeSelector=POOL | {"speed": speed}, **pod)

    def inactive(name, broken, reason):
        return Scenario(
            name=name,
            on=KUEUE,
            cluster=broken,
            job=on_kueue(2),
            stuck=f"ClusterQueue: Active=False {reason}",
            rule="queue-inactive",
            fix=Fix("another queue", cluster=kueue_queues()),
        )

    both = [node for speed in ("fast", "slow") for node in nodes(1, name=speed, labels={"speed": speed})]
    common = {"on": KUEUE, "nodes": both, "cluster": cluster()}
    loud = common | {"stuck": UNADMITTED, "rule": "no-matching-flavor"}
    checks = {"admissionChecks": [{"name": PLAY}]}
    return [
        Scenario(
            name="selector-matches-no-flavor",
            job=job("fastest"),
            fix=Fix("Correct it", job=job("fast")),
            **loud,
        ),
        Scenario(
            name="flavor-is-tainted",
            job=job("slow"),
            fix=Fix("Add a toleration", job=job("slow", tolerations=[TAINT])),
            **loud | {"cluster": cluster(nodeTaints=[TAINT])},
        ),
        Scenario(
            name="pinned-to-the-smaller-flavor",
            job=job("slow", 3),
            fix=Fix("fewer", job=job("slow", 2)),
            **loud | {"rule": "workload-exceeds-quota"},
        ),
        Scenario(
            name="flavor-adds-the-toleration",
            on=KUEUE,
            nodes=nodes(taints=[TAINT]),
            cluster=[flavor(nodeLabels=POOL, tolerations=[TAINT]), cluster_queue(), local_queue()],
            job=on_kueue(2),
            quiet=True,
        ),
        inactive("one-flavor-is-missing", kueue_queues(flavors=(PLAY, slow)), "FlavorNotFound"),
        inactive(
            "admission-check-is-missing",
            kueue_queues(admissionChecksStrategy=checks),
            "AdmissionCheckNotFound",
        ),
        inactive(
            "topology-is-missing",
            [flavor(nodeLabels=POOL, topologyName=PLAY), cluster_queue(), local_queue()],
            "TopologyNotFound",
        ),
    ]


def _without_a_gang(pods, **pod):
    return jobs.kubeflow_job(pod=template(**pod), workers=pods - 1)


SCENARIOS = [
    *on_any_scheduler((VOLCANO, VOLCANO_OLD), on_volcano, [volcano_queue()]),
    *on_any_scheduler(KUEUE, on_kueue, kueue_queues(cpu=64), ranks_on_kueue),
    *on_any_scheduler(COSCHEDULING, on_coscheduling),
    *on_any_scheduler(KAI, on_kai, [kai_queue()]),
    *on_any_scheduler(YUNIKORN, on_yunikorn),
    Scenario(
        name="placeholders-repel-their-own-pods",
        on=YUNIKORN,
        nodes=nodes(3),
        job=on_yunikorn(3, placeholders=JOB, labels={"app": JOB}, affinity=APART),
        stuck="all placeholders are allocated",
        twin=Fix(job=on_yunikorn(3, labels={"app": JOB}, affinity=APART)),
    ),
    *(each for each in on_any_scheduler(KUBE_SCHEDULER, _without_a_gang) if each.rule == POD),
    *hidden_from_autoscalers(),
    *in_hyper_nodes(),
    *in_kueues_topology(),
    *in_kais_topology(),
    *in_flavors(),
]
