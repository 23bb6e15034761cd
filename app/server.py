"""The web application: the page, its socket, and the routers of its parts."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

from fastapi import FastAPI, Request, WebSocket
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

from tickscope.app.access import Access, Guard
from tickscope.app.class_routes import class_router, link_to_pass_on
from tickscope.app.connection import Connection
from tickscope.app.editor.routes import editor_router
from tickscope.app.lessons.routes import lessons_router
from tickscope.app.protocol.wire import reply
from tickscope.app.results import results_router
from tickscope.app.runs.routes import runs_router
from tickscope.app.screen.scene import show_refusal
from tickscope.app.services import Services
from tickscope.app.users import is_host
from tickscope.engine import InputError
from tickscope.engine.kept_collections import GVGAI_COMMAND

# Python asks Windows' registry, which often says text/plain. A browser refuses such a module.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(services: Services, access: Access) -> FastAPI:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        chores = [
            asyncio.create_task(services.runs.tidy()),
            asyncio.create_task(services.roster.follow_edits(services.runs.reload)),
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
    app.include_router(runs_router(services))
    app.include_router(class_router(access))
    app.include_router(editor_router(services))
    app.include_router(lessons_router(services))
    app.include_router(results_router(services.results, templates))

    @app.get("/")
    async def page(request: Request) -> Response:
        context = {
            "gvgai_command": GVGAI_COMMAND,
            "guest_link": link_to_pass_on(access, request),
            "role": "host" if is_host(request) else "guest",
        }
        return templates.TemplateResponse(request, "debugger.html", context)

    @app.get("/api/games")
    def games() -> Response:
        return reply(services.library.listings())

    @app.websocket("/socket")
    async def socket(websocket: WebSocket) -> None:
        await Connection(websocket, services, access).converse()

    return app


def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, InputError)
    return reply(show_refusal(error), 400)
