"""Every row is the game that its agent plays alone, with the files that it has now."""

import shutil

import pytest

from support.experiments import Lab, csv_bytes, csv_rows
from support.tiny import agent_source
from tickscope import InputError
from tickscope.arena.experiments.runner import local_executor, play_missing
from tickscope.arena.experiments.updating import store_for

HEAD = "import json, os, sys, time\nfrom pathlib import Path\nHERE = Path(__file__).parent"
BOT = 'agents = ["bot/bot.py"]\nlevels = 0\n'


def write_bot(lab, act, name="bot/bot.py"):
    return lab.write(name, agent_source(act, head=HEAD))


def outcomes(store):
    return [row.problem or row.outcome for row in store.rows()]


def test_namesakes_imported_in_act_are_each_agents_own(lab):
    for name, action in (("one", "RIGHT"), ("two", "LEFT")):
        write_bot(lab, "import helper\nreturn Action[helper.ACTION]", f"{name}/bot.py")
        lab.write(f"{name}/helper.py", f"ACTION = {action!r}")
    agents = "[{ name = '1', agent = 'one/bot.py' }, { name = '2', agent = 'two/bot.py' }]"
    assert outcomes(lab.run(f"levels = 0\nagents = {agents}")) == ["win", "loss"]


def test_nothing_that_a_game_leaves_in_its_process_reaches_the_next(lab):
    act = """
        if state.tick == 0:
            assert not hasattr(json, "seen") and "SEEN" not in os.environ and Path.cwd() != HERE
            json.seen = os.environ["SEEN"] = "yes"
            os.chdir(HERE)
        return Action.RIGHT
    """
    write_bot(lab, act)
    assert outcomes(lab.run(BOT + "seeds = 2")) == ["win", "win"]


@pytest.mark.parametrize(
    ("use", "name", "before"),
    [
        ("from parts import deep", "bot/parts/deep.py", "A = 1"),
        ("sys.path.append(str(HERE.parent / 'lib')); import far", "lib/far.py", "A = 1"),
        ("(HERE / 'weights').read_bytes()", "bot/weights", "1"),
        ("open('beside')", "beside", "1"),
        ("os.chdir(HERE); open('weights')", "bot/weights", "1"),
        ("open(HERE / 'weights')", "bot/weights", None),
        ("(HERE / 'weights').exists()", "bot/weights", None),
        ("os.path.isfile(HERE / 'weights')", "bot/weights", None),
        ("list(HERE.glob('*.npy'))", "bot/new.npy", None),
        ("import optional", "bot/optional.py", None),
        ("open(HERE / 'weights'); os._exit(1)", "bot/weights", "1"),
    ],
)
def test_rows_are_set_aside_once_a_file_has_changed(lab, monkeypatch, use, name, before):
    monkeypatch.chdir(lab.folder)
    write_bot(lab, f"{use}\nreturn Action.RIGHT")
    if before:
        lab.write(name, before)
    lab.run(BOT)
    rows = csv_bytes(lab.out)
    lab.write(name, "A = 2")
    assert "which bot.py:Mine uses, has changed" in lab.update(BOT + "seeds = 2")
    assert csv_rows(lab.out) == []
    assert csv_bytes(lab.out / "set-aside" / "1") == rows


def test_other_files_may_change_and_the_project_may_move(lab):
    act = """
        print(state.tick, file=open(HERE / "log", "a"))
        return Action[(HERE / "move").read_text()]
    """
    write_bot(lab, act)
    lab.write("bot/move", "RIGHT")
    lab.run(BOT)
    lab.write("bot/notes.txt", "new")
    moved = Lab(shutil.move(lab.folder, lab.folder.with_name("moved")))
    assert outcomes(moved.run(BOT + "seeds = 2")) == ["win", "win"]


@pytest.mark.parametrize(("name", "text"), [("helper.py", "A = 2"), ("bot.py", "def (")])
def test_an_edit_in_the_middle_stops_the_experiment(lab, name, text):
    write_bot(lab, "import helper\nreturn Action.RIGHT")
    lab.write("bot/helper.py", "A = 1")
    with store_for(lab.read(BOT + "seeds = 3"), lab.out) as store:
        rows = play_missing(store, local_executor(1))
        next(rows)
        lab.write(f"bot/{name}", text)
        with pytest.raises(InputError, match=r"Put (it|that) back"):
            list(rows)
    assert outcomes(store) == ["win"]


def test_an_agent_that_learns_through_a_file_gets_no_row(lab):
    act = "(HERE / 'count').write_text((HERE / 'count').read_text() + '1')\nreturn Action.RIGHT"
    write_bot(lab, act)
    lab.write("bot/count", "")
    with pytest.raises(InputError, match="count changes whenever"):
        lab.run(BOT)
    assert csv_rows(lab.out) == []


def test_the_game_that_fills_a_cache_is_played_again_with_it(lab):
    act = """
        if not (HERE / "cache").exists():
            (HERE / "cache").write_text("RIGHT")
            return Action.LEFT
        return Action[(HERE / "cache").read_text()]
    """
    write_bot(lab, act)
    assert [row.ticks for row in lab.run(BOT + "seeds = 2").rows()] == [5, 5]


def test_games_never_read_each_others_scratch_files(lab):
    act = """
        (HERE / "scratch").write_text(str(os.getpid()))
        time.sleep(0.05)
        assert (HERE / "scratch").read_text() == str(os.getpid())
        return Action.RIGHT
    """
    write_bot(lab, act)
    assert outcomes(lab.run(BOT + "seeds = 3", jobs=2)) == ["win"] * 3


def test_a_file_that_the_agent_leaves_open_is_written_out(lab):
    act = "print('moved', file=LOG)\nreturn Action.RIGHT"
    lab.write("bot/bot.py", agent_source(act, head=f"{HEAD}\nLOG = open(HERE / 'log', 'a')"))
    lab.run(BOT)
    assert (lab.folder / "bot" / "log").read_text() == "moved\n" * 5


def test_rows_with_no_record_of_their_files_are_not_added_to(lab):
    write_bot(lab, "return Action.RIGHT")
    lab.run(BOT)
    (lab.out / "agent-files.json").unlink()
    assert "no record of the files" in lab.update(BOT + "seeds = 2")
    assert csv_rows(lab.out) == []
