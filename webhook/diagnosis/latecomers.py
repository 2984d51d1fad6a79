"""Says what a rehearsal has shown of a job, beyond what today's holders alone would mean for it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.rehearsal import Forecast
from webhook.diagnosis.roots import Roots
from webhook.fit.verdicts import Fate
from webhook.status.cause import Cause, State, name_of, named, unsettled
from webhook.status.family import Family
from webhook.status.waits import NEVER_FREED, QUEUE_FULL
from webhook.wording import capitalized

# A play leaves to chance some things that a scheduler does by rule, so a rare start may be no real one.
_NEARLY_ALL = 15 / 16


def _is_settled(failures: int, forecast: Forecast) -> bool:
    return not forecast.is_guessed and failures >= forecast.plays * _NEARLY_ALL


def _verb(failures: int, forecast: Forecast) -> str:
    if not _is_settled(failures, forecast):
        return "may"
    return "will" if failures == forecast.plays else "will very likely"


def _in_place_of(wait: Cause, fault: Cause, failures: int, forecast: Forecast) -> Cause:
    problem = f"{wait.problem} {fault.problem}".strip()
    if fault.state is State.STUCK and _is_settled(failures, forecast):
        return replace(fault, problem=problem, is_in_queue=wait.is_in_queue)
    return replace(
        wait,
        state=State.UNKNOWN,
        id=causes.UNSETTLED.id,
        problem=f"{problem} Whether it starts depends on the order in which jobs end.",
        fix=fault.fix,
        blocked_by=tuple(dict.fromkeys((*wait.blocked_by, *fault.blocked_by))),
    )


def _by_itself(wait: Cause, forecast: Forecast) -> Cause:
    """Nobody has taken its room. Kueue picks one flavor for a role's pods, by quota and not by nodes."""
    if not (failures := forecast.failures_once_in):
        return wait
    will = _verb(failures, forecast)
    problem = f"Its queue {will} then send it to nodes that have too little room for it."
    fix = "Ask for fewer or smaller pods, or select a flavor that has enough nodes."
    return _in_place_of(wait, Cause(State.STUCK, "gang-exceeds-nodes", problem, fix), failures, forecast)


def _preempted_at_its_start(family: Family, wait: Cause, forecast: Forecast) -> Cause:
    """A scheduler may place a job, and evict it in the same cycle for another."""
    killers = [each.holder for each, _ in forecast.killers.most_common()]
    names = named(name_of(each, family.namespace) for each in killers)
    problem = f"{capitalized(names)} may preempt it as it starts, and it has no retries left."
    fault = unsettled(problem, "Submit it with a higher backoffLimit.")
    return _in_place_of(wait, fault, forecast.failures, forecast)


def overtaken(
    family: Family, wait: Cause, forecast: Forecast, fates: Mapping[Family, Fate], roots: Roots
) -> Cause:
    if 2 * forecast.killers.total() > forecast.failures:
        return _preempted_at_its_start(family, wait, forecast)
    if 2 * forecast.timeouts > forecast.failures:
        problem = "It may get only a part of the room, and it fails if the rest doesn't follow in time."
        fault = unsettled(problem, "Submit it with a longer timeout for its placeholders.")
        return _in_place_of(wait, fault, forecast.failures, forecast)
    if not forecast.rivals:
        return _by_itself(wait, forecast)
    likeliest = [
        each for each, count in forecast.rivals.most_common() if 2 * count >= max(forecast.rivals.values())
    ]
    staying = [each for each in likeliest if fates[each] is not Fate.ENDS]
    holders = tuple([each.holder for each in staying or likeliest])
    names, will = (
        named(name_of(each, family.namespace) for each in holders),
        _verb(forecast.failures, forecast),
    )
    if staying:
        stays = roots.why_it_stays(holders[0], family) if fates[staying[0]] is Fate.STAYS else ""
        fault = NEVER_FREED.of(
            f"Once that room is freed, {names} {will} get it first, and keep it. {stays}".strip(),
            blocked_by=holders,
        )
    else:
        problem = (
            f"Once that room is freed, it and {names} {will} each get a part of it, and wait for the rest."
        )
        fault = causes.DEADLOCK.of(problem, blocked_by=holders)
    return _in_place_of(wait, fault, forecast.failures, forecast)


def with_more_holders(family: Family, wait: Cause, more: Sequence[Family]) -> Cause:
    if not more:
        return wait
    holders = tuple([each.holder for each in more])
    names = named(name_of(each, family.namespace) for each in holders)
    problem = f"{wait.problem} Other waiting jobs may take some of that room, so {names} may have to end too."
    return replace(wait, problem=problem, blocked_by=(*wait.blocked_by, *holders))


def _evicted(family: Family, forecast: Forecast, fates: Mapping[Family, Fate]) -> str:
    """The names of the jobs that would not end by themselves, and had been evicted when this one started."""
    lasting = (each for each, _ in forecast.evicted.most_common() if fates[each] is not Fate.ENDS)
    return named(name_of(each.holder, family.namespace) for each in lasting if each is not family)


def _is_promised(forecast: Forecast) -> bool:
    return forecast.may_promise and not forecast.failures


def _after_evictions(stuck: Cause, evicted: str) -> Cause:
    wait = QUEUE_FULL if stuck.is_in_queue else causes.NODES_FULL
    how = f"the scheduler evicts {evicted}" if evicted else "that room is freed too"
    problem = f"{stuck.problem} But as other jobs end, {how}, and this job then starts."
    return replace(wait.of(problem, blocked_by=stuck.blocked_by), is_in_queue=stuck.is_in_queue)


def unblocked(family: Family, stuck: Cause, forecast: Forecast, fates: Mapping[Family, Fate]) -> Cause:
    """A holder that never ends may be evicted for a third job, and come back somewhere else."""
    if forecast.failures >= forecast.plays * _NEARLY_ALL or not (
        evicted := _evicted(family, forecast, fates)
    ):
        return stuck
    if _is_promised(forecast):
        return _after_evictions(stuck, evicted)
    problem = f"{stuck.problem} But {evicted} may be evicted for another job, and this job may start then."
    return replace(stuck, state=State.UNKNOWN, id=causes.UNSETTLED.id, problem=problem)


def settled(
    family: Family, doubt: Cause, stuck: Cause, forecast: Forecast, fates: Mapping[Family, Fate]
) -> Cause:
    """For a job that is `stuck` unless a holder goes, where today's sums can't say whether that will."""
    if _is_promised(forecast):
        return _after_evictions(stuck, _evicted(family, forecast, fates))
    return stuck if forecast.may_promise and _is_settled(forecast.failures, forecast) else doubt
