"""Who plays a seat, and what is played in a tick."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tickscope.agents import Limit
from tickscope.agents.parameters import Value
from tickscope.arena.driver import Decision, serial_numbers
from tickscope.arena.specs import write_spec
from tickscope.engine import Action, State
from tickscope.engine.tick_results import Execution


@dataclass(eq=False)
class Controller:
    """One instance of an agent in a run, as GVGAI calls it. It was made, and prepared, at tick `since`."""

    agent: str
    title: str
    parameters: Mapping[str, Value]  # Those that are not at their defaults.
    budget: Limit
    source_hash: str
    since: int = 0
    preparation: Decision | None = None
    seat: int = 0
    id: int = field(default_factory=lambda: next(serial_numbers))
    file: Path | None = None  # If an experiment knows where it is. That is never saved.

    @property
    def spec(self) -> str:
        return write_spec(self.agent, self.parameters)

    @property
    def label(self) -> str:
        """Such as "MCTS (depth=5)", since two players may differ in nothing but their parameters."""
        settings = ", ".join(f"{name}={value}" for name, value in self.parameters.items())
        return f"{self.title} ({settings})" if settings else self.title


@dataclass(frozen=True, eq=False)
class Move:
    """One player's move. The action differs from the decision's where the user forced another."""

    action: Action
    controller: Controller | None = None
    decision: Decision | None = None
    gave_up: bool = False  # The tick is played as NIL, and the game is then lost.

    @classmethod
    def as_decided(cls, decision: Decision, controller: Controller | None) -> "Move":
        assert decision.action is not None
        return cls(decision.action, controller, decision, decision.gave_up)

    def plays_as(self, other: "Move | Decision") -> bool:
        return self.action is other.action and self.gave_up == other.gave_up

    @property
    def forced(self) -> bool:
        is_as_chosen = self.decision is not None and self.plays_as(self.decision)
        return self.controller is not None and not is_as_chosen

    @property
    def is_decided(self) -> bool:
        """By an agent, and not by the user or a file."""
        return self.decision is not None and not self.forced


class JointMove:
    """One tick: a move for each seat."""

    def __init__(self, *moves: Move) -> None:
        self._moves = moves
        self.actions = tuple(move.action for move in moves)

    @classmethod
    def of_actions(cls, actions: Iterable[int]) -> "JointMove":
        return cls(*(Move(Action(action)) for action in actions))

    def __getitem__(self, seat: int) -> Move:
        return self._moves[seat]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._moves)

    @property
    def decision(self) -> Decision | None:
        """The only player's. In a game for two, write `joint[seat].decision`."""
        if len(self._moves) > 1:
            raise AttributeError("Each player has a decision: write joint[seat].decision.")
        return self[0].decision

    def with_move(self, seat: int, move: Move) -> "JointMove":
        return JointMove(*self._moves[:seat], move, *self._moves[seat + 1 :])

    def apply_to(self, state: State) -> None:
        if any(move.gave_up for move in self):
            self.trace(state)
        else:
            state.advance_all(self.actions)

    def trace(self, state: State) -> list[Execution]:
        """Apply it, and return every execution of a rule in that tick."""
        is_playing = state.outcome is None
        executions = state.trace_all(self.actions)
        giving_up = [seat for seat, move in enumerate(self) if move.gave_up]
        if giving_up and is_playing:
            state.forfeit(giving_up)
        return executions

    def plays_as(self, other: "JointMove") -> bool:
        return all(ours.plays_as(theirs) for ours, theirs in zip(self, other, strict=True))

    @property
    def is_decided(self) -> bool:
        return all(move.is_decided for move in self)


ForfeitKind = Literal["crashed", "hung", "disqualified"]


@dataclass(frozen=True)
class Forfeit:
    """An agent's failure, which stopped a refereed game. In the debugger that game may go on."""

    controller: Controller
    tick: int
    kind: ForfeitKind
    reason: str

    @property
    def account(self) -> str:
        """What follows the agent's name in a sentence."""
        did = "was disqualified" if self.kind == "disqualified" else self.kind
        return f"{did}, and so forfeited the game. {self.reason.removesuffix('.')}."
