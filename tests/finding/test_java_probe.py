"""The probe of Java agents. Its checks run in a process of their own, to keep the JVM out of this."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "name", ["java_probe_checks.py", "java_list_checks.py", "java_search_checks.py"]
)
def test_the_java_probe_and_what_is_found_with_it(name):
    checks = Path(__file__).with_name(name)
    # The JVM handles signals of its own, which pytest's fault handler would take for a crash.
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:faulthandler", str(checks)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
