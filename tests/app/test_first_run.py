"""What a new page opens on, and agent files that share a name."""

import dataclasses
import os

import msgspec

from support.server import Client, Server, ask, server_in_thread
from support.tiny import LEVEL, RULES, agent_source, write_agent, write_game
from tickscope import play
from tickscope.app.first_run import first_run
from tickscope.app.lessons.cues import cue_for
from tickscope.app.lessons.format import LessonScene
from tickscope.app.library import GameLibrary
from tickscope.app.protocol import commands
from tickscope.app.roster import Roster
from tickscope.app.runs.opening import run_from_setup


def opened(client):
    client.send("open")
    client.next("run")
    client.settled()
    return client.run["game"], client.run["level"]


def test_it_opens_on_the_users_game_and_agent_and_keeps_earlier_runs(tmp_path):
    for saved, name in enumerate(["alley", "maze", "broken"], start=1):
        rules = RULES.replace("coin avatar", "coim avatar") if name == "broken" else RULES
        os.utime(write_game(tmp_path, name, rules), (saved, saved))
    (tmp_path / "alley_lvl3.txt").write_text(LEVEL, encoding="utf-8")
    agent = write_agent(tmp_path, "return Action.NIL")
    with Server("--games", tmp_path, "--agent", agent) as server:
        with Client(server.url) as client:
            assert opened(client) == ("maze", 0)
            assert client.frame["first_controllers"][0]["agent"] == f"{agent.name}:Mine"
            client.open("alley", "do-nothing", level=3)
            client.open("crypt", "do-nothing")
        server.stop()
        server.start()
        with Client(server.url) as client:
            assert opened(client) == ("alley", 3)
        assert ask(f"{server.url}/api/runs")[1]["total"] == 4


def test_it_says_why_the_users_only_game_is_not_shown(tmp_path):
    write_game(tmp_path, "broken", RULES.replace("coin avatar", "coim avatar"))
    with server_in_thread(games=[tmp_path]) as (_, services):
        run = first_run(commands.Open(), services, "host")
    assert run.recording.game.name == "crypt"
    assert "unknown type 'coim'" in run.runtime.passing_remarks[0]


def test_a_projects_games_are_the_users_unless_others_are_given(tmp_path):
    for name in ("given", "project", "empty"):
        (tmp_path / name).mkdir()
    write_game(tmp_path / "given", "given")
    write_game(tmp_path / "project", "project")
    for folder, game in [("given", "given"), ("empty", "project")]:
        library = GameLibrary([tmp_path / folder], [tmp_path / "project"])
        assert [entry.name for entry in library.own_games()] == [game]


def test_the_servers_limit_on_ticks_spares_lessons():
    roster, library = Roster([]), GameLibrary([], max_ticks=3)
    game = commands.InlineGame(name="tiny", rules=RULES, level=LEVEL)
    cue = cue_for(LessonScene(game="tiny"), {"tiny": game}, roster)
    sent = msgspec.json.decode(msgspec.json.encode(cue.opening), type=commands.Open)
    assert run_from_setup(sent, library, roster).recording.game.max_ticks == 2000
    assert run_from_setup(commands.Open(game), library, roster).recording.game.max_ticks == 3


def test_python_files_with_one_name_are_told_apart_by_folder(tmp_path):
    files = [tmp_path / name / "agent.py" for name in ("ana", "bob")]
    for file, action in zip(files, ("LEFT", "RIGHT"), strict=True):
        file.parent.mkdir()
        file.write_text(agent_source("return helper.MOVE", head="import helper"), encoding="utf-8")
        helper = f"from tickscope import Action\nMOVE = Action.{action}\n"
        file.with_name("helper.py").write_text(helper, encoding="utf-8")
    with server_in_thread(agents=files) as (url, services), Client(url) as client:
        assert client.open("crypt", "ana/agent.py:Mine")["decision"]["action"] == 2
        client.send("swap", controller={"agent": "bob/agent.py:Mine"})
        client.until(lambda frame: frame["decision"] and frame["decision"]["action"] == 4)
        both = services.roster
    assert both.find("bob/agent.py:Mine").title == "bob: Mine"

    [alone] = play("crypt", str(files[1]), max_ticks=1).controllers
    assert both.agent_of(alone).spec.file == files[1]
    among = dataclasses.replace(alone, agent="bob/agent.py:Mine", title="bob: Mine")
    assert Roster.of([str(files[1])]).agent_of(among).id == "agent.py:Mine"
    assert Roster.of([str(files[0])]).agent_of(among) is None
