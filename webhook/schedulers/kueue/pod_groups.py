"""Kueue's groups of plain pods."""

from collections.abc import Iterable, Iterator
from itertools import islice

from webhook.model.marks import first_mark
from webhook.model.minimum import Minimum, parse_minimum
from webhook.model.record import Kind, Record
from webhook.model.shape import Pod
from webhook.plan.context import Context
from webhook.plan.gang import Member
from webhook.plan.gang_plan import Inherited
from webhook.schedulers.kueue.keys import POD_GROUP_LABEL, POD_GROUP_NAME, POD_GROUP_TOTAL

MEMBERS = Kind(
    group="",
    name="Pod",
    plural="pods",
    versions=("v1",),
    read=lambda obj, meta: Record(meta=meta),
    custom=False,
    pod_label=POD_GROUP_LABEL.key,
)
# Members agree with each other, so a sample speaks for all, and a large group costs no more than a small one.
_SAMPLE = 128


def group_of(pod: Pod) -> str:
    name = first_mark(pod.marks, POD_GROUP_NAME)
    return name.value if name else ""


def total_count(pod: Pod) -> Minimum | None:
    return parse_minimum(pod.marks.get(POD_GROUP_TOTAL)) if group_of(pod) else None


def other_members(pod: Pod, context: Context) -> Iterator[Pod]:
    return islice(context.pods_tagged(POD_GROUP_LABEL.tag(group_of(pod))), _SAMPLE)


def waiting_members(subject: Record, context: Context) -> list[Member]:
    """The pods that Kueue will admit together with this one. A job's own pods are counted on the job."""
    total = total_count(subject) if isinstance(subject, Pod) and subject.meta.owner is None else None
    if total is None or not isinstance(subject, Pod):
        return []
    others = [pod for pod in other_members(subject, context) if not pod.meta.terminating]
    # A group that has started has its quota already, and Kueue deletes the pods beyond the total.
    if len(others) >= (total.value or 0) or any(pod.meta.phase not in ("", "Pending") for pod in others):
        return []
    return [Member(pod.roles[0], 1, 1) for pod in others]


def _of_same_role(pod: Pod, members: Iterable[Pod]) -> list[Pod]:
    # Kueue's hash covers more, but Kueue itself changes those fields when it admits a pod.
    return [member for member in members if member.template.size.requests == pod.template.size.requests]


def peers(pod: Pod, context: Context, confirm_none: bool) -> list[Pod]:
    """The members that may be in the pod's role. Failed ones count, since the pod may be replacing them."""
    found = _of_same_role(pod, other_members(pod, context))
    if found or not confirm_none:
        return found
    # Members are created back to back, faster than a watch shows them.
    name = group_of(pod)
    return _of_same_role(pod, islice(context.live_pods(MEMBERS, name, POD_GROUP_LABEL.tag(name)), _SAMPLE))


def class_of_role(pod: Pod, inherited: Inherited | None, context: Context) -> Inherited | None:
    """Kueue hashes a pod's priority into its role, so a member whose class differs would match no role."""
    members = peers(pod, context, confirm_none=inherited is not None)
    for member in members:
        if member.class_is_injected and (given := member.template.priority_class):
            return (
                inherited
                if inherited and inherited.name == given.value
                else Inherited(given.value, member.meta.described)
            )
    classes = {
        member.template.priority_class.value if member.template.priority_class else "" for member in members
    }
    return inherited if inherited and classes <= {inherited.name} else None
