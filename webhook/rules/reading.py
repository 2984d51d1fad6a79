"""Rules on what can't be read of an object."""

from collections.abc import Iterator

from webhook.model.finding import Fault, Mode
from webhook.plan.gang_plan import EVERY_FORM, GangPlan
from webhook.plan.rule import rule


@rule(
    "too-large-to-judge",
    Mode.WARN,
    EVERY_FORM,
    summary="The object is past one of the limits on roles, containers, references and values.",
    reason="One large object must not delay everyone's answers, so only the allow-lists are applied to it, "
    "and nothing is injected into it.",
    example="A Volcano Job has 2,000 tasks.",
    fix="Use more replicas of fewer roles, or split the job.",
)
def too_large_to_judge(plan: GangPlan) -> Iterator[Fault]:
    if (limit := plan.meta.too_large) and not plan.context.wrapper:
        problem = (
            f"{plan.this} has more than {limit}, so it is too large to judge, "
            "and only the allow-lists were applied."
        )
        yield Fault("spec", problem, "Use more replicas of fewer roles, or split it.")


@rule(
    "misplaced-field",
    Mode.WARN,
    (),
    summary="A scheduling field is where its kind has none. Only `gangkeeper check` can see this.",
    reason="The API server drops the field, and the job runs as if it had never been written.",
    example="An MPIJob has `runPolicy.priorityClassName` for `runPolicy.schedulingPolicy.priorityClass`.",
    fix="Move it to the field that the message names.",
)
def misplaced_field(plan: GangPlan) -> Iterator[Fault]:
    """The API server drops such fields before a webhook runs, so `check` looks for them in the file."""
    return iter(())
