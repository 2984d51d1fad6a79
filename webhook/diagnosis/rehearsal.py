"""Plays out who gets the room as today's jobs end, many times over and in different orders.

A wait is proved against the holders of today. But a job that will never end may get the room first, and two
gangs may each get half of it. Only playing the schedulers' turns shows that.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from random import Random

from msgspec import Struct, field

from webhook.status.family import Family
from webhook.status.table import Seat, Table
from webhook.status.turns import Opening, Turns

_PLAYS = 32
_PLAYS_FOR_EACH_WAIT = 6
# In pods that are held against a node. That is one or two seconds.
_MAX_STEPS = 2_000_000
# Fewer than eight plays would show too little.
_MAX_STEPS_OF_A_PLAY = _MAX_STEPS // 8
# A job that has timed out comes back, and would go on for ever. The count starts again whenever a job ends.
_TIMEOUTS_OF_EACH = 2
_KUBE_SCHEDULER = Turns()


class Forecast(Struct):
    """Of one job, over all plays."""

    plays: int
    is_guessed: bool
    may_promise: bool
    """The plays left nothing out, and did nothing at once that the real scheduler has left undone."""
    may_blame_too_few: bool
    """Some job takes freed room and keeps it, and the cluster is small enough to play each wait by itself."""
    failures: int = 0
    failures_once_in: int = 0
    """Those in which its queue let it in, and it still didn't start."""
    timeouts: int = 0
    """Those in which its scheduler gave it up."""
    killers: Counter[Family] = field(default_factory=Counter)
    """Who preempted it as it started, so that it failed."""
    rivals: Counter[Family] = field(default_factory=Counter)
    """Who had gained room and kept it, in the plays in which the job never started."""
    evicted: Counter[Family] = field(default_factory=Counter)
    """Who had been evicted by the time that it started."""


class _Play:
    def __init__(self, opening: Opening, chance: Random) -> None:
        self.table, self._chance = Table(opening.free, opening.fixed, chance), chance
        self._turns = {Seat(player): turns for player, turns in opening.turns.items()}
        for seat, turns in self._turns.items():
            turns.seat(self.table, seat)
            self.table.seat(seat)
        self._evicted: dict[Family, None] = {}
        self.started: dict[Family, list[Family]] = {}
        """Each with those that had been evicted by then."""
        self.let_in: set[Family] = set()
        self.killers: dict[Family, Family] = {}
        """By a job that has failed because it was preempted."""
        self.evicts_today = False
        self.whole_today: set[Family] = set()

    def _whole(self) -> list[Seat]:
        return [each for each in self.table.seats if each.is_in and each.lacking <= 0]

    def _cycle(self) -> bool:
        """Of each scheduler. It says whether anything has changed."""
        table, has_moved = self.table, False
        queued: dict[Turns, list[Seat]] = defaultdict(list)
        placed: dict[Turns, list[Seat]] = defaultdict(list)
        for seat in table.seats:
            queued[turns := self._turns[seat]].append(seat)
            placed[turns if turns.places_pods else _KUBE_SCHEDULER].append(seat)
        table.steps += len(table.seats)
        for turns, seats in queued.items():
            has_moved |= turns.let_in(table, seats)
        for turns, seats in self._chance.sample(list(placed.items()), len(placed)):
            turns.place(table, seats)
        has_moved |= bool(table.moves)
        self._bear_evictions()
        for seat in self._whole():
            if seat.player.family not in self.started:
                self.started[seat.player.family] = list(self._evicted)
        return self._create_pods() or has_moved

    def _create_pods(self) -> bool:
        """A job's controller does so a moment after the job is let in, so a cycle may come between two."""
        podless = [each for each in self.table.seats if each.is_in and not each.has_pods]
        for seat in sorted(podless, key=lambda each: each.in_since):
            seat.has_pods = True
            self.let_in.add(seat.player.family)
            if (
                self._chance.random() < self._turns[seat].cycles_between_jobs
                and not self.table.interleaves_pods
            ):
                break
        return bool(podless)

    def _bear_evictions(self) -> None:
        table = self.table
        victims = [(each.seat, for_whom) for each, for_whom in table.moves if for_whom]
        table.moves.clear()
        for seat, for_whom in victims:
            if (recovery := seat.player.recovery) and recovery.is_last_try and seat in table.seats:
                self.killers[seat.player.family] = for_whom.player.family
                if recovery.gives_up_job:
                    self._end(seat)
                elif seat.waiting:
                    seat.waiting.pop()
                elif seat.placed:
                    table.unbind(seat.placed[-1])
        for seat in dict.fromkeys(each for each, _ in victims):
            seat.evictions += 1
            if not seat.placed and seat in table.seats:
                self._turns[seat].lose_pods(table, seat)
        self._evicted |= {each.player.family: None for each in table.seats if each.evictions or each.timeouts}

    def _end(self, seat: Seat) -> None:
        self.table.evict_from_lost_nodes(seat)
        self.table.vacate(seat)
        self.table.seats.remove(seat)
        self._turns[seat].leave(self.table, seat)

    def _finish(self, seat: Seat) -> None:
        """Its pods end one after the other, and a small pod may get the room of the first."""
        seat.waiting.clear()
        seat.is_ending = True
        while len(seat.placed) > 1:
            self.table.unbind(self._chance.choice(seat.placed))
            if self._chance.random() < self._turns[seat].cycles_between_pods:
                self._cycle()
        self._end(seat)

    def _evict_from_lost_nodes(self) -> bool:
        stranded = [each for each in self.table.seats if each.lost]
        for seat in stranded:
            self.table.evict_from_lost_nodes(seat)
            if not seat.placed:
                self._turns[seat].lose_pods(self.table, seat)
        if stranded and self._chance.random() < 0.5:
            self._cycle()
        for seat in stranded:
            seat.waiting += seat.player.successors
        return bool(stranded)

    def _let_time_pass(self) -> bool:
        """A job that keeps timing out pauses for ever longer, so in the end all such jobs are out at once."""
        seats = self.table.seats
        unready = (each for each in seats if each.is_in and each.lacking > 0)
        if due := [
            each
            for each in unready
            if each.timeouts < _TIMEOUTS_OF_EACH and self._turns[each].times_out(each)
        ]:
            seat = min(due, key=lambda each: (each.in_since, self._chance.random()))
            seat.timeouts += 1
            self._turns[seat].time_out(self.table, seat)
            return True
        pausing = [each for each in seats if each.is_pausing]
        for seat in pausing:
            seat.is_pausing = False
        return bool(pausing)

    def _come_to_rest(self) -> None:
        while self.table.steps < _MAX_STEPS_OF_A_PLAY and self._cycle():
            pass

    def _begin(self) -> None:
        self._come_to_rest()
        self.evicts_today = bool(self._evicted or self.killers)
        self.whole_today = set(self.started)
        # Kubernetes waits five minutes for a lost node, and jobs may take more or less than that.
        if self._chance.random() < 0.5:
            self._evict_from_lost_nodes()

    def _end_one(self, is_due: Callable[[Family], bool]) -> Family | None:
        if not (
            ending := [each for each in self._whole() if each.player.ends and is_due(each.player.family)]
        ):
            return None
        self._finish(ended := self._chance.choice(ending))
        for seat in self.table.seats:
            seat.evictions = seat.timeouts = 0
        return ended.player.family

    def _step(self, is_due: Callable[[Family], bool]) -> bool:
        """A job ends, or else a timeout passes. False if there is neither, or the play has taken too long."""
        self._come_to_rest()
        return self.table.steps < _MAX_STEPS_OF_A_PLAY and bool(
            self._end_one(is_due) or self._evict_from_lost_nodes() or self._let_time_pass()
        )

    def play(self) -> None:
        self._begin()
        while self._step(lambda _: True):
            pass

    def last_to_end_before(
        self, family: Family, blamed: Collection[Family], is_at_once: bool
    ) -> Family | None:
        """Of today's other holders, which end only when nothing else helps. None if the job needs none."""
        self._begin()
        # The blamed may end one by one, or be deleted together by someone who has read the answer.
        if is_at_once:
            self.table.interleaves_pods = True
            for seat in [each for each in self.table.seats if each.player.family in blamed]:
                self._end(seat)
        last = None
        while family not in self.started:
            if self._step(lambda each: each in blamed or each not in self.whole_today):
                continue
            if family not in self.started and not (last := self._end_one(lambda _: True)):
                break
        return last


