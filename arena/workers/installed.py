"""Telling what is installed from what is the user's."""

import site
import sys
import sysconfig
from pathlib import Path


def installed_folders() -> list[Path]:
    """Python, its packages, tickscope and the system's devices."""
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib")]
    libraries.append(str(Path(sys.base_exec_prefix, "DLLs")))  # The compiled ones, on Windows.
    # Windows also lists the environment's own folder, which may be the user's project.
    packages = [each for each in site.getsitepackages() if each != sys.prefix]
    packages.append(site.getusersitepackages())
    our_packages = [
        each for name, each in list(sys.modules.items()) if name.split(".")[0] == "tickscope"
    ]
    ours = [folder for each in our_packages for folder in getattr(each, "__path__", ())]
    zipped = [
        each for each in sys.path if each.startswith(sys.base_prefix) and each.endswith(".zip")
    ]
    folders = (*libraries, *packages, *ours, *zipped, "/dev", "/proc", "/sys")
    return [Path(folder) for folder in folders]
