"""A scene as the debugger's own commands: some to set the run up, and some to find a place in it."""

from dataclasses import dataclass
from hashlib import sha256

from tickscope.app import messages
from tickscope.app.lessons.format import Scene
from tickscope.app.roster import Roster
from tickscope.app.runs.command_handler import controller_for
from tickscope.app.runs.run import Run
from tickscope.app.screen.frames import is_thinking
from tickscope.arena.evidence.watchers import Moment
from tickscope.engine import Action, InputError
from tickscope.engine.faults import unknown

LAST_TICK = 2001
_MOVES = dict(zip(".ULDR*", Action, strict=True))


@dataclass(frozen=True)
class Cue:
    opening: messages.Open
    setup: tuple[messages.Force | messages.Compare, ...]
    seek: messages.Seek
    inside: messages.GoInside | None

    @property
    def run_key(self) -> str:
        """The same for all the cues that are places in one run."""
        commands = "".join(command.model_dump_json() for command in (self.opening, *self.setup))
        return sha256(commands.encode()).hexdigest()[:16]

    def has_reached_tick(self, run: Run) -> bool:
        if run.is_moving or is_thinking(run):
            return False
        has_ended = all(run.recording.has_ended(branch) for branch in run.branches_in_view)
        end = max(len(branch.moves) for branch in run.branches_in_view)
        return run.view.cursor.tick == (min(self.seek.tick, end) if has_ended else self.seek.tick)

    def is_shown(self, run: Run) -> bool:
        step, phase = (self.inside.step, self.inside.phase) if self.inside else (None, None)
        moment = None if step is None else Moment(step, phase)
        if not self.has_reached_tick(run) or run.view.cursor.moment != moment:
            return False
        return moment is None or bool(
            run.runtime.detail and run.runtime.detail.cursor == run.view.cursor
        )


def cue_for(scene: Scene, games: dict[str, messages.Draft], roster: Roster) -> Cue:
    if scene.game not in games:
        raise InputError(unknown("game", scene.game, games))
    for choice in filter(None, (scene.controller, scene.rival)):
        controller_for(choice, roster, 0)  # Raises for an unknown agent, parameter or budget.

    setup: list[messages.Force | messages.Compare] = []
    if scene.moves:
        moves = tuple(_MOVES[letter] for letter in scene.moves)
        setup.append(messages.Force(type="force", actions=moves))
    if scene.rival:
        setup.append(messages.Compare(type="compare", rival=scene.rival))
    tick = len(scene.moves) if scene.tick is None else scene.tick
    return Cue(
        messages.Open(
            type="open", game=games[scene.game], seed=scene.seed, controller=scene.controller
        ),
        tuple(setup),
        messages.Seek(
            type="seek", tick=LAST_TICK if tick == "end" else tick, preparing=scene.preparing
        ),
        _inside(scene, roster),
    )


def _inside(scene: Scene, roster: Roster) -> messages.GoInside | None:
    if scene.iteration is None:
        if scene.phase or scene.preparing:
            raise InputError("a scene with a phase, or one that is preparing, needs an iteration.")
        return None
    if scene.tick == "end":
        raise InputError("at the end of a game there is no iteration to show.")
    phases = list(roster.find(scene.agent).pseudocode)
    if scene.phase and scene.phase not in phases:
        raise InputError(unknown("phase", scene.phase, phases))
    phase = phases.index(scene.phase) if scene.phase else None
    return messages.GoInside(type="inside", step=scene.iteration, phase=phase)
