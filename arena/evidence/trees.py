"""Trees: the most visited part of any size of tree, and the tree of what an agent tried."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from tickscope.agents.views import ActionValue, ActionValues, Reply, Tree, TreeNode
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.futures import Futures
from tickscope.arena.evidence.models import ShownNode, ShownReply, ShownTree
from tickscope.arena.evidence.omissions import Omissions
from tickscope.engine import Action, TriedTree

_MAX_CHILDREN = 64
_MAX_TERMS = 8


def show_tree(
    view: Tree, futures: Futures, omissions: Omissions, max_nodes: int, focus: Sequence[Action]
) -> ShownTree:
    """Unfold the most visited nodes first, those on the current path or under `focus` before all others.

    A node comes with all its children or with none, so the visits shown always add up.
    """
    path, focus = tuple(plain.path(view.path)), tuple(focus)
    nodes: list[ShownNode] = []
    folded: list[tuple[int, int, int, list[object], tuple[Action, ...]]] = []

    def add(own: object, parent: int, way: tuple[Action, ...]) -> None:
        node = view.describe(own)
        shown = _show_node(node, parent, omissions)
        if parent >= 0:
            way = (*way, shown.action)
            shown.cell = futures.end(way)
        else:
            avatar, block_size = futures.state.avatar, futures.state.block_size
            shown.cell = plain.cell((avatar.x / block_size, avatar.y / block_size))
        if children := omissions.first(node.children, _MAX_CHILDREN, "children of a node"):
            shown.folded = True
            is_wanted = len(way) < 2 or way in (path[: len(way)], focus[: len(way)])
            urgency = 0 if is_wanted else 1 if focus and way[: len(focus)] == focus else 2
            heapq.heappush(folded, (urgency, -shown.visits, len(nodes), children, way))
        nodes.append(shown)

    add(view.root, -1, ())
    while folded and len(nodes) < (max_nodes if folded[0][0] else 4 * max_nodes):
        _, _, index, children, way = heapq.heappop(folded)
        nodes[index].folded = False
        for child in children:
            add(child, index, way)
    heeds_marks = None if view.heeds_marks is None else bool(view.heeds_marks)
    return ShownTree(
        *plain.heading(view), nodes, list(path), heeds_marks, bool(view.predicts_replies)
    )


def _show_node(node: TreeNode, parent: int, omissions: Omissions) -> ShownNode:
    terms = (
        omissions.first(node.terms.items(), _MAX_TERMS, "terms of a score") if node.terms else ()
    )
    return ShownNode(
        parent=parent,
        action=plain.action(node.action or Action.NIL),
        visits=int(node.visits),
        value=plain.figure(node.value),
        cell=None,
        quality=plain.figure(node.quality),
        terms={plain.text(name): plain.figure(term) for name, term in terms},
        wins=int(node.wins or 0),
        deaths=int(node.deaths or 0),
        marked=bool(node.marked),
        replies=_show_replies(node.replies, omissions) if node.replies else [],
    )


def _show_replies(replies: Iterable[Reply], omissions: Omissions) -> list[ShownReply]:
    shown = [
        ShownReply(plain.action(each.action), int(each.visits), plain.figure(each.value))
        for each in omissions.first(replies, len(Action), "replies at a node")
    ]
    return sorted(shown, key=lambda reply: (-reply.visits, reply.action))


def tried_tree(tried: TriedTree) -> Tree:
    def describe(index: int) -> TreeNode:
        action, visits, mean, wins, deaths, lost_here, children = tried.node(index)
        return TreeNode(
            Action(action), visits, mean, children, wins=wins, deaths=deaths, marked=lost_here
        )

    note = "Every action sequence that it simulated. Values are mean final scores."
    return Tree(0, describe, title="Tried", note=note)


def account_for(simulations: int, tried: Tree) -> Tree:
    """Say why the root's count is not that of the simulations, where it is not."""
    sequences = tried.describe(tried.root).visits
    if sequences == simulations:
        return tried
    note = (
        f"Its {simulations:,} simulations make {sequences:,} action sequences from this state: "
        "one that goes on from another makes it longer. Values are mean final scores."
    )
    return replace(tried, note=note)


def root_values(tree: Tree) -> ActionValues:
    """The figures of the root's children, for an agent that gives none of its own."""
    values = []
    for node in map(tree.describe, islice(tree.describe(tree.root).children, _MAX_CHILDREN)):
        losses = f"{node.deaths:,} lost" if node.deaths else ""
        values.append(
            ActionValue(Action(node.action or 0), node.value, node.visits, node.marked, losses)
        )
    return ActionValues(values, value_name="mean")


def tried_values(tried: Tree) -> ActionValues:
    return replace(
        root_values(tried), value_name="mean score", visits_name="sequences", lead="highest value"
    )
