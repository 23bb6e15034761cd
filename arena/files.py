"""Writing the user's files."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from tickscope.engine import InputError


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or none of it, so that a failure leaves an earlier one intact."""
    draft = path.with_name(f".{path.name}.part")
    try:
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def check_writable(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Find out before a long job, and not after it."""
    if path.is_dir():
        raise InputError(f"{path} cannot be written: it is a folder.")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        problem = "is read-only" if path.parent.is_dir() else "does not exist"
        raise InputError(f"{path} cannot be written: the folder {path.parent} {problem}.")
    if any(path.resolve() == Path(each).resolve() for each in inputs):
        raise InputError(f"{path} will not be written: it is one of this command's inputs.")


def refuse_to_replace(path: Path | None, kind: str, is_of_kind: Callable[[bytes], bool]) -> None:
    """Saving again over an earlier save is meant. Saving over anything else is a slip."""
    if path and path.is_file():
        with path.open("rb") as file:
            start = file.read(1000)
        if start.strip() and not is_of_kind(start):
            raise InputError(f"{path} exists and is not {kind}, so it will not be replaced.")
