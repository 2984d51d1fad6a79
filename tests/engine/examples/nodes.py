"""The rules on nodes, topologies and flavors. Each near miss is a way in which they must stay quiet."""

import json

from tests.engine import jobs
from tests.engine.devices import device_slice
from tests.engine.examples.example import example
from tests.engine.nodes import (
    AUTOSCALED,
    BLOCK,
    FIXED,
    GPU,
    HOST,
    PREFERRED,
    RACK,
    REQUIRED,
    admission_check,
    affinity,
    apart,
    asking,
    autoscaler_status,
    expression,
    flavor,
    hyper_node,
    node,
    node_pool,
    nodes,
    queue_of,
    racks,
    taint,
    topology,
)
from tests.engine.objects import (
    COSCHEDULING_GROUP,
    GROUP_NAME,
    LOCAL_QUEUE,
    TASK_GROUP_NAME,
    TASK_GROUPS,
    changed,
    coscheduling_group,
    kueue_config,
    native_group,
    pod,
    pod_group,
    resource,
    task_groups,
    template,
    volcano_config,
    workload,
)

POD, GANG, TOPOLOGY = "pod-fits-no-node", "gang-exceeds-nodes", "topology-not-available"
FLAVOR, INACTIVE, QUOTA = "no-matching-flavor", "queue-inactive", "workload-exceeds-quota"
POOL_A = {"pool": "a"}
MULTIKUEUE, PROVISIONING = "kueue.x-k8s.io/multikueue", "kueue.x-k8s.io/provisioning-request"
SLICES = "kueue.x-k8s.io/podset-slice-required-topology"
UNSEEN = "No autoscaler will see its pods."


def queued(pods=2, cpu="1", kind=jobs.batch_job, **spec):
    return kind(pods, template(None, cpu=cpu, **spec), labels={LOCAL_QUEUE: "lq"})


def too_large():
    return jobs.volcano_job(pod=template(cpu="9"))


# One pod


@example(POD, "9", "8", "the largest node has 8", mode="warn", policy=FIXED | {"rules": {POD: "warn"}})
@example(POD, "9", "8", "the largest node has 8", mode="deny", policy=FIXED)
@example(POD, "8001m", "8", "asks for 8001m cpu, but the largest node has 8. Ask for 8 or less")
def larger_than_any_node(cpu):
    return [*nodes(3), node("small", 2), jobs.volcano_job(pod=template(cpu=cpu))]


@example(POD, "252Gi", "257735Mi", "has 251Gi. Ask for 251Gi or less")
def a_nodes_memory_is_rounded_down(memory):
    return [node(more={"memory": "263921376Ki"}), jobs.mpi_job(1, asking({"memory": memory}))]


@example(POD, "9", "8", f"the largest node with enough {GPU} has 8")
def no_one_node_has_both(cpu):
    return [node("gpu", 8, more={GPU: "4"}), node("cpu", 64), jobs.mpi_job(1, asking({"cpu": cpu, GPU: 1}))]


@example(POD, "3", "2", "the largest node that it may use has 2")
def larger_than_its_pools_nodes(cpu):
    return [node("a", 2, POOL_A), node("b", 64), jobs.mpi_job(1, template(cpu=cpu, nodeSelector=POOL_A))]


@example(
    POD,
    "nvidia.com/gpus",
    GPU,
    f'no node advertises. A driver or plugin may provide it later. Did you mean "{GPU}"?',
    mode="warn",
    policy=FIXED,
)
@example(POD, "example.com/fpga", "volcano.sh/vgpu-memory", "which no node advertises")
@example(POD, "example.com/fpga", "nvidia.com/gpumem", "which no node advertises")
@example(POD, "example.com/fpga", "deviceclass.resource.kubernetes.io/gpu", "which no node advertises")
def a_resource_that_no_node_has(name):
    return [node(more={GPU: "4"}), jobs.mpi_job(1, asking({name: 1}))]


