"""Rules on priority classes."""

from collections.abc import Iterator

from msgspec.structs import replace

from webhook.model.cluster import PRIORITY_CLASS, ClassRef, Quota, is_reserved_class
from webhook.model.finding import Fault, Mode
from webhook.model.size import Size
from webhook.model.value import Basis
from webhook.plan.gang import Gang, Origin
from webhook.plan.gang_plan import EVERY_FORM, Form, GangPlan
from webhook.plan.rule import Nature, rule
from webhook.plan.scheduler import Admitter
from webhook.wording import quoted


def _advice_to_match(ref: ClassRef, advice: str = "") -> str:
    """The fix for a class that should equal `ref`. If that one is reserved, it is the one to change."""
    if ref.kind is PRIORITY_CLASS and is_reserved_class(ref.value):
        return "Give the pods and the group a class that is meant for jobs."
    return advice or f"Set it to {quoted(ref.value)}."


@rule(
    "priority-class-not-found",
    Mode.DENY,
    EVERY_FORM,
    summary="A job, group or Workload names a PriorityClass or WorkloadPriorityClass that doesn't exist.",
    reason="Volcano silently runs such a group at the default priority, Kueue never makes the Workload, "
    "and the API server refuses such pods.",
    example="A PodGroup has `priorityClassName: hihg`.",
    fix="Correct the name, or create the class before what uses it.",
)
def priority_class_not_found(plan: GangPlan) -> Iterator[Fault]:
    for ref in plan.classes:
        if not ref.injected and ref.needed_here and plan.class_is_absent(ref):
            key, other = (ref.kind, "", ref.value), plan.other_kind_of_class(ref)
            problem = f"{plan.this} asks for class {quoted(ref.value)}, but there is no such {ref.kind.name}"
            fix = "Correct the name, or create the class first."
            if other:
                kind, label = other
                problem += f": that is a {kind.name}"
                if label:
                    fix = f"Move it to the label {label.key}."
                elif is_reserved_class(ref.value):
                    fix = f"Name a {ref.kind.name} that exists."
                else:
                    fix = "Move it to the pods' priorityClassName."
            yield Fault(
                ref.field,
                f"{problem}.",
                fix,
                f"{ref.kind.name}/{ref.value}",
                ref.basis + Basis((key,)),
                None if other else key,
            )


def _covers_only_with(name: str, quota: Quota, size: Size, plan: GangPlan) -> bool:
    """Whether it is the class that brings such a pod under the quota."""
    default = plan.default_class()
    return quota.covers(size, name) and not quota.covers(size, default.meta.name if default else None)


def _unsure_heirs(plan: GangPlan, gang: Gang) -> Iterator[Fault]:
    """The quota may be full whenever a pod is made, and a gang evicts its own pods that are below it."""
    if (ref := gang.priority_class) is None:
        return
    for quota in plan.resource_quotas():
        if any(_covers_only_with(ref.value, quota, role.template.size, plan) for role in gang.heirs):
            yield Fault(
                ref.field,
                f"Neither the group nor its pods will get class {quoted(ref.value)}, since "
                f"ResourceQuota {quoted(quota.meta.name)} may refuse it to some of them.",
                "Name the class in the job's pod templates.",
                ref.value,
            )


def _refusal(plan: GangPlan, quota: Quota, name: str, pods: list[tuple[Size, int]]) -> str:
    """Why the quota would refuse one of these pods, if it covers them only once they have the class."""
    counted = [(size, n) for size, n in pods if n and _covers_only_with(name, quota, size, plan)]
    for key, hard in quota.hard.items() if counted else ():
        if any((key if "." in key else f"requests.{key}") in size.unset for size, _ in counted):
            return f"requires every container to set {key}"
        # Once a job runs, its own pods are among what is used.
        used = quota.used.get(key, 0) if plan.creating or plan.form is Form.POD else 0
        charge = sum(size.charge(key) * n for size, n in counted)
        if charge and used + charge > hard:
            return f"has used up its {key}"
    return ""


