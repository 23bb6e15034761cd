"""Blank & Sander's Explorer: A* probes towards each type of sprite, just to learn what it does."""

from random import Random

from tickscope.agents.astar.search import Search, Target
from tickscope.agents.budget import Budget
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.engine import Category, State

_STILL = (Category.PORTAL, Category.RESOURCE, Category.STATIC)
_MOVING = (Category.NPC, Category.MOVABLE)


def target_of(state: State, itype: int) -> Target | None:
    """The nearest sprite of a type, if there is one."""
    sprite = state.nearest(itype)
    return Target(sprite, moves=sprite.category not in _STILL) if sprite else None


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
        targets = self._targets(state)
        waiting: list[Target] = []
        while targets and budget.again():
            if self.probe is None or self.probe.finished:
                waiting = waiting or rng.sample(targets, len(targets))
                self.probe = Search(
                    state,
                    waiting.pop(),
                    self.knowledge,
                    max_states=self.max_states,
                    greedy=self.greedy,
                )
            self.probe.expand()

    def _targets(self, state: State) -> list[Target]:
        types = {sprite.itype for sprite in state.sprites() if sprite.category in _STILL + _MOVING}
        targets = (target_of(state, itype) for itype in sorted(types - self.knowledge.background))
        return [target for target in targets if target]
