"""The lessons' addresses on the server. The runs themselves go over the debugger's socket."""

import asyncio

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from tickscope.app.lessons.handout import handout_html
from tickscope.app.lessons.lesson import Lesson
from tickscope.app.lessons.playthrough import play_through
from tickscope.app.lessons.reading import reading_of
from tickscope.app.lessons.script import show_script
from tickscope.app.protocol.messages import Frame
from tickscope.app.protocol.wire import read_model, reply
from tickscope.app.services import Services
from tickscope.engine import InputError


def lessons_router(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/lessons")
    library, roster = services.lessons, services.roster
    handouts: dict[str, tuple[Lesson, str]] = {}  # A whole class may ask for the same one.
    one_at_a_time = asyncio.Lock()

    @router.get("")
    def listings() -> Response:
        return reply(library.listings(roster))

    @router.get("/{lesson_id}")
    def script(lesson_id: str) -> Response:
        return reply(show_script(library.find(lesson_id, roster)))

    @router.post("/{lesson_id}/reading")
    async def reading(request: Request, lesson_id: str, step: int, variant: int) -> Response:
        """The page sends the frame that it shows, so the words are always about that."""
        lesson, frame = library.find(lesson_id, roster), await read_model(request, Frame)
        if not (0 <= step < len(lesson.variants) and 0 <= variant < len(lesson.variants[step])):
            raise InputError("The lesson has changed. Reload the page.")
        return reply(reading_of(lesson.file.steps[step], lesson.variants[step][variant], frame))

    @router.get("/{lesson_id}/page")
    async def page(lesson_id: str) -> Response:
        lesson = library.find(lesson_id, roster)
        async with one_at_a_time:
            if lesson_id not in handouts or handouts[lesson_id][0] is not lesson:
                html = await asyncio.to_thread(
                    lambda: handout_html(lesson, play_through(lesson, roster), roster)
                )
                handouts[lesson_id] = lesson, html
        return HTMLResponse(handouts[lesson_id][1], headers={"content-disposition": "attachment"})

    return router
