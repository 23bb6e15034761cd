"""Saying what went wrong in a Java agent, in terms of its author's files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

import jpype

from tickscope.arena.failures import AgentError, Failure
from tickscope.arena.java.jvm import MAX_HEAP_MB, runtime
from tickscope.arena.java.sources import read_source
from tickscope.engine.core import java_bridge

SourceFiles = Mapping[str, Path]
"""The user's own, by package and name, as in `mine/Agent.java`."""

_LINE_END = re.compile(r"\r\n?|\n")
_MAX_FRAMES = 40
_MAX_CAUSES = 5
_OURS = (
    "tickscope.",
    "core.game.EventHistory",
    "core.game.ForwardModel",
    "core.game.LazyEventSet",
    "core.game.MultiPlayerReferee",
    "core.game.ObservationGrid",
    "core.game.ObservationTable",
    "core.game.PlayerReferee",
    "core.game.SinglePlayerReferee",
)
_REFLECTION = ("java.lang.reflect.", "jdk.internal.reflect.", "java.lang.invoke.")
_HINTS = {
    "java.lang.OutOfMemoryError": f"An agent has {MAX_HEAP_MB:,} MB. Does it keep every state?",
    "java.awt.HeadlessException": "An agent cannot open a window here. Its draw() is shown.",
}

_running: list[SourceFiles] = []


@contextmanager
def java_failures(files: SourceFiles) -> Iterator[None]:
    """Turn what Java throws into what the rest of tickscope expects."""
    _running.append(files)
    try:
        yield
    except runtime.GameLimitError:
        raise java_bridge.last_limit_error() from None
    except runtime.NoAgentException as error:
        raise AgentError(Failure(error.getMessage())) from None
    except jpype.JException as error:
        raise AgentError(_failure_of(error, files)) from None
    finally:
        _running.pop()


def place_of_agent() -> str:
    """For another thread to ask, while the agent hangs. Empty if no Java agent is running."""
    for files in _running[-1:]:
        return "".join(_frame_lines(runtime.thread.getStackTrace(), files))
    return ""


def _failure_of(error: Any, files: SourceFiles) -> Failure:
    chain = [error]
    while (cause := chain[-1].getCause()) is not None and len(chain) < _MAX_CAUSES:
        chain.append(cause)
    traces = (
        f"{_headline(each)}\n{''.join(_frame_lines(each.getStackTrace(), files))}" for each in chain
    )
    # An error with no message, such as that of a static initialiser, only wraps its cause.
    telling = next((each for each in chain if each.getMessage()), chain[-1])
    hint = _HINTS.get(telling.getClass().getName())
    message = _headline(telling).strip()[:500]
    return Failure(
        f"{message.rstrip('.')}. {hint}" if hint else message, "Caused by: ".join(traces)
    )


def _headline(error: Any) -> str:
    return str(error.getMessage() if isinstance(error, runtime.ExitError) else error.toString())


def _frame_lines(stack: Iterable[Any], files: SourceFiles) -> Iterator[str]:
    called = takewhile(lambda frame: frame.getClassName() != "tickscope.Controller", stack)
    frames = [each for each in called if not each.getClassName().startswith(_OURS + _REFLECTION)]
    while len(frames) > 1 and all(each.getModuleName() for each in frames[:2]):
        del frames[0]  # Of the JDK's, only the one that the agent called is of use.
    for frame in frames[:_MAX_FRAMES]:
        name, number = frame.getClassName(), frame.getLineNumber()
        file = frame.getFileName() or "Unknown Source"
        path = files.get("/".join([*name.split(".")[:-1], file]))
        line = f":{number}" if number > 0 else ""
        yield f"\tat {name}.{frame.getMethodName()}({path or file}{line})\n"
        if path and number > 0:
            with suppress(OSError, IndexError):  # It may have been edited since.
                yield f"\t\t{_LINE_END.split(read_source(path))[number - 1].strip()}\n"
    if len(frames) > _MAX_FRAMES:
        yield f"\t... {len(frames) - _MAX_FRAMES:,} more\n"
