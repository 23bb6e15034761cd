"""Loading a Java agent: compiling it, and saying what it is. That needs no JVM in this process."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tickscope.agents.parameters import Value
from tickscope.arena.driver import Driver
from tickscope.arena.java.compiler import Build, build
from tickscope.arena.java.sources import decode_source
from tickscope.arena.probing.source_texts import loaded_sources
from tickscope.arena.specs import USERS_GROUP, AgentInfo, AgentSpec, hash_of

DEFAULT_BUDGET = "2000calls"
"""About what GVGAI makes in 40 ms, so that an agent searches as far as its author has seen it do."""


@dataclass(frozen=True)
class CompiledAgent:
    build: Build
    info: AgentInfo

    def new_driver(self, parameters: dict[str, Value], seed: int) -> Driver:
        from tickscope.arena.java.driver import JavaAgent, JavaDriver

        return JavaDriver(JavaAgent(self.build), seed)


@cache
def load_java(
    file: Path, class_name: str, excluded: frozenset[Path] = frozenset()
) -> CompiledAgent:
    """A process keeps to the version that it has first seen."""
    compiled = compile_agent(file, class_name, excluded)
    loaded_sources.keep(compiled.build.source_files.values(), decode_source)
    return compiled


def compile_agent(
    file: Path, class_name: str, excluded: frozenset[Path] = frozenset()
) -> CompiledAgent:
    made = build(file, class_name, excluded)
    if made.gvgai_errors:
        print(
            "The project's copy of GVGAI does not compile, so the agent gets tickscope's classes. "
            + made.gvgai_errors.partition("\n")[0],
            file=sys.stderr,
        )
    info = AgentInfo(
        id=f"{file.name}:{made.class_name}",
        spec=AgentSpec(made.class_name, file=file),
        title=_title_of(made.class_name),
        group=USERS_GROUP,
        summary=f"An agent for GVGAI, in Java: {made.class_name}.",
        parameters={},
        budget=DEFAULT_BUDGET,
        pseudocode={},
        sources=tuple(sorted(made.sources)),
        source_hash=hash_of(made.sources),
    )
    return CompiledAgent(made, info)


def _title_of(class_name: str) -> str:
    """Short enough for a menu. The competition calls every class Agent, so that needs its package."""
    parts = class_name.split(".")
    return ".".join(parts[-2:]) if parts[-1] == "Agent" else parts[-1]
