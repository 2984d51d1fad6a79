"""Sets a plan's pods and gangs against the nodes."""

from collections.abc import Callable, Sequence

from webhook.fit.nodes.bounds import Shortage
from webhook.fit.nodes.demand import NodeDemand, PodSet
from webhook.fit.nodes.filters import as_planned, has_filters, shared_in, with_filters, with_ties
from webhook.fit.nodes.fit import fit_nodes
from webhook.fit.nodes.lack import MAY_GAIN_TOLERATION, MAY_GET_DEVICES_BACK
from webhook.fit.nodes.search import NodeSearch, PodFit, search_of, search_with_devices_back
from webhook.fit.nodes.selecting import Neighbourhood
from webhook.fit.verdicts import Never
from webhook.model.needs import Apart
from webhook.model.shape import Role
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis
from webhook.plan.gang import Member
from webhook.plan.gang_plan import GangPlan
from webhook.plan.placement import DIRECT, Area, Route

_NO_LIMIT = 2**31


_FitsByTemplate = dict[int, tuple[Template, PodFit | None]]


class Fitting:
    """One plan on the empty nodes."""

    def __init__(self, plan: GangPlan, search: NodeSearch, pod_fits: _FitsByTemplate) -> None:
        self.plan, self.search, self.node_index = plan, search, search.node_index
        self._pod_fits = pod_fits

    def pod_fit(self, role: Role) -> PodFit | None:
        """None if today's nodes say nothing about its pods."""
        template = role.template
        if id(template) not in self._pod_fits:
            route = self._route(role)
            # Holding the template keeps its id from being used again.
            self._pod_fits[id(template)] = template, self.search.pod_fit(template, route) if route else None
        return self._pod_fits[id(template)][1]

    def route(self, role: Role) -> Route:
        return self._route(role) or DIRECT

    def _route(self, role: Role) -> Route | None:
        route = self.plan.demand.route(role)
        return route and with_filters(route, role.template, self.plan)

    def fits_nowhere(self, role: Role) -> bool:
        pod_fit = self.pod_fit(role)
        return pod_fit is not None and not pod_fit.room

    def needs_a_pod_that_fits_nowhere(self, members: Sequence[Member], needed: int) -> bool:
        """That pod is then the thing to report, and not the gang."""
        unfit = [member for member in members if member.most != 0 and self.fits_nowhere(member.role)]
        return bool(unfit) and needs_any_of(unfit, members, needed)

    def _with_devices_back(self, roles: Sequence[Role]) -> "Fitting | None":
        """None unless the pods ask for a device whose plugin is away on some node."""
        if all(self.node_index.absent_devices.isdisjoint(role.template.size.requests) for role in roles):
            return None
        return Fitting(self.plan, search_with_devices_back(self.node_index, self.plan.context), {})

    def may_fit_with_devices_back(self, role: Role) -> bool:
        if (restored := self._with_devices_back([role])) is None:
            return False
        pod_fit = restored.pod_fit(role)
        return pod_fit is None or bool(pod_fit.room_despite_taints)

    def demand(
        self,
        members: Sequence[Member],
        needed: int,
        areas: Sequence[Area] | None = None,
        around: Callable[[Sequence[PodSet]], Neighbourhood] | None = None,
    ) -> NodeDemand:
        """`around` gives the pods beside the members. Without it, the job is alone in its namespace."""
        pod_sets = [
            PodSet(
                role=each.role,
                route=self._route(each.role),
                most=_most(each),
                floor=min(each.floor, _most(each)),
                apart=tuple(filter(self._selects_itself, each.role.template.needs.apart)),
            )
            for each in members
        ]
        demand = NodeDemand(pod_sets, needed, areas)
        if not has_filters(pod_sets):
            return demand
        others = around(pod_sets) if around else as_planned(pod_sets, self.plan)
        return with_ties(demand, others, shared_in(pod_sets), self.plan, self.node_index)

    def never_fits(self, demand: NodeDemand) -> tuple[Shortage, Basis] | None:
        """What the empty nodes lack, and how sure that is. None proves nothing."""
        verdict = fit_nodes(demand, self.search)
        if not (isinstance(verdict, Never) and verdict.lack.shortage):
            return None
        roles = [each.role for each in demand.pod_sets if self.pod_fit(each.role)]
        basis = sum(
            dict.fromkeys(self.route(role).basis + role.template.size.basis for role in roles), CERTAIN
        )
        if cause := verdict.lack.shortage.filter:
            basis += cause.doubt
        if verdict.lack.is_for_taints:
            basis += MAY_GAIN_TOLERATION
        if restored := self._with_devices_back(roles):
            remaining = restored.never_fits(demand)
            basis += remaining[1] if remaining else MAY_GET_DEVICES_BACK
        return verdict.lack.shortage, basis

    def _selects_itself(self, apart: Apart) -> bool:
        """Its template has most of the labels, and the operator adds those that give the job's name."""
        meta = self.plan.meta
        return all(
            each.key in meta.kind.name_labels and each.matches(meta.name) for each in apart.if_labelled
        )


def _most(member: Member) -> int:
    return _NO_LIMIT if member.most is None else member.most


def needs_any_of(chosen: Sequence[Member], members: Sequence[Member], needed: int) -> bool:
    """Whether the minimum can't be met without pods of the chosen members."""
    others = sum(map(_most, members)) - sum(map(_most, chosen))
    return others < needed or any(member.floor for member in chosen)


def fitting_of(plan: GangPlan) -> Fitting | None:
    """None where the nodes are unknown, or the object isn't judged against them."""
    if plan.runs_elsewhere or not (plan.pods or any(gang.members for gang in plan.gangs)):
        return None
    if (search := search_of(plan.context)) is None:
        return None
    # The plan holds the memo, so the memo must not hold the plan. A pod's route depends only on its queue.
    memo, queued = plan.context.memo, plan.queued
    if Fitting not in memo or memo[Fitting][0] is not queued:
        memo[Fitting] = queued, {}
    return Fitting(plan, search, memo[Fitting][1])
