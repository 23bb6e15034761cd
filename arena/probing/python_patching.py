"""Putting hooks into the bytecode of Python 3.11, which has no `sys.monitoring`.

A hook that is off costs two instructions. Tracing would slow every instruction of the agent.
"""

import dis
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from types import CodeType, FrameType
from typing import Any

_LONG_LOCATION = 0x80 | 14 << 3  # The first byte of an entry of `co_linetable`, as is the next.
_NO_LOCATION = 0x80 | 15 << 3
_MAX_LOCATION_UNITS = 8


class Switch(list[Callable[[FrameType, int], None]]):
    """A constant of patched code. While it is not empty, the code negates it, and so calls back."""

    def __init__(self, line: int) -> None:
        self.line = line

    def __neg__(self) -> None:
        self[0](sys._getframe(1), self.line)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return tuple, ()  # In a copy of the code it is off for good.


@dataclass(eq=False)
class _Instruction:
    name: str
    argument: int
    positions: Any
    caches: int = 0
    target: "_Instruction | None" = None

    @property
    def units(self) -> int:
        return max(1, (self.argument.bit_length() + 7) // 8) + self.caches

    def encode(self) -> bytes:
        *high, low = self.argument.to_bytes(self.units - self.caches)
        prefix = [byte for each in high for byte in (dis.EXTENDED_ARG, each)]
        return bytes([*prefix, dis.opmap[self.name], low]) + bytes(2 * self.caches)


def with_switches(code: CodeType, entry: Switch | None, switches: Mapping[int, Switch]) -> CodeType:
    """One at the start of a call, and the others each before the instruction at its offset."""
    instructions: list[_Instruction] = []
    constants = list(code.co_consts)
    starts: dict[int, _Instruction] = {}  # What now comes first at an old offset.
    jumps: list[tuple[_Instruction, int]] = []
    offsets: list[int] = []
    for old in dis.get_instructions(code, show_caches=True):
        if old.opname == "CACHE":
            instructions[-1].caches += 1
            continue
        offsets.append(old.offset)
        if old.opname == "EXTENDED_ARG":
            continue
        added = [_Instruction(old.opname, old.arg or 0, old.positions)]
        if old.opcode in dis.hasjrel:
            jumps.append((added[0], old.argval))
        for offset in switches.keys() & offsets:
            added = [*_hook(len(constants), added[0]), *added]
            constants.append(switches[offset])
        starts |= dict.fromkeys(offsets, added[0])
        offsets.clear()
        instructions += added
        if entry is not None and old.opname == "RESUME" and not old.arg:
            landing = _Instruction("NOP", 0, old.positions)
            instructions += [*_hook(len(constants), landing), landing]
            constants.append(entry)
    for jump, offset in jumps:
        jump.target = starts[offset]

    places = _lay_out(instructions)
    moved = {offset: places[first] for offset, first in starts.items()}
    moved[len(code.co_code)] = sum(each.units for each in instructions)
    return code.replace(
        co_code=b"".join(each.encode() for each in instructions),
        co_consts=tuple(constants),
        co_stacksize=code.co_stacksize + 1,
        co_linetable=_line_table(instructions, code.co_firstlineno),
        co_exceptiontable=_exception_table(code, moved),
    )


def _hook(constant: int, before: _Instruction) -> list[_Instruction]:
    return [
        _Instruction("LOAD_CONST", constant, before.positions),
        _Instruction("POP_JUMP_FORWARD_IF_FALSE", 0, before.positions, target=before),
        _Instruction("LOAD_CONST", constant, before.positions),
        _Instruction("UNARY_NEGATIVE", 0, before.positions),
        _Instruction("POP_TOP", 0, before.positions),
    ]


def _lay_out(instructions: list[_Instruction]) -> dict[_Instruction, int]:
    """Where each begins, in units of two bytes. A jump that grows may make others grow."""
    while True:
        sizes = [each.units for each in instructions]
        places = dict(zip(instructions, accumulate(sizes, initial=0), strict=False))
        for each, size in zip(instructions, sizes, strict=True):
            if each.target:
                each.argument = abs(places[each.target] - places[each] - size)
        if sizes == [each.units for each in instructions]:
            return places


def _line_table(instructions: list[_Instruction], line: int) -> bytes:
    """CPython's Objects/locations.md has the format."""
    table = bytearray()
    for each in instructions:
        first, last, column, end_column = each.positions
        for done in range(0, each.units, _MAX_LOCATION_UNITS):
            length = min(_MAX_LOCATION_UNITS, each.units - done) - 1
            if first is None:
                table.append(_NO_LOCATION | length)
                continue
            table.append(_LONG_LOCATION | length)
            change, line = first - line, first
            columns = [0 if place is None else place + 1 for place in (column, end_column)]
            for number in (abs(change) << 1 | (change < 0), (last or first) - first, *columns):
                table += _joined(_sextets(number))
    return bytes(table)


def _exception_table(code: CodeType, moved: Mapping[int, int]) -> bytes:
    """CPython's Objects/exception_handling_notes.txt has the format."""
    table = bytearray()
    for entry in dis.Bytecode(code).exception_entries:  # type: ignore[attr-defined]
        start, end, target = moved[entry.start], moved[entry.end], moved[entry.target]
        numbers = (start, end - start, target, entry.depth << 1 | entry.lasti)
        encoded = bytearray().join(_joined(_sextets(number)[::-1]) for number in numbers)
        encoded[0] |= 0x80
        table += encoded
    return bytes(table)


def _sextets(number: int) -> list[int]:
    """The lowest first."""
    return [number >> shift & 63 for shift in range(0, max(1, number.bit_length()), 6)]


def _joined(sextets: list[int]) -> bytes:
    return bytes([*(each | 64 for each in sextets[:-1]), sextets[-1]])
