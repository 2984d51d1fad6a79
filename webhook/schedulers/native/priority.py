"""A PodGroup's own priority. Kubernetes preempts for a gang by that, whatever class its pods have."""

from collections.abc import Sequence

from webhook.model.cluster import PRIORITY_CLASS, PriorityClass
from webhook.model.finding import Edit
from webhook.model.group import Group
from webhook.model.shape import Role
from webhook.model.value import Basis, Value, guess
from webhook.plan.context import Context
from webhook.plan.gang_plan import GangPlan
from webhook.plan.mutation import Change
from webhook.plan.planner import jobs_class
from webhook.schedulers.native.objects import SINCE_1_37, PodGroup

_NOT_RUN = guess("This applies from Kubernetes 1.37.")


def priority_of(group: PodGroup, context: Context) -> Value[int] | None:
    """None if it isn't known, or if the cluster gives groups none."""
    lookups, named, is_1_37 = context.lookups, group.priority_class, group.meta.version in SINCE_1_37
    doubt = _NOT_RUN if is_1_37 else Basis()
    if group.priority:
        return Value(group.priority.value, group.priority.field, True, doubt)
    # In 1.36 a group has a priority only under a feature gate, and a file doesn't show whether that is on.
    if not (named or is_1_37):
        return None
    found = lookups.find((named.kind, "", named.value), PriorityClass) if named else lookups.default_class()
    if found:
        return Value(found.value, "", False, doubt + Basis((found.meta.key,)))
    return None if named or not lookups.knows_all(PRIORITY_CLASS) else Value(0, "", False, doubt)


def _inherited_name(plan: GangPlan) -> str:
    """The class that pods with none of their own get from their job."""
    if "priority-class" not in plan.terms.mutations:
        return ""
    inherited = jobs_class(plan.context.owning_jobs(), plan.context)
    return inherited.name if inherited else ""


def heirs_of(group: Group, roles: Sequence[Role]) -> tuple[Role, ...]:
    """The roles whose pods have to be given the class that the group was given."""
    if not isinstance(group, PodGroup) or group.priority is None or group.class_is_authored:
        return ()
    return tuple([role for role in roles if role.template.priority_class is None and role.most != 0])


def class_of_its_pods(plan: GangPlan, group: PodGroup, roles: Sequence[Role], source: str) -> Change | None:
    """The lowest of their classes, since a gang preempts even its own pods if they are below its group."""
    # The API server fills in the number if groups have priorities on this cluster.
    if group.priority is None or group.class_is_authored or not roles:
        return None
    own = [role.template.priority_class for role in roles]
    classes = []
    for name in {ref.value if ref else _inherited_name(plan) for ref in own}:
        found = plan.context.lookups.find((PRIORITY_CLASS, "", name), PriorityClass) if name else None
        if found is None or found.meta.terminating:
            return None
        classes.append(found)
    lowest = min(classes, key=lambda each: (each.value, each.meta.name))
    name = lowest.meta.name
    if not plan.may_inject(name) or (group.priority_class and group.priority_class.value == name):
        return None
    values: dict[str, object] = {"priorityClassName": name, "priority": lowest.value}
    if group.has_preemption_policy:
        values["preemptionPolicy"] = lowest.preemption_policy
    return Change(f"{name} from {source}", tuple([Edit(("spec", key), each) for key, each in values.items()]))
