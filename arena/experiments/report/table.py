"""A table of the report, apart from how it is shown, and its Markdown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

from tickscope.arena.experiments.report.statistics import Estimate

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|$~&]")


@dataclass(frozen=True)
class RunGroup:
    """The runs that a cell counts."""

    key: str  # For an address. It stays the same as the experiment goes on.
    title: str
    entries: Sequence[tuple[int, ...]]  # Each is a row of the results, or the two rows of a pair.
    is_of_matches: bool = False  # Each entry is then the rows of players 0 and 1.


@dataclass(frozen=True)
class Cell:
    text: str
    aside: str = ""  # Shown after the text, more quietly: an interval, say.
    bar: Estimate | None = None  # For a page to draw, on a scale from 0 to 1.
    strong: bool = False
    group: RunGroup | None = None  # For a page to link to.

    @classmethod
    def counting(cls, group: RunGroup) -> "Cell":
        return cls(f"{len(group.entries):,}", group=group if group.entries else None)

    @classmethod
    def percentage(cls, share: Estimate, digits: int) -> "Cell":
        value, low, high = (f"{100 * each:.{digits}f}" for each in astuple(share))
        return cls(value, f"{low}–{high}", bar=share)

    def __str__(self) -> str:
        return f"{self.text} ({self.aside})" if self.aside else self.text


BLANK = Cell("–")


@dataclass(frozen=True)
class Column:
    heading: str
    is_text: bool = False


@dataclass(frozen=True)
class ReportTable:
    key: str
    title: str
    note: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    is_detail: bool = False  # As against a finding.

    def markdown(self) -> str:
        def line(cells: Iterable[str]) -> str:
            return f"| {' | '.join(cells)} |"

        def shown(cell: Cell) -> str:
            text = _escape_markdown(str(cell))
            return f"**{text}**" if cell.strong else text

        lines = [
            line(_escape_markdown(column.heading) for column in self.columns),
            line("---" if column.is_text else "---:" for column in self.columns),
            *(line(map(shown, row)) for row in self.rows),
        ]
        return "\n\n".join([f"## {self.title}", _escape_markdown(self.note), "\n".join(lines)])


def _escape_markdown(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
