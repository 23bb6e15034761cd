import json
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image

from support.exports import embedded
from support.server import Client, Server, wait_until

# Once told to, it stays in its decision until the file is gone.
GATED_AGENT = """
import time
from pathlib import Path
from tickscope import Agent

class Gated(Agent):
    def act(self, state, budget):
        gate = Path(__file__).with_suffix(".gate")
        while gate.exists():
            gate.with_suffix(".waiting").touch()
            time.sleep(0.02)
        return state.actions[0]
"""


def fetch(url, body=None):
    with build_opener(ProxyHandler({})).open(url, body) as response:
        return response.read()


def png(size):
    content = BytesIO()
    Image.new("RGB", size).save(content, "PNG")
    return b64encode(content.getvalue())


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    file = tmp_path_factory.mktemp("agents") / "gated.py"
    file.write_text(GATED_AGENT, encoding="utf-8")
    return file


@pytest.fixture(scope="module")
def server(agent):
    with Server("--agent", agent) as running:
        yield running


def test_the_run_goes_on_while_its_page_is_written(server, agent):
    gate = agent.with_suffix(".gate")
    with Client(server.url) as client, ThreadPoolExecutor() as threads:
        client.open("cargo", "gated.py:Gated", tick=2)
        client.send("bookmark", note="")
        client.whole()
        client.seek(1)
        client.whole()
        gate.touch()
        page = threads.submit(fetch, f"{server.url}/api/runs/{client.run['id']}/page")
        wait_until(agent.with_suffix(".waiting").exists)
        client.send("force", actions=[0])
        client.send("swap", controller={"agent": "random"})
        client.seek(6)
        assert not page.done()
        gate.unlink()
        tape = embedded(page.result().decode())
    assert (len(tape["ticks"]), tape["start"]) == (3, 1)
    assert client.run["id"] not in json.dumps(tape)
    assert client.run["id"] not in json.dumps(tape)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"", "1 to 150 pictures"),
        (b"\n".join([png((2, 2))] * 151), "1 to 150 pictures"),
        (b"not a picture", "not a PNG"),
        (png((2000, 2)), "beyond the limit"),
    ],
    ids=["none", "too many", "no picture", "too wide"],
)
def test_bad_pictures_are_refused(server, body, message):
    with Client(server.url) as client:
        client.open("cargo", "random")
        with pytest.raises(HTTPError) as refusal:
            fetch(f"{server.url}/api/runs/{client.run['id']}/gif?speed=5", body)
    assert message in json.load(refusal.value)["message"]
