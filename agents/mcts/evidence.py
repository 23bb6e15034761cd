"""What a tree search shows of a decision."""

from collections.abc import Mapping, Sequence
from typing import Any

from tickscope.agents.mcts.redundancy import Redundancy, chances_after
from tickscope.agents.mcts.search import TreeSearch
from tickscope.agents.mcts.tree import Node
from tickscope.agents.views import ActionValue, ActionValues, Table, Tree, TreeNode
from tickscope.engine import Action

_KINDS = {
    "position": "walks back",
    "execution": "does nothing more",
    "properties": "undoes the change to the avatar",
}


def action_values(agent: TreeSearch[Any]) -> ActionValues:
    children = agent.root.children
    values = [
        ActionValue(child.action, child.value, child.visits, child.lost_at_once, _losses(child))
        for child in children
    ]
    view = ActionValues(values, value_name=agent.value_name + agent.value_remark)
    if choice := agent.choice:
        view.overruled = any(child.visits > choice.visits for child in children)
        view.reason = _reason(agent, choice, overruled=view.overruled)
        view.plan = _line(choice)
    return view


def tree(agent: TreeSearch[Any]) -> Tree:
    def describe(link: tuple[Node | None, Node]) -> TreeNode:
        parent, node = link
        described = TreeNode(
            node.action,
            node.visits,
            node.value,
            [(node, child) for child in node.children],
            wins=node.wins,
            deaths=node.deaths,
            marked=node.lost_at_once,
        )
        if parent and node.visits:
            described.terms = agent.ucb_terms(parent, node)
            if agent.normalises:
                described.quality = described.terms["value"] if parent.low < parent.high else 0.5
        return described

    path = [] if agent.choice else [node.action for node in agent.path[1:]]
    return Tree((None, agent.root), describe, path, heeds_marks=agent.ndp, note=_tree_note(agent))


def redundant_pairs(
    redundancies: Mapping[Action, Redundancy], actions: Sequence[Action], penalty: float
) -> Table:
    rows = [
        (first, second, _KINDS[kind], chances_after(second, actions, penalty)[second])
        for first, (second, kind) in redundancies.items()
    ]
    if rows:
        note = f"Found at the start. Without RAA each has a chance of {1 / len(actions):.3g}."
    else:
        note = "None were found at the start. Walls nearby hide them, and so does turning in place."
    columns = ["After", "Rollouts avoid", "Because it", "Its chance"]
    return Table("Redundant pairs", columns, rows, note)


def _tree_note(agent: TreeSearch[Any]) -> str:
    if agent.choice is None and agent.value is not None:
        return f"This iteration's value: {round(agent.value, 2):,.10g}"
    if agent.inherited_visits:
        return f"It began with a subtree of {agent.inherited_visits:,} earlier visits."
    return ""


def _losses(node: Node) -> str:
    return f"{node.deaths:,} lost" if node.deaths else ""


def _line(node: Node) -> list[Action]:
    """The most visited way on, for as far as the search has an opinion."""
    line = [node.action]
    while node.children:
        node = max(node.children, key=lambda child: child.visits)
        if node.visits <= 1:
            break
        line.append(node.action)
    return line


def _reason(agent: TreeSearch[Any], choice: Node, *, overruled: bool) -> str:
    children, rivals, leaders = agent.root.children, agent.rivals, agent.leaders
    kind = "action" if len(rivals) == len(children) else "unmarked action"
    if len(rivals) == 1:
        reason = f"the only {kind}" + (" tried" if len(children) < len(agent.actions) else "")
    elif len(leaders) == 1:
        reason = f"the most visited of {len(rivals)} {kind}s"
    else:
        reason = f"{agent.tie_break} of {len(leaders)} {kind}s that tie for the most visits"

    if overruled:
        return f"{reason}; a more visited one can lose at once"
    if choice.lost_at_once:
        all_marked = len(children) > 1 and all(child.lost_at_once for child in children)
        return f"{reason}, though {'each' if all_marked else 'it'} can lose at once"
    if len(leaders) == 1 < len(rivals) and _is_luck(rivals):
        return f"{reason}, by luck: all have the same {agent.value_name}"
    return reason


def _is_luck(rivals: Sequence[Node]) -> bool:
    return len({(child.value, child.bias) for child in rivals}) == 1
