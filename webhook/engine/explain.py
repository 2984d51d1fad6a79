"""Says what a job will become: its group, and the priority of each role's pods."""

from msgspec import Struct

from webhook.context.demand import demands
from webhook.context.priority import default_class, find_class, inherited_class, injected_class
from webhook.context.queues import queues
from webhook.context.subject import Subject
from webhook.engine.decide import NO_ANSWERS, read_gang, subject_of
from webhook.engine.decision import Request
from webhook.model.cluster import PRIORITY_CLASS
from webhook.model.gang import Job
from webhook.model.policy import Policy, Stage
from webhook.model.quantity import Resources, format_quantity, total
from webhook.model.record import ClassRef
from webhook.model.role import Role
from webhook.model.view import View


class GroupPlan(Struct, frozen=True):
    minimum: int | None
    resources: dict[str, str]
    priority_class: str
    queue: str


class RolePlan(Struct, frozen=True):
    name: str
    pods: int | None
    priority_class: str
    priority: int | None
    source: str


class Explanation(Struct, frozen=True):
    scheduler: str
    group: GroupPlan | None
    roles: list[RolePlan]


def explain(request: Request, view: View, policy: Policy) -> Explanation | None:
    gang = read_gang(request)
    if not isinstance(gang, Job):
        return None
    subject = subject_of(request, gang, view, policy, NO_ANSWERS)
    admitter = next((queue.scheduler for queue in gang.queues if queue.scheduler.admits), None)
    scheduler = subject.scheduler or admitter
    return Explanation(
        scheduler.name if scheduler else "",
        _placed_group(subject) or _admitted_group(subject),
        [_role_plan(subject, role) for role in subject.gang.roles],
    )


def _plan(minimum: int | None, resources: Resources, named: ClassRef | None, queue: str) -> GroupPlan:
    shown = {name: format_quantity(name, amount) for name, amount in sorted(resources.items()) if amount}
    return GroupPlan(minimum, shown, named.name if named else "", queue)


def _placed_group(subject: Subject) -> GroupPlan | None:
    demand = next(iter(demands(subject)), None)
    if demand is None or demand.job is None:
        return None
    job, group = demand.job, demand.joined
    declared = group.min_resources if group else demand.declared
    requested = {name for role in demand.roles for name in role.template.size.requests}
    resources = (
        declared.value if declared else demand.reserves or {name: demand.least(name) for name in requested}
    )
    named = group.priority_class if group else job.group_class
    queue = next((each.name for each in queues(subject) if each.scheduler is demand.scheduler), "")
    return _plan(demand.count, resources, named if demand.scheduler.groups_have_class else None, queue)


def _admitted_group(subject: Subject) -> GroupPlan | None:
    job = subject.gang
    queue = next((each for each in job.queues if each.scheduler.admits), None)
    if queue is None or not isinstance(job, Job):
        return None
    least = job.least_admitted()
    resources = total((role.template.size.requests, pods) for role, pods in least)
    return _plan(
        sum(pods for _, pods in least) if job.roles else None, resources, job.kueue_class, queue.name
    )


def _role_plan(subject: Subject, role: Role) -> RolePlan:
    name, template = role.name or "pods", role.template
    if own := template.priority_class:
        found = find_class(subject, own)
        return RolePlan(name, role.count, own.name, found.value if found else None, "its template")
    injects = subject.terms.stage in (Stage.ENFORCE, Stage.WARN)
    if injects and (injected := injected_class(subject, template)):
        return RolePlan(name, role.count, injected[1].name, injected[0].value, injected[1].source)
    if default := default_class(subject.lookups):
        return RolePlan(name, role.count, default.meta.name, default.value, "the global default")
    if not subject.lookups.knows_all(PRIORITY_CLASS):
        inherited = inherited_class(subject, template) if injects else None
        if inherited:
            return RolePlan(name, role.count, inherited.name, None, inherited.source)
        return RolePlan(name, role.count, "", None, "no class")
    return RolePlan(name, role.count, "", 0, "no class")
