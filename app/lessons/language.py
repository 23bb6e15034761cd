"""A lesson's two notations: text that quotes facts, and conditions on them. Neither is ever run."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tickscope.app.lessons.facts import NAMES
from tickscope.app.protocol.lesson_place import Fact, Facts
from tickscope.app.protocol.lessons import Piece, Prose
from tickscope.engine import Action, InputError
from tickscope.engine.errors import quote, unknown

CHOICES = ("choice", "second_choice")  # The values of a step's controls.

_KNOWN = NAMES | set(CHOICES)
_MARKUP = re.compile(r"\{(?P<fact>[^{}]*)\}|\*\*(?P<strong>.+?)\*\*")
_COMPARISON = re.compile(r"\s*('[^']*'|[\w.+-]+)\s*(==|!=|<=|>=|<|>)\s*('[^']*'|[\w.+-]+)\s*")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_WORDS: dict[str, Fact] = {
    "true": True,
    "false": False,
    **{word: word for word in ("win", "loss", "playing", *Action.__members__)},
}
_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def paragraphs(text: str) -> Prose:
    """Each as pieces: words, an action such as {LEFT}, or a {fact}. Any of them may be **strong**."""
    blocks = (" ".join(block.split()) for block in re.split(r"\n\s*\n", text))
    return [pieces(block) for block in blocks if block]


def pieces(text: str, *, strong: bool = False) -> list[Piece]:
    found = []
    done = 0
    for match in _MARKUP.finditer(text):
        found.append(Piece(words=text[done : match.start()], strong=strong))
        done = match.end()
        if match["strong"]:
            found += pieces(match["strong"], strong=True)
        elif match["fact"] in Action.__members__:
            found.append(Piece(action=Action[match["fact"]], strong=strong))
        elif match["fact"] in _KNOWN:
            found.append(Piece(fact=match["fact"], strong=strong))
        else:
            raise InputError(unknown("fact", match["fact"], _KNOWN))
    found.append(Piece(words=text[done:], strong=strong))
    return [piece for piece in found if piece != Piece(strong=strong)]


def quoted_in(text: str) -> list[str]:
    return [piece.fact for block in paragraphs(text) for piece in block if piece.fact]


@dataclass(frozen=True)
class Condition:
    """Comparisons joined by `and`, as in: outcome == win and tick < 20."""

    comparisons: tuple[tuple[str, ...], ...]

    @classmethod
    def parse(cls, text: str) -> "Condition":
        comparisons = []
        for part in text.split(" and ") if text else ():
            match = _COMPARISON.fullmatch(part)
            if match is None:
                raise InputError(f"{quote(part)} is not a comparison, such as 'score >= 2'.")
            for operand in (match[1], match[3]):
                if operand not in _KNOWN and _literal(operand) is None:
                    raise InputError(unknown("fact", operand, [*_KNOWN, *_WORDS]))
            comparisons.append(match.groups())
        return cls(tuple(comparisons))

    @property
    def names(self) -> list[str]:
        return [word for comparison in self.comparisons for word in comparison if word in _KNOWN]

    def holds(self, facts: Facts) -> bool:
        return all(_compare(facts, *comparison) for comparison in self.comparisons)


@dataclass(frozen=True)
class Claim:
    """A condition that must hold for every choice, or for some: if choice > 4 then outcome == win."""

    premise: Condition
    conclusion: Condition

    @classmethod
    def parse(cls, text: str) -> "Claim":
        match = re.fullmatch(r"if (.+?) then (.+)", text)
        premise, conclusion = match.groups() if match else ("", text)
        return cls(Condition.parse(premise), Condition.parse(conclusion))


def _literal(word: str) -> Fact:
    if word.startswith("'"):
        return word.strip("'")
    return float(word) if _NUMBER.fullmatch(word) else _WORDS.get(word)


def _compare(facts: Facts, left: str, sign: str, right: str) -> bool:
    """Nothing is true of a fact that the run does not have."""
    one, other = (facts.get(word) if word in _KNOWN else _literal(word) for word in (left, right))
    if one is None or other is None or isinstance(one, str) != isinstance(other, str):
        return False
    return _OPERATORS[sign](one, other)
