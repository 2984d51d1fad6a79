"""Nodes whose size today is not all that they can give."""

import pytest

from tests.engine import jobs
from tests.engine.kinds import KINDS, name_of
from tests.engine.nodes import FIXED, GPU, asking, node, node_pool, nodes, taint
from tests.engine.objects import changed, template, volcano_config
from tests.engine.test_fit import GANG, POD, node_rules
from tests.engine.world import submit

AWAY = "A device plugin seems to be down"
IN_POOL = {"karpenter.sh/nodepool": "general"}
REGISTERED = IN_POOL | {"karpenter.sh/registered": "true"}
FARGATE = {"eks.amazonaws.com/compute-type": "fargate"}


def on_gpus(pods, gpus=8, cpu="1"):
    return jobs.volcano_job(pods, asking({GPU: gpus, "cpu": cpu}))


@pytest.mark.parametrize(
    ("job", "rule"),
    [(on_gpus(2), GANG), (on_gpus(1, 16), POD), (jobs.mpi_job(2, asking({GPU: 8})), GANG)],
    ids=["a gang", "a pod", "another kind"],
)
def test_a_device_plugin_that_is_away_denies_nothing(job, rule):
    working = node(more={GPU: "8"})
    outcome = submit(working, node("away", more={GPU: "0"}), job, policy=FIXED)
    assert outcome.modes == {rule: "warn"}
    assert AWAY in outcome.findings[0].message
    assert submit(working, node("never had one"), job, policy=FIXED).modes == {rule: "deny"}


@pytest.mark.parametrize(("job", "rule"), [(on_gpus(3, cpu="5"), GANG), (on_gpus(1, cpu="9"), POD)])
def test_what_the_device_plugin_would_not_cure_is_denied(job, rule):
    cluster = node(more={GPU: "8"}), node("away", more={GPU: "0"})
    assert submit(*cluster, job, policy=FIXED).modes == {rule: "deny"}


def test_the_plugin_of_another_device_cures_nothing():
    cluster = node(more={GPU: "8"}), node("other", more={"example.com/fpga": "0"})
    assert submit(*cluster, on_gpus(2), policy=FIXED).modes == {GANG: "deny"}


def test_a_reservation_may_fit_once_the_device_plugin_is_back():
    job = jobs.spark_application(more={"batchSchedulerOptions": {"resources": {GPU: "16"}}})
    for other, mode in (({GPU: "0"}, "warn"), ({}, "deny")):
        cluster = volcano_config("enqueue", ["proportion"]), node(more={GPU: "8"}), node("other", more=other)
        assert submit(*cluster, job, policy=FIXED).modes == {GANG: mode}


@pytest.mark.parametrize("healthy", ["7", "0"])
def test_an_unhealthy_device_counts(healthy):
    sick = changed(node(more={GPU: "8"}), {"status": {"allocatable": {GPU: healthy}}})
    assert submit(sick, on_gpus(1), policy=FIXED).modes == {}
    assert submit(sick, on_gpus(1, 9), policy=FIXED).modes == {POD: "deny"}


@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_fargates_nodes_prove_nothing(kind):
    job, tainted = kind.make(template(cpu="9")), [taint(*FARGATE, "fargate")]
    fargate = node("fargate", 2, FARGATE, tainted)
    # With `enqueue`, Volcano would hold the group back before Fargate could see a pod.
    assert node_rules(submit(volcano_config("allocate"), node(), fargate, *job)) == {}
    assert node_rules(submit(node(), fargate, *job, policy=FIXED)) == {POD: "warn"}
    assert node_rules(submit(node(labels=dict.fromkeys(FARGATE, "ec2")), *job)) == {POD: "warn"}


