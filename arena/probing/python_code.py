"""Finding the user's own code, and the variables of its modules and classes, from an agent."""

import dis
import sys
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from tickscope.arena.probing.python_objects import (
    attribute_of,
    class_attribute,
    fields_of,
    instance_dict,
    is_a,
    namespaces_of,
)
from tickscope.arena.workers.installed import installed_folders

_MAX_VISITS = 5000
_MAX_TABLE = 50  # Of functions, such as strategies by their name.
_BOOKKEEPING = (
    "__",
    "_abc_",
    "_fields",
    "_field_defaults",
    "_declared_parameters",
)  # How such names begin.


def is_users_code(code: CodeType) -> bool:
    return _is_users_file(code.co_filename)


def is_users_class(cls: type) -> bool:
    name = class_attribute(cls, "__module__")
    if type(name) is not str:
        return False
    module = sys.modules.get(name)
    return module is None or is_users_module(module)


def is_users_module(module: ModuleType) -> bool:
    variables = vars(module) if type(module) is ModuleType else instance_dict(module)
    if type(file := variables.get("__file__")) is str:
        return _is_users_file(file)
    return variables.get("__spec__") is None and variables.get("__name__") != "builtins"


@lru_cache(maxsize=4096)
def _is_users_file(file: str) -> bool:
    """A notebook's cell has a name in place of a file."""
    if file.startswith("<"):
        return not file.startswith("<frozen ")
    return _installed().isdisjoint(Path(file).parents)


@cache
def _installed() -> set[Path]:
    return {each for folder in installed_folders() for each in (folder, folder.resolve())}


def codes_within(code: CodeType) -> Iterator[CodeType]:
    """Itself, and that of the functions, classes and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from codes_within(constant)


class UsersCode:
    """All that an agent's code names, and that their code names in turn.

    A notebook's other variables are left out in this way, such as a tree from an earlier trial.
    """

    def __init__(self, agent: object) -> None:
        self.functions: list[FunctionType] = []
        self.classes: list[type] = []
        self.cells: list[CellType] = []
        self.names: dict[str, None] = {}  # Of attributes and of globals.
        self._modules: dict[int, dict[str, Any]] = {}  # Their variables, by identity.
        self._global_names: defaultdict[int, dict[str, None]] = defaultdict(dict)  # Likewise.
        self._imported: set[int] = set()  # Modules whose variables it reaches as attributes.
        self._visited: dict[int, object] = {}
        self._waiting: list[Any] = [agent]
        self._home = class_attribute(type(agent), "__module__")
        while self._waiting and len(self._visited) < _MAX_VISITS:
            self._visit(self._waiting.pop())
            if not self._waiting:
                named = (variables.get(name) for variables, name in self.globals())
                self._waiting = [value for value in named if id(value) not in self._visited]

    def globals(self) -> Iterator[tuple[dict[str, Any], str]]:
        """Each name with its module's variables, which may lack it."""
        for key, variables in self._modules.items():
            for name in self.names if key in self._imported else self._global_names[key]:
                if not name.startswith("__"):
                    yield variables, name

    def statics(self) -> dict[str, object]:
        """As they are now. Those of other modules than the agent's have their module's name."""
        found = {}
        for variables, name in self.globals():
            module = variables.get("__name__", self._home)
            if name in variables and _is_data(variables[name]):
                found[name if module == self._home else f"{module}.{name}"] = variables[name]
        for cls in self.classes:
            prefix = class_attribute(cls, "__name__")
            found |= {f"{prefix}.{name}": value for name, value in class_variables(cls).items()}
        return found

    def _visit(self, value: Any) -> None:
        if id(value) in self._visited:
            return
        self._visited[id(value)] = value
        if type(value) is FunctionType:
            self._visit_function(value)
        elif is_a(value, type):
            self._visit_class(value)
        elif is_a(value, ModuleType):
            if is_users_module(value):
                self._modules[id(instance_dict(value))] = instance_dict(value)
                self._imported.add(id(instance_dict(value)))
        elif wrapped := _wrapped_by(value):
            self._waiting += wrapped
        elif is_users_class(type(value)):
            self._visit_instance(value)

    def _visit_function(self, function: FunctionType) -> None:
        self._waiting.append(vars(function).get("__wrapped__"))
        if not is_users_code(function.__code__):
            return
        self.functions.append(function)
        self._modules[id(function.__globals__)] = function.__globals__
        for code in codes_within(function.__code__):
            self.names |= dict.fromkeys(code.co_names)
            self._global_names[id(function.__globals__)] |= _global_names_in(code)
        for cell in function.__closure__ or ():
            self.cells.append(cell)
            try:
                self._waiting.append(cell.cell_contents)
            except ValueError:  # It is empty.
                continue

    def _visit_class(self, cls: type) -> None:
        if is_users_class(cls):
            self.classes.append(cls)
            self._waiting += class_attribute(cls, "__bases__")
            self._waiting += class_attribute(cls, "__dict__").values()

    def _visit_instance(self, value: object) -> None:
        """One of each class is enough, so that a tree is not walked."""
        if id(type(value)) not in self._visited:
            self._visit(type(value))
            self._waiting += fields_of(value).values()


def class_variables(cls: type) -> dict[str, object]:
    if issubclass(cls, Enum):
        return {}
    named = class_attribute(cls, "__dict__").items()
    return {
        name: value
        for name, value in named
        if not name.startswith(_BOOKKEEPING) and _is_data(value)
    }


@lru_cache(maxsize=4096)
def _global_names_in(code: CodeType) -> dict[str, None]:
    instructions = dis.get_instructions(code)
    return dict.fromkeys(each.argval for each in instructions if each.opname.endswith("_GLOBAL"))


def _wrapped_by(value: Any) -> list[object]:
    if type(value) is MethodType:
        return [value.__func__, value.__self__]
    if type(value) is staticmethod or type(value) is classmethod:
        return [value.__func__]
    if type(value) is property:
        return [value.fget]
    if type(value) is type(_installed):  # Of `functools.cache`.
        return [attribute_of(value, "__wrapped__")]
    if type(value) is partial:
        return [value.func]
    if type(value) is dict and len(value) < _MAX_TABLE:
        return [each for each in value.values() if callable(each)]
    return []


def _is_data(value: object) -> bool:
    if is_a(value, (type, ModuleType)):
        return False
    if is_users_class(type(value)):
        return True
    is_descriptor = any("__get__" in namespace for namespace in namespaces_of(type(value)))
    return not (is_descriptor or callable(value))
