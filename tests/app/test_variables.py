"""An agent's variables, its source line, pins and their breakpoints, on the real server."""

import json
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from support.exports import embedded
from support.keeper import SECRET, SOURCE, line_of, write_keeper
from support.server import Client, Server, ask, server_in_thread, tickscope
from support.tiny import CORRIDOR, RIGHT, write_agent, write_game

KEEPER = "keeper.py:Keeper"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("agents")


@pytest.fixture(scope="module")
def url(folder):
    clock = write_agent(
        folder,
        "self.now = time.perf_counter_ns()\nreturn Action.NIL",
        head="import time",
        more="def explain(self):\n    yield views.Table('Now', ['now'], [[str(self.now)]])",
    )
    agents = [write_keeper(folder), clock]
    with server_in_thread(agents=agents, games=[write_game(folder).parent], is_class=True) as made:
        yield made[0]


def connect(url, token="host"):
    return Client(url, f"?token={token}")


def cookie(url, token="host"):
    return {"Cookie": f"tickscope-{url.rpartition(':')[2]}={token}"}


def export(url, run, token="host"):
    with urlopen(Request(f"{url}/api/runs/{run}/page", headers=cookie(url, token))) as response:
        return embedded(response.read().decode())


@pytest.fixture
def client(url):
    with connect(url) as connected:
        yield connected


def variables_of(client, step=None):
    while True:
        variables = client.next("variables")
        is_here = variables["decision"] == client.frame["decision"]["id"]
        if is_here and (variables["moment"] or {}).get("step") == step:
            return variables | {"rows": {row["name"]: row for row in variables["rows"]}}


def browse(client, *opened, step=None):
    client.send("browse", opened=dict.fromkeys(opened, True))
    return variables_of(client, step)


def go_inside(client, step):
    client.send("inside", step=step)
    return client.until(lambda frame: (frame["moment"] or {}).get("step") == step)


def pinned(client, name):
    """Its values, once every tick has been read."""
    while not all(name in entry.get("pinned", {}) for entry in client.timeline):
        client.next("frame")
    return [entry["pinned"][name] for entry in client.timeline]


def test_fields_statics_and_returned_calls_with_what_the_tick_changed(client):
    client.open(CORRIDOR, KEEPER, tick=2)
    variables = browse(client, "self.visits", "(statics)")
    rows = variables["rows"]
    assert variables["since"] == "tick"
    assert (rows["self.count"]["text"], rows["self.count"]["was"]) == ("30", "20")
    assert rows["LIMIT"]["text"] == "7"
    assert rows["Keeper.search()"]["has_returned"]
    assert rows["Keeper.search().total"]["text"] == "8"
    changes = {name: row["change"] for name, row in rows.items() if "change" in row}
    assert {name for name in changes if name.startswith("self.")} == {
        "self.count",
        "self.squares",  # Only deep inside.
        "self.visits",
        "self.visits[(3, 1)]",
        "self.history",
        "self.ahead",
    }
    assert changes["self.visits[(3, 1)]"] == "new"
    assert rows["self.visits[(3, 1)]"]["cell"] == [3, 1]
    assert "self.history[0]" not in rows

    held = variables["states"]["self.ahead"]
    assert (held["board"]["tick"], held["board"]["avatar"][2]) == (3, 20)
    assert (held["path"], held["is_sample"]) == ([RIGHT], False)


def test_a_long_collection_comes_in_pages_that_stay_open(client):
    client.open(CORRIDOR, KEEPER, tick=1)
    rows = browse(client, "self.squares", "self.squares[0:2500]", "self.squares[50:100]")["rows"]
    assert rows["self.squares[99]"]["text"] == str(99 * 99)
    assert "self.squares[100]" not in rows
    assert rows["self.squares[2500:5000]"]["label"] == "[2,500 … 2,999]"
    assert [name for name, row in rows.items() if "squares[" in name and "change" in row] == [
        "self.squares[0:2500]",
        "self.squares[50:100]",
        "self.squares[70]",
    ]
    client.seek(2)
    assert variables_of(client)["rows"]["self.squares[70]"]["text"] == "-30"


