"""The ClusterRole of gangkeeper's ServiceAccount."""

from webhook.config.catalog import CONFIG_MAP, KINDS
from webhook.config.policy_file import DEFAULT_POLICY
from webhook.fit.pools.objects import AUTOSCALER_STATUS
from webhook.fit.pools.orders import ORDER_KINDS
from webhook.model.fields import Json
from webhook.registration import NAME

_READ = ["get", "list", "watch"]


def cluster_role() -> Json:
    """It reads every kind in the registry, but ConfigMaps and CRDs only by name. It writes only Events."""
    resources_by_group: dict[str, list[str]] = {}
    for kind in (*KINDS, *ORDER_KINDS):
        if kind is not CONFIG_MAP and kind.is_watched and not kind.only_name:
            resources_by_group.setdefault(kind.group, []).append(kind.plural)
    config_maps = [name for _, name in DEFAULT_POLICY.config_maps.values()]
    rules = [
        *(
            {"apiGroups": [group], "resources": resources, "verbs": _READ}
            for group, resources in resources_by_group.items()
        ),
        *(
            {
                "apiGroups": [kind.group],
                "resources": [kind.plural],
                "resourceNames": [kind.only_name],
                "verbs": _READ,
            }
            for kind in KINDS
            if kind.only_name
        ),
        *(
            {"apiGroups": [kind.group], "resources": [kind.plural], "verbs": ["get"]}
            for kind in KINDS
            if not kind.is_watched
        ),
        {"apiGroups": [""], "resources": [CONFIG_MAP.plural], "resourceNames": config_maps, "verbs": _READ},
        {
            "apiGroups": [""],
            "resources": [CONFIG_MAP.plural],
            "resourceNames": [AUTOSCALER_STATUS[1]],
            "verbs": ["get"],
        },
        {"apiGroups": [""], "resources": ["events"], "verbs": ["create"]},
    ]
    return {
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "ClusterRole",
        "metadata": {"name": NAME},
        "rules": rules,
    }
