"""The node rules beside Karpenter and Cluster Autoscaler."""

import random
from itertools import combinations_with_replacement, product

import pytest

from tests.engine import filters, jobs
from tests.engine.kinds import KINDS, name_of
from tests.engine.nodes import AUTOSCALED, GPU, HOST, affinity, apart, asking, expression, node, nodes, taint
from tests.engine.objects import changed, resource, template, volcano_config
from tests.engine.pools import (
    CAPACITY_TYPE,
    CPUS,
    GPUS,
    MEMORY,
    POOL_NAME,
    ZONE,
    group,
    member,
    node_groups,
    pool,
)
from tests.engine.test_fit import GANG, POD, node_rules
from tests.engine.world import World, placed, request, submit

SYSTEM = node("system", 2)
# With `enqueue`, Volcano would hold the group back before an autoscaler could see a pod.
NO_ENQUEUE = volcano_config("allocate")
ALONE = {"labels": {"app": "a"}, "affinity": apart({"app": "a"})}
PRODUCT = "nvidia.com/gpu.product"


def said(*objects, **options):
    findings = submit(NO_ENQUEUE, SYSTEM, *objects, **options).findings
    return {each.rule: each.message for each in findings if each.rule in (POD, GANG)}


def gang(pods=1, gpus=8, cpu="4", **spec):
    return jobs.volcano_job(pods, asking({GPU: gpus, "cpu": cpu} if gpus else {"cpu": cpu}, **spec))


def roles(*sizes):
    """Each is a number of pods, and their requests."""
    tasks = [
        {"name": f"r{at}", "replicas": pods, "template": asking(requests)}
        for at, (pods, requests) in enumerate(sizes)
    ]
    spec = {"minAvailable": sum(pods for pods, _ in sizes), "tasks": tasks}
    return changed(jobs.volcano_job(), {"spec": spec})


@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_every_kind_is_held_to_a_pools_limit(kind):
    job = kind.make(template(cpu="9"))
    assert said(pool(limits={"cpu": "8"}), *job).keys() == {POD}
    # Spark's minimum is its driver.
    assert said(pool(limits={"cpu": "10"}), *job).keys() == (set() if "Spark" in kind.name else {GANG})
    assert said(pool(limits={"cpu": "99"}), *job) == {}


@pytest.mark.parametrize(
    ("declared", "wanted", "suits"),
    [
        (("In", "a", "b"), ("In", "b", "c"), True),
        (("In", "a"), ("In", "b"), False),
        (("In", "a"), ("NotIn", "a"), False),
        (("In", "a", "b"), ("NotIn", "a"), True),
        (("In", "a"), ("DoesNotExist",), False),
        (("NotIn", "a"), ("In", "a"), False),
        (("NotIn", "a"), ("In", "b"), True),
        (("NotIn", "a"), ("DoesNotExist",), True),
        (("Exists",), ("In", "b"), True),
        (("Exists",), ("DoesNotExist",), False),
        (("DoesNotExist",), ("Exists",), False),
        (("DoesNotExist",), ("NotIn", "a"), True),
        (("Gt", "4"), ("In", "4"), False),
        (("Gte", "4"), ("In", "4"), True),
        (("Lt", "4"), ("In", "4"), False),
        (("Lte", "4"), ("In", "4"), True),
        (("Lte", "4"), ("Gt", "4"), False),
        (("Lte", "5"), ("Gt", "4"), True),
        (("In", "3", "x"), ("Gt", "3"), False),
        (None, ("In", "a"), False),
        (None, ("Exists",), False),
        (None, ("Lt", "9"), False),
        (None, ("NotIn", "a"), True),
        (None, ("DoesNotExist",), True),
    ],
    ids=str,
)
def test_a_pods_requirement_must_meet_the_pools(declared, wanted, suits):
    supply = pool("gpus", *([expression("example.com/k", *declared)] if declared else []))
    found = said(supply, gang(affinity=affinity([expression("example.com/k", *wanted)])))
    assert found.keys() == (set() if suits else {POD})
    assert suits or ("NodePool gpus" in found[POD] and "example.com/k" in found[POD])


@pytest.mark.parametrize(
    "key",
    [
        *(ZONE, CAPACITY_TYPE, "beta.kubernetes.io/arch", "node.kubernetes.io/instance-type"),
        *("eks.amazonaws.com/instance-family", "karpenter.azure.com/sku-family", "kubernetes.azure.com/mode"),
        "topology.ebs.csi.aws.com/zone",
    ],
)
def test_a_label_that_the_provider_knows_is_open(key):
    assert said(pool(), gang(nodeSelector={key: "x"})) == {}


