"""Reading an experiment's TOML."""

import tomllib
from pathlib import Path

import pytest

from support.shared import SHARED, needs_shared
from tickscope import InputError, play
from tickscope.arena.experiments.experiment_file import read_experiment
from tickscope.arena.experiments.tuning.tuning_file import read_tuning
from tickscope.engine import Catalogue

SHIPPED = sorted((Path(__file__).parents[2] / "experiments").glob("*.toml"))


def test_a_grid_gives_an_agent_for_each_combination(lab):
    experiment = lab.read(
        """
        budget = "100calls"
        [[agents]]
        agent = "mcts:depth=5"
        grid = { raa = [0, 0.5], ndp = [false, true] }
        [[agents]]
        name = "Mine"
        agent = "mine.py:Walker"
        parameters = { hat = "blue" }
        grid = { reach = [3] }
        budget = "5ms"
        """
    )
    assert [(each.name, each.parameters, each.budget) for each in experiment.configs] == [
        ("mcts:depth=5,raa=0,ndp=false", {"depth": 5}, "100calls"),
        ("mcts:depth=5,raa=0,ndp=true", {"depth": 5, "ndp": True}, "100calls"),
        ("mcts:depth=5,raa=0.5,ndp=false", {"depth": 5, "raa": 0.5}, "100calls"),
        ("mcts:depth=5,raa=0.5,ndp=true", {"depth": 5, "raa": 0.5, "ndp": True}, "100calls"),
        ("Mine:reach=3", {"hat": "blue", "reach": 3}, "5ms"),
    ]
    assert [experiment.trial(trial.row) for trial in experiment.trials()] == list(
        experiment.trials()
    )


def test_a_file_from_windows_means_the_same(lab):
    text = 'title = "Café\u00a0au lait"\nabout = """\none\ntwo"""\nagents = ["random"]\nseeds = 2\n'
    experiment = lab.read(text)
    path = lab.folder / "trial.toml"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert read_experiment(path, Catalogue()) == experiment


def test_games_are_found_by_name_in_a_given_folder(lab):
    path = lab.experiment('agents = ["random"]\ngames = ["hall", "crypt"]\nlevels = [1]')
    experiment = read_experiment(path, Catalogue([lab.folder]))
    assert [(game.name, level) for game, level in experiment.game_levels] == [
        ("hall", 1),
        ("crypt", 1),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("agents = [", "not valid TOML"),
        ("", "agents is missing"),
        ('agent = ["random"]', "unknown key 'agent'. Did you mean 'agents'"),
        ('agents = [{ agent = "mcts", gird = {} }]', "Did you mean 'grid'"),
        ('[[agents]]\nagent = "mcts"\nseeds = 3', "'seeds' must come before"),
        ("agents = [3]", "agent 1: .*a table"),
        ('agents = ["mtcs"]', "Did you mean 'mcts'"),
        ('agents = ["mcts:raa=7"]', "raa must be a number from 0 up to 1"),
        ('agents = [{ agent = "mcts", grid = { raa = [] } }]', "raa: .*at least 1"),
        ('agents = ["random", "random"]', "two agents are called 'random'"),
        ('agents = ["absent.py"]', "no agent file"),
        ('agents = ["mine.py"]', "several agents"),
        ('agents = ["random"]\ngames = ["cript"]', "Did you mean 'crypt'"),
        ('agents = ["random"]\ngames = ["hall.txt", "./hall.txt"]', "two games are called"),
        ('agents = ["random"]\nlevels = [2]', "hall has no level 2"),
        ('agents = ["random"]\nseeds = 0', "seeds: give a number of seeds"),
        ('agents = ["random"]\nseeds = [1, 1]', "1 is listed twice"),
        ('agents = ["random"]\nseeds = 900000', "the limit is 1,000,000"),
        ('agents = ["random"]\nbudget = "fast"', "not a budget"),
        ('agents = ["random"]\nbudget = 1000', "not a budget"),
        ('agents = [{ agent = "random", name = "a\\nb" }]', "one line"),
        ('agents = [{ agent = "random", published = { other = 3 } }]', "no published figure"),
    ],
)
def test_a_mistake_is_named(lab, text, message):
    with pytest.raises(InputError, match=rf"trial\.toml.*{message}"):
        lab.read(text)


def test_an_agent_file_that_does_not_load_shows_its_line(lab):
    lab.write("typo.py", "import nothing_of_the_kind")
    with pytest.raises(InputError, match=r'(?s)typo\.py", line 1.*nothing_of_the_kind'):
        lab.read('agents = ["typo.py"]')


def test_the_command_refuses_bad_input_without_a_traceback(lab):
    (lab.folder / "wide.toml").write_text('agents = ["random"]', encoding="utf-16")
    refusal = lab.command("experiment", "wide.toml")
    assert refusal.returncode == 1
    assert refusal.stderr == "wide.toml: it is not UTF-8 text. Save it as UTF-8.\n"
    assert not (lab.folder / "results").exists()


@pytest.mark.parametrize(
    "name", ["step_two_safety.py:StepTwoHR", "step_two_safety.py:StepTwoHybrid"]
)
def test_the_shipped_variants_of_agents_play(lab, name):
    spec = f"{SHIPPED[0].parent}/{name}"
    assert play(lab.folder / "hall.txt", spec, budget="200calls").outcome == "win"


@pytest.fixture(scope="module")
def with_gvgai():
    return Catalogue([SHARED / "gvgai"])


@needs_shared
@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_the_shipped_files_load(path, with_gvgai):
    is_tuning = "test_games" in tomllib.loads(path.read_text(encoding="utf-8"))
    assert (read_tuning if is_tuning else read_experiment)(path, with_gvgai).games
