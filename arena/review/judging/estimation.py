"""Judging a game of chance: by the share of the champion's playouts that win, each with fresh luck.

An opponent moves at random in them, so that a move is not blamed for how well it was answered.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from itertools import count

from tickscope.agents import Limit
from tickscope.arena.exhaustive_search import choices
from tickscope.arena.review.judging.allowance import SECOND, Allowance
from tickscope.arena.review.judging.comparison import Comparison, Prospect
from tickscope.arena.review.judging.falls import LEAST_FALL, Fall, find_fall
from tickscope.arena.review.judging.playouts import play_out
from tickscope.arena.review.judging.positions import Positions, played
from tickscope.arena.review.judging.tally import Tally
from tickscope.arena.review.models import Chance
from tickscope.engine import Action, Outcome, State

_BUDGET = Limit(500, "calls", first=10_000)
_LONGEST_PLAYOUT = 1.2 * SECOND
_PATIENCE = 2.5  # Once it has won, a playout may take so many times the work of the longest win,
_SHORTEST_PLAYOUT = 0.3 * SECOND  # or this much.

_FOR_A_POINT = 3  # The fewest playouts, on the curve.
_REPLAYS = 20  # Of the game's own winning moves.
_LOCATING = 48  # The most playouts to find the move of a fall,
_SURE = 0.9  # unless it is this likely sooner.
_LIKELY = 0.3  # Below this, the fall has no one move.
_SIFTING = 2  # Playouts for each other move, before the worse half of them is dropped.
_CONFIRMING = 24  # The most for the move played and for the best other.
_WITH_REAL_REPLY = 6  # For each of the two, to see that the other is better against that too.
_SIGNIFICANCE = 0.005  # It is tested after each pair, so it is strict.


class Estimation:
    def __init__(self, positions: Positions, allowance: Allowance) -> None:
        self._positions = positions
        self._allowance = allowance
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)  # By tick.
        self.comparisons: list[Comparison] = []
        self.unexplained: list[Fall] = []  # Those with no move to blame.
        self._replays: dict[int, Tally] = {}
        self._cuts: list[int] = []  # The moves of the falls that have been looked into.
        self._samples = count()
        self._dearest_win = 0

    @property
    def chances(self) -> list[Chance]:
        shares = {tick: each.share for tick, each in self._pooled().items()}
        for tick, each in self._replays.items():
            if each.successes:
                shares[tick] = max(each.share, shares.get(tick, 0))
        return [Chance(tick, shares[tick] or None) for tick in sorted(shares)]

    def wins_after(self, tick: int) -> bool:
        return any(each.successes for later, each in self.tallies.items() if later > tick)

    def survey(self, ticks: Sequence[int], playouts: int, allowance: Allowance) -> Iterator[None]:
        """Bring each tick to so many playouts."""
        for wanted in range(1, playouts + 1):
            for tick in ticks:
                if allowance.left and self.tallies[tick].trials < wanted and not self._is_won(tick):
                    self._sample_position(tick)
                    yield

    def explain_falls(self, last: int) -> Iterator[None]:
        """Look into each fall up to that tick, the deepest first."""
        while self._allowance.left and (stretch := self._deepest_stretch(last)):
            fall = yield from self._locate(stretch)
            if fall is None or not fall.is_real:
                return
            self._cuts.append(fall.first)
            comparison = (yield from self._compare(fall.first)) if fall.sureness > _LIKELY else None
            if comparison:
                self.comparisons.append(comparison)
            else:
                self.unexplained.append(fall)

    def best_of(self, tick: int, actions: Sequence[Action]) -> Generator[None, None, Action]:
        """By successive halving. Of equals, the earlier is kept."""
        rivals = [Prospect(action) for action in actions]
        while len(rivals) > 1:
            for rival in rivals * _SIFTING:
                self.sample_move(tick, rival)
                yield
            rivals.sort(key=lambda rival: -rival.tally.share)
            del rivals[(len(rivals) + 1) // 2 :]
        return rivals[0].action

    def sample_move(self, tick: int, prospect: Prospect) -> None:
        """The luck is drawn before the move, so a move is not blamed for what followed by chance."""
        sample = next(self._samples)
        state = played(self._positions.with_luck(tick, sample), [prospect.action])
        line = self._play(state, sample, prospect.tally)
        if line is not None and not 0 < len(prospect.continuation) <= len(line):
            prospect.continuation = line

    def _pooled(self) -> dict[int, Tally]:
        """A playout or two would be noise, so they go with those of the next ticks, up to a fall."""
        pools: dict[int, Tally] = {}
        first: int | None = None
        for tick in sorted(tick for tick, each in self.tallies.items() if each.trials):
            if (
                first is None
                or pools[first].trials >= _FOR_A_POINT
                or any(first <= cut < tick for cut in self._cuts)
            ):
                first = tick
            pools[first] = pools.get(first, Tally()) + self.tallies[tick]
        return pools

    def _sample_position(self, tick: int) -> None:
        sample = next(self._samples)
        self._play(self._positions.with_luck(tick, sample), sample, self.tallies[tick])

    def _play(self, state: State, seed: int, tally: Tally) -> list[Action] | None:
        patience = max(_SHORTEST_PLAYOUT, _PATIENCE * self._dearest_win)
        has_won = self._dearest_win > 0
        allowance = self._allowance.part(
            min(patience, _LONGEST_PLAYOUT) if has_won else _LONGEST_PLAYOUT
        )
        if not allowance.left:
            return None
        line = play_out(state, _BUDGET, seed, allowance)
        if line is not None:
            self._dearest_win = max(self._dearest_win, allowance.spent)
        if line is not None or self._allowance.left:
            tally.note(line is not None)
        return line

    def _is_won(self, tick: int) -> bool:
        """Whether the game's own moves win from there with any luck that is tried."""
        positions = self._positions
        if positions.outcome is not Outcome.WIN:
            return False
        if tick not in self._replays:
            tally = self._replays[tick] = Tally()
            allowance = self._allowance.part(_SHORTEST_PLAYOUT)
            while tally.trials < _REPLAYS and allowance.left:
                state = positions.with_luck(tick, next(self._samples))
                tally.note(played(state, positions.actions[tick:]).outcome is Outcome.WIN)
        return self._replays[tick].successes == _REPLAYS

    def _fall_in(self, stretch: range) -> Fall | None:
        return find_fall({tick: each for tick, each in self.tallies.items() if tick in stretch})

    def _deepest_stretch(self, last: int) -> range | None:
        starts = sorted([0, *(cut + 1 for cut in self._cuts)])
        stretches = map(range, starts, [*starts[1:], last + 1])
        depths = {
            stretch: fall.before.share - fall.after.share
            for stretch in stretches
            if (fall := self._fall_in(stretch)) and fall.is_real
        }
        return max(depths, key=depths.__getitem__, default=None)

    def _locate(self, stretch: range) -> Generator[None, None, Fall | None]:
        fall = self._fall_in(stretch)
        for _ in range(_LOCATING):
            if fall is None or fall.sureness >= _SURE or not self._allowance.left:
                break
            self._sample_position(fall.to_try)
            yield
            fall = self._fall_in(stretch)
        return fall

    def _compare(self, tick: int) -> Generator[None, None, Comparison | None]:
        """The playouts that chose the better move are left out of the test, which they would bias."""
        actual = Prospect(self._positions.actions[tick])
        others = [each for each in choices(self._positions.at(tick)) if each is not actual.action]
        if not others:
            return None
        better = Prospect((yield from self.best_of(tick, others[::-1])))
        for pairs in range(1, _CONFIRMING + 1):
            for prospect in (actual, better):
                self.sample_move(tick, prospect)
                yield
            lead = better.tally.share - actual.tally.share
            if lead >= LEAST_FALL and better.tally.p_above(actual.tally) < _SIGNIFICANCE:
                if not (yield from self._holds_for_real_reply(tick, actual.action, better.action)):
                    return None
                self.tallies[tick] += better.tally
                return Comparison(tick, "winning", actual, better, not self.wins_after(tick))
            if pairs >= _CONFIRMING // 3 and lead < LEAST_FALL / 2:
                break
        return None

    def _holds_for_real_reply(
        self, tick: int, actual: Action, better: Action
    ) -> Generator[None, None, bool]:
        """A move that is poor against most replies is no mistake if it met the one that came."""
        positions = self._positions
        if not positions.has_opponent:
            return True
        tallies = {actual: Tally(), better: Tally()}
        for action in [*tallies] * _WITH_REAL_REPLY:
            sample = next(self._samples)
            state = positions.after_real_reply(positions.with_luck(tick, sample), action)
            self._play(state, sample, tallies[action])
            yield
        return tallies[better].share - tallies[actual].share >= LEAST_FALL
