"""Writing the user's files, and replacing only those that tickscope wrote."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from tickscope.engine import InputError
from tickscope.engine.writing import refuse_if_protected, target_of, write_whole, writing

__all__ = ["check_writable", "is_same_file", "refuse_to_replace", "write_whole"]


def check_writable(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Find out before a long job, and not after it."""
    with writing(path):
        if path.is_dir():
            raise InputError(f"{path} cannot be written: it is a folder.")
        refuse_if_protected(path)
        if path.exists() and not path.is_file():
            return
        target = target_of(path)
        folder = target.parent if path.is_symlink() else path.parent
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            problem = "is read-only" if folder.is_dir() else "does not exist"
            raise InputError(f"{path} cannot be written: the folder {folder} {problem}.")
        if any(is_same_file(target, Path(each)) for each in inputs):
            raise InputError(f"{path} will not be written: it is one of this command's inputs.")


def refuse_to_replace(
    path: Path | None, kind: str, is_of_kind: Callable[[bytes], bool], start_bytes: int = 1000
) -> None:
    """Allow saving over an earlier save of the same kind, and over nothing else."""
    if path is None:
        return
    with writing(path):
        if not path.is_file():
            return
        with path.open("rb") as file:
            start = file.read(start_bytes)
    is_blank = len(start) < start_bytes and not start.strip()
    if not is_blank and not is_of_kind(start):
        raise InputError(f"{path} exists and is not {kind}, so it will not be replaced.")


def is_same_file(first: Path, second: Path) -> bool:
    """Neither need exist yet."""
    if first.exists() and second.exists():
        return first.samefile(second)
    names = [os.path.realpath(path) for path in (first, second)]
    if sys.platform in ("win32", "darwin"):  # Their disks usually ignore case.
        names = [name.casefold() for name in names]
    return names[0] == names[1]
