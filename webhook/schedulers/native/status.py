"""What kube-scheduler says of one of Kubernetes' own groups. In 1.35 it says nothing."""

from collections.abc import Iterable

from webhook.model.group import Group
from webhook.model.shape import Pod
from webhook.model.status import Statement
from webhook.schedulers.native.objects import POD_GROUP, WORKLOAD
from webhook.status.reader import StatusReader

# The names in 1.36 and in 1.37.
_SCHEDULED = ("PodGroupScheduled", "PodGroupInitiallyScheduled")


class NativeStatus(StatusReader):
    group_kinds = (POD_GROUP, WORKLOAD)

    def gang_of(self, pod: Pod) -> str:
        link = pod.template.group_link
        return link.value if link else ""

    def describe(self, group: Group) -> str:
        if any(group.status.condition(name) for name in _SCHEDULED):
            return "Scheduled"
        return next((each.reason for each in self.objections(group)), "") or "Created"

    def objections(self, group: Group) -> Iterable[Statement]:
        return filter(None, (group.status.condition(name, "False") for name in _SCHEDULED))
