"""What a reading of coordinates is checked against."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import filterfalse

from tickscope.agents.views import Cell
from tickscope.engine import Action, Category, State

MOVES = {action.step: action for action in Action if any(action.step)}


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + across, cell[1] + down) for across, down in MOVES]


def are_near(first: Cell, second: Cell) -> bool:
    """The same cell, or one step apart, which may be diagonal."""
    return abs(first[0] - second[0]) <= 1 and abs(first[1] - second[1]) <= 1


class Level:
    def __init__(self, state: State) -> None:
        self._state = state
        self.width, self.height, self.block_size = state.width, state.height, state.block_size
        avatar = state.avatar
        self.start: Cell = avatar.x / self.block_size, avatar.y / self.block_size

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_start(self, cell: Cell) -> bool:
        """An avatar that is between two cells may be taken to be in either."""
        return abs(cell[0] - self.start[0]) < 1 and abs(cell[1] - self.start[1]) < 1

    def free_share(self, cells: Collection[Cell]) -> float:
        """How many of the cells are in the level and no wall, from 0 to 1."""
        width, height = self.width, self.height
        open_cells = filterfalse(self.walls.__contains__, cells)
        return sum(0 <= x < width and 0 <= y < height for x, y in open_cells) / max(1, len(cells))

    @cached_property
    def walls(self) -> set[Cell]:
        """VGDL's own type for them, or else the type that lines the level."""
        cells = self.cells_by_type
        if "wall" in cells:
            return cells["wall"]
        lining = Counter(
            name
            for name, places in cells.items()
            if not any(map(self.is_start, places))
            for column, row in places
            if column in (0, self.width - 1) or row in (0, self.height - 1)
        )
        for name, count in lining.most_common(1):
            if count >= self.width + self.height:
                return cells[name]
        return set()

    @cached_property
    def cells_by_type(self) -> dict[str, set[Cell]]:
        cells: dict[str, set[Cell]] = {}
        for sprite in self._state.sprites():
            if sprite.category is not Category.AVATAR:
                cells.setdefault(sprite.type, set()).add(sprite.cell)
        return cells
