"""The probe of Java agents. java/tickscope/Trace.java does the watching, and this reads it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from tickscope.arena.java.failures import SourceFiles
from tickscope.arena.java.jvm import runtime
from tickscope.arena.java.reader import Objects
from tickscope.arena.probing.probe import (
    Attention,
    Probe,
    Reading,
    Site,
    SiteCount,
    StackFrame,
    Stops,
    Takes,
)
from tickscope.arena.probing.values import MAX_ITEMS, Ref, Value
from tickscope.engine import SimulationContext
from tickscope.engine.core import java_bridge

# Answers to java/tickscope/Stops.java.
_NEVER = 2**63 - 1
_END = -1


class JavaProbe(Probe):
    def __init__(
        self,
        controller: Callable[[], Any],  # There is none until the first decision begins.
        files: SourceFiles,
        context: SimulationContext,
        attention: Attention,
        stops: Stops | None,
    ) -> None:
        self._controller = controller
        self._files = files
        self._context = context
        self._attention = attention
        self._stops = stops
        self._ending: BaseException | None = None  # What a stop has raised.
        self._trace: Any = None
        self._reader: Any = None
        self._root_tick = 0

    @contextmanager
    def watching(self) -> Iterator[None]:
        controller = self._controller()
        is_thorough = self._attention == "thorough" or self._stops is not None
        stops = self._stops and self._java_stops(self._stops)
        self._root_tick = java_bridge.working_state().tick
        self._reader = runtime.ObjectReader(controller)
        self._trace = runtime.Trace(controller, is_thorough, stops)
        if is_thorough or self._attention == "light":
            self._trace.begin()
        try:
            yield
        finally:
            self._trace.end()
            if self._ending:  # Whatever the agent has made of the error that stood for it.
                ending, self._ending = self._ending, None
                raise ending from None

    def read(self) -> Reading:
        objects = Objects(self._reader, self._context, self._root_tick)
        message = runtime.Reading.of(self._controller(), self._trace, self._reader)
        agent, running, returned, named, sites, takes = objects.decode(message)
        statics = dict(named)
        return Reading(
            agent,
            [self._frame(*each) for each in (*running, *returned)],
            statics,
            {self._site(*site): SiteCount(*counts) for site, *counts in sites},
            [self._takes(each, agent, statics) for each in takes],
        )

    def release(self) -> None:
        """Let go of the decision's objects now. Python's collector does not know how large they are."""
        if self._reader is not None:
            self._reader.release()
        self._trace = None

    def _java_stops(self, stops: Stops) -> Any:
        steps = iter(stops.steps if isinstance(stops.steps, range) else sorted(set(stops.steps)))

        def on_reach(step: int) -> int:
            try:
                stops.on_reach(int(step))
            except BaseException as error:
                self._ending = error
                return _END
            return next(steps, _NEVER)

        site = stops.site
        names = (name for name, path in self._files.items() if path == site.file)
        file = next(names, site.file.as_posix())
        first = next(steps, _NEVER)
        return runtime.Stops(site.kind, file, site.line, site.function, first, on_reach)

    def _path(self, file: str) -> Path:
        """A jar's classes have only the name of theirs."""
        return self._files.get(file) or Path(file)

    def _site(self, kind: Any, file: str, line: int, function: str) -> Site:
        return Site(kind, self._path(file), line, function)

    def _frame(
        self,
        function: str,
        file: str,
        line: int,
        has_returned: bool,
        variables: list[Any],
        out_of_scope: list[str],
    ) -> StackFrame:
        return StackFrame(
            function, self._path(file), line, dict(variables), has_returned, out_of_scope
        )

    def _takes(self, row: list[Any], agent: Ref, statics: Mapping[str, Value]) -> Takes:
        holder, items, start, size, site, count, taken, end, first_size, sizes, call = row
        frame = call and self._frame(*call)
        variables = frame.variables if frame else {"this": agent}
        return Takes(
            holder
            if items is holder and size == holder.size
            else _Part(holder, items, start, size),
            _name_of(holder, variables, statics),
            self._site(*site),
            count if count == taken.size else None,
            _ItemsOf(taken),
            frame,
            end,
            first_size,
            _ItemsOf(sizes),
        )


class _Part(Ref):
    """The items that are waiting in an array, in linked nodes, or in a list that an index walks along."""

    def __init__(self, holder: Ref, whole: Ref, start: int, size: int) -> None:
        self.id, self.type_name = holder.id, holder.type_name
        self.kind, self.is_users = "sequence", False
        self._whole, self._start, self._size = whole, start, size

    @property
    def size(self) -> int:
        return self._size

    def items(self, limit: int = MAX_ITEMS) -> Sequence[Value]:
        return self._whole.items(self._start + min(limit, self._size))[self._start :]


class _ItemsOf(Sequence[Value]):
    """They are read only if they are wanted."""

    def __init__(self, collection: Ref) -> None:
        self._collection = collection

    @cached_property
    def _items(self) -> Sequence[Value]:
        return self._collection.items()

    def __len__(self) -> int:
        return self._collection.size

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[Value]:
        return iter(self._items)


def _name_of(collection: Ref, variables: Mapping[str, Value], statics: Mapping[str, Value]) -> str:
    """The shortest by which the searching call knows it, or else its type's."""
    named = [*variables.items(), *statics.items()]
    for _ in range(3):
        for name, value in named:
            if value is collection:
                return name
        owners = [(name, each) for name, each in named if isinstance(each, Ref) and each.is_users]
        named = [
            (f"{name}.{key}", each) for name, ref in owners for key, each in ref.fields.items()
        ]
    return collection.type_name
