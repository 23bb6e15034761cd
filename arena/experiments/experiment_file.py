"""Reading an experiment's TOML file. docs/experiments.md describes the file."""

import sys
from collections.abc import Iterator
from importlib.metadata import version
from itertools import chain, product
from math import prod
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, model_validator

from tickscope.arena.experiments.experiment import (
    AgentConfig,
    Experiment,
    Extras,
    GameText,
    Student,
)
from tickscope.arena.experiments.lookup import find_agent, find_games, new_config
from tickscope.arena.experiments.submission_loader import Loaded, SubmissionLoader
from tickscope.arena.experiments.submissions import (
    RIGHTS_NOTICE,
    Submission,
    enrol,
    find_submissions,
    is_pattern,
    students_without,
)
from tickscope.arena.experiments.toml_fields import (
    MAX_GAMES,
    BudgetText,
    MaxTicks,
    Name,
    Patience,
    Seeds,
    Several,
    TomlSection,
    repeated,
)
from tickscope.arena.failures import Failure
from tickscope.arena.java.project import project_games
from tickscope.arena.naming import told_apart
from tickscope.arena.seeds import independent_seeds
from tickscope.arena.specs import AgentInfo, AgentSpec, write_spec
from tickscope.arena.toml_files import located, read_toml
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError
from tickscope.engine.catalogue import Catalogue
from tickscope.engine.errors import quote, unknown

MAX_GRID = 1000  # Combinations.

Percentage = Annotated[float, Field(ge=0, le=100)]


class AgentSection(TomlSection):
    agent: str
    name: Name | None = None
    parameters: dict[str, Any] = Field(default_factory=dict)
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default_factory=dict)
    budget: BudgetText | None = None
    published: Percentage | dict[str, Percentage] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_spec(cls, given: object) -> object:
        if not isinstance(given, str | dict):
            raise ValueError("it should be a name in quotes, or a table")
        return {"agent": given} if isinstance(given, str) else given


class ExperimentFile(TomlSection):
    title: Name | None = None
    about: str = ""
    agents: Annotated[list[AgentSection], Field(min_length=1)]
    opponents: list[AgentSection] = Field(default_factory=list)
    games: Several[Name]
    levels: Several[int] | None = None
    public_levels: list[int] | dict[str, list[int]] = Field(default_factory=list)
    seeds: Seeds = Field(default=independent_seeds(1))
    budget: BudgetText | None = None
    max_ticks: MaxTicks | None = None
    patience: Patience = WorkerLimits.patience
    keep_prints: bool = False
    count_nodes: bool = True


def read_experiment(
    path: Path, catalogue: Catalogue, loader: SubmissionLoader | None = None
) -> Experiment:
    loader = loader or SubmissionLoader()
    with located(path):
        file = read_toml(path, ExperimentFile)
        named = _named_agents(file, path.parent)
        # Not the submissions' projects, whose games a student could have edited.
        specs = [AgentSpec.parse(written, path.parent) for written in named]
        catalogue = catalogue.with_projects(project_games(specs))
        games = find_games(file.games, file.levels, path.parent, catalogue, file.max_ticks)
        infos = told_apart([find_agent(written, path.parent)[0] for written in named])
        agents = dict(zip(named, zip(specs, infos, strict=True), strict=True))
        public_levels = _public_levels(file.public_levels, games)
        configs: list[AgentConfig] = []
        students: dict[Path, Student] = {}
        tasks = _tasks(file, path.parent)
        if tasks:
            print(RIGHTS_NOTICE, file=sys.stderr)
        found = [
            []
            if section.agent in agents
            else find_submissions(section.agent, path.parent, tasks[section.name])
            for section in file.agents
        ]
        all_loaded = iter(loader.load_all(list(chain(*found)), file.patience) if tasks else [])
        for section, submissions in zip(file.agents, found, strict=True):
            if section.agent in agents:
                configs += _configs(section, *agents[section.agent], file.budget)
            for submission, loaded in zip(submissions, all_loaded, strict=False):
                student = students.setdefault(submission.student.path, submission.student)
                for config in _submission_configs(submission, loaded, section, file):
                    configs.append(config)
                    enrol(student, config, submission)
        for patterns in tasks.values():
            for absent in students_without(patterns, path.parent):
                student = students.setdefault(absent.path, absent)
                if student is not absent:  # Known from another task.
                    student.missing_files += absent.missing_files
        opponents = [
            config
            for section in file.opponents
            for config in _configs(section, *agents[section.agent], file.budget)
        ]
        experiment = Experiment(
            name=path.stem,
            title=file.title or path.stem,
            about=file.about.strip(),
            release=version("tickscope"),
            patience=file.patience,
            games=games,
            configs=_with_opponents(configs, opponents),
            opponents=[config.name for config in opponents],
            seeds=file.seeds,
            extras=Extras(measures=True, node_counts=file.count_nodes, prints=file.keep_prints),
            students=list(students.values()),
            public_levels=public_levels,
        )
        _check(experiment)
    return experiment


