"""Plays out who gets the room as today's jobs end, many times over and in different orders.

A wait is proved against the holders of today. But a job that will never end may get the room first, and two
gangs may each get half of it. Only playing the schedulers' turns shows that.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from random import Random

from msgspec import Struct, field

from webhook.status.family import Family
from webhook.status.turns import Opening, Seat, Table, Turns

_PLAYS = 32
# In pods that are offered to a node. That is about a second.
_MAX_STEPS = 2_000_000
_FEWEST_PLAYS = 8
# Evicted jobs come back, and would go on for ever.
_EVICTIONS_OF_EACH = 3


class Forecast(Struct):
    """Of one job, over all plays."""

    plays: int
    is_guessed: bool
    failures: int = 0
    failures_once_in: int = 0
    """Those in which its queue let it in, and it still didn't start."""
    killers: Counter[Family] = field(default_factory=Counter)
    """Who preempted it as it started, so that it failed."""
    rivals: Counter[Family] = field(default_factory=Counter)
    """Who had gained room and kept it, in the plays in which the job never started."""
    evicted: Counter[Family] = field(default_factory=Counter)
    """Who was evicted, in the plays in which it started."""


class _Play:
    def __init__(self, opening: Opening, chance: Random) -> None:
        self._table, self._chance = Table(opening, chance), chance
        self._turns = {seat: opening.turns[seat.player] for seat in self._table.seats}
        self._evictions: Counter[Seat] = Counter()
        self._timeouts: Counter[Seat] = Counter()
        self._pausing: list[Seat] = []
        """Those that have timed out, and are kept out for a while."""
        # Whom a scheduler evicts is known only roughly, so some plays evict as late as they can.
        self._evicts_at_once = chance.random() < 0.75
        self.started: set[Family] = set()
        self.let_in: set[Family] = set()
        self.killers: dict[Family, Family] = {}
        """By a job that has failed because it was preempted."""
        self.steps = 0

    @property
    def seats(self) -> list[Seat]:
        return self._table.seats

    @property
    def evicted(self) -> set[Family]:
        return {seat.player.family for seat in (*self._evictions, *self._timeouts)}

    def _offer_nodes(self, seat: Seat, peers: Sequence[Seat]) -> bool:
        count = max(seat.lacking, 1) if seat.player.is_gang_scheduled else 1
        self.steps += count * len(self._table.free) + len(peers)
        is_ready = seat.is_in and seat.has_pods and count <= len(seat.waiting)
        return (
            is_ready
            and bool(self._table.nodes_for(seat.waiting[0], seat.nodes))
            and self._turns[seat].allows(seat, seat.waiting[:count], peers)
            and self._table.place(seat, count)
        )

    def _schedule(self) -> None:
        """Until nothing more gets in, or gets a node."""
        by_scheduler: dict[Turns, list[Seat]] = defaultdict(list)
        for seat in (each for each in self.seats if each not in self._pausing):
            by_scheduler[self._turns[seat]].append(seat)
        has_moved = True
        while has_moved:
            has_moved = False
            schedulers = list(by_scheduler.items())
            if any(each.is_guessed for each in by_scheduler):
                self._chance.shuffle(schedulers)
            for turns, seats in schedulers:
                has_moved |= turns.let_in(self._table, seats)
                for seat in turns.in_order(self._table, seats):
                    while seat.waiting and self._offer_nodes(seat, seats):
                        has_moved = True
            # A job's controller creates its pods a moment after it is let in.
            for seat in (each for each in self.seats if each.is_in and not each.has_pods):
                seat.has_pods = has_moved = True
        self.let_in |= {seat.player.family for seat in self.seats if seat.is_in > seat.player.is_in}

    def _put_out(self, seat: Seat) -> None:
        self._table.vacate(seat)
        self._turns[seat].put_out(seat)

    def _let_time_pass(self) -> bool:
        """A job that keeps timing out pauses for ever longer, so in the end all such jobs are out at once."""
        unready = (
            each for each in self.seats if each.is_in and each.lacking > 0 and each not in self._pausing
        )
        if due := [
            each
            for each in unready
            if self._timeouts[each] < _EVICTIONS_OF_EACH and self._turns[each].times_out(each)
        ]:
            self._put_out(seat := self._chance.choice(due))
            self._timeouts[seat] += 1
            self._pausing.append(seat)
            return True
        was_pausing, self._pausing = bool(self._pausing), []
        return was_pausing

    def _preempt(self) -> bool:
        present = [each for each in self.seats if each not in self._pausing]
        holding = [
            each
            for each in present
            if (each.placed or each.is_in) and self._evictions[each] < _EVICTIONS_OF_EACH
        ]
        for seat in (each for each in present if each.waiting and (each.lacking > 0 or not each.is_in)):
            turns, player = self._turns[seat], seat.player
            peers = [each for each in present if self._turns[each] is turns]
            if seat.is_in and player.preempts_below is not None and not turns.is_guessed:
                victims = [
                    each
                    for each in holding
                    if each.placed and each.player.pod_priority < player.preempts_below
                ]
            else:
                victims = [
                    each
                    for each in holding
                    if each is not seat and each in peers and turns.evicts(seat, each, peers)
                ]
            if victims and self._starts_without(seat, victims, peers):
                return True
        return False

    def _starts_without(self, seat: Seat, victims: list[Seat], peers: Sequence[Seat]) -> bool:
        """A scheduler evicts only if that makes enough room, so the attempt is undone if it doesn't."""
        saved = [(each, each.saved()) for each in (seat, *victims)]
        free, turns, is_for_nodes = list(map(copy, self._table.free)), self._turns[seat], seat.is_in
        victims.sort(key=lambda each: (each.player.priority, self._chance.random()))
        for count, victim in enumerate(victims, 1):
            if is_for_nodes:
                self._table.vacate(victim)
                while seat.lacking > 0 and self._offer_nodes(seat, peers):
                    pass
            else:
                self._put_out(victim)
                turns.let_in(self._table, [each for each in peers if each.is_in or each is seat])
            if seat.lacking <= 0 if is_for_nodes else seat.is_in:
                self._evictions.update(victims[:count])
                # A queue suspends a job that it evicts, which costs that no retry.
                for each in (each for each in victims[:count] if is_for_nodes and each.player.is_fragile):
                    self.seats.remove(each)
                    self.killers[each.player.family] = seat.player.family
                return True
        self._table.free = free
        for each, fields in saved:
            vars(each).update(fields)
        return False

    def play(self) -> None:
        while self.steps < _MAX_STEPS:
            self._schedule()
            if self._evicts_at_once and self._preempt():
                continue
            whole = [each for each in self.seats if each.is_in and each.lacking <= 0]
            self.started.update(each.player.family for each in whole)
            if ending := [each for each in whole if each.player.ends]:
                self._table.vacate(ended := self._chance.choice(ending))
                self.seats.remove(ended)
            elif not (self._preempt() or self._let_time_pass()):
                return


def rehearse(opening: Opening) -> dict[Family, Forecast]:
    """Empty if the plays took too long."""
    plays: list[_Play] = []
    chance, steps = Random(0), 0
    while len(plays) < _PLAYS and steps < _MAX_STEPS:
        play = _Play(opening, chance)
        play.play()
        if (steps := steps + play.steps) < _MAX_STEPS:
            plays.append(play)
    if len(plays) < _FEWEST_PLAYS:
        return {}
    is_guessed = any(each.is_guessed for each in opening.turns.values())
    by_job = {player.family: Forecast(len(plays), is_guessed) for player in opening.turns}
    for play in plays:
        gainers, evicted = (
            dict.fromkeys(seat.player.family for seat in play.seats if seat.has_gained),
            play.evicted,
        )
        for family, forecast in by_job.items():
            if family in play.started:
                forecast.evicted.update(evicted)
                continue
            forecast.failures += 1
            if family in play.killers:
                forecast.killers[play.killers[family]] += 1
            else:
                forecast.failures_once_in += family in play.let_in
                forecast.rivals.update(each for each in gainers if each is not family)
    return by_job
