"""The language's words with their explanations, read from the engine's declarations."""

from functools import cache

from tickscope.app.protocol.editor import DeclaredParameter, ShownDeclaration, Vocabulary
from tickscope.engine.language import declarations
from tickscope.engine.language.declarations import REQUIRED, Declaration, Parameter


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(
        sprite_class=[_show(each) for each in declarations.SPRITE_CLASSES.values()],
        effect=[_show(each) for each in declarations.EFFECTS.values()],
        termination=[_show(each) for each in declarations.TERMINATIONS.values()],
        common={
            "game": _show(declarations.GAME_OPTIONS),
            "sprite": _show(declarations.TRAITS),
            "rule": _show(declarations.RULE_OPTIONS),
            "timer": _show(declarations.SCHEDULE),
        },
    )


def _show(declaration: Declaration[object]) -> ShownDeclaration:
    written = [each for each in declaration.parameters.values() if each.annotation != "RuleId"]
    traits = declarations.TRAITS.parameters
    return ShownDeclaration(
        name=declaration.name,
        summary=declaration.summary,
        example=declaration.example,
        parameters=[_show_parameter(parameter) for parameter in written],
        defaults={
            name: traits[name].spell(default)
            for name, default in declaration.defaults.items()
            if name in traits
        },
    )


def _show_parameter(parameter: Parameter) -> DeclaredParameter:
    is_required, default = parameter.default is REQUIRED, parameter.spell(parameter.default)
    return DeclaredParameter(parameter.name, parameter.takes, is_required, default, parameter.note)
