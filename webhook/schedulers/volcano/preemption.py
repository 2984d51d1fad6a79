"""Whether Volcano evicts one job for another. `preempt` acts within a queue, and `reclaim` between queues."""

from collections.abc import Mapping, Sequence

from webhook.fit.verdicts import Fate
from webhook.model.group import Group
from webhook.model.quantity import Resources, total
from webhook.schedulers.volcano.config import VOLCANO_CONFIG, SchedulerConfig
from webhook.schedulers.volcano.guarantees import nodes_total
from webhook.schedulers.volcano.keys import NAME, PREEMPTABLE, is_preemptable
from webhook.schedulers.volcano.ledger import allocated_in, ledger_of, queue_of, reserved_by
from webhook.schedulers.volcano.limits import GroupLimits
from webhook.schedulers.volcano.objects import POD_GROUP, QUEUE, VolcanoQueue
from webhook.schedulers.volcano.shares import capability_of, shares_of, stated_share
from webhook.schedulers.volcano.votes import Deserved, is_over_share, may_reclaim, offers, opinions_on
from webhook.status.cause import name_of
from webhook.status.family import Family, minimum_of
from webhook.status.preemption import EVICTS, MAY_EVICT, SPARES, Preemption, never_preempts
from webhook.status.reader import Surroundings
from webhook.wording import quoted

_NOT_ENQUEUED = "Volcano evicts only for a job that it has enqueued"
_SHIELDED = "Volcano's gang plugin never takes a gang below its minimum"


class _Contest:
    """One group that waits, and one job that has pods on nodes."""

    def __init__(self, family: Family, holder: Family, config: SchedulerConfig, around: Surroundings) -> None:
        self._family, self._holder, self._config, self._around = family, holder, config, around
        self._group, self._theirs = family.groups_of(POD_GROUP)[0], holder.groups_of(POD_GROUP)[0]
        self._placed = [pod for pod in holder.active if pod.bound]

    def _against_share(self, name: str, up_to: Fate | None) -> tuple[Resources, Deserved] | None:
        """What a queue has and deserves of what the group needs, with the jobs of that fate gone."""
        around, context = self._around, self._around.context_of(self._group)
        ledger, queue = ledger_of(self._group, around), around.lookups.find((QUEUE, "", name), VolcanoQueue)
        totals = {each: most for each in self._needed if (most := nodes_total(each, context)) is not None}
        if queue is None or not totals:
            return None

        def deserved(resource: str) -> int | None:
            if not self._config.shares_by_weight:
                return stated_share(queue, resource, capability_of(queue, resource, context))
            shares = shares_of(resource, totals[resource], ledger, around)
            return shares.deserved_without(queue_of(self._group), up_to).get(name, 0)

        return allocated_in(name, ledger, around, up_to), {each: deserved(each) for each in totals}

    def _is_over_share(self, up_to: Fate | None) -> bool | None:
        """Of the holder's queue."""
        found = self._against_share(queue_of(self._theirs), up_to)
        return is_over_share(*found) if found else None

    def _may_reclaim(self, up_to: Fate | None) -> bool:
        if (found := self._against_share(queue_of(self._group), up_to)) is None:
            return True
        return may_reclaim(total(((found[0], 1), (self._needed, 1))), found[1], self._config.shares_by_weight)

    @property
    def _needed(self) -> Mapping[str, int]:
        waiting = total((pod.template.size.requests, 1) for pod in self._family.unplaced)
        return waiting or {
            name: amount for name, amount in reserved_by(self._group).items() if name != "pods"
        }

    def _by_plugins(self, tiers: Sequence[set[str]], is_over: bool | None) -> Preemption:
        # Only the pods above its minimum can go, which may not be enough.
        gang = None if len(self._placed) > minimum_of(self._theirs) else False
        acts = offers(tiers, opinions_on(self._holder, True, gang, is_over))
        is_shielded = acts is False and gang is False and any("gang" in tier for tier in tiers)
        return Preemption(acts, _SHIELDED if is_shielded else "")

    def _within_queue(self) -> Preemption:
        config = self._config
        if config.preempts_gangs:
            return EVICTS
        if not config.preempts_pods:
            return Preemption(False, "Volcano's configuration has no preempt action")
        return self._by_plugins(config.preempt_voters, None)

    def _between_queues(self, outranks: bool) -> Preemption:
        config, name = self._config, queue_of(self._theirs)
        is_entitled = self._is_over_share(None) and self._may_reclaim(None)
        otherwise = "priority counts only within one queue" if outranks else ""
        queue = self._around.lookups.find((QUEUE, "", name), VolcanoQueue)
        over = f"queue {quoted(name)} is over its share, but"
        if not (config.reclaims_pods or config.reclaims_gangs):
            return Preemption(False, f"{over} Volcano has no reclaim action" if is_entitled else otherwise)
        if queue and not queue.reclaimable:
            return Preemption(False, f"{over} has reclaimable: false" if is_entitled else otherwise)
        if not self._may_reclaim(Fate.ENDS):
            return Preemption(False, otherwise)
        # The plugins give up only what is above the share, which may not be enough.
        by_share = False if self._is_over_share(Fate.ENDS) is False else None
        if config.reclaims_gangs:
            return Preemption(by_share)
        found = self._by_plugins(config.reclaim_voters, by_share)
        return found if is_entitled else Preemption(found.acts)

    def preemption(self, outranks: bool) -> Preemption:
        is_same_queue = queue_of(self._group) == queue_of(self._theirs)
        if is_same_queue and not outranks:
            return SPARES
        found = self._within_queue() if is_same_queue else self._between_queues(outranks)
        if found.acts is False:
            return found
        obstacle = never_preempts(self._family, self._around.lookups)
        if not self._placed:
            obstacle = "that job only reserves room, and Volcano evicts only pods"
        elif not all(is_preemptable(pod.template) for pod in self._placed):
            obstacle = f"those pods have {PREEMPTABLE[0].key}: false"
        has_claim = outranks if is_same_queue else self._is_over_share(None)
        if obstacle:
            return Preemption(False, obstacle if has_claim else "")
        if self._group.meta.phase == "Pending":
            later = GroupLimits(self._family, self._group, {}, self._around).can_be_enqueued()
            return Preemption(found.acts if later else False, _NOT_ENQUEUED if has_claim else "")
        return found


