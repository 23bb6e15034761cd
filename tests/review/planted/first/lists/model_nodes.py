"""A* through the forward model, with node objects that hold states. It heads for the nearest prize."""

from heapq import heappop, heappush

from tickscope import Action, Agent

PRIZES = ("key", "coin", "star", "fish", "gem", "crate")


class Node:
    def __init__(self, state, parent, action, goal):
        self.state = state
        self.parent = parent
        self.action = action
        self.g = parent.g + 1 if parent else 0
        x, y = state.avatar.cell
        self.h = abs(x - goal[0]) + abs(y - goal[1])

    def __lt__(self, other):
        return self.g + self.h < other.g + other.h


class ModelNodes(Agent):
    def act(self, state, budget):
        here = state.avatar.cell
        prizes = [s.cell for s in state.sprites() if s.type in PRIZES and s.cell != here]
        if not prizes:
            return self.rng.choice(state.actions)
        goal = max(prizes)
        best = Node(state, None, None, goal)
        fringe = [best]
        closed = set()
        while fringe and budget.again(calls=len(state.actions)):
            node = heappop(fringe)
            if node.h < best.h:
                best = node
            if node.state.avatar.cell == goal:
                break
            place = (node.state.avatar.x, node.state.avatar.y)
            if place in closed:
                continue
            closed.add(place)
            for action in state.actions:
                future = node.state.copy()
                future.advance(action)
                if future.outcome != "loss":
                    heappush(fringe, Node(future, node, action, goal))
        while best.parent and best.parent.parent:
            best = best.parent
        return best.action or Action.NIL
