"""Blank & Sander's knowledge base: what touching each type of sprite has been seen to do."""

from dataclasses import dataclass, field
from random import Random

from tickscope.agents.views import Table
from tickscope.engine import Action, Category, Outcome, Sprite, State

FORGET_EVERY = 20  # Ticks.


@dataclass
class KnowledgeBase:
    winning: set[int] = field(default_factory=set)
    losing: set[int] = field(default_factory=set)
    scoring: set[int] = field(default_factory=set)
    blocking: set[int] = field(default_factory=set)
    background: set[int] = field(
        default_factory=set
    )  # Floors, which the papers' games did not have.
    names: dict[int, str] = field(default_factory=dict)  # For display only.

    def simulate(self, state: State, action: Action) -> State:
        """Try an action on a copy, and learn from what happens."""
        future = state.copy()
        future.advance(action)
        events = future.events
        if events:
            self._learn_from_contact(events[-1].passive_itype, future)
            self.names[events[-1].passive_itype] = events[-1].passive_type
        if action.step != (0, 0) and not future.outcome:
            self._learn_from_move(state.avatar, action, future)
        return future

    def notice_background(self, state: State) -> None:
        """What the avatar stands on with no rule taking note is floor."""
        touched = {event.passive_itype for event in state.events}
        underfoot = state.at(*state.avatar.cell)
        self.background |= {
            sprite.itype for sprite in underfoot if sprite.category is Category.STATIC
        } - touched

    def forget(self) -> None:
        """Keep only what wins, since what scores or blocks can change as the game goes on."""
        self.losing.clear()
        self.scoring.clear()
        self.blocking.clear()

    def occupants(self, state: State, column: int, row: int) -> list[Sprite]:
        return [sprite for sprite in state.at(column, row) if sprite.itype not in self.background]

    def is_blocked(self, state: State, column: int, row: int) -> bool:
        if not self.blocking:
            return False
        occupants = self.occupants(state, column, row)
        return len(occupants) == 1 and occupants[0].itype in self.blocking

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
        note = (
            "Learnt from simulated collisions."
            if rows
            else "No simulation has taught it anything yet."
        )
        return Table("Knowledge", ["Touching", "Wins", "Scores", "Blocks", "Loses"], rows, note)

    def _learn_from_contact(self, itype: int, state: State) -> None:
        if state.outcome:
            (self.winning if state.outcome is Outcome.WIN else self.losing).add(itype)
        if state.reward > 0:
            self.scoring.add(itype)
        elif state.reward == 0:
            self.scoring.discard(itype)

    def _learn_from_move(self, before: Sprite, action: Action, state: State) -> None:
        after = state.avatar
        if after.x != before.x or after.y != before.y or after.orientation != before.orientation:
            return
        (column, row), (across, down) = before.cell, action.step
        ahead = self.occupants(state, column + across, row + down)
        if len(ahead) == 1 and ahead[0].category is not Category.PORTAL:
            self.blocking.add(ahead[0].itype)
            self.names[ahead[0].itype] = ahead[0].type
