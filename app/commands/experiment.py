from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import GameFolders

OutFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where the results go. By default results/<file's name>."),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=1024, help="Games at a time. By default one a core."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]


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
    """Play agents × games × levels × seeds, and report. Run it again to go on after a stop."""
    from tickscope.app.terminal.experiments import (
        choose_venue,
        conduct,
        exit_if_crashed,
        publish,
        results_folder,
    )
    from tickscope.arena.experiments.experiment_file import read_experiment
    from tickscope.arena.experiments.store import Store
    from tickscope.engine import Catalogue

    folder = results_folder(file, out)
    if report_only:
        store = Store.open(folder)
    else:
        venue = choose_venue(jobs, scheduler)
        store = conduct(read_experiment(file, Catalogue(games or [])), folder, venue)
    publish(store)
    exit_if_crashed([store])
