from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.experiment import Jobs, OutFolder, Scheduler
from tickscope.app.commands.options import GameFolders


def tune(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="What to tune, and on what.")],
    out: OutFolder = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    games: GameFolders = None,
) -> None:
    """Evolve an agent's parameters on some games, and test the best on others."""
    from tickscope.app.terminal.experiments import (
        choose_venue,
        conduct,
        exit_if_crashed,
        publish,
        results_folder,
    )
    from tickscope.arena.experiments.outputs import check_tuning_folder
    from tickscope.arena.experiments.tuning.search import evolve, held_out_plan, spec_of
    from tickscope.arena.experiments.tuning.tuning_file import read_tuning
    from tickscope.engine import Catalogue

    folder = results_folder(file, out)
    venue = choose_venue(jobs, scheduler)
    tuning = read_tuning(file, Catalogue(games or []))
    check_tuning_folder(folder)

    print(f"Tuning {', '.join(tuning.genes)} of {tuning.agent.id}.", flush=True)
    best, stores = tuning.start, []
    for generation in evolve(tuning, folder, partial(conduct, venue=venue)):
        best = generation.ranking[0]
        stores.append(generation.store)
        failed = f" Failed runs: {generation.failed}." if generation.failed else ""
        print(
            f"Generation {generation.number}: the best won {generation.best_wins} of "
            f"{generation.runs_each}, with {spec_of(tuning, best)}{failed}",
            flush=True,
        )
    held_out = conduct(held_out_plan(tuning, best), folder / "held-out", venue)
    publish(held_out)
    print(f"\nThe tuned agent: {spec_of(tuning, best)}")
    exit_if_crashed([*stores, held_out])
