"""The agent's source as it was when it was loaded. The files may have been edited since."""

import linecache
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path

_LINE_END = re.compile(r"\r\n?|\n")


class SourceTexts:
    def __init__(self) -> None:
        self.keep([])

    def keep(self, files: Iterable[Path], decode: Callable[[bytes], str] = decode_source) -> None:
        self._loaded_at = time.time()
        self._decode = decode
        self._contents: dict[Path, bytes] = {}
        for file in files:
            with suppress(OSError):
                self._contents[file] = file.read_bytes()

    def lines_of(self, file: Path) -> list[str]:
        """Empty if the version that ran is not to be had."""
        if file not in self._contents and not file.exists():  # Such as a notebook's cell.
            return [line.rstrip("\r\n") for line in linecache.getlines(str(file))]
        with suppress(OSError, KeyError, SyntaxError, UnicodeError):
            is_unedited = file.suffix == ".py" and file.exists() and self._is_older(file)
            if file not in self._contents and is_unedited:  # It was imported in a decision.
                self._contents[file] = file.read_bytes()
            return _LINE_END.split(self._decode(self._contents[file]).rstrip("\r\n"))
        return []

    def _is_older(self, file: Path) -> bool:
        return file.stat().st_mtime < self._loaded_at


loaded_sources = SourceTexts()
"""A process runs only one user's agent."""
