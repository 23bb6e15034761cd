"""Moving about in a run, and looking inside its decisions, against the real server."""

import json
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from support.server import Client, ask
from support.tiny import CORRIDOR, DOWN, LEFT, RIGHT, UP
from tickscope import play


def panel(frame, title):
    return next(each for each in frame["evidence"]["views"] if each["title"] == title)


def inside(client, step, phase=None):
    client.send("inside", step=step, phase=phase)
    return client.until(lambda frame: frame["moment"] == {"step": step, "phase": phase})


@pytest.mark.parametrize("agent", ["mcts-raa-ndp", "astar", "ea"])
def test_a_run_that_is_rewound_and_inspected_equals_one_that_is_played_straight(client, agent):
    straight = play("blizzard", agent, seed=3, budget="400calls")
    client.open("blizzard", agent, "400calls", seed=3, tick=9)
    client.seek(4)
    assert client.whole()["detail_remark"] == ""
    inside(client, 1)
    client.send("inquire", into="luck")
    client.until(lambda frame: len(frame["inquiry"].get("chosen", [])) > 3)
    frame = client.seek(20)
    assert [entry["action"] for entry in client.timeline] == straight.actions[:21]
    shown = sorted(
        sprite[:4] for sprite in frame["board"]["sprites"] + client.run["scene"]["scenery"]
    )
    assert shown == sorted(
        [s.id, s.itype, s.x, s.y] for s in straight.state_at(20).sprites(hidden=True)
    )


def test_one_mcts_iteration_phase_by_phase(client):
    client.open("derby", budget="50iterations")
    trees = [panel(inside(client, 20, phase), "Tree") for phase in range(4)]
    evidence = client.frame["evidence"]
    assert evidence["iteration"]["phases"] == ["select", "expand", "roll out", "back up"]
    assert [tree["nodes"][0]["visits"] for tree in trees] == [19, 19, 19, 20]
    assert len(trees[1]["nodes"]) == len(trees[0]["nodes"]) + 1
    assert evidence["simulation"]["actions"][: len(trees[1]["path"])] == trees[1]["path"]

    # Selection took the child whose terms, as shown, add up to the most.
    children = [node for node in trees[0]["nodes"] if node["parent"] == 0]
    scores = {node["action"]: sum(node["terms"].values()) for node in children}
    assert scores[trees[0]["path"][0]] == max(scores.values())


def test_a_star_steps_by_expansion_and_the_ea_by_generation(client):
    client.open(CORRIDOR, "astar", tick=1)
    closed = [len(panel(inside(client, step), "Open list")["closed"]) for step in (1, 2, 3, 2)]
    assert closed == [1, 2, 3, 2]
    client.open("crypt", "ea", "2000calls")
    bred = panel(inside(client, 3, 1), "Population")
    assert len(bred["history"]) == 2
    assert all(each["parents"] for each in bred["individuals"] if each["origin"] != "kept")


def test_the_preparation_stands_before_tick_0_and_can_be_stepped(client):
    client.open(CORRIDOR, "astar")
    client.send("step", by=-1)
    frame = client.until(lambda frame: frame["preparing"])
    assert frame["decision"]["calls"] > 20 * 300
    assert inside(client, 2)["evidence"]["iteration"]["share"] == "explore"
    client.send("step")
    assert client.until(lambda frame: not frame["preparing"])["tick"] == 0


def test_the_development_of_a_decision_ends_with_its_figures(client):
    client.open("crypt", budget="2000calls")
    frame = client.whole()
    development = frame["evidence"]["progress"]
    assert len(development) > 20
    assert development[-1]["values"] == frame["decision"]["values"]


def test_swapping_and_forcing_branch_and_the_old_future_stays(client):
    client.open(CORRIDOR, "astar")
    won = client.play_to_rest()
    client.seek(0)
    client.send("swap", controller={"agent": "do-nothing"})
    frame = client.until(lambda frame: frame["branch"] == 1 and frame["decision"])
    assert frame["evidence"]["heat"] == []
    client.send("force", actions=[DOWN])
    lost = client.until(lambda frame: frame["board"]["outcome"] == "loss")
    (fatal,) = lost["arrival"]["fired"]
    assert (fatal["line"], fatal["fatal"], lost["board"]["avatar"][2:4]) == (16, True, [10, 20])
    assert [branch["outcome"] for branch in lost["branches"]] == ["win", "loss"]
    assert client.seek(won["tick"], branch=0)["board"] == won["board"]


