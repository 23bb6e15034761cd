from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import GameFolders, Jobs, OutFolder, Scheduler


def experiment(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="The experiment.")],
    out: OutFolder = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    games: GameFolders = None,
    report_only: Annotated[
        bool, typer.Option("--report-only", help="Play nothing: report on the stored rows.")
    ] = False,
) -> None:
    """Play agents × games × levels × seeds, and report. Run it again to go on after a stop.

    Agents, students' submissions among them, run with your rights. See docs/course.md.
    """
    from tickscope.app.terminal import experiments
    from tickscope.arena.experiments.experiment_file import read_experiment
    from tickscope.arena.experiments.store import Store
    from tickscope.engine import Catalogue

    folder = experiments.results_folder(file, out)
    if report_only:
        store = Store.open(folder)
    else:
        executor = experiments.choose_executor(jobs, scheduler)
        with experiments.submission_loader(jobs, folder) as loader:
            planned = read_experiment(file, Catalogue(games or []), loader)
        store = experiments.run_experiment(planned, folder, executor)
    experiments.write_report(store)
    experiments.exit_if_crashed([store])
