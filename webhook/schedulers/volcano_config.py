"""Volcano's scheduler ConfigMap."""

import yaml

from webhook.model.fields import Json, items, mapping, text
from webhook.model.queue import SchedulerConfig
from webhook.model.record import Kind, Meta, Record

# The plugins that have a say in which pods `preempt` may evict.
_VOTERS = frozenset({"priority", "gang", "conformance", "drf", "pdb", "cdp", "tdm", "extender"})
# Real configurations are a few kilobytes. The limit keeps a huge one from stalling reviews.
_MAX_LENGTH = 64 * 1024


def _parse(obj: Json) -> Json:
    written = text(mapping(obj, "data"), "volcano-scheduler.conf")
    try:
        # The pure loader raises on deep nesting, where the C one would crash the process.
        config = yaml.safe_load(written) if len(written) <= _MAX_LENGTH else None
    except (yaml.YAMLError, RecursionError, ValueError):
        return {}
    return config if isinstance(config, dict) else {}


def _shields_minimum(tiers: list[dict[str, Json]]) -> bool:
    """The first tier that offers victims decides, so the gang plugin has to be in it."""
    for tier in tiers:
        voters = {name for name in tier.keys() & _VOTERS if tier[name].get("enablePreemptable") is not False}
        if voters:
            return "gang" in voters
    return True


def _read(obj: Json, meta: Meta) -> Record:
    config = _parse(obj)
    if not text(config, "actions"):
        return Record(meta=meta)
    actions = {action.strip() for action in text(config, "actions").split(",")}
    tiers = [
        {text(plugin, "name"): plugin for _, plugin in items(tier, "plugins")}
        for _, tier in items(config, "tiers")
    ]
    plugins = {name: plugin for tier in tiers for name, plugin in tier.items()}
    return SchedulerConfig(
        meta=meta,
        limits_queues=any(
            plugin.get("enableJobEnqueued") is not False or plugin.get("enabledAllocatable") is not False
            for name, plugin in plugins.items()
            if name in ("proportion", "capacity")
        ),
        hierarchical=plugins.get("capacity", {}).get("enableHierarchy") is True,
        holds_gangs="gang" in plugins,
        preempts_pods="preempt" in actions,
        preempts_gangs="gangpreempt" in actions,
        shields_minimum=_shields_minimum(tiers),
    )


CONFIG_MAP = Kind(group="", name="ConfigMap", plural="configmaps", versions=("v1",), read=_read, custom=False)
