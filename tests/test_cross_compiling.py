"""The engine compiles and links for Windows and macOS. Nothing here can run the result."""

import os
import shutil
import subprocess
import sys

import pytest

from support.installing import ROOT, run

pytestmark = pytest.mark.long

VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"


def python_for(platform, folder):
    """The headers and libraries of conda-forge's Python for another system."""
    if not shutil.which("micromamba"):
        pytest.skip(f"Python's headers for {platform} come from micromamba, which is absent")
    command = ["micromamba", "create", "--yes", "--no-deps", "--channel=conda-forge"]
    command += ["--platform", platform, "--prefix", folder, f"python={VERSION}"]
    environment = os.environ | {"CONDA_OVERRIDE_OSX": "11.0"}
    if subprocess.run(command, env=environment, capture_output=True).returncode != 0:
        pytest.skip(f"Python's headers for {platform} could not be had from conda-forge")
    return folder


def build(folder, suffix, *options):
    """The extensions, and no other file."""
    command = [sys.executable, "setup.py", "build_ext", *options]
    command += ["--build-lib", folder / "lib", "--build-temp", folder / "temp"]
    settings = {"CC": "no-such-compiler", "SETUPTOOLS_EXT_SUFFIX": suffix}
    run(*command, cwd=ROOT, env=os.environ | settings)
    built = sorted(path for path in (folder / "lib").rglob("*") if path.is_file())
    sources = run("git", "ls-files", "*.pyx", cwd=ROOT).splitlines()
    package = folder / "lib" / "tickscope"
    assert built == sorted((package / source).with_suffix(suffix) for source in sources)
    return built


def test_for_windows(tmp_path):
    import pefile

    python = python_for("win-64", tmp_path / "Program Files")
    folders = ["--include-dirs", python / "include", "--library-dirs", python / "libs"]
    library = f"python{VERSION.replace('.', '')}.dll"
    for module in build(tmp_path, ".pyd", "--plat-name=win-amd64", *folders):
        image = pefile.PE(data=module.read_bytes())
        assert image.is_dll()
        assert image.FILE_HEADER.Machine == pefile.MACHINE_TYPE["IMAGE_FILE_MACHINE_AMD64"]
        exported = [symbol.name.decode() for symbol in image.DIRECTORY_ENTRY_EXPORT.symbols]
        assert exported == [f"PyInit_{module.stem}"]
        imported = {entry.dll.decode().lower() for entry in image.DIRECTORY_ENTRY_IMPORT}
        # The others are part of Windows 10.
        others = {name for name in imported if not name.startswith("api-ms-win-crt-")}
        assert others - {"kernel32.dll"} == {library}


def test_for_macos(tmp_path):
    from macholib import mach_o
    from macholib.MachO import MachO
    from macholib.SymbolTable import SymbolTable

    headers = python_for("osx-arm64", tmp_path / "python") / "include" / f"python{VERSION}"
    for module in build(
        tmp_path, ".so", "--plat-name=macosx-11.0-arm64", "--include-dirs", headers
    ):
        image = MachO(module)
        (header,) = image.headers
        assert mach_o.CPU_TYPE_NAMES[header.header.cputype] == "ARM64"
        exported = [name.decode() for _, name in SymbolTable(image).extdefsyms]
        assert f"_PyInit_{module.stem}" in exported
        assert [name for *_, name in header.walkRelocatables()] == ["/usr/lib/libSystem.B.dylib"]
        # Apple's processors run no code without one.
        assert mach_o.LC_CODE_SIGNATURE in [load.cmd for load, *_ in header.commands]
