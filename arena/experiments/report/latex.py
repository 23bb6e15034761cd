"""A report's tables as LaTeX, which needs only the booktabs package.

LaTeX lets a table run off the page. So long cells are wrapped here, and a table that is still too wide
or too long is continued in another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tickscope.arena.experiments.report.latex_text import (
    CHARACTER_MACRO,
    CHARACTER_MACRO_DEFINITION,
    escape,
    width_in_ems,
)
from tickscope.arena.experiments.report.table import Cell, ReportTable

# What fits on a page of the class `article` in \footnotesize, with room for a caption.
_PAGE_EMS = 40
_PAGE_LINES = 40
_GAP_EMS = 1
_CELL_EMS = (24, 19, 14, 11, 9, 7, 6)  # Widths to wrap at, tried in this order.
_ROW_GAP_LINES = 0.5  # A little more than \addlinespace adds.
_BOLD_STRETCH = 1.15
_MAX_CELL_LINES = _PAGE_LINES // 2  # A row and the headings then fit together.
_FLOATS_AT_ONCE = 40  # LaTeX stops when more than 52 wait for a page.


@dataclass(frozen=True)
class _WrappedCell:
    lines: list[str]
    strong: bool

    @property
    def ems(self) -> float:
        return max(map(width_in_ems, self.lines)) * (_BOLD_STRETCH if self.strong else 1)


_Grid = Sequence[Sequence[_WrappedCell]]  # The first row has the headings.


def latex_of(tables: Sequence[ReportTable]) -> str:
    blocks = [r"% Needs \usepackage{booktabs}"]
    floats = (each for table in tables for each in _floats_of(table))
    for index, each in enumerate(floats):
        if index and index % _FLOATS_AT_ONCE == 0:
            blocks.append(r"\clearpage")
        blocks.append(each)
    return "\n\n".join(blocks) + "\n"


def _floats_of(table: ReportTable) -> Iterator[str]:
    naming = 2 if table.columns[1].is_text else 1  # As an agent and its opponent name a row.
    grid = _fitted_grid(table, naming)
    gap = _ROW_GAP_LINES if _has_wrapped_rows(grid) else 0
    heights = [max(len(cell.lines) for cell in row) + gap for row in grid]
    parts = [
        (rows, columns)
        for columns in _split(_column_ems(grid), _PAGE_EMS, repeated=naming)
        for rows in _split(heights, _PAGE_LINES, repeated=1)
    ]
    for number, (rows, columns) in enumerate(parts, start=1):
        alignments = ["l" if table.columns[column].is_text else "r" for column in columns]
        part = [[grid[row][column] for column in columns] for row in rows]
        if number == 1:
            stop = "" if table.title.endswith((".", "?", "!")) else "."
            caption, label = f"{table.title}{stop} {table.note}", table.key
        else:
            caption, label = f"{table.title} (continued)", f"{table.key}-{number}"
        yield _float(table.title, caption, label, _tabular(part, alignments))


def _fitted_grid(table: ReportTable, naming: int) -> _Grid:
    """With the least wrapping that fits the page or, failing that, takes the fewest tables."""

    def cost(grid: _Grid) -> tuple[bool, int]:
        widths = _column_ems(grid)
        overflows = sum(widths[:naming]) + max(widths[naming:]) > _PAGE_EMS
        return overflows, len(_split(widths, _PAGE_EMS, repeated=naming))

    grids = []
    for ems in _CELL_EMS:
        rows = [[_wrap(cell, ems) for cell in row] for row in table.rows]
        headings = [Cell(column.heading) for column in table.columns]
        grids.append([[_wrap(cell, ems) for cell in headings], *rows])
        grids.append([[_wrap(cell, min(ems, _word_ems(cell))) for cell in headings], *rows])
    return min(grids, key=cost)


def _has_wrapped_rows(grid: _Grid) -> bool:
    return any(len(cell.lines) > 1 for row in grid[1:] for cell in row)


def _word_ems(cell: Cell) -> float:
    return max(map(width_in_ems, str(cell).split()), default=0)


def _column_ems(grid: _Grid) -> list[float]:
    return [max(cell.ems for cell in column) + _GAP_EMS for column in zip(*grid, strict=True)]


def _split(sizes: Sequence[float], room: float, repeated: int) -> list[list[int]]:
    """Groups of indices that each fit the room, and each begin with the same `repeated` ones."""
    groups = [list(range(repeated))]
    for index in range(repeated, len(sizes)):
        used = sum(sizes[each] for each in groups[-1])
        if len(groups[-1]) > repeated and used + sizes[index] > room:
            groups.append(list(range(repeated)))
        groups[-1].append(index)
    return groups


def _wrap(cell: Cell, ems: float) -> _WrappedCell:
    lines: list[str] = []
    rest = " ".join(str(cell).split())
    while rest and len(lines) < _MAX_CELL_LINES:
        end = _line_end(rest, ems)
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    if rest:
        lines[-1] += "..."
    return _WrappedCell(lines or [""], cell.strong)


def _line_end(text: str, ems: float) -> int:
    """Before a bracket if possible, or else between words, or else between a spec's parts."""
    end = 1
    while end < len(text) and width_in_ems(text[: end + 1]) <= ems:
        end += 1
    if end == len(text):
        return end
    for separator in (" (", " ", ",", ":", "/", "_"):
        if (place := text.rfind(separator, 1, end + 1)) > 0:
            return place + 1
    return end


def _tabular(grid: _Grid, alignments: Sequence[str]) -> list[str]:
    def line(row: Sequence[_WrappedCell], anchor: str) -> str:
        cells = (_cell(cell, side, anchor) for cell, side in zip(row, alignments, strict=True))
        return " & ".join(cells) + r" \\"

    headings, *rows = grid
    between_rows = "\n\\addlinespace\n" if _has_wrapped_rows(grid) else "\n"
    return [
        rf"\begin{{tabular}}{{{''.join(alignments)}}}",
        r"\toprule",
        line(headings, "b"),
        r"\midrule",
        between_rows.join(line(row, "t") for row in rows),
        r"\bottomrule",
        r"\end{tabular}",
    ]


def _cell(cell: _WrappedCell, alignment: str, anchor: str) -> str:
    text = r" \\ ".join(map(escape, cell.lines))
    if len(cell.lines) > 1:
        text = rf"\begin{{tabular}}[{anchor}]{{@{{}}{alignment}@{{}}}}{text}\end{{tabular}}"
    return rf"\textbf{{{text}}}" if cell.strong else text


def _float(title: str, caption: str, label: str, tabular: Sequence[str]) -> str:
    lines = [
        r"\centering",
        rf"\caption[{escape(title)}]{{{escape(caption)}}}",
        rf"\label{{tab:{label}}}",
        rf"\smallskip\footnotesize\setlength{{\tabcolsep}}{{{_GAP_EMS / 2}em}}",
        *tabular,
    ]
    if any(CHARACTER_MACRO in line for line in lines):  # In each, so that it can be copied alone.
        lines.insert(0, CHARACTER_MACRO_DEFINITION)
    return "\n".join([r"\begin{table}[htbp]", *lines, r"\end{table}"])
