"""The line of the agent's source that is running, with a few lines round it."""

import os
import re
import textwrap

from tickscope.arena.evidence import plain
from tickscope.arena.evidence.models import ShownSource
from tickscope.arena.probing.probe import Reading
from tickscope.arena.probing.source_texts import loaded_sources

_AROUND = 2  # Lines on each side.
_LEAST_SECRET = 8  # Characters.
_PRIVATE_WORD = r"passw|secret|token|credential|api_?key|access_?key|private_?key|authoriz"
_PRIVATE_NAME = re.compile(_PRIVATE_WORD, re.IGNORECASE)
_QUOTED = re.compile(r"""(["'])(?:\\.|(?!\1).)+\1""")
_ABSOLUTE_PATH = re.compile(
    r"""(?<=["'])(?:~?/[\w.]|[A-Za-z]:[\\/]|\\\\\\\\)[^"']*"""  # All of a string,
    r"""|(?<![\w)\]/.])(?:/(?:home|Users)/|[A-Za-z]:\\)[^\s"']+"""  # or a word of a comment.
)
_LOGIN_IN_URL = re.compile(r"(?<=://)[^\s/@]+(?=@)")


def show_source(reading: Reading) -> ShownSource | None:
    if not reading.frames:
        return None
    frame = reading.frames[0]
    lines = loaded_sources.lines_of(frame.file)
    first = max(1, min(frame.line - _AROUND, len(lines) - 2 * _AROUND))
    shown = lines[first - 1 : first + 2 * _AROUND] if 0 < frame.line <= len(lines) else []
    block = textwrap.dedent("\n".join(line.expandtabs(4) for line in shown))
    return ShownSource(
        file=plain.text(frame.file.name),
        function=plain.text(frame.function),
        line=frame.line,
        first_line=first,
        lines=[plain.text(masked(line)) for line in block.split("\n")] if shown else [],
        has_returned=frame.has_returned,
    )


def masked(line: str) -> str:
    """These lines reach a class and exported pages, so they lose what looks like a path or a password."""
    for name, value in os.environ.items():
        if len(value) >= _LEAST_SECRET and _PRIVATE_NAME.search(name):
            line = line.replace(value, "…")
    if _PRIVATE_NAME.search(line):
        line = _QUOTED.sub(r"\1…\1", line)
    return _LOGIN_IN_URL.sub("…", _ABSOLUTE_PATH.sub("…", line))
