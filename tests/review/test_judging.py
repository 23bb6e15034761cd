import pytest

from support.tiny import LEVEL, RULES, write_agent
from tickscope import Action, Game, load_game, play
from tickscope.arena.history import History
from tickscope.arena.likeness import Likeness
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.review.diagnosis import ReviewedAgent
from tickscope.arena.review.judging.allowance import SECOND
from tickscope.arena.review.judging.awareness import Foresight, awareness
from tickscope.arena.review.judging.falls import find_fall
from tickscope.arena.review.judging.judge import Judge
from tickscope.arena.review.judging.judgement import Judging
from tickscope.arena.review.judging.tally import Tally
from tickscope.arena.review.models import Line, Mistake
from tickscope.arena.review.reviewer import Reviewer
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.in_process_host import InProcessHost

LETTERS = {action.name[0]: action for action in Action if action is not Action.USE}

BOXES = """\
BasicGame square_size=10
    SpriteSet
        floor > Immovable hidden=True
        hole > Immovable
        box > Passive
        bat > RandomNPC
        avatar > MovingAvatar
    LevelMapping
        . > floor
        A > floor avatar
        b > floor box
        o > floor hole
        m > floor bat
    InteractionSet
        avatar wall > stepBack
        bat wall > stepBack
        avatar bat > killSprite
        box avatar > bounceForward
        box wall > undoAll
        box hole > killSprite scoreChange=1
    TerminationSet
        SpriteCounter stype=avatar win=False
        SpriteCounter stype=box win=True
        Timeout limit=40 win=False
"""
ROOM = "wwwwwww\nw.....w\nw.Ab.ow\nw.....w\nw.....w\nwwwwwww\n"
CAGED_BAT = "wm..www\nwwwwwww\n"
ONTO_THE_WALL = "NNDRU" + "N" * 36  # The push of tick 4 leaves the box where it cannot come back.


def history_of(rules, level, moves, seed=1):
    game = Game.from_text(rules, level)
    history = History(game, game.level_source(0), seed)
    history.branch.moves += [JointMove(Move(LETTERS[letter])) for letter in moves]
    return history


def judged(history, seconds=1):
    judge = Judge(history, seconds * SECOND)
    shares = list(judge.work(InProcessHost()))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    return judge


def test_a_box_pushed_to_the_wall_is_proved_lost_long_before_the_end():
    judge = judged(history_of(BOXES, ROOM, ONTO_THE_WALL))
    (mistake,) = judge.mistakes
    assert (mistake.tick, mistake.played.action) == (4, Action.UP)
    assert (mistake.played.chance, mistake.played.is_proved) == (0, True)
    assert (mistake.better.chance, mistake.better.is_proved) == (1, True)
    assert mistake.played.route == [(3, 3), (3, 2)]
    assert all(each.chance == (each.tick <= 4) for each in judge.chances)
    assert "luck" not in mistake.text


def test_it_is_found_by_playouts_where_there_is_luck_and_that_repeats():
    history = history_of(BOXES, ROOM + CAGED_BAT, ONTO_THE_WALL)
    judge, again = judged(history, 2), judged(history, 2)
    (mistake,) = judge.mistakes
    assert (mistake.tick, mistake.measure, mistake.played.is_proved) == (4, "winning", False)
    assert {each.chance for each in judge.chances if 4 < each.tick < history.ticks} == {None}
    assert (again.mistakes, again.chances) == (judge.mistakes, judge.chances)


@pytest.mark.parametrize(
    ("moves", "ticks", "verdict"),
    [
        ("RRRRR", [], "The game was won, and no mistake was found."),
        ("RL", [], "The game has not ended. The champion can win from its last position."),
        ("", [], "The game has not ended. The champion can win from its last position."),
        ("D", [0], "DOWN at tick 0 lost the game"),
        ("N" * 30, [25], "NIL at tick 25 lost the game"),
    ],
)
def test_every_kind_of_game_gets_an_answer(moves, ticks, verdict):
    judge = judged(history_of(RULES, LEVEL, moves))
    assert [each.tick for each in judge.mistakes] == ticks
    assert verdict in judge.verdict


def test_a_step_into_a_pit_is_a_mistake_even_where_nothing_wins():
    level = "wwwwww\nwA.wgw\nwx.www\nwwwwww\n"
    (mistake,) = judged(history_of(RULES, level, "RLD")).mistakes
    assert (mistake.tick, mistake.measure, mistake.better.chance) == (2, "surviving", 1)


