import pytest


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    """Tests neither see nor touch the user's kept collections."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TICKSCOPE_HOME", str(tmp_path_factory.mktemp("home")))
        yield
