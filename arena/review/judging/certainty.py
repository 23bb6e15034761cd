"""Judging a game in which luck plays no part.

One winning line settles a position, and all before it. So the game has a last position that can be
won, and the move played there is its one mistake.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tickscope.agents import Limit
from tickscope.arena.exhaustive_search import ExhaustiveSearch, SearchResult, is_lost
from tickscope.arena.review.judging.allowance import SECOND, Allowance
from tickscope.arena.review.judging.comparison import Comparison, Proof, Prospect
from tickscope.arena.review.judging.playouts import play_out
from tickscope.arena.review.judging.positions import Positions, played
from tickscope.arena.review.judging.tally import Tally
from tickscope.arena.review.models import Chance
from tickscope.engine import Action, Outcome, State

# For each effort: the champion's budget, the work for its playout, and that for an exhaustive search.
_EFFORTS = (
    (Limit(500, "calls", first=20_000), 0.15 * SECOND, 0.02 * SECOND),
    (Limit(2_000, "calls", first=200_000), 0.7 * SECOND, 0.3 * SECOND),
    (Limit(5_000, "calls", first=2_000_000), 3 * SECOND, 5 * SECOND),
)
_GREATEST = len(_EFFORTS) - 1
_SCANNED = (10, 4, 1)  # How many positions are tried at each effort, from the last one back.
_FOR_TAKING_BACK = 0.1 * SECOND
_MOST_POINTS = 50  # On the curve.


class CertainJudging:
    def __init__(self, positions: Positions, allowance: Allowance) -> None:
        self._positions = positions
        self._allowance = allowance
        self.last_won = -1  # The last tick from which a win is known.
        self.first_lost = positions.end + 1  # The first from which a loss is proved.
        self.loss_proof: Proof | None = None
        self.comparisons: list[Comparison] = []
        self._line: list[Action] = []  # It wins from `last_won`.
        self._effort_of_line = 0
        self._ways_on: dict[int, tuple[Sequence[Action], int]] = {}  # A line, and a place in it.
        self._failed: dict[int, int] = {}  # The greatest effort spent in vain, by tick.

    def work(self) -> Iterator[None]:
        positions = self._positions
        if positions.outcome is Outcome.WIN:
            self._note_win(positions.end, [], 0)
            return
        if positions.outcome is Outcome.LOSS:
            self.first_lost, self.loss_proof = positions.end, "any luck"
        for effort in range(len(_EFFORTS)):
            yield from self._find_last_win(effort)
        if self.last_won >= 0 and self.last_won < positions.end and self._is_move_to_blame():
            self.comparisons = [self._comparison()]

    @property
    def chances(self) -> list[Chance]:
        positions, won, lost = self._positions, self.last_won, self.first_lost
        ticks = {*positions.spread(_MOST_POINTS, positions.end), won, won + 1, lost - 1, lost}

        def chance_at(tick: int) -> Chance:
            if tick <= won:
                return Chance(tick, 1, is_proved=True)
            if tick >= lost:
                return Chance(tick, 0, is_proved=True)
            return Chance(tick, None)

        return [chance_at(tick) for tick in sorted(ticks) if 0 <= tick <= positions.end]

    def _find_last_win(self, effort: int) -> Iterator[None]:
        """The champion may win late in a game and not early, so the later positions come first."""
        spread = self._positions.spread(_SCANNED[effort], self.first_lost - 1)
        is_worth_scanning = effort < _GREATEST or self.last_won < 0
        for tick in reversed(spread if is_worth_scanning else []):
            if self.last_won < tick < self.first_lost:
                self._try(tick, effort)
                yield
        # A failure costs most, so the steps start small at greater efforts.
        step = 1 if effort else self._positions.end
        while self._allowance.left:
            failures = [tick for tick, spent in self._failed.items() if spent >= effort]
            low = self.last_won
            high = min([self.first_lost, *(tick for tick in failures if tick > low)])
            if high - low <= 1:
                return
            self._try(min(low + step, (low + high) // 2), effort)
            step *= 2
            yield

    def _try(self, tick: int, effort: int) -> None:
        if not self._allowance.left:
            return
        budget, for_playout, for_search = _EFFORTS[effort]
        state = self._positions.at(tick)
        result = self._search(state, self._allowance.part(for_search))
        if result.is_disproof:
            self.first_lost = tick
            self.loss_proof = "its own luck" if result.drew_luck else "any luck"
            return
        if result.actions:
            self._note_win(tick, result.actions, min(effort, self._effort_of_line))
            return
        allowance = self._allowance.part(for_playout)
        if line := play_out(state, budget, effort, allowance):
            self._note_win(tick, line, effort)
        elif self._allowance.left:
            self._failed[tick] = effort

    def _search(self, start: State, allowance: Allowance) -> SearchResult:
        """For a win, or for a way back to a line that is known to win."""
        ways_on, rest = dict(self._ways_on), list[Action]()

        def is_goal(state: State) -> bool:
            if state.outcome:
                return state.outcome is Outcome.WIN
            line, place = ways_on.pop(self._positions.key(state), ((), 0))
            if line and played(state, line[place:]).outcome is Outcome.WIN:  # It may be too late.
                rest.extend(line[place:])
            return bool(rest)

        search = ExhaustiveSearch(is_goal, is_lost, self._positions.likeness)
        result = search.run(start, allowance.refuses_call)
        return result._replace(actions=result.actions + rest) if result.actions else result

    def _note_win(self, tick: int, line: list[Action], effort: int) -> None:
        positions = self._positions
        whole = positions.actions[:tick] + line
        state = positions.at(0)
        for place, action in enumerate(whole):
            self._ways_on[positions.key(state)] = whole, place
            state.advance(action)
        while tick < min(positions.end, len(whole)) and whole[tick] is positions.actions[tick]:
            tick += 1
        self.last_won, self._line, self._effort_of_line = tick, whole[tick:], effort

    def _is_move_to_blame(self) -> bool:
        """Without a proof, the champion must have failed with more effort than it took to win."""
        tick = self.last_won
        if self.first_lost == tick + 1:
            return True
        if self._failed.get(tick + 1, -1) <= self._effort_of_line:
            return False
        return not self._can_be_taken_back(tick)

    def _can_be_taken_back(self, tick: int) -> bool:
        """Then the move has only cost time, and a shorter line than the champion's may still win."""
        positions = self._positions
        search = ExhaustiveSearch(
            lambda state: positions.key(state) == positions.keys[tick],
            is_lost,
            replace(positions.likeness, timeless=True),
        )
        result = search.run(positions.at(tick + 1), Allowance(_FOR_TAKING_BACK).refuses_call)
        return result.actions is not None

    def _comparison(self) -> Comparison:
        tick, line = self.last_won, self._without_waiting()
        proof = self.loss_proof if self.first_lost == tick + 1 else None
        return Comparison(
            tick,
            "winning",
            Prospect(self._positions.actions[tick], Tally(0, 1), proof),
            Prospect(line[0], Tally(1, 1), self._win_proof(), line[1:]),
            is_decisive=True,
            is_sampled=False,
        )

    def _without_waiting(self) -> list[Action]:
        """The champion stands still while it thinks, which is no advice."""
        first = next((place for place, action in enumerate(self._line) if action), 0)
        line = self._line[first:]
        wins = played(self._positions.at(self.last_won), line).outcome is Outcome.WIN
        return line if wins else self._line

    def _win_proof(self) -> Proof:
        state = self._positions.at(self.last_won)
        last = played(state, self._line)
        drew_luck = self._positions.likeness.luck and last._luck != state._luck
        return "its own luck" if drew_luck else "any luck"
