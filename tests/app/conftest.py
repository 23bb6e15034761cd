import pytest

from support.server import Client, Server


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def client(server):
    with Client(server.url) as connected:
        yield connected
