"""Counts a job's pods against those that it should have."""

from collections import Counter

from msgspec import Struct

from webhook.model.minimum import pod_total, product
from webhook.model.record import Record
from webhook.model.shape import JobShape
from webhook.plan.gang import Origin
from webhook.plan.gang_plan import GangPlan
from webhook.status.family import Family, minimum_of


class Headcount(Struct, frozen=True, kw_only=True):
    wanted: int
    running: int
    done: int
    starting: int
    """They have a node, and don't run yet."""
    unplaced: int
    broken: int = 0
    """Their phase is Running, but their node is lost or a container keeps dying. They aren't in `running`."""

    @property
    def missing(self) -> int:
        """Those that its controller has yet to create."""
        active = self.running + self.broken + self.starting + self.unplaced
        # Where some have succeeded and none is left, the next ones are overdue.
        return max(self.wanted - active - self.done, 0) if active else self.wanted

    @property
    def is_whole(self) -> bool:
        return self.running > 0 and not (self.broken or self.starting or self.unplaced or self.missing)


def count_pods(family: Family, job: Record | None, minimum: int = 0) -> Headcount:
    """`minimum` is that of a gang whose pods have no job, where no group of it says."""
    shape = job if isinstance(job, JobShape) and job.roles else None
    wanted = product(pod_total(role.count for role in shape.roles), shape.copies) if shape else None
    active = family.active
    if active and not family.is_job:
        wanted = max(len(active), *(reader.size_given_by(active[0]) for reader in family.readers.all))
        # Only a pod that is still there shows that the gang has lost it, and that it didn't finish.
        if family.stopping or any(pod.status.failure for pod in family.pods):
            needed = max((minimum, *map(minimum_of, family.groups)))
            wanted = max(wanted, min(needed, len(family.pods) + len(family.stopping)))
    # Pods that succeeded may have been collected, and a Job still counts them.
    counted = sum(each.status.succeeded for each in (family.head, *family.parts))
    return Headcount(
        wanted=max(len(active), 1) if wanted is None else wanted,
        running=family.running,
        done=max(counted, sum(pod.meta.phase == "Succeeded" for pod in family.pods)),
        starting=sum(pod.bound and pod.meta.phase != "Running" for pod in active),
        unplaced=len(family.unplaced),
    )


def meets_its_minimum(family: Family, plan: GangPlan | None, count: Headcount) -> bool:
    """Whether enough pods run for a job whose author has said that it needn't have all of them."""
    if plan is None or not isinstance(plan.subject, JobShape) or not count.running:
        return False
    shape = plan.subject
    declared = [
        gang.needs
        for gang in plan.gangs
        if gang.minimum and gang.origin is not Origin.ADMISSION and (gang.minimum.written or shape.scalable)
    ]
    if not declared or count.running + count.done < max(plan.ranks, sum(declared) * (shape.copies or 1)):
        return False
    # In a rolling update the old pods meet the minimum, while the new ones' own group waits.
    for kind, reader in family.readers.of.items():
        groups = family.groups_of(kind)
        waiting = {reader.gang_of(pod) for pod in family.unplaced} if groups else set()
        placed = Counter(reader.gang_of(pod) for pod in family.pods if pod.bound) if waiting else Counter()
        if any(each.meta.name in waiting and placed[each.meta.name] < minimum_of(each) for each in groups):
            return False
    return True


def grows_by_itself(plan: GangPlan | None) -> bool:
    """Whether it is in order for some of its pods not to exist while others run."""
    shape = plan.subject if plan else None
    return isinstance(shape, JobShape) and (shape.scalable or any(role.waits for role in shape.roles))


def is_service(family: Family) -> bool:
    """Whether it runs until someone deletes it."""
    kind = family.head.meta.kind
    if not family.is_job:
        return any(pod.always_restarts for pod in family.pods)
    if kind.contents and not kind.is_service:
        return bool(family.parts) and all(each.meta.kind.is_service for each in family.parts)
    return kind.is_service


def needs_all_at_once(family: Family, plan: GangPlan | None, count: Headcount) -> bool:
    """Whether those of its pods that have nodes do no work, and so don't end, until the others have too."""
    if plan is None or plan.ranks or any(pod.meta.is_active for pod in family.placeholders):
        return True
    # A queue counts a job's pods together. Once one has succeeded by itself, they evidently take turns.
    is_gang = any(
        gang.needs > 1 and not (gang.origin is Origin.ADMISSION and count.done) for gang in plan.gangs
    )
    return is_gang and not meets_its_minimum(family, plan, count)


def awaits_its_first_worker(family: Family) -> bool:
    """Whether all that has a node is a pod that made the others, as a Spark driver does."""
    makers = {
        pod.meta.owner.name for pod in family.unplaced if pod.meta.owner and pod.meta.owner.kind_name == "Pod"
    }
    return bool(makers) and all(pod.meta.name in makers for pod in family.active if pod.bound)


def has_deadline(family: Family) -> bool:
    return any(each.status.has_deadline for each in (family.head, *family.parts, *family.groups))