def test_nothing_changes_after_the_end(client):
    client.open(CORRIDOR, "astar")
    end = client.play_to_rest()
    for command in (
        {"kind": "step"},
        {"kind": "swap", "controller": {"agent": "ea"}},
        {"kind": "force", "actions": [UP]},
    ):
        client.send(**command)
    client.send("play")
    client.send("bookmark", note="done")
    frame = client.until(lambda frame: frame["bookmarks"] and not frame["playing"])
    assert (frame["tick"], frame["board"], len(frame["branches"])) == (end["tick"], end["board"], 1)


@pytest.mark.parametrize(
    ("condition", "tick", "reason"),
    [
        ({"kind": "score"}, 2, "score changed by +2"),
        ({"kind": "cell", "cell": [4, 1]}, 3, "entered cell (4, 1)"),
        ({"kind": "collision", "types": ["avatar", "coin"]}, 2, "avatar and coin collided"),
        ({"kind": "collision", "types": ["floor", "avatar"]}, 1, "floor and avatar collided"),
    ],
)
def test_playing_stops_on_a_condition(client, condition, tick, reason):
    client.open(CORRIDOR, "astar")
    client.send("breaks", conditions=[condition])
    frame = client.play_to_rest()
    assert (frame["tick"], frame["break_hits"][0]["tick"]) == (tick, tick)
    assert reason in frame["stopped_by"]


def test_playing_stops_on_marks_deaths_and_disagreement(client):
    client.open("blizzard", "mcts-raa-ndp")
    client.send("breaks", conditions=[{"kind": "defeat_mark"}])
    assert any(each["marked"] for each in client.play_to_rest()["decision"]["values"])

    client.open("crypt", "random")
    client.send("breaks", conditions=[{"kind": "death"}])
    assert client.play_to_rest()["stopped_by"] == "The avatar died."

    client.open(CORRIDOR, "astar")
    client.send("consult", controller={"agent": "do-nothing"})
    client.send("breaks", conditions=[{"kind": "disagreement"}])
    frame = client.play_to_rest()
    assert (frame["tick"], frame["adviser"]["decision"]["action"], frame["action"]) == (1, 0, RIGHT)


def test_two_agents_play_side_by_side_until_both_have_ended(client):
    client.open(CORRIDOR, "astar")
    client.send("compare", rival={"agent": "do-nothing"})
    frame = client.play_to_rest()
    assert (frame["clock"], frame["tick"], frame["board"]["outcome"]) == (30, 5, "win")
    assert (frame["rival"]["board"]["outcome"], frame["rival"]["parting"]) == ("loss", 0)


def test_a_preview_shows_where_actions_lead_and_whether_that_is_certain(client):
    client.open(CORRIDOR)
    client.send("preview", actions=[RIGHT, RIGHT, LEFT])
    preview = client.next("preview")
    (future,) = preview["futures"]
    assert (future["route"], future["board"]["score"], preview["random"]) == (
        [[2, 1], [3, 1], [2, 1]],
        2,
        False,
    )
    client.open("pantry")
    client.send("preview", actions=[UP] * 12)
    assert client.next("preview")["random"]


@pytest.mark.parametrize("agent", ["mcts", "ea"])
def test_a_timed_recording_reopens_with_the_very_same_search(server, client, agent):
    client.open("blizzard", agent, "10ms", tick=12)
    client.seek(9)
    original = client.whole()["evidence"]
    saved = urlopen(f"{server.url}/api/runs/{client.run['id']}/recording").read()
    with Client(server.url) as other:
        other.send(
            "attach", **json.load(urlopen(Request(f"{server.url}/api/runs?name=run.json", saved)))
        )
        other.next("run")
        other.seek(9)
        assert other.whole()["evidence"] == original
        assert (other.run["game"], other.run["level"], other.frame["remarks"]) == (
            "blizzard",
            0,
            [],
        )


def test_the_first_releases_searches_come_back_though_budgets_are_stricter_now(server, client):
    saved = (Path(__file__).parents[1] / "arena/samples/recording-1-calls.json").read_bytes()
    client.send("attach", **ask(f"{server.url}/api/runs?name=old.json", "POST", saved)[1])
    client.next("run")
    calls = []
    for tick in (5, 0, 2):
        calls.append(client.seek(tick)["decision"]["calls"])
        assert client.whole()["has_full_evidence"]
    assert max(calls) > 1000
