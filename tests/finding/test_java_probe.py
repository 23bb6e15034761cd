"""The probe of Java agents. Its checks run in a process of their own, to keep the JVM out of this."""

import subprocess
import sys
from pathlib import Path


def test_the_java_probe():
    checks = Path(__file__).with_name("java_probe_checks.py")
    # The JVM handles signals of its own, which pytest's fault handler would take for a crash.
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:faulthandler", str(checks)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
