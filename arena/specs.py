"""Naming an agent: `mcts`, `mcts:raa=0.5,ndp=true`, `my_agent.py` or `my_agent.py:Class:depth=3`.

One in Java is `src/mine/Agent.java` or `mine.jar:mine.Agent`.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tickscope.agents.parameters import Parameter, Value, check_against
from tickscope.agents.presets import PRESETS
from tickscope.engine import InputError
from tickscope.engine.errors import quote, unknown

USERS_GROUP = "Your agents"
JAVA_SUFFIXES = (".java", ".jar")

FILE_SPEC = re.compile(
    r"(?P<file>.+?\.(?:py|java|jar))(?::(?P<name>[\w.$]+))?(?::(?P<settings>.*=.*))?", re.IGNORECASE
)


@dataclass(frozen=True)
class AgentSpec:
    name: str  # Of a preset, or of a class in `file`. Empty for a file's only agent.
    parameters: Mapping[str, Value] = field(default_factory=dict)
    file: Path | None = None
    excluded: frozenset[Path] = frozenset()  # Other students' folders, in a Java agent's project.

    @property
    def is_java(self) -> bool:
        return self.file is not None and self.file.suffix.lower() in JAVA_SUFFIXES

    @classmethod
    def parse(cls, text: str, folder: Path = Path()) -> "AgentSpec":
        """A file's path starts from `folder`."""
        text = text.strip()
        if found := FILE_SPEC.fullmatch(text):
            file = folder / Path(found["file"]).expanduser()
            if not file.is_file():
                raise InputError(f"There is no agent file {file}.")
            return cls.of_file(file, found)
        name, _, settings = text.partition(":")
        if name not in PRESETS:
            raise InputError(
                f"{unknown('agent', name, PRESETS)} An agent of your own is given as FILE.py, "
                "FILE.java or FILE.jar:package.Class."
            )
        return cls(name, parse_settings(settings))

    @classmethod
    def of_file(cls, file: Path, found: re.Match[str]) -> "AgentSpec":
        """With the class and the parameters of a match of `FILE_SPEC`."""
        if found["settings"] and file.suffix.lower() in JAVA_SUFFIXES:
            raise InputError(
                f"A Java agent has no parameters, so leave out {quote(found['settings'])}."
            )
        return cls(found["name"] or "", parse_settings(found["settings"] or ""), file.resolve())


@dataclass(frozen=True)
class AgentInfo:
    """What an agent is and what it can do, for a process that does not have its code."""

    id: str  # A preset's name, or FILE.py:Class.
    spec: AgentSpec
    title: str
    group: str
    summary: str
    parameters: Mapping[str, Parameter]
    budget: str
    pseudocode: Mapping[str, str]
    sources: tuple[Path, ...]
    source_hash: str

    def changed(self, given: Mapping[str, object]) -> dict[str, Value]:
        """The given parameters, checked, less those that are at their defaults."""
        checked = check_against(self.parameters, given)
        return {
            name: value for name, value in checked.items() if value != self.parameters[name].default
        }


def parse_settings(text: str) -> dict[str, Value]:
    settings: dict[str, Value] = {}
    for setting in filter(str.strip, text.split(",")):
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"{quote(setting)} should be name=value, as in mcts:raa=0.5,ndp=true")
        settings[key.strip()] = value.strip()
    return settings


def write_spec(agent: str, parameters: Mapping[str, Value]) -> str:
    settings = ",".join(
        f"{key}={str(value).lower() if isinstance(value, bool) else value}"
        for key, value in parameters.items()
    )
    return f"{agent}:{settings}" if settings else agent


def hash_of(sources: Iterable[Path]) -> str:
    texts = (path.read_bytes().replace(b"\r\n", b"\n") for path in sources)
    digests = sorted(hashlib.sha256(text).digest() for text in texts)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]
