"""MCTS's opponent models, and what an agent's evidence says that it expected of the opponent."""

import pytest

from support.tiny import DUEL_LEVEL, DUEL_RULES
from tickscope import Action, Agent, Game, views
from tickscope.agents import Limit
from tickscope.arena.driver import Driver
from tickscope.arena.evidence.futures import key_of, play_again
from tickscope.arena.evidence.plain_views import plain_views
from tickscope.arena.evidence.showing import BRIEF
from tickscope.arena.evidence.summary import Summary

from .playground import OPEN_ROOM, Seat, level

NIL, UP, LEFT, DOWN, RIGHT, USE = Action
either_seat = pytest.mark.parametrize("seat", [0, 1])

# The cat gets 7 points for going up, 5 for going right, and 20 for meeting the mouse.
# The mouse can meet it by going up or left, and on the left it gets cheese.
CAT_AND_MOUSE = """
BasicGame no_players=2 square_size=10
    SpriteSet
        fish > Immovable
        milk > Immovable
        cheese > Immovable
        avatar > MovingAvatar
            {first} >
            {second} >
    LevelMapping
        f > fish
        m > milk
        c > cheese
        A > cat
        B > mouse
    InteractionSet
        fish cat > killSprite scoreChange={fish}
        milk cat > killSprite scoreChange={milk}
        cheese mouse > killSprite scoreChange={cheese}
        cat mouse > stepBack scoreChange={meeting}
    TerminationSet
        Timeout limit=50 win=False,False
"""
KITCHEN = " f  \n Am \n cB \n    ".replace(" ", ".")


def kitchen(seat):
    points = {"fish": (7, 0), "milk": (5, 0), "cheese": (0, 3), "meeting": (20, 0)}
    changes = {name: f"{each[seat]},{each[1 - seat]}" for name, each in points.items()}
    names = ("cat", "mouse")
    rules = CAT_AND_MOUSE.format(first=names[seat], second=names[1 - seat], **changes)
    return Game.from_text(rules, KITCHEN).start().for_seat(seat)


def duel(seat=0, rules=DUEL_RULES, drawing=DUEL_LEVEL):
    return Game.from_text(rules, drawing).start().for_seat(seat)


def evidence_of(spec, state, budget="300calls"):
    seat = Seat(spec, state, budget)
    seat.decide(record=True)
    return Summary(seat.driver, state, BRIEF).evidence


@either_seat
@pytest.mark.parametrize(("model", "best"), [("still", UP), ("random", RIGHT), ("search", DOWN)])
def test_each_model_gives_the_move_that_is_best_against_it(model, best, seat):
    """Against a random mouse the means are 7, 5 + 20/5 and 20/5. A searching one goes for the cheese."""
    for seed in range(2):
        cat = Seat(f"mcts:opponent={model},depth=1", kitchen(seat), "2000calls", seed)
        assert cat.decide().action is best


@either_seat
def test_a_searching_partner_is_expected_to_help(seat):
    endings = DUEL_RULES[DUEL_RULES.index("        SpriteCounter stype=flag") :]
    together = DUEL_RULES.replace(endings, "        SpriteCounter stype=flag win=True,True\n")
    state = duel(seat, together, "wwwww\nwAfBw\nwwwww")
    expected = evidence_of("mcts:opponent=search,depth=1", state).expected
    assert (expected.replies[0].action, expected.is_prediction) == ((LEFT, RIGHT)[seat], True)


@pytest.mark.parametrize("name", ["mcts", "mcts-raa-ndp", "mcts-delta", "mcts-heuristic", "olets"])
def test_every_variant_takes_a_model(name):
    state = duel(1, drawing="wwwwwww\nwAf..Bw\nwwwwwww")
    still = evidence_of(f"{name}:opponent=still", state).expected
    assert [reply.action for reply in still.replies] == [NIL]
    searching = evidence_of(f"{name}:opponent=search", state).expected
    assert (searching.replies[0].action, searching.is_own) == (RIGHT, True)
    assert not evidence_of(name, state).expected.is_prediction


