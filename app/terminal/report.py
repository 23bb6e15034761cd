"""An experiment's report in the terminal."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from io import TextIOWrapper

import rich.table
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tickscope.app.report_page import PAGE_FILE, debugger_command
from tickscope.arena.experiments.outputs import MARKS_FILE, STUDENTS_FOLDER
from tickscope.arena.experiments.report.report import Report
from tickscope.arena.experiments.report.table import Cell, ReportTable
from tickscope.arena.experiments.store import Store

_LOG_WIDTH = 160  # Where the output goes to a file or a pipe.
_GAP = 2
_MAX_CLASS_COLUMNS = 12  # A table of pairs that has more shows only its totals.
_WRAPPED_WIDTH = 36  # What a long text needs at least.


def print_report(report: Report) -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # Its encoding may lack a sign of ours or of a name.
        sys.stdout.reconfigure(errors="replace")
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _LOG_WIDTH
    if report.store.experiment.students:
        _print_for_class(console, report)
    else:
        _print_in_full(console, report)


def _print_in_full(console: Console, report: Report) -> None:
    if failure_warning := report.results.failure_warning:
        console.print(f"{failure_warning}\n", style="bold red", soft_wrap=True)
    _print_heading(console, report)
    # The details come first, so that the findings are what stays on the screen.
    for table in sorted(report.tables, key=lambda table: not table.is_detail):
        _print_table(console, table)
    for row, traceback in report.tracebacks:
        console.print(f"\n{row.place}", style="bold")
        console.print(traceback.rstrip(), soft_wrap=True)
    console.print(f"\n{_about_report(report)}", soft_wrap=True)
    if failure_warning and console.is_terminal:  # The first line has long left the screen.
        console.print(f"\n{failure_warning}", style="bold red", soft_wrap=True)


def _print_for_class(console: Console, report: Report) -> None:
    """The statistics and the tracebacks are left to report.html."""
    _print_heading(console, report)
    for table in report.tables:
        if table.key in ("ratings", "ranking", "failures"):
            _print_table(console, table)
        elif table.key in ("cross-table", "won-together"):
            is_wide = len(table.columns) > _MAX_CLASS_COLUMNS
            _print_table(console, _with_columns(table, [0, -1]) if is_wide else table)
    students = report.store.experiment.students
    absent = [f"{each.name} has no {file}." for each in students for file in each.missing_files]
    if absent:
        console.print("\nNot played", style="bold")
        console.print("\n".join(absent), soft_wrap=True)
    console.print(f"\n{_about_marks(report.store)}\n{_about_report(report)}", soft_wrap=True)


def _print_heading(console: Console, report: Report) -> None:
    experiment = report.store.experiment
    console.print(experiment.title, style="bold")
    console.print(f"{experiment.about}\n{report.results.progress}".strip())


def _print_table(console: Console, table: ReportTable) -> None:
    console.print(f"\n{table.title}", style="bold")
    console.print(table.note, style="dim")
    for part in _parts(table, console.width):
        console.print(_rich(part))


def _about_report(report: Report) -> str:
    store, plots = report.store, ", with its plots" if report.plots else ""
    return (
        f"The report{plots}: {store.folder / PAGE_FILE}\n"
        f"To open any of its games, go to Results in: {debugger_command(store)}"
    )


def _about_marks(store: Store) -> str:
    experiment = store.experiment
    public = [
        f"{game.name} {level}"
        for game, level in experiment.game_levels
        if experiment.is_public(game.name, level)
    ]
    shown = f"every level but {', '.join(public)}" if public else "every level"
    return (
        f"The marks: {store.folder / MARKS_FILE}\n"
        f"A page to send to each student: {store.folder / STUDENTS_FOLDER}\n"
        f"Those pages treat {shown} as hidden. The key public_levels sets that."
    )


def _parts(table: ReportTable, width: int) -> Iterator[ReportTable]:
    """A table of figures that is too wide goes on below, with the text that starts its rows again."""
    labels = [index for index, column in enumerate(table.columns) if column.is_text]
    if table.columns[-1].is_text:  # Its sentences can wrap.
        yield table
        return
    widths = [_width(table, index) + _GAP for index in range(len(table.columns))]
    for index in labels[1:]:
        widths[index] = min(widths[index], _WRAPPED_WIDTH)
    groups = [[*labels, len(labels)]]
    for index in range(len(labels) + 1, len(widths)):
        if sum(widths[each] for each in groups[-1]) + widths[index] > width:
            groups.append(labels.copy())
        groups[-1].append(index)
    for group in groups:
        yield _with_columns(table, group)


def _with_columns(table: ReportTable, indices: list[int]) -> ReportTable:
    return replace(
        table,
        columns=[table.columns[index] for index in indices],
        rows=[[row[index] for index in indices] for row in table.rows],
    )


def _width(table: ReportTable, index: int) -> int:
    texts = [table.columns[index].heading, *(str(row[index]) for row in table.rows)]
    return max(map(cell_len, texts))


def _rich(table: ReportTable) -> rich.table.Table:
    shown = rich.table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False
    )
    for column in table.columns:
        shown.add_column(
            Text(column.heading),
            justify="left" if column.is_text else "right",
            no_wrap=not column.is_text,
            overflow="fold",
        )
    for row in table.rows:
        shown.add_row(*map(_text, row))
    return shown


def _text(cell: Cell) -> Text:
    text = Text(cell.text, style="bold" if cell.strong else "")
    return text.append(f" ({cell.aside})", style="dim") if cell.aside else text
