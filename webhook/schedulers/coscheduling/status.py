"""What coscheduling says of a gang. Its PodGroup has only a phase, so the reasons are on the pods."""

from webhook.model.marks import mark_text
from webhook.model.shape import Pod
from webhook.schedulers.coscheduling.objects import GROUP_NAME, POD_GROUP
from webhook.status.reader import StatusReader


class CoschedulingStatus(StatusReader):
    group_kinds = (POD_GROUP,)
    phrases = ("cannot find enough sibling pods", "PodGroup not found")
    shortage = "resource gap"

    def gang_of(self, pod: Pod) -> str:
        return mark_text(pod.marks, GROUP_NAME)
