"""Exports for the File menu. They are made in threads, a few at a time, so that no run waits."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from fastapi import Request

from tickscope.app.export.page import page_html
from tickscope.app.export.run_export import export_run, snapshot
from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.app.uploads import read_body
from tickscope.engine import InputError

_AT_ONCE = 2
_MAX_PICTURE_BYTES = 64_000_000

_Made = TypeVar("_Made")


class Exports:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._turns = asyncio.Semaphore(_AT_ONCE)

    async def page(self, run: Run, request: Request) -> str:
        still = snapshot(run)
        abandoned = threading.Event()

        def check_wanted(_: int) -> None:
            if abandoned.is_set():
                raise InputError("The export was abandoned.")

        def write() -> str:
            offline, _ = export_run(still, self._roster, on_tick=check_wanted)
            return page_html(offline, title=still.recording.game.name)

        listening = asyncio.create_task(_until_gone(request))
        listening.add_done_callback(lambda _: abandoned.set())
        try:
            return await self._in_turn(write)
        finally:
            listening.cancel()

    async def gif(self, request: Request, ticks_a_second: float) -> bytes:
        """The request holds the pictures that the page has taken of itself, one a line."""
        from tickscope.app.export.gif import gif_of

        pictures = await read_body(request, _MAX_PICTURE_BYTES, "The film for this GIF")
        return await self._in_turn(lambda: gif_of(pictures.splitlines(), ticks_a_second))

    async def _in_turn(self, work: Callable[[], _Made]) -> _Made:
        async with self._turns:
            return await asyncio.to_thread(work)


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
