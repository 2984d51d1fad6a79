"""Examples of the rules on device claims and shared GPUs."""

from tests.engine import jobs
from tests.engine.devices import (
    DRIVER,
    GPU_MEMORY,
    VGPU,
    VGPU_MEMORY,
    choice,
    claim_template,
    claiming,
    claims_of,
    compute_domain,
    device,
    device_claim,
    device_class,
    device_slice,
    hami_node,
    machines,
    vgpu_node,
)
from tests.engine.examples.example import example
from tests.engine.kai import BATCH_MINIMUM, QUEUE, kai_queue, kai_template, on_kai
from tests.engine.nodes import FIXED, GPU, HOST, asking, autoscaler_status, flavor, node, nodes
from tests.engine.objects import (
    KUEUE,
    LOCAL_QUEUE,
    kueue_config,
    local_queue,
    native_group,
    queue,
    resource,
    volcano_config,
)

INVALID, POD, GANG = "device-claim-invalid", "pod-fits-no-node", "gang-exceeds-nodes"
OWN = f"device.attributes['{DRIVER}']"
CHANNEL = "compute-domain-default-channel.nvidia.com"
ONE = claim_template()


def gang(pod, pods=1):
    return jobs.volcano_job(tasks=[jobs.task("worker", pods, pod)], minimum=pods)


def using(claim, *cluster, pods=1, **options):
    return [*cluster, claim, gang(claiming(claim, **options), pods)]


@example(INVALID, "gpu", "gpus", 'There is no ResourceClaimTemplate "gpu" … Did you mean "gpus"?')
def a_missing_template(name):
    return [device_class(), ONE, gang(claiming(claim_template(name=name)))]


@example(INVALID, "theirs", "ours", 'There is no ResourceClaim "theirs"')
def a_missing_claim(name):
    return [device_class(), device_claim(), gang(claiming(device_claim(name=name)))]


@example(INVALID, "other", "gpus", 'There is no ResourceClaimTemplate "gpus"')
def a_compute_domain_makes_its_template(name):
    return [device_class(CHANNEL), compute_domain(name), gang(claiming(ONE))]


@example(INVALID, "fpga", DRIVER, 'Claim template "gpus" asks for DeviceClass "fpga", which doesn\'t exist')
def a_missing_class_in_an_alternative(name):
    return using(claim_template([choice(), choice(of=name)]), *machines(1))


@example(INVALID, 17, 16, "asks for 33 devices, and one claim can hold at most 32")
def more_devices_than_a_claim_holds(count):
    return using(claim_template(choice(16), [choice(40), choice(count)]), device_class())


@example(INVALID, f"{OWN}.index == 0", f"has({OWN}.index)", 'reads "index", which the devices lack')
def a_selector_that_reads_what_is_not_there(selector):
    return using(claim_template(choice(1, selector)), *machines(1))


@example(INVALID, 1, 0, 'reads "link", which some devices lack')
def kube_scheduler_gives_up_at_the_first_failure(others):
    claim = claim_template(choice(1, f"{OWN}.link"))
    job = jobs.batch_job(1, claiming(claim, scheduler=None), labels={LOCAL_QUEUE: "lq"})
    return [*machines([device(link=True)], others), *in_kueue(), claim, job]


@example(INVALID, 257, 256, '257 pods at once that share claim "ours"')
def more_pods_than_a_claim_serves(pods):
    return using(device_claim(), device_class(), pods=pods)


def in_kueue(gpus=8, *mapped, **settings):
    mappings = [{"name": "gpus", "deviceClassNames": list(mapped or [DRIVER]), **settings.pop("mapping", {})}]
    quotas = [{"name": "cpu", "nominalQuota": 100}, *[{"name": "gpus", "nominalQuota": gpus}] * bool(gpus)]
    group = {
        "coveredResources": [each["name"] for each in quotas],
        "flavors": [{"name": "any", "resources": quotas}],
    }
    return [
        kueue_config("batch/job", **{"resources": {"deviceClassMappings": mappings}} | settings),
        flavor("any"),
        resource(KUEUE, "ClusterQueue", "shared", {"namespaceSelector": {}, "resourceGroups": [group]}),
        local_queue(),
    ]


