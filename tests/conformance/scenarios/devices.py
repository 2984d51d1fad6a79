"""Device claims and shared GPUs. The schedulers' words are the same for busy devices as for missing ones."""

from dataclasses import replace

from tests.conformance import PLAY, RIVAL
from tests.conformance.build.cluster import kai_queue, kueue_queues, nodes, volcano_queue
from tests.conformance.build.jobs import KAI_QUEUE, KUEUE_QUEUE, batch_job, template, volcano_job
from tests.conformance.documents import merged, name_of
from tests.conformance.live.mirror import SHARED
from tests.conformance.programs.schedulers import Kueue, Volcano
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.scenarios.steps import waits_behind
from tests.conformance.stages import KAI, KUBE_SCHEDULER, VOLCANO, VOLCANO_HIERARCHY, Stage
from tests.engine import devices
from tests.engine.devices import VGPU, VGPU_MEMORY, claim_template, claims_of, device, device_claim

CLASS = f"gpu.{PLAY}.example.com"
MAPPED = "mapped.example.com"
"""A class that every play shares, since Kueue's configuration has to name it."""
INVALID, NO_NODE, TOO_MANY = "device-claim-invalid", "pod-fits-no-node", "gang-exceeds-nodes"
UNALLOCATED = "cannot allocate all claims"
NODES = nodes(2)

_MAPPINGS = {"resources": {"deviceClassMappings": [{"name": "gpus", "deviceClassNames": [MAPPED]}]}}
KUEUE_DEVICES = Stage(
    "kueue-devices", "Kueue with a mapping for one DeviceClass", (Kueue(_MAPPINGS, training=False),)
)
_VGPU = {"name": "deviceshare", "arguments": {"deviceshare.VGPUEnable": True}}
VOLCANO_VGPU = Stage(
    "volcano-vgpu", "Volcano with the `deviceshare` plugin's vGPU", (Volcano(plugins=(("binpack", _VGPU),)),)
)


def choice(count=1, *selectors, of=CLASS):
    return devices.choice(count, *selectors, of=of)


def gpus(on_each=2, **first_node):
    """The class, and a slice for each node. The first node's devices may have more attributes."""
    listed = ([device("40Gi", numa=at, **more) for at in range(on_each)] for more in (first_node, {}))
    slices = (
        devices.device_slice(name_of(node), *its, driver=CLASS)
        for node, its in zip(NODES, listed, strict=True)
    )
    return [devices.device_class(CLASS), *slices]


def claiming(claim, scheduler=None):
    return template(scheduler, resourceClaims=claims_of(claim))


ONE, TWO = claim_template(choice(), name="one-gpu"), claim_template(choice(2), name="two-gpus")
SHARED_CLAIM = device_claim(choice())
LARGE = f"device.capacity['{CLASS}'].memory.compareTo(quantity('80Gi')) >= 0"
HAS_LINK = f"device.attributes['{CLASS}'].link"


def of_any_scheduler(on, job):
    def stuck(name, claim, shown, rule, advice, exists=True):
        return Scenario(
            name=name,
            on=on,
            cluster=[volcano_queue()] * (on is VOLCANO) + [*gpus(), ONE, *[claim] * exists],
            job=job(claiming(claim)),
            stuck=shown,
            rule=rule,
            fix=Fix(advice, job=job(claiming(ONE))),
        )

    typo, unknown = claim_template(name="one-gpus"), claim_template([choice(), choice(of="fpga.example.com")])
    yield stuck(
        "claim-template-missing", typo, "FailedResourceClaimCreation", INVALID, "one-gpu", exists=False
    )
    yield stuck("device-class-missing", unknown, "does not exist", INVALID, "Correct the name")
    yield stuck(
        "claim-above-the-limit", claim_template(choice(33)), "exceeds the claim limit", INVALID, "fewer"
    )
    yield stuck(
        "selector-reads-no-attribute", claim_template(choice(1, HAS_LINK)), "no such key", INVALID, "has"
    )
    yield stuck("claim-selects-no-device", claim_template(choice(1, LARGE)), UNALLOCATED, NO_NODE, "selector")
    one_numa = claim_template(choice(2), constraints=[{"matchAttribute": f"{CLASS}/numa"}])
    yield stuck("devices-differ-in-an-attribute", one_numa, UNALLOCATED, NO_NODE, "fewer")
    cluster = [volcano_queue()] * (on is VOLCANO) + [*gpus(), ONE]
    rival = job(claiming(ONE), name=RIVAL)
    yield waits_behind(
        "devices-busy", rival, UNALLOCATED, "nodes-full", on=on, cluster=cluster, job=job(claiming(ONE))
    )


