"""Small pure functions from a subject to the edits that it needs."""

from webhook.mutations import groups, placement, preemption, priority

ALL_MUTATIONS = (
    priority.PRIORITY_CLASS,
    groups.GROUP_NAME,
    groups.NAMED_GROUP,
    placement.QUEUE_NAME,
    priority.GROUP_PRIORITY,
    preemption.WHOLE_JOB_PREEMPTION,
    placement.SCHEDULER_NAME,
)
