"""What MCTS shows of a decision."""

from typing import TYPE_CHECKING

from tickscope.agents.mcts.redundancy import chances_after
from tickscope.agents.mcts.tree import Node
from tickscope.agents.views import ActionValue, ActionValues, Table, Tree, TreeNode
from tickscope.engine import Action

if TYPE_CHECKING:
    from tickscope.agents.mcts.agent import MCTS

_KINDS = {
    "position": "walks back",
    "execution": "does nothing more",
    "properties": "undoes the change to the avatar",
}


def action_values(agent: "MCTS") -> ActionValues:
    children = agent.root.children
    values = [
        ActionValue(child.action, _mean(child), child.visits, child.marked, _losses(child))
        for child in children
    ]
    choice = agent.choice
    if choice is None:
        return ActionValues(values, value_name="mean")
    overruled = (
        any(child.marked and child.visits > choice.visits for child in children) and agent.ndp
    )
    return ActionValues(
        values, _reason(agent, choice, overruled), _line(choice), overruled, value_name="mean"
    )


def tree(agent: "MCTS") -> Tree:
    def describe(link: tuple[Node | None, Node]) -> TreeNode:
        parent, node = link
        children = [(node, child) for child in node.children]
        described = TreeNode(
            node.action,
            node.visits,
            _mean(node),
            children,
            wins=node.wins,
            deaths=node.deaths,
            marked=node.marked,
        )
        if parent and node.visits:
            quality, bonus = parent.ucb_terms(node, agent.exploration)
            described.terms = {"value": quality, "exploration": bonus}
            described.quality = quality if parent.low < parent.high else 0.5
        return described

    path = [] if agent.choice else [node.action for node in agent.path[1:]]
    note = (
        "" if agent.choice or agent.value is None else f"This iteration's value: {agent.value:,.0f}"
    )
    return Tree((None, agent.root), describe, path, heeds_marks=agent.ndp, note=note)


def redundant_pairs(agent: "MCTS") -> Table:
    rows = [
        (first, second, _KINDS[kind], chances_after(second, agent.actions, agent.raa)[second])
        for first, (second, kind) in agent.redundancies.items()
    ]
    note = f"Found once, at the start. Without RAA each action has a chance of {1 / len(agent.actions):.3g}."
    if not rows:
        note = "None were found at the start. Walls nearby hide them, and an avatar that turns first has none."
    return Table(
        "Redundant pairs", ["After", "Rollouts avoid", "Because it", "Its chance"], rows, note
    )


def _mean(node: Node) -> float:
    return node.total / node.visits if node.visits else 0


def _losses(node: Node) -> str:
    return f"{node.deaths:,} lost" if node.deaths else ""


def _line(node: Node) -> list[Action]:
    """The most visited way on, for as far as the search has an opinion."""
    line = [node.action]
    while node.children and (node := max(node.children, key=lambda child: child.visits)).visits > 1:
        line.append(node.action)
    return line


def _reason(agent: "MCTS", choice: Node, overruled: bool) -> str:
    rivals = agent.root.children
    unmarked = [child for child in rivals if not child.marked]
    scope = "actions"
    if agent.ndp and 0 < len(unmarked) < len(rivals):
        rivals, scope = unmarked, "unmarked actions"
    if len(rivals) == 1:
        reason = f"the only {scope.removesuffix('s')}"
    elif len({child.visits for child in rivals}) == 1:
        reason = f"the best mean of {len(rivals)} {scope} that were visited alike"
    else:
        reason = f"the most visited of {len(rivals)} {scope}"

    if overruled:
        return f"{reason}; a more visited one can lose at once"
    if choice.marked:
        return f"{reason}, though {'it' if unmarked else 'each'} can lose at once"
    if agent.root.low == agent.root.high and len(rivals) > 1:
        return f"{reason}, by luck: every rollout scored the same"
    return reason