def test_waiting_is_not_proved_lost_where_it_wins():
    rules = RULES.replace("limit=29 win=False", "limit=29 win=True")
    judge = judged(history_of(rules, "wwwww\nwAwgw\nwwwww\n", "NNN"))
    assert {each.chance for each in judge.chances} == {1}


def test_a_hidden_timer_is_part_of_a_position():
    rules = RULES.replace(
        "    TerminationSet", "        goal TIME > killSprite timer=20\n    TerminationSet"
    )
    judge = judged(history_of(rules, "wwwww\nwAwgw\nwwwww\n", "NNN"))
    assert {each.chance for each in judge.chances} == {1}


def test_only_plain_rules_let_a_proof_ignore_luck_and_facing():
    assert Likeness.of(load_game("cargo")) == Likeness(timeless=True, facing=False, luck=False)
    assert Likeness.of(load_game("blizzard")).timeless is False
    turning = BOXES.replace("box wall > undoAll", "box wall > wallStop")
    assert Likeness.of(Game.from_text(turning, ROOM)) == Likeness(True, facing=True, luck=True)


def first_seed_with(level, moves, outcome):
    histories = (history_of(BOXES, level, moves, seed) for seed in range(0, 10**6, 9973))
    return next(each for each in histories if each.outcome == outcome)


def test_a_gamble_is_judged_before_its_luck_falls():
    level = "wwwwwww\nww.Abow\nww.wwww\nwwmwwww\nwwwwwww\n"
    lost = judged(first_seed_with(level, "LD", "loss"), 1.5)
    assert lost.mistakes[0].tick == 1
    assert lost.mistakes[0].played.chance < lost.mistakes[0].better.chance


def test_a_death_that_no_move_could_avoid_is_bad_luck():
    level = "wwwwwww\nwmAwbow\nwwwwwww\n"
    assert judged(first_seed_with(level, "N", "loss"), 0.5).mistakes == []


def test_sprites_that_multiply_use_up_the_allowance_and_no_more():
    rules = BOXES.replace(
        "bat wall > stepBack", "bat wall > stepBack\n        bat floor > cloneSprite"
    )
    judging = Judging(history_of(rules, ROOM + CAGED_BAT, "NNN"), 0.3 * SECOND)
    while (judgement := judging.go_on()).share < 1:
        pass
    assert judgement.mistakes == []
    assert judging._allowance.spent < SECOND


def test_a_fall_is_placed_in_spite_of_a_stray_loss():
    tallies = {0: Tally(4, 4), 5: Tally(0, 1), 8: Tally(5, 5), 9: Tally(0, 5), 30: Tally(0, 4)}
    fall = find_fall(tallies)
    assert (fall.first, fall.is_real) == (8, True)
    assert not find_fall({0: Tally(3, 4), 9: Tally(2, 4)}).is_real


@pytest.mark.parametrize(
    ("survival", "played", "better", "expected"),
    [
        (0, None, (9, 9), "never-simulated"),
        (0, (9, 9), (9, 9), "never-simulated"),
        (0, (0, 1), (0, 1), "never-simulated"),
        (0, (4, 26), (9, 9), "saw-and-went-on"),
        (0.8, (24, 26), (9, 9), "unlucky"),
        (0.5, (8, 9), (5, 9), "unlucky"),
        (0.01, (0, 1), (0, 1), "never-simulated"),
        (0.01, (8, 9), (5, 9), "never-simulated"),
        (0.6, (5, 9), (5, 9), "never-simulated"),
    ],
)
def test_awareness_goes_by_the_agents_own_figures(survival, played, better, expected):
    lines = Line(Action.UP, survival, False, []), Line(Action.DOWN, 1, False, [])
    counts = {Action.UP: played, Action.DOWN: better}
    seen = {action: Foresight(Tally(*each), 1) for action, each in counts.items() if each}
    assert awareness(Mistake(0, "", *lines, measure="surviving"), seen)[0] == expected


def test_a_review_tells_that_the_agent_saw_the_pit(tmp_path):
    act = """
        for action in state.actions * 3:
            state.copy().advance(action)
        return Action.DOWN if state.tick == 2 else Action.UP
    """
    spec = AgentSpec.parse(str(write_agent(tmp_path, act)))
    game = play(Game.from_text(RULES, LEVEL), spec)
    agents = {game.moves[0].controller: ReviewedAgent(spec, {}, has_changed=False)}
    (mistake,) = Reviewer(game, game.branch, agents).review().mistakes
    assert (mistake.tick, mistake.awareness) == (2, "saw-and-went-on")
    assert "DOWN lost 3 of 3" in mistake.awareness_text