@pytest.mark.parametrize(
    "marks",
    [
        {"labels": {"type": "virtual-kubelet"}},
        {"labels": {"virtual-kubelet.io/provider": "admiralty"}},
        {"taints": [taint("virtual-kubelet.io/provider")]},
        {"labels": {"node-role.kubernetes.io/virtual-node": ""}},
        {"labels": {"node.kubernetes.io/instance-type": "eklet"}},
        {"labels": {"vcluster.loft.sh/fake-node": "true"}},
    ],
    ids=str,
)
def test_the_size_of_a_node_that_stands_for_others_proves_nothing(marks):
    job = jobs.volcano_job(pod=template(cpu="9", tolerations=[{"operator": "Exists"}]))
    assert submit(node(**marks), job, policy=FIXED).modes == {}
    real = node(labels={"type": "gpu", "node.kubernetes.io/instance-type": "m5.large"}, taints=[taint()])
    assert submit(real, job, policy=FIXED).modes == {POD: "deny"}


@pytest.mark.parametrize(("policy", "mode"), [(None, "warn"), (FIXED, "deny")])
@pytest.mark.parametrize(
    ("pool", "members", "is_filling"),
    [
        (node_pool(replicas=2), [], True),
        (node_pool(replicas=2), [IN_POOL], True),
        (node_pool(replicas=2), [IN_POOL, {"karpenter.sh/nodepool": "other"}], True),
        (node_pool(replicas=2), [IN_POOL, REGISTERED], True),
        (node_pool(replicas=2), [IN_POOL, REGISTERED | {"karpenter.sh/initialized": "true"}], False),
        (node_pool(replicas=2), [IN_POOL] * 3, False),
        (
            changed(node_pool(replicas=2), {"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}),
            [],
            False,
        ),
    ],
)
def test_a_static_pool_proves_nothing_until_it_is_full(pool, members, is_filling, policy, mode):
    cluster = [node(), *(node(f"member-{index}", labels=each) for index, each in enumerate(members))]
    # Volcano holds this group back, which no autoscaler would see, but a static pool needs no pods.
    job, config = jobs.volcano_job(9, template(cpu="8")), volcano_config("enqueue", ["proportion"])
    assert submit(config, pool, *cluster, job, policy=policy).modes == ({} if is_filling else {GANG: mode})


@pytest.mark.parametrize(("members", "mode"), [(1, "warn"), (2, "deny")])
def test_no_job_is_denied_for_the_nodes_that_a_broken_static_pool_lacks(members, mode):
    cluster = [node(f"member-{index}", labels=IN_POOL) for index in range(members)]
    job = jobs.volcano_job(9, template(cpu="8"))
    assert submit(node_pool("False", replicas=2), *cluster, job, policy=FIXED).modes == {GANG: mode}


@pytest.mark.parametrize(
    "share",
    [
        *("huawei.com/Ascend310P-memory", "huawei.com/Ascend910B4-1-core", "amd.com/gpumem"),
        *("amd.com/gpucores", "hygon.com/dcumem", "hygon.com/dcucores", "cambricon.com/mlu.smlu.vmemory"),
        *("cambricon.com/mlu370.smlu.vcore", "iluvatar.ai/BI-V100.vMem", "iluvatar.ai/MR-V50.vCore"),
        *("mthreads.com/sgpu-memory", "mthreads.com/vgpu", "metax-tech.com/vmemory", "metax-tech.com/vcore"),
        *("enflame.com/gcu-memory", "enflame.com/gcu-core", "kunlunxin.com/vxpu-memory"),
        *("nvidia.com/gpumem-percentage", "volcano.sh/vgpu-cores"),
    ],
)
def test_a_share_of_a_card_is_not_looked_for_in_a_nodes_size(share):
    assert submit(*nodes(3), jobs.volcano_job(pod=asking({share: 4096}))).modes == {}


@pytest.mark.parametrize(
    "name", ["huawei.com/Ascend310P", "hygon.com/dcunum", "huawei.com/Ascend310P-memroy", "example.com/vcore"]
)
def test_whole_cards_and_other_names_are(name):
    assert submit(*nodes(3), jobs.volcano_job(pod=asking({name: 1}))).modes == {POD: "warn"}
