"""What has to be placed all at once before any of a gang starts."""

from collections.abc import Iterator

from msgspec import Struct

from webhook.context.membership import Membership, gets_automatic_group, in_force
from webhook.context.subject import Subject, makes_own_group, owning_job, remembered
from webhook.model.fields import Setting
from webhook.model.gang import Group, Job, Pod, pod_total
from webhook.model.quantity import Resources
from webhook.model.record import Scheduler
from webhook.model.role import Minimum, Role
from webhook.model.wording import pods


class Demand(Struct, frozen=True, gc=False, kw_only=True):
    scheduler: Scheduler
    count: int
    minimum: Minimum
    roles: tuple[Role, ...]
    """Empty for a group whose pods are unknown."""
    floors: tuple[int, ...]
    """The least that the scheduler insists on of each role."""
    declared: Setting[Resources] | None = None
    job: Job | None = None
    reserves: Resources | None = None
    """What the operator will ask the queue for, where the job declares nothing."""
    joined: Group | None = None
    """The group whose minimum it is, where the subject is a job that joins one."""

    def stated(self) -> str:
        """The start of a message: what sets the minimum."""
        field = self.minimum.field
        if self.joined:
            return f"{field} names a group with minimum {self.count}"
        if not field:
            return f"It needs {pods(self.count)} at once"
        return f"{field} {'defaults to' if self.minimum.derived else 'is'} {self.count}"

    def cheapest(self, prices: list[int]) -> int:
        """The least that any pods which meet the minimum cost, given the price of one pod of each role."""
        spent, remaining = 0, max(self.count - sum(self.floors), 0)
        for index in sorted(range(len(prices)), key=prices.__getitem__):
            ceiling, floor = self.roles[index].ceiling, self.floors[index]
            taken = floor + remaining if ceiling is None else min(floor + remaining, ceiling)
            spent += prices[index] * taken
            remaining -= max(taken - floor, 0)
        return spent

    def least(self, resource: str) -> int:
        return self.cheapest([role.template.size.requests.get(resource, 0) for role in self.roles])


def role_named(roles: tuple[Role, ...], task: str) -> Role | None:
    """Operators give Volcano their roles' names in lower case."""
    task = task.lower()
    for role in roles:
        if task == role.name.lower() or task == role.template.task.lower():
            return role
    return None


def own_floors(job: Job, count: int) -> tuple[int, ...]:
    floors = tuple((role.minimum.count or 0) if role.minimum else 0 for role in job.roles)
    return floors if sum(floors) <= count else (0,) * len(floors)


def _group_floors(group: Group, roles: tuple[Role, ...]) -> tuple[int, ...]:
    if not group.role_minimums or not roles:
        return (0,) * len(roles)
    minimums = {task.lower(): count for task, count in group.enforced_role_minimums.items()}
    return tuple([minimums.get((role.template.task or role.name).lower(), 0) for role in roles])


def _of_group(
    group: Group, job: Job | None, roles: tuple[Role, ...], joined: Membership | None
) -> Iterator[Demand]:
    scheduler, minimum = group.scheduler, group.minimum
    if scheduler and scheduler.enforces_minimum and minimum and minimum.count is not None:
        yield Demand(
            scheduler=scheduler,
            count=minimum.count,
            minimum=Minimum(minimum.count, joined.ref.field) if joined else minimum,
            roles=roles,
            floors=_group_floors(group, roles),
            declared=None if joined else group.min_resources,
            job=job,
            joined=group if joined else None,
        )


def other_members(subject: Subject, members_tag: str) -> Iterator[Job]:
    """The other jobs that name a group, less those that a job created, whose pods it counts itself."""
    for kind in subject.lookups.job_kinds:
        for job in subject.lookups.each(kind, subject.meta.namespace, Job, members_tag):
            is_child = job.meta.owner is not None and job.meta.owner.kind is not None
            if job.meta.key != subject.meta.key and not job.meta.terminating and not is_child:
                yield job


def _of_job(subject: Subject, job: Job) -> Iterator[Demand]:
    if job.copies == 0 or job.ceiling == 0:
        return
    scheduler, minimum = subject.scheduler, job.minimum
    if scheduler and (makes_own_group(subject) or gets_automatic_group(subject)):
        minimum = minimum or Minimum(1, "", derived=True)
        if minimum.count is not None:
            yield Demand(
                scheduler=scheduler,
                count=minimum.count,
                minimum=minimum,
                roles=job.roles,
                floors=own_floors(job, minimum.count),
                declared=job.min_resources,
                reserves=None if job.min_resources or not makes_own_group(subject) else job.reserves,
                job=job,
            )
    if job.meta.owner and job.meta.owner.kind:
        return
    for membership, group in in_force(subject):
        own = pod_total(role.ceiling for role in membership.roles)
        needed = group.minimum.count if group.minimum else None
        # Where other pods have to, or do, join as well, this job's pods don't settle anything.
        alone = group.meta.owner is None and not any(other_members(subject, membership.ref.members_tag))
        if alone and own is not None and needed is not None and needed <= own:
            yield from _of_group(group, job, membership.roles, membership)


@remembered
def demands(subject: Subject) -> tuple[Demand, ...]:
    """Only for groups whose scheduler enforces their minimum."""
    gang, scheduler = subject.gang, subject.scheduler
    if isinstance(gang, Job):
        return tuple(_of_job(subject, gang))
    if isinstance(gang, Group) and scheduler and scheduler.enforces_minimum:
        job = owning_job(subject)
        return tuple(_of_group(gang, job, job.roles if job and job.copies == 1 else (), None))
    if isinstance(gang, Pod) and scheduler and not gang.meta.owner and gets_automatic_group(subject):
        alone = Minimum(1, "", derived=True)
        return (Demand(scheduler=scheduler, count=1, minimum=alone, roles=gang.roles, floors=(1,)),)
    return ()
