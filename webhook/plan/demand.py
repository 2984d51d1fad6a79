"""All that a plan's gangs ask of the nodes. Rules and `fit` read it here, and never ask a scheduler."""

from collections.abc import Iterable, Iterator, Sequence

from webhook.model.finding import Fault
from webhook.model.group import Group
from webhook.model.quantity import Resources
from webhook.model.shape import JobShape, Role
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis, guess
from webhook.plan.context import Context
from webhook.plan.devices import ChargesClaims, RefusesClaims
from webhook.plan.gang import Gang, Member, Origin
from webhook.plan.placement import DIRECT, Confinement, EntryLimit, Route
from webhook.plan.scheduler import Admitter, HasEntryLimit, HasPlaceholders, HasTopology

_IN_TURNS = guess("Its pods may still run a few at a time.")


class Demand:
    """Each part is worked out when it is read, since a job's pods are never judged against nodes."""

    def __init__(self, subject: JobShape | Group, context: Context, queued: Gang | None, ranks: int) -> None:
        self._job = subject if isinstance(subject, JobShape) else None
        self._context, self._queued, self._ranks = context, queued, ranks
        self._routes: dict[int, tuple[Template, Route | None]] = {}

    def route(self, role: Role) -> Route | None:
        """What its queue's flavors add to a role's pods. None if they may run on nodes that we don't see."""
        template, queued = role.template, self._queued
        if queued is None or not isinstance(queued.scheduler, Admitter):
            return DIRECT
        if id(template) not in self._routes:
            # Holding the template keeps its id from being used again.
            self._routes[id(template)] = template, queued.scheduler.route(role, queued, self._context)
        return self._routes[id(template)][1]

    def together(self, gang: Gang) -> tuple[Sequence[Member], int, Basis]:
        """The pods that have to be on nodes at one time, how many of them, and how sure that is."""
        if gang.waits_for_pods:
            return gang.members, gang.needs, held_together(gang)
        if gang.origin is not Origin.ADMISSION:
            gives_up = guess(f"{gang.scheduler.title} may start part of it after a timeout.")
            placeholders = (
                gang.scheduler.placeholders(gang) if isinstance(gang.scheduler, HasPlaceholders) else ()
            )
            return placeholders, gang.needs, gives_up + gang.basis
        if placed := [member for member in gang.members if (self.route(member.role) or DIRECT).topology]:
            return placed, sum(member.floor for member in placed), gang.basis
        # A queue counts more than ever runs at once: roles that are switched off, or that follow others.
        counts = [
            (each.role, min(each.floor, each.role.count or 0)) for each in gang.members if not each.role.waits
        ]
        members = [Member(role, count, count) for role, count in counts]
        return members, sum(count for _, count in counts), gang.basis if self._ranks else _IN_TURNS

    def topology(self, gang: Gang) -> list[Confinement | Fault]:
        """How close together a gang's pods must be, or why they can't have the topology that they ask for."""
        if self._job and isinstance(gang.scheduler, HasTopology):
            return list(gang.scheduler.topology(gang, self._job, self._context))
        return []

    def entry_limit(self, gang: Gang) -> EntryLimit | None:
        """Set if what the gang reserves is compared with the total of today's nodes."""
        if self._job and isinstance(gang.scheduler, HasEntryLimit):
            return gang.scheduler.entry_limit(gang, self._job, self._context)
        return None

    def claimed(self, gang: Gang) -> tuple[list[Resources], Basis] | None:
        """What the device claims of one pod of each member count against the gang's queue."""
        if not isinstance(scheduler := gang.scheduler, ChargesClaims):
            return None
        claimed = [scheduler.claimed(member.role.template, self._context) for member in gang.members]
        return claimed, scheduler.counts_claims

    def refused_claims(self, template: Template, gangs: Iterable[Gang]) -> Iterator[Fault]:
        """Why its queue, or the scheduler of one of these gangs, won't take a pod's device claims."""
        for gang in {id(each): each for each in (self._queued, *gangs) if each}.values():
            if isinstance(gang.scheduler, RefusesClaims):
                yield from gang.scheduler.refused_claims(template, gang, self._context)

    def needs_nodes_first(self, gang: Gang) -> bool:
        """Whether its queue may hold the gang until it has found nodes for the pods."""
        return isinstance(gang.scheduler, Admitter) and gang.scheduler.finds_nodes_first(gang, self._context)


def held_together(gang: Gang) -> Basis:
    return gang.basis + gang.enforcement + (gang.minimum.basis if gang.minimum else CERTAIN)
