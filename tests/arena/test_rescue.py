from support.tiny import LEVEL, RULES
from tickscope import Action, Game
from tickscope.arena.rescue import find_rescue

SLIDING = RULES.replace("avatar > MovingAvatar", "avatar > OngoingTurningAvatar spawnBehind=floor")


def test_a_step_into_a_pit_could_be_avoided_at_that_very_tick():
    rescue = find_rescue(Game.from_text(RULES, LEVEL).start(), [Action.UP, Action.UP, Action.DOWN])
    assert (rescue.tick, rescue.proved_from, rescue.survival, rescue.died) == (2, 3, 1, True)


def test_it_looks_back_past_the_ticks_that_were_doomed():
    # It cannot stop or reverse, and its last chance to turn off is in column 2.
    level = "wwwwwwww\nwA....xw\nww.wwwww\nwwgwwwww\nwwwwwwww\n"
    rules = SLIDING.replace("avatar wall > stepBack", "avatar wall > killSprite")
    game = Game.from_text(rules, level)
    rescue = find_rescue(game.start(), [Action.NIL] * 6)
    assert (rescue.tick, rescue.proved_from, rescue.wins) == (2, 3, True)
    state = game.start()
    state.follow([Action.NIL] * 2 + rescue.actions)
    assert state.outcome == "win"


def test_a_game_that_was_always_lost_has_no_way_out():
    game = Game.from_text(RULES, "wwwww\nwAwgw\nwwwww\n")
    rescue = find_rescue(game.start(), [Action.NIL] * 30)
    assert (rescue.tick, rescue.proved_from, rescue.died) == (None, 0, False)
