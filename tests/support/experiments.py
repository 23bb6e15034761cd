"""A tiny game, agents that misbehave on cue, and ways to run experiments on them."""

import csv
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from support.server import tickscope
from tickscope.arena.experiments.experiment_file import read_experiment
from tickscope.arena.experiments.runner import local_executor, play_missing
from tickscope.arena.experiments.updating import store_for
from tickscope.engine import Catalogue

RULES = """\
BasicGame
    SpriteSet
        wall > Immovable
        goal > Immovable
        bat > RandomNPC
        avatar > MovingAvatar
    LevelMapping
        w > wall
        g > goal
        b > bat
        A > avatar
    InteractionSet
        avatar wall > stepBack
        bat wall > stepBack
        avatar bat > killSprite scoreChange=-1
        goal avatar > killSprite scoreChange=2
    TerminationSet
        SpriteCounter stype=goal limit=0 win=True
        SpriteCounter stype=avatar limit=0 win=False
        Timeout limit=20 win=False
"""
CORRIDOR = "wwwwwwww\nwA    gw\nwwwwwwww\n"  # Five steps to the right win.
CAVE = "wwwwwww\nwA  b w\nw  b gw\nwwwwwww\n"

AGENTS = """\
import os, time
from pathlib import Path
from tickscope import Action, Agent, parameter

HERE = Path(__file__).parent


class Right(Agent):
    def act(self, state, budget):
        return Action.RIGHT


class Troubled(Agent):
    \"""Walks right, but has its trouble at tick 2 of the corridor.\"""

    trouble: str = "pass"

    def act(self, state, budget):
        if state.tick == 2 and state.height == 3:
            exec(self.trouble)
        return Action.RIGHT


class Gated(Agent):
    \"""Plays at random. In the cave it waits for as long as there is a file named gate.\"""

    def act(self, state, budget):
        while state.height == 4 and (HERE / "gate").exists():
            (HERE / f"waiting-{os.getpid()}").touch()
            time.sleep(0.02)
        return self.rng.choice(state.actions)


class Walker(Agent):
    \"""Walks right for `reach` ticks, so it wins the corridor only with a reach of 5 or more.\"""

    reach: int = parameter(1, 0, 9)
    hat: str = parameter("red", choices=("red", "blue"))
    note: str = ""

    def act(self, state, budget):
        return Action.RIGHT if state.tick < self.reach else Action.LEFT
"""


@dataclass
class Lab:
    """A folder with the game `hall`, of two levels, and the agents above."""

    folder: Path

    def __post_init__(self):
        self.folder.mkdir(exist_ok=True)
        self.add_game("hall")
        self.write("mine.py", AGENTS)

    @property
    def out(self):
        return self.folder / "results" / "trial"

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def add_game(self, name, rules=RULES):
        self.write(f"{name}.txt", rules)
        self.write(f"{name}_lvl0.txt", CORRIDOR)
        self.write(f"{name}_lvl1.txt", CAVE)

    def experiment(self, text):
        games = "" if "games =" in text else 'games = ["hall.txt"]\n'
        return self.write("trial.toml", games + text)

    def read(self, text):
        return read_experiment(self.experiment(text), Catalogue())

    def run(self, text, *, jobs=1, out=None):
        return play(self.read(text), out or self.out, local_executor(jobs))

    def update(self, text):
        """Take in an edited experiment without playing. Returns what is said of the changes."""
        said = []
        with store_for(self.read(text), self.out, said.append):
            return "\n".join(said)

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [sys.executable, "-m", "tickscope", *arguments],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )

    def command(self, *arguments):
        return tickscope(*arguments, cwd=self.folder)

    def waiting_agents(self):
        """The process ids of the agents that are at the gate."""
        return [int(path.name.partition("-")[2]) for path in self.folder.glob("waiting-*")]


def play(experiment, folder, executor):
    with store_for(experiment, folder) as store:
        list(play_missing(store, executor))
    return store


def fetch_page(url):
    try:
        response = build_opener(ProxyHandler({})).open(url)
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.read().decode()


def csv_bytes(folder):
    return (folder / "results.csv").read_bytes()


def csv_rows(folder):
    with (folder / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
