"""The two forms of a level file: a bare grid, or a grid under a mapping of its own.

GVGAI's level generators write the second: `LevelMapping` and its lines, then `LevelDescription`
and the grid. That mapping takes the place of the game's whole mapping, with its `w` and `A`.
"""

from collections.abc import Container
from dataclasses import dataclass

from tickscope.engine.errors import Reporter, quote
from tickscope.engine.language.description import MappedTypes
from tickscope.engine.limits import MAX_LIST_ITEMS

MAPPING_HEADING, GRID_HEADING = "LevelMapping", "LevelDescription"


@dataclass(frozen=True)
class LevelFile:
    header: tuple[str, ...]  # The lines above the grid.
    rows: tuple[str, ...]
    mapping: dict[str, MappedTypes] | None  # None if it uses the game's.

    def line_of(self, row: int) -> int:
        return len(self.header) + row + 1


def split_level(lines: list[str], report: Reporter) -> LevelFile:
    stripped = [line.strip() for line in lines]
    if GRID_HEADING not in stripped:
        if MAPPING_HEADING in stripped:
            raise report.refusal(
                stripped.index(MAPPING_HEADING) + 1,
                f"a level with a {MAPPING_HEADING} needs the line {GRID_HEADING} above its grid.",
            )
        return LevelFile((), tuple(lines), None)

    top = stripped.index(GRID_HEADING) + 1
    for number, text in enumerate(stripped[top:], start=top + 1):
        if text in (MAPPING_HEADING, GRID_HEADING):
            raise report.refusal(
                number,
                f"{text} is inside the grid. A level has one {MAPPING_HEADING}, "
                f"and then one {GRID_HEADING}.",
            )
    rows = lines[top:]
    while rows and not rows[-1]:  # The reference drops these, though not from a bare grid.
        rows.pop()
    return LevelFile(tuple(lines[:top]), tuple(rows), _read_mapping(stripped[: top - 1], report))


def has_headings(text: str) -> bool:
    return not {MAPPING_HEADING, GRID_HEADING}.isdisjoint(text.split())


def as_bare_grid(text: str, mapped: Container[str]) -> str:
    """A text that places what this one would if its header were taken for rows of the grid."""
    for heading in (MAPPING_HEADING, GRID_HEADING):
        if heading in text.split():
            cells = (each if each in mapped else "\N{MIDDLE DOT}" for each in heading)
            text = text.replace(heading, "".join(cells))
    return text


def _read_mapping(lines: list[str], report: Reporter) -> dict[str, MappedTypes]:
    """Unlike in a game, `#` starts no comment, and `>` needs no spaces."""
    mapping = {}
    for number, text in enumerate(lines, start=1):
        if text in ("", MAPPING_HEADING):
            continue
        more_of_key, arrow, after = text[1:].partition(">")
        names = tuple(after.split())
        if not arrow:
            report.error(number, f"{quote(text)} is not a mapping. Write: c > type type")
        elif len(names) > MAX_LIST_ITEMS:
            report.error(
                number, f"{quote(text[0])} maps to more than the limit of {MAX_LIST_ITEMS} types."
            )
        elif more_of_key.strip():
            key = quote(text[0] + more_of_key.rstrip())
            report.warn(number, f"only the first character of {key} is mapped.")
        mapping[text[0]] = MappedTypes(number, names)
    report.raise_errors()
    return mapping
