"""The gangs that Kubernetes' Job controller makes, with no group that anyone has to create."""

from webhook.model.minimum import Minimum
from webhook.model.shape import JobShape, Role
from webhook.model.value import Basis, guess
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Origin
from webhook.plan.members import controller_member, controller_quorum
from webhook.plan.scheduler import Scheduler
from webhook.schedulers.native.objects import MADE_FOR_A_JOB, POD_GROUP, PodGroup, job_tag

_LIKE_OTHER_JOBS = guess("This assumes WorkloadWithJob is on.")


def may_become_a_gang(role: Role) -> bool:
    """Whether the `WorkloadWithJob` gate of 1.36 would make a gang of each Job of this role."""
    controller, template = role.controller, role.template
    if controller is None or template.group_link or template.scheduler_name:
        return False
    return controller.is_indexed_and_parallel


def _evidence(role: Role, shape: JobShape, context: Context) -> Basis | None:
    """No API shows whether the gate is on, but the groups that it has made do."""
    name = f"{shape.meta.name}-{role.name}-0" if role.name else shape.meta.name
    tag = MADE_FOR_A_JOB if context.creating else job_tag(name)
    group = next(context.lookups.each(POD_GROUP, context.meta.namespace, PodGroup, tag), None)
    if group is None:
        return None
    return _LIKE_OTHER_JOBS if context.creating else Basis((group.meta.key,))


def gang_of_job(scheduler: Scheduler, role: Role, shape: JobShape, context: Context) -> Gang | None:
    """The gang of each Job of a role."""
    controller = role.controller
    if controller is None or role.template.group_link:
        return None
    if asked := controller.gang_minimum:
        return Gang(
            scheduler=scheduler,
            origin=Origin.OPERATOR,
            members=(controller_member(role),),
            minimum=asked if role.most != 0 else None,
            quorums=(controller_quorum(asked, role, shape),),
        )
    if not (role.most and may_become_a_gang(role) and (basis := _evidence(role, shape, context))):
        return None
    return Gang(
        scheduler=scheduler,
        origin=Origin.OPERATOR,
        members=(controller_member(role),),
        minimum=Minimum(controller.pods, "", False),
        basis=basis,
        priority_class=role.template.priority_class if "group-priority" in context.terms.mutations else None,
    )
