"""`State.key`, by which a search tells positions apart."""

import pickle
import subprocess
import sys
from collections import deque

import pytest

from support.scenes import Scene
from support.shared import gvgai_game, needs_shared
from tickscope import load_game
from tickscope.engine import SimulationContext

ROOM = Scene("..../.A../....")
PUSHING = "box avatar > bounceForward"


def solve(start):
    queue, seen = deque([(start, [])]), {start.key()}
    while queue:
        state, plan = queue.popleft()
        if state.outcome == "win":
            return plan, len(seen)
        for action in state.actions:
            child = state.copy()
            child.advance(action)
            if child.key() not in seen:
                seen.add(child.key())
                queue.append((child, [*plan, action]))
    return None, len(seen)


@pytest.mark.parametrize(
    ("scene", "one", "other"),
    [
        (ROOM, "", "LR--"),
        (ROOM, "UL", "LU"),
        (Scene("Ap.", "avatar pad > stepBack scoreChange=-1"), "", "RR"),
        (Scene("A.../.b../..../....", PUSHING), "DRURD", "RDLDRUR"),  # By another last push.
        (Scene("A../.x.", sprites="x > RandomNPC hidden=True"), "", "---"),
        (Scene(".A.", sprites="avatar > FlakAvatar stype=pad"), "L!RR!", "R!LL!RR"),
    ],
)
def test_equal_positions_have_one_key(scene, one, other):
    assert scene.play(one, seed=1).key() == scene.play(other, seed=2).key()


@pytest.mark.parametrize(
    ("scene", "one", "other"),
    [
        (ROOM, "R", "D"),
        (Scene("Ab..", PUSHING), "", "RL"),
        (Scene("A.", sprites="avatar > OrientedAvatar"), "", "U"),
        (Scene("Ap", "avatar pad > changeResource resource=gem value=1"), "", "RL"),
        (
            Scene(
                "Ap", "avatar pad > subtractHealthPoints", "avatar > MovingAvatar healthPoints=5"
            ),
            "",
            "RL",
        ),
        (Scene("Ap", "pad avatar > transformTo stype=box"), "", "RL"),
        (Scene("A.", endings="Timeout limit=2 win=True"), "", "---"),
        (Scene("A.", sprites="avatar > FlakAvatar stype=pad"), "", "!!"),  # Two do not cancel.
    ],
)
def test_different_positions_have_different_keys(scene, one, other):
    assert scene.play(one).key() != scene.play(other).key()


def test_the_scenery_counts_too():
    one, other = Scene("A.p").play(), Scene("Ap.").play()
    assert len({one.key(), other.key(), one.key(), other.key()}) == 2


@pytest.mark.parametrize("name", ["crypt", "cargo", "derby", "skyfall"])
def test_a_key_stands_for_what_an_agent_sees(name):
    keys = {}
    start = load_game(name).start().for_agent(SimulationContext())
    for _ in range(40):
        state = start.copy()
        while state.tick < 8 and state.rollout(1):
            places = sorted((each.itype, each.x, each.y) for each in state.sprites())
            assert keys.setdefault(state.key(), places) == places
    assert len(keys) > 10


def test_a_key_is_the_same_in_another_process():
    state = load_game("crypt").start()
    state.rollout(5)
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).key())"
    printed = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(state))
    assert int(printed) == state.key()


def test_a_search_visits_each_cell_of_a_room_once():
    assert solve(Scene("..../.A../....", "avatar EOS > stepBack").play()) == (None, 12)


@needs_shared
@pytest.mark.parametrize(("name", "level"), [("sokoban", 4), ("bait", 0), ("labyrinth", 0)])
def test_a_breadth_first_search_solves_gvgais_puzzles(name, level):
    state = load_game(gvgai_game(name)).start(level)
    plan, seen = solve(state)
    state.follow(plan)
    assert state.outcome == "win"
    assert seen < 50_000


@pytest.mark.parametrize("use", [hash, lambda it: it == it.copy(), lambda it: it != it.copy()])
def test_comparing_states_points_to_the_key(use):
    with pytest.raises(TypeError, match=r"state\.key\(\)"):
        use(ROOM.play())


def test_a_state_differs_from_other_things():
    assert ROOM.play() not in (None, 0, "state")
