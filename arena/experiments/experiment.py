"""An experiment with every name resolved: complete in itself, and stored beside its results."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from tickscope.agents import Limit
from tickscope.agents.parameters import Value
from tickscope.arena.failures import Failure
from tickscope.arena.file_uses import FileUse
from tickscope.arena.game_loop import Turn
from tickscope.arena.history import Controller
from tickscope.arena.host import compiled_game
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.specs import AgentSpec, write_spec
from tickscope.engine import Source
from tickscope.engine.language.level_file import as_bare_grid, has_headings
from tickscope.engine.language.parser import parse
from tickscope.engine.limits import DEFAULT_MAX_TICKS

VERSION = 2  # Version 1 had no games that were given up.


class HungImport(BaseModel):
    """Kept so that the next run of the command need not wait for the same submission again."""

    spec: str
    patience: float
    message: str
    traceback: str
    file_uses: list[FileUse]


class AgentConfig(BaseModel):
    """An agent with all its settings."""

    name: str  # What the results call it.
    agent: str  # A preset's name, or FILE.py:Class.
    title: str
    file: Path | None = None
    parameters: dict[str, Value]  # Those that are not at their defaults.
    settings: dict[str, Value]  # All of them, so that a changed default is noticed.
    budget: str
    source_hash: str
    sources: tuple[Path, ...] = Field(default=(), exclude=True)  # To send to a cluster.
    is_submission: bool = False  # Nothing that it does may stop the experiment.
    excluded: frozenset[Path] = Field(default=frozenset(), exclude=True)  # As in `AgentSpec`.
    hung_import: HungImport | None = None
    load_failure: Failure | None = Field(default=None, exclude=True)  # Of a submission.
    compile_error: str = ""  # Why it does not load, as found without running it.
    published: float | dict[str, float] | None = None  # A win percentage, overall or by game.

    @property
    def spec(self) -> AgentSpec:
        return AgentSpec(self.agent.rpartition(":")[2], self.parameters, self.file, self.excluded)

    @property
    def written(self) -> str:
        return write_spec(self.agent, self.parameters)


class Student(BaseModel):
    """Whoever handed in one folder of a class, or one file where the pattern names no folders."""

    name: str
    path: Path
    agents: dict[str, str] = Field(default_factory=dict)  # By name: the spec, from their folder.
    missing_files: list[str] = Field(default_factory=list)  # For each task that has no agent.
    line_counts: dict[str, int] = Field(default_factory=dict)  # By path from `path.parent`.


class GameText(BaseModel):
    name: str  # What the results call it.
    stem: str  # Of its file.
    rules: str
    levels: dict[int, str]
    max_ticks: int = DEFAULT_MAX_TICKS  # Version 1 had this limit, whatever the game's Timeout.

    def rules_source(self) -> Source:
        return Source(f"{self.stem}.txt", self.rules)

    def level_source(self, level: int) -> Source:
        return Source(f"{self.stem}_lvl{level}.txt", self.levels[level])

    def with_bare_grids(self) -> "GameText":
        """Version 1 played the header of a generator's level as part of its grid."""
        if not any(map(has_headings, self.levels.values())):
            return self
        mapping = parse(self.rules_source()).mapping
        levels = {number: as_bare_grid(text, mapping) for number, text in self.levels.items()}
        return self.model_copy(update={"levels": levels})


class Extras(BaseModel):
    """What is kept of a run, beside its row and its turns. Version 1 kept none of it."""

    model_config = ConfigDict(frozen=True)

    measures: bool = False
    node_counts: bool = False  # Of agents that report none.
    prints: bool = False


@dataclass(frozen=True)
class Trial:
    """One game to be played."""

    row: int
    config: AgentConfig
    game: GameText
    level: int
    seed: int
    extras: Extras

    def recording(self, turns: Iterable[Turn] = ()) -> PlayedGame:
        """No agent is run or imported: the turns' actions are the game."""
        config, game = self.config, compiled_game(self.game.rules_source(), self.game.max_ticks)
        budget = Limit.parse(config.budget)
        controller = Controller(
            config.agent, config.title, config.parameters, budget, config.source_hash
        )
        played = PlayedGame(game, self.game.level_source(self.level), self.seed, controller)
        for turn in turns:
            played.add(turn)
        return played


class ExperimentHeader(BaseModel):
    format: Literal["tickscope-experiment"] = "tickscope-experiment"
    version: int = VERSION


class Experiment(ExperimentHeader):
    model_config = ConfigDict(populate_by_name=True)

    name: str
    title: str
    about: str = ""
    release: str  # Of tickscope.
    patience: float
    configs: list[AgentConfig] = Field(validation_alias="entrants", serialization_alias="entrants")
    games: list[GameText]
    seeds: list[int]
    extras: Extras = Extras()
    students: list[Student] = Field(default_factory=list)
    public_levels: dict[str, list[int]] = Field(default_factory=dict)  # By game. Others are hidden.

    def is_public(self, game: str, level: int) -> bool:
        return level in self.public_levels.get(game, ())

    @cached_property
    def game_levels(self) -> list[tuple[GameText, int]]:
        """Every level of every game, the first levels first."""
        game_levels = [(game, level) for game in self.games for level in game.levels]
        return sorted(game_levels, key=lambda game_level: game_level[1])

    @property
    def size(self) -> int:
        return len(self.seeds) * len(self.game_levels) * len(self.configs)

    def trials(self) -> Iterator[Trial]:
        """Seed by seed, so that a run that is cut short has treated all agents and games alike."""
        combinations = product(self.seeds, self.game_levels, self.configs)
        for row, (seed, (game, level), config) in enumerate(combinations, start=1):
            yield Trial(row, config, game, level, seed, self.extras)

    def trial(self, row: int) -> Trial:
        if not 1 <= row <= self.size:
            raise IndexError(f"the experiment has rows 1 to {self.size}, not {row}")
        pairing, config = divmod(row - 1, len(self.configs))
        seed, game_level = divmod(pairing, len(self.game_levels))
        game, level = self.game_levels[game_level]
        return Trial(row, self.configs[config], game, level, self.seeds[seed], self.extras)

    def row_number(self, agent: str, game: str, level: int, seed: int) -> int:
        """The inverse of `trial`."""
        agents, game_levels, seeds = self._places
        pairing = seeds[seed] * len(game_levels) + game_levels[game, level]
        return pairing * len(agents) + agents[agent] + 1

    @cached_property
    def _places(self) -> tuple[dict[str, int], dict[tuple[str, int], int], dict[int, int]]:
        return (
            {config.name: place for place, config in enumerate(self.configs)},
            {(game.name, level): place for place, (game, level) in enumerate(self.game_levels)},
            {seed: place for place, seed in enumerate(self.seeds)},
        )

    def seed_number(self, row: int) -> int:
        """The place of a row's seed in the list, from 1."""
        return (row - 1) // (len(self.game_levels) * len(self.configs)) + 1
