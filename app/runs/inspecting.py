"""Having the decision in view made again, to show more of it than its stored summary."""

from contextlib import suppress
from dataclasses import replace

from tickscope.app.roster import Roster
from tickscope.app.runs.requests import request_for, request_in_view
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import Detail
from tickscope.app.runs.view import Cursor
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.evidence.models import compress
from tickscope.arena.evidence.showing import BRIEF, FULL
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import AgentError
from tickscope.arena.moves import Move

_SETTLE_SECONDS = 0.15  # Scrubbing past a tick should not have it decided again.
_DIFFERS = (
    "Asked again, the agent decides differently, so only what was recorded can be shown. "
    "Does it read the clock, or a file that changes?"
)
_CHANGED = (
    "This version of the agent decides differently, or explains itself differently, "
    "so only what was recorded can be shown."
)


def needs_inspection(run: Run) -> bool:
    decision, runtime = run.decision, run.runtime
    whole, detail = runtime.whole_of(decision), runtime.detail
    if decision is None or (whole and not whole.evidence):
        return False
    return not (detail and detail.decision is decision and detail.cursor == run.view.cursor)


async def inspect_in_view(run: Run, roster: Roster, worker: WorkerClient) -> None:
    runtime, cursor, decision = run.runtime, run.view.cursor, run.decision
    if decision is None or run.controller is None:
        return
    whole = runtime.whole_of(decision)
    # The whole comes first, since only that shows whether the decision repeats.
    if whole is None:
        may_be_scrubbing = cursor.moment is None and decision.evidence and not runtime.progress
        if may_be_scrubbing and await runtime.is_woken_within(_SETTLE_SECONDS):
            return
        cursor = replace(cursor, moment=None)
    elif cursor.moment and whole.evidence:  # An address may name any step.
        last = whole.evidence.step_count(decision.iterations)
        if cursor.moment.step > last:
            moment = Moment(last, None) if last else None
            cursor = run.view.cursor = replace(cursor, moment=moment)

    is_known = whole and whole.cursor == cursor
    runtime.detail = whole if is_known else await _detail(run, roster, worker, cursor)
    if cursor.moment is None:
        runtime.whole = runtime.detail
    run.changed()


def move_without_plan(run: Run) -> Move | None:
    """Of a seat that is not in view. A recording keeps no plans, and the board shows every seat's."""
    for seat in run.recording.seats:
        move = run.branch.move_at(run.tick, seat)
        if seat != run.seat and move and move.decision and not move.decision.evidence:
            return None if move in run.runtime.asked_for_plans else move
    return None


async def recover_plan(run: Run, roster: Roster, worker: WorkerClient, move: Move) -> None:
    """If that fails, the page says why once its seat is in view."""
    controller, decision, cursor = move.controller, move.decision, run.view.cursor
    assert decision is not None
    if controller and controller.preparation:
        with suppress(AgentError):
            request = request_for(run, roster, run.branch, run.tick, controller)
            inspection = await worker.call(
                lambda host: host.inspect(request, decision, BRIEF, None),
                lambda: run.view.cursor.tick == cursor.tick and not run.is_moving,
            )
            if inspection.repeated:
                inspection.evidence.source = None
                decision.evidence = compress(inspection.evidence)
                run.changed()
    run.runtime.asked_for_plans.add(move)


async def _detail(run: Run, roster: Roster, worker: WorkerClient, cursor: Cursor) -> Detail:
    controller, decision = run.controller, run.decision
    assert controller is not None
    assert decision is not None
    try:
        request, depth = request_in_view(run, roster), replace(FULL, focus=cursor.focus)
        inspection = await worker.call(
            lambda host: host.inspect(request, decision, depth, cursor.moment),
            lambda: run.decision is decision and not run.is_moving,
        )
    except AgentError as error:
        remark = f"Only what was recorded can be shown. {error.failure.account}"
        return Detail(decision, cursor, remark=remark)
    if not inspection.repeated:
        is_old = roster.has_changed(controller)
        return Detail(decision, cursor, remark=_CHANGED if is_old else _DIFFERS, is_outdated=is_old)
    if inspection.decision:
        decision.complete_from(inspection.decision)
    if not run.may_read(controller):
        inspection.evidence.source = None
    return Detail(decision, cursor, inspection.evidence)
