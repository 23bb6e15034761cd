"""The run that a page starts with, when its address names none."""

from contextlib import suppress

from msgspec.structs import replace

from tickscope.app.protocol import commands
from tickscope.app.protocol.listings import RunListing
from tickscope.app.runs.opening import run_from_setup
from tickscope.app.runs.run import Run
from tickscope.app.services import Services
from tickscope.app.storage.database import StorageError
from tickscope.engine import InputError
from tickscope.engine.catalogue import GameEntry

DEFAULT_GAME = "crypt"
_RUNS_READ = 200


def first_run(command: commands.Open, services: Services, user: str) -> Run:
    """Of the user's own game that was last played or saved, since a course's folder has many."""
    library, roster = services.library, services.roster
    library.refresh()
    games = [each for each in library.own_games() if not roster.opponent or _is_for_two(each)]
    played = _latest_runs(services, user) if games else {}

    def last_used(entry: GameEntry) -> float:
        saved = entry.path.stat().st_mtime
        return max(saved, played[entry.name].used) if entry.name in played else saved

    faults = []
    for entry in sorted(games, key=last_used, reverse=True):
        try:
            level = played[entry.name].summary.level if entry.name in played else None
            level = level if level in entry.load().levels else None
            return run_from_setup(replace(command, game=entry.id, level=level), library, roster)
        except InputError as error:
            faults.append(f"Your game {entry.name} cannot be opened. {error}")
    for_two = (each.id for each in library.catalogue.entries if _is_for_two(each))
    game = next(for_two, DEFAULT_GAME) if roster.opponent else DEFAULT_GAME
    run = run_from_setup(replace(command, game=game), library, roster)
    run.runtime.passing_remarks += faults[:1]
    return run


def _is_for_two(entry: GameEntry) -> bool:
    try:
        return entry.load().players > 1
    except InputError:
        return False


def _latest_runs(services: Services, user: str) -> dict[str, RunListing]:
    """By the name of their game."""
    runs: list[RunListing] = []
    with suppress(StorageError):  # The first save says so.
        runs, _ = services.runs.kept.listed(user, "", _RUNS_READ)
    own = (run for run in runs if not run.guest)
    return {run.summary.game: run for run in sorted(own, key=lambda run: run.used)}
