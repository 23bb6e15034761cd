"""One page's conversation with the server."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress

import msgspec
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from tickscope.app.access import Access
from tickscope.app.first_run import first_run
from tickscope.app.protocol import commands
from tickscope.app.protocol.messages import (
    Frame,
    Gone,
    Message,
    ShownReview,
    ShownRun,
    Variables,
    WatchedLesson,
)
from tickscope.app.protocol.wire import decode
from tickscope.app.results import HOST_ONLY, open_experiment
from tickscope.app.runs.breaks import carry_breaks
from tickscope.app.runs.command_handler import steer
from tickscope.app.runs.opening import (
    carry_privacy,
    copy_of,
    return_to,
    run_from_recording,
    run_from_setup,
)
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import Browser
from tickscope.app.screen.agents import show_agents
from tickscope.app.screen.frames import advisers_evidence, evidence_in_view, show_frame
from tickscope.app.screen.preview import show_preview
from tickscope.app.screen.review import show_review
from tickscope.app.screen.scene import show_refusal, show_run
from tickscope.app.screen.timeline import Timeline
from tickscope.app.services import Services
from tickscope.app.users import HOST, public_name, user_of
from tickscope.arena.evidence.models import Evidence, without_futures
from tickscope.arena.review.endings import why_lost
from tickscope.arena.review.models import Review
from tickscope.arena.variables.listing import Opened
from tickscope.engine import InputError

_FRAMES_IN_FLIGHT = 2  # A slow page gets the newest frame when it is ready, and never a backlog.
_REPLIES_KEPT = 20
_LINK_CHECK_SECONDS = 1
_THINKING_SECONDS = 0.12  # A decision that comes this soon is shown together with its board.


class Connection:
    def __init__(self, socket: WebSocket, services: Services, access: Access) -> None:
        self.socket = socket
        self.services = services
        self.run: Run | None = None
        self.can_steer = False
        self._access = access
        self._user = user_of(socket)
        # A tab keeps its secret over reloads and restarts, and so its watchers too.
        self._channel = public_name(socket.query_params.get("tab") or secrets.token_urlsafe())
        self._watched_channel = ""
        self._watched_lesson: WatchedLesson | None = None  # As the page knows it.
        self._sought: str | None = None  # The id of the run that was last looked for.
        self._replies: deque[Message] = deque(maxlen=_REPLIES_KEPT)
        self._has_news = asyncio.Event()
        self._frame_is_stale = False
        self._commands_handled = 0
        self._unseen_frames = 0
        self._announced = ""  # The id of the run that the page knows.
        self._roster_version = -1
        self._whole: Evidence | None = (
            None  # That of a whole decision, as last sent from inside it.
        )
        self._timelines = (Timeline(), Timeline())
        self._review: Review | None = None  # As last sent.
        self._browser = Browser({}, self._tell_variables)
        self._variables: Variables | None = None  # The latest, until it is sent.

    async def converse(self) -> None:
        await self.socket.accept()
        self._has_news.set()
        self.services.channels.listeners.add(self._has_news.set)
        jobs = (self._listen(), self._speak(), self._close_when_link_is_renewed())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect):
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            self.services.channels.listeners.discard(self._has_news.set)
            self.services.channels.disconnect(self._channel)
            self._leave(for_good=False)

    async def _close_when_link_is_renewed(self) -> None:
        while self._access.role_of(self.socket):
            await asyncio.sleep(_LINK_CHECK_SECONDS)
        await self.socket.close(WS_1008_POLICY_VIOLATION)

    # From the page

    async def _listen(self) -> None:
        while (received := await self.socket.receive())["type"] != "websocket.disconnect":
            command = None
            try:
                command = decode(received.get("text") or "", commands.Command)
                self._handle(command)
            except InputError as error:
                self._reply(show_refusal(error))
            if not isinstance(command, commands.Seen | commands.AskForPreview | commands.Browse):
                self._commands_handled += 1
                self._run_changed()
            await asyncio.sleep(0)  # A flood of commands must not keep others waiting.

    def _handle(self, command: commands.Command) -> None:
        services = self.services
        match command:
            case commands.Seen():
                self._unseen_frames = max(0, self._unseen_frames - 1)
                self._has_news.set()
            case commands.Open():
                self._start(self._run_from_setup(command))
            case commands.OpenResult():
                self._start(self._counted_run(command))
            case commands.Attach():
                self._attach(command)
            case commands.Watch():
                self._leave(for_good=True)
                self._watched_channel = command.channel
                self._show(services.channels.run_on(command.channel))
            case commands.Teach():
                services.channels.teach(self._channel, command.place)
            case _ if self.run is None or not services.runs.holds(self.run):
                raise InputError("No run is open.")
            case _:
                assert self.run is not None
                self._handle_in(self.run, command)

    def _handle_in(self, run: Run, command: commands.InRun) -> None:
        match command:
            case commands.AskForPreview():
                evidence = advisers_evidence(run) if command.advisers else evidence_in_view(run)
                state = run.recording.state_at(run.revealed_tick)
                preview = show_preview(state, run.recording.game, command.actions, evidence)
                self._reply(msgspec.structs.replace(preview, tick=run.tick))
            case _ if not self.can_steer:
                raise InputError("You are watching this run. Only its owner can steer it.")
            case commands.Browse():
                self._browse(run, command.opened)
            case commands.StartReview():
                self.services.runs.reviews.start(run)
            case commands.CancelReview():
                self.services.runs.reviews.cancel(run)
            case _:
                steer(run, command, self.services.roster)

    def _browse(self, run: Run, opened: Opened | None) -> None:
        if opened is None:
            run.runtime.browsers.discard(self._browser)
            self._browser = Browser({}, self._tell_variables)
        else:
            self._browser.opened = opened
            run.runtime.browsers.add(self._browser)
            run.runtime.wake.set()

    def _run_from_setup(self, command: commands.Open) -> Run:
        services = self.services
        if command.game is None:
            return first_run(command, services, self._user)
        run = run_from_setup(command, services.library, services.roster)
        if command.keeps_breaks and self.run and self.can_steer:
            carry_breaks(self.run, run)
        carry_privacy(self.run, run)
        return run

    def _counted_run(self, command: commands.OpenResult) -> Run:
        services = self.services
        if self._user != HOST:
            raise InputError(HOST_ONLY)
        store = open_experiment(services.results, command.experiment)
        recording = store.recording(command.row)
        loss = why_lost(recording)
        tick = loss.tick if loss else recording.ticks
        run = run_from_recording(recording, services.library, services.roster, tick)
        if loss and (tick < recording.ticks or loss.kind == "late"):  # The last tick does not say.
            run.document.remarks.append(loss.text)
        if tick < recording.ticks or not run.failure_on(run.branch):  # Else the failure says it.
            run.document.remarks += [bookmark.note for bookmark in recording.bookmarks]
        run.document.is_private = bool(store.experiment.students)
        return run

    def _start(self, run: Run) -> None:
        self.services.runs.check_room(leaving=self.run if self.can_steer else None)
        if self.run and self.can_steer:
            run.view.speed = self.run.view.speed
        self.services.runs.add(run, self._user)
        self._watched_channel = ""
        self._enter(run)

    def _attach(self, command: commands.Attach) -> None:
        runs = self.services.runs
        run = runs.find_latest(command.run, self._user)
        if run and runs.owner_of(run) != self._user:
            self._start(run := copy_of(run, self.services.roster))
        else:
            self._watched_channel = ""
            self._show(command.run)
        if run and command.seat is not None:
            run.view_from(command.seat)
        if run and command.tick is not None:
            return_to(run, command.branch, command.tick, command.step)
            run.runtime.wake.set()

    def _show(self, run_id: str | None) -> None:
        self._sought = run_id
        if run_id and (run := self.services.runs.find_latest(run_id, self._user)):
            self._enter(run)
        else:
            self._leave(for_good=True)
            self._reply(Gone())

    def _enter(self, run: Run) -> None:
        runs = self.services.runs
        can_steer = not self._watched_channel
        if can_steer:
            runs.check_room(leaving=self.run if self.can_steer else run)
        self._leave(for_good=run is not self.run)
        self.run, self.can_steer = run, can_steer
        self._announced = ""
        run.runtime.listeners.add(self._run_changed)
        if can_steer:
            runs.take(run)
        self._run_changed()

    def _leave(self, *, for_good: bool) -> None:
        if self.run:
            self.run.runtime.listeners.discard(self._run_changed)
            self._browse(self.run, None)
            self._variables = None
            if self.can_steer and self.services.runs.holds(self.run):
                self.services.runs.release(self.run, for_good=for_good)
        self.run, self.can_steer = None, False

    # To the page

    def _run_changed(self) -> None:
        self._frame_is_stale = True
        self._has_news.set()

    def _reply(self, message: Message) -> None:
        self._replies.append(message)
        self._has_news.set()

    def _tell_variables(self, variables: Variables) -> None:
        self._variables = variables
        self._has_news.set()

    async def _speak(self) -> None:
        while True:
            await self._has_news.wait()
            await self._allow_for_thinking()
            self._keep_up()
            self._has_news.clear()
            roster = self.services.roster
            if self._roster_version != roster.version:
                self._roster_version = roster.version
                await self._send(show_agents(roster, is_host=self._user == HOST))
            while self._replies:
                await self._send(self._replies.popleft())
            if message := self._news_of_lesson() or self._news_of_run():
                await self._send(message)
            if self._variables and not self._frame_is_stale:  # They follow their frame.
                variables, self._variables = self._variables, None
                await self._send(variables)

    async def _send(self, message: Message) -> None:
        await self.socket.send_text(msgspec.json.encode(message).decode())

    def _keep_up(self) -> None:
        """The run may have been deleted or read anew, and a watched page may have left it."""
        run, channel = self.run, self._watched_channel
        try:
            watched = self.services.channels.run_on(channel) if channel else None
            if watched and watched != self._sought:
                self._show(watched)
            elif run and not self.services.runs.holds(run):
                self._show(run.id)
        except InputError as error:
            self._leave(for_good=True)
            self._reply(show_refusal(error))

    def _news_of_lesson(self) -> WatchedLesson | None:
        places = self.services.channels.places
        if self._watched_channel not in places:
            return None
        lesson = WatchedLesson(places[self._watched_channel])
        if lesson == self._watched_lesson:
            return None
        self._watched_lesson = lesson
        self._has_news.set()  # The run's news has had to wait.
        return lesson

    def _news_of_run(self) -> Frame | ShownRun | None:
        run = self.run
        is_ready = self._frame_is_stale and self._unseen_frames < _FRAMES_IN_FLIGHT
        if run is None or not self.services.runs.holds(run):
            return None
        if run.id == self._announced and not is_ready:
            return None
        self.services.runs.save(run)  # So that no page shows what a crash would lose.
        return self._frame(run) if run.id == self._announced else self._announce(run)

    async def _allow_for_thinking(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_THINKING_SECONDS):
                while self._is_about_to_decide():
                    self._has_news.clear()
                    await self._has_news.wait()

    def _is_about_to_decide(self) -> bool:
        run = self.run
        return bool(run and run.id == self._announced and not self._replies and run.is_thinking)

    def _announce(self, run: Run) -> ShownRun:
        self._announced = run.id
        self._timelines = (Timeline(), Timeline())
        self._whole = self._review = None
        self._unseen_frames = 0
        self._run_changed()
        if self.can_steer:
            self.services.channels.show(self._channel, run.id)
        channel = self._channel if self.can_steer else self._watched_channel
        return msgspec.structs.replace(show_run(run), channel=channel, can_steer=self.can_steer)

    def _frame(self, run: Run) -> Frame:
        self._frame_is_stale = False
        self._unseen_frames += 1
        frame, (own, rivals) = show_frame(run), self._timelines
        frame.commands_handled = self._commands_handled
        frame.timeline = own.update(run.recording, run.branch, run.document.pins)
        if run.view.rival:
            frame.rival_timeline = rivals.update(run.recording, run.view.rival)
        detail = run.runtime.whole_of(run.decision) if frame.moment else None
        whole = detail.evidence if detail else None
        if whole and whole is not self._whole:
            frame.whole = without_futures(whole)
        self._whole = whole
        frame.review = self._news_of_review(run)
        return frame

    def _news_of_review(self, run: Run) -> ShownReview | None:
        shown = show_review(run, self.services.roster)
        sent, self._review = self._review, shown.content if shown else None
        if shown and shown.content is sent:
            shown.content = None
        return shown
