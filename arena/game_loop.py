"""The game loop. `play` and experiments run all of it, and the debugger one turn at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from tickscope.agents import Limit
from tickscope.agents.budget import Counts
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.choice import first_action_values, note_choice
from tickscope.arena.evidence.looking import Looking
from tickscope.arena.evidence.summary import keep_evidence
from tickscope.arena.failures import ArenaError
from tickscope.arena.lateness import LatenessRules, Verdict
from tickscope.arena.moves import Controller, JointMove, Move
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


class Seat(Protocol):
    """A player, as the loop sees it. Each state is seen from its side."""

    def take_turn(self, state: State, *, preparing: bool) -> Turn | None:
        """None if the agent has failed."""

    def finish(self, state: State) -> None:
        """The game is over, or a player has forfeited it."""


@dataclass
class LocalSeat:
    """An agent in this process. Its exceptions pass through."""

    driver: Driver
    budget: Limit
    rules: LatenessRules
    explain: bool = False  # Whether each decision is to have the figures of its actions.
    watched: AgentSpec | None = None  # If each is to keep its evidence too.

    def take_turn(self, state: State, *, preparing: bool) -> Turn:
        driver = self.driver
        decide = partial(take_turn, driver, state, self.budget, self.rules, preparing=preparing)
        if self.watched is None:
            turn = decide()
        else:
            probe = driver.new_probe("none" if driver.explains_search else "light")
            turn = decide(record=True, probe=probe)
            keep_evidence(turn.decision, driver, state, Looking(self.watched, probe, {}))
        if self.explain and turn.move() and (view := first_action_values(driver)):
            note_choice(view, turn.decision)
        return turn

    def finish(self, state: State) -> None:
        if state.outcome:
            self.driver.finish(state)


def play_turns(seats: Sequence[Seat], state: State) -> Iterator[tuple[int, Turn]]:
    """Each seat's number with its preparation, and then with each move. This advances `state`.

    The seats are asked one after the other, about the same state. A seat that fails or is
    disqualified forfeits. The other is still asked in that tick, so that their order decides nothing.
    """
    preparing = True
    forfeiting: list[int] = []
    while preparing or not state.outcome:
        turns = [_ask(seat, number, state, preparing) for number, seat in enumerate(seats)]
        forfeiting = [
            number for number, turn in enumerate(turns) if not turn or turn.verdict.disqualification
        ]
        moves = [move for turn in turns if turn and (move := turn.move())]
        if len(moves) == len(seats):
            _apply(JointMove(*moves), state)
        yield from ((number, turn) for number, turn in enumerate(turns) if turn)
        if forfeiting:
            state.forfeit(forfeiting)
        preparing = False
    for number, seat in enumerate(seats):
        if number not in forfeiting:
            seat.finish(_seen_from(number, state))


def _ask(seat: Seat, number: int, state: State, preparing: bool) -> Turn | None:
    try:
        return seat.take_turn(_seen_from(number, state), preparing=preparing)
    except Exception as error:
        if state.players > 1:
            error.add_note(f"That was player {number}, at tick {state.tick}.")
        raise


def _seen_from(seat: int, state: State) -> State:
    return state if state.seat == seat else state.for_seat(seat)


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


def _apply(move: JointMove, state: State) -> None:
    try:
        move.apply_to(state)
    except LimitError as error:  # The game has failed, and not the agent.
        raise ArenaError(str(error)) from None
