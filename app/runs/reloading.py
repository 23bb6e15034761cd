"""Taking up the edited code of an agent."""

from tickscope.app.roster import Roster
from tickscope.app.runs.document import Superseded
from tickscope.app.runs.run import Run
from tickscope.arena.recording import Player


def renewed(player: Player, roster: Roster) -> Player:
    """The same player in its new version. It joined when the old one did, and so relives its ticks."""
    info = roster.version_of(player)
    if info is None:
        return player
    kept = {name: value for name, value in player.parameters.items() if name in info.parameters}
    return Player(info.id, info.title, kept, player.budget, info.source_hash, player.since)


def is_outdated(player: Player, roster: Roster) -> bool:
    info = roster.version_of(player)
    return info is not None and info.source_hash != player.source_hash


def take_up_edits(run: Run, roster: Roster, edited: set[str]) -> None:
    run.runtime.detail = run.runtime.whole = None
    if run.view.adviser and run.view.adviser.player.agent in edited:
        run.view.adviser.failure = None
        run.view.adviser.shadow.moves.clear()
    player = run.branch.player_at(_decided_tick(run))
    if player and player.agent in edited:
        decide_again(run, roster)


def decide_again(run: Run, roster: Roster) -> None:
    """Have the new version decide the tick in view. The old version's future stays as a branch."""
    tick = _decided_tick(run)
    player = run.branch.player_at(tick)
    if player is None or not is_outdated(player, roster):
        return

    successor = renewed(player, roster)
    old = run.branch.moves[tick].decision if tick < len(run.branch.moves) else None
    if old:
        run.document.superseded[successor] = Superseded(tick, old)
    run.stop()
    run.recording.branch = run.recording.make_way(run.branch, tick, successor)
    run.go_to(tick)


def _decided_tick(run: Run) -> int:
    """The end of a game has no decision, so there the last one counts."""
    return run.tick - (run.state.outcome is not None)