@example(POD, "example.com/other", GPU, "which no node advertises")
def a_device_class_serves_it(name):
    device_class = resource("resource.k8s.io/v1", "DeviceClass", "gpu", {"extendedResourceName": name})
    return [device_class, node(), device_slice("node", {}, {}), jobs.mpi_job(1, asking({GPU: 1}))]


@example(POD, 5, 4, "the largest node has 4")
def an_unhealthy_device_still_counts(gpus):
    ailing = changed(node(more={GPU: "4"}), {"status": {"allocatable": {GPU: "0"}}})
    return [ailing, jobs.mpi_job(1, asking({GPU: gpus}))]


@example(POD, None, "2000", "the largest node has 8")
def volcanos_oversubscription_counts(extra):
    annotations = {"volcano.sh/oversubscription-cpu": extra}
    return [changed(node(), {"metadata": {"annotations": annotations}}), too_large()]


@example(POD, {"pool": "b"}, POOL_A, 'label "pool" has a value … nodeSelector', mode="deny", policy=FIXED)
@example(POD, {"poool": "a"}, POOL_A, 'no node has the label "poool"')
@example(
    POD, {"pool": "a", "zone": "2"}, {"zone": "2"}, 'the nodes that match on "zone" fail its other terms'
)
def a_selector(selector):
    cluster = [node("a", labels={"pool": "a", "zone": "1"}), node("b", labels={"zone": "2"})]
    return [*cluster, jobs.pytorch_job(pod=template(nodeSelector=selector))]


@example(POD, ("NotIn", "80"), ("NotIn", "40"), "matches no node … affinity.nodeAffinity")
@example(POD, ("Gt", "80"), ("Gt", "79"), "matches no node")
@example(POD, ("Lt", "80"), ("Lt", "81"), "matches no node")
@example(POD, ("DoesNotExist",), ("Exists",), "matches no node")
def a_required_affinity(test):
    terms = [expression("memory", *test)], [expression("pool", "In", "none")]
    return [node(labels={"memory": "80"}), jobs.tf_job(pod=template(affinity=affinity(*terms)))]


@example(POD, {"key": "other", "operator": "Exists"}, {"operator": "Exists"}, "doesn't tolerate (dedicated)")
@example(POD, taint(value="other"), taint(), "assumes nothing adds a toleration", mode="warn", policy=FIXED)
@example(POD, taint(effect="NoExecute"), {"key": "dedicated", "operator": "Exists"}, "Add a toleration")
def a_taint(toleration):
    return [node(taints=[taint()]), jobs.volcano_job(pod=template(tolerations=[toleration]))]


@example(POD, taint(), taint(effect="PreferNoSchedule"), "with a taint")
@example(POD, taint(), taint("node.kubernetes.io/unschedulable"), "with a taint")
@example(POD, taint(), taint("node.kubernetes.io/not-ready", effect="NoExecute"), "with a taint")
@example(POD, taint(), taint("startup-taint.cluster-autoscaler.kubernetes.io/gpu"), "with a taint")
def a_passing_taint(its):
    return [node(taints=[its], unschedulable=True), jobs.volcano_job()]


@example(POD, [], [node_pool()], "the largest node")
@example(POD, [node_pool(replicas=0)], [node_pool()], "the largest node")
@example(POD, [node_pool("False")], [node_pool("Unknown")], "NodePool general isn't ready")
@example(POD, [autoscaler_status("default")], [autoscaler_status()], "the largest node")
@example(POD, [], [node("k", labels={"karpenter.sh/nodepool": "general"})], "the largest node")
@example(POD, [], [node("g", labels={"cloud.google.com/gke-nodepool": "a"})], "the largest node")
@example(POD, [], [node("e", labels={"eks.amazonaws.com/nodegroup": "a"})], "the largest node")
@example(POD, [], [node("c", taints=[taint("ToBeDeletedByClusterAutoscaler")])], "the largest node")
@example(POD, [], [node("v", 1, {"type": "virtual-kubelet"})], "the largest node")
@example(POD, [], [resource("v1", "Node", "new", {})], "the largest node")
@example(
    POD, [node_pool(), autoscaler_status()], [node("large", 32)], "the largest", mode="deny", policy=FIXED
)
def other_nodes_may_come(signs):
    return [node(), *signs, too_large()]


