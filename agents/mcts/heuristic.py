"""Blank & Sander's MCTSHeuristic: their MCTS, with an Explorer whose target breaks ties."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from tickscope.agents.astar.evidence import probe_list
from tickscope.agents.astar.explorer import EXPLORING_SHARE, GREEDY, PROBE_STATES, Explorer
from tickscope.agents.astar.search import PSEUDOCODE, Target, target_of
from tickscope.agents.budget import Budget
from tickscope.agents.heuristics import delta
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.mcts.delta import DeltaMCTS
from tickscope.agents.mcts.tree import Node
from tickscope.agents.parameters import parameter
from tickscope.agents.views import Marks, View
from tickscope.engine import Action, State

SEARCHING_SHARE = 22 / 40


class HeuristicMCTS(DeltaMCTS):
    """Explores, then runs MCTS; of equally visited moves it plays the one nearest to a target."""

    probe_states: int = PROBE_STATES
    greedy: bool = GREEDY
    # Not in the paper. Under a budget of calls each tick has the same number of iterations, which
    # can leave one move a visit ahead every time, and then the target never has a tie to break.
    shortening: float = parameter(
        0.0, 0, 0.9, about="Leave out up to this part of each search, at random, as a clock would"
    )

    default_budget: ClassVar[str] = "3000calls"  # It learns from each call, in Python.
    pseudocode: ClassVar[dict[str, str]] = PSEUDOCODE | DeltaMCTS.pseudocode

    @property
    def remembers(self) -> bool:
        return True

    def warm_up(self, state: State, budget: Budget) -> None:
        self.knowledge = KnowledgeBase()
        self.explorer = Explorer(self.knowledge, max_states=self.probe_states, greedy=self.greedy)
        self.target_type: int | None = None
        self.target: Target | None = None
        self.explorer.explore(state, budget.share("explore", 1), self.rng)

    def act(self, state: State, budget: Budget) -> Action:
        self.fields.visit(state)
        self.begin(state)
        self.target = None
        self.explorer.explore(state, budget.share("explore", EXPLORING_SHARE), self.rng)
        if (drawn := self.knowledge.pick_target(state, self.rng)) is not None:
            self.target_type = drawn
        self.target = target_of(state, self.target_type)
        searching = SEARCHING_SHARE * self.rng.uniform(1 - self.shortening, 1)
        # Breaking a tie simulates each of the tied actions once.
        self.grow(budget.share("search", searching, spare_calls=len(self.actions)))
        return self.conclude()

    def play_in_tree(self, state: State, action: Action) -> None:
        self.knowledge.advance(state, action)

    def evaluate(self, state: State) -> float:
        self.knowledge.roll_out(state, self.steps_left(), self.policy)
        return delta(state, self.start)

    def break_tie(self, leaders: Sequence[Node]) -> tuple[Node, str]:
        if self.target is None or len(leaders) == 1:
            return super().break_tie(leaders)
        distances = {child: self._distance_after(child.action, self.target) for child in leaders}
        least = min(distances.values())
        nearest = [child for child in leaders if distances[child] == least]
        if len(nearest) == len(leaders):
            return super().break_tie(leaders)
        return self.rng.choice(nearest), f"the nearest to the {self.target.sprite.type}"

    def _distance_after(self, action: Action, target: Target) -> float:
        future = self.start.copy()
        return target.distance(future, self.knowledge.advance(future, action))

    def explain(self) -> Iterator[View]:
        yield from super().explain()
        yield probe_list(self.explorer.probe)
        yield self.knowledge.table()
        if self.target:
            yield Marks("Target", [self.target.sprite.cell], tone="good")
