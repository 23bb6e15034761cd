"""The lessons' addresses on the server. The runs themselves go over the debugger's socket."""

import asyncio
from dataclasses import asdict

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from tickscope.app.lessons.handout import handout_html
from tickscope.app.lessons.lesson import Lesson
from tickscope.app.lessons.reading import reading_of
from tickscope.app.lessons.rehearsal import rehearse
from tickscope.app.lessons.script import script_json
from tickscope.app.services import Services
from tickscope.arena.evidence.plain import Json
from tickscope.engine import InputError


def lessons_router(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/lessons")
    library, roster = services.lessons, services.roster
    handouts: dict[str, tuple[Lesson, str]] = {}  # A whole class may ask for the same one.
    one_at_a_time = asyncio.Lock()

    @router.get("")
    def listings() -> list[Json]:
        return library.listings(roster)

    @router.get("/{lesson_id}")
    def script(lesson_id: str) -> Json:
        return script_json(library.find(lesson_id, roster))

    @router.get("/{lesson_id}/reading")
    async def reading(lesson_id: str, step: int, variant: int, run: str) -> Json | None:
        """What a run makes of a step. None if the run is not at the step's place just now."""
        lesson = library.find(lesson_id, roster)
        if not (0 <= step < len(lesson.variants) and 0 <= variant < len(lesson.variants[step])):
            raise InputError("The lesson has changed. Reload the page.")
        chosen, shown = lesson.variants[step][variant], services.runs.find(run)
        if shown is None or not chosen.cue.is_shown(shown):
            return None
        return asdict(reading_of(lesson.file.steps[step], chosen, shown))

    @router.get("/{lesson_id}/page")
    async def page(lesson_id: str) -> Response:
        lesson = library.find(lesson_id, roster)
        async with one_at_a_time:
            if lesson_id not in handouts or handouts[lesson_id][0] is not lesson:
                html = await asyncio.to_thread(
                    lambda: handout_html(lesson, rehearse(lesson, roster))
                )
                handouts[lesson_id] = lesson, html
        return HTMLResponse(handouts[lesson_id][1], headers={"content-disposition": "attachment"})

    return router
