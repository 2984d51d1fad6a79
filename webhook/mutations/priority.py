"""Mutations that fill in a class."""

from webhook.context.priority import Inherited, injectable, injected_class
from webhook.context.subject import Subject, described
from webhook.model.finding import Edit
from webhook.model.gang import Group, Pod
from webhook.mutations.mutation import Change, Mutation


def _pod_class(subject: Subject) -> Change | None:
    template = subject.gang.roles[0].template
    injected = injected_class(subject, template)
    if injected is None:
        return None
    found, inherited = injected
    if template.priority_class and template.priority_class.name == inherited.name:
        return None
    # The API server has filled in the number and the policy already, and refuses the pod unless all agree.
    edits = (
        Edit(("spec", "priorityClassName"), inherited.name),
        Edit(("spec", "priority"), found.value),
        Edit(("spec", "preemptionPolicy"), found.preemption_policy),
    )
    return Change(f"{inherited.name} from {inherited.source}", edits)


def _leaders_class(subject: Subject) -> Change | None:
    group = subject.gang
    if not (isinstance(group, Group) and group.of_leader) or group.priority_class:
        return None
    leader = subject.lookups.owner(group.meta)
    named = leader.roles[0].template.priority_class if isinstance(leader, Pod) else None
    if leader is None or named is None or not injectable(subject, Inherited(named.name, "", "")):
        return None
    return Change(
        f"{named.name} from {described(leader)}", (Edit(("spec", "priorityClassName"), named.name),)
    )


PRIORITY_CLASS = Mutation(
    id="priority-class",
    summary="A pod with no class of its own gets the first of: a placeholder's originator's; its group's; "
    "its job's, up the owner chain; the one named by `gangkeeper.io/pod-priority-class` on the job's "
    "WorkloadPriorityClass. A pod in a native group gets that group's class or nothing.",
    changes={Pod: _pod_class},
)
GROUP_PRIORITY = Mutation(
    id="group-priority",
    summary="A LeaderWorkerSet's PodGroup, which never has a class, gets its leader pod's.",
    changes={Group: _leaders_class},
)