@pytest.mark.parametrize("provider", ["karpenter.k8s.aws", "eks.amazonaws.com", "karpenter.azure.com"])
def test_a_label_that_comes_after_the_boot_must_be_declared(provider):
    job = gang(nodeSelector={PRODUCT: "L4"})
    assert "doesn't declare" in said(pool(provider=provider), job)[POD]
    assert said(pool(provider=provider, labels={PRODUCT: "L4"}), job) == {}


def test_any_label_is_open_where_the_pools_labels_are_not_known():
    job = gang(nodeSelector={PRODUCT: "L4"})
    assert said(pool(provider="karpenter.example.com"), job) == {}
    # An earlier release's snapshot kept no template.
    assert said(changed(pool(), {"spec": {"template": None}}), job) == {}


def test_a_beta_spelling_is_the_same_label():
    job = gang(nodeSelector={"beta.kubernetes.io/arch": "arm64"})
    assert POD in said(pool("gpus", expression("kubernetes.io/arch", "In", "amd64")), job)


def test_one_term_of_an_affinity_is_enough():
    spot = pool("gpus", expression(CAPACITY_TYPE, "In", "spot"))
    terms = ([expression(CAPACITY_TYPE, "In", each)] for each in ("reserved", "on-demand", "spot"))
    reserved, on_demand, its_own = terms
    assert said(spot, gang(affinity=affinity(reserved, its_own))) == {}
    assert POD in said(spot, gang(affinity=affinity(reserved, on_demand)))


def test_no_new_node_has_the_name_that_a_pod_selects():
    assert POD in said(pool(), gang(nodeSelector={HOST: "gone"}))
    assert said(pool(), gang(affinity=affinity([expression(HOST, "NotIn", "gone")]))) == {}


def test_a_misspelled_pool_is_corrected():
    assert 'Did you mean "gpus"?' in said(pool(), pool("web"), gang(nodeSelector={POOL_NAME: "gpsu"}))[POD]


def test_the_nearest_pool_is_named_and_none_of_its_values():
    near = pool("near", expression(ZONE, "In", "secret"), labels={"team": "ml"})
    message = said(pool("far"), near, pool("other"), gang(nodeSelector={"team": "ml", ZONE: "b"}))[POD]
    assert "NodePool near" in message
    assert "secret" not in message


def test_taints():
    tainted = pool(taints=[taint()])
    assert "taint dedicated" in said(tainted, gang())[POD]
    assert said(tainted, gang(tolerations=[taint()])) == {}
    assert said(pool(taints=[taint(effect="PreferNoSchedule")]), gang()) == {}
    assert said(changed(pool(), {"spec": {"template": {"spec": {"startupTaints": [taint()]}}}}), gang()) == {}


def test_a_pod_is_given_the_toleration_of_a_device_that_it_asks_for():
    tainted = pool(taints=[taint(GPU, "true")])
    assert said(tainted, gang()) == {}
    assert POD in said(tainted, gang(gpus=0))


@pytest.mark.parametrize(
    ("bound", "fits", "too_large"),
    [
        # A node keeps some CPU and memory for the system, so no pod gets a whole machine's.
        (expression(CPUS, "Lt", "33"), {"cpu": "31900m"}, {"cpu": "32"}),
        (expression(CPUS, "In", "8", "16"), {"cpu": "15"}, {"cpu": "16100m"}),
        (expression("eks.amazonaws.com/instance-cpu", "Lte", "8"), {"cpu": "7"}, {"cpu": "8"}),
        (expression("karpenter.azure.com/sku-cpu", "Lt", "9"), {"cpu": "7"}, {"cpu": "9"}),
        (expression(MEMORY, "Lte", "131072"), {"memory": "127Gi"}, {"memory": "128Gi"}),
        (expression(GPUS, "In", "1", "4"), {GPU: 4}, {GPU: 5}),
        (expression(GPUS, "DoesNotExist"), {"cpu": "99"}, {GPU: 1}),
    ],
    ids=str,
)
def test_the_size_of_a_machine(bound, fits, too_large):
    assert said(pool("gpus", bound), roles((1, fits))) == {}
    assert "per node" in said(pool("gpus", bound), roles((1, too_large)))[POD]


