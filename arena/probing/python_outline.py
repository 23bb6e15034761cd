"""What there is to watch in one function of a Python agent."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Literal

from tickscope.arena.probing.probe import Site
from tickscope.arena.probing.python_loops import Loop, handlers_start, loops_of
from tickscope.arena.probing.python_removals import Statement, statements_of

DECIDING_METHODS = ("act", "prepare")


@dataclass(frozen=True, eq=False)
class Outline:
    function: str
    file: Path
    line: int
    loops: list[Loop]
    statements: dict[int, Statement]
    plain_takes: dict[int, int]  # The lines that look like takes, each with its offset.
    is_held: bool  # Whether its variables are worth keeping when it returns.
    handlers_start: int

    def loops_at(self, offset: int) -> tuple[Loop, ...]:
        return tuple(loop for loop in self.loops if offset in loop)

    def site(self, kind: Literal["loop", "take", "recursion"], line: int) -> Site:
        return Site(kind, self.file, line, self.function)


def outline_of(code: CodeType) -> Outline:
    return _outline_of(code, code.co_filename, code.co_qualname)  # Code is equal without these.


@lru_cache(maxsize=2048)
def _outline_of(code: CodeType, file: str, qualified_name: str) -> Outline:
    loops = loops_of(code)
    statements = statements_of(code, loops)
    may_recurse = code.co_name in (*code.co_names, *code.co_freevars) and code.co_name != "__init__"
    return Outline(
        function=qualified_name.replace("<locals>.", ""),
        file=Path(file),
        line=code.co_firstlineno,
        loops=loops,
        statements=statements,
        plain_takes={
            line: each.offset
            for line, each in statements.items()
            if each.offset and any(removal.is_plain for removal in each.removals)
        },
        is_held=bool(loops) or may_recurse or code.co_name in DECIDING_METHODS,
        handlers_start=handlers_start(code),
    )
