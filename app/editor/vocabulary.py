"""The language's words with their explanations, read from the engine's declarations."""

from collections.abc import Mapping
from functools import cache

from tickscope.arena.evidence.plain import Json
from tickscope.engine.language import declarations
from tickscope.engine.language.declarations import REQUIRED, Declaration, Parameter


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
            name: traits[name].spell(default)
            for name, default in declaration.defaults.items()
            if name in traits
        },
    }


def _parameter_json(parameter: Parameter) -> Json:
    return {
        "name": parameter.name,
        "takes": parameter.takes,
        "required": parameter.default is REQUIRED,
        "default": parameter.spell(parameter.default),
        "note": parameter.note,
    }
