"""Java agents of both base classes in a game for two. test_observations.py has what they are told."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from support.java_projects import agent, write
from support.server import Client, server_in_thread, tickscope
from support.tiny import DUEL_LEVEL, DUEL_RULES, write_game
from tickscope import Action, Game
from tickscope.arena.evidence.showing import FULL
from tickscope.arena.failures import AgentError
from tickscope.arena.history import History
from tickscope.arena.host import DecisionRequest
from tickscope.arena.loading import new_controller
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.worker import Worker

DUELLIST = Path(__file__).parent / "agents" / "duellist" / "Agent.java"

# Player 1 cannot see the two pits.
RULES = DUEL_RULES.replace("pit > Immovable", "pit > Immovable hidden=False,True")
# It walks left, and gives up in the fourth tick.
FOR_ONE = """
    java.util.Set<Boolean> opponentDied = new java.util.TreeSet<>();
    for (int i = 0; i < 50; i++) {
        StateObservation next = state.copy();
        next.advance(Types.ACTIONS.ACTION_NIL);
        opponentDied.add(next.getGameWinner() == Types.WINNER.PLAYER_WINS);
    }
    if (state.getGameTick() == 0) System.out.println("opponent died " + opponentDied);
    if (state.getGameTick() < 3) return Types.ACTIONS.ACTION_LEFT;
    System.out.println("at " + state.getAvatarPosition().x + " with " + state.getGameScore());
    for (core.game.Event event : state.getEventsHistory()) System.out.println("event at " + event.position.x);
    return Types.ACTIONS.ACTION_ESCAPE;"""


@pytest.fixture
def duel(tmp_path):
    return write_game(tmp_path, "duel", RULES, DUEL_LEVEL)


def test_an_agent_for_two_beats_one_for_one_that_sees_only_its_own_side(duel, tmp_path):
    for_one = write(tmp_path / "ana", {"mine/Agent.java": agent(act=FOR_ONE)})
    agents = ("--agent", DUELLIST, "--opponent", for_one)
    done = tickscope("play", duel, *agents, "--budget", "600calls", "--json")
    assert json.loads(done.stdout)["outcomes"] == ["win", "loss"], done.stderr
    assert done.stderr.splitlines() == [
        "player 0 sees 32",
        "opponent died [false, true]",
        "at 60.0 with 2.0",
        "event at 70.0",
        "player 0 hears [PLAYER_WINS, PLAYER_LOSES]",
    ]


def test_the_second_seat_is_shown_and_repeats_and_a_game_for_one_has_none(duel, tmp_path):
    with closing(Worker()) as worker:
        [info] = worker.load(AgentSpec.parse(str(DUELLIST)))

        def request(tick):
            return DecisionRequest.of(history, history.branch, tick, controller, info.spec)

        game, controller = Game.from_file(duel), new_controller(info, {}, "200calls", seat=1)
        history = History(game, game.level(0).source, 1, controller)
        controller.preparation = worker.decide(request(0))
        assert controller.preparation.output == "player 1 sees 30\n"
        decisions = []
        for tick in range(3):
            decisions.append(worker.decide(request(tick)))
            move = Move.as_decided(decisions[-1], controller)
            history.branch.moves.append(JointMove(Move(Action.NIL), move))

        for tick in (1, 0, 2):
            inspection = worker.inspect(request(tick), decisions[tick], FULL, None)
            assert inspection.repeated
        assert inspection.evidence.views[0].title == "Plans tried"
        assert inspection.evidence.pictures

        game, controller = Game.from_file(write_game(tmp_path)), new_controller(info, {}, "9calls")
        history = History(game, game.level(0).source, 1, controller)
        controller.preparation = worker.decide(request(0))
        with pytest.raises(AgentError, match=r"There is no player 1\. This game is for one player"):
            worker.decide(request(0))


@pytest.mark.long
def test_the_debugger_tells_an_agent_the_result(duel):
    with (
        server_in_thread(agents=[DUELLIST], games=[duel.parent]) as (url, _),
        Client(url) as client,
    ):
        client.send("open", game="duel", others=[{"agent": "person"}], seat=0)
        client.send("press", action=Action.DOWN)
        client.until(lambda _: any("hears" in each.get("output", "") for each in client.timeline))
    assert client.timeline[0]["output"] == "player 0 hears [PLAYER_WINS, PLAYER_LOSES]\n"
