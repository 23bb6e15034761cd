"""Opening a recording or an action file with the agents that a command was given."""

import sys
from pathlib import Path

from tickscope.agents.presets import PRESETS
from tickscope.app.commands.options import level_choice
from tickscope.app.library import GameLibrary
from tickscope.app.roster import Roster
from tickscope.app.runs.opening import run_from_file
from tickscope.app.runs.run import Run
from tickscope.app.storage.corrections import KeptCorrections
from tickscope.arena.history import History
from tickscope.arena.recording import read_upload


def open_with_agents(
    file: Path,
    agents: list[str],
    games: list[Path],
    game: str | None,
    level: str | None,
    max_ticks: int | None,
) -> tuple[Run, Roster]:
    """`game`, `level` and `max_ticks` say how an action file was played."""
    content = read_upload(file)
    roster = Roster.of(agents)
    for failure in roster.problems.values():
        sys.exit(f"{failure.traceback}{failure.message}")
    library = GameLibrary(games, roster.game_folders, max_ticks)
    run = run_from_file(
        content,
        str(file),
        library,
        roster,
        game=library.catalogue.load(game) if game else None,
        level=None if level is None else level_choice(level),
    )
    if agents:
        run.runtime.corrections = KeptCorrections.of_host()
    return run, roster


def take_seat(history: History, seat: int | None) -> None:
    """By default that of the user's own agent if just one seat has one, and otherwise 0."""
    if seat is not None or history.game.players == 1:
        history.sit_at(seat or 0)
        return
    own = {each.seat for each in history.controllers if each.agent not in PRESETS}
    history.sit_at(own.pop() if len(own) == 1 else 0)
    who = f" ({history.controller.title})" if history.controller else ""
    other = f"For the other, add: --seat {1 - history.seat}"
    print(f"This is of player {history.seat}{who}. {other}", file=sys.stderr)
