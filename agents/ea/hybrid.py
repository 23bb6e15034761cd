"""Blank & Sander's hybrid: evolution plays until the Explorer has found what wins, and then A*."""

from collections.abc import Iterator
from typing import ClassVar

from tickscope.agents.astar import evidence
from tickscope.agents.astar.agent import Pursuer
from tickscope.agents.astar.explorer import EXPLORING_SHARE, Explorer
from tickscope.agents.astar.search import PSEUDOCODE, Target, target_of
from tickscope.agents.budget import Budget
from tickscope.agents.ea.agent import EA
from tickscope.agents.knowledge import FORGET_EVERY
from tickscope.agents.safety import Safety, SafetyAdvance
from tickscope.agents.views import Population, View
from tickscope.engine import Action, State

EVOLVING_SHARE = 18 / 40


class HybridEA(Pursuer, EA):
    """Explores and evolves plans until it learns which sprite wins, and then walks there by A*."""

    default_budget: ClassVar[str] = "3000calls"  # The Explorer and A* look at each call in Python.
    pseudocode: ClassVar[dict[str, str]] = PSEUDOCODE | EA.pseudocode

    def warm_up(self, state: State, budget: Budget) -> None:
        self.explorer = Explorer(self.knowledge, max_states=self.probe_states, greedy=self.greedy)
        self.target_type: int | None = None
        self.explorer.explore(state, budget.share("explore", 1), self.rng)

    def act(self, state: State, budget: Budget) -> Action:
        self.begin(state)
        self.carry_over(state)
        if state.tick % FORGET_EVERY == 0:
            self.knowledge.forget()
        self.explorer.explore(state, budget.share("explore", EXPLORING_SHARE), self.rng)
        if target := self._winning_target(state):
            action = self.pursue(target, state, budget)
            self.has_searched = True
            return action
        return self.decide(state, budget, EVOLVING_SHARE)

    def begin(self, state: State) -> None:
        super().begin(state)
        self.search = None
        self.has_searched = False

    def _winning_target(self, state: State) -> Target | None:
        present = [itype for itype in sorted(self.knowledge.winning) if state.count(itype)]
        if self.target_type not in present:
            self.target_type = self.rng.choice(present) if present else None
        return target_of(state, self.target_type)

    def pursuit_safety(self) -> Safety:
        return SafetyAdvance(self.samples, self.knowledge)

    def explain(self) -> Iterator[View]:
        if self.search:
            yield evidence.pursuit_values(self.search, self.actions, decided=self.has_searched)
            yield evidence.open_list(self.search, "Heading for")
            yield Population([], note="Evolution rests, now that A* knows what wins.")
        else:
            yield from super().explain()
            yield evidence.probe_list(self.explorer.probe)
        yield self.knowledge.table()