@example(POD, None, [{"operator": "Exists"}], "the largest node has 8", mode="warn", policy=FIXED)
def a_virtual_kubelet_that_it_does_not_tolerate(tolerations):
    virtual = node("v", 1, {"type": "virtual-kubelet"}, [taint("virtual-kubelet.io/provider")])
    return [node(), virtual, jobs.volcano_job(pod=template(cpu="9", tolerations=tolerations))]


@example(POD, 1, 0, "The job can start without these pods.", mode="warn", policy=FIXED)
def a_role_that_the_minimum_does_not_need(replicas):
    tasks = [jobs.task("small", 2), jobs.task("large", replicas, template(cpu="9"), minAvailable=0)]
    return [node(), jobs.volcano_job(minimum=2, tasks=tasks)]


@example(POD, "9", "8", "asks for 9 cpu … spec.tasks[1].template.spec.", mode="deny", policy=FIXED)
def a_role_that_the_minimum_needs(cpu):
    tasks = [jobs.task("small", 2, minAvailable=0), jobs.task("large", 1, template(cpu=cpu), minAvailable=0)]
    return [*nodes(2), jobs.volcano_job(minimum=3, tasks=tasks)]


@example(POD, None, jobs.volcano_job(), "asks for 9 cpu … Field: spec.")
def a_jobs_own_pods_are_not_judged_again(owner):
    return [node(), *filter(None, [owner]), pod(owner=owner, cpu="9")]


@example(POD, None, MULTIKUEUE, "the largest node has 8")
def a_job_that_is_managed_elsewhere(manager):
    return [node(), jobs.batch_job(1, template(cpu="9"), more={"managedBy": manager})]


@example(POD, "example.com/budget", MULTIKUEUE, "the largest node has 8")
@example(POD, "example.com/budget", PROVISIONING, "the largest node has 8", mode="deny", policy=FIXED)
def a_queue_that_finds_other_nodes(controller):
    return [node(), admission_check(controller), *queue_of({"standard": 99}, {"check": None}), queued(1, "9")]


@example(POD, "a", "b", "the largest node that it may use has 8")
def nodes_are_ordered_for_one_flavor(pool):
    flavors = [
        flavor("a", POOL_A),
        flavor("b", {"pool": "b"}),
        *queue_of({"a": 99, "b": 99}, {"check": ["b"]}),
    ]
    cluster = [node("a", 8, POOL_A), node("other"), admission_check(PROVISIONING)]
    return [*cluster, *flavors, queued(1, "9", nodeSelector={"pool": pool})]


@example(POD, "b", "a", 'needs the node labels of flavor "f"')
def the_labels_that_a_flavor_adds(pool):
    return [node(labels=POOL_A), flavor("f", {"pool": pool}), *queue_of({"f": 9}), queued()]


@example(POD, None, [taint()], "with a taint")
def the_tolerations_that_a_flavor_adds(tolerations):
    return [node(taints=[taint()]), flavor("f", tolerations=tolerations), *queue_of({"f": 9}), queued()]


@example(
    POD, {"nodeSelector": {"pool": "b"}}, {"nodeSelector": POOL_A}, "matches no node … spec.nodeSelector"
)
@example(
    POD,
    {"sparkConf": {"spark.kubernetes.node.selector.pool": "b"}},
    {"nodeSelector": {"pool": "b"}, "driver": {"nodeSelector": POOL_A}, "executor": {"nodeSelector": POOL_A}},
    "matches no node",
)
@example(
    POD,
    {"executor": {"coreRequest": "9"}},
    {"executor": {"coreRequest": "8"}},
    "asks for 9 cpu … spec.executor",
)
def sparks_own_fields(more):
    return [*nodes(3, labels=POOL_A), jobs.spark_application(more=more)]


