"""A job, its groups and its pods, as a tree."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct

from webhook.diagnosis.casualties import how_it_died
from webhook.diagnosis.reads import as_identifier
from webhook.model.group import Group
from webhook.model.record import Key, Record
from webhook.model.shape import Pod
from webhook.status.family import Family, minimum_of

_MAX_GROUPS = 8


class Branch(Struct):
    label: str
    status: str
    children: list["Branch"] = []


def _pod_status(pod: Pod) -> str:
    phase, status = pod.meta.phase, pod.status
    if pod.meta.terminating:
        return "Terminating"
    if status.failure:
        return f"Failed ({how_it_died(pod)})"
    if phase == "Running" and not status.trouble and status.condition("Ready", "False"):
        return "Running, not ready"
    trouble = as_identifier(status.trouble.reason) if status.trouble else ""
    waits = status.unscheduled.reason if status.unscheduled else "Starting" if pod.bound else ""
    return trouble or (waits if phase in ("Pending", "") else "") or phase or "Pending"


def _job_status(job: Record) -> str:
    """The job's own word for its state."""
    held = [each.type for each in job.status.conditions if each.status == "True"]
    suspended = "Suspended" if job.meta.suspended and not job.meta.finished else ""
    return job.status.state or suspended or (held[-1] if held else "")


def _leaves(pods: list[Pod]) -> Iterator[Branch]:
    counted = Counter(("placeholder" if pod.placeholder else "pod", _pod_status(pod)) for pod in pods)
    for (noun, status), count in sorted(counted.items()):
        yield Branch(f"{count} {noun}{'s' * (count > 1)}", status)


def _group_branch(family: Family, group: Group, pods: list[Pod]) -> Branch:
    minimum = minimum_of(group)
    status = family.reader_of(group).describe(group) + (f", minimum {minimum}" if minimum else "")
    return Branch(f"{group.meta.kind.name} {group.meta.name}", status, list(_leaves(pods)))


def _by_group(family: Family) -> dict[Key | None, list[Pod]]:
    keys = {group.meta.key for group in family.groups}
    # A lone group that no pod names, such as one that a queue made for the whole job, holds them all.
    only = next(iter(keys)) if len(keys) == 1 else None
    members: dict[Key | None, list[Pod]] = defaultdict(list)
    for pod in (*family.pods, *family.placeholders, *family.stopping):
        named = [
            (kind, family.namespace, name)
            for kind, reader in family.readers.of.items()
            if (name := reader.gang_of(pod))
        ]
        members[next((key for key in reversed(named) if key in keys), None if named else only)].append(pod)
    return members


def tree_of(family: Family, phase: str) -> Branch:
    """`phase` stands in where the job has no word for its own state."""
    head, members = family.head, _by_group(family)
    groups = sorted(
        (group for group in family.groups if group is not head),
        key=lambda group: (family.reader_of(group).runs(group), not group.meta.is_active),
    )
    children = [_group_branch(family, group, members[group.meta.key]) for group in groups[:_MAX_GROUPS]]
    if len(groups) > _MAX_GROUPS:
        children.append(Branch(f"{len(groups) - _MAX_GROUPS} more groups", ""))
    if isinstance(head, Group):
        root = _group_branch(family, head, members[head.meta.key] + members[None])
        root.children[:0] = children
        return root
    if isinstance(head, Pod) and len(members[None]) == 1 and not children:
        return Branch(f"Pod {head.meta.name}", _pod_status(head))
    children += _leaves(members[None])
    return Branch(f"{head.meta.kind.name} {head.meta.name}", _job_status(head) or phase, children)
