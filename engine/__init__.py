"""VGDL games: parser, rules, state and forward model. It knows nothing of agents or screens."""

from tickscope.engine.catalogue import Catalogue, load_game
from tickscope.engine.core.context import RolloutPolicy, SimulationContext
from tickscope.engine.core.observation import Event, Sprite
from tickscope.engine.core.state import State
from tickscope.engine.core.tried_tree import TriedTree
from tickscope.engine.errors import Diagnostic, GameError, InputError, LimitError
from tickscope.engine.game import Game, LevelChoice
from tickscope.engine.goals import certain_goals
from tickscope.engine.language.source import Source
from tickscope.engine.tick_results import RolloutStep
from tickscope.engine.vocabulary import Action, Category, Outcome

__all__ = [
    "Action",
    "Catalogue",
    "Category",
    "Diagnostic",
    "Event",
    "Game",
    "GameError",
    "InputError",
    "LevelChoice",
    "LimitError",
    "Outcome",
    "RolloutPolicy",
    "RolloutStep",
    "SimulationContext",
    "Source",
    "Sprite",
    "State",
    "TriedTree",
    "certain_goals",
    "load_game",
]
