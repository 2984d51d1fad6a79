"""Says what a rehearsal has shown of a job that would start if today's holders were all that mattered."""

from collections.abc import Mapping

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.rehearsal import Outcome
from webhook.diagnosis.roots import Roots
from webhook.fit.verdicts import Fate
from webhook.status.cause import Cause, State, name_of, named
from webhook.status.family import Family
from webhook.status.waits import NEVER_FREED


def _by_itself(wait: Cause, outcome: Outcome) -> Cause:
    """Nobody has taken its room. Kueue picks one flavor for a role's pods, by quota and not by nodes."""
    if not outcome.failures_once_in:
        return wait
    is_sure = outcome.failures_once_in == outcome.plays
    problem = (
        f"Its queue {'will' if is_sure else 'may'} then send it to nodes that have too little room for it."
    )
    fix = "Ask for fewer or smaller pods, or select a flavor that has enough nodes."
    if is_sure:
        return Cause(State.STUCK, "gang-exceeds-nodes", f"{wait.lack} {problem}".strip(), fix)
    return replace(
        wait, state=State.UNKNOWN, id=causes.UNSETTLED.id, problem=f"{wait.problem} {problem}", fix=fix
    )


def overtaken(
    family: Family, wait: Cause, outcome: Outcome, fates: Mapping[Family, Fate], roots: Roots
) -> Cause:
    if not outcome.rivals:
        return _by_itself(wait, outcome)
    likeliest = [
        each for each, count in outcome.rivals.most_common() if 2 * count >= max(outcome.rivals.values())
    ]
    staying = [each for each in likeliest if fates[each] is not Fate.ENDS]
    rivals = staying or likeliest
    names = named(name_of(each.holder, family.namespace) for each in rivals)
    blocked_by = tuple([each.holder for each in rivals])
    is_sure = outcome.failures == outcome.plays
    will = "will" if is_sure else "may"
    if staying:
        stays = roots.why_it_stays(rivals[0].holder, family) if fates[rivals[0]] is Fate.STAYS else ""
        found = NEVER_FREED.of(f"Once that room is freed, {names} {will} get it first, and keep it. {stays}")
    else:
        found = causes.DEADLOCK.of(
            f"Once that room is freed, it and {names} {will} each get a part, and wait for the rest."
        )
    problem = f"{wait.problem} {found.problem}".strip()
    if is_sure:
        return replace(
            wait, state=State.STUCK, id=found.id, problem=problem, fix=found.fix, blocked_by=blocked_by
        )
    doubt = f"{problem} That depends on the order in which jobs end."
    return replace(
        wait,
        state=State.UNKNOWN,
        id=causes.UNSETTLED.id,
        problem=doubt,
        fix=f"To be sure of its start: {found.fix[:1].lower()}{found.fix[1:]}",
        blocked_by=tuple(dict.fromkeys((*wait.blocked_by, *blocked_by))),
    )