@example(
    POD, {}, {"driver": {"tolerations": [taint()]}, "executor": {"tolerations": [taint()]}}, "with a taint"
)
@example(
    POD,
    {},
    {
        "sparkConf": {
            f"spark.kubernetes.{role}.podTemplateFile": "/pod.yaml" for role in ("driver", "executor")
        }
    },
    "with a taint",
)
def sparks_tolerations(more):
    return [node(taints=[taint()]), jobs.spark_application(more=more)]


@example(POD, "c", "a", "matches no node")
def a_train_jobs_patch_replaces_its_runtimes_selector(pool):
    patched = {"name": "node", "template": {"spec": {"template": {"spec": {"nodeSelector": {"pool": pool}}}}}}
    patch = {
        "manager": "example.com/me",
        "trainingRuntimeSpec": {"template": {"spec": {"replicatedJobs": [patched]}}},
    }
    runtime = jobs.runtime(template(nodeSelector={"pool": "b"}))
    return [node(labels=POOL_A), runtime, jobs.train_job(more={"runtimePatches": [patch]})]


def _sandboxed(**fields):
    runtime = resource("node.k8s.io/v1", "RuntimeClass", "sandbox", handler="sandbox", **fields)
    return [runtime, jobs.mpi_job(1, template(cpu="8", runtimeClassName="sandbox"))]


@example(POD, {}, {"tolerations": [taint()]}, "with a taint")
@example(
    POD,
    {"nodeSelector": {"pool": "b"}},
    {"nodeSelector": POOL_A, "tolerations": [taint()]},
    'RuntimeClass "sandbox"',
)
def what_a_runtime_class_adds(scheduling):
    return [node(labels=POOL_A, taints=[taint()]), *_sandboxed(scheduling=scheduling)]


@example(POD, "250m", "0", "asks for 8250m cpu")
def a_runtime_classs_overhead(cpu):
    return [node(), *_sandboxed(overhead={"podFixed": {"cpu": cpu}})]


# A whole gang


@example(GANG, 4, 3, "have room for 3", mode="deny", policy=FIXED)
@example(GANG, 4, 3, "is 4 pods, but even when empty … room for 3. … minAvailable. Lower the minimum")
def each_node_holds_one(minimum):
    return [*nodes(3), jobs.volcano_job(6, template(cpu="5"), minimum)]


@example(GANG, "2", "3", "have room for 2")
def a_node_holds_so_many_pods(pods):
    return [node(more={"pods": pods}), jobs.mpi_job()]


@example(GANG, 3, 2, "have room for 2 of the 3 hardest to place")
def two_roles_need_the_same_nodes(large):
    tasks = [
        jobs.task("first", 1, template(cpu="6")),
        jobs.task("rest", large - 1, template(cpu="5")),
        jobs.task("small", 2),
    ]
    return [*nodes(2), *nodes(9, "small", cpu=2), jobs.volcano_job(tasks=tasks)]


@example(GANG, 3, 2, "(9 cpu in total), but even when empty the nodes have 8")
def the_sum_of_unlike_roles(small):
    tasks = [jobs.task("large", 1, template(cpu="6")), jobs.task("small", small)]
    return [node(), jobs.volcano_job(tasks=tasks)]


@example(GANG, {"app": "job"}, {"app": "other"}, "allows one per node")
@example(
    GANG,
    {"volcano.sh/job-name": "job"},
    {"volcano.sh/job-name": "other"},
    "one per node, and … have room for 2",
)
@example(GANG, {"app": "job"}, {"example.com/unknown": "job"}, "one per node, and … have room for 2")
def anti_affinity(selector):
    return [*nodes(2), jobs.volcano_job(pod=template(labels={"app": "job"}, affinity=apart(selector)))]


@example(GANG, [], [node("loose")], f'one per "{RACK}"')
def anti_affinity_does_not_bind_without_the_label(more):
    pods = template(labels={"app": "job"}, affinity=apart({"app": "job"}, RACK))
    return [*racks(3, 3), *more, jobs.volcano_job(pod=pods)]


