"""The parts of free text that gangkeeper recognises. Nothing else in a message bears on an answer."""

import re
from collections.abc import Sequence
from functools import cache

from webhook.diagnosis import autoscaler_words
from webhook.fit.nodes.unmodelled import AFFINITY, ANTI_AFFINITY, PORTS, SPREAD, VOLUMES
from webhook.status.reader import Readers

_NAME = r"[\w./-]{1,253}"
# Volcano quotes a refusal inside a Go string, which puts a backslash before each quote.
_QUOTED = rf'\\?"{_NAME}\\?"'
QUOTA_EXCEEDED = r"exceeded quota: [a-z0-9.-]{1,253}"
REFUSALS = (
    QUOTA_EXCEEDED,
    r"failed quota: [a-z0-9.-]{1,253}",
    rf"serviceaccount {_QUOTED} not found",
    rf"RuntimeClass {_QUOTED} not found",
    rf"no PriorityClass with name {_NAME} was found",
    rf"must be less than or equal to {_NAME} limit",
    rf"(?:maximum|minimum) {_NAME} usage per (?:Container|Pod)",
    r"violates PodSecurity",
    rf"admission webhook {_QUOTED} denied the request",
    r"is forbidden",
    r"is invalid",
)
"""The API server's reasons for refusing a pod, the most telling first."""
_INSUFFICIENT = rf"(?:\d{{1,9}} )?Insufficient {_NAME}(?<!\.)|Too many pods"
MISSING_MOUNT = rf"(?:configmap|secret) {_QUOTED} not found"
MISSING_CLAIM = rf"persistentvolumeclaim {_QUOTED} not found"
MULTI_ATTACH = "Multi-Attach error"
ONE_POD = "PersistentVolumeClaim with ReadWriteOncePod access mode"
# The scheduler's filters, each with the words in which it rules a node out. Where it says them of pods that
# show no such thing, something is at work that `fit` doesn't model.
_UNMODELLED = {
    PORTS: r"didn't have free ports",
    AFFINITY: r"didn't match pod affinity rules",
    ANTI_AFFINITY: r"didn't match pod anti-affinity rules",
    "neighbours' anti-affinity": r"didn't satisfy existing pods anti-affinity rules",
    SPREAD: r"didn't match pod topology spread constraints",
    "device claims": r"cannot allocate all claims|resourceclaim not available on the node",
    VOLUMES: rf"{ONE_POD}|had volume node affinity conflict|didn't match PersistentVolume's node affinity"
    r"|had no available volume zone|unbound immediate PersistentVolumeClaims"
    r"|didn't find available persistent volumes to bind",
    "volume limits": r"exceed max volume count|did not have enough free storage",
}
_OTHERS = (
    *(rf"(?:node\(s\) )?(?:{words})" for words in _UNMODELLED.values()),
    *autoscaler_words.PHRASES,
    MULTI_ATTACH,
    MISSING_MOUNT,
    r"\d{1,9}/\d{1,9} nodes are (?:un)?available",
    r"node\(s\) had untolerated taint",
    r"node\(s\) didn't match Pod's node affinity/selector",
    r"node\(s\) were unschedulable",
    MISSING_CLAIM,
    r"failed to run spark-submit",
    r"driver (?:container|pod) (?:failed|not found)",
)
# Kubernetes' own limit for a condition's message.
_MAX_LENGTH = 32_768


@cache
def shortage(readers: Readers) -> re.Pattern[str]:
    """Every way of saying that the nodes lack room."""
    return re.compile("|".join((_INSUFFICIENT, *filter(None, (each.shortage for each in readers.all)))))


@cache
def _any_phrase(readers: Readers) -> re.Pattern[str]:
    of_schedulers = (phrase for each in readers.all for phrase in each.phrases)
    return re.compile("|".join((*of_schedulers, *REFUSALS, shortage(readers).pattern, *_OTHERS)))


def recognised(message: str, readers: Readers) -> str:
    """Cutting a message down twice gives the same as once."""
    return "; ".join(
        dict.fromkeys(match[0] for match in _any_phrase(readers).finditer(message[:_MAX_LENGTH]))
    )


def unmodelled_filters(messages: Sequence[str]) -> list[str]:
    return [name for name, words in _UNMODELLED.items() if any(re.search(words, each) for each in messages)]


def refusal_in(message: str) -> str:
    found = (re.search(phrase, message[:_MAX_LENGTH]) for phrase in REFUSALS)
    return next((match[0].replace("\\", "") for match in found if match), "")
