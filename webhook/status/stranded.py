"""A pod on a lost node. Kubernetes evicts it in a few minutes, and it then counts towards no queue."""

from webhook.fit.nodes.objects import NODE, Node
from webhook.fit.verdicts import Fate, Holding
from webhook.model.quantity import Resources
from webhook.model.shape import Pod
from webhook.status.reader import Surroundings


def stranded_holding(pod: Pod, amounts: Resources, around: Surroundings) -> Holding | None:
    """It is the pod's own, since it ends whatever becomes of its job. None if the pod's node isn't lost."""
    node = None if pod.status.is_ready else around.lookups.peek((NODE, "", pod.status.node))
    if not (isinstance(node, Node) and node.status.is_lost):
        return None
    return Holding(around.by_itself(pod), Fate.ENDS, amounts)
