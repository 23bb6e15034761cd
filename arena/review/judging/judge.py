"""Judging a game's positions, and finding the moves that threw most away."""

from collections.abc import Iterator
from functools import cached_property

import msgspec

from tickscope.arena.failures import AgentError
from tickscope.arena.history import History
from tickscope.arena.host import AgentHost, GameSoFar
from tickscope.arena.review.diagnosis import Diagnosis
from tickscope.arena.review.endings import Loss, why_lost
from tickscope.arena.review.judging.awareness import awareness
from tickscope.arena.review.judging.judgement import WORK, Judgement
from tickscope.arena.review.judging.wording import RANDOM_OPPONENT
from tickscope.arena.review.models import Awareness, Chance, Mistake
from tickscope.engine import Outcome

_LONGEST_DANGER = (
    20  # Ticks from a mistake to the defeat, for which the two are taken as one danger.
)


class Judge:
    def __init__(self, history: History, work: float = WORK, forfeits: str = "") -> None:
        """`forfeits` says who stopped the game before its end, and how."""
        self._forfeits = forfeits
        self._history = history
        self._work = work
        self._judgement = Judgement()
        self.mistakes: list[Mistake] = []
        self.remarks: list[str] = []

    @property
    def chances(self) -> list[Chance]:
        return self._judgement.chances

    @property
    def verdict(self) -> str:
        if not self._judgement.reason:
            return self._forfeits
        verdict = self._with_ending(self._judgement.reason)
        return f"{verdict} {RANDOM_OPPONENT}" if self._history.game.players > 1 else verdict

    def _with_ending(self, reason: str) -> str:
        if self._history.outcome is Outcome.WIN:
            is_by_forfeit = self._history.last_state().gave_up
            return (
                "The game was won, because the other player gave up." if is_by_forfeit else reason
            )
        if self._loss is None:
            return f"{self._forfeits or 'The game has not ended.'} {reason}"
        ending, rule = self._loss.text.removesuffix("."), self._loss.rule
        if rule and ending.endswith(rule):  # Bare, it would run into the next sentence.
            ending = f'{ending.removesuffix(rule)}"{rule}"'
        return f"{ending}. {reason}"

    @cached_property
    def _loss(self) -> Loss | None:
        return why_lost(self._history)

    def work(self, host: AgentHost) -> Iterator[float]:
        """Yield the share that is done, several times a second."""
        history = self._history
        game = GameSoFar.of(history, history.branch, history.ticks)
        while self._judgement.share < 1:
            try:
                self._judgement = host.judge(game, self._work)
            except AgentError as error:
                self.remarks.append(
                    f"The game could not be judged to its end. {error.failure.message}"
                )
                yield 1
                return
            self.mistakes = list(self._judgement.mistakes)
            yield self._judgement.share

    def ask_agents(self, host: AgentHost, diagnosis: Diagnosis) -> None:
        """Afterwards: what the agent's own simulations showed of each mistake."""
        for place, mistake in sorted(enumerate(self.mistakes), key=lambda each: each[1].tick):
            kind, text = self._awareness(mistake, host, diagnosis)
            self.mistakes[place] = msgspec.structs.replace(
                mistake, awareness=kind, awareness_text=text
            )

    def _awareness(
        self, mistake: Mistake, host: AgentHost, diagnosis: Diagnosis
    ) -> tuple[Awareness, str]:
        move = self._history.branch.moves[mistake.tick][self._history.seat]
        if move.controller is None or move.decision is None:
            return "unknown", "This move came from a person or a file, so it has no simulations."
        if move.forced:
            assert move.decision.action is not None
            why = "was late with" if move.decision.overran and not move.action else "had chosen"
            return (
                "unknown",
                f"This was not the agent's move: it {why} {move.decision.action.name}.",
            )
        if not diagnosis.has_agent(move.controller):
            return "unknown", "The agent's code was not given, so its simulations cannot be seen."
        request = diagnosis.request(move.controller, mistake.tick, move.decision)
        try:
            seen = host.foresight(request, move.decision, self._ticks_to_defeat(mistake))
        except AgentError:
            return "unknown", "The agent failed when it was asked again."
        if seen is None:
            return "unknown", "Asked again, the agent decides differently."
        return awareness(mistake, seen)

    def _ticks_to_defeat(self, mistake: Mistake) -> int | None:
        defeat = self._judgement.defeat
        is_near = defeat is not None and defeat - mistake.tick <= _LONGEST_DANGER
        if defeat is not None and is_near and mistake is self.mistakes[0]:
            return defeat - mistake.tick
        return 1 if mistake.measure == "surviving" else None
