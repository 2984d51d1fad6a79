"""The coscheduling plugin of scheduler-plugins. Its PodGroups have a minimum, and no queue or class."""

from webhook.model.fields import annotation
from webhook.plan.groups import GroupScheduler
from webhook.schedulers.coscheduling.objects import GROUP_NAME, POD_GROUP
from webhook.schedulers.coscheduling.status import CoschedulingStatus
from webhook.status.reader import HasStatus


class Coscheduling(GroupScheduler, HasStatus):
    name = "coscheduling"
    title = "coscheduling"
    status = CoschedulingStatus()
    kinds = (POD_GROUP,)
    marks = ("scheduling.x-k8s.io/",)
    group_twin = annotation(GROUP_NAME.key)
    keys = (GROUP_NAME, group_twin)
    scheduler_names = ("scheduler-plugins-scheduler",)
    is_kube_scheduler = True
    group_kind = POD_GROUP
    group_key = GROUP_NAME


COSCHEDULING = Coscheduling()
