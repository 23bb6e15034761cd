from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import AgentFiles, GameFolders, MaxTicks


def serve(
    games: GameFolders = None,
    agent: AgentFiles = None,
    opponent: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC", help="Open a game for two, against this agent or file, or: person."
        ),
    ] = None,
    max_ticks: MaxTicks = None,
    lessons: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Also offer the lessons in this folder."),
    ] = None,
    results: Annotated[
        Path, typer.Option(metavar="DIR", help="Where experiments' results are.")
    ] = Path("results"),
    host: Annotated[
        str,
        typer.Option(metavar="H", help="0.0.0.0 lets a class in, with the link that it prints."),
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default 8057, or the next free one."),
    ] = None,
    renew_links: Annotated[
        bool,
        typer.Option("--renew-links", help="Give the class new links. The old ones stop working."),
    ] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open the debugger. This is the default command."""
    from tickscope.app.launch import launch

    launch(
        games or [],
        agent or [],
        results,
        host,
        port,
        open_browser=not no_browser,
        lesson_folders=lessons or [],
        renew_links=renew_links,
        max_ticks=max_ticks,
        opponent=opponent,
    )