def test_a_gang_never_gets_all_the_cpu_of_a_limit():
    assert said(pool(limits={"cpu": "65"}), gang(4, 0, "16")) == {}
    assert "for the system" in said(pool(limits={"cpu": "64"}), gang(4, 0, "16"))[GANG]
    assert "for the system" in said(pool(limits={"cpu": "16"}), gang(1, 0, "16"))[POD]


def test_a_node_that_keeps_nothing_back_is_believed():
    whole = member("whole", cpu="32", labels={CPUS: "32"})
    assert said(pool("gpus", expression(CPUS, "In", "32")), whole, gang(3, 0, "32")) == {}


def test_a_node_shows_the_size_of_its_instance_type():
    kind = "node.kubernetes.io/instance-type"
    seen = member("seen", of="other", gpus=4, labels={kind: "g5.12xlarge", GPUS: "4", CPUS: "48"})
    pinned = pool("gpus", expression(kind, "In", "g5.12xlarge"))
    assert said(seen, pinned, gang(9, 4)) == {}
    assert "at most 4 nvidia.com/gpu" in said(seen, pinned, gang(1, 8))[POD]
    assert POD in said(seen, pool(), gang(1, 8, nodeSelector={kind: "g5.12xlarge"}))
    # No node shows the size of the other type.
    assert said(seen, pool("gpus", expression(kind, "In", "g5.12xlarge", "p5.48xlarge")), gang(1, 8)) == {}
    assert said(seen, pool("gpus", expression(kind, "NotIn", "g5.12xlarge")), gang(1, 8)) == {}


def test_pods_that_share_a_disk_need_one_machine_that_holds_them_all():
    disk = *filters.bound(mode="ReadWriteOnce"), filters.driver()
    large = pool("gpus", expression(GPUS, "In", "8"))
    assert said(large, *disk, gang(2, 4, **filters.mounting())) == {}
    message = said(large, *disk, gang(3, 4, **filters.mounting()))[GANG]
    assert "3 pods must share a node" in message
    assert "ReadWriteMany" in message
    assert said(large, pool("any"), *disk, gang(3, 4, **filters.mounting())) == {}


def test_pods_that_each_need_a_zone_are_held_to_the_pools_zones():
    two = pool("gpus", expression(ZONE, "In", "a", "b"))
    spec = {"labels": {"app": "a"}, "affinity": apart({"app": "a"}, ZONE)}
    assert said(two, gang(2, **spec)) == {}
    assert "only 2 values" in said(two, gang(3, **spec))[GANG]
    assert said(two, member("old", of="gone", labels={ZONE: "c"}), gang(3, **spec)) == {}
    assert said(two, pool("anywhere"), gang(3, **spec)) == {}
    decision = World(NO_ENQUEUE, SYSTEM, pool()).decide(request("validate", placed(gang(3, **spec))))
    assert "affinity, spread and shared volumes on nodes that may be added" in decision.unjudged


def test_a_pool_outside_a_volumes_zone_gets_advice_on_the_volume():
    message = said(
        pool("gpus", expression(ZONE, "In", "a")), *filters.bound(zone="b"), gang(**filters.mounting())
    )
    assert "Use a volume that more nodes can mount" in message[POD]


def test_the_field_is_the_one_that_the_pool_objects_to():
    job = gang(nodeSelector={ZONE: "a"})
    assert "Field: spec.tasks[0].template.spec. " in said(pool(limits={GPU: "4"}), job)[POD]
    assert "template.spec.nodeSelector. " in said(pool("gpus", expression(ZONE, "In", "b")), job)[POD]


def test_a_pods_own_selector_bounds_its_machine():
    assert POD in said(pool(), gang(nodeSelector={GPUS: "4"}))
    assert said(pool(), gang(nodeSelector={GPUS: "8"})) == {}


def test_a_card_may_be_advertised_as_several():
    one_card = pool("gpus", expression(GPUS, "In", "1"))
    overlay = resource("karpenter.sh/v1alpha1", "NodeOverlay", "sliced", {"capacity": {GPU: "8"}})
    assert said(one_card, overlay, gang()) == {}
    assert said(one_card, member("sliced"), gang(2)) == {}


def test_limits_are_summed_over_the_pools_that_suit():
    limited = pool("a", limits={GPU: "16"}), pool("b", limits={GPU: "8"})
    assert said(*limited, gang(3)) == {}
    message = said(*limited, gang(4))[GANG]
    assert "NodePools a, b are capped at 24 nvidia.com/gpu, and the gang needs 32." in message
    assert said(*limited, pool("open"), gang(4)) == {}
    assert GANG in said(*limited, pool("open", taints=[taint()]), gang(4))


