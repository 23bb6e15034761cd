"""Getting new decisions: of the controllers on the branches in view, and of the adviser."""

from dataclasses import replace

from tickscope.app.roster import Roster
from tickscope.app.runs.joining import submit
from tickscope.app.runs.reloading import renewed
from tickscope.app.runs.requests import request_for
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import AgentFailure
from tickscope.app.runs.view import Adviser
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.evidence import plain
from tickscope.arena.failures import AgentError, Failure
from tickscope.arena.history import Branch
from tickscope.arena.moves import JointMove, Move
from tickscope.engine import LimitError


async def decide_next(run: Run, roster: Roster, worker: WorkerClient, tick: int) -> bool:
    """Get one of the decisions that a tick lacks. False if it lacks none."""
    for branch in run.branches_in_view:
        if run.awaits_decision(branch, tick):
            await _extend(run, roster, worker, branch)
            return True
    adviser = run.view.adviser
    can_advise = tick < len(run.branch.moves) and not run.runtime.over_quota
    if adviser and can_advise and not adviser.failure and not run.advice_at(tick):
        await _consult(run, roster, worker, adviser, tick)
        return True
    return False


async def _extend(run: Run, roster: Roster, worker: WorkerClient, branch: Branch) -> None:
    """Get one seat's preparation or move. Once every seat has a move, add them to the branch."""
    controller, tick, before = run.yet_to_decide(branch)[0], len(branch.moves), branch.moves[-1:]
    seat = controller.seat
    if roster.has_changed(controller):
        controller = branch.controllers[seat] = renewed(controller, roster)

    def is_wanted() -> bool:
        is_unchanged = branch.controllers[seat] is controller and branch.moves[-1:] == before
        is_forced = run.pending_move(branch, seat) is not None
        return is_unchanged and not is_forced and branch in run.branches_in_view

    try:
        request = request_for(run, roster, branch, tick, controller)
        decision = await worker.call(lambda host: host.decide(request), is_wanted)
        if decision.action is None:
            controller.preparation = decision
        else:
            submit(run, branch, seat, Move.as_decided(decision, controller))
    except AgentError as error:
        run.runtime.failures[branch] = AgentFailure(error.failure, controller, tick)
    except LimitError as error:
        run.runtime.failures[branch] = AgentFailure(Failure(str(error)), controller, tick)


async def tell_result(run: Run, roster: Roster, worker: WorkerClient) -> None:
    """To the next agent that has yet to hear it. What it prints is shown with its last move."""
    branch, controller = run.runtime.untold[0]
    info, moves = roster.agent_of(controller), branch.moves_of(controller.seat)
    last = next((move for move in reversed(moves) if move.decision), None)
    has_played_it_out = last and last.controller is controller and run.recording.has_ended(branch)
    # Only Java's agents have a method for it.
    if info and info.spec.is_java and has_played_it_out and last and last.decision:
        try:
            request = request_for(run, roster, branch, len(moves), controller)
            last.decision.output += await worker.call(
                lambda host: host.tell_result(request), lambda: True
            )
        except AgentError as error:
            remark = run.about(controller.seat, plain.text(error.failure.account))
            run.runtime.passing_remarks.append(remark)
        run.changed()
    del run.runtime.untold[0]


async def _consult(
    run: Run, roster: Roster, worker: WorkerClient, adviser: Adviser, tick: int
) -> None:
    """The adviser keeps its memory while the ticks come in order, and otherwise starts afresh."""
    actions = [joint.actions for joint in run.branch.moves[: tick + 1]]
    is_in_step = [joint.actions for joint in adviser.shadow.moves] == actions[:tick]
    if not is_in_step or roster.has_changed(adviser.controller):
        controller = renewed(replace(adviser.controller, since=tick), roster)
        run.view.adviser = adviser = Adviser.joining(run.branch, controller)

    try:
        request = request_for(run, roster, adviser.shadow, tick, adviser.controller)
        decision = await worker.call(
            lambda host: host.decide(request), lambda: run.view.adviser is adviser
        )
    except AgentError as error:
        adviser.failure = error.failure
        return
    if decision.action is None:
        adviser.controller.preparation = decision
    else:
        seat = adviser.controller.seat
        overruled = Move(actions[tick][seat], adviser.controller, decision)
        adviser.shadow.moves.append(JointMove.of_actions(actions[tick]).with_move(seat, overruled))
