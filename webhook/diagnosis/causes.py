"""The causes that are no rule. `gangkeeper rules` and the manual explain them from here."""

from webhook.status.cause import UNKNOWN, CauseHelp, State
from webhook.status.reader import Readers
from webhook.status.silence import CONTROLLER_SILENT
from webhook.status.waits import BEHIND_OTHERS, GATED, NEVER_FREED, QUEUE_FULL, QUEUE_SHARE

NODES_FULL = CauseHelp(
    "nodes-full",
    State.WAITING,
    "The gang fits the nodes once some other jobs have ended. The answer names them.",
    "It starts by itself once there is room. To start sooner, ask for less.",
)
NODES_FRAGMENTED = CauseHelp(
    "nodes-fragmented",
    State.WAITING,
    "Enough is free in total, but not on enough nodes or in one topology domain. The answer names the jobs "
    "that have to end.",
    "It starts by itself once that room is freed. To start sooner, use smaller pods, or have others moved.",
)
QUOTA_FULL = CauseHelp(
    "resource-quota-full",
    State.WAITING,
    "The job fits the namespace's ResourceQuota once some other jobs have ended.",
    "Its controller tries again as other pods end. Some controllers give up after a few minutes.",
)
SCALING_UP = CauseHelp(
    "nodes-scaling-up",
    State.WAITING,
    "An autoscaler has ordered nodes for the pods.",
    "It starts by itself once they are ready.",
)
OUT_OF_STOCK = CauseHelp(
    "nodes-out-of-stock",
    State.WAITING,
    "An autoscaler couldn't get a machine, and will try again.",
    "Wait, or let the pods use other nodes.",
)
PODS_STARTING = CauseHelp(
    "pods-starting",
    State.WAITING,
    "Every pod has a node, and some are still pulling images or running init containers.",
    "Wait. If it lasts, read `kubectl describe pod`.",
)
PODS_RESTARTING = CauseHelp(
    "pods-restarting",
    State.WAITING,
    "A pod has failed or lost its node. Its controller will replace it, and the new pod has room.",
    "Wait. If it recurs, fix what made the pod fail.",
)
AWAITING_SCHEDULE = CauseHelp(
    "awaiting-schedule",
    State.WAITING,
    "A CronJob or ScheduledSparkApplication is between two runs.",
    "Wait for its next scheduled run.",
)
DEADLOCK = CauseHelp(
    "gang-deadlock",
    State.STUCK,
    "Gangs that have started in part hold what the others need. It is a wait if a timeout will break it.",
    "Suspend one of them, so that the other can start.",
)
NODES_UNAVAILABLE = CauseHelp(
    "nodes-unavailable",
    State.STUCK,
    "The gang needs nodes that are cordoned, aren't ready, or have lost a device.",
    "Ask an admin to bring them back, or let the pods use other nodes.",
)
MEMBER_LOST = CauseHelp(
    "member-lost",
    State.STUCK,
    "A pod has failed, or its node is gone or has stopped answering, and nothing will replace it.",
    "Follow the answer, which names the pod, its node and the reason.",
)
_REPLACEMENT_MISSING = CauseHelp(
    "replacement-missing",
    State.STUCK,
    "A member of a group of plain pods has failed or is gone, and no controller will replace it.",
    "Create a pod with the same requests, selector and priority as the one that was lost.",
)
_MISSED_INJECTION = CauseHelp(
    "missed-injection",
    State.STUCK,
    "Part of the job was created while gangkeeper was away. Its pods are split between two groups, or "
    "both groups reserve the same room.",
    "Follow the answer, which names the pods that haven't started or the field to remove.",
)
JOB_SUSPENDED = CauseHelp(
    "job-suspended",
    State.STUCK,
    "The job is suspended, and no queue is going to resume it.",
    "Set its `suspend` field to false.",
)
SPEC_REFUSED = CauseHelp(
    "spec-refused",
    State.STUCK,
    "The job's operator finds its spec invalid, and says so only in an Event.",
    "Correct what the Event names.",
)
IMAGE_NOT_PULLED = CauseHelp(
    "image-not-pulled",
    State.STUCK,
    "A pod has a node, and the kubelet can't pull one of its images.",
    "Correct the image's name, or its pull secret.",
)
CONTAINER_NOT_CREATED = CauseHelp(
    "container-not-created",
    State.STUCK,
    "A pod has a node, and a Secret or ConfigMap that it needs is missing, or its settings are refused.",
    "Create what is missing. `kubectl describe pod` names it.",
)
CONTAINER_CRASHING = CauseHelp(
    "container-crashing",
    State.STUCK,
    "Every pod has a node, and a container keeps crashing, or one pod after another fails.",
    "Read `kubectl logs --previous`.",
)
JOB_FAILED = CauseHelp(
    "job-failed",
    State.FAILED,
    "The job has ended in failure, for a reason that isn't scheduling.",
    "Read its pods' logs, and submit it again.",
)
UNSETTLED = CauseHelp(
    UNKNOWN,
    State.UNKNOWN,
    "gangkeeper can't tell whether the job will start. The answer says what is known, and what it "
    "couldn't read.",
    "Try again in a moment, or ask someone who may read the nodes and queues to run the command.",
)

_WAITS = (
    QUEUE_FULL,
    QUEUE_SHARE,
    BEHIND_OTHERS,
    NODES_FULL,
    NODES_FRAGMENTED,
    QUOTA_FULL,
    SCALING_UP,
    OUT_OF_STOCK,
    PODS_STARTING,
    PODS_RESTARTING,
    AWAITING_SCHEDULE,
)
_FAULTS = (
    NEVER_FREED,
    DEADLOCK,
    NODES_UNAVAILABLE,
    MEMBER_LOST,
    CONTROLLER_SILENT,
    _REPLACEMENT_MISSING,
    _MISSED_INJECTION,
    JOB_SUSPENDED,
    SPEC_REFUSED,
    IMAGE_NOT_PULLED,
    CONTAINER_NOT_CREATED,
    CONTAINER_CRASHING,
    JOB_FAILED,
)


def causes_of(readers: Readers) -> dict[str, CauseHelp]:
    of_schedulers = (cause for reader in readers.all for cause in reader.causes)
    return {each.id: each for each in (*_WAITS, *_FAULTS, *of_schedulers, GATED, UNSETTLED)}
