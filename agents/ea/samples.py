"""The competition's two sample planners, which start afresh in each tick."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from tickscope.agents.budget import Budget
from tickscope.agents.ea import evidence
from tickscope.agents.ea.evolution import Evolution
from tickscope.agents.ea.plans import EvolvedPlan, child_of, crossed
from tickscope.agents.heuristics import win_score
from tickscope.agents.views import View
from tickscope.engine import Action, State


class SampleRHEA(Evolution):
    """Rolling horizon evolution at its plainest: new plans each tick, and one elite."""

    length = 10
    population = 10
    elites = 1

    remembers = False

    def act(self, state: State, budget: Budget) -> Action:
        self.begin(state)
        self.plans = self.random_plans()
        self.evolve(state, budget)
        self.choice = self.plans[0]
        return self.choice.genes[0]

    def gene_pool(self, state: State) -> tuple[Action, ...]:
        return state.actions if Action.NIL in state.actions else (*state.actions, Action.NIL)

    def breed(self, previous: Sequence[EvolvedPlan]) -> EvolvedPlan:
        """A cross of any two, with one gene drawn anew. Keeping the elite is the only selection."""
        first, second = self.rng.sample(previous, 2)
        genes = list(crossed(first.genes, second.genes, self.rng))
        genes[self.rng.randrange(len(genes))] = self.rng.choice(self.actions)
        return child_of(first, second, tuple(genes))

    def rate(self, plan: EvolvedPlan, start: State, horizon: int) -> float:
        if plan.fitness is not None:
            return plan.fitness  # An elite is not simulated again.
        future = start.copy()
        future.follow(plan.genes[:horizon])
        return win_score(future)

    def explain(self) -> Iterator[View]:
        yield evidence.action_values(self)
        yield evidence.population(self)


class RandomSearch(SampleRHEA):
    """Simulates random plans, and plays the first move of the best one."""

    pseudocode: ClassVar[dict[str, str]] = {
        "select": "Select: keep the best plan so far",
        "breed": "Draw: make a batch of new plans at random",
        "evaluate": "Evaluate: simulate each new plan, and rank them",
    }

    def breed(self, previous: Sequence[EvolvedPlan]) -> EvolvedPlan:
        return self.random_plan()
