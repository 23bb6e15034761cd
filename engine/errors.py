"""Messages about a game or level: where the trouble is, and what would mend it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal

from tickscope.engine.limits import MAX_REPORTED

_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Diagnostic:
    severity: Literal["error", "warning"]
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.severity}: {self.message}"


class InputError(ValueError):
    """Something that the user gave cannot be used. The message says all there is to say."""


class GameError(InputError):
    """A game or level that cannot be played. `diagnostics` holds the warnings too."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(str(found) for found in self.diagnostics if found.severity == "error")


class LimitError(InputError):
    """A running game has outgrown the engine, as one that spawns without end does."""


@dataclass
class Reporter:
    """Collects the messages about one file, so that the user sees them all at once."""

    file: str
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def error(self, line: int | None, message: str) -> None:
        self._add(Diagnostic("error", self.file, line, message))
        if len(self.diagnostics) > MAX_REPORTED:
            raise GameError(self.sorted())

    def warn(self, line: int | None, message: str) -> None:
        if len(self.diagnostics) < MAX_REPORTED:
            self._add(Diagnostic("warning", self.file, line, message))

    def refusal(self, line: int | None, message: str) -> GameError:
        """The error to raise for a problem past which reading makes no sense."""
        self.error(line, message)
        return GameError(self.sorted())

    def raise_errors(self) -> None:
        if self.errors:
            raise GameError(self.sorted())

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    def sorted(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self.diagnostics, key=lambda found: found.line or 0))

    def _add(self, diagnostic: Diagnostic) -> None:
        if diagnostic not in self.diagnostics:  # Subtypes inherit their parents' errors.
            self.diagnostics.append(diagnostic)


def quote(word: str) -> str:
    return repr(word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + "…")


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A message such as: unknown effect 'stepback'. Did you mean 'stepBack'?"""
    by_lower_case = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower()[:_LONGEST_QUOTE], by_lower_case, n=1, cutoff=0)
    hint = f" Did you mean {quote(by_lower_case[nearest[0]])}?" if nearest else ""
    return f"unknown {what} {quote(word)}.{hint}"
