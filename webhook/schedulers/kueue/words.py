"""What Kueue says of a Workload. Only its newest releases give detailed reasons, so its words count too."""

import re

from webhook.model.group import Group
from webhook.model.status import Condition
from webhook.status.cause import Cause, State

_NAME = r"[\w./-]{1,253}"
_AMOUNT = r"\d[\d.]{0,20}[a-zA-Z]{0,2}"
UNUSED = rf"insufficient unused quota for ({_NAME}) in flavor ({_NAME}), ({_AMOUNT}) more needed"
PREEMPTING = r"Pending the preemption of \d+ workload"
BLOCKED = "waiting for all admitted workloads to be in PodsReady condition"
SET_ASIDE = "no longer fits after processing another workload"
NO_DOMAIN = r"doesn't allow to fit any|allows to fit only|slice\(s\) fit on level"
GATED_BY = r"Admission is gated by: ([\w./,-]{1,1024})"
DEACTIVATED_FOR = r"deactivated due to (?:AdmissionChecks? in Rejected state|exceeding the maximum \w+ \w+)"
# The rules whose sums Kueue has made for itself by the time that it says a Workload only waits for quota.
SUMS = ("resource-not-covered", "workload-exceeds-quota")
# Kueue's words for what no wait will cure: the pattern, the rule, the problem and the fix.
LASTING = (
    (
        rf"(?:Local|Cluster)Queue {_NAME} (?:doesn't exist|not found)",
        "queue-not-found",
        "its queue doesn't exist",
        "Create the queue, or use another.",
    ),
    (
        rf"(?:Local|Cluster)Queue {_NAME} is stopped|LocalQueue {_NAME} is inactive",
        "queue-stopped",
        "its queue is stopped",
        "Ask an admin to lift the stop policy, or use another queue.",
    ),
    (
        rf"ClusterQueue {_NAME} is inactive",
        "queue-inactive",
        "its ClusterQueue is inactive",
        "Ask an admin to read the ClusterQueue's Active condition, or use another queue.",
    ),
    (
        "[Ww]orkload namespace doesn't match ClusterQueue selector",
        "queue-namespace-not-selected",
        "its ClusterQueue excludes this namespace",
        "Use another queue, or have the namespace relabelled.",
    ),
    (
        "does not support use of resource claims|is not mapped in DRA configuration"
        "|(?:FirstAvailable device selection|AdminAccess|AllocationMode 'All') is not supported"
        "|KueueDRAIntegration feature gate is not enabled|insufficient matching devices",
        "device-claim-invalid",
        "it refuses a device claim of its pods",
        "Use a template that asks for a count of existing devices, of a class that Kueue maps.",
    ),
    (
        rf"resource {_NAME} unavailable in ClusterQueue",
        "resource-not-covered",
        "its ClusterQueue doesn't cover a resource that it requests",
        "Drop that request, or have the resource added to the queue.",
    ),
    (
        rf"insufficient quota for {_NAME} in flavor {_NAME}",
        "workload-exceeds-quota",
        "it needs more than its ClusterQueue could ever have",
        "Ask for fewer or smaller pods, or use a larger queue.",
    ),
    (
        "does not support TopologyAwareScheduling|does not contain the requested level",
        "topology-not-available",
        "no flavor of its queue has the topology that it requires",
        "Remove the requirement, or use a queue that has that topology.",
    ),
    (
        "doesn't match node affinity|(?<!had )untolerated taint|supports only TopologyAwareScheduling",
        "no-matching-flavor",
        "its pods rule out every flavor of its queue",
        "Change the pods' selector, affinity or tolerations, or use another queue.",
    ),
)


def refusal_of(workload: Group) -> Condition | None:
    return workload.status.condition("QuotaReserved", "False")


def said_of(workload: Group) -> str:
    return refusal.message if (refusal := refusal_of(workload)) else ""


def lasting_fault(workload: Group) -> Cause | None:
    said = said_of(workload)
    # Kueue gives a reason for each flavor. One that is only busy makes it a wait.
    if re.search(f"{UNUSED}|{PREEMPTING}|{NO_DOMAIN}", said):
        return None
    for pattern, rule, problem, fix in LASTING:
        if re.search(pattern, said):
            return Cause(State.STUCK, rule, f"Kueue won't admit it, because {problem}.", fix)
    return None
