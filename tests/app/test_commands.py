"""The command line, run as users run it."""

import json
import os
import socket
import subprocess

import pytest

from support.server import tickscope
from support.tiny import LEVEL, RULES, agent_source, write_agent, write_game

SET_WALKER = """
    names = {action.name for action in state.actions}
    print("thinking")
    return Action[list(names)[state.tick % 4]]
"""


def result_of(*arguments, **options):
    run = tickscope(*arguments, "--json", **options)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_play_and_replay_agree(tmp_path):
    saved = tmp_path / "run.json"
    played = result_of("play", write_game(tmp_path), "--agent", "astar", "--save", saved)
    assert (played["outcome"], played["score"]) == ("win", 2)
    assert played["ticks"] == len(played["actions"])
    assert result_of("replay", saved).items() <= played.items()  # Only play has the measures.
    assert f"Tick 0: plays {played['actions'][0]}" in tickscope("replay", saved, "--tick=0").stdout


def test_a_timeout_of_five_plays_six_actions(tmp_path):
    game = write_game(tmp_path, rules=RULES.replace("limit=29 win=False", "limit=5 win=True"))
    played = result_of("play", game, "--agent", "do-nothing")
    assert (played["outcome"], played["ticks"], played["score"]) == ("win", 6, 1)


def test_a_users_agent_repeats_under_any_hash_seed_and_prints_to_standard_error(tmp_path):
    arguments = ["play", "derby", "--agent", write_agent(tmp_path, SET_WALKER), "--json"]
    runs = [tickscope(*arguments, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "123"]
    assert len({tuple(json.loads(run.stdout)["actions"]) for run in runs}) == 1
    assert json.loads(runs[0].stdout)["ticks"] == runs[0].stderr.count("thinking")


def test_a_crashing_agent_gives_its_own_traceback(tmp_path):
    (tmp_path / "helper.py").write_text("def choose():\n    return 1 / 0\n")
    agent = write_agent(tmp_path, "return helper.choose()", head="import helper")
    run = tickscope("play", "crypt", "--agent", agent)
    files = [line.split('"')[1] for line in run.stderr.splitlines() if line.startswith("  File")]
    assert (run.returncode, files) == (1, [str(agent), str(tmp_path / "helper.py")])
    assert "ZeroDivisionError" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play cript", "Did you mean 'crypt'"),
        ("play zelda", "tickscope games add https://github.com/GAIGResearch/GVGAI"),
        ("play nowhere.txt", "nowhere.txt: error: cannot be read"),
        ("play crypt --level 7", "no level 7. It has: 0, 1, 2, 3, 4"),
        ("play crypt --agent mtcs", "Did you mean 'mcts'"),
        ("play crypt --agent mcts:raa=7", "raa must be a number from 0 up to 1"),
        ("play crypt --agent nowhere.py", "no agent file nowhere.py"),
        ("play crypt --budget soon", "not a budget"),
        ("play crypt --save nowhere/run.json", "the folder nowhere does not exist"),
        ("replay nowhere.json", "cannot be read"),
        ("--games nowhere", "not a folder"),
    ],
)
def test_bad_input_gets_a_message_and_no_traceback(arguments, message, tmp_path):
    run = tickscope(*arguments.split(), cwd=tmp_path)
    assert run.returncode != 0
    assert message in run.stderr
    assert "Traceback" not in run.stderr


def test_saving_over_the_game_is_refused(tmp_path):
    game = write_game(tmp_path)
    assert "one of this command's inputs" in tickscope("play", game, "--save", game).stderr
    assert game.read_text() == RULES


def test_saving_replaces_a_recording_but_no_other_file(tmp_path):
    agent = write_agent(tmp_path, "pass")
    assert (
        "is not a recording" in tickscope("play", "crypt", "--agent=random", "--save", agent).stderr
    )
    assert "class Mine" in agent.read_text()
    for seed in (1, 2):
        result_of(
            "play", "crypt", "--agent=random", f"--seed={seed}", "--save", tmp_path / "run.json"
        )
    assert result_of("replay", tmp_path / "run.json")["seed"] == 2


@pytest.mark.parametrize(
    "line", ["from bots.util import CHOICE", "from .util import CHOICE", "from util import CHOICE"]
)
def test_an_agent_inside_a_package_imports_its_neighbours(tmp_path, line):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "__init__.py").touch()
    (tmp_path / "bots" / "util.py").write_text(
        "from tickscope import Action\nCHOICE = Action.RIGHT\n"
    )
    agent = write_agent(tmp_path / "bots", "return CHOICE", head=line)
    assert result_of("play", write_game(tmp_path), "--agent", agent)["outcome"] == "win"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("def act", "def Act"), "Mine needs an act(self, state, budget) method"),
        (("pass", "return 2"), "state.actions[n] if it is an index"),
        (
            ("pass", "pass\n    def __init__(self, state, timer): pass"),
            "write prepare(self, state, budget)",
        ),
        (("pass", "state.sprites(category='NPC')"), "Did you mean 'npc'?"),
        (("pass", "state.nearest('spyder')"), "Did you mean 'spider'?"),
    ],
)
def test_a_common_slip_in_an_agent_is_named(tmp_path, edit, message):
    agent = tmp_path / "mine.py"
    agent.write_text(agent_source("pass").replace(*edit))
    run = tickscope("play", "crypt", "--agent", agent)
    assert run.returncode == 1
    assert message in run.stderr


