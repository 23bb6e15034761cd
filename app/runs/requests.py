"""What a run asks of its agents' host."""

from dataclasses import replace

from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.arena.history import Branch
from tickscope.arena.host import DecisionRequest
from tickscope.arena.moves import Controller


def request_for(
    run: Run, roster: Roster, branch: Branch, tick: int, controller: Controller
) -> DecisionRequest:
    """Raises AgentError if the agent is missing."""
    request = roster.request(run.recording, branch, tick, controller)
    return replace(
        request,
        corrections=run.runtime.corrections.of(roster.agent_of(controller)),
        variables=tuple(run.followed) if run.may_read(controller) else (),
    )


def request_in_view(run: Run, roster: Roster) -> DecisionRequest:
    assert run.controller is not None
    controller = run.controller
    if run.view.cursor.preparing:
        controller = replace(controller, preparation=None)
    return request_for(run, roster, run.branch, run.tick, controller)
