"""A guest reaches no results, and no run of a marking."""

import json

import pytest

from support.experiments import CAVE, RULES, Lab, fetch_page
from support.server import Client, ask, server_in_thread, wait_until
from support.tiny import agent_source


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("course") / "lab")
    lab.write("class/ana/agent.py", agent_source("return Action.RIGHT"))
    lab.run('agents = ["class/*/agent.py"]\nseeds = 1')
    with server_in_thread(results=lab.out.parent, is_class=True) as served:
        yield served


def open_hidden_level(host):
    host.send("open_result", experiment="trial", row=2)
    return host.next("run")


def answer_to(client, kind, **fields):
    client.send(kind, **fields)
    while (message := client.receive())["type"] == "agents":
        pass
    return message


@pytest.mark.parametrize("path", ["/results", "/results/trial", "/results/trial/lost-1"])
def test_a_guest_gets_no_page_of_results(classroom, path):
    url, _ = classroom
    status, page = fetch_page(f"{url}{path}?token=guest")
    assert status == 403
    assert "trial" not in page


def test_only_the_host_is_offered_results(classroom):
    url, _ = classroom
    assert 'href="/results"' not in fetch_page(f"{url}/?token=guest")[1]
    assert 'href="/results"' in fetch_page(f"{url}/?token=host")[1]
    assert 'href="/results/trial"' in fetch_page(f"{url}/results?token=host")[1]


def test_a_guest_opens_no_row(classroom):
    with Client(classroom[0], "?token=guest") as guest:
        assert "Only the host" in str(answer_to(guest, "open_result", experiment="trial", row=2))


def test_a_marked_run_that_the_host_opened_stays_private(classroom):
    url, services = classroom
    with Client(url, "?token=host") as host, Client(url, "?token=guest") as guest:
        run = open_hidden_level(host)
        assert answer_to(guest, "watch", channel=run["channel"])["type"] == "gone"
        host.open("crypt", "do-nothing")
        assert guest.next("run")["game"] == host.run["game"]  # The watcher follows again.

    wait_until(lambda: all(each.id != run["id"] for each in list(services.runs._slots)))
    with Client(url, "?token=guest") as guest:  # It is now read from the database.
        assert answer_to(guest, "attach", run=run["id"])["type"] == "gone"
    for part in ("recording", "actions", "page"):
        assert fetch_page(f"{url}/api/runs/{run['id']}/{part}?token=guest")[0] == 400
    position = json.dumps({"run": run["id"], "rules": RULES}).encode()
    for token, status in (("guest", 400), ("host", 200)):
        assert ask(f"{url}/api/editor/position?token={token}", "POST", position)[0] == status
    assert ask(f"{url}/api/runs/{run['id']}/recording?token=host")[0] == 200


def test_a_hidden_level_stays_private_with_another_seed(classroom):
    url, _ = classroom
    with Client(url, "?token=host") as host:
        open_hidden_level(host)
        host.open({"name": "hall", "rules": RULES, "level": CAVE}, "do-nothing", seed=7)
        assert ask(f"{url}/api/runs/{host.run['id']}/recording?token=guest")[0] == 400
