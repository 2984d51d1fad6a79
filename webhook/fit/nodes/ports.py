"""Host ports, as resources of which every node has one."""

from collections.abc import Iterable
from functools import lru_cache

from webhook.fit.nodes.column import Column, GroupedColumn
from webhook.fit.nodes.derived import Derived
from webhook.fit.nodes.node_index import NodeIndex
from webhook.model.neighbours import HostPort
from webhook.model.quantity import ONE
from webhook.wording import clipped

MAX_PORTS = 16
"""Of one pod that is to be placed. Its others are not judged."""


class Port(Derived):
    def sizes(self, node_index: NodeIndex) -> Column:
        if Port not in node_index.memo:
            real = node_index.everything & ~node_index.boundless
            node_index.memo[Port] = GroupedColumn([(ONE, real)], node_index.size)
        column: Column = node_index.memo[Port]
        return column


@lru_cache(maxsize=1024)
def _resource(port: HostPort) -> Port:
    protocol = "" if port.protocol == "TCP" else f"/{clipped(port.protocol, 8)}"
    return Port(f"host port {port.number}{protocol}", port)


def port_requests(ports: Iterable[HostPort]) -> dict[str, int]:
    """A port on one address takes a sliver of the port on all addresses, so that only those two clash."""
    requests: dict[str, int] = {}
    for port in ports:
        requests[_resource(port)] = ONE
        if port.address:
            requests.setdefault(_resource(HostPort(port.number, port.protocol)), 1)
    return requests
