"""Breadth-first search over whole positions. It plans again when its plan has run out."""

from collections import deque

from tickscope import Action, Agent


class KeyQueue(Agent):
    def prepare(self, state, budget):
        self.plan = self.search(state, budget)

    def act(self, state, budget):
        if not self.plan:
            self.plan = self.search(state, budget)
        return self.plan.pop(0) if self.plan else Action.NIL

    def search(self, start, budget):
        queue = deque([(start, [])])
        seen = {start.key()}
        path = []
        while queue and budget.again(calls=5):
            state, path = queue.popleft()
            for action in state.actions:
                child = state.copy()
                child.advance(action)
                if child.outcome == "loss":
                    continue
                if child.outcome == "win" or child.score > start.score + 1:
                    return [*path, action]
                key = child.key()
                if key not in seen:
                    seen.add(key)
                    queue.append((child, [*path, action]))
        return path[:4]
