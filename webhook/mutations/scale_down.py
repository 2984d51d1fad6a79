"""The mutation that keeps autoscalers from evicting one pod of a running gang to save a node."""

from msgspec.structs import replace

from webhook.model.finding import DO_NOT_DISRUPT, SAFE_TO_EVICT
from webhook.model.marks import mark_text
from webhook.model.shape import Pod
from webhook.model.value import Value
from webhook.plan.gang_plan import GangPlan, Pods
from webhook.plan.mutation import Mutation, PodChange, set_key

_KEEP = {DO_NOT_DISRUPT: "true", SAFE_TO_EVICT: "false"}
_LET_GO = {DO_NOT_DISRUPT: "false", SAFE_TO_EVICT: "true"}


def _job_that_ends(plan: GangPlan, pods: Pods) -> str:
    """Its name. The outermost job decides: a RayJob ends, although its RayCluster is a service."""
    context, subject = plan.context, plan.subject
    chain = [plan.meta, *(each.meta for each in context.owning_jobs())]
    jobs = [each for each in chain if each.kind is not context.catalog.pod and not each.kind.contents]
    if jobs:
        return "" if jobs[-1].kind.is_service else jobs[-1].described
    # An owner that we can't read may be anything, so only the pod itself can tell.
    is_in_a_gang = bool(pods.gangs or pods.scheduler)
    return "its gang" if is_in_a_gang and isinstance(subject, Pod) and not subject.always_restarts else ""


def _no_scale_down(plan: GangPlan, pods: Pods) -> PodChange | None:
    template = pods.role.template
    if plan.is_placeholder or any(mark_text(template.marks, key) == value for key, value in _LET_GO.items()):
        return None
    missing = {key: value for key, value in _KEEP.items() if key not in template.marks}
    if not (missing and (job := _job_that_ends(plan, pods))):
        return None
    marks = {key: Value(value, key.field(template.path)) for key, value in missing.items()}
    return PodChange(
        f"its node stays until the pod ends, for {job}",
        tuple([set_key(key, value) for key, value in missing.items()]),
        template=replace(template, marks={**template.marks, **marks}),
        all_or_none=False,
    )


NO_SCALE_DOWN = Mutation(
    id="no-scale-down",
    summary='A pod of a job that ends gets the annotations `karpenter.sh/do-not-disrupt: "true"` and '
    '`cluster-autoscaler.kubernetes.io/safe-to-evict: "false"`, so that neither autoscaler evicts it to save '
    "a node. The pods of a service get neither.",
    on_by_default=False,
    for_pods=_no_scale_down,
    withheld="So an autoscaler may evict its pods.",
)
