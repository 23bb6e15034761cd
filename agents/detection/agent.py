"""Recognise a level by its first state, and play it with settings chosen for its game."""

import hashlib
from collections.abc import Iterator
from typing import ClassVar

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.detection.known import BASE_SETTINGS, LEVEL_HASHES, OVERRIDES
from tickscope.agents.ea import EA
from tickscope.agents.views import Table, View
from tickscope.engine import Action, State


def level_hash(state: State) -> str:
    """A digest of the type and the place of each sprite, the same in every process."""
    layout = sorted((sprite.itype, sprite.x, sprite.y) for sprite in state.sprites())
    return hashlib.blake2b(repr(layout).encode(), digest_size=4).hexdigest()


def detect_game(state: State) -> str | None:
    """It knows levels and not games: any change to a level, or a tick of play, may fool it."""
    digest = level_hash(state)
    return next((game for game, hashes in LEVEL_HASHES.items() if digest in hashes), None)


class DetectingEA(Agent):
    """Not general: knows 100 GVGAI levels by sight, and has settings for 11 of their games."""

    pseudocode: ClassVar[dict[str, str]] = EA.pseudocode

    def prepare(self, state: State, budget: Budget) -> None:
        self.game = detect_game(state)
        self.overrides = OVERRIDES.get(self.game or "", {})
        self.ea = EA(**(BASE_SETTINGS | self.overrides))
        self.ea.rng = self.rng
        self.ea.prepare(state, budget)

    def act(self, state: State, budget: Budget) -> Action:
        self.ea.rng = self.rng
        return self.ea.act(state, budget)

    def explain(self) -> Iterator[View]:
        yield from self.ea.explain()
        rows = [
            (name, value, name in self.overrides)
            for name, value in (BASE_SETTINGS | self.overrides).items()
        ]
        note = f"This is a level of {self.game}." if self.game else "It does not know this level."
        yield Table("Game detection", ["Setting", "Value", "For this game"], rows, note)
