"""What is wrong with a node today, in a few words."""

from webhook.fit.nodes.objects import CORDON, Node
from webhook.wording import amount_of, format_quantity


def unhealthy_devices(node: Node) -> str:
    """As in `1 of its 8 nvidia.com/gpu unhealthy`."""
    for name, amount in node.status.unhealthy.items():
        return f"{format_quantity(name, amount)} of its {amount_of(name, node.allocatable[name])} unhealthy"
    return ""


def what_is_wrong(node: Node, absent_devices: frozenset[str]) -> str:
    status = node.status
    if status.is_lost:
        return "not ready"
    if status.passing_taints:
        return "cordoned" if CORDON in status.passing_taints else f"tainted {status.passing_taints[0].key}"
    absent = (name for name in node.resources if name in absent_devices and not node.allocatable[name])
    return unhealthy_devices(node) or next((f"short of {name}" for name in absent), "")
