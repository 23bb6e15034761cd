"""A Java agent reads the limit of the game in hand."""

from support.java_projects import agent, write
from support.tiny import LEVEL, RULES
from tickscope import Action, Game
from tickscope.arena.host import GameRequest, GameSoFar
from tickscope.arena.lateness import lenient
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.worker import Worker

UP_AT_THE_LAST = """return state.getGameTick() == core.competition.CompetitionParameters.MAX_TIMESTEPS
    ? Types.ACTIONS.ACTION_UP : Types.ACTIONS.ACTION_NIL;"""


def test_each_game_in_one_process_has_its_own(tmp_path):
    spec = AgentSpec.parse(str(write(tmp_path, {"mine/Agent.java": agent(act=UP_AT_THE_LAST)})))
    worker = Worker()
    try:
        for limit in (3, 5):
            game = Game.from_text(RULES, LEVEL).with_max_ticks(limit)
            played = PlayedGame(game, game.level(0).source, 1)
            start = GameSoFar.of(played, played.branch, 0)
            worker.play(GameRequest(start, spec, None, lenient), played.add)
            assert played.actions == [Action.NIL] * limit + [Action.UP]
    finally:
        worker.stop()
