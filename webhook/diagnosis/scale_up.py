"""What an autoscaler makes of pods that today's nodes have no room for."""

from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.autoscaler_words import Word
from webhook.diagnosis.hearing import CLUSTER_AUTOSCALER, KARPENTER, Heard, Hearing
from webhook.diagnosis.node_demand import StoredDemand
from webhook.diagnosis.node_wait import NodeWait
from webhook.diagnosis.provisioning import still_booting
from webhook.diagnosis.source import EVERYWHERE
from webhook.diagnosis.today import Today
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.demand import NodeDemand
from webhook.fit.nodes.fit import pod_fit_of
from webhook.fit.nodes.fitting import Fitting
from webhook.fit.nodes.lack import MAY_GAIN_TOLERATION, lack_of
from webhook.fit.nodes.objects import POOL_NAME
from webhook.fit.pools.fit import PoolFitting, pools_beside
from webhook.fit.pools.lack import lack_beside_pools, shortage_beside_pools
from webhook.fit.pools.objects import Pool
from webhook.fit.verdicts import Fate
from webhook.jobs.pod import POD
from webhook.model.needs import Constraint
from webhook.model.selector import Requirement
from webhook.model.shape import Pod
from webhook.plan.messages import joined
from webhook.plan.placement import Route
from webhook.status.cause import Cause, State, named, unsettled
from webhook.status.family import Family
from webhook.wording import pods

_POD_FITS_NO_NODE, _GANG_EXCEEDS_NODES = "pod-fits-no-node", "gang-exceeds-nodes"
# More nodes cure none of these.
_NOT_FOR_LACK_OF_NODES = ("volume-not-ready", "device-claim-invalid")
_GET_NODES = (Word.ORDERED, Word.HAS_A_NODE, Word.WILL_RETRY)
_FINAL = (Word.UNSUITED, Word.GROUPS_FULL)
_AT_A_LIMIT = (Word.GROUPS_FULL, Word.POOL_FULL)
# Cluster Autoscaler's default for --expendable-pods-priority-cutoff.
_LOWEST_PRIORITY = -10
_SECONDS_TO_MARK = 600
_RAISE_THE_LIMIT = "Ask for fewer or smaller pods, or have the autoscaler's limit raised."
_OFFER_MORE = "Change what the pods ask for, or have a NodePool allow machines that suit them."
_END_THE_STANDOFF = "Have nodes added by hand, or the idle ones cordoned until all are on order."


def _is_seen(pod: Pod) -> bool:
    """An autoscaler looks only at pods with this reason."""
    unscheduled = pod.status.unscheduled
    return unscheduled is not None and unscheduled.reason == "Unschedulable"


def _within_their_pools(demand: StoredDemand, fitting: Fitting) -> NodeDemand:
    """The whole gang. A pod that has a NodePool's node counts against that pool's limit."""
    whole, waiting = demand.with_its_own, demand.least.pod_sets
    by_pool, placed = fitting.node_index.by_value(POOL_NAME), []
    for each in whole.pod_sets[len(waiting) :]:
        nodes = pod_fit.selected if (pod_fit := pod_fit_of(each, fitting.search)) else 0
        pools = tuple([name for name, members in by_pool.items() if members & nodes])
        if not nodes or nodes & ~union(by_pool.values()):
            placed.append(each)
            continue
        route = Route(constraints=(Constraint(((Requirement(POOL_NAME, "In", pools),),), source="its node"),))
        shared = (
            apart for apart in each.role.template.needs.apart if any(apart in pods.apart for pods in waiting)
        )
        placed.append(replace(each, route=route, apart=tuple(shared)))
    return replace(whole, pod_sets=[*whole.pod_sets[: len(waiting)], *placed])


