"""The language's words with their explanations, read from the engine's declarations."""

from collections.abc import Mapping
from functools import cache

from tickscope.arena.evidence.plain import Json
from tickscope.engine.language import declarations
from tickscope.engine.language.binding import NAMING
from tickscope.engine.language.declarations import REQUIRED, Declaration, Parameter
from tickscope.engine.language.values import DIRECTIONS, PHYSICS, READERS


@cache
def vocabulary_json() -> Json:
    return {
        "class": _all_json(declarations.SPRITE_CLASSES),
        "effect": _all_json(declarations.EFFECTS),
        "termination": _all_json(declarations.TERMINATIONS),
        "common": {
            "game": _declaration_json(declarations.GAME_OPTIONS),
            "sprite": _declaration_json(declarations.TRAITS),
            "rule": _declaration_json(declarations.RULE_OPTIONS),
            "timer": _declaration_json(declarations.SCHEDULE),
        },
    }


def _all_json(declared: Mapping[str, Declaration[object]]) -> list[Json]:
    return [_declaration_json(declaration) for declaration in declared.values()]


def _declaration_json(declaration: Declaration[object]) -> Json:
    written = [each for each in declaration.parameters.values() if each.annotation != "RuleId"]
    traits = declarations.TRAITS.parameters
    return {
        "name": declaration.name,
        "summary": declaration.summary,
        "example": declaration.example,
        "parameters": [_parameter_json(parameter) for parameter in written],
        # Where a class departs from the defaults that all sprites have.
        "defaults": {
            name: _as_written(traits[name], default)
            for name, default in declaration.defaults.items()
            if name in traits
        },
    }


def _parameter_json(parameter: Parameter) -> Json:
    annotation = parameter.annotation
    if annotation in READERS:
        takes, _ = READERS[annotation]
    else:
        takes = NAMING[annotation.removesuffix("s")] + ("s" if annotation.endswith("s") else "")
    return {
        "name": parameter.name,
        "takes": takes,
        "required": parameter.default is REQUIRED,
        "default": _as_written(parameter, parameter.default),
        "note": parameter.note,
    }


def _as_written(parameter: Parameter, default: object) -> str:
    """As a game file would spell it. Empty where the default is to name nothing."""
    if parameter.annotation not in READERS:
        return "wall" if default == 0 else ""
    if parameter.annotation == "Direction" and isinstance(default, int):
        return DIRECTIONS[default]
    if parameter.name == "physicstype" and isinstance(default, int):
        return list(PHYSICS)[default]
    if isinstance(default, tuple):
        return ",".join(map(str, default))
    return "" if default is REQUIRED else str(default)
