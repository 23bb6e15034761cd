"""Reviews on the server: their queue, their end, and what becomes of a finished one."""

import json
from contextlib import contextmanager
from urllib.request import urlopen

import pytest

from support.reviews import reviewed_game
from support.server import Client, Server, has_ended, server_in_thread, wait_until
from support.tiny import CORRIDOR, DOWN, RIGHT, agent_source, write_agent
from tickscope.app.runs.registry import RunLimits
from tickscope.arena.recording import dump_recording, parse_recording
from tickscope.arena.workers.worker import WorkerLimits

# It leaves its process id, and waits for as long as a file is there. Another process looks,
# since a file that an agent looks for counts as part of its code.
HELD = """
subprocess.run([sys.executable, "-c", WAIT, FOLDER, str(os.getpid())])
return Action.DOWN
"""
HELD_HEAD = '''
import os, subprocess, sys
FOLDER = {folder!r}
WAIT = """
import os, sys, time
os.chdir(sys.argv[1])
while os.path.exists("hold"):
    open(sys.argv[2] + ".pid", "w").close()
    time.sleep(0.05)
"""
'''


def review_when(client, condition):
    return client.until(lambda frame: "review" in frame and condition(frame["review"]))["review"]


def reviewed(client):
    client.send("review")
    return review_when(client, lambda review: review["content"] and not review["is_under_way"])


def after(client, kind, **fields):
    """The review in the frame that follows a command."""
    client.send("speed", ticks_a_second=None)
    client.until(lambda frame: frame["speed"] is None)
    client.send(kind, **fields)
    client.send("speed", ticks_a_second=5)
    return client.until(lambda frame: frame["speed"] == 5).get("review")


def test_a_review_is_kept_and_says_when_it_is_out_of_date(tmp_path):
    file = write_agent(tmp_path, "return Action.RIGHT")
    with Server("--agent", file) as server:
        with Client(server.url) as client:
            client.open(CORRIDOR, "mine.py:Mine", tick=1)
            first = reviewed(client)
            assert (first["content"]["ticks"], first["outdated"]) == (2, [])
            assert first["content"]["examined"] > 0
            assert after(client, "seek", tick=0)["content"] is None  # It is sent once.
        server.stop()
        server.start()

        with Client(server.url) as again:
            again.send("attach", run=client.run["id"])
            assert review_when(again, bool) == first
            saved = urlopen(f"{server.url}/api/runs/{client.run['id']}/recording").read()
            assert parse_recording(saved, "saved").reviews[0].review.ticks == 2

            assert "Other fields" in after(again, "correct", role="a", choice="b")["outdated"][0]
            assert after(again, "correct", role="a", choice=None)["outdated"] == []

            elsewhere = after(again, "force", actions=[DOWN])
            assert (elsewhere["branch"], elsewhere["shared_ticks"]) == (0, 0)
            assert "It is of branch 0" in elsewhere["outdated"][0]
            assert after(again, "seek", tick=1, branch=0)["outdated"] == []

            again.seek(2)
            assert "gone on since" in again.frame["review"]["outdated"][0]
            file.write_text(agent_source("return Action.RIGHT  # Edited."), encoding="utf-8")
            review_when(again, lambda review: "has changed since" in review["outdated"][-1])
            again.whole()
            assert reviewed(again)["outdated"] == []


def test_a_move_that_is_taken_back_is_not_the_one_that_was_judged():
    recording = reviewed_game()
    del recording.branch.moves[20:]
    with server_in_thread() as (url, _), Client(url) as client:
        upload = urlopen(f"{url}/api/runs?name=a.json", dump_recording(recording).encode())
        client.send("attach", run=json.load(upload)["run"], tick=19)
        review = review_when(client, bool)
        assert (review["shared_ticks"], review["is_from_file"]) == (20, True)
        assert review["outdated"] == ["The moves from tick 20 on are not those that it judged."]
        client.seek(20)
        assert after(client, "force", actions=[RIGHT])["shared_ticks"] == 20


@contextmanager
def held_server(folder):
    file = write_agent(folder, HELD, head=HELD_HEAD.format(folder=str(folder / "signs")))
    (folder / "signs").mkdir()
    limits = RunLimits(reviews=1, worker=WorkerLimits(patience=600))
    with server_in_thread(agents=[file], limits=limits) as (url, _):
        yield url


def test_reviews_wait_their_turn_and_end_with_their_run_or_the_server(tmp_path):
    signs, seen = tmp_path / "signs", set()

    def next_worker():
        (pid,) = wait_until(lambda: {int(each.stem) for each in signs.glob("*.pid")} - seen)
        seen.add(pid)
        return pid

    with held_server(tmp_path) as url, Client(url) as a, Client(url) as b, Client(url) as c:
        for client in (a, b, c):
            client.open(CORRIDOR, "mine.py:Mine", tick=1)  # Its end has no decision to look into.
        (signs / "hold").touch()
        for place, client in enumerate((a, b, c)):
            client.send("review")
            assert review_when(client, bool)["place_in_queue"] == place
        worker = next_worker()

        with Client(url) as watcher:
            watcher.send("watch", channel=a.run["channel"])
            assert review_when(watcher, bool)["is_under_way"]
            for command in ("review", "cancel_review"):
                watcher.send(command)
                assert "Only its owner" in watcher.next("refusal")["message"]

        assert after(a, "bookmark", note="It can be used meanwhile.")["is_under_way"]
        assert after(a, "cancel_review") is None
        assert has_ended(worker)
        review_when(c, lambda review: review["place_in_queue"] == 1)

        worker = next_worker()
        assert "review" not in b.open(CORRIDOR, "do-nothing")
        assert has_ended(worker)
        worker = next_worker()
    assert has_ended(worker)


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved.update(branch=7),
        lambda saved: saved.update(ticks=22),
        lambda saved: saved.update(review={"ticks": "many"}),
        lambda saved: saved["review"]["findings"][0].update(tick=900),
        lambda saved: saved["review"]["chances"][0].update(chance="NaN"),
        lambda saved: saved["review"]["mistakes"][0]["better"].update(action=9),
    ],
)
def test_a_recording_opens_without_a_review_that_makes_no_sense(damage):
    saved = json.loads(dump_recording(reviewed_game()))
    assert len(parse_recording(json.dumps(saved).encode(), "sound").reviews) == 1
    damage(saved["reviews"][0])
    recording = parse_recording(json.dumps(saved).encode(), "damaged")
    assert (recording.ticks, recording.reviews) == (21, [])
