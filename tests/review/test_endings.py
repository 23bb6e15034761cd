"""Why a game was lost, on games whose endings are known."""

from random import Random

import pytest

from tickscope.agents import Limit
from tickscope.app.screen.board import show_arrival
from tickscope.arena.driver import Decision
from tickscope.arena.history import History
from tickscope.arena.moves import Controller, JointMove, Move
from tickscope.arena.review.endings import why_lost
from tickscope.engine import Action, Game, Source, load_game

RULES = """\
BasicGame
    SpriteSet
        wall > Immovable
        goal > Immovable
        pit > Immovable
        vase > Immovable
        well > Immovable
        tap > Immovable
        water > Resource limit=500
        rock > Missile orientation=DOWN speed=1
        avatar > MovingAvatar
    LevelMapping
        w > wall
        g > goal
        p > pit
        v > vase
        s > well
        t > tap
        r > rock
        A > avatar
    InteractionSet
        avatar wall > stepBack
        avatar   pit > killSprite  # Deep.
        avatar rock > killSprite
        avatar EOS > killSprite
        vase avatar > killSprite
        goal avatar > killSprite
        avatar well > changeResource resource=water value=0 scoreChange=1
        avatar tap > changeResource resource=water value=1
    TerminationSet
        SpriteCounter stype=goal win=True
        SpriteCounter stype=vase win=False
        SpriteCounter stype=avatar win=False
        Timeout limit=199 win=False
"""
ACTIONS = {action.name[0]: action for action in Action if action is not Action.USE}
HALL = "vA          g"


def history_of(level, moves, rules=RULES, rest="N"):
    """`rest` is repeated to the end. A move in lower case came late."""
    controller = Controller("made", "Made", {}, Limit.parse("100calls"), "")
    history = History(Game("made", Source("made.txt", rules)), Source("level", level), 1)
    state = history.state_at(0)
    for letter in moves + rest * 2001:
        if state.outcome:
            break
        chosen, is_late = ACTIONS[letter.upper()], letter.islower()
        decision = Decision(chosen, (), 110 if is_late else 100, 1, overran=False)
        move = Move(Action.NIL if is_late else chosen, controller, decision)
        history.branch.moves.append(JointMove(move))
        history.branch.moves[-1].apply_to(state)
    return history


def test_a_game_that_is_won_or_goes_on_has_no_loss():
    assert why_lost(history_of("vAg", "R")) is None
    assert why_lost(history_of(HALL, "RR", rest="")) is None


def test_the_rule_that_killed_is_quoted_with_its_line():
    loss = why_lost(history_of("vA pg", "RR"))
    assert (loss.kind, loss.tick, loss.line) == ("killed", 2, 23)
    assert loss.text == "The avatar was killed on meeting pit, by line 23: avatar pit > killSprite"
    assert why_lost(history_of(HALL, "U")).text.startswith("The avatar was killed, by line 25")


def test_a_death_is_the_cause_even_if_the_game_goes_on_to_its_time_limit():
    rules = RULES.replace("        SpriteCounter stype=avatar win=False\n", "")
    history = history_of("vA pg", "RR", rules)
    loss = why_lost(history)
    assert (history.ticks, loss.kind, loss.tick, loss.line) == (200, "killed", 2, 23)


def test_a_termination_is_quoted_if_the_avatar_lives():
    loss = why_lost(history_of(HALL, "L"))
    assert (loss.kind, loss.line) == ("lost-alive", 32)
    assert loss.rule == "SpriteCounter stype=vase win=False"


@pytest.mark.parametrize(
    ("level", "moves", "rest", "kind", "tick"),
    [
        (HALL, "", "N", "stuck", 0),
        (HALL, "", "RRRRRLLLLL", "stuck", 0),
        (HALL, "", "RRRRRRLLLLLL", "out-of-time", 200),
        (HALL, "N" * 149 + "RRRRRR", "N", "stuck", 150),  # Just a quarter of the game.
        (HALL, "N" * 150 + "RRRRRR", "N", "out-of-time", 200),
        ("vAs g", "R", "N", "out-of-time", 200),  # It scores all the while.
        ("vAt g", "R", "N", "out-of-time", 200),  # Or collects.
        ("vAs g", "RNNNR", "N", "stuck", 4),
    ],
)
def test_stuck_is_a_long_stay_in_a_few_cells_with_no_gain(level, moves, rest, kind, tick):
    loss = why_lost(history_of(level, moves, rest=rest))
    assert (loss.kind, loss.tick) == (kind, tick)


def test_the_limit_on_all_games_is_time_too_and_a_short_game_is_never_stuck():
    endless = RULES.replace("        Timeout limit=199 win=False\n", "")
    assert why_lost(history_of(HALL, "N" * 1900 + "RRRRRR", endless)).kind == "stuck"
    assert why_lost(history_of(HALL, "", RULES.replace("199", "10"))).kind == "out-of-time"


@pytest.mark.parametrize(
    ("moves", "kind"),
    [
        ("NNr", "late"),  # It would have stepped aside.
        ("NNN", "killed"),
        ("NNl", "killed"),  # It would have stepped into the pit.
        ("rNN", "killed"),  # It had time to put that right.
        ("rrN", "late"),
    ],
)
def test_late_moves_are_blamed_only_where_they_made_the_difference(moves, kind):
    loss = why_lost(history_of("  r  \n     \nvpA g\n", moves))
    assert (loss.kind, loss.tick) == (kind, 3)
    assert "avatar rock > killSprite" in loss.text


def test_an_agent_that_is_always_late_is_not_called_stuck():
    assert why_lost(history_of(HALL, "", rest="r")).kind == "late"


def test_giving_up_on_another_branch():
    history = history_of("vA g", "RR")
    branch = history.fork(history.branch, 1, None)
    branch.moves.append(JointMove(Move(Action.NIL, gave_up=True)))
    assert why_lost(history) is None
    assert why_lost(history, branch).text == "The player gave up at tick 1."


@pytest.mark.parametrize("name", ["crossing", "crypt", "cavein"])
def test_the_rule_is_the_one_that_the_debugger_marks(name):
    game, lines = load_game(name), []
    for seed in range(10):
        history, rng = History(game, game.level(0).source, seed), Random(seed)
        state = history.state_at(0)
        while not state.outcome:
            history.branch.moves.append(JointMove(Move(rng.choice(state.actions))))
            history.branch.moves[-1].apply_to(state)
        fired = show_arrival(history, history.branch, history.ticks).fired
        if marked := [each.line for each in fired if each.fatal]:
            lines.append((why_lost(history).line, marked[0]))
    assert lines
    assert all(ours == marked for ours, marked in lines)
