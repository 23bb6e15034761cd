"""Loading an agent from its spec.

A user's agent may leave anything behind in its process, so each is loaded in a process of its own.
"""

import inspect
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Protocol

from tickscope.agents import Agent, Limit
from tickscope.agents.parameters import Value, build, parameters_of
from tickscope.agents.presets import PRESETS
from tickscope.arena.driver import Driver
from tickscope.arena.global_rngs import seed_libraries, seed_numpy_on_import
from tickscope.arena.moves import Controller
from tickscope.arena.probing.source_texts import loaded_sources
from tickscope.arena.seeds import stream_seed
from tickscope.arena.specs import USERS_GROUP, AgentInfo, AgentSpec, hash_of
from tickscope.engine import InputError
from tickscope.engine.errors import unknown


class LoadedAgent(Protocol):
    @property
    def info(self) -> AgentInfo: ...

    def new_driver(self, parameters: dict[str, Value], seed: int) -> Driver: ...


@dataclass(frozen=True)
class PythonAgent:
    agent_class: type
    info: AgentInfo

    def new_driver(self, parameters: dict[str, Value], seed: int) -> Driver:
        seed_libraries(stream_seed(seed))  # Its __init__ may draw too.
        return Driver(build(self.agent_class, {**self.info.spec.parameters, **parameters}), seed)


def new_controller(
    info: AgentInfo,
    parameters: dict[str, Value],
    budget: str | Limit | None,
    since: int = 0,
    seat: int = 0,
) -> Controller:
    limit = Limit.parse(info.budget if budget is None else budget)
    return Controller(info.id, info.title, parameters, limit, info.source_hash, since, seat=seat)


def load_all(spec: AgentSpec) -> Sequence[LoadedAgent]:
    """Each agent in a Python file, if the spec names none."""
    return load_file(spec.file) if spec.file and not (spec.name or spec.is_java) else [load(spec)]


def load(spec: AgentSpec) -> LoadedAgent:
    if spec.file is None:
        return load_preset(spec.name)
    if spec.is_java:
        from tickscope.arena.java.loading import load_java

        return load_java(spec.file, spec.name, spec.excluded)
    agents = {loaded.info.spec.name: loaded for loaded in load_file(spec.file)}
    if spec.name in agents:
        return agents[spec.name]
    if spec.name:
        raise InputError(f"{spec.file.name} has an {unknown('agent', spec.name, agents)}")
    if len(agents) > 1:
        choices = ", ".join(loaded.info.id for loaded in agents.values())
        raise InputError(f"{spec.file.name} has several agents. Choose one of: {choices}")
    return next(iter(agents.values()))


@cache
def load_preset(name: str) -> PythonAgent:
    preset = PRESETS[name]
    info = _describe(preset.agent_class, AgentSpec(name, preset.parameters), _built_in_sources())
    parameters = {
        key: replace(each, default=preset.parameters.get(key, each.default))
        for key, each in info.parameters.items()
    }
    summary = preset.summary or info.summary
    info = replace(info, title=preset.title, group=preset.group, summary=summary)
    return PythonAgent(preset.agent_class, replace(info, parameters=parameters))


@cache
def load_file(file: Path) -> list[PythonAgent]:
    """The agents that a file defines. It may import its neighbours."""
    module, sources = _import_file(file)
    loaded_sources.keep(sources)
    classes = [
        value
        for value in vars(module).values()
        if inspect.isclass(value) and value.__module__ == module.__name__ and _is_agent(value)
    ]
    if not classes:
        raise InputError(
            f"{file.name} defines no agent: a subclass of tickscope.Agent with an act method."
        )
    return [
        PythonAgent(each, _describe(each, AgentSpec(each.__name__, file=file), sources))
        for each in dict.fromkeys(classes)
    ]


def describe_instance(agent: object) -> tuple[AgentInfo, dict[str, Value]]:
    """For an agent that a script has made itself: what it is, and its parameters."""
    agent_class = type(agent)
    if not _is_agent(agent_class):
        raise InputError(f"{agent!r} is not an agent: it has no act method.")
    presets = (name for name, preset in PRESETS.items() if preset.agent_class is agent_class)
    if name := next(presets, None):
        info = load_preset(name).info
    else:
        module = sys.modules.get(agent_class.__module__)
        file = Path(getattr(module, "__file__", None) or "notebook")
        spec = AgentSpec(agent_class.__name__, file=file)
        info = _describe(agent_class, spec, [file] if file.is_file() else [])
    changed: dict[str, Value] = {}
    for key, parameter in info.parameters.items():
        value = getattr(agent, key, parameter.default)
        if isinstance(value, Value) and value != parameter.default:
            changed[key] = value
    return info, changed


def _is_agent(candidate: type) -> bool:
    """A subclass of Agent with no `act` is one too, unless it is a base class: it will say what it lacks."""
    if getattr(candidate, "act", None) is Agent.act:
        return candidate is not Agent and not candidate.__subclasses__()
    return callable(getattr(candidate, "act", None)) and not inspect.isabstract(candidate)


def _import_file(file: Path) -> tuple[ModuleType, list[Path]]:
    """The module, and its sources: itself and the neighbours that importing it brings in."""
    packages = list(takewhile(lambda folder: (folder / "__init__.py").is_file(), file.parents))
    root = file.parents[len(packages)]
    sys.path[:] = dict.fromkeys([str(file.parent), str(root), *sys.path])
    name = ".".join(file.relative_to(root).with_suffix("").parts)
    module = ModuleType(f"{name}_" if name in sys.modules else name)
    module.__package__ = name.rpartition(".")[0]
    module.__file__ = str(file)
    before = set(sys.modules)
    sys.modules[module.__name__] = module
    # Cached bytecode would hide a second save within the same second.
    sys.dont_write_bytecode = True
    seed_numpy_on_import()
    seed_libraries(0)
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module, [
        Path(str(sys.modules[name].__file__))
        for name in set(sys.modules) - before
        if _is_neighbour(name, file.parent) or _is_neighbour(name, root)
    ]


def _is_neighbour(name: str, folder: Path) -> bool:
    """Whether a module was found through the agent's folder, and not in an environment inside it."""
    path = getattr(sys.modules[name], "__file__", None)
    top = name.partition(".")[0]
    return path is not None and (
        Path(path).parent == folder or Path(path).is_relative_to(folder / top)
    )


@cache
def _built_in_sources() -> list[Path]:
    """All of them, since the built-in agents share their parts."""
    folder = Path(inspect.getfile(Agent)).parent
    return [path for path in folder.rglob("*") if path.suffix in (".py", ".pyx", ".pxd")]


@cache
def _built_in_hash() -> str:
    return hash_of(_built_in_sources())


def _describe(agent_class: type, spec: AgentSpec, sources: list[Path]) -> AgentInfo:
    return AgentInfo(
        id=f"{spec.file.name}:{spec.name}" if spec.file else spec.name,
        spec=spec,
        title=agent_class.__name__,
        group=USERS_GROUP,
        summary=" ".join(inspect.cleandoc(agent_class.__doc__ or "").split("\n\n")[0].split()),
        parameters=parameters_of(agent_class),
        budget=str(Limit.parse(getattr(agent_class, "default_budget", Agent.default_budget))),
        pseudocode={
            str(phase): str(line) for phase, line in getattr(agent_class, "pseudocode", {}).items()
        },
        sources=tuple(sorted(sources)),
        source_hash=hash_of(sources) if spec.file else _built_in_hash(),
    )