@example(GANG, [taint()], None, "assumes nothing adds a toleration", mode="warn", policy=FIXED)
def tainted_nodes_would_do(taints):
    return [*nodes(2), node("third", taints=taints), jobs.volcano_job(pod=template(cpu="5"))]


@example(GANG, "8", "9", "have room for 1")
def a_pod_that_fits_nowhere_is_reported_alone(cpu):
    return [node(), jobs.volcano_job(pod=template(cpu=cpu))]


@example(GANG, 2, 3, "named group's minimum is 3", mode="deny", policy=FIXED)
def under_coscheduling(count):
    pods = template("scheduler-plugins-scheduler", cpu="5", labels={COSCHEDULING_GROUP: "pg"})
    return [*nodes(count), coscheduling_group(), jobs.batch_job(3, pods)]


@example(GANG, 2, 3, "named group's minimum is 3", mode="deny", policy=FIXED)
def under_kube_scheduler(count):
    pods = template(None, cpu="5", schedulingGroup={"podGroupName": "pg"})
    return [*nodes(count), native_group(), jobs.batch_job(3, pods)]


@example(GANG, 1, 2, "YuniKorn may start part of it after a timeout.", mode="warn", policy=FIXED)
def yunikorns_placeholders(count):
    annotations = {TASK_GROUPS: task_groups("workers", cpu="5"), TASK_GROUP_NAME: "workers"}
    return [*nodes(count), jobs.batch_job(2, template("yunikorn", annotations=annotations))]


@example(GANG, POOL_A, None, "have room for 1")
def a_task_groups_own_selector(selector):
    group = {"name": "workers", "minMember": 2, "minResource": {"cpu": "5"}, "nodeSelector": selector}
    annotations = {TASK_GROUPS: json.dumps([group]), TASK_GROUP_NAME: "workers"}
    return [
        node("a", labels=POOL_A),
        node("b"),
        jobs.batch_job(2, template("yunikorn", annotations=annotations)),
    ]


@example(GANG, 1, 2, "Its pods may still run a few at a time.", mode="warn", policy=FIXED)
def kueue_admits_by_quota_alone(count):
    return [*nodes(count), *queue_of({"standard": 99}), queued(2, "5")]


@example(GANG, 1, 2, "have room for 1", mode="deny", policy=FIXED)
def kueue_admits_ranks_that_can_not_take_turns(count):
    config = kueue_config("kubeflow.org/pytorchjob", "workload.codeflare.dev/appwrapper")
    return [config, *nodes(count), *queue_of({"standard": 99}), queued(2, "5", jobs.pytorch_job)]


@example(GANG, {}, {"dependsOn": [{"name": "first", "status": "Complete"}]}, "have room for 1")
def roles_that_follow_each_other(order):
    pods = template(None, cpu="5")
    children = [jobs.replicated_job("first", 1, pods), jobs.replicated_job("second", 1, pods, **order)]
    return [node(), *queue_of({"standard": 99}), jobs.job_set(children=children, labels={LOCAL_QUEUE: "lq"})]


@example(GANG, 9, 8, "operator reserves 9 cpu, but today's nodes have 8, so Volcano holds it back")
def a_named_group_reserves_more_than_there_is(cpu):
    group = pod_group(queue="default", minResources={"cpu": cpu})
    return [node(), group, jobs.batch_job(3, template(annotations={GROUP_NAME: "pg"}))]


@example(GANG, jobs.volcano_job, jobs.mpi_job, UNSEEN, policy=AUTOSCALED)
@example(GANG, jobs.pytorch_job, jobs.ray_cluster, "today's nodes have 8", policy=AUTOSCALED)
@example(GANG, jobs.spark_application, jobs.batch_job, UNSEEN, policy=AUTOSCALED)
def only_some_operators_wait_for_enqueue(kind):
    return [node(), kind(9)]


