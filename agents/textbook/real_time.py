"""Korf's real-time searches (1990): look one move ahead, correct h, and move."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import ClassVar

from tickscope.agents.budget import Budget
from tickscope.agents.textbook import evidence
from tickscope.agents.textbook.agent import SearchAgent
from tickscope.agents.textbook.heuristic import LearnedHeuristic
from tickscope.agents.textbook.search import AStarSearch, BestFirstSearch, Node
from tickscope.agents.views import ActionValues, View
from tickscope.engine import Action, State


class Lookahead(AStarSearch):
    """A* that stops after one expansion, which leaves the root's neighbours on its open list."""

    heuristic: LearnedHeuristic

    @property
    def is_over(self) -> bool:
        return self.taken > 0 and not self.untried

    def tie_break(self, node: Node) -> float:
        """The neighbour that it left longest ago. With a fixed order LRTA* paces to and fro."""
        assert node.state is not None
        return self.heuristic.learned_at.get(self.heuristic.position(node.state), -1)

    def is_worth_opening(self, child: Node) -> bool:
        """A step into a wall leads to no neighbour, even if others have moved meanwhile."""
        assert child.state is not None
        has_moved = self.heuristic.position(child.state) != self.heuristic.position(self.start)
        return (has_moved or child.is_win) and super().is_worth_opening(child)


class RealTimeAgent(SearchAgent):
    default_budget: ClassVar[str] = "100calls"

    def prepare(self, state: State, budget: Budget) -> None:
        super().prepare(state, budget)
        self.heuristic = LearnedHeuristic(state)

    def choose(self, state: State, budget: Budget) -> Action:
        search = self.search_from(state, budget)
        if self.world_waits and not search.is_over:
            return self.wait()
        neighbours = evidence.waiting(search) if search.taken else []
        if neighbours:
            costs = [search.f(node) for node in neighbours]
            self.heuristic.learn(state, self.corrected_h(search.root.h, costs))
        plan = [node.action for node in neighbours[:1]]
        return self.play(plan, "to the neighbour of least 1 + h", state, budget)

    def new_search(self, state: State) -> BestFirstSearch:
        self.heuristic.world_moves |= not self.world_waits
        return Lookahead(state, self.heuristic, state.actions or (Action.NIL,))

    def corrected_h(self, h: float, costs: list[float]) -> float:
        """For the position that it leaves. `costs` has each neighbour's 1 + h, the least first."""
        raise NotImplementedError

    def action_values(self) -> ActionValues:
        nodes = self.search.open.values() if self.search else ()
        costs = {node.action: node.g + node.h for node in nodes if node.parent}
        values = [self.value_of(action, costs.get(action)) for action in self.actions]
        return ActionValues(values, self.reason, self.plan, value_name="1 + h", lead="lowest value")

    def search_views(self) -> Iterator[View]:
        if self.search:
            note = "It looks one move ahead. The closed cells are those that it has stood in."
            view = evidence.open_list(self.search, self.plan)
            yield replace(view, closed=self.heuristic.by_cell | self.search.closed, note=note)
        yield evidence.learned_h(self.heuristic.by_cell)


class RTAStar(RealTimeAgent):
    """Moves to the best neighbour, and leaves the second best's cost behind as h."""

    def corrected_h(self, h: float, costs: list[float]) -> float:
        """Coming back is only of use for going another way."""
        if len(costs) > 1:
            return costs[1]
        # Where others move, a dead end may open again.
        return costs[0] if self.heuristic.world_moves else inf


class LRTAStar(RealTimeAgent):
    """Moves to the best neighbour, and raises h to its cost, so that h nears the true distance."""

    def corrected_h(self, h: float, costs: list[float]) -> float:
        return max(h, costs[0])
