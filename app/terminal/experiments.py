"""What `experiment` and `tune` share: playing with the progress in view, and reporting."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from tickscope.arena.experiments.experiment import Experiment
from tickscope.arena.experiments.measures_table import MEASURES_FILE, measures_table
from tickscope.arena.experiments.outputs import check_class_folder, check_folder, write_report_file
from tickscope.arena.experiments.report.page_names import page_names
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.runner import Executor, local_executor, play_missing
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.submission_loader import SubmissionLoader, hangs_in
from tickscope.arena.experiments.updating import store_for
from tickscope.engine import InputError

_RUNS_CRASHED = 3  # 1 is bad input or a failure of ours, and 2 a wrong option.
_INTERRUPTED = 130  # The shell's exit status for Ctrl-C.
_LOG_SECONDS = 10  # Between lines of progress, where there is no terminal to redraw.


def results_folder(file: Path, out: Path | None) -> Path:
    return out or Path("results", file.stem)


def choose_executor(jobs: int | None, scheduler: str | None) -> Executor:
    if scheduler is None:
        return local_executor(jobs or os.cpu_count() or 1)
    if jobs:
        print("--jobs is ignored: a cluster plays a game in each of its threads.", file=sys.stderr)
    if not find_spec("distributed"):
        raise InputError("--scheduler needs tickscope's extra for Dask: pip install distributed")
    from tickscope.arena.experiments.cluster import dask_executor

    return dask_executor(scheduler)


@contextmanager
def submission_loader(jobs: int | None, folder: Path) -> Iterator[SubmissionLoader]:
    with closing(_ProgressLine("Loading submissions")) as line:

        def show(done: int, total: int) -> None:
            line.show(done, total, f"{done:,} of {total:,}")

        yield SubmissionLoader(jobs or os.cpu_count() or 1, show, hangs_in(folder))


def run_experiment(experiment: Experiment, folder: Path, executor: Executor) -> Store:
    check_folder(folder)
    if experiment.students:
        check_class_folder(folder, page_names(experiment.students))
    with store_for(experiment, folder, lambda change: print(change, file=sys.stderr)) as store:
        try:
            with closing(play_missing(store, executor)) as rows:
                _follow(rows, experiment, store.rows())
        except KeyboardInterrupt:
            marks = ", and then writes the marks" if experiment.students else ""
            print(
                f"\nStopped with {len(store.rows()):,} of {experiment.size:,} runs stored in {folder}. "
                f"The same command goes on from there{marks}.",
                file=sys.stderr,
            )
            raise typer.Exit(_INTERRUPTED) from None
    return store


def write_report(store: Store) -> None:
    """Write the report into the experiment's folder, and print it."""
    # These bring in pandas, SciPy and matplotlib, which the games need not wait for.
    from tickscope.app.marking import save_marks
    from tickscope.app.report_page import save_page
    from tickscope.app.terminal.report import print_report
    from tickscope.arena.experiments.report.report import Report

    write_report_file(store.folder / MEASURES_FILE, measures_table(store))
    report = Report.of(store)
    report.save()
    save_page(report)
    save_marks(report)
    print_report(report)


def exit_if_crashed(stores: Iterable[Store]) -> None:
    if any(row.has_crashed for store in stores for row in store.rows()):
        raise typer.Exit(_RUNS_CRASHED)


class _RunCount:
    def __init__(self, size: int, stored: list[Row]) -> None:
        self.size = size
        self.done = self._done_before = len(stored)
        self._failed = sum(row.has_failed for row in stored)
        self._began = time.monotonic()

    def add(self, row: Row) -> None:
        self.done += 1
        self._failed += row.has_failed

    def __str__(self) -> str:
        parts = [f"{self.done:,} of {self.size:,} runs"]
        if self._failed:
            parts.append(f"{self._failed:,} failed")
        if self._done_before < self.done < self.size:
            seconds_each = (time.monotonic() - self._began) / (self.done - self._done_before)
            left = timedelta(seconds=round(seconds_each * (self.size - self.done)))
            parts.append(f"about {left} left")
        return ", ".join(parts)


class _ProgressLine:
    """A bar in a terminal, and elsewhere a line now and then."""

    def __init__(self, title: str) -> None:
        self.console = Console(
            stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True
        )
        self._title = title
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[text]}"),
            console=self.console,
            refresh_per_second=2,
            transient=True,
        )
        self._task = self._bar.add_task(title, text="")
        self._next_line = 0.0

    def show(self, done: int, total: int, text: str) -> None:
        if self.console.is_terminal:
            self._bar.update(self._task, completed=done, total=total, text=text)
            self._bar.start()
        elif time.monotonic() > self._next_line or done == total:
            self._next_line = time.monotonic() + _LOG_SECONDS
            self.console.print(f"{self._title}: {text}")

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()


def _follow(rows: Iterator[Row], experiment: Experiment, stored: list[Row]) -> None:
    tally = _RunCount(experiment.size, stored)
    failures = set()
    with closing(_ProgressLine(experiment.title)) as line:
        if line.console.is_terminal:
            line.show(tally.done, tally.size, str(tally))
        for row in rows:
            tally.add(row)
            if row.problem and (row.agent, row.status) not in failures:
                # At once, so that nobody waits a night for a broken agent.
                failures.add((row.agent, row.status))
                line.console.print(f"{row.place}: {row.problem}")
            line.show(tally.done, tally.size, str(tally))
