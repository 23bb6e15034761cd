"""Telling agents apart whose files have one name, as a class's submissions and most Java agents do.

An agent's id is `agent.py:Mine` or `Agent.java:mine.Agent`. Among namesakes it becomes `ana/agent.py:Mine`.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tickscope.arena.specs import AgentInfo


def told_apart(infos: Sequence[AgentInfo]) -> list[AgentInfo]:
    """The same agents, with as much of their paths in their ids and titles as makes those differ."""
    in_files = [(info, info.spec.file) for info in infos if info.spec.file]

    def renamed(info: AgentInfo) -> AgentInfo:
        file = info.spec.file
        if not file:
            return info
        same_title = {path for each, path in in_files if each.title == info.title} - {file}
        same_id = {path for each, path in in_files if each.id == info.id} - {file}
        if same_id:
            info = replace(info, id=f"{_telling_folders(file, same_id)}/{info.id}")
        if any(other.name == file.name for other in same_title):
            info = replace(info, title=f"{_telling_folders(file, same_title)}: {info.title}")
        elif same_title and info.spec.is_java:
            info = replace(info, title=f"{file.name}: {info.title}")
        return info

    return [renamed(info) for info in infos]


def may_be(agent_id: str, info: AgentInfo) -> bool:
    """Whether an id that was given in other company, or in none, fits this agent."""
    return agent_id.rpartition(":")[2] == info.spec.name and may_share_file(agent_id, info)


def may_share_file(agent_id: str, info: AgentInfo) -> bool:
    """Likewise, whatever the class."""
    folders, _, file_name = agent_id.rpartition(":")[0].rpartition("/")
    file = info.spec.file
    if file is None or file_name != file.name:
        return False
    return not folders or f"/{folders}/" in file.as_posix()


def agent_argument(agent_id: str) -> str:
    """What to write after `--agent` to get a user's agent, as far as its id tells."""
    written, _, class_name = agent_id.rpartition(":")
    if written.lower().endswith(".jar"):
        return agent_id
    if written.lower().endswith(".java") and "/" not in written:
        return "/".join(["PATH", *class_name.split(".")[:-1], written])
    return f"PATH/{written}" if "/" in written else written


def file_argument(file: Path, class_name: str) -> str:
    """Likewise, given its file. Only a jar needs the class."""
    return f"{short_path(file)}:{class_name}" if file.suffix.lower() == ".jar" else short_path(file)


def short_path(path: Path) -> str:
    path, here = path.absolute(), Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _telling_folders(file: Path, others: set[Path]) -> str:
    """The folder where its path has parted from all the others, and those above it that it takes."""
    shared = max(sum(map(other.is_relative_to, file.parents)) for other in others)
    folders = file.parent.parts[1 : shared + 1]
    labels = ["/".join(folders[start:]) for start in reversed(range(len(folders)))]
    below = {other for other in others if other.is_relative_to(file.parent)}
    for label in labels:
        if not any(f"/{label}/" in other.as_posix() for other in others - below):
            return label
    return "/".join(folders)
