"""The web application: the page, its socket, and the files that go in and out."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from importlib.resources import files
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Query, Request, WebSocket
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

from tickscope.app.access import Access, Guard
from tickscope.app.connection import Connection
from tickscope.app.editor.routes import editor_router
from tickscope.app.export.routes import Exports
from tickscope.app.lessons.routes import lessons_router
from tickscope.app.results import results_router
from tickscope.app.runs.opening import run_from_file
from tickscope.app.runs.run import Run
from tickscope.app.screen.scene import diagnostic_json
from tickscope.app.services import Services
from tickscope.arena.action_files import dump_action_file
from tickscope.arena.evidence.plain import Json
from tickscope.arena.recording_file import dump_recording
from tickscope.arena.recording_format import MAX_BYTES
from tickscope.engine import GameError, InputError
from tickscope.engine.kept_collections import GVGAI_COMMAND


def create_app(services: Services, access: Access) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        roster, runs = services.roster, services.runs
        chores = [
            asyncio.create_task(runs.tidy()),
            asyncio.create_task(roster.follow_edits(lambda edited: runs.reload(roster, edited))),
        ]
        yield
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores)

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    templates = Jinja2Templates(str(files("tickscope.templates")))
    app.add_middleware(Guard, access=access)
    app.add_exception_handler(InputError, _refusal)
    app.mount("/static", StaticFiles(directory=str(files("tickscope.static"))))
    app.include_router(_files_router(services))
    app.include_router(editor_router(services))
    app.include_router(lessons_router(services))
    app.include_router(results_router(services.results, templates))

    @app.get("/")
    async def page(request: Request) -> Response:
        guest_link = access.guest_link(request.scope["server"][1]) if access.guest_token else ""
        context = {"gvgai_command": GVGAI_COMMAND, "guest_link": guest_link}
        return templates.TemplateResponse(request, "debugger.html", context)

    @app.get("/api/games")
    def games() -> list[Json]:
        return [asdict(listing) for listing in services.library.listings()]

    @app.websocket("/socket")
    async def socket(websocket: WebSocket) -> None:
        await Connection(websocket, services).converse()

    return app


def _files_router(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/runs")
    exports = Exports(services.roster)

    def find(run_id: str) -> Run:
        if run := services.runs.find(run_id):
            return run
        raise InputError("That run is no longer on the server.")

    @router.post("")
    async def upload(request: Request, name: str, shown: str = "") -> Json:
        content = bytearray()
        async for chunk in request.stream():
            content += chunk
            if len(content) > MAX_BYTES:
                break
        run = await asyncio.to_thread(
            run_from_file,
            bytes(content),
            name[:200],
            services.library,
            services.roster,
            services.runs.find(shown),
        )
        services.runs.add(run)
        return {"run": run.id, "key": run.key}

    @router.get("/{run_id}/recording")
    async def recording(run_id: str) -> Response:
        run = find(run_id)
        return download(dump_recording(run.recording), f"{file_stem(run)}.json", "application/json")

    @router.get("/{run_id}/page")
    async def page(run_id: str, request: Request) -> Response:
        run = find(run_id)
        return download(await exports.page(run, request), f"{file_stem(run)}.html", "text/html")

    @router.post("/{run_id}/gif")
    async def gif(run_id: str, request: Request, speed: float = Query(ge=0.1, le=1000)) -> Response:
        name = f"{file_stem(find(run_id))}.gif"
        return download(await exports.gif(request, speed), name, "image/gif")

    @router.get("/{run_id}/actions")
    async def actions(run_id: str) -> Response:
        run = find(run_id)
        return download(
            dump_action_file(run.recording), f"{file_stem(run)}_actions.txt", "text/plain"
        )

    return router


def file_stem(run: Run) -> str:
    level = "" if run.level_number is None else f"_lvl{run.level_number}"
    return re.sub(
        r"[^\w-]+", "-", f"{run.recording.game.name[:80]}{level}_seed{run.recording.seed}"
    )


def download(content: str | bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})


def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, GameError):
        faults = [diagnostic_json(each) for each in error.diagnostics]
        return JSONResponse({"message": "This game cannot be played.", "diagnostics": faults}, 400)
    return JSONResponse({"message": str(error)}, 400)
