"""A player who gives up loses at that tick, wherever the game is played, shown or stored."""

import json

from support.experiments import Lab
from support.server import Client, Server, tickscope
from support.systems import KILL
from support.tiny import CORRIDOR, LEVEL, NIL, RIGHT, RULES, write_agent, write_game
from tickscope import Game, load_recording
from tickscope.arena.action_files import dump_action_file, parse_action_file
from tickscope.arena.experiments.store import Store

# Only Java's driver gives up. This stands in for it, at tick 2, and spares the tests a JVM.
AS_JAVA_DOES = """
from tickscope.arena.driver import Driver

def decide(driver, state, *arguments, decide=Driver.decide, **options):
    decision = decide(driver, state, *arguments, **options)
    decision.gave_up = state.tick == 2
    return decision

Driver.decide = decide
"""
GIVEN_UP = "1 0 2.0 2\nACTION_RIGHT\nACTION_RIGHT\nACTION_ESCAPE\n"


def write_quitter(folder, name="mine.py"):
    act = "return Action.NIL if state.tick == 2 else Action.RIGHT"
    return write_agent(folder, act, name, head=AS_JAVA_DOES)


def test_that_tick_is_played_but_its_terminations_do_not_count():
    game = Game.from_text(RULES.replace("limit=29 win=False", "limit=2 win=True"), LEVEL)
    waited, _ = parse_action_file(GIVEN_UP.replace("ESCAPE", "NIL").encode(), "run.txt", game, 0)
    given_up, remark = parse_action_file(GIVEN_UP.encode(), "run.txt", game, 0)
    assert (waited.outcome, waited.gave_up, waited.ticks) == ("win", False, 3)
    assert (given_up.outcome, given_up.gave_up, given_up.ticks) == ("loss", True, 3)
    assert (remark, dump_action_file(given_up)) == (None, GIVEN_UP)


def test_the_commands_say_so_and_both_kinds_of_file_keep_it(tmp_path):
    game, agent = write_game(tmp_path), write_quitter(tmp_path)
    saved, actions = tmp_path / "run.json", tmp_path / "actions.txt"
    played = tickscope("play", game, "--agent", agent, "--save", saved, "--save-actions", actions)
    assert "loss with score 2 after 3 ticks. The player gave up." in played.stdout
    assert actions.read_text() == GIVEN_UP

    replayed = tickscope("replay", actions, "--game", game, "--level", 0)
    assert ("The player gave up." in replayed.stdout, replayed.stderr) == (True, "")
    assert "Tick 2: gives up" in tickscope("replay", saved, "--tick", 2).stdout
    recording = load_recording(saved)
    assert (recording.gave_up, recording.branch.is_one_agents_play) == (True, True)
    assert json.loads(saved.read_text())["version"] == 2


def test_the_debugger_keeps_it_and_plays_on_after_a_forced_move(tmp_path):
    with Server("--agent", write_quitter(tmp_path)) as server:
        with Client(server.url) as client:
            client.open(CORRIDOR, "mine.py:Mine")
            client.play_to_rest()
            server.stop(KILL)
        server.start()
        with Client(server.url) as again:
            again.send("attach", run=client.run["id"])
            end = again.settled(3)
            assert (end["board"]["outcome"], end["board"]["gave_up"]) == ("loss", True)
            last = again.seek(2)
            assert (last["gave_up"], last["decision"]["gave_up"]) == (True, True)
            assert again.whole()["has_full_evidence"]

            again.send("force", actions=[NIL])  # The same action, but without giving up.
            assert again.settled(3)["action"] == RIGHT
            branches = again.play_to_rest()["branches"]
    endings = [(each["outcome"], each["gave_up"], each["forced"]) for each in branches]
    assert endings == [("loss", True, None), ("win", False, NIL)]


def test_an_experiment_counts_a_loss_and_no_failure(tmp_path):
    lab = Lab(tmp_path)
    write_quitter(tmp_path, "quitter.py")
    plan = 'agents = ["quitter.py"]\ngames = ["hall.txt"]\nlevels = [0]\nseeds = 1\n'
    ran = tickscope("experiment", lab.write("trial.toml", plan), cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "trial: 1 of 1 runs\n")
    store = Store.open(lab.out)
    (row,) = store.rows()
    assert (row.outcome, row.status, row.ticks, row.has_failed) == ("loss", "gave up", 3, False)
    assert store.recording(row.row).gave_up
