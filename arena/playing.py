"""Playing one game from start to end, into a recording."""

import builtins
import operator
import sys
from collections.abc import Sequence
from os import PathLike
from typing import Any

from tickscope.agents import Limit
from tickscope.arena.driver import Driver
from tickscope.arena.failures import AgentError
from tickscope.arena.game_loop import Turn, play_turns
from tickscope.arena.global_rngs import libraries_undisturbed, seed_libraries
from tickscope.arena.history import Bookmark, Controller
from tickscope.arena.host import GameEvent, GameRequest, GameSoFar
from tickscope.arena.lateness import LatenessRules, competition, lenient
from tickscope.arena.loading import describe_instance, new_controller
from tickscope.arena.measuring.measures import Measures
from tickscope.arena.recording import Recording
from tickscope.arena.seeds import check_seed, stream_seed
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.attached import play_attached
from tickscope.arena.workers.in_process_host import InProcessHost
from tickscope.arena.workers.instance_host import InstanceCopy
from tickscope.engine import Game, LevelChoice, Outcome, load_game


class PlayedGame(Recording):
    """The recording of one agent's game, which a disqualification may have ended."""

    disqualification = ""  # The reason.
    late = 0  # Moves, counting the one that disqualified.
    measures: Measures | None = None  # If they were asked for.
    instance: InstanceCopy | None = None  # If the agent was given as an object or a class.

    def __getstate__(self) -> dict[str, object]:
        """Without the copy of the agent, which is of use only in this process."""
        return super().__getstate__() | {"instance": None}

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.LOSS if self.disqualification else super().outcome

    def add(self, event: GameEvent) -> None:
        if isinstance(event, Controller):
            self.branch.controller = event
        elif isinstance(event, Measures):
            self.measures = event
        elif isinstance(event, Turn):
            self._add_turn(event)

    def _add_turn(self, turn: Turn) -> None:
        controller = self.branch.controller
        assert controller is not None
        self.late += turn.verdict.late
        if turn.decision.action is None:
            controller.preparation = turn.decision
        if move := turn.move(controller):
            self.branch.moves.append(move)
        if reason := turn.verdict.disqualification:
            self.disqualification = reason
            self.note_loss("disqualified", reason)

    def note_loss(self, status: str, reason: str) -> None:
        note = f"Counted as a loss ({status}). {reason}"
        self.bookmarks.append(Bookmark(self.branch, self.ticks, note))


def play(
    game: Game | str | PathLike[str],
    agent: Any = "mcts",
    level: LevelChoice = 0,
    seed: int = 1,
    budget: str | Limit | None = None,
    *,
    explain: bool = True,
    strict: bool = False,
    max_ticks: int | None = None,
) -> PlayedGame:
    """Play a game to its end. `agent` is an agent, or a spec such as "mcts:ndp=true" or "mine.py".

    With `explain` the recording keeps each action's figures, and can show the searches of an agent
    that is given as an object. With `strict` an experiment's rules on
    late moves apply. An agent in a file plays in a new process. An agent's exceptions pass through.
    `max_ticks` is GVGAI's MAX_TIMESTEPS. By default it is the game's: see `Game.max_ticks`.
    """
    seed = operator.index(seed)
    check_seed(seed)
    if not isinstance(game, Game):
        game = load_game(game)
    game = game.with_max_ticks(max_ticks)
    played = PlayedGame(game, game.level(level).source, seed)
    rules = competition if strict else lenient
    try:
        play_into(played, agent, budget, rules, explain=explain, module_folders=sys.path)
    except AgentError as error:
        if error.original is None:
            raise
        if error.failure.traceback:
            error.original.add_note(f"In the agent's process:\n{error.failure.traceback}")
        raise error.original from None
    return played


def play_into(
    played: PlayedGame,
    agent: Any,
    budget: str | Limit | None,
    rules: LatenessRules,
    *,
    explain: bool,
    measure: bool = False,
    module_folders: Sequence[str] = (),
) -> None:
    """`played` has the turns so far, even if the agent fails or the user interrupts."""
    limit = None if budget is None else Limit.parse(budget)
    if isinstance(agent, str):
        agent = AgentSpec.parse(agent)
    if isinstance(agent, AgentSpec):
        start = GameSoFar.of(played, played.branch, 0)
        request = GameRequest(start, agent, limit, rules, explain, measure=measure)
        if agent.file or measure:  # Here the recording would count as the agent's memory.
            play_attached(request, played.add, module_folders)
        else:
            with libraries_undisturbed():
                InProcessHost().play(request, played.add)
        return

    with libraries_undisturbed():
        if isinstance(agent, type):
            seed_libraries(stream_seed(played.seed))  # Its __init__ may draw too.
            agent = agent()
        _play_instance(played, agent, limit, rules, explain=explain)


def _play_instance(
    played: PlayedGame, agent: object, limit: Limit | None, rules: LatenessRules, *, explain: bool
) -> None:
    """No other process can load this agent. So a copy of it is kept, to show its searches later."""
    info, parameters = describe_instance(agent)
    controller = new_controller(info, parameters, limit)
    played.add(controller)
    watched = None
    if explain and info.spec.file:
        copy = played.instance = InstanceCopy(agent, info)
        is_in_notebook = hasattr(builtins, "__IPYTHON__") or not info.sources
        if is_in_notebook and not copy.will_repeat:
            watched = info.spec
    driver, start = Driver(agent, played.seed), played.state_at(0)
    for turn in play_turns(
        driver, start, controller.budget, rules, explain=explain, watched=watched
    ):
        played.add(turn)
