"""Brings about what a run's user wants, one job for the worker at a time."""

import asyncio
import logging
from time import monotonic

from tickscope.app.roster import Roster
from tickscope.app.runs.breaks import reason_to_stop
from tickscope.app.runs.browsing import browse_next
from tickscope.app.runs.deciding import decide_next, tell_result
from tickscope.app.runs.document import BreakHit
from tickscope.app.runs.inquiring import continue_inquiry
from tickscope.app.runs.inspecting import (
    inspect_in_view,
    move_without_plan,
    needs_inspection,
    recover_plan,
)
from tickscope.app.runs.joining import add_persons_move
from tickscope.app.runs.measuring import Measurer
from tickscope.app.runs.run import Run
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.workers.worker import AbandonedError
from tickscope.engine import Action

_PERSONS_FULL_SPEED = 25  # Ticks a second, as in GVGAI.


class RunScheduler:
    def __init__(self, run: Run, roster: Roster, worker: WorkerClient) -> None:
        self.run = run
        self._roster = roster
        self._worker = worker
        self._measurer = Measurer(run, roster, worker)
        self._last_advance = 0.0

    async def work(self) -> None:
        run = self.run
        while True:
            run.runtime.wake.clear()
            try:
                was_busy = not run.runtime.is_cancelled and await self._do_next()
            except AbandonedError:
                was_busy = True
            except Exception as error:  # A fault of ours should cost one command, not the run.
                logging.getLogger("uvicorn.error").exception("A run's scheduler failed")
                run.runtime.passing_remarks.append(f"tickscope itself failed: {error!r}")
                run.stop()
                run.runtime.is_cancelled, was_busy = True, True
                run.changed()
            if was_busy:
                await asyncio.sleep(0)
                continue
            if run.runtime.progress:
                run.runtime.progress = None
                run.changed()
            await run.runtime.wake.wait()

    async def finish(self, *, inspect: bool) -> None:
        """For a run with no page: do all that its commands call for, and return."""
        self.run.runtime.wake.clear()
        while await (self._do_next() if inspect else self._play_next()):
            pass

    async def _do_next(self) -> bool:
        """Do the most urgent thing, and say whether there was one."""
        run = self.run
        if await self._play_next():
            return True
        if run.runtime.untold:
            await tell_result(run, self._roster, self._worker)
        elif run.inquiry and run.inquiry.is_open:
            await continue_inquiry(run, self._roster, self._worker, run.inquiry)
        elif needs_inspection(run):
            await inspect_in_view(run, self._roster, self._worker)
        elif move := move_without_plan(run):
            await recover_plan(run, self._roster, self._worker, move)
        else:
            return (
                await browse_next(run, self._roster, self._worker) or await self._measurer.fill_in()
            )
        return True

    async def _play_next(self) -> bool:
        run = self.run
        was_undecided = run.move is None
        if await decide_next(run, self._roster, self._worker, run.view.cursor.tick):
            if was_undecided and run.runtime.playing and run.agents_pause:
                run.stop()
            run.changed()
        elif (seat := self._seat_on_the_clock()) is not None:
            await self._play_for_person(seat)
        elif run.is_moving:
            if not await self._look_in_passing():
                await self._advance()
        else:
            return False
        return True

    def _seat_on_the_clock(self) -> int | None:
        """A person's, if the game runs in real time and only their move is missing."""
        run = self.run
        is_ready = run.move is None and not run.yet_to_decide(run.branch)
        return run.person if run.runtime.playing and is_ready else None

    async def _play_for_person(self, seat: int) -> None:
        """When the next tick is due, with the key that they pressed last, or else with NIL."""
        runtime = self.run.runtime
        if not await runtime.is_woken_within(self._seconds_to_wait()):
            action, runtime.pressed = runtime.pressed, Action.NIL
            add_persons_move(self.run, seat, action)

    async def _look_in_passing(self) -> bool:
        """While it plays, an open Variables panel gets each tick, and pins get any time that is left."""
        run = self.run
        if not run.runtime.playing or run.runtime.hurries:
            return False
        if await browse_next(run, self._roster, self._worker):
            return True
        is_decided = not run.awaits_decision(run.branch, run.tick + 1)
        return is_decided and await self._measurer.fill_in(self._seconds_to_wait())

    async def _advance(self) -> None:
        """The next tick is decided before it is shown, so that no frame comes without its evidence."""
        run = self.run
        cursor, arrival = run.view.cursor, run.view.cursor.tick + 1
        can_go_on = any(len(branch.moves) >= arrival for branch in run.branches_in_view)
        is_stuck = any(
            len(branch.moves) < arrival and run.failure_on(branch)
            for branch in run.branches_in_view
        )
        is_wanted = run.runtime.playing or (run.runtime.target_tick or 0) >= arrival
        if is_stuck or not can_go_on or not is_wanted:
            run.stop()
            run.changed()
            return
        if (
            await decide_next(run, self._roster, self._worker, arrival)
            or await self._measurer.measure_for_arrival(arrival)
            or not await self._is_due()
            or run.view.cursor is not cursor
        ):
            return

        run.go_to(arrival)
        if run.runtime.playing and (reason := reason_to_stop(run)):
            move = run.branch.moves[arrival - 1]
            run.document.break_hits[move] = BreakHit(arrival, move, reason)
            run.view.stopped_by = reason
            run.stop()
        run.changed()

    def _interval(self) -> float:
        runtime, speed = self.run.runtime, self.run.view.speed
        if speed is None and self.run.person is not None:
            speed = _PERSONS_FULL_SPEED
        return 1 / speed if speed and runtime.playing and not runtime.hurries else 0

    def _seconds_to_wait(self) -> float:
        return self._last_advance + self._interval() - monotonic()

    async def _is_due(self) -> bool:
        """Wait for the next tick's time. False if a command comes first."""
        interval = self._interval()
        if await self.run.runtime.is_woken_within(self._seconds_to_wait()):
            return False
        # Being a little late does not add up, and being very late is not made up for.
        self._last_advance = max(self._last_advance + interval, monotonic() - interval / 2)
        return True
