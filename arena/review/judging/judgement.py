"""The whole judging of one game, a little at a time. It runs in a worker."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace

from tickscope.arena.history import History
from tickscope.arena.rescue import MARGIN
from tickscope.arena.review.judging import risks, wording
from tickscope.arena.review.judging.allowance import SECOND, Allowance
from tickscope.arena.review.judging.certainty import CertainJudging
from tickscope.arena.review.judging.comparison import Comparison, Prospect
from tickscope.arena.review.judging.estimation import Estimation
from tickscope.arena.review.judging.positions import Positions
from tickscope.arena.review.models import Chance, Mistake
from tickscope.engine import Outcome

WORK = 16 * SECOND

_BETWEEN_REPORTS = 0.25 * SECOND
_MOST_MISTAKES = 3
_MOST_GAMBLES = 6  # That are looked into.
_RECKLESS = 0.4  # A risk that went well is a mistake if it is this much above the least.
_TRIALS_OF_A_RISK = 8  # Playouts, to see that the safer move does not give up the win.
_WORSE = 0.05  # The significance at which it does.


@dataclass(frozen=True)
class Judgement:
    """As far as it has come."""

    share: float = 0  # It is 1 only at the end.
    chances: list[Chance] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    reason: str = ""  # For the outcome, in a sentence.
    defeat: int | None = None  # The first tick with the avatar dead or the game lost.


class Judging:
    def __init__(self, history: History, work: float = WORK) -> None:
        self._positions = Positions(history)
        self._allowance = Allowance(work)
        self._certain: CertainJudging | None = None
        self._estimation = Estimation(self._positions, self._allowance)
        self._risky: list[Comparison] = []
        self._near_miss: Comparison | None = None
        # What comes after this tick is explained, and needs no playouts.
        self._last_open = self._positions.end - (self._positions.outcome is not None)
        self._steps = self._work()
        self._is_done = False

    def go_on(self) -> Judgement:
        """Work for a fraction of a second."""
        report_at = self._allowance.spent + _BETWEEN_REPORTS
        for _ in self._steps:
            if self._allowance.spent >= report_at:
                break
        else:
            self._is_done = True
        return self._so_far()

    def _work(self) -> Iterator[None]:
        if self._positions.luck_matters(self._allowance):
            yield from self._judge_with_luck()
            return
        certain = self._certain = CertainJudging(self._positions, self._part(0.9))
        yield from certain.work()
        is_explained = any(each.played.proof for each in certain.comparisons)
        if not is_explained:
            yield from self._judge_defeat()

    def _judge_with_luck(self) -> Iterator[None]:
        positions, estimation = self._positions, self._estimation
        yield from self._judge_defeat()
        yield from self._judge_gambles()
        last = self._last_open
        for points, playouts, share in ((6, 3, 0.3), (12, 4, 0.2), (12, 10, 0.4)):
            yield from estimation.survey(
                positions.spread(points, last), playouts, self._part(share)
            )
            # In a game that was won, a fall may only show what the champion cannot do.
            if positions.outcome is not Outcome.WIN:
                yield from estimation.explain_falls(last)

    def _judge_defeat(self) -> Iterator[None]:
        positions = self._positions
        if positions.defeat is None or positions.ran_out_of_time:
            return
        allowance = self._part(0.2)
        escape, doomed = risks.last_escape(positions, allowance.part(allowance.amount / 2))
        self._last_open = max(0, doomed - 1)
        if escape is None:
            return
        for tick in risks.suspects_of_defeat(escape):
            if self._certain and tick < self._certain.last_won:
                return
            actual, *safer = risks.safer_moves(
                positions, tick, positions.defeat + MARGIN, allowance
            )
            yield
            if safer and (comparison := (yield from self._weigh_risk(tick, actual, safer))):
                self._risky.append(replace(comparison, is_decisive=True))
                self._last_open = tick
                return

    def _judge_gambles(self) -> Iterator[None]:
        positions, allowance = self._positions, self._part(0.15)
        for tick in risks.gambles(positions, allowance.part(SECOND))[:_MOST_GAMBLES]:
            if not allowance.left or any(each.tick == tick for each in self._risky):
                continue
            actual, *safer = risks.safer_moves(positions, tick, tick + MARGIN, allowance)
            yield
            if not safer:
                continue
            safest = max(safer, key=lambda each: each.tally.share)
            gamble = Comparison(tick, "surviving", actual, safest, is_decisive=False)
            if self._near_miss is None or gamble.loss > self._near_miss.loss:
                self._near_miss = gamble
            if gamble.loss >= _RECKLESS and len(self._risky) < _MOST_MISTAKES:
                comparison = yield from self._weigh_risk(tick, actual, safer)
                self._risky += [comparison] if comparison else []

    def _weigh_risk(
        self, tick: int, actual: Prospect, safer: list[Prospect]
    ) -> Generator[None, None, Comparison | None]:
        """Of the safest moves, take the one that wins most. A risk that a win needs is no mistake."""
        most = max(each.tally.share for each in safer)
        safest = {each.action: each for each in reversed(safer) if each.tally.share >= most - 0.05}
        if self._certain:
            better = next(iter(safest.values()))
            return Comparison(tick, "surviving", actual, better, False, is_sampled=False)
        estimation = Estimation(self._positions, self._part(0.15))
        better = safest[(yield from estimation.best_of(tick, list(safest)))]
        risking, avoiding = Prospect(actual.action), Prospect(better.action)
        for prospect in (risking, avoiding) * (_TRIALS_OF_A_RISK if actual.tally.successes else 0):
            estimation.sample_move(tick, prospect)
            yield
        if risking.tally.p_above(avoiding.tally) < _WORSE:
            return None
        return Comparison(tick, "surviving", actual, better, is_decisive=False)

    def _part(self, share: float) -> Allowance:
        return self._allowance.part(share * self._allowance.amount)

    def _so_far(self) -> Judgement:
        positions, judged = self._positions, self._certain or self._estimation
        by_tick = {each.tick: each for each in [*self._risky, *judged.comparisons]}
        comparisons = sorted(by_tick.values(), key=_rank)[:_MOST_MISTAKES]
        chances = [
            each for each in judged.chances if not positions.outcome or each.tick < positions.end
        ]
        chances += self._after_fatal_risk(chances)
        if positions.outcome:
            chances.append(Chance(positions.end, int(positions.outcome is Outcome.WIN), True))
        mistakes = [wording.mistake(each, positions) for each in comparisons]
        if not self._is_done:
            share = min(0.99, self._allowance.spent / self._allowance.amount)
            return Judgement(share, chances, mistakes)
        return Judgement(1, chances, mistakes, self._reason(comparisons), positions.defeat)

    def _after_fatal_risk(self, chances: list[Chance]) -> list[Chance]:
        """No playouts are made there, but the chance of winning is at most that of surviving."""
        latest = chances[-1].tick if chances else -1
        return [
            Chance(each.tick + 1, each.played.tally.share)
            for each in self._risky
            if each.is_decisive and latest < each.tick + 1 < self._positions.end
        ]

    def _reason(self, comparisons: list[Comparison]) -> str:
        positions = self._positions
        if positions.outcome is Outcome.WIN:
            return wording.of_win(comparisons[0] if comparisons else self._near_miss)
        if comparisons:
            return wording.of_mistake(comparisons[0])
        if self._certain:
            return wording.of_certainty(self._certain, positions)
        return wording.of_estimates(self._estimation, positions)


def _rank(comparison: Comparison) -> tuple[bool, float]:
    """First the move that lost the game, which is the earliest after which no win was found."""
    if comparison.is_decisive:
        return False, comparison.tick
    return True, -comparison.loss
