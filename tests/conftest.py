import compileall
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
QUICK_FOLDERS = (TESTS / "agents", TESTS / "editor", TESTS / "engine", TESTS / "games")


def pytest_sessionstart(session):
    """Tests start hundreds of processes. Under PYTHONDONTWRITEBYTECODE each would compile anew."""
    if not hasattr(session.config, "workerinput"):  # Once, and not in each of xdist's workers.
        for folder in ("src", "engine", "agents", "arena", "app"):
            compileall.compile_dir(TESTS.parent / folder, quiet=2)


def pytest_collection_modifyitems(items):
    """Quick files go last, so that no core is idle while a slow file ends the run."""
    items.sort(key=lambda item: item.path.parent in QUICK_FOLDERS)


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    """Tests neither see nor touch the user's kept collections."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TICKSCOPE_HOME", str(tmp_path_factory.mktemp("home")))
        yield
