"""Follows a stuck job's holders to the one that is at the root, and says why that stays."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from webhook.diagnosis import causes
from webhook.diagnosis.today import Today
from webhook.fit.verdicts import Holder
from webhook.model.group import Group
from webhook.status.cause import Cause, name_of, named
from webhook.status.family import Family
from webhook.status.waits import NEVER_FREED, QUEUE_SHARE
from webhook.wording import capitalized

ROOTED = (NEVER_FREED.id, QUEUE_SHARE.id)
"""The causes that lie with a holder."""


def _is_empty_group(family: Family) -> bool:
    return isinstance(family.head, Group) and not family.pods


class Roots:
    def __init__(self, today: Today, stuck: Mapping[Family, Cause]) -> None:
        """`stuck` has the causes of the holders that aren't whole."""
        self._today, self._stuck = today, stuck

    def _in_the_way_of(self, cause: Cause) -> Iterator[Family]:
        """Its holders, theirs, and so on."""
        seen: set[Family] = set()
        holders = list(cause.blocked_by)
        for holder in holders:
            if (family := self._today.family_of(holder)) and family not in seen:
                seen.add(family)
                yield family
                holders += self._stuck[family].blocked_by if family in self._stuck else ()

    def rooted(self, family: Family, cause: Cause) -> Cause:
        chain = list(self._in_the_way_of(cause))
        # A job that stays for a reason of its own is the root, even where others wait for each other too.
        ends = [each for each in chain if not self._holders_of(each)]
        if family in chain and not ends:
            return self._deadlock(family, cause, chain)
        if (
            len(chain) == len(cause.blocked_by)
            and all(map(_is_empty_group, chain))
            and chain[0] in self._stuck
        ):
            leftover = self._stuck[chain[0]]
            if chain[0].holder.is_hidden_from(family.namespace):
                problem = f"{cause.problem} That room is held by a PodGroup that no job uses."
                return replace(cause, id=leftover.id, problem=problem, fix="Ask an admin to look into it.")
            theirs = "" if chain[0].namespace == family.namespace else "Ask its owner. "
            return replace(
                cause,
                id=leftover.id,
                problem=f"{cause.problem} {leftover.problem}",
                fix=theirs + leftover.fix,
            )
        root = ends[0].holder if ends else cause.blocked_by[0]
        via = (
            ""
            if root in cause.blocked_by
            else f" That job waits in turn for {name_of(root, family.namespace)}."
        )
        return replace(
            cause, problem=f"{cause.problem}{via} {self.why_it_stays(root, family)}", fix=NEVER_FREED.fix
        )

    def _holders_of(self, family: Family) -> tuple[Holder, ...]:
        return self._stuck[family].blocked_by if family in self._stuck else ()

    def _deadlock(self, family: Family, cause: Cause, chain: list[Family]) -> Cause:
        others = named(name_of(each.holder, family.namespace) for each in chain if each is not family)
        if cause.id == QUEUE_SHARE.id:
            problem = (
                f"{cause.problem} It and {others} each need more than their share while the other waits."
            )
            return replace(
                cause, problem=problem, fix="Suspend one of them, or have the queues' weights changed."
            )
        deadlock = causes.DEADLOCK.of(f"{cause.problem} It and {others} each hold what the other needs.")
        return replace(cause, id=deadlock.id, problem=deadlock.problem, fix=deadlock.fix)

    def why_it_stays(self, holder: Holder, seen_from: Family) -> str:
        name, family = capitalized(name_of(holder, seen_from.namespace)), self._today.family_of(holder)
        if family is None:
            return f"{name} is past the deadline of its deletion, and its kubelet hasn't stopped it."
        if family not in self._stuck:
            return f"{name} is a service, which runs until someone deletes it."
        cause = self._stuck[family]
        if holder.is_hidden_from(seen_from.namespace):
            # Its own answer names its pods, claims and groups.
            return f"{name} is stuck itself: [{cause.id}]."
        return (
            cause.problem
            if _is_empty_group(family)
            else f"{name} is stuck itself: [{cause.id}] {cause.problem}"
        )
