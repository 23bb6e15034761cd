"""Review, and the search for a way out, from either seat of a game for two."""

import json
from pathlib import Path

import pytest

from support.planted import Examiner, faults_in
from support.server import tickscope
from support.tiny import DOWN, DUEL_LEVEL, DUEL_RULES, LEFT, NIL, RIGHT, UP, write_game
from tickscope import Action, Game, load_recording
from tickscope.app.terminal.printing import print_result
from tickscope.arena.history import KeptReview
from tickscope.arena.likeness import Likeness
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.recording import Recording
from tickscope.arena.rescue import find_rescue
from tickscope.arena.review.endings import why_lost
from tickscope.arena.review.judging.allowance import SECOND
from tickscope.arena.review.judging.judgement import Judging
from tickscope.arena.review.models import Review

AGENTS = Path(__file__).parent / "duellists"
RED_WINS = [(RIGHT, NIL)] * 4
ON_POINTS = DUEL_RULES.replace(
    "limit=29 win=False,False", "limit=3 win=False,False count_score=True"
)
RED_KILLS = DUEL_RULES.replace("avatar pit >", "blue red > killSprite\n        avatar pit >")
SHARED_FATE = DUEL_RULES.replace("stype=red win=False,True", "stype=red win=False,False")
DOUBLING = DUEL_RULES.replace(
    "        pit > Immovable\n", "        pit > Missile speed=0\n        hole > Missile speed=0\n"
).replace(
    "avatar pit > killSprite",
    "avatar floor > transformToAll stype=pit stypeTo=hole\n"
    "        blue floor > transformToAll stype=hole stypeTo=pit",
)
NEAR = "wwwwwwww\nwA.B..fw\nw......w\nwwwwwwww\n"
FAR = "wwwwwwwwwwwwwwwwwww\nwf..........A.c.B.w\nw.c.........c...x.w\nwwwwwwwwwwwwwwwwwww\n"


def played(moves, seat, rules=DUEL_RULES, level=DUEL_LEVEL):
    game = Game.from_text(rules, level)
    history = Recording(game, game.level_source(0), 1)
    history.branch.moves += map(JointMove.of_actions, moves)
    history.sit_at(seat)
    return history


def judged(history):
    judging = Judging(history, work=0.3 * SECOND)
    while (judgement := judging.go_on()).share < 1:
        pass
    return judgement


def rescued(history):
    return find_rescue(history.state_at(0), history.actions, history.replies)


@pytest.mark.parametrize(
    ("game", "kind", "words"),
    [
        ((RED_WINS, 1), "beaten", "The other player won first, by line"),
        (([(NIL, LEFT)] * 4, 0), "beaten", "stype=blueFlag"),
        (([(RIGHT, NIL)] * 2 + [(NIL, NIL)] * 2, 1, ON_POINTS), "outscored", "2 to 0"),
        (([(NIL, DOWN)], 1), "killed", "on meeting pit"),
        (([(RIGHT, NIL)] * 2, 1, RED_KILLS, NEAR), "killed", "the other player's red"),
        (([(DOWN, NIL)], 1, SHARED_FATE), "both-lost", "Both players lost."),
        (([(NIL, NIL)] * 30, 1), "stuck", "Both players lost. Time ran out."),
        (([(NIL, NIL)] * 20, 0, DOUBLING), "both-lost", "GVGAI's limit of 10,000 sprites"),
    ],
)
def test_why_a_seat_lost(game, kind, words):
    loss = why_lost(played(*game))
    assert loss.kind == kind
    assert words in loss.text


def test_a_player_is_not_said_to_give_up_when_its_partner_did():
    together = DUEL_RULES.replace("True,False", "True,True").replace("False,True", "False,False")
    history = played([], 0, together)
    history.branch.moves.append(JointMove(Move(Action.NIL), Move(Action.NIL, gave_up=True)))
    assert why_lost(history).text == "Both players lost. The other gave up at tick 0."
    history.sit_at(1)
    assert why_lost(history).kind == "gave-up"


def test_an_opponent_is_luck_even_in_a_plain_game():
    assert Likeness.of(Game.from_text(DUEL_RULES, DUEL_LEVEL)).luck


def test_a_way_out_answers_the_real_moves_and_proves_nothing_of_others():
    history = played(RED_WINS, 1)
    rescue = rescued(history)
    assert (rescue.tick, rescue.actions, rescue.wins) == (0, [Action.LEFT] * 4, True)
    assert rescue.has_opponent
    assert rescue.proved_from == history.ticks  # Red might have stopped short.


