"""Maps the top-level folders into the one package `tickscope`, and compiles the engine."""

import multiprocessing
import os
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

FOLDERS = ["agents", "app", "arena", "engine", "games", "java", "lessons", "static", "templates"]
STAGING = Path("build/cython")

# Whole numbers wrap as in Java, and no multiply-add is fused, so that all processors agree.
GCC_FLAGS = ["-O2", "-g0", "-fwrapv", "-ffp-contract=off", "-fno-math-errno"]
MSVC_FLAGS = ["/fp:strict"]


NO_COMPILER = """
tickscope's engine needs a C compiler and Python's headers, and could not use them. To get them:
  Debian or Ubuntu:  sudo apt install build-essential python3-dev
  macOS:             xcode-select --install
  Windows:           install Microsoft's C++ Build Tools
"""


class BuildWithPlainFailure(build_ext):
    def build_extensions(self) -> None:
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CCompilerError, ExecError, PlatformError):
            sys.exit(NO_COMPILER)
        super().build_extensions()


def packages() -> list[str]:
    found = ["tickscope"]
    for folder in FOLDERS:
        found.append(f"tickscope.{folder}")
        inner = find_namespace_packages(folder, exclude=["*__pycache__"])
        found += [f"tickscope.{folder}.{name}" for name in inner]
    return found


def cython_files(pattern: str) -> list[Path]:
    return sorted(path for folder in FOLDERS for path in Path(folder).rglob(pattern))


def stage_declarations() -> None:
    """Cython finds `tickscope.engine.x` only under a real folder of that name."""
    for declaration in cython_files("*.pxd"):
        staged = STAGING / "tickscope" / declaration
        staged.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(declaration, staged)
        for parent in staged.relative_to(STAGING).parents[:-1]:
            (STAGING / parent / "__init__.py").touch()


def extensions() -> list[Extension]:
    flags = MSVC_FLAGS if sys.platform == "win32" else GCC_FLAGS
    return [
        Extension(
            ".".join(["tickscope", *source.with_suffix("").parts]),
            [source.as_posix()],
            extra_compile_args=flags,
        )
        for source in cython_files("*.pyx")
    ]


# Cython warns of each dataclass whose base is in another module, in case that has fields. None has.
Errors.LEVEL = 3
stage_declarations()
setup(
    packages=packages(),
    package_dir={
        "tickscope": "src/tickscope",
        **{f"tickscope.{folder}": folder for folder in FOLDERS},
    },
    ext_modules=cythonize(
        extensions(),
        build_dir="build/c",
        quiet=True,
        # A process that is not forked would run this whole file again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        include_path=[str(STAGING)],
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "cdivision": True,
            "cpow": False,
        },
    ),
    cmdclass={"build_ext": BuildWithPlainFailure},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
