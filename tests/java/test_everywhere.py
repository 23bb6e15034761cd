"""A Java agent works wherever a Python agent does."""

import json
import re
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import pytest
from distributed import LocalCluster

from support.experiments import Lab, csv_bytes, play
from support.java_projects import agent, plan, write
from support.server import Client, server_in_thread, tickscope
from support.tiny import CORRIDOR, LEFT, LEVEL, RIGHT, RULES, UP
from tickscope import InputError
from tickscope.app.report_page import debugger_command
from tickscope.app.roster import Roster
from tickscope.arena.experiments import cluster_files
from tickscope.arena.experiments.cluster import dask_executor
from tickscope.arena.experiments.tuning.tuning_file import read_tuning
from tickscope.arena.java.compiler import build
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.recording import parse_recording
from tickscope.engine import Catalogue

PLANNED = agent(act="System.out.println(state.getGameTick()); return Plan.next();")
ANA, BOB = "ana/Agent.java:mine.Agent", "bob/Agent.java:mine.Agent"


def project(folder, action):
    files = {"src/mine/Agent.java": PLANNED, "src/mine/Plan.java": plan(action)}
    return write(
        folder, files | {"examples/grid/hall.txt": RULES, "examples/grid/hall_lvl0.txt": LEVEL}
    )


