"""Which compiler builds the engine: the system's if it works, or else Zig's clang from PyPI."""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

# Its options change between minor versions, and 0.17 has no wheel for older Macs.
ZIG_PACKAGE = "ziglang~=0.16.0"


def compiler_packages() -> list[str]:
    return [ZIG_PACKAGE] if needs_zig() else []


def needs_zig() -> bool:
    if sys.platform == "win32":
        return True  # Never MSVC: it does not promise that whole numbers wrap.
    # Without Apple's tools, `cc` is a stub that opens a dialog to offer them.
    if sys.platform == "darwin" and not succeeds("xcode-select", "--print-path"):
        return True
    return not system_compiler_works()


def system_compiler_works() -> bool:
    """One that is on the path may still lack the C library's headers, or a linker."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    with TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <stdio.h>\nint main(void) { return 0; }\n")
        return succeeds(*compiler, source, "-o", source.with_suffix(""))


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False
