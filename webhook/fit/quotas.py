"""Which of a job's pods a ResourceQuota is sure to count, and whether they fit it."""

from collections.abc import Sequence

from msgspec import Struct

from webhook.fit.amounts import AmountVerdict, empty_stock, fit_amount
from webhook.model.cluster import Quota
from webhook.model.pod_admission import LIMIT_RANGE
from webhook.model.quantity import Resources
from webhook.model.shape import JobShape, Role
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Basis
from webhook.plan.gang_plan import Form, GangPlan


def knows_limit_ranges(plan: GangPlan) -> bool:
    """Whether what the pods leave blank is known to stay blank."""
    context = plan.context
    return context.limits().understood and context.lookups.knows_all(LIMIT_RANGE, plan.meta.namespace)


def _classes(plan: GangPlan, role: Role) -> tuple[list[str | None], Basis]:
    """Every PriorityClass that the role's pods may end up with. Empty if that can't be told."""
    own, job = role.template.priority_class, plan.subject
    if own and not own.injected:
        return [own.value], CERTAIN
    if plan.form is Form.GROUP or not isinstance(job, JobShape):
        return [], CERTAIN
    if plan.job_class and job.group and job.group.passes_class:
        return [plan.job_class.value], job.group.passes_class
    if plan.default_priority() is None:
        return [], CERTAIN
    # A pod goes without the class that we would give it, if a quota has no room for it there.
    given: list[str | None] = [own.value] if own else []
    if default := plan.default_class():
        return [default.meta.name, *given], Basis((default.meta.key,))
    return [None, *given], CERTAIN


def counted_by(plan: GangPlan, quota: Quota, role: Role) -> Basis | None:
    """None unless the role's pods fall within all of the quota's scopes."""
    if not quota.scopes:
        return CERTAIN
    size, scopes = role.template.size, {scope.key for scope in quota.scopes}
    if "BestEffort" in scopes and size.best_effort and not knows_limit_ranges(plan):
        return None
    classes, basis = _classes(plan, role) if "PriorityClass" in scopes else ([None], CERTAIN)
    return basis if classes and all(quota.covers(size, name, if_unread=False) for name in classes) else None


class QuotaDemand(Struct, frozen=True, gc=False):
    """Pods that exist at one time, as one ResourceQuota counts them."""

    quota: Quota
    counted: tuple[tuple[Role, int, Basis], ...]
    """Each role in its scopes, with the number of its pods and how sure it is that they count."""

    @property
    def pods(self) -> int:
        return sum(pods for _, pods, _ in self.counted)

    def charge(self, key: str) -> int:
        return sum(role.template.size.charge(key) * pods for role, pods, _ in self.counted)


def charged_to(quota: Quota, pod: Template) -> Resources:
    """What one pod counts against each entry, with the class that it has."""
    is_covered = quota.covers(pod.size, pod.priority_class.value if pod.priority_class else None)
    return {key: pod.size.charge(key) if is_covered else 0 for key in quota.hard}


def waves_of(plan: GangPlan) -> list[list[Role]]:
    """Pods that wait for others may be created only once those have finished, so they count by themselves."""
    roles = [each.role for each in plan.pods]
    return [[role for role in roles if not role.waits], *([role] for role in roles if role.waits)]


def demand_on(plan: GangPlan, quota: Quota, wave: Sequence[Role]) -> QuotaDemand:
    copies = (plan.subject.copies or 0) if isinstance(plan.subject, JobShape) else 0
    counted = (
        (role, role.count * copies, scope)
        for role in wave
        if role.count and copies and (scope := counted_by(plan, quota, role))
    )
    return QuotaDemand(quota, tuple(counted))


def fit_quota(demand: QuotaDemand, key: str) -> AmountVerdict:
    """Under one entry of the quota, with nothing else in the namespace."""
    return fit_amount(demand.charge(key), empty_stock(key, demand.quota.hard[key]))
