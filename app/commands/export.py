import sys
from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import (
    AgentFiles,
    GameFolders,
    MaxTicks,
    PlayedGame,
    PlayedLevel,
)


def export(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A recording, a GVGAI action file or a lesson.")
    ],
    out: Annotated[Path, typer.Option(metavar="PAGE.html|RUN.gif", help="The file to write.")],
    agent: AgentFiles = None,
    bookmark: Annotated[
        list[int] | None,
        typer.Option(metavar="TICK", min=0, help="One more decision to step through in the page."),
    ] = None,
    first: Annotated[
        int, typer.Option(metavar="TICK", min=0, help="Where the page opens, or the GIF begins.")
    ] = 0,
    last: Annotated[
        int | None, typer.Option(metavar="TICK", min=0, help="Where the GIF ends.")
    ] = None,
    speed: Annotated[
        float, typer.Option(metavar="N", min=0.1, max=50, help="The GIF's pictures a second.")
    ] = 5,
    review: Annotated[
        bool, typer.Option("--review", help="Review the game, and put that in the page.")
    ] = False,
    game: PlayedGame = None,
    level: PlayedLevel = None,
    max_ticks: MaxTicks = None,
    games: GameFolders = None,
) -> None:
    """Write a saved game as one page that works offline, or as an animated GIF."""
    from tickscope.app.export import saved_game
    from tickscope.app.export.gif import is_our_gif
    from tickscope.app.export.page import HEAD_BYTES, is_exported_page
    from tickscope.app.lessons.library import bundled_lesson
    from tickscope.app.terminal.saved_runs import open_with_agents
    from tickscope.arena.files import check_writable, refuse_to_replace, write_whole
    from tickscope.engine import InputError

    is_gif = out.suffix.lower() == ".gif"
    if not is_gif and out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out} should end in .html for a page, or in .gif for a GIF.")
    if last is not None and not is_gif:
        raise InputError("--last is for a GIF. A page holds the whole game.")
    is_lesson = file.suffix == ".toml" or bundled_lesson(file)
    if review and (is_gif or is_lesson):
        raise InputError("--review is for the page of a saved game, not for a GIF or a lesson.")
    check_writable(out, [file])
    if is_gif:
        refuse_to_replace(out, "a GIF that tickscope made", is_our_gif)
    else:
        refuse_to_replace(out, "a page that tickscope exported", is_exported_page, HEAD_BYTES)
    if is_lesson:
        from tickscope.app.terminal.lessons import export_lesson

        export_lesson(file, out, agent or [])
        return
    run, roster = open_with_agents(file, agent or [], games or [], game, level, max_ticks)
    if is_gif:
        content = saved_game.gif(run, roster, first, last, speed)
    else:
        content = saved_game.page(run, roster, first, bookmark or [], with_review=review)
    write_whole(out, content)
    print(f"Wrote {out}: {len(content) / 1e6:.1f} MB.", file=sys.stderr)
