"""A seed gives the same game on every system, compiler and version of Python."""

import re
import tomllib
from pathlib import Path

import pytest

from tickscope import load_game
from tickscope.agents.presets import PRESETS

from .playground import Seat

ROOT = Path(__file__).parents[2]
SIGNATURES = tomllib.loads(Path(__file__).with_name("signatures.toml").read_text(encoding="utf-8"))

# IEEE 754 or the C standard fixes every bit of their results.
EXACT_MATHS = {"copysign", "fabs", "fmod", "frexp", "lround", "sqrt"}


def signature(name, game):
    """The first letter of each move, and the calls that they took."""
    decisions = Seat(name, load_game(game).start(1, 7), "300calls", seed=7).play(16)
    moves = "".join("NULDRS"[decision.action] for decision in decisions)
    return f"{moves} {sum(decision.calls for decision in decisions)}"


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_plays_as_it_does_elsewhere(name):
    assert [signature(name, "blizzard"), signature(name, "cargo")] == SIGNATURES[name]


def test_compiled_code_uses_no_maths_whose_result_depends_on_the_system():
    inexact = {}
    for path in [*ROOT.glob("engine/**/*.p[xy][dx]"), *ROOT.glob("agents/**/*.p[xy][dx]")]:
        imported = re.findall(r"libc\.math cimport (.*)", path.read_text(encoding="utf-8"))
        if functions := set(re.findall(r"\b[a-z]\w+", " ".join(imported))) - EXACT_MATHS:
            inexact[path.name] = functions
    # Only along the axes, and beyond 100,000 turns.
    assert inexact == {"trigonometry.pyx": {"atan2", "cos", "sin"}}
