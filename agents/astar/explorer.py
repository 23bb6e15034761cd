"""Blank & Sander's Explorer: A* probes towards each type of sprite, just to learn what it does."""

from random import Random

from tickscope.agents.astar.search import Search, Target, target_of
from tickscope.agents.budget import Budget
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.parameters import parameter
from tickscope.engine import Category, State

EXPLORING_SHARE = 15 / 40  # What the hybrids give it of each tick's 40 ms.

# The parameters that the agents with an Explorer have in common.
PROBE_STATES = parameter(20, 2, 10_000, about="The Explorer halves an open list longer than this")
GREEDY = parameter(False, about="Order the open list by h alone, and not by g + h")

_OWN = (Category.AVATAR, Category.FROM_AVATAR)


class Explorer:
    def __init__(
        self, knowledge: KnowledgeBase, *, max_states: int = 20, greedy: bool = False
    ) -> None:
        self.knowledge = knowledge
        self.max_states = max_states
        self.greedy = greedy
        self.probe: Search | None = None  # The latest.

    def explore(self, state: State, budget: Budget, rng: Random) -> None:
        """Probe the types in a random order, again and again. An iteration is one expansion."""
        self.probe = None
        self.knowledge.notice_background(state)
        targets = self.targets(state)
        waiting: list[Target] = []
        while targets and budget.calls_left and budget.again(calls=len(state.actions)):
            if self.probe is None or self.probe.finished:
                waiting = waiting or rng.sample(targets, len(targets))
                self.probe = Search(
                    state,
                    waiting.pop(),
                    self.knowledge,
                    max_states=self.max_states,
                    greedy=self.greedy,
                )
            self.probe.expand(budget)

    def targets(self, state: State) -> list[Target]:
        """The nearest sprite of each type, other than floors, the avatar and what it has made."""
        types = {sprite.itype for sprite in state.sprites()} - self.knowledge.background
        nearest = [target_of(state, itype) for itype in sorted(types)]
        return [target for target in nearest if target and target.sprite.category not in _OWN]
