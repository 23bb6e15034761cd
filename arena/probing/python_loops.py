"""The loops of a function, from its bytecode, since it may have no source."""

import dis
import sys
from dataclasses import dataclass
from types import CodeType

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_ADDS_TO_RESULT = ("LIST_APPEND", "SET_ADD", "MAP_ADD")


@dataclass(eq=False)
class Loop:
    """Places in it are offsets into the bytecode."""

    line: int
    first: int
    last: int
    heads: set[
        int
    ]  # Where a turn comes round to. A `while` may have a copy of its test at the end.
    is_for: bool

    def __contains__(self, offset: int) -> bool:
        return self.first <= offset <= self.last


def line_of(instruction: dis.Instruction) -> int:
    return (instruction.positions and instruction.positions.lineno) or 0


def is_comprehension(code: CodeType) -> bool:
    return code.co_name in _COMPREHENSIONS


def handlers_start(code: CodeType) -> int:
    """From Python 3.12 the handlers of exceptions come last, and jump back without being loops."""
    if sys.version_info < (3, 12):
        return len(code.co_code)
    targets = [entry.target for entry in dis.Bytecode(code).exception_entries]
    return min(targets, default=len(code.co_code))


def loops_of(code: CodeType) -> list[Loop]:
    """Its `for` and `while` statements, the outermost first."""
    if is_comprehension(code):
        return []
    end = handlers_start(code)
    instructions = [each for each in dis.get_instructions(code) if each.offset < end]
    loops: dict[tuple[bool, int], Loop] = {}
    for jump in instructions:
        if "BACKWARD" in jump.opname and "NO_INTERRUPT" not in jump.opname:
            body = [each for each in instructions if jump.argval <= each.offset <= jump.offset]
            new = _loop_around(body)
            loop = loops.setdefault((new.is_for, new.first if new.is_for else new.line), new)
            loop.first, loop.last = min(loop.first, new.first), max(loop.last, new.last)
            loop.heads |= new.heads
    _cover_inner_loops(list(loops.values()))
    ordered = sorted(loops.values(), key=lambda loop: (loop.first, -loop.last))
    return _without_comprehensions(ordered, instructions)


def _cover_inner_loops(loops: list[Loop]) -> None:
    """In Python 3.14 a loop that ends with a `while` comes round from that one's test, at its top."""
    for outer in sorted(loops, key=lambda loop: -loop.first):
        ends = [inner.last for inner in loops if outer.first < inner.first <= outer.last]
        outer.last = max([outer.last, *ends])


def _loop_around(body: list[dis.Instruction]) -> Loop:
    """`body` is from a jump's target to the jump."""
    first, last = body[0].offset, body[-1].offset
    if next(each.opname for each in body if each.opname != "EXTENDED_ARG") == "FOR_ITER":
        return Loop(line_of(body[0]), first, last, {first}, is_for=True)
    placed = [each for each in body if line_of(each)] or body
    head = min(placed, key=line_of)
    is_tested_at_end = line_of(placed[-1]) < line_of(placed[0])
    return Loop(line_of(head), first, last, {head.offset if is_tested_at_end else first}, False)


def _without_comprehensions(loops: list[Loop], instructions: list[dis.Instruction]) -> list[Loop]:
    """From Python 3.12 they are inline. Their result is below one iterator for each `for`."""
    inline = []
    for each in instructions:
        if each.opname in _ADDS_TO_RESULT and each.argval > 1:
            inline += [loop for loop in loops if each.offset in loop][1 - each.argval :]
    return [loop for loop in loops if loop not in inline]
