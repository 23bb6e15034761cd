"""A user's variant of MCTS: the search does what the panels say, whichever step is overridden."""

from pathlib import Path

import pytest

from tickscope import Action
from tickscope.agents.views import ActionValues, Tree

from .playground import OPEN_ROOM, Seat, level

RAVE = Path(__file__).parents[2] / "examples" / "rave.py"
PITS = "wwwwww\nwc...w\nw.Ax.w\nw..c.w\nwwwwww"

LEFT_BONUS = """
    def ucb_terms(self, parent, child):
        return {**super().ucb_terms(parent, child), "bonus": 1000.0 * (child.action == Action.LEFT)}
"""


@pytest.fixture
def variant(tmp_path):
    def decided(body, drawing=OPEN_ROOM):
        file = tmp_path / "variant.py"
        head = (
            "from tickscope import Action\nfrom tickscope.agents.mcts import MCTS\nclass V(MCTS):"
        )
        file.write_text(head + body, encoding="utf-8")
        seat = Seat(str(file), level(drawing), "60iterations")
        return seat, seat.decide().action

    return decided


def first_moves(seat):
    tree = seat.view(Tree)
    return {node.action: node for node in map(tree.describe, tree.describe(tree.root).children)}


def test_an_added_term_steers_the_search_and_is_not_called_luck(variant):
    seat, action = variant(LEFT_BONUS)
    left = first_moves(seat)[Action.LEFT]
    assert (action, left.visits, left.terms["bonus"]) == (Action.LEFT, 57, 1000)
    assert seat.reason == "the most visited of 4 actions"


def test_terms_may_have_any_names_and_siblings_show_the_same_ones(variant):
    seat, action = variant("""
    def ucb_terms(self, parent, child):
        return {"up": 1} if child.action == Action.UP else {"other": 0.5}
""")
    moves = first_moves(seat)
    assert action is Action.UP
    assert moves[Action.UP].terms == {"up": 1, "other": 0}
    assert moves[Action.DOWN].terms == {"up": 0, "other": 0.5}


def test_a_selection_of_its_own_shows_no_scores_that_it_did_not_use(variant):
    seat, _ = variant("""
    def best_child(self, parent):
        return parent.children[0]
""")
    assert all(node.terms is None for node in first_moves(seat).values())
    assert "its own best_child()" in seat.view(Tree).note
    assert "luck" not in seat.reason


@pytest.mark.parametrize("first", ["pass", "super().recommend()"])
def test_a_recommendation_of_its_own_is_not_put_down_to_visits(variant, first):
    own = f"    def recommend(self):\n        {first}\n        return Action.UP\n"
    seat, action = variant(LEFT_BONUS + own)
    choice = seat.view(ActionValues)
    assert (action, choice.plan[0]) == (Action.UP, Action.UP)
    assert choice.reason == "chosen by its own recommend()"
    assert not seat.view(Tree).path


def test_a_mean_of_millions_is_put_in_words():
    seat = Seat("mcts", level(PITS), "200iterations")
    seat.decide()
    for each in seat.view(ActionValues).values:
        losses = f"lost {round(each.value * each.visits / -1e7)} of {each.visits}"
        assert each.note == (f"{losses} in the end" if each.marked else losses)


def test_rave_with_no_weight_is_plain_mcts():
    seats = [Seat(spec, level(PITS), "80iterations") for spec in ("mcts", f"{RAVE}:equivalence=0")]
    for seat in seats:
        seat.decide()
    plain, rave = ({a: (n.visits, n.value) for a, n in first_moves(s).items()} for s in seats)
    assert rave == plain


def test_rave_credits_an_action_wherever_it_was_played_and_selects_by_that():
    plain, rave = (Seat(spec, level(PITS), "80iterations") for spec in ("mcts", str(RAVE)))
    plain.decide()
    rave.decide()
    root, moves = rave.agent.root, first_moves(rave)
    assert all(child.visits < child.amaf_visits <= root.visits for child in root.children)
    assert all(node.terms["RAVE"] > 0 for node in moves.values())
    assert rave.agent.best_child(root).action is max(
        moves, key=lambda a: sum(moves[a].terms.values())
    )
    assert {a: n.visits for a, n in moves.items()} != {
        a: n.visits for a, n in first_moves(plain).items()
    }
