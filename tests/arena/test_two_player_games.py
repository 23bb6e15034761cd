"""Playing, saving and opening games for two."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

from support.tiny import DUEL_LEVEL, DUEL_RULES, LEVEL, RULES, write_agent, write_game
from tickscope import Action, Agent, Game, InputError, load_recording, play
from tickscope.arena.action_files import dump_action_file, is_action_file, parse_action_file
from tickscope.arena.host import DecisionRequest, GameRequest, GameSoFar
from tickscope.arena.lateness import lenient
from tickscope.arena.matches import play_match
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.in_process_host import InProcessHost
from tickscope.arena.workers.worker import Worker

DUEL = Game.from_text(DUEL_RULES, DUEL_LEVEL)
INWARDS = "return Action.LEFT if state.seat else Action.RIGHT"


class Runner(Agent):
    def act(self, state, budget):
        return Action.LEFT if state.seat else Action.RIGHT


class Idle(Agent):
    def act(self, state, budget):
        self.drawn = self.rng.random()
        return Action.NIL


class Greedy(Agent):
    def act(self, state, budget):
        for _ in range(100):
            state.copy().advance(Action.NIL)
        return Action.NIL


def test_the_result_is_seen_from_the_agents_seat_and_is_saved(tmp_path):
    played = play(DUEL, Runner, opponent=Idle(), seat=1)
    played.save(tmp_path / "run.json")
    for each in (played, load_recording(tmp_path / "run.json")):
        assert (each.outcomes, each.scores) == (("loss", "win"), (0, 2))
        assert (each.outcome, each.score, each.actions) == ("win", 2, [Action.LEFT] * 4)
        assert [controller.title for controller in each.branch.controllers] == ["Idle", "Runner"]


def test_each_seat_has_its_own_random_numbers():
    first, second = Idle(), Idle()
    play(DUEL, first, opponent=second)
    assert first.drawn != second.drawn


def test_a_host_makes_either_seats_decisions_again():
    played = play(DUEL, "mcts", opponent="mcts", budget="100calls")
    tick = played.ticks - 1
    for seat, controller in enumerate(played.branch.controllers):
        request = DecisionRequest.of(
            played, played.branch, tick, controller, AgentSpec.parse("mcts")
        )
        assert InProcessHost().decide(request).repeats(played.branch.moves[tick][seat].decision)


def test_a_disqualified_player_forfeits():
    played = play(DUEL, Idle, opponent=Greedy, opponent_budget="1calls", strict=True)
    assert played.outcomes == ("win", "loss")
    assert [bool(each.disqualification) for each in played.conduct] == [False, True]


def test_a_game_for_one_has_no_opponent_and_no_second_seat():
    corridor = Game.from_text(RULES, LEVEL)
    with pytest.raises(InputError, match="no opponent"):
        play(corridor, opponent="random")
    with pytest.raises(InputError, match="no seat 1"):
        play(corridor, seat=1)


def test_a_match_blames_the_seat_whose_process_died(tmp_path):
    act = "if state.seat and state.tick == 2:\n    os._exit(3)\nprint(state.tick)\n" + INWARDS
    spec = AgentSpec.parse(str(write_agent(tmp_path, act, head="import os")))
    played = PlayedGame(DUEL, DUEL.level_source(0), 1)
    start = GameSoFar.of(played, played.branch, 0)
    request = GameRequest(start, spec, None, lenient, measure=True, keep_prints=True)
    with closing(Worker()) as first, closing(Worker()) as second:
        reports = play_match([request, request], [first, second])
    assert (reports[0].failure, reports[1].failure.exit_status) == (None, 3)
    for seat, report in enumerate(reports):
        for event in report.events:
            played.add(event, seat)
    played.add_failure(reports[1].failure, 1)
    assert (played.ticks, played.outcomes, played.scores) == (2, ("win", "loss"), (2, 2))
    assert played.measures.route_length == 3


def test_the_command_plays_an_opponent_in_a_file(tmp_path):
    game = write_game(tmp_path, "duel", DUEL_RULES, DUEL_LEVEL)
    agent = write_agent(tmp_path, "print('thinking')\n" + INWARDS)
    words = ["play", game, "--agent", "random", "--opponent", agent, "--seat", "1", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "tickscope", *words], capture_output=True, text=True, check=True
    )
    result = json.loads(done.stdout)
    assert (result["seat"], result["score"]) == (1, result["scores"][1])
    assert result["opponent_actions"] == ["RIGHT"] * result["ticks"]
    assert done.stderr.count("thinking") == result["ticks"]


def test_in_an_action_file_the_survivor_gets_the_lines_with_one_action():
    rules = DUEL_RULES.replace("SpriteCounter stype=red win=False,True", "")
    start = "5 3\n0.0 2.0 \n0 1 \nACTION_DOWN ACTION_LEFT \n"
    shifted, padded = start + "ACTION_LEFT \n" * 3, start + "ACTION_NIL ACTION_LEFT \n" * 3
    for text in (shifted, padded):
        game = Game.from_text(rules, DUEL_LEVEL)
        recording, remark = parse_action_file(text.encode(), "run.txt", game, 0)
        assert (remark, recording.outcomes) == (None, ("loss", "win"))
        assert dump_action_file(recording) == padded
        assert is_action_file(text.encode())