def queued(claim, *cluster, pods=2):
    job = jobs.batch_job(pods, claiming(claim, scheduler=None), labels={LOCAL_QUEUE: "lq"})
    return [device_class(), *cluster, claim, job]


@example(INVALID, device_claim(), ONE, "Kueue doesn't admit pods that have a resourceClaimName. Use")
@example(INVALID, claim_template(choice(None)), ONE, "uses allocationMode All, which Kueue doesn't admit")
@example(INVALID, claim_template([choice()]), ONE, "uses firstAvailable")
@example(INVALID, claim_template(choice(adminAccess=True)), ONE, "uses adminAccess")
def a_form_that_kueue_refuses(claim):
    return queued(claim, *in_kueue())


@example(INVALID, "other", DRIVER, f'Kueue has no mapping for DeviceClass "{DRIVER}"')
def a_class_that_kueue_does_not_map(mapped):
    return queued(ONE, *in_kueue(8, mapped))


@example(INVALID, True, False, "Kueue is set to refuse every pod with device claims")
def kueue_without_its_integration(rejects):
    gates = {"KueueDRAIntegration": False, "KueueDRARejectWorkloadsWhenDRADisabled": rejects}
    return queued(ONE, *in_kueue(featureGates=gates))


@example(INVALID, True, None, "Before 0.18, Kueue ignores claims")
def kueue_with_no_mappings_may_be_old(is_known):
    return queued(ONE, *in_kueue(resources={})[0 if is_known else 1 :])


@example(INVALID, ["true"], [], "selects too few of today's devices, so Kueue won't admit it")
def kueue_blocks_scaling_from_zero(selectors):
    return queued(claim_template(choice(1, *selectors)), node(), autoscaler_status(), *in_kueue())


@example("workload-exceeds-quota", 5, 4, "needs 10 gpus … at most 8")
def kueue_charges_claimed_devices(count):
    return queued(claim_template(choice(count)), *in_kueue())


@example("workload-exceeds-quota", {}, {"sources": [{"counter": {"name": "memory"}}]}, "needs 10 gpus")
def kueue_may_charge_something_else_than_a_count(mapping):
    return queued(claim_template(choice(5)), *in_kueue(mapping=mapping))


@example("resource-not-covered", 0, 8, "requests gpus, which")
def the_queue_has_no_quota_for_a_mapping(gpus):
    return queued(ONE, *in_kueue(gpus))


def kai_job(pod, pods=3):
    return on_kai(jobs.batch_job, pod, pods=pods, annotations={BATCH_MINIMUM: str(pods)})


@example(INVALID, None, "lab", 'KAI places no pod with claim "ours" … Set it to "lab".')
@example(INVALID, "other", "lab", "names the queue")
def a_shared_claim_on_kai_needs_the_queues_label(label):
    claim = device_claim(labels={QUEUE: label})
    return [kai_queue(), device_class(), claim, kai_job(claiming(claim, scheduler="kai-scheduler"))]


@example("gang-exceeds-queue", choice(2), choice(None), "6 gpu", mode="warn")
@example("gang-exceeds-queue", choice(2), choice(2, of="nic"), "6 gpu", mode="warn")
def kai_charges_claimed_gpus(asked):
    claim = claim_template(asked)
    return [kai_queue(limit={"gpu": 3}), claim, kai_job(claiming(claim, scheduler="kai-scheduler"))]


@example("gang-exceeds-queue", ("capacity", 2), ("capacity", 3), f"3 deviceclass/{DRIVER}", mode="warn")
@example("gang-exceeds-queue", ("capacity", 2), ("capacity", 0), "1.15", mode="warn")
@example("gang-exceeds-queue", ("capacity", 2), ("proportion", 2), "1.15", mode="warn")
def volcanos_capacity_plugin_limits_a_class(setting):
    plugin, limit = setting
    limited = queue("lab", **{f"deviceclass/{DRIVER}": str(limit)})
    job = jobs.volcano_job(3, claiming(ONE), queue="lab")
    return [volcano_config("enqueue, allocate", ["gang"], [plugin]), limited, device_class(), ONE, job]


