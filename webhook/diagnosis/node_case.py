"""One job against the nodes: those of today, and those that an autoscaler may add."""

from functools import cached_property

from webhook.diagnosis.breakdown import Breakdown
from webhook.diagnosis.headcount import (
    awaits_its_first_worker,
    is_service,
    needs_all_at_once,
)
from webhook.diagnosis.node_demand import StoredDemand, of_plan, of_waiting_pods
from webhook.diagnosis.node_wait import NodeWait, lack_of_nodes
from webhook.diagnosis.plans import Plans
from webhook.diagnosis.scale_up import ScaleUp
from webhook.diagnosis.today import Today
from webhook.fit.nodes.fitting import Fitting, fitting_of
from webhook.fit.pools.growth import may_grow
from webhook.status.cause import Cause
from webhook.status.family import Family


class NodeCase:
    def __init__(self, family: Family, plans: Plans, breakdown: Breakdown, today: Today) -> None:
        self._family, self._plans, self._breakdown, self._today = family, plans, breakdown, today

    @cached_property
    def _is_all_or_nothing(self) -> bool:
        return needs_all_at_once(self._family, self._plans.job, self._breakdown.count)

    @property
    def takes_turns(self) -> bool:
        """Whether those of its pods that have nodes will end, whatever becomes of the others."""
        family = self._family
        return not (self._is_all_or_nothing or is_service(family) or awaits_its_first_worker(family))

    def may_get_more(self) -> bool:
        return self._plans.job is None or may_grow(self._plans.job.context)

    @cached_property
    def fitting(self) -> Fitting | None:
        return fitting_of(self._plans.past_admission(self._plans.job)) if self._plans.job else None

    def _demand_of(self, family: Family) -> StoredDemand | None:
        if (fitting := self.fitting) is None:
            return None
        if family.waiting and not any(pod.status.gates for pod in family.waiting):
            return of_waiting_pods(
                family, fitting, self._is_all_or_nothing, not self.takes_turns, self._today
            )
        return of_plan(family, fitting, self._is_all_or_nothing, self._today)

    @cached_property
    def _demand(self) -> StoredDemand | None:
        return self._demand_of(self._breakdown.survivors)

    def wait(self) -> NodeWait | None:
        return self.wait_of(self._family)

    def wait_of(self, family: Family) -> NodeWait | None:
        demand = self._demand if family is self._family else self._demand_of(family)
        return NodeWait(family, demand, self.fitting, self._today) if demand and self.fitting else None

    def cause(self) -> Cause | None:
        family = self._family
        # Full nodes explain nothing about pods that no scheduler has looked at.
        is_judged = family.held_groups or any(pod.status.unscheduled for pod in family.waiting)
        if self._plans.job is None or not (is_judged or self.scale_up.is_refused_unmarked):
            return None
        return self.scale_up.cause(lack_of_nodes(family, self.wait()))

    @cached_property
    def scale_up(self) -> ScaleUp:
        return ScaleUp(self._family, self.fitting, self._demand_of, self.may_get_more(), self._today)

    def bears_out_the_template(self) -> bool | None:
        """Whether its pods fit no nodes, as the rules say of its template. None if they don't show."""
        family, count = self._family, self._breakdown.count
        if not family.waiting:
            # Beside an autoscaler, the rules speak only of a gang whose pods it will never see.
            return True if family.held_groups and self.may_get_more() else None
        if (wait := self.wait()) is None or count.missing:
            return None
        if wait.on_empty_nodes():
            if self.scale_up.bears_out_the_rules() is False:
                return False
            return None if count.running else True
        return False if wait.lasting() or wait.by_holders() else None