@pytest.mark.parametrize(
    ("agent", "budget", "local", "values", "lines"),
    [
        ("Keeper", "300calls", "Keeper.search().total", ["0", "1"], ("for turn", "total += turn")),
        ("Budgeted", "5iterations", "Budgeted.act().rounds", ["2", "3"], ("in budget",)),
        ("Flood", "300calls", "Flood.act().taken", ["2", "3"], ("while frontier", "popleft")),
    ],
)
def test_each_kind_of_step_has_its_line_and_its_locals(client, agent, budget, local, values, lines):
    client.open(CORRIDOR, f"keeper.py:{agent}", budget)
    source = go_inside(client, 3)["evidence"]["source"]
    assert source["file"] == "keeper.py"
    assert source["line"] in map(line_of, lines)
    lit = source["lines"][source["line"] - source["first_line"]]
    assert any(line in lit for line in lines)
    variables = browse(client, step=3)
    row = variables["rows"][local]
    assert ([row["was"], row["text"]], variables["since"]) == (values, "step")


def test_an_open_list_has_its_own_steps_and_takes_no_progress_from_tried(client):
    client.open(CORRIDOR, "keeper.py:Flood")
    evidence = client.whole()["evidence"]
    assert evidence["own_steps"] == {"count": 12, "name": "entry"}
    assert "progress" not in evidence


def test_a_built_in_agents_fields_are_read_at_a_step_too(client):
    client.open(CORRIDOR, "mcts", "20iterations")
    go_inside(client, 7)
    rows = browse(client, "self.root", step=7)["rows"]
    assert rows["self.root.visits"]["text"] == "7"


def test_an_agent_that_does_not_repeat_shows_no_variables_of_another_decision(client):
    client.open(CORRIDOR, "mine.py:Mine")
    variables = browse(client)
    assert not variables["rows"]
    assert "decides differently" in variables["remark"]


def test_pins_fill_in_the_ticks_that_were_played_and_follow_new_ones(client):
    client.open(CORRIDOR, KEEPER, tick=2)
    expected = {
        "self.count": [10, 20, 30, 40, 50],
        "len(self.history)": [1, 2, 3, 4, 5],
        "Keeper.search().total": [6, 7, 8, 9, 10],
        "self.visits[(2, 1)]": [None, 20, 20, 20, 20],
        "self.squares[70]": [-10, -20, -30, -40, -50],
        "LIMIT": [7] * 5,
        "self.motto": [None] * 5,
        "__import__('os').getpid()": [None] * 5,
    }
    client.send("pins", names=list(expected))
    assert pinned(client, "self.count") == [10, 20, 30]
    client.seek(4)
    assert {name: pinned(client, name) for name in expected} == expected
    assert client.whole()["has_full_evidence"]


@pytest.mark.parametrize(
    ("condition", "tick", "reason"),
    [
        ({"variable": "self.count", "test": ">", "number": 45}, 4, "self.count is 50, so > 45."),
        ({"variable": "Keeper.search().total", "test": "==", "number": 9}, 3, "total is 9"),
        ({"variable": "len(self.history)", "test": "changes"}, 1, "changed from 1 to 2."),
    ],
)
def test_a_breakpoint_on_a_variable(client, condition, tick, reason):
    client.open(CORRIDOR, KEEPER)
    client.send("breaks", conditions=[{"kind": "variable", **condition}])
    frame = client.play_to_rest()
    assert frame["tick"] == tick
    assert reason in frame["stopped_by"]


def test_a_breakpoint_that_cannot_hold_says_so(client):
    client.open(CORRIDOR, KEEPER)
    client.send("breaks", conditions=[{"kind": "variable", "variable": "self.count", "test": ">"}])
    assert "Give a number" in client.next("refusal")["message"]
    misspelt = {"kind": "variable", "variable": "self.cuont", "test": "changes"}
    client.send("breaks", conditions=[misspelt])
    client.until(lambda frame: frame.get("no_numbers") == ["self.cuont"])


