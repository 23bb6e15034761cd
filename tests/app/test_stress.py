"""The server under rough use, all on loopback."""

import gc
import signal

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from support.server import Client, Server, ask, server_in_thread, wait_until
from support.systems import INTERRUPT, KILL
from support.tiny import CORRIDOR, RULES, write_agent
from tickscope.app.protocol.commands import MAX_MESSAGE_BYTES
from tickscope.app.runs.registry import RunLimits
from tickscope.app.runs.run import Run
from tickscope.arena.recording_format import MAX_BYTES


@pytest.mark.parametrize(
    "text",
    [
        "",
        "not json",
        "[]",
        b"\x00binary",
        '{"type": "fly"}',
        '{"type": "seek", "tick": -1}',
        '{"type": "seek", "tick": 1, "branch": 99}',
        '{"type": "force", "actions": [9]}',
        '{"type": "speed", "ticks_a_second": NaN}',
        '{"type": "swap", "controller": {"agent": "nobody"}}',
        '{"type": "swap", "controller": {"agent": "mcts", "budget": "9999999999calls"}}',
        '{"type": "open", "game": "crypt", "level": 99}',
        '{"type": "inquire", "into": "rescue"}',
        "[" * 100_000,
    ],
    ids=lambda text: repr(text[:40]),
)
def test_a_malformed_message_is_refused_and_the_run_goes_on(client, text):
    client.open(CORRIDOR, "do-nothing")
    client.socket.send(text)
    assert client.next("refusal")["message"]
    assert client.seek(2)["decision"]


def test_an_oversized_message_drops_the_socket_but_not_the_run(server, client):
    client.open(CORRIDOR, "do-nothing", tick=3)
    with pytest.raises(ConnectionClosed):  # noqa: PT012 - either call may notice
        client.socket.send(" " * (MAX_MESSAGE_BYTES + 1))
        client.next("never")
    with Client(server.url) as again:
        again.send("attach", run=client.run["id"])
        assert again.settled()["tick"] == 3


def test_an_oversized_recording_is_refused_before_it_is_read(server):
    too_long = {"Content-Length": MAX_BYTES + 1}
    _, refusal = ask(f"{server.url}/api/runs?name=big.json", "POST", b" ", **too_long)
    assert refusal["message"] == "big.json is larger than the limit of 1,000 MB."


def test_a_flood_of_commands_ends_where_the_last_one_says(client):
    client.open("blizzard", tick=12)
    for round_number in range(150):
        client.send("seek", tick=round_number % 12)
        client.send("inside", step=round_number % 7)
        client.send("play" if round_number % 2 else "pause")
    client.send("seek", tick=5)
    client.send("bookmark", note="end")
    frame = client.until(lambda frame: frame["bookmarks"])
    assert (frame["tick"], frame["playing"], frame["remarks"]) == (5, False, [])


def test_a_page_that_stops_reading_gets_the_newest_frame_and_no_backlog(server, client):
    client.open(CORRIDOR, "do-nothing")
    with Client(server.url) as watcher:
        watcher.send("watch", channel=client.run["channel"])
        watcher.next("frame")
        for tick in range(1, 20):
            client.seek(tick)
        ticks = [watcher.next("frame")["tick"] for _ in range(3)]
    assert ticks[-1] == 19


def test_a_game_that_spawns_without_end_stops_with_a_notice(client):
    rules = RULES.replace("coin avatar > killSprite scoreChange=2", "coin floor > cloneSprite")
    client.open(CORRIDOR | {"rules": rules}, "do-nothing")
    assert "spawn without end" in client.play_to_rest()["failure"]["message"]


def test_beyond_the_limit_of_runs_the_page_is_told():
    with server_in_thread(limits=RunLimits(active=1)) as (url, _), Client(url) as second:
        with Client(url) as first:
            first.open(CORRIDOR, "do-nothing")
            first.open(CORRIDOR, "random")  # Changing games needs no second place.
            second.send("open", game="crypt")
            assert "The server is full" in second.next("refusal")["message"]
        wait_until(lambda: second.send("open", game="crypt") or second.receive()["type"] == "run")


def test_hundreds_of_abandoned_runs_leave_no_workers_and_nothing_in_memory():
    def runs_in_memory():
        gc.collect()
        return sum(isinstance(each, Run) for each in gc.get_objects())

    bystanders, other_tests_runs = set(psutil.Process().children()), runs_in_memory()
    with server_in_thread(limits=RunLimits(worker_seconds=0.05)) as (url, _):
        with Client(url) as client:
            client.open(CORRIDOR, "do-nothing")
            client.send("bookmark", note="mine")
            client.until(lambda frame: frame["bookmarks"])
            precious = client.run["id"]
        for _ in range(20):
            with Client(url) as client:
                for seed in range(10):
                    client.send("open", game=CORRIDOR, seed=seed)
                    client.next("run")

        def is_tidy():
            workers = set(psutil.Process().children()) - bystanders
            return not workers and runs_in_memory() - other_tests_runs <= 0

        wait_until(is_tidy)
        assert ask(f"{url}/api/runs")[1]["runs"][0]["id"] == precious


@pytest.mark.parametrize("ending", [INTERRUPT, signal.SIGTERM, KILL])
def test_no_process_outlives_the_server(tmp_path, ending):
    agent = write_agent(tmp_path, "while state.tick:\n    pass\nreturn Action.UP")
    with Server("--agent", agent) as server, Client(server.url) as client:
        client.open(CORRIDOR, "mine.py:Mine")
        client.send("step")
        client.until(lambda frame: frame["thinking"])
        workers = psutil.Process(server.process.pid).children()
        assert workers
        server.process.send_signal(ending)
        server.process.wait(30)

        def has_ended(worker):
            try:
                return worker.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        wait_until(lambda: all(map(has_ended, workers)))
