"""What the textbook agents share: a search that may take several ticks, and a last look for safety."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.opponent import is_defeated, opponent_can_move, with_opponent
from tickscope.agents.textbook.search import BestFirstSearch
from tickscope.agents.views import ActionValue, ActionValues, Numbers, View
from tickscope.engine import Action, State

SAFETY_SAMPLES = 3
MAX_CALLS_IF_OTHERS_MOVE = 100_000  # A route so far ahead seldom comes true.


class SearchAgent(Agent):
    pseudocode: ClassVar[dict[str, str]] = {
        "take": "Take: remove the first node from the open list, and stop if it is a win",
        "expand": "Expand: simulate each move from it, and open the new positions",
    }

    def prepare(self, state: State, budget: Budget) -> None:
        self.search: BestFirstSearch | None = None
        self.world_waits = False
        self.moves_made = self.expanded_before = self.largest_open_before = 0
        self._begin(state)

    def act(self, state: State, budget: Budget) -> Action:
        self._begin(state)
        return self.choose(state, budget)

    def _begin(self, state: State) -> None:
        self.actions = state.actions
        self.plan: list[Action] = []  # It begins with this tick's move.
        self.unsafe: list[Action] = []
        self.reason = ""

    def choose(self, state: State, budget: Budget) -> Action:
        raise NotImplementedError

    def new_search(self, state: State) -> BestFirstSearch:
        raise NotImplementedError

    def search_from(self, state: State, budget: Budget) -> BestFirstSearch:
        """Go on with the last search if it is unfinished and began here, or else begin another."""
        search = self.search
        if search and (search.is_over or search.root.key != state.key()):
            search = None
        # A last call is better spent on the search than on asking again.
        if budget.calls_left > (1 if search else 0):
            self.world_waits = _waits(state)
        search = search or self.replace_search(state)
        spare = 0
        if not self.world_waits:
            for_safety = min(SAFETY_SAMPLES * len(search.actions), budget.calls_left // 3)
            spare = max(for_safety, budget.calls_left - MAX_CALLS_IF_OTHERS_MOVE)
        search.run(budget.share("search", 1, spare_calls=spare))
        return search

    def replace_search(self, state: State) -> BestFirstSearch:
        self.expanded_before, self.largest_open_before = self.expanded, self.largest_open
        self.search = self.new_search(with_opponent(state, Action.NIL))
        return self.search

    def wait(self) -> Action:
        self.reason = "to go on with its search in the next tick, as nothing else moves"
        return Action.NIL

    def play(self, plan: Sequence[Action], reason: str, state: State, budget: Budget) -> Action:
        """The plan's first move. If there is none, or it may lose, any move that seems safe."""
        if plan and (self.world_waits or self.is_safe(plan[0], state, budget)):
            self.plan, self.reason = list(plan), reason
        else:
            others = [*self.rng.sample(state.actions, len(state.actions)), Action.NIL]
            safe = (each for each in others if self.is_safe(each, state, budget))
            self.plan = [next(safe, Action.NIL)]
            trouble = "its own move may lose" if plan else "its search has found no way on"
            self.reason = f"a random move, safe if it can be, as {trouble}"
        self.moves_made += 1
        return self.plan[0]

    def is_safe(self, action: Action, state: State, budget: Budget) -> bool:
        """A search sees only one sample of each move's luck."""
        if action in self.unsafe:
            return False
        for _ in range(min(SAFETY_SAMPLES, budget.calls_left)):
            future = state.copy()
            future.advance(action)
            if is_defeated(future):
                self.unsafe.append(action)
                return False
        return True

    @property
    def expanded(self) -> int:
        """As a probe counts any other agent's: the nodes taken, with a goal that was."""
        return self.expanded_before + (self.search.taken if self.search else 0)

    @property
    def largest_open(self) -> int:
        return max(self.largest_open_before, self.search.largest_open if self.search else 0)

    def explain(self) -> Iterator[View]:
        yield self.action_values()
        yield from self.search_views()
        yield Numbers(
            {
                "nodes expanded": self.expanded,
                "largest open list": self.largest_open,
                "moves made or planned": self.moves_made + len(self.plan[1:]),
            }
        )

    def action_values(self) -> ActionValues:
        raise NotImplementedError

    def search_views(self) -> Iterator[View]:
        raise NotImplementedError

    def value_of(
        self, action: Action, value: float | None = None, visits: int | None = None
    ) -> ActionValue:
        is_unsafe = action in self.unsafe
        return ActionValue(action, value, visits, is_unsafe, "unsafe" if is_unsafe else "")


def _waits(state: State) -> bool:
    """Whether all stays as it is while the avatar does nothing."""
    if opponent_can_move(state):
        return False
    future = state.copy()
    future.advance(Action.NIL)
    return future.key() == state.key()
