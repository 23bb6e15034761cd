"""Writing tickscope's commands so that they can be pasted into a shell.

Nearly every word has one spelling that suits sh, cmd.exe and PowerShell alike.
"""

import re
import shlex
import sys
from collections.abc import Iterable

VERBATIM = "--%"
"""PowerShell passes on the rest of the line as cmd.exe would. cmd.exe passes this word on too."""

_BARE = re.compile(r"[\w./:=+-]+")
# What one of the shells would still act on between double quotes.
_ACTIVE = re.compile(r'[$`%!"“”„\x00-\x1f]|\\\\|\\\Z')


def command_line(words: Iterable[str]) -> str:
    """For this system's shells."""
    return for_windows(words) if sys.platform == "win32" else for_posix(words)


def for_posix(words: Iterable[str]) -> str:
    return " ".join(_for_any_shell(word) or shlex.quote(word) for word in words)


def for_windows(words: Iterable[str]) -> str:
    written: list[str] = []
    for word in words:
        spelling = _for_any_shell(word)
        if not spelling and VERBATIM not in written:
            written.append(VERBATIM)
        written.append(spelling or _for_cmd(word))
    line = " ".join(written)
    if "|" in line or "&&" in line:  # They would start a command, once a curly quote ends ours.
        return re.sub("[“”„]", "?", line)
    return line


def _for_any_shell(word: str) -> str | None:
    if _BARE.fullmatch(word):
        return word
    return None if _ACTIVE.search(word) else f'"{word}"'


def _for_cmd(word: str) -> str:
    word = re.sub(r"[\x00-\x1f]", " ", word)  # Nothing can keep a line break in a command.
    word = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    word = word.replace('"', '""')  # cmd.exe would take \" for the end of the quotes.
    word = re.sub(r"%(\w+)", r'%"\1"', word)  # No variable has quotes in its name.
    return f'"{word}"'
