"""The built-in agents by name. A preset is an agent class with some of its parameters set."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tickscope.agents.agent import Agent
from tickscope.agents.astar import AStar
from tickscope.agents.baselines import RandomAgent
from tickscope.agents.ea import EA
from tickscope.agents.mcts import MCTS
from tickscope.agents.parameters import Value

MAIN = "Start here"
BASELINES = "Baselines"


@dataclass(frozen=True)
class Preset:
    agent_class: type[Agent]
    title: str
    group: str
    parameters: Mapping[str, Value] = field(default_factory=dict)
    summary: str = ""  # By default the first paragraph of the class's docstring.


PRESETS = {
    "mcts": Preset(MCTS, "MCTS", MAIN),
    "mcts-raa-ndp": Preset(
        MCTS,
        "MCTS + RAA + NDP",
        MAIN,
        {"raa": 0.5, "ndp": True},
        "MCTS whose rollouts shun undoing their last move, and which never plays a move seen to lose at once.",
    ),
    "astar": Preset(AStar, "A*", MAIN),
    "ea": Preset(EA, "Evolution", MAIN),
    "random": Preset(RandomAgent, "Random", BASELINES),
}
