"""Being called back at a few places in a Python agent's code, which otherwise runs at full speed."""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any

from tickscope.arena.probing.python_code import codes_within
from tickscope.arena.probing.python_outline import outline_of
from tickscope.arena.probing.python_patching import Switch, with_switches

ENTRY = 0  # In place of a line: the start of a call.

Listener = Callable[[FrameType, int], bool]
"""Given the frame and the line. It returns whether it wants to hear of that place again."""

_TOOLS = (4, 3)  # Those that are not set aside for debuggers, coverage and profilers.

monitoring: Any = getattr(sys, "monitoring", None)


class MonitoringHooks:
    """From Python 3.12."""

    def __init__(self, functions: Sequence[FunctionType], listener: Listener) -> None:
        self._listener = listener
        self._codes = [code for each in functions for code in codes_within(each.__code__)]
        self._events = [_events_of(code) for code in self._codes]
        self._armed = {
            (id(code), line) for code in self._codes for line in outline_of(code).plain_takes
        }
        self._tool = 0

    def install(self) -> None:
        self._tool = next((tool for tool in _TOOLS if not monitoring.get_tool(tool)), 0)
        if not self._tool:
            return
        monitoring.use_tool_id(self._tool, "tickscope")
        monitoring.register_callback(self._tool, monitoring.events.PY_START, self._on_start)
        monitoring.register_callback(self._tool, monitoring.events.LINE, self._on_line)
        for code, events in zip(self._codes, self._events, strict=True):
            monitoring.set_local_events(self._tool, code, events)

    def remove(self) -> None:
        if not self._tool:
            return
        for code in self._codes:
            monitoring.set_local_events(self._tool, code, 0)
        for event in (monitoring.events.PY_START, monitoring.events.LINE):
            monitoring.register_callback(self._tool, event, None)
        monitoring.free_tool_id(self._tool)

    def arm(self, code: CodeType, line: int) -> None:
        """Hear of a line again."""
        self._armed.add((id(code), line))
        events = monitoring.get_local_events(self._tool, code)
        monitoring.set_local_events(self._tool, code, events & ~monitoring.events.LINE)
        monitoring.set_local_events(self._tool, code, events)

    def _on_start(self, code: CodeType, offset: int) -> object:
        return None if self._listener(sys._getframe(1), ENTRY) else monitoring.DISABLE

    def _on_line(self, code: CodeType, line: int) -> object:
        if (id(code), line) in self._armed and self._listener(sys._getframe(1), line):
            return None
        self._armed.discard((id(code), line))
        return monitoring.DISABLE


def _events_of(code: CodeType) -> int:
    outline, events = outline_of(code), monitoring.events
    return (events.PY_START if outline.is_held else 0) | (events.LINE if outline.plain_takes else 0)


class PatchedHooks:
    """For Python 3.11. The functions have their own code back after the decision."""

    def __init__(self, functions: Sequence[FunctionType], listener: Listener) -> None:
        self._listener = listener
        swaps = [(each, each.__code__, _patched(each.__code__)) for each in functions]
        self._swaps = [(each, old, new) for each, old, new in swaps if new != old]
        self._switches = {
            (id(code), constant.line): constant
            for _, _, patched in swaps
            for code in codes_within(patched)
            for constant in code.co_consts
            if type(constant) is Switch
        }

    def install(self) -> None:
        for switch in self._switches.values():
            switch[:] = [self._on_reach]
        for function, _, patched in self._swaps:
            function.__code__ = patched

    def remove(self) -> None:
        for switch in self._switches.values():
            switch.clear()
        for function, original, patched in self._swaps:
            if function.__code__ is patched:
                function.__code__ = original

    def arm(self, code: CodeType, line: int) -> None:
        """Hear of a line again."""
        self._switches[id(code), line][:] = [self._on_reach]

    def _on_reach(self, frame: FrameType, line: int) -> None:
        if not self._listener(frame, line):
            self._switches[id(frame.f_code), line].clear()


def _patched(code: CodeType) -> CodeType:
    return _patched_once(code, code.co_filename, code.co_qualname)  # Code is equal without these.


@lru_cache(maxsize=2048)
def _patched_once(code: CodeType, file: str, qualified_name: str) -> CodeType:
    if any(type(each) is Switch for each in code.co_consts):  # A closure from an earlier tick.
        return code
    outline = outline_of(code)
    entry = Switch(ENTRY) if outline.is_held else None
    switches = {offset: Switch(line) for line, offset in outline.plain_takes.items()}
    constants = tuple(_patched(each) if inspect.iscode(each) else each for each in code.co_consts)
    if constants != code.co_consts:
        code = code.replace(co_consts=constants)
    if switches or outline.is_held:
        code = with_switches(code, entry, switches)
        outline_of(code)  # Now, and not in the agent's time.
    return code


Hooks = MonitoringHooks if monitoring else PatchedHooks
