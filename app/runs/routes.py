"""The requests about runs: their list, and the files that go in and out."""

import asyncio
import re
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from tickscope.app.export.routes import Exports
from tickscope.app.protocol.commands import Attach
from tickscope.app.protocol.listings import RunList
from tickscope.app.protocol.wire import reply
from tickscope.app.runs.opening import carry_privacy, run_from_file
from tickscope.app.runs.run import Run
from tickscope.app.services import Services
from tickscope.app.storage.quotas import megabytes
from tickscope.app.uploads import read_body
from tickscope.app.users import is_host, user_of
from tickscope.arena.action_files import dump_action_file
from tickscope.arena.recording import dump_recording
from tickscope.arena.recording_format import MAX_BYTES
from tickscope.engine import InputError

MAX_NAME = 100  # Characters.


def runs_router(services: Services) -> APIRouter:
    router = APIRouter()
    router.include_router(_list_router(services), prefix="/api/runs")
    router.include_router(_downloads_router(services), prefix="/api/runs")
    return router


def find_run(services: Services, run_id: str, request: Request) -> Run:
    if run := services.runs.find(run_id, user_of(request)):
        return run
    raise InputError("That run is no longer on the server.")


def _list_router(services: Services) -> APIRouter:
    router = APIRouter()
    runs = services.runs

    @router.get("")
    async def listed(
        request: Request,
        search: str = "",
        limit: Annotated[int, Query(ge=1, le=100_000)] = 100,
    ) -> Response:
        user = user_of(request)
        quota = megabytes(runs.limits.quotas.stated_for(user))
        return reply(RunList(*runs.kept.listed(user, search, limit), quota))

    @router.post("")
    async def upload(request: Request, name: str, shown: str = "") -> Response:
        """Answers with the command that opens it."""
        name = name[:200]
        limit = MAX_BYTES if is_host(request) else runs.limits.quotas.guest
        content = await read_body(request, limit, name)
        shown_run = runs.find(shown, user_of(request))
        run = await asyncio.to_thread(
            run_from_file, content, name, services.library, services.roster, shown_run
        )
        carry_privacy(shown_run, run)
        runs.add(run, user_of(request))
        return reply(Attach(run.id))

    @router.patch("/{run_id}")
    async def rename(request: Request, run_id: str, name: str) -> None:
        if len(name) > MAX_NAME:
            raise InputError(f"A run's name has a limit of {MAX_NAME} characters.")
        runs.rename(run_id, name.strip(), user_of(request))

    @router.delete("/{run_id}")
    async def delete(request: Request, run_id: str) -> None:
        runs.delete(run_id, user_of(request))

    return router


def _downloads_router(services: Services) -> APIRouter:
    router = APIRouter()
    exports = Exports(services.roster)

    @router.get("/{run_id}/recording")
    async def recording(run_id: str, request: Request) -> Response:
        run = find_run(services, run_id, request)
        return _download(dump_recording(run.recording), run, ".json", "application/json")

    @router.get("/{run_id}/actions")
    async def actions(run_id: str, request: Request) -> Response:
        run = find_run(services, run_id, request)
        return _download(dump_action_file(run.recording), run, "_actions.txt", "text/plain")

    @router.get("/{run_id}/page")
    async def page(run_id: str, request: Request) -> Response:
        run = find_run(services, run_id, request)
        return _download(await exports.page(run, request), run, ".html", "text/html")

    @router.post("/{run_id}/gif")
    async def gif(run_id: str, request: Request, speed: float = Query(ge=0.1, le=1000)) -> Response:
        run = find_run(services, run_id, request)
        return _download(await exports.gif(request, speed), run, ".gif", "image/gif")

    return router


def _download(content: str | bytes, run: Run, ending: str, media_type: str) -> Response:
    number = run.document.level_number
    level = "" if number is None else f"_lvl{number}"
    stem = f"{run.recording.game.name[:80]}{level}_seed{run.recording.seed}"
    name = re.sub(r"[^\w-]+", "-", stem) + ending
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})
