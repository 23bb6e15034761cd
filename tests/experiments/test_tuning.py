"""`tickscope tune`."""

import shutil
from random import Random

import pytest

from support.experiments import RULES, csv_bytes, csv_rows
from tickscope import InputError, independent_seeds
from tickscope.arena.experiments.tuning.genes import Choice, Span, first_population, next_population
from tickscope.arena.experiments.tuning.tuning_file import read_tuning
from tickscope.engine import Catalogue

GAMES = 'games = ["hall.txt"]\ntest_games = ["yard.txt"]\nlevels = 0\n'


@pytest.fixture
def tuning_file(lab):
    lab.add_game("yard", RULES.replace("limit=20", "limit=15"))
    return lambda text: lab.write("trial.toml", text if "games =" in text else GAMES + text)


def test_it_finds_better_parameters_and_tests_them_on_other_games(lab, tuning_file):
    tuning_file('agent = "mine.py:Walker"\npopulation = 5\ngenerations = 3\ntest_seeds = 6')
    finished = lab.command("tune", "trial.toml", "--jobs", "1")
    assert "Tuned wins more: beyond noise" in finished.stdout
    assert int(finished.stdout.rpartition("reach=")[2][0]) >= 5
    searched = [row for folder in lab.out.glob("generation-*") for row in csv_rows(folder)]
    assert {row["game"] for row in searched} == {"hall"}
    assert {row["seed"] for row in searched} == set(map(str, independent_seeds(3)))
    tested = {(row["agent"], row["game"], row["outcome"]) for row in csv_rows(lab.out / "held-out")}
    assert tested == {("Untuned", "yard", "loss"), ("Tuned", "yard", "win")}

    # As if it had been stopped in the last generation.
    last = csv_bytes(lab.out / "generation-03")
    (lab.out / "generation-03" / "results.csv").write_bytes(last[:-9])
    shutil.rmtree(lab.out / "held-out")
    again = lab.command("tune", "trial.toml", "--jobs", "2")
    assert again.stdout == finished.stdout
    assert "generation 1" not in again.stderr


def test_by_default_it_tunes_what_has_a_range_and_the_spec_leaves_open(tuning_file):
    def genes(text):
        return read_tuning(tuning_file(text), Catalogue()).genes

    both = {"reach": Span(0, 9, is_whole=True), "hat": Choice(("red", "blue"))}
    assert genes('agent = "mine.py:Walker"') == both
    assert list(genes('agent = "mine.py:Walker:hat=red"')) == ["reach"]
    chosen = 'agent = "mine.py:Walker"\n[tune]\nreach = { low = 2, high = 4 }\nnote = ["a", "b"]'
    assert genes(chosen) == {
        "reach": Span(2, 4, is_whole=True),
        "note": Choice(["a", "b"]),
    }


def test_breeding_keeps_the_elites_and_reaches_every_value_in_range():
    genes = {
        "few": Span(-1, 2, True),
        "many": Span(1, 500, True),
        "share": Span(0.1234, 0.9, False),
    }
    rng = Random(1)
    everyone = first_population(genes, {"few": 0, "many": 10, "share": 0.5}, 300, rng)
    bred = next_population(genes, everyone[:4], 300, rng)
    assert bred[:4] == everyone[:4]
    for population in (everyone, bred):
        assert {each["few"] for each in population} == {-1, 0, 1, 2}
        assert all(
            1 <= each["many"] <= 500 and 0.1234 <= each["share"] <= 0.9 for each in population
        )
    assert sum(each["many"] <= 20 for each in everyone) > 100


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('agent = "mcts"\ngames = ["hall.txt"]', "test_games is missing"),
        ('agent = "mcts"\ngames = ["hall.txt"]\ntest_games = ["./hall.txt"]', "in both"),
        ('agent = "mine.py:Right"', "no parameter with a range"),
        ('agent = "mcts"\npopulation = 3\nelites = 3', "larger than the number of elites"),
        ('agent = "mcts"\n[tune]\ndept = [1]', "Did you mean 'depth'"),
        ('agent = "mcts"\n[tune]\nraa = { low = 0, high = 2 }', "raa must be"),
        ('agent = "mcts"\n[tune]\ndepth = { low = 9, high = 2 }', "a range such as"),
    ],
)
def test_a_mistake_is_named(tuning_file, text, message):
    with pytest.raises(InputError, match=message):
        read_tuning(tuning_file(text), Catalogue())
