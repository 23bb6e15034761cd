"""The champion: two planners (solver, scout) and a test of risk (guard). See docs/champion.md."""

from tickscope.agents.champion.agent import Champion

__all__ = ["Champion"]
