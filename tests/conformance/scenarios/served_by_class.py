"""Extended resources that a DeviceClass serves, which Kubernetes does by default from 1.36."""

from tests.conformance import PLAY, RIVAL
from tests.conformance.build.cluster import nodes
from tests.conformance.build.jobs import JOB, batch_job, template
from tests.conformance.build.native import in_pod_group, pod_group
from tests.conformance.scenario import Fix, Scenario
from tests.conformance.scenarios.devices import CLASS, NO_NODE, ONE, TOO_MANY, UNALLOCATED, gpus
from tests.conformance.scenarios.steps import waits_behind
from tests.conformance.stages import KUBE_SCHEDULER, KUBERNETES_1_36
from tests.engine.devices import claims_of, device_class

GROUP = f"{JOB}-group"
GPU = f"{PLAY}.example.com/gpu"
IMPLICIT = f"deviceclass.resource.kubernetes.io/{CLASS}"
_, *SLICES = gpus()
SERVED = [device_class(CLASS, extendedResourceName=GPU), *SLICES]
FIRST_HAS_A_PLUGIN = [nodes(2, resources={GPU: "1"})[0], nodes(2)[1]]
"""That node gives out one GPU, although its slice lists two."""


def _limits(gpus, resource=GPU):
    return {"limits": {"cpu": "1", resource: str(gpus)}}


def gang(pods, gpus, resource=GPU, **spec):
    pod = in_pod_group(GROUP, resources=_limits(gpus, resource), **spec)
    return [pod_group(GROUP, pods), batch_job(pod, pods)]


def too_large(name, job, rule, smaller, cluster=SERVED, **fields):
    return Scenario(
        name=name,
        on=KUBERNETES_1_36,
        cluster=cluster,
        job=job,
        stuck=f"{UNALLOCATED}|Insufficient",
        rule=rule,
        fix=Fix("(?i)lower|fewer|less", job=smaller),
        **fields,
    )


SCENARIOS = [
    too_large("served-gpus-above-a-node", gang(2, 3), NO_NODE, gang(2, 2)),
    too_large("served-gpus-above-the-nodes", gang(5, 1), TOO_MANY, gang(4, 1)),
    too_large("served-by-the-class-name", gang(2, 3, IMPLICIT), NO_NODE, gang(2, 2, IMPLICIT)),
    too_large("served-by-a-plugin-and-a-class", gang(4, 1), TOO_MANY, gang(3, 1), nodes=FIRST_HAS_A_PLUGIN),
    too_large(
        "served-gpus-and-a-claim-share-devices",
        gang(2, 2, resourceClaims=claims_of(ONE)),
        NO_NODE,
        gang(2, 1, resourceClaims=claims_of(ONE)),
        cluster=[*SERVED, ONE],
    ),
    Scenario(
        name="served-gpus-of-an-init-container-are-used-again",
        on=KUBERNETES_1_36,
        cluster=SERVED,
        job=gang(2, 2, initContainers=[{"name": "prepare", "image": "busybox", "resources": _limits(2)}]),
        quiet=True,
    ),
    waits_behind(
        "served-gpus-busy",
        batch_job(template(resources=_limits(1)), name=RIVAL),
        UNALLOCATED,
        "nodes-full",
        on=KUBERNETES_1_36,
        cluster=SERVED,
        job=gang(3, 1),
    ),
    # Without the gate, the API server drops the name from the class.
    Scenario(
        name="served-gpus-need-the-gate",
        on=KUBE_SCHEDULER,
        cluster=[*SERVED, ONE],
        job=batch_job(template(resources=_limits(1)), annotations={"gangkeeper.io/note": "judged"}),
        stuck="Insufficient",
        rule=NO_NODE,
        twin=Fix(job=batch_job(template(resourceClaims=claims_of(ONE)))),
    ),
]
