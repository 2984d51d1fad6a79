"""KAI's podgrouper gives every pod a group at once, and its scheduler sees only pods that have one."""

from collections.abc import Sequence

from webhook.model.shape import Pod
from webhook.schedulers.kai.keys import GROUP_NAME
from webhook.status.reader import Surroundings
from webhook.status.silence import Silence


def silence_of(waiting: Sequence[Pod], around: Surroundings) -> Silence | None:
    strays = [pod for pod in waiting if pod.meta.owner and GROUP_NAME not in pod.marks]
    if not strays or around.events_of(*strays):
        return None
    return Silence(
        "KAI's podgrouper has put its pods in no PodGroup, so KAI's scheduler doesn't see them.",
        "the podgrouper is running, and serves this namespace and these pods",
        min(pod.status.created for pod in strays),
    )
