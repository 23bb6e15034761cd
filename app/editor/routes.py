"""The editor's requests. Guests may read, check and download, but write no game on the host."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tickscope.app.editor import storage
from tickscope.app.editor.checking import check_game, game_from
from tickscope.app.editor.position import position_as_level
from tickscope.app.editor.vocabulary import vocabulary
from tickscope.app.library import GameLibrary
from tickscope.app.protocol import editor
from tickscope.app.protocol.messages import Refusal
from tickscope.app.protocol.wire import read_model, reply
from tickscope.app.runs.routes import find_run
from tickscope.app.services import Services
from tickscope.app.storage.database import StorageError
from tickscope.app.users import is_host, user_of
from tickscope.engine import InputError
from tickscope.engine.catalogue import GameEntry

_GUESTS_DOWNLOAD = Refusal("Guests write no file on this server. Download the game instead.")


def editor_router(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/editor")
    router.include_router(_files_router(services.library))
    router.include_router(_drafts_router(services))

    @router.get("/setting")
    def setting(request: Request) -> Response:
        own_folder = str(storage.own_folder()) if is_host(request) else None
        return reply(editor.EditorSetup(own_folder, vocabulary()))

    @router.post("/check")
    async def check(request: Request) -> Response:
        body = await read_model(request, editor.CheckGame)
        # A draft outlives its game's files, and then merely lacks the pictures.
        paths = (
            entry.path for entry in services.library.catalogue.entries if entry.id == body.game
        )
        return reply(await asyncio.to_thread(check_game, body.rules, body.level, next(paths, None)))

    @router.post("/position")
    async def position(request: Request) -> Response:
        body = await read_model(request, editor.TakePosition)
        run = find_run(services, body.run, request)
        state, played = run.state.clone(), run.recording.game.level(run.recording.level)
        game = await asyncio.to_thread(game_from, body.rules)
        return reply(await asyncio.to_thread(position_as_level, state, played, game))

    return router


def _drafts_router(services: Services) -> APIRouter:
    router = APIRouter(prefix="/draft")

    @router.get("")
    async def read(request: Request, game: str) -> Response:
        with suppress(StorageError):  # The editor still opens, and the browser keeps its work.
            return reply(services.drafts.read(user_of(request), game))
        return reply(None)

    @router.put("")
    async def write(request: Request) -> None:
        body, user = await read_model(request, editor.SaveDraft), user_of(request)
        if body.work is not None and (problem := services.runs.check_quotas(user)):
            raise InputError(problem)
        services.drafts.write(user, body.game, body.work, body.edited)

    return router


def _files_router(library: GameLibrary) -> APIRouter:
    router = APIRouter()

    def files_of(entry: GameEntry, request: Request) -> Response:
        is_writable = is_host(request) and not storage.is_protected(entry, library)
        folder = str(entry.path.parent.resolve()) if is_writable else None
        return reply(editor.GameFiles(entry.id, entry.name, storage.read_texts(entry), folder))

    @router.get("/files")
    def files(request: Request, game: str) -> Response:
        return files_of(library.find(game), request)

    @router.put("/files")
    async def save(request: Request) -> Response:
        if not is_host(request):
            return reply(_GUESTS_DOWNLOAD, 403)
        body = await read_model(request, editor.SaveGame)
        entry = library.find(body.game)
        try:
            await asyncio.to_thread(
                storage.save_in_place, entry, library, body.texts, body.loaded, body.removed
            )
        except storage.OutsideEditError as error:
            return reply(Refusal(str(error)), 409)
        return files_of(entry, request)

    @router.post("/files")
    async def save_as(request: Request) -> Response:
        if not is_host(request):
            return reply(_GUESTS_DOWNLOAD, 403)
        body = await read_model(request, editor.WholeGame)
        entry = await asyncio.to_thread(storage.save_as_new, body.name, library, body.texts)
        return files_of(entry, request)

    @router.post("/archive")
    async def archive(request: Request) -> Response:
        body = await read_model(request, editor.WholeGame)
        content = await asyncio.to_thread(storage.archive, body.name, body.texts)
        return Response(content, media_type="application/zip")

    return router
