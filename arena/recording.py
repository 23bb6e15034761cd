"""Recordings, and their files. Opening one runs no code that it names."""

import re
from os import PathLike
from pathlib import Path

from pydantic import ValidationError

from tickscope.arena import recording_format as stored
from tickscope.arena.files import refuse_to_replace, write_whole
from tickscope.arena.history import History
from tickscope.arena.recording_conversion import DamagedError, restore_history, store_history
from tickscope.display import to_html
from tickscope.engine import InputError

_START = re.compile(rf'\s*{{\s*"format"\s*:\s*"{stored.FORMAT}"')
_LIMIT = f"the limit of {stored.MAX_BYTES // 10**6:,} MB for a recording"


class Recording(History):
    """A game's history, which can be saved to a file and shown in a notebook."""

    def save(self, path: str | PathLike[str]) -> None:
        refuse_to_replace(Path(path), "a recording", is_recording)
        write_whole(Path(path), dump_recording(self).encode())

    def _repr_html_(self) -> str:
        """The exported page, for notebooks."""
        return to_html("recording", self)

    def __repr__(self) -> str:
        ending = "gave up" if self.gave_up else self.outcome or "unfinished"
        return f"<Recording of {self.game.name}: {ending} after {self.ticks} ticks>"


def load_recording(path: str | PathLike[str]) -> Recording:
    return parse_recording(read_upload(Path(path)), str(path))


def is_recording(start: bytes) -> bool:
    return _START.match(start.decode("utf-8-sig", errors="replace")) is not None


def read_upload(path: Path) -> bytes:
    try:
        if path.stat().st_size > stored.MAX_BYTES:
            raise InputError(f"{path} is larger than {_LIMIT}.")
        with path.open("rb") as file:
            return file.read(stored.MAX_BYTES)  # A pipe has no size.
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def dump_recording(recording: Recording) -> str:
    text = store_history(recording).model_dump_json(exclude_defaults=True)
    if len(text.encode()) > stored.MAX_BYTES:
        raise InputError(
            f"This run is larger than {_LIMIT}, so its file could not be opened again. "
            "Save a branch of it as an action file instead."
        )
    return text


def parse_recording(content: bytes, name: str) -> Recording:
    text = content.decode("utf-8-sig", errors="replace")
    _check_header(text, name)
    try:
        saved = stored.StoredRecording.model_validate_json(text)
        for review in saved.reviews:
            review.is_from_file = True
        return restore_history(saved, Recording)[0]
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"{name} is a damaged recording. At {place}: {first['msg']}.") from None
    except DamagedError as error:
        raise InputError(f"{name} is a damaged recording: {error}.") from None


def _check_header(text: str, name: str) -> None:
    if not text.strip():
        raise InputError(f"{name} is empty, and so not a recording.")
    try:
        version = stored.RecordingHeader.model_validate_json(text).version
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] == "json_invalid" and stored.FORMAT in text[:1000]:
            cause = "cut short" if "EOF" in problem["msg"] else "damaged"
            raise InputError(f"{name} is a recording that is {cause} ({problem['msg']}).") from None
        hint = " If it was, save it as UTF-8." if "\0" in text else ""
        raise InputError(f"{name} is not a tickscope recording.{hint}") from None
    if version > stored.VERSION:
        raise InputError(
            f"{name} was saved by a newer tickscope, in format version {version}. "
            f"This one reads up to version {stored.VERSION}: upgrade it."
        )
    if version < 1:
        raise InputError(f"{name} is a damaged recording: there is no format version {version}.")
