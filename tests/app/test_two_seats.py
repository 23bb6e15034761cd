"""A run gets a decision from each seat, and keeps both."""

import asyncio

from support.tiny import DUEL_LEVEL, DUEL_RULES
from tickscope import Game, play
from tickscope.app.protocol.commands import AgentChoice
from tickscope.app.roster import Roster
from tickscope.app.runs.command_handler import controller_for
from tickscope.app.runs.deciding import decide_next
from tickscope.app.runs.document import RunDocument
from tickscope.app.runs.run import Run
from tickscope.app.runs.view import Adviser
from tickscope.app.storage.database import Database
from tickscope.app.storage.saving import RunSaver
from tickscope.arena.recording import Recording
from tickscope.arena.workers.in_process_host import InProcessHost


class NearbyWorker:
    def __init__(self):
        self.host = InProcessHost()

    async def call(self, method, is_wanted):
        return method(self.host)


def test_it_plays_as_the_command_does_and_both_seats_are_kept(tmp_path):
    game, roster = Game.from_text(DUEL_RULES, DUEL_LEVEL), Roster.of([])
    choice = AgentChoice(agent="mcts", budget="100calls")
    controllers = [controller_for(choice, roster, 0, seat) for seat in (0, 1)]
    run = Run(RunDocument(Recording(game, game.level_source(0), 1, *controllers)))
    run.recording.seat = 1
    run.view.adviser = Adviser.joining(run.branch, controller_for(choice, roster, 0, 1))
    database, worker = Database(tmp_path / "runs.sqlite3"), NearbyWorker()
    saver = RunSaver(database, run, "me")

    async def play_on():
        for tick in range(3):
            while await decide_next(run, roster, worker, tick):
                saver.save()

    asyncio.run(play_on())
    kept = RunSaver.load(database, run.id).run
    database.close()
    played = play(game, "mcts", opponent="mcts", budget="100calls")
    assert (kept.seat, kept.advice_at(2).action) == (1, run.advice_at(2).action)
    for tick, joint in enumerate(played.branch.moves[:3]):
        assert kept.branch.moves[tick].plays_as(joint)
        for ours, theirs in zip(kept.branch.moves[tick], run.branch.moves[tick], strict=True):
            assert ours.decision.evidence == theirs.decision.evidence != b""
