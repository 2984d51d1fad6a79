"""A holder that won't end may still be evicted: by a timeout, or for a job that outranks it."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.case import Case
from webhook.diagnosis.rivalry import Rivalry
from webhook.diagnosis.today import Today
from webhook.status.cause import Cause, State, name_of, named
from webhook.status.family import Family

# Each is asked about for each stuck job. Those that are in its way come first.
_MAX_CONSIDERED = 256
_MAY_EVICT = "The scheduler may still evict what holds that room."


def _timeout_of(family: Family, today: Today) -> str:
    sentences = (reader.gives_up(family, today) for reader in today.readers.all)
    return today.once((_timeout_of, family), lambda: next(filter(None, sentences), ""))


def _in_doubt(cause: Cause, sentence: str) -> Cause:
    return replace(
        cause,
        state=State.UNKNOWN,
        id=causes.UNSETTLED.id,
        problem=f"{cause.problem} {sentence}",
        fix="",
        if_never_freed=cause,
    )


def moved(family: Family, stuck: Cause, today: Today) -> Cause | None:
    """For a job that is stuck on the nodes which its queue has sent it to."""
    sentences = (reader.may_move(family, today) for reader in today.readers.all)
    return _in_doubt(stuck, sentence) if (sentence := next(filter(None, sentences), "")) else None


def relieved(family: Family, stuck: Cause, staying: Iterable[Family], today: Today) -> Cause | None:
    """None if the job stays stuck, whatever its scheduler evicts."""
    rivalry, in_its_way = Rivalry(family, stuck, today), filter(None, map(today.family_of, stuck.blocked_by))
    holders = [
        each for each in dict.fromkeys((*in_its_way, *islice(staying, _MAX_CONSIDERED))) if each is not family
    ]
    timed = [each for each in holders if _timeout_of(each, today)]
    acts = {each: rivalry.preemption_of(each).acts for each in holders if each not in timed}
    sure = [*timed, *(each for each, does in acts.items() if does)]
    possible = [*sure, *(each for each, does in acts.items() if does is None)]
    for evicted in [sure, possible] if len(possible) > len(sure) else [sure] if sure else []:
        if (without := today.without(frozenset(evicted))) is None:
            return replace(_in_doubt(stuck, _MAY_EVICT), if_never_freed=None)
        wait = Case(family, without).cause()
        if wait.state is State.STUCK:
            continue
        ahead = [each for each in map(without.family_of, wait.blocked_by) if each]
        victims = [each for each in ahead if each in acts and each in evicted]
        if wait.state is not State.WAITING:
            # A rehearsal settles only doubts about room.
            return replace(_in_doubt(stuck, _MAY_EVICT), if_never_freed=wait.if_never_freed and stuck)
        if not victims:
            return _after_a_timeout(
                stuck, wait, next((_timeout_of(each, today) for each in ahead if each in timed), "")
            )
        names = named(name_of(each.holder, family.namespace) for each in victims)
        # A scheduler evicts nothing while that alone wouldn't make room. If it would, it has had its chance.
        if len(victims) == len(wait.blocked_by):
            return _in_doubt(stuck, f"It may preempt {names}, and hasn't yet.") if evicted is sure else None
        if evicted is not sure:
            return _in_doubt(stuck, f"It may preempt {names} once the other jobs in its way have ended.")
        return replace(
            wait, problem=f"{wait.problem} It preempts {names} once the other jobs in its way have ended."
        )
    return None


def _after_a_timeout(stuck: Cause, wait: Cause, timeout: str) -> Cause:
    if stuck.id == causes.DEADLOCK.id:
        fix = "Wait, or suspend one of them to let the other start."
        return replace(stuck, state=State.WAITING, problem=f"{stuck.problem} {timeout}".strip(), fix=fix)
    return replace(wait, problem=f"{stuck.problem} {timeout}" if timeout else wait.problem)
