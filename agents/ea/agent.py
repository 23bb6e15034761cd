"""Blank & Sander's evolutionary agent: a sliding window, an adaptive length and a safety test."""

from collections.abc import Iterator, Sequence

from tickscope.agents.budget import Budget
from tickscope.agents.ea import evidence
from tickscope.agents.ea.evolution import Evolution
from tickscope.agents.ea.plans import EvolvedPlan, offspring, slid, summed_delta
from tickscope.agents.ea.switch import MODES, HeuristicSwitch, TieBreak
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.parameters import parameter
from tickscope.agents.safety import SafetyAdvance
from tickscope.agents.views import Numbers, View
from tickscope.engine import Action, State

EVOLVING_SHARE = 33 / 40  # The paper stops with 7 of its 40 ms left, for the safety test.
SHORTEST, LONGEST = 2, 40


class EA(Evolution):
    """Evolves plans of actions from tick to tick, and plays the first move of the best safe one."""

    mutation: float = parameter(0.7, 0, 1, about="The chance that a child is a mutant, not a cross")
    sliding: bool = parameter(True, about="Sliding window: carry the plans over to the next tick")
    adaptive: bool = parameter(True, about="Lengthen plans while there are enough generations")
    min_generations: int = parameter(2, 1, 100, about="How many generations a tick are enough")
    samples: int = parameter(5, 0, 100, about="Simulations in a first move's safety test")
    ties: str = parameter(
        "oldest",
        choices=("oldest", *MODES, "switch"),
        about="Which of equally fit plans ranks first; with switch a bandit picks the rule",
    )
    switch_every: int = parameter(200, 1, 2000, about="Ticks between the bandit's picks")

    def prepare(self, state: State, budget: Budget) -> None:
        self.knowledge = KnowledgeBase()  # The safety test fills it. Only the hybrid reads it.
        self.switch = HeuristicSwitch(self.switch_every) if self.ties == "switch" else None
        self.plans_tick = state.tick  # The tick of each plan's first gene.
        super().prepare(state, budget)
        self.warm_up(state, budget)

    def warm_up(self, state: State, budget: Budget) -> None:
        """The time before the first tick evolves the first plans."""
        if self.sliding:
            self.evolve(state, budget.share("evolve", 1))

    def act(self, state: State, budget: Budget) -> Action:
        self.begin(state)
        self.carry_over(state)
        return self.decide(state, budget, EVOLVING_SHARE)

    def begin(self, state: State) -> None:
        super().begin(state)
        mode = self.switch.mode_for_tick() if self.switch else self.ties
        self.tie_break = None if mode == "oldest" else TieBreak(mode, state)

    def carry_over(self, state: State) -> None:
        ticks_passed, self.plans_tick = state.tick - self.plans_tick, state.tick
        if not self.sliding:
            self.plans = self.random_plans()
        elif ticks_passed:
            self.plans = [
                slid(plan, ticks_passed, self.path_length, self.actions, self.rng)
                for plan in self.plans
            ]
        else:  # The ids of their parents belong to the preparation.
            self.plans = [EvolvedPlan(plan.genes, "prepared", (plan.genes,)) for plan in self.plans]

    def decide(self, state: State, budget: Budget, evolving: float) -> Action:
        """Evolve for the part `evolving` of the budget. The safety test has what is left."""
        self.evolve(state, budget.share("evolve", evolving))
        self.choice = self._best_safe_plan(state, budget)
        if self.adaptive:
            self._adapt_length(generations=len(self.history))
        if self.switch:
            self.switch.credit(self.choice.fitness or 0)
        return self.choice.genes[0]

    def breed(self, previous: Sequence[EvolvedPlan]) -> EvolvedPlan:
        """Parents come from the generation that is being built, its newest members included."""
        return offspring(self.plans, self.actions, self.mutation, self.rng)

    def rate(self, plan: EvolvedPlan, start: State, horizon: int) -> float:
        """Elites are simulated again too, since one lucky sample should not keep them on top."""
        future, genes = start.copy(), plan.genes[:horizon]
        if self.tie_break:
            route = future.route(genes)
            plan.tie_break = self.tie_break.rate(route, future, self.rng)
        else:
            future.follow(genes)
        return summed_delta(start, future, len(genes))

    def _best_safe_plan(self, state: State, budget: Budget) -> EvolvedPlan:
        safety = SafetyAdvance(self.samples, self.knowledge)
        for plan in self.plans:
            opening = plan.genes[0]
            if opening not in self.refused:
                if safety.is_safe(state, opening, budget.calls_left):
                    return plan
                self.refused.append(opening)
        return self.plans[-1]

    def _adapt_length(self, generations: int) -> None:
        if generations < self.min_generations and self.path_length > SHORTEST:
            self.path_length -= 1
        elif generations > self.min_generations and self.path_length < LONGEST:
            self.path_length += 1

    def tie_break_reason(self) -> str:
        return self.tie_break.reason if self.tie_break else super().tie_break_reason()

    def explain(self) -> Iterator[View]:
        yield evidence.action_values(self)
        yield evidence.population(self)
        yield Numbers({"path length": len(self.plans[0].genes)})
        if self.switch:
            yield self.switch.table()
