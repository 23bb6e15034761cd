"""Uniform-cost search whose entries are only plans. Each is played from the start when it is taken."""

import heapq

from tickscope import Action, Agent


class ReplayedPlans(Agent):
    def act(self, state, budget):
        heap = [(0, [])]
        visited = set()
        best, best_score = [], -1000
        while heap and budget.again(calls=30):
            cost, plan = heapq.heappop(heap)
            future = state.copy()
            future.follow(plan)
            where = (future.avatar.x, future.avatar.y, future.score)
            if future.outcome == "loss" or where in visited:
                continue
            visited.add(where)
            if plan and future.score > best_score:
                best, best_score = plan, future.score
            if len(plan) < 25:
                for action in state.actions:
                    heapq.heappush(heap, (cost + 1, [*plan, action]))
        return best[0] if best else Action.NIL
