from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import GameFolders, Jobs, OutFolder, Scheduler


def tune(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="What to tune, and on what.")],
    out: OutFolder = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    games: GameFolders = None,
) -> None:
    """Evolve an agent's parameters on some games, and test the best on others."""
    from tickscope.app.terminal import experiments
    from tickscope.arena.experiments.outputs import check_tuning_folder
    from tickscope.arena.experiments.tuning.search import evolve, held_out_experiment, spec_of
    from tickscope.arena.experiments.tuning.tuning_file import read_tuning
    from tickscope.engine import Catalogue

    folder = experiments.results_folder(file, out)
    executor = experiments.choose_executor(jobs, scheduler)
    tuning = read_tuning(file, Catalogue(games or []))
    check_tuning_folder(folder)

    print(f"Tuning {', '.join(tuning.genes)} of {tuning.agent.id}.", flush=True)
    best, stores = tuning.start, []
    for generation in evolve(
        tuning, folder, partial(experiments.run_experiment, executor=executor)
    ):
        best = generation.ranking[0]
        stores.append(generation.store)
        failed = f" Failed runs: {generation.failed}." if generation.failed else ""
        print(
            f"Generation {generation.number}: the best won {generation.best_wins} of "
            f"{generation.runs_each}, with {spec_of(tuning, best)}{failed}",
            flush=True,
        )
    held_out = experiments.run_experiment(
        held_out_experiment(tuning, best), folder / "held-out", executor
    )
    experiments.write_report(held_out)
    print(f"\nThe tuned agent: {spec_of(tuning, best)}")
    experiments.exit_if_crashed([*stores, held_out])
