"""What the TOML files of experiments and of tuning have in common."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from tickscope.agents import Limit
from tickscope.arena.seeds import MAX_SEED, independent_seeds
from tickscope.engine import InputError
from tickscope.engine.faults import quote, unknown

MAX_GAMES = 1_000_000  # Played in one experiment.

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


AnyTable = TypeVar("AnyTable", bound=Table)
Item = TypeVar("Item")


def repeated(items: Iterable[Item]) -> Item | None:
    return next((item for item, times in Counter(items).items() if times > 1), None)


def _distinct(items: list[Item]) -> list[Item]:
    if (twice := repeated(items)) is not None:
        raise ValueError(f"{twice!r} is listed twice")
    return items


def _as_list(given: object) -> object:
    return given if isinstance(given, list) else [given]


def _counted_seeds(given: object) -> object:
    if isinstance(given, list):
        return given
    if type(given) is not int or not 1 <= given <= MAX_GAMES:
        raise ValueError(f"give a number of seeds from 1 to {MAX_GAMES:,}, or a list of seeds")
    return independent_seeds(given)


def _one_line(name: str) -> str:
    if not name.strip() or _CONTROL.search(name):
        raise ValueError("a name must be one line of text")
    return name


Name = Annotated[str, AfterValidator(_one_line)]
Several = Annotated[
    list[Item], Field(min_length=1), BeforeValidator(_as_list), AfterValidator(_distinct)
]
Seeds = Annotated[
    list[Annotated[int, Field(ge=-MAX_SEED, le=MAX_SEED)]],
    Field(min_length=1),
    BeforeValidator(_counted_seeds),
    AfterValidator(_distinct),
]
BudgetText = Annotated[str, BeforeValidator(lambda given: str(Limit.parse(given)))]
Patience = Annotated[float, Field(gt=0, allow_inf_nan=False)]


def read_toml(path: Path, model: type[AnyTable]) -> AnyTable:
    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    try:
        return model.model_validate(content)
    except ValidationError as error:
        # A misspelt key also makes one missing, and says more.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise InputError(f"{path}: {_explain(first, model)}") from None


def _explain(error: ErrorDetails, model: type[Table]) -> str:
    *outer, key = error["loc"]
    if error["type"] == "extra_forbidden":
        if outer and key in model.model_fields:
            return f"{quote(str(key))} must come before the first [table] of the file."
        table = _table_in(model.model_fields[str(outer[0])].annotation) if outer else model
        return unknown("key", str(key), table.model_fields)
    if error["type"] == "missing":
        return f"{_place(error['loc'])} is missing."
    problem = error["msg"].removeprefix("Value error, ").removesuffix(".")
    if error["type"] == "model_type":
        problem = "it should be a name in quotes, or a table"
    return f"{_place(error['loc'])}: {problem}."


def _table_in(annotation: Any) -> type[Table]:
    """The X of list[X] or Annotated[X, …]."""
    while inner := get_args(annotation):
        annotation = inner[0]
    table: type[Table] = annotation
    return table


def _place(location: tuple[int | str, ...]) -> str:
    return " › ".join(f"item {part + 1}" if isinstance(part, int) else part for part in location)
