"""Games for two: who is which player, what each sees, and how each wins."""

import pickle
from collections import Counter

import pytest

from support.tiny import DUEL_LEVEL, DUEL_RULES, LEVEL, RULES
from tickscope.engine import Action, Game, GameError, SimulationContext

NIL, UP, LEFT, DOWN, RIGHT, USE = Action
ENDINGS = DUEL_RULES[DUEL_RULES.index("        SpriteCounter stype=flag") :]


def duel(level=DUEL_LEVEL, **replaced):
    rules = DUEL_RULES
    for old, new in replaced.values():
        assert old in rules
        rules = rules.replace(old, new)
    return Game.from_text(rules, level)


def after(state, *moves):
    for actions in moves:
        state.advance_all(actions)
    return state


@pytest.mark.parametrize("seat", [0, 1])
def test_a_state_belongs_to_its_seat(seat):
    state = after(duel().start().for_seat(seat), *[(RIGHT, NIL)] * 2)
    assert (state.seat, state.players, state.scores) == (seat, 2, (2, 0))
    assert (state.score, state.reward) == [(2, 2), (0, 0)][seat]
    assert state.avatar == state.avatars[seat]
    assert [avatar.cell for avatar in state.avatars] == [(3, 1), (9, 1)]
    assert (state.last_action, state.last_actions) == ((RIGHT, NIL)[seat], (RIGHT, NIL))
    assert [event.passive_type for event in state.events] == [["coin"], []][seat]
    assert state.outcomes == (None, None)
    after(state, *[(RIGHT, NIL)] * 2)
    assert (state.outcome, state.outcomes) == (("win", "loss")[seat], ("win", "loss"))


def test_player_0_has_the_type_declared_first_or_else_the_later_avatar():
    assert [each.cell for each in duel("B.fA").start().avatars] == [(3, 0), (0, 0)]
    assert [each.cell for each in duel("A.fA").start().avatars] == [(3, 0), (0, 0)]
    assert [each.cell for each in duel("A.fB").start().avatars] == [(0, 0), (3, 0)]


def test_a_level_needs_two_avatars_and_keeps_the_first_two():
    with pytest.raises(GameError, match="only one avatar, for two players"):
        duel("A.f").start()
    game = duel("ABfA")
    assert "more than two avatars" in game.level().warnings[0].message
    assert len(game.start().sprites(category="avatar")) == 2


def test_advance_draws_the_opponents_move_from_the_states_luck():
    start = duel().start(seed=5).for_seat(1)
    replies = Counter()
    for _ in range(1000):
        future = start.copy()
        twin = future.clone()
        future.advance(LEFT)
        twin.advance(LEFT)
        assert future.last_actions == twin.last_actions
        assert future.last_action is LEFT
        replies[future.last_actions[0]] += 1
    assert set(replies) == {NIL, UP, LEFT, DOWN, RIGHT}
    assert min(replies.values()) > 150


def test_an_assumed_move_lasts_through_copies_and_reaches_no_agent():
    state = duel().start()
    state.assume_opponent(LEFT)
    future = state.copy()
    future.advance_all([NIL, NIL])
    future.follow([NIL, NIL])
    assert future.scores == (0, 2)
    own = state.for_agent(SimulationContext())
    assert len({after_one(own.copy()) for _ in range(50)}) > 1


def after_one(state):
    state.advance(NIL)
    return state.last_actions[1]


def test_a_simulation_is_played_again_with_its_replies():
    start, context = duel().start().for_seat(1), SimulationContext()
    context.begin(7, record=True)
    future = start.for_agent(context)
    future.advance_all([RIGHT, LEFT])
    future.advance(UP)
    future.advance_all([UP, LEFT])
    future.advance_all([RIGHT, NIL])
    again, luck = start.clone(), {step: rest for step, *rest in context.luck_on_the_way(3)}
    for step, action in enumerate([LEFT, UP, LEFT, NIL]):
        if step in luck:
            again._set_luck(*luck[step])
        again.advance(action)
    assert again.avatars == future.avatars
    assert context.first_moves(4) == {(LEFT, RIGHT): 1}


@pytest.mark.parametrize("actions", [[NIL], [NIL] * 3, [NIL, 9]])
def test_advance_all_wants_an_action_for_each_player(actions):
    state = duel().start()
    with pytest.raises(ValueError, match=r"one for each player|not an Action"):
        state.advance_all(actions)
    assert state.tick == 0


def test_a_game_for_one_has_the_same_names():
    state = after(Game.from_text(RULES, LEVEL).start(), [RIGHT], [RIGHT])
    assert (state.scores, state.outcomes, state.players) == ((2,), (None,), 1)
    with pytest.raises(ValueError, match="no player 1"):
        state.for_seat(1)


def test_a_sprite_may_be_hidden_from_one_player():
    game = duel(pit=("pit > Immovable", "pit > Immovable hidden=False,True"))
    sighted, blind = (game.start().for_seat(seat) for seat in (0, 1))
    for state, count in ((sighted, 2), (blind, 0)):
        assert state.count("pit") == len(state.sprites(itype="pit")) == count
        assert len(state.at(1, 2)) == count / 2
    without = duel(DUEL_LEVEL.replace("x", "."), pit=("pit > Immovable", "pit > Immovable"))
    assert blind.key() == without.start().for_seat(1).key()
    assert sighted.key() != without.start().key()
    with pytest.raises(PermissionError):
        blind.for_agent(SimulationContext()).for_seat(0)


