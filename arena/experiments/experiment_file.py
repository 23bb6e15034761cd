"""From an experiment's TOML file to its plan. docs/experiments.md describes the file."""

from collections.abc import Iterator
from importlib.metadata import version
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, model_validator

from tickscope.arena.experiments.files import (
    MAX_GAMES,
    BudgetText,
    Name,
    Patience,
    Seeds,
    Several,
    Table,
    repeated,
)
from tickscope.arena.experiments.lookup import find_agent, find_games, new_entrant
from tickscope.arena.experiments.plan import Entrant, Plan
from tickscope.arena.seeds import independent_seeds
from tickscope.arena.specs import write_spec
from tickscope.arena.toml_files import located, read_toml
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError
from tickscope.engine.catalogue import Catalogue
from tickscope.engine.errors import quote

MAX_GRID = 1000  # Combinations.

Percentage = Annotated[float, Field(ge=0, le=100)]


class AgentTable(Table):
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


class ExperimentFile(Table):
    title: Name | None = None
    about: str = ""
    agents: Annotated[list[AgentTable], Field(min_length=1)]
    games: Several[Name]
    levels: Several[int] | None = None
    seeds: Seeds = Field(default=independent_seeds(1))
    budget: BudgetText | None = None
    patience: Patience = WorkerLimits.patience


def read_experiment(path: Path, catalogue: Catalogue) -> Plan:
    with located(path):
        file = read_toml(path, ExperimentFile)
        plan = Plan(
            name=path.stem,
            title=file.title or path.stem,
            about=file.about.strip(),
            release=version("tickscope"),
            patience=file.patience,
            games=find_games(file.games, file.levels, path.parent, catalogue),
            entrants=[
                entrant
                for table in file.agents
                for entrant in _entrants(table, file.budget, path.parent)
            ],
            seeds=file.seeds,
        )
        _check(plan)
    return plan


def _entrants(table: AgentTable, usual_budget: str | None, folder: Path) -> Iterator[Entrant]:
    if prod(map(len, table.grid.values())) > MAX_GRID:
        raise InputError(f"a grid has a limit of {MAX_GRID:,} combinations.")
    info, in_spec = find_agent(table.agent, folder)
    for values in product(*table.grid.values()):
        varied = dict(zip(table.grid, values, strict=True))
        given = in_spec | table.parameters | varied
        name = write_spec(table.name, varied) if table.name else write_spec(info.id, given)
        if table.budget and not table.name:
            name += f" ({table.budget})"
        entrant = new_entrant(name, info, given, table.budget or usual_budget)
        yield entrant.model_copy(update={"published": table.published})


def _check(plan: Plan) -> None:
    if name := repeated(entrant.name for entrant in plan.entrants):
        raise InputError(f"two agents are called {quote(name)}. Give each its own name.")
    if plan.size > MAX_GAMES:
        raise InputError(f"that is {plan.size:,} games, and the limit is {MAX_GAMES:,}.")
    games = [game.name for game in plan.games]
    for entrant in plan.entrants:
        by_game = entrant.published if isinstance(entrant.published, dict) else {}
        if by_game and (missing := [game for game in games if game not in by_game]):
            raise InputError(f"{entrant.name} has no published figure for {missing[0]}.")
