"""Telling Java agents apart. Nearly all are in an Agent.java, and a class's submissions share a package too.

An agent's id is `Agent.java:mine.Agent`. Among namesakes it becomes `ana/Agent.java:mine.Agent`.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tickscope.arena.specs import AgentInfo


def told_apart(infos: Sequence[AgentInfo]) -> list[AgentInfo]:
    """The same agents, with as much of their paths in their ids and titles as makes those differ."""
    java = [(info, info.spec.file) for info in infos if info.spec.file and info.spec.is_java]

    def renamed(info: AgentInfo) -> AgentInfo:
        file = info.spec.file
        same_title = {path for each, path in java if each.title == info.title} - {file}
        if not (file and info.spec.is_java and same_title):
            return info
        same_id = {other for other in same_title if other.name == file.name}
        if not same_id:
            return replace(info, title=f"{info.title} ({file.name})")
        folders = _telling_folders(file, same_id)
        return replace(info, id=f"{folders}/{info.id}", title=f"{info.title} ({folders})")

    return [renamed(info) for info in infos]


def may_be(agent_id: str, info: AgentInfo) -> bool:
    """Whether an id that was given in other company, or in none, fits this agent."""
    written, _, class_name = agent_id.rpartition(":")
    folders, _, file_name = written.rpartition("/")
    file = info.spec.file
    if file is None or (file_name, class_name) != (file.name, info.spec.name):
        return False
    return not folders or f"/{folders}/" in file.as_posix()


def agent_argument(agent_id: str) -> str:
    """What to write after `--agent` to get a user's agent, as far as its id tells."""
    written, _, class_name = agent_id.rpartition(":")
    if written.lower().endswith(".jar"):
        return agent_id
    if written.lower().endswith(".java") and "/" not in written:
        return "/".join([*class_name.split(".")[:-1], written])
    return written


def _telling_folders(file: Path, others: set[Path]) -> str:
    """From the folder where its path first parts from any other, to where it has parted from all."""
    shared = [sum(map(other.is_relative_to, file.parents)) for other in others]
    last = min(max(shared), len(file.parts) - 2)
    return "/".join(file.parts[max(1, min(*shared, last)) : last + 1]) or "."
