"""From a level file to the sprites that it places."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from tickscope.engine.errors import Diagnostic, Reporter, quote, unknown
from tickscope.engine.language.checks import types_made_by
from tickscope.engine.language.description import Description, MappedTypes, SpriteType
from tickscope.engine.language.level_file import LevelFile, split_level
from tickscope.engine.language.parser import ROOTS
from tickscope.engine.language.source import NOT_UTF8, UNDECODABLE, Source
from tickscope.engine.limits import MAX_LEVEL_CELLS, MAX_LEVEL_SPRITES

_SCREEN_PIXELS = 800


class Placement(NamedTuple):
    itype: int
    column: int
    row: int


@dataclass(frozen=True)
class Level:
    source: Source
    file: LevelFile
    width: int
    height: int
    block_size: int
    placements: tuple[Placement, ...]
    avatars: tuple[int, ...]  # Each player's, as a place in `placements`.
    warnings: tuple[Diagnostic, ...]


def read_level(source: Source, game: Description) -> Level:
    report = Reporter(source.name)
    lines = source.lines()
    _check_is_level(lines, report)
    file = split_level(lines, report)
    _check_has_grid(file, report)
    width, height = _width(file, report), len(file.rows)
    if width * height > MAX_LEVEL_CELLS:
        size = f"{width:,} × {height:,}"
        raise report.refusal(
            file.line_of(0),
            f"the level is {size}, more than the limit of {MAX_LEVEL_CELLS:,} cells.",
        )
    _warn_of_shape(file, width, report)

    placements = list(_place(file, width, game, report))
    report.raise_errors()
    placements = _without_extra_avatars(placements, file, game, report)
    block_size = game.options.square_size
    if block_size == -1:
        block_size = max(2, _SCREEN_PIXELS // max(width, height))
    avatars = _by_player(placements, game)
    return Level(
        source, file, width, height, block_size, tuple(placements), avatars, report.sorted()
    )


def mapping_of(file: LevelFile, game: Description) -> dict[str, MappedTypes]:
    return game.mapping if file.mapping is None else file.mapping


def _check_is_level(lines: list[str], report: Reporter) -> None:
    for number, line in enumerate(lines, start=1):
        if UNDECODABLE in line or "\0" in line:
            raise report.refusal(number, NOT_UTF8)
        if line.strip().startswith(ROOTS):
            raise report.refusal(number, "this looks like a game, not a level.")


def _check_has_grid(file: LevelFile, report: Reporter) -> None:
    if not any(row.strip() for row in file.rows):
        raise report.refusal(max(1, len(file.header)), "the level is empty.")
    if not file.rows[0]:
        first = "the grid's first line" if file.header else "the first line"
        raise report.refusal(
            file.line_of(0), f"{first} is blank, but a level's width is that of its first line."
        )


def _width(file: LevelFile, report: Reporter) -> int:
    """The length of the first row, less trailing spaces that are plainly not cells."""
    rows = file.rows
    if file.header and len(set(map(len, rows))) == 1:  # A generator fills its rows with spaces.
        return len(rows[0])
    top = rows[0].rstrip()
    alike = sum(len(row.rstrip()) == len(top) for row in rows[1:])
    if top == rows[0] or not top or " " in top or 2 * alike < max(1, len(rows) - 1):
        return len(rows[0])
    report.warn(
        file.line_of(0),
        "the spaces that end this line are ignored. "
        "The Java reference would count them as columns.",
    )
    return len(top)


def _warn_of_shape(file: LevelFile, width: int, report: Reporter) -> None:
    rows = file.rows
    last_drawn = max(count for count, row in enumerate(rows, start=1) if row.strip())
    for number, row in enumerate(rows[:last_drawn], start=file.line_of(0)):
        if len(row.rstrip()) > width:
            lost = quote(row[width:].rstrip())
            report.warn(number, f"ragged row: it is longer than the first, so {lost} is cut off.")
        elif len(row) < width:
            report.warn(
                number, "ragged row: it is shorter than the first, so it ends in empty cells."
            )
    if last_drawn < len(rows) and not file.header:
        report.warn(
            file.line_of(last_drawn),
            "the blank line at the end counts as a row, as in the Java reference. "
            "It makes the level taller, which moves its edge and may change its speeds.",
        )


def _place(file: LevelFile, width: int, game: Description, report: Reporter) -> Iterator[Placement]:
    types_by_character: dict[str, list[SpriteType]] = {" ": []}
    members: Counter[int] = Counter()  # Of each type, direct instances only.
    total = 0
    for row, line in enumerate(file.rows):
        number = file.line_of(row)
        for column, character in enumerate(line[:width]):
            if character not in types_by_character:
                types_by_character[character] = _look_up(character, number, file, game, report)
            for kind in types_by_character[character]:
                lineage = (game.types[itype] for itype in (*kind.ancestors, kind.itype))
                if any(
                    members[relative]
                    for ancestor in lineage
                    if ancestor.singleton
                    for relative in ancestor.family
                ):
                    continue
                members[kind.itype] += 1
                total += 1
                yield Placement(kind.itype, column, row)
        if total > MAX_LEVEL_SPRITES:
            raise report.refusal(
                number, f"the level has more than the limit of {MAX_LEVEL_SPRITES:,} sprites."
            )


def _look_up(
    character: str, line: int, file: LevelFile, game: Description, report: Reporter
) -> list[SpriteType]:
    mapping = mapping_of(file, game)
    mapped = mapping.get(character)
    if mapped is None:
        characters = " ".join(sorted(mapping))
        report.warn(
            line,
            f"{quote(character)} is unmapped, so its cells are empty. The mapping has: {characters}",
        )
        return []

    by_name = {kind.name: kind for kind in game.types}
    mapped_in = game.source.name if file.mapping is None else report.file
    problems = [
        Diagnostic("error", mapped_in, mapped.line, unknown("type", name, by_name))
        for name in mapped.names
        if name not in by_name
    ]
    placed = [by_name[name].itype for name in mapped.names if name in by_name]
    for itype in sorted(types_made_by(placed, game)):
        problems += game.types[itype].defects
    use = f"{quote(character)} on line {line} of {report.file} needs it."
    report.diagnostics += [replace(each, message=f"{each.message} {use}") for each in problems]
    return [] if problems else [by_name[name] for name in mapped.names]


def _without_extra_avatars(
    placements: list[Placement], file: LevelFile, game: Description, report: Reporter
) -> list[Placement]:
    avatars = _avatars_in(placements, game)
    if len(avatars) < game.players:
        lack = "has only one avatar, for two players" if avatars else "has no avatar"
        advice = _how_to_place(file, game, {placements[index].itype for index in avatars})
        raise report.refusal(file.line_of(0), f"the level {lack}. {advice}")

    def place_of(index: int) -> str:
        return f"line {file.line_of(placements[index].row)}, column {placements[index].column + 1}"

    playing = " and ".join(map(place_of, avatars[: game.players]))
    surplus = f"more than one avatar. The one on {playing} plays"
    if game.players > 1:
        surplus = f"more than two avatars. Those on {playing} play"
    left_out = avatars[game.players :]
    for extra in (placements[index] for index in left_out):
        report.warn(
            file.line_of(extra.row),
            f"the level has {surplus}, and this one, in column {extra.column + 1}, is left out.",
        )
    dropped = set(left_out)
    return [placed for index, placed in enumerate(placements) if index not in dropped]


def _how_to_place(file: LevelFile, game: Description, placed: set[int]) -> str:
    mapping = mapping_of(file, game)
    mapped_names = {name for mapped in mapping.values() for name in mapped.names}
    avatars = [kind for kind in game.types if kind.is_avatar and kind.name in mapped_names]
    absent = [kind for kind in avatars if kind.itype not in placed]
    names = {kind.name for kind in absent or avatars}  # Two players may share a type.
    characters = [quote(key) for key, mapped in mapping.items() if names.intersection(mapped.names)]
    return (
        f"Place one with {' or '.join(characters)}." if characters else "No character maps to one."
    )


def _avatars_in(placements: list[Placement], game: Description) -> list[int]:
    return [index for index, placed in enumerate(placements) if game.types[placed.itype].is_avatar]


def _by_player(placements: list[Placement], game: Description) -> tuple[int, ...]:
    """As in the reference, player 0 has the type that is declared first, or else the later avatar."""
    latest_first = reversed(_avatars_in(placements, game))
    return tuple(sorted(latest_first, key=lambda index: game.types[placements[index].itype].order))
