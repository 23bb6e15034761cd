"""Blank & Sander's knowledge base: what touching each type of sprite has been seen to do."""

from dataclasses import dataclass, field
from random import Random

from tickscope.agents.opponent import opponent_has_moved
from tickscope.agents.views import Table
from tickscope.engine import Action, Category, Event, Outcome, RolloutPolicy, Sprite, State
from tickscope.engine.tick_results import RolloutStep

FORGET_EVERY = 20  # Ticks.

# The columns and rows that each move points across. A lookup here is quicker than `Action.step`.
MOVES = {action: action.step for action in Action if action.step != (0, 0)}


def cells_ahead(avatar: Sprite, action: Action, block_size: int) -> list[tuple[int, int]]:
    """The cells that a move is sure to enter.

    A slow avatar can stand between two cells. A move across them then enters two more, and a move
    along them may enter none.
    """
    across, down = MOVES[action]
    column, past_column = divmod(avatar.x, block_size)
    row, past_row = divmod(avatar.y, block_size)
    if (across and past_column) or (down and past_row):
        return []
    cells = [(column + across, row + down)]
    if past_column:
        cells.append((column + 1, row + down))
    if past_row:
        cells.append((column + across, row + 1))
    return cells


@dataclass
class KnowledgeBase:
    winning: set[int] = field(default_factory=set)
    losing: set[int] = field(default_factory=set)
    scoring: set[int] = field(default_factory=set)
    blocking: set[int] = field(default_factory=set)
    background: set[int] = field(default_factory=set)  # Floors, which the paper's games lacked.
    names: dict[int, str] = field(default_factory=dict)  # For display only.

    def advance(self, state: State, action: Action) -> Sprite:
        """Play an action, learn from what happens, and return the avatar as it is then."""
        before = state.avatar
        state.advance(action)
        after = state.avatar
        # A win or a point that the opponent's move has brought says nothing of what was touched.
        if (events := state.events) and not opponent_has_moved(state):
            self._learn_from_contact(events[-1], state.reward, state.outcome)
        if after.x == before.x and after.y == before.y and not state.outcome:
            self._learn_from_standstill(before, action, after, state)
        return after

    def roll_out(self, state: State, depth: int, policy: RolloutPolicy | None) -> None:
        """A compiled rollout, learnt from afterwards.

        Its states are gone by then, so it teaches what wins, loses and scores, but not what blocks.
        With an opponent it teaches nothing, as there is no telling whose doing those were.
        """
        if state.players > 1:
            state.rollout(depth, policy)
            return
        steps: list[RolloutStep] = []
        state.rollout(depth, policy, steps)
        for step in steps:
            if step.events:
                self._learn_from_contact(step.events[-1], step.reward, step.outcome)

    def notice_background(self, state: State) -> None:
        """What the avatar stands on with no rule taking note is floor."""
        touched = {event.passive_itype for event in state.events}
        for sprite in state.at(*state.avatar.cell):
            if sprite.category is Category.STATIC and sprite.itype not in touched:
                self.background.add(sprite.itype)

    def forget(self) -> None:
        """Keep only what wins, since what scores or blocks can change as the game goes on."""
        self.losing.clear()
        self.scoring.clear()
        self.blocking.clear()

    def occupants(self, state: State, column: int, row: int) -> list[Sprite]:
        return [sprite for sprite in state.at(column, row) if sprite.itype not in self.background]

    def lone_occupant(self, state: State, column: int, row: int) -> Sprite | None:
        """The one sprite in a cell, floors aside. With several there is no telling which blocks."""
        found = None
        for sprite in state.at(column, row):
            if sprite.itype not in self.background:
                if found:
                    return None
                found = sprite
        return found

    def is_blocked(self, state: State, column: int, row: int) -> bool:
        occupant = self.lone_occupant(state, column, row) if self.blocking else None
        return occupant is not None and occupant.itype in self.blocking

    def pick_target(self, state: State, rng: Random) -> int | None:
        """A random winning type, or failing that a random scoring one that is still there."""
        candidates = self.winning or {itype for itype in self.scoring if state.count(itype)}
        return rng.choice(sorted(candidates)) if candidates else None

    def table(self) -> Table:
        sets = (self.winning, self.scoring, self.blocking, self.losing)
        rows = [
            (self.names[itype], *(itype in known for known in sets))
            for itype in sorted(set().union(*sets))
        ]
        note = "Learnt from simulated collisions." if rows else "It knows nothing yet."
        return Table("Knowledge", ["Touching", "Wins", "Scores", "Blocks", "Loses"], rows, note)

    def _learn_from_contact(self, event: Event, reward: int, outcome: Outcome | None) -> None:
        itype = event.passive_itype
        self.names[itype] = event.passive_type
        if outcome:
            (self.winning if outcome is Outcome.WIN else self.losing).add(itype)
        if reward > 0:
            self.scoring.add(itype)
        elif reward == 0:
            self.scoring.discard(itype)

    def _learn_from_standstill(
        self, before: Sprite, action: Action, after: Sprite, state: State
    ) -> None:
        if action not in MOVES or after.orientation != before.orientation:
            return  # It did not try to move, or it spent the tick on turning.
        cells = cells_ahead(before, action, state.block_size)
        ahead = {sprite.itype: sprite for cell in cells for sprite in self.occupants(state, *cell)}
        if len(ahead) != 1:
            return  # There is no telling which blocks.
        itype, sprite = ahead.popitem()
        # Without a collision something else held it back, such as its cooldown.
        collided = any(event.passive_itype == itype for event in state.events)
        if collided and sprite.category is not Category.PORTAL:
            self.blocking.add(itype)
            self.names[itype] = sprite.type