def where_some_devices_lack_an_attribute():
    """kube-scheduler gives up on the pod, and Volcano only on the node."""
    linked = claim_template(choice(1, HAS_LINK))
    guarded = claim_template(choice(1, f"has({HAS_LINK}) && {HAS_LINK}"), name="guarded")
    name, cluster = "selector-fails-on-one-node", [*gpus(link=True), linked, guarded]
    yield Scenario(
        name=name,
        on=KUBE_SCHEDULER,
        cluster=cluster,
        job=batch_job(claiming(linked), 2),
        stuck="no such key",
        rule=INVALID,
        fix=Fix("has", job=batch_job(claiming(guarded), 2)),
    )
    yield Scenario(
        name=name,
        on=VOLCANO,
        cluster=[volcano_queue(), *cluster],
        job=volcano_job(claiming(linked), 2),
        quiet=True,
    )


def of_volcano():
    cluster = [volcano_queue(), *gpus(), ONE, TWO, SHARED_CLAIM]
    yield Scenario(
        name="gang-exceeds-devices",
        on=VOLCANO,
        cluster=cluster,
        job=volcano_job(claiming(TWO)),
        stuck=UNALLOCATED,
        rule=TOO_MANY,
        fix=Fix("(?i)lower|fewer", job=volcano_job(claiming(TWO), 2)),
    )
    limited = volcano_queue(parent="root", capability={f"deviceclass/{CLASS}": "2"})
    yield Scenario(
        name="devices-above-capability",
        on=VOLCANO_HIERARCHY,
        cluster=[limited, *gpus(), ONE],
        job=volcano_job(claiming(ONE)),
        stuck="PodGroup: Unschedulable=True",
        rule="gang-exceeds-queue",
        fix=Fix("(?i)lower|fewer", job=volcano_job(claiming(ONE), 2)),
    )


def with_mapped_class(play):
    play.admin.apply(devices.device_class(MAPPED, "device.driver.startsWith('gpu.')")).check()
    play.until(lambda: MAPPED in map(name_of, play.venue.mirror.objects(SHARED)), "the class")


def of_kueue():
    mapped = claim_template(choice(of=MAPPED), name="mapped")
    every = claim_template(choice(None, of=MAPPED), name="every")
    cluster = [*kueue_queues(quotas={"cpu": 16, "gpus": 3}), *gpus(4), mapped, every, ONE, SHARED_CLAIM]

    def job(claim, pods=3, **options):
        return batch_job(claiming(claim), pods, labels={KUEUE_QUEUE: "team"}, **options)

    for name, asked, shown, rule, advice in (
        ("claim-by-name", job(SHARED_CLAIM), "does not support use of resource claims", INVALID, "Template"),
        ("device-class-unmapped", job(ONE), "is not mapped in DRA configuration", INVALID, "Mappings"),
        ("claim-of-all-devices", job(every), "'All' is not supported", INVALID, "count"),
        ("devices-above-quota", job(mapped, 4), "maximum capacity", "workload-exceeds-quota", "fewer"),
    ):
        yield Scenario(
            name=name,
            on=KUEUE_DEVICES,
            cluster=cluster,
            before=with_mapped_class,
            job=asked,
            stuck=shown,
            rule=rule,
            fix=Fix(advice, job=job(mapped)),
        )
    waits = waits_behind(
        "device-quota-full",
        job(mapped, name=RIVAL),
        "insufficient unused quota",
        on=KUEUE_DEVICES,
        cluster=cluster,
        job=job(mapped),
    )
    yield replace(waits, before=lambda play: (with_mapped_class(play), waits.before(play)))


