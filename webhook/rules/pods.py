"""Rules on whether a job's pods can be created, and have their volumes."""

from collections.abc import Iterator

from webhook.fit.quotas import counted_by, knows_limit_ranges
from webhook.model.finding import Fault, Mode
from webhook.model.pod_admission import RUNTIME_CLASS, SERVICE_ACCOUNT
from webhook.model.record import Key, Kind, Record
from webhook.model.shape import JobShape, Role
from webhook.model.template import Template
from webhook.model.value import Basis, Value
from webhook.model.volumes import VOLUME_CLAIM
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import Nature, rule
from webhook.rules.limit_ranges import LimitRanger
from webhook.rules.volumes import unusable_claims
from webhook.store.view import Gap
from webhook.wording import amount_of, format_quantity, quoted

_REFUSED = "so the pods will be refused"


def _roles(plan: GangPlan) -> list[Role]:
    """Those whose pods are yet to be created in this cluster. Roles that share a template count once."""
    job = plan.subject
    if plan.runs_elsewhere or (plan.form is Form.POD and not plan.creating):
        return []
    if not isinstance(job, JobShape) or job.copies == 0:
        return []
    return list({each.role.template.path: each.role for each in plan.pods if each.role.most != 0}.values())


def _field(template: Template, container: str) -> str:
    return template.size_field or f"{template.path}spec.{container or 'containers'}"


def _past_limit_ranges(plan: GangPlan, roles: list[Role]) -> Iterator[Fault]:
    limits = plan.context.limits()
    ranger = LimitRanger(limits)
    for role in roles if limits.ranges else ():
        size = role.template.size
        container, breaches = ranger.breaches(size)
        field = _field(role.template, container)
        for breach in breaches:
            yield Fault(
                field,
                f"{'A container' if container else 'A whole pod'} {breach.has}, but LimitRange "
                f"{quoted(breach.source[2])} {breach.rule}, {_REFUSED}.",
                f"{breach.fix}.",
                f"{role.name}/{breach.resource}",
                size.basis + Basis((breach.source,)),
            )


def _above_own_limits(roles: list[Role]) -> Iterator[Fault]:
    """The API server checks this in the templates of its own kinds, but not in a custom resource."""
    for role in roles:
        size = role.template.size
        for container, each in (size.written or size).pieces.named():
            for resource, limit in each.limits.items():
                if (request := each.requests.get(resource, 0)) > limit:
                    field, shown = _field(role.template, container), format_quantity(resource, request)
                    yield Fault(
                        field,
                        f"A container requests {amount_of(resource, request)}, above its limit of "
                        f"{format_quantity(resource, limit)}, {_REFUSED}.",
                        f"Set the limit to {shown} or more, or request less.",
                        f"{role.name}/{resource}/limit",
                    )


def _without_required_values(plan: GangPlan, roles: list[Role]) -> Iterator[Fault]:
    """A quota on cpu or memory refuses a pod unless each of its containers has that value."""
    lacking = [role for role in roles if role.template.size.unset and role.template.size.pieces.containers]
    for quota in plan.resource_quotas() if lacking else ():
        required = {key if "." in key else f"requests.{key}" for key in quota.hard}
        for role in lacking:
            size = role.template.size
            if required.isdisjoint(size.unset) or not (counted := counted_by(plan, quota, role)):
                continue
            if not knows_limit_ranges(plan):
                return
            container, keys = next(
                (place, keys)
                for place, each in size.pieces.named()
                if (keys := required.intersection(each.unset))
            )
            field, missing = _field(role.template, container), " or ".join(sorted(keys))
            yield Fault(
                field,
                f"A container has no {missing}, which ResourceQuota {quoted(quota.meta.name)} requires, "
                f"{_REFUSED}.",
                f"Set {'them' if len(keys) > 1 else 'it'} in every container.",
                f"{role.name}/{quota.meta.name}",
                counted + size.basis + Basis((quota.meta.key,)),
            )


def _look_up(plan: GangPlan, kind: Kind, name: Value[str]) -> tuple[Key, Record | Gap]:
    key, job = plan.context.key(kind, name.value), plan.subject
    if isinstance(job, JobShape) and (kind, name.value) in job.creates:
        return key, Gap.UNKNOWN
    return key, plan.context.lookups.get(key)


def _missing(name: Value[str], key: Key, outcome: str) -> Fault:
    kind = key[0]
    return Fault(
        name.field,
        f"There is no {kind.name} {quoted(name.value)}, {outcome}.",
        "Correct the name, or create it first.",
        f"{kind.name}/{name.value}",
        name.basis + Basis((key,)),
        key,
    )


@rule(
    "pods-refused",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="The API server will refuse the job's pods: they request more than their own limit, breach "
    "a LimitRange, lack a value that a ResourceQuota requires, or name a ServiceAccount or RuntimeClass that "
    "doesn't exist.",
    reason="The job is stored and then gets no pods. Only its controller sees the refusals, and Volcano "
    "terminates a job after about three minutes of them.",
    example="A container requests 1 CPU, in a namespace whose LimitRange has `max: {cpu: 500m}`.",
    fix="Set requests and limits that the namespace allows, or create the missing object before the job.",
    nature=Nature.FIT,
)
def pods_refused(plan: GangPlan) -> Iterator[Fault]:
    roles = _roles(plan)
    named: dict[tuple[Kind, str], Value[str]] = {}
    for uses in (role.template.uses for role in roles):
        for kind, name in ((SERVICE_ACCOUNT, uses.service_account), (RUNTIME_CLASS, uses.runtime_class)):
            if name:
                named.setdefault((kind, name.value), name)
    for (kind, _), name in named.items():
        key, found = _look_up(plan, kind, name)
        if found is Gap.ABSENT:
            yield _missing(name, key, _REFUSED)
    yield from _above_own_limits(roles)
    yield from _past_limit_ranges(plan, roles)
    yield from _without_required_values(plan, roles)


@rule(
    "volume-not-ready",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="The pods mount a PersistentVolumeClaim that doesn't exist or is being deleted, and that nothing "
    "in the job creates. Or the claim can never get a volume, or is ReadWriteOncePod and several "
    "pods need it.",
    reason="No scheduler places such a pod, and the rest of its gang waits with it.",
    example="A worker's volume has `claimName: dataset`, and the claim is called `datasets`.",
    fix="Correct the name, or create the claim before the job.",
    nature=Nature.FIT,
)
def volume_not_ready(plan: GangPlan) -> Iterator[Fault]:
    roles = _roles(plan)
    claims = {claim.value: claim for role in reversed(roles) for claim in role.template.uses.claims}
    for claim in claims.values():
        key, found = _look_up(plan, VOLUME_CLAIM, claim)
        if found is Gap.ABSENT:
            yield _missing(claim, key, "so the pods can't start")
        # Pods that run already keep their claim for as long as they need it.
        elif isinstance(found, Record) and found.meta.terminating and plan.creating:
            yield Fault(
                claim.field,
                f"Claim {quoted(claim.value)} is being deleted, so the pods can't start.",
                "Use another claim, or create this one again once it has gone.",
                f"{VOLUME_CLAIM.name}/{claim.value}",
                Basis((key,)),
            )
    yield from unusable_claims(plan, roles) if claims else ()
