"""The probe of Python agents."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import FrameType

from tickscope.arena.probing.probe import Attention, Probe, Reading, StackFrame, Stops, Takes
from tickscope.arena.probing.python_code import UsersCode, is_users_code
from tickscope.arena.probing.python_objects import MISSING, storage_of
from tickscope.arena.probing.python_takes import TakenFrom
from tickscope.arena.probing.python_targets import Scope
from tickscope.arena.probing.python_tracer import Tracer
from tickscope.arena.probing.python_values import collection_of, object_of, value_of, variables_of
from tickscope.engine import SimulationContext


class PythonProbe(Probe):
    def __init__(
        self, agent: object, context: SimulationContext, attention: Attention, stops: Stops | None
    ) -> None:
        self._agent = agent
        self._context = context
        self._attention = attention
        self._tracer = Tracer(context, stops)
        self._is_deciding = False
        self._outside: FrameType | None = None  # Such as a script that has called `play`.

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._outside, self._is_deciding = next(_users_frames(), None), True
        try:
            with self._tracer.tracing() if self._attention != "none" else nullcontext():
                yield
        finally:
            self._outside, self._is_deciding = None, False

    def read(self) -> Reading:
        context, tracer = self._context, self._tracer
        running = list(_users_frames(self._outside)) if self._is_deciding else []
        frames = {frame: self._show(frame, has_returned=False) for frame in running}
        for frame in reversed(tracer.returned.values()):
            frames.setdefault(frame, self._show(frame, has_returned=True))
        records = dict.fromkeys(reversed(tracer.takes.latest.values()))
        is_counted = self._attention == "thorough" and tracer.has_seen_all
        return Reading(
            agent=object_of(self._agent, context),
            frames=list(frames.values()),
            statics=variables_of(UsersCode(self._agent).statics(), context),
            sites=tracer.counts() if is_counted else {},
            takes=[self._show_takes(record, frames, is_counted) for record in records],
        )

    def _show(self, frame: FrameType, *, has_returned: bool) -> StackFrame:
        code = frame.f_code
        return StackFrame(
            function=code.co_qualname.replace("<locals>.", ""),
            file=Path(code.co_filename),
            line=frame.f_lineno or code.co_firstlineno,
            variables=variables_of(frame.f_locals, self._context),
            has_returned=has_returned,
        )

    def _show_takes(
        self, record: TakenFrom, frames: dict[FrameType, StackFrame], is_counted: bool
    ) -> Takes:
        collection, taker = record.collection, record.taker
        if record.has_been_rebound and storage_of(now := Scope(taker.frame)[taker.name]):
            collection = now
        is_known = all(item is not MISSING for item in record.taken)
        frame = record.frame if is_users_code(record.frame.f_code) else taker.frame
        return Takes(
            collection=collection_of(
                collection, self._context, len(record.taken) if record.is_walked else 0
            ),
            variable=".".join(taker.name),
            site=record.site,
            count=len(record.taken) if is_counted and is_known else None,
            taken=[value_of(item, self._context) for item in record.taken] if is_known else [],
            frame=frames.get(frame) or self._show(frame, has_returned=True),
            end=record.end,
            first_size=record.first_size,
        )


def _users_frames(outside: FrameType | None = None) -> Iterator[FrameType]:
    """Those that are running, the innermost first."""
    frame = inspect.currentframe()
    while frame and frame is not outside:
        if is_users_code(frame.f_code) and frame.f_code.co_filename != "<string>":
            yield frame
        frame = frame.f_back
