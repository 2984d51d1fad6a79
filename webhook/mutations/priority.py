"""The mutations that give pods, and groups, their job's PriorityClass."""

from msgspec.structs import replace

from webhook.model.cluster import PRIORITY_CLASS, ClassRef
from webhook.model.finding import Edit
from webhook.model.group import Group
from webhook.model.shape import JobShape
from webhook.plan.gang_plan import GangPlan, Pods
from webhook.plan.mutation import Change, Mutation, PodChange
from webhook.plan.scheduler import Admitter


def _priority_class(plan: GangPlan, pods: Pods) -> PodChange | None:
    inherited, template = pods.inherited_class, pods.role.template
    if inherited is None or not plan.may_inject(inherited.name):
        return None
    if template.priority_class and template.priority_class.value == inherited.name:
        return None
    field = inherited.field or f"{template.path}spec.priorityClassName"
    ref = ClassRef(inherited.name, field, False, kind=PRIORITY_CLASS, injected=True)
    found = plan.find_class(ref)
    if found.meta.terminating if found else plan.class_is_absent(ref):
        return None
    # The API server has filled in the number and the policy already, and refuses the pod unless all agree.
    values = (("priority", found.value), ("preemptionPolicy", found.preemption_policy)) if found else ()
    return PodChange(
        f"{inherited.name} from {inherited.source}",
        tuple(
            [Edit(("spec", key), value) for key, value in (("priorityClassName", inherited.name), *values)]
        ),
        template=replace(template, priority_class=ref),
        confirmed=found is not None,
        # Pods of one gang may differ in class, unless the gang takes its own from them.
        all_or_none=any(
            gang.class_from_pods and not isinstance(gang.scheduler, Admitter) for gang in pods.gangs
        ),
    )


def _may_lack_its_class(subject: JobShape | Group) -> bool:
    """Where the API server gives a group a priority, the class beside that may be its global default."""
    if not (isinstance(subject, Group) and subject.meta.owner):
        return False
    return subject.priority_class is None or subject.priority is not None


def _group_class(plan: GangPlan) -> Change | None:
    return plan.context.catalog.scheduler_of[plan.meta.kind].class_for_group(plan)


GROUP_CLASS = Mutation(
    id="group-priority",
    summary="A PodGroup that a controller makes with no class gets its pods'. A LeaderWorkerSet's gets its "
    "leader pod's. A native PodGroup that a job owns gets the lowest class of that job's pods.",
    for_object=_group_class,
    concerns=_may_lack_its_class,
    withheld="So the group won't get that class.",
)
POD_CLASS = Mutation(
    id="priority-class",
    summary="A pod with no class of its own gets the first of: a placeholder's originator's; its group's; "
    "its job's, up the owner chain; the one named by `gangkeeper.io/pod-priority-class` on the job's "
    "WorkloadPriorityClass. A pod in a native group that has a priority gets that group's class or "
    "nothing, and one in a Kueue pod group gets what the members of its role have.",
    for_pods=_priority_class,
    withheld="So its pods won't get that class.",
)
