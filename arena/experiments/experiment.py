"""An experiment with every name resolved: complete in itself, and stored beside its results."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from tickscope.agents import Limit
from tickscope.agents.parameters import Value
from tickscope.arena.experiments.lineups import Lineup, Lineups
from tickscope.arena.failures import Failure
from tickscope.arena.file_uses import FileUse
from tickscope.arena.game_loop import Turn
from tickscope.arena.host import compiled_game
from tickscope.arena.moves import Controller
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.specs import FILE_SPEC, AgentSpec, write_spec
from tickscope.engine import Source
from tickscope.engine.language.level_file import as_bare_grid, has_headings
from tickscope.engine.language.parser import parse
from tickscope.engine.limits import DEFAULT_MAX_TICKS

VERSION = 2  # Version 1 had no games for two, and none that were given up.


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
    is_only_opponent: bool = False  # It is not among the experiment's `agents`.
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

    def controller(self, seat: int) -> Controller:
        budget = Limit.parse(self.budget)
        return Controller(
            self.agent, self.title, self.parameters, budget, self.source_hash, seat=seat
        )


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
    players: int = 1
    both_can_win: bool = False
    is_cooperative: bool = False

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
    """One game to be played, seen from one seat. Each seat has a row, and they are consecutive."""

    row: int
    lineup: tuple[AgentConfig, ...]  # By seat.
    game: GameText
    level: int
    seed: int
    extras: Extras
    seat: int = 0

    @property
    def config(self) -> AgentConfig:
        return self.lineup[self.seat]

    @property
    def names(self) -> Lineup:
        return tuple(config.name for config in self.lineup)

    @property
    def seats(self) -> list["Trial"]:
        """The same game from each seat."""
        first = self.row - self.seat
        return [replace(self, row=first + seat, seat=seat) for seat in range(len(self.lineup))]

    def recording(self, *turns: Iterable[Turn]) -> PlayedGame:
        """From each seat's turns. No agent is run or imported: their actions are the game."""
        game = compiled_game(self.game.rules_source(), self.game.max_ticks)
        controllers = (config.controller(seat) for seat, config in enumerate(self.lineup))
        played = PlayedGame(game, self.game.level_source(self.level), self.seed, *controllers)
        played.seat = self.seat
        for seat, own in enumerate(turns):
            for turn in own:
                played.add(turn, seat)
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
    opponents: list[str] = Field(default_factory=list)  # The names of some of the configs.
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
    def has_matches(self) -> bool:
        return any(game.players > 1 for game in self.games)

    @cached_property
    def configs_by_name(self) -> dict[str, AgentConfig]:
        return {config.name: config for config in self.configs}

    def file_of(self, config: AgentConfig) -> Path | None:
        """Also of a submission that does not load, whose config has none."""
        student = self._students_by_agent.get(config.name)
        found = FILE_SPEC.fullmatch(student.agents[config.name]) if student else None
        if config.file or not (student and found):
            return config.file
        return student.path if student.path.name == found["file"] else student.path / found["file"]

    def identify(self, controller: Controller, config: AgentConfig) -> None:
        """Give it its file, and a submission its student's name and folder: a class's ids are alike."""
        file = controller.file = self.file_of(config)
        if student := self._students_by_agent.get(config.name):
            controller.title = config.name
            if file and student.path in file.parents:
                own = file.relative_to(student.path.parent).as_posix()
                controller.agent = f"{own}:{config.spec.name}"

    @cached_property
    def _students_by_agent(self) -> dict[str, Student]:
        return {agent: student for student in self.students for agent in student.agents}

    @cached_property
    def lineups(self) -> dict[int, Lineups]:
        """By the number of players."""
        agents = [config.name for config in self.configs if not config.is_only_opponent]
        return {game.players: Lineups(game.players, agents, self.opponents) for game in self.games}

    @property
    def size(self) -> int:
        """In rows."""
        return len(self.seeds) * self._rows_a_seed

    @cached_property
    def rows_by_agent(self) -> Counter[str]:
        """How many each has when all is played."""
        rows: Counter[str] = Counter()
        for game in self.games:
            for lineup in self.lineups[game.players].listed:
                for name in lineup:
                    rows[name] += len(game.levels) * len(self.seeds)
        return rows

    def trials(self) -> Iterator[Trial]:
        """One for each game, from its first seat.

        Seed by seed, so that a run that is cut short has treated all agents and games alike.
        """
        row = 1
        while row <= self.size:
            trial = self.trial(row)
            yield trial
            row += trial.game.players

    def trial(self, row: int) -> Trial:
        if not 1 <= row <= self.size:
            raise IndexError(f"the experiment has rows 1 to {self.size}, not {row}")
        seed, offset = divmod(row - 1, self._rows_a_seed)
        game_level = bisect_right(self._level_starts, offset) - 1
        game, level = self.game_levels[game_level]
        place, seat = divmod(offset - self._level_starts[game_level], game.players)
        names = self.lineups[game.players].listed[place]
        lineup = tuple(self.configs_by_name[name] for name in names)
        return Trial(row, lineup, game, level, self.seeds[seed], self.extras, seat)

    def row_number(self, trial: Trial) -> int | None:
        """The row that another experiment's trial has here, given its game, level and seed."""
        game_levels, seeds = self._places
        players = trial.game.players
        place = self.lineups[players].places.get(trial.names)
        if place is None:
            return None
        start = self._level_starts[game_levels[trial.game.name, trial.level]]
        return seeds[trial.seed] * self._rows_a_seed + start + place * players + trial.seat + 1

    def seed_number(self, row: int) -> int:
        """The place of a row's seed in the list, from 1."""
        return (row - 1) // self._rows_a_seed + 1

    @cached_property
    def _level_starts(self) -> list[int]:
        """How many of a seed's rows come before each of `game_levels`, and then how many in all."""
        rows = {players: players * len(lineups) for players, lineups in self.lineups.items()}
        return list(accumulate((rows[game.players] for game, _ in self.game_levels), initial=0))

    @property
    def _rows_a_seed(self) -> int:
        return self._level_starts[-1]

    @cached_property
    def _places(self) -> tuple[dict[tuple[str, int], int], dict[int, int]]:
        return (
            {(game.name, level): place for place, (game, level) in enumerate(self.game_levels)},
            {seed: place for place, seed in enumerate(self.seeds)},
        )
