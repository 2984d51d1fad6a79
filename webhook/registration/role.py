"""The roles of gangkeeper's two ServiceAccounts."""

from collections.abc import Iterable, Iterator

from webhook.config.catalog import CONFIG_MAP, KINDS
from webhook.config.policy_file import DEFAULT_POLICY
from webhook.fit.pools.objects import AUTOSCALER_STATUS
from webhook.fit.pools.orders import ORDER_KINDS
from webhook.model.event import EVENT
from webhook.model.fields import Json
from webhook.model.record import Kind
from webhook.registration import NAME, NAMESPACE, WATCH_NAME

_READ = ["get", "list", "watch"]
_FOLLOW = ["list", "watch"]


def cluster_role() -> Json:
    """The webhook reads every kind in the catalog, and writes only Events."""
    rules = [
        *_reading((kind for kind in (*KINDS, *ORDER_KINDS) if kind.is_watched), _READ),
        *(_rule(kind.group, [kind.plural], ["get"]) for kind in KINDS if not kind.is_watched),
        _schedulers_config_maps(_READ),
        _rule("", [CONFIG_MAP.plural], ["get"], [AUTOSCALER_STATUS[1]]),
        _rule("", [EVENT.plural], ["create"]),
    ]
    return _role("ClusterRole", {"name": NAME}, rules)


def watch_roles() -> tuple[Json, Json]:
    """A ClusterRole to follow all that `why` reads and to write Events, and a Role for the Lease."""
    everywhere = [
        *_reading((*KINDS, *ORDER_KINDS, EVENT), _FOLLOW),
        _schedulers_config_maps(_FOLLOW),
        _rule("", [CONFIG_MAP.plural], _FOLLOW, [AUTOSCALER_STATUS[1]]),
        _rule("", [EVENT.plural], ["create", "patch"]),
    ]
    at_home = [
        # RBAC can't limit a create to one name.
        _rule("coordination.k8s.io", ["leases"], ["create"]),
        _rule("coordination.k8s.io", ["leases"], ["get", "update"], [WATCH_NAME]),
    ]
    return (
        _role("ClusterRole", {"name": WATCH_NAME}, everywhere),
        _role("Role", {"name": WATCH_NAME, "namespace": NAMESPACE}, at_home),
    )


def _reading(kinds: Iterable[Kind], verbs: list[str]) -> Iterator[Json]:
    """ConfigMaps are left out, since they may be read only by name."""
    resources_by_group: dict[str, list[str]] = {}
    by_name = []
    for kind in kinds:
        if kind.only_name:
            by_name.append(_rule(kind.group, [kind.plural], verbs, [kind.only_name]))
        elif kind is not CONFIG_MAP:
            resources_by_group.setdefault(kind.group, []).append(kind.plural)
    yield from (_rule(group, resources, verbs) for group, resources in resources_by_group.items())
    yield from by_name


def _schedulers_config_maps(verbs: list[str]) -> Json:
    return _rule("", [CONFIG_MAP.plural], verbs, [name for _, name in DEFAULT_POLICY.config_maps.values()])


def _rule(group: str, resources: list[str], verbs: list[str], names: list[str] | None = None) -> Json:
    named = {"resourceNames": names} if names else {}
    return {"apiGroups": [group], "resources": resources, **named, "verbs": verbs}


def _role(kind: str, metadata: Json, rules: list[Json]) -> Json:
    return {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind, "metadata": metadata, "rules": rules}