class ScaleUp:
    def __init__(
        self,
        family: Family,
        fitting: Fitting | None,
        demand_of: Callable[[Family], StoredDemand | None],
        may_get_nodes: bool,
        today: Today,
    ) -> None:
        self._family, self._fitting, self._demand_of = family, fitting, demand_of
        self._may_get_nodes, self._today = may_get_nodes, today

    @cached_property
    def _on_nodes(self) -> tuple[StoredDemand, Fitting] | None:
        """None if the nodes can't be read, or say nothing of these pods."""
        return self._only(self._family.waiting)

    def _only(self, waiting: Sequence[Pod]) -> tuple[StoredDemand, Fitting] | None:
        """What some of its waiting pods ask of the nodes."""
        family = self._family
        left_out = {pod.meta.name for pod in family.waiting} - {pod.meta.name for pod in waiting}
        if left_out:
            kept = (
                [pod for pod in each if pod.meta.name not in left_out]
                for each in (family.pods, family.placeholders)
            )
            family = replace(family, pods=next(kept), placeholders=next(kept))
        demand = self._demand_of(family)
        return (demand, self._fitting) if demand and self._fitting else None

    @property
    def _spare(self) -> int:
        """How many of its waiting pods it can start without, whichever they are."""
        sets = self._on_nodes[0].least.pod_sets if self._on_nodes else ()
        if not self._on_nodes or any(each.floor for each in sets):
            return 0
        return sum(each.most for each in sets) - self._on_nodes[0].least.needed

    @cached_property
    def _pools(self) -> PoolFitting | None:
        return pools_beside(self._on_nodes[1]) if self._on_nodes else None

    @cached_property
    def _suitable_pools(self) -> list[Pool] | None:
        """The NodePools that could add nodes for its pods, if that is known."""
        if not (self._on_nodes and self._pools):
            return None
        prospects = list(map(self._pools.prospects, self._on_nodes[0].least.pod_sets))
        offers = (offer for each in prospects if each for offer in each.offers if offer.pool.name)
        return list({each.pool.name: each.pool for each in offers}.values()) if all(prospects) else None

    @cached_property
    def _heard(self) -> list[tuple[Pod, Heard]]:
        hearing = Hearing(self._today, lambda: self._suitable_pools)
        return [(pod, heard) for pod in self._family.waiting if (heard := hearing.of(pod))]

    def _told(self, *words: Word) -> list[tuple[Pod, Heard]]:
        return [each for each in self._heard if each[1].word in words]

    @property
    def is_under_way(self) -> bool:
        return bool(self._told(Word.ORDERED, Word.WILL_RETRY))

    @property
    def is_refused_unmarked(self) -> bool:
        """Its scheduler has long written only on its group, as KAI does under `markUnschedulable: false`."""
        family, waiting = self._family, self._family.waiting
        return (
            self._may_get_nodes
            and bool(waiting)
            and not any(pod.status.unscheduled or pod.status.gates for pod in waiting)
            and self._today.has_come(max(pod.status.created for pod in waiting) + _SECONDS_TO_MARK)
            and any(
                any(family.reader_of(each).objections(each)) for each in family.groups if each.meta.is_active
            )
        )

    @cached_property
    def _refused(self) -> list[tuple[Pod, Heard]]:
        """Those that get no new node, the surest refusal first. None if the gang can start without them."""
        refused = [each for each in self._heard if each[1].word not in _GET_NODES]
        if self.is_under_way and len(refused) <= self._spare:
            return []
        return sorted(refused, key=lambda each: each[1].word not in _FINAL)

    def bears_out_the_rules(self) -> bool | None:
        """Whether the pods as they are fit neither nodes nor pools. None if that doesn't show."""
        if len(self._told(Word.ORDERED)) == len(self._family.waiting):
            return False
        if self._pools is None:
            # An autoscaler that shows no other sign of itself has spoken.
            return False if any(each.word not in _FINAL for _, each in self._heard) else None
        if self._beyond_the_pools():
            return True
        return None if any(pod.bound for pod in self._family.pods) else False

    def _beyond_the_pools(self) -> Cause | None:
        if not (self._on_nodes and self._pools):
            return None
        demand, fitting = self._on_nodes
        found, growth = self._pools.never_fits(_within_their_pools(demand, fitting)), self._pools.growth
        # A pod that exists has all of its tolerations. Any other doubt is settled only by a refusal.
        if found is None or (
            {found.basis.guess, growth.basis.guess} - {"", MAY_GAIN_TOLERATION.guess} and not self._refused
        ):
            return None
        has_started = any(pod.bound for pod in self._family.pods)
        for part in found.parts:
            pod_fit = pod_fit_of(part.pods, fitting.search)
            # Its own siblings may be all that keeps such a pod from the nodes.
            if pod_fit and not (pod_fit.room or part.prospects.offers or (part.pods.apart and has_started)):
                on_nodes = lack_of(fitting.node_index, pod_fit, part.pods.role.template.spec_field)
                lack = lack_beside_pools(on_nodes, pod_fit, part.prospects, growth, on_nodes.field)
                return Cause(
                    State.STUCK, _POD_FITS_NO_NODE, f"Pod {part.pods.role.name}: {lack.problem}", lack.fix
                )
        problem, fix = shortage_beside_pools(found, demand.with_its_own.needed, growth)
        return Cause(State.STUCK, _GANG_EXCEEDS_NODES, problem, f"Ask for fewer or smaller pods, or {fix}.")

    def cause(self, today: Cause | None) -> Cause | None:
        """`today` is the answer for a cluster that can't grow."""
        if today and today.id in _NOT_FOR_LACK_OF_NODES:
            return today
        is_stuck = today is not None and today.state is State.STUCK
        if is_stuck and self._family.waiting and self.bears_out_the_rules():
            return self._beyond_the_pools()
        if self._refused:
            return self._after_a_refusal(today)
        if self.is_under_way:
            return self._on_order(today)
        if not (today and self._may_get_nodes):
            return today
        if is_stuck and (booting := still_booting(self._family, self._today)):
            return booting
        if stranded := self._stranded():
            return replace(
                today,
                problem=f"{today.problem} {stranded}",
                fix=_END_THE_STANDOFF if is_stuck and any(map(_is_seen, self._family.waiting)) else today.fix,
            )
        return unsettled(f"{today.problem} {self._silence()}") if is_stuck else today

    def _on_order(self, today: Cause | None) -> Cause:
        if retried := self._told(Word.WILL_RETRY):
            return causes.OUT_OF_STOCK.of(
                f"{retried[0][1].autoscaler} couldn't get nodes for its pods, and will try again."
            )
        ordered, hidden = self._told(Word.ORDERED), self._hidden()
        problem = f"{ordered[0][1].autoscaler} has ordered nodes for its pods."
        needed = len(self._family.waiting) - self._spare
        if hidden and len(ordered) + len(hidden) < needed and not (today and today.state is State.WAITING):
            return unsettled(
                f"{problem} They may be too few, since it doesn't see the {pods(len(hidden))} that the "
                "scheduler has room for, and gives that room to others of the gang.",
                "Ask again once the nodes are ready.",
            )
        return causes.SCALING_UP.of(problem)

    def _after_a_refusal(self, today: Cause | None) -> Cause | None:
        heard, is_growing = self._refused[0][1], self.is_under_way
        which = pods(len(self._refused)) if len(self._refused) < len(self._family.waiting) else "its pods"
        said = f"{heard.autoscaler} adds no node for {which}{f': {heard.reasons}' if heard.reasons else ''}."
        if today is None or today.state is not State.STUCK:
            today = today or unsettled("")
            return replace(today, problem=joined(today.problem, said))
        is_final = all(each.word in _FINAL for _, each in self._refused) and not is_growing
        if heard.word is Word.UNSUITED and not self._nodes_for(self._refused[:1]):
            is_final = is_final or not self._spare
        if is_final and heard.autoscaler == KARPENTER and today.id == _POD_FITS_NO_NODE:
            # What today's nodes lack, such as a pool's label, may be nothing that the pods should change.
            return replace(today, problem=f"{said} None of today's nodes suits them either.", fix=_OFFER_MORE)
        if is_final:
            fix = (
                _RAISE_THE_LIMIT
                if heard.word in _AT_A_LIMIT and today.id == _GANG_EXCEEDS_NODES
                else today.fix
            )
            return replace(today, problem=f"{today.problem} {said}", fix=fix)
        if self._has_reached_the_limit_alone(is_growing):
            problem = f"{said} No other job has the nodes that count against that limit."
            return Cause(State.STUCK, _GANG_EXCEEDS_NODES, problem, _RAISE_THE_LIMIT)
        return unsettled(f"{today.problem} {said} gangkeeper can't tell whether that will change.")

    def _nodes_for(self, chosen: Sequence[tuple[Pod, Heard]]) -> NodeSet:
        """Those that could take one of these pods if they were empty. Every node, if that isn't known."""
        if (asked := self._only([pod for pod, _ in chosen])) is None:
            return -1
        pod_fits = [pod_fit_of(each, asked[1].search) for each in asked[0].least.pod_sets]
        return union(each.nodes if each else -1 for each in pod_fits)

    def _has_reached_the_limit_alone(self, is_growing: bool) -> bool:
        """Then no job's ending makes room under it."""
        words, today = {each.word for _, each in self._refused}, self._today
        # While it launches machines, Karpenter counts each as the largest that it may turn out to be.
        if not (self._on_nodes and words.issubset(_AT_A_LIMIT)) or (is_growing and Word.POOL_FULL in words):
            return False
        if self._told(Word.WILL_RETRY) or not today.knows_all(POD, EVERYWHERE):
            return False
        node_index, usable = self._on_nodes[1].node_index, self._nodes_for(self._refused)
        if Word.POOL_FULL in words:
            by_pool = node_index.by_value(POOL_NAME)
            members = [by_pool.get(each.name, 0) for each in self._suitable_pools or () if each.limits]
            # It will replace the nodes that are of no use, and one that is still starting may be of use.
            if not (members and all(members)) or union(members) & ~(
                usable & node_index.labelled("karpenter.sh/initialized")
            ):
                return False
        contested, own = set(node_index.names(usable & node_index.everything)), self._family.holder
        return not any(
            (pod.status.node in contested or (is_growing and _is_seen(pod)))
            and (holding := today.holding(pod, {})).holder != own
            and holding.fate is not Fate.FIXED
            for pod in today.everywhere(POD, Pod)
            if not pod.meta.finished
        )

    def _hidden(self) -> list[Pod]:
        """The pods that a scheduler has judged, in words that no autoscaler acts on."""
        return [pod for pod in self._family.waiting if pod.status.unscheduled and not _is_seen(pod)]

    def _stranded(self) -> str:
        """A sentence, if the scheduler waits for nodes that no autoscaler sees a need for."""
        waiting, hidden = self._family.waiting, self._hidden()
        seen = list(filter(_is_seen, waiting))
        if self.is_refused_unmarked:
            return "No autoscaler sees its pods, since its scheduler marks none of them Unschedulable."
        if hidden and not seen:
            reasons = named(
                sorted({pod.status.unscheduled.reason for pod in hidden if pod.status.unscheduled})
            )
            return f"No autoscaler sees its pods, since they are marked {reasons} and not Unschedulable."
        asked = self._only(seen) if hidden else None
        if not (asked and NodeWait(self._family, *asked, self._today).fits_today()):
            return ""
        return (
            f"It is stranded: no autoscaler sees the {pods(len(hidden))} that the scheduler has room for. "
            "The others would fit that same room, so no nodes are added."
        )

    def _silence(self) -> str:
        waiting, pools = self._family.waiting, self._suitable_pools
        if self._told(Word.HAS_A_NODE):
            return "Karpenter expects its pods to fit the existing nodes, so it adds none at present."
        if pools:
            return f"NodePool {named(each.name for each in pools)} may yet add nodes that suit it."
        if waiting and all((pod.priority or 0) < _LOWEST_PRIORITY for pod in waiting):
            return f"{CLUSTER_AUTOSCALER} adds no nodes for a priority below {_LOWEST_PRIORITY}, by default."
        return "An autoscaler may yet add nodes that suit it."
