"""An agent's parameters: typed fields with defaults and ranges, for forms, specs and tuning."""

import inspect
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

# Pydantic's validators, without its models, which take far longer to import.
from pydantic_core import CoreSchema, SchemaValidator, ValidationError, core_schema

from tickscope.engine import InputError
from tickscope.engine.errors import quote, unknown

Value = bool | int | float | str
AnyValue = TypeVar("AnyValue", bool, int, float, str)

_WANTED = {"bool": "true or false", "int": "a whole number", "float": "a number", "str": "text"}


@dataclass(frozen=True)
class Parameter:
    default: Value
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    about: str = ""
    name: str = ""
    kind: str = ""  # "bool", "int", "float" or "str".

    def check(self, given: object) -> Value:
        """The value that `given`, which may be text, stands for."""
        try:
            value: Value = SchemaValidator(self._schema()).validate_python(str(given).strip())
        except ValidationError:
            message = f"{self.name} must be {self._wanted()}, not {quote(str(given))}."
            raise InputError(message) from None
        return value

    def _schema(self) -> CoreSchema:
        if self.kind == "bool":
            return core_schema.bool_schema()
        if self.kind == "str":
            choices = list(self.choices)
            return core_schema.literal_schema(choices) if choices else core_schema.str_schema()
        low = -math.inf if self.low is None else self.low  # Any bound refuses NaN.
        number = core_schema.float_schema(ge=low, le=self.high)
        whole_number = core_schema.chain_schema([number, core_schema.int_schema()])  # Allows 1e3.
        return whole_number if self.kind == "int" else number

    def _wanted(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        low = "" if self.low is None else f" from {self.low:g}"
        high = "" if self.high is None else f" up to {self.high:g}"
        return _WANTED[self.kind] + low + high


def parameter(
    default: AnyValue,
    low: float | None = None,
    high: float | None = None,
    *,
    choices: tuple[str, ...] = (),
    about: str = "",
) -> AnyValue:
    """Declare a parameter with its range: `depth: int = parameter(10, 1, 100, about="…")`."""
    return cast(AnyValue, Parameter(default, low, high, choices, about))


def collect_parameters(agent_class: type) -> None:
    """Note a new class's own parameters, and leave their defaults as its attributes."""
    own = _own_parameters(agent_class)
    for name, declared in own.items():
        setattr(agent_class, name, declared.default)
    setattr(agent_class, "_declared_parameters", own)  # noqa: B010


def parameters_of(agent_class: type) -> dict[str, Parameter]:
    """Those that a class declares or inherits, and the simple arguments of its own `__init__`."""
    found: dict[str, Parameter] = {}
    for base in reversed(agent_class.__mro__):
        found |= vars(base).get("_declared_parameters") or _own_parameters(base)
    found = {
        name: replace(each, default=getattr(agent_class, name)) for name, each in found.items()
    }
    for name, argument in inspect.signature(agent_class).parameters.items():
        kind = _kind_of(argument.annotation, argument.default)
        if kind and name not in found:
            found[name] = Parameter(argument.default, name=name, kind=kind)
    return found


def check_parameters(agent_class: type, given: Mapping[str, object]) -> dict[str, Value]:
    return check_against(parameters_of(agent_class), given)


def check_against(
    declared: Mapping[str, Parameter], given: Mapping[str, object]
) -> dict[str, Value]:
    for name in given:
        if name not in declared:
            raise InputError(
                unknown("parameter", name, declared)
                if declared
                else f"this agent has no parameters. To have one, give it a type: {name}: int = 1"
            )
    return {name: declared[name].check(value) for name, value in given.items()}


def build(agent_class: type, given: Mapping[str, object]) -> Any:
    """Make an agent, also of a class whose own `__init__` does not take its parameters."""
    values = check_parameters(agent_class, given)
    arguments = inspect.signature(agent_class).parameters
    variadic = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    needed = [
        name
        for name, each in arguments.items()
        if each.default is each.empty and each.kind not in variadic
    ]
    if needed:
        raise InputError(
            f"{agent_class.__name__}'s __init__ needs a default for {', '.join(needed)}. "
            "To set up from the first state, write prepare(self, state, budget)."
        )
    agent: Any = object.__new__(agent_class)
    for name, value in values.items():
        if hasattr(agent_class, name):
            setattr(agent, name, value)
    agent.__init__(**{name: value for name, value in values.items() if name in arguments})
    return agent


def _own_parameters(agent_class: type) -> dict[str, Parameter]:
    annotations = inspect.get_annotations(agent_class)
    own = {}
    for name, value in vars(agent_class).items():
        declared = value if isinstance(value, Parameter) else Parameter(value)
        is_field = isinstance(value, Parameter) or name in annotations
        if is_field and not name.startswith("_") and "ClassVar" not in str(annotations.get(name)):
            kind = _kind_of(annotations.get(name), declared.default)
            if kind:
                own[name] = replace(declared, name=name, kind=kind)
    return own


def _kind_of(annotation: object, default: object) -> str:
    if type(default) not in (bool, int, float, str):
        return ""
    return "float" if annotation in (float, "float") else type(default).__name__
