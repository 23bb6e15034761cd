"""What there is to watch in one function of a Python agent."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Literal

from tickscope.arena.probing.probe import Site
from tickscope.arena.probing.python_loops import Loop, handlers_start, loops_of
from tickscope.arena.probing.python_removals import Statement, statements_of


@dataclass(frozen=True, eq=False)
class Outline:
    function: str
    file: Path
    line: int
    loops: list[Loop]
    statements: dict[int, Statement]
    names_itself: bool
    handlers_start: int

    @property
    def may_search(self) -> bool:
        return bool(self.loops) or self.names_itself

    def loops_at(self, offset: int) -> tuple[Loop, ...]:
        return tuple(loop for loop in self.loops if offset in loop)

    def site(self, kind: Literal["loop", "take", "recursion"], line: int) -> Site:
        return Site(kind, self.file, line, self.function)


def outline_of(code: CodeType) -> Outline:
    return _outline_of(code, code.co_filename, code.co_qualname)  # Code is equal without these.


@lru_cache(maxsize=2048)
def _outline_of(code: CodeType, file: str, qualified_name: str) -> Outline:
    loops = loops_of(code)
    return Outline(
        function=qualified_name.replace("<locals>.", ""),
        file=Path(file),
        line=code.co_firstlineno,
        loops=loops,
        statements=statements_of(code, loops),
        names_itself=code.co_name in (*code.co_names, *code.co_freevars)
        and not code.co_name.startswith("__"),
        handlers_start=handlers_start(code),
    )
