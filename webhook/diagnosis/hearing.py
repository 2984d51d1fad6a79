"""An autoscaler's last word on each of a job's pods, checked against what is still on order."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

from msgspec import Struct

from webhook.diagnosis.autoscaler_words import (
    ACCOUNT_QUOTA,
    NO_CAPACITY,
    Word,
    is_autoscalers,
    is_karpenters,
    nominated,
    reasons_in,
    words_in,
)
from webhook.diagnosis.phrases import recognised
from webhook.diagnosis.reads import as_identifier
from webhook.diagnosis.source import EVERYWHERE
from webhook.diagnosis.today import Today
from webhook.fit.nodes.objects import NODE, POOL_NAME, Node
from webhook.fit.pools.objects import AUTOSCALER_STATUS, NodeGroups, Pool
from webhook.fit.pools.orders import NODE_CLAIM
from webhook.model.event import EVENT, Event
from webhook.model.record import Record
from webhook.model.shape import Pod
from webhook.store.view import Gap

KARPENTER, CLUSTER_AUTOSCALER = "Karpenter", "The cluster autoscaler"
# Events on objects that have no namespace are kept in this one.
_OF_THE_CLUSTER = "default"
# Cluster Autoscaler's status follows its Events by a loop or two.
_SECONDS_TO_SHOW = 60
# Karpenter repeats a nomination every two minutes, and avoids what is out of stock for three.
_SECONDS_TO_REPEAT = 600


class Heard(Struct, frozen=True):
    word: Word
    autoscaler: str
    reasons: str = ""
    """Its own words, as far as they are recognised."""


def node_groups(today: Today) -> NodeGroups | None:
    return today.lookups.find((today.policy.catalog.config_map, *AUTOSCALER_STATUS), NodeGroups)


class Hearing:
    def __init__(self, today: Today, find_pools: Callable[[], Sequence[Pool] | None]) -> None:
        """`find_pools` gives the NodePools that suit the job's pods, if that is known."""
        self._today, self._find_pools = today, find_pools

    @property
    def _pools(self) -> Sequence[Pool] | None:
        return self._find_pools()

    def of(self, pod: Pod) -> Heard | None:
        """None if no autoscaler has spoken, or if what it ordered is no longer on its way."""
        events = [each for each in self._today.events_of(pod) if is_autoscalers(each.said)]
        if not events:
            return None
        *earlier, last = events
        if last.said.reason == "TriggeredScaleUp":
            return self._scale_up(last)
        if last.said.reason == "Nominated":
            return self._nomination(last)
        reasons = reasons_in(recognised(last.said.message, self._today.readers))
        if is_karpenters(last.said):
            return Heard(self._karpenters_refusal(last, earlier), KARPENTER, reasons)
        word = next(iter(words_in(last.said)), Word.UNSETTLED)
        failure = next((each for each in reversed(earlier) if each.said.reason == "FailedScaleUp"), None)
        # A backoff ends, but an account's quota may be too small for ever.
        if word is Word.WILL_RETRY and failure and (quota := re.search(ACCOUNT_QUOTA, failure.said.message)):
            return Heard(Word.UNSETTLED, CLUSTER_AUTOSCALER, quota[0])
        return Heard(word, CLUSTER_AUTOSCALER, reasons)

    def _scale_up(self, event: Event) -> Heard | None:
        status = node_groups(self._today)
        if status is None or status.is_growing:
            return Heard(Word.ORDERED, CLUSTER_AUTOSCALER)
        if status.is_backing_off:
            return Heard(Word.WILL_RETRY, CLUSTER_AUTOSCALER)
        is_fresh = not self._today.has_come(event.last_seen + _SECONDS_TO_SHOW)
        return Heard(Word.ORDERED, CLUSTER_AUTOSCALER) if is_fresh else None

    def _nomination(self, event: Event) -> Heard | None:
        name, node_name = nominated(event.said)
        claim = self._today.lookups.get((NODE_CLAIM, "", name)) if name else Gap.ABSENT
        if isinstance(claim, Record) and not claim.meta.terminating:
            return _progress(claim, self._today)
        if node_name:
            node = self._today.lookups.find((NODE, "", node_name), Node)
            if node is None:
                return None
            is_booting = name and node.label("karpenter.sh/initialized") is None
            return Heard(Word.ORDERED if is_booting else Word.HAS_A_NODE, KARPENTER)
        if failure := next((each for each in self._stock_outs if each.subject[1] == name), None):
            quota = re.search(ACCOUNT_QUOTA, failure.said.message)
            return Heard(Word.UNSETTLED, KARPENTER, quota[0]) if quota else Heard(Word.WILL_RETRY, KARPENTER)
        if claim is not Gap.UNKNOWN or self._today.has_come(event.last_seen + _SECONDS_TO_REPEAT):
            return None
        self._today.note_unread(NODE_CLAIM)
        return Heard(Word.ORDERED, KARPENTER)

    @cached_property
    def _stock_outs(self) -> list[Event]:
        events = self._today.source.records(EVENT, _OF_THE_CLUSTER)
        return [each for each in events if isinstance(each, Event) and each.said.reason == NO_CAPACITY]

    def _recent_stock_outs(self, refusal: Event) -> list[Event]:
        prefixes = tuple(f"{each.name}-" for each in self._pools) if self._pools else ""
        return [
            each
            for each in self._stock_outs
            if each.subject[1].startswith(prefixes)
            and refusal.last_seen - each.last_seen < _SECONDS_TO_REPEAT
        ]

    @cached_property
    def _has_spent_a_limit(self) -> bool:
        if self._pools is None:
            return True
        today, limited = self._today, {each.name for each in self._pools if each.limits}
        # A NodeClaim is named after its pool.
        claimed = (each.meta.name.rpartition("-")[0] for each in today.source.records(NODE_CLAIM, EVERYWHERE))
        owners = chain(claimed, (each.label(POOL_NAME) for each in today.everywhere(NODE, Node)))
        return bool(limited) and (today.is_hidden(NODE_CLAIM, EVERYWHERE) or not limited.isdisjoint(owners))

    def _karpenters_refusal(self, refusal: Event, earlier: Sequence[Event]) -> Word:
        words = words_in(refusal.said)
        # Karpenter looks at a pool's limit before it looks at whether the pool suits the pod.
        if (
            Word.POOL_FULL in words
            and self._pools is not None
            and not any(each.limits for each in self._pools)
        ):
            words = [each for each in words if each is not Word.POOL_FULL]
        word = next(iter(words), Word.UNSETTLED)
        if word is Word.TOO_SMALL:
            return Word.POOL_FULL if self._has_spent_a_limit else Word.UNSUITED
        if word not in (Word.NO_OFFERING, Word.NO_SUCH_MACHINE):
            return word
        stock_outs = self._recent_stock_outs(refusal)
        if any(re.search(ACCOUNT_QUOTA, each.said.message) for each in stock_outs):
            return Word.UNSETTLED
        # That it once ordered a machine for this very pod shows that there is such a machine.
        claims = {nominated(each.said)[0] for each in earlier}
        if any(each.subject[1] in claims for each in stock_outs) or (
            any(claims) and word is Word.NO_OFFERING
        ):
            return Word.WILL_RETRY
        if word is Word.NO_OFFERING or stock_outs or self._today.is_hidden(EVENT, _OF_THE_CLUSTER):
            return Word.UNSETTLED
        return Word.POOL_FULL if self._has_spent_a_limit else Word.UNSUITED


def _progress(claim: Record, today: Today) -> Heard:
    status = claim.status
    if status.condition("Initialized"):
        return Heard(Word.HAS_A_NODE, KARPENTER)
    launch = status.condition("Launched", "Unknown") or status.condition("Launched", "False")
    if launch and launch.reason not in ("", "AwaitingReconciliation"):
        which = "its NodeClaim" if today.for_tenants else f"NodeClaim {claim.meta.name}"
        reasons = f"{which} wasn't launched ({as_identifier(launch.reason) or 'no reason'})"
        is_stock = launch.reason.startswith("InsufficientCapacity")
        return Heard(Word.WILL_RETRY if is_stock else Word.UNSETTLED, KARPENTER, reasons)
    return Heard(Word.ORDERED, KARPENTER)
