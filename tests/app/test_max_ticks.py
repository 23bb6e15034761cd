"""The limit on ticks: where it comes from, and that it goes wherever its game does."""

import json
import pickle

import pytest

from support.experiments import Lab
from support.server import Client, Server, tickscope
from support.tiny import CORRIDOR, LEVEL, RULES, write_agent, write_game
from tickscope import Action, Game, InputError, load_recording, play
from tickscope.agents.champion.game_knowledge import GameKnowledge
from tickscope.arena.action_files import parse_action_file
from tickscope.arena.past import PastDecisions, packed_actions

SLOW = RULES.replace("limit=29 win=False", "limit=2100 win=True")


class Idle:
    def act(self, state, budget):
        return Action.NIL


def idle_end(state):
    state.follow([Action.NIL] * 200_000)
    return state.outcome, state.tick, state.ending


@pytest.mark.parametrize(
    ("timeouts", "given", "limit", "end"),
    [
        ([], None, 2000, ("loss", 2001, None)),
        ([29], None, 2000, ("win", 30, 2)),
        ([5000], None, 5000, ("win", 5001, 2)),
        ([9000, 5000], None, 5000, ("win", 5001, 3)),
        ([10**9], None, 100_000, ("loss", 100_001, None)),
        ([5000], 2000, 2000, ("loss", 2001, None)),
        ([], 10_000, 10_000, ("loss", 10_001, None)),
    ],
)
def test_the_limit_is_the_given_one_or_a_later_timeout(timeouts, given, limit, end):
    lines = "".join(f"        Timeout limit={each} win=True\n" for each in timeouts)
    rules = RULES.replace("        Timeout limit=29 win=False\n", lines)
    game = Game.from_text(rules, LEVEL).with_max_ticks(given)
    copied_game, copied_state = pickle.loads(pickle.dumps((game, game.start())))
    for state in (game.start(), copied_game.start(), copied_state):
        assert (state.max_ticks, GameKnowledge(state).ticks_left) == (limit, limit + 1)
        assert idle_end(state) == end


@pytest.mark.parametrize("given", [0, -1, 100_001, 2.5, "9", True])
def test_a_bad_limit_is_refused(given):
    with pytest.raises(InputError, match="The limit on ticks must be"):
        play(Game.from_text(RULES, LEVEL), Idle(), max_ticks=given)


def test_the_commands_say_that_the_limit_ended_a_game_and_a_recording_keeps_it(tmp_path):
    game, agent = write_game(tmp_path), write_agent(tmp_path, "return Action.NIL")
    saved, actions = tmp_path / "run.json", tmp_path / "actions.txt"
    options = ["--agent", agent, "--save", saved, "--save-actions", actions]
    played = tickscope("play", game, "--max-ticks", 7, *options)
    assert "8 ticks. The game reached the limit on ticks (--max-ticks 7)." in played.stdout

    kept = tickscope("replay", saved, "--max-ticks", 20, "--json")
    assert "keeps the limit that it was played with" in kept.stderr
    again = tickscope("replay", actions, "--game", game, "--max-ticks", 7, "--json")
    for result in (json.loads(kept.stdout), json.loads(again.stdout)):
        assert (result["ticks"], result["max_ticks"], result["reached_max_ticks"]) == (8, 7, True)

    refused = tickscope("serve", "--no-browser", "--max-ticks", 100_001)
    assert (refused.returncode, "from 1 to 100,000" in refused.stderr) == (1, True)


def test_an_action_file_that_outlasts_the_limit_points_to_the_option():
    content = b"1 1 2.0 2504\n" + b"ACTION_NIL\n" * 2500 + b"ACTION_RIGHT\n" * 5
    game = Game.from_text(RULES.replace("limit=29", "limit=5000"), LEVEL)
    whole, remark = parse_action_file(content, "run.txt", game, 0)
    assert (whole.outcome, whole.ticks, remark) == ("win", 2505, None)
    _, remark = parse_action_file(content, "run.txt", game.with_max_ticks(2000), 0)
    assert remark.endswith("give that as --max-ticks.")


def test_a_recording_of_version_1_ends_where_it_did_despite_a_later_timeout(tmp_path):
    path, game = tmp_path / "run.json", Game.from_text(SLOW, LEVEL)
    play(game, Idle(), explain=False).save(path)
    new = load_recording(path)
    assert (new.outcome, new.ticks, new.reached_max_ticks) == ("win", 2101, False)

    stored = json.loads(path.read_text(encoding="utf-8")) | {"version": 1}
    del stored["max_ticks"], stored["branches"][0]["moves"][2001:]
    stored["branches"][0] |= {"outcome": "loss", "score": 0}
    path.write_text(json.dumps(stored), encoding="utf-8")
    old = load_recording(path)
    assert (old.outcome, old.ticks, old.reached_max_ticks) == ("loss", 2001, True)


def test_an_experiment_plays_to_its_limit_and_keeps_it(tmp_path):
    lab = Lab(tmp_path)
    store = lab.run('agents = ["mine.py:Walker"]\nlevels = [0]\nmax_ticks = 6')
    (row,) = store.rows()
    assert (row.outcome, row.ticks, store.replay(row).reached_max_ticks) == ("loss", 7, True)


def test_a_request_holds_the_whole_past_of_its_own_branch():
    played = play(Game.from_text(SLOW, LEVEL), Idle(), explain=False, max_ticks=400)
    other = play(played.game, Idle(), explain=False)
    controller = played.controller
    forked = played.branch.moves[:200] + other.branch.moves[200:]
    for moves in (played.branch.moves, forked):
        for tick in (0, 127, 128, 129, 400, 256):
            past = pickle.loads(pickle.dumps(PastDecisions.of(moves, tick, controller)))
            expected = [(move[0].decision.id, number) for number, move in enumerate(moves[:tick])]
            assert [each[:2] for each in past] == [(controller.preparation.id, 0), *expected]
            assert packed_actions(moves, tick) == bytes(tick)


def test_the_debugger_plays_to_its_limit_and_a_kept_run_keeps_it(tmp_path):
    with Server("--agent", write_agent(tmp_path, "return Action.NIL"), "--max-ticks=4") as server:
        with Client(server.url) as client:
            client.open(CORRIDOR, "mine.py:Mine")
            client.play_to_rest()
        server.stop()
        server.start(None, "--max-ticks=20")
        with Client(server.url) as again:
            again.send("attach", run=client.run["id"])
            end = again.settled(5)
    assert (end["board"]["outcome"], again.run["scene"]["max_ticks"]) == ("loss", 4)
