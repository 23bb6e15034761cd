"""What a tree search shows of a decision."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from tickscope.agents.mcts.redundancy import Redundancy, chances_after
from tickscope.agents.mcts.search import TreeSearch
from tickscope.agents.mcts.tree import Node
from tickscope.agents.views import ActionValue, ActionValues, Reply, Table, Tree, TreeNode
from tickscope.engine import Action

_KINDS = {
    "position": "walks back",
    "execution": "does nothing more",
    "properties": "undoes the change to the avatar",
}


def action_values(agent: TreeSearch[Any]) -> ActionValues:
    children = agent.root.children
    values = [
        ActionValue(child.action, child.value, child.visits, child.lost_at_once, _endings(child))
        for child in children
    ]
    view = ActionValues(values, value_name=agent.value_name)
    if _has_own_choice(agent):
        view.reason = "chosen by its own recommend()"
        played = next((child for child in children if child.action == agent.recommended), None)
        view.plan = _line(played) if played else ()
    elif choice := agent.choice:
        view.overruled = any(child.visits > choice.visits for child in children)
        view.reason = _reason(agent, choice, overruled=view.overruled)
        view.plan = _line(choice)
    return view


def tree(agent: TreeSearch[Any], remark: str = "") -> Tree:
    own_rule = _own_selection(agent)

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
            replies=_replies(node),
        )
        if parent and node.visits:
            if not own_rule:
                described.terms = terms_below(parent)[node]
            if agent.normalises:
                is_spread = parent.low < parent.high
                described.quality = agent.scaled(node.value, parent) if is_spread else 0.5
        return described

    terms_below = cache(partial(_terms_of_children, agent))
    unscored = f"It selects by its own {own_rule}(), so no scores are shown." if own_rule else ""
    return Tree(
        (None, agent.root),
        describe,
        path=[] if _is_over(agent) else [node.action for node in agent.path[1:]],
        heeds_marks=agent.ndp and not _has_own_choice(agent),
        note=_tree_note(agent, unscored or remark),
        predicts_replies=agent.opponent_model is None or agent.opponent_model.is_prediction,
    )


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


def _replies(node: Node) -> list[Reply]:
    if node.replies is None:
        return []
    means = node.replies.means
    return [Reply(action, visits, means[action]) for action, visits in node.replies.visits.items()]


def _terms_of_children(agent: TreeSearch[Any], parent: Node) -> dict[Node, dict[str, float]]:
    """Siblings are compared in one table, so a term that one of them lacks is 0 there."""
    terms = {child: agent.ucb_terms(parent, child) for child in parent.children if child.visits}
    zeros = {name: 0.0 for each in terms.values() for name in each}
    return {child: zeros | each for child, each in terms.items()}


def _own_selection(agent: TreeSearch[Any]) -> str:
    """The method, if any, by which a variant selects without promising to follow `ucb_terms`."""
    for members in map(vars, type(agent).__mro__):
        for method in ("best_child", "select"):
            if method in members and not members.get("selects_by_terms"):
                return method
    return ""


def _has_own_choice(agent: TreeSearch[Any]) -> bool:
    """Whether the action comes from a variant's `recommend`, and not from the stock one."""
    if agent.recommended is None:
        return False
    choice = agent.choice
    return choice is None or choice not in agent.leaders or choice.action != agent.recommended


def _is_over(agent: TreeSearch[Any]) -> bool:
    return agent.recommended is not None or agent.choice is not None


def _tree_note(agent: TreeSearch[Any], remark: str) -> str:
    if not _is_over(agent) and agent.value is not None:
        return f"This iteration's value: {round(agent.value, 2):,.10g}"
    if agent.inherited_visits:
        return f"It began with a subtree of {agent.inherited_visits:,} earlier visits. {remark}".strip()
    return remark


def _endings(node: Node) -> str:
    """Such as "lost 22 of 26", which is what a mean of minus some millions comes from."""
    counts = {"won": node.wins, "lost": node.deaths}
    words = ", ".join(f"{ending} {count:,}" for ending, count in counts.items() if count)
    if not words or (node.wins and node.deaths):
        return words
    # Beside a defeat mark, it could be taken for the number that lost at once.
    return f"{words} of {node.visits:,}" + (" in the end" if node.lost_at_once else "")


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
    if len(leaders) == 1 < len(rivals) and _is_luck(agent):
        return f"{reason}, by luck: all have the same {agent.value_name}"
    return reason


def _is_luck(agent: TreeSearch[Any]) -> bool:
    """Whether nothing but the bonus for exploring told the actions apart."""
    if _own_selection(agent) or len({child.value for child in agent.rivals}) > 1:
        return False
    terms = _terms_of_children(agent, agent.root)
    first, *others = (terms[child] | {"exploration": 0} for child in agent.rivals)
    return all(other == first for other in others)
