"""h: an estimate of the moves that are left."""

from collections import Counter
from collections.abc import Hashable

from tickscope.agents.views import Cell
from tickscope.engine import Category, State, certain_goals


def likely_goals(state: State) -> list[int]:
    """A guess at where a win lies: doors and portals, or else whatever is scarce and lies still."""
    if portals := state.sprites(category=Category.PORTAL):
        return sorted({sprite.itype for sprite in portals})
    still = (Category.RESOURCE, Category.STATIC)
    counts = Counter(sprite.itype for sprite in state.sprites() if sprite.category in still)
    return [itype for itype, count in counts.items() if count < state.width + state.height]


def cell_of(state: State) -> Cell:
    avatar = state.avatar
    return avatar.x / state.block_size, avatar.y / state.block_size


class Manhattan:
    """The moves to the nearest goal, if nothing were in the way. With none, 0."""

    def __init__(self, state: State) -> None:
        certain = certain_goals(state)
        self.goals = certain or likely_goals(state)
        self.is_h = bool(certain)  # A guess may be too high, so h is then 0.

    def __call__(self, state: State) -> float:
        avatar = state.avatar
        distances = [
            abs(goal.x - avatar.x) + abs(goal.y - avatar.y)
            for goal in map(state.nearest, self.goals)
            if goal
        ]
        return min(distances, default=0) / state.block_size / max(1, avatar.speed)

    def target(self, state: State) -> Cell | None:
        """The cell that it measures to, if there is only one."""
        if sum(map(state.count, self.goals)) != 1:
            return None
        [goal] = filter(None, map(state.nearest, self.goals))
        return goal.x / state.block_size, goal.y / state.block_size


class LearnedHeuristic(Manhattan):
    """Manhattan distance, but for the positions whose h has been corrected."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.is_h = True  # A real-time search promises no shortest route, and corrects a guess.
        self.learned: dict[Hashable, float] = {}
        self.by_cell: dict[Cell, float] = {}  # The latest in each, for the board.
        self.learned_at: dict[Hashable, int] = {}  # The tick.
        self.world_moves = False

    def __call__(self, state: State) -> float:
        learned = self.learned.get(self.position(state))
        return super().__call__(state) if learned is None else learned

    def learn(self, state: State, h: float) -> None:
        self.learned[self.position(state)] = h
        self.learned_at[self.position(state)] = state.tick
        self.by_cell[cell_of(state)] = h

    def position(self, state: State) -> Hashable:
        """Where others move a key seldom comes again, so there only the avatar counts."""
        if not self.world_moves:
            return state.key()
        avatar = state.avatar
        return avatar.x, avatar.y, avatar.orientation, avatar.itype, *avatar.resources.items()
