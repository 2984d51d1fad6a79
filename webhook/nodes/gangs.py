"""Sets a plan's pods and gangs against the nodes."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.gang import Member
from webhook.model.needs import Apart
from webhook.model.placement import DIRECT, Area, Route
from webhook.model.plan import GangPlan
from webhook.model.shape import Role
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis
from webhook.nodes.bounds import Demand, Shortage, shortage, shortage_in_each
from webhook.nodes.lack import MAY_GAIN_TOLERATION, MAY_GET_DEVICES_BACK
from webhook.nodes.survey import Seat, Survey, survey_of, survey_with_devices_back

_NO_LIMIT = 2**31

_Seats = dict[int, tuple[Template, Route, Seat | None]]


class Shortfall(Struct, frozen=True, gc=False):
    shortage: Shortage
    basis: Basis


class Fitting:
    """One plan on today's nodes."""

    def __init__(self, plan: GangPlan, survey: Survey, seats: _Seats) -> None:
        self.plan, self.survey, self.fleet = plan, survey, survey.fleet
        self._queued = plan.queued
        self._seats = seats

    def seat(self, role: Role) -> Seat | None:
        """None if today's nodes say nothing about its pods."""
        return self._placed(role)[2]

    def route(self, role: Role) -> Route:
        return self._placed(role)[1]

    def _placed(self, role: Role) -> tuple[Template, Route, Seat | None]:
        template, queued = role.template, self._queued
        if id(template) not in self._seats:
            route = queued.scheduler.route(role, queued, self.plan.context) if queued else DIRECT
            seat = self.survey.seat(template, route) if route else None
            # Holding the template keeps its id from being used again.
            self._seats[id(template)] = template, route or DIRECT, seat
        return self._seats[id(template)]

    def fits_nowhere(self, role: Role) -> bool:
        seat = self.seat(role)
        return seat is not None and not seat.room

    def _with_devices_back(self, roles: Sequence[Role]) -> "Fitting | None":
        """None unless the pods ask for a device whose plugin is away on some node."""
        if all(self.fleet.absent_devices.isdisjoint(role.template.size.requests) for role in roles):
            return None
        return Fitting(self.plan, survey_with_devices_back(self.fleet, self.plan.context), {})

    def may_fit_with_devices_back(self, role: Role) -> bool:
        if (restored := self._with_devices_back([role])) is None:
            return False
        seat = restored.seat(role)
        return seat is None or bool(seat.room_despite_taints)

    def is_left_to_one_pod(self, members: Sequence[Member], needed: int) -> bool:
        """Whether the gang can't do without a pod that fits no node. That pod is then the thing to report."""
        unfit = [member for member in members if member.most != 0 and self.fits_nowhere(member.role)]
        return bool(unfit) and needs_any_of(unfit, members, needed)

    def shortfall(
        self, members: Sequence[Member], asked: int, areas: Sequence[Area] | None = None
    ) -> Shortfall | None:
        """Why the pods can't be placed at once, or with `areas` in any one domain. None proves nothing."""
        seated = [(member, seat) for member in members if (seat := self.seat(member.role))]
        most = sum(map(_most, members))
        # The pods that can't be judged are taken to fit.
        needed = min(asked, most) - (most - sum(_most(member) for member, _ in seated))
        demands = [self._demand(member, seat) for member, seat in seated]
        if not (found := self._shortage(demands, needed, areas)):
            return None
        roles = [member.role for member, _ in seated]
        basis = sum(
            dict.fromkeys(self.route(role).basis + role.template.size.basis for role in roles), CERTAIN
        )
        lenient = [
            replace(demand, room=seat.room_despite_taints)
            for demand, (_, seat) in zip(demands, seated, strict=True)
        ]
        if lenient != demands and not self._shortage(lenient, needed, areas):
            basis += MAY_GAIN_TOLERATION
        if restored := self._with_devices_back(roles):
            remaining = restored.shortfall(members, asked, areas)
            basis += remaining.basis if remaining else MAY_GET_DEVICES_BACK
        return Shortfall(found, basis)

    def _shortage(self, demands: list[Demand], needed: int, areas: Sequence[Area] | None) -> Shortage | None:
        if not demands:
            return None
        if areas is None:
            return shortage(self.survey, demands, needed)
        domains = (domain for area in areas for domain in self.fleet.domains(area))
        return shortage_in_each(self.survey, demands, needed, domains)

    def _demand(self, member: Member, seat: Seat) -> Demand:
        most = _most(member)
        return Demand(
            requests=seat.requests,
            room=seat.room,
            most=most,
            floor=min(member.floor, most),
            apart=tuple([each for each in member.role.template.needs.apart if self._selects_itself(each)]),
        )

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
    if (survey := survey_of(plan.context)) is None:
        return None
    # The plan holds the memo, so the memo must not hold the plan. A pod's route depends only on its queue.
    memo, queued = plan.context.memo, plan.queued
    if Fitting not in memo or memo[Fitting][0] is not queued:
        memo[Fitting] = queued, {}
    return Fitting(plan, survey, memo[Fitting][1])