@pytest.mark.parametrize(("model", "moves"), [("still", False), ("search", True)])
def test_only_a_still_opponent_stands_still_in_rollouts(model, moves):
    ends = []
    seat = Seat(f"mcts:opponent={model}", duel(), "1iterations")
    evaluate = seat.agent.evaluate
    seat.agent.evaluate = lambda state: ends.append(state) or evaluate(state)
    for luck in range(20):
        seat.decide(luck=luck)
    assert (len({end.last_actions[1] for end in ends}) > 3) == moves
    assert any(end.avatars[1].cell != (9, 1) for end in ends) == moves


def test_a_nodes_replies_add_up_to_its_childrens_visits_and_are_played_again():
    state = duel(1)
    evidence = evidence_of("mcts:opponent=search", state, "600calls")
    waiting = [plain_views(evidence)[0]["root"]]
    for node in waiting:
        waiting += node["children"]
        if not node["folded"]:
            replies = sum(reply["visits"] for reply in node.get("replies", ()))
            assert replies == sum(child["visits"] for child in node["children"])
    assert {reply["action"] for reply in waiting[0]["replies"]} == {
        each.name for each in (NIL, *state.actions)
    }
    for luck in evidence.futures[key_of([LEFT])].lucks:
        assert play_again(state, [LEFT], luck)[0].last_actions == (luck[0][-1], LEFT)


def test_a_game_for_one_has_no_replies_whatever_the_model():
    plain, other = (
        evidence_of(spec, level(OPEN_ROOM)) for spec in ("mcts", "mcts:opponent=search")
    )
    assert plain == other
    assert plain.expected is None
    assert "replies" not in str(plain_views(plain))


class Sampler(Agent):
    def __init__(self, step, times=100):
        self.step, self.times = step, times

    def act(self, state, budget):
        for _ in range(self.times):
            self.step(state, self.rng)
        return NIL


@pytest.mark.parametrize(
    ("step", "is_prediction"),
    [
        (lambda state, rng: state.copy().advance(UP), False),
        (lambda state, rng: state.clone().advance(UP), False),  # One draw, a hundred times.
        (lambda state, rng: state.copy().advance_all([UP, rng.choice(state.actions_of(1))]), False),
        (lambda state, rng: state.copy().advance_all([UP, LEFT]), True),
        (lambda state, rng: state.copy().advance_all([UP, rng.choice([UP] + [LEFT] * 9)]), True),
    ],
)
def test_an_agent_that_shows_no_replies_has_them_counted(step, is_prediction):
    driver, state = Driver(Sampler(step), seed=1), duel()
    driver.decide(state, Limit.parse("100calls"), record=True)
    evidence = Summary(driver, state, BRIEF).evidence
    tried, expected = plain_views(evidence)
    assert (expected["is_prediction"], expected["is_own"]) == (is_prediction, False)
    assert sum(reply["visits"] for reply in expected["replies"]) == 100
    assert tried["root"]["replies"] == expected["replies"]


def test_a_few_replies_that_happen_to_be_alike_are_no_prediction():
    agent = Sampler(lambda state, rng: state.copy().advance_all([UP, LEFT]), times=2)
    driver, state = Driver(agent, seed=1), duel()
    driver.decide(state, Limit.parse("100calls"), record=True)
    assert not Summary(driver, state, BRIEF).evidence.expected.is_prediction


def test_an_agents_own_replies_come_before_those_that_it_simulated():
    agent = Sampler(lambda state, rng: state.copy().advance(UP))
    replies = [views.Reply(UP, 1), views.Reply(LEFT, 5, 0.5)]
    agent.explain = lambda: views.Tree(views.TreeNode(None, 6, 0, replies=replies))
    driver, state = Driver(agent, seed=1), duel()
    driver.decide(state, Limit.parse("100calls"), record=True)
    assert plain_views(Summary(driver, state, BRIEF).evidence)[-1]["replies"] == [
        {"action": "LEFT", "visits": 5, "value": 0.5},
        {"action": "UP", "visits": 1, "value": None},
    ]


def test_an_agent_that_simulates_nothing_expects_nothing():
    assert evidence_of("random", duel()).expected is None
