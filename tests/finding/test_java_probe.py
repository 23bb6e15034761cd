"""The probe of Java agents. Its checks run in a process of their own, to keep the JVM out of this."""

import subprocess
import sys
from pathlib import Path


def test_the_java_probe_and_what_is_found_with_it():
    checks = sorted(Path(__file__).parent.glob("java_*_checks.py"))
    assert checks
    # The JVM handles signals of its own, which pytest's fault handler would take for a crash.
    # Without conftest.py they keep this process's TICKSCOPE_HOME, and so its compiled classes.
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:faulthandler", "--noconftest"]
    done = subprocess.run([*command, *checks], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
