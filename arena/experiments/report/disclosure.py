"""What a student may be told of a failure: no text that their code composed as it ran.

A submission chooses the text of its exceptions, their class names and even their tracebacks, and
could put a hidden level or a classmate's name into any of them. So its text only picks among our
own sentences, the standard exceptions, and the lines of its own files.
"""

import builtins
import re
from dataclasses import dataclass

from tickscope.arena.experiments.experiment import AgentConfig, Student
from tickscope.arena.experiments.rows import Row, Status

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
_NOT_LOADED = "It does not load. "
_CHANGED = "Its code, or a file that it reads, changed during the marking."
_SENTENCES = {  # By the start of a message of ours.
    r"act returned": "act returned something that is not an Action.",
    r"The agent's process died": "Its process died.",
    r"[^:]+ defines no agent": "It has no subclass of tickscope.Agent with an act method.",
    r"[^:]+ has several agents": "It has several agents, and should have one.",
    r"[^:]+ has an unknown (agent|class)": "It lacks the class that was asked for.",
    r".*(unknown parameter|has no parameters)": "It lacks a parameter that was asked for.",
    r"[^:]+ (changes whenever|changed while the experiment ran)": _CHANGED,
}


@dataclass(frozen=True)
class FailureNote:
    label: str  # For a cell of a table.
    kind: str
    place: str = ""  # The student's own file and line, if known.
    compile_error: str = ""


def failure_note(row: Row, traceback: str, config: AgentConfig, student: Student) -> FailureNote:
    place = _place(traceback, student)
    if config.file is not None:
        return FailureNote(*_label_and_kind(row.status, row.problem), place)
    if config.compile_error:  # It has its own place, which may be in a file that the agent imports.
        return FailureNote("not loaded", "It does not compile.", "", config.compile_error)
    _, kind = _label_and_kind(row.status, row.problem.removeprefix(_NOT_LOADED))
    return FailureNote("not loaded", _NOT_LOADED + kind, place)


def _place(traceback: str, student: Student) -> str:
    """The innermost frame that is a line of a file that the student handed in."""
    frames = [*reversed(_PYTHON_FRAME.findall(traceback)), *_JAVA_FRAME.findall(traceback)]
    for path, line in frames:
        for name, lines in student.line_counts.items():
            if path.replace("\\", "/").endswith(f"/{name}") and 1 <= int(line) <= lines:
                return f"{name.partition('/')[2] or name}, line {int(line)}"
    return ""


def _label_and_kind(status: Status, problem: str) -> tuple[str, str]:
    if status == "disqualified":
        return status, "It went too far over its budget, and was disqualified."
    if status == "hung" and "memory" in problem:
        return "too much memory", "It took too much memory, and was stopped."
    if status == "hung":
        return "took too long", "It took too long, and was stopped."
    for start, sentence in _SENTENCES.items():
        if re.match(start, problem):
            return status, sentence
    found = _ERROR_NAME.match(problem)
    if found and found[1] in _PYTHON_ERRORS | _JAVA_ERRORS:
        return status, f"It raised {found[1]}."
    return status, "It raised an exception."