@rule(
    "priority-class-withheld",
    Mode.WARN,
    EVERY_FORM,
    summary="The job's class won't be given to its pods, because a scoped ResourceQuota would refuse them.",
    reason="A pod at the default priority is better than no pod, but its submitter expects otherwise.",
    example='A job names class `high`, and a quota scoped to `high` has `pods: "0"`.',
    fix="Raise the quota, set the requests and limits that it requires, or use another class.",
    nature=Nature.REFUSAL,
)
def priority_class_withheld(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        if gang.heirs:
            yield from _unsure_heirs(plan, gang)
    heirs = [(each, ref) for each in plan.pods if (ref := each.priority_class) and ref.injected]
    quotas = [quota for quota in plan.resource_quotas() if quota.scopes] if heirs else ()
    if not quotas:
        return
    by_class: dict[str, tuple[ClassRef, list[tuple[Size, int]], dict[int, Gang]]] = {}
    for each, ref in heirs:
        _, sizes, gangs = by_class.setdefault(ref.value, (ref, [], {}))
        sizes.append((each.role.template.size, each.role.count or 0))
        gangs |= {id(gang): gang for gang in each.gangs}
    for ref, sizes, gangs in by_class.values():
        sizes += [extra for gang in gangs.values() for extra in gang.extra_pods]
        for quota in quotas:
            if refusal := _refusal(plan, quota, ref.value, sizes):
                yield Fault(
                    ref.field,
                    f"Some pods won't get class {quoted(ref.value)}, since "
                    f"ResourceQuota {quoted(quota.meta.name)} {refusal}.",
                    "Meet or raise that quota, or use another class.",
                    ref.value,
                )
                break


def _contradicts_job(plan: GangPlan, gang: Gang) -> Iterator[Fault]:
    own, expected, job = gang.priority_class, gang.job_class, gang.job
    if own is None or expected is None or job is None:
        return
    # A job that names only its pods' class says nothing about a WorkloadPriorityClass.
    if own.kind is not PRIORITY_CLASS and expected.kind is PRIORITY_CLASS:
        return
    if (own.kind, own.value) != (expected.kind, expected.value):
        yield Fault(
            own.field,
            f"{plan.this} has class {quoted(own.value)}, but its {job.meta.kind.display} "
            f"{quoted(job.meta.name)} names {expected.kind.name} {quoted(expected.value)}.",
            _advice_to_match(expected, f"Use that, or change the job's {expected.field}."),
            own.value,
            gang.basis,
        )


def _differences(plan: GangPlan, gang: Gang) -> Iterator[tuple[int, Fault]]:
    """By how much each role's priority is above its group's, with a fault whose sentence lacks its end."""
    own, group = gang.group_priority, gang.group
    for member in gang.members if own and group else ():
        ref = member.role.template.priority_class
        found = plan.find_class(ref)
        actual = plan.priority
        if actual is None and found:
            actual = found.value
        # A job's template with no class gets the group's, or else the default, as the group does.
        elif actual is None and not ref and plan.form is not Form.JOB:
            actual = plan.default_priority()
        if own and group and actual is not None and actual != own.value:
            fix = _advice_to_match(gang.priority_class) if gang.priority_class else "Remove it."
            if ref and not is_reserved_class(ref.value) and not gang.needs_equal_priority:
                fix = f"{fix[:-1]}, or create the group with class {quoted(ref.value)}."
            fault = Fault(
                ref.field if ref else "spec.priorityClassName",
                f"A pod has priority {actual}, but group {quoted(group.name.value)} has {own.value}",
                fix,
                ref.value if ref else "",
                gang.basis + own.basis + Basis((found.meta.key,) if found else ()),
            )
            yield actual - own.value, fault


def _differs_from_group(plan: GangPlan, gang: Gang) -> Iterator[Fault]:
    title = gang.scheduler.title
    for above, fault in _differences(plan, gang):
        if gang.needs_equal_priority:
            yield replace(fault, problem=f"{fault.problem}, and {title} fails a group whose pods differ.")
        elif above > 0:
            problem = f"{fault.problem}, and {title} preempts for a gang only at its group's priority."
            yield replace(fault, problem=problem, only_warns=True)


@rule(
    "priority-mismatch",
    Mode.DENY,
    EVERY_FORM,
    summary="A group's or Workload's class contradicts the one that its owning job names. It only warns of "
    "a pod whose priority is above its native group's or, from Kubernetes 1.37, differs from it.",
    reason="The gang would be queued and preempted at a priority that its job didn't ask for, until the "
    "operator reverts the edit. Kubernetes preempts for a gang at its native group's priority.",
    example="An MPIJob names class `high`, and its PodGroup is given `low`.",
    fix="Change the class on the job; its operator passes that on.",
)
def priority_mismatch(plan: GangPlan) -> Iterator[Fault]:
    for gang in plan.gangs:
        if gang.job_class:
            yield from _contradicts_job(plan, gang)
        elif gang.group_priority:
            yield from _differs_from_group(plan, gang)


@rule(
    "pod-priority-below-group",
    Mode.WARN,
    EVERY_FORM,
    summary="A role's own class is lower than its group's. Never compared with a WorkloadPriorityClass.",
    reason="The gang is queued at its group's priority, but those pods are evicted at their own, and the "
    "job can't go on without them.",
    example="An MPIJob names class `high`, and its Worker template names `low`.",
    fix="Remove the role's class, or raise it. If the difference is meant, set the rule to `ignore`.",
)
def pod_priority_below_group(plan: GangPlan) -> Iterator[Fault]:
    is_default_class = plan.form is Form.POD and plan.pods[0].priority_class is None
    for gang in () if is_default_class else plan.gangs:
        if isinstance(gang.scheduler, Admitter) or gang.class_from_pods or gang.needs_equal_priority:
            continue
        if gang.group_priority:
            for fault in (fault for above, fault in _differences(plan, gang) if above < 0):
                yield replace(fault, problem=f"{fault.problem}, so other gangs like this one can evict it.")
            continue
        # Where groups have no class, the job's still says how the gang was meant to rank.
        above = gang.priority_class or (plan.job_class if gang.origin is Origin.OPERATOR else None)
        for role in (member.role for member in gang.members) if above else ():
            ref = role.template.priority_class
            if above is None or ref is None or ref.value == above.value:
                continue
            own, groups = plan.find_class(ref), plan.find_class(above)
            if own and groups and own.value < groups.value:
                on_group = plan.form is Form.GROUP
                # A group's job is another object, so its field is no field of the fault.
                source = f" by the job's {ref.field}" if on_group else ""
                yield Fault(
                    above.field if on_group else ref.field,
                    f"Some pods have class {quoted(ref.value)} ({own.value}){source}, below the "
                    f"gang's {quoted(above.value)} ({groups.value}), so they are evicted first.",
                    _advice_to_match(above),
                    role.name,
                    Basis((*gang.basis.objects, own.meta.key, groups.meta.key)),
                )
