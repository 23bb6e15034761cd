"""The lines of a game file, as the tree that their indentation makes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tickscope.engine.errors import Reporter, quote
from tickscope.engine.language.source import NOT_UTF8, UNDECODABLE, Source
from tickscope.engine.limits import MAX_LINES, MAX_NESTING

_TAB_WIDTH = 4
_WIDE_TAB = 8
_REFERENCE_TAB = 1


@dataclass(frozen=True)
class Setting:
    """The value of a `key=value`, and the line that it was written on."""

    value: str
    line: int


@dataclass
class Line:
    number: int
    indent: str
    text: str
    children: list["Line"] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return self.text.split()

    def descendants(self) -> Iterator["Line"]:
        for child in self.children:
            yield child
            yield from child.descendants()


def read_lines(source: Source, report: Reporter) -> list[Line]:
    """The lines that say something, without their comments."""
    lines = []
    for number, raw in enumerate(source.lines(), start=1):
        content = raw.partition("#")[0].rstrip()
        text = content.lstrip()
        if UNDECODABLE in text or "\0" in text:
            raise report.refusal(number, NOT_UTF8)
        if text:
            lines.append(Line(number, content.removesuffix(text), text))
        if len(lines) > MAX_LINES:
            raise report.refusal(
                number, f"the game has more than the limit of {MAX_LINES:,} lines."
            )
    return lines


def nest(lines: list[Line], report: Reporter) -> Line:
    """Hang each line under its parent, and return the root."""
    parents = _parents_as_seen(lines, report)
    depths = [0] * len(lines)
    for index, (line, parent) in enumerate(zip(lines, parents, strict=True)):
        if parent is not None:
            lines[parent].children.append(line)
            depths[index] = depths[parent] + 1
        elif index > 0:
            report.error(
                line.number,
                f"{quote(line.words[0])} must be indented further than {quote(lines[0].words[0])}.",
            )
        if depths[index] > MAX_NESTING:
            raise report.refusal(line.number, f"nested deeper than the limit of {MAX_NESTING}.")
    return lines[0]


def _parents(lines: list[Line], tab_width: int) -> list[int | None]:
    """For each line, the nearest earlier one with a smaller indent."""
    parents: list[int | None] = []
    open_lines: list[tuple[int, int]] = []
    for index, line in enumerate(lines):
        indent = len(line.indent.expandtabs(tab_width))
        while open_lines and open_lines[-1][1] >= indent:
            open_lines.pop()
        parents.append(open_lines[-1][0] if open_lines else None)
        open_lines.append((index, indent))
    return parents


def _parents_as_seen(lines: list[Line], report: Reporter) -> list[int | None]:
    """A file means what it looks like. Where editors differ, the reference must side with one."""
    narrow, wide, reference = (
        _parents(lines, width) for width in (_TAB_WIDTH, _WIDE_TAB, _REFERENCE_TAB)
    )
    if narrow == reference:
        return narrow
    disputed = [index for index, parent in enumerate(narrow) if parent != wide[index]]
    for index in disputed:
        report.error(
            lines[index].number,
            f"where {quote(lines[index].words[0])} belongs depends on the width of a tab, "
            "since tabs and spaces are mixed. Indent with spaces only.",
        )
    if not disputed:
        first = next(index for index, parent in enumerate(narrow) if parent != reference[index])
        report.warn(
            lines[first].number,
            "tabs and spaces are mixed. The Java reference counts a tab as one space, "
            "and would nest this line differently.",
        )
    # Go on with the likelier, to look for more errors.
    return min(narrow, wide, key=lambda parents: parents.count(0))


def split_words(
    words: list[str], line: Line, report: Reporter
) -> tuple[list[str], dict[str, Setting]]:
    """Tell a line's bare words from its `key=value` settings."""
    bare: list[str] = []
    settings: dict[str, Setting] = {}
    for index, word in enumerate(words):
        if "=" not in word:
            bare.append(word)
            continue
        key, value = word.split("=")[:2]
        if key and value:
            settings[key] = Setting(value, line.number)
            continue
        key = key or (bare.pop() if bare else "key")
        following = words[index + 1] if index + 1 < len(words) else "value"
        example = f"{key}={value or following}"
        report.error(
            line.number, f"{quote(key)} needs a value, with no space around '=': {quote(example)}."
        )
        break  # What follows would only be misread.
    return bare, settings


def split_at_arrow(line: Line, form: str, report: Reporter) -> tuple[list[str], list[str]] | None:
    """The words before and after a line's `>`."""
    words = line.words
    if ">" in words[1:]:
        arrow = words.index(">", 1)
        return words[:arrow], words[arrow + 1 :]
    problem = "'>' needs a space on each side" if ">" in line.text[1:] else "'>' is missing"
    report.error(line.number, f"{problem} in {quote(line.text)}. Write: {form}")
    return None
