"""One page's conversation with the server."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from tickscope.app import messages
from tickscope.app.results import counted_run
from tickscope.app.runs.opening import run_from_recording, run_from_setup
from tickscope.app.runs.run import Run
from tickscope.app.runs.steering import steer
from tickscope.app.screen.agents import agents_json
from tickscope.app.screen.board import preview_json
from tickscope.app.screen.frames import encode, evidence_of, frame_json, is_thinking
from tickscope.app.screen.images import images_json
from tickscope.app.screen.scene import diagnostic_json, scene_json
from tickscope.app.screen.timeline import Timeline
from tickscope.app.services import Services
from tickscope.arena.evidence.plain import Json
from tickscope.engine import GameError, InputError
from tickscope.engine.game import levels_beside

_FRAMES_IN_FLIGHT = 2  # A slow page gets the newest frame when it is ready, and never a backlog.
_REPLIES_KEPT = 20
_THINKING_SECONDS = 0.12  # A decision that comes this soon is shown together with its board.


class Connection:
    def __init__(self, socket: WebSocket, services: Services) -> None:
        self.socket = socket
        self.services = services
        self.run: Run | None = None
        self.is_owner = False
        self._replies: deque[Json] = deque(maxlen=_REPLIES_KEPT)
        self._has_news = asyncio.Event()
        self._frame_is_stale = False
        self._unseen_frames = 0
        self._announced: Run | None = None
        self._roster_version = -1
        self._timelines = (Timeline(), Timeline())

    async def converse(self) -> None:
        await self.socket.accept()
        self._has_news.set()
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect):
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            self._leave(for_good=False)

    # From the page

    async def _listen(self) -> None:
        while (received := await self.socket.receive())["type"] != "websocket.disconnect":
            try:
                self._obey(messages.COMMANDS.validate_json(received.get("text") or ""))
            except ValidationError as error:
                first = error.errors()[0]
                place = ".".join(map(str, first["loc"]))
                self._refuse(
                    f"The server did not understand a message. {place}: {first['msg']}"[:400]
                )
            except GameError as error:
                faults = [diagnostic_json(each) for each in error.diagnostics]
                self._refuse("This game cannot be played.", diagnostics=faults)
            except InputError as error:
                self._refuse(str(error))
            await asyncio.sleep(0)  # A flood of commands must not keep others waiting.

    def _obey(self, command: messages.Command) -> None:
        services = self.services
        match command:
            case messages.Seen():
                self._unseen_frames = max(0, self._unseen_frames - 1)
                self._has_news.set()
            case messages.Open():
                self._start(run_from_setup(command, services.library, services.roster))
            case messages.OpenResult():
                self._start(self._counted_run(command))
            case messages.Attach():
                self._attach(command)
            case _ if self.run is None:
                raise InputError("No run is open.")
            case messages.Preview():
                preview = preview_json(self.run.state, self.run.recording.game, command.actions)
                self._reply({"type": "preview", "tick": self.run.tick, **preview})
            case _ if not self.is_owner:
                raise InputError("You are watching this run. Only its owner can steer it.")
            case _:
                steer(self.run, command, services.roster)

    def _counted_run(self, command: messages.OpenResult) -> Run:
        services = self.services
        recording = counted_run(services.results, command.experiment, command.row)
        run = run_from_recording(recording, services.library, services.roster, recording.ticks)
        run.remarks += [bookmark.note for bookmark in recording.bookmarks]
        return run

    def _start(self, run: Run) -> None:
        self.services.runs.check_room(leaving=self.run if self.is_owner else None)
        if self.run and self.is_owner:
            run.speed = self.run.speed
        self.services.runs.add(run)
        self._enter(run, is_owner=True)

    def _attach(self, command: messages.Attach) -> None:
        run = self.services.runs.find(command.run) or self.services.runs.on_channel(command.run)
        if run is None:
            self._reply({"type": "gone"})
            return
        is_owner = secrets.compare_digest((command.key or "").encode(), run.key.encode())
        if is_owner:
            self.services.runs.check_room(leaving=self.run if self.is_owner else run)
        self._enter(run, is_owner=is_owner)

    def _enter(self, run: Run, *, is_owner: bool) -> None:
        if self.run and self.is_owner and is_owner:
            run.channel = self.run.channel
        self._leave(for_good=run is not self.run)
        self.run, self.is_owner = run, is_owner
        self._announced = None
        run.listeners.add(self._run_changed)
        if is_owner:
            self.services.runs.take(run, self.services.roster)
        self._run_changed()

    def _leave(self, *, for_good: bool) -> None:
        if self.run:
            self.run.listeners.discard(self._run_changed)
            if self.is_owner:
                self.services.runs.release(self.run, for_good=for_good)
        self.run = None

    # To the page

    def _run_changed(self) -> None:
        self._frame_is_stale = True
        self._has_news.set()

    def _refuse(self, message: str, **more: object) -> None:
        self._reply({"type": "refusal", "message": message, **more})

    def _reply(self, message: Json) -> None:
        self._replies.append(message)
        self._has_news.set()

    async def _speak(self) -> None:
        while True:
            await self._has_news.wait()
            await self._allow_for_thinking()
            self._follow_owner()
            self._has_news.clear()
            roster = self.services.roster
            if self._roster_version != roster.version:
                self._roster_version = roster.version
                await self.socket.send_text(
                    encode(agents_json(roster, is_host=self.socket.state.role == "host"))
                )
            while self._replies:
                await self.socket.send_text(encode(self._replies.popleft()))
            if self.run and self.run is not self._announced:
                await self.socket.send_text(encode(self._announce(self.run)))
            is_ready = self._frame_is_stale and self._unseen_frames < _FRAMES_IN_FLIGHT
            if self.run and self.run is self._announced and is_ready:
                await self.socket.send_text(self._frame(self.run))

    def _follow_owner(self) -> None:
        if self.run and not self.is_owner:
            current = self.services.runs.on_channel(self.run.channel)
            if current and current is not self.run:
                self._enter(current, is_owner=False)

    async def _allow_for_thinking(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_THINKING_SECONDS):
                while self._is_about_to_decide():
                    self._has_news.clear()
                    await self._has_news.wait()

    def _is_about_to_decide(self) -> bool:
        run = self.run
        return bool(run and run is self._announced and not self._replies and is_thinking(run))

    def _announce(self, run: Run) -> Json:
        self._announced = run
        self._timelines = (Timeline(), Timeline())
        self._unseen_frames = 0
        return {
            "type": "run",
            "id": run.id,
            "channel": run.channel,
            "key": run.key if self.is_owner else None,
            "game": run.entry.id if run.entry else None,
            "level": run.level_number,
            "levels": sorted(levels_beside(run.entry.path)) if run.entry else [],
            "scene": scene_json(run.recording),
            "images": images_json(run.recording.game, run.entry.path) if run.entry else {},
        }

    def _frame(self, run: Run) -> str:
        self._frame_is_stale = False
        self._unseen_frames += 1
        own, rivals = self._timelines
        frame = frame_json(run) | {
            "timeline": own.update_json(run.recording, run.branch),
            "rival_timeline": rivals.update_json(run.recording, run.rival) if run.rival else None,
        }
        return encode(frame, **evidence_of(run))
