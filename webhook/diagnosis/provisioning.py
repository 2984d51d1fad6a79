"""What has become of the nodes that a queue has ordered for a job, before admitting it."""

from webhook.diagnosis import causes
from webhook.diagnosis.hearing import node_groups
from webhook.diagnosis.reads import as_identifier
from webhook.diagnosis.today import Today
from webhook.fit.pools.orders import PROVISIONING_REQUEST, ProvisioningRequest
from webhook.status.cause import Cause, unsettled
from webhook.status.family import Family

_ASK_AN_ADMIN = "If that lasts, ask an admin about the autoscaler's limits and the cloud's quota."


def _latest_request(family: Family, today: Today) -> ProvisioningRequest | None:
    """A queue makes a new one for each attempt, and owns it through the job's group."""
    groups = {(each.meta.kind.name, each.meta.name): each.meta.uid for each in family.groups}
    its_own = (
        each
        for each in today.lookups.each(PROVISIONING_REQUEST, family.namespace, ProvisioningRequest)
        if (owner := each.meta.owner)
        and groups.get((owner.kind_name, owner.name)) in ("", owner.uid)
        and not each.meta.terminating
    )
    return max(its_own, key=lambda each: (each.status.created, each.meta.name), default=None)


def still_booting(family: Family, today: Today) -> Cause | None:
    """A request is provisioned as soon as its nodes are ordered, and its pods get no Event."""
    request = _latest_request(family, today) if family.groups else None
    if not (request and request.adds_nodes and request.status.condition("Provisioned")):
        return None
    groups = node_groups(today)
    if request.status.condition("BookingExpired") or not (groups and groups.is_growing):
        return None
    return causes.SCALING_UP.of(f"The nodes of ProvisioningRequest {request.meta.name} are on their way.")


def ordered_by_its_queue(family: Family, today: Today) -> Cause | None:
    """None if there is no request, or if it says no more than the queue does."""
    request = _latest_request(family, today) if family.held_groups else None
    if request is None or request.status.condition("Provisioned"):
        return None
    status, its_request = request.status, f"ProvisioningRequest {request.meta.name}"
    if failed := status.condition("Failed"):
        return unsettled(
            f"{its_request} has failed ({as_identifier(failed.reason)}). Its queue may try again, and then "
            "gives the job up.",
            _ASK_AN_ADMIN,
        )
    refused = status.condition("Provisioned", "False")
    if refused and not request.adds_nodes:
        return unsettled(
            f"{its_request} found no room. Its class only checks for room, so no nodes will be added for it.",
            "If that lasts, ask for less, or have nodes added.",
        )
    if refused:
        groups, reason = node_groups(today), as_identifier(refused.reason)
        if reason == "ResourcePoolExhausted" or (
            reason == "CapacityIsNotFound" and groups and groups.is_backing_off
        ):
            return causes.OUT_OF_STOCK.of(
                f"The cloud has no machines for {its_request} at present ({reason})."
            )
        return unsettled(
            f"The autoscaler has found no nodes for {its_request} ({reason}), and will try again. "
            "That may be for lack of stock, or because no node group or quota can hold the gang.",
            _ASK_AN_ADMIN,
        )
    if status.condition("Accepted") and request.adds_nodes:
        return causes.SCALING_UP.of(
            f"The autoscaler has accepted {its_request}, which orders its nodes together."
        )
    if not status.conditions:
        return unsettled(
            f"No autoscaler has answered {its_request} yet.",
            "If that lasts, check that Cluster Autoscaler runs with --enable-provisioning-requests. "
            "Karpenter doesn't serve such requests.",
        )
    return None
