"""Everything that is said about an experiment, worked out once."""

from dataclasses import dataclass

from tickscope.arena.experiments.losses import losses_of
from tickscope.arena.experiments.outputs import check_folder, write_report_file
from tickscope.arena.experiments.report.latex import latex_of
from tickscope.arena.experiments.report.plots import BoxPlots, box_plots
from tickscope.arena.experiments.report.results import Results
from tickscope.arena.experiments.report.table import ReportTable, RunGroup
from tickscope.arena.experiments.report.tables import tables_of
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.engine import InputError
from tickscope.engine.errors import quote
from tickscope.engine.writing import writing

_TRACEBACKS_SHOWN = 3  # For each agent.


@dataclass(frozen=True)
class Report:
    store: Store
    results: Results
    tables: list[ReportTable]
    plots: BoxPlots | None
    tracebacks: list[tuple[Row, str]]

    @classmethod
    def of(cls, store: Store) -> "Report":
        rows = store.rows()
        results = Results(store.experiment, rows, losses_of(store, rows))
        if not results.rows:
            return cls(store, results, [], None, [])
        tracebacks = _tracebacks(store, results)
        return cls(store, results, tables_of(results), box_plots(results.solo), tracebacks)

    def group(self, key: str) -> RunGroup:
        groups = (cell.group for table in self.tables for row in table.rows for cell in row)
        for group in groups:
            if group and group.key == key:
                return group
        raise InputError(f"{self.store.experiment.title} has no group of runs {quote(key)}.")

    def markdown(self) -> str:
        return "\n\n".join(table.markdown() for table in self.tables) + "\n"

    def latex(self) -> str:
        return latex_of(self.tables)

    def save(self) -> None:
        """Write the tables and plots into the experiment's folder."""
        folder = self.store.folder
        check_folder(folder)
        write_report_file(folder / "tables.md", self.markdown().encode())
        write_report_file(folder / "tables.tex", self.latex().encode())
        if self.plots:
            write_report_file(folder / "boxplots.svg", self.plots.svg.encode())
            write_report_file(folder / "boxplots.pdf", self.plots.pdf)
        else:  # Any that are there show rows that have since been set aside.
            with writing(folder):
                for name in ("boxplots.svg", "boxplots.pdf"):
                    (folder / name).unlink(missing_ok=True)


def _tracebacks(store: Store, results: Results) -> list[tuple[Row, str]]:
    """One for each of an agent's first few kinds of trouble."""
    failed = results.frame[results.frame["status"].isin(["crashed", "hung"])]
    firsts = failed.drop_duplicates(["agent", "problem"]).groupby("agent").head(_TRACEBACKS_SHOWN)
    found = []
    for row in (results.rows[index] for index in firsts.index):
        try:
            traceback = store.game_file(row.row).traceback
        except InputError:  # The rows may have been passed on without runs/.
            continue
        if traceback:
            found.append((row, traceback))
    return found
