"""The agents that a command may run: the built-in ones, and those in files from its command line."""

import asyncio
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from tickscope.agents.presets import PRESETS
from tickscope.app.agent_edits import UsedFiles, without_edits
from tickscope.arena.failures import AgentError, Failure
from tickscope.arena.file_uses import FileUse
from tickscope.arena.history import Branch, History
from tickscope.arena.host import DecisionRequest
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.java.project import Project, project_games
from tickscope.arena.loading import load_preset
from tickscope.arena.moves import Controller
from tickscope.arena.naming import agent_argument, file_argument, may_be, may_share_file, told_apart
from tickscope.arena.shells import command_line
from tickscope.arena.specs import AgentInfo, AgentSpec
from tickscope.arena.workers.describing import describe
from tickscope.engine import InputError
from tickscope.engine.errors import unknown

DEFAULT_AGENT = "mcts-raa-ndp"
DEFAULT_OPPONENT = "mcts"

_POLL_SECONDS = 0.2
_SETTLE_SECONDS = 0.05


def missing_agent(controller: Controller) -> str:
    if controller.file and controller.file.is_file():
        file = file_argument(controller.file, controller.agent.rpartition(":")[2])
        remedy = f"Add {command_line(['--agent', file])} to the command that starts tickscope."
    elif file := agent_argument(controller.agent):
        option = command_line(["--agent", file])
        remedy = f"If {file} still defines it, add {option} to the command that starts tickscope."
    else:
        remedy = "This version of tickscope lacks it."
    return f"The agent {controller.agent} is missing. {remedy}"


def _same_code(info: AgentInfo, controller: Controller) -> bool:
    class_name = controller.agent.rpartition(":")[2]
    is_same_class = info.spec.name == class_name or info.title == controller.title
    return is_same_class and without_edits(info.source_hash) == without_edits(
        controller.source_hash
    )


