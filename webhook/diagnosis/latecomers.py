"""Says what a rehearsal has shown of a job that would start if today's holders were all that mattered."""

from collections.abc import Mapping

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.rehearsal import Forecast
from webhook.diagnosis.roots import Roots
from webhook.fit.verdicts import Fate
from webhook.status.cause import Cause, State, name_of, named, unsettled
from webhook.status.family import Family
from webhook.status.waits import NEVER_FREED
from webhook.wording import capitalized

# A play leaves to chance some things that a scheduler does by rule, so a rare start may be no real one.
_NEARLY_ALL = 7 / 8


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
        problem=f"{problem} That depends on the order in which jobs end.",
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
        problem = f"Once that room is freed, it and {names} {will} each get a part, and wait for the rest."
        fault = causes.DEADLOCK.of(problem, blocked_by=holders)
    return _in_place_of(wait, fault, forecast.failures, forecast)


def unblocked(family: Family, stuck: Cause, forecast: Forecast, fates: Mapping[Family, Fate]) -> Cause:
    """A holder that never ends may be evicted for a third job, and come back somewhere else."""
    moved = [
        each.holder
        for each, _ in forecast.evicted.most_common()
        if fates[each] is Fate.STAYS and each is not family
    ]
    if forecast.failures >= forecast.plays * _NEARLY_ALL or not moved:
        return stuck
    names = named(name_of(each, family.namespace) for each in moved)
    problem = f"{stuck.problem} But {names} may be evicted for another job, and it may start then."
    return replace(stuck, state=State.UNKNOWN, id=causes.UNSETTLED.id, problem=problem)
