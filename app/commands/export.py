import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from tickscope.app.commands.options import (
    AgentFiles,
    GameFolders,
    MaxTicks,
    PlayedGame,
    PlayedLevel,
)

Kind = Literal["page", "gif", "picture"]

_KINDS: dict[str, Kind] = {
    ".html": "page",
    ".htm": "page",
    ".gif": "gif",
    ".png": "picture",
    ".svg": "picture",
}


def export(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A recording, a GVGAI action file or a lesson.")
    ],
    out: Annotated[
        Path,
        typer.Option(
            "--out", "-o", metavar="FILE", help="The file to write: .html, .gif, .png or .svg."
        ),
    ],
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
    tick: Annotated[
        int | None,
        typer.Option("--tick", metavar="TICK", min=0, help="The picture's. By default the last."),
    ] = None,
    show: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LAYER",
            help="One more layer in the picture: heat, plan, search, route, grid, pictures, "
            "or the title of the agent's own.",
        ),
    ] = None,
    hide: Annotated[
        list[str] | None, typer.Option(metavar="LAYER", help="A layer to leave out of the picture.")
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(metavar="0|1", min=0, help="In a game for two, whose search is in view."),
    ] = None,
    game: PlayedGame = None,
    level: PlayedLevel = None,
    max_ticks: MaxTicks = None,
    games: GameFolders = None,
) -> None:
    """Write a saved game as a page that works offline, a GIF, or a picture of its board."""
    from tickscope.app.export import saved_game
    from tickscope.app.lessons.library import bundled_lesson
    from tickscope.app.terminal.saved_runs import open_with_agents
    from tickscope.arena.files import check_writable, write_whole
    from tickscope.engine import InputError

    kind = _kind_of(out)
    is_lesson = file.suffix == ".toml" or bundled_lesson(file)
    layers = dict.fromkeys(show or [], True) | dict.fromkeys(hide or [], False)
    if kind == "picture" and is_lesson:
        raise InputError("A picture is of a saved game, not of a lesson.")
    if kind == "picture" and (first or last is not None or bookmark):
        raise InputError("A picture is of one tick. Choose it with --tick.")
    if kind != "picture" and (tick is not None or layers):
        raise InputError("--tick, --show and --hide are for a picture: a .png or an .svg.")
    if last is not None and kind != "gif":
        raise InputError("--last is for a GIF. A page holds the whole game.")
    if review and (kind != "page" or is_lesson):
        raise InputError(
            "--review is for the page of a saved game, not for a GIF, a picture or a lesson."
        )
    if seat is not None and is_lesson:
        raise InputError("--seat is for a saved game. A lesson chooses its own.")
    check_writable(out, [file])
    _refuse_to_replace_others(out, kind)
    if is_lesson:
        from tickscope.app.terminal.lessons import export_lesson

        export_lesson(file, out, agent or [])
        return
    run, roster = open_with_agents(file, agent or [], games or [], game, level, max_ticks)
    run.view_from(run.seat if seat is None else seat)
    if kind == "gif":
        content = saved_game.gif(run, roster, first, last, speed)
    elif kind == "picture":
        content = saved_game.picture(run, roster, tick, out.suffix.lower(), layers)
    else:
        content = saved_game.page(run, roster, first, bookmark or [], with_review=review)
    write_whole(out, content)
    print(f"Wrote {out}: {max(len(content) / 1e6, 0.1):.1f} MB.", file=sys.stderr)


def _kind_of(out: Path) -> Kind:
    from tickscope.engine import InputError

    if out.suffix.lower() not in _KINDS:
        raise InputError(
            f"{out} should end in .html for a page, in .gif for a GIF, "
            "or in .png or .svg for a picture of the board."
        )
    return _KINDS[out.suffix.lower()]


def _refuse_to_replace_others(out: Path, kind: Kind) -> None:
    from tickscope.app.export.board_picture import is_our_picture
    from tickscope.app.export.gif import is_our_gif
    from tickscope.app.export.page import HEAD_BYTES, is_exported_page
    from tickscope.arena.files import refuse_to_replace

    if kind == "gif":
        refuse_to_replace(out, "a GIF that tickscope made", is_our_gif)
    elif kind == "picture":
        refuse_to_replace(out, "a picture that tickscope exported", is_our_picture)
    else:
        refuse_to_replace(out, "a page that tickscope exported", is_exported_page, HEAD_BYTES)
