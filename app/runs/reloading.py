"""Taking up the edited code of an agent."""

from tickscope.app.roster import Roster
from tickscope.app.runs.document import Superseded
from tickscope.app.runs.joining import put_in
from tickscope.app.runs.run import Run
from tickscope.arena.moves import Controller


def renewed(controller: Controller, roster: Roster) -> Controller:
    """The same controller in its new version. It joins when the old one did, and replays its ticks."""
    info = roster.agent_of(controller)
    if info is None:
        return controller
    kept = {name: value for name, value in controller.parameters.items() if name in info.parameters}
    return Controller(
        info.id,
        info.title,
        kept,
        controller.budget,
        info.source_hash,
        controller.since,
        seat=controller.seat,
    )


def take_up_edits(run: Run, roster: Roster, edited: set[str]) -> None:
    run.runtime.forget_looks()
    run.forget_unread_variables()
    for branch, failure in list(run.runtime.failures.items()):
        if failure.controller.agent in edited:
            del run.runtime.failures[branch]
    if run.view.adviser and run.view.adviser.controller.agent in edited:
        run.view.adviser.failure = None
        run.view.adviser.shadow.moves.clear()
    controllers = run.branch.controllers_at(_decided_tick(run))
    if any(each and each.agent in edited for each in controllers):
        decide_again(run, roster)


def decide_again(run: Run, roster: Roster) -> None:
    """Have the new version decide the tick in view, in each seat that it plays.

    The old version's future stays as a branch.
    """
    tick = _decided_tick(run)
    agents = filter(None, run.branch.controllers_at(tick))
    successors = {each.seat: renewed(each, roster) for each in agents if roster.has_changed(each)}
    if not successors:
        return

    for seat, successor in successors.items():
        old = run.branch.move_at(tick, seat)
        if old and old.decision:
            run.document.superseded[successor] = Superseded(tick, old.decision)
    run.stop()
    put_in(run, tick, successors)


def _decided_tick(run: Run) -> int:
    """The end of a game has no decision, so there the last one counts."""
    return run.tick - (run.state.outcome is not None)
