"""What tests need that Windows lacks."""

import signal
import sys

import pytest

IS_WINDOWS = sys.platform == "win32"

needs_signals = pytest.mark.skipif(IS_WINDOWS, reason="it sends a POSIX signal")
needs_links = pytest.mark.skipif(IS_WINDOWS, reason="Windows lets few users make symbolic links")

KILL = signal.SIGTERM if IS_WINDOWS else signal.SIGKILL  # There it is just as sudden.
INTERRUPT = pytest.param(signal.SIGINT, marks=needs_signals)
