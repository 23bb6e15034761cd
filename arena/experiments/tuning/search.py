"""The search. Each generation is an ordinary experiment in a folder of its own.

The breeding is seeded and the stored rows decide the rest, so running it again after a stop takes
the same course and plays only the games that are missing.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from random import Random

from tickscope.arena.experiments.experiment import AgentConfig, Experiment, GameText
from tickscope.arena.experiments.lookup import new_config
from tickscope.arena.experiments.report.results import PAIRING, Results
from tickscope.arena.experiments.rows import FAILURES
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.tuning.genes import Settings, first_population, next_population
from tickscope.arena.experiments.tuning.tuning_file import Tuning
from tickscope.arena.seeds import independent_seeds
from tickscope.arena.specs import write_spec

RunExperiment = Callable[[Experiment, Path], Store]
"""Plays an experiment to its end in a folder."""


@dataclass(frozen=True)
class Generation:
    number: int
    ranking: list[Settings]  # The best first.
    best_wins: int
    runs_each: int
    failed: int
    store: Store


def evolve(tuning: Tuning, folder: Path, run_experiment: RunExperiment) -> Iterator[Generation]:
    file = tuning.file
    rng = Random(file.search_seed)
    population = first_population(tuning.genes, tuning.start, file.population, rng)
    for number in range(1, file.generations + 1):
        candidates = {spec_of(tuning, settings): settings for settings in population}
        configs = [_config(tuning, name, settings) for name, settings in candidates.items()]
        # New seeds each time, so that an elite cannot live on one lucky draw.
        seeds = independent_seeds(number * file.seeds)[-file.seeds :]
        experiment = _experiment(tuning, f"generation {number}", configs, tuning.games, seeds)
        store = run_experiment(experiment, folder / f"generation-{number:02}")

        generation = _rank(number, candidates, store)
        yield generation
        elites = generation.ranking[: file.elite_count]
        population = next_population(tuning.genes, elites, file.population, rng)


def held_out_experiment(tuning: Tuning, best: Settings) -> Experiment:
    """The agent before and after tuning, on the games that the search never saw."""
    configs = [_config(tuning, "Untuned", tuning.start), _config(tuning, "Tuned", best)]
    experiment = _experiment(
        tuning, "held-out games", configs, tuning.test_games, tuning.file.test_seeds
    )
    tuned_on = ", ".join(game.name for game in tuning.games)
    experiment.about = f"Tuned is {spec_of(tuning, best)}. It was tuned on other games: {tuned_on}."
    return experiment


def spec_of(tuning: Tuning, settings: Settings) -> str:
    return write_spec(tuning.agent.id, tuning.given | settings)


def _rank(number: int, candidates: dict[str, Settings], store: Store) -> Generation:
    """By wins. Ties go to the better places by score, since games score on different scales."""
    rows = [row for row in store.rows() if row.agent in candidates]
    frame = Results(store.experiment, rows).frame
    rivals = frame.groupby([*PAIRING, "opponent", "seat"], dropna=False)
    frame = frame.assign(place=rivals["score"].rank())
    totals = frame.groupby("agent", sort=False)[["win", "place"]].sum()
    totals = totals.sort_values(["win", "place"], ascending=False, kind="stable")
    return Generation(
        number,
        ranking=[candidates[name] for name in totals.index],
        best_wins=int(totals["win"].iloc[0]),
        runs_each=len(frame) // len(candidates),
        failed=int(frame["status"].isin(FAILURES).sum()),
        store=store,
    )


def _config(tuning: Tuning, name: str, settings: Settings) -> AgentConfig:
    return new_config(name, tuning.agent, tuning.given | settings, tuning.file.budget)


def _experiment(
    tuning: Tuning,
    stage: str,
    configs: list[AgentConfig],
    games: list[GameText],
    seeds: Sequence[int],
) -> Experiment:
    opponents = tuning.opponents if any(game.players > 1 for game in games) else []
    return Experiment(
        name=tuning.name,
        title=f"{tuning.name}: {stage}",
        release=version("tickscope"),
        patience=tuning.file.patience,
        configs=[*configs, *opponents],
        opponents=[config.name for config in opponents],
        games=games,
        seeds=list(seeds),
    )
