"""Blank & Sander's evolutionary agent."""

from tickscope.agents.ea.agent import EA

__all__ = ["EA"]
