"""Says what a job will become: its group, and the priority of each role's pods."""

from msgspec import Struct
from msgspec.structs import replace

from webhook.admission.decide import NO_ANSWERS, context_of, read_subject
from webhook.admission.decision import Request
from webhook.admission.discovery import as_discovered
from webhook.admission.inject import Judged, for_pods
from webhook.fit.devices.claims import ClaimSpec
from webhook.fit.devices.resolving import devices_by_class, shared_by_class, spec_of, title_of
from webhook.model.claims import ClaimRef
from webhook.model.group import Group
from webhook.model.quantity import ONE, total
from webhook.model.shape import JobShape
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Origin
from webhook.plan.gang_plan import Form, GangPlan, Pods
from webhook.plan.planner import make_plan
from webhook.plan.policy import Policy, Stage
from webhook.plan.scheduler import Admitter, Placer, Scheduler
from webhook.store.view import View
from webhook.wording import format_quantity


class GroupPlan(Struct, frozen=True, omit_defaults=True):
    minimum: int | None
    resources: dict[str, str]
    priority_class: str
    queue: str
    devices: dict[str, int] = {}
    """By their class: the fewest that its minimum claims, leaving out requests with alternatives."""


class RolePlan(Struct, frozen=True, omit_defaults=True):
    name: str
    pods: int | None
    priority_class: str
    priority: int | None
    source: str
    devices: tuple[str, ...] = ()
    """What each claim of one pod asks for."""


class Explanation(Struct, frozen=True):
    scheduler: str
    group: GroupPlan | None
    roles: list[RolePlan]


def explain(request: Request, view: View, policy: Policy) -> Explanation | None:
    subject = read_subject(request, policy.catalog)
    if subject is None or subject.meta.too_large:
        return None
    as_written = make_plan(subject, context_of(subject, request, view, policy, NO_ANSWERS))
    if as_written.form is not Form.JOB:
        return None
    as_written = (isinstance(subject, JobShape) and as_discovered(subject, as_written)) or as_written
    is_injected = as_written.terms.stage in (Stage.ENFORCE, Stage.WARN)
    plan = for_pods(Judged(as_written)).result.plan if is_injected else as_written
    jobs = [part.plan for part in as_written.parts] or [as_written]
    sources = [pods for job in jobs for pods in _before_class(job).pods]
    gang = _main_gang(plan)
    scheduler: Scheduler | None = next((pods.scheduler for pods in plan.pods if pods.scheduler), None)
    if gang and not (scheduler and isinstance(gang.scheduler, Admitter)):
        scheduler = gang.scheduler
    return Explanation(
        scheduler.name if scheduler else "",
        _group_plan(gang, plan.context) if gang else None,
        [
            replace(_role_plan(plan, pods, source), devices=_claims_of(pods, plan.context))
            for pods, source in zip(plan.pods, sources, strict=True)
        ],
    )


def _before_class(job: GangPlan) -> GangPlan:
    """The plan before the last injection, which still says where each injected class comes from."""
    return [job, *(step.after.plan for step in for_pods(Judged(job)).steps)][-2:][0]


def _main_gang(plan: GangPlan) -> Gang | None:
    """The gang that holds the job's pods if there is only one, or else the one that a queue admits."""
    placed = [gang for gang in plan.gangs if gang.minimum and gang.origin is not Origin.ADMISSION]
    if len(placed) == 1:
        return placed[0]
    # A group that the job shares with others, or can't fill, still has a minimum.
    for gang in () if placed else plan.gangs:
        group = gang.group.record if gang.group else None
        gets_pods = any(pods.scheduler is gang.scheduler for pods in plan.pods) or (
            isinstance(gang.scheduler, Placer) and not gang.scheduler.places_pods
        )
        if isinstance(group, Group) and gets_pods:
            return replace(gang, minimum=group.minimum)
    return next((gang for gang in plan.gangs if gang.origin is Origin.ADMISSION and gang.queue), None)


def _claim_in_words(ref: ClaimRef, context: Context) -> str:
    spec = spec_of(ref, context.meta.namespace, context.lookups)
    requests = (
        " or ".join(f"{each.count or 'all'} {each.device_class}" for each in request.choices)
        for request in (spec.requests if isinstance(spec, ClaimSpec) else ())
    )
    asked = " and ".join(requests) or ("none" if isinstance(spec, ClaimSpec) else "unknown")
    return f"{asked} {'shared through' if ref.is_shared else 'from'} {title_of(ref)}"


def _claims_of(pods: Pods, context: Context) -> tuple[str, ...]:
    return tuple([_claim_in_words(ref, context) for ref in pods.role.template.needs.claims])


def _devices_of(gang: Gang, context: Context) -> dict[str, int]:
    """A claim that pods share counts once."""
    claims = [member.role.template.needs.claims for member in gang.members]
    own = [devices_by_class(each, context, all_counts_as=1) for each in claims]
    names = {name for each in own for name in each}
    least = {name: gang.cheapest([each.get(name, 0) for each in own]) for name in names}
    shared = shared_by_class((ref for each in claims for ref in each), context)
    return {
        name: amount // ONE for name, amount in sorted(total([(least, 1), (shared, 1)]).items()) if amount
    }


def _group_plan(gang: Gang, context: Context) -> GroupPlan:
    sized = [(member.role.template.size.requests, member.most or 0) for member in gang.members]
    reserved = gang.reserved or getattr(gang.group and gang.group.record, "reserved", None)
    if reserved:
        resources = reserved.value
    elif gang.most == gang.needs:
        resources = total(sized)
    else:
        resources = {name: gang.least(name) for name in {name for requests, _ in sized for name in requests}}
    return GroupPlan(
        gang.minimum.value if gang.minimum else None,
        {name: format_quantity(name, amount) for name, amount in sorted(resources.items()) if amount},
        gang.priority_class.value if gang.priority_class else "",
        gang.queue.name.value if gang.queue else "",
        _devices_of(gang, context),
    )


def _role_plan(plan: GangPlan, pods: Pods, before: Pods) -> RolePlan:
    name, count = pods.role.name or "pods", pods.role.count
    if named := pods.priority_class:
        found = plan.find_class(named)
        source = (
            before.inherited_class.source if named.injected and before.inherited_class else "its template"
        )
        return RolePlan(name, count, named.value, found.value if found else None, source)
    if default := plan.default_class():
        return RolePlan(name, count, default.meta.name, default.value, "the global default")
    return RolePlan(name, count, "", plan.default_priority(), "no class")