@example(GANG, ("enqueue, allocate", ["proportion"]), ("allocate", ["proportion"]), UNSEEN)
@example(
    GANG, ("enqueue", ["capacity"]), ("enqueue", [{"name": "capacity", "enableHierarchy": True}]), UNSEEN
)
@example(GANG, ("enqueue", ["sla", "proportion"]), ("enqueue", ["sla"], ["proportion"]), UNSEEN)
@example(
    GANG,
    ("enqueue", ["overcommit"]),
    ("enqueue", [{"name": "overcommit", "arguments": {"overcommit-factor": 1.25}}]),
    UNSEEN,
)
def only_some_plugins_hold_it_back(config):
    return [node(), node_pool(), volcano_config(*config), jobs.volcano_job(10)]


@example(GANG, None, {"resource": {"cpu": "9"}}, UNSEEN, policy=AUTOSCALED)
def a_guarantee_lifts_the_queues_cap(guarantee):
    queue = resource("scheduling.volcano.sh/v1beta1", "Queue", "q", {"weight": 1, "guarantee": guarantee})
    return [node(), queue, jobs.volcano_job(9, queue="q")]


@example(GANG, "hall", None, UNSEEN, policy=AUTOSCALED)
def kueue_finds_nodes_before_any_pod_exists(name):
    cluster = [*racks(1, labels=POOL_A), topology(RACK), flavor("f", POOL_A, name)]
    return [*cluster, *queue_of({"f": 99}), queued(9)]


# Topology


def _racked(*sizes, levels=(BLOCK, RACK, HOST)):
    return [
        *racks(*sizes, labels=POOL_A),
        topology(*levels),
        flavor("f", POOL_A, "hall"),
        *queue_of({"f": 99}),
    ]


@example(TOPOLOGY, 4, 3, "or require a wider level", mode="deny", policy=FIXED)
@example(TOPOLOGY, 4, 3, f'needs 4 pods in one "{RACK}", but the largest has room for 3')
def no_rack_is_large_enough(pods):
    return [*_racked(2, 3), queued(pods, "5", annotations={REQUIRED: RACK})]


@example(TOPOLOGY, {REQUIRED: RACK}, {PREFERRED: RACK}, "has room for 3")
@example(TOPOLOGY, {REQUIRED: RACK}, {REQUIRED: BLOCK}, "has room for 3")
@example(
    TOPOLOGY,
    {SLICES: RACK, "kueue.x-k8s.io/podset-slice-size": "4"},
    {SLICES: RACK, "kueue.x-k8s.io/podset-slice-size": "2"},
    "needs 4 pods",
)
@example(TOPOLOGY, {PREFERRED: "rack"}, {PREFERRED: RACK}, 'level "rack", but no flavor')
@example(TOPOLOGY, {REQUIRED: "rack"}, {REQUIRED: RACK}, 'in ClusterQueue "cq" has it', policy=AUTOSCALED)
def what_the_pods_ask_for(annotations):
    return [*_racked(2, 3), queued(4, "5", annotations=annotations)]


@example(TOPOLOGY, "other", "b", "has room for 1")
def racks_of_one_name_in_two_blocks(block):
    second = node("second", labels={**POOL_A, BLOCK: block, RACK: "r0"})
    return [*_racked(1), second, queued(2, "5", annotations={REQUIRED: RACK})]


@example(TOPOLOGY, "example.com/island", BLOCK, "has the label … example.com/island")
def no_node_has_a_level(top):
    return [*_racked(2, levels=(top, RACK)), queued()]


@example(TOPOLOGY, {REQUIRED: RACK}, None, "asks for a topology, but no flavor")
def no_flavor_has_a_topology(annotations):
    return [*queue_of({"standard": 9}), queued(annotations=annotations)]


@example(TOPOLOGY, "example.com/budget", PROVISIONING, "has room for 1")
def a_rack_that_is_ordered_for_it(controller):
    queue = [admission_check(controller), *queue_of({"f": 99}, {"check": None})]
    return [*_racked(1, 1)[:-2], *queue, queued(2, "5", annotations={REQUIRED: RACK})]


