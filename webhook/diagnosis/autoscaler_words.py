"""What Karpenter, Cluster Autoscaler and GKE's autoscaler write in their Events."""

import re
from enum import Enum, auto

from webhook.model.status import Statement


class Word(Enum):
    """What an autoscaler has made of one pod."""

    ORDERED = auto()
    HAS_A_NODE = auto()
    """It expects the pod to fit a node that exists."""
    WILL_RETRY = auto()
    UNSUITED = auto()
    GROUPS_FULL = auto()
    """The groups that might suit it are at their maximum."""
    POOL_FULL = auto()
    """A NodePool is at its limit, which it may spend on other machines later."""
    TOO_SMALL = auto()
    """Or a limit leaves only the small machines."""
    NO_SUCH_MACHINE = auto()
    """Or those that would do are out of stock."""
    NO_OFFERING = auto()
    UNSETTLED = auto()


NO_CAPACITY = "InsufficientCapacityError"
"""The reason of Karpenter's Event on a NodeClaim for which the cloud had no machine."""
EVENT_REASONS = ("TriggeredScaleUp", "NotTriggerScaleUp", "FailedScaleUp", "Nominated", NO_CAPACITY)
_NAME = r"[a-z0-9][a-z0-9.-]{0,252}"
_NOMINATION = rf"Pod should schedule on: (?:nodeclaim/({_NAME})(?:, node/({_NAME}))?|node/({_NAME}))"
ACCOUNT_QUOTA = r"GCE quota exceeded|(?i:VCPULimitExceeded|MaxSpotInstanceCountExceeded|QuotaExceeded)"
# Its refusals have the same reason as the scheduler's.
_KARPENTER_REFUSES = "Failed to schedule pod"

# The most hopeful comes first, since a message has a part for each pool or group.
_OF_KARPENTER = {
    Word.NO_OFFERING: r"no instance type [a-z ,]{0,90}(?:had a|has the) required offering"
    r"|no instance type met the requirements/resources/offering tuple"
    r"|requirements filtered out all available instance types",
    Word.UNSETTLED: r"unsatisfiable topology constraint|reserved offering|minValues requirement",
    Word.POOL_FULL: r"exceed limits for nodepool|node limits have been exhausted",
    Word.NO_SUCH_MACHINE: r"no instance type met all requirements"
    r"|no instance type which had enough resources and the required offering met the scheduling requirements"
    r"|no instance type met the scheduling requirements or had enough resources",
    Word.TOO_SMALL: r"no instance type has enough resources"
    r"|no instance type which met the [a-z ]{0,60} had the required resources",
    Word.UNSUITED: r"incompatible (?:volume )?requirements|does not have known values|did not tolerate"
    r"|not yet supported by Karpenter",
}
_OF_CLUSTER_AUTOSCALER = {
    Word.WILL_RETRY: r"in backoff after failed scale-up|not ready for scale-up|GCE out of resources",
    Word.UNSETTLED: r"max total nodes in cluster reached|max cluster [\w, ./-]{1,99} limit reached"
    r"|exceeded quota(?!: [a-z0-9])|exceeds cluster node count limit",
    Word.GROUPS_FULL: r"max node group size reached",
    Word.UNSUITED: r"didn't trigger scale-up",
}
PHRASES = (
    _KARPENTER_REFUSES,
    _NOMINATION,
    ACCOUNT_QUOTA,
    *_OF_KARPENTER.values(),
    *_OF_CLUSTER_AUTOSCALER.values(),
)
_NO_REASON = (_KARPENTER_REFUSES, _OF_CLUSTER_AUTOSCALER[Word.UNSUITED])


def is_karpenters(said: Statement) -> bool:
    if said.reason == "FailedScheduling":
        return said.message.startswith(_KARPENTER_REFUSES)
    return said.reason in ("Nominated", NO_CAPACITY)


def is_autoscalers(said: Statement) -> bool:
    return said.reason in EVENT_REASONS or is_karpenters(said)


def nominated(said: Statement) -> tuple[str, str]:
    """The names of a NodeClaim and of a node. Either may be blank."""
    found = re.search(_NOMINATION, said.message)
    return (found[1] or "", found[2] or found[3] or "") if found else ("", "")


def words_in(said: Statement) -> list[Word]:
    """For a refusal: what it says of each pool or group, the most hopeful first."""
    table = _OF_KARPENTER if is_karpenters(said) else _OF_CLUSTER_AUTOSCALER
    return [word for word, phrase in table.items() if re.search(phrase, said.message)]


def reasons_in(recognised: str) -> str:
    """Without the words with which every refusal begins."""
    return "; ".join(each for each in recognised.split("; ") if each not in _NO_REASON)
