"""The built-in agents by name. A preset is an agent class with some of its parameters set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt

from tickscope.agents.agent import Agent
from tickscope.agents.astar import AStar
from tickscope.agents.baselines import DoNothing, RandomAgent
from tickscope.agents.champion import Champion
from tickscope.agents.detection import DetectingEA
from tickscope.agents.ea import EA, HybridEA, RandomSearch, SampleRHEA
from tickscope.agents.lookahead import OneStepLookahead
from tickscope.agents.mcts import MCTS, OLETS, DeltaMCTS, HeuristicMCTS
from tickscope.agents.parameters import Value
from tickscope.agents.stay_alive import StayAlive
from tickscope.agents.textbook import BFS, DFS, Dijkstra, IDAStar, LRTAStar, RTAStar, TextbookAStar

MAIN = "Start here"
TEXTBOOK = "Textbook searches"
DOS_SANTOS = "dos Santos & Bernardino"
BLANK_SANDER = "Blank & Sander"
TABLES = "Blank & Sander: as in their tables"
BASELINES = "Baselines"


@dataclass(frozen=True)
class Preset:
    agent_class: type[Agent]
    title: str
    group: str
    parameters: Mapping[str, Value] = field(default_factory=dict)
    summary: str = ""  # By default the first paragraph of the class's docstring.


# The code behind Blank & Sander's tables has √2 where the paper has 1, and looks one tick deeper.
_MCTS_AS_CODED: dict[str, Value] = {"exploration": sqrt(2), "depth": 8}

PRESETS = {
    "mcts": Preset(MCTS, "MCTS", MAIN),
    "mcts-raa-ndp": Preset(
        MCTS,
        "MCTS + RAA + NDP",
        MAIN,
        {"raa": 0.5, "ndp": True},
        "MCTS whose rollouts shun undoing a move, and which never plays one seen to lose at once.",
    ),
    "astar": Preset(
        AStar,
        "Exploring A* (paper)",
        MAIN,
        summary="Blank & Sander's agent, which explores to find a target. The textbook's A* is a-star.",
    ),
    "ea": Preset(EA, "Evolution", MAIN),
    "champion": Preset(Champion, "Champion", MAIN),
    "bfs": Preset(BFS, "Breadth-first search", TEXTBOOK),
    "dfs": Preset(DFS, "Depth-first search", TEXTBOOK),
    "dijkstra": Preset(Dijkstra, "Dijkstra", TEXTBOOK),
    "a-star": Preset(TextbookAStar, "A*", TEXTBOOK),
    "ida-star": Preset(IDAStar, "IDA*", TEXTBOOK),
    "rta-star": Preset(RTAStar, "RTA*", TEXTBOOK),
    "lrta-star": Preset(LRTAStar, "LRTA*", TEXTBOOK),
    "mcts-raa": Preset(
        MCTS,
        "MCTS + RAA",
        DOS_SANTOS,
        {"raa": 0.5},
        "Redundant Action Avoidance: rollouts undo their last move half as often.",
    ),
    "mcts-ndp": Preset(
        MCTS,
        "MCTS + NDP",
        DOS_SANTOS,
        {"ndp": True},
        "Non-Defeat Policy: never plays a move seen to lose at once, while there is another.",
    ),
    "stay-alive": Preset(StayAlive, "Stay alive, by simulating", BLANK_SANDER),
    "stay-alive-grid": Preset(
        StayAlive,
        "Stay alive, by looking",
        BLANK_SANDER,
        {"safety": "grid"},
        "Plays a random move that ends beside nothing dangerous or unknown.",
    ),
    "mcts-delta": Preset(DeltaMCTS, "MCTS with the delta heuristic", BLANK_SANDER),
    "mcts-fields": Preset(
        DeltaMCTS,
        "MCTS + field tracker",
        BLANK_SANDER,
        {"novelty": 1.0},
        "Their MCTS, drawn towards the places where the avatar has seldom been.",
    ),
    "mcts-heuristic": Preset(HeuristicMCTS, "MCTS + Explorer", BLANK_SANDER),
    "ea-switch": Preset(
        EA,
        "Evolution + heuristic switch",
        BLANK_SANDER,
        {"ties": "switch"},
        "Evolution in which a bandit picks what equally fit plans should get close to.",
    ),
    "ea-hybrid": Preset(HybridEA, "Evolution + Explorer + A*", BLANK_SANDER),
    "ea-detection": Preset(DetectingEA, "Evolution + game detection", BLANK_SANDER),
    "hr-tables": Preset(
        AStar,
        "HR of Table 5",
        TABLES,
        {"greedy": True},
        "A* as their code ran it: the open list is ordered by distance alone.",
    ),
    "mcts-delta-tables": Preset(
        DeltaMCTS,
        "MCTS of Table 3",
        TABLES,
        _MCTS_AS_CODED,
        "Their plain MCTS as the code ran it: exploration √2, and one tick deeper than stated.",
    ),
    "mcts-heuristic-tables": Preset(
        HeuristicMCTS,
        "MCTS of Table 5",
        TABLES,
        _MCTS_AS_CODED | {"greedy": True},
        "MCTS + Explorer as their code ran it: exploration √2, depth 8 and greedy probes.",
    ),
    "ea-hybrid-tables": Preset(
        HybridEA,
        "EA of Tables 4 and 5",
        TABLES,
        {"greedy": True},
        "Evolution + Explorer + A* as their code ran it, with the open list ordered by distance.",
    ),
    "do-nothing": Preset(DoNothing, "Do nothing", BASELINES),
    "random": Preset(RandomAgent, "Random", BASELINES),
    "lookahead": Preset(OneStepLookahead, "One-step lookahead", BASELINES),
    "random-search": Preset(RandomSearch, "Random search", BASELINES),
    "rhea": Preset(SampleRHEA, "Sample RHEA", BASELINES),
    "olets": Preset(OLETS, "OLETS", BASELINES),
}
