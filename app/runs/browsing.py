"""Telling each open Variables panel what the agent holds at the place in view, and what has changed."""

from dataclasses import dataclass, replace
from typing import Literal

from tickscope.app.protocol.messages import Variables
from tickscope.app.roster import Roster
from tickscope.app.runs.requests import request_for
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import Browser, Place
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.app.screen.held_states import show_held_states
from tickscope.arena.driver import Decision
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import AgentError
from tickscope.arena.variables.changes import can_compare, with_changes
from tickscope.arena.variables.listing import MAX_ROWS, Listing, Opened

_NO_DECISION = "No agent has decided here."
_PERSONS_TURN = "The variables would give its move away. Step back for those of the last tick."
_HOSTS_ONLY = "Only the host can read the variables of the host's agents."
_DIFFERS = "Asked again, the agent decides differently, so its variables cannot be shown."
_NO_STOP = "The agent cannot be stopped just here. Press Esc to see the end of the decision."
_CUT = f"Not all is shown. The panel has a limit of {MAX_ROWS:,} rows, 50 calls and 200,000 items."


@dataclass(frozen=True)
class _Point:
    """In the life of the controller in view."""

    decision: Decision
    tick: int
    moment: Moment | None

    @property
    def place(self) -> Place:
        return self.decision, self.moment


async def browse_next(run: Run, roster: Roster, worker: WorkerClient) -> bool:
    """Bring one panel up to date. False if all are."""
    place = _place_in_view(run)
    for browser in run.runtime.browsers:
        opened = browser.opened
        if browser.told != (place, opened):
            variables = await _variables(run, roster, worker, browser)
            browser.told = (place, opened)
            if browser in run.runtime.browsers:
                browser.tell(variables)
            return True
    return False


def _place_in_view(run: Run) -> Place:
    return run.decision, run.view.cursor.moment


async def _variables(run: Run, roster: Roster, worker: WorkerClient, browser: Browser) -> Variables:
    decision, moment = place = _place_in_view(run)
    controller, branch, state = run.controller, run.branch, run.state
    shown = Variables(decision.id if decision else None, moment, [], {}, "", "")
    whole = run.runtime.whole_of(decision)
    if decision is None or controller is None:
        shown.remark = _NO_DECISION if run.person is None else _PERSONS_TURN
    elif not run.may_read(controller):
        shown.remark = _HOSTS_ONLY
    elif whole and not whole.evidence:
        shown.remark = whole.remark
    if shown.remark or decision is None or controller is None:
        return shown

    async def listing_at(point: _Point, opened: Opened) -> Listing | None:
        is_preparation = point.decision.action is None
        asked = replace(controller, preparation=None) if is_preparation else controller
        request = request_for(run, roster, branch, point.tick, asked)
        return await worker.call(
            lambda host: host.list_variables(request, point.decision, point.moment, opened),
            lambda: run.decision is decision and browser in run.runtime.browsers,
        )

    here = _Point(decision, run.tick, moment)
    earlier, since = _point_before(run, here)
    try:
        now = await listing_at(here, browser.opened)
        if now is None:
            shown.remark = _NO_STOP if moment else _DIFFERS
            return shown
        before = earlier and browser.listings.get(earlier.place)
        if earlier and not (before and can_compare(now, before)):
            before = await listing_at(earlier, now.opened)
    except AgentError as error:
        shown.remark = plain.text(f"The variables cannot be shown. {error.failure.account}")
        return shown

    browser.listings = {place: now}
    shown.rows, shown.remark = now.rows, _CUT if now.is_cut else ""
    shown.states = show_held_states(now.states, state, run.recording.game)
    if earlier and before:
        browser.listings[earlier.place] = before
        shown.rows, shown.since = with_changes(now, before), since
    return shown


def _point_before(
    run: Run, here: _Point
) -> tuple[_Point | None, Literal["", "step", "tick", "preparation"]]:
    """The phase or the step before. For a whole decision, and for its start, the end of the last one."""
    moment, controller = here.moment, run.controller
    if moment and moment.step:
        if moment.phase:
            return replace(here, moment=Moment(moment.step, moment.phase - 1)), "step"
        return replace(here, moment=Moment(moment.step - 1, None)), "step"
    if controller is None or controller.preparation in (None, here.decision):
        return None, ""
    for tick in reversed(range(controller.since, here.tick)):
        move = run.branch.moves[tick][run.seat]
        if move.decision:  # An earlier version of the code may have made it.
            is_its_own = move.controller is controller
            return (_Point(move.decision, tick, None), "tick") if is_its_own else (None, "")
    assert controller.preparation is not None
    return _Point(controller.preparation, controller.since, None), "preparation"
