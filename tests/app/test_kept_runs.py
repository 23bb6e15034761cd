"""Runs in the database: what comes back, what is dropped, and two servers on one folder."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from support.server import Client, Server, ask, server_in_thread, wait_until
from support.systems import KILL
from support.tiny import CORRIDOR, DOWN, LEVEL, RIGHT, UP, agent_source, write_agent, write_game
from tickscope import load_recording
from tickscope.app.runs.registry import RunLimits
from tickscope.app.storage.quotas import Quotas


def without_ids(part):
    """Decisions are numbered anew in each process."""
    if isinstance(part, dict):
        return {key: without_ids(value) for key, value in part.items() if key != "id"}
    return part


def all_that_is_shown(client):
    frame = client.frame
    if frame["decision"]:
        frame = client.whole()
    if frame["adviser"] and frame["action"] is not None and not frame["adviser"]["decision"]:
        frame = client.until(lambda frame: frame["adviser"]["decision"])
    parts = {key: part for key, part in frame.items() if not key.endswith("timeline")}
    del parts["commands_handled"]  # It counts for one socket.
    recording = urlopen(f"{client.url}/api/runs/{client.run['id']}/recording").read()
    return without_ids(parts) | {"timeline": client.timeline, "recording": recording}


def connect(server, **options):
    client = Client(server.url, **options)
    client.url = server.url
    return client


def reopen(client, run_id):
    client.send("attach", run=run_id)
    client.next("run")
    return client.settled()


def note(client, text):
    client.send("bookmark", note=text)
    return client.until(lambda frame: text in [mark["note"] for mark in frame["bookmarks"]])


def listed(url, **headers):
    return {run["id"]: run for run in ask(f"{url}/api/runs", **headers)[1]["runs"]}


def random_command(rng, frame):
    controller = {"agent": rng.choice(["random", "mcts", "astar"]), "budget": "100calls"}
    branch = rng.randrange(len(frame["branches"]))
    return rng.choice(
        [
            ("step", {"by": rng.choice([-2, -1, 1, 3])}),
            ("seek", {"tick": rng.randrange(8), "branch": branch}),
            ("force", {"actions": rng.choices(range(5), k=2)}),
            ("swap", {"controller": controller}),
            ("restart", {}),
            ("consult", {"controller": controller}),
            ("compare", {"rival": rng.choice([controller, branch, None])}),
            ("bookmark", {"note": rng.choice([None, "=1+1 ✓"])}),
            ("breaks", {"conditions": [{"kind": "cell", "cell": [rng.randrange(6), 1]}]}),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_whatever_was_done_is_the_same_after_a_kill(seed):
    rng = random.Random(seed)
    with Server() as server:
        with connect(server) as client:
            client.open("crypt", budget="100calls", seed=seed)
            for number in range(1, 41):
                kind, fields = random_command(rng, client.frame)
                client.send(kind, **fields)
                client.send("speed", ticks_a_second=number)  # Shows that the command has arrived.
                client.until(lambda frame, speed=number: frame["speed"] == speed)
                client.send("pause")
                client.settled()
            before, run_id = all_that_is_shown(client), client.run["id"]
            server.stop(KILL)
        server.start()
        with connect(server) as client:
            reopen(client, run_id)
            assert all_that_is_shown(client) == before


def test_answers_hits_and_unrepeatable_evidence_are_kept(tmp_path):
    agent = write_agent(
        tmp_path,
        "self.now = time.time_ns()\nreturn Action.RIGHT",
        head="import time",
        more="def explain(self):\n    return views.Table('Clock', ['now'], [[str(self.now)]])",
    )
    with Server("--agent", agent) as server:
        with connect(server) as client:
            client.open(CORRIDOR, "mine.py:Mine")
            client.send("breaks", conditions=[{"kind": "score"}])
            client.play_to_rest()
            client.send("inquire", into="luck")
            client.until(lambda frame: frame["inquiry"] and not frame["inquiry"]["is_open"])
            before, run_id = client.frame, client.run["id"]
            server.stop(KILL)
        server.start()
        with connect(server) as client:
            after = reopen(client, run_id)
    assert before["break_hits"] == [{"tick": 2, "reason": "The score changed by +2."}]
    for part in ("tick", "breaks", "break_hits", "stopped_by", "inquiry"):
        assert after[part] == before[part]
    assert after["evidence"]["views"][0]["title"] == "Clock"


def test_what_the_old_code_decided_is_kept_beside_the_new(tmp_path):
    agent = write_agent(tmp_path, "return Action.UP")
    with Server("--agent", agent) as server:
        with connect(server) as client:
            client.open(CORRIDOR, "mine.py:Mine", tick=2)
            agent.write_text(agent_source("return Action.RIGHT"))
            client.until(lambda frame: frame["superseded"] and frame["decision"])
            server.stop(KILL)
        server.start()
        with connect(server) as again:
            frame = reopen(again, client.run["id"])
    assert (frame["superseded"]["action"], frame["action"]) == (UP, RIGHT)


def test_an_edit_to_a_data_file_is_no_change_after_a_restart_but_the_next_is(tmp_path):
    move = tmp_path / "move.txt"
    move.write_text("UP")
    agent = write_agent(tmp_path, f"return Action[open({str(move)!r}).read()]")
    with Server("--agent", agent) as server:
        with connect(server) as client:
            client.open(CORRIDOR, "mine.py:Mine")
            move.write_text("RIGHT")
            client.until(lambda frame: frame["action"] == RIGHT)
            server.stop(KILL)
        server.start()
        with connect(server) as again:
            assert reopen(again, client.run["id"])["remarks"] == []
            assert again.whole()["has_full_evidence"]
            move.write_text("DOWN")
            again.until(lambda frame: frame["action"] == DOWN)


def test_version_1_of_the_database_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "debugger.sqlite3")) as database:
        database.executescript((Path(__file__).parent / "kept-run-1.sql").read_text("utf-8"))
    with Server(home=tmp_path) as server, connect(server) as client:
        (run_id,) = listed(server.url)
        frame = reopen(client, run_id)
    assert (frame["tick"], frame["branch"], len(frame["branches"])) == (2, 1, 2)
    assert (frame["bookmarks"][0]["note"], frame["breaks"][0]["kind"]) == ("A note", "score")
    assert frame["adviser"]["controller"]["agent"] == "random"


def test_a_run_keeps_its_own_game_when_the_files_change_or_go(tmp_path):
    write_game(tmp_path)
    with Server("--games", tmp_path) as server:
        with connect(server) as client:
            client.open("corridor", "astar", tick=2)
            opened = client.run
        server.stop()
        write_game(tmp_path, level=LEVEL.replace("c", "x"))
        server.start()
        with connect(server) as client:
            assert "files of corridor have changed" in reopen(client, opened["id"])["remarks"][0]
            assert (client.run["scene"], client.run["level"]) == (opened["scene"], None)
        server.stop()
        with Server(home=server.home) as without_games, connect(without_games) as client:
            assert reopen(client, opened["id"])["board"]["score"] == 2
            assert client.run["game"] is None


def test_two_servers_share_the_folder_and_neither_overwrites_the_other(tmp_path):
    with (
        Server(home=tmp_path) as one,
        Server(home=tmp_path) as two,
        connect(one) as first,
        connect(two) as second,
    ):
        first.open(CORRIDOR, "do-nothing", tick=2)
        original = first.run["id"]
        reopen(second, original)
        note(second, "from the second")
        first.seek(1)
        assert first.run["id"] == original  # Looking makes no copy.

        frame = note(first, "from the first")
        assert "goes on with a copy" in frame["remarks"][0]
        assert set(listed(two.url)) == {original, first.run["id"]}
        assert [mark["note"] for mark in reopen(second, first.run["id"])["bookmarks"]] == [
            "from the first"
        ]
        assert [mark["note"] for mark in reopen(first, original)["bookmarks"]] == [
            "from the second"
        ]


def test_an_address_never_plays_a_run_further(client):
    client.open(CORRIDOR, "random", tick=0)
    for place, lack in [
        ({"tick": 9}, "does not reach tick 9"),
        ({"tick": 0, "branch": 3}, "no branch 3"),
    ]:
        client.send("attach", run=client.run["id"], **place)
        client.next("run")
        frame = client.settled()
        assert lack in frame["remarks"][-1]
        assert (frame["tick"], frame["branches"][0]["ticks"]) == (0, 1)


def test_only_plain_runs_are_dropped_and_the_oldest_first():
    limits = RunLimits(quotas=Quotas(host=10_000))
    with server_in_thread(limits=limits) as (url, _), Client(url) as client:

        def new_run():
            client.open(CORRIDOR, "do-nothing", tick=3)
            return client.run["id"]

        named = new_run()
        ask(f"{url}/api/runs/{named}?name=mine", "PATCH")
        noted = new_run()
        note(client, "")
        forced = new_run()
        client.send("force", actions=[RIGHT])
        client.settled(4)
        branched = new_run()
        client.seek(0)
        client.send("swap", controller={"agent": "random"})
        client.until(lambda frame: frame["branch"] == 1)
        plain = [new_run() for _ in range(8)]

        wait_until(lambda: plain[2] not in listed(url))
        kept = listed(url)
    assert {run for run in kept if kept[run]["is_lasting"]} == {named, noted, forced, branched}
    survivors = [run for run in plain if run in kept]
    assert survivors == plain[-len(survivors) :]
    assert 2 <= len(survivors) <= 5


def test_a_guest_has_their_own_runs_under_a_quota():
    limits = RunLimits(quotas=Quotas(guest=4000))
    ann, bob = ({"Cookie": f"tickscope-guest={name}"} for name in ("ann", "bob"))
    with server_in_thread(limits=limits, is_class=True) as (url, _):
        runs = f"{url}/api/runs"
        with Client(url, "?token=guest", additional_headers=ann) as client:
            client.open(CORRIDOR, "do-nothing")
            small = client.run["id"]
            note(client, "mine")
            client.open(CORRIDOR, "do-nothing")
            client.send("force", actions=[RIGHT] + [UP] * 25)
            assert (
                "that a guest may keep"
                in client.until(lambda frame: frame["over_quota"])["over_quota"]
            )
            client.send("open", game=CORRIDOR)
            assert "delete some" in client.next("refusal")["message"]

            assert ask(f"{runs}?token=guest", **bob)[1]["runs"] == []
            for method in ("DELETE", "PATCH"):
                assert ask(f"{runs}/{small}?token=guest&name=x", method, **bob)[0] == 400
            with Client(url, "?token=guest", additional_headers=bob) as other:
                assert reopen(other, small)["bookmarks"][0]["note"] == "mine"
                assert other.run["id"] != small
                note(other, "on Bob's copy")
            _, found = ask(f"{runs}?token=host&search=GUEST+seed+1")
            assert (found["total"], len({run["guest"] for run in found["runs"]})) == (3, 2)

            assert ask(f"{runs}/{client.run['id']}?token=guest", "DELETE", **ann)[0] == 200
            client.next("gone")
            frame = reopen(client, small)
            assert (frame["over_quota"], frame["bookmarks"][0]["note"]) == ("", "mine")
            assert client.seek(2)["decision"]


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs limits on another process")
def test_a_full_disk_is_said_at_once_and_nothing_is_lost_once_there_is_room():
    with Server() as server:
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        with connect(server) as client:
            client.open(CORRIDOR, "do-nothing", tick=2)
            process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
            assert "not being kept" in note(client, "while full")["save_failure"]
            client.send("force", actions=[DOWN])
            client.settled(3)
            process.rlimit(psutil.RLIMIT_FSIZE, usual)
            client.until(lambda frame: not frame["save_failure"])
            server.stop(KILL)
        server.start()
        with connect(server) as again:
            frame = reopen(again, client.run["id"])
    assert (frame["bookmarks"][0]["note"], frame["board"]["outcome"]) == ("while full", "loss")


def test_a_damaged_or_newer_database_is_left_alone_and_the_debugger_works(tmp_path):
    file = tmp_path / "debugger.sqlite3"
    newer = sqlite3.connect(file)
    newer.execute("PRAGMA user_version = 99")
    newer.close()
    for content, cause in [(file.read_bytes(), "newer tickscope"), (b"rubbish" * 99, "damaged")]:
        file.write_bytes(content)
        with Server(home=tmp_path) as server, connect(server) as client:
            assert cause in client.open(CORRIDOR, "do-nothing", tick=2)["save_failure"]
            assert cause in ask(f"{server.url}/api/runs")[1]["message"]
        assert file.read_bytes() == content


def test_work_that_the_database_cannot_take_is_saved_elsewhere_at_the_end(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (tmp_path / "debugger.sqlite3").write_bytes(b"rubbish" * 99)
    with Server(home=tmp_path) as server, connect(server) as client:
        client.open(CORRIDOR, "do-nothing", tick=2)
        note(client, "mine")
    (saved,) = tmp_path.glob("tickscope-*/run.json")
    assert load_recording(saved).bookmarks[0].note == "mine"
