from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import (
    AgentFiles,
    AsJson,
    ExaminedSeat,
    GameFolders,
    MaxTicks,
    PlayedGame,
    PlayedLevel,
)


def inspect(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording or an action file.")],
    tick: Annotated[
        str, typer.Option(metavar="N|prepare", help="A tick, or the agent's preparation.")
    ],
    step: Annotated[
        int | None,
        typer.Option(metavar="K", min=0, help="Stop after this many steps of the search."),
    ] = None,
    agent: AgentFiles = None,
    seat: ExaminedSeat = None,
    as_json: AsJson = False,
    game: PlayedGame = None,
    level: PlayedLevel = None,
    max_ticks: MaxTicks = None,
    games: GameFolders = None,
) -> None:
    """Print the tree, open list or population of one decision."""
    from tickscope.app.terminal.inspecting import evidence_at, print_views
    from tickscope.app.terminal.saved_runs import open_with_agents, take_seat

    run, roster = open_with_agents(file, agent or [], games or [], game, level, max_ticks)
    take_seat(run.recording, seat)
    print_views(evidence_at(run, roster, tick, step), as_json=as_json)
