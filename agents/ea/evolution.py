"""The one evolutionary loop, over plans of actions. Each step is a method, to be varied."""

from collections.abc import Sequence
from statistics import fmean
from typing import ClassVar

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.ea.plans import EvolvedPlan, random_genes
from tickscope.agents.parameters import parameter
from tickscope.engine import Action, State


class Evolution(Agent):
    """A subclass says how a plan is bred and rated, and which one is played."""

    length: int = parameter(6, 2, 100, about="Actions in a plan, at the start")
    population: int = parameter(14, 2, 100, about="Plans in a generation")
    elites: int = parameter(5, 1, 99, about="How many of the fittest are kept")

    pseudocode: ClassVar[dict[str, str]] = {
        "select": "Select: keep the fittest plans",
        "breed": "Breed: refill the population by crossover and mutation",
        "evaluate": "Evaluate: simulate each plan, and rank them",
    }

    def prepare(self, state: State, budget: Budget) -> None:
        self.path_length = self.length
        self.begin(state)
        self.plans = self.random_plans()

    def begin(self, state: State) -> None:
        self.actions = self.gene_pool(state)
        self.history: list[tuple[float, float]] = []  # Each generation's best and mean fitness.
        self.generation = 1
        self.refused: list[Action] = []  # Opening moves that failed a safety test.
        self.choice: EvolvedPlan | None = None

    def evolve(self, state: State, budget: Budget) -> None:
        self.plans_made = 0
        for plan in self.plans:
            self._number(plan)
        while budget.again(calls=self.population * self.path_length):
            if self.history:  # The first generation of a tick is the one that it begins with.
                previous = self.plans
                self.plans = list(self.fittest)
                self.generation += 1
                budget.mark("select")
                while len(self.plans) < self.population:
                    self.plans.append(self._number(self.breed(previous)))
                budget.mark("breed")
            self._evaluate(state, budget)
            budget.mark("evaluate")

    @property
    def fittest(self) -> list[EvolvedPlan]:
        return self.plans[: min(self.elites, self.population - 1)]

    def gene_pool(self, state: State) -> tuple[Action, ...]:
        return state.actions

    def breed(self, previous: Sequence[EvolvedPlan]) -> EvolvedPlan:
        raise NotImplementedError

    def rate(self, plan: EvolvedPlan, start: State, horizon: int) -> float:
        """The plan's fitness, from simulating at most `horizon` of its genes."""
        raise NotImplementedError

    def random_plan(self) -> EvolvedPlan:
        return EvolvedPlan(random_genes(self.actions, self.path_length, self.rng), "random")

    def random_plans(self) -> list[EvolvedPlan]:
        return [self.random_plan() for _ in range(self.population)]

    def _number(self, plan: EvolvedPlan) -> EvolvedPlan:
        self.plans_made += 1
        plan.id, plan.generation = self.plans_made, self.generation
        return plan

    def _evaluate(self, state: State, budget: Budget) -> None:
        """On a budget too small for one generation, the plans that do not fit rank last, unrated."""
        horizon = max(1, min(len(self.plans[0].genes), budget.calls_left))
        scores: list[float] = []
        for plan in self.plans:
            if scores and budget.calls_left < horizon:
                break
            plan.fitness = self.rate(plan, state, horizon)
            scores.append(plan.fitness)
        rated, unrated = self.plans[: len(scores)], self.plans[len(scores) :]
        for plan in unrated:
            plan.fitness = None
        # The sort is stable, so where nothing else decides the older plan stays ahead.
        rated.sort(key=lambda plan: (plan.fitness, plan.tie_break), reverse=True)
        self.plans = rated + unrated
        self.history.append((max(scores), fmean(scores)))

    def tie_break_reason(self) -> str:
        """What ranks plans that are equally fit, to follow "which opens"."""
        return "the oldest"
