"""What a stored pod shows of its way to a node, and of its containers."""

from collections.abc import Iterator
from math import inf
from sys import intern

from webhook.model.cards import CardUse, read_card_uses
from webhook.model.claims import ClaimRef, read_claim_refs
from webhook.model.containers import (
    Death,
    Initializer,
    Trouble,
    read_death,
    read_initializer,
    read_relapse,
    read_trouble,
)
from webhook.model.fields import Json, items, mapping, text, whole
from webhook.model.needs import (
    NO_NEEDS,
    UNKNOWN_NEEDS,
    Needs,
    Taint,
    Toleration,
    read_apart,
    read_needs,
    read_tolerations,
)
from webhook.model.neighbours import read_ports
from webhook.model.sharing import shared
from webhook.model.status import Condition, Status, read_condition, read_statement
from webhook.model.timestamps import NO_TIME, read_time

_TELLING = ("PodScheduled", "Ready")


class PodStatus(Status, frozen=True, kw_only=True):
    node: str = ""
    needs: Needs = NO_NEEDS
    """With whatever admission plugins gave it. Of a pod that has a node, only what bears on others."""
    volume_claims: tuple[str, ...] = ()
    claims: tuple[ClaimRef, ...] = ()
    """Of devices. Those of a pod that has no node say what has been made of their templates."""
    cards: tuple[CardUse, ...] = ()
    gates: tuple[str, ...] = ()
    trouble: Trouble | None = None
    relapse: Trouble | None = None
    """A container that has died again and again, and runs for the moment."""
    initializer: Initializer | None = None
    death: Death | None = None
    """For a pod that has failed."""
    is_disrupted: bool = False
    """It has failed because it was evicted or preempted."""
    is_ready: bool = False
    stays: tuple[tuple[Toleration, float], ...] = ()
    """For a pod that has a node and isn't ready: its tolerations, each with the seconds that it lasts."""
    deadline: float = NO_TIME
    """When its deletion is due."""

    @property
    def unscheduled(self) -> Condition | None:
        return self.condition("PodScheduled", "False")

    @property
    def ended(self) -> float:
        """For a pod that has failed. One that its kubelet has refused never had a container."""
        return (self.death and self.death.at) or self.last_change

    def stay_under(self, taint: Taint) -> float:
        """The seconds after which a `NoExecute` taint evicts it. The first toleration that matches counts."""
        return next((seconds for each, seconds in self.stays if each.tolerates(taint)), 0)


NO_POD_STATUS = PodStatus()


def _read_stays(spec: Json) -> tuple[tuple[Toleration, float], ...]:
    seconds = (whole(each.get("tolerationSeconds")) for _, each in items(spec, "tolerations"))
    return tuple(
        zip(read_tolerations(spec), (inf if each is None else each for each in seconds), strict=True)
    )


def _volume_claims(spec: Json, pod: str) -> Iterator[str]:
    for _, volume in items(spec, "volumes"):
        if name := text(mapping(volume, "persistentVolumeClaim"), "claimName"):
            yield name
        # Kubernetes makes a claim of this name for such a volume.
        elif "ephemeral" in volume:
            yield f"{pod}-{text(volume, 'name')}"


def _device_claims(spec: Json, status: Json) -> tuple[ClaimRef, ...]:
    statuses = items(status, "resourceClaimStatuses")
    made = {text(each, "name"): text(each, "resourceClaimName") for _, each in statuses}
    return shared(read_claim_refs(spec, "spec.", made))


def read_pod_status(obj: Json, common: Status) -> PodStatus:
    metadata, spec, status = mapping(obj, "metadata"), mapping(obj, "spec"), mapping(obj, "status")
    node, labels = text(spec, "nodeName"), mapping(metadata, "labels")
    needs = UNKNOWN_NEEDS if node else read_needs(spec, "spec.", labels)
    apart, ports = (read_apart(spec, labels), read_ports(spec)) if node else ((), ())
    if apart or ports:
        needs = Needs(tolerations=needs.tolerations, apart=apart, ports=ports, known=False)
    first = [each for _, each in items(status, "initContainerStatuses")]
    containers, phase = (
        [*first, *(each for _, each in items(status, "containerStatuses"))],
        text(status, "phase"),
    )
    telling = [each for _, each in items(status, "conditions") if text(each, "type") in _TELLING]
    readiness = next((text(each, "status") for each in telling if text(each, "type") == "Ready"), "")
    return PodStatus(
        created=common.created,
        asks_for_gang=common.asks_for_gang,
        marks=common.marks,
        unmodelled=common.unmodelled,
        failure=read_statement(status) if phase == "Failed" else None,
        conditions=tuple([read_condition(each) for each in telling if text(each, "status") == "False"]),
        node=intern(node),
        needs=needs,
        volume_claims=tuple(_volume_claims(spec, text(metadata, "name"))),
        claims=_device_claims(spec, {} if node else status) if "resourceClaims" in spec else (),
        cards=read_card_uses(metadata) if node else (),
        gates=tuple([text(each, "name") for _, each in items(spec, "schedulingGates")]),
        trouble=next(filter(None, map(read_trouble, containers)), None),
        relapse=next(filter(None, map(read_relapse, containers)), None),
        initializer=read_initializer(first) if phase == "Pending" else None,
        death=read_death(containers) if phase == "Failed" else None,
        is_disrupted=phase == "Failed"
        and any(text(each, "type") == "DisruptionTarget" for _, each in items(status, "conditions")),
        is_ready=readiness == "True",
        stays=_read_stays(spec) if node and readiness == "False" and phase == "Running" else (),
        deadline=read_time(metadata, "deletionTimestamp"),
    )