def _network():
    by_name = [{"exactMatch": {"name": f"r0-{index}"}} for index in range(2)]
    return [
        *racks(2, 3, 1),
        hyper_node("s0", 1, *by_name, tier_name="switch"),
        hyper_node("s1", 1, {"regexMatch": {"pattern": "^r1-"}}, tier_name="switch"),
        hyper_node("s2", 1, {"labelMatch": {"matchLabels": {RACK: "r2"}}}, tier_name="switch"),
        hyper_node("spine", 2, "s0", "s1"),
    ]


def _tiered(pods, **asked):
    return jobs.volcano_job(pods, template(cpu="5"), more={"networkTopology": {"mode": "hard", **asked}})


@example(
    TOPOLOGY,
    (4, 1),
    (3, 1),
    "needs 4 pods in one HyperNode of tier 1 or lower, but the largest has room for 3",
)
@example(TOPOLOGY, (6, 2), (5, 2), "has room for 5", mode="deny", policy=FIXED)
@example(TOPOLOGY, (6, 2), (6, 3), "or allow a higher tier")
@example(TOPOLOGY, (2, 0), (2, 1), "but there is none")
def no_hyper_node_is_large_enough(asked):
    return [*_network(), _tiered(asked[0], highestTierAllowed=asked[1])]


@example(TOPOLOGY, {"highestTierName": "switch"}, {"highestTierName": "switch", "mode": "soft"}, "room for 3")
@example(
    TOPOLOGY,
    {"highestTierName": "swich"},
    {"highestTierAllowed": 2},
    "anywhere. Use one of: switch.",
    mode="warn",
    policy=FIXED,
)
def a_tier_by_name(asked):
    return [*_network(), _tiered(4, **asked)]


@example(TOPOLOGY, ["gang", "network-topology-aware"], ["gang"], "room for 3")
def only_one_plugin_enforces_tiers(plugins):
    return [*_network(), volcano_config("allocate", plugins), _tiered(4, highestTierAllowed=1)]


@example(TOPOLOGY, _network(), racks(2, 3), "room for 3")
@example(TOPOLOGY, _network(), [*_network(), node_pool()], "room for 3")
def with_no_hyper_nodes_or_with_an_autoscaler(cluster):
    return [*cluster, _tiered(4, highestTierAllowed=1)]


@example(TOPOLOGY, 4, 2, "needs 4 pods in one HyperNode … partitionPolicy")
def a_partition(size):
    policy = {
        "totalPartitions": 4 // size,
        "partitionSize": size,
        "networkTopology": {"highestTierAllowed": 1},
    }
    tasks = [jobs.task("worker", 4, template(cpu="5"), partitionPolicy=policy)]
    return [*_network(), jobs.volcano_job(tasks=tasks)]


@example(TOPOLOGY, 4, 3, "needs 4 pods in one HyperNode")
def a_named_groups_tier(minimum):
    group = pod_group(minimum=minimum, networkTopology={"highestTierAllowed": 1})
    return [*_network(), group, jobs.batch_job(4, template(cpu="5", annotations={GROUP_NAME: "pg"}))]


def _on_kai(pods, level=None, name="hall", key="required"):
    annotations = {
        "kai.scheduler/batch-min-member": str(pods),
        "kai.scheduler/topology": level and name,
        f"kai.scheduler/topology-{key}-placement": level,
    }
    levels = [{"nodeLabel": BLOCK}, {"nodeLabel": RACK, "alias": "rack"}]
    hall = resource("kai.scheduler/v1alpha1", "Topology", "hall", {"levels": levels})
    return [
        *racks(2, 3),
        hall,
        jobs.batch_job(pods, template("kai-scheduler", cpu="5"), annotations=annotations),
    ]


@example(GANG, 6, 5, "have room for 5", mode="deny", policy=FIXED)
def under_kai(pods):
    return _on_kai(pods)


