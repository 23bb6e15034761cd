"""From a level file to the sprites that it places."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tickscope.engine.errors import Diagnostic, Reporter, quote, unknown
from tickscope.engine.language.description import Description, SpriteType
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
    width: int
    height: int
    block_size: int
    placements: tuple[Placement, ...]
    warnings: tuple[Diagnostic, ...]


def read_level(source: Source, game: Description) -> Level:
    report = Reporter(source.name)
    rows = source.lines()
    _check_is_level(rows, report)
    width = _width(rows, report)
    if width * len(rows) > MAX_LEVEL_CELLS:
        size = f"{width:,} × {len(rows):,}"
        raise report.refusal(
            1, f"the level is {size}, more than the limit of {MAX_LEVEL_CELLS:,} cells."
        )
    _warn_of_shape(rows, width, report)

    placements = list(_place([row[:width] for row in rows], game, report))
    report.raise_errors()
    placements = _keep_one_avatar(placements, game, report)
    block_size = game.options.square_size
    if block_size == -1:
        block_size = max(2, _SCREEN_PIXELS // max(width, len(rows)))
    return Level(source, width, len(rows), block_size, tuple(placements), report.sorted())


def _check_is_level(rows: list[str], report: Reporter) -> None:
    if not any(row.strip() for row in rows):
        raise report.refusal(1, "the level is empty.")
    if not rows[0]:
        raise report.refusal(
            1, "the first line is blank, but a level's width is that of its first line."
        )
    for number, row in enumerate(rows, start=1):
        if UNDECODABLE in row or "\0" in row:
            raise report.refusal(number, NOT_UTF8)
        if row.strip().startswith(ROOTS):
            raise report.refusal(number, "this looks like a game, not a level.")


def _width(rows: list[str], report: Reporter) -> int:
    """The length of the first row, less trailing spaces that are plainly not cells."""
    top = rows[0].rstrip()
    alike = sum(len(row.rstrip()) == len(top) for row in rows[1:])
    if top == rows[0] or not top or " " in top or 2 * alike < max(1, len(rows) - 1):
        return len(rows[0])
    report.warn(
        1,
        "the spaces that end this line are ignored. "
        "The Java reference would count them as columns.",
    )
    return len(top)


def _warn_of_shape(rows: list[str], width: int, report: Reporter) -> None:
    last_drawn = max(number for number, row in enumerate(rows, start=1) if row.strip())
    for number, row in enumerate(rows[:last_drawn], start=1):
        if len(row.rstrip()) > width:
            lost = quote(row[width:].rstrip())
            report.warn(number, f"ragged row: it is longer than the first, so {lost} is cut off.")
        elif len(row) < width:
            report.warn(
                number, "ragged row: it is shorter than the first, so it ends in empty cells."
            )
    if last_drawn < len(rows):
        report.warn(
            last_drawn + 1,
            "the blank line at the end counts as a row, as in the Java reference. "
            "It makes the level taller, which moves its edge and may change its speeds.",
        )


def _place(rows: list[str], game: Description, report: Reporter) -> Iterator[Placement]:
    types_by_character: dict[str, list[SpriteType]] = {" ": []}
    members: Counter[int] = Counter()  # Of each type, direct instances only.
    total = 0
    for row, line in enumerate(rows):
        for column, character in enumerate(line):
            if character not in types_by_character:
                types_by_character[character] = _look_up(character, row + 1, game, report)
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
                row + 1, f"the level has more than the limit of {MAX_LEVEL_SPRITES:,} sprites."
            )


def _look_up(character: str, line: int, game: Description, report: Reporter) -> list[SpriteType]:
    mapped = game.mapping.get(character)
    if mapped is None:
        characters = " ".join(sorted(game.mapping))
        report.warn(
            line,
            f"{quote(character)} is unmapped, so its cells are empty. The mapping has: {characters}",
        )
        return []

    by_name = {kind.name: kind for kind in game.types}
    problems: list[tuple[int | None, str]] = []
    for name in mapped.names:
        if name in by_name:
            problems += [(defect.line, defect.message) for defect in by_name[name].defects]
        else:
            problems.append((mapped.line, unknown("type", name, by_name)))
    for game_line, message in problems:
        use = f"{quote(character)} on line {line} of {report.file} needs it."
        report.diagnostics.append(
            Diagnostic("error", game.source.name, game_line, f"{message} {use}")
        )
    return [] if problems else [by_name[name] for name in mapped.names]


def _keep_one_avatar(
    placements: list[Placement], game: Description, report: Reporter
) -> list[Placement]:
    avatars = [
        index for index, placed in enumerate(placements) if game.types[placed.itype].is_avatar
    ]
    if not avatars:
        names = {kind.name for kind in game.types if kind.is_avatar}
        characters = [
            quote(key) for key, mapped in game.mapping.items() if names.intersection(mapped.names)
        ]
        hint = (
            f"Place one with {' or '.join(characters)}."
            if characters
            else "No character maps to one."
        )
        raise report.refusal(1, f"the level has no avatar. {hint}")

    player = placements[avatars[0]]
    for extra in (placements[index] for index in avatars[1:]):
        report.warn(
            extra.row + 1,
            f"the level has more than one avatar. "
            f"The one on line {player.row + 1}, column {player.column + 1} plays, "
            f"and this one, in column {extra.column + 1}, is left out.",
        )
    left_out = set(avatars[1:])
    return [placed for index, placed in enumerate(placements) if index not in left_out]
