"""Letting an IDE's debugger attach to a JVM that has already caught up with a recording.

A JVM can wait for a debugger only as it starts, and breakpoints would then hit in every earlier tick.
So the debugger attaches to a relay, which suspends the JVM and says that it has just started. The relay
is a process of its own, because a suspended thread may hold Python's lock.
"""

import os
import signal
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tickscope.engine import InputError

LOOPBACK = "127.0.0.1"  # Whoever attaches can run any code.

# From the specification of the Java Debug Wire Protocol.
_HANDSHAKE = b"JDWP-Handshake"
_HEADER = struct.Struct(">IIBBB")  # Length, id, flags, command set and command.
_ALL_THREADS, _SUSPEND, _EVENTS = (1, 4), (1, 8), (64, 100)
_SUSPENDED_ALL, _VM_START = 2, 90


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


def jvm_option(jvm_port: int) -> str:
    settings = f"transport=dt_socket,server=y,suspend=n,quiet=y,address={LOOPBACK}:{jvm_port}"
    return f"-agentlib:jdwp={settings}"


@contextmanager
def debugger_attached(
    jvm_port: int, port: int, on_listening: Callable[[int], None]
) -> Iterator[None]:
    """Waits for a debugger. Java code in the block then waits until that debugger resumes it."""
    command = [sys.executable, "-P", "-m", __name__, str(jvm_port), str(port)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as relay:
        assert relay.stdout is not None
        try:
            said = relay.stdout.readline().strip()
            if not said.isdecimal():
                raise InputError(
                    f"Cannot listen on port {port}: {said}. Choose another with --port."
                )
            on_listening(int(said))
            if not relay.stdout.readline():
                raise InputError("The debugger could not be attached.")
            yield
        finally:
            relay.kill()


def _relay(jvm_port: int, port: int) -> None:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        print(str(error.strerror).partition(" (")[0])
        return
    jvm = socket.create_connection((LOOPBACK, jvm_port))
    jvm.sendall(_HANDSHAKE)
    jvm.recv(len(_HANDSHAKE), socket.MSG_WAITALL)
    print(listener.getsockname()[1], flush=True)
    with listener:
        debugger = _accept_debugger(listener)

    _ask(jvm, _SUSPEND)
    threads = _ask(jvm, _ALL_THREADS)
    count, ids = int.from_bytes(threads[:4]), threads[4:]
    event = struct.pack(">BIBI", _SUSPENDED_ALL, 1, _VM_START, 0) + ids[: len(ids) // count]
    debugger.sendall(_HANDSHAKE + _packet(_EVENTS, event))
    print("attached", flush=True)
    threading.Thread(target=_copy, args=(jvm, debugger), daemon=True).start()
    _copy(debugger, jvm)


def _accept_debugger(listener: socket.socket) -> socket.socket:
    """Some tools knock first, to see whether the port is open."""
    while True:
        visitor, _ = listener.accept()
        visitor.settimeout(5)
        with suppress(OSError), visitor.makefile("rb") as greeting:
            if greeting.read(len(_HANDSHAKE)) == _HANDSHAKE:
                visitor.settimeout(None)
                return visitor
        visitor.close()


def _packet(command: tuple[int, int], data: bytes = b"") -> bytes:
    return _HEADER.pack(_HEADER.size + len(data), 0, 0, *command) + data


def _ask(jvm: socket.socket, command: tuple[int, int]) -> bytes:
    jvm.sendall(_packet(command))
    length, *_ = _HEADER.unpack(jvm.recv(_HEADER.size, socket.MSG_WAITALL))
    return jvm.recv(length - _HEADER.size, socket.MSG_WAITALL) if length > _HEADER.size else b""


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(2**16):
            target.sendall(data)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # When it ends, the JVM resumes.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _relay(*map(int, sys.argv[1:]))
