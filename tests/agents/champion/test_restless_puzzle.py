"""A puzzle with something in it that never rests."""

from tickscope import Action, play
from tickscope.agents.champion.milestones import Milestones
from tickscope.agents.champion.solver import Solver

from ..playground import Seat, itype_of
from .yard import WAREHOUSE, after, game, knowledge_of, seen, start

# The warehouse, with a bat in a cage.
RESTLESS = WAREHOUSE.replace("w......wwwwww", "w......ww.b.w", 1)
ROW = """
    wwwwwwwww
    wA.o..xGw
    w.......w
    wwwwwwwww
    wb.....ww
    wwwwwwwww
"""


def test_scenes_that_differ_only_in_ignored_types_are_one():
    state = seen(ROW.replace("G", "w"))
    blind = Solver(state, knowledge_of(state).heuristic(state), {itype_of(state, "bat")})
    plain = Solver(state, knowledge_of(state).heuristic(state))
    for solver in (blind, plain):
        solver.search(5000)
    assert blind.is_done
    assert blind.size < 40 < plain.size


def test_milestones_number_the_scenes_whatever_the_way_to_them():
    state = seen(ROW)
    milestones = Milestones(state, {itype_of(state, "bat")}, bytes([Action.RIGHT] * 4))
    milestones.replay(2)
    assert not milestones.is_complete
    milestones.replay(10)
    assert (milestones.is_complete, milestones.count) == (True, 4)
    assert milestones.actions_after(2) == bytes([Action.RIGHT])
    detour = [Action.DOWN, Action.RIGHT, Action.UP, Action.RIGHT]
    assert [milestones.number_of(after(state, detour[:end])) for end in (3, 4)] == [0, 1]
    wrong_way = [Action.DOWN, *[Action.RIGHT] * 3, Action.UP, Action.LEFT]
    assert milestones.number_of(after(state, wrong_way)) == -1


def test_it_solves_a_puzzle_that_the_scout_alone_spoils():
    def wins(spec):
        runs = [
            play(game(RESTLESS, timeout=600), spec, seed=seed, budget="200calls") for seed in (1, 2)
        ]
        return sum(run.outcome == "win" for run in runs)

    assert (wins("champion"), wins("champion:solves=false")) == (2, 0)


def test_it_leaves_the_level_alone_while_it_thinks_and_says_what_it_does():
    seat, reasons = Seat("champion", start(RESTLESS), "200calls"), []
    boxes = seat.state.sprites(itype="box")
    while not (reasons and reasons[-1].startswith("to make step")):
        assert [(box.x, box.y) for box in seat.state.sprites(itype="box")] == [
            (box.x, box.y) for box in boxes
        ]
        action = seat.decide().action
        reasons.append(seat.reason)
        seat.state.advance(action)
    assert reasons[0].startswith("to stay safe while it thinks: no win in")
    assert reasons[-1].startswith("to make step 1 of the")
