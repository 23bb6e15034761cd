"""The values of parameters. As in the reference, a value's spelling alone decides its type."""

import re
from collections.abc import Callable
from typing import NewType

Colour = NewType("Colour", str)
Direction = NewType("Direction", int)
Numbers = tuple[int, ...]
Scores = tuple[int, ...]  # By player, as is the next.
PlayerFlags = tuple[bool, ...]

DIRECTIONS = ("UP", "LEFT", "DOWN", "RIGHT", "NONE", "NIL")  # As numbered in core/geometry.pxd.
HEADINGS = ((0, -1), (-1, 0), (0, 1), (1, 0), (0, 0), (-1, -1))
NO_DIRECTION = Direction(DIRECTIONS.index("NONE"))
PHYSICS = {"GRID": 0, "CONT": 1}
COLOURS = (
    "BLACK", "BLUE", "BROWN", "DARKBLUE", "DARKGRAY", "DARKGREEN", "GOLD", "GRAY", "GREEN",
    "LIGHTBLUE", "LIGHTGRAY", "LIGHTGREEN", "LIGHTORANGE", "LIGHTRED", "LIGHTYELLOW", "ORANGE",
    "PINK", "RANDOM", "RED", "WHITE", "YELLOW",
)  # fmt: skip

_INTEGER = re.compile(r"[+-]?0*[0-9]{1,10}")
_DECIMAL = re.compile(
    r"[+-]?(NaN|Infinity|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?[fFdD]?)"
)


class WrongTypeError(Exception):
    """A value is not of its parameter's type. The message says what would be."""


def whole_number(text: str) -> int:
    if text in PHYSICS:
        return PHYSICS[text]
    if not _INTEGER.fullmatch(text) or not -(2**31) <= float(text) < 2**31:
        raise WrongTypeError("a whole number")
    return int(float(text))


def number(text: str) -> float:
    if not _DECIMAL.fullmatch(text):
        raise WrongTypeError("a number such as 0.5")
    return float(text.rstrip("fFdD"))


def flag(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise WrongTypeError("True or False")
    return text.lower() == "true"


def direction(text: str) -> int:
    for name in (text, text.removeprefix("D")):
        if name in DIRECTIONS:
            return DIRECTIONS.index(name)
    raise WrongTypeError("UP, DOWN, LEFT or RIGHT")


def colour(text: str) -> str:
    if text not in COLOURS:
        raise WrongTypeError("a colour such as RED or LIGHTBLUE")
    return text


def numbers(text: str) -> Numbers:
    if "," not in text:
        raise WrongTypeError("a list with a comma, such as 1,0")
    return tuple(whole_number(item) for item in text.rstrip(",").split(","))


def _by_player(read: Callable[[str], object], otherwise: object) -> Callable[[str], object]:
    """As in the reference, a later entry that cannot be read does not spoil the first."""

    def read_later(text: str) -> object:
        try:
            return read(text)
        except WrongTypeError:
            return otherwise

    def read_all(text: str) -> object:
        first, *later = text.rstrip(",").split(",")
        return read(first), *map(read_later, later)

    return read_all


# For each annotation that a parameter may have: its name in the manual, and its reader.
READERS: dict[str, tuple[str, Callable[[str], object]]] = {
    "int": ("whole number", whole_number),
    "cython.int": ("whole number", whole_number),
    "float": ("number", number),
    "bool": ("flag", flag),
    "cython.bint": ("flag", flag),
    "str": ("text", str),
    "Colour": ("colour", colour),
    "Direction": ("direction", direction),
    "Numbers": ("whole numbers", numbers),
    "PlayerFlags": ("flag, by player", _by_player(flag, otherwise=False)),
    "Scores": ("whole number, by player", _by_player(whole_number, otherwise=0)),
}

# Annotations of parameters that hold names; see core/declared.pxd. A final s makes a list.
NAMING = {
    "MutableType": "type",
    "CountedType": "type",
    "CreatedType": "type",
    "ResourceId": "resource",
    "EffectName": "effect",
}
