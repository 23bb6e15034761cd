"""What the TOML files of experiments and of tuning have in common."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from tickscope.agents import Limit
from tickscope.arena.seeds import MAX_SEED, independent_seeds
from tickscope.engine.limits import MAX_TICKS

MAX_GAMES = 1_000_000  # Played in one experiment.

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class TomlSection(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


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
MaxTicks = Annotated[int, Field(ge=1, le=MAX_TICKS)]
Patience = Annotated[float, Field(gt=0, allow_inf_nan=False)]
