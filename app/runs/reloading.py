"""Taking up the edited code of an agent."""

from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run, Superseded
from tickscope.arena.loading import AgentInfo
from tickscope.arena.recording import Player


def renewed(player: Player, info: AgentInfo) -> Player:
    """The same player in its new version. It joined when the old one did, and so relives its ticks."""
    kept = {name: value for name, value in player.parameters.items() if name in info.parameters}
    return Player(info.id, info.title, kept, player.budget, info.source_hash, player.since)


def is_outdated(player: Player, roster: Roster) -> bool:
    info = roster.agents.get(player.agent)
    return info is not None and info.source_hash != player.source_hash


def decide_again(run: Run, roster: Roster, edited: set[str]) -> None:
    """Have the new version decide the tick in view. The old version's future stays as a branch."""
    run.detail = run.whole = None
    if run.adviser and run.adviser.player.agent in edited:
        run.adviser.failure = None
        run.adviser.shadow.moves.clear()
    tick = run.tick - (run.state.outcome is not None)
    player = run.branch.player_at(tick)
    if player is None or player.agent not in edited or not is_outdated(player, roster):
        return

    successor = renewed(player, roster.agents[player.agent])
    old = run.branch.moves[tick].decision if tick < len(run.branch.moves) else None
    if old:
        run.superseded[successor] = Superseded(tick, old, player.preparation)
    run.stop()
    run.recording.branch = run.recording.make_way(run.branch, tick, successor)
    run.go_to(tick)
