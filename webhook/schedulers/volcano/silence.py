"""Volcano's scheduler writes on every PodGroup in its next cycle, so a blank one shows that it is away."""

from webhook.model.event import EVENT
from webhook.model.group import Group
from webhook.schedulers.volcano.objects import POD_GROUP
from webhook.status.family import Family
from webhook.status.reader import Surroundings
from webhook.status.silence import Silence
from webhook.wording import quoted


def _is_blank(group: Group, around: Surroundings) -> bool:
    if group.status.conditions or around.events_of(group):
        return False
    # Volcano's controller gives this phase to the groups that it makes for plain pods.
    is_as_created = group.automatic and group.meta.phase == "Pending"
    return not group.meta.phase or (is_as_created and around.knows_all(EVENT, group.meta.namespace))


def silence_of(family: Family, around: Surroundings) -> Silence | None:
    if family.head.meta.suspended or any(pod.bound or pod.status.unscheduled for pod in family.active):
        return None
    for group in (each for each in family.groups_of(POD_GROUP) if _is_blank(each, around)):
        return Silence(
            f"Volcano's scheduler hasn't looked at PodGroup {quoted(group.meta.name)}.",
            "Volcano's scheduler is running, and that the group's queue exists",
            group.status.created,
        )
    return None
