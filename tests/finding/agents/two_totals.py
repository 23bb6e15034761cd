"""An MCTS whose nodes add up two things, so that behaviour cannot tell which is the value."""

from tickscope import Agent


class Node:
    def __init__(self):
        self.n = 0
        self.gain = 0.0
        self.length = 0.0
        self.children = {}


class TwoTotals(Agent):
    def act(self, state, budget):
        root = Node()
        for _ in range(60):
            future, path = state.copy(), [root]
            while len(path) < 4 and not future.outcome:
                action = self.rng.choice(future.actions)
                future.advance(action)
                path.append(path[-1].children.setdefault(action, Node()))
            gain, length = self.rng.random(), 5 + self.rng.random()
            for node in path:
                node.n += 1
                node.gain += gain
                node.length += length
        return state.actions[1]
