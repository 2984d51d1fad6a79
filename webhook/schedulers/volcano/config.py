"""Volcano's scheduler ConfigMap."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from webhook.model.fields import Json, items, mapping, text
from webhook.model.quantity import ONE, parse_quantity
from webhook.model.record import Key, Kind, Meta, Record
from webhook.model.value import CERTAIN, Basis, guess
from webhook.plan.config_file import ConfigFile
from webhook.plan.context import Context

# The plugins that have a say in which pods `preempt` may evict.
_PREEMPT_VOTERS = frozenset({"priority", "gang", "conformance", "drf", "pdb", "cdp", "tdm", "extender"})
# Likewise for `reclaim`, in which `drf` has a say only with its hierarchy on.
_RECLAIM_VOTERS = frozenset({"gang", "conformance", "proportion", "capacity", "pdb", "cdp", "extender"})
_IF_LATER_TIERS_VOTE = guess("This applies from Volcano 1.11.")
# The plugins that have a say in whether a group is enqueued.
_GATES = frozenset({"overcommit", "proportion", "capacity", "resourcequota", "sla", "extender"})
_CACHE = "predicateErrorCacheEnable"
_FACTOR = "overcommit-factor"
_DEFAULT_OVERCOMMIT = Fraction(6, 5)


class SchedulerConfig(Record, frozen=True, kw_only=True):
    """What Volcano's actions and plugins, as configured, will do."""

    limits_queues: bool
    """A plugin enforces the queues' capabilities."""
    limits_device_classes: bool
    """That plugin is `capacity`, the only one that counts claimed devices."""
    enqueues: bool
    """A PodGroup's `minResources` is compared with its queue."""
    hierarchical: bool
    shares_by_weight: bool
    """The `proportion` plugin keeps each queue to its share."""
    holds_gangs: bool
    """Pods wait until their group's minimum exists."""
    preempts_pods: bool
    preempts_gangs: bool
    reclaims_pods: bool
    reclaims_gangs: bool
    preempt_voters: list[set[str]]
    """For each tier that has any, the plugins that have a say in which pods `preempt` may evict."""
    reclaim_voters: list[set[str]]
    preempt_splits: Basis | None
    """Set if the `preempt` action is on, and can take a gang below its minimum."""
    reclaim_splits: Basis | None
    """Likewise for `reclaim`, by which one queue takes back its share from another."""
    overcommit: Fraction | None
    """The multiple of the nodes' total above which the `overcommit` plugin keeps a group from its queue."""
    caps_at_nodes: bool
    """A queue takes no group that reserves more than the nodes' total."""
    keeps_tiers: bool
    """A gang's `networkTopology` is enforced."""
    caches_refusals: bool
    """`allocate` doesn't try a node again for a task, once one of that task's pods didn't fit it."""


def _read_arguments(plugin: Json) -> Json:
    factor = mapping(plugin, "arguments").get(_FACTOR)
    return {} if parse_quantity(factor) is None else {"arguments": {_FACTOR: factor}}


def _caches_refusals(config: Json) -> bool:
    own = (each for _, each in items(config, "configurations") if text(each, "name") == "allocate")
    return all(mapping(each, "arguments").get(_CACHE) is not False for each in own)


def _without_arguments(config: Json) -> Json:
    tiers = [
        {
            "plugins": [
                {"name": text(plugin, "name")}
                | {key: on for key, on in plugin.items() if type(on) is bool}
                | _read_arguments(plugin)
                for _, plugin in items(tier, "plugins")
            ]
        }
        for _, tier in items(config, "tiers")
    ]
    uncached = {"configurations": [{"name": "allocate", "arguments": {_CACHE: False}}]}
    return {"actions": text(config, "actions"), "tiers": tiers} | (
        {} if _caches_refusals(config) else uncached
    )


def _voting_tiers(tiers: list[dict[str, Json]], voters: frozenset[str], switch: str) -> list[set[str]]:
    voting = (
        {name for name in tier.keys() & voters if tier[name].get(switch) is not False} for tier in tiers
    )
    return [tier for tier in voting if tier]


def _splits(voting: list[set[str]]) -> Basis | None:
    """The first tier that offers victims decides. Where the gang plugin offers none, the next is asked."""
    if all("gang" in tier for tier in voting):
        return None
    return _IF_LATER_TIERS_VOTE if "gang" in voting[0] else CERTAIN