@contextmanager
def started(*command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(list(map(str, command)), text=True, bufsize=1, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, pattern):
    said = ""
    while not (found := re.search(pattern, said)):
        letter = process.stdout.read(1)
        assert letter, said
        said += letter
    return found


def test_namesakes_advise_each_other_and_each_save_decides_again(tmp_path):
    ana, bob = project(tmp_path / "ana", "UP"), project(tmp_path / "bob", "RIGHT")
    with server_in_thread(agents=[ana, bob]) as (url, _), Client(url) as client:
        assert client.open(CORRIDOR, ANA, tick=2)["action"] == UP
        client.send("consult", controller={"agent": BOB, "budget": "50calls", "parameters": {}})
        frame = client.until(lambda frame: (frame["adviser"] or {}).get("decision"))
        assert frame["adviser"]["decision"]["action"] == RIGHT

        ana.with_name("Plan.java").write_text(
            "package mine;\nclass Plan { static ontology.Types.ACTIONS next() { return New.GO; } }"
        )
        (problem,) = client.next("agents")["problems"]
        assert "Plan.java:2: cannot find symbol: variable New" in problem["message"]
        ana.with_name("New.java").write_text(
            "package mine; interface New { ontology.Types.ACTIONS GO = "
            "ontology.Types.ACTIONS.ACTION_LEFT; }"
        )
        frame = client.until(lambda frame: frame["action"] == LEFT)
        assert (frame["tick"], frame["superseded"]["action"]) == (2, UP)
        assert client.agents["problems"] == []


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """Bob's agent, and its game in the hall, which only its project has."""
    folder = tmp_path_factory.mktemp("class")
    bob, saved = project(folder / "bob", "RIGHT"), folder / "run.json"
    played = tickscope("play", "hall", "--agent", bob, "--save", saved, "--json")
    assert json.loads(played.stdout)["outcome"] == "win", played.stderr
    return bob, saved


def test_a_recording_finds_its_agent_among_namesakes_and_takes_no_other(recorded, tmp_path):
    bob, saved = recorded
    (controller,) = parse_recording(saved.read_bytes(), "run").controllers
    ana = project(bob.parents[3] / "ana", "UP")
    assert Roster.of(map(str, [ana, bob])).agent_of(controller).id == BOB
    stranger = write(tmp_path, {"Agent.java": agent("other")})
    assert Roster.of([str(stranger)]).agent_of(controller) is None


def test_a_debugger_stops_only_in_the_tick_that_was_asked_for(recorded):
    bob, saved = recorded
    replay = ("replay", saved, "--tick=3", "--agent", bob, "--jdwp", "--port=0")
    with started(sys.executable, "-m", "tickscope", *replay) as waiting:
        port = read_until(waiting, r"at 127\.0\.0\.1:(\d+)\.")[1]
        address = f"com.sun.jdi.SocketAttach:hostname=127.0.0.1,port={port}"
        jdb = find_jdk().home / "bin" / "jdb"
        with started(jdb, "-J-Duser.language=en", "-connect", address) as debugger:
            for expected, command in [
                (r"(?s)VM Started.*main\[1\]", "stop at mine.Agent:9"),
                ("Set breakpoint", "cont"),
                (r"(?s)Breakpoint hit.*main\[1\]", "print state.getGameTick()"),
                (r"getGameTick\(\) = 3", "cont"),
            ]:
                read_until(debugger, expected)
                print(command, file=debugger.stdin)
            read_until(waiting, "Tick 3: it plays RIGHT")
        assert waiting.wait() == 0


def test_an_experiment_plays_the_same_far_away_and_keeps_rows_only_with_the_same_files(
    tmp_path, monkeypatch
):
    lab = Lab(tmp_path)
    monkeypatch.chdir(tmp_path)
    reads = """
        try (java.util.Scanner file = new java.util.Scanner(new java.io.File("move.txt"))) {
            return Types.ACTIONS.valueOf(file.next());
        } catch (java.io.IOException error) { return Plan.next(); }"""
    files = {
        "bots/mine/Agent.java": agent(act=reads),
        "base/Plan.java": plan("UP"),
        ".classpath": "",
    }
    write(tmp_path / "ana", files)
    lab.write("move.txt", "ACTION_RIGHT")
    classes = build(project(tmp_path / "bob", "RIGHT")).class_path[0]
    with zipfile.ZipFile(tmp_path / "bob/bob.jar", "w") as jar:
        for file in classes.rglob("*.class"):
            jar.write(file, file.relative_to(classes))
        jar.writestr("ballast", bytes(9_000_000))
    text = 'games = ["hall"]\nagents = ["ana/bots/mine/Agent.java", "bob/bob.jar:mine.Agent"]'

    store = lab.run(text, jobs=2)
    assert [(row.agent, row.outcome) for row in store.rows()] == [
        ("Agent.java:mine.Agent", "win"),
        ("bob.jar:mine.Agent", "win"),
    ]
    assert "--agent bob/bob.jar:mine.Agent" in debugger_command(store)
    inputs = json.loads((lab.out / "agent-files.json").read_text())["Agent.java:mine.Agent"]
    assert {use["path"] for use in inputs} == {"Agent.java", "../../base/Plan.java", "move.txt"}

    monkeypatch.setattr(cluster_files.Bundle, "is_in_place", False)
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        far = play(lab.read(text), tmp_path / "far", dask_executor(cluster.scheduler_address))
    assert csv_bytes(far.folder) == csv_bytes(lab.out)

    lab.write("ana/bots/mine/Unrelated.java", "package mine; class Unrelated {}")
    assert len(lab.run(text).rows()) == 2
    lab.write("move.txt", "ACTION_LEFT")
    assert "move.txt, which Agent.java:mine.Agent uses, has changed" in lab.update(text)


def test_an_experiment_names_namesakes_by_their_folders_and_tuning_refuses_them(tmp_path):
    lab = Lab(tmp_path)
    project(tmp_path / "ana", "UP")
    project(tmp_path / "bob", "RIGHT")
    agents = 'agents = ["ana/src/mine/Agent.java", "bob/src/mine/Agent.java"]'
    assert [config.name for config in lab.read(f'games = ["hall"]\n{agents}').configs] == [ANA, BOB]
    tuning = 'agent = "ana/src/mine/Agent.java"\ngames = ["crypt"]\ntest_games = ["manor"]'
    with pytest.raises(InputError, match="is a Java agent, which has no parameters"):
        read_tuning(lab.write("tuning.toml", tuning), Catalogue())