def test_each_player_has_the_events_of_its_own_avatar_and_shots():
    game = duel(
        "A.Bf",
        gun=("avatar > MovingAvatar", "shot > Flicker\n        avatar > ShootAvatar stype=shot"),
        rules=("avatar pit > killSprite", "red blue > stepBack\n        flag shot > stepBack"),
    )
    met = after(game.start(), (RIGHT, NIL), (RIGHT, USE))
    seen = [
        [(each.active_type, each.passive_type) for each in met.for_seat(seat).events]
        for seat in (0, 1)
    ]
    assert seen == [[("red", "blue")], [("shot", "redFlag"), ("shot", "blueFlag"), ("blue", "red")]]


def test_a_changed_avatar_stays_its_players():
    game = duel(
        "A.fcB",
        kinds=("            blue >\n", "            blue >\n            big >\n"),
        rule=("coin blue > killSprite", "blue coin > transformTo stype=big"),
        ending=("SpriteCounter stype=blue win=True,False", ""),
    )
    state = after(game.start(), (NIL, LEFT), (RIGHT, RIGHT))
    assert [(each.type, each.cell) for each in state.avatars] == [("red", (1, 0)), ("big", (4, 0))]
    assert state.scores == (0, 2)


@pytest.mark.parametrize(
    ("ending", "pay", "outcomes"),
    [
        ("win=True", "0", ("win", "loss")),
        ("win=False,True", "0", ("loss", "win")),
        ("count_score=True", "0", ("loss", "loss")),
        ("count_score=True", "3", ("win", "win")),
        ("count_score=True", "1,2", ("loss", "win")),
        ("count_score=True", "0,-1", ("win", "loss")),
        ("count_score=True", "-1,0", ("win", "loss")),  # As in the reference.
        ("use_counter=True compare=True", "0 counter=1,1", ("loss", "win")),
        ("use_counter=True compare=True", "0 counter=1,0", ("win", "loss")),
        ("use_counter=True limits=5,1", "0 counter=0,1", ("win", "loss")),
        ("use_counter=True limits=1,5", "0 counter=1,0", ("loss", "loss")),
    ],
)
def test_who_wins(ending, pay, outcomes):
    game = duel(
        "Ac.B",
        counters=("BasicGame", "BasicGame no_counters=2"),
        pay=("scoreChange=2,0", f"scoreChange={pay}"),
        ending=(ENDINGS, f"        Timeout limit=0 {ending}\n"),
    )
    assert after(game.start(), (RIGHT, NIL)).outcomes == outcomes
    assert tuple(each == "win" for each in outcomes) in game.description.results


def test_a_forfeit_is_the_opponents_win_unless_they_can_only_win_together():
    state = duel().start()
    state.forfeit([1])
    assert (state.outcomes, state.gave_up) == (("win", "loss"), True)
    together = duel(ending=(ENDINGS, "        SpriteCounter stype=flag win=True,True\n"))
    assert together.description.is_cooperative
    state = together.start()
    state.forfeit([1])
    assert state.outcomes == ("loss", "loss")


def test_a_pile_that_doubles_still_collides_and_ends_the_game_at_the_references_cap():
    game = duel(
        "Af.1xB",
        carts=(
            "pit > Immovable",
            "pit > Immovable\n        east > Missile orientation=RIGHT speed=1",
        ),
        more=("coin > Immovable", "coin > Immovable\n        west > Missile speed=0"),
        mapping=("x > floor pit", "x > floor pit\n        1 > floor west"),
        rules=(
            "coin red > killSprite scoreChange=2,0",
            "red floor > transformToAll stype=west stypeTo=east\n"
            "        blue floor > transformToAll stype=west stypeTo=east\n"
            "        blue floor > transformToAll stype=east stypeTo=west\n"
            "        east pit > killSprite\n"
            "        west floor > stepBack scoreChange=0,1",
        ),
    )
    state, counts = game.start(), []
    while not state.outcome:
        state.advance_all([NIL, NIL])
        counts.append(state.count("west"))
    assert counts[:5] == [2, 4, 8, 16, 32]
    assert max(counts) < 20_000
    assert (state.outcomes, state.ending) == (("loss", "loss"), None)
    assert state.tick < 15
    assert state.scores[1] > 4000


def test_a_trace_has_both_players_points():
    state = after(duel().start().for_seat(1), (RIGHT, NIL))
    (execution,) = state.trace_all([RIGHT, NIL])
    assert (execution.score, execution.opponents_score) == (0, 2)


def test_a_pickle_keeps_the_seat():
    state = after(duel().start().for_seat(1), (RIGHT, LEFT), (NIL, LEFT))
    twin = pickle.loads(pickle.dumps(state))
    assert (twin.seat, twin.score, twin.fingerprint()) == (1, 2, state.fingerprint())