def _reclaim_voters(tiers: list[dict[str, Json]]) -> list[set[str]]:
    is_hierarchical = any(tier.get("drf", {}).get("enableHierarchy") is True for tier in tiers)
    voters = _RECLAIM_VOTERS | {"drf"} if is_hierarchical else _RECLAIM_VOTERS
    return _voting_tiers(tiers, voters, "enableReclaimable")


def _gates(tiers: list[dict[str, Json]]) -> dict[str, Json]:
    """The plugins that can keep a group out. Once a tier has let it in, no later one is asked."""
    for tier in tiers:
        if gates := {
            name: tier[name]
            for name in tier.keys() & _GATES
            if tier[name].get("enableJobEnqueued") is not False
        }:
            return gates
    return {}


def _overcommit(plugin: Json) -> Fraction:
    factor = parse_quantity(mapping(plugin, "arguments").get(_FACTOR)) or 0
    return Fraction(factor, ONE) if factor >= ONE else _DEFAULT_OVERCOMMIT


def _read(config: Json, meta: Meta) -> SchedulerConfig:
    actions = {action.strip() for action in text(config, "actions").split(",")}
    tiers = [
        {text(plugin, "name"): plugin for _, plugin in items(tier, "plugins")}
        for _, tier in items(config, "tiers")
    ]
    plugins = {name: plugin for tier in tiers for name, plugin in tier.items()}
    limiters = [plugins[name] for name in ("proportion", "capacity") if name in plugins]
    enqueues = "enqueue" in actions and any(each.get("enableJobEnqueued") is not False for each in limiters)
    gates = _gates(tiers) if "enqueue" in actions else {}
    preempt_voters = _voting_tiers(tiers, _PREEMPT_VOTERS, "enablePreemptable")
    reclaim_voters = _reclaim_voters(tiers)
    return SchedulerConfig(
        meta=meta,
        limits_queues=enqueues or any(each.get("enabledAllocatable") is not False for each in limiters),
        limits_device_classes="capacity" in plugins,
        enqueues=enqueues,
        hierarchical=plugins.get("capacity", {}).get("enableHierarchy") is True,
        shares_by_weight="proportion" in plugins
        and plugins["proportion"].get("enabledAllocatable") is not False,
        holds_gangs="gang" in plugins,
        preempts_pods="preempt" in actions,
        preempts_gangs="gangpreempt" in actions,
        reclaims_pods="reclaim" in actions,
        reclaims_gangs="gangreclaim" in actions,
        preempt_voters=preempt_voters,
        reclaim_voters=reclaim_voters,
        preempt_splits=_splits(preempt_voters) if "preempt" in actions else None,
        reclaim_splits=_splits(reclaim_voters) if "reclaim" in actions else None,
        overcommit=_overcommit(gates["overcommit"]) if "overcommit" in gates else None,
        # From 1.14.2, a hierarchy of queues may be larger than the cluster.
        caps_at_nodes="proportion" in gates
        or ("capacity" in gates and gates["capacity"].get("enableHierarchy") is not True),
        keeps_tiers="network-topology-aware" in plugins,
        caches_refusals=_caches_refusals(config),
    )


VOLCANO_CONFIG = ConfigFile(
    policy_key="volcanoConfigMap",
    name="volcano-scheduler.conf",
    read=lambda config, meta: _read(config, meta) if text(config, "actions") else None,
    essentials=_without_arguments,
)


@cache
def _shipped(config_map: Kind) -> SchedulerConfig:
    plugins = [{"name": name} for name in ("gang", "overcommit", "proportion")]
    return _read(
        {"actions": "enqueue, allocate", "tiers": [{"plugins": plugins}]}, Meta(config_map, "v1", "", "")
    )


def config_or_shipped(context: Context) -> SchedulerConfig:
    """With no ConfigMap to read, the plugins that hold groups back count as on, as Volcano ships them."""
    return VOLCANO_CONFIG.find(context, SchedulerConfig)[0] or _shipped(context.catalog.config_map)


def config_key(context: Context) -> Key:
    return VOLCANO_CONFIG.key(context)


def enabled(feature: Callable[[SchedulerConfig], bool], otherwise: str, context: Context) -> Basis:
    """For a conclusion that needs an action or a plugin. With no ConfigMap to read, all count as on."""
    config, basis = VOLCANO_CONFIG.find(context, SchedulerConfig)
    return Basis(basis.objects, otherwise) if config and not feature(config) else basis
