"""Who plays a level: each agent alone in a game for one, and pairs of them in a game for two."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

Lineup = tuple[str, ...]
"""The agents of one game by name, in the order of their seats."""


@dataclass(frozen=True)
class Lineups:
    """Those of every level that has this number of players, in the order of play."""

    players: int
    agents: Sequence[str]
    opponents: Sequence[str]  # With none, the agents meet each other.

    def __len__(self) -> int:
        """Without listing them, so that an experiment that is too large is refused at once."""
        agents = len(self.agents)
        if self.players == 1:
            return agents
        if not self.opponents:
            return max(1, agents * (agents - 1))
        return 2 * agents * len(self.opponents) - len({*self.agents} & {*self.opponents}) ** 2

    @cached_property
    def listed(self) -> list[Lineup]:
        """A pair's two seatings come together. An agent that meets itself has only one."""
        if self.players == 1:
            return [(agent,) for agent in self.agents]
        if self.opponents or len(self.agents) == 1:
            pairs = list(product(self.agents, self.opponents or self.agents))
        else:
            pairs = list(combinations(self.agents, 2))
        return list(dict.fromkeys(seating for pair in pairs for seating in (pair, pair[::-1])))

    @cached_property
    def places(self) -> dict[Lineup, int]:
        return {lineup: place for place, lineup in enumerate(self.listed)}
