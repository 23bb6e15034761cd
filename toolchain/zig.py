"""Compiling the extensions with `zig cc`, which brings each system's C headers and a linker."""

import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError, PlatformError
from setuptools.modified import newer_group

from toolchain.choice import ZIG_PACKAGE

# By itself Zig may trap on undefined behaviour, and uses instructions that only this processor has.
FLAGS = ["-shared", "-s", "-DNDEBUG", "-fno-sanitize=undefined", "-mcpu=baseline"]
PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64", "win32": "x86"}  # Where Zig's name differs.


class BuildWithZig(build_ext):
    """To build for another system, give `--plat-name`, `--include-dirs` and `--library-dirs`."""

    def run(self) -> None:
        """The inherited one sets up the system's compiler, and on macOS may even run it."""
        if not find_spec("ziglang"):
            raise PlatformError(f'The engine needs a C compiler: pip install "{ZIG_PACKAGE}"')
        with ThreadPoolExecutor(self.parallel or 1) as pool:
            list(pool.map(self.build_extension, self.extensions))
        if self.inplace:
            self.copy_extensions_to_source()

    def build_extension(self, ext: Extension) -> None:
        filename = self.get_ext_filename(ext.name)  # type: ignore[no-untyped-call]
        module = Path(self.build_lib, filename)
        if not self.force and not newer_group([*ext.sources, *ext.depends], module, "newer"):
            return
        # Not straight to its place, since for Windows the linker leaves other files beside it.
        linked = Path(self.build_temp, ext.name, module.name)
        linked.parent.mkdir(parents=True, exist_ok=True)
        includes = [f"-I{folder}" for folder in self.include_dirs]
        options = [*FLAGS, *ext.extra_compile_args, *includes, *self.system_options()]
        self.zig_cc(*map(str, ext.sources), *options, "-o", str(linked))
        module.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(linked), str(module), preserve_times=False)

    def system_options(self) -> list[str]:
        processor = self.plat_name.rpartition("-")[2]
        if processor == "universal2":  # Python from python.org runs on both kinds of Mac.
            processor = platform.machine()
        processor = PROCESSORS.get(processor, processor)
        if self.plat_name.startswith("win"):
            # The headers of Python 3.11 tell 64 bits from 32 only under MSVC.
            width = [] if processor == "x86" else ["-DMS_WIN64="]
            return ["-target", f"{processor}-windows-gnu", *width, self.import_library()]
        if self.plat_name.startswith("macosx"):
            # With a target, Zig does not look for Apple's SDK. Python's symbols are found on loading.
            return ["-target", f"{processor}-macos.11.0", "-undefined", "dynamic_lookup"]
        return ["-fPIC"]

    def import_library(self) -> str:
        name = f"python{sys.version_info.major}{sys.version_info.minor}.lib"
        for folder in self.library_dirs:
            if Path(folder, name).exists():
                return str(Path(folder, name))
        raise PlatformError(f"This Python has no {name}. Install one from python.org.")

    def zig_cc(self, *arguments: str) -> None:
        cache = str(Path(self.build_temp, "zig").resolve())  # And not the user's home.
        environment = os.environ | {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache}
        command = [sys.executable, "-m", "ziglang", "cc", *arguments]
        if subprocess.run(command, env=environment, check=False).returncode != 0:
            raise CompileError(f"Zig could not compile {arguments[0]}.")
