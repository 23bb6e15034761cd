"""The champion's decision: which planner is used, and how the budget is split."""

from collections.abc import Iterator
from typing import Any

from tickscope.agents.agent import Agent
from tickscope.agents.budget import PREPARATION_TICKS, Budget
from tickscope.agents.champion import evidence
from tickscope.agents.champion.decision_state import DecisionState
from tickscope.agents.champion.game_knowledge import GameKnowledge
from tickscope.agents.champion.plan import ActionPlan, PlanCheck
from tickscope.agents.champion.restless_puzzle import RestlessPuzzle
from tickscope.agents.champion.risk_policy import RiskPolicy, tolerance_for
from tickscope.agents.champion.scout import Scout
from tickscope.agents.champion.solver_control import SolverControl
from tickscope.agents.champion.work_limit import WorkLimit
from tickscope.agents.champion.work_size import WorkSize
from tickscope.agents.opponent import opponent_can_move, with_opponent
from tickscope.agents.parameters import parameter
from tickscope.agents.views import View
from tickscope.engine import Action, State

_PLANNING = 0.88  # Of a tick's budget.
_CONFIRMING = 0.9 * (1 - _PLANNING)
_PROMISING = 0.01  # A plan rated above this leads somewhere, and is worth some risk in the end.
_PATIENCE = 50  # Ticks without progress, after which it counts as held up.
_WIN_TICKS_COUNTED = 100  # A longer winning plan may yet get shorter, so it is no reason to hurry.
_PUZZLE_THINKING = 0.8  # Of the planning. The scout has the rest, to keep the avatar safe.


