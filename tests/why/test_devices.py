"""`why` tells busy devices from missing ones by counting allocations. The scheduler's words are the same."""

import pytest

from tests.conformance.documents import merged
from tests.engine import devices
from tests.engine.devices import DRIVER, VGPU, VGPU_MEMORY, choice, claims_of, device
from tests.why.scenes import NAMESPACE, blame, event, gang, node, running, service, verdict, why

UNALLOCATED = "0/2 nodes are available: 2 cannot allocate all claims."
GPU = "nvidia.com/gpu"


def here(obj):
    return merged(obj, {"metadata": {"namespace": NAMESPACE}})


def cluster(*on_each, cpu=16):
    found = [devices.device_class()]
    for number, listed in enumerate(on_each, 1):
        listed = [device(numa=at // 2) for at in range(listed)]
        found += [node(f"node-{number}", cpu), devices.device_slice(f"node-{number}", *listed)]
    return found


def allocated(claim, on, numbers, *pods, **result):
    results = [{"driver": DRIVER, "pool": on, "device": f"device-{at}", **result} for at in numbers]
    reserved = [{"resource": "pods", "name": name} for name in pods]
    return here(claim) | {
        "status": {"allocation": {"devices": {"results": results}}, "reservedFor": reserved}
    }


def holding(objects, on, *numbers, **result):
    """A job or a service, whose last pod has these devices of its node."""
    name = objects[-1]["metadata"]["name"]
    return [*objects, allocated(devices.device_claim(name=name), on, numbers, name, **result)]


def job_on(name, on, *numbers, **result):
    return holding(running(name, 1, on), on, *numbers, **result)


def claiming(*requests, waiting=2, **options):
    template = devices.claim_template(*requests, **options)
    return [
        here(template),
        *gang(cpu=1, waiting=waiting, said=UNALLOCATED, resourceClaims=claims_of(template)),
    ]


def test_it_waits_for_the_jobs_that_have_the_devices_and_for_no_other():
    others = [*job_on("first", "node-1", 0, 1), *running("cpus", 1, "node-1")]
    objects = [*cluster(2, 2), *others, *claiming(choice(2))]
    assert blame(*objects) == ("waiting", "nodes-full", ["first"])
    assert f"Job first (2 {DRIVER} devices)" in why(*objects)["message"]


def test_devices_that_a_service_has_are_never_freed():
    objects = [*cluster(2, 2), *holding(service("web", 1), "node-1", 0), *claiming(choice(2))]
    assert blame(*objects) == ("stuck", "room-never-freed", ["web"])


def test_too_few_devices_are_no_wait_although_they_are_busy():
    result = why(*cluster(2, 1), *job_on("first", "node-1", 0), *claiming(choice(2)))
    assert (result["cause"], result["blockedBy"]) == ("gang-exceeds-nodes", [])
    assert 'template "gpus"' in result["message"]


def test_only_the_devices_that_it_selects_are_in_its_way():
    others = [*job_on("near", "node-1", 0), *holding(service("far", 1), "node-1", 2, 3)]
    wanted = claiming(choice(1, f"device.attributes['{DRIVER}'].numa == 0"))
    assert blame(*cluster(4), *others, *wanted) == ("waiting", "nodes-full", ["near"])


def test_admin_access_takes_no_device():
    monitor = holding(service("monitor", 1), "node-1", 0, 1, adminAccess=True)
    objects = [*cluster(2), *monitor, *job_on("first", "node-1", 0), *claiming()]
    assert blame(*objects) == ("waiting", "nodes-full", ["first"])


def test_a_claim_keeps_its_devices_until_its_last_pod_has_gone():
    users = [*running("first", 1, "node-1"), *service("web", 1)]
    shared = allocated(devices.device_claim(), "node-1", [0], "first-0", "web-1-a")
    assert blame(*cluster(2), *users, shared, *claiming()) == ("stuck", "room-never-freed", ["web"])


@pytest.mark.parametrize(
    ("taken", "answer"), [((0, 1), "waiting nodes-full"), ((0, 2), "stuck room-never-freed")]
)
def test_devices_that_must_agree_are_counted_by_their_attribute(taken, answer):
    left = sorted({0, 1, 2, 3} - set(taken))
    others = [*holding(service("web", 1), "node-1", *taken), *job_on("first", "node-1", *left)]
    wanted = claiming(choice(2), waiting=1, constraints=[{"matchAttribute": f"{DRIVER}/numa"}])
    assert verdict(*cluster(4), *others, *wanted) == answer


def test_a_claim_of_all_devices_waits_for_any_that_is_taken():
    objects = [*cluster(4), *job_on("first", "node-1", 3), *claiming(choice(None), waiting=1)]
    assert blame(*objects) == ("waiting", "nodes-full", ["first"])


@pytest.mark.parametrize(
    ("wanted", "doubt"),
    [
        (claiming(choice(1, "[1].map(x, x).join('') == ''")), "selector that can't be evaluated"),
        (claiming(constraints=[{"distinctAttribute": f"{DRIVER}/numa"}]), "distinctAttribute"),
        (claiming([choice(2), choice(1)]), "choice among devices"),
    ],
)
def test_an_upper_bound_proves_no_wait(wanted, doubt):
    result = why(*cluster(2), *job_on("first", "node-1", 0, 1), *wanted)
    assert (result["state"], doubt in result["message"]) == ("unknown", True)


def test_without_the_claims_nothing_says_that_a_wait_for_cpus_is_all():
    assert verdict(*cluster(2, cpu=2), *running("first", 2, "node-1"), *claiming()) == "unknown unknown"


def with_made_claims(objects, *requests):
    """The claim controller has given each waiting pod its own."""
    found = []
    for each in objects:
        if each["kind"] == "Pod":
            name = f"{each['metadata']['name']}-c0"
            each = merged(
                each, {"status": {"resourceClaimStatuses": [{"name": "c0", "resourceClaimName": name}]}}
            )
            found.append(here(devices.device_claim(*requests, name=name)))
        found.append(each)
    return found


def test_pods_need_no_template_once_they_have_their_claims():
    _, *job = claiming()
    others = [*cluster(2), *job_on("first", "node-1", 0), here(devices.claim_template(name="other"))]
    assert verdict(*others, *job) == "stuck device-claim-invalid"
    assert verdict(*others, *with_made_claims(job)) == "waiting nodes-full"


def test_a_corrected_template_does_not_help_the_pods_that_exist():
    assert verdict(*cluster(2), *with_made_claims(claiming(), choice(3))) == "stuck pod-fits-no-node"


def sharing(cpu, **options):
    return gang(
        cpu=cpu,
        said="resourceclaim not available on the node",
        resourceClaims=claims_of(devices.device_claim()),
        **options,
    )


def test_its_own_pod_has_tied_the_gang_to_a_node_that_is_too_small():
    nodes = [*cluster(1, 1), node("node-1", 4)]
    claim = allocated(devices.device_claim(), "node-1", [0], "train-0")
    result = why(*nodes, claim, *sharing(3, placed=["node-1"], waiting=1))
    assert (result["state"], 'claim "ours"' in result["message"]) == ("stuck", True)


def test_a_shared_claim_needs_its_devices_no_second_time():
    claim = allocated(devices.device_claim(), "node-1", [0], "web-1-a")
    others = [*service("web", 1), *running("first", 14, "node-1")]
    assert blame(*cluster(1, 1), claim, *others, *sharing(2, waiting=1)) == (
        "waiting",
        "nodes-full",
        ["first"],
    )


def test_volcano_may_never_start_a_gang_that_shares_a_claim():
    others = [here(devices.device_claim()), *job_on("first", "node-1", 0)]
    assert verdict(*cluster(1), *others, *sharing(1, waiting=1)) == "waiting nodes-full"
    assert verdict(*cluster(1), *others, *sharing(1, waiting=2)) == "unknown unknown"


def test_a_class_serves_an_extended_resource_from_its_busy_devices():
    served = [*cluster(2), devices.device_class(extendedResourceName=GPU), *job_on("first", "node-1", 0)]
    container = {"name": "main", "resources": {"limits": {GPU: "1"}}}
    assert blame(*served, *gang(said=UNALLOCATED, containers=[container])) == (
        "waiting",
        "nodes-full",
        ["first"],
    )


def with_resources(objects, limits, **metadata):
    container = {"name": "main", "resources": {"limits": limits}}
    return [*objects[:-1], merged(objects[-1], {"metadata": metadata, "spec": {"containers": [container]}})]


@pytest.mark.parametrize(
    ("make", "count", "memory", "key"),
    [
        (devices.vgpu_node, VGPU, VGPU_MEMORY, "volcano.sh/vgpu-ids-new"),
        (devices.hami_node, GPU, devices.GPU_MEMORY, "hami.io/vgpu-devices-allocated"),
    ],
)
def test_shares_are_counted_on_the_cards_that_they_were_given(make, count, memory, key):
    def on(card, objects):
        annotations = {key: f"GPU-{card},NVIDIA,10000,0:;"} if card is not None else {}
        return with_resources(objects, {count: "1", memory: "10000"}, annotations=annotations)

    wanted = gang(
        waiting=1, containers=[{"name": "main", "resources": {"limits": {count: "1", memory: "20000"}}}]
    )
    common = [make(24000, 24000, name="node-1"), *on(0, service("web", 1)), *wanted]
    assert blame(*common, *on(1, running("first", 1, "node-1")))[::2] == ("waiting", ["first"])
    assert verdict(*common, *on(1, service("other", 1))) == "stuck room-never-freed"
    assert verdict(*common, *on(None, running("first", 1, "node-1"))) == "unknown unknown"


def test_what_a_gang_that_is_not_whole_holds_includes_its_claimed_devices():
    template = devices.claim_template(choice(2))
    partial = gang(placed=["node-1"], waiting=1, said=UNALLOCATED, resourceClaims=claims_of(template))
    assert why(*cluster(3), here(template), *partial)["holds"] == {"cpu": "2", f"deviceclass/{DRIVER}": "2"}


def test_no_scheduler_is_blamed_for_pods_that_have_no_claims_yet():
    template = devices.claim_template()
    *job, waiting = gang(waiting=1, said=None, resourceClaims=claims_of(template))
    refused = event(waiting, "FailedResourceClaimCreation", "forbidden: exceeded quota: gpus", minute=30)
    result = why(*cluster(2), here(template), *job, waiting, refused)
    assert (result["state"], "exceeded quota: gpus" in result["message"]) == ("unknown", True)
