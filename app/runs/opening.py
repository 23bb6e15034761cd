"""Making a new run: from a set-up, from a file, or from a game of an experiment."""

from pathlib import PurePath

from tickscope.app import messages
from tickscope.app.library import Library
from tickscope.app.roster import Roster, missing_agent
from tickscope.app.runs.reloading import is_outdated
from tickscope.app.runs.run import Cursor, Run
from tickscope.app.runs.steering import player_for
from tickscope.arena.action_files import game_and_level_in
from tickscope.arena.opening import open_run
from tickscope.arena.recording import Recording
from tickscope.engine import Game


def run_from_setup(command: messages.Open, library: Library, roster: Roster) -> Run:
    entry, number = None, None
    if isinstance(command.game, messages.Draft):
        game = Game.from_text(command.game.rules, command.game.level, name=command.game.name)
    else:
        entry = library.find(command.game)
        game = entry.load()
        number = min(game.levels, default=0) if command.level is None else command.level
    first = roster.first_choice
    choice = command.player or messages.AgentChoice(
        agent=first.name, parameters=dict(first.parameters)
    )
    recording = Recording(
        game, game.level(number or 0).source, command.seed, player_for(choice, roster, 0)
    )
    return Run(recording, entry, number, goal=command.tick or None)


def run_from_file(
    content: bytes, name: str, library: Library, roster: Roster, shown: Run | None
) -> Run:
    """An action file that is not named after a level is taken to be of the one that is `shown`."""
    game = level = None
    if shown and game_and_level_in(name) is None:
        game, level = shown.recording.game, shown.recording.level
    recording, remark = open_run(content, name, library.catalogue, game, level)
    run = run_from_recording(recording, library, roster)
    run.remarks += [remark] if remark else []
    return run


def run_from_recording(
    recording: Recording, library: Library, roster: Roster, tick: int = 0
) -> Run:
    entry = library.entry_like(recording.game)
    named = game_and_level_in(PurePath(recording.level.name).name)
    number = named[1] if named and entry else None
    if entry and number is not None:
        game = entry.load()
        if number not in game.levels or game.level_source(number).text != recording.level.text:
            number = None

    remarks = []
    for player in recording.players:
        if roster.version_of(player) is None:
            remarks.append(
                f"The game and its recorded decisions are all here. {missing_agent(player)}"
            )
        elif is_outdated(player, roster):
            remarks.append(
                f"The agent {player.agent} has changed since this was recorded. "
                "Its searches are shown wherever it still decides the same."
            )
    return Run(recording, entry, number, list(dict.fromkeys(remarks)), cursor=Cursor(tick))
