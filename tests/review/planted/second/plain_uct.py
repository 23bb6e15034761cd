"""Open-loop UCT: the nodes keep statistics only, and each iteration replays its moves."""

import math

from tickscope import Agent

EXPLORATION = 0.8
PLAYOUT_LENGTH = 7


class Node:
    def __init__(self, parent, move, moves):
        self.parent = parent
        self.move = move
        self.untried = list(moves)
        self.children = []
        self.visits = 0
        self.total = 0.0

    def average(self):
        return self.total / self.visits

    def ucb(self):
        bonus = math.sqrt(math.log(self.parent.visits) / self.visits)
        return self.average() + EXPLORATION * bonus


def reward(start, end):
    """Between -1 and 1. Dying later is a little less bad than dying now."""
    if end.outcome == "win":
        return 1.0
    if end.outcome == "loss":
        return -0.5 - 0.5 / (end.tick - start.tick)
    return 0.9 * math.tanh((end.score - start.score) / 2)


class PlainUct(Agent):
    def act(self, state, budget):
        self.root = Node(None, None, state.actions)
        for _ in budget:
            sim = state.copy()
            node = self.root
            while not node.untried and sim.outcome is None:
                node = max(node.children, key=Node.ucb)
                sim.advance(node.move)

            if node.untried and sim.outcome is None:
                move = node.untried.pop(self.rng.randrange(len(node.untried)))
                sim.advance(move)
                node.children.append(Node(node, move, state.actions))
                node = node.children[-1]

            for _ in range(PLAYOUT_LENGTH):
                if sim.outcome is not None:
                    break
                sim.advance(self.rng.choice(state.actions))

            result = reward(state, sim)
            while node is not None:
                node.visits += 1
                node.total += result
                node = node.parent

        return max(self.root.children, key=lambda child: (child.visits, child.average())).move
