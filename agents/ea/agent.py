"""Blank & Sander's evolutionary agent: a rolling horizon with a sliding window and a safety test."""

from collections.abc import Iterator
from statistics import fmean
from typing import ClassVar

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.ea import evidence
from tickscope.agents.ea.plans import Plan, fitness_of, offspring, random_genes, slid
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.parameters import parameter
from tickscope.agents.safety import SafetyAdvance
from tickscope.agents.views import Numbers, View
from tickscope.engine import Action, State

EVOLVING_SHARE = 33 / 40  # The paper stops with 7 of its 40 ms left, for the safety test.
SHORTEST, LONGEST = 2, 40


class EA(Agent):
    """Evolves plans of actions from tick to tick, and plays the first move of the best safe one."""

    length: int = parameter(6, 2, 100, about="Actions in a plan, at the start")
    population: int = parameter(14, 2, 100, about="Plans in a generation")
    elites: int = parameter(5, 1, 99, about="How many of the fittest are kept")
    mutation: float = parameter(
        0.7, 0, 1, about="The chance that a child is a mutant, and not a cross"
    )
    sliding: bool = parameter(True, about="Sliding window: carry the plans over to the next tick")
    adaptive: bool = parameter(
        True, about="Lengthen the plans while the budget allows enough generations"
    )
    min_generations: int = parameter(2, 1, 100, about="How many generations a tick are enough")
    samples: int = parameter(
        5, 0, 100, about="Simulations in the safety test of a first move; 0 for none"
    )

    pseudocode: ClassVar[dict[str, str]] = {
        "select": "Select: keep the fittest plans",
        "breed": "Breed: refill the population by crossover and mutation",
        "evaluate": "Evaluate: simulate each plan, and rank them",
    }

    def prepare(self, state: State, budget: Budget) -> None:
        self.path_length = self.length
        self.start_tick = state.tick
        self.plans = self._random_plans(state)
        self.evolve(state, budget.share("evolve", 1))

    def act(self, state: State, budget: Budget) -> Action:
        if not self.sliding:
            self.plans = self._random_plans(state)
        elif state.tick > self.start_tick:
            self.plans = [
                slid(plan, self.path_length, state.actions, self.rng) for plan in self.plans
            ]
        self.evolve(state, budget.share("evolve", EVOLVING_SHARE))
        self.choice = self._best_safe_plan(state)
        if self.adaptive:
            self._adapt_length(generations=len(self.history))
        return self.choice.genes[0]

    def evolve(self, state: State, budget: Budget) -> None:
        self.actions = state.actions
        self.history: list[
            tuple[float, float]
        ] = []  # The best and mean fitness of each generation.
        self.refused: list[Action] = []
        self.choice: Plan | None = None
        while budget.again(calls=self.population * self.path_length):
            if self.history:  # The first generation of a tick is the one carried over.
                self.plans = [
                    Plan(plan.genes, "kept", fitness=plan.fitness) for plan in self.fittest
                ]
                budget.mark("select")
                while len(self.plans) < self.population:
                    self.plans.append(offspring(self.plans, state.actions, self.mutation, self.rng))
                budget.mark("breed")
            self._evaluate(state)
            budget.mark("evaluate")

    @property
    def fittest(self) -> list[Plan]:
        return self.plans[: min(self.elites, self.population - 1)]

    def _evaluate(self, state: State) -> None:
        """Elites are simulated again too, since one lucky sample should not keep them on top."""
        scores = [fitness_of(plan.genes, state) for plan in self.plans]
        for plan, score in zip(self.plans, scores, strict=True):
            plan.fitness = score
        self.plans.sort(key=lambda plan: plan.fitness or 0, reverse=True)
        self.history.append((max(scores), fmean(scores)))

    def _best_safe_plan(self, state: State) -> Plan:
        safety = SafetyAdvance(self.samples, KnowledgeBase())
        for plan in self.plans:
            opening = plan.genes[0]
            if opening not in self.refused:
                if safety.is_safe(state, opening):
                    return plan
                self.refused.append(opening)
        return self.plans[-1]

    def _adapt_length(self, generations: int) -> None:
        if generations < self.min_generations and self.path_length > SHORTEST:
            self.path_length -= 1
        elif generations > self.min_generations and self.path_length < LONGEST:
            self.path_length += 1

    def _random_plans(self, state: State) -> list[Plan]:
        return [
            Plan(random_genes(state.actions, self.path_length, self.rng), "random")
            for _ in range(self.population)
        ]

    def explain(self) -> Iterator[View]:
        yield evidence.action_values(self)
        yield evidence.population(self)
        yield Numbers({"path length": len(self.plans[0].genes)})
