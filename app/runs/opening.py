"""Opening a run: from a set-up, a file, a game of an experiment or the database."""

from pathlib import PurePath

from tickscope.app.library import GameLibrary
from tickscope.app.protocol import commands
from tickscope.app.roster import Roster, missing_agent
from tickscope.app.runs.command_handler import controller_for
from tickscope.app.runs.document import RunDocument
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import RunRuntime
from tickscope.app.runs.view import Cursor, RunView
from tickscope.arena.action_files import game_and_level_in
from tickscope.arena.opening import open_run
from tickscope.arena.recording import Recording
from tickscope.engine import Game, InputError
from tickscope.engine.catalogue import Entry


def run_from_setup(command: commands.Open, library: GameLibrary, roster: Roster) -> Run:
    entry, number = None, None
    if isinstance(command.game, commands.InlineGame):
        game = Game.from_text(command.game.rules, command.game.level, name=command.game.name)
    else:
        entry = library.find(command.game)
        game = entry.load()
        number = min(game.levels, default=0) if command.level is None else command.level
    first = roster.first_choice
    choice = command.controller or commands.AgentChoice(
        agent=first.name, parameters=dict(first.parameters)
    )
    recording = Recording(
        game, game.level(number or 0).source, command.seed, controller_for(choice, roster, 0)
    )
    document = RunDocument(recording, entry.id if entry else None, number)
    return Run(document, runtime=RunRuntime(entry, goal=command.tick or None))


def run_from_file(
    content: bytes, name: str, library: GameLibrary, roster: Roster, shown: Run | None
) -> Run:
    """An action file that is not named after a level is taken to be of the one that is `shown`."""
    game = level = None
    if shown and game_and_level_in(name) is None:
        game, level = shown.recording.game, shown.recording.level
    recording, remark = open_run(content, name, library.catalogue, game, level)
    run = run_from_recording(recording, library, roster)
    run.document.remarks += [remark] if remark else []
    return run


def run_from_recording(
    recording: Recording, library: GameLibrary, roster: Roster, tick: int = 0
) -> Run:
    entry = library.entry_like(recording.game)
    named = game_and_level_in(PurePath(recording.level.name).name)
    number = named[1] if named and entry else None
    if entry and not _is_as_in_files(recording, entry, number):
        number = None
    document = RunDocument(recording, entry.id if entry else None, number)
    runtime = RunRuntime(entry, remarks=_remarks_on_agents(recording, roster))
    return Run(document, RunView(Cursor(tick)), runtime)


def resume(run: Run, library: GameLibrary, roster: Roster) -> None:
    """Find a kept run's game and agents among those that this server has."""
    document, runtime = run.document, run.runtime
    runtime.remarks += _remarks_on_agents(run.recording, roster)
    entries = (entry for entry in library.catalogue.entries if entry.id == document.game_id)
    runtime.entry = next(entries, None)
    if runtime.entry and document.level_number is not None:
        is_same = _is_as_in_files(run.recording, runtime.entry, document.level_number)
        runtime.differs_from_files = not is_same
    if runtime.differs_from_files:
        runtime.remarks.append(
            f"The files of {run.recording.game.name} have changed. "
            "This run keeps the version that it began with."
        )


def _is_as_in_files(recording: Recording, entry: Entry, level: int | None) -> bool:
    try:
        game = entry.load()
        is_same_level = level is not None and game.level_source(level).text == recording.level.text
    except (InputError, OSError):
        return False
    return is_same_level and game.source.text == recording.game.source.text


def _remarks_on_agents(recording: Recording, roster: Roster) -> list[str]:
    remarks = []
    for controller in recording.controllers:
        if roster.agent_of(controller) is None:
            remarks.append(
                f"The game and its recorded decisions are all here. {missing_agent(controller)}"
            )
        elif roster.has_changed(controller):
            remarks.append(
                f"The agent {controller.agent} has changed since this was recorded. "
                "Its searches are shown wherever it still decides the same."
            )
    return list(dict.fromkeys(remarks))
