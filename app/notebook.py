"""States and recordings in a notebook: exported pages, each in a frame that can touch nothing else."""

from collections.abc import Iterable
from html import escape

from tickscope.app.export.page import page_html
from tickscope.app.export.tape import record_tape
from tickscope.app.library import GameLibrary
from tickscope.app.roster import Roster
from tickscope.app.runs.opening import run_from_recording
from tickscope.app.screen.board import sprites_json
from tickscope.app.screen.frames import encode
from tickscope.app.screen.scene import described_types_json
from tickscope.arena.recording import Recording
from tickscope.engine import Sprite, State
from tickscope.engine.language.description import Description

_PLAYER_HEIGHT = 660  # Pixels, like those below.
_CELL = 32
_LARGEST_BOARD = 420
_AROUND_BOARD = 84  # The caption and the legend.


def player_html(recording: Recording, agents: Iterable[str] = ()) -> str:
    """`agents` are files whose agents may be run, to show their searches."""
    roster = Roster.of(agents)
    tape = record_tape(run_from_recording(recording, GameLibrary([]), roster), roster)
    page = page_html({"run": tape.json}, title=recording.game.name)
    return _frame(page, f"A game of {recording.game.name}", "100%", _PLAYER_HEIGHT)


def board_html(state: State, description: Description, sprites: list[Sprite]) -> str:
    """Only the given sprites go into the page: the state chooses which its holder may see."""
    block = state.block_size
    scene = {
        "width": state.width,
        "height": state.height,
        "block_size": block,
        "types": described_types_json(description),
        "scenery": [],
    }
    board = {
        "sprites": sprites_json(sprites, block),
        "avatar": sprites_json([state.avatar], block)[0],
        "alive": state.avatar.alive,
        "outcome": state.outcome,
    }
    caption = f"Tick {state.tick}, score {state.score}" + f": {state.outcome}" * bool(state.outcome)
    page = page_html(
        {"state": encode({"run": {"scene": scene, "images": {}}, "board": board})},
        title=caption,
        entry="offline/state.js",
        styles="offline/state.css",
        template="export-state.html",
    )
    cell = min(_CELL, _LARGEST_BOARD / state.height)
    width = max(_LARGEST_BOARD, round(cell * (state.width + 1)))
    return _frame(page, caption, f"{width}px", round(cell * state.height) + _AROUND_BOARD)


def _frame(page: str, title: str, width: str, height: int) -> str:
    return (
        f'<iframe title="{escape(title)}" sandbox="allow-scripts allow-downloads" '
        f'style="display: block; width: {width}; max-width: 100%; height: {height}px; border: 0" '
        f'srcdoc="{escape(page)}"></iframe>'
    )
