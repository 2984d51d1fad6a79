"""The class that a pod with none inherits, and what would keep it from the pod."""

from msgspec import Struct

from webhook.context.lookups import Lookups
from webhook.context.membership import groups_of, may_honour
from webhook.context.subject import Subject, described, owning_jobs
from webhook.model.cluster import GLOBAL_DEFAULT_TAG, PRIORITY_CLASS, RESOURCE_QUOTA, PriorityClass, Quota
from webhook.model.gang import Group, Job, Pod
from webhook.model.record import ClassRef
from webhook.model.role import Template
from webhook.model.size import Size
from webhook.model.wording import quoted


class Inherited(Struct, frozen=True, gc=False):
    name: str
    source: str
    field: str
    """The subject's own field that leads to it, if one does."""


def find_class(subject: Subject, ref: ClassRef | None) -> PriorityClass | None:
    return subject.lookups.find((ref.kind, "", ref.name), PriorityClass) if ref else None


def default_class(lookups: Lookups) -> PriorityClass | None:
    defaults = lookups.each(PRIORITY_CLASS, "", PriorityClass, GLOBAL_DEFAULT_TAG)
    return min(defaults, key=lambda each: each.value, default=None)


def default_priority(subject: Subject) -> int:
    default = default_class(subject.lookups)
    return default.value if default else 0


def own_class(subject: Subject, template: Template) -> ClassRef | None:
    """The template's class, unless it is a global default that the API server filled in."""
    ref, gang = template.priority_class, subject.gang
    if ref is None or not isinstance(gang, Pod) or gang.class_is_authored:
        return ref
    named = find_class(subject, ref)
    return None if named and named.global_default else ref


def lends_class(subject: Subject, group: Group) -> bool:
    """False where the group has its class only because one pod, or one role's template, names it."""
    if group.priority_class is None or group.automatic or group.of_leader:
        return False
    ref = group.meta.owner
    if ref is None or ref.kind is None:
        return True
    job, name = subject.lookups.owner(group.meta), group.priority_class.name
    if not isinstance(job, Job) or not job.roles:
        return not ref.kind.borrows_role_class
    if job.priority_class and job.priority_class.name == name:
        return True
    return not any(
        role.template.priority_class and role.template.priority_class.name == name for role in job.roles
    )


def _from_originator(subject: Subject) -> Inherited | None:
    """YuniKorn 1.2 gives a placeholder its originator's owners, and later releases the originator."""
    owner = subject.lookups.owner(subject.meta)
    if not isinstance(owner, Pod | Job):
        return None
    names = {
        role.template.priority_class.name if role.template.priority_class else "" for role in owner.roles
    }
    name = names.pop() if len(names) == 1 else ""
    return Inherited(name, described(owner), "") if name else None


def _from_jobs(subject: Subject) -> Inherited | None:
    gang, jobs = subject.gang, owning_jobs(subject)
    holders = [gang, *jobs]
    for holder in holders:
        if isinstance(holder, Job) and (ref := holder.priority_class):
            return Inherited(ref.name, described(holder), ref.field if holder is gang else "")
    for holder in holders:
        if ref := holder.workload_class:
            mapped = find_class(subject, ref)
            if mapped is None or not mapped.pod_class:
                return None
            return Inherited(mapped.pod_class, described(mapped), ref.field if holder is gang else "")
    return None


def inherited_class(subject: Subject, template: Template) -> Inherited | None:
    gang = subject.gang
    if isinstance(gang, Pod) and gang.placeholder and (inherited := _from_originator(subject)):
        return inherited
    for ref in groups_of(subject, template):
        if ref.scheduler.groups_have_class and may_honour(subject, template, ref.scheduler):
            group = subject.lookups.group(ref, subject.meta.namespace)
            native = not ref.scheduler.places_pods
            if isinstance(group, Group) and group.priority_class and (native or lends_class(subject, group)):
                return Inherited(group.priority_class.name, described(group), ref.field)
            # A native group fails if its pods' priority differs from its own.
            if native:
                return None
    if isinstance(gang, Job) and gang.scheduler and not gang.scheduler.places_pods:
        return None
    return _from_jobs(subject)


def is_allowed(subject: Subject, named: str) -> bool:
    allowed = subject.terms.allowed_priority_classes
    return allowed is None or named in allowed


def _applies(quota: Quota, size: Size, class_name: str | None) -> bool:
    best_effort = not (size.requests.get("cpu") or size.requests.get("memory"))
    holds = {
        "Terminating": size.has_deadline,
        "NotTerminating": not size.has_deadline,
        "BestEffort": best_effort,
        "NotBestEffort": not best_effort,
    }
    return all(
        scope.matches(class_name) if scope.key == "PriorityClass" else holds.get(scope.key, True)
        for scope in quota.scopes
    )


def quota_refusal(subject: Subject, name: str, pods: list[tuple[Size, int]]) -> str:
    """Why a quota that these pods come under only through the class would refuse one of them."""
    for quota in subject.lookups.each(RESOURCE_QUOTA, subject.meta.namespace, Quota):
        if not quota.scopes:
            continue
        default = default_class(subject.lookups)
        before = default.meta.name if default else None
        counted = [
            (size, n) for size, n in pods if _applies(quota, size, name) and not _applies(quota, size, before)
        ]
        for key, hard in quota.hard.items():
            if any((key if "." in key else f"requests.{key}") in size.unset for size, _ in counted):
                return f"ResourceQuota {quoted(quota.meta.name)} requires every container to set {key}"
            # Once a job runs, its own pods are among what is used.
            used = quota.used.get(key, 0) if subject.creating or isinstance(subject.gang, Pod) else 0
            charge = sum(size.charge(key) * n for size, n in counted)
            if charge and used + charge > hard:
                return f"ResourceQuota {quoted(quota.meta.name)} has no room left in {key}"
    return ""


def injectable(subject: Subject, inherited: Inherited) -> PriorityClass | None:
    """The class, if it exists and pods in this namespace may be given it. Quotas are a separate matter."""
    if inherited.name.startswith("system-") or not is_allowed(subject, inherited.name):
        return None
    found = subject.lookups.find((PRIORITY_CLASS, "", inherited.name), PriorityClass)
    return None if found is None or found.meta.terminating else found


def injected_class(subject: Subject, template: Template) -> tuple[PriorityClass, Inherited] | None:
    """What the `priority-class` mutation gives one pod of this template."""
    if "priority-class" not in subject.policy.mutations or own_class(subject, template):
        return None
    inherited = inherited_class(subject, template)
    found = injectable(subject, inherited) if inherited else None
    if inherited is None or found is None or quota_refusal(subject, inherited.name, [(template.size, 1)]):
        return None
    return found, inherited


def effective_class(subject: Subject, template: Template) -> tuple[PriorityClass, str] | None:
    """The class that a template's pods end up with, other than by default, and the field behind it."""
    if injected := injected_class(subject, template):
        return injected[0], injected[1].field
    ref = template.priority_class
    found = find_class(subject, ref)
    return (found, ref.field) if ref and found else None
