"""Small pure functions from a subject to its faults. They know no API group, and apply no mode."""

from webhook.model.finding import Mode
from webhook.rules import (
    admission_quota,
    allow_lists,
    capacity,
    groups,
    minimum,
    preemption,
    priority,
    queues,
    scheduler,
    task_groups,
)
from webhook.rules.rule import Rule

# The API server drops such fields before a webhook runs, so `check` looks for them in the file itself.
_MISPLACED_FIELD = Rule(
    id="misplaced-field",
    default=Mode.WARN,
    forms=(),
    summary="A scheduling field is where its kind has none. Only `gangkeeper check` can see this.",
    reason="The API server drops the field, and the job runs as if it had never been written.",
    example="An MPIJob has `runPolicy.priorityClassName` for `runPolicy.schedulingPolicy.priorityClass`.",
    fix="Move it to the field that the message names.",
    check=lambda subject: (),
)

_MODULES = (
    minimum,
    priority,
    queues,
    capacity,
    admission_quota,
    allow_lists,
    groups,
    scheduler,
    task_groups,
    preemption,
)
ALL_RULES = (
    *(value for module in _MODULES for value in vars(module).values() if isinstance(value, Rule)),
    _MISPLACED_FIELD,
)
