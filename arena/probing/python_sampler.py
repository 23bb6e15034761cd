"""Watching a Python agent lightly: it holds a few frames, and sees the first take of each search."""

from collections import defaultdict
from types import CodeType, FrameType

from tickscope.arena.probing.probe import Site
from tickscope.arena.probing.python_code import UsersCode, is_users_code
from tickscope.arena.probing.python_hooks import ENTRY, Hooks
from tickscope.arena.probing.python_outline import outline_of
from tickscope.arena.probing.python_takes import TakenFrom, Taker, item_at_end
from tickscope.arena.probing.python_targets import Scope, Target, name_in_caller, targets_of

_MAX_CALLS = 12  # A function that is called more often is a part of a search, and is let go.


class Sampler:
    def __init__(self, code: UsersCode) -> None:
        self.frames: list[FrameType] = []  # In the reverse of the order in which they return.
        self._takes: dict[Site, TakenFrom] = {}
        self.hooks = Hooks(code.functions, self._on_reach)
        # Both by the identity of a function's code.
        self._calls: defaultdict[int, int] = defaultdict(int)
        self._taking_lines: defaultdict[int, set[tuple[CodeType, int]]] = defaultdict(set)

    def release(self) -> None:
        self.frames, self._takes = [], {}

    def takes(self) -> list[TakenFrom]:
        """Those of the calls that are held, the latest first."""
        for record in self._takes.values():
            is_in_method = len(record.taker.name) > 1  # As of a queue with a loop of its own.
            if record.frame not in self.frames and is_in_method and record.taker.frame.f_back:
                record.frame = record.taker.frame.f_back
        return [each for each in reversed(self._takes.values()) if each.frame in self.frames]

    def _on_reach(self, frame: FrameType, line: int) -> bool:
        if line == ENTRY:
            return self._hold(frame)
        outline, scope = outline_of(frame.f_code), Scope(frame)
        for target in targets_of(outline.statements[line], scope):
            if target.way == "rebind" and target.position == 0:
                target = target._replace(way="first")
            if target.way not in ("rebind", "walk", "clear"):
                self._note(frame, line, target, scope)
        return False

    def _hold(self, frame: FrameType) -> bool:
        code = frame.f_code
        self._calls[id(code)] += 1
        if self._calls[id(code)] > _MAX_CALLS:
            self.frames = [each for each in self.frames if each.f_code is not code]
            return False
        running = self.frames[: self._count_running(frame)]
        if id(code) not in [id(each.f_code) for each in running]:  # Of a recursion, the outermost.
            ended = [each for each in self.frames[len(running) :] if each.f_code is not code]
            self.frames = [*running, frame, *ended]
            for taking_line in self._taking_lines.pop(id(code), ()):
                self.hooks.arm(*taking_line)
        return True

    def _count_running(self, frame: FrameType) -> int:
        """They come first, down to the nearest of this frame's callers."""
        caller = frame.f_back if self.frames else None
        while caller:
            if caller in self.frames:
                return self.frames.index(caller) + 1
            caller = caller.f_back
        return 0

    def _note(self, frame: FrameType, line: int, target: Target, scope: Scope) -> None:
        taker = _looping_taker(frame, target)
        if taker is None:
            return
        self._taking_lines[id(taker.frame.f_code)].add((frame.f_code, line))
        if taker.frame.f_back:
            self._taking_lines[id(taker.frame.f_back.f_code)].add((frame.f_code, line))
        record, earlier = TakenFrom.begun(target, taker), self._takes.get(taker.site)
        if not record.first_size or (earlier and earlier.collection is record.collection):
            return
        if taker.frame is not frame and target.way == "last":
            record.usual_end = None  # It may be a heap, which moves its last item to the top.
        if record.first_size == 1 or record.usual_end in ("first", "last", "heap"):
            is_last = record.usual_end not in ("first", "heap")
            record.taken.append(item_at_end(target.collection, is_last=is_last))
        elif target.named_item:
            record.taken.append(scope[target.named_item])
        self._takes.pop(taker.site, None)
        self._takes[taker.site] = record


def _looping_taker(frame: FrameType, target: Target) -> Taker | None:
    """The nearest call that is in a loop."""
    name = target.name
    outline = outline_of(frame.f_code)
    while not outline.loops_at(frame.f_lasti):
        caller = frame.f_back
        if caller is None or not is_users_code(caller.f_code):
            return None
        outline = outline_of(caller.f_code)
        name, frame = name_in_caller(name, frame, outline), caller
    return Taker(outline.site("take", frame.f_lineno), frame, name, None, None)
