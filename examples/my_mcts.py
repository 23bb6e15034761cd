"""A student's MCTS, with one fault in it. docs/tutorial.md finds the fault with the debugger."""

import math
from collections.abc import Iterator

from tickscope import Action, Agent, Budget, Outcome, State, parameter
from tickscope.agents.views import ActionValue, ActionValues, Tree, TreeNode, View


class Node:
    def __init__(self, action: Action, parent: "Node | None") -> None:
        self.action = action
        self.parent = parent
        self.children: list[Node] = []
        self.visits = 0
        self.total = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else 0.0


class MyMCTS(Agent):
    """UCT with rewards from 0 for a loss to 1 for a win."""

    exploration: float = parameter(0.7, 0, 10)
    depth: int = parameter(8, 1, 50)

    def act(self, state: State, budget: Budget) -> Action:
        self.root = Node(Action.NIL, None)
        for _ in budget:
            future = state.copy()
            leaf = self.descend(future)
            budget.mark("select and expand")
            future.rollout(self.depth)
            budget.mark("roll out")
            self.back_up(leaf, self.reward(future, state))
            budget.mark("back up")
        return max(self.root.children, key=lambda child: child.visits).action

    def descend(self, state: State) -> Node:
        node = self.root
        while state.outcome is None:
            if len(node.children) < len(state.actions):
                child = Node(state.actions[len(node.children)], node)
                node.children.append(child)
                state.advance(child.action)
                return child
            node = max(node.children, key=lambda child: sum(self.ucb(child).values()))
            state.advance(node.action)
        return node

    def ucb(self, node: Node) -> dict[str, float]:
        siblings_visits = node.parent.visits if node.parent else 0
        bonus = math.sqrt(math.log(siblings_visits + 1) / max(1, node.visits))
        return {"value": node.mean, "exploration": self.exploration * bonus}

    def reward(self, end: State, start: State) -> float:
        if end.outcome:
            return 1.0 if Outcome.WIN else 0.0
        return 0.5 + 0.4 * math.tanh((end.score - start.score) / 4)

    def back_up(self, node: Node | None, reward: float) -> None:
        while node:
            node.visits += 1
            node.total += reward
            node = node.parent

    def explain(self) -> Iterator[View]:
        def describe(node: Node) -> TreeNode:
            return TreeNode(
                node.action, node.visits, node.mean, node.children, terms=self.ucb(node)
            )

        values = [
            ActionValue(child.action, child.mean, child.visits) for child in self.root.children
        ]
        yield ActionValues(values, "the most visited", value_name="mean")
        yield Tree(self.root, describe)