@example(POD, 3, 2, f'Claim template "gpus" asks for 3 {DRIVER} devices, but … more than 2')
@example(POD, 3, 2, "A driver may add devices later", mode="warn", policy=FIXED)
def a_claim_larger_than_any_node(count):
    return using(claim_template(choice(count)), *machines(2, 2))


@example(POD, "80Gi", "40960Mi", f'Claim template "gpus" selects none of the {DRIVER} devices')
def a_selector_that_no_device_meets(memory):
    selector = f"device.capacity['{DRIVER}'].memory.compareTo(quantity('{memory}')) >= 0"
    return using(claim_template(choice(1, selector)), *machines([device("40Gi")]))


@example(POD, 0, 1, "devices, and no node lists any")
def a_class_with_no_devices(count):
    return using(claim_template(choice(None)), *machines(count))


@example(POD, 2, 1, 'Claim template "gpus" asks for 3')
def two_requests_cannot_have_one_device(count):
    return using(
        claim_template(choice(count), choice(1, f"{OWN}.fast")),
        *machines([device(fast=True), device(fast=False)]),
    )


@example(POD, 3, 2, 'has the devices that claim template "gpus" asks for.')
def no_alternative_can_be_met(count):
    fast, slow = choice(2, f"{OWN}.fast"), choice(count, f"!{OWN}.fast")
    return using(
        claim_template([fast, slow]), *machines([device(fast=True), device(fast=False), device(fast=False)])
    )


@example(POD, 1, 0, 'asks for, all with the same "numa"')
@example(POD, "0", 0, "drop matchAttribute")
@example(POD, None, 0, "drop matchAttribute")
def devices_must_agree_in_an_attribute(second):
    claim = claim_template(choice(2), constraints=[{"matchAttribute": f"{DRIVER}/numa"}])
    return using(claim, *machines([device(numa=0), device() if second is None else device(numa=second)]))


@example(POD, 2, 1, "more than 1")
def only_a_pools_newest_slices_count(generation):
    newer = device_slice(
        "node-0",
        device(),
        name="newer",
        pool={"generation": generation, "resourceSliceCount": 3 - generation},
    )
    return using(claim_template(choice(2)), *machines(2), newer)


@example(POD, {}, {"pool": {"resourceSliceCount": 2}}, "more than 1")
@example(POD, {}, {"more": {"allowMultipleAllocations": True}}, "more than 1")
def a_count_that_may_be_higher(how):
    listed = device_slice("node", device(more=how.get("more")), pool=how.get("pool"))
    return using(claim_template(choice(1), choice(1)), device_class(), node(), listed)


@example(POD, False, True, "no node lists any")
def admin_access_is_not_judged(has_it):
    return using(claim_template(choice(adminAccess=has_it)), *machines(0))


@example(POD, 3, 2, "more than 2")
def devices_that_every_node_can_reach(count):
    return using(claim_template(choice(count)), *machines(1, 0), device_slice(None, device()))


@example(POD, 5, 4, f"asks for 5 {GPU}, but the largest node has 4")
def a_class_serves_an_extended_resource(count):
    return [*machines(4)[1:], device_class(extendedResourceName=GPU), gang(asking({GPU: count}))]


@example(POD, 5, 4, f"asks for 5 {GPU}, but the largest node has 4")
def a_plugin_serves_it_where_a_node_advertises_it(count):
    both = [node("both", more={GPU: "2"}), device_slice("both", *[device()] * 8)]
    return [*machines(4)[1:], *both, device_class(extendedResourceName=GPU), gang(asking({GPU: count}))]


@example(GANG, 3, 2, 'room for 2, given claim template "gpus"', mode="warn", policy=FIXED)
def too_few_devices_for_the_gang(pods):
    return using(claim_template(choice(2)), *machines(3, 3), pods=pods)


@example(GANG, 3, 2, "room for 2")
def each_pod_takes_all_of_a_nodes_devices(pods):
    return using(claim_template(choice(None)), *machines(4, 4, 0), pods=pods)


@example(GANG, 3, 2, 'room for 2, given claim template "gpus"')
def each_node_has_one_channel(pods):
    channels = [device_slice(f"node-{at}", device(), driver=CHANNEL) for at in range(2)]
    return [*nodes(2), device_class(CHANNEL), *channels, compute_domain("gpus"), gang(claiming(ONE), pods)]


