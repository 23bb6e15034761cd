"""The agents that the debugger offers: the built-in ones, and those in files from the command line."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tickscope.agents.presets import PRESETS
from tickscope.app.agent_edits import UsedFiles
from tickscope.arena.failures import Failure
from tickscope.arena.file_uses import FileUse
from tickscope.arena.history import Controller
from tickscope.arena.loading import AgentInfo, load_preset
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.jobs import Describe
from tickscope.arena.workers.worker import Worker
from tickscope.engine import InputError
from tickscope.engine.faults import unknown

DEFAULT_AGENT = "mcts-raa-ndp"

_POLL_SECONDS = 0.2
_SETTLE_SECONDS = 0.05


def missing_agent(controller: Controller) -> str:
    file, is_users, _ = controller.agent.partition(":")
    remedy = (
        f"If {file} still defines it, add --agent {file} to the command that starts tickscope."
        if is_users
        else "This version of tickscope lacks it."
    )
    return f"The agent {controller.agent} is missing. {remedy}"


class Roster:
    def __init__(self, specs: list[AgentSpec]) -> None:
        self.problems: dict[Path, Failure] = {}  # Files that do not load as they are now.
        self.version = 0
        self._specs = specs
        self._by_file: dict[Path, list[AgentInfo]] = {spec.file: [] for spec in specs if spec.file}
        names = [file.name for file in self._by_file]
        if len(set(names)) < len(names):
            raise InputError(
                "Two agent files have the same name. Rename one, so that recordings can tell which."
            )
        self._used = {file: UsedFiles(file) for file in self._by_file}
        self._note(self._describe_files(self._by_file))

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Roster":
        return cls([AgentSpec.parse(text) for text in texts])

    @property
    def agents(self) -> dict[str, AgentInfo]:
        own = [info for infos in self._by_file.values() for info in infos]
        return {info.id: info for info in (*own, *(load_preset(name).info for name in PRESETS))}

    @property
    def first_choice(self) -> AgentSpec:
        """The agent that a new page starts with: the first on the command line, if any."""
        for spec in self._specs:
            if spec.file is None:
                return spec
            for info in self._by_file[spec.file]:
                if spec.name in ("", info.spec.name):
                    return AgentSpec(info.id, spec.parameters)
        return AgentSpec(DEFAULT_AGENT)

    def version_of(self, controller: Controller) -> AgentInfo | None:
        """A controller's agent as it is now. A file's only agent is taken to be it, whatever its name."""
        file_name = controller.agent.partition(":")[0]
        namesakes = next(
            (infos for file, infos in self._by_file.items() if file.name == file_name), []
        )
        return self.agents.get(controller.agent) or (namesakes[0] if len(namesakes) == 1 else None)

    def find(self, agent_id: str) -> AgentInfo:
        agents = self.agents
        if agent_id not in agents:
            raise InputError(unknown("agent", agent_id, agents))
        return agents[agent_id]

    async def follow_edits(self, on_change: Callable[[set[str]], None]) -> None:
        """Load the agents again when a file that one has used is saved, and report which changed."""
        with self._hearing_workers():
            while self._by_file:
                await asyncio.sleep(_POLL_SECONDS)
                answers = await asyncio.to_thread(self._describe_edited)
                before = self.agents
                if answers and self._note(answers):
                    after = self.agents
                    on_change(
                        {name for name in before | after if before.get(name) != after.get(name)}
                    )

    @contextmanager
    def _hearing_workers(self) -> Iterator[None]:
        def hear(agent_file: Path, use: FileUse) -> None:
            if agent_file in self._used:
                self._used[agent_file].note(use)

        Worker.file_listeners.append(hear)
        try:
            yield
        finally:
            Worker.file_listeners.remove(hear)

    def _describe_edited(self) -> dict[Path, list[AgentInfo] | Failure]:
        edited = [file for file, used in self._used.items() if used.look_again()]
        for file in edited:
            time.sleep(_SETTLE_SECONDS)  # An editor may save in several steps.
            self._used[file].look_again()
        return self._describe_files(edited)

    def _describe_files(self, files: Iterable[Path]) -> dict[Path, list[AgentInfo] | Failure]:
        answers: dict[Path, list[AgentInfo] | Failure] = {}
        for file in files:
            worker, used = Worker(), self._used[file]
            answer = worker.ask(Describe(AgentSpec("", file=file)))
            for use in worker.file_uses:
                used.note(use)
            if isinstance(answer, list):
                answer = [
                    replace(info, source_hash=used.version(info.source_hash, info.sources))
                    for info in answer
                ]
            assert isinstance(answer, list | Failure)
            answers[file] = answer
        return answers

    def _note(self, answers: dict[Path, list[AgentInfo] | Failure]) -> bool:
        """A file that no longer loads keeps the agents that it had. Returns whether anything is new."""
        before = (self.agents, self.problems)
        self.problems = {file: old for file, old in self.problems.items() if file not in answers}
        for file, answer in answers.items():
            if isinstance(answer, Failure):
                self.problems[file] = replace(
                    answer, message=f"{file.name} does not load. {answer.message}"
                )
            else:
                self._by_file[file] = answer
        has_changed = before != (self.agents, self.problems)
        self.version += has_changed
        return has_changed