def test_a_limit_covers_the_pools_own_nodes_and_no_others():
    limited = pool(limits={GPU: "16"})
    assert GANG in said(limited, member("own"), gang(3))
    assert said(limited, node("other", more={GPU: "8"}), gang(3)) == {}


def test_nodes_above_a_limit_still_count():
    lowered = pool(limits={GPU: "8"}), member("a", gpus=4), member("b", gpus=4), member("c")
    assert said(*lowered, gang(2)) == {}
    assert GANG in said(*lowered, gang(3))


def test_nodes_that_have_a_label_which_their_pool_does_not_declare_are_all_that_there_is():
    cluster = pool(), member("a", labels={PRODUCT: "L4"}), member("b", labels={PRODUCT: "L4"})
    assert said(*cluster, gang(2, nodeSelector={PRODUCT: "L4"})) == {}
    assert "doesn't declare" in said(*cluster, gang(3, nodeSelector={PRODUCT: "L4"}))[GANG]


def test_a_gang_gets_past_a_limit_on_nodes_unless_it_is_zero():
    assert said(pool(limits={"nodes": "2"}), gang(3, **ALONE)) == {}
    assert "is capped at 0 nodes" in said(pool(limits={"nodes": "0"}), gang())[POD]


def test_a_limit_is_used_up_a_machine_at_a_time():
    large = pool("gpus", expression(CPUS, "In", "32"), limits={"cpu": "64"})
    assert said(large, gang(2, 0, "20")) == {}
    assert GANG in said(large, gang(3, 0, "20"))


def test_a_launcher_hides_no_lack_of_gpus():
    launcher, leader = (1, {"cpu": "1"}), (1, {GPU: 8, "cpu": "2"})
    assert said(pool(limits={GPU: "24"}), roles(launcher, leader, (2, {GPU: 8}))) == {}
    assert GANG in said(pool(limits={GPU: "24"}), roles(launcher, leader, (3, {GPU: 8})))


def test_a_pool_that_is_not_ready_is_named():
    broken = pool(labels={"team": "ml"}, ready="False")
    assert (
        "gpus, the closest match, isn't ready"
        in said(broken, pool("web"), gang(nodeSelector={"team": "ml"}))[POD]
    )


@pytest.mark.parametrize("size", [{}, {"replicas": 2}], ids=["dynamic", "static"])
@pytest.mark.parametrize("labels", [{}, {"eks.amazonaws.com/nodegroup": "system"}], ids=["plain", "managed"])
def test_a_clusters_only_pool_is_named_if_it_is_not_ready(size, labels):
    system = node("second", 2, labels=labels)
    assert said(system, pool(**size), gang()) == {}
    message = said(system, pool(ready="False", **size), gang()).get(POD, "")
    if size and labels:
        assert not message, "beside static pools alone, a managed group may grow"
    else:
        assert "NodePool gpus isn't ready." in message
        assert message.endswith("Have the pool repaired.")


def test_a_gang_that_needs_a_broken_pool_is_told_to_have_it_repaired():
    cluster = member("gpus-a"), pool(ready="False")
    assert said(*cluster, gang(1)) == {}
    message = said(*cluster, gang(2))[GANG]
    assert "NodePool gpus isn't ready" in message
    assert message.endswith("or have the pool repaired.")


def test_a_static_pool_has_a_shape_and_a_count():
    static = pool("gpus", labels={"team": "ml"}, replicas=2)
    assert said(static, gang(2, nodeSelector={PRODUCT: "L4"}, **ALONE)) == {}
    assert "is capped at 2 nodes" in said(static, gang(3, **ALONE))[GANG]
    assert POD in said(static, gang(nodeSelector={"team": "web"}))


def test_no_policy_makes_it_deny_and_one_silences_it():
    cluster = NO_ENQUEUE, SYSTEM, pool(limits={GPU: "8"})
    strict = {"rules": {POD: "deny", GANG: "deny"}}
    for job, rule in ((gang(2), GANG), (gang(gpus=9), POD)):
        assert node_rules(submit(*cluster, job, policy=strict)) == {rule: "warn"}
        assert node_rules(submit(*cluster, job, policy=AUTOSCALED)) == {}


