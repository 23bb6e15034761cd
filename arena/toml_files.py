"""Reading a TOML file into a model, and saying in plain words what is wrong with it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, get_args

from pydantic import BaseModel, ValidationError

from tickscope.engine import InputError
from tickscope.engine.errors import quote, unknown

Model = TypeVar("Model", bound=BaseModel)

_BAD_ESCAPE = re.compile(r"Unescaped|Invalid hex value|Escaped character")
_BACKSLASH_HINT = " In a path, write / for each backslash, on Windows too."


def read_toml(path: Path, model: type[Model], max_bytes: int | None = None) -> Model:
    """Its messages leave out the file's name, which `located` adds."""
    try:
        if max_bytes and path.stat().st_size > max_bytes:
            raise InputError(f"it is over the limit of {max_bytes:,} bytes.")
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text. Save it as UTF-8.") from None
    except (RecursionError, tomllib.TOMLDecodeError) as error:
        hint = _BACKSLASH_HINT if _BAD_ESCAPE.search(str(error)) else ""
        raise InputError(f"it is not valid TOML: {error}.{hint}") from None
    return validated(content, model)


def validated(content: object, model: type[Model]) -> Model:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        raise InputError(_explain(error, model)) from None


@contextmanager
def located(place: str | Path) -> Iterator[None]:
    """Put the place before the message of any error in the input."""
    try:
        yield
    except ValidationError as error:
        raise InputError(f"{place}: {_explain(error, BaseModel)}") from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _explain(errors: ValidationError, model: type[BaseModel]) -> str:
    # A misspelt key also leaves one missing, and is the more useful of the two to hear about.
    error = min(errors.errors(), key=lambda each: each["type"] != "extra_forbidden")
    places: list[str] = []
    section = model
    for part in error["loc"]:
        if isinstance(part, int):  # ("steps", 0) reads "step 1".
            places[-1] = f"{places[-1].removesuffix('s')} {part + 1}"
        else:
            places.append(part)
            if part in section.model_fields:
                section = _model_in(section.model_fields[part].annotation) or section

    if error["type"] == "missing":
        return f"{': '.join(places)} is missing."
    if error["type"] == "extra_forbidden":
        key = places.pop()
        problem = unknown("key", key, section.model_fields)
        if key in model.model_fields:
            problem = f"{quote(key)} must come before the first [table] of the file."
    elif error["type"] == "model_type":
        problem = "it should be a table."
    else:
        problem = error["msg"].removeprefix("Value error, ").removesuffix(".") + "."
    return ": ".join([*places, problem])


def _model_in(annotation: object) -> type[BaseModel] | None:
    """The X of list[X], dict[str, X] or X | None."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
