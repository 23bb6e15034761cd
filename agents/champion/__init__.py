"""The champion: a general agent made of a solver, a scout and a guard. See docs/champion.md."""

from tickscope.agents.champion.agent import Champion

__all__ = ["Champion"]
