"""What the editor shows of a game as it is typed: its faults, and how its characters look."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from tickscope.app.editor.players import notes_by_line
from tickscope.app.protocol.editor import Art, Character, CharacterSprite, CheckedGame, Fault
from tickscope.app.screen.images import pictures_of
from tickscope.app.screen.scene import show_types
from tickscope.arena.evidence.models import Cell
from tickscope.arena.evidence.plain import figure
from tickscope.engine import Diagnostic, Game, GameError
from tickscope.engine.errors import Reporter
from tickscope.engine.language.description import MappedTypes, SpriteType
from tickscope.engine.language.level import Level, mapping_of
from tickscope.engine.language.level_file import split_level
from tickscope.engine.language.source import Source
from tickscope.engine.language.values import HEADINGS

_RULES, _LEVEL = "the rules", "the level"  # As messages name the two texts.


def game_from(rules: str) -> Game:
    return Game("draft", Source(_RULES, rules))


def check_game(rules: str, level: str, game_file: Path | None) -> CheckedGame:
    try:
        game = game_from(rules)
    except GameError as error:
        return CheckedGame(_faults(error.diagnostics), None, [], {})
    source = Source(_LEVEL, level)
    try:
        loaded = game.level(source)
        of_level, avatars = loaded.warnings, _starts(loaded)
    except GameError as error:
        of_level, avatars = error.diagnostics, []
    return CheckedGame(
        _faults([*game.warnings, *of_level]),
        _art(game, _mapping(game, source), game_file),
        avatars if game.players > 1 else [],
        notes_by_line(game.description),
    )


def _starts(level: Level) -> list[Cell]:
    avatars = (level.placements[index] for index in level.avatars)
    return [(avatar.column, avatar.row) for avatar in avatars]


def _mapping(game: Game, level: Source) -> Mapping[str, MappedTypes]:
    """A level that cannot be played yet must still be painted with its own characters."""
    try:
        return mapping_of(split_level(level.lines(), Reporter(level.name)), game.description)
    except GameError:
        return game.description.mapping


def legend_of(game: Game, mapping: Mapping[str, MappedTypes]) -> dict[str, list[SpriteType]]:
    """The characters that a level can use, and the sprites that each makes."""
    makeable = {kind.name: kind for kind in game.description.types if not kind.defects}
    return {
        character: [makeable[name] for name in legend.names]
        for character, legend in mapping.items()
        if all(name in makeable for name in legend.names)
    }


def _art(game: Game, mapping: Mapping[str, MappedTypes], game_file: Path | None) -> Art:
    characters = [
        Character(character, any(kind.is_avatar for kind in kinds), list(map(_sprite, kinds)))
        for character, kinds in legend_of(game, mapping).items()
    ]
    pictures = pictures_of(game, game_file) if game_file else {}
    return Art(show_types(game.description), pictures, characters, game.players)


def _sprite(kind: SpriteType) -> CharacterSprite:
    size = figure(kind.traits.wMult), figure(kind.traits.hMult)
    return CharacterSprite(kind.itype, HEADINGS[kind.traits.orientation], size)


def _faults(diagnostics: Iterable[Diagnostic]) -> list[Fault]:
    return [
        Fault(each.severity, "level" if each.file == _LEVEL else "rules", each.line, each.message)
        for each in diagnostics
    ]
