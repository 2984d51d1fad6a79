"""The rule on the annotation that asks for whole-job preemption."""

from collections.abc import Iterator

from webhook.model.finding import PREEMPTION, WHOLE_JOB, Fault, Mode
from webhook.model.shape import WholeJobConflict
from webhook.model.value import Value
from webhook.plan.gang_plan import EVERY_FORM, GangPlan
from webhook.plan.rule import rule
from webhook.wording import quoted

_ON_INNER_JOB = "Remove it, or move it to the metadata of a Volcano Job or JobSet inside."


def _conflict(plan: GangPlan, asked: Value[str]) -> WholeJobConflict | None:
    """Why the annotation has no effect."""
    if plan.meta.kind.contents:
        return WholeJobConflict(f"it has no effect on this {plan.meta.kind.display}", _ON_INNER_JOB)
    if plan.whole_job is None:
        return WholeJobConflict(
            "only a Volcano Job, a JobSet or a native PodGroup can honour it", "Remove it."
        )
    if asked is not plan.meta.marks.get(PREEMPTION):
        return WholeJobConflict("it has no effect on a template", "Move it to the job's own metadata.")
    if asked.value != WHOLE_JOB:
        return WholeJobConflict(f"the only valid value is {quoted(WHOLE_JOB)}", "Set it to that.")
    if "whole-job-preemption" not in plan.terms.mutations:
        return WholeJobConflict(
            "the whole-job-preemption mutation is off", "Remove it, or have that switched on."
        )
    return plan.whole_job.conflict


@rule(
    "preemption-annotation-ignored",
    Mode.WARN,
    EVERY_FORM,
    summary="`gangkeeper.io/preemption` has an unknown value, or is on a kind that can't honour it, or "
    "beside a field that rules it out, such as a JobSet's `restartPolicy: OnFailure`.",
    reason="Its author believes that the job will be preempted as a whole.",
    example="An MPIJob has `gangkeeper.io/preemption: whole-job`.",
    fix="Use the value `whole-job`, on the own metadata of a Volcano Job, a JobSet or a native PodGroup, and "
    "change any field that the message names. Or remove it.",
)
def preemption_annotation_ignored(plan: GangPlan) -> Iterator[Fault]:
    # Operators copy a job's annotations to what they create, and the job has heard already.
    if plan.meta.is_child:
        return
    for marks in (plan.meta.marks, *[pods.role.template.marks for pods in plan.pods]):
        if (asked := marks.get(PREEMPTION)) and (conflict := _conflict(plan, asked)):
            problem = f"The annotation is {quoted(asked.value)}, but {conflict.reason}."
            yield Fault(asked.field, problem, conflict.fix, asked.value, related=conflict.field)
