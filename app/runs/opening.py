"""Opening a run: from a set-up, a file, a game of an experiment or the database."""

import pickle
from dataclasses import replace
from pathlib import PurePath

from tickscope.app.library import GameLibrary
from tickscope.app.protocol import commands
from tickscope.app.roster import Roster, missing_agent
from tickscope.app.runs.command_handler import NO_AGENT, player_for
from tickscope.app.runs.document import RunDocument, new_run_id
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import AgentFailure, RunRuntime
from tickscope.app.runs.view import Cursor, RunView
from tickscope.arena.action_files import game_and_level_in
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import Failure
from tickscope.arena.history import Branch
from tickscope.arena.moves import Controller
from tickscope.arena.recording import Recording
from tickscope.arena.saved_games import open_saved_game
from tickscope.engine import Game, InputError, LevelChoice
from tickscope.engine.catalogue import GameEntry


def run_from_setup(command: commands.Open, library: GameLibrary, roster: Roster) -> Run:
    assert command.game is not None
    entry, number = None, None
    if isinstance(command.game, commands.InlineGame):
        game = Game.from_text(command.game.rules, command.game.level, name=command.game.name)
    else:
        entry = library.find(command.game)
        game = entry.load()
        number = min(game.levels, default=0) if command.level is None else command.level
    if not command.keeps_max_ticks:
        game = game.with_max_ticks(library.max_ticks)
    recording = Recording(game, game.level(number or 0).source, command.seed)
    recording.sit_at(command.seat if game.players > 1 else 0)
    recording.branch.controllers = _first_players(command, recording, roster)
    document = RunDocument(recording, entry.id if entry else None, number)
    return Run(document, runtime=RunRuntime(entry, target_tick=command.tick or None))


def _first_players(
    command: commands.Open, recording: Recording, roster: Roster
) -> list[Controller | None]:
    """By seat. A game for one player goes to the first of those named who is not a person."""
    given = [command.controller, *command.others, None]
    choices = [
        choice or commands.AgentChoice(default.name, dict(default.parameters))
        for choice, default in zip(
            given, (roster.first_choice, roster.first_opponent), strict=False
        )
    ]
    agents = [each for each in choices if each.agent != commands.PERSON]
    if not agents:
        raise InputError(NO_AGENT)
    own, *others = choices if recording.game.players > 1 else agents[:1]
    others.insert(recording.seat, own)
    return [player_for(choice, roster, 0, seat) for seat, choice in enumerate(others)]


def run_from_file(
    content: bytes,
    name: str,
    library: GameLibrary,
    roster: Roster,
    shown: Run | None = None,
    *,
    game: Game | None = None,
    level: LevelChoice | None = None,
) -> Run:
    """An action file that is not named after a level is taken to be of the one that is `shown`."""
    if shown and game_and_level_in(name) is None:
        game, level = shown.recording.game, shown.recording.level
    recording, remark = open_saved_game(
        content, name, library.catalogue, game, level, library.max_ticks
    )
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
    for controller in recording.controllers:
        info = roster.agent_of(controller) if controller.file else None
        if info and info.spec.file == controller.file:  # The page knows it by its id here.
            controller.agent = info.id
    runtime = RunRuntime(entry, agent_remarks=_remarks_on_agents(recording, roster))
    runtime.failures = _recorded_failures(recording, roster)
    return Run(document, RunView(Cursor(tick)), runtime)


def carry_privacy(shown: Run | None, run: Run) -> None:
    """A hidden level stays hidden with another seed or other moves. The library's are open to all."""
    if shown and shown.document.is_private and run.document.level_number is None:
        run.document.is_private = shown.recording.level.text == run.recording.level.text


def resume(run: Run, library: GameLibrary, roster: Roster) -> None:
    """Find a kept run's game and agents among those that this server has."""
    document, runtime = run.document, run.runtime
    runtime.agent_remarks = _remarks_on_agents(run.recording, roster)
    runtime.failures = _recorded_failures(run.recording, roster)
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


def drop_outdated_remarks(run: Run, roster: Roster) -> None:
    """A missing agent may have been added, or an edit undone."""
    if run.runtime.agent_remarks:
        still_true = _remarks_on_agents(run.recording, roster)
        run.runtime.agent_remarks = [
            each for each in run.runtime.agent_remarks if each in still_true
        ]


def copy_of(run: Run, roster: Roster) -> Run:
    """Someone else's run, to move about in and change without disturbing them."""
    document: RunDocument = pickle.loads(pickle.dumps(run.document))  # Quicker than `deepcopy`.
    document.id = new_run_id()
    document.remarks.append("This is your own copy of someone else's run.")
    runtime = RunRuntime(run.runtime.entry, run.runtime.differs_from_files)
    runtime.failures = _recorded_failures(document.recording, roster)
    return Run(document, RunView(Cursor(run.tick)), runtime)


def return_to(run: Run, branch_number: int | None, tick: int, step: int | None = None) -> None:
    """Go to a place that has been played. Playing up to it would pass another game off as this one."""
    branches = run.recording.branches
    number = branches.index(run.branch) if branch_number is None else branch_number
    if number >= len(branches):
        run.runtime.passing_remarks.append(f"This run, as it is stored, has no branch {number}.")
        return
    if (branches[number], tick) == (run.branch, run.view.cursor.tick):
        _go_inside(run, step)
        return
    run.stop()
    run.switch_to(branches[number])
    reach = max(len(branch.moves) for branch in run.branches_in_view)
    if tick > reach:
        run.runtime.passing_remarks.append(
            f"This run, as it is stored, does not reach tick {tick}."
        )
        tick = reach - (not run.recording.has_ended(run.branch))
    run.go_to(max(0, tick))
    _go_inside(run, step)


def _go_inside(run: Run, step: int | None) -> None:
    """It may be inside that decision already, and at a phase of that step."""
    cursor = run.view.cursor
    if step is not None and run.decision and not (cursor.moment and cursor.moment.step == step):
        run.view.cursor = replace(cursor, moment=Moment(step, None))


def _is_as_in_files(recording: Recording, entry: GameEntry, level: int | None) -> bool:
    try:
        game = entry.load()
        is_same_level = level is not None and game.level_source(level).text == recording.level.text
    except (InputError, OSError):
        return False
    return is_same_level and game.source.text == recording.game.source.text


def _recorded_failures(recording: Recording, roster: Roster) -> dict[Branch, AgentFailure]:
    """A forfeit stops its branch. An agent that crashed and is here is asked again, for a traceback."""
    failures = {}
    for branch in recording.branches:
        if forfeits := recording.standing_forfeits(branch):
            first, *others = forfeits
            if others or first.kind != "crashed" or roster.agent_of(first.controller) is None:
                message = " ".join(
                    [f"It {first.account}", *map(recording.describe_forfeit, others)]
                )
                failures[branch] = AgentFailure(Failure(message), first.controller, first.tick)
    return failures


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
