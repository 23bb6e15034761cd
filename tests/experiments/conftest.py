import pytest

from support.experiments import Lab


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.setenv("TICKSCOPE_HOME", str(tmp_path / "home"))  # No kept collections.
    return Lab(tmp_path / "lab")
