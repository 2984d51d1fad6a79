"""What a stored pod shows of its way to a node, and of its containers."""

from sys import intern

from msgspec import Struct

from webhook.model.fields import Json, items, mapping, nested, text, whole
from webhook.model.needs import NO_NEEDS, UNKNOWN_NEEDS, Needs, read_apart, read_needs
from webhook.model.status import Condition, Status, read_condition, read_statement
from webhook.model.timestamps import NO_TIME, read_time

# A container that has died this often is past a slip at start-up.
_CRASHES = 3
_TELLING = ("PodScheduled", "Ready")
_STARTING = ("", "ContainerCreating", "PodInitializing")


class Trouble(Struct, frozen=True, gc=False):
    """A container that something keeps from running."""

    container: str
    reason: str
    """The kubelet's word for what it waits for, or for how it last died."""
    is_crash: bool


class PodStatus(Status, frozen=True, kw_only=True):
    node: str = ""
    needs: Needs = NO_NEEDS
    """With whatever admission plugins gave it. Of a pod that has a node, only what it keeps apart from."""
    gates: tuple[str, ...] = ()
    trouble: Trouble | None = None
    deadline: float = NO_TIME
    """When its deletion is due."""
    always_restarts: bool = False

    @property
    def unscheduled(self) -> Condition | None:
        return self.condition("PodScheduled", "False")


NO_POD_STATUS = PodStatus()


def _read_trouble(container: Json) -> Trouble | None:
    state = mapping(container, "state")
    waits = text(mapping(state, "waiting"), "reason")
    if waits == "CrashLoopBackOff":
        last = text(nested(container, "lastState", "terminated"), "reason")
        return Trouble(text(container, "name"), last or waits, True)
    if waits not in _STARTING:
        return Trouble(text(container, "name"), waits, False)
    # Between a death and its back-off, a container shows only as ended.
    ended = mapping(state, "terminated")
    if whole(ended.get("exitCode")) and (whole(container.get("restartCount")) or 0) >= _CRASHES:
        return Trouble(text(container, "name"), text(ended, "reason") or "Error", True)
    return None


def read_pod_status(obj: Json, common: Status) -> PodStatus:
    metadata, spec, status = mapping(obj, "metadata"), mapping(obj, "spec"), mapping(obj, "status")
    node, labels = text(spec, "nodeName"), mapping(metadata, "labels")
    needs = UNKNOWN_NEEDS if node else read_needs(spec, "spec.", labels)
    if node and (apart := read_apart(spec, labels)):
        needs = Needs(tolerations=needs.tolerations, apart=apart, known=False)
    containers = (
        each for key in ("initContainerStatuses", "containerStatuses") for _, each in items(status, key)
    )
    telling = (each for _, each in items(status, "conditions") if text(each, "type") in _TELLING)
    return PodStatus(
        created=common.created,
        asks_for_gang=common.asks_for_gang,
        marks=common.marks,
        unmodelled=common.unmodelled,
        failure=read_statement(status) if text(status, "phase") == "Failed" else None,
        conditions=tuple([read_condition(each) for each in telling if text(each, "status") == "False"]),
        node=intern(node),
        needs=needs,
        gates=tuple([text(each, "name") for _, each in items(spec, "schedulingGates")]),
        trouble=next(filter(None, map(_read_trouble, containers)), None),
        deadline=read_time(metadata, "deletionTimestamp"),
        always_restarts=text(spec, "restartPolicy") == "Always",
    )
