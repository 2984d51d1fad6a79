"""Rules on whether a queue takes the work."""

from collections.abc import Iterator, Sequence

from webhook.context.membership import in_force
from webhook.context.queues import (
    cluster_queues,
    first_child,
    may_be_redirected,
    named_queues,
    naming,
    resolved_queues,
)
from webhook.context.subject import Subject, owning_job, owning_jobs
from webhook.model.cluster import NAMESPACE_NAME_LABEL
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Group, Job, Pod
from webhook.model.queue import CappedQueue, ClusterQueue, LocalQueue
from webhook.model.record import QueueRef
from webhook.model.selector import EVERYTHING
from webhook.model.view import Gap
from webhook.model.wording import quoted
from webhook.rules.rule import EVERY_FORM, UNDER_A_GANG_SCHEDULER, UNDER_KUEUE, rule


def _fault(ref: QueueRef, problem: str, fatal: bool = True) -> Fault:
    return Fault(
        ref.field, f"{naming(ref)}, {problem}", f"{ref.scheduler.name}/{ref.name}", fatal and ref.binding
    )


@rule(
    "queue-not-found",
    Mode.DENY,
    EVERY_FORM,
    summary="There is no such Volcano Queue, LocalQueue, or ClusterQueue behind the LocalQueue.",
    reason="The job would wait, with nothing to say why, until the queue appears.",
    example="A PodGroup has `queue: smal`.",
    fix="Correct the name, or create the queue before what uses it. Where they can't be applied in order, "
    "set this rule to `warn`.",
)
def queue_not_found(subject: Subject) -> Iterator[Fault]:
    lookups = subject.lookups
    for ref, queue in resolved_queues(subject):
        if queue is Gap.ABSENT and (kind := ref.scheduler.queue_kind):
            where = " in this namespace" if kind.namespaced else ""
            hint = lookups.suggestion(subject.key(kind, ref.name))
            problem = (
                f"but there is no such {kind.display}{where}.{hint} Correct the name, or create the queue "
                "first."
            )
            yield _fault(ref, problem)
        elif isinstance(queue, LocalQueue) and lookups.get(queue.cluster_queue) is Gap.ABSENT:
            missing, hint = quoted(queue.cluster_queue[2]), lookups.suggestion(queue.cluster_queue)
            yield _fault(
                ref,
                f"whose ClusterQueue {missing} doesn't exist.{hint} Create it first, or use another queue.",
            )


@rule(
    "queue-closed",
    Mode.DENY,
    UNDER_A_GANG_SCHEDULER,
    summary="The Volcano Queue is Closed or Closing. A queue with no state yet is open.",
    reason="Volcano allocates nothing in such a queue.",
    example="A pod names queue `retired`, whose `status.state` is `Closed`.",
    fix="Use an open queue, or have this one opened.",
)
def queue_closed(subject: Subject) -> Iterator[Fault]:
    for ref, queue in resolved_queues(subject):
        if isinstance(queue, CappedQueue) and queue.closed:
            yield _fault(ref, f"but that queue is {queue.state} and starts nothing. Use an open queue.")


@rule(
    "queue-not-leaf",
    Mode.DENY,
    UNDER_A_GANG_SCHEDULER,
    summary="The Volcano Queue has children. Only a warning where hierarchical capacity is off.",
    reason="Only leaf queues take work, and one group in a parent queue can stop allocation in all queues.",
    example="A PodGroup names queue `division`, which is the parent of `squad`.",
    fix="Use one of its children.",
)
def queue_not_leaf(subject: Subject) -> Iterator[Fault]:
    for ref, queue in resolved_queues(subject):
        if isinstance(queue, CappedQueue) and (child := first_child(subject, queue)):
            config = subject.config(ref.scheduler)
            problem = f"but only leaf queues take work. Use one below it, such as {quoted(child.meta.name)}."
            yield _fault(ref, problem, fatal=config is None or config.hierarchical)


