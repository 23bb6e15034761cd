"""The probe of Python agents. A light one samples. A thorough one traces too, for as long as it can."""

import sys
from contextlib import AbstractContextManager
from itertools import takewhile
from pathlib import Path
from types import FrameType

from tickscope.arena.probing.probe import Attention, Probe, Reading, StackFrame, Stops, Takes
from tickscope.arena.probing.python_code import UsersCode, is_users_code
from tickscope.arena.probing.python_objects import MISSING, storage_of
from tickscope.arena.probing.python_sampler import Sampler
from tickscope.arena.probing.python_takes import TakenFrom, callers_of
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
        self._sampler = Sampler(UsersCode(agent)) if attention != "none" else None
        self._tracer = Tracer(context, stops) if attention == "thorough" else None
        self._outside: FrameType | None = (
            None  # The call that has asked the agent, while it decides.
        )

    def watching(self) -> AbstractContextManager[None]:
        return self

    def __enter__(self) -> None:
        self._outside = sys._getframe(1)
        if self._sampler:
            self._sampler.hooks.install()
        if self._tracer:
            self._tracer.start()

    def __exit__(self, *_: object) -> None:
        """Tracing starts last and stops last, so that coverage sees a return for each call that it sees."""
        self._outside = None
        if self._sampler:
            self._sampler.hooks.remove()
        if self._tracer:
            self._tracer.stop()

    def read(self) -> Reading:
        context, tracer = self._context, self._tracer
        held, records = [], []
        if tracer and tracer.has_seen_all:
            held = list(reversed(tracer.returned.values()))
            records = list(dict.fromkeys(reversed(tracer.takes.latest.values())))
        elif self._sampler:
            held, records = self._sampler.frames, self._sampler.takes()
        frames = {frame: self._show(frame, has_returned=False) for frame in self._running()}
        frames |= {each: self._show(each, has_returned=True) for each in held if each not in frames}
        return Reading(
            agent=object_of(self._agent, context),
            frames=list(frames.values()),
            statics=variables_of(UsersCode(self._agent).statics(), context),
            sites=tracer.counts() if tracer and tracer.has_seen_all else {},
            takes=[self._show_takes(record, frames) for record in records],
            has_seen_all=tracer is None or tracer.has_seen_all,
        )

    def release(self) -> None:
        """The held frames hold their callers, and so this probe: they would wait for the collector."""
        if self._sampler:
            self._sampler.release()
        if self._tracer:
            self._tracer.release()

    def _running(self) -> list[FrameType]:
        """The innermost first."""
        if self._outside is None:
            return []
        stack = callers_of(sys._getframe(1))
        inside = takewhile(lambda frame: frame is not self._outside, stack)
        return [frame for frame in inside if is_users_code(frame.f_code)]

    def _show(self, frame: FrameType, *, has_returned: bool) -> StackFrame:
        code = frame.f_code
        return StackFrame(
            function=code.co_qualname.replace("<locals>.", ""),
            file=Path(code.co_filename),
            line=frame.f_lineno or code.co_firstlineno,
            variables=variables_of(frame.f_locals, self._context),
            has_returned=has_returned,
        )

    def _show_takes(self, record: TakenFrom, frames: dict[FrameType, StackFrame]) -> Takes:
        collection, taker, taken = record.collection, record.taker, record.taken
        is_counted = self._tracer is not None and self._tracer.has_seen_all
        if record.has_been_rebound or not is_counted:
            now = Scope(taker.frame)[taker.name]
            if now is not collection and storage_of(now):
                collection, taken = now, taken if is_counted else []
        if any(item is MISSING for item in taken):
            taken, is_counted = [], False
        frame = record.frame if is_users_code(record.frame.f_code) else taker.frame
        skipped = len(taken) if record.is_walked else record.placeholders
        return Takes(
            collection=collection_of(collection, self._context, skipped),
            variable=".".join(taker.name),
            site=record.site,
            count=len(taken) if is_counted else None,
            taken=[value_of(item, self._context) for item in taken],
            frame=frames.get(frame) or self._show(frame, has_returned=True),
            end=record.end,
            first_size=record.first_size,
            sizes=record.sizes,
        )
