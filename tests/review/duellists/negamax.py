"""UCT whose levels are its own moves and the opponent's in turn, with the sign flipped at each."""

import math

from tickscope import Agent, Outcome


class Node:
    def __init__(self, parent, action, actions):
        self.parent = parent
        self.action = action
        self.untried = list(actions)
        self.children = []
        self.visits = 0
        self.total = 0.0  # For the player who made its move.

    def ucb(self):
        return self.total / self.visits + 1.4 * math.sqrt(
            math.log(self.parent.visits) / self.visits
        )


class Negamax(Agent):
    def act(self, state, budget):
        moves = [list(state.actions), list(state.actions_of(1 - state.seat))]
        root = Node(None, None, moves[0])
        for _ in budget:
            future = state.copy()
            node, line = root, []
            while node is root or (node.visits and not (line and future.outcome)):
                if node.untried:
                    action = node.untried.pop(self.rng.randrange(len(node.untried)))
                    node.children.append(Node(node, action, moves[(len(line) + 1) % 2]))
                    node = node.children[-1]
                else:
                    node = max(node.children, key=Node.ucb)
                line.append(node.action)
                if len(line) % 2 == 0:
                    future.advance_all(line[-2:][:: -1 if state.seat else 1])
            if len(line) % 2:
                future.advance(line[-1])
            future.rollout(5)
            reward = self.reward(future) * (1 if len(line) % 2 else -1)
            while node:
                node.visits += 1
                node.total += reward
                node, reward = node.parent, -reward
        return max(root.children, key=lambda child: child.visits).action

    def reward(self, end):
        if end.outcome:
            return 1.0 if end.outcome is Outcome.WIN else -1.0
        return 0.5 * math.tanh((end.score - end.scores[1 - end.seat]) / 3)
