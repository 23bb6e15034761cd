"""States and recordings in a notebook: exported pages, each in a frame that can touch nothing else."""

from collections.abc import Iterable
from html import escape

from tickscope.app.export.page import page_html
from tickscope.app.export.run_export import export_run
from tickscope.app.library import GameLibrary
from tickscope.app.protocol.game import Backdrop
from tickscope.app.protocol.offline import OfflineState
from tickscope.app.roster import Roster
from tickscope.app.runs.opening import run_from_recording
from tickscope.app.screen.board import board_with
from tickscope.app.screen.scene import show_types
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.recording import Recording
from tickscope.arena.workers.instance_host import InstanceHost
from tickscope.engine import Sprite, State
from tickscope.engine.language.description import Description

_PLAYER_HEIGHT = 660  # Pixels, like those below.
_CELL = 32
_LARGEST_BOARD = 420
_AROUND_BOARD = 84  # The caption and the legend.


def player_html(recording: Recording, agents: Iterable[str] = ()) -> str:
    """`agents` are files whose agents may be run, to show their searches."""
    roster = Roster.of(agents)
    copies = recording.instances if isinstance(recording, PlayedGame) else {}
    unknown = {
        each.seat: copies[each.seat]
        for each in recording.branch.controllers
        if each and each.seat in copies and roster.agent_of(each) is None
    }
    for copy in unknown.values():
        roster.add_instance(copy.info)
    hosts = {seat: InstanceHost(copy) for seat, copy in unknown.items()}
    run = run_from_recording(recording, GameLibrary([]), roster)
    offline, _ = export_run(run, roster, hosts=hosts)
    page = page_html(offline, title=recording.game.name)
    return _frame(page, f"A game of {recording.game.name}", "100%", _PLAYER_HEIGHT)


def board_html(state: State, description: Description, sprites: list[Sprite]) -> str:
    """Only the given sprites go into the page: the state chooses which its holder may see."""
    scene = Backdrop(state.width, state.height, state.block_size, show_types(description), [])
    caption = f"Tick {state.tick}, score {state.score}" + f": {state.outcome}" * bool(state.outcome)
    page = page_html(
        OfflineState(scene, board_with(sprites, state)),
        title=caption,
        entry="offline/state.js",
        styles="offline/state.css",
        template="export-state.html",
    )
    cell = min(_CELL, _LARGEST_BOARD / state.height)
    width = max(_LARGEST_BOARD, round(cell * (state.width + 1)))
    return _frame(page, caption, f"{width}px", round(cell * state.height) + _AROUND_BOARD)


def _frame(page: str, title: str, width: str, height: int) -> str:
    """In a `div`, because IPython's `HTML` warns of a bare frame."""
    return (
        f'<div><iframe title="{escape(title)}" sandbox="allow-scripts allow-downloads" '
        f'style="display: block; width: {width}; max-width: 100%; height: {height}px; border: 0" '
        f'srcdoc="{escape(page)}"></iframe></div>'
    )
