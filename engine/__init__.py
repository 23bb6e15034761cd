"""VGDL games: parser, rules, state and forward model. It knows nothing of agents or screens."""

from tickscope.engine.catalogue import Catalogue, load_game
from tickscope.engine.core.model import ForwardModel, RolloutPolicy
from tickscope.engine.core.observation import Event, Sprite
from tickscope.engine.core.state import State
from tickscope.engine.core.tried import TriedTree
from tickscope.engine.faults import Diagnostic, GameError, InputError, LimitError
from tickscope.engine.game import Game, LevelChoice
from tickscope.engine.language.source import Source
from tickscope.engine.reports import Step
from tickscope.engine.vocabulary import Action, Category, Outcome

__all__ = [
    "Action",
    "Catalogue",
    "Category",
    "Diagnostic",
    "Event",
    "ForwardModel",
    "Game",
    "GameError",
    "InputError",
    "LevelChoice",
    "LimitError",
    "Outcome",
    "RolloutPolicy",
    "Source",
    "Sprite",
    "State",
    "Step",
    "TriedTree",
    "load_game",
]