def test_a_port_in_use_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = tickscope("--port", port, "--no-browser")
    assert (run.returncode, run.stderr.split(".")[0]) == (1, f"Port {port} is in use")


def test_check_reports_every_fault_and_warnings_alone_pass(tmp_path):
    faulty = RULES.replace("stepBack", "stepback").replace("coin avatar", "coim avatar")
    run = tickscope("check", write_game(tmp_path, rules=faulty))
    assert run.returncode == 1
    assert (
        "corridor.txt:15: error: unknown effect 'stepback'. Did you mean 'stepBack'?" in run.stdout
    )
    assert "corridor.txt:17: error: unknown type 'coim'. Did you mean 'coin'?" in run.stdout

    run = tickscope("check", write_game(tmp_path, level=LEVEL + "\n"))
    assert run.returncode == 0
    assert "corridor_lvl0.txt:5: warning: the blank line" in run.stdout


def test_collections_are_kept_and_namesakes_told_apart(tmp_path):
    home = {"env": os.environ | {"TICKSCOPE_HOME": str(tmp_path / "home")}}
    for name in ("mine", "theirs"):
        (tmp_path / name).mkdir()
        write_game(tmp_path / name)
    (tmp_path / "mine" / "notes.txt").write_text("Not a game.")
    write_game(tmp_path / "mine", "broken", RULES.replace("Door", "Dor"))
    git = ["git", "-C", tmp_path / "theirs", "-c", "user.name=t", "-c", "user.email=t@example.com"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Games"]):
        subprocess.run([*git, *command], check=True, capture_output=True)

    assert "has 2 games" in tickscope("games", "add", tmp_path / "mine", **home).stdout
    assert result_of("play", "corridor", "--agent=astar", **home)["outcome"] == "win"
    assert "has 1 game" in tickscope("games", "add", (tmp_path / "theirs").as_uri(), **home).stdout
    listing = tickscope("games", **home).stdout
    assert "does not load: line 6: unknown sprite class 'Dor'" in listing
    assert "notes" not in listing
    assert "mine/corridor, theirs/corridor" in tickscope("play", "corridor", **home).stderr
    assert result_of("play", "theirs/corridor", "--agent=astar", **home)["outcome"] == "win"
    tickscope("games", "remove", "mine", **home)
    assert "broken" not in tickscope("games", **home).stdout


def test_agents_lists_ours_and_the_users(tmp_path):
    listing = tickscope(
        "agents", "--agent", write_agent(tmp_path, "pass", more="depth: int = 4")
    ).stdout
    assert all(name in listing for name in ("mine.py:Mine:depth=4", "astar:", "ndp=false"))


class TestDebugging:
    COUNTER = """
        self.seen += 1
        for turn in budget:
            state.copy().rollout(2)
        return Action.RIGHT
    """

    @pytest.fixture
    def saved(self, tmp_path):
        agent = write_agent(tmp_path, self.COUNTER, more="def __init__(self):\n    self.seen = 0")
        tickscope(
            "play",
            write_game(tmp_path),
            "--agent",
            agent,
            "--budget=5ms",
            "--save",
            tmp_path / "run.json",
        )
        return tmp_path / "run.json", agent

    def test_it_stops_at_the_start_of_that_very_decision(self, saved):
        commands = "p state.tick, self.seen\ncontinue\n"
        run = tickscope(
            "replay", saved[0], "--tick=3", "--pdb", "--agent", saved[1], input=commands
        )
        assert "-> self.seen += 1" in run.stdout
        assert "(3, 3)" in run.stdout
        assert "it plays RIGHT" in run.stdout

    def test_it_stops_at_an_iteration_and_can_be_quit(self, saved):
        run = tickscope(
            "replay",
            saved[0],
            "--tick=2",
            "--pdb",
            "--iteration=1",
            "--agent",
            saved[1],
            input="p turn, self.seen\nquit\n",
        )
        assert "(0, 3)" in run.stdout
        assert (run.returncode, run.stderr) == (0, "")

    def test_the_agent_is_found_in_a_renamed_file_and_an_edited_copy_can_be_debugged(self, saved):
        copy = saved[1].rename(saved[1].with_name("other.py"))
        assert tickscope("replay", saved[0], "--agent", copy).stderr == ""
        copy.write_text(copy.read_text() + "# An edit.\n")
        run = tickscope(
            "replay", saved[0], "--tick=1", "--pdb", "--agent", copy, input="continue\n"
        )
        assert "has changed since" in run.stderr
        assert "it plays RIGHT" in run.stdout

    def test_a_recording_runs_no_code_by_itself(self, saved, tmp_path):
        saved[1].write_text("open('ran', 'w')")
        assert (
            "Add: --agent mine.py"
            in tickscope("replay", "run.json", "--tick=1", "--pdb", cwd=tmp_path).stderr
        )
        run = tickscope("replay", "run.json", cwd=tmp_path)
        assert "win" in run.stdout
        assert "mine.py:Mine is missing" in run.stderr
        assert not (tmp_path / "ran").exists()
