"""What a user's agent remembers outside its instance: in its modules and its classes.

A process has one set of these, but several copies of its agent, each at another tick. So each copy
has its own values for their names, which are put in place before it runs.
"""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from types import FunctionType, ModuleType

from tickscope.arena.workers.installed import installed_folders

Namespace = ModuleType | type


@dataclass(frozen=True)
class ModuleState:
    modules: dict[str, ModuleType] = field(default_factory=dict)
    variables: dict[Namespace, dict[str, object]] = field(default_factory=dict)


class UsersModules:
    """The modules that are imported from now on, and are not installed ones."""

    def __init__(self) -> None:
        self._earlier = set(sys.modules)

    def capture(self) -> ModuleState:
        """The values themselves, and not copies."""
        modules = self._imported()
        variables: dict[Namespace, dict[str, object]] = {}
        namespaces: list[Namespace] = list(modules.values())
        while namespaces:
            namespace = namespaces.pop()
            if namespace not in variables:
                variables[namespace] = _variables_of(namespace)
                namespaces += _classes_among(variables[namespace], modules)
        return ModuleState(modules, variables)

    def put_modules_in_place(self, modules: dict[str, ModuleType]) -> None:
        """Any others are forgotten, so that importing them runs them again."""
        for name in self._imported().keys() - modules.keys():
            del sys.modules[name]
        sys.modules.update(modules)

    def put_in_place(self, state: ModuleState) -> None:
        self.put_modules_in_place(state.modules)
        for namespace, wanted in state.variables.items():
            present = _variables_of(namespace)
            for name in present.keys() - wanted.keys():
                delattr(namespace, name)
            for name, value in wanted.items():
                if name not in present or present[name] is not value:
                    setattr(namespace, name, value)

    def _imported(self) -> dict[str, ModuleType]:
        later = {name: sys.modules[name] for name in sys.modules.keys() - self._earlier}
        files = {name: _file_of(module) for name, module in later.items()}
        return {name: later[name] for name, file in files.items() if _is_users_source(file)}


def _file_of(module: object) -> str:
    """A package with no `__init__.py` has none. It gets the one that it might have had."""
    names = getattr(module, "__dict__", {})  # Some modules do real work in `getattr`.
    folder = next(iter(names.get("__path__") or ()), None)
    return names.get("__file__") or (f"{folder}{os.sep}__init__.py" if folder else "")


@cache
def _is_users_source(file: str) -> bool:
    return file.endswith(".py") and not file.startswith(_installed_prefixes())


@cache
def _installed_prefixes() -> tuple[str, ...]:
    return tuple(f"{folder}{os.sep}" for folder in installed_folders())


def _variables_of(namespace: Namespace) -> dict[str, object]:
    is_class = isinstance(namespace, type)
    return {
        name: value
        for name, value in vars(namespace).items()
        if _can_remember(name, value, in_class=is_class)
    }


def _can_remember(name: str, value: object, *, in_class: bool) -> bool:
    if isinstance(value, FunctionType | staticmethod | classmethod):
        return True  # In a closure, or in a default argument.
    is_pythons_own = name == "_abc_impl" or (name.startswith("__") and name.endswith("__"))
    is_descriptor = in_class and hasattr(type(value), "__get__")
    return not is_pythons_own and not is_descriptor


def _classes_among(variables: dict[str, object], modules: dict[str, ModuleType]) -> Iterator[type]:
    for value in variables.values():
        if isinstance(value, type) and value.__module__ in modules and not issubclass(value, Enum):
            yield value
