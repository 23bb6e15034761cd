"""The search of one sample of the future."""

import pytest

from tickscope import Action
from tickscope.agents.champion.scout import Scout

from .yard import BATS, DEAD_END, SWORDSMAN, after, knowledge_of, seen

NIL, UP, LEFT, DOWN, RIGHT, USE = Action


def scouted(state, calls=5000, openings=Action, old_plan=b"", horizon=150):
    knowledge, scout = knowledge_of(state), Scout()
    scout.begin(
        state,
        knowledge.heuristic(state),
        knowledge.cell_bonus,
        openings=openings,
        old_plan=old_plan,
        horizon=horizon,
        seed=1,
    )
    scout.search(calls)
    return scout


def best(scout):
    actions, wins, _ = max(scout.best_paths(), key=lambda path: path[2])
    return actions, wins


def walled(*rows):
    edge = "w" * (len(rows[0]) + 2)
    return "\n".join([edge, *(f"w{row}w" for row in rows), edge])


def test_it_finds_the_shortest_way_through_a_maze():
    actions, wins = best(scouted(seen(walled("A.w...", "w.w.w.", "w...wG"))))
    assert (len(actions), wins) == (11, True)


@pytest.mark.parametrize("seed", range(5))
def test_every_path_that_it_says_wins_does_so_with_that_luck(seed):
    state = seen(BATS, seed)
    winning = [actions for actions, wins, _ in scouted(state, 20_000).best_paths() if wins]
    assert winning
    assert {after(state, actions).outcome for actions in winning} == {"win"}


@pytest.mark.parametrize(
    "avatar", ["MovingAvatar speed=0.25", "MovingAvatar cooldown=4", "OrientedAvatar"]
)
def test_a_slow_or_turning_avatar_gets_there_too(avatar):
    assert best(scouted(seen(walled("A.w...", "w.w.w.", "w...wG"), avatar=avatar)))[1]


def test_it_goes_back_for_a_key():
    assert best(scouted(seen(walled("k.........A.LG"))))[1]


def test_it_cuts_its_way_through():
    assert best(scouted(seen(walled("A.u.u.G"), avatar=SWORDSMAN)))[1]


def test_it_pushes_a_box_where_it_is_needed():
    state = seen(walled(".....www", ".A.o.www", "......xG", ".....www"))
    assert best(scouted(state, 20_000))[1]


def test_it_waits_for_the_traffic_to_pass():
    state = seen(walled("wwwAwwwww", ".....<...", "wwwGwwwww"))
    state.follow([NIL] * 3)
    assert after(state, [DOWN]).outcome == "loss"
    assert best(scouted(state))[1]


def test_it_leaves_a_gain_that_it_would_not_outlive():
    state = seen(DEAD_END)
    state.advance(NIL)
    assert after(state, [LEFT, LEFT]).score == 1
    assert best(scouted(state))[0][0] == UP


def test_with_nothing_to_gain_it_goes_where_it_has_not_been():
    actions, _ = best(scouted(seen(walled("A...."))))
    assert actions[0] == RIGHT


def test_it_starts_only_with_the_actions_that_it_is_given():
    paths = scouted(seen(walled(".AG")), openings=[LEFT, NIL]).best_paths()
    assert {actions[0] for actions, _, _ in paths} == {LEFT, NIL}


def test_it_keeps_an_old_plan_that_it_could_not_find_again():
    state = seen(walled("A" + "." * 99 + "G"))
    assert not best(scouted(state, 150))[1]
    assert best(scouted(state, 150, old_plan=bytes([RIGHT] * 100)))[1]


def test_it_mends_an_old_plan_that_runs_into_a_car():
    rows = ["wwwAw" + "w" * 75, "....<" + "w" * 75, "www" + "." * 76 + "G"]
    state, plan = seen(walled(*rows)), bytes([NIL, DOWN, DOWN] + [RIGHT] * 76)
    assert after(state, plan).outcome == "loss"
    assert not best(scouted(state, 300))[1]
    assert best(scouted(state, 300, old_plan=plan))[1]


def test_it_looks_no_further_than_its_horizon():
    paths = scouted(seen(walled("A" + "." * 30 + "G")), horizon=20).best_paths()
    assert max(len(actions) for actions, _, _ in paths) == 20


def test_before_it_begins_it_has_nothing_to_say():
    scout = Scout()
    assert (scout.size, scout.best_paths(), scout.reached(), scout.best_rating) == (0, [], {}, 0)
    with pytest.raises(RuntimeError):
        scout.search(10)
