"""An edited experiment plays only the rows that the edit touches, and loses none."""

import os
import shutil
from contextlib import closing
from itertools import count

import pytest

from support.experiments import CAVE, RULES, csv_bytes, csv_rows, play
from tickscope import InputError
from tickscope.arena.experiments.losses import LOSSES_FILE, losses_of
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.trials import play_trial
from tickscope.arena.experiments.updating import store_for
from tickscope.arena.workers.worker import Worker

BEFORE = """
seeds = [1, 7]
budget = "10calls"
agents = ["random", { name = "M", agent = "mcts:depth=2", budget = "9calls" }]
"""


@pytest.fixture(scope="module")
def worker():
    with closing(Worker()) as shared:
        yield shared


@pytest.fixture
def run(lab, worker):
    """Returns the number of games that were played."""

    def run(text, folder=lab.out):
        played = []

        def executor(trials, limits):
            for trial in trials:
                played.append(trial)
                yield play_trial(trial, [worker])

        play(lab.read(text), folder, executor)
        return len(played)

    return run


def runs_of(folder):
    store = Store.open(folder)
    rows = store.rows()
    return rows, [store.replay(row).actions for row in rows], losses_of(store, rows)


@pytest.mark.parametrize(
    ("edit", "played", "set_aside", "reason"),
    [
        (('["random"', '["mcts:depth=1", "random"'), 4, 0, ""),
        (('"random", ', ""), 0, 4, "Removed 4 rows: the agent random"),
        (("depth=2", "depth=3"), 4, 4, "Replacing 4 rows: the parameters of M"),
        (("9calls", "8calls"), 4, 4, "the budget of M"),
        (("mcts:depth=2", "random"), 4, 4, "the code of M"),
        (("[1, 7]", "[7, 1]"), 0, 0, ""),
        (("[1, 7]", "[3, 7]"), 4, 4, "the seed 1"),
        (("seeds", "levels = 1\nseeds"), 0, 4, "level 0 of hall"),
        (("seeds", "games = ['yard.txt', 'hall.txt']\nseeds"), 8, 0, ""),
        (("seeds", "games = ['yard.txt']\nseeds"), 8, 8, "the game hall"),
        (("seeds", "patience = 20\nseeds"), 0, 0, ""),
        (("seeds", "patience = 9\nseeds"), 8, 8, "the patience"),
        (("seeds", "max_ticks = 3\nseeds"), 8, 8, "the max_ticks of hall"),
        ({"hall_lvl0.txt": CAVE}, 4, 4, "level 0 of hall has changed"),
        ({"hall.txt": "\n" + RULES}, 8, 8, "the rules of hall"),
    ],
)
def test_an_edit_gives_what_a_fresh_run_gives(lab, run, edit, played, set_aside, reason):
    lab.add_game("yard")
    before = after = BEFORE
    run(before)
    old_rows = csv_rows(lab.out)
    if isinstance(edit, dict):
        lab.write(*next(iter(edit.items())))
    else:
        after = before.replace(*edit)

    said = lab.update(after)
    assert reason in said if reason else not said
    assert run(after) == played
    run(after, lab.folder / "fresh")
    assert csv_bytes(lab.out) == csv_bytes(lab.folder / "fresh")
    assert runs_of(lab.out) == runs_of(lab.folder / "fresh")
    if set_aside:
        folder = lab.out / "set-aside" / "1"
        assert str(folder) in said
        assert len(runs_of(folder)[0]) == set_aside
        assert all(row in old_rows for row in csv_rows(folder))


def test_the_causes_of_kept_losses_need_no_replay(lab, run):
    run(BEFORE)
    lab.update(BEFORE.replace("[1, 7]", "[7, 1]"))
    notes = (lab.out / LOSSES_FILE).read_bytes()
    assert runs_of(lab.out)[2]
    assert (lab.out / LOSSES_FILE).read_bytes() == notes


class Killed(BaseException):
    pass


def test_a_kill_at_any_step_leaves_a_folder_that_opens_and_goes_on(lab, run, monkeypatch):
    before = "levels = 0" + BEFORE
    after = before.replace("[1, 7]", "[7]")
    run(before, lab.folder / "before")
    run(after, lab.folder / "after")
    whole = [runs_of(lab.folder / name) for name in ("before", "after")]
    experiment = lab.read(after)
    monkeypatch.setattr(os, "fsync", lambda file: None)

    def mortal(call, steps, last):
        def step(*arguments, **options):
            if next(steps) >= last:
                raise Killed
            return call(*arguments, **options)

        return step

    for last in count():
        folder = shutil.copytree(lab.folder / "before", lab.folder / f"killed-{last}")
        with monkeypatch.context() as patch:
            steps = count()
            for name in ("rename", "replace", "link", "unlink", "mkdir", "rmdir"):
                patch.setattr(os, name, mortal(getattr(os, name), steps, last))
            try:
                with store_for(experiment, folder):
                    break
            except Killed:
                pass
        assert runs_of(folder) in whole
        assert run(after, folder) == 0
        assert runs_of(folder) == whole[1]
        (aside,) = (folder / "set-aside").iterdir()
        assert runs_of(aside)[0] == whole[0][0][:2]
    assert last > 20


def test_rows_of_another_release_are_not_mixed_in(lab, run):
    run(BEFORE)
    rows, newer = csv_bytes(lab.out), lab.read(BEFORE).model_copy(update={"release": "99"})
    with pytest.raises(InputError, match=r"another release.*--out"), store_for(newer, lab.out):
        pass
    assert csv_bytes(lab.out) == rows
