"""Blank & Sander's stay-alive agents, which have no aim but to survive the next tick."""

from collections.abc import Iterator
from typing import ClassVar

from tickscope.agents.agent import Agent
from tickscope.agents.astar.evidence import probe_list
from tickscope.agents.astar.explorer import Explorer
from tickscope.agents.astar.search import PSEUDOCODE
from tickscope.agents.budget import Budget
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.parameters import parameter
from tickscope.agents.safety import (
    STRATEGIES,
    SafetyGridSearch,
    make_safety,
    random_safe_action,
    safety_values,
)
from tickscope.agents.views import Marks, View
from tickscope.engine import Action, State


class StayAlive(Agent):
    """Plays a random move that survives ten simulations of the next tick."""

    safety: str = parameter("advance", choices=STRATEGIES, about="How a move is tested")
    samples: int = parameter(10, 0, 100, about="Simulations in each safety test")

    default_budget: ClassVar[str] = "2000calls"  # It sets how long the Explorer has at the start.
    pseudocode: ClassVar[dict[str, str]] = PSEUDOCODE

    @property
    def reads_the_grid(self) -> bool:
        return self.safety in ("grid", "intelligent")

    @property
    def remembers(self) -> bool:
        return self.reads_the_grid

    def prepare(self, state: State, budget: Budget) -> None:
        self.knowledge = KnowledgeBase()
        self.explorer = Explorer(self.knowledge)
        self.safety_test = make_safety(self.safety, self.samples, self.knowledge)
        self.state = state
        self.refused: list[Action] = []
        self.choice: Action | None = None
        if self.reads_the_grid:  # Otherwise walls, being unknown, would count as enemies.
            self.explorer.explore(state, budget.share("explore", 1), self.rng)

    def act(self, state: State, budget: Budget) -> Action:
        self.state = state
        self.explorer.probe = None
        self.knowledge.notice_background(state)
        self.choice, self.refused = random_safe_action(state, self.safety_test, budget, self.rng)
        return self.choice

    def explain(self) -> Iterator[View]:
        reason = "the first safe move in a random order"
        yield safety_values(self.state.actions, self.refused, self.choice, reason)
        if not self.reads_the_grid:
            return
        if self.explorer.probe:
            yield probe_list(self.explorer.probe)
        yield self.knowledge.table()
        grid = SafetyGridSearch(self.knowledge)
        cells = {cell for action in self.state.actions for cell in grid.dangers(self.state, action)}
        yield Marks("Taken for dangerous", sorted(cells), tone="bad")
