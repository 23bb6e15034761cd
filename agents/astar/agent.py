"""Blank & Sander's heuristic agent (HR)."""

from collections.abc import Iterator
from typing import ClassVar

from tickscope.agents.agent import Agent
from tickscope.agents.astar import evidence
from tickscope.agents.astar.explorer import GREEDY, PROBE_STATES, Explorer
from tickscope.agents.astar.search import PSEUDOCODE, Search, Target, target_of
from tickscope.agents.budget import Budget
from tickscope.agents.knowledge import FORGET_EVERY, KnowledgeBase
from tickscope.agents.parameters import parameter
from tickscope.agents.safety import (
    STRATEGIES,
    Safety,
    make_safety,
    random_safe_action,
    safety_values,
)
from tickscope.agents.views import View
from tickscope.engine import Action, State

MAX_MISSES = 15


class Pursuer(Agent):
    """What the agents that walk to a target by A* have in common."""

    max_states: int = parameter(100, 2, 10_000, about="A* halves an open list longer than this")
    probe_states: int = PROBE_STATES
    greedy: bool = GREEDY

    knowledge: KnowledgeBase
    search: Search | None

    def pursuit_safety(self) -> Safety:
        raise NotImplementedError

    def pursue(self, target: Target, state: State, budget: Budget) -> Action:
        self.search = Search(
            state,
            target,
            self.knowledge,
            max_states=self.max_states,
            greedy=self.greedy,
            safety=self.pursuit_safety(),
        )
        return self.search.run(budget.share("search", 1))


class AStar(Pursuer):
    """Learns which sprites win or score by probing them, and walks to the nearest by A*."""

    safety: str = parameter("advance", choices=STRATEGIES, about="How the first move is tested")
    samples: int = parameter(5, 0, 100, about="Simulations in each safety test")

    # Every call comes with a look at the state from Python, and so costs several of a rollout's.
    default_budget: ClassVar[str] = "2000calls"
    pseudocode: ClassVar[dict[str, str]] = PSEUDOCODE

    def prepare(self, state: State, budget: Budget) -> None:
        self.knowledge = KnowledgeBase()
        self.explorer = Explorer(self.knowledge, max_states=self.probe_states, greedy=self.greedy)
        self.safety_test = make_safety(self.safety, self.samples, self.knowledge)
        self.target_type: int | None = None
        self.misses = 0
        self.choice: Action | None = None
        self._begin(state)
        self.explorer.explore(state, budget.share("explore", 1), self.rng)

    def act(self, state: State, budget: Budget) -> Action:
        self._begin(state)
        if state.tick % FORGET_EVERY == 0:
            self.knowledge.forget()
            self.target_type = None
        target = self._choose_target(state)
        self.choice = self.pursue(target, state, budget) if target else self._wander(state, budget)
        if self.search:
            self.misses = 0 if self.search.reached else self.misses + 1
        return self.choice

    def _begin(self, state: State) -> None:
        self.actions = state.actions
        self.search = None
        self.explorer.probe = None
        self.refused: list[Action] = []
        self.choice = None
        self.knowledge.notice_background(state)

    def _choose_target(self, state: State) -> Target | None:
        outranked = self.knowledge.winning and self.target_type not in self.knowledge.winning
        gone = self.target_type is None or not state.count(self.target_type)
        if outranked or gone or self.misses >= MAX_MISSES:
            self.target_type = self.knowledge.pick_target(state, self.rng)
            self.misses = 0
        return target_of(state, self.target_type)

    def pursuit_safety(self) -> Safety:
        return self.safety_test

    def _wander(self, state: State, budget: Budget) -> Action:
        action, self.refused = random_safe_action(state, self.safety_test, budget, self.rng)
        self.explorer.explore(state, budget.share("explore", 1), self.rng)
        return action

    def explain(self) -> Iterator[View]:
        if self.search:
            decided = self.choice is not None
            yield evidence.pursuit_values(self.search, self.actions, decided=decided)
            yield evidence.open_list(self.search, "Heading for")
        else:
            reason = "a random safe move, as it had no target and spent the tick exploring"
            yield safety_values(self.actions, self.refused, self.choice, reason)
            yield evidence.probe_list(self.explorer.probe)
        yield self.knowledge.table()
