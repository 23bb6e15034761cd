"""What the language can name, read from the classes that implement it."""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Generic, TypeVar

from tickscope.engine.core.declared import Behaviour, Effect, Termination
from tickscope.engine.language.common import GameOptions, RuleOptions, Schedule, Traits
from tickscope.engine.language.values import DIRECTIONS, NAMING, PHYSICS, READERS

Declared_co = TypeVar("Declared_co", covariant=True)

REQUIRED = dataclasses.MISSING
_NOTE = re.compile(r"^(\w+): (.*(?:\n +.*)*)", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: str
    default: Any
    note: str

    @property
    def takes(self) -> str:
        """The kind of its values, in words."""
        if self.annotation in READERS:
            return READERS[self.annotation][0]
        return NAMING[self.annotation.removesuffix("s")] + "s" * self.annotation.endswith("s")

    def spell(self, value: Any) -> str:
        """A default as a game file would write it. Empty if there is none, or it names nothing."""
        if value is REQUIRED:
            return ""
        if self.annotation not in READERS:
            return "wall" if value == 0 else ""
        if self.annotation == "Direction":
            return str(DIRECTIONS[value])
        if self.name == "physicstype":
            return str(list(PHYSICS)[value])
        return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


@dataclass(frozen=True)
class Declaration(Generic[Declared_co]):
    name: str
    implementation: type[Declared_co]

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """The defaults that it and its base classes override."""
        merged: dict[str, Any] = {}
        for base in reversed(self.implementation.__mro__):
            merged |= vars(base).get("defaults", {})
        return merged

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        fields = getattr(self.implementation, "__dataclass_fields__", {})
        return {
            name: Parameter(
                name, field.type, self.defaults.get(name, field.default), self._notes.get(name, "")
            )
            for name, field in fields.items()
        }

    @property
    def summary(self) -> str:
        return " ".join(_NOTE.sub("", inspect.getdoc(self.implementation) or "").split())

    @property
    def example(self) -> str:
        return self._notes.get("Example", "")

    @cached_property
    def _notes(self) -> dict[str, str]:
        notes: dict[str, str] = {}
        for base in reversed(self.implementation.__mro__):
            for name, note in _NOTE.findall(inspect.cleandoc(base.__doc__ or "")):
                notes[name] = " ".join(note.split())
        return notes


def _derived_from(base: type[Declared_co]) -> Iterator[type[Declared_co]]:
    for derived in base.__subclasses__():
        if not derived.__name__.startswith("_"):
            yield derived
        yield from _derived_from(derived)


def _declared(
    base: type[Declared_co], modules: list[str], *, lower_initial: bool = False
) -> dict[str, Declaration[Declared_co]]:
    for module in modules:
        import_module(f"tickscope.engine.{module}")
    declarations = {}
    for implementation in sorted(_derived_from(base), key=lambda derived: derived.__name__):
        name = implementation.__name__
        if lower_initial:
            name = name[0].lower() + name[1:]
        declarations[name] = Declaration(name, implementation)
    return declarations


def _modules_in(package: str) -> list[str]:
    folders = import_module(f"tickscope.engine.{package}").__path__
    return [f"{package}.{module.name}" for module in iter_modules(folders)]


SPRITE_CLASSES = _declared(Behaviour, _modules_in("sprites"))
EFFECTS = _declared(Effect, _modules_in("effects"), lower_initial=True)
TERMINATIONS = _declared(Termination, ["terminations"])

GAME_OPTIONS = Declaration("game", GameOptions)
TRAITS = Declaration("sprite", Traits)
RULE_OPTIONS = Declaration("rule", RuleOptions)
SCHEDULE = Declaration("TIME", Schedule)