class Champion(Agent):
    """Solves a world that waits, scouts one that moves, and samples the risk of every move."""

    solves: bool = parameter(True, about="Stand still and search in full while the world waits")
    guards: bool = parameter(True, about="Sample the risk of each action, and refuse risky ones")
    copy_cost: int = parameter(
        0, low=0, high=100, about="How many calls of its budget it pays for each copy of a state"
    )

    def prepare(self, state: State, budget: Budget) -> None:
        self.knowledge = GameKnowledge(state)
        self.work_limit = WorkLimit(state, self.copy_cost)
        self.work_size = WorkSize()
        self.solving = SolverControl(state, self.knowledge, self.work_size)
        self.scout = Scout()
        self.plan = ActionPlan()
        self.plan_rating = 0.0  # How the scout rated its latest plan.
        self.can_push = False  # Whether its latest search pushed something.
        self.decision = self._new_decision(state, budget)

        planning = budget.share("plan", _PLANNING)
        self.solving.first_look(planning.share("survey", 0.1))
        self.puzzle = RestlessPuzzle(self.knowledge, self.work_size, self.solving.survey.ticks)
        # Waiting for the level to come to rest could miss a chance, so until then the scout plans.
        if self.solving.is_at_rest(state) and self._should_wait(state, planning):
            self._solve(state, planning, budget)
        else:
            self._scout(state, planning, ticks=PREPARATION_TICKS)

    def act(self, state: State, budget: Budget) -> Action:
        if state.tick != self.knowledge.tick:
            self.knowledge.observe(state)
            self.plan = self.plan.after(state.last_action)
            if (moves := self.puzzle.observe(state)) and not self.plan.wins:
                self.plan = ActionPlan(moves)
        self.decision = self._new_decision(state, budget)
        planning = budget.share("plan", _PLANNING)
        if self.guards:
            self._look_for_danger(planning)
        self._plan(state, planning, budget)
        return self._choose(budget)

    def explain(self) -> Iterator[View]:
        return evidence.views(self.decision, self.knowledge)

    def __getstate__(self) -> dict[str, Any]:
        """A checkpoint leaves out the decision in progress: the next tick starts its own."""
        return {name: value for name, value in vars(self).items() if name != "decision"}

    def _new_decision(self, state: State, budget: Budget) -> DecisionState:
        slowness = self.work_size.guard_slowness(budget, self.work_limit.impose(state))
        risk_policy = RiskPolicy(
            state,
            self.rng.getrandbits(64),
            self._tolerance(),
            slowness,
            self.work_size.calls_in(budget),
        )
        risk_policy.guard.suggest(self.plan.actions)
        # It plans as if an opponent stood still. The guard allows for its moving.
        planned_in = with_opponent(state, Action.NIL)
        return DecisionState(planned_in, risk_policy, self.plan)

    def _tolerance(self) -> float:
        held_up = max(0, self.knowledge.stalled - _PATIENCE)
        if not held_up:
            return tolerance_for()
        needed = min(len(self.plan.actions), _WIN_TICKS_COUNTED) if self.plan.wins else 0
        return tolerance_for(
            held_up if self.plan_rating > _PROMISING else 0, self.knowledge.ticks_left - needed
        )

    def _look_for_danger(self, budget: Budget) -> None:
        risk_policy = self.decision.risk_policy
        risk_policy.glance(budget)
        if not self.solving.solver:  # Where nothing moves by itself, a glance is enough.
            risk_policy.sample_all(budget)
        self.decision.refused = risk_policy.refuses(self.plan.opening)

    def _plan(self, state: State, planning: Budget, budget: Budget) -> None:
        self.decision.check = self._check_plan(state, planning)
        if self.decision.check:
            return
        if not self.knowledge.milestones and self._should_wait(state, planning):
            self._solve(state, planning, budget)
        else:
            self._think_on_the_move(state, planning)
            self._scout(state, planning)

    def _choose(self, budget: Budget) -> Action:
        decision, risk_policy = self.decision, self.decision.risk_policy
        options = decision.options()
        ratings = {action: option.rating for action, option in options.items()}
        if self.guards and not decision.is_waiting:
            for option in options.values():
                risk_policy.guard.suggest(option.plan.actions)
            action = risk_policy.confirm(ratings, budget, _CONFIRMING)
        else:
            action = risk_policy.favourite(ratings)
        if action != self.plan.opening:
            decision.refused |= risk_policy.refuses(self.plan.opening)
            self.plan = options[action].plan if action in options else ActionPlan()
        decision.plan, decision.is_final = self.plan, True
        return action

    def _check_plan(self, state: State, budget: Budget) -> PlanCheck | None:
        if not self.plan.wins or self.decision.refused:
            return None
        calls = min(self.work_size.horizon, budget.calls_left // 2)
        return self.plan.check(state, budget.share("check the plan", 0.1), calls)

    def _should_wait(self, state: State, budget: Budget) -> bool:
        if not self.solves or self.plan.wins or self.decision.risk_policy.refuses(Action.NIL):
            return False
        return not opponent_can_move(state) and self.solving.is_worth_waiting(state, budget)

    def _solve(self, state: State, planning: Budget, budget: Budget) -> None:
        self.decision.solver = self.solving.solver
        self.plan = self.solving.think(state, planning.share("solve", 1), budget)
        self.decision.plan = self.plan

    def _think_on_the_move(self, state: State, planning: Budget) -> None:
        """A world that moves is taken for a puzzle once the scout has pushed something, and not won."""
        if not self.solves or self.plan.wins or opponent_can_move(state):
            return
        if self.can_push and self.solving.survey.is_still is False:
            self.puzzle.begin(state)
        if self.puzzle.solver:
            self.decision.solver = self.puzzle.solver
            self.puzzle.think(planning.share("solve", _PUZZLE_THINKING))

    def _scout(self, state: State, budget: Budget, ticks: int = 1) -> None:
        knowledge, scout = self.knowledge, self.scout
        self.solving.solver = None  # The avatar is about to leave the place that it started from.
        scout.begin(
            self.decision.state,
            knowledge.heuristic(state),
            knowledge.cell_bonus,
            openings=self.decision.risk_policy.allowed(),
            old_plan=self.plan.actions,
            horizon=self.work_size.horizon,
            seed=self.rng.getrandbits(64),
        )
        self.decision.scout = scout
        share = budget.share("scout", 1)
        while share.again(calls=1):
            scout.search(self.work_size.batch, self.work_size.calls_in(share))
        self.work_size.note(scout.size, share, ticks)
        self.plan = self.decision.best_plan()
        self.plan_rating, self.can_push = scout.best_rating, scout.has_pushed
