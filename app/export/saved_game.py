"""Turning a recording or an action file into a page, a GIF or a picture, for `tickscope export`."""

import sys
from dataclasses import replace

from rich.console import Console
from rich.progress import Progress

from tickscope.app.export.board_picture import LAYERS_OF_THE_GAME, board_picture
from tickscope.app.export.camera import check_camera, film
from tickscope.app.export.gif import gif_of
from tickscope.app.export.offline_run import last_tick
from tickscope.app.export.page import page_html
from tickscope.app.export.run_export import export_run, export_tick
from tickscope.app.protocol.offline import OfflineRun
from tickscope.app.roster import Roster
from tickscope.app.runs.reviewing import blank_review
from tickscope.app.runs.run import Run
from tickscope.app.terminal.absent_agents import print_absent_agents
from tickscope.app.terminal.reviewing import review_with_progress
from tickscope.arena.history import Bookmark
from tickscope.engine import InputError


def page(
    run: Run, roster: Roster, first: int, bookmarks: list[int], *, with_review: bool = False
) -> bytes:
    _check_ticks(run, first, *bookmarks)
    if with_review:
        blank = blank_review(run, roster)
        run.recording.keep_review(replace(blank, review=review_with_progress(run, roster)))
    bookmarked = {each.tick for each in run.recording.bookmarks if each.branch is run.branch}
    run.recording.bookmarks += [
        Bookmark(run.branch, tick, "") for tick in set(bookmarks) - bookmarked
    ]
    run.go_to(first)
    return page_html(_export(run, roster), title=run.recording.game.name).encode()


def gif(run: Run, roster: Roster, first: int, last: int | None, speed: float) -> bytes:
    last = last_tick(run) if last is None else last
    _check_ticks(run, first, last)
    if last < first:
        raise InputError(f"The last tick, {last}, comes before the first, {first}.")
    check_camera()
    run.recording.bookmarks.clear()  # Nobody steps through a GIF.
    return gif_of(film(_export(run, roster), first, last), speed)


def picture(
    run: Run, roster: Roster, tick: int | None, suffix: str, layers: dict[str, bool]
) -> bytes:
    tick = last_tick(run) if tick is None else tick
    _check_ticks(run, tick)
    check_camera()
    run.go_to(tick)
    offline, remarks = export_tick(run, roster)
    if remarks:  # The decision at that tick could not be made again.
        _print_remarks(run, roster, remarks)
        asked = [name for name, is_shown in layers.items() if is_shown]
        if lacking := [name for name in asked if name not in LAYERS_OF_THE_GAME]:
            raise InputError(f"The layer {lacking[0]!r} cannot be drawn without the search.")
    return board_picture(offline, suffix, layers)


def _check_ticks(run: Run, *ticks: int) -> None:
    end = last_tick(run)
    if max(ticks) > end:
        raise InputError(f"The recording has ticks 0 to {end}, not {max(ticks)}.")


def _export(run: Run, roster: Roster) -> OfflineRun:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Deciding again", total=run.recording.ticks)
        offline, remarks = export_run(
            run, roster, on_tick=lambda tick: progress.update(task, completed=tick)
        )
    _print_remarks(run, roster, remarks)
    return offline


def _print_remarks(run: Run, roster: Roster, remarks: list[str]) -> None:
    for remark in remarks:
        print(remark, file=sys.stderr)
    print_absent_agents(run.recording, roster)