def test_karpenter_beside_other_sources_of_nodes():
    limited, job = pool(limits={GPU: "8"}), gang(2)
    managed = node("managed", labels={"eks.amazonaws.com/nodegroup": "system"})
    assert "assumes no managed node group grows" in said(limited, managed, job)[GANG]
    assert POD in said(limited, managed, gang(gpus=9))
    assert POD not in said(limited, managed, gang(gpus=9), unknown=["ConfigMap"])
    assert said(limited, node_groups(group("g", 1)), job) == {}
    assert GANG in said(limited, node_groups(group("g", 1, 1)), job)
    fargate = node("fargate", labels={"eks.amazonaws.com/compute-type": "fargate"})
    assert GANG in said(limited, fargate, job)
    assert said(pool(limits={"cpu": "1"}), fargate, gang(gpus=0, cpu="12")) == {}


def test_node_groups_bound_only_the_number_of_nodes():
    cluster = *nodes(2), node_groups(group("a", 3, 2), group("b", 1))
    assert said(*cluster, gang(99)) == {}
    assert said(*cluster, gang(4, 0, **ALONE)) == {}
    assert (
        "groups a, b are capped at 4 nodes, so there is room for at most 4 of"
        in said(*cluster, gang(5, 0, **ALONE))[GANG]
    )


def test_node_groups_at_their_maximum_leave_todays_nodes():
    cluster = *nodes(2), node_groups(group("a", 2, 2))
    assert "node group a is capped at 2 nodes" in said(*cluster, gang(1, 0, "9"))[POD]
    assert "Node group a is capped at 2 nodes" in said(*cluster, gang(3, 0, "8"))[GANG]


@pytest.mark.parametrize(
    "more",
    [
        [node_groups(group("a", 2, 1, target=2))],
        [node_groups(group("a", 2, 2), clusterWide=group("all", 0, 4))],
        [node_groups(group("a", 2, 2)), node("gke", labels={"cloud.google.com/gke-nodepool": "a"})],
        [node_groups(group("a", 2, 2), autoscalerStatus="Initializing")],
        [node_groups(group("a", 2, 2), {"name": "b"})],
        [node_groups()],
    ],
    ids=["a node is booting", "a node has gone since", "GKE", "starting", "no maximum", "no groups"],
)
def test_a_status_that_proves_no_maximum(more):
    assert said(*nodes(2), *more, gang(1, 0, "9")) == {}


@pytest.mark.parametrize(
    ("supply", "is_listed"),
    [
        (pool(), True),
        (node_groups(group("a", 2)), True),
        (node("gke", labels={"cloud.google.com/gke-nodepool": "a"}), True),
        (pool(taints=[taint()]), False),
        (node("there", more={GPU: "8"}), False),
    ],
)
def test_machines_that_may_come_are_listed_as_not_checked(supply, is_listed):
    decision = World(NO_ENQUEUE, SYSTEM, supply).decide(request("validate", placed(gang())))
    assert ("the machines that an autoscaler can get" in decision.unjudged) == is_listed


def _can_run(pods, machines):
    if not pods:
        return True
    return any(
        _can_run(pods[1:], (*machines[:at], left - pods[0], *machines[at + 1 :]))
        for at, left in enumerate(machines)
        if left >= pods[0] and left not in machines[:at]
    )


def test_no_gang_is_warned_that_some_choice_of_machines_would_run():
    draw, told, hopeless = random.Random(7), 0, 0
    for _ in range(150):
        shapes = [
            (draw.sample((2, 4, 8), draw.randint(1, 2)), draw.randint(2, 16))
            for _ in range(draw.randint(1, 2))
        ]
        own = tuple(draw.choices((2, 4, 8), k=draw.randint(0, 1)))
        sizes = [(draw.randint(1, 3), draw.choice((1, 2, 3, 4, 8))) for _ in range(draw.randint(1, 3))]
        cluster = [
            pool(f"p{at}", expression(GPUS, "In", *map(str, cards)), limits={GPU: limit})
            for at, (cards, limit) in enumerate(shapes)
        ] + [node("own", more={GPU: str(each)}) for each in own]
        fleets = (
            [
                fleet
                for count in range(limit // 2 + 1)
                for fleet in combinations_with_replacement(cards, count)
                if sum(fleet) <= limit
            ]
            for cards, limit in shapes
        )
        pods = sorted((gpus for count, gpus in sizes for _ in range(count)), reverse=True)
        runs = any(_can_run(pods, sum(each, own)) for each in product(*fleets))
        is_told = bool(said(*cluster, roles(*((count, {GPU: gpus}) for count, gpus in sizes))))
        assert not (runs and is_told), (shapes, own, sizes)
        told, hopeless = told + is_told, hopeless + (not runs)
    assert 30 < hopeless < 120
    assert told >= 0.8 * hopeless
