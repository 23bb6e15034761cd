"""The game loop. `play` and experiments run all of it, and the debugger one turn at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tickscope.agents import Limit
from tickscope.agents.budget import Counts
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.choice import first_action_values, note_choice
from tickscope.arena.evidence.looking import Looking
from tickscope.arena.evidence.summary import keep_evidence
from tickscope.arena.failures import ArenaError
from tickscope.arena.history import Controller, Move
from tickscope.arena.lateness import LatenessRules, Verdict
from tickscope.arena.probing.probe import Probe
from tickscope.arena.specs import AgentSpec
from tickscope.engine import Action, LimitError, State


@dataclass(frozen=True)
class Turn:
    """An agent's preparation, or one of its moves."""

    decision: Decision
    verdict: Verdict

    def move(self, controller: Controller | None = None) -> Move | None:
        """What is played. None after a preparation or a disqualification."""
        if self.verdict.disqualification or self.decision.action is None:
            return None
        if self.verdict.late:
            return Move(Action.NIL, controller, self.decision)
        return Move.as_decided(self.decision, controller)


def play_turns(
    driver: Driver,
    state: State,
    budget: Limit,
    rules: LatenessRules,
    *,
    explain: bool = False,
    watched: AgentSpec | None = None,
) -> Iterator[Turn]:
    """The preparation and then each move, until the game ends or the agent is disqualified.

    This advances `state`. With `explain` each decision has the figures of its actions. If the agent
    is `watched`, each keeps its evidence too.
    """

    def next_turn(*, preparing: bool = False) -> Turn:
        if watched is None:
            return take_turn(driver, state, budget, rules, preparing=preparing)
        probe = driver.new_probe("none" if driver.explains_search else "light")
        turn = take_turn(
            driver, state, budget, rules, preparing=preparing, record=True, probe=probe
        )
        keep_evidence(turn.decision, driver, state, Looking(watched, probe, {}))
        return turn

    turn = next_turn(preparing=True)
    yield turn
    while not state.outcome and not turn.verdict.disqualification:
        turn = next_turn()
        if move := turn.move():
            if explain and (view := first_action_values(driver)):
                note_choice(view, turn.decision)
            _apply(move, state)
        yield turn
    if state.outcome:
        driver.finish(state)


def take_turn(
    driver: Driver,
    state: State,
    budget: Limit,
    rules: LatenessRules,
    *,
    preparing: bool = False,
    counts: Counts = (),
    record: bool = False,
    probe: Probe | None = None,
    luck: int = 0,
) -> Turn:
    """Have the agent decide, and judge the decision. The options are those of `Driver.decide`."""
    decide = partial(
        driver.decide,
        state,
        budget,
        preparing=preparing,
        counts=counts,
        record=record,
        probe=probe,
        luck=luck,
    )
    return Turn(*rules(decide, driver.limit_of(budget, preparing=preparing)))


def _apply(move: Move, state: State) -> None:
    try:
        move.apply_to(state)
    except LimitError as error:  # The game has failed, and not the agent.
        raise ArenaError(str(error)) from None
