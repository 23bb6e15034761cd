"""Open-loop UCT on its own moves, which draws the opponent's itself and calls `advance_all`."""

import math

from tickscope import Action, Agent, Outcome


class Node:
    def __init__(self, parent, action, actions):
        self.parent = parent
        self.action = action
        self.untried = list(actions)
        self.children = []
        self.visits = 0
        self.total = 0.0

    def ucb(self):
        return self.total / self.visits + 0.7 * math.sqrt(
            math.log(self.parent.visits) / self.visits
        )


class Joint(Agent):
    def act(self, state, budget):
        self.moves = list(state.actions)
        root = Node(None, None, self.moves)
        for _ in budget:
            future = state.copy()
            node = root
            while node.children and not node.untried:
                node = max(node.children, key=Node.ucb)
                self.step(future, node.action)
                if future.outcome:
                    break
            if node.untried and (node is root or not future.outcome):
                action = node.untried.pop(self.rng.randrange(len(node.untried)))
                self.step(future, action)
                node.children.append(Node(node, action, self.moves))
                node = node.children[-1]
            for _ in range(5):
                self.step(future, self.rng.choice(self.moves))
            reward = self.reward(future, state)
            while node:
                node.visits += 1
                node.total += reward
                node = node.parent
        return max(root.children, key=lambda child: child.visits).action

    def step(self, future, action):
        both = [self.rng.choice([*future.actions_of(1 - future.seat), Action.NIL])] * 2
        both[future.seat] = action
        future.advance_all(both)

    def reward(self, end, start):
        if end.outcome:
            return 1.0 if end.outcome is Outcome.WIN else 0.0
        return 0.6 + 0.3 * math.tanh((end.score - start.score) / 2)