def test_a_loss_that_no_reply_avoids_is_proved():
    level = "wwwwwww\nwAwfwBw\nwwwwwww\n"
    rescue = rescued(played([(NIL, NIL)] * 30, 1, level=level))
    assert (rescue.tick, rescue.proved_from) == (None, 0)


def test_a_step_into_a_pit_is_a_mistake_with_its_assumption_and_its_real_route():
    judgement = judged(played([(NIL, LEFT), (NIL, RIGHT), (NIL, DOWN)], 1))
    mistake = judgement.mistakes[0]
    assert (mistake.tick, mistake.played.action) == (2, Action.DOWN)
    assert mistake.played.route == [(9, 1), (9, 2)]
    assert "the other player moved at random" in mistake.text
    assert not mistake.better.is_proved
    assert [each.tick for each in judgement.chances if each.is_proved] == [3]


def test_being_outguessed_is_no_mistake():
    judgement = judged(played([(RIGHT, UP), (RIGHT, UP)], 1, RED_KILLS, NEAR))
    assert judgement.mistakes == []
    assert "bad luck" not in judgement.reason


def test_a_death_is_no_defeat_where_points_decide():
    rules = ON_POINTS.replace("SpriteCounter stype=blue win=True,False", "")
    history = played([(RIGHT, DOWN), (RIGHT, NIL), (NIL, NIL), (NIL, NIL)], 1, rules)
    assert why_lost(history).text.endswith("2 to 0. The avatar had been dead since tick 1.")
    assert judged(history).defeat == history.ticks


def test_each_seats_review_is_kept_and_saved(tmp_path):
    history = played(RED_WINS, 0)
    for seat, verdict in ((0, "old"), (1, "blue"), (0, "red")):
        review = Review(4, [], [], [], [], verdict)
        history.keep_review(KeptReview(review, history.branch, history.branch.moves, {}, seat=seat))
    history.save(tmp_path / "duel.json")
    reviews = load_recording(tmp_path / "duel.json").reviews
    assert {kept.seat: kept.review.verdict for kept in reviews} == {0: "red", 1: "blue"}
    assert len(reviews) == 2


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("duel"), "duel", DUEL_RULES, FAR)


def test_the_commands_take_the_seat_of_the_users_agent(duel):
    agent, saved = AGENTS / "negamax.py", duel.with_name("game.json")
    options = ["--opponent", agent, "--budget", "150iterations", "--max-ticks", 3, "--save", saved]
    tickscope("play", duel, "--agent", "random", *options, check=True)
    done = tickscope("inspect", saved, "--agent", agent, "--tick", 0, "--json", check=True)
    assert "player 1 (Negamax)" in done.stderr
    root = json.loads(done.stdout)["views"][0]["root"]
    assert sum(child["visits"] for child in root["children"]) == 150
    # Each of its four moves has one visit before it has a reply.
    assert sum(reply["visits"] for reply in root["replies"]) == 150 - 4
    assert "no seat 2" in tickscope("review", saved, "--seat", 2).stderr


@pytest.mark.parametrize("agent", ["joint.py", "negamax.py"])
def test_a_sound_search_raises_no_alarm(duel, agent):
    with Examiner(AGENTS / agent) as examiner:
        diagnosis = examiner.diagnose(f"{duel}:0", "150iterations", ticks=8, seat=1)
    assert (diagnosis.findings, diagnosis.remarks, diagnosis.examined) == ([], [], 8)


@pytest.mark.parametrize("fault", faults_in(AGENTS), ids=lambda fault: fault.name)
def test_a_planted_fault_is_named_from_seat_1(duel, fault, tmp_path):
    with Examiner(fault.plant(tmp_path)) as examiner:
        diagnosis = examiner.diagnose(f"{duel}:0", fault.budget, fault.ticks, seat=1)
    assert fault.kind in [finding.kind for finding in diagnosis.findings]


@pytest.mark.parametrize(("rules", "is_capped"), [(DOUBLING, True), (DUEL_RULES, False)])
def test_play_says_when_the_cap_on_sprites_ended_a_game(capsys, rules, is_capped):
    history = played([(NIL, NIL)] * (20 if is_capped else 30), 0, rules)
    print_result(history, as_json=False)
    assert ("limit of 10,000 sprites" in capsys.readouterr().out) == is_capped
    print_result(history, as_json=True)
    assert json.loads(capsys.readouterr().out)["reached_sprite_cap"] == is_capped
