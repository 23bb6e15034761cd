"""What a second player would break in the built-in agents, if they took it for any other sprite."""

import pytest

from support.tiny import DUEL_RULES
from tickscope import Action, Game
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.safety import SafetyAdvance, SafetyGridSearch

from .playground import Seat, itype_of

either_seat = pytest.mark.parametrize("seat", [0, 1])

# The other player has pits on three sides, so in most random futures it soon loses by itself.
RACE = "wwwwwwwwwww\nwA...f.wxww\nwwwwwwwxBxw\nwwwwwwwwwww"


def start(drawing, seat=0, rules=DUEL_RULES):
    """The agent is at A, in either seat."""
    if seat:
        drawing = drawing.translate(str.maketrans("AB", "BA"))
    return Game.from_text(rules, drawing).start().for_seat(seat)


@either_seat
@pytest.mark.parametrize("name", ["champion", "bfs", "a-star", "ida-star", "astar"])
def test_a_planner_neither_waits_nor_counts_on_the_opponents_blunder(name, seat):
    player = Seat(name, start(RACE, seat), "1000calls")
    player.state.assume_opponent(Action.NIL)
    assert [each.action for each in player.play(4)] == [Action.RIGHT] * 4
    assert player.state.outcome == "win"


def test_what_the_opponent_takes_is_still_the_champions_target():
    champion = Seat("champion", start("wwwwwwww\nwAf..ccw\nwwwwwcBw\nwwwwwwww"), "1000calls")
    assert itype_of(champion.state, "coin") in champion.agent.knowledge.weights()


def test_a_wall_does_not_win_because_the_opponent_fell_meanwhile():
    knowledge, state = KnowledgeBase(), start(RACE)
    state.assume_opponent(Action.UP)
    knowledge.advance(state, Action.UP)
    assert (state.outcome, state.events[-1].passive_type) == ("win", "wall")
    assert not knowledge.winning


def test_a_death_is_unsafe_though_the_game_goes_on():
    rules = DUEL_RULES.replace("SpriteCounter stype=red win=False,True", "")
    state, safety = start("xA.f.B", rules=rules), SafetyAdvance(1, KnowledgeBase())
    assert not safety.is_safe(state, Action.LEFT)
    assert safety.is_safe(state, Action.RIGHT)


@either_seat
def test_the_grid_test_fears_the_other_avatar_but_not_its_own(seat):
    state = start("...A.B..f", seat)
    assert SafetyGridSearch(KnowledgeBase()).dangers(state, Action.RIGHT) == [(5, 0)]
