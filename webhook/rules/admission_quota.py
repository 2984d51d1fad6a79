"""Rules on whether Kueue could ever admit a job. Both warn: its configuration can change the sums."""

from collections.abc import Iterator

from webhook.context.queues import cluster_queues, naming
from webhook.context.subject import Subject
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Job
from webhook.model.quantity import ONE, format_quantity
from webhook.model.queue import ClusterQueue
from webhook.model.wording import clipped, listed, quoted
from webhook.rules.cohorts import QuotaTree
from webhook.rules.rule import UNDER_KUEUE, rule


def _ceilings(subject: Subject, queue: ClusterQueue, resource: str) -> list[int] | None:
    """For each flavor that has the resource."""
    ceilings = []
    for flavor, name in queue.allowances:
        if name == resource:
            ceiling = QuotaTree(subject.lookups, queue.sibling_kinds, flavor, resource).ceiling(queue)
            if ceiling is None:
                return None
            ceilings.append(ceiling)
    return ceilings


@rule(
    "workload-exceeds-quota",
    Mode.WARN,
    UNDER_KUEUE,
    summary="The least that Kueue would admit is above all that the ClusterQueue could have, borrowing "
    "included.",
    reason="The Workload stays pending even when the queue and its cohort are idle.",
    example="A Job needs 8 CPUs, in a ClusterQueue with a quota of 2 and a `borrowingLimit` of 1.",
    fix="Ask for fewer or smaller pods, or use a larger queue.",
)
def workload_exceeds_quota(subject: Subject) -> Iterator[Fault]:
    gang = subject.gang
    for ref, queue in cluster_queues(subject):
        if isinstance(gang, Job) and gang.copies == 0:
            return
        least = gang.least_admitted()
        for resource, own_quota in queue.covered.items():
            needs = [
                pods * (ONE if resource == "pods" else role.template.size.requests.get(resource, 0))
                for role, pods in least
            ]
            # What fits the queue's own quota needs no walk through its cohort.
            ceilings = _ceilings(subject, queue, resource) if sum(needs) > own_quota else None
            if not ceilings:
                continue
            # Each role has to fit in one flavor, and different roles may use different flavors.
            for needed, available in ((sum(needs), sum(ceilings)), (max(needs), max(ceilings))):
                if needed > available:
                    yield Fault(
                        ref.field,
                        f"{naming(ref)}, whose ClusterQueue {quoted(queue.meta.name)} can give at most "
                        f"{format_quantity(resource, available)} {clipped(resource)}, but this needs "
                        f"{format_quantity(resource, needed)}. Ask for fewer or smaller pods, or use a "
                        "larger queue.",
                        about=f"{ref.name}/{resource}",
                    )
                    break


@rule(
    "resource-not-covered",
    Mode.WARN,
    UNDER_KUEUE,
    summary="The ClusterQueue doesn't cover a requested resource.",
    reason="Kueue leaves the Workload pending, unless it is configured to ignore that resource.",
    example="A Job requests memory, in a ClusterQueue that covers only `cpu`.",
    fix="Remove the request, or have the resource added to the ClusterQueue's `coveredResources`.",
)
def resource_not_covered(subject: Subject) -> Iterator[Fault]:
    for ref, queue in cluster_queues(subject):
        missing = {
            resource
            for role in subject.gang.roles
            for resource, amount in role.template.size.requests.items()
            if amount and role.count != 0 and resource not in queue.covered
        }
        if missing:
            yield Fault(
                ref.field,
                f"{naming(ref)}, whose ClusterQueue {quoted(queue.meta.name)} doesn't cover "
                f"{listed(sorted(missing))}, which the pods request. Have it added to coveredResources, or "
                "use another queue.",
                about=f"{ref.name}/{sorted(missing)}",
            )
