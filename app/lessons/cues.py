"""A scene as the debugger's own commands: some to set the run up, and some to find a place in it."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

import msgspec

from tickscope.app.lessons.format import LessonAgent, LessonScene
from tickscope.app.protocol import commands
from tickscope.app.roster import Roster
from tickscope.app.runs.command_handler import controller_for
from tickscope.arena.evidence.watchers import Moment
from tickscope.engine import Action, Game, InputError
from tickscope.engine.errors import quote, unknown
from tickscope.engine.limits import MAX_ACTIONS

_MOVES = dict(zip(".ULDR*", Action, strict=True))


@dataclass(frozen=True)
class Cue:
    opening: commands.Open
    setup: tuple[commands.Force | commands.Compare, ...]
    tick: int  # The game may end before it.
    preparing: bool
    moment: Moment | None

    @property
    def run_key(self) -> str:
        """The same for all the cues that are places in one run."""
        return sha256(msgspec.json.encode([self.opening, *self.setup])).hexdigest()[:16]


def cue_for(scene: LessonScene, games: dict[str, commands.InlineGame], roster: Roster) -> Cue:
    if scene.game not in games:
        raise InputError(unknown("game", scene.game, games))
    for agent in filter(None, (scene, scene.rival, scene.opponent)):
        controller_for(agent.choice, roster, 0)  # Raises for an unknown agent, parameter or budget.

    setup: list[commands.Force | commands.Compare] = []
    if scene.moves:
        setup.append(commands.Force(tuple(_MOVES[letter] for letter in scene.moves)))
    if scene.rival:
        setup.append(commands.Compare(scene.rival.choice))
    tick = len(scene.moves) if scene.tick is None else scene.tick
    return Cue(
        _opening(scene, games[scene.game]),
        tuple(setup),
        MAX_ACTIONS if tick == "end" else tick,
        scene.preparing,
        _moment(scene, roster),
    )


@lru_cache(maxsize=64)  # A lesson has hundreds of cues, and few games.
def _players_in(rules: str, level: str) -> int:
    return Game.from_text(rules, level).players


def _opening(scene: LessonScene, game: commands.InlineGame) -> commands.Open:
    is_for_two = _players_in(game.rules, game.level) > 1
    if not is_for_two and (scene.opponent or scene.seat):
        raise InputError(f"{quote(scene.game)} is a game for one, with no opponent and no seat 1.")
    if is_for_two and scene.moves and scene.rival:  # The rival would fork before the replies.
        raise InputError("in a game for two, a scene cannot have both `moves` and a `rival`.")
    opponent = scene.opponent or LessonAgent(agent="random")
    return commands.Open(
        game,
        seed=scene.seed,
        controller=scene.choice,
        keeps_max_ticks=True,
        seat=scene.seat,
        others=[opponent.choice] if is_for_two else [],
    )


def _moment(scene: LessonScene, roster: Roster) -> Moment | None:
    if scene.iteration is None:
        if scene.phase or scene.preparing:
            raise InputError("a scene with a phase, or one that is preparing, needs an iteration.")
        return None
    if scene.tick == "end":
        raise InputError("at the end of a game there is no iteration to show.")
    phases = list(roster.find(scene.agent).pseudocode)
    if scene.phase and scene.phase not in phases:
        raise InputError(unknown("phase", scene.phase, phases))
    return Moment(scene.iteration, phases.index(scene.phase) if scene.phase else None)
