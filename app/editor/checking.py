"""What the editor shows of a game as it is typed: its faults, and how its characters look."""

from collections.abc import Iterable
from pathlib import Path

from tickscope.app.screen.images import images_json
from tickscope.app.screen.scene import types_json
from tickscope.arena.evidence.plain import Json, figure
from tickscope.engine import Diagnostic, Game, GameError
from tickscope.engine.language.description import SpriteType
from tickscope.engine.language.source import Source
from tickscope.engine.language.values import HEADINGS

_RULES, _LEVEL = "the rules", "the level"  # As messages name the two texts.


def game_from(rules: str) -> Game:
    return Game("draft", Source(_RULES, rules))


def check_json(rules: str, level: str, game_file: Path | None) -> Json:
    """`art` is None while the rules do not load."""
    try:
        game = game_from(rules)
    except GameError as error:
        return {"faults": _faults_json(error.diagnostics), "art": None}
    try:
        of_level = game.level(Source(_LEVEL, level)).warnings
    except GameError as error:
        of_level = error.diagnostics
    faults = [*game.warnings, *of_level]
    return {"faults": _faults_json(faults), "art": _art_json(game, game_file)}


def legend_of(game: Game) -> dict[str, list[SpriteType]]:
    """The characters that a level can use, and the sprites that each makes."""
    makeable = {kind.name: kind for kind in game.description.types if not kind.defects}
    return {
        character: [makeable[name] for name in legend.names]
        for character, legend in game.description.mapping.items()
        if all(name in makeable for name in legend.names)
    }


def _art_json(game: Game, game_file: Path | None) -> Json:
    return {
        "types": types_json(game),
        "images": images_json(game, game_file) if game_file else {},
        "characters": [
            {
                "character": character,
                "is_avatar": any(kind.is_avatar for kind in kinds),
                "sprites": [_sprite_json(kind) for kind in kinds],
            }
            for character, kinds in legend_of(game).items()
        ],
    }


def _sprite_json(kind: SpriteType) -> Json:
    traits = kind.traits
    return {
        "itype": kind.itype,
        "orientation": HEADINGS[traits.orientation],
        "size": [figure(traits.wMult), figure(traits.hMult)],
    }


def _faults_json(diagnostics: Iterable[Diagnostic]) -> list[Json]:
    return [
        {
            "severity": found.severity,
            "place": "level" if found.file == _LEVEL else "rules",
            "line": found.line,
            "message": found.message,
        }
        for found in diagnostics
    ]
