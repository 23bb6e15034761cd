"""Maps the top-level folders into the one package `tickscope`, and compiles the engine."""

import multiprocessing
import os
import shutil
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext

from toolchain.choice import needs_zig
from toolchain.zig import BuildWithZig

FOLDERS = ["agents", "app", "arena", "engine", "games", "java", "lessons", "static", "templates"]
EXAMPLE_FOLDERS = ["examples", "experiments"]  # Shipped as data, for `tickscope examples`.
STAGING = Path("build/cython")

# Whole numbers wrap as in Java, and no multiply-add is fused, so that all processors agree.
FLAGS = ["-O2", "-g0", "-fwrapv", "-ffp-contract=off", "-fno-math-errno"]

NO_HEADERS = """
tickscope's engine needs Python's headers, and this Python has none. To get them:
  Debian or Ubuntu:  sudo apt install python{0}.{1}-dev
  Fedora:            sudo dnf install python{0}.{1}-devel
"""


def packages() -> list[str]:
    found = ["tickscope"]
    for folder in FOLDERS + EXAMPLE_FOLDERS:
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
    return [
        Extension(
            ".".join(["tickscope", *source.with_suffix("").parts]),
            [source.as_posix()],
            extra_compile_args=FLAGS,
        )
        for source in cython_files("*.pyx")
    ]


if not Path(sysconfig.get_path("include"), "Python.h").exists():
    sys.exit(NO_HEADERS.format(*sys.version_info))

# Cython warns of each dataclass whose base is in another module, in case that has fields. None has.
Errors.LEVEL = 3
stage_declarations()
setup(
    packages=packages(),
    package_dir={
        "tickscope": "src/tickscope",
        **{f"tickscope.{folder}": folder for folder in FOLDERS + EXAMPLE_FOLDERS},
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
    cmdclass={"build_ext": BuildWithZig if needs_zig() else build_ext},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
