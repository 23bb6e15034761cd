"""Evolution of plans: one loop, in `evolution.py`, and the agents that vary its steps."""

from tickscope.agents.ea.agent import EA
from tickscope.agents.ea.hybrid import HybridEA
from tickscope.agents.ea.samples import RandomSearch, SampleRHEA

__all__ = ["EA", "HybridEA", "RandomSearch", "SampleRHEA"]
