"""Putting a tick together from each seat's move, whether an agent decided it or the user forced it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import PendingMove
from tickscope.arena.history import Branch
from tickscope.arena.moves import Controller, JointMove, Move
from tickscope.engine import Action


def submit(run: Run, branch: Branch, seat: int, move: Move, later: Sequence[Action] = ()) -> None:
    """Give a seat's move for the tick after a branch's last. The last seat's move plays that tick."""
    run.runtime.pending[branch, seat] = PendingMove(branch.moves[-1:], move, tuple(later))
    seats = run.recording.seats
    while all(run.pending_move(branch, each) for each in seats):
        waiting = [run.runtime.pending.pop((branch, each)) for each in seats]
        joint = JointMove(*(each.move for each in waiting))
        state = run.recording.state_at(len(branch.moves), branch)
        joint.apply_to(state)  # This raises if the game outgrows a limit.
        _append(run, branch, joint)
        for each, pending in enumerate(waiting):
            if pending.later and state.outcome is None:
                forced = Move(pending.later[0], pending.move.controller)
                run.runtime.pending[branch, each] = PendingMove([joint], forced, pending.later[1:])


def force(run: Run, seat: int, actions: Sequence[Action]) -> None:
    """From the tick in view. Once another seat has yet to decide, the rest waits for the scheduler."""
    for done, action in enumerate(actions):
        if run.state.outcome:
            return
        moves = run.known_moves(run.tick)
        own = moves[seat]
        controller = run.branch.controller_at(run.tick, seat)
        forced = moves[seat] = Move(action, controller, own.decision if own else None)
        if not all(moves):
            submit(run, run.branch, seat, forced, actions[done + 1 :])
            run.runtime.target_tick = run.tick + len(actions) - done
            run.go_to(run.tick)
            return
        _play(run, seat, JointMove(*filter(None, moves)))


def add_persons_move(run: Run, seat: int, action: Action) -> int:
    """After any that still wait for the agent. Returns the tick that they all lead to."""
    branch, tick = run.branch, len(run.branch.moves)
    if not run.pending_move(branch, seat):
        submit(run, branch, seat, Move(action))
        return tick + 1
    pending = run.runtime.pending[branch, seat]
    later = (*pending.later, action)
    run.runtime.pending[branch, seat] = replace(pending, later=later)
    return tick + 1 + len(later)


def put_in(run: Run, tick: int, players: Mapping[int, Controller | None]) -> None:
    """Have these seats' new players take over at a tick. Any other seat keeps its move there."""
    moves = run.known_moves(tick)
    seat, controller = next(iter(players.items()))
    branch = run.recording.branch = run.recording.make_way(run.branch, tick, controller, seat)
    for seat, controller in players.items():
        branch.controllers[seat], moves[seat] = controller, None
        run.runtime.pending.pop((branch, seat), None)
    _keep(run, branch, moves)
    run.go_to(tick)


def fork_for(run: Run, tick: int, controller: Controller) -> Branch:
    """As `put_in`, on a new branch beside the one in view."""
    moves = run.known_moves(tick)
    moves[controller.seat] = None
    branch = run.recording.fork(run.branch, tick, controller)
    _keep(run, branch, moves)
    return branch


def _append(run: Run, branch: Branch, joint: JointMove) -> None:
    branch.moves.append(joint)
    if run.recording.game.players > 1 and run.recording.has_ended(branch):
        run.runtime.untold += [(branch, each) for each in branch.controllers if each]


def _keep(run: Run, branch: Branch, moves: list[Move | None]) -> None:
    for seat, move in enumerate(moves):
        if move and run.pending_move(branch, seat) is not move:
            submit(run, branch, seat, move)


def _play(run: Run, seat: int, joint: JointMove) -> None:
    """At the tick in view, on a branch that has played it already if there is one."""
    tick, moves = run.tick, run.branch.moves
    if tick == len(moves) or not moves[tick].plays_as(joint):
        # This raises, before anything is changed, if the game outgrows a limit.
        joint.apply_to(run.state)
        twin = _branch_that_played(run, joint, tick)
        if twin is None:
            twin = run.recording.make_way(run.branch, tick, joint[seat].controller, seat)
            _append(run, twin, joint)
            for each in run.recording.seats:
                run.runtime.pending.pop((twin, each), None)
        run.switch_to(twin)
    run.go_to(tick + 1)


def _branch_that_played(run: Run, wanted: JointMove, tick: int) -> Branch | None:
    for branch in run.recording.branches:
        if len(branch.moves) > tick and branch.moves[:tick] == run.branch.moves[:tick]:
            is_by_same = branch.controllers_at(tick) == [move.controller for move in wanted]
            if is_by_same and branch.moves[tick].plays_as(wanted):
                return branch
    return None
