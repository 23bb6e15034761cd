"""The champion's decision: which part has the say, and how the budget is split."""

from collections.abc import Iterator
from typing import Any

from tickscope.agents.agent import Agent
from tickscope.agents.budget import PREPARATION_TICKS, Budget
from tickscope.agents.champion import evidence
from tickscope.agents.champion.caution import Caution, tolerance_for
from tickscope.agents.champion.experience import Experience
from tickscope.agents.champion.pace import Pace
from tickscope.agents.champion.plan import Plan
from tickscope.agents.champion.puzzle import Puzzle
from tickscope.agents.champion.scout import Scout
from tickscope.agents.champion.thought import Thought
from tickscope.agents.parameters import parameter
from tickscope.agents.views import View
from tickscope.engine import Action, State

_PLANNING = 0.88  # Of a tick's budget.
_CONFIRMING = 0.9 * (1 - _PLANNING)
_PROMISING = 0.01  # A plan rated above this leads somewhere, and is worth some risk in the end.
_PATIENCE = 50  # Ticks without progress, after which it counts as held up.
_RUN_UP = 100  # Of a longer win, the rest may yet be shortened, so it is no reason to hurry.
_FULL_GUARD_CALLS = 800  # On an nth of this budget, the guard's samples are an nth of their size.


class Champion(Agent):
    """Solves a world that waits, scouts one that moves, and samples the risk of every move."""

    solves: bool = parameter(True, about="Stand still and search in full while the world waits")
    guards: bool = parameter(True, about="Sample the risk of each action, and refuse risky ones")

    def prepare(self, state: State, budget: Budget) -> None:
        self.experience = Experience(state)
        self.pace = Pace()
        self.puzzle = Puzzle(state, self.experience, self.pace)
        self.scout = Scout()
        self.plan = Plan()
        self.promise = 0.0  # How the scout rated its latest plan.
        self.thought = self._new_thought(state, budget)

        planning = budget.share("plan", _PLANNING)
        self.puzzle.first_look(planning.share("survey", 0.1))
        # While things settle a chance may pass, so then the scout has the first word.
        if self.puzzle.is_at_rest(state) and self._should_wait(state, planning):
            self._solve(state, planning, budget)
        else:
            self._scout(state, planning, ticks=PREPARATION_TICKS)

    def act(self, state: State, budget: Budget) -> Action:
        if state.tick != self.experience.tick:
            self.experience.observe(state)
            self.plan = self.plan.after(state.last_action)
        self.thought = self._new_thought(state, budget)
        planning = budget.share("plan", _PLANNING)
        if self.guards:
            self._look_for_danger(planning)
        self._plan(state, planning, budget)
        return self._choose(budget)

    def explain(self) -> Iterator[View]:
        return evidence.views(self.thought, self.experience)

    def __getstate__(self) -> dict[str, Any]:
        """A checkpoint needs no thought: the next decision starts its own."""
        return {name: value for name, value in vars(self).items() if name != "thought"}

    def _new_thought(self, state: State, budget: Budget) -> Thought:
        slowness = max(self.pace.slowness, _FULL_GUARD_CALLS // max(1, budget.calls_left))
        caution = Caution(state, self.rng.getrandbits(64), self._tolerance(), slowness)
        caution.guard.suggest(self.plan.actions)
        return Thought(state, caution, self.plan, self.pace.horizon)

    def _tolerance(self) -> float:
        held_up = max(0, self.experience.stalled - _PATIENCE)
        if not held_up:
            return tolerance_for()
        needed = min(len(self.plan.actions), _RUN_UP) if self.plan.wins else 0
        return tolerance_for(
            held_up if self.promise > _PROMISING else 0, self.experience.ticks_left - needed
        )

    def _look_for_danger(self, budget: Budget) -> None:
        caution = self.thought.caution
        caution.glance(budget)
        if not self.puzzle.solver:  # A world that waits has no surprises.
            caution.look_around(budget)
        self.thought.refused = caution.refuses(self.plan.opening)

    def _plan(self, state: State, planning: Budget, budget: Budget) -> None:
        if self._has_sure_win(state, planning):
            self.thought.is_following = True
        elif self._should_wait(state, planning):
            self._solve(state, planning, budget)
        else:
            self._scout(state, planning)

    def _choose(self, budget: Budget) -> Action:
        thought, caution = self.thought, self.thought.caution
        options = thought.options()
        ratings = {action: option.rating for action, option in options.items()}
        if self.guards and thought.solver is None:
            for option in options.values():
                caution.guard.suggest(option.plan.actions)
            action = caution.confirm(ratings, budget, _CONFIRMING)
        else:
            action = caution.favourite(ratings)
        if action != self.plan.opening:
            thought.refused |= caution.refuses(self.plan.opening)
            self.plan = options[action].plan if action in options else Plan()
        thought.plan, thought.is_final = self.plan, True
        return action

    def _has_sure_win(self, state: State, budget: Budget) -> bool:
        if not self.plan.wins or self.thought.refused:
            return False
        horizon = min(self.pace.horizon, budget.calls_left // 2)
        return self.plan.still_wins(state, budget.share("check the plan", 0.1), horizon)

    def _should_wait(self, state: State, budget: Budget) -> bool:
        if not self.solves or self.plan.wins or self.thought.caution.refuses(Action.NIL):
            return False
        return self.puzzle.is_worth_waiting(state, budget)

    def _solve(self, state: State, planning: Budget, budget: Budget) -> None:
        self.thought.solver = self.puzzle.solver
        self.plan = self.thought.plan = self.puzzle.think(state, planning.share("solve", 1), budget)

    def _scout(self, state: State, budget: Budget, ticks: int = 1) -> None:
        experience, scout = self.experience, self.scout
        self.puzzle.solver = None  # The avatar is about to leave the place that it started from.
        scout.begin(
            state,
            experience.worth(state),
            experience.lure,
            openings=self.thought.caution.allowed(),
            old_plan=self.plan.actions,
            horizon=self.pace.horizon,
            seed=self.rng.getrandbits(64),
        )
        self.thought.scout = scout
        share = budget.share("scout", 1)
        while share.again(calls=1):
            scout.search(self.pace.batch, share.calls_left)
        self.pace.note(scout.size, share, ticks)
        self.plan = self.thought.best_plan()
        self.promise = scout.best_rating
