"""Open-loop UCT: a node holds an action, and each iteration replays the way down on a copy."""

import math

from tickscope import Agent, Outcome

EXPLORATION = 0.7
DEPTH = 8


class Node:
    def __init__(self, parent, action, actions):
        self.parent = parent
        self.action = action
        self.untried = list(actions)
        self.children = []
        self.visits = 0
        self.total = 0.0

    def ucb(self):
        bonus = math.sqrt(math.log(self.parent.visits + 1) / max(1, self.visits))
        return self.total / max(1, self.visits) + EXPLORATION * bonus


class OpenLoop(Agent):
    def act(self, state, budget):
        root = Node(None, None, state.actions)
        start_score = state.score
        for _ in budget:
            future = state.copy()
            node = root
            while node.children and not node.untried and future.outcome is None:
                node = max(node.children, key=Node.ucb)
                future.advance(node.action)
            if node.untried and future.outcome is None:
                action = node.untried.pop(self.rng.randrange(len(node.untried)))
                future.advance(action)
                node.children.append(Node(node, action, state.actions))
                node = node.children[-1]
            future.rollout(DEPTH)
            reward = self.reward(future, start_score)
            while node is not None:
                node.visits += 1
                node.total += reward
                node = node.parent
        return max(root.children, key=lambda child: child.visits).action

    def reward(self, end, start_score):
        if end.outcome is not None:
            return 1.0 if end.outcome is Outcome.WIN else 0.0
        return 0.6 + 0.3 * math.tanh((end.score - start_score) / 2)
