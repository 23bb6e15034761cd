"""Summaries are bounded, true and valid JSON, whatever an agent reports."""

import io
import json
import math
from collections import Counter

import msgspec
import pytest
from PIL import Image

from support.tiny import LEVEL, RULES
from tickscope import Action, Agent, Game
from tickscope.agents import Limit
from tickscope.agents.views import ActionValues, Marks, Numbers, Picture, Table, Tree, TreeNode
from tickscope.arena.driver import Driver
from tickscope.arena.evidence.models import compress, decompress
from tickscope.arena.evidence.showing import BRIEF, Depth
from tickscope.arena.evidence.summary import Summary

MOVES = [Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT]


def evidence_of(explain=None, act=None, depth=BRIEF):
    agent = Agent()
    agent.act = act or (lambda state, budget: Action.UP)
    agent.explain = explain or (lambda: None)
    driver, state = Driver(agent, 1), Game.from_text(RULES, LEVEL).start()
    driver.decide(state, Limit.parse("100calls"), record=True)
    return json.loads(
        msgspec.json.encode(decompress(compress(Summary(driver, state, depth).evidence)))
    )


def bushy(depth, action=None):
    children = [bushy(depth - 1, move) for move in MOVES] if depth else []
    return TreeNode(action, sum(child.visits for child in children) or 1, 0, children)


def test_a_large_tree_is_folded_by_whole_families_so_that_totals_stay_true():
    (tree,) = evidence_of(lambda: Tree(bushy(7)))["views"]
    nodes = tree["nodes"]
    below = Counter()
    for node in nodes[1:]:
        below[node["parent"]] += node["visits"]
    assert len(nodes) < 200
    assert nodes[0]["visits"] == 4**7
    assert all(
        node.get("folded") or below[index] == node["visits"] for index, node in enumerate(nodes)
    )


def test_a_focus_unfolds_a_subtree_that_would_be_left_out():
    focus = (Action.RIGHT,) * 6
    (tree,) = evidence_of(lambda: Tree(bushy(7)), depth=Depth(60, 60, False, focus))["views"]
    assert any(node["visits"] == 1 for node in tree["nodes"])


def test_a_cyclic_tree_ends():
    loop = TreeNode(Action.UP, 1, 0)
    loop.children = [loop]
    assert len(evidence_of(lambda: Tree(loop))["views"][0]["nodes"]) == BRIEF.nodes


def test_an_agent_with_only_act_gets_heat_deaths_and_a_tried_tree():
    def act(state, budget):
        for plan in ([Action.DOWN], [Action.RIGHT, Action.RIGHT], [Action.RIGHT, Action.DOWN]):
            state.copy().follow(plan)
        return Action.RIGHT

    evidence = evidence_of(act=act)
    assert evidence["heat"] == [[2, 1, 2, 0], [3, 1, 1, 0], [1, 2, 1, 1], [2, 2, 1, 0]]
    (tried,) = evidence["views"]
    shown = [
        (node["action"], node["visits"], node["value"], node.get("marked", False))
        for node in tried["nodes"][1:]
    ]
    assert shown == [(3, 1, -1, True), (4, 2, 1, False), (3, 1, 0, False), (4, 1, 2, False)]


def test_figures_that_json_lacks_travel_as_text():
    def explain():
        yield ActionValues({Action.UP: math.nan, Action.LEFT: math.inf, Action.DOWN: -1e7})
        yield Table("odd", ["x"], [[-math.inf], [object], ["\ud800"]])
        yield Marks("odd", cells={(math.nan, 1): 1, (1, 1): math.nan})
        yield Numbers({"odd": math.nan})

    evidence = evidence_of(explain)
    assert [each["value"] for each in evidence["choice"]["values"]] == ["NaN", "Infinity", -1e7]
    assert evidence["views"][0]["rows"] == [["-Infinity"], ["<class 'object'>"], ["?"]]
    assert evidence["marks"][0]["cells"] == [[1, 1, 0]]


@pytest.mark.parametrize(
    ("explain", "message"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: {"a": 1}, "not one of tickscope.views"),
        (lambda: ActionValues({"left": 1}), "a dict from Action to number"),
        (lambda: Tree(1, lambda node: {}), "returns a TreeNode"),
    ],
)
def test_a_faulty_explain_is_reported_beside_the_decision(explain, message):
    assert message in evidence_of(explain)["error"]


def png_of(side, noise=0):
    file = io.BytesIO()
    Image.new("1", (side, 1)).save(file, "PNG")
    return file.getvalue() + bytes(noise)


def test_pictures_are_bounded_and_what_is_left_out_is_named():
    evidence = evidence_of(
        lambda: [
            Picture("blank", lambda: None),
            Picture("first", lambda: png_of(4096, noise=200_000)),
            Picture("second", png_of(1, noise=100_000)),
            Picture("wide", png_of(4097)),
            Picture("small", png_of(1)),
            Picture("photo", b"\xff\xd8\xff"),
        ]
    )
    assert [each["title"] for each in evidence["pictures"]] == ["first", "small"]
    second, wide = evidence["omissions"]
    assert "'second' is not shown: a decision's pictures have a limit of 300,000 bytes" in second
    assert "'wide' is not shown: it is beyond the limit of 4,096 pixels" in wide
    assert "'photo' is not a PNG" in evidence["error"]