def test_guests_watchers_and_exports_get_no_variable_of_the_hosts(url, client, folder):
    client.open(CORRIDOR, KEEPER, tick=1)
    assert SECRET in browse(client)["rows"]["self.password"]["text"]
    client.send("pins", names=["self.count"])
    client.send("bookmark", note="here")
    pinned(client, "self.count")
    go_inside(client, 2)

    with connect(url, "guest") as guest:
        guest.send("watch", channel=client.run["channel"])
        assert pinned_after_frame(guest) == [10, 20]
        assert guest.frame["evidence"]["source"]["lines"]
        assert SECRET not in json.dumps(guest.frame)
        guest.send("browse", opened={})
        assert "watching" in guest.next("refusal")["message"]

        assert not guest.open(CORRIDOR, KEEPER).get("has_variables")
        variables = browse(guest)
        assert (variables["rows"], "Only the host" in variables["remark"]) == ({}, True)
        guest.send("pins", names=["self.count"])
        assert pinned(guest, "self.count") == [None]
        guest.send("inside", step=1)
        assert "source" not in guest.until(lambda frame: frame["moment"])["evidence"]
        left = guest.run["id"]
        guest.open(CORRIDOR, "mcts")
        assert browse(guest)["rows"]
    assert export(url, left, "guest")["timeline"][0].get("pinned", {}).get("self.count") is None

    run = export(url, client.run["id"])
    text = json.dumps(run)
    assert not any(private in text for private in (SECRET, "/home/teacher", str(folder)))
    assert run["ticks"][1]["moments"]
    assert not any("source" in moment["evidence"] for moment in run["ticks"][1]["moments"])
    assert [entry["pinned"] for entry in run["timeline"]] == [{"self.count": n} for n in (10, 20)]


def pinned_after_frame(client):
    client.next("frame")
    return pinned(client, "self.count")


def test_a_restart_keeps_pins_and_breakpoints_and_a_broken_edit_is_not_shown(tmp_path):
    file = write_keeper(tmp_path)
    condition = {"kind": "variable", "variable": "self.count", "test": ">=", "number": 50}
    with Server("--agent", file) as server:
        with Client(server.url) as client:
            client.open(CORRIDOR, KEEPER, tick=2)
            client.send("pins", names=["self.count"])
            client.send("breaks", conditions=[condition])
            client.until(lambda frame: frame["breaks"])
            run = client.run["id"]
        server.stop()
        server.start()
        with Client(server.url) as client:
            client.send("attach", run=run)
            assert pinned_after_frame(client) == [10, 20, 30]
            assert client.play_to_rest()["tick"] == 4
            client.whole()

            file.write_text(f"this does not load\n\n\n{SOURCE}", encoding="utf-8")
            while not client.next("agents")["problems"]:
                pass
            source = go_inside(client, 2)["evidence"]["source"]
            assert "for turn" in source["lines"][line_of("for turn") - source["first_line"]]


def test_a_recording_from_play_shows_what_a_decision_printed(url, client, folder):
    saved = folder / "run.json"
    tickscope(
        "play", folder / "corridor.txt", "--agent", folder / KEEPER, "--save", saved, check=True
    )
    assert "deciding at" not in saved.read_text(encoding="utf-8")
    _, command = ask(f"{url}/api/runs?name=run.json", "POST", saved.read_bytes(), **cookie(url))
    client.send("attach", run=command["run"], tick=3)
    client.settled(3)
    assert client.whole()["decision"]["output"] == "deciding at 3\n"
    assert client.timeline[3]["output"] == "deciding at 3\n"


@pytest.mark.long
def test_a_java_agent_has_its_line_its_locals_its_states_and_its_pins():
    file = Path(__file__).resolve().parents[2] / "examples" / "java" / "mine" / "Agent.java"
    with server_in_thread(agents=[file]) as (url, _), Client(url) as client:
        client.open(CORRIDOR, "Agent.java:mine.Agent", tick=1)
        variables = browse(client, "this.options", "this.options[1]", "(statics)")
        rows = variables["rows"]
        assert rows["Agent.DEPTH"]["text"] == "10"
        assert rows["this.options[1].action"]["text"] == "RIGHT"
        assert rows["Agent.act()"]["has_returned"]
        assert "this.options[1].state" in variables["states"]
        x = client.frame["board"]["avatar"][2] + 10
        assert rows["this.options[1].place"]["cell"][0] == x / 10

        client.send("pins", names=["len(this.options)", "Agent.act().best.rollouts"])
        assert pinned(client, "len(this.options)") == [4, 4]
        rollouts = pinned(client, "Agent.act().best.rollouts")[1]
        assert f"after {rollouts:g} rollouts" in client.frame["decision"]["output"]

        source = go_inside(client, 6)["evidence"]["source"]
        lines = file.read_text(encoding="utf-8").splitlines()
        lit = source["lines"][source["line"] - source["first_line"]]
        assert (source["file"], lit.strip()) == ("Agent.java", lines[source["line"] - 1].strip())
        assert "has_returned" not in variables_of(client, 6)["rows"]["Agent.act()"]
