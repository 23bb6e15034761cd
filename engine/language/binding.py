"""Filling a declaration's parameters from a line's settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tickscope.engine.errors import Reporter, quote, unknown
from tickscope.engine.language.declarations import EFFECTS, REQUIRED, Declaration, Parameter
from tickscope.engine.language.older_spellings import means_no_resource
from tickscope.engine.language.outline import Setting
from tickscope.engine.language.values import NAMING, READERS, WrongTypeError
from tickscope.engine.limits import MAX_LIST_ITEMS

Declared = TypeVar("Declared")

_EFFECT_NUMBERS = {name: number for number, name in enumerate(EFFECTS)}


@dataclass
class Names:
    """The names that a game defines."""

    types: dict[str, int]
    resources: list[int] = field(default_factory=list)  # The types that serve as resources.

    def resource(self, itype: int) -> int:
        """Where in a sprite's resources the amount of a type is kept."""
        if itype not in self.resources:
            self.resources.append(itype)
        return self.resources.index(itype)


def effect_number(name: str) -> int:
    return _EFFECT_NUMBERS[name]


def bind(
    declaration: Declaration[Declared],
    settings: Mapping[str, Setting],
    *,
    line: int,
    names: Names,
    report: Reporter,
    defaults: Mapping[str, Any] | None = None,
) -> Declared | None:
    """Build what a line declares, or report why not. `defaults` override the declaration's own."""
    errors_before = len(report.errors)
    lenient = getattr(declaration.implementation, "lenient", ())
    arguments = {}
    for name, parameter in declaration.parameters.items():
        value = (defaults or {}).get(name, parameter.default)
        written = settings[name].value if name in settings else ""
        if means_no_resource(declaration.name, name, written) and written not in names.types:
            value = -1
        elif name in settings and parameter.annotation != "RuleId":
            read = _read(parameter, settings[name], names, report, lenient=name in lenient)
            value = value if read is None else read
        elif value is REQUIRED:
            report.error(line, f"{declaration.name} needs {name}=…, as in: {declaration.example}")
        arguments[name] = value
    if len(report.errors) > errors_before or REQUIRED in arguments.values():
        return None
    return declaration.implementation(**arguments)


def bind_common(
    declaration: Declaration[Declared],
    settings: Mapping[str, Setting],
    report: Reporter,
    defaults: Mapping[str, Any] | None = None,
) -> Declared:
    """Like `bind`, for the declarations of `common.py`."""
    bound = bind(declaration, settings, line=0, names=Names({}), report=report, defaults=defaults)
    assert bound is not None, "their parameters all have defaults, and name nothing"
    return bound


def warn_of_unused(
    settings: Mapping[str, Setting],
    users: Iterable[Declaration[object]],
    owner: str,
    report: Reporter,
) -> None:
    known: set[str] = set()
    for user in users:
        known |= {
            name for name, parameter in user.parameters.items() if parameter.annotation != "RuleId"
        }
        known |= set(getattr(user.implementation, "ignored", ()))
    for key, setting in settings.items():
        if key not in known:
            report.warn(
                setting.line, f"{owner} ignores the {unknown('parameter', key, sorted(known))}"
            )


def types_named(declared: object, *annotations: str) -> set[int]:
    """The types in those of an object's parameters that have one of the annotations."""
    found: set[int] = set()
    for name, parameter in getattr(declared, "__dataclass_fields__", {}).items():
        if parameter.type.removesuffix("s") in annotations:
            value = getattr(declared, name)
            found.update(value if isinstance(value, tuple) else [value])
    return found - {-1}


def _read(
    parameter: Parameter, setting: Setting, names: Names, report: Reporter, *, lenient: bool
) -> object:
    if parameter.annotation in READERS:
        _, reader = READERS[parameter.annotation]
        try:
            return reader(setting.value)
        except WrongTypeError as wanted:
            written = quote(f"{parameter.name}={setting.value}")
            report.warn(setting.line, f"{written} is ignored: {parameter.name} takes {wanted}.")
            return None

    kind = NAMING[parameter.annotation.removesuffix("s")]
    is_list = parameter.annotation.endswith("s")
    words = setting.value.rstrip(",").split(",") if is_list else [setting.value]
    if len(words) > MAX_LIST_ITEMS:
        report.error(
            setting.line, f"{parameter.name} has more than the limit of {MAX_LIST_ITEMS} items."
        )
        return None
    known = _EFFECT_NUMBERS if kind == "effect" else names.types
    numbers = []
    for word in words:
        if word in known:
            numbers.append(names.resource(known[word]) if kind == "resource" else known[word])
            continue
        complain = report.warn if lenient else report.error
        complain(setting.line, f"{parameter.name}= names the {unknown(kind, word, known)}")
        numbers.append(-1)
    return tuple(numbers) if is_list else numbers[0]
