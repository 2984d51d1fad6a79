"""Finds the live pods that have an IP address, without watching every pod."""

import asyncio
import math
import time
from ipaddress import IPv4Address, IPv6Address, ip_address

from msgspec import Struct

from webhook.cluster.api import Api
from webhook.cluster.scope import Scope
from webhook.config.catalog import POD
from webhook.model.fields import Json, items, mapping, text

Address = IPv4Address | IPv6Address

# A finished pod keeps its address in its status, though another pod may have been given it since.
_LIVE = "status.phase!=Succeeded,status.phase!=Failed"
# A list of all pods is used again for this many times as long as it took, which bounds its share of the work.
_REUSE_FACTOR = 20
# A cluster seldom changes its address families.
_SINGLE_STACK_SECONDS = 600.0


class AddressedPod(Struct, frozen=True):
    namespace: str
    name: str
    host_network: bool


class _FromWatchCache(Scope, frozen=True):
    """Spares etcd a pass over every pod, for an answer that may be a moment old."""

    def query(self) -> dict[str, str]:
        return super().query() | {"resourceVersion": "0"}


def parse_address(written: str) -> Address:
    """An IPv4 address is the same one when it is written as `::ffff:192.0.2.1`."""
    address = ip_address(written.partition("%")[0])
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


class PodAddresses:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._second_addresses = {version: _SecondAddresses(api, version) for version in (4, 6)}

    async def pods_at(self, address: Address, exact: bool) -> list[AddressedPod]:
        """Unless `exact`, the answer may lag behind the cluster, and costs less. Raises `ApiError`."""
        scope = (Scope if exact else _FromWatchCache)(field_selector=f"status.podIP={address},{_LIVE}")
        pods = [_read_pod(pod) async for pod in self._api.objects(POD, scope)]
        return pods or await self._second_addresses[address.version].pods_at(address, exact)


class _SecondAddresses:
    """The API server selects pods only by their first address, so a second takes a list of them all."""

    def __init__(self, api: Api, ip_version: int) -> None:
        self._api = api
        self._ip_version = ip_version
        self._pods: dict[Address, list[AddressedPod]] = {}
        self._listed_at = self._reusable_until = -math.inf
        self._listing = asyncio.Lock()

    async def pods_at(self, address: Address, exact: bool) -> list[AddressedPod]:
        asked = time.monotonic()
        async with self._listing:
            if asked > (self._listed_at if exact else self._reusable_until):
                began = time.monotonic()
                self._pods = await self._list()
                reuse = (time.monotonic() - began) * _REUSE_FACTOR if self._pods else _SINGLE_STACK_SECONDS
                self._listed_at, self._reusable_until = began, began + reuse
        return self._pods.get(address, [])

    async def _list(self) -> dict[Address, list[AddressedPod]]:
        found: dict[Address, list[AddressedPod]] = {}
        scope = Scope(field_selector=f"status.podIP!=,spec.hostNetwork=false,{_LIVE}")
        listing = self._api.listing(POD, POD.versions[0], scope)
        async for page in listing.pages():
            for pod in map(listing.decoded, page):
                for _, entry in list(items(mapping(pod, "status"), "podIPs"))[1:]:
                    address = _stored_address(text(entry, "ip"))
                    if address and address.version == self._ip_version:
                        found.setdefault(address, []).append(_read_pod(pod))
                await asyncio.sleep(0)
            if not found:
                # A whole page without one shows that this isn't the cluster's second family.
                break
        return found


def _stored_address(written: str) -> Address | None:
    """Kubernetes has accepted leading zeros, which no network plugin writes and Python refuses."""
    try:
        return parse_address(written)
    except ValueError:
        return None


def _read_pod(pod: Json) -> AddressedPod:
    metadata, on_host = mapping(pod, "metadata"), mapping(pod, "spec").get("hostNetwork") is True
    return AddressedPod(text(metadata, "namespace"), text(metadata, "name"), on_host)
