"""Says what the nearest node lacks for a pod. It gives sizes and keys, never a node's name or values."""

from msgspec import Struct

from webhook.fit.devices.resources import MAY_BE_LISTED, DeviceResource
from webhook.fit.nodes.column import NodeSet, union
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.ports import Port
from webhook.fit.nodes.search import PodFit
from webhook.fit.nodes.ties import Implied
from webhook.fit.nodes.with_devices import device_resources
from webhook.model.needs import Constraint
from webhook.model.quantity import ONE
from webhook.model.value import CERTAIN, Basis, guess
from webhook.wording import amount_of, clipped, did_you_mean, format_quantity, listed, quoted, sentence

MAY_GAIN_TOLERATION = guess("This assumes nothing adds a toleration.")
MAY_GET_DEVICES_BACK = guess("A device plugin seems to be down, and may come back.")
_MAY_BE_SERVED = guess("A driver or plugin may provide it later.")
# Past this many characters, as in `263921376Ki`, a size is rounded.
_READABLE = 7
_ON_EVERY_NODE = ("cpu", "memory", "pods")


class Lack(Struct, frozen=True, gc=False):
    field: str
    problem: str
    fix: str
    basis: Basis = CERTAIN


def size_shown(resource: str, amount: int) -> str:
    """Rounded down where it is long, so that a request of this much still fits."""
    for unit in (1, 2**20 * ONE, 2**30 * ONE, 2**40 * ONE):
        shown = format_quantity(resource, amount // unit * unit)
        if len(shown) <= _READABLE and (amount >= unit or unit == 1):
            return shown
    return format_quantity(resource, amount)


def lack_of(node_index: NodeIndex, pod_fit: PodFit, field: str) -> Lack:
    """For pods that fit no node. `field` is where the pod's size is written."""
    nodes = node_index.everything
    for constraint in pod_fit.constraints:
        if not nodes & node_index.allowed_by(constraint):
            return _unselected(node_index, constraint, nodes, field)
        nodes &= node_index.allowed_by(constraint)
    large_enough = union(pod_fit.room_despite_taints.values())
    if nodes & ~node_index.boundless and not large_enough & ~node_index.boundless:
        lack = _too_large(node_index, pod_fit, nodes & ~node_index.boundless, field)
        return Lack(field, lack.problem, lack.fix, lack.basis + MAY_GAIN_TOLERATION) if large_enough else lack
    taints = node_index.fewest_taints(
        large_enough & ~node_index.boundless or large_enough, pod_fit.tolerations
    )
    keys = listed(dict.fromkeys(taint.key for taint in taints), 2)
    problem = f"A pod fits only nodes with a taint that it doesn't tolerate ({keys})."
    return Lack(field, problem, "Add a toleration, if it may use those nodes.", MAY_GAIN_TOLERATION)


def _unselected(node_index: NodeIndex, constraint: Constraint, among: NodeSet, field: str) -> Lack:
    if isinstance(constraint, Implied):
        return Lack(
            constraint.field,
            constraint.problem,
            sentence(constraint.filter.fix + ", or have such a node added" * bool(constraint.terms)),
        )
    if constraint.source:
        problem = f"A pod needs the node labels of {constraint.source}, and no node that it may use has them."
        return Lack(field, problem, "Change that or the pod's selector, or have such nodes added.")
    problem, fix = "A pod's selector or affinity matches no node", "Correct it, or have such a node added."
    for requirement in constraint.terms[0] if len(constraint.terms) == 1 else ():
        meeting, key = node_index.meeting(requirement), quoted(requirement.key)
        if not among & meeting:
            if meeting:
                problem += f": the nodes that match on {key} fail its other terms"
            elif node_index.labelled(requirement.key) or requirement.operator != "In":
                problem += f": no node's label {key} has a value that it accepts"
            else:
                problem += f": no node has the label {key}"
            break
        among &= meeting
    return Lack(constraint.field, f"{problem}.", fix)


def _too_large(node_index: NodeIndex, pod_fit: PodFit, among: NodeSet, field: str) -> Lack:
    for port in (name for name in pod_fit.requests if isinstance(name, Port)):
        if not node_index.having(port, pod_fit.requests[port]) & among:
            return Lack(
                field,
                f"Each pod needs {port}, which is taken on every node that it may use.",
                "Use another port.",
            )
    for name in device_resources([pod_fit]):
        amount = pod_fit.requests[name]
        if node_index.largest(name, among) < amount and (lack := name.lack(node_index, among, amount)):
            return Lack(name.field, lack.problem, lack.fix, MAY_BE_LISTED)
    # A device decides which nodes are of use, so those come first.
    sizes = (each for each in pod_fit.requests.items() if not isinstance(each[0], Port))
    ordered = sorted(
        sizes, key=lambda each: ("/" not in each[0] and not isinstance(each[0], DeviceResource), each[0])
    )
    for resource, amount in (each for each in ordered if not isinstance(each[0], DeviceResource)):
        if resource not in node_index.advertised and resource not in _ON_EVERY_NODE:
            problem = f"Each pod asks for {amount_of(resource, amount)}, which no node advertises."
            hint = did_you_mean(resource, sorted(node_index.advertised), 0.75).strip()
            return Lack(field, problem, hint or "Check its name, or have such a node added.", _MAY_BE_SERVED)
    which = "" if among | node_index.boundless == node_index.everything else " that it may use"
    doubt = CERTAIN
    for resource, amount in ordered:
        enough = node_index.having(resource, amount)
        doubt = MAY_BE_LISTED if isinstance(resource, DeviceResource) and among & ~enough else doubt
        if (largest := node_index.largest(resource, among)) < amount:
            break
        if among & ~enough:
            among, which = among & enough, f" with enough {clipped(resource)}"
    shown = size_shown(resource, largest)
    asked = f"Each pod asks for {amount_of(resource, amount)}"
    problem = f"{asked}, but the largest node{which} has {shown}."
    smaller = f"Ask for {shown} or less" if largest else "Remove that request, or select other nodes"
    return Lack(field, problem, f"{smaller}, or have a larger node added.", doubt)
