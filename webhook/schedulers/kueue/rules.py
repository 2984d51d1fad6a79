"""The rules that hold for Kueue alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from webhook.fit.devices.served import is_served_otherwise
from webhook.fit.nodes.search import search_of
from webhook.fit.queues import SharedQuota
from webhook.model.finding import Fault, Mode
from webhook.model.group import Group
from webhook.model.quantity import ONE
from webhook.model.queue import Queue
from webhook.model.record import Key
from webhook.model.shape import Pod
from webhook.model.value import CERTAIN, Basis, guess
from webhook.plan.gang import Member
from webhook.plan.gang_plan import EVERY_FORM, Form, GangPlan
from webhook.plan.rule import rule
from webhook.schedulers.kueue import pod_groups
from webhook.schedulers.kueue.charges import charge_basis, charged, must_be_covered
from webhook.schedulers.kueue.flavor_rules import no_matching_flavor, queue_inactive
from webhook.schedulers.kueue.flavors import ruled_out
from webhook.schedulers.kueue.keys import QUEUE_NAME
from webhook.schedulers.kueue.objects import COHORT_KINDS, RESOURCE_FLAVOR, ClusterQueue
from webhook.schedulers.kueue.queues import admission_of
from webhook.schedulers.kueue.unlabelled import queue_label_missing
from webhook.wording import amount_of, did_you_mean, format_quantity, listed, quoted

# Real jobs have roles of a few kinds. Each further one would cost a pass over all of them.
_MAX_FLAVOR_SETS = 16
# As many resources as a message lists.
_MAX_SPELLED = 4
_BY_POD_LIMIT = guess("This assumes Kueue counts pod-level limits, as 0.19 does.")
_NUMBER = re.compile(r"\d+")


@rule(
    "queue-stopped",
    Mode.WARN,
    EVERY_FORM,
    summary="A Kueue queue has a stop policy.",
    reason="Kueue admits nothing until the policy is lifted.",
    example="A Job's LocalQueue has `stopPolicy: Hold`.",
    fix="Wait, use another queue, or have `stopPolicy` set to `None`.",
)
def queue_stopped(plan: GangPlan) -> Iterator[Fault]:
    return plan.queue_faults("queue-stopped")


@rule(
    "queue-namespace-not-selected",
    Mode.DENY,
    EVERY_FORM,
    summary="The ClusterQueue's `namespaceSelector` excludes the namespace. One with no selector excludes "
    "all.",
    reason="Kueue leaves the Workload pending for ever.",
    example="A LocalQueue points at a ClusterQueue for namespaces labelled `team: finance`, from one that "
    "isn't.",
    fix="Use another queue, or have the namespace labelled or the selector widened.",
)
def queue_namespace_not_selected(plan: GangPlan) -> Iterator[Fault]:
    return plan.queue_faults("queue-namespace-not-selected")


def _named(queue: Queue, behind: ClusterQueue) -> str:
    """With its ClusterQueue, where that has another name."""
    name = f"{'queue' if queue.name.written else 'the default queue'} {quoted(queue.name.value)}"
    same = behind.meta.name == queue.name.value
    return name if same else f"{name} (ClusterQueue {quoted(behind.meta.name)})"


def _flavor_ceilings(plan: GangPlan, queue: ClusterQueue, resource: str, read: list[Key]) -> dict[str, int]:
    """By each flavor that has the resource. Empty if one is unknown."""
    ceilings = {}
    for flavor, name in queue.allowances:
        if name == resource:
            tree = SharedQuota(plan.context.lookups, COHORT_KINDS, (flavor, resource))
            if (ceiling := tree.available(queue)) is None:
                return {}
            ceilings[flavor] = ceiling
            read += tree.read
    return ceilings


def _excess(needs: dict[frozenset[str], list[int]], ceilings: dict[str, int]) -> tuple[int, int, int] | None:
    """What is needed, what there is, and in how many flavors. `needs` are by the flavors ruled out."""
    for excluded in (frozenset[str](), *islice(needs, _MAX_FLAVOR_SETS)):
        usable = [ceiling for flavor, ceiling in ceilings.items() if flavor not in excluded]
        amounts = [amount for theirs, each in needs.items() if theirs >= excluded for amount in each]
        # Each role has to fit in one flavor, and different roles may use different flavors.
        pairs = ((sum(amounts), sum(usable)), (max(amounts), max(usable))) if usable and amounts else ()
        for needed, available in pairs:
            if needed > available:
                return needed, available, len(usable)
    return None


def _counting_basis(members: Iterable[Member], resource: str, plan: GangPlan) -> Basis:
    if resource == "pods":
        return CERTAIN
    levels = filter(None, (member.role.template.size.pieces.pod_level for member in members))
    by_limit = _BY_POD_LIMIT if any(resource in level.implied for level in levels) else CERTAIN
    return by_limit + charge_basis(resource, plan.context)


# This rule and the next only warn, since Kueue reads its configuration only as it starts.
@rule(
    "workload-exceeds-quota",
    Mode.WARN,
    EVERY_FORM,
    summary="The least that Kueue would admit is above all that the ClusterQueue could have, borrowing "
    "included, in the flavors that the pods can use. Of a group of plain pods, those that exist count.",
    reason="The Workload stays pending even when the queue and its cohort are idle.",
    example="A Job needs 8 CPUs, in a ClusterQueue with a quota of 2 and a `borrowingLimit` of 1.",
    fix="Ask for fewer or smaller pods, or use a larger queue.",
)
def workload_exceeds_quota(plan: GangPlan) -> Iterator[Fault]:
    for gang, queue, behind, basis in admission_of(plan):
        members = (*gang.members, *pod_groups.waiting_members(plan.subject, plan.context))
        excluded = [ruled_out(member.role.template, behind, plan.context) for member in members]
        charges = [charged(member.role.template, plan.context) for member in members]
        for resource, own_quota in behind.covered.items():
            needs: dict[frozenset[str], list[int]] = {}
            for member, charge, flavors in zip(members, charges, excluded, strict=True):
                each = ONE if resource == "pods" else charge.get(resource, 0)
                if each:
                    needs.setdefault(flavors, []).append(member.floor * each)
            # What fits the queue's own quota needs no walk through its cohort.
            if not any(needs) and sum(map(sum, needs.values())) <= own_quota:
                continue
            read: list[Key] = [(RESOURCE_FLAVOR, "", name) for name in sorted(frozenset().union(*needs))]
            ceilings = _flavor_ceilings(plan, behind, resource, read)
            if excess := _excess(needs, ceilings):
                needed, available, flavors_used = excess
                where = " in usable flavors" if flavors_used < len(ceilings) else ""
                yield Fault(
                    queue.name.field,
                    f"{plan.this} needs {amount_of(resource, needed)}, and {_named(queue, behind)} can give "
                    f"at most {format_quantity(resource, available)}{where}.",
                    "Ask for fewer or smaller pods, or use a larger queue.",
                    f"{queue.name.value}/{resource}",
                    basis + Basis(tuple(read)) + _counting_basis(members, resource, plan),
                )


def _right_spelling(resource: str, covered: Iterable[str], plan: GangPlan) -> str:
    """A sentence, or nothing if the name may be a real one."""
    search = search_of(plan.context)
    if is_served_otherwise(resource) or (search and resource in search.node_index.advertised):
        return ""
    # Names that differ only in a number, such as two MIG profiles, are different devices.
    others = (name for name in covered if _NUMBER.split(name) != _NUMBER.split(resource))
    return did_you_mean(resource, others, 0.75).strip()


@rule(
    "resource-not-covered",
    Mode.WARN,
    EVERY_FORM,
    summary="The ClusterQueue doesn't cover a requested resource that Kueue is configured to count.",
    reason="Kueue leaves the Workload pending.",
    example="A Job requests memory, in a ClusterQueue that covers only `cpu`.",
    fix="Remove the request, or have the resource added to the ClusterQueue's `coveredResources`.",
)
def resource_not_covered(plan: GangPlan) -> Iterator[Fault]:
    for gang, queue, behind, basis in admission_of(plan) if must_be_covered(plan.context) else ():
        missing = {
            resource
            for member in gang.members
            for resource, amount in charged(member.role.template, plan.context).items()
            if amount and member.role.count != 0 and resource not in behind.covered
        }
        if missing:
            hints = (_right_spelling(name, behind.covered, plan) for name in sorted(missing)[:_MAX_SPELLED])
            yield Fault(
                queue.name.field,
                f"{plan.this} requests {listed(sorted(missing))}, "
                f"which {_named(queue, behind)} has no quota for.",
                next(filter(None, hints), "Have it added to coveredResources, or use another queue."),
                f"{queue.name.value}/{sorted(missing)}",
                sum((charge_basis(name, plan.context) for name in sorted(missing)[:_MAX_SPELLED]), basis),
            )


@rule(
    "workload-priority-value",
    Mode.WARN,
    (Form.GROUP,),
    summary="A new Workload's number differs from its class's. Later edits of `spec.priority` are fine.",
    reason="Kueue orders Workloads by the number alone.",
    example="A Workload names WorkloadPriorityClass `urgent` (9000) and has `priority: 1`.",
    fix="Set `spec.priority` to the class's value.",
)
def workload_priority_value(plan: GangPlan) -> Iterator[Fault]:
    number = plan.subject.priority if isinstance(plan.subject, Group) and plan.creating else None
    named = plan.find_class(plan.gangs[0].priority_class) if number else None
    if number and named and named.value != number.value:
        yield Fault(
            number.field,
            f"The priority is {number.value}, but {named.meta.kind.name} {quoted(named.meta.name)} is "
            f"{named.value}, and Kueue goes by the number.",
            f"Set it to {named.value}.",
            basis=Basis((named.meta.key,)),
        )


def _queueing_priority(plan: GangPlan) -> int | None:
    if isinstance(plan.subject, Group):
        return plan.subject.priority.value if plan.subject.priority else None
    named = plan.find_class(plan.gangs[0].priority_class)
    return named.value if named else None


@rule(
    "priority-inversion",
    Mode.WARN,
    EVERY_FORM,
    summary="Workload priority is positive, while the pods' class is below the cluster's default pod "
    "priority.",
    reason="Kueue admits the job ahead of others, and then any ordinary pod can preempt its pods.",
    example="A Job has WorkloadPriorityClass `urgent` (9000), and its template has class `scavenger` (-10).",
    fix="Give the pods a higher class. An admin can map one with `gangkeeper.io/pod-priority-class` on the "
    "WorkloadPriorityClass.",
)
def priority_inversion(plan: GangPlan) -> Iterator[Fault]:
    queueing = _queueing_priority(plan)
    if queueing is None or queueing <= 0 or plan.runs_elsewhere:
        return
    default = plan.default_class()
    ordinary = default.value if default else 0
    for role in (member.role for member in plan.gangs[0].members):
        named = role.template.priority_class
        if named and (found := plan.find_class(named)) and found.value < ordinary:
            yield Fault(
                named.field,
                f"Some pods have class {quoted(named.value)} ({found.value}), so although the job "
                f"queues at {queueing}, any ordinary pod ({ordinary}) can preempt them.",
                f"Use a class of {ordinary} or more.",
                role.name,
                Basis((found.meta.key,)),
            )


@rule(
    "pod-group-inconsistent",
    Mode.DENY,
    (Form.POD,),
    summary="Members of a Kueue pod group disagree on the total count or the queue. Failed pods don't count.",
    reason="Kueue then makes no Workload for the group, and says nothing.",
    example='One pod has `pod-group-total-count: "2"`, and the next in its group has `"3"`.',
    fix="Give every member the same count and queue.",
)
def pod_group_inconsistent(plan: GangPlan) -> Iterator[Fault]:
    pod = plan.subject
    total = pod_groups.total_count(pod) if isinstance(pod, Pod) else None
    if not isinstance(pod, Pod) or total is None:
        return
    # The members that were admitted agree with each other, so one of them speaks for all.
    members = pod_groups.other_members(pod, plan.context)
    other = next(
        (each for each in members if not each.meta.terminating and each.meta.phase != "Failed"), None
    )
    if other is None:
        return
    compared = (
        ("count", total, pod_groups.total_count(other)),
        ("queue", pod.marks.get(QUEUE_NAME), other.marks.get(QUEUE_NAME)),
    )
    for what, own, theirs in compared:
        if own and theirs and None not in (own.value, theirs.value) and own.value != theirs.value:
            shown = [quoted(each) if isinstance(each, str) else each for each in (own.value, theirs.value)]
            yield Fault(
                own.field,
                f"This pod's {what} is {shown[0]}, but pod {quoted(other.meta.name)} of the same group "
                f"has {shown[1]}, so Kueue would never admit it.",
                f"Give every member the same {what}.",
                what,
                Basis((other.meta.key,)),
            )


RULES = (
    queue_stopped,
    queue_namespace_not_selected,
    queue_inactive,
    queue_label_missing,
    no_matching_flavor,
    workload_exceeds_quota,
    resource_not_covered,
    workload_priority_value,
    priority_inversion,
    pod_group_inconsistent,
)
