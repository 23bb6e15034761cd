"""Correcting what was found, `tickscope inspect`, and the advice where nothing is."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.finding import watch
from support.server import Client, Server, tickscope
from support.tiny import write_agent, write_game
from tickscope.app.storage.corrections import KeptCorrections
from tickscope.app.storage.database import Database

TWO_TOTALS = Path(__file__).parent / "agents" / "two_totals.py"
AGENT = "two_totals.py:TwoTotals"


def roles_of(evidence):
    return {role["name"]: role for role in evidence["found"][0]["roles"]}


def root_value(frame):
    return frame["evidence"]["views"][0]["nodes"][0]["value"]


def corrected(client, role, choice):
    client.send("correct", role=role, choice=choice)
    handled = client.frame["commands_handled"]
    return client.until(
        lambda frame: frame["commands_handled"] > handled and frame["has_full_evidence"]
    )


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("TICKSCOPE_HOME", str(tmp_path / "home"))
    saved = tmp_path / "run.json"
    done = tickscope("play", write_game(tmp_path), "--agent", TWO_TOTALS, "--save", saved)
    assert done.returncode == 0, done.stderr
    return saved


def inspected(run, *options):
    done = tickscope("inspect", run, "--agent", TWO_TOTALS, "--json", *options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["views"]


def test_a_correction_holds_in_other_runs_after_a_restart_and_in_the_terminal(run, tmp_path):
    options = ("--agent", TWO_TOTALS, "--games", tmp_path)
    with Server(*options, home=tmp_path / "home") as server, Client(server.url) as client:
        client.open("corridor", AGENT, tick=1)
        value = roles_of(client.whole()["evidence"])["value"]
        assert not value["is_sure"]
        [other] = {"gain / n", "length / n"} - {value["chosen"]}
        before = root_value(client.frame)
        frame = corrected(client, value["key"], other)
        assert roles_of(frame["evidence"])["value"]["chosen"] == other
        after = root_value(frame)
        assert after != before

    assert inspected(run, "--tick", 1)[0]["root"]["value"] == after

    with Server(*options, home=tmp_path / "home") as server, Client(server.url) as client:
        kept = roles_of(client.open("corridor", AGENT, seed=5)["evidence"])["value"]
        assert (kept["chosen"], kept["is_sure"], kept["is_corrected"]) == (other, True, True)
        client.whole()
        assert not roles_of(corrected(client, value["key"], None)["evidence"])["value"][
            "is_corrected"
        ]


def test_inspect_gives_the_tree_at_a_tick_or_a_step(run):
    [tree, *_] = inspected(run, "--tick", 0)
    assert (tree["kind"], tree["root"]["visits"]) == ("tree", 60)
    assert {child["action"] for child in tree["root"]["children"]} == {
        "UP",
        "LEFT",
        "DOWN",
        "RIGHT",
    }
    assert sum(child["visits"] for child in tree["root"]["children"]) == 60
    assert inspected(run, "--tick", 0, "--step", 7)[0]["root"]["visits"] == 7
    assert inspected(run, "--tick", "prepare") == []
    assert "60 visits" in tickscope("inspect", run, "--tick", 0, "--agent", TWO_TOTALS).stdout

    for options, refusal in [
        (("--tick", 0), "Add: --agent two_totals.py"),
        (("--tick", "last", "--agent", TWO_TOTALS), "or prepare, not 'last'"),
        (("--tick", 0, "--step", 61, "--agent", TWO_TOTALS), "has 60 steps, not 61"),
    ]:
        done = tickscope("inspect", run, *options)
        assert done.returncode == 1
        assert refusal in done.stderr


def test_a_database_from_before_corrections_gains_their_table(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript((Path(__file__).parents[1] / "app" / "kept-run-1.sql").read_text("utf-8"))
        assert not old.execute("SELECT * FROM sqlite_master WHERE name = 'corrections'").fetchall()
    with closing(Database(tmp_path / "old")) as database:
        assert KeptCorrections(database).of(None) == {}
        with database.reading() as connection:
            assert connection.execute("SELECT count(*) FROM runs").fetchone()[0] > 0


LOOK_AHEAD = """
{scores} = {empty}
for action in state.actions:
    future = state.copy()
    future.advance(action)
    {note}
return Action.RIGHT
"""


@pytest.mark.parametrize(
    "act",
    [
        LOOK_AHEAD.format(scores="notas", empty="{}", note="notas[action] = future.score"),
        LOOK_AHEAD.format(
            scores="self.notas", empty="{}", note="self.notas[action] = future.score"
        ),
        LOOK_AHEAD.format(scores="notas", empty="[]", note="notas.append(future.score)"),
    ],
)
def test_the_advice_works_when_it_is_followed(tmp_path, act):
    game = write_game(tmp_path)
    advice = watch(write_agent(tmp_path, act), game, tick=1).thorough.advice
    _, *kept, method = advice.code.split("\n\n")
    followed = act.replace("return", "\n".join([*kept, "return"]))
    mended = write_agent(tmp_path, followed, name="mended.py", more=method)

    evidence = watch(mended, game, tick=1).thorough
    assert evidence.advice is None
    assert {each.action.name: each.value for each in evidence.choice.values}["RIGHT"] == 2
    assert evidence.choice.value_name == "value"
