"""Rules that hold for KAI alone."""

from collections.abc import Iterable, Iterator

from webhook.model.finding import Fault, Mode
from webhook.model.quantity import Resources, total
from webhook.model.shape import JobShape, Role
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import rule
from webhook.schedulers.kai.gangs import DerivedGang
from webhook.schedulers.kai.objects import POD_GROUP, KaiPodGroup
from webhook.schedulers.kai.queues import queues_above, quota_ceilings
from webhook.schedulers.kai.sizes import charge
from webhook.wording import amount_of, format_quantity, quoted

# So that no tenant can make a review slow.
_MAX_SAME_NAME = 4096


def _derived(plan: GangPlan) -> list[DerivedGang]:
    return [gang for gang in plan.gangs if isinstance(gang, DerivedGang)]


def starting_size(roles: Iterable[Role], job: JobShape) -> Resources:
    return total((charge(role.template), (role.count or 0) * (job.copies or 0)) for role in roles)


@rule(
    "group-never-forms",
    Mode.WARN,
    (Form.JOB,),
    summary="KAI can't work out the job's minimum, or counts pods that it will never get: a Kubeflow role "
    "with no `replicas`, a minimum of 0, a Ray worker group that is suspended or below its `minReplicas`, or "
    "a role on another scheduler.",
    reason="The pods stay Pending, with at most an Event to say why.",
    example="An MPIJob on KAI leaves out its Launcher's `replicas`, as mpi-operator allows.",
    fix="Change the field that the message names.",
)
def group_never_forms(plan: GangPlan) -> Iterator[Fault]:
    for gang in _derived(plan):
        yield from gang.flaws


@rule(
    "class-prevents-borrowing",
    Mode.WARN,
    (Form.JOB,),
    summary="The job's class, of 100 or more, won't be given to its pods, because they are together above a "
    "KAI Queue's quota.",
    reason="KAI runs such pods only within the quota, so the rest of the job would never start.",
    example="An elastic PyTorchJob of eight GPUs names class `high`, in a queue with a quota of four.",
    fix="Have the quota raised, or label the job `kai.scheduler/preemptibility: preemptible`.",
)
def class_prevents_borrowing(plan: GangPlan) -> Iterator[Fault]:
    job, by_queue = plan.subject, dict[str, list[DerivedGang]]()
    for gang in _derived(plan):
        if gang.queue and gang.protection and gang.protection.injected:
            by_queue.setdefault(gang.queue.name.value, []).append(gang)
    for name, gangs in by_queue.items():
        protection = gangs[0].protection
        assert protection and protection.injected and isinstance(job, JobShape)
        ref = protection.injected
        size = starting_size((member.role for gang in gangs for member in gang.members), job)
        for ceiling in quota_ceilings(queues_above(name, plan.context.lookups), protection):
            for resource, quota in ceiling.limits.items():
                # A minimum above the quota is another rule's fault.
                if max(gang.least_charge(resource) for gang in gangs) <= quota < size.get(resource, 0):
                    yield Fault(
                        ref.field,
                        f"This job needs {amount_of(resource, size[resource])}, but with class "
                        f"{quoted(ref.value)}, {ceiling.holder} is capped at "
                        f"{format_quantity(resource, quota)}.",
                        "Have the quota raised.",
                        name,
                    )


@rule(
    "group-name-not-unique",
    Mode.WARN,
    (Form.GROUP,),
    summary="A new KAI PodGroup has a name that is in use in another namespace. The message doesn't say in "
    "which.",
    reason="KAI tells groups apart by name alone, so it takes the pods of both for one gang, in one queue.",
    example="Two teams each write a PodGroup called `training`.",
    fix="Put the namespace's name in the group's name.",
)
def group_name_not_unique(plan: GangPlan) -> Iterator[Fault]:
    group = plan.subject
    if not (isinstance(group, KaiPodGroup) and plan.creating and group.meta.name) or group.automatic:
        return
    same_name = plan.context.lookups.anywhere(POD_GROUP, group.name_tag, KaiPodGroup, _MAX_SAME_NAME)
    if any(each.meta.namespace != group.meta.namespace and not each.meta.terminating for each in same_name):
        yield Fault(
            "metadata.name",
            f"The name {quoted(group.meta.name)} is not unique in the cluster, and KAI takes "
            "groups of one name for one gang.",
            "Put the namespace's name in it.",
        )


RULES = (group_never_forms, class_prevents_borrowing, group_name_not_unique)
