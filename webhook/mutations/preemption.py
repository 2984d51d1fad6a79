"""The mutation that makes a gang go as a whole when it is preempted."""

from webhook.context.subject import Subject
from webhook.model.finding import PREEMPTION, WHOLE_JOB, Edit
from webhook.model.gang import Group, Job
from webhook.mutations.mutation import Change, Mutation

# Each eviction counts as a retry, so Volcano's default of 3 would fail the job at its third preemption.
_RETRIES = 1000


def _is_requested(subject: Subject) -> bool:
    asked = subject.meta.marks.preemption
    return asked is not None and asked.value == WHOLE_JOB


def _restart_on_eviction(subject: Subject) -> Change | None:
    policy = subject.gang.restart_policy if isinstance(subject.gang, Job) else None
    if policy is None or policy.handles_eviction or not _is_requested(subject):
        return None
    edits = [Edit(("spec", "policies", "-"), {"event": "PodEvicted", "action": "RestartJob"})]
    if policy.default_retries and not policy.restarts_otherwise:
        edits.append(Edit(("spec", "maxRetry"), _RETRIES))
    return Change(f"restart on eviction from {PREEMPTION.key}", tuple(edits))


def _disrupt_all(subject: Subject) -> Change | None:
    group = subject.gang
    if not (
        isinstance(group, Group)
        and group.disrupt_all
        and group.disruption == "blank"
        and _is_requested(subject)
    ):
        return None
    return Change(
        f"disrupt all pods from {PREEMPTION.key}", (Edit(("spec", "disruptionMode"), group.disrupt_all),)
    )


WHOLE_JOB_PREEMPTION = Mutation(
    id="whole-job-preemption",
    summary="With annotation `gangkeeper.io/preemption: whole-job`, a Volcano Job gets the policy "
    "`PodEvicted` → `RestartJob` unless it has one for evictions, and a default `maxRetry` becomes 1000 "
    "unless another policy restarts it. A native PodGroup gets the disruption mode for all pods.",
    changes={Job: _restart_on_eviction, Group: _disrupt_all},
)
