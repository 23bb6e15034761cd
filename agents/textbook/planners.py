"""The agents that search for a whole route, and then follow it."""

from collections.abc import Iterator
from typing import ClassVar

from tickscope.agents.budget import Budget
from tickscope.agents.textbook import evidence
from tickscope.agents.textbook.agent import SearchAgent
from tickscope.agents.textbook.heuristic import Manhattan
from tickscope.agents.textbook.search import (
    AStarSearch,
    BestFirstSearch,
    BreadthFirstSearch,
    DepthFirstSearch,
    GreedySearch,
    IterativeDeepeningAStar,
    UniformCostSearch,
)
from tickscope.agents.views import ActionValues, View
from tickscope.engine import Action, State


class Planner(SearchAgent):
    search_class: ClassVar[type[BestFirstSearch]]
    default_budget: ClassVar[str] = "2000calls,first=500000calls"

    def prepare(self, state: State, budget: Budget) -> None:
        super().prepare(state, budget)
        self.route: list[tuple[int, Action]] = []  # Each move, after the key that it is made from.
        self.is_following = False  # A route from an earlier tick.
        self.route_wins = self.search_ended = False
        self.is_greedy = False  # Its own search has run out of memory.

    def choose(self, state: State, budget: Budget) -> Action:
        self.is_following = self._is_on_route(state, budget)
        if self.is_following:
            return self._follow(state, budget)

        search = self.search_from(state, budget)
        if self.world_waits and search.is_full and not (search.goal or self.is_greedy):
            self.is_greedy = True  # Walking on with no route could spoil a puzzle for good.
            search = self.search_from(state, budget)
        if self.world_waits and not search.is_over:
            return self.wait()

        end = search.goal or search.most_promising
        nodes = end.lineage()[1:] if end else []
        self.route = [(node.parent.key, node.action) for node in nodes if node.parent]
        self.route_wins, self.search_ended = bool(search.goal), search.is_over
        return self._follow(state, budget)

    def new_search(self, state: State) -> BestFirstSearch:
        actions = state.actions if self.world_waits else (*state.actions, Action.NIL)
        search_class = GreedySearch if self.is_greedy else self.search_class
        return search_class(state, Manhattan(state), actions or (Action.NIL,))

    def _is_on_route(self, state: State, budget: Budget) -> bool:
        """A route that is only the best so far is not worth keeping."""
        if self.route and self.search_ended:
            key, action = self.route[0]
            if key == state.key() and self.is_safe(action, state, budget):
                return True
        self.route = []
        return False

    def _follow(self, state: State, budget: Budget) -> Action:
        plan = [action for _, action in self.route]
        if self.route_wins:
            reason = f"the first of {len(plan):,} moves to a win" if plan[1:] else "to win"
        else:
            reason = "towards the most promising position, as it has found no win"
        del self.route[:1]
        return self.play(plan, reason, state, budget)

    def action_values(self) -> ActionValues:
        search = None if self.is_following else self.search
        values = [
            self.value_of(action, visits=search.nodes_after[action] if search else None)
            for action in self.actions
        ]
        return ActionValues(
            values, self.reason, self.plan, visits_name="nodes", lead="first of the plan"
        )

    def search_views(self) -> Iterator[View]:
        if self.search:
            yield evidence.open_list(self.search, self.plan, is_earlier=self.is_following)


class BFS(Planner):
    """Expands the shallowest node first, and so finds a shortest route."""

    search_class = BreadthFirstSearch


class DFS(Planner):
    """Expands the deepest node first, and takes the first route that it finds, however long."""

    search_class = DepthFirstSearch


class Dijkstra(Planner):
    """Expands the node of least cost g first, and so finds a shortest route."""

    search_class = UniformCostSearch


class TextbookAStar(Planner):
    """The textbook's A*: expands the node of least g + h first, and finds a shortest route."""

    search_class = AStarSearch


class IDAStar(Planner):
    """Searches depth first, again and again, under a rising bound on g + h. Finds a shortest route."""

    search_class = IterativeDeepeningAStar
    default_budget: ClassVar[str] = "2000calls,first=2000000calls"
