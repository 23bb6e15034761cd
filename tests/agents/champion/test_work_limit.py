"""Games in which sprites multiply: the champion keeps out of them, and pays for slow calls."""

import pytest

from support.shared import gvgai_game, needs_shared
from tickscope import Game, State, load_game

from ..playground import Seat
from .yard import BATS, start

RULES = """
BasicGame square_size=20
    SpriteSet
        floor > Immovable
        wall > Immovable
        button > Immovable
        seed > Passive
        sprout > Passive
        cannon > SpawnPoint stype=shot
        shot > Missile orientation=DOWN speed=0.5
        bat > RandomNPC
        avatar > MovingAvatar
    InteractionSet
        avatar wall > stepBack
        bat wall > stepBack
        avatar shot > killSprite
        avatar button > transformToAll stype=seed stypeTo=sprout scoreChange=1
        avatar button > transformToAll stype=sprout stypeTo=seed
        sprout seed > stepBack
    TerminationSet
        Timeout limit=400 win=True
    LevelMapping
        . > floor
        w > wall
        A > avatar
        b > button
        s > seed
        c > cannon
        B > bat
"""
# Each tick on the button scores, and doubles the pile of seeds.
DOUBLING = "wwwwwwwww\nwA.b.wB.w\nwwwwwwwww\ns........"
# The shots are never removed, whatever the avatar does.
SPAWNING = "wwwwwwww\nwA..wB.w\nwwwwwwww\nc..c..c."


def work_by_tick(game, budget, ticks, level=0):
    """By the engine's own count, which repeats."""
    seat, spent = Seat("champion", game.start(level, 1), budget), []
    while len(spent) < ticks and not seat.state.outcome:
        before = State._work_done()
        seat.step()
        spent.append(State._work_done() - before)
    return seat, spent


@pytest.mark.parametrize("budget", ["1000calls", "10iterations"])
def test_no_score_tempts_it_to_make_sprites_multiply(budget):
    seat, _ = work_by_tick(Game.from_text(RULES, DOUBLING), budget, ticks=120)
    assert seat.state.score > 0
    assert seat.state.count("seed") < 500


def test_a_game_that_grows_by_itself_gets_fewer_calls_and_no_more_work():
    seat, spent = work_by_tick(Game.from_text(RULES, SPAWNING), "300calls", ticks=300)
    assert seat.state.count("shot") > 800
    assert 0 < seat.decide().calls < 60
    assert max(spent) < 300 * 5000


@needs_shared
@pytest.mark.long
@pytest.mark.parametrize("name", ["rivers", "deflection", "realportals"])
@pytest.mark.parametrize("level", range(5))
def test_nor_does_a_tick_cost_more_in_gvgais_games(name, level):
    _, spent = work_by_tick(load_game(gvgai_game(name)), "1000calls", 2001, level)
    assert max(spent) < 1000 * 5000


def test_it_can_pay_for_its_copies():
    free, paying = (
        Seat(spec, start(BATS), "1000calls") for spec in ("champion", "champion:copy_cost=3")
    )
    assert free.decide().calls > 900
    calls = paying.decide().calls
    assert calls < 600
    assert calls + paying.driver.context.surcharge == pytest.approx(1000, abs=20)


def test_what_it_charges_itself_is_no_overrun():
    seat = Seat("champion:copy_cost=100", start(BATS), "50calls")
    assert not seat.decide().overran
    assert seat.driver.context.surcharge >= 100
