"""Who gets in, and what a request may name."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from support.server import Client, server_in_thread
from support.tiny import CORRIDOR, RULES, write_agent, write_game

PNG = b"\x89PNG\r\n\x1a\n"


def get(url, path="/", **headers):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def test_other_sites_are_refused(server):
    assert get(server.url).status == get(server.url, Origin=server.url).status == 200
    assert get(server.url, Host=f"rebound.example:{server.port}").status == 403
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        assert get(server.url, "/api/games", Origin=origin).status == 403
        with pytest.raises(InvalidStatus):
            Client(server.url, origin=origin)


def test_with_tokens_nothing_is_served_without_one():
    with server_in_thread(is_class=True) as (url, _):
        for path in (
            "/",
            "/static/main.js",
            "/api/games",
            "/results",
            "/?token=wrong",
            "/?token=%C3%A9",
        ):
            assert get(url, path).status == 403
        with pytest.raises(InvalidStatus):
            Client(url)

        entry = get(url, "/?token=guest&game=crypt", Accept="text/html")
        assert entry.headers["location"] == "/?game=crypt"
        page = get(url, Cookie=entry.headers["set-cookie"].split(";")[0]).read().decode()
        assert "tickscope" in page
        assert "token=host" not in page


def test_a_watcher_follows_but_cannot_steer(server, client):
    client.open(CORRIDOR, "do-nothing")
    with Client(server.url) as watcher:
        watcher.send("watch", channel=client.run["channel"])
        assert not watcher.next("run").get("can_steer")
        watcher.send("seek", tick=9)
        assert "Only its owner" in watcher.next("refusal")["message"]
        client.seek(2)
        assert watcher.settled(2)["branches"][0]["ticks"] == 3


def test_a_link_for_watching_follows_its_page_to_the_next_run(server, client):
    client.open(CORRIDOR, "do-nothing")
    channel, first = client.run["channel"], client.run["id"]
    with Client(server.url) as early, Client(server.url) as late, Client(server.url) as stranger:
        early.send("watch", channel=channel)
        assert early.next("run")["id"] == client.run["id"]
        client.open("crypt", "do-nothing")
        stranger.open(CORRIDOR, "do-nothing")
        late.send("watch", channel=channel)
        for watcher in (early, late):
            while (run := watcher.next("run"))["id"] != client.run["id"]:
                assert run["id"] == first
            assert not run.get("can_steer")


def test_requests_cannot_name_paths(server, client, tmp_path):
    marker = tmp_path / "ran"
    agent = write_agent(tmp_path, "pass", head=f"open({str(marker)!r}, 'w')")
    for fields in (
        {"game": str(write_game(tmp_path))},
        {"game": "../games/crypt"},
        {"game": "crypt", "controller": {"agent": str(agent)}},
    ):
        client.send("open", **fields)
        assert "unknown" in client.next("refusal")["message"]
    client.send("open_result", experiment="../..", row=0)
    assert client.next("refusal")
    assert not marker.exists()
    assert get(server.url, "/static/../pyproject.toml").status == 404


def test_a_games_pictures_come_only_from_its_folder(tmp_path):
    folder = tmp_path / "games"
    (folder / "sprites").mkdir(parents=True)
    (folder / "sprites" / "Pit_0.png").write_bytes(PNG + b"pit")
    (tmp_path / "secret.png").write_bytes(PNG + b"secret")
    rules = RULES.replace("pit > Immovable", "pit > Immovable img=pit").replace(
        "Door", "Door img=../secret"
    )
    write_game(folder, rules=rules)
    with server_in_thread(games=[folder]) as (url, _), Client(url) as client:
        client.open("corridor", "do-nothing")
        names = [client.run["scene"]["types"][int(itype)]["name"] for itype in client.run["images"]]
        assert names == ["pit"]
        assert str(tmp_path) not in json.dumps(client.run)