def also_in_the_way(opening: Opening, family: Family, blamed: Collection[Family]) -> list[Family]:
    """The holders that have to end besides the blamed, because others take a part of what those free."""
    found: list[Family] = []
    chance = Random(0)
    for number in range(_PLAYS_FOR_EACH_WAIT):
        if last := _Play(opening, chance).last_to_end_before(family, {*blamed, *found}, number % 3 > 0):
            found.append(last)
    return found


def rehearse(opening: Opening) -> dict[Family, Forecast]:
    """Empty if the plays took too long."""
    plays: list[_Play] = []
    chance, steps = Random(0), 0
    while len(plays) < _PLAYS and steps < _MAX_STEPS:
        play = _Play(opening, chance)
        play.play()
        if play.table.steps >= _MAX_STEPS_OF_A_PLAY:
            return {}
        plays.append(play)
        steps += play.table.steps
    is_guessed = any(each.is_guessed for each in opening.turns.values())
    may_promise = (
        len(plays) == _PLAYS
        and all(turns.is_known and not player.is_in_doubt for player, turns in opening.turns.items())
        and not any(play.evicts_today for play in plays)
    )
    is_small = steps // len(plays) * len(opening.turns) * _PLAYS_FOR_EACH_WAIT < _MAX_STEPS
    has_keepers = is_small and any(seat.has_gained for play in plays for seat in play.table.seats)
    by_job = {
        player.family: Forecast(len(plays), is_guessed, may_promise, has_keepers) for player in opening.turns
    }
    for play in plays:
        gainers = dict.fromkeys(seat.player.family for seat in play.table.seats if seat.has_gained)
        given_up = {seat.player.family for seat in play.table.seats if seat.has_failed}
        for family, forecast in by_job.items():
            forecast.may_promise &= family not in play.whole_today
            if family in play.started:
                forecast.evicted.update(play.started[family])
                continue
            forecast.failures += 1
            if family in play.killers:
                forecast.killers[play.killers[family]] += 1
            elif family in given_up:
                forecast.timeouts += 1
            else:
                forecast.failures_once_in += family in play.let_in
                forecast.rivals.update(each for each in gainers if each is not family)
    return by_job
