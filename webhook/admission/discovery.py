"""Judges a job once more, under the flag that its operator's Deployments show.

Any tenant can create such a Deployment. So the plan that denies and injects never sees what is found here,
and what the second plan adds is only ever a warning.
"""

from msgspec.structs import replace

from webhook.admission.inject import Judged, for_pods
from webhook.admission.judge import Faults
from webhook.jobs.apps import DEPLOYMENT, OperatorDeployment
from webhook.model.operator import AS_EACH_JOB_ASKS, NO_GANGS, Operator
from webhook.model.shape import JobShape
from webhook.model.value import Basis
from webhook.plan.context import Context
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.planner import make_plan
from webhook.store.lookups import Lookups

# Past either of these nothing is discovered, so that no tenant can make a review slow.
_MAX_DEPLOYMENTS, _MAX_ROLES = 64, 64
_AS_FOUND = "This was read from the operator's Deployment."


def deployments_of(operator: Operator, lookups: Lookups) -> list[OperatorDeployment]:
    return lookups.anywhere(DEPLOYMENT, operator.tag, OperatorDeployment, _MAX_DEPLOYMENTS)


def found_setting(operator: Operator, context: Context) -> str:
    """Blank unless every Deployment that serves the namespace shows the same."""
    found = deployments_of(operator, context.lookups)
    namespace = context.meta.namespace
    settings = {
        each.running.setting for each in found if namespace in (each.running.namespaces or (namespace,))
    }
    return settings.pop() if len(settings) == 1 else ""


def _news(plan: GangPlan) -> dict[str, str]:
    """The settings that were found, and under which the job may fare otherwise than was planned."""
    job = plan.subject
    if not isinstance(job, JobShape) or job.operator is None or job.operator.name in plan.policy.operators:
        return {}
    if plan.runs_elsewhere or len(job.roles) > _MAX_ROLES:
        return {}
    setting = found_setting(job.operator, plan.context)
    if setting == NO_GANGS:
        is_news = job.wish is not None
    else:
        is_news = setting not in ("", AS_EACH_JOB_ASKS) and not (job.group and job.group.scheduler == setting)
    return {job.operator.name: setting} if is_news else {}


def as_discovered(subject: JobShape, plan: GangPlan) -> GangPlan | None:
    """`subject` is the job as it was read. None if its operators' Deployments change nothing."""
    found: dict[str, str] = {}
    for each in [part.plan for part in plan.parts] or [plan]:
        found |= _news(each)
    if not found:
        return None
    policy = replace(plan.policy, operators={**plan.policy.operators, **found})
    return make_plan(subject, plan.context.under(policy))


def with_discovered(faults: Faults, subject: object, plan: GangPlan) -> Faults:
    """Adds the faults that only the second plan has."""
    if plan.form is not Form.JOB or not plan.stands_alone or not isinstance(subject, JobShape):
        return faults
    if (second := as_discovered(subject, plan)) is None:
        return faults
    merged = {rule: dict(found) for rule, found in faults.items()}
    for rule, found in for_pods(Judged(second)).result.faults.items():
        known = {about for _, about in faults.get(rule, ())}
        for key, fault in found.items():
            if fault.about not in known:
                basis = Basis(guess=f"{fault.basis.guess} {_AS_FOUND}".lstrip())
                merged.setdefault(rule, {})[key] = replace(fault, basis=basis)
    return merged
