"""A plain picture of a state, for Gymnasium's `rgb_array`: a colour for each type, and no art."""

from colorsys import hsv_to_rgb

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from tickscope.agents.opponent import opponents_avatar
from tickscope.engine import Game, State
from tickscope.engine.language.description import SpriteType

_BOARD, _WALL, _AVATAR = (27, 31, 39), (112, 122, 142), (255, 255, 255)
_LONGER_SIDE = 640  # Pixels, where the bounds on a cell allow.
_SMALLEST_CELL, _LARGEST_CELL = 2, 32
_HUE_STEP = 0.618  # The golden ratio keeps any number of hues apart.


class Renderer:
    """Draws the states of one level, at the top left of a picture of `columns` by `rows` cells."""

    def __init__(self, game: Game, start: State, columns: int, rows: int) -> None:
        fitting = _LONGER_SIDE // max(columns, rows) // 2 * 2  # Video codecs want even sides.
        self._cell = min(max(fitting, _SMALLEST_CELL), _LARGEST_CELL)
        self._game, seat = game, start.seat
        shown = [
            kind
            for kind in sorted(
                game.description.types, key=lambda kind: (kind.is_avatar, kind.order)
            )
            if not (kind.traits.is_hidden_from(seat) or kind.traits.is_invisible_to(seat))
        ]
        self._changing = [kind.itype for kind in shown if not game.is_fixed(kind.itype)]
        self._background = Image.new("RGB", (columns * self._cell, rows * self._cell), _BOARD)
        self._draw(
            self._background, start, [kind.itype for kind in shown if game.is_fixed(kind.itype)]
        )

    def render(self, state: State) -> NDArray[np.uint8]:
        picture = self._background.copy()
        self._draw(picture, state, self._changing)
        return np.array(picture)

    def _draw(self, picture: Image.Image, state: State, itypes: list[int]) -> None:
        pen = ImageDraw.Draw(picture)
        scale = self._cell / state.block_size
        opponent = opponents_avatar(state)
        for itype in itypes:
            kind = self._game.description.types[itype]
            is_scenery = self._game.is_fixed(kind.itype)
            colour = _colour(kind, is_scenery=is_scenery)
            margin = 0 if is_scenery else self._cell // 8
            shape = pen.ellipse if kind.is_avatar else pen.rectangle
            for sprite in state.sprites(itype=kind.itype):
                if sprite.itype != kind.itype:  # A subtype has a turn of its own.
                    continue
                left, top = round(sprite.x * scale) + margin, round(sprite.y * scale) + margin
                width = max(1, round(sprite.width * scale) - 2 * margin)
                height = max(1, round(sprite.height * scale) - 2 * margin)
                box = (left, top, left + width - 1, top + height - 1)
                if opponent and sprite.id == opponent.id:  # A ring, where the avatar is a disc.
                    pen.ellipse(box, outline=colour, width=max(1, self._cell // 8))
                else:
                    shape(box, fill=colour)


def _colour(kind: SpriteType, *, is_scenery: bool) -> tuple[int, ...]:
    if kind.is_avatar:
        return _AVATAR
    if kind.name == "wall":
        return _WALL
    brightness = 0.4 if is_scenery else 0.95
    shares = hsv_to_rgb(kind.itype * _HUE_STEP % 1, 0.65, brightness)
    return tuple(round(255 * share) for share in shares)
