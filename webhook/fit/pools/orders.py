"""The objects by which nodes are ordered. Only `why` reads them, so the webhook watches neither kind."""

from msgspec.structs import replace

from webhook.model.fields import Json, items, mapping, text
from webhook.model.record import Kind, Meta, Record
from webhook.model.status import Status, read_condition
from webhook.model.timestamps import read_time


class ProvisioningRequest(Record, frozen=True, kw_only=True):
    adds_nodes: bool
    """Otherwise it only asks whether there is room."""


def _read_request(obj: Json, meta: Meta) -> ProvisioningRequest:
    its_class = text(mapping(obj, "spec"), "provisioningClassName")
    return ProvisioningRequest(meta=meta, adds_nodes=its_class != "check-capacity.autoscaling.x-k8s.io")


def _read_status(obj: Json, common: Status) -> Status:
    return replace(
        common,
        created=read_time(mapping(obj, "metadata"), "creationTimestamp"),
        conditions=tuple([read_condition(each) for _, each in items(mapping(obj, "status"), "conditions")]),
    )


NODE_CLAIM = Kind(
    group="karpenter.sh",
    name="NodeClaim",
    plural="nodeclaims",
    versions=("v1", "v1beta1"),
    read=lambda obj, meta: Record(meta=meta),
    read_status=_read_status,
    namespaced=False,
)
PROVISIONING_REQUEST = Kind(
    group="autoscaling.x-k8s.io",
    name="ProvisioningRequest",
    plural="provisioningrequests",
    versions=("v1", "v1beta1"),
    read=_read_request,
    read_status=_read_status,
)
ORDER_KINDS = (NODE_CLAIM, PROVISIONING_REQUEST)
