"""What a student may be told of a run.

A submission chooses the text of its exceptions, their class names and even their tracebacks, and
could put a level into any of them. So for a hidden level nothing that it wrote is passed on: its
text only picks among our own sentences, the standard exceptions, and the lines of its own files.
"""

import builtins
import re
from dataclasses import dataclass
from functools import cached_property

from tickscope.arena.experiments.experiment import Experiment, Student
from tickscope.arena.experiments.rows import Row

_PYTHON_ERRORS = {
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
}
_JAVA_ERRORS = {
    *("ArithmeticException", "ArrayIndexOutOfBoundsException", "AssertionError"),
    *("ClassCastException", "ConcurrentModificationException", "EmptyStackException"),
    *("IllegalArgumentException", "IllegalStateException", "IndexOutOfBoundsException"),
    *("NegativeArraySizeException", "NoSuchElementException", "NullPointerException"),
    *("NumberFormatException", "OutOfMemoryError", "RuntimeException", "StackOverflowError"),
    *("StringIndexOutOfBoundsException", "UnsupportedOperationException"),
}
_ERROR_NAME = re.compile(r"(?:java\.\w+\.)?(\w+)(?:[:.]|$)")
_PYTHON_FRAME = re.compile(r'^[ |]*File "(.+)", line (\d{1,7})\b', re.MULTILINE)
_JAVA_FRAME = re.compile(r"^(?:\tat [^(]*\()?(.+\.java):(\d{1,7})(?:\)$|: error)", re.MULTILINE)
# In quotes or brackets a path runs to their end. A bare one may have spaces in its folders' names.
_ROOT = r"(?:[A-Za-z]:[\\/]|\\\\|\.\.[\\/]|/(?=[\w.]))"
_PATH = re.compile(
    rf"(?<=['\"(]){_ROOT}[^'\")]*|(?<![\w.)\]]){_ROOT}(?:[^\\/:'\"]*[\\/])*[^\s'\")]*"
)
_SHORTEST_ROW = 5  # Of a level. Shorter ones turn up in any text.
_SHORTEST_NAME = 3


@dataclass(frozen=True)
class FailureNote:
    kind: str
    place: str  # The student's own file and line, if known.
    message: str  # Empty where it may not be shown.


class Disclosure:
    def __init__(self, experiment: Experiment, student: Student) -> None:
        self._experiment, self._student = experiment, student

    def of_failure(self, row: Row, traceback: str) -> FailureNote:
        place = self._place(traceback)
        if not self.has_loaded(row):  # So it was given no level.
            reason = row.problem.removeprefix("It does not load. ")
            return FailureNote("It does not load.", place, self._screened(reason))
        is_public = self._experiment.is_public(row.game, row.level)
        return FailureNote(_kind(row), place, self._screened(row.problem) if is_public else "")

    def has_loaded(self, row: Row) -> bool:
        return self._experiment.trial(row.row).config.file is not None

    def _place(self, traceback: str) -> str:
        """The innermost frame that is a line of a file that the student handed in."""
        frames = [*reversed(_PYTHON_FRAME.findall(traceback)), *_JAVA_FRAME.findall(traceback)]
        for path, line in frames:
            for name, lines in self._student.line_counts.items():
                if path.replace("\\", "/").endswith(f"/{name}") and 1 <= int(line) <= lines:
                    return f"{name.partition('/')[2] or name}, line {int(line)}"
        return ""

    def _screened(self, message: str) -> str:
        """Without paths. Nothing at all, if it quotes a hidden level or names a classmate."""
        own = self._student.path
        folder = own.parent if own.name in self._student.line_counts else own
        message = re.sub(rf"{re.escape(str(folder))}[\\/](?!\.\.)", "", message)
        message = _PATH.sub("…", message)
        quotes_level = any(text in message for text in self._hidden_texts)
        names = (re.escape(name) for name in self._other_names)
        names_other = any(re.search(rf"(?<!\w){name}(?![^\W_])", message) for name in names)
        return "" if quotes_level or names_other else message

    @cached_property
    def _hidden_texts(self) -> set[str]:
        """The file names and the rows that only hidden levels have, spaced as in a row's `problem`."""
        public: set[str] = set()
        hidden: set[str] = set()
        for game, level in self._experiment.game_levels:
            texts = public if self._experiment.is_public(game.name, level) else hidden
            texts.add(f"{game.stem}_lvl{level}")
            texts.update(" ".join(line.split()) for line in game.levels[level].splitlines())
        return {text for text in hidden - public if len(text) >= _SHORTEST_ROW}

    @cached_property
    def _other_names(self) -> set[str]:
        names = {each.name for each in self._experiment.students} - {self._student.name}
        return {name for name in names if len(name) >= _SHORTEST_NAME}


def _kind(row: Row) -> str:
    if row.status == "disqualified":
        return "It went too far over its budget, and was disqualified."
    if row.status == "hung":
        if "memory" in row.problem:
            return "It took too much memory, and was stopped."
        return "It took too long, and was stopped."
    if row.problem.startswith("act returned"):
        return "act returned something that is not an Action."
    if row.problem.startswith("The agent's process died"):
        return "Its process died."
    if "changes whenever" in row.problem or "changed while the experiment ran" in row.problem:
        return "Its code, or a file that it reads, changed during the marking."
    found = _ERROR_NAME.match(row.problem)
    if found and found[1] in _PYTHON_ERRORS | _JAVA_ERRORS:
        return f"It raised {found[1]}."
    return "It raised an exception."