def of_kai():
    def job(pod, pods=3, **options):
        return batch_job(
            pod,
            pods,
            labels={KAI_QUEUE: PLAY},
            annotations={"kai.scheduler/batch-min-member": str(pods)},
            **options,
        )

    def sharing(**annotations):
        return template(
            "kai-scheduler", annotations={key.replace("_", "-"): each for key, each in annotations.items()}
        )

    def stuck(name, asked, shown, rule, fix, cluster=(), **fields):
        return Scenario(
            name=name,
            on=KAI,
            cluster=cluster or [kai_queue()],
            job=asked,
            stuck=shown,
            rule=rule,
            fix=fix,
            **fields,
        )

    one, shared = claiming(ONE, "kai-scheduler"), claiming(SHARED_CLAIM, "kai-scheduler")
    two_gpus = [kai_queue(gpu={"quota": -1, "limit": 2}), *gpus(), ONE]
    fewer = Fix("(?i)lower|fewer", job=job(one, 2))
    yield stuck("claimed-gpus-above-limit", job(one), "OverLimit", "gang-exceeds-queue", fewer, two_gpus)
    labelled = Fix(
        "Set it to",
        cluster=[kai_queue(), *gpus(4), merged(SHARED_CLAIM, {"metadata": {"labels": {KAI_QUEUE: PLAY}}})],
    )
    unlabelled = [kai_queue(), *gpus(4), SHARED_CLAIM]
    yield stuck(
        "shared-claim-lacks-queue", job(shared), "does not have a queue label", INVALID, labelled, unlabelled
    )
    cards, errors = {"nodes": nodes(1, resources={"nvidia.com/gpu": "2"})}, "PodSchedulingErrors"
    by_fraction = Fix("fraction", job=job(sharing(gpu_fraction="0.5")))
    yield stuck(
        "gpu-memory-label-missing", job(sharing(gpu_memory="2000")), errors, NO_NODE, by_fraction, **cards
    )
    smaller = Fix("(?i)lower|fewer", job=job(sharing(gpu_fraction="0.6"), 2))
    yield stuck(
        "fractions-fit-the-total-and-no-cards",
        job(sharing(gpu_fraction="0.6")),
        errors,
        TOO_MANY,
        smaller,
        **cards,
    )
    half = sharing(gpu_fraction="0.5")
    yield waits_behind(
        "cards-busy",
        job(half, name=RIVAL),
        errors,
        "nodes-full",
        on=KAI,
        cluster=[kai_queue()],
        job=job(half),
        **cards,
    )


def of_vgpu():
    registered = devices.vgpu_node(24000, 24000)
    [node] = nodes(
        1, resources={key: each for key, each in registered["status"]["capacity"].items() if "/" in key}
    )
    node = merged(node, {"metadata": {"annotations": registered["metadata"]["annotations"]}})
    common = {"on": VOLCANO_VGPU, "nodes": [node], "cluster": [volcano_queue()]}

    def job(cards=1, memory=10000, pods=3, **options):
        limits = {"cpu": "1", VGPU: str(cards), VGPU_MEMORY: str(memory)}
        return volcano_job(template(resources={"limits": limits}), pods, **options)

    unfit = "vgpuDeviceSharing error"
    for name, asked, rule, fix in (
        ("more-vgpus-than-cards", job(3, 1000, 1), NO_NODE, Fix("2 or fewer", job=job(2, 1000, 1))),
        ("vgpu-above-a-card", job(1, 30000, 1), NO_NODE, Fix("24000 or less", job=job(1, 24000, 1))),
        (
            "vgpus-fit-the-total-and-no-cards",
            job(memory=15000),
            TOO_MANY,
            Fix("(?i)lower|fewer", job=job(1, 15000, 2)),
        ),
    ):
        yield Scenario(name=name, job=asked, stuck=unfit, rule=rule, fix=fix, **common)
    yield waits_behind(
        "cards-busy", job(name=RIVAL), "PodGroup: Unschedulable=True", "nodes-full", job=job(), **common
    )


SCENARIOS = [
    *of_any_scheduler(KUBE_SCHEDULER, batch_job),
    *of_any_scheduler(VOLCANO, volcano_job),
    *where_some_devices_lack_an_attribute(),
    *of_volcano(),
    *of_kueue(),
    *of_kai(),
    *of_vgpu(),
]