class Roster:
    def __init__(self, specs: list[AgentSpec], opponent: AgentSpec | None = None) -> None:
        self.opponent = opponent
        self._agent_specs = specs
        specs = [*specs, opponent] if opponent else specs
        self.problems: dict[Path, Failure] = {}  # Files that do not load as they are now.
        self.version = 0
        self._specs = specs
        self._own: list[AgentInfo] = []  # The user's agents, with ids that tell them apart.
        self._hashes: set[str] = set()  # Of every version of a user's agent that has been loaded.
        self._by_file: dict[Path, list[AgentInfo]] = {spec.file: [] for spec in specs if spec.file}
        self._ever_named: dict[str, Path] = {}  # The file of each id that an agent has had here.
        self._java_files = {spec.file for spec in specs if spec.file and spec.is_java}
        self._project_times: dict[Path, object] = {}  # When each Java agent was last loaded.
        if self._java_files:
            find_jdk()  # No edit would mend its absence.
        self._used = {file: UsedFiles(file) for file in self._by_file}
        self._note({file: self._load(file) for file in self._by_file})

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Roster":
        return cls([AgentSpec.parse(text) for text in texts])

    @property
    def agents(self) -> dict[str, AgentInfo]:
        presets = (load_preset(name).info for name in PRESETS)
        return {info.id: info for info in (*self._own, *presets)}

    @property
    def game_folders(self) -> list[Path]:
        """Those in the Java agents' projects."""
        return project_games(self._specs)

    @property
    def first_choice(self) -> AgentSpec:
        """The agent that a new page starts with: the first on the command line, if any."""
        return self._first_of(self._agent_specs, DEFAULT_AGENT)

    @property
    def first_opponent(self) -> AgentSpec:
        return self._first_of([self.opponent] if self.opponent else [], DEFAULT_OPPONENT)

    def _first_of(self, specs: list[AgentSpec], default: str) -> AgentSpec:
        for spec in specs:
            if spec.file is None:
                return spec
            for info in self._agents_in(spec.file):
                if spec.name in ("", info.spec.name, info.spec.name.rpartition(".")[2]):
                    return AgentSpec(info.id, spec.parameters)
        return AgentSpec(default)

    def agent_of(self, controller: Controller) -> AgentInfo | None:
        """A recorded agent as it is now. It is still found if its class, or its file, was renamed."""
        agents = self.agents
        if controller.agent in agents:
            return agents[controller.agent]
        candidates = self._candidates_for(controller.agent)
        same_code = (
            info for info in (*candidates, *agents.values()) if _same_code(info, controller)
        )
        return next(same_code, candidates[0] if len(candidates) == 1 else None)

    def _candidates_for(self, agent_id: str) -> list[AgentInfo]:
        """A file's name alone says nothing of a Java agent, since nearly all are Agent.java."""
        if file := self._ever_named.get(agent_id):
            in_file = self._agents_in(file)
            return [info for info in in_file if may_be(agent_id, info)] or in_file
        python = (info for info in self._own if not info.spec.is_java)
        namesakes = [info for info in self._own if may_be(agent_id, info)]
        return namesakes or [info for info in python if may_share_file(agent_id, info)]

    def _agents_in(self, file: Path) -> list[AgentInfo]:
        return [info for info in self._own if info.spec.file == file]

    def has_changed(self, controller: Controller) -> bool:
        """Whether a recorded agent is here, but in another version."""
        info, recorded = self.agent_of(controller), controller.source_hash
        if recorded not in self._hashes:  # Edits that another process counted mean nothing here.
            recorded = without_edits(recorded)
        return info is not None and info.source_hash != recorded

    def request(
        self, history: History, branch: Branch, tick: int, controller: Controller
    ) -> DecisionRequest:
        """As `DecisionRequest.of`, for the agent as it is now. Raises AgentError if that is missing."""
        info = self.agent_of(controller)
        if info is None:
            raise AgentError(Failure(missing_agent(controller)))
        return DecisionRequest.of(history, branch, tick, controller, info.spec)

    def add_instance(self, info: AgentInfo) -> None:
        """An agent that a script or a notebook has made, which only its own process can run."""
        self._own.append(info)
        self._hashes.add(info.source_hash)

    def note_file_use(self, agent_file: Path, use: FileUse) -> None:
        """For workers to call, so that `follow_edits` watches that file too."""
        self._used[agent_file].note(use)

    def find(self, agent_id: str) -> AgentInfo:
        agents = self.agents
        if agent_id not in agents:
            raise InputError(unknown("agent", agent_id, agents))
        return agents[agent_id]

    async def follow_edits(self, on_change: Callable[[set[str]], None]) -> None:
        """Load the agents again when a file that one has used is saved, and report which changed."""
        while self._by_file:
            await asyncio.sleep(_POLL_SECONDS)
            answers = await asyncio.to_thread(self._load_edited)
            before = self.agents
            if answers and self._note(answers):
                after = self.agents
                on_change({name for name in before | after if before.get(name) != after.get(name)})

    def _load_edited(self) -> dict[Path, list[AgentInfo] | Failure]:
        edited = [
            file
            for file, used in self._used.items()
            if used.look_again() or self._may_be_mended(file)
        ]
        for file in edited:
            time.sleep(_SETTLE_SECONDS)  # An editor may save in several steps.
            self._used[file].look_again()
        return {file: self._load(file) for file in edited}

    def _may_be_mended(self, file: Path) -> bool:
        """Any source or jar of its project may mend a Java agent, even one that does not exist yet."""
        if file not in self.problems or file not in self._java_files:
            return False
        return Project.around(file).file_times() != self._project_times[file]

    def _load(self, file: Path) -> list[AgentInfo] | Failure:
        names = [""]
        if file in self._java_files:
            self._project_times[file] = Project.around(file).file_times()
            names = [spec.name for spec in self._specs if spec.file == file]
        try:
            specs = [AgentSpec(name, file=file) for name in dict.fromkeys(names)]
            loaded = [info for spec in specs for info in describe(spec, self.note_file_use)]
            infos = {info.id: info for info in loaded}.values()
        except AgentError as error:
            has_namesake = any(other.name == file.name for other in self._by_file.keys() - {file})
            name = file if has_namesake else file.name
            return replace(error.failure, message=f"{name} does not load. {error.failure.message}")
        return [replace(info, source_hash=self._used[file].with_edits(info)) for info in infos]

    def _note(self, answers: dict[Path, list[AgentInfo] | Failure]) -> bool:
        """A file that no longer loads keeps the agents that it had. Returns whether anything is new."""
        before = (self.agents, self.problems)
        self.problems = {file: old for file, old in self.problems.items() if file not in answers}
        for file, answer in answers.items():
            if isinstance(answer, Failure):
                self.problems[file] = answer
            else:
                self._by_file[file] = answer
                self._hashes |= {info.source_hash for info in answer}
        self._own = told_apart([info for infos in self._by_file.values() for info in infos])
        self._ever_named |= {info.id: info.spec.file for info in self._own if info.spec.file}
        has_changed = before != (self.agents, self.problems)
        self.version += has_changed
        return has_changed
