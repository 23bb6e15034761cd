"""The agent API, the views that agents return, and the built-in agents."""

from tickscope.agents import views
from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget, Limit
from tickscope.agents.parameters import parameter

__all__ = ["Agent", "Budget", "Limit", "parameter", "views"]