def _named_agents(file: ExperimentFile, folder: Path) -> list[str]:
    """The specs that are no patterns."""
    for section in file.opponents:
        if is_pattern(section.agent, folder):
            raise InputError(f"a pattern such as {section.agent} belongs in agents.")
    specs = dict.fromkeys(section.agent for section in (*file.agents, *file.opponents))
    return [spec for spec in specs if not is_pattern(spec, folder)]


def _configs(
    section: AgentSection, spec: AgentSpec, info: AgentInfo, usual_budget: str | None
) -> Iterator[AgentConfig]:
    for varied in _grid(section):
        given = dict(spec.parameters) | section.parameters | varied
        name = write_spec(section.name, varied) if section.name else write_spec(info.id, given)
        if section.budget and not section.name:
            name += f" ({section.budget})"
        config = new_config(name, info, given, section.budget or usual_budget)
        yield config.model_copy(update={"published": section.published})


def _with_opponents(configs: list[AgentConfig], opponents: list[AgentConfig]) -> list[AgentConfig]:
    """One that is in both lists is one agent."""
    if name := repeated(config.name for config in opponents):
        raise InputError(f"two opponents are called {quote(name)}. Give each its own name.")
    others = (config for config in opponents if config not in configs)
    return [*configs, *(each.model_copy(update={"is_only_opponent": True}) for each in others)]


def _tasks(file: ExperimentFile, folder: Path) -> dict[str | None, list[str]]:
    """The patterns by their `name`. Those that share one are ways to hand in the same task."""
    tasks: dict[str | None, list[str]] = {}
    for section in file.agents:
        if is_pattern(section.agent, folder):
            tasks.setdefault(section.name, []).append(section.agent)
    return tasks


def _public_levels(
    given: list[int] | dict[str, list[int]], games: list[GameText]
) -> dict[str, list[int]]:
    names = [game.name for game in games]
    if isinstance(given, list):
        if given and len(games) > 1:  # Level 0 of one game may be public, and of another hidden.
            raise InputError(
                "with several games, give public_levels by game, as in "
                f'public_levels = {{ "{names[0]}" = {given} }}.'
            )
        return {names[0]: given}
    for name in given:
        if name not in names:
            raise InputError(f"public_levels has an {unknown('game', name, names)}")
    return given


def _submission_configs(
    submission: Submission, loaded: Loaded, section: AgentSection, file: ExperimentFile
) -> Iterator[AgentConfig]:
    budget, grid = section.budget or file.budget, _grid(section)
    common = {
        "is_submission": True,
        "excluded": submission.spec.excluded,
        "hung_import": loaded.hung_import,
    }
    student = f"{submission.name}/{section.name}" if section.name else submission.name
    for varied in grid:
        name = write_spec(student, varied)
        if isinstance(loaded.agent, Failure):
            yield submission.failed_config(name, loaded.agent, budget).model_copy(update=common)
            continue
        given = dict(submission.spec.parameters) | section.parameters | varied
        try:
            config = new_config(name, loaded.agent, given, budget)
        except InputError as error:  # It lacks a parameter that the experiment sets.
            config = submission.failed_config(name, Failure(str(error)), budget)
        yield config.model_copy(update=common | {"published": section.published})


def _grid(section: AgentSection) -> list[dict[str, Any]]:
    if prod(map(len, section.grid.values())) > MAX_GRID:
        raise InputError(f"a grid has a limit of {MAX_GRID:,} combinations.")
    combinations = product(*section.grid.values())
    return [dict(zip(section.grid, values, strict=True)) for values in combinations]


def _check(experiment: Experiment) -> None:
    if name := repeated(config.name for config in experiment.configs):
        raise InputError(f"two agents are called {quote(name)}. Give each its own name.")
    if experiment.opponents and not experiment.has_matches:
        raise InputError("it has opponents, but none of its games is for two players.")
    if experiment.size > MAX_GAMES:
        raise InputError(f"that is {experiment.size:,} games, and the limit is {MAX_GAMES:,}.")
    games = [game.name for game in experiment.games if game.players == 1]
    for config in experiment.configs:
        if config.published is not None and not games:
            raise InputError(f"{config.name} has a published figure, which needs a game for one.")
        by_game = config.published if isinstance(config.published, dict) else {}
        if by_game and (missing := [game for game in games if game not in by_game]):
            raise InputError(f"{config.name} has no published figure for {missing[0]}.")
