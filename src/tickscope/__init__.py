"""tickscope: a visual debugger for game-playing agents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tickscope.display import RENDERERS

if TYPE_CHECKING:
    from tickscope.agents import Agent, Budget, parameter, views
    from tickscope.arena.playing import play
    from tickscope.arena.recording import Recording, load_recording
    from tickscope.arena.seeds import independent_seeds
    from tickscope.engine import (
        Action,
        Category,
        Event,
        Game,
        GameError,
        InputError,
        Outcome,
        RolloutPolicy,
        Sprite,
        State,
        load_game,
    )

__all__ = [
    "Action",
    "Agent",
    "Budget",
    "Category",
    "Event",
    "Game",
    "GameError",
    "InputError",
    "Outcome",
    "Recording",
    "RolloutPolicy",
    "Sprite",
    "State",
    "independent_seeds",
    "load_game",
    "load_recording",
    "parameter",
    "play",
    "views",
]

# Names are fetched on first use, lightest module first, so that the command starts at once.
_HOMES = ("engine", "agents", "arena.playing", "arena.recording", "arena.seeds")


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in _HOMES:
            module = import_module(f"tickscope.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'tickscope' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _state_html(*parts: Any) -> str:
    from tickscope.app.notebook import board_html

    return board_html(*parts)


def _recording_html(recording: "Recording") -> str:
    from tickscope.app.notebook import player_html

    return player_html(recording)


RENDERERS.update(state=_state_html, recording=_recording_html)