def preemption(family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
    if not (groups := family.groups_of(POD_GROUP)):
        return MAY_EVICT
    if not holder.groups_of(POD_GROUP):
        if any(pod.template.scheduler_name == NAME for pod in holder.pods):
            return MAY_EVICT
        return Preemption(False, "Volcano evicts only the pods that it schedules" if outranks else "")
    config, _ = VOLCANO_CONFIG.find(around.context_of(groups[0]), SchedulerConfig)
    if config is None:
        is_same_queue = queue_of(groups[0]) == queue_of(holder.groups_of(POD_GROUP)[0])
        return SPARES if is_same_queue and not outranks else MAY_EVICT
    return _Contest(family, holder, config, around).preemption(outranks)


def _started(group: Group) -> float:
    return found.since if (found := group.status.condition("Scheduled")) else 0


def last_eviction(family: Family, holders: Sequence[Family], around: Surroundings) -> str:
    """Its Event names only the action. The job that it was for is the holder that got nodes next."""
    events = [each for each in around.events_of(*family.groups_of(POD_GROUP)) if each.said.reason == "Evict"]
    if not events:
        return ""
    when, purpose = (
        events[-1].last_seen,
        "another queue" if "reclaim" in events[-1].said.message else "a job of higher priority",
    )
    since = {each: _started(group) for each in holders for group in each.groups_of(POD_GROUP)}
    next_one = min((each for each in since if since[each] >= when), key=since.__getitem__, default=None)
    then = f", and {name_of(next_one.holder, family.namespace)} started next" if next_one else ""
    return f"Volcano evicted its pods for {purpose}{then}."
