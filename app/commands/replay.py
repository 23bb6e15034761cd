import sys
from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import (
    AgentFiles,
    AsJson,
    GameFolders,
    MaxTicks,
    PlayedGame,
    PlayedLevel,
    level_choice,
)

_IDES_PORT = 5005  # What IntelliJ suggests.


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A recording, or a GVGAI action file.")
    ],
    as_json: AsJson = False,
    tick: Annotated[
        int | None, typer.Option(metavar="N", help="Show the decision of this tick.")
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(metavar="0|1", help="Whose decision or result. By default as it was saved."),
    ] = None,
    pdb: Annotated[
        bool, typer.Option("--pdb", help="Make that decision again, in Python's debugger.")
    ] = False,
    iteration: Annotated[
        int | None,
        typer.Option(metavar="K", min=1, help="With --pdb: stop where iteration K begins."),
    ] = None,
    jdwp: Annotated[
        bool,
        typer.Option(
            "--jdwp", help="Make a Java agent's decision again, once an IDE has attached."
        ),
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="With --jdwp: by default 5005."),
    ] = None,
    agent: AgentFiles = None,
    game: PlayedGame = None,
    level: PlayedLevel = None,
    max_ticks: MaxTicks = None,
    games: GameFolders = None,
) -> None:
    """Replay a saved game and print its result, or debug one of its decisions."""
    from tickscope.app.roster import Roster
    from tickscope.app.terminal import debugging, printing
    from tickscope.arena.recording import read_upload
    from tickscope.arena.saved_games import open_saved_game
    from tickscope.engine import Catalogue, InputError

    if (pdb and tick is None) or (iteration and not pdb):
        raise InputError("To debug a decision, write: --tick N --pdb [--iteration K]")
    if (jdwp and (tick is None or pdb)) or (port is not None and not jdwp):
        raise InputError("To debug a Java agent's decision, write: --tick N --jdwp [--port N]")
    if agent and pdb:
        debugging.restart_if_unrepeatable()
    roster = Roster.of(agent or [])
    catalogue = Catalogue(games or [], roster.game_folders)
    recording, remark = open_saved_game(
        read_upload(file),
        str(file),
        catalogue,
        game=catalogue.load(game) if game else None,
        level=None if level is None else level_choice(level),
        max_ticks=max_ticks,
    )
    if seat is not None:
        recording.sit_at(seat)
    if remark:
        print(remark, file=sys.stderr)

    printing.exit_unless_loaded(roster)
    if pdb and tick is not None:
        debugging.debug_decision(recording, tick, iteration, roster)
        return
    if jdwp and tick is not None:
        debugging.debug_java_decision(recording, tick, _IDES_PORT if port is None else port, roster)
        return
    printing.print_changed_agents(recording, roster)
    if tick is None:
        printing.print_result(recording, as_json=as_json)
    else:
        printing.print_decision(recording, tick, as_json=as_json)
