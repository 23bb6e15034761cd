"""The boards of the states among an agent's variables."""

from collections.abc import Mapping

from tickscope.app.protocol.messages import ShownHeldState
from tickscope.app.screen.board import show_board
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.futures import play_again
from tickscope.arena.variables.listing import HeldState
from tickscope.engine import Game, State


def show_held_states(
    states: Mapping[str, HeldState], now: State, game: Game
) -> dict[str, ShownHeldState]:
    """One that the probe could not give whole is sampled along its path, if that is known."""
    shown = {}
    for name, held in states.items():
        path = plain.path(held.path or ())
        if held.state:
            board = show_board(held.state, game, hidden=False)
            shown[name] = ShownHeldState(board, path, is_sample=False)
        elif held.path is not None:
            sample, _ = play_again(now, path, [])
            shown[name] = ShownHeldState(show_board(sample, game), path, is_sample=True)
    return shown