@rule(
    "queue-stopped",
    Mode.WARN,
    UNDER_KUEUE,
    summary="A Kueue queue has a stop policy.",
    reason="Kueue admits nothing until the policy is lifted.",
    example="A Job's LocalQueue has `stopPolicy: Hold`.",
    fix="Wait, use another queue, or have `stopPolicy` set to `None`.",
)
def queue_stopped(subject: Subject) -> Iterator[Fault]:
    for ref, queue in (*resolved_queues(subject), *cluster_queues(subject)):
        if isinstance(queue, (LocalQueue, ClusterQueue)) and queue.stop_policy:
            yield _fault(
                ref,
                f"but {queue.meta.kind.name} {quoted(queue.meta.name)} has stopPolicy "
                f"{quoted(queue.stop_policy)} and admits nothing. Wait, or use another queue.",
            )


def _differs(own: QueueRef, theirs: Sequence[QueueRef]) -> bool:
    spelled = own.scheduler.queue_spelling
    return bool(theirs) and spelled(own.name) not in [spelled(other.name) for other in theirs]


def _mismatch(own: QueueRef, theirs: QueueRef, holder: str, alternative: str) -> Fault:
    problem = f"but {holder} is in queue {quoted(theirs.name)}. Set it to that, or {alternative}."
    return Fault(own.field, f"{naming(own)}, {problem}", about=f"{own.scheduler.name}/{own.name}")


def _differs_from_jobs(subject: Subject, own: QueueRef, jobs: list[Job]) -> Iterator[Fault]:
    for job in jobs:
        if theirs := named_queues(job, own.scheduler):
            if _differs(own, theirs) and not may_be_redirected(subject, theirs[0]):
                holder = f"its {job.meta.kind.display} {quoted(job.meta.name)}"
                yield _mismatch(own, theirs[0], holder, "change the job's queue")
            return


@rule(
    "queue-mismatch",
    Mode.DENY,
    EVERY_FORM,
    summary="A group, Workload or pod names another queue than its owning job does; or a job or pod, than "
    "the ownerless group that it joins.",
    reason="Only the group's or Workload's queue counts, so the work is charged where its author didn't "
    "mean.",
    example="An MPIJob names queue `small`, and its PodGroup is in `default`.",
    fix="Name the same queue in both.",
)
def queue_mismatch(subject: Subject) -> Iterator[Fault]:
    gang = subject.gang
    if isinstance(gang, Group):
        if gang.queues and not gang.automatic and (job := owning_job(subject)):
            yield from _differs_from_jobs(subject, gang.queues[0], [job])
        return
    if isinstance(gang, Pod):
        for own in gang.queues:
            if own.scheduler.admits or own.scheduler is subject.scheduler:
                yield from _differs_from_jobs(subject, own, owning_jobs(subject))
    for membership, group in in_force(subject):
        for role in membership.roles if group.meta.owner is None else ():
            scheduler = membership.ref.scheduler
            named = role.template.marks.queue(scheduler) or gang.queue(scheduler)
            if named and _differs(named, group.queues):
                yield _mismatch(named, group.queues[0], f"its group {quoted(group.meta.name)}", "remove it")


@rule(
    "queue-namespace-not-selected",
    Mode.DENY,
    UNDER_KUEUE,
    summary="The ClusterQueue's `namespaceSelector` excludes the namespace. One with no selector excludes "
    "all.",
    reason="Kueue leaves the Workload pending for ever.",
    example="A LocalQueue points at a ClusterQueue for namespaces labelled `team: finance`, from one that "
    "isn't.",
    fix="Use another queue, or have the namespace labelled or the selector widened.",
)
def queue_namespace_not_selected(subject: Subject) -> Iterator[Fault]:
    for ref, queue in cluster_queues(subject):
        selector, name = queue.namespace_selector, subject.meta.namespace
        if selector == EVERYTHING:
            continue
        if selector is None:
            reason = (
                "has no namespaceSelector, which excludes every namespace. Use another queue, or set it to "
                "{}."
            )
        else:
            labels = {NAMESPACE_NAME_LABEL: name}
            if selector.label_keys() - labels.keys():
                namespace = subject.namespace()
                if namespace is None:
                    continue
                labels = namespace.labels
            if selector.matches(labels):
                continue
            reason = (
                f"excludes namespace {quoted(name)} by its namespaceSelector. Use another queue, or relabel "
                "the namespace."
            )
        yield _fault(ref, f"whose ClusterQueue {quoted(queue.meta.name)} {reason}")
