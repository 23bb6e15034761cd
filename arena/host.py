"""The agent host: all that the rest of tickscope can ask of an agent, whatever its language.

Each request is complete in itself, so a new host can answer it as well as one that has been running.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from tickscope.agents import Limit
from tickscope.agents.parameters import Value
from tickscope.arena.driver import Decision, serial_numbers
from tickscope.arena.evidence.inspection import Inspection
from tickscope.arena.evidence.looking import Corrections
from tickscope.arena.evidence.showing import Depth
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.game_loop import Turn
from tickscope.arena.history import Branch, History
from tickscope.arena.lateness import LatenessRules
from tickscope.arena.measuring.measures import Measures
from tickscope.arena.moves import Controller, JointMove
from tickscope.arena.past import PastDecisions, packed_actions
from tickscope.arena.review.examination import Examination
from tickscope.arena.review.judging.awareness import Foresight
from tickscope.arena.review.judging.judgement import Judgement
from tickscope.arena.seeds import agent_seed
from tickscope.arena.specs import AgentInfo, AgentSpec
from tickscope.arena.variables.listing import Listing, Opened
from tickscope.engine import Action, Game, Source, State


@dataclass(frozen=True)
class Printed:
    """By the agent, since the event before."""

    text: str


GameEvent = Controller | Turn | Printed | Measures
"""A game reports its controller once the agent has loaded, and then each turn. Any measures come
once it is over, and may come again: the last count."""


def renumber(event: GameEvent) -> None:
    """Give it an id of this process. The one that it came from has a count of its own."""
    if isinstance(event, Turn):
        event.decision.id = next(serial_numbers)
    elif isinstance(event, Controller):
        event.id = next(serial_numbers)


@dataclass(frozen=True)
class GameSoFar:
    """One branch of a history up to some tick, in a form that is quick to send to another process."""

    rules: Source
    level: Source
    seed: int
    max_ticks: int
    actions: bytes  # Of every player, tick by tick.
    seat: int = 0  # The one that it is seen from.

    @classmethod
    def of(
        cls, history: History, branch: Branch, tick: int, seat: int | None = None
    ) -> "GameSoFar":
        """By default from the history's current seat."""
        game, actions = history.game, packed_actions(branch.moves, tick)
        seat = history.seat if seat is None else seat
        return cls(game.source, history.level, history.seed, game.max_ticks, actions, seat)

    @property
    def agent_seed(self) -> int:
        return agent_seed(self.seed, self.seat)

    def first_state(self) -> State:
        game = compiled_game(self.rules, self.max_ticks)
        return game.start(self.level, self.seed).for_seat(self.seat)

    def replayed(self, controller_id: int | None = None) -> History:
        """The same controller gets the same history each time, so only its new moves are replayed."""
        history = _cached_history(
            self.rules, self.level, self.seed, self.max_ticks, self.seat, controller_id
        )
        moves, players = history.branch.moves, history.game.players
        del moves[len(self.actions) // players :]
        if not self.actions.startswith(packed_actions(moves, len(moves))):
            moves.clear()
        for first in range(len(moves) * players, len(self.actions), players):
            moves.append(JointMove.of_actions(self.actions[first : first + players]))
        return history


@dataclass(frozen=True)
class DecisionRequest:
    """Which agent is to decide at the end of `game`, and the decisions that it has made before."""

    game: GameSoFar
    controller_id: int
    spec: AgentSpec
    parameters: dict[str, Value]
    budget: Limit
    past: PastDecisions  # The preparation comes first. Empty if that is what is requested.
    new_id: int = field(default_factory=lambda: next(serial_numbers))  # For a new decision.
    corrections: Corrections = field(default_factory=dict)
    variables: tuple[str, ...] = ()  # The names of numbers to note in `Decision.variables`.

    @classmethod
    def of(
        cls, history: History, branch: Branch, tick: int, controller: Controller, spec: AgentSpec
    ) -> "DecisionRequest":
        """For the controller's move at a tick, or for its preparation if it has made none."""
        past = PastDecisions.of(branch.moves, tick, controller)
        game = GameSoFar.of(history, branch, tick if past else controller.since, controller.seat)
        return cls(game, controller.id, spec, dict(controller.parameters), controller.budget, past)

    @property
    def preparing(self) -> bool:
        return not self.past


@dataclass(frozen=True)
class GameRequest:
    start: GameSoFar
    spec: AgentSpec
    budget: Limit | None  # None for the agent's own.
    rules: LatenessRules
    explain: bool = False  # Whether each decision is to have the figures of its actions.
    source_hash: str | None = None  # If the agent must be this version.
    working_folder: Path | None = None
    measure: bool = False  # The process must be one that no agent has grown yet.
    count_nodes: bool = True  # In a replay, if it is measured and the agent reports none.
    keep_prints: bool = False
    module_folders: tuple[str, ...] = ()  # Where else the agent may import from.


@dataclass(frozen=True)
class CatchUpProgress:
    """How many of a request's past decisions the agent has made again, to rebuild its memory."""

    done: int
    total: int


ProgressListener = Callable[[CatchUpProgress], None]
"""Called a few times a second. It may raise to give up, and a later request goes on from there."""


class AgentHost(Protocol):
    """If the agent fails, a method raises: `AgentError` if the agent is in another process."""

    def load(self, spec: AgentSpec) -> list[AgentInfo]:
        """Say what the spec's agent can do, or each agent in its file if it names none."""

    def decide(self, request: DecisionRequest, luck: int = 0) -> Decision:
        """A `luck` other than 0 only asks what the agent would play with other random numbers."""

    def tell_result(self, request: DecisionRequest) -> str:
        """Show an agent the last state of a game for two, and return what it prints.

        A lone player is shown it with its last decision.
        """

    def inspect(
        self, request: DecisionRequest, recorded: Decision, depth: Depth, moment: Moment | None
    ) -> Inspection:
        """Make a recorded decision again, and show its search at the end or at one moment."""

    def list_variables(
        self, request: DecisionRequest, recorded: Decision, moment: Moment | None, opened: Opened
    ) -> Listing | None:
        """At the end of a recorded decision, or at a moment. None if that cannot be brought back."""

    def measure(self, request: DecisionRequest, recorded: Decision) -> Decision | None:
        """Make a recorded decision again, for the request's variables. None if it comes out otherwise."""

    def examine(self, request: DecisionRequest, recorded: Decision) -> Examination:
        """Make a recorded decision again, and show it to the detectors of faults."""

    def foresight(
        self, request: DecisionRequest, recorded: Decision, within: int | None
    ) -> dict[Action, Foresight] | None:
        """Make a recorded decision again, for how its simulations end. None if it comes out otherwise."""

    def judge(self, game: GameSoFar, work: float) -> Judgement:
        """Judge a game a little further than the last call did. It needs no agent."""

    def play(self, request: GameRequest, on_event: Callable[[GameEvent], None]) -> None:
        """Play a game to its end. If that fails, `on_event` has still had all the turns so far."""

    def take_seat(self, request: GameRequest) -> list[GameEvent]:
        """Load an agent for a game that the caller runs. A host keeps one such agent at a time."""

    def take_turn(self, state: State, *, preparing: bool) -> list[GameEvent]:
        """Have that agent decide. One of the events is its `Turn`."""

    def finish_game(self, state: State) -> list[GameEvent]:
        """Show that agent the last state, and measure it."""

    def leave_seat(self) -> list[GameEvent]:
        """Count its nodes in a replay, if that was asked for, and let go of it."""


@lru_cache(maxsize=256)
def compiled_game(rules: Source, max_ticks: int) -> Game:
    return Game(Path(rules.name).stem, rules, max_ticks=max_ticks)


@lru_cache(maxsize=4)
def _cached_history(
    rules: Source, level: Source, seed: int, max_ticks: int, seat: int, _controller_id: int | None
) -> History:
    history = History(compiled_game(rules, max_ticks), level, seed)
    history.seat = seat
    return history