@example(TOPOLOGY, (4, RACK), (4, BLOCK), "has room for 3", mode="deny", policy=FIXED)
@example(TOPOLOGY, (4, "rack"), (3, "rack"), 'needs 4 pods in one "rack"')
@example(TOPOLOGY, (4, "shelf", "hall", "preferred"), (4, RACK, "hall", "preferred"), 'has no level "shelf"')
@example(
    TOPOLOGY, (1, RACK, "hal"), (1, RACK), 'no such KAI Topology. Did you mean "hall"?', policy=AUTOSCALED
)
def kais_topology(asked):
    return _on_kai(*asked)


# Flavors


def _two_flavors(**second):
    return [flavor("a", POOL_A), flavor("b", {"pool": "b"}, **second), *queue_of({"a": 8, "b": 2})]


@example(FLAVOR, {"pool": "c"}, {"zone": "c"}, "Correct it", policy=AUTOSCALED)
@example(
    FLAVOR,
    {"pool": "c"},
    {"pool": "b"},
    'use any of the 2 flavors of ClusterQueue "cq": its selector on "pool"',
)
def a_selector_against_flavors(selector):
    return [*_two_flavors(), queued(nodeSelector=selector)]


@example(FLAVOR, [], [[expression("zone", "In", "1")]], "can't use … affinity.nodeAffinity")
def a_term_with_none_of_their_keys_matches_all(more):
    return [*_two_flavors(), queued(affinity=affinity([expression("pool", "NotIn", "a", "b")], *more))]


@example(FLAVOR, (None, None), ([taint()], None), '"b" has the taint dedicated')
@example(FLAVOR, (None, None), (None, [taint()]), "Add a toleration")
def a_flavors_taint(tolerations):
    own, flavors = tolerations
    job = queued(nodeSelector={"pool": "b"}, tolerations=own)
    return [*_two_flavors(nodeTaints=[taint()], tolerations=flavors), job]


@example(FLAVOR, None, {PREFERRED: RACK}, "takes only pods with a topology")
def a_flavor_with_a_topology_beside_one_without(annotations):
    job = queued(nodeSelector={"pool": "b"}, annotations=annotations)
    return [topology(RACK), *_two_flavors(topology="hall"), job]


@example(FLAVOR, "1", "0", "can't use")
def only_for_a_resource_that_it_requests(cpu):
    return [*_two_flavors(), queued(cpu=cpu, nodeSelector={"pool": "c"})]


@example(FLAVOR, "c", "a", "can't use … spec.podSets[0].template.spec.nodeSelector")
def a_workload_written_by_hand(pool):
    return [*_two_flavors(), workload(nodeSelector={"pool": pool})]


@example(QUOTA, "b", "a", "needs 3 cpu … at most 2 in usable flavors")
def only_the_flavors_that_it_can_use(pool):
    return [*_two_flavors(), queued(3, nodeSelector={"pool": pool})]


@example(QUOTA, "b", "a", "needs 4 cpu … at most 2 in usable flavors")
def two_roles_pinned_to_one_flavor(pool):
    children = [
        jobs.replicated_job(name, 2, template(None, nodeSelector={"pool": its}))
        for name, its in (("first", "b"), ("second", pool))
    ]
    return [*_two_flavors(), jobs.job_set(children=children, labels={LOCAL_QUEUE: "lq"})]


@example(INACTIVE, "sopt", "spot", 'because ResourceFlavor "sopt" doesn\'t exist. Did you mean "spot"?')
def a_missing_flavor(name):
    return [flavor("spot"), *queue_of({"standard": 8, name: 8}), queued()]


@example(INACTIVE, "gone", "check", 'AdmissionCheck "gone"')
def a_missing_check(name):
    return [admission_check("example.com/budget"), *queue_of({"standard": 8}, {name: None}), queued()]


@example(INACTIVE, "example.com/budget", MULTIKUEUE, 'Topology "hall"')
def a_missing_topology(controller):
    return [
        admission_check(controller),
        flavor("f", POOL_A, "hall"),
        *queue_of({"f": 8}, {"check": None}),
        queued(),
    ]