@example(GANG, 9, 8, 'claim "ours"')
def a_shared_claim_ties_the_gang_to_one_node(pods):
    return using(device_claim(), *machines(1, 1), pods=pods)


@example(POD, (vgpu_node, {VGPU: 3}), (vgpu_node, {VGPU: 2}), "3 GPUs, each on a card of its own")
@example(POD, (hami_node, {GPU: 3}), (hami_node, {GPU: 2}), "has more than 2")
@example(
    POD, (vgpu_node, {VGPU_MEMORY: 24001}), (vgpu_node, {VGPU_MEMORY: 24000}), "the largest card has 24000"
)
@example(
    POD, (hami_node, {GPU_MEMORY: 24001}), (hami_node, {GPU_MEMORY: 24000}), "the largest card has 24000"
)
@example(
    POD, (hami_node, {GPU: 2, GPU_MEMORY: 16001}), (hami_node, {GPU: 2, GPU_MEMORY: 16000}), "enough cards"
)
def shares_are_of_single_cards(setting):
    make, requests = setting
    return [make(24000, 16000), gang(asking(requests))]


@example(POD, "hami-core", "mig", "has more than 1")
def a_partitioned_card_may_give_several(mode):
    return [hami_node(80000, mode=mode, as_json=False), gang(asking({GPU: 2}))]


@example(GANG, {VGPU_MEMORY: 12001}, {VGPU_MEMORY: 12000}, "room for 2")
@example(GANG, {}, {"volcano.sh/vgpu-memory-percentage": 50}, "room for 2")
@example(
    GANG,
    {VGPU_MEMORY: 1, "volcano.sh/vgpu-cores": 51},
    {VGPU_MEMORY: 1, "volcano.sh/vgpu-cores": 50},
    "room for 2",
)
def shares_that_fit_the_total_and_not_the_cards(requests):
    return [vgpu_node(24000, 24000), gang(asking({VGPU: 1} | requests), 3)]


@example(GANG, {GPU_MEMORY: 24000}, {}, "room for 2")
def hami_may_have_a_default_amount_of_memory(requests):
    return [hami_node(24000, 24000), gang(asking({GPU: 1} | requests), 3)]


@example(POD, {}, {"nvidia.com/gpu.memory": "24576"}, "has the label nvidia.com/gpu.memory")
@example(
    POD, {"nvidia.com/gpu.memory": "2099"}, {"nvidia.com/gpu.memory": "2100"}, "the largest card has 2000"
)
def kai_needs_a_cards_memory(labels):
    pod = kai_template(annotations={"gpu-memory": "2050"})
    return [kai_queue(), node(labels=labels, more={GPU: "1"}), kai_job(pod, 1)]


@example(GANG, {"gpu-fraction": "0.6"}, {"gpu-fraction": "0.5"}, "room for 2")
@example(
    GANG,
    {"gpu-fraction": ".5", "gpu-fraction-num-devices": "2"},
    {"gpu-fraction": ".3", "gpu-fraction-num-devices": "2"},
    "room for 2",
)
def kais_fractions_are_of_single_cards(annotations):
    return [kai_queue(), node(more={GPU: "2"}), kai_job(kai_template(annotations=annotations))]


@example(INVALID, "node-0", "elsewhere", 'reads "index"')
def the_devices_of_nodes_to_come_may_have_the_attribute(host):
    claim = claim_template(choice(1, f"{OWN}.index == 0"))
    return using(claim, *machines(1), autoscaler_status(), nodeSelector={HOST: host})


@example(POD, "node-1", "node-0", "no node that a pod may use has more than 1")
def a_pools_generations_are_compared_on_each_node(host):
    listed = (
        device_slice(f"node-{at}", *[device()] * (2 - at), pool={"name": "all", "generation": at})
        for at in range(2)
    )
    return using(claim_template(choice(2)), device_class(), *nodes(2), *listed, nodeSelector={HOST: host})


@example(GANG, None, claims_of(ONE), "room for 1")
def a_native_group_may_have_one_claim_for_all(claims):
    pod = claiming(ONE, scheduler=None, schedulingGroup={"podGroupName": "pg"})
    return [*machines(1), ONE, native_group(resourceClaims=claims), jobs.batch_job(3, pod)]
