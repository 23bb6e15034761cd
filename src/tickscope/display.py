"""How states and recordings look in a notebook.

The engine and the arena know nothing of pages. Their `_repr_html_` methods come here, to the
package's root, which may know every layer. Nothing is imported until something is shown.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tickscope.arena.recording import Recording
    from tickscope.engine import Sprite, State
    from tickscope.engine.language.description import Description


def state_html(state: "State", description: "Description", sprites: "list[Sprite]") -> str:
    from tickscope.app.notebook import board_html

    return board_html(state, description, sprites)


def recording_html(recording: "Recording") -> str:
    from tickscope.app.notebook import player_html

    return player_html(recording)
