"""The JVM inside a process that hosts a Java agent."""

import atexit
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace

import jpype

from tickscope.arena.failures import ArenaError
from tickscope.arena.java.compiler import runtime_classes
from tickscope.arena.java.jdk import find_jdk, locale_for_java
from tickscope.engine.core import java_bridge

MAX_HEAP_MB = 1536  # With the JVM itself, just under a worker's limit.

_OPTIONS = (
    "-XX:+UseSerialGC",  # It has no threads that work beside the agent, and the least memory.
    "-XX:MinHeapFreeRatio=25",  # The heap grows in small steps, and is given back.
    "-XX:MaxHeapFreeRatio=45",
    "-Xms96m",
    "-Xmn64m",
    f"-Xmx{MAX_HEAP_MB}m",
    "-Xrs",  # Signals are Python's.
    "-XX:-UsePerfData",
    "-XX:-DontCompileHugeMethods",  # A probe's hooks may make a long method one of those.
    "-XX:-OmitStackTraceInFastThrow",
    "-Djava.awt.headless=true",
)
# Checkpoints read and write the fields of these, and Seeds sets the JDK's own generators.
_OPENED = (
    "java.base/java.lang",
    "java.base/java.nio",
    "java.base/java.util",
    "java.base/java.util.concurrent",
    "java.base/java.util.concurrent.atomic",
    "java.base/java.util.concurrent.locks",
    "java.base/jdk.internal.misc",
    "java.desktop/java.awt",
    "java.desktop/java.awt.geom",
)
_CLASSES = (
    "Checkpoint",
    "Controller",
    "ExitError",
    "GameLimitError",
    "HeapMeter",
    "Level",
    "MeasuredClock",
    "NoAgentException",
    "ObjectReader",
    "Reading",
    "Referee",
    "Stops",
    "Stopwatch",
    "Trace",
    "VirtualClock",
)

runtime = SimpleNamespace()
"""Once the JVM has started: our classes in java/tickscope, their folder, the agents' thread, and
whether a Java debugger can attach."""


def start_jvm(extra_options: Sequence[str] = ()) -> None:
    """A process has one, so only the first call does anything."""
    if vars(runtime):
        return
    if jpype.isJVMStarted():
        raise ArenaError("This process already has a JVM of its own.")
    jdk = find_jdk()
    classes = runtime_classes(jdk)
    options = [*_OPTIONS, *(f"--add-opens={package}=ALL-UNNAMED" for package in _OPENED)]
    if jdk.major >= 17:
        options.append("--enable-native-access=ALL-UNNAMED")
    os.environ.update(locale_for_java())
    jpype.startJVM(
        *options,
        *extra_options,
        jvmpath=str(jdk.library),
        classpath=[str(classes)],
        convertStrings=True,
        interrupt=False,
    )
    jpype.JClass("tickscope.Engine").link(str(Path(java_bridge.__file__).resolve()))

    console, system = jpype.JClass("tickscope.Console"), jpype.JClass("java.lang.System")
    # Python's streams are looked up each time, since a worker replaces them.
    system.setOut(console.to(lambda text: sys.stdout.write(text)))
    system.setErr(console.to(lambda text: sys.stderr.write(text)))
    vars(runtime).update({name: jpype.JClass(f"tickscope.{name}") for name in _CLASSES})
    runtime.classes = classes
    runtime.has_debugger = any("jdwp" in option for option in extra_options)
    runtime.thread = jpype.JClass("java.lang.Thread").currentThread()
    atexit.register(_abandon_threads)


def _abandon_threads() -> None:
    """The JVM's own way out would wait for ever for a thread that the agent has left running."""
    threads = jpype.JClass("java.lang.Thread").getAllStackTraces().keySet()
    if any(not each.isDaemon() and each != runtime.thread for each in threads):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)
