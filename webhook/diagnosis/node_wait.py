"""Why pods that nothing else holds back get no nodes."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.device_demand import where_claims_are, with_devices_taken
from webhook.diagnosis.node_demand import StoredDemand, schedulers_words
from webhook.diagnosis.node_health import what_is_wrong
from webhook.diagnosis.phrases import MISSING_CLAIM, recognised, shortage
from webhook.diagnosis.rivals import among_rivals
from webhook.diagnosis.source import EVERYWHERE
from webhook.diagnosis.today import Today
from webhook.fit.nodes.bounds import Shortage
from webhook.fit.nodes.column import union
from webhook.fit.nodes.demand import NodeDemand
from webhook.fit.nodes.fit import NodeShortage, fit_nodes, pod_fit_of
from webhook.fit.nodes.fitting import Fitting
from webhook.fit.nodes.fragments import free_in_all
from webhook.fit.nodes.lack import MAY_GAIN_TOLERATION, lack_of
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.ports import Port, port_requests
from webhook.fit.nodes.ties import given, way_round
from webhook.fit.nodes.today import UsedNodes
from webhook.fit.verdicts import Fate, Fits, Holder, Holding, Never, NotNow, Unknown, Verdict
from webhook.jobs.pod import POD
from webhook.model.quantity import ONE, Resources, total
from webhook.plan.messages import fields_named, joined
from webhook.status.cause import Cause, State, named, unsettled
from webhook.status.family import Family
from webhook.status.waits import amount_or_no, prove_wait
from webhook.wording import amount_of, pods

_SMALLER = "Ask for fewer or smaller pods, or have nodes added."


def _working(empty: NodeIndex) -> NodeIndex:
    return NodeIndex(node.as_it_is() for node in empty.members(empty.everything))


def _used_nodes(empty: NodeIndex, today: Today) -> UsedNodes:
    taken: dict[int, Resources] = {}
    by_node: dict[str, dict[Holder, Holding]] = defaultdict(dict)
    for pod in today.pods():
        requests = pod.template.size.requests
        # A job's pods share their requests, and so they share this.
        if id(requests) not in taken:
            taken[id(requests)] = {**requests, "pods": ONE}
        held, on_node = today.holding(pod, taken[id(requests)]), by_node[pod.status.node]
        if ports := pod.status.needs.ports:
            held = replace(held, amounts={**held.amounts, **port_requests(ports)})
        if more := on_node.get(held.holder):
            held = replace(held, amounts=total([(held.amounts, 1), (more.amounts, 1)]))
        on_node[held.holder] = held
    return UsedNodes(_working(empty), {name: list(held.values()) for name, held in by_node.items()})


def _numbers(short: Shortage) -> str:
    if short.resource and short.resource != "pods":
        available, needed = (amount_of(short.resource, each) for each in (short.available, short.needed))
        return f"{available}, and it needs {needed}{given(short.filter)}"
    if short.needed == 1:
        return f"no room for its pod{given(short.filter)}"
    some = f"only {short.available}" if short.available else "none"
    return f"room for {some} of the {pods(short.needed)} that it needs at once{given(short.filter)}"


def _lacks_today(lack: NodeShortage, resource: str) -> str:
    short, pod_fit, node_index = lack.shortage, lack.pod_fit, lack.node_index
    each = amount_of(resource, pod_fit.requests.get(resource, 0))
    if short is None:
        return "The nodes that it may use are too full for its pods."
    if short.resource or short.filter or isinstance(resource, Port):
        return f"The nodes that it may use have {_numbers(short)}."
    if short.needed == 1:
        return f"1 pod needs a node, and no node that it may use has {each} free."
    free = amount_or_no(
        resource, node_index.total(resource, pod_fit.selected & node_index.tolerated(pod_fit.tolerations))
    )
    return (
        f"The nodes that it may use have {_numbers(short)}. Each pod takes {each}, and they have {free} free."
    )


def _scattered(totals: Mapping[str, Shortage], demand: NodeDemand, lack: NodeShortage, resource: str) -> str:
    short, in_all = lack.shortage, totals[resource]
    free, needed = (amount_or_no(resource, each) for each in (in_all.available, in_all.needed))
    if short is None or short.resource:
        but = "that is spread over the nodes in pieces that are too small"
    elif short.needed == 1 and not short.topology_key:
        but = "no node has room for its pod" if demand.needed == 1 else "no node has room for one of its pods"
    elif demand.areas is not None:
        but = f"its pods must share one topology domain, and the best has {_numbers(short)}"
    else:
        but = f"that is spread over the nodes, which have {_numbers(short)}"
    return f"The nodes that it may use have {free} free in total, and the gang needs {needed}, but {but}."


def _never_fits(lack: NodeShortage, is_close: bool, beside: str = "") -> Cause:
    if lack.pod_fit.room and lack.shortage:
        which = "the largest domain has" if is_close else "the nodes have"
        problem = f"Even with no other job on them, {which} {_numbers(lack.shortage)}."
        return Cause(
            State.STUCK,
            "topology-not-available" if is_close else "gang-exceeds-nodes",
            problem + beside,
            way_round(lack.shortage.filter) or _SMALLER,
        )
    role = lack.pods.role
    said = lack_of(lack.node_index, lack.pod_fit, role.template.spec_field)
    where = "" if role.template.path else f"Pod {role.name}: "
    problem = joined(where, said.problem, beside, fields_named(said.field))
    return Cause(State.STUCK, "pod-fits-no-node", problem, said.fix)


class NodeWait:
    """One job's demand, against the nodes with more and more of what is in its way taken away."""

    def __init__(self, family: Family, demand: StoredDemand, fitting: Fitting, today: Today) -> None:
        self._family, self._fitting, self._today = family, fitting, today
        self._demand = where_claims_are(demand, family, fitting, today)
        self._verdicts: dict[Fate, Verdict[NodeShortage]] = {}

    def on_empty_nodes(self) -> NodeShortage | None:
        """Set if the job would not fit even if every node were empty and in order."""
        return self._never_on(self._in_order)

    @property
    def _in_order(self) -> NodeIndex:
        empty = self._fitting.node_index
        return empty.with_devices_back if empty.absent_devices else empty

    def _never_on(self, node_index: NodeIndex) -> NodeShortage | None:
        verdict = fit_nodes(self._demand.with_its_own, self._fitting.search.of(node_index))
        return verdict.lack if isinstance(verdict, Never) else None

    @cached_property
    def _use(self) -> tuple[UsedNodes, tuple[str, ...]]:
        used = self._today.once(UsedNodes, partial(_used_nodes, self._fitting.node_index, self._today))
        return with_devices_taken(used, self._demand.enough, self._family, self._fitting, self._today)

    @property
    def _used(self) -> UsedNodes:
        return self._use[0]

    def _ask(self, up_to: Fate) -> Verdict[NodeShortage]:
        if up_to not in self._verdicts:
            node_index, use = self._used.without(up_to)
            search, demand = self._fitting.search.of(node_index), self._demand
            unmodelled = demand.enough.unmodelled + self._use[1]
            verdict = fit_nodes(replace(demand.enough, unmodelled=unmodelled), search, use)
            if isinstance(verdict, Never) and demand.least is not demand.enough:
                verdict = fit_nodes(demand.least, search)
            if isinstance(verdict, NotNow):
                whole = (replace(each, amounts=self._used.total_of(each.holder)) for each in verdict.holdings)
                verdict = replace(verdict, holdings=tuple(whole))
            self._verdicts[up_to] = verdict
        return self._verdicts[up_to]

    def lasting(self) -> Cause | None:
        """What no job's ending would cure."""
        if not isinstance(self._ask(Fate.ENDS), Never):
            return None
        is_close = self._demand.least.areas is not None
        if lack := self.on_empty_nodes():
            cause, route = _never_fits(lack, is_close), lack.pods.route
            # Only a queue that finds nodes itself goes by the tolerations of a template.
            if lack.is_for_taints and not self._family.waiting and not (route and route.topology):
                return unsettled(f"{cause.problem} {MAY_GAIN_TOLERATION.guess}", cause.fix)
            return cause
        if self._never_on(self._used.without(Fate.FIXED)[0]):
            return causes.NODES_UNAVAILABLE.of(
                f"It needs nodes that can't take its pods now: {self._out_of_order()}."
            )
        if lack := self._never_on(self._used.without(Fate.STAYS)[0]):
            return _never_fits(lack, is_close, " That counts only what the DaemonSets' pods leave free.")
        return None

    def _out_of_order(self) -> str:
        empty = self._fitting.node_index
        search = self._fitting.search.of(self._in_order)
        pod_fits = (pod_fit_of(each, search) for each in self._demand.least.pod_sets)
        nodes = empty.members(union(pod_fit.nodes for pod_fit in pod_fits if pod_fit))
        troubles = ((node.meta.name, what_is_wrong(node, empty.absent_devices)) for node in nodes)
        if self._today.for_tenants:
            counts = Counter(wrong for _, wrong in troubles if wrong)
            return named(
                f"{count} node{'s' * (count > 1)} ({wrong})" for wrong, count in counts.most_common()
            )
        return named(f"{name} ({wrong})" for name, wrong in sorted(troubles) if wrong)

    def _free_in_all(self) -> dict[str, Shortage] | None:
        """Set if it would fit today, were the free room in one piece."""
        empty, use = self._used.without(Fate.FIXED)
        return free_in_all(self._demand.enough, self._fitting.search.of(empty), use.free)

    def by_holders(self) -> Cause | None:
        if totals := self._free_in_all():
            describe = partial(_scattered, totals, self._demand.enough)
            cause = prove_wait(self._ask, describe, causes.NODES_FRAGMENTED, self._family.namespace)
        else:
            cause = prove_wait(self._ask, _lacks_today, causes.NODES_FULL, self._family.namespace)
        if cause and isinstance(now := self._ask(Fate.ENDS), NotNow) and isinstance(now.resource, Port):
            cause = replace(
                cause, fix="It starts by itself once that job has ended. To start sooner, use another port."
            )
        if rivals := self._demand.rivals:
            cause = among_rivals(cause, self.fits_today(), rivals, self._family, self._today)
        if cause and cause.state is State.WAITING and not self._today.knows_all(POD, EVERYWHERE):
            return replace(cause, problem=f"{cause.problem} Pods in other namespaces weren't counted.")
        return cause

    def fits_today(self) -> bool:
        return isinstance(self._ask(Fate.ENDS), Fits)

    def doubt(self) -> str:
        """A sentence on why the sums settle nothing."""
        verdicts = [self._ask(each) for each in (Fate.ENDS, Fate.STAYS)]
        if names := next((each.unmodelled for each in verdicts if isinstance(each, Unknown)), ()):
            return (
                f"gangkeeper doesn't check the job's {named(names)}, so it can't tell whether the job starts."
            )
        if self.fits_today():
            return "The nodes have room for what it requests, so something else keeps its pods off them."
        return "gangkeeper can't tell whether its pods fit the nodes."


def _led_by(family: Family, said: Sequence[str], doubt: str, fix: str = "") -> Cause:
    words = max((recognised(each, family.readers) for each in said), key=len, default="")
    return unsettled(f"The scheduler says: {words}. {doubt}" if words else doubt, fix)


def lack_of_nodes(family: Family, wait: NodeWait | None) -> Cause | None:
    """Among today's nodes. `wait` is None if they can't be read, or say nothing of these pods."""
    said = schedulers_words(family)
    if claim := next(filter(None, (re.search(MISSING_CLAIM, each) for each in said)), None):
        problem = f"Its pods can't be placed without their volume: {claim[0]}."
        return Cause(State.STUCK, "volume-not-ready", problem, "Create the claim, or correct its name.")
    if wait is None:
        doubt = "gangkeeper can't read the nodes, so it can't tell whether they are busy or too small."
        is_short = any(map(shortage(family.readers).search, said))
        return (
            _led_by(family, said, doubt, "Ask someone who may read nodes to run the same command.")
            if is_short
            else None
        )
    cause = wait.lasting() or wait.by_holders()
    return cause or (
        _led_by(family, said, wait.doubt())
        if family.waiting or any(map(shortage(family.readers).search, said))
        else None
    )
