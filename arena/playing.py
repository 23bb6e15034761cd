"""Playing one game from start to end, into a recording."""

import operator
import sys
from collections.abc import Sequence
from os import PathLike
from typing import Any

from tickscope.agents import Limit
from tickscope.arena.driver import Driver
from tickscope.arena.failures import AgentError
from tickscope.arena.game_loop import play_turns
from tickscope.arena.global_rngs import libraries_undisturbed, seed_libraries
from tickscope.arena.history import Bookmark, Controller
from tickscope.arena.host import GameEvent, GameRequest, GameSoFar
from tickscope.arena.lateness import LatenessRules, competition, lenient
from tickscope.arena.loading import describe_instance, new_controller
from tickscope.arena.recording import Recording
from tickscope.arena.seeds import check_seed, stream_seed
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.attached import play_attached
from tickscope.arena.workers.in_process_host import InProcessHost
from tickscope.engine import Game, LevelChoice, Outcome, load_game


class PlayedGame(Recording):
    """The recording of one agent's game, which a disqualification may have ended."""

    disqualification = ""  # The reason.
    late = 0  # Moves, counting the one that disqualified.

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.LOSS if self.disqualification else super().outcome

    def add(self, event: GameEvent) -> None:
        if isinstance(event, Controller):
            self.branch.controller = event
            return
        turn, controller = event, self.branch.controller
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
) -> PlayedGame:
    """Play a game to its end. `agent` is an agent, or a spec such as "mcts:ndp=true" or "mine.py".

    With `explain` the recording keeps each action's figures. With `strict` an experiment's rules on
    late moves apply. An agent in a file plays in a new process. An agent's exceptions pass through.
    """
    seed = operator.index(seed)
    check_seed(seed)
    if not isinstance(game, Game):
        game = load_game(game)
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
    module_folders: Sequence[str] = (),
) -> None:
    """`played` has the turns so far, even if the agent fails or the user interrupts."""
    limit = None if budget is None else Limit.parse(budget)
    if isinstance(agent, str):
        agent = AgentSpec.parse(agent)
    if isinstance(agent, AgentSpec):
        request = GameRequest(GameSoFar.of(played, played.branch, 0), agent, limit, rules, explain)
        if agent.file:
            play_attached(request, played.add, module_folders)
        else:
            with libraries_undisturbed():
                InProcessHost().play(request, played.add)
        return

    with libraries_undisturbed():
        if isinstance(agent, type):
            seed_libraries(stream_seed(played.seed))  # Its __init__ may draw too.
            agent = agent()
        controller = new_controller(*describe_instance(agent), limit)
        played.add(controller)
        driver = Driver(agent, played.seed)
        for turn in play_turns(
            driver, played.state_at(0), controller.budget, rules, explain=explain
        ):
            played.add(turn)
