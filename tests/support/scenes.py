"""Tiny games for tests of one rule. A cell is 10 pixels, and `/` separates a level's rows."""

from dataclasses import dataclass, field
from textwrap import indent

import pytest

from tickscope.engine import Action, Game, State

MOVES = {"-": Action.NIL, "!": Action.USE} | {
    name[0]: Action[name] for name in ("UP", "LEFT", "DOWN", "RIGHT")
}
# A level places a type by its initial, and the avatar by A.
CAST = [
    "pad > Immovable",
    "box > Passive",
    "gem > Resource limit=3",
    "dart > Missile orientation=RIGHT",
    "avatar > MovingAvatar",
]


@dataclass(frozen=True)
class Scene:
    level: str
    rules: str = ""
    sprites: str = ""  # They join the cast, or replace those of the same name.
    endings: str = ""
    mapping: str = ""
    options: str = ""

    def texts(self) -> tuple[str, str]:
        own = self.sprites.splitlines()
        replaced = {line.split()[0] for line in own}
        sprites = [line for line in CAST if line.split()[0] not in replaced] + own
        names = [line.split()[0] for line in sprites]
        mapping = [f"{name[0]} > {name}" for name in names if name != "avatar"]
        blocks = {
            "SpriteSet": "\n".join(["floor > Immovable hidden=True", *sprites]),
            "LevelMapping": "\n".join([". > floor", *mapping, self.mapping]),
            "InteractionSet": self.rules,
            "TerminationSet": self.endings,
        }
        body = "".join(f"  {name}\n{indent(text, '    ')}\n" for name, text in blocks.items())
        header = f"BasicGame square_size=10 obs=wall {self.options}\n"
        return header + body, self.level.replace("/", "\n")

    def game(self) -> Game:
        return Game.from_text(*self.texts())

    def play(self, moves: str = "", seed: int = 0) -> State:
        state = self.game().start(0, seed)
        state.follow(MOVES[move] for move in moves)
        return state


@dataclass(frozen=True)
class Case:
    """What must hold after some moves. Seed 0 draws the directions DOWN, RIGHT, UP, DOWN.

    A key of `expected` is `score`, `outcome` or `tick`; a type, for its sprites' positions; or a
    type and an attribute, as in `avatar.health`.
    """

    subject: str
    scene: Scene
    moves: str
    expected: dict[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.subject

    def check(self) -> None:
        state = self.scene.play(self.moves)
        assert self.expected
        for key, value in self.expected.items():
            assert observe(state, key) == value, key


def observe(state: State, key: str) -> object:
    if key in ("score", "outcome", "tick"):
        return getattr(state, key)
    name, _, attribute = key.partition(".")
    sprites = [sprite for sprite in state.sprites(hidden=True) if sprite.type == name]
    return [getattr(s, attribute) if attribute else (s.x, s.y) for s in sprites]


def about(*values: object) -> list[object]:
    return [pytest.approx(value, abs=1e-3) for value in values]
