"""Reading the variables of pins and breakpoints in decisions that were made without them."""

import math
from time import monotonic

from tickscope.app.roster import Roster
from tickscope.app.runs.requests import request_for
from tickscope.app.runs.run import Run
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.failures import AgentError
from tickscope.arena.moves import Controller

_NEWS_SECONDS = 0.3  # The charts are drawn again this often while they fill.
_REPLAY_COST = 3  # About how much longer than its decision a watched replay takes.


class Measurer:
    """Each call makes at most one decision again, so that anything more urgent can come between."""

    def __init__(self, run: Run, roster: Roster, worker: WorkerClient) -> None:
        self._run = run
        self._roster = roster
        self._worker = worker
        self._last_news = 0.0

    async def fill_in(self, seconds: float = math.inf) -> bool:
        """False if no tick lacks anything, or the next would take longer than that."""
        run = self._run
        tick = self._next_to_fill()
        decision = None if tick is None else run.branch.moves[tick][run.seat].decision
        if tick is None or not decision or _REPLAY_COST * decision.milliseconds > 1000 * seconds:
            return False
        await self._measure(tick, run.seat)
        is_due = monotonic() - self._last_news > _NEWS_SECONDS
        if is_due or tick == run.tick or self._next_to_fill() is None:
            self._last_news = monotonic()
            run.changed()
        return True

    async def measure_for_arrival(self, tick: int) -> bool:
        """What the breakpoints need there, and the pins unless it hurries. False if they lack nothing."""
        run = self._run
        if not run.runtime.playing:
            return False
        for seat in run.recording.seats:
            tests = [each for each in run.document.breaks if each.variable and each.seat == seat]
            is_charted = seat == run.seat and not run.runtime.hurries
            needs = {
                tick - 1: [each.variable or "" for each in tests if each.test == "changes"],
                tick: run.followed if is_charted else [each.variable or "" for each in tests],
            }
            for each, names in needs.items():
                if self._lacks(each, seat, names):
                    await self._measure(each, seat)
                    return True
        return False

    def _next_to_fill(self) -> int | None:
        """In order, since each replay leaves the agent ready for the next."""
        run, pins = self._run, self._run.document.pins
        if self._lacks(run.tick, run.seat, run.followed):
            return run.tick
        ticks = range(len(run.branch.moves) if pins else 0)
        return next((tick for tick in ticks if self._lacks(tick, run.seat, pins)), None)

    def _lacks(self, tick: int, seat: int, names: list[str]) -> bool:
        moves = self._run.branch.moves
        decision = moves[tick][seat].decision if tick < len(moves) else None
        return decision is not None and any(name not in decision.variables for name in names)

    async def _measure(self, tick: int, seat: int) -> None:
        """What cannot be read is noted as no number, and not asked for again."""
        run, branch, names = self._run, self._run.branch, self._run.followed
        move, twin = branch.moves[tick][seat], None
        decision, controller = move.decision, move.controller
        assert decision is not None
        if controller and controller.preparation and run.may_read(controller):
            try:
                request = request_for(run, self._roster, branch, tick, controller)
                twin = await self._worker.call(
                    lambda host: host.measure(request, decision), lambda: bool(run.followed)
                )
            except AgentError:
                self._give_up_on(controller, tick, names)
        if twin:
            decision.complete_from(twin)
        unread: dict[str, float | None] = dict.fromkeys(names)
        decision.variables = unread | (twin.variables if twin else {}) | decision.variables

    def _give_up_on(self, controller: Controller, tick: int, names: list[str]) -> None:
        """One that is missing, or that hangs, is not waited for at every later tick."""
        for move in self._run.branch.moves_of(controller.seat)[tick:]:
            if move.decision and move.controller is controller:
                for name in names:
                    move.decision.variables.setdefault(name, None)
