"""KAI's PodGroup and Queue."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from webhook.model.cluster import read_class
from webhook.model.fields import Json, annotation, count, items, mapping, nested, setting, text
from webhook.model.group import Group
from webhook.model.minimum import Minimum, default_minimum, read_minimum
from webhook.model.quantity import Resources, parse_quantity, parse_resources
from webhook.model.queue import QueueNode
from webhook.model.record import ANYWHERE, Kind, Meta
from webhook.model.status import Statement, Status
from webhook.model.value import Value
from webhook.schedulers.kai.keys import NODE_POOL, SERVING_CLASS, TRAINING_CLASS
from webhook.schedulers.kai.sizes import GPU

OVER_LIMIT = "OverLimit"
# By reason: the fields of `queueDetails` with the limit and with its use.
_FIGURES = {
    OVER_LIMIT: ("queueResourceLimits", "queueAllocatedResources"),
    "NonPreemptibleOverQuota": ("queueDeservedResources", "queueAllocatedNonPreemptibleResources"),
}
_REQUESTED = "podGroupRequestedResources"
_BY_GROUPER = annotation("kai.scheduler/top-owner-metadata")
# A Queue counts millicores, megabytes of a million bytes, and GPUs. Each unit is given in thousandths.
_UNITS = {"cpu": 1, "memory": 10**9, GPU: 1000}


class QueueFigures(Struct, frozen=True, gc=False):
    """KAI's own sums for a limit that a group is over."""

    queue: str
    limit: Resources
    used: Resources
    asked: Resources


class Objection(Statement, frozen=True):
    figures: QueueFigures | None


class GroupStatus(Status, frozen=True, kw_only=True):
    objections: tuple[Objection, ...] = ()
    """From its latest scheduling condition."""


_NO_OBJECTIONS = GroupStatus()


class KaiPodGroup(Group, frozen=True, kw_only=True):
    preemptibility: Value[str] | None = None
    status: GroupStatus = _NO_OBJECTIONS

    @property
    def name_tag(self) -> str:
        """What the groups of this name are found by, in any namespace."""
        return f"{ANYWHERE}named:{self.meta.name}"

    def tags(self) -> tuple[str, ...]:
        # The pod-grouper's names have a UID in them.
        return Group.tags(self) if self.automatic else (*Group.tags(self), self.name_tag)


class KaiQueue(QueueNode, frozen=True, kw_only=True):
    quota: Resources
    """The guaranteed share, which a group that can't be preempted must fit. It lacks what is unlimited."""
    limit: Resources
    weights: Resources
    """By which it gets a part of what is over all quotas."""

    @property
    def pool(self) -> str:
        named = self.meta.marks.get(NODE_POOL)
        return named.value if named else ""


def _fewest_pods(spec: Json) -> int:
    """Of a group with subgroups. Each level needs all of its children, or its smallest `minSubGroup`."""
    children: dict[str, list[Json]] = {}
    for _, subgroup in items(spec, "subGroups"):
        children.setdefault(text(subgroup, "parent").lower(), []).append(subgroup)
    levels = [(spec, children.pop("", []))]
    # The list grows as it is walked, so parents come before their children. A cycle is never reached.
    for _, below in levels:
        levels += [(each, children.pop(text(each, "name").lower(), [])) for each in below]
    fewest: dict[int, int] = {}
    for level, below in reversed(levels):
        sizes = sorted(fewest[id(each)] for each in below)[: count(level, "minSubGroup", None)]
        fewest[id(level)] = sum(sizes) if below else count(level, "minMember", 0) or 0
    return fewest[id(spec)]


def _read_group_minimum(spec: Json) -> Minimum:
    if items(spec, "subGroups"):
        return default_minimum(_fewest_pods(spec))
    return read_minimum(spec, "minMember", "spec.") or default_minimum(1, "spec.minMember")


def _read_pod_group(obj: Json, meta: Meta) -> KaiPodGroup:
    spec, owner = mapping(obj, "spec"), meta.owner
    automatic = owner is not None and (meta.name.startswith("pg-") or bool(_BY_GROUPER.text(obj)))
    named_class = read_class(spec, "priorityClassName", "spec.")
    if automatic and named_class and named_class.value in (TRAINING_CLASS, SERVING_CLASS):
        # The pod-grouper writes these whether or not they exist.
        named_class = replace(named_class, needed_here=False)
    return KaiPodGroup(
        meta=meta,
        minimum=_read_group_minimum(spec),
        queue=setting(spec, "queue", "spec."),
        priority_class=named_class,
        preemptibility=setting(spec, "preemptibility", "spec."),
        automatic=automatic,
    )


def _read_objection(written: Json) -> Objection:
    reason, details, figures = text(written, "reason"), nested(written, "details", "queueDetails"), None
    if reason in _FIGURES:
        amounts = (parse_resources(mapping(details, key)) for key in (*_FIGURES[reason], _REQUESTED))
        figures = QueueFigures(text(details, "name"), *amounts)
    return Objection(reason, text(written, "message"), figures)


def _read_group_status(obj: Json, common: Status) -> GroupStatus:
    latest = items(mapping(obj, "status"), "schedulingConditions")[-1:]
    objections = (_read_objection(reason) for _, each in latest for _, reason in items(each, "reasons"))
    return GroupStatus(**asdict(common), objections=tuple(objections))


def _read_amounts(spec: Json, key: str) -> Resources:
    """An omitted amount is 0, and -1 is unlimited."""
    amounts = {name: parse_quantity(nested(spec, "resources", name).get(key) or 0) for name in _UNITS}
    return {
        name: amount * _UNITS[name] // 1000
        for name, amount in amounts.items()
        if amount is not None and amount >= 0
    }


def _read_queue(obj: Json, meta: Meta) -> KaiQueue:
    spec = mapping(obj, "spec")
    return KaiQueue(
        meta=meta,
        parent=text(spec, "parentQueue"),
        quota=_read_amounts(spec, "quota"),
        limit=_read_amounts(spec, "limit"),
        weights=_read_amounts(spec, "overQuotaWeight"),
    )


POD_GROUP = Kind(
    group="scheduling.run.ai",
    name="PodGroup",
    plural="podgroups",
    read_status=_read_group_status,
    versions=("v2alpha2",),
    read=_read_pod_group,
    checked=(
        "spec.minMember",
        "spec.minSubGroup",
        "spec.subGroups",
        "spec.queue",
        "spec.priorityClassName",
        "spec.preemptibility",
        _BY_GROUPER.field(),
    ),
)
QUEUE = Kind(
    group="scheduling.run.ai",
    name="Queue",
    plural="queues",
    versions=("v2",),
    read=_read_queue,
    title="KAI Queue",
    namespaced=False,
)
