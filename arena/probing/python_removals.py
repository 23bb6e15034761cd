"""The lines of a function that may take an item from a collection, from its bytecode.

Whether one does is seen only when it runs.
"""

import dis
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from types import CodeType
from typing import Any, Literal, NamedTuple

from tickscope.arena.probing.python_loops import Loop, line_of

Name = tuple[str, ...]
"""A variable and its attributes, such as `self.open`."""

TAKING_METHODS = frozenset(
    {"pop", "popleft", "popitem", "remove", "discard", "get", "get_nowait", "clear"}
)
_GROWING_METHODS = ("append", "extend")
_SILENT = ("PUSH_NULL", "PRECALL", "KW_NAMES", "EXTENDED_ARG", "NOP", "NOT_TAKEN", "COPY", "SWAP")
_VARIABLES = ("FAST", "DEREF", "GLOBAL", "NAME")


@dataclass(frozen=True)
class Removal:
    """`call` is of `name`, `delete` is `del name[…]`, and `rebind` is `name = … name …`.

    A `walk` reads the next item of a list that grows meanwhile, and leaves the item in it.
    """

    kind: Literal["call", "delete", "rebind", "walk"]
    name: Name
    argument: Name | int | None = None  # The only argument, or the index. () if there is none.

    @property
    def is_plain(self) -> bool:
        """Whether the code alone says that it takes. Most calls and assignments do not."""
        last = self.name[-1]
        if self.kind == "call" and last == "get":
            return self.argument == ()
        if self.kind == "call":
            return last in TAKING_METHODS - {"clear"} or "pop" in last
        return self.kind == "delete" or (self.kind, self.argument) == ("rebind", 0)


@dataclass(eq=False)
class Statement:
    line: int
    last_line: int
    offset: int  # Of the first variable that it reads.
    names: list[Name]  # All that it reads.
    removals: list[Removal]


class _Token(NamedTuple):
    """An instruction, in the same terms for all versions of Python."""

    kind: Literal["load", "store", "constant", "call", "index", "delete", "rest", "other"]
    value: Any
    offset: int
    line: int
    last_line: int


def statements_of(code: CodeType, loops: Sequence[Loop]) -> dict[int, Statement]:
    """By their first line."""
    tokens = _tokens_of(code)
    statements: dict[int, Statement] = {}
    by_line = groupby(sorted(tokens, key=lambda token: token.line), lambda token: token.line)
    for line, own in by_line:
        last_line = max(token.last_line if token.kind == "call" else line for token in own)
        within = [token for token in tokens if line <= token.line <= last_line]
        names = list(dict.fromkeys(token.value for token in within if token.kind == "load"))
        removals = list(dict.fromkeys(_removals_among(within, line, names)))
        reads = (token.offset for token in within if token.kind == "load" and token.line == line)
        statements[line] = Statement(line, last_line, next(reads, 0), names, removals)
    for loop in loops:
        for line, walk in _walks_of(loop, tokens):
            statements[line].removals.append(walk)
    return statements


def _removals_among(tokens: list[_Token], line: int, names: list[Name]) -> Iterator[Removal]:
    for index, token in enumerate(tokens):
        if token.line != line:
            continue
        if token.kind == "store" and token.value in names:
            drops_first = any(each.kind == "rest" for each in tokens)
            yield Removal("rebind", token.value, 0 if drops_first else None)
        if token.kind != "load":
            continue
        match [(each.kind, each.value) for each in tokens[index + 1 : index + 3]]:
            case [("call", 0), *_]:
                yield Removal("call", token.value, ())
            case [("load" | "constant", argument), ("call", 1)]:
                yield Removal("call", token.value, argument)
            case [("constant", argument), ("delete", _)]:
                yield Removal("delete", token.value, argument)
            case _ if token.value[-1] in TAKING_METHODS:
                yield Removal("call", token.value)
            case _ if any(each.kind == "delete" for each in tokens[index:]):
                yield Removal("delete", token.value)


def _walks_of(loop: Loop, tokens: list[_Token]) -> Iterator[tuple[int, Removal]]:
    """`for x in queue:` or `queue[head]`, in a loop that adds to the queue."""
    body = [token for token in tokens if token.offset in loop]
    loaded = [token.value for token in body if token.kind == "load"]
    stored = {token.value for token in body if token.kind == "store"}
    growing = {name[:-1] for name in loaded if name[-1] in _GROWING_METHODS} | stored
    for queue, index, read in zip(body, body[1:], body[2:], strict=False):
        is_indexed = (queue.kind, index.kind, read.kind) == ("load", "load", "index")
        if is_indexed and queue.value in growing and index.value in stored:
            yield queue.line, Removal("walk", queue.value, index.value)
    head = [token for token in tokens if token.line == loop.line and token.offset < loop.first]
    iterated = [token.value for token in head if token.kind == "load"]
    first_line = next((token.line for token in body if token.line > loop.line), None)
    is_plain = iterated[:-1] in ([], [("enumerate",)])
    if loop.is_for and first_line and iterated and is_plain and iterated[-1] in growing:
        yield first_line, Removal("walk", iterated[-1])


def _tokens_of(code: CodeType) -> list[_Token]:
    tokens: list[_Token] = []
    for instruction in dis.get_instructions(code):
        line = line_of(instruction)
        if not line or instruction.opname in _SILENT:
            continue
        last_line = (instruction.positions and instruction.positions.end_lineno) or line
        is_attribute = instruction.opname in ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR")
        if is_attribute and tokens and tokens[-1].kind == "load":
            owner = tokens.pop()
            name = (*owner.value, instruction.argval)
            is_store = instruction.opname == "STORE_ATTR"
            tokens.append(owner._replace(kind="store" if is_store else "load", value=name))
        elif _is_all_but_first(instruction, tokens):
            tokens.append(_Token("rest", None, instruction.offset, line, last_line))
        else:
            for kind, value in _meanings_of(instruction):
                tokens.append(_Token(kind, value, instruction.offset, line, last_line))
    return tokens


def _is_all_but_first(instruction: dis.Instruction, earlier: list[_Token]) -> bool:
    """As in `first, *rest = items` and `items[1:]`."""
    if instruction.opname in ("BUILD_SLICE", "BINARY_SLICE"):
        return [token[:2] for token in earlier[-2:]] == [("constant", 1), ("constant", None)]
    if instruction.opname == "UNPACK_EX":
        return instruction.arg == 1
    return type(instruction.argval) is slice and instruction.argval == slice(1, None)


def _meanings_of(instruction: dis.Instruction) -> list[tuple[Any, Any]]:
    """From Python 3.13 one instruction may load or store two variables."""
    operation, value = instruction.opname, instruction.argval
    words = operation.split("_")
    if words[0] in ("LOAD", "STORE") and words[1] in _VARIABLES and "CLEAR" not in words:
        kinds = [word.lower() for word in words if word in ("LOAD", "STORE")]
        names = value if isinstance(value, tuple) else (value,)
        return [(kind, (name,)) for kind, name in zip(kinds, names, strict=True)]
    if operation in ("LOAD_CONST", "LOAD_SMALL_INT"):
        return [("constant", value if type(value) is int else None)]
    if operation in ("CALL", "CALL_KW"):
        return [("call", value)]
    if operation == "BINARY_SUBSCR" or (operation, instruction.argrepr) == ("BINARY_OP", "[]"):
        return [("index", None)]
    return [("delete" if operation == "DELETE_SUBSCR" else "other", None)]
