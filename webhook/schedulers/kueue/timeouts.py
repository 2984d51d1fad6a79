"""When Kueue's `waitForPodsReady` evicts a Workload whose pods aren't ready."""

from itertools import takewhile

from webhook.model.group import Group
from webhook.schedulers.kueue.config import KueueConfig, config_of
from webhook.schedulers.kueue.flavors import ruled_out
from webhook.schedulers.kueue.line import line_of
from webhook.schedulers.kueue.workload import status_of
from webhook.status.reader import SECONDS_OF_SILENCE, Surroundings
from webhook.wording import quoted

# From 0.19, for a first start and for a recovery alike.
_DEFAULT_SECONDS = 1800.0


def _timeout(workload: Group, config: KueueConfig) -> tuple[float, float] | None:
    """How long it is, and when it began."""
    admitted, unready = workload.status.condition("Admitted"), workload.status.condition("PodsReady", "False")
    if admitted is None or config.waits_for_pods is False or workload.status.condition("PodsReady"):
        return None
    # Kueue writes PodsReady only while the setting is on, so beside a silent file that shows the default.
    if config.waits_for_pods is None and unready is None:
        return None
    if unready and unready.reason == "WaitForRecovery":
        # Before 0.16, a recovery had no timeout unless one was stated.
        seconds = config.recovery_timeout if config.waits_for_pods else _DEFAULT_SECONDS
        return (seconds, unready.since) if seconds else None
    # Only a release that has the default starts without a timeout.
    return config.start_timeout or _DEFAULT_SECONDS, admitted.since


def has_timeout(workload: Group, around: Surroundings) -> bool:
    """Whether it would be evicted, were it admitted and its pods never ready."""
    if workload.status.condition("Admitted") and not workload.status.condition("PodsReady"):
        return bool(eviction_of(workload, around))
    config, _ = config_of(around.context_of(workload))
    is_on = config.waits_for_pods if config else None
    return any(each.type == "PodsReady" for each in workload.status.conditions) if is_on is None else is_on


def eviction_of(workload: Group, around: Surroundings) -> str:
    """A sentence, or nothing if no timeout can be read, or Kueue has long let it pass."""
    config, _ = config_of(around.context_of(workload))
    if config is None or (timeout := _timeout(workload, config)) is None:
        return ""
    seconds, since = timeout
    if since and around.has_come(since + seconds + SECONDS_OF_SILENCE):
        return ""
    length = f"{seconds:g} s" if seconds % 60 else f"{seconds / 60:g} min"
    return f"Kueue's waitForPodsReady evicts a job whose pods aren't all ready for {length}."


def another_flavor(workload: Group, around: Surroundings) -> str:
    """A sentence, if a timeout will evict it and a flavor that comes earlier in its queue suits it too."""
    queue, has = line_of(workload, around).queue, status_of(workload).usage
    if queue is None or not (timeout := eviction_of(workload, around)):
        return ""
    context = around.context_of(workload)
    unfit = {name for role in workload.roles for name in ruled_out(role.template, queue, context)}
    earlier = (
        name
        for group in queue.groups
        if has.keys() & group.flavors
        for name in takewhile(lambda each: each not in has, group.flavors)
    )
    other = next((name for name in earlier if name not in unfit), None)
    return f"{timeout} It may then get flavor {quoted(other)}." if other else ""
