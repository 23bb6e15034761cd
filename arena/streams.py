"""Standard output and error that take any text."""

import sys
from io import TextIOWrapper


def print_any_text() -> None:
    """A pipe or a file gets UTF-8. Windows would give it a code page, which lacks most signs."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
