"""The mutation that makes a gang stop as a whole when it is preempted."""

from webhook.model.finding import PREEMPTION, WHOLE_JOB
from webhook.plan.gang_plan import GangPlan
from webhook.plan.mutation import Change, Mutation


def _stop_whole(plan: GangPlan) -> Change | None:
    asked, whole_job = plan.meta.marks.get(PREEMPTION), plan.whole_job
    if asked is None or asked.value != WHOLE_JOB or whole_job is None:
        return None
    edits = whole_job.restores if plan.updating else whole_job.edits
    return Change(f"{whole_job.summary} from {PREEMPTION.key}", edits) if edits else None


WHOLE_JOB_PREEMPTION = Mutation(
    id="whole-job-preemption",
    summary="With annotation `gangkeeper.io/preemption: whole-job`, a Volcano Job gets the policy "
    "`PodEvicted` → `RestartJob` unless it has one for evictions, and a default `maxRetry` becomes 1000 "
    "unless another policy restarts it. A JobSet gets failure rules that restart all of its Jobs when a pod "
    "is disrupted, without counting against `maxRestarts`. A native PodGroup with the gang policy gets the "
    "disruption mode for all pods.",
    for_object=_stop_whole,
    concerns=lambda subject: PREEMPTION in subject.meta.marks,
    restores=_stop_whole,
    withheld="So it won't be preempted as a whole.",
)
