"""What the editor may send. Games are named by id or by a plain name, and never by path."""

from typing import Annotated, TypeVar

from fastapi import Request
from pydantic import Field, ValidationError

from tickscope.app.messages import MAX_MESSAGE_BYTES, Message, Name
from tickscope.app.uploads import read_body
from tickscope.engine import InputError
from tickscope.engine.limits import MAX_FILE_BYTES

MAX_FILES = 200

Body = TypeVar("Body", bound=Message)
Text = Annotated[str, Field(max_length=MAX_FILE_BYTES)]
# One of a game's files: "rules", or a level's number.
Part = Annotated[str, Field(pattern=r"^(rules|0|[1-9][0-9]{0,8})$")]
Texts = Annotated[dict[Part, Text], Field(max_length=MAX_FILES)]


class Check(Message):
    rules: Text
    level: Text
    game: Name | None = None  # The game whose pictures it borrows.


class TakePosition(Message):
    run: Name
    rules: Text  # Whose characters are to express it.


class Save(Message):
    game: Name
    texts: Texts  # Only the files that have been edited.
    loaded: Texts  # What each held when the editor read it. A new file has no entry.


class WholeGame(Message):
    name: Name
    texts: Texts


class Draft(Message):
    game: Name
    work: str | None  # None once it has been saved or discarded.
    edited: Annotated[float, Field(allow_inf_nan=False)]  # By the browser's clock.


async def read_json(request: Request, kind: type[Body]) -> Body:
    try:
        return kind.model_validate_json(await read_body(request, MAX_MESSAGE_BYTES, "The game"))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:100]
        raise InputError(f"The server cannot use this request. {place}: {first['msg']}") from None
