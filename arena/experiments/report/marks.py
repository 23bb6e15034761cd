"""The table of marks, as a workbook.

A CSV file cannot say that 007 or 1-2 is a name, nor suit both English and Spanish Excel.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from math import inf, isfinite
from statistics import fmean

import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from rich.cells import cell_len

from tickscope.arena.experiments.report.page_names import page_names
from tickscope.arena.experiments.report.records import (
    Record,
    contested_record,
    cooperative_record,
    points,
)
from tickscope.arena.experiments.report.results import Results
from tickscope.arena.experiments.rows import FAILURES, Row
from tickscope.arena.measuring.measures import Measures

Value = str | float | None
Line = dict[str, Value]  # By heading.

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDTHS = (11, 50)  # Of a column, in characters.
_EXACT_BELOW = 10**15  # Excel keeps 15 digits of a number.


def marks_workbook(results: Results, measures: Mapping[int, Measures]) -> bytes:
    """`measures` are by row."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    title = "Marks" if results.is_finished else "Unfinished marks"
    solo = {agent: _solo_figures(results, agent) for agent in results.solo.ranking.index}
    if results.experiment.has_matches:
        matches = {agent: _match_figures(results, agent) for agent in results.tournament.ranks}
        _add_sheet(workbook, title, list(_marks(results, matches)))
        if solo:
            _add_sheet(workbook, "One player", list(_marks(results, solo)))
    else:
        _add_sheet(workbook, title, list(_marks(results, solo)))
    _add_sheet(workbook, "Runs", [_run(row, measures[row.row]) for row in results.rows])
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _marks(results: Results, ranking: Mapping[str, Line]) -> Iterator[Line]:
    """Each agent's figures in the order of a ranking, and then the students who are not in it."""
    students = results.experiment.students
    pages = list(zip(students, page_names(students), strict=True))
    owners = {agent: (student.name, page) for student, page in pages for agent in student.agents}
    for agent, figures in ranking.items():
        name, page = owners.get(agent, (None, None))
        yield {"Student": name, "Agent": agent, **figures, "Page": page}
    for student, page in pages:
        for wanted in student.missing_files:
            problem = f"Their folder has no {wanted}."
            yield {"Student": student.name, "Wins": 0, "First failure": problem, "Page": page}
        for agent in student.agents:
            if agent not in ranking:
                yield {"Student": student.name, "Agent": agent, "Runs": 0, "Page": page}


def _match_figures(results: Results, agent: str) -> Line:
    tournament = results.tournament
    rated, rating = tournament.rated(agent), tournament.ratings.get(agent)
    line: Line = {"Rank": tournament.ranks[agent] if results.is_finished else "unfinished"}
    if any(game.players > 1 and not game.is_cooperative for game in results.experiment.games):
        ends = (rating.value, rating.low, rating.high) if rating else (inf, inf, inf)
        for heading, end in zip(("Rating", "Rating from", "Rating to"), ends, strict=True):
            line[heading] = round(end) if isfinite(end) else None
        line["Points %"] = 100 * fmean(map(points, rated)) if rated else None
        line |= _counts(contested_record(rated))
    if any(game.is_cooperative for game in results.experiment.games):
        line |= _counts(cooperative_record(tournament.cooperative[agent]))
    own = [row for row in tournament.rows if row.agent == agent]
    first = next((row.problem for row in own if row.has_failed), None)
    return line | {"Runs": len(own), "First failure": first}


def _counts(record: Record) -> Line:
    return {heading: len(rows) for heading, rows in record.items()}


def _solo_figures(results: Results, agent: str) -> Line:
    own, ranked = results.solo.of(agent), results.solo.ranking.loc[agent].to_dict()
    problems = own["problem"][own["status"].isin(FAILURES)]
    line: Line = {
        "Rank": int(ranked["rank"]) if results.is_finished else "unfinished",
        "Wins": int(own["win"].sum()),
        "Runs": len(own),
        "Mean score": ranked["score"],
        "Mean ticks to win": ranked["ticks_to_win"],
        "Failed": len(problems),
    }
    for game in (each for each in results.experiment.games if each.players == 1):
        for level in game.levels:
            runs = own[(own["game"] == game.name) & (own["level"] == level)]
            line[f"{game.name} {level}: wins"] = int(runs["win"].sum())
            line[f"{game.name} {level}: ticks to win"] = runs["ticks_to_win"].mean()
    return line | {"First failure": next(iter(problems), None)}


def _run(row: Row, measures: Measures) -> Line:
    figures = row.model_dump(exclude={"problem"}) | vars(measures)
    del figures["numbers"]
    return figures | {"problem": row.problem}


def _add_sheet(workbook: Workbook, title: str, lines: Sequence[Line]) -> None:
    sheet = workbook.create_sheet(title)
    headings = dict.fromkeys(heading for line in lines for heading in line)
    for column, heading in enumerate(headings, start=1):
        values = [_storable(each) for each in (heading, *(line.get(heading) for line in lines))]
        for number, value in enumerate(values, start=1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type = "s"  # Or =1+1 would be a formula.
                cell.number_format = "@"  # So that it stays text when it is edited.
            elif isinstance(value, float):
                cell.number_format = "0.00"
        sheet.cell(1, column).font = Font(bold=True)
        sheet.cell(1, column).alignment = Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[get_column_letter(column)].width = _width(values[1:])
    sheet.freeze_panes = "C2"


def _storable(value: Value) -> Value:
    if isinstance(value, str):
        return _NOT_IN_XML.sub("?", value) or None
    if value is None or pd.isna(value):
        return None
    return value if abs(value) < _EXACT_BELOW else str(value)


def _width(values: Iterable[Value]) -> int:
    lengths = (cell_len(str(each)) for each in values if isinstance(each, str | int))
    return min(max(max(lengths, default=0) + 2, _WIDTHS[0]), _WIDTHS[1])
