import sys
from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import AgentFiles, GameFolders


def export(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A recording, or a GVGAI action file.")
    ],
    out: Annotated[Path, typer.Option(metavar="PAGE.html", help="The file to write.")],
    agent: AgentFiles = None,
    games: GameFolders = None,
) -> None:
    """Write a saved game as one page that works offline."""
    from tickscope.app.export.page import page_html
    from tickscope.app.export.tape import record_tape
    from tickscope.app.library import Library
    from tickscope.app.roster import Roster
    from tickscope.app.runs.opening import run_from_file
    from tickscope.arena.files import check_writable, write_whole
    from tickscope.arena.recording_file import read_upload

    check_writable(out, [file])
    roster = Roster.of(agent or [])
    run = run_from_file(read_upload(file), str(file), Library(games or []), roster, None)
    tape = record_tape(run, roster)
    for remark in tape.remarks:
        print(remark, file=sys.stderr)
    write_whole(out, page_html({"run": tape.json}, title=run.recording.game.name).encode())
