"""From a tuning's TOML file to what the search needs. docs/experiments.md describes the file."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tickscope.agents.parameters import Parameter, check_against
from tickscope.arena.experiments.experiment import AgentConfig, GameText
from tickscope.arena.experiments.lookup import find_agent, find_games, new_config
from tickscope.arena.experiments.toml_fields import (
    BudgetText,
    MaxTicks,
    Name,
    Patience,
    Seeds,
    Several,
    TomlSection,
)
from tickscope.arena.experiments.tuning.genes import Choice, Genes, Settings, Span
from tickscope.arena.seeds import independent_seeds
from tickscope.arena.specs import AgentInfo
from tickscope.arena.toml_files import located, read_toml
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError
from tickscope.engine.catalogue import Catalogue
from tickscope.engine.errors import unknown

Count = Annotated[int, Field(ge=1, le=1000)]


class TuningFile(TomlSection):
    agent: str
    opponents: Several[Name] | None = None
    games: Several[Name]
    test_games: Several[Name]
    levels: Several[int] | None = None
    seeds: Count = 1  # For each level in each generation.
    test_seeds: Seeds = Field(default=independent_seeds(5))
    budget: BudgetText | None = None
    max_ticks: MaxTicks | None = None
    patience: Patience = WorkerLimits.patience
    population: Count = 14
    elites: Count | None = None
    generations: Count = 10
    search_seed: int = 1
    tune: dict[str, Any] = Field(default_factory=dict)

    @property
    def elite_count(self) -> int:
        """By default the paper's 4 in 14."""
        return self.elites or max(1, round(self.population * 4 / 14))


@dataclass(frozen=True)
class Tuning:
    name: str
    file: TuningFile
    agent: AgentInfo
    given: Settings  # What the agent's spec sets.
    genes: Genes
    games: list[GameText]
    test_games: list[GameText]
    opponents: list[AgentConfig]

    @property
    def start(self) -> Settings:
        declared = self.agent.parameters
        return {name: self.given.get(name, declared[name].default) for name in self.genes}


def read_tuning(path: Path, catalogue: Catalogue) -> Tuning:
    with located(path):
        file = read_toml(path, TuningFile)
        if file.elite_count >= file.population:
            raise InputError("the population must be larger than the number of elites.")
        agent, in_spec = find_agent(file.agent, path.parent)
        if agent.spec.is_java:
            raise InputError(
                f"{agent.title} is a Java agent, which has no parameters that tickscope can set. "
                "To compare versions of it, list their files in an experiment."
            )
        given = check_against(agent.parameters, in_spec)
        games = find_games(file.games, file.levels, path.parent, catalogue, file.max_ticks)
        test_games = find_games(
            file.test_games, file.levels, path.parent, catalogue, file.max_ticks
        )
        _check_apart(games, test_games)
        opponents = _opponents(file, [*games, *test_games], path.parent)
        genes = _chosen_genes(agent, file.tune) if file.tune else _declared_genes(agent, given)
    return Tuning(path.stem, file, agent, given, genes, games, test_games, opponents)


def _opponents(file: TuningFile, games: list[GameText], folder: Path) -> list[AgentConfig]:
    for_two = [game.name for game in games if game.players > 1]
    if for_two and not file.opponents:
        raise InputError(
            f"{for_two[0]} is a game for two, so the candidates need someone to play against. "
            'Give a list such as opponents = ["mcts"].'
        )
    if file.opponents and not for_two:
        raise InputError("it has opponents, but none of its games is for two players.")
    configs = (
        new_config(f"{written} (opponent)", *find_agent(written, folder), file.budget)
        for written in file.opponents or ()
    )
    return [config.model_copy(update={"is_only_opponent": True}) for config in configs]


def _check_apart(games: list[GameText], test_games: list[GameText]) -> None:
    tuned_on = {game.rules for game in games}
    for game in test_games:
        if game.rules in tuned_on:
            raise InputError(
                f"{game.name} is in both games and test_games. "
                "A fair test needs games that the tuning has not seen."
            )


def _declared_genes(agent: AgentInfo, given: Settings) -> Genes:
    genes = {
        name: gene
        for name, parameter in agent.parameters.items()
        if name not in given and (gene := _declared_gene(parameter))
    }
    if not genes:
        raise InputError(
            f"{agent.id} has no parameter with a range that is left to tune. Declare one, as in "
            "depth: int = parameter(10, 1, 50), or give its range under [tune]."
        )
    return genes


def _declared_gene(parameter: Parameter) -> Choice | Span | None:
    if parameter.kind == "bool":
        return Choice([False, True])
    if parameter.choices:
        return Choice(parameter.choices)
    low, high = parameter.low, parameter.high
    if low is None or high is None or not isfinite(high - low):
        return None
    return Span(low, high, parameter.kind == "int")


def _chosen_genes(agent: AgentInfo, chosen: Mapping[str, object]) -> Genes:
    for name in chosen:
        if name not in agent.parameters:
            raise InputError(unknown("parameter", name, agent.parameters))
    return {name: _chosen_gene(agent.parameters[name], each) for name, each in chosen.items()}


def _chosen_gene(parameter: Parameter, written: object) -> Choice | Span:
    match written:
        case [_, *_] if isinstance(written, list):
            return Choice([parameter.check(value) for value in written])
        case {"low": low, "high": high, **rest} if not rest and parameter.kind in ("int", "float"):
            span = Span(
                float(parameter.check(low)), float(parameter.check(high)), parameter.kind == "int"
            )
            if span.low <= span.high and isfinite(span.high - span.low):
                return span
    raise InputError(
        f"{parameter.name} under [tune] should be a list of values, "
        "or for a number a range such as { low = 1, high = 20 }."
    )
