"""The rows of the Variables panel at one moment. Only what is open is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tickscope.arena.evidence import plain
from tickscope.arena.evidence.models import Cell, Model
from tickscope.arena.probing.probe import Reading
from tickscope.arena.probing.values import MAX_ITEMS, Ref, Value
from tickscope.arena.variables import names
from tickscope.arena.variables.cells import CellReader
from tickscope.arena.variables.digests import Digests
from tickscope.arena.variables.texts import Wording
from tickscope.engine import Action, State

MAX_ROWS = 1000
FIRST_ITEMS = 10  # The rest of a collection is in pages.
PAGE = 50  # Items, or smaller pages.

_MAX_CALLS = 50
_CALLS_OPEN = 3  # Until the user says otherwise.
_MAX_STATES = 60
_MAX_TEXT = 200
_STATICS = "(statics)"

Opened = Mapping[str, bool]
"""What the user has opened, or has closed, by name."""


class VariableRow(Model):
    name: str
    depth: int
    label: str
    text: str
    kind: Literal["scope", "page", "value"]
    note: str = ""  # A collection's type and size, or where a call stands.
    is_open: bool | None = None  # None if it has nothing in it.
    number: str = ""  # The name of its number or of its size, to pin.
    has_returned: bool = False
    cell: Cell | None = None
    change: Literal["", "changed", "new"] = ""
    was: str = ""  # Before the change, if it is a scalar.


@dataclass(frozen=True)
class HeldState:
    state: State | None  # None if the probe cannot give it.
    path: tuple[Action, ...] | None


@dataclass
class Listing:
    rows: list[VariableRow] = field(default_factory=list)
    digests: dict[str, int] = field(default_factory=dict)  # By the row's name, as is the next.
    states: dict[str, HeldState] = field(default_factory=dict)
    is_cut: bool = False

    @property
    def opened(self) -> dict[str, bool]:
        return {row.name: row.is_open for row in self.rows if row.is_open is not None}


def list_variables(reading: Reading, state: State, opened: Opened, wording: Wording) -> Listing:
    lister = _Lister(CellReader(reading, state), opened, wording)
    calls = names.calls_in(reading)
    lister.listing.is_cut = len(calls) > _MAX_CALLS
    numbered = list(enumerate(calls[:_MAX_CALLS]))
    for number, call in numbered:
        if not call.frame.has_returned:
            lister.add_call(call, reading.agent, is_open=number < _CALLS_OPEN)
    lister.add_agent(reading.agent)
    for number, call in numbered:
        if call.frame.has_returned:
            lister.add_call(call, reading.agent, is_open=number < _CALLS_OPEN)
    lister.add_statics(reading.statics)
    return lister.listing


class _Lister:
    """`holders` are the ids of the objects that a row lies within."""

    def __init__(self, cells: CellReader, opened: Opened, wording: Wording) -> None:
        self.listing = Listing()
        self._cells = cells
        self._opened = opened
        self._wording = wording
        self._digests = Digests()

    def add_agent(self, agent: Ref) -> None:
        name = self._wording.agent
        row = VariableRow(name, 0, name, "", "scope", plain.text(agent.type_name))
        self._add_scope(row, name, names.fields_of(agent.fields), [agent.id], is_open=True)

    def add_call(self, call: names.Call, agent: Ref, *, is_open: bool) -> None:
        frame = call.frame
        place = plain.text(frame.file.name + ("" if frame.has_returned else f":{frame.line}"))
        row = VariableRow(call.name, 0, call.name, "", "scope", place)
        row.has_returned = frame.has_returned
        in_scope = {
            name: each for name, each in frame.variables.items() if name not in frame.out_of_scope
        }
        parts = [
            part
            for part in names.fields_of(in_scope)
            if not (isinstance(part.value, Ref) and part.value.id == agent.id)
        ]
        self._add_scope(row, call.name, parts, [agent.id], is_open=is_open)

    def add_statics(self, statics: Mapping[str, Value]) -> None:
        if statics:
            label = "statics" if self._wording.is_java else "globals and class variables"
            row = VariableRow(_STATICS, 0, label, "", "scope")
            self._add_scope(row, "", names.fields_of(statics, dot=""), [], is_open=False)

    def _add_scope(
        self,
        row: VariableRow,
        prefix: str,
        parts: list[names.Part],
        holders: list[int],
        *,
        is_open: bool,
    ) -> None:
        row.is_open = self._opened.get(row.name, is_open) if parts else None
        if self._add(row, [part.value for part in parts], holders) and row.is_open:
            for part in parts:
                self._add_value(prefix, part, 1, holders)

    def _add(self, row: VariableRow, values: Sequence[Value], holders: list[int]) -> bool:
        """False if there is no room. A scope always has some, so that no other can crowd it out."""
        listing = self.listing
        if len(listing.rows) >= MAX_ROWS and row.kind != "scope":
            listing.is_cut = True
            return False
        listing.rows.append(row)
        listing.digests[row.name] = self._digests.of(values, holders)
        return True

    def _add_value(self, prefix: str, part: names.Part, depth: int, holders: list[int]) -> None:
        name, value = prefix + part.suffix, part.value
        text = plain.text(self._wording.text(value), _MAX_TEXT)
        row = VariableRow(name, depth, part.label, text, "value")
        row.cell = plain.cell(self._cells.cell_of(part.key) or self._cells.cell_of(value))
        is_nameable = len(name) < names.MAX_NAME - len("len()")
        if is_nameable and names.as_number(value) is not None:
            row.number = name
        if isinstance(value, Ref):
            if names.has_size(value):
                row.note = f"{plain.text(value.type_name)} of {value.size:,}"
                row.number = f"len({name})" if is_nameable else ""
            if is_nameable and (value.size or value.fields):
                row.is_open = self._opened.get(name, False)
        if not (self._add(row, [value], holders) and isinstance(value, Ref)):
            return
        if value.state and len(self.listing.states) < _MAX_STATES:
            self.listing.states[name] = HeldState(value.held_state(), value.state.path)
        if row.is_open:
            self._add_contents(name, value, depth + 1, [*holders, value.id])

    def _add_contents(self, name: str, ref: Ref, depth: int, holders: list[int]) -> None:
        for part in names.fields_of(ref.fields):
            self._add_value(name, part, depth, holders)
        if not names.has_size(ref) or len(ref.fields) == ref.size > 0:  # Such as a named tuple.
            return
        size = min(ref.size, MAX_ITEMS)
        self._add_items(name, ref, range(min(size, FIRST_ITEMS)), depth, holders)
        span = PAGE
        while size > span * PAGE:
            span *= PAGE
        self._add_pages(name, ref, range(FIRST_ITEMS, size), span, depth, holders)
        self.listing.is_cut |= size < ref.size

    def _add_items(self, name: str, ref: Ref, items: range, depth: int, holders: list[int]) -> None:
        parts = names.items_of(ref, self._wording, items.start, items.stop)
        for index, part in zip(items, parts, strict=False):
            is_taken = name + part.suffix in self.listing.digests  # Two keys may look alike.
            unique = part._replace(suffix=f"[#{index}]") if is_taken else part
            self._add_value(name, unique, depth, holders)

    def _add_pages(
        self, name: str, ref: Ref, items: range, span: int, depth: int, holders: list[int]
    ) -> None:
        """A page is named by the items that it has room for, so it keeps its name as they come."""
        if not items:
            return
        values = ref.items(items.stop)
        for start in range(items.start - items.start % span, items.stop, span):
            page = range(max(start, items.start), min(start + span, items.stop))
            page_name = f"{name}[{start}:{start + span}]"
            row = VariableRow(page_name, depth, f"[{page[0]:,} … {page[-1]:,}]", "", "page")
            row.is_open = self._opened.get(page_name, False)
            if not self._add(row, values[page.start : page.stop], holders):
                return
            if row.is_open and span == PAGE:
                self._add_items(name, ref, page, depth + 1, holders)
            elif row.is_open:
                self._add_pages(name, ref, page, span // PAGE, depth + 1, holders)
